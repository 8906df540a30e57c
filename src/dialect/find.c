/* Reads [SERVER[@VERSION]/]NAME[@VERSION], and puts a backend behind its server. */
#include <string.h>
#include <strings.h>

#include "base/buffer.h"
#include "dialect/catalog.h"
#include "dialect/registry.h"
#include "dialect/server.h"

static const char auto_name[] = "auto";

typedef struct {
    rx_text name;
    const char *version; /* NULL if none is written */
} reference;

typedef struct {
    rx_lookup *lookup;
    const rx_dialect *entry; /* the server's own */
    bool takes_pins;
} release;

static reference read_reference(rx_arena *arena, rx_text text) {
    size_t at = rx_text_find(text, "@");
    return (reference){rx_text_slice(text, 0, at),
                       at < text.length
                           ? rx_text_copy(arena, rx_text_slice(text, at + 1, text.length)).data
                           : NULL};
}

static const rx_dialect *find_profile(rx_lookup *lookup, reference wanted) {
    const char *name = rx_lookup_name(lookup, wanted.name);
    if (name && !wanted.version) {
        wanted.version = rx_pinned_version(lookup->catalog, name);
    }
    return name ? rx_lookup_profile(lookup, name, wanted.version) : NULL;
}

/* Pins describe one installation, so they say nothing of the backends of another release. */
static bool takes_pins(rx_lookup quiet, const rx_dialect *entry) {
    const char *pinned = rx_pinned_version(quiet.catalog, entry->info.name);
    return !pinned || rx_lookup_profile(&quiet, entry->info.name, pinned) == entry;
}

static const rx_dialect *find_backend(const release *r, rx_lookup *lookup, size_t index,
                                      const char *version) {
    const rx_hosted *hosted = &r->entry->server->backends.items[index];
    if (!version && r->takes_pins) {
        version = rx_pinned_version(lookup->catalog, hosted->name);
    }
    return rx_lookup_profile(lookup, hosted->name, version ? version : hosted->version);
}

static rx_dialect *copy_with(rx_arena *arena, const rx_dialect *dialect, rx_hosting hosting) {
    rx_dialect *copy = rx_arena_copy(arena, dialect, 1, sizeof *dialect);
    copy->hosting = rx_arena_copy(arena, &hosting, 1, sizeof hosting);
    return copy;
}

static const char *id_behind(const release *r, const char *id) {
    return rx_format(r->lookup->catalog->arena, "%s/%s", r->entry->info.id, id);
}

/* `name` may be NULL. Returns false if there is no such dialect. */
static bool find_reader(const release *r, const char *name, const rx_reader **reader) {
    const rx_dialect *dialect = name ? rx_lookup_profile(r->lookup, name, NULL) : NULL;
    *reader = dialect ? dialect->contexts[RX_CONTEXT_REGEX].items[0].reader : NULL;
    return dialect || !name;
}

/* Makes each pair of server and backend once, so that equal dialects are the same pointer. */
static const rx_dialect *host(const release *r, size_t index, const rx_dialect *backend,
                              const rx_dialect *const *backends) {
    rx_catalog *catalog = r->lookup->catalog;
    const rx_server *server = r->entry->server;
    const char *id = id_behind(r, backend->info.id);
    rx_dialect *dialect = rx_text_map_get(&catalog->hosted, rx_text_of(id));
    if (dialect) {
        return dialect;
    }
    rx_hosting hosting = {server, &server->backends.items[index], NULL, backends, false, NULL};
    if (!find_reader(r, hosting.hosted->parser, &hosting.parser) ||
        !find_reader(r, server->tool_schemas.parser, &hosting.tool_reader)) {
        return NULL;
    }
    dialect = copy_with(catalog->arena, backend, hosting);
    dialect->info.id = id;
    dialect->info.title = rx_format(catalog->arena, "%s in %s", backend->info.title, server->title);
    dialect->info.server = r->entry->info.id;
    rx_text_map_put(catalog->arena, &catalog->hosted, rx_text_of(id), dialect);
    return dialect;
}

static bool has_step_for(const rx_server *server, size_t index) {
    bool found = false;
    for (size_t i = 0; !found && i < server->steps.count; i++) {
        found = rx_hosted_index(server, server->steps.items[i].backend) == index;
    }
    return found;
}

/* All the backends of the release, with `version` for the one at `chosen`. Notices are of that one,
 * or if there is none, of those that `auto` may pick. */
