/* Merges schemas that describe one instance. Keywords are independent but for a few groups, which
 * are merged, or left in an allOf, only as a whole. */
#include "adapt/rules.h"

typedef enum { ALONE, MEMBERS, ITEMS, CONDITION, CONTAINS, BOUNDS, VALUES, GROUP_COUNT } group;

static group group_of(const rx_adapter *a, rx_keyword keyword) {
    if (RX_KEYWORD_IS_ANY(keyword, RX_KW_PROPERTIES, RX_KW_PATTERN_PROPERTIES,
                          RX_KW_ADDITIONAL_PROPERTIES)) {
        return MEMBERS;
    }
    if (RX_KEYWORD_IS_ANY(keyword, RX_KW_ITEMS, RX_KW_PREFIX_ITEMS, RX_KW_ADDITIONAL_ITEMS)) {
        return ITEMS;
    }
    if (RX_KEYWORD_IS_ANY(keyword, RX_KW_IF, RX_KW_THEN, RX_KW_ELSE)) {
        return CONDITION;
    }
    if (RX_KEYWORD_IS_ANY(keyword, RX_KW_CONTAINS, RX_KW_MIN_CONTAINS, RX_KW_MAX_CONTAINS)) {
        return CONTAINS;
    }
    if (RX_KEYWORD_IS_ANY(keyword, RX_KW_ENUM, RX_KW_CONST)) {
        return VALUES;
    }
    return a->draft == RX_DRAFT_4 &&
                   RX_KEYWORD_IS_ANY(keyword, RX_KW_MINIMUM, RX_KW_MAXIMUM, RX_KW_EXCLUSIVE_MINIMUM,
                                     RX_KW_EXCLUSIVE_MAXIMUM)
               ? BOUNDS
               : ALONE;
}

static bool has_group(const rx_adapter *a, const rx_tree *schema, group wanted) {
    for (size_t i = 0; i < schema->members.count; i++) {
        if (group_of(a, rx_constraint_named(a, rx_tree_members(schema)[i].key)) == wanted) {
            return true;
        }
    }
    return false;
}

static void add_to_all_of(rx_adapter *a, rx_tree *schema, rx_tree *branch) {
    rx_tree *list = rx_tree_get(schema, "allOf");
    if (!rx_tree_is(list, RX_VALUE_LIST)) {
        list = rx_new_list(&a->maker);
        rx_tree_set(a->arena, schema, "allOf", list);
    }
    rx_tree_append(a->arena, list, branch);
}

static rx_tree *all_of(rx_adapter *a, const rx_tree *first, const rx_tree *second) {
    rx_tree *both = rx_new_map(&a->maker);
    add_to_all_of(a, both, rx_copy_tree(&a->maker, first));
    add_to_all_of(a, both, rx_copy_tree(&a->maker, second));
    return both;
}

static bool merge_values(rx_adapter *a, rx_tree *first, const rx_tree *second) {
    rx_tree *own = rx_listed_values(a, first);
    const rx_tree *other = rx_listed_values(a, second);
    a->maker.count += rx_tree_count(own) * rx_tree_count(other) / RX_MAX_LISTED_VALUES;
    if (!own || !other || !rx_may_grow(a)) {
        return false;
    }
    for (size_t i = own->members.count; i-- > 0;) {
        if (!rx_list_has(other, rx_tree_at(own, i))) {
            rx_tree_remove_at(own, i);
        }
    }
    if (!rx_keyword_of(a, first, RX_KW_CONST) || !own->members.count) {
        rx_tree_exchange(a->arena, first, rx_keyword_of(a, first, RX_KW_CONST) ? "const" : "enum",
                         "enum", own);
    }
    return true;
}

static bool has_tuple(const rx_adapter *a, const rx_tree *schema) {
    return rx_keyword_of(a, schema, RX_KW_PREFIX_ITEMS) ||
           rx_tree_is(rx_tree_get(schema, "items"), RX_VALUE_LIST);
}

static bool merge_items(rx_adapter *a, rx_tree *first, const rx_tree *second) {
    if (has_tuple(a, first) || has_tuple(a, second)) {
        return false;
    }
    rx_tree_set(a->arena, first, "items",
                rx_conjoin(a, rx_tree_get(first, "items"), rx_tree_get(second, "items")));
    return true;
}

bool rx_can_be_nested(rx_text pattern) {
    for (size_t at = 0; at < pattern.length; at++) {
        char next = rx_byte_at(pattern, at + 1);
        if (pattern.data[at] == '\\' && rx_byte_is_among(next, "123456789kg")) {
            return false;
        }
        if (pattern.data[at] == '(' && next == '?' &&
            !rx_byte_is_among(rx_byte_at(pattern, at + 2), ":=!")) {
            return false;
        }
        at += pattern.data[at] == '\\';
    }
    return true;
}

