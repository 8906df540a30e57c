/* Reads the `replay` of a server's profile, on top of the one that it extends. */
#include <string.h>

#include "base/limits.h"
#include "dialect/loader.h"
#include "dialect/version.h"
#include "document/value_writer.h"

static const char kind_names[] = "regex schema choice json_object grammar structural_tag";
static const char form_names[] = "regex schema choice json_object grammar structural_tag "
                                 "loose_schema openapi_schema tool loose_tool openapi_tool";

static const rx_field replay_fields[] = {
    RX_FIELD(rx_replay_rules, known_as, STRINGS, NULL),
    RX_FIELD(rx_replay_rules, older_than, STRING, NULL),
    RX_FIELD(rx_replay_rules, unenforced, STRINGS, NULL),
    RX_FIELD(rx_replay_rules, refusals, STRINGS, NULL),
    RX_FIELD(rx_replay_rules, output_errors, STRINGS, NULL),
    RX_OTHER_FIELD("identity"),
    RX_OTHER_FIELD("service"),
    RX_OTHER_FIELD("fields"),
    RX_OTHER_FIELD("older_fields"),
    {0},
};

static const rx_field identity_fields[] = {
    RX_FIELD(rx_server_identity, owner, STRING, NULL),
    RX_FIELD(rx_server_identity, version_path, STRING, NULL),
    RX_FIELD(rx_server_identity, version_member, STRING, NULL),
    RX_FIELD(rx_server_identity, backend_member, STRING, NULL),
    RX_FIELD(rx_server_identity, first_version, STRING, NULL),
    RX_FIELD(rx_server_identity, is_default, FLAG, NULL),
    {0},
};

static const rx_field service_fields[] = {
    RX_FIELD(rx_hosted_api, protocol, CHOICE, "chat messages generate-content"),
    RX_FIELD(rx_hosted_api, base, STRING, NULL),
    RX_FIELD(rx_hosted_api, path, STRING, NULL),
    RX_FIELD(rx_hosted_api, stream_path, STRING, NULL),
    RX_FIELD(rx_hosted_api, key_variables, STRINGS, NULL),
    RX_FIELD(rx_hosted_api, key_header, STRING, NULL),
    RX_FIELD(rx_hosted_api, headers, STRINGS, NULL),
    RX_FIELD(rx_hosted_api, account_errors, STRINGS, NULL),
    {0},
};

#define NAME_BYTES "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"

/* The path is appended to the user's URL, so it must not be able to name another host. */
static bool is_plain_path(const char *path, const char *allowed) {
    return path && path[0] == '/' && !path[strspn(path, allowed)];
}

static void check_version(rx_loader *loader, const rx_value *place, const char *version) {
    if (version && !rx_is_version(version)) {
        rx_load_fail(loader, place, "'%s' is not a version", version);
    }
}

static void load_identity(rx_loader *loader, const rx_value *map, rx_server_identity *identity) {
    *identity = (rx_server_identity){.version_member = "version"};
    rx_load_fields(loader, map, identity_fields, identity);
    if (!is_plain_path(identity->version_path, NAME_BYTES "/")) {
        rx_load_fail(loader, map,
                     "an identity needs a 'version_path' that starts with / and holds only ASCII "
                     "letters, digits and / _ -");
    }
    check_version(loader, map, identity->first_version);
}

static bool is_header(const char *line) {
    size_t name = line ? strspn(line, NAME_BYTES) : 0;
    return name && line[name] == ':' && !strpbrk(line, "\r\n");
}

static void load_service(rx_loader *loader, const rx_value *map, rx_hosted_api *service) {
    rx_load_fields(loader, map, service_fields, service);
    if (!is_plain_path(service->base, NAME_BYTES "/") ||
        !is_plain_path(service->path, NAME_BYTES "/:$") ||
        (service->stream_path && !is_plain_path(service->stream_path, NAME_BYTES "/:$?="))) {
        rx_load_fail(loader, map,
                     "a service needs a 'base' and a 'path'; each path starts with / and holds "
                     "only ASCII letters, digits and / _ - : $");
    }
    bool has_headers = is_header(service->key_header);
    for (size_t i = 0; i < service->headers.count; i++) {
        has_headers = has_headers && is_header(service->headers.items[i]);
    }
    if (!has_headers) {
        rx_load_fail(loader, map, "a service needs a 'key_header'; a header is one line, NAME:…");
    }
    /* A profile may come with a project, and must not send just any variable. */
    bool has_keys = service->key_variables.count > 0;
    for (size_t i = 0; i < service->key_variables.count; i++) {
        has_keys =
            has_keys && rx_text_ends_with(rx_text_of(service->key_variables.items[i]), "_API_KEY");
    }
    if (!has_keys) {
        rx_load_fail(loader, map, "a service needs 'key_variables', each ending in _API_KEY");
    }
}

