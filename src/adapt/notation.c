/* For a service that knows only part of the notation of JSON Schema. */
#include "adapt/service.h"

static void note_reference(void *context, rx_tree *schema) {
    *(bool *)context |= rx_tree_get(schema, "$ref") != NULL;
    for (size_t i = 0; schema->kind == RX_VALUE_MAP && i < schema->members.count; i++) {
        if (rx_keyword_kind_of(rx_tree_members(schema)[i].key) != RX_KEYWORD_DEFINITIONS) {
            rx_visit_keyword(rx_tree_members(schema)[i], note_reference, context);
        }
    }
}

static rx_mending remove_annotation(rx_adapter *a, rx_tree *schema, const char *key) {
    if (rx_keyword_kind_of(rx_text_of(key)) == RX_KEYWORD_DEFINITIONS) {
        bool has_reference = false;
        note_reference(&has_reference, a->root);
        /* Below the top, the references have been led elsewhere. */
        if (a->root != a->schema || (has_reference && schema == a->root) ||
            a->options->keeps_constraints) {
            return RX_MENDED_LATER;
        }
        rx_record(a, rx_tree_remove(schema, key), RX_EDIT_PRESERVES,
                  "removed, as nothing refers to it");
        return RX_MENDED;
    }
    bool names_draft = schema == a->root && strcmp(key, "$schema") == 0;
    bool is_lifted = names_draft && a->draft < RX_DRAFT_2020 && rx_lift_draft(a);
    if (rx_tree_get(schema, key)) {
        rx_record(a, rx_tree_remove(schema, key), RX_EDIT_PRESERVES,
                  "removed, as it refuses nothing");
    }
    return is_lifted ? RX_MENDED : RX_MENDED_ON_TOP;
}

static rx_mending mend_reference(rx_adapter *a, rx_tree *schema, const rx_keyword_case *step) {
    rx_tree *reference = rx_tree_get(schema, "$ref");
    if (rx_count_constraints(a, schema) > 1) {
        return rx_merge_in_place(a, schema) ? RX_MENDED : RX_NOT_ITS_FAULT;
    }
    if (schema != a->schema && rx_passes_with_only(step, schema, "$ref")) {
        rx_tree *branch = rx_new_map(&a->maker);
        rx_tree *branches = rx_new_list(&a->maker);
        rx_tree_set(a->arena, branch, "$ref", reference);
        rx_tree_append(a->arena, branches, branch);
        rx_record(a, reference, RX_EDIT_PRESERVES,
                  "became the one branch of an anyOf, apart from the keys beside it");
        rx_tree_exchange(a->arena, schema, "$ref", "anyOf", branches);
        return RX_MENDED;
    }
    if (schema == a->root && reference->target) {
        rx_record(a, reference, RX_EDIT_PRESERVES, "merged into the schema around it");
        rx_replace_constraints(a, schema, rx_flattened(a, rx_constraints_of(a, schema)));
        return RX_MENDED;
    }
    /* Where objects are closed, there is no schema for what lies deeper. */
    bool narrows = a->options->narrows ||
                   (rx_may_force(a, RX_STAGE_REWRITE) && rx_some_target_closes_objects(a));
    return rx_inline_reference(a, schema, narrows && !schema->guard) ||
                   (rx_may_leave_check(a, RX_STAGE_REWRITE) && !schema->guard &&
                    rx_inline_loosely(a, schema))
               ? RX_MENDED
               : RX_NOT_ITS_FAULT;
}

/* A bound on numbers with any decimals has no exact inclusive form. */
static rx_mending include_bound(rx_adapter *a, rx_tree *schema, const char *key) {
    const char *plain = strcmp(key, "exclusiveMinimum") == 0 ? "minimum" : "maximum";
    rx_tree *bound = rx_tree_get(schema, key);
    if (bound->kind != RX_VALUE_NUMBER || rx_tree_get(schema, plain) || schema->guard ||
        !rx_may_leave_check(a, RX_STAGE_DROP) || a->options->narrows ||
        rx_types_of(schema) == RX_TYPE_INTEGER) {
        return RX_NOT_ITS_FAULT;
    }
    rx_record_check(a, bound, RX_EDIT_WIDENS, rx_format(a->arena, "became %s", plain),
                    a->fault_message);
    rx_tree_exchange(a->arena, schema, key, plain, bound);
    return RX_MENDED_ON_TOP;
}

