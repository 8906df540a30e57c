/* The rules for keywords that apply other schemas to the same instance. */
#include "adapt/rules.h"

rx_tree *rx_constraints_of(rx_adapter *a, const rx_tree *schema) {
    rx_tree *copy = rx_new_map(&a->maker);
    for (size_t i = 0; i < schema->members.count; i++) {
        rx_tree_member member = rx_tree_members(schema)[i];
        if (rx_constraint_named(a, member.key)) {
            rx_tree_put(a->arena, copy, member.key, rx_copy_tree(&a->maker, member.value));
        }
    }
    return copy;
}

void rx_replace_constraints(rx_adapter *a, rx_tree *schema, const rx_tree *other) {
    if (other->kind != RX_VALUE_MAP) {
        rx_replace_tree(schema, other);
        return;
    }
    rx_tree *result = rx_new_map(&a->maker);
    bool is_placed = false;
    for (size_t i = 0; i < schema->members.count; i++) {
        rx_tree_member member = rx_tree_members(schema)[i];
        bool constrains = rx_constraint_named(a, member.key);
        for (size_t j = 0; constrains && !is_placed && j < other->members.count; j++) {
            rx_text key = rx_tree_members(other)[j].key;
            if (rx_constraint_named(a, key) || !rx_tree_named(schema, key)) {
                rx_tree_put(a->arena, result, key, rx_tree_at(other, j));
            }
        }
        is_placed |= constrains;
        if (!constrains) {
            rx_tree_put(a->arena, result, member.key, member.value);
        }
    }
    rx_replace_tree(schema, result);
}

static void note_spelled_out(rx_adapter *a, const rx_tree *subject) {
    for (const rx_input_parts *at = subject->parts; at; at = at->next) {
        rx_text_map_put(a->arena, &a->spelled_out, rx_pointer_to(a->arena, at->part),
                        (void *)rx_text_copy(a->arena, rx_text_of(a->fault_message)).data);
    }
}

static void replace_by_branches(rx_adapter *a, rx_tree *schema, rx_trees branches) {
    rx_tree *list = rx_new_list(&a->maker);
    for (size_t i = 0; i < branches.count; i++) {
        if (!rx_tree_is_false(branches.items[i]) && !rx_list_has(list, branches.items[i])) {
            rx_tree_append(a->arena, list, branches.items[i]);
        }
    }
    rx_tree *choice = rx_new_map(&a->maker);
    /* Protocols for tools ask for this at the top. It goes only if a target finds fault again. */
    if (schema == a->schema && rx_types_of(schema) == RX_TYPE_OBJECT && schema->rewrites < 3) {
        rx_tree_set(a->arena, choice, "type", rx_tree_get(schema, "type"));
    }
    rx_tree_set(a->arena, choice, "anyOf", list);
    rx_replace_constraints(a, schema,
                           !list->members.count       ? rx_new_boolean(&a->maker, false)
                           : list->members.count == 1 ? rx_tree_at(list, 0)
                                                      : choice);
}

typedef struct {
    const rx_tree *wanted;
    bool is_found;
} copy_search;

static void find_copy(void *context, rx_tree *schema) {
    copy_search *search = context;
    search->is_found = search->is_found || rx_trees_equal(schema, search->wanted);
    rx_visit_inner_schemas(schema, find_copy, search);
}

/* Through a reference to a schema around it. Each merge would then call for another. */
static bool brings_itself_back(const rx_tree *schema, rx_tree *merged) {
    copy_search search = {schema, false};
    rx_visit_inner_schemas(merged, find_copy, &search);
    return search.is_found;
}

bool rx_merge_in_place(rx_adapter *a, rx_tree *schema) {
    const rx_tree *subject = rx_tree_get(schema, "allOf");
    if (!subject && rx_count_constraints(a, schema) > 1) {
        subject = rx_tree_get(schema, "$ref");
    }
    subject = subject ? subject : rx_keyword_of(a, schema, RX_KW_UNEVALUATED_PROPERTIES);
    subject = subject ? subject : rx_keyword_of(a, schema, RX_KW_UNEVALUATED_ITEMS);
    if (!subject) {
        return false;
    }
    a->maker.cause = subject->parts;
    rx_tree *own = rx_constraints_of(a, schema);
    rx_tree *flat = rx_flattened(a, own);
    if (rx_trees_equal(flat, own) || brings_itself_back(schema, flat) || !rx_may_grow(a)) {
        return false;
    }
    rx_record(a, subject, RX_EDIT_PRESERVES, "merged into the schema around it");
    rx_replace_constraints(a, schema, flat);
    return true;
}

bool rx_push_into_branches(rx_adapter *a, rx_tree *schema) {
    const rx_tree *list = rx_tree_get(schema, "anyOf");
    if (!rx_tree_is(list, RX_VALUE_LIST) || rx_count_constraints(a, schema) < 2 ||
        rx_has_unevaluated(a, schema) || !rx_may_grow(a)) {
        return false;
    }
    a->maker.cause = list->parts;
    rx_tree *shared = rx_constraints_of(a, schema);
    rx_tree_remove(shared, "anyOf");
    rx_trees branches = {0};
    for (size_t i = 0; i < list->members.count && rx_may_grow(a); i++) {
        rx_tree *branch = rx_conjoin(a, shared, rx_tree_at(list, i));
        RX_PUSH(a->arena, branches, branch);
    }
    if (!rx_may_grow(a)) {
        return false;
    }
    rx_record(a, list, RX_EDIT_PRESERVES, "moved the keywords beside it into each branch");
    replace_by_branches(a, schema, branches);
    return true;
}

