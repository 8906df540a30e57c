/* Reads what a profile does with a pattern in each context. */
#include "dialect/loader.h"

static const char *const context_keys[RX_CONTEXT_COUNT] = {"regex", "schema", "patternProperties",
                                                           "propertyNames"};

#define SEMANTICS(name, type, choices)                                                             \
    { #name, RX_FIELD_##type, offsetof(rx_handling, semantics.name), choices }

static const rx_field handling_fields[] = {
    {"reader", RX_FIELD_STRING, offsetof(rx_handling, reader_name), NULL},
    {"match", RX_FIELD_FLAG, offsetof(rx_handling, semantics.search), "whole search"},
    RX_FIELD(rx_handling, action, CHOICE, "enforce reject drop"),
    SEMANTICS(leftmost_first, FLAG, NULL),
    SEMANTICS(stops_after_match, FLAG, NULL),
    SEMANTICS(json, CHOICE, "value raw raw-safe"),
    SEMANTICS(omits_quotes, FLAG, NULL),
    SEMANTICS(ungrouped, FLAG, NULL),
    SEMANTICS(runs_into_value, FLAG, NULL),
    SEMANTICS(skips_leading_spaces, FLAG, NULL),
    SEMANTICS(max_spaces, NUMBER, NULL),
    SEMANTICS(max_safe_count, NUMBER, NULL),
    SEMANTICS(stays_safe, FLAG, NULL),
    SEMANTICS(slow_states, NUMBER, NULL),
    SEMANTICS(determinizes, FLAG, NULL),
    SEMANTICS(max_restarted_count, NUMBER, NULL),
    SEMANTICS(repeats_in_place, FLAG, NULL),
    SEMANTICS(leaks_quotes, FLAG, NULL),
    SEMANTICS(end_token, STRING, NULL),
    SEMANTICS(escapes_delete, FLAG, NULL),
    SEMANTICS(cuts_after_escapes, FLAG, NULL),
    RX_FIELD(rx_handling, strips_anchors, CHOICE, "false true each"),
    RX_FIELD(rx_handling, drops_empty, FLAG, NULL),
    RX_FIELD(rx_handling, self_contained, FLAG, NULL),
    RX_FIELD(rx_handling, anchors, CHOICE, "anywhere edges not-first none outermost"),
    RX_FIELD(rx_handling, rejects_unicode_boundaries, FLAG, NULL),
    RX_FIELD(rx_handling, rejects_empty, FLAG, NULL),
    RX_FIELD(rx_handling, rejects_dead_ends, FLAG, NULL),
    RX_FIELD(rx_handling, max_unrolled, NUMBER, NULL),
    {0},
};

static bool load_handling(rx_loader *loader, const rx_value *map, rx_context context,
                          const rx_dialect *dialect, rx_handling *handling) {
    *handling = (rx_handling){.reader_name = "main"};
    if (!rx_load_fields(loader, map, handling_fields, handling)) {
        return false;
    }
    const rx_semantics *semantics = &handling->semantics;
    if (handling->action == RX_HANDLE_ENFORCE &&
        !rx_find_reader(dialect, rx_text_of(handling->reader_name))) {
        return rx_load_fail(loader, map, "there is no reader named '%s'", handling->reader_name);
    }
    if (semantics->json != RX_JSON_VALUE && context == RX_CONTEXT_REGEX) {
        return rx_load_fail(loader, map, "'json' has no meaning in the regex context");
    }
    if (semantics->end_token && context != RX_CONTEXT_REGEX) {
        return rx_load_fail(loader, map, "'end_token' only has a meaning in the regex context");
    }
    if (semantics->ungrouped && semantics->json == RX_JSON_VALUE) {
        return rx_load_fail(loader, map, "'ungrouped' needs raw JSON");
    }
    if ((semantics->skips_leading_spaces || semantics->max_spaces) && semantics->leftmost_first) {
        return rx_load_fail(loader, map, "the rules for spaces do not go with 'leftmost_first'");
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
        RX_OWN(loader->arena, *list);
        const rx_dialect *author = NULL;
        if (dialect->kind == RX_PROFILE_BACKEND) {
            author =
                loader->find(loader, root, rx_text_of(rx_context_default_source((rx_context)i)));
            if (!author) {
                return false;
            }
        }
        for (size_t j = 0; j < list->count; j++) {
            list->items[j].author = author;
            list->items[j].reader = rx_find_reader(dialect, rx_text_of(list->items[j].reader_name));
        }
    }
    return true;
}

bool rx_load_contexts(rx_loader *loader, const rx_value *root, rx_dialect *dialect) {
    return load_contexts(loader, rx_value_get(root, "contexts"), dialect) &&
           bind_contexts(loader, root, dialect);
}