static bool split_at(rx_replay_field *field, const char *placeholder) {
    rx_text whole = field->before;
    size_t at = rx_text_find(whole, placeholder);
    if (at == whole.length) {
        return false;
    }
    field->before = rx_text_slice(whole, 0, at);
    field->after = rx_text_slice(whole, at + strlen(placeholder), whole.length);
    return true;
}

static bool has_placeholder(rx_text json) {
    return rx_text_find(json, "\"$json\"") < json.length ||
           rx_text_find(json, "\"$text\"") < json.length;
}

static rx_replay_field load_field(rx_loader *loader, const char *kind, const rx_value *map) {
    if (rx_load_member_count(loader, map) != 1) {
        rx_load_fail(loader, map, "expected a map with one member of a request");
    }
    rx_replay_field field = {
        .kind = kind, .name = rx_load_key(loader, map, 0), .after = rx_text_of("")};
    rx_buffer out = {0};
    bool is_json = rx_json_value(&out, rx_value_at(map, 0), RX_MAX_SENT_BYTES);
    field.before = rx_buffer_finish(&out, loader->arena);
    if (!is_json) {
        rx_load_fail(loader, map, "this cannot be written as JSON");
    }
    bool is_text = RX_TEXT_IS_ANY(rx_text_of(kind), "regex", "grammar");
    if (split_at(&field, "\"$text\"")) {
        field.carries = RX_CARRIES_TEXT;
    } else if (!is_text && split_at(&field, "\"$json\"")) {
        field.carries = RX_CARRIES_JSON;
    }
    if ((field.carries == RX_CARRIES_NOTHING && strcmp(kind, "json_object") != 0) ||
        has_placeholder(field.before) || has_placeholder(field.after)) {
        rx_load_fail(loader, map, "the field of a %s needs one value that is %s", kind,
                     is_text ? "$text" : "$json or $text");
    }
    return field;
}

static void load_fields(rx_loader *loader, const rx_value *map, rx_replay_fields *fields) {
    if (!map) {
        return;
    }
    *fields = (rx_replay_fields){0};
    for (size_t i = 0, count = rx_load_member_count(loader, map); i < count; i++) {
        rx_load_choice(loader, rx_value_key_at(map, i), rx_value_name_at(map, i), form_names);
        rx_replay_field field =
            load_field(loader, rx_load_key(loader, map, i), rx_value_at(map, i));
        RX_PUSH(loader->arena, *fields, field);
    }
}

void rx_load_replay_rules(rx_loader *loader, const rx_value *map, const char *name,
                          rx_server *server) {
    rx_replay_rules *rules = &server->replay;
    rules->known_as = (rx_strings){0};
    if (server->name && strcmp(server->name, name) != 0) {
        rules->identity = (rx_server_identity){0};
        rules->older_than = NULL;
    }
    server->name = name;
    rx_load_fields(loader, map, replay_fields, rules);
    if (rx_value_get(map, "identity")) {
        load_identity(loader, rx_value_get(map, "identity"), &rules->identity);
    }
    if (rx_value_get(map, "service")) {
        load_service(loader, rx_value_get(map, "service"), &rules->service);
    }
    if (rx_value_get(map, "unenforced")) {
        rx_load_choices(loader, rx_value_get(map, "unenforced"), kind_names);
    }
    load_fields(loader, rx_value_get(map, "fields"), &rules->fields);
    load_fields(loader, rx_value_get(map, "older_fields"), &rules->older_fields);
    check_version(loader, map, rules->older_than);
    if (map && (!rules->fields.count || (rules->older_than && !rules->older_fields.count))) {
        rx_load_fail(loader, map, "'replay' needs 'fields', and 'older_fields' with 'older_than'");
    }
}