/* An open object overlaps nearly any other. Closed, it loses only undeclared members. */
static void close_objects(rx_adapter *a, rx_trees schemas) {
    for (size_t i = 0; i < schemas.count; i++) {
        rx_tree *schema = schemas.items[i];
        const rx_tree *required = rx_keyword_of(a, schema, RX_KW_REQUIRED);
        const rx_tree *declared = rx_tree_get(schema, "properties");
        bool can_close = rx_tree_count(declared) && !rx_tree_get(schema, "patternProperties") &&
                         rx_takes_anything(a, rx_tree_get(schema, "additionalProperties"));
        for (size_t j = 0; j < rx_tree_count(required); j++) {
            can_close = can_close && rx_tree_named(declared, rx_tree_at(required, j)->text);
        }
        if (can_close) {
            rx_tree_set(a->arena, schema, "additionalProperties", rx_new_boolean(&a->maker, false));
            /* It is for objects that such a schema is written. */
            if (!rx_tree_get(schema, "type")) {
                rx_tree_set(a->arena, schema, "type", rx_new_type(a, RX_TYPE_OBJECT));
            }
        }
    }
}

/* Appends the values of `kept` that are not of `removed`. With `narrows` it keeps that short.
 * Returns whether none is lost. */
static bool add_difference(rx_adapter *a, const rx_tree *kept, const rx_tree *removed, bool narrows,
                           rx_trees *pieces) {
    rx_trees own = {0};
    if (!narrows) {
        return rx_subtract(a, kept, removed, pieces);
    }
    if (rx_alternatives_of(a, kept, &own)) {
        close_objects(a, own);
    }
    for (size_t i = 0; i < own.count; i++) {
        rx_subtract(a, own.items[i], removed, pieces);
    }
    return false;
}

/* `lost` gets the number of a branch of which nothing is left. */
static bool split_one_of(rx_adapter *a, const rx_tree *shared, const rx_tree *list, bool narrows,
                         rx_trees *pieces, size_t *lost) {
    bool is_exact = true;
    for (size_t i = 0; i < list->members.count && (is_exact || narrows); i++) {
        rx_tree *others = rx_new_map(&a->maker);
        rx_tree *rest = rx_copy_tree(&a->maker, list);
        rx_tree_remove_at(rest, i);
        rx_tree_set(a->arena, others, "anyOf", rest);
        size_t before = pieces->count;
        is_exact &= add_difference(a, rx_conjoin(a, shared, rx_tree_at(list, i)), others, narrows,
                                   pieces) &&
                    pieces->count <= list->members.count + RX_MAX_PIECES;
        *lost = pieces->count == before ? i + 1 : *lost;
        if (!rx_may_grow(a)) {
            pieces->count = 0;
            return false;
        }
    }
    return is_exact;
}

static bool is_disjoint(rx_adapter *a, const rx_tree *schema, const rx_tree *list) {
    const rx_schema *judged = rx_judged_schema(a, schema);
    return list->members.count == 1 ||
           (judged && rx_branches_are_disjoint(rx_inspection_begin(a->inspection, 0), judged,
                                               (rx_schemas){0}, false));
}

bool rx_rewrite_one_of(rx_adapter *a, rx_tree *schema, bool may_narrow) {
    rx_tree *list = rx_tree_get(schema, "oneOf");
    if (!rx_tree_is(list, RX_VALUE_LIST) || !list->members.count) {
        return false;
    }
    a->maker.cause = list->parts;
    if (!rx_tree_get(schema, "anyOf") && is_disjoint(a, schema, list)) {
        rx_record(a, list, RX_EDIT_PRESERVES, "became anyOf, as no value meets two branches");
        rx_tree_exchange(a->arena, schema, "oneOf", "anyOf", list);
        return true;
    }
    rx_tree *shared = rx_constraints_of(a, schema);
    rx_tree_remove(shared, "oneOf");
    rx_trees pieces = {0};
    size_t lost = 0;
    if (rx_has_unevaluated(a, schema) || rx_why_left_alone(a, list)) {
        return false;
    }
    if (split_one_of(a, shared, list, false, &pieces, &lost) && pieces.count) {
        rx_record(a, list, RX_EDIT_PRESERVES,
                  "became anyOf, without the values that meet two branches");
    } else {
        pieces.count = lost = 0;
        if (may_narrow) {
            split_one_of(a, shared, list, true, &pieces, &lost);
        }
        if (!pieces.count || lost) {
            return false;
        }
        rx_record(a, list, RX_EDIT_NARROWS,
                  "became anyOf, with only the values that surely meet one branch; its objects "
                  "take no undeclared members");
    }
    note_spelled_out(a, list);
    replace_by_branches(a, schema, pieces);
    return true;
}