static rx_tree *both_patterns(rx_adapter *a, const rx_tree *first, const rx_tree *second) {
    if (!rx_can_be_nested(first->text) || !rx_can_be_nested(second->text)) {
        return NULL;
    }
    rx_buffer both = {0};
    const rx_tree *parts[] = {second, first};
    for (size_t i = 0; i < 2; i++) {
        bool is_anchored = rx_text_starts_with(parts[i]->text, "^") &&
                           !rx_text_contains(parts[i]->text, "|") &&
                           !rx_byte_is_among(rx_byte_at(parts[i]->text, 1), "*+?{");
        rx_buffer_add_string(&both, i ? "" : "^(?=");
        rx_buffer_add_string(&both, is_anchored ? "" : "[\\s\\S]*(?:");
        rx_buffer_add(&both, rx_text_slice(parts[i]->text, is_anchored, parts[i]->text.length));
        rx_buffer_add_string(&both, is_anchored ? "" : ")");
        rx_buffer_add_string(&both, i ? "" : ")");
    }
    rx_tree *pattern = rx_new_tree(&a->maker, RX_VALUE_STRING, rx_buffer_finish(&both, a->arena));
    pattern->parts = first->parts;
    rx_add_parts(a->arena, pattern, second->parts);
    return pattern;
}

static rx_tree *stricter_number(rx_keyword keyword, rx_tree *first, rx_tree *second) {
    rx_number own;
    rx_number other;
    if (!rx_number_in(first, &own) || !rx_number_in(second, &other)) {
        return NULL;
    }
    bool is_multiple = false;
    if (keyword == RX_KW_MULTIPLE_OF) {
        return rx_number_divides(&other, &own, &is_multiple) && is_multiple   ? first
               : rx_number_divides(&own, &other, &is_multiple) && is_multiple ? second
                                                                              : NULL;
    }
    bool is_least = strstr(rx_keywords[keyword].name, "min") || keyword == RX_KW_EXCLUSIVE_MINIMUM;
    return (rx_number_compare(&own, &other) >= 0) == is_least ? first : second;
}

static rx_tree *united_names(rx_adapter *a, rx_tree *first, const rx_tree *second) {
    for (size_t i = 0; i < second->members.count; i++) {
        if (!rx_list_has_text(first, rx_tree_at(second, i)->text)) {
            rx_tree_append(a->arena, first, rx_tree_at(second, i));
        }
    }
    return first;
}

static rx_tree *product_of(rx_adapter *a, const rx_tree *first, const rx_tree *second) {
    if (first->members.count * second->members.count > RX_MAX_ALTERNATIVES) {
        return NULL;
    }
    rx_tree *product = rx_new_list(&a->maker);
    for (size_t i = 0; i < first->members.count * second->members.count; i++) {
        rx_tree_append(a->arena, product,
                       rx_conjoin(a, rx_tree_at(first, i / second->members.count),
                                  rx_tree_at(second, i % second->members.count)));
    }
    return product;
}

/* The value of a keyword that both have; NULL if there is none. */
static rx_tree *merged_value(rx_adapter *a, rx_keyword keyword, rx_tree *first, rx_tree *second) {
    bool are_lists = first->kind == RX_VALUE_LIST && second->kind == RX_VALUE_LIST;
    if (rx_trees_equal(first, second)) {
        return first;
    }
    switch (keyword) {
    case RX_KW_REQUIRED:
        return are_lists                      ? united_names(a, first, second)
               : first->kind == RX_VALUE_LIST ? first
                                              : second;
    case RX_KW_ANY_OF:
        return are_lists ? product_of(a, first, second) : NULL;
    case RX_KW_PATTERN:
        return first->kind == RX_VALUE_STRING && second->kind == RX_VALUE_STRING
                   ? both_patterns(a, first, second)
                   : NULL;
    case RX_KW_PROPERTY_NAMES:
        return rx_conjoin(a, first, second);
    case RX_KW_UNIQUE_ITEMS:
        return rx_tree_is_false(first) ? second : first;
    default:
        return first->kind == RX_VALUE_NUMBER ? stricter_number(keyword, first, second) : NULL;
    }
}

typedef enum { NOT_TRIED, TO_COPY, MERGED, TO_KEEP_APART } group_state;

