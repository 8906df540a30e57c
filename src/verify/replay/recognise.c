#include "verify/replay/recognise.h"

#include <string.h>

#include "dialect/server.h"
#include "dialect/version.h"

typedef RX_VECTOR(const rx_server *) servers;

typedef struct {
    const rx_endpoint *endpoint;
    rx_arena *arena;
    const rx_registry *registry;
    servers releases; /* all that can be recognised */
    servers newest;   /* of each name, in the order in which they are tried */
} recognising;

static void add_release(recognising *r, const rx_dialect *profile) {
    const rx_server *server = rx_server_of(profile);
    if (!server || !server->replay.identity.version_path) {
        return;
    }
    RX_PUSH(r->arena, r->releases, server);
    for (size_t i = 0; i < r->newest.count; i++) {
        const rx_server **known = &r->newest.items[i];
        if (strcmp((*known)->name, server->name) == 0) {
            *known = rx_version_compare(server->version, (*known)->version) > 0 ? server : *known;
            return;
        }
    }
    RX_PUSH(r->arena, r->newest, server);
}

/* A user's profiles come first, so that one of a fork wins over that of the original. */
static void list_releases(recognising *r) {
    rx_dialects profiles = {0};
    for (size_t i = 0; i < rx_registry_server_count(r->registry); i++) {
        RX_PUSH(r->arena, profiles, rx_registry_server_profile(r->registry, i));
    }
    for (size_t i = 0; i < rx_registry_count(r->registry); i++) {
        RX_PUSH(r->arena, profiles, rx_registry_at(r->registry, i));
    }
    for (int is_builtin = 0; is_builtin <= 1; is_builtin++) {
        for (size_t i = 0; i < profiles.count; i++) {
            if ((profiles.items[i]->info.origin == NULL) == is_builtin) {
                add_release(r, profiles.items[i]);
            }
        }
    }
}

static const rx_server *owned_by(const recognising *r, const char *owner) {
    for (size_t i = 0; owner && i < r->newest.count; i++) {
        const char *own = r->newest.items[i]->replay.identity.owner;
        if (own && strcmp(own, owner) == 0) {
            return r->newest.items[i];
        }
    }
    return NULL;
}

/* NULL unless a profile stands for what the server said: "0.12.0" for "0.12.0+cpu". */
static const char *release_in(const recognising *r, const rx_server *server, const char *said) {
    for (size_t i = 0; said && i < r->releases.count; i++) {
        const rx_server *each = r->releases.items[i];
        if (strcmp(each->name, server->name) == 0 &&
            rx_strings_contain(&each->replay.known_as, rx_text_of(said))) {
            return each->version;
        }
    }
    if (!said || !rx_is_version(said)) {
        return NULL;
    }
    size_t length = 1 + strspn(said + 1, "0123456789.");
    while (said[length - 1] == '.') {
        length--;
    }
    const char *release = rx_format(r->arena, "%.*s", (int)length, said);
    return rx_version_compare(release, server->replay.identity.first_version) >= 0 ? release : NULL;
}

/* What follows the server in a target; NULL if it runs a backend that the profile lacks. */
static const char *behind(rx_arena *arena, const rx_server *server, const char *option) {
    for (size_t i = 0; option && i < server->backends.count; i++) {
        if (strcmp(server->backends.items[i].option, option) == 0) {
            return rx_format(arena, "/%s", server->backends.items[i].name);
        }
    }
    return option ? NULL : "";
}

static rx_live_server recognised(const recognising *r, const rx_server *server,
                                 rx_server_build build) {
    rx_live_server live = {
        .name = server->name, .product = server->product, .version = build.version};
    const char *release = release_in(r, server, build.version);
    /* A profile without a version stands for every release. */
    const char *id = !server->version ? server->name
                     : release        ? rx_format(r->arena, "%s@%s", server->name, release)
                                      : NULL;
    const char *notice = NULL;
    const rx_dialect *found =
        id ? rx_registry_find(r->registry, r->arena, rx_text_of(id), &notice) : NULL;
    const rx_server *own = found ? rx_server_of(found) : NULL;
    const char *backend = own ? behind(r->arena, own, build.backend) : NULL;
    live.target = backend ? rx_format(r->arena, "%s%s", id, backend) : NULL;
    live.rules = own && own->replay.fields.count ? own->replay : server->replay;
    live.is_older = release && rx_version_compare(release, live.rules.older_than) < 0;
    live.rules.fields = live.is_older ? live.rules.older_fields : live.rules.fields;
    return live;
}

/* It may be a gateway in front of any server, whose errors quote the output all the same. */
static rx_live_server unrecognised(const recognising *r, bool has_asked) {
    rx_live_server live = {0};
    for (size_t i = 0; i < r->newest.count; i++) {
        const rx_replay_rules *rules = &r->newest.items[i]->replay;
        if (rules->identity.is_default && !live.rules.fields.count) {
            live.rules.fields = rules->fields;
            live.version = has_asked
                               ? NULL
                               : rx_endpoint_build(r->endpoint, r->arena, &rules->identity).version;
        }
        for (size_t j = 0; j < rules->output_errors.count; j++) {
            RX_PUSH(r->arena, live.rules.output_errors, rules->output_errors.items[j]);
        }
    }
    return live;
}

rx_live_server rx_recognise_server(const rx_endpoint *endpoint, rx_arena *arena,
                                   const rx_registry *registry, const char *raw_owner) {
    recognising r = {.endpoint = endpoint, .arena = arena, .registry = registry};
    list_releases(&r);
    const rx_server *server = owned_by(&r, raw_owner);
    if (server) {
        return recognised(&r, server, rx_endpoint_build(endpoint, arena, &server->replay.identity));
    }
    for (size_t i = 0; i < r.newest.count; i++) {
        const rx_server_identity *identity = &r.newest.items[i]->replay.identity;
        if (!raw_owner || !identity->owner) {
            rx_server_build build = rx_endpoint_build(endpoint, arena, identity);
            if (build.version) {
                return recognised(&r, r.newest.items[i], build);
            }
        }
    }
    return unrecognised(&r, !raw_owner);
}