/* Appends the values of `shared` for which `then` holds if `condition` does, and else `otherwise`.
 */
static bool add_cases(rx_adapter *a, const rx_tree *shared, const rx_tree *const parts[3],
                      bool narrows, rx_trees *pieces) {
    rx_tree *met = rx_conjoin(a, rx_conjoin(a, shared, parts[0]), parts[1]);
    if (!rx_tree_is_false(met)) {
        RX_PUSH(a->arena, *pieces, met);
    }
    return add_difference(a, rx_conjoin(a, shared, parts[2]), parts[0], narrows, pieces);
}

static rx_tree *requiring(rx_adapter *a, rx_tree *names) {
    rx_tree *schema = rx_new_map(&a->maker);
    rx_tree_set(a->arena, schema, "required", names);
    return schema;
}

/* Each dependency is a condition: that the instance is an object with that member. */
static bool add_dependencies(rx_adapter *a, rx_tree *shared, const rx_tree *map, bool narrows,
                             rx_trees *pieces) {
    bool is_exact = map->kind == RX_VALUE_MAP;
    RX_PUSH(a->arena, *pieces, shared);
    for (size_t i = 0; map->kind == RX_VALUE_MAP && i < map->members.count; i++) {
        rx_tree *name = rx_new_list(&a->maker);
        rx_tree *value = rx_tree_at(map, i);
        rx_tree_append(a->arena, name,
                       rx_new_tree(&a->maker, RX_VALUE_STRING, rx_tree_members(map)[i].key));
        rx_tree *condition = requiring(a, name);
        rx_tree_set(a->arena, condition, "type", rx_new_type(a, RX_TYPE_OBJECT));
        const rx_tree *parts[] = {condition,
                                  value->kind == RX_VALUE_LIST ? requiring(a, value) : value, NULL};
        rx_trees next = {0};
        for (size_t j = 0; j < pieces->count && value->kind != RX_VALUE_STRING; j++) {
            is_exact &= add_cases(a, pieces->items[j], parts, narrows, &next);
        }
        *pieces = next;
        if (pieces->count > RX_MAX_PIECES || !pieces->count) {
            pieces->count = 0;
            return false;
        }
    }
    pieces->count = map->kind == RX_VALUE_MAP ? pieces->count : 0;
    return is_exact;
}

static void add_parts_within(rx_adapter *a, rx_tree *node, const rx_input_parts *parts) {
    rx_add_parts(a->arena, node, parts);
    for (size_t i = 0; i < node->members.count; i++) {
        add_parts_within(a, rx_tree_at(node, i), parts);
    }
}

static bool add_pieces_of(rx_adapter *a, const rx_tree *schema, rx_keyword keyword, bool narrows,
                          rx_trees *pieces) {
    rx_tree *shared = rx_constraints_of(a, schema);
    const rx_tree *value = rx_tree_remove(shared, rx_keywords[keyword].name);
    if (RX_KEYWORD_IS_ANY(keyword, RX_KW_NOT, RX_KW_IF)) {
        /* A part of a condition is no check of its own. */
        rx_tree *condition = rx_flattened(a, value);
        add_parts_within(a, condition, value->parts);
        value = condition;
    }
    if (keyword == RX_KW_NOT) {
        return add_difference(a, shared, value, narrows, pieces);
    }
    if (keyword != RX_KW_IF) {
        return add_dependencies(a, shared, value, narrows, pieces);
    }
    const rx_tree *parts[] = {value, rx_tree_remove(shared, "then"), NULL};
    parts[2] = rx_tree_remove(shared, "else");
    bool is_exact = add_cases(a, shared, parts, narrows, pieces);
    /* With only the case that meets the condition, every other value of it would be lost. */
    pieces->count = is_exact || pieces->count > 1 ? pieces->count : 0;
    return is_exact;
}

bool rx_spell_out(rx_adapter *a, rx_tree *schema, rx_keyword keyword, bool may_narrow) {
    const rx_tree *subject = rx_keyword_of(a, schema, keyword);
    if (!subject || rx_has_unevaluated(a, schema) || rx_why_left_alone(a, subject)) {
        return false;
    }
    a->maker.cause = subject->parts;
    rx_trees pieces = {0};
    bool is_exact =
        add_pieces_of(a, schema, keyword, false, &pieces) && pieces.count <= RX_MAX_PIECES;
    if (!is_exact) {
        pieces.count = 0;
        if (may_narrow) {
            add_pieces_of(a, schema, keyword, true, &pieces);
        }
    }
    if ((!pieces.count && !is_exact) || pieces.count > RX_MAX_PIECES + 1 || !rx_may_grow(a)) {
        return false;
    }
    rx_record(a, subject, is_exact ? RX_EDIT_PRESERVES : RX_EDIT_NARROWS,
              is_exact ? "spelled out as its cases"
                       : "spelled out as those of its cases that a schema without it can describe");
    note_spelled_out(a, subject);
    replace_by_branches(a, schema, pieces);
    return true;
}
