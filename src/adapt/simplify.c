#include "adapt/rules.h"

static bool has_empty_range(const rx_tree *schema, const char *least, const char *most) {
    rx_number low;
    rx_number high;
    return rx_number_in(rx_tree_get(schema, least), &low) &&
           rx_number_in(rx_tree_get(schema, most), &high) &&
           rx_number_compare(&low, &high) >=
               (strstr(least, "exclusive") || strstr(most, "exclusive") ? 0 : 1);
}

static bool requires_the_impossible(const rx_adapter *a, const rx_tree *schema) {
    const rx_tree *required = rx_keyword_of(a, schema, RX_KW_REQUIRED);
    const rx_tree *properties = rx_tree_get(schema, "properties");
    for (size_t i = 0; i < rx_tree_count(required); i++) {
        const rx_tree *member = rx_tree_named(properties, rx_tree_at(required, i)->text);
        if (member ? rx_tree_is_false(member) : rx_is_closed(schema)) {
            return true;
        }
    }
    return false;
}

/* Whether its pattern, its format and its lengths leave no text. */
static bool has_no_text(rx_adapter *a, const rx_tree *schema) {
    const rx_tree *pattern = rx_tree_get(schema, "pattern");
    const rx_tree *format = rx_tree_get(schema, "format");
    const rx_string_format *known = format ? rx_find_format(format->text) : NULL;
    bool is_empty = rx_count_in(rx_tree_get(schema, "maxLength"), 1) == 0;
    if (!rx_tree_is(pattern, RX_VALUE_STRING) ||
        !(known || is_empty || rx_text_starts_with(pattern->text, "^(?="))) {
        return false;
    }
    rx_inspection *in = rx_inspection_begin(a->inspection, 0);
    const rx_term *texts = rx_pattern_values(in, in->query->source, pattern->text);
    const rx_term *others = rx_own_pattern(in, is_empty                ? "^$"
                                               : known && known->shape ? known->shape
                                                                       : "");
    return texts && others &&
           rx_holds_any(&in->pool, rx_term_and(&in->pool, texts, others)) == RX_ABSENT;
}

static rx_types impossible_types(rx_adapter *a, const rx_tree *schema) {
    bool has_no_number = has_empty_range(schema, "minimum", "maximum") ||
                         has_empty_range(schema, "exclusiveMinimum", "maximum") ||
                         has_empty_range(schema, "minimum", "exclusiveMaximum") ||
                         has_empty_range(schema, "exclusiveMinimum", "exclusiveMaximum");
    bool has_no_array = has_empty_range(schema, "minItems", "maxItems") ||
                        (rx_tree_is_false(rx_tree_get(schema, "items")) &&
                         !rx_keyword_of(a, schema, RX_KW_PREFIX_ITEMS) &&
                         rx_count_in(rx_tree_get(schema, "minItems"), 0));
    bool has_no_object = has_empty_range(schema, "minProperties", "maxProperties") ||
                         requires_the_impossible(a, schema);
    return (has_no_number ? RX_TYPE_NUMBER : 0) | (has_no_array ? RX_TYPE_ARRAY : 0) |
           (has_empty_range(schema, "minLength", "maxLength") || has_no_text(a, schema)
                ? RX_TYPE_STRING
                : 0) |
           (has_no_object ? RX_TYPE_OBJECT : 0);
}

static void remove_false(rx_tree *schemas) {
    for (size_t i = rx_tree_count(schemas); i-- > 0;) {
        if (rx_tree_is_false(rx_tree_at(schemas, i))) {
            rx_tree_remove_at(schemas, i);
        }
    }
}

/* Returns the types of the values that are left; all if it lists none. */
static rx_types keep_values_of(rx_adapter *a, rx_tree *schema, rx_types types) {
    rx_tree *values = rx_listed_values(a, schema);
    rx_types left = values ? 0 : RX_TYPE_ANY;
    const rx_tree *pattern = rx_tree_get(schema, "pattern");
    bool needs_pattern = !values || !rx_tree_is(pattern, RX_VALUE_STRING);
    for (size_t i = rx_tree_count(values); i-- > 0;) {
        rx_types own = rx_type_of_tree(rx_tree_at(values, i)) & types;
        if (own == RX_TYPE_STRING && rx_tree_is(pattern, RX_VALUE_STRING)) {
            rx_inspection *in = rx_inspection_begin(a->inspection, 0);
            rx_answer answer =
                rx_matches(in, in->query->source, pattern->text, rx_tree_at(values, i)->text);
            own = answer == RX_NO ? 0 : own;
            needs_pattern |= answer == RX_UNSURE;
        }
        left |= own;
        if (!own) {
            rx_tree_remove_at(values, i);
        }
    }
    if (!needs_pattern) {
        rx_tree_remove(schema, "pattern");
    }
    return left;
}

void rx_simplify(rx_adapter *a, rx_tree *schema) {
    if (schema->kind != RX_VALUE_MAP) {
        return;
    }
    rx_types declared = rx_types_of(schema);
    rx_types types = declared & ~impossible_types(a, schema);
    rx_types of_values = keep_values_of(a, schema, types);
    rx_tree *branches = rx_tree_get(schema, "anyOf");
    remove_false(branches);
    if (!(types & of_values) || (rx_tree_is(branches, RX_VALUE_LIST) && !branches->members.count)) {
        rx_replace_tree(schema, rx_new_boolean(&a->maker, false));
        return;
    }
    if (types != declared) {
        rx_tree_set(a->arena, schema, "type", rx_new_type(a, types));
    }
    for (size_t i = schema->members.count; i-- > 0;) {
        rx_keyword keyword = rx_constraint_named(a, rx_tree_members(schema)[i].key);
        if (keyword && !(rx_keywords[keyword].types & types & of_values)) {
            rx_tree_remove_at(schema, i);
        }
    }
    if (rx_is_closed(schema)) {
        remove_false(rx_tree_get(schema, "properties"));
    }
}
