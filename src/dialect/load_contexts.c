/* Reads what a profile does with a pattern in each context. */
#include "dialect/loader.h"

/* In the order of rx_context. */
static const rx_field context_fields[RX_CONTEXT_COUNT + 1] = {
    RX_OTHER_FIELD("regex"), RX_OTHER_FIELD("schema"), RX_OTHER_FIELD("patternProperties"),
    RX_OTHER_FIELD("propertyNames"), RX_OTHER_FIELD("terminal")};

#define SEMANTICS(name, type, choices)                                                             \
    { #name, RX_FIELD_##type, offsetof(rx_handling, semantics.name), choices }

static const rx_field handling_fields[] = {
    {"reader", RX_FIELD_STRING, offsetof(rx_handling, reader_name), NULL},
    {"match", RX_FIELD_FLAG, offsetof(rx_handling, semantics.search), "whole search"},
    RX_OTHER_FIELD("source"),
    RX_FIELD(rx_handling, for_flag, STRING, NULL),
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
    SEMANTICS(slow_token_states, NUMBER, NULL),
    SEMANTICS(determinizes, FLAG, NULL),
    SEMANTICS(max_restarted_count, NUMBER, NULL),
    SEMANTICS(max_restarted_wide_count, NUMBER, NULL),
    SEMANTICS(max_scattered_count, NUMBER, NULL),
    SEMANTICS(max_scattered_wide_count, NUMBER, NULL),
    SEMANTICS(max_dot_count, NUMBER, NULL),
    SEMANTICS(repeats_in_place, FLAG, NULL),
    SEMANTICS(leaks_quotes, FLAG, NULL),
    SEMANTICS(end_token, STRING, NULL),
    SEMANTICS(escapes_delete, FLAG, NULL),
    SEMANTICS(cuts_after_escapes, FLAG, NULL),
    RX_FIELD(rx_handling, strips_anchors, CHOICE, "false true each"),
    RX_FIELD(rx_handling, unanchored, CHOICE, "enforce reject drop"),
    RX_FIELD(rx_handling, drops_empty, FLAG, NULL),
    RX_FIELD(rx_handling, self_contained, FLAG, NULL),
    RX_FIELD(rx_handling, anchors, CHOICE, "anywhere edges not-first none outermost"),
    RX_FIELD(rx_handling, rejects_unicode_boundaries, FLAG, NULL),
    RX_FIELD(rx_handling, rejects_empty, FLAG, NULL),
    RX_FIELD(rx_handling, needs_character, FLAG, NULL),
    RX_FIELD(rx_handling, rejects_dead_ends, FLAG, NULL),
    RX_FIELD(rx_handling, max_unrolled, NUMBER, NULL),
    {0},
};

static rx_handling load_handling(rx_loader *loader, const rx_value *map, rx_context context,
                                 const rx_dialect *dialect) {
    rx_handling handling = {.reader_name = "main"};
    rx_load_fields(loader, map, handling_fields, &handling);
    handling.sources = rx_load_citation(loader, map, &dialect->info);
    const rx_semantics *semantics = &handling.semantics;
    if (handling.action == RX_HANDLE_ENFORCE &&
        !rx_find_reader(dialect, rx_text_of(handling.reader_name))) {
        rx_load_fail(loader, map, "there is no reader named '%s'", handling.reader_name);
    }
    if (semantics->json != RX_JSON_VALUE && !rx_context_is_json(context)) {
        rx_load_fail(loader, map, "'json' has no meaning in the regex context");
    }
    if (semantics->end_token && rx_context_is_json(context)) {
        rx_load_fail(loader, map, "'end_token' only has a meaning in the regex context");
    }
    if (semantics->ungrouped && semantics->json == RX_JSON_VALUE) {
        rx_load_fail(loader, map, "'ungrouped' needs raw JSON");
    }
    if ((semantics->skips_leading_spaces || semantics->max_spaces) && semantics->leftmost_first) {
        rx_load_fail(loader, map, "the rules for spaces do not go with 'leftmost_first'");
    }
    if (semantics->search && (semantics->leftmost_first || semantics->json != RX_JSON_VALUE)) {
        rx_load_fail(loader, map, "'leftmost_first' and raw JSON need 'match: whole'");
    }
    if (!semantics->leftmost_first &&
        (semantics->stops_after_match || handling.rejects_dead_ends)) {
        rx_load_fail(loader, map,
                     "'stops_after_match' and 'rejects_dead_ends' need 'leftmost_first'");
    }
    return handling;
}

static rx_handlings load_context(rx_loader *loader, const rx_value *value, rx_context context,
                                 const rx_dialect *dialect) {
    size_t listed = rx_value_is(value, RX_VALUE_LIST) ? rx_value_count(value) : 0;
    rx_handlings list = {0};
    for (size_t i = 0; i < (listed ? listed : 1); i++) {
        RX_PUSH(loader->arena, list,
                load_handling(loader, listed ? rx_value_at(value, i) : value, context, dialect));
    }
    return list;
}

/* Gives a context its own list, pointing at this profile's readers rather than a parent's. */
static void bind_context(rx_loader *loader, const rx_value *root, rx_context context,
                         const rx_dialect *dialect, rx_handlings *list) {
    if (list->count == 0 && context <= RX_CONTEXT_SCHEMA) {
        rx_load_fail(loader, root, "'contexts' needs '%s'", context_fields[context].key);
    }
    RX_OWN(loader->arena, *list);
    rx_text source = rx_text_of(rx_context_default_source(context));
    const rx_dialect *author =
        dialect->kind == RX_PROFILE_BACKEND ? loader->find(loader, root, source) : NULL;
    for (size_t i = 0; i < list->count; i++) {
        list->items[i].author = author;
        list->items[i].reader = rx_find_reader(dialect, rx_text_of(list->items[i].reader_name));
    }
}

static void load_all(rx_loader *loader, const rx_value *root, const rx_value *map,
                     const rx_dialect *dialect, rx_handlings *contexts) {
    rx_load_fields(loader, map, context_fields, contexts);
    for (rx_context context = 0; context < RX_CONTEXT_COUNT; context++) {
        const rx_value *value = rx_value_get(map, context_fields[context].key);
        if (value) {
            contexts[context] = load_context(loader, value, context, dialect);
        }
    }
    for (rx_context context = 0; context < RX_CONTEXT_COUNT; context++) {
        bind_context(loader, root, context, dialect, &contexts[context]);
    }
}

void rx_load_contexts(rx_loader *loader, const rx_value *root, rx_dialect *dialect) {
    load_all(loader, root, rx_value_get(root, "contexts"), dialect, dialect->contexts);
}

void rx_load_loose_contexts(rx_loader *loader, const rx_value *root, const rx_dialect *dialect,
                            rx_handlings *contexts) {
    for (rx_context context = 0; context <= RX_CONTEXT_SCHEMA; context++) {
        if (!contexts[context].count) {
            RX_PUSH(loader->arena, contexts[context],
                    (rx_handling){.reader_name = "main", .action = RX_HANDLE_DROP});
        }
    }
    load_all(loader, root, rx_value_get(root, "loose_contexts"), dialect, contexts);
}