static group_state merge_group(rx_adapter *a, group kind, rx_tree *first, const rx_tree *second) {
    if (!has_group(a, first, kind)) {
        return TO_COPY;
    }
    bool is_merged = kind == MEMBERS  ? rx_merge_members(a, first, second)
                     : kind == ITEMS  ? merge_items(a, first, second)
                     : kind == VALUES ? merge_values(a, first, second)
                                      : false;
    bool is_exclusive =
        RX_HAS_KEYWORD(a, first, RX_KW_EXCLUSIVE_MINIMUM, RX_KW_EXCLUSIVE_MAXIMUM) ||
        RX_HAS_KEYWORD(a, second, RX_KW_EXCLUSIVE_MINIMUM, RX_KW_EXCLUSIVE_MAXIMUM);
    return is_merged ? MERGED : kind == BOUNDS && !is_exclusive ? TO_COPY : TO_KEEP_APART;
}

static void merge_keyword(rx_adapter *a, rx_tree *first, rx_tree_member member, rx_keyword keyword,
                          rx_tree *apart) {
    rx_tree *own = rx_tree_named(first, member.key);
    if (keyword == RX_KW_ALL_OF && member.value->kind == RX_VALUE_LIST) {
        for (size_t i = 0; i < member.value->members.count; i++) {
            add_to_all_of(a, first, rx_tree_at(member.value, i));
        }
        return;
    }
    rx_tree *value = !own       ? member.value
                     : !keyword ? own
                                : merged_value(a, keyword, own, member.value);
    if (value && own) {
        rx_add_parts(a->arena, value, own->parts);
        rx_add_parts(a->arena, value, member.value->parts);
    }
    /* In older drafts a reference silences its siblings. */
    bool stays_apart = !value || keyword == RX_KW_REF;
    rx_tree_put(a->arena, stays_apart ? apart : first, member.key,
                stays_apart ? member.value : value);
}

/* Both are flat, and are used up. */
static rx_tree *merge(rx_adapter *a, rx_tree *first, rx_tree *second) {
    rx_types types = rx_types_of(first) & rx_types_of(second);
    if (!types) {
        return rx_new_boolean(&a->maker, false);
    }
    if (first->kind != RX_VALUE_MAP || second->kind != RX_VALUE_MAP ||
        (rx_count_constraints(a, first) && rx_count_constraints(a, second) &&
         (rx_has_unevaluated(a, first) || rx_has_unevaluated(a, second) ||
          rx_tree_get(first, "$ref")))) {
        return all_of(a, first, second);
    }
    group_state states[GROUP_COUNT] = {[ALONE] = TO_COPY};
    rx_tree *apart = rx_new_map(&a->maker);
    for (size_t i = 0; i < second->members.count; i++) {
        rx_tree_member member = rx_tree_members(second)[i];
        rx_keyword keyword = rx_constraint_named(a, member.key);
        group kind = group_of(a, keyword);
        states[kind] = states[kind] ? states[kind] : merge_group(a, kind, first, second);
        if (keyword == RX_KW_TYPE) {
            bool is_own = types == rx_types_of(first) && rx_tree_get(first, "type");
            rx_tree_set(a->arena, first, "type",
                        is_own                         ? rx_tree_get(first, "type")
                        : types == rx_types_of(second) ? member.value
                                                       : rx_new_type(a, types));
        } else if (states[kind] == TO_COPY) {
            merge_keyword(a, first, member, keyword, apart);
        } else if (states[kind] == TO_KEEP_APART) {
            rx_tree_put(a->arena, apart, member.key, member.value);
        }
    }
    if (apart->members.count) {
        add_to_all_of(a, first, apart);
    }
    rx_simplify(a, first);
    return first;
}

/* Once nothing else describes the instance, "unevaluated" means "additional". */
static void restore_unevaluated(rx_adapter *a, rx_tree *schema, const char *key, const char *plain,
                                rx_tree *value) {
    if (!value || schema->kind != RX_VALUE_MAP) {
        return;
    }
    if (RX_HAS_KEYWORD(a, schema, RX_KW_ALL_OF, RX_KW_ANY_OF, RX_KW_ONE_OF, RX_KW_IF, RX_KW_REF,
                       RX_KW_DEPENDENT_SCHEMAS, RX_KW_DYNAMIC_REF, RX_KW_RECURSIVE_REF,
                       RX_KW_CONTAINS) ||
        rx_tree_is(rx_tree_get(schema, plain), RX_VALUE_LIST) || rx_tree_get(schema, key)) {
        rx_tree *whole =
            rx_tree_get(schema, key) ? all_of(a, schema, rx_new_map(&a->maker)) : schema;
        rx_tree_set(a->arena, whole, key, value);
        rx_replace_tree(schema, whole);
    } else if (!rx_tree_get(schema, plain)) {
        rx_tree_set(a->arena, schema, plain, value);
    }
}