/* Each item may be what any item could be. */
static rx_mending merge_tuple(rx_adapter *a, rx_tree *schema, const char *key) {
    const char *rest_key = strcmp(key, "items") == 0 ? "additionalItems" : "items";
    rx_tree *tuple = rx_tree_get(schema, key);
    rx_tree *rest = rx_tree_get(schema, rest_key);
    bool is_full = rx_count_in(rx_tree_get(schema, "maxItems"), SIZE_MAX) <= tuple->members.count;
    bool ends = is_full || rx_tree_is_false(rest);
    rx_tree *branches = rx_new_list(&a->maker);
    for (size_t i = 0; i <= tuple->members.count; i++) {
        rx_tree *item = i < tuple->members.count ? rx_tree_at(tuple, i) : ends ? NULL : rest;
        if (item && !rx_list_has(branches, item)) {
            rx_tree_append(a->arena, branches, item);
        }
    }
    /* Any further item was allowed. */
    bool is_open = !ends && !rest;
    if (branches->members.count > 1 && a->options->keeps_constraints) {
        return RX_MENDED_LATER;
    }
    if (is_open && (!a->options->narrows && !rx_some_target_closes_objects(a))) {
        return RX_NOT_ITS_FAULT;
    }
    a->maker.cause = tuple->parts;
    rx_tree *items = rx_tree_at(branches, 0);
    if (branches->members.count > 1) {
        items = rx_new_map(&a->maker);
        rx_tree_set(a->arena, items, "anyOf", branches);
        rx_record_check(a, tuple, RX_EDIT_WIDENS, "became items, in any order", a->fault_message);
    }
    if (branches->members.count > 1 && rest && !ends) {
        rx_record_check(a, rest, RX_EDIT_WIDENS, NULL, a->fault_message);
    }
    rx_record(a, tuple, is_open ? RX_EDIT_NARROWS : RX_EDIT_PRESERVES,
              is_open ? "is now asked of any further items too" : "became items");
    if (rest && ends && !is_full) {
        a->maker.cause = rest->parts;
        rx_tree_set(a->arena, schema, "maxItems",
                    rx_new_integer(&a->maker, (int64_t)tuple->members.count));
    }
    rx_tree_remove(schema, rest_key);
    rx_tree_exchange(a->arena, schema, key, "items", items);
    return RX_MENDED;
}

/* Leaves each branch only the listed values of its type. */
static void split_types(rx_adapter *a, rx_tree *schema) {
    rx_record(a, rx_tree_get(schema, "type"), RX_EDIT_PRESERVES,
              "became anyOf, with a branch for each type");
    rx_split_by_type(a, schema);
    rx_tree *branches = rx_tree_get(schema, "anyOf");
    for (size_t i = 0; i < branches->members.count; i++) {
        rx_tree *branch = rx_tree_at(branches, i);
        rx_simplify(a, branch);
        if (rx_types_of(branch) == RX_TYPE_NULL) {
            rx_tree_remove(branch, "enum");
        }
    }
    rx_simplify(a, schema);
}

rx_mending rx_mend_notation(rx_adapter *a, const rx_schema_fault *fault,
                            const rx_keyword_case *step) {
    rx_tree *schema = fault->schema;
    const char *key = rx_text_copy(a->arena, fault->keyword).data;
    rx_tree *value = rx_tree_get(schema, key);
    rx_keyword keyword = rx_constraint_named(a, fault->keyword);
    if (!value) {
        return RX_NOT_ITS_FAULT;
    }
    a->maker.cause = value->parts;
    if (keyword == RX_KW_REF ||
        (rx_tree_get(schema, "$ref") && step && rx_passes_with(step, schema, "$ref", NULL))) {
        return mend_reference(a, schema, step);
    }
    if (!keyword || !rx_keyword_of(a, schema, keyword)) {
        return remove_annotation(a, schema, key);
    }
    if (keyword == RX_KW_CONST && !rx_tree_get(schema, "enum")) {
        rx_record(a, value, RX_EDIT_PRESERVES, "became an enum of one value");
        rx_tree_exchange(a->arena, schema, "const", "enum", rx_listed_values(a, schema));
        return RX_MENDED_ON_TOP;
    }
    if (RX_KEYWORD_IS_ANY(keyword, RX_KW_EXCLUSIVE_MINIMUM, RX_KW_EXCLUSIVE_MAXIMUM)) {
        return include_bound(a, schema, key);
    }
    /* Where `items` is asked for and enforced, it is all that is read of a tuple. */
    bool lacks_items = !(fault->service->mode & RX_MODE_LOOSE) && !rx_tree_get(schema, "items") &&
                       rx_passes_with(step, schema, "items", "{}");
    rx_keyword of_tuple = lacks_items ? RX_KW_PREFIX_ITEMS : keyword;
    const rx_tree *tuple = rx_keyword_of(a, schema, of_tuple);
    if (RX_KEYWORD_IS_ANY(of_tuple, RX_KW_ITEMS, RX_KW_PREFIX_ITEMS) &&
        rx_tree_is(tuple, RX_VALUE_LIST) && tuple->members.count && !schema->guard &&
        !schema->counter) {
        return merge_tuple(a, schema, rx_keywords[of_tuple].name);
    }
    rx_types types = rx_types_of(schema);
    bool has_several = rx_tree_is(rx_tree_get(schema, "type"), RX_VALUE_LIST) && types &&
                       rx_new_type(a, types)->kind == RX_VALUE_LIST;
    bool is_of_types =
        keyword == RX_KW_ENUM ||
        (keyword == RX_KW_TYPE && rx_passes_with(step, schema, "type", "\"object\"") &&
         rx_passes_with(step, schema, "type", "\"array\""));
    if (has_several && is_of_types && !schema->counter && rx_may_grow(a)) {
        split_types(a, schema);
        return RX_MENDED;
    }
    return RX_NOT_ITS_FAULT;
}
