/* For a service that wants the whole schema to be one object, without branches. */
#include "adapt/service.h"

/* What speaks of the document, and not of its value. */
static bool stays_at_top(rx_text key) {
    return RX_TEXT_IS_ANY(key, "$schema", "$id", "id", "$defs", "definitions", "title",
                          "description");
}

static void wrap(rx_adapter *a, rx_tree *schema) {
    rx_detach_root(a);
    rx_tree *inner = rx_new_map(&a->maker);
    rx_tree *members = rx_new_map(&a->maker);
    rx_tree_set(a->arena, members, "value", inner);
    rx_tree *outer = rx_new_record(a, members);
    for (size_t i = 0; i < schema->members.count; i++) {
        rx_tree_member member = rx_tree_members(schema)[i];
        rx_tree_put(a->arena, stays_at_top(member.key) ? outer : inner, member.key, member.value);
    }
    rx_record_check(a, schema, RX_EDIT_CHANGES,
                    "became the member 'value' of an object, as nothing else is taken at the top",
                    "take the document out of the member 'value'");
    rx_replace_tree(schema, outer);
}

/* Appends the flat branches of `schema`, with oneOf read as anyOf. False if they are too many. */
static bool add_branches(rx_adapter *a, const rx_tree *schema, rx_trees *branches) {
    rx_trees flat = {0};
    bool fits = rx_alternatives_of(a, schema, &flat);
    a->depth++;
    for (size_t i = 0; fits && i < flat.count; i++) {
        rx_tree *list = rx_tree_get(flat.items[i], "oneOf");
        if (rx_tree_is(list, RX_VALUE_LIST) && !rx_tree_get(flat.items[i], "anyOf")) {
            rx_record_check(a, list, RX_EDIT_WIDENS, NULL, a->fault_message);
            rx_tree_exchange(a->arena, flat.items[i], "oneOf", "anyOf", list);
            fits = add_branches(a, flat.items[i], branches);
        } else {
            RX_PUSH(a->arena, *branches, flat.items[i]);
        }
    }
    a->depth--;
    return fits;
}

/* What some branch allows for that member. One that allows any value without declaring the member
 * is passed over, and sets `*narrows`. */
static rx_tree *widest_member(rx_adapter *a, rx_trees branches, rx_text name, bool *narrows) {
    rx_tree *list = rx_new_list(&a->maker);
    for (size_t i = 0; i < branches.count; i++) {
        rx_tree *member = rx_schema_of_member(a, branches.items[i], name);
        bool is_declared = rx_tree_named(rx_tree_get(branches.items[i], "properties"), name);
        if (!member || (!is_declared && rx_takes_anything(a, member))) {
            *narrows = true;
        } else if (!rx_tree_is_false(member) && !rx_list_has(list, member)) {
            rx_tree_append(a->arena, list, member);
        }
    }
    if (list->members.count <= 1) {
        return list->members.count ? rx_tree_at(list, 0) : NULL;
    }
    rx_tree *choice = rx_new_map(&a->maker);
    rx_tree_set(a->arena, choice, "anyOf", list);
    return choice;
}

static bool all_require(const rx_adapter *a, rx_trees branches, rx_text name) {
    bool all = true;
    for (size_t i = 0; all && i < branches.count; i++) {
        all = rx_list_has_text(rx_keyword_of(a, branches.items[i], RX_KW_REQUIRED), name);
    }
    return all;
}

/* A branch has also the keywords that stood beside it, which may be from anywhere. */
static void record_other_keywords(rx_adapter *a, const rx_tree *branch, const char *reason) {
    for (size_t i = 0; i < branch->members.count; i++) {
        rx_keyword keyword = rx_constraint_named(a, rx_tree_members(branch)[i].key);
        if (keyword && !RX_KEYWORD_IS_ANY(keyword, RX_KW_TYPE, RX_KW_PROPERTIES, RX_KW_REQUIRED) &&
            !rx_takes_anything(a, rx_tree_at(branch, i)) &&
            !rx_tree_is_false(rx_tree_at(branch, i))) {
            rx_record_check(a, rx_tree_at(branch, i), RX_EDIT_WIDENS, NULL, reason);
        }
    }
}

static void merge_branches(rx_adapter *a, rx_tree *schema, const rx_tree *list, rx_trees branches) {
    rx_tree *merged = rx_new_map(&a->maker);
    rx_tree *members = rx_new_map(&a->maker);
    rx_tree_set(a->arena, merged, "type", rx_new_type(a, RX_TYPE_OBJECT));
    rx_tree_set(a->arena, merged, "properties", members);
    bool narrows = false;
    bool is_closed = true;
    const char *reason =
        rx_format(a->arena, "%s; its branches became one object", a->fault_message);
    for (size_t i = 0; i < branches.count; i++) {
        const rx_tree *declared = rx_tree_get(branches.items[i], "properties");
        const rx_tree *required = rx_keyword_of(a, branches.items[i], RX_KW_REQUIRED);
        for (size_t j = 0; rx_tree_is(declared, RX_VALUE_MAP) && j < declared->members.count; j++) {
            rx_text name = rx_tree_members(declared)[j].key;
            rx_tree *member =
                rx_tree_named(members, name) ? NULL : widest_member(a, branches, name, &narrows);
            if (member) {
                rx_tree_put(a->arena, members, name, member);
            }
        }
        for (size_t j = 0; !i && j < rx_tree_count(required); j++) {
            if (all_require(a, branches, rx_tree_at(required, j)->text)) {
                rx_require_member(a, merged, rx_tree_at(required, j)->text);
            }
        }
        narrows |= rx_types_of(branches.items[i]) != RX_TYPE_OBJECT;
        is_closed &= rx_is_closed(branches.items[i]);
        record_other_keywords(a, branches.items[i], reason);
    }
    if (is_closed) {
        rx_tree_set(a->arena, merged, "additionalProperties", rx_new_boolean(&a->maker, false));
    }
    rx_record_check(a, list, RX_EDIT_WIDENS, "became one object with the members of all branches",
                    reason);
    if (narrows) {
        rx_record(a, list, RX_EDIT_NARROWS,
                  "became one object, where a member that any branch declares has that schema");
    }
    rx_replace_constraints(a, schema, merged);
}