static const rx_dialect **host_all(const release *r, size_t chosen, const char *version) {
    const rx_server *server = r->entry->server;
    size_t count = server->backends.count;
    const rx_dialect **backends =
        RX_NEW_ARRAY(r->lookup->catalog->arena, const rx_dialect *, count);
    for (size_t i = 0; i < count; i++) {
        rx_lookup own = *r->lookup;
        const rx_dialect *backend = find_backend(r, &own, i, i == chosen ? version : NULL);
        if (!backend || i == chosen || (chosen == count && has_step_for(server, i))) {
            r->lookup->message = own.message;
        }
        backends[i] = backend ? host(r, i, backend, backends) : NULL;
        if (!backends[i]) {
            r->lookup->catalog->hosted = (rx_text_map){0};
            return NULL;
        }
    }
    return backends;
}

static const rx_dialect *find_auto(const release *r) {
    rx_catalog *catalog = r->lookup->catalog;
    const rx_server *server = r->entry->server;
    const rx_dialect **backends = host_all(r, server->backends.count, NULL);
    const char *id = id_behind(r, auto_name);
    rx_dialect *dialect = rx_text_map_get(&catalog->hosted, rx_text_of(id));
    if (!backends || dialect) {
        return backends ? dialect : NULL;
    }
    const rx_auto_step *step = rx_first_step(&server->steps, RX_TOKENIZER_OTHER);
    const rx_dialect *first = backends[rx_hosted_index(server, step->backend)];
    rx_hosting hosting = *first->hosting;
    hosting.backends = backends;
    hosting.is_auto = true;
    dialect = copy_with(catalog->arena, first, hosting);
    dialect->info.id = id;
    dialect->info.title = server->title;
    rx_text_map_put(catalog->arena, &catalog->hosted, rx_text_of(id), dialect);
    return dialect;
}

static const char *no_such_backend(const release *r, const char *name) {
    const rx_server *server = r->entry->server;
    rx_buffer message = {0};
    rx_buffer_format(&message, "%s has no backend %s; it has", server->title, name);
    for (size_t i = 0; i < server->backends.count; i++) {
        bool is_last = server->default_backend && i + 1 == server->backends.count;
        rx_buffer_format(&message, "%s %s",
                         !i        ? ""
                         : is_last ? " and"
                                   : ",",
                         server->backends.items[i].name);
    }
    if (!server->default_backend) {
        rx_buffer_format(&message, " and %s", auto_name);
    }
    return rx_buffer_finish(&message, r->lookup->arena).data;
}

static const rx_dialect *find_behind(rx_lookup *lookup, const rx_dialect *entry, reference wanted) {
    release r = {lookup, entry, takes_pins(*lookup, entry)};
    if (wanted.name.length == strlen(auto_name) &&
        strncasecmp(wanted.name.data, auto_name, wanted.name.length) == 0) {
        if (entry->server->default_backend) {
            lookup->message = no_such_backend(&r, auto_name);
            return NULL;
        }
        if (!wanted.version) {
            return find_auto(&r);
        }
        lookup->message = rx_format(lookup->arena, "auto has no version; write %s@VERSION/auto",
                                    entry->info.name);
        return NULL;
    }
    const char *name = wanted.name.length ? rx_lookup_name(lookup, wanted.name) : "''";
    if (!name) {
        return NULL;
    }
    size_t index = rx_hosted_index(entry->server, name);
    if (index == entry->server->backends.count) {
        lookup->message = no_such_backend(&r, name);
        return NULL;
    }
    if (wanted.version) {
        /* The other backends must know the release as it is pinned, whatever is asked first. */
        rx_lookup quiet = *lookup;
        host_all(&(release){&quiet, entry, r.takes_pins}, index, NULL);
    }
    const rx_dialect **backends = host_all(&r, index, wanted.version);
    return backends ? backends[index] : NULL;
}

const rx_dialect *rx_registry_find(const rx_registry *registry, rx_arena *arena, rx_text written,
                                   const char **message) {
    rx_lookup lookup = {registry->catalog, arena, NULL};
    size_t slash = rx_text_find(written, "/");
    bool has_slash = slash < written.length;
    const rx_dialect *found =
        find_profile(&lookup, read_reference(arena, rx_text_slice(written, 0, slash)));
    if (found && found->server) {
        const char *usual = found->server->default_backend;
        rx_text rest = has_slash ? rx_text_slice(written, slash + 1, written.length)
                                 : rx_text_of(usual ? usual : auto_name);
        found = find_behind(&lookup, found, read_reference(arena, rest));
    } else if (found && has_slash) {
        lookup.message =
            rx_format(arena, "%s %s", found->info.name,
                      found->info.is_own_server ? "has no backend but its own; write its name alone"
                                                : "is not a server; write SERVER/BACKEND");
        found = NULL;
    }
    *message = lookup.message;
    return found;
}
