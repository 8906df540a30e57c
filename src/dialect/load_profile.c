/* Reads the top level of a profile: who it is, what it builds on, and its contexts. */
#include <string.h>

#include "dialect/loader.h"

enum { FORMAT_VERSION = 1 };

static const char *const context_keys[RX_CONTEXT_COUNT] = {"regex", "schema", "patternProperties",
                                                           "propertyNames"};

static const rx_field profile_fields[] = {
    {"format_version", RX_FIELD_OTHER, 0, NULL},
    {"name", RX_FIELD_STRING, offsetof(rx_dialect, info.name), NULL},
    {"version", RX_FIELD_STRING, offsetof(rx_dialect, info.version), NULL},
    {"kind", RX_FIELD_FLAG, offsetof(rx_dialect, info.is_backend), "source backend"},
    {"aliases", RX_FIELD_STRINGS, offsetof(rx_dialect, info.aliases), NULL},
    {"description", RX_FIELD_STRING, offsetof(rx_dialect, info.description), NULL},
    {"measured_on", RX_FIELD_STRING, offsetof(rx_dialect, info.measured_on), NULL},
    {"extends", RX_FIELD_OTHER, 0, NULL},
    {"readers", RX_FIELD_OTHER, 0, NULL},
    {"contexts", RX_FIELD_OTHER, 0, NULL},
    {"hiding_keywords", RX_FIELD_STRINGS, offsetof(rx_dialect, hiding_keywords), NULL},
    {"hiding_formats", RX_FIELD_STRINGS, offsetof(rx_dialect, hiding_formats), NULL},
    {"hidden_by_pattern", RX_FIELD_STRINGS, offsetof(rx_dialect, hidden_by_pattern), NULL},
    {0},
};