/* What makes a schema a document or a target stays where it is written. */
static rx_tree *part_of(rx_adapter *a, const rx_tree *schema) {
    rx_tree shallow = *schema;
    shallow.is_folded = false;
    shallow.members.items = NULL;
    shallow.members.count = shallow.members.capacity = 0;
    for (size_t i = 0; i < schema->members.count; i++) {
        if (schema->kind != RX_VALUE_MAP ||
            !RX_TEXT_IS_ANY(rx_tree_members(schema)[i].key, "$defs", "definitions", "$id", "id",
                            "$schema")) {
            RX_PUSH(a->arena, shallow.members, rx_tree_members(schema)[i]);
        }
    }
    return rx_flattened(a, &shallow);
}

rx_tree *rx_flattened(rx_adapter *a, const rx_tree *schema) {
    if (rx_takes_anything(a, schema) && !rx_tree_is(schema, RX_VALUE_MAP)) {
        return rx_new_map(&a->maker);
    }
    rx_tree *flat = rx_copy_tree(&a->maker, schema);
    const rx_tree *reference = rx_tree_get(flat, "$ref");
    const rx_tree *branches = rx_tree_get(flat, "allOf");
    if (!rx_may_grow(a) || flat->kind != RX_VALUE_MAP || (reference && !reference->target) ||
        (branches && branches->kind != RX_VALUE_LIST)) {
        return flat;
    }
    rx_tree *members =
        a->draft >= RX_DRAFT_2019 ? rx_tree_remove(flat, "unevaluatedProperties") : NULL;
    rx_tree *items = a->draft >= RX_DRAFT_2019 ? rx_tree_remove(flat, "unevaluatedItems") : NULL;
    rx_tree_remove(flat, "$ref");
    rx_tree_remove(flat, "allOf");
    a->depth++;
    flat = reference ? merge(a, flat, part_of(a, reference->target)) : flat;
    for (size_t i = 0; branches && i < branches->members.count; i++) {
        flat = merge(a, flat, part_of(a, rx_tree_at(branches, i)));
    }
    a->depth--;
    restore_unevaluated(a, flat, "unevaluatedProperties", "additionalProperties", members);
    restore_unevaluated(a, flat, "unevaluatedItems", "items", items);
    return flat;
}

static rx_tree *with_annotations(rx_adapter *a, const rx_tree *schema, const rx_tree *annotated,
                                 bool do_win) {
    rx_tree *copy = schema ? rx_copy_tree(&a->maker, schema) : rx_new_map(&a->maker);
    for (size_t i = 0; copy->kind == RX_VALUE_MAP && i < rx_tree_count(annotated); i++) {
        rx_tree_member member = rx_tree_members(annotated)[i];
        if (do_win || !rx_tree_named(copy, member.key)) {
            rx_tree_put(a->arena, copy, member.key, rx_copy_tree(&a->maker, member.value));
        }
    }
    return copy;
}

static rx_tree *conjoin(rx_adapter *a, const rx_tree *first, const rx_tree *second) {
    if (first && (rx_takes_anything(a, second) || rx_tree_is_false(first))) {
        return with_annotations(a, first, rx_tree_is_false(first) ? NULL : second, false);
    }
    if (rx_takes_anything(a, first) || rx_trees_equal(first, second)) {
        return with_annotations(a, second, first, true);
    }
    if (!rx_may_grow(a)) {
        return all_of(a, first, second);
    }
    a->depth++;
    rx_tree *both = merge(a, rx_flattened(a, first), part_of(a, second));
    a->depth--;
    return both;
}

rx_tree *rx_conjoin(rx_adapter *a, const rx_tree *first, const rx_tree *second) {
    rx_tree *both = conjoin(a, first, second);
    if (rx_tree_is_false(both)) {
        rx_add_parts(a->arena, both, first ? first->parts : NULL);
        rx_add_parts(a->arena, both, second ? second->parts : NULL);
    }
    return both;
}

bool rx_alternatives_of(rx_adapter *a, const rx_tree *schema, rx_trees *alternatives) {
    rx_tree *flat = rx_flattened(a, schema);
    rx_simplify(a, flat);
    const rx_tree *branches = rx_tree_get(flat, "anyOf");
    if (!rx_tree_is(branches, RX_VALUE_LIST) || rx_has_unevaluated(a, flat)) {
        if (!rx_tree_is_false(flat)) {
            RX_PUSH(a->arena, *alternatives, flat);
        }
        return alternatives->count <= RX_MAX_ALTERNATIVES;
    }
    rx_tree_remove(flat, "anyOf");
    bool fits = rx_may_grow(a);
    a->depth++;
    for (size_t i = 0; fits && i < branches->members.count; i++) {
        fits = rx_alternatives_of(a, rx_conjoin(a, flat, rx_tree_at(branches, i)), alternatives);
    }
    a->depth--;
    return fits;
}