static bool is_meant_for_objects(const rx_adapter *a, const rx_tree *schema) {
    return rx_tree_get(schema, "type")
               ? rx_types_of(schema) == RX_TYPE_OBJECT
               : schema->kind == RX_VALUE_MAP && rx_evident_types(a, schema) == RX_TYPE_OBJECT &&
                     !RX_HAS_KEYWORD(a, schema, RX_KW_ENUM, RX_KW_CONST);
}

static rx_mending mend_branches(rx_adapter *a, rx_tree *schema, rx_tree *list) {
    if (rx_tree_count(list) == 1 && rx_count_constraints(a, schema) < 3) {
        rx_tree *own = rx_constraints_of(a, schema);
        rx_tree_remove(own, rx_tree_get(schema, "anyOf") ? "anyOf" : "oneOf");
        rx_record(a, list, RX_EDIT_PRESERVES, "became its one branch");
        rx_replace_constraints(a, schema, rx_conjoin(a, own, rx_tree_at(list, 0)));
        return RX_MENDED;
    }
    if (!rx_may_leave_check(a, RX_STAGE_REWRITE)) {
        return RX_MENDED_LATER;
    }
    rx_detach_root(a);
    a->maker.cause = list->parts;
    rx_trees branches = {0};
    bool are_objects = add_branches(a, rx_constraints_of(a, schema), &branches) && branches.count;
    for (size_t i = 0; are_objects && i < branches.count; i++) {
        are_objects = is_meant_for_objects(a, branches.items[i]);
    }
    if (are_objects) {
        merge_branches(a, schema, list, branches);
    } else {
        wrap(a, schema);
    }
    return RX_MENDED;
}

rx_mending rx_mend_top(rx_adapter *a, const rx_schema_fault *fault, const rx_keyword_case *step) {
    rx_tree *schema = fault->schema;
    if (!step || schema != a->schema || schema->kind != RX_VALUE_MAP || step->at == RX_AT_ANY ||
        step->at == RX_AT_BELOW) {
        return RX_NOT_ITS_FAULT;
    }
    rx_tree *own = rx_constraints_of(a, schema);
    rx_tree *flat = rx_flattened(a, own);
    rx_tree *simple = rx_copy_tree(&a->maker, flat);
    rx_simplify(a, simple);
    if (rx_tree_is_false(simple) && rx_may_leave_check(a, RX_STAGE_REWRITE)) {
        rx_record_drop(a, "", schema, "no document meets this schema");
        rx_replace_constraints(a, schema, rx_new_record(a, rx_new_map(&a->maker)));
        return RX_MENDED;
    }
    const rx_tree *merged = rx_tree_get(schema, rx_tree_get(schema, "$ref") ? "$ref" : "allOf");
    if (merged && !rx_trees_equal(flat, own) && !rx_tree_get(flat, "allOf")) {
        rx_record(a, merged, RX_EDIT_PRESERVES, "merged into the schema around it");
        rx_replace_constraints(a, schema, flat);
        return RX_MENDED;
    }
    rx_tree *list = rx_tree_get(schema, rx_tree_get(schema, "anyOf") ? "anyOf" : "oneOf");
    if (rx_tree_is(list, RX_VALUE_LIST)) {
        return mend_branches(a, schema, list);
    }
    if (!rx_passes_with(step, schema, "type", "\"object\"") &&
        (rx_types_of(schema) & RX_TYPE_OBJECT) && !rx_listed_values(a, schema)) {
        return RX_NOT_ITS_FAULT;
    }
    bool is_object = !rx_listed_values(a, schema) &&
                     (is_meant_for_objects(a, schema) || !rx_count_constraints(a, schema));
    if (is_object && rx_may_force(a, RX_STAGE_REWRITE)) {
        rx_detach_root(a);
        bool is_exact = rx_types_of(schema) == RX_TYPE_OBJECT;
        rx_record(a, schema, is_exact ? RX_EDIT_PRESERVES : RX_EDIT_NARROWS,
                  is_exact ? "wrote the one type without a list" : "takes only objects now");
        rx_tree_set(a->arena, schema, "type", rx_new_type(a, RX_TYPE_OBJECT));
        return RX_MENDED;
    }
    if (!rx_may_leave_check(a, RX_STAGE_REWRITE)) {
        return RX_MENDED_LATER;
    }
    wrap(a, schema);
    return RX_MENDED;
}