#define HANDLING(name, type, choices)                                                              \
    { #name, RX_FIELD_##type, offsetof(rx_handling, name), choices }
#define SEMANTICS(name, type, choices)                                                             \
    { #name, RX_FIELD_##type, offsetof(rx_handling, semantics.name), choices }

static const rx_field handling_fields[] = {
    {"reader", RX_FIELD_STRING, offsetof(rx_handling, reader_name), NULL},
    {"match", RX_FIELD_FLAG, offsetof(rx_handling, semantics.search), "whole search"},
    HANDLING(action, CHOICE, "enforce reject drop"),
    SEMANTICS(leftmost_first, FLAG, NULL),
    SEMANTICS(stops_after_match, FLAG, NULL),
    SEMANTICS(json, CHOICE, "value raw raw-safe"),
    SEMANTICS(ungrouped, FLAG, NULL),
    SEMANTICS(max_safe_count, NUMBER, NULL),
    SEMANTICS(repeats_in_place, FLAG, NULL),
    SEMANTICS(leaks_quotes, FLAG, NULL),
    SEMANTICS(escapes_delete, FLAG, NULL),
    HANDLING(strips_anchors, FLAG, NULL),
    HANDLING(anchors, CHOICE, "anywhere edges not-first"),
    HANDLING(rejects_unicode_boundaries, FLAG, NULL),
    HANDLING(rejects_empty, FLAG, NULL),
    HANDLING(rejects_dead_ends, FLAG, NULL),
    HANDLING(max_unrolled, NUMBER, NULL),
    {0},
};

static bool is_plain_name(const char *name) {
    static const char allowed[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._+-";
    return name && name[0] && name[strspn(name, allowed)] == '\0';
}

bool rx_load_identity(rx_loader *loader, const rx_value *root, rx_dialect *dialect) {
    const rx_value *format = rx_value_get(root, "format_version");
    uint32_t format_version = 0;
    if (!format) {
        return rx_load_fail(loader, root, "a profile needs 'format_version: %d'", FORMAT_VERSION);
    }
    if (!rx_load_number(loader, format, rx_value_text(format), &format_version)) {
        return false;
    }
    if (format_version != FORMAT_VERSION) {
        return rx_load_fail(loader, format, "this rxcompat reads profile format %d, not %u",
                            FORMAT_VERSION, format_version);
    }
    rx_dialect_info *info = &dialect->info;
    if (!rx_load_fields(loader, root, profile_fields, dialect)) {
        return false;
    }
    if (!is_plain_name(info->name) || (info->version && !is_plain_name(info->version))) {
        return rx_load_fail(loader, root,
                            "a profile needs a 'name'; it and the 'version' hold only ASCII "
                            "letters, digits and . _ + -");
    }
    info->id = info->title = info->name;
    if (info->version) {
        info->id = rx_format(loader->arena, "%s@%s", info->name, info->version);
        info->title = rx_format(loader->arena, "%s %s", info->name, info->version);
    }
    return true;
}

static rx_reader *find_reader(const rx_dialect *dialect, rx_text name) {
    for (size_t i = 0; i < dialect->readers.count; i++) {
        if (rx_text_is(name, dialect->readers.items[i]->name)) {
            return dialect->readers.items[i];
        }
    }
    return NULL;
}

static bool inherit(rx_loader *loader, const rx_value *root, rx_dialect *dialect) {
    const rx_value *reference = rx_value_get(root, "extends");
    if (!reference) {
        return true;
    }
    const rx_dialect *parent = loader->find(loader, reference, rx_value_text(reference));
    if (!parent) {
        return false;
    }
    rx_dialect_info own = dialect->info;
    *dialect = *parent;
    dialect->info = own;
    dialect->info.is_backend = parent->info.is_backend;
    if (strcmp(own.name, parent->info.name) == 0) {
        dialect->info.aliases = parent->info.aliases;
        dialect->info.description = parent->info.description;
    }
    dialect->readers.items = NULL;
    dialect->readers.count = dialect->readers.capacity = 0;
    for (size_t i = 0; i < parent->readers.count; i++) {
        RX_PUSH(loader->arena, dialect->readers,
                rx_arena_copy(loader->arena, parent->readers.items[i], 1, sizeof(rx_reader)));
    }
    return rx_load_fields(loader, root, profile_fields, dialect);
}

/* `like` names a reader of this profile, or PROFILE/READER. */
static bool copy_model(rx_loader *loader, const rx_value *like, const rx_dialect *dialect,
                       rx_reader *reader) {
    rx_text name = rx_value_text(like);
    const char *slash = name.length ? memchr(name.data, '/', name.length) : NULL;
    if (slash) {
        size_t split = (size_t)(slash - name.data);
        dialect = loader->find(loader, like, rx_text_slice(name, 0, split));
        name = rx_text_slice(name, split + 1, name.length);
    }
    if (!dialect) {
        return false;
    }
    const rx_reader *model = find_reader(dialect, name);
    if (!model) {
        return rx_load_fail(loader, like, "no reader named '%.*s' is defined before this one",
                            RX_TEXT_ARGS(name));
    }
    *reader = *model;
    return true;
}

static bool load_readers(rx_loader *loader, const rx_value *map, rx_dialect *dialect) {
    if (map && !rx_load_expect_map(loader, map)) {
        return false;
    }
    for (size_t i = 0; map && i < rx_value_count(map); i++) {
        rx_text name = rx_value_text(rx_value_key_at(map, i));
        rx_reader *inherited = find_reader(dialect, name);
        rx_reader *reader = inherited ? inherited : RX_NEW(loader->arena, rx_reader);
        const rx_value *like = rx_value_get(rx_value_at(map, i), "like");
        if (!inherited) {
            reader->dollar = RX_ASSERT_END;
            reader->multiline_caret = RX_ASSERT_LINE_START;
            reader->multiline_dollar = RX_ASSERT_LINE_END;
        }
        if ((like && !copy_model(loader, like, dialect, reader)) ||
            !rx_load_reader(loader, rx_value_at(map, i), reader)) {
            return false;
        }
        reader->name = rx_text_copy(loader->arena, name).data;
        if (!inherited) {
            RX_PUSH(loader->arena, dialect->readers, reader);
        }
    }
    return true;
}

static bool load_handling(rx_loader *loader, const rx_value *map, rx_context context,
                          const rx_dialect *dialect, rx_handling *handling) {
    *handling = (rx_handling){.reader_name = "main"};
    if (!rx_load_fields(loader, map, handling_fields, handling)) {
        return false;
    }
    const rx_semantics *semantics = &handling->semantics;
    if (handling->action == RX_HANDLE_ENFORCE &&
        !find_reader(dialect, rx_text_of(handling->reader_name))) {
        return rx_load_fail(loader, map, "there is no reader named '%s'", handling->reader_name);
    }
    if (semantics->json != RX_JSON_VALUE && context == RX_CONTEXT_REGEX) {
        return rx_load_fail(loader, map, "'json' has no meaning in the regex context");
    }
    if (semantics->ungrouped && semantics->json == RX_JSON_VALUE) {
        return rx_load_fail(loader, map, "'ungrouped' needs raw JSON");
    }
    if (semantics->search && (semantics->leftmost_first || semantics->json != RX_JSON_VALUE)) {
        return rx_load_fail(loader, map, "'leftmost_first' and raw JSON need 'match: whole'");
    }
    if (!semantics->leftmost_first &&
        (semantics->stops_after_match || handling->rejects_dead_ends)) {
        return rx_load_fail(loader, map,
                            "'stops_after_match' and 'rejects_dead_ends' need 'leftmost_first'");
    }
    return true;
}

static bool load_context(rx_loader *loader, const rx_value *value, rx_context context,
                         rx_dialect *dialect) {
    size_t listed = rx_value_kind_of(value) == RX_VALUE_LIST ? rx_value_count(value) : 0;
    dialect->contexts[context] = (rx_handlings){0};
    for (size_t i = 0; i < (listed ? listed : 1); i++) {
        rx_handling handling;
        if (!load_handling(loader, listed ? rx_value_at(value, i) : value, context, dialect,
                           &handling)) {
            return false;
        }
        RX_PUSH(loader->arena, dialect->contexts[context], handling);
    }
    return true;
}

static bool load_contexts(rx_loader *loader, const rx_value *map, rx_dialect *dialect) {
    rx_field fields[RX_CONTEXT_COUNT + 1] = {{0}};
    for (size_t i = 0; i < RX_CONTEXT_COUNT; i++) {
        fields[i] = (rx_field){.key = context_keys[i], .type = RX_FIELD_OTHER};
    }
    if (map && !rx_load_fields(loader, map, fields, dialect)) {
        return false;
    }
    for (size_t i = 0; i < RX_CONTEXT_COUNT; i++) {
        const rx_value *value = rx_value_get(map, context_keys[i]);
        if (value && !load_context(loader, value, (rx_context)i, dialect)) {
            return false;
        }
    }
    return true;
}

/* Gives each context its own list, pointing at this profile's readers rather than a parent's. */
static bool bind_contexts(rx_loader *loader, const rx_value *root, rx_dialect *dialect) {
    for (size_t i = 0; i < RX_CONTEXT_COUNT; i++) {
        rx_handlings *list = &dialect->contexts[i];
        if (list->count == 0 && i <= RX_CONTEXT_SCHEMA) {
            return rx_load_fail(loader, root, "'contexts' needs '%s'", context_keys[i]);
        }
        list->items = rx_arena_copy(loader->arena, list->items, list->count, sizeof *list->items);
        list->capacity = list->count;
        for (size_t j = 0; j < list->count; j++) {
            list->items[j].reader = find_reader(dialect, rx_text_of(list->items[j].reader_name));
        }
    }
    return true;
}

bool rx_load_profile(rx_loader *loader, const rx_value *root, rx_dialect *dialect) {
    if (!inherit(loader, root, dialect) ||
        !load_readers(loader, rx_value_get(root, "readers"), dialect) ||
        !load_contexts(loader, rx_value_get(root, "contexts"), dialect) ||
        !bind_contexts(loader, root, dialect)) {
        return false;
    }
    rx_dialect_info *info = &dialect->info;
    info->description = info->description ? info->description : "";
    info->measured_on = info->measured_on ? info->measured_on : "";
    return true;
}
