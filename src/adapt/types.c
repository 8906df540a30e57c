/* The rules for `type`, `enum` and `const`. */
#include "adapt/rules.h"

/* Its siblings only say which of the values are valid. */
bool rx_filter_listed_values(rx_adapter *a, rx_tree *schema) {
    const rx_schema *judged = rx_judged_schema(a, schema);
    const rx_tree *listed = rx_listed_values(a, schema);
    if (!judged || !listed || rx_count_constraints(a, schema) < 2) {
        return false;
    }
    a->maker.cause = listed->parts;
    rx_tree *valid = rx_new_list(&a->maker);
    for (size_t i = 0; i < listed->members.count; i++) {
        rx_tree *value = rx_tree_at(listed, i);
        rx_answer answer =
            value->value ? rx_is_valid(rx_inspection_begin(a->inspection, 0), judged, value->value)
                         : RX_UNSURE;
        if (answer == RX_UNSURE) {
            return false;
        }
        if (answer == RX_YES) {
            rx_tree_append(a->arena, valid, value);
        }
    }
    /* A plain type may stay beside them, unless it is all that there is to take out. */
    bool is_plain = rx_tree_is(rx_tree_get(schema, "type"), RX_VALUE_STRING);
    bool has_more =
        rx_count_constraints(a, schema) > 2 || valid->members.count < listed->members.count;
    /* Some hosted services refuse a schema without a type. */
    size_t hosted = rx_count_hosted_targets(a);
    bool keeps_type =
        (has_more && (is_plain || hosted)) || (hosted && rx_keyword_of(a, schema, RX_KW_CONST));
    if (is_plain && !keeps_type && hosted && hosted == a->options->check.targets.count) {
        return false;
    }
    rx_tree_exchange(a->arena, schema, rx_keyword_of(a, schema, RX_KW_CONST) ? "const" : "enum",
                     "enum", valid);
    for (size_t i = schema->members.count; i-- > 0;) {
        rx_keyword keyword = rx_constraint_named(a, rx_tree_members(schema)[i].key);
        if (keyword && keyword != RX_KW_ENUM && !(keyword == RX_KW_TYPE && keeps_type)) {
            rx_tree_remove_at(schema, i);
        }
    }
    rx_record(a, listed, RX_EDIT_PRESERVES, "kept the valid values, which need no other keyword");
    rx_simplify(a, schema);
    return true;
}

rx_types rx_evident_types(const rx_adapter *a, const rx_tree *schema) {
    rx_types types = 0;
    for (size_t i = 0; i < schema->members.count; i++) {
        rx_types own = rx_keywords[rx_constraint_named(a, rx_tree_members(schema)[i].key)].types;
        types |= own == RX_TYPE_ANY || rx_tree_at(schema, i)->kind == RX_VALUE_NULL ? 0 : own;
    }
    return types;
}

void rx_split_by_type(rx_adapter *a, rx_tree *schema) {
    const rx_tree *names = rx_new_type(a, rx_types_of(schema));
    rx_tree *branches = rx_new_list(&a->maker);
    for (size_t i = 0; i < names->members.count; i++) {
        rx_tree *branch = rx_new_map(&a->maker);
        rx_tree_set(a->arena, branch, "type", rx_tree_at(names, i));
        for (size_t j = 0; j < schema->members.count; j++) {
            rx_tree_member member = rx_tree_members(schema)[j];
            rx_keyword keyword = rx_constraint_named(a, member.key);
            if (keyword != RX_KW_TYPE && rx_keywords[keyword].types & rx_types_of(branch)) {
                rx_tree_put(a->arena, branch, member.key, rx_copy_tree(&a->maker, member.value));
            }
        }
        rx_tree_append(a->arena, branches, branch);
    }
    rx_tree_exchange(a->arena, schema, "type", "anyOf", branches);
    for (size_t j = schema->members.count; j-- > 0;) {
        if (rx_constraint_named(a, rx_tree_members(schema)[j].key) &&
            rx_tree_at(schema, j) != branches) {
            rx_tree_remove_at(schema, j);
        }
    }
}

bool rx_rewrite_types(rx_adapter *a, rx_tree *schema, bool may_narrow) {
    rx_tree *type = rx_tree_get(schema, "type");
    if (rx_tree_is_false(schema) || schema->kind == RX_VALUE_LIST ||
        RX_HAS_KEYWORD(a, schema, RX_KW_REF, RX_KW_ANY_OF, RX_KW_ONE_OF, RX_KW_ALL_OF, RX_KW_ENUM,
                       RX_KW_CONST, RX_KW_DYNAMIC_REF, RX_KW_RECURSIVE_REF)) {
        return false;
    }
    a->maker.cause = type ? type->parts : schema->parts;
    rx_types types = rx_types_of(schema);
    bool is_one_type = types == RX_TYPE_NUMBER || (types && !(types & (types - 1)));
    if (type && is_one_type) {
        if (type->kind == RX_VALUE_STRING) {
            return false;
        }
        rx_record(a, type, RX_EDIT_PRESERVES, "wrote the one type without a list");
        rx_tree_set(a->arena, schema, "type", rx_new_type(a, types));
        return true;
    }
    if (schema->kind != RX_VALUE_MAP) {
        rx_replace_tree(schema, rx_new_map(&a->maker));
    }
    rx_types evident = rx_evident_types(a, schema);
    if (!type && evident && may_narrow) {
        rx_record(a, schema, RX_EDIT_NARROWS, "gave it the type that its keywords speak of");
        rx_tree_set(a->arena, schema, "type", rx_new_type(a, evident));
    } else if (!type && !evident) {
        /* Its lists and objects hold any value again, without end. */
        if (schema->rewrites > 2) {
            return false;
        }
        rx_record(a, schema, RX_EDIT_PRESERVES, "listed all the types");
        rx_tree_set(a->arena, schema, "type", rx_new_type(a, RX_TYPE_ANY));
    } else if (types && (!type || type->kind == RX_VALUE_LIST) && rx_may_grow(a)) {
        rx_record(a, type ? type : schema, RX_EDIT_PRESERVES,
                  "became anyOf, with a branch for each type");
        rx_split_by_type(a, schema);
    } else {
        return false;
    }
    return true;
}
