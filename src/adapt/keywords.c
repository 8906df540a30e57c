#include "adapt/rules.h"
#include "document/code_value.h"

static bool is_data(rx_keyword keyword, const rx_tree *value) {
    /* Draft 3 writes `required: true` in the member's own schema. */
    return keyword == RX_KW_REQUIRED && value->kind != RX_VALUE_LIST;
}

rx_keyword rx_constraint_named(const rx_adapter *a, rx_text key) {
    rx_keyword keyword = rx_keyword_named(key);
    return rx_keywords[keyword].types && rx_keywords[keyword].since <= a->draft ? keyword
                                                                                : RX_KW_NONE;
}

rx_tree *rx_keyword_of(const rx_adapter *a, const rx_tree *schema, rx_keyword keyword) {
    rx_tree *value = rx_keywords[keyword].since <= a->draft
                         ? rx_tree_get(schema, rx_keywords[keyword].name)
                         : NULL;
    return value && !is_data(keyword, value) ? value : NULL;
}

bool rx_has_keyword(const rx_adapter *a, const rx_tree *schema, const rx_keyword *keywords) {
    while (*keywords && !rx_keyword_of(a, schema, *keywords)) {
        keywords++;
    }
    return *keywords != RX_KW_NONE;
}

bool rx_has_unevaluated(const rx_adapter *a, const rx_tree *schema) {
    return RX_HAS_KEYWORD(a, schema, RX_KW_UNEVALUATED_ITEMS, RX_KW_UNEVALUATED_PROPERTIES);
}

bool rx_is_root_definitions(const rx_adapter *a, const rx_tree *node) {
    return node &&
           (node == rx_tree_get(a->root, "$defs") || node == rx_tree_get(a->root, "definitions"));
}

size_t rx_count_constraints(const rx_adapter *a, const rx_tree *schema) {
    size_t count = 0;
    for (size_t i = 0; rx_tree_is(schema, RX_VALUE_MAP) && i < schema->members.count; i++) {
        rx_keyword keyword = rx_constraint_named(a, rx_tree_members(schema)[i].key);
        count += keyword && !is_data(keyword, rx_tree_at(schema, i));
    }
    return count;
}

bool rx_takes_anything(const rx_adapter *a, const rx_tree *schema) {
    return !schema || (schema->kind == RX_VALUE_BOOLEAN && !rx_tree_is_false(schema)) ||
           (schema->kind == RX_VALUE_MAP && !rx_count_constraints(a, schema));
}

rx_types rx_types_of(const rx_tree *schema) {
    const rx_tree *type = rx_tree_get(schema, "type");
    size_t count = rx_tree_is(type, RX_VALUE_LIST) ? type->members.count : 1;
    rx_types types = 0;
    for (size_t i = 0; type && i < count; i++) {
        rx_types named =
            rx_types_named((type->kind == RX_VALUE_LIST ? rx_tree_at(type, i) : type)->text);
        types |= named ? named : RX_TYPE_ANY;
    }
    return rx_tree_is_false(schema) ? 0 : type ? types : RX_TYPE_ANY;
}

bool rx_number_in(const rx_tree *node, rx_number *number) {
    rx_arena scratch = {0};
    bool is_number = rx_tree_is(node, RX_VALUE_NUMBER) &&
                     rx_number_of(rx_made_scalar(&scratch, RX_VALUE_NUMBER, node->text, 0), number);
    rx_arena_free(&scratch);
    return is_number;
}

size_t rx_count_in(const rx_tree *node, size_t fallback) {
    rx_arena scratch = {0};
    size_t count = node ? rx_count_or(rx_made_scalar(&scratch,
                                                     node->kind == RX_VALUE_NUMBER ? RX_VALUE_NUMBER
                                                                                   : RX_VALUE_NULL,
                                                     node->text, 0),
                                      fallback)
                        : fallback;
    rx_arena_free(&scratch);
    return count;
}

rx_types rx_type_of_tree(const rx_tree *instance) {
    static const rx_types types[] = {RX_TYPE_NULL,   RX_TYPE_BOOLEAN, RX_TYPE_FRACTION,
                                     RX_TYPE_STRING, RX_TYPE_ARRAY,   RX_TYPE_OBJECT};
    rx_number number;
    return rx_number_in(instance, &number) && (!number.sign || number.exponent >= 0)
               ? RX_TYPE_INTEGER
               : types[instance->kind];
}

rx_tree *rx_new_type(rx_adapter *a, rx_types types) {
    rx_tree *list = rx_new_list(&a->maker);
    for (const char *const *name =
             RX_NAMES("string", "number", "integer", "boolean", "object", "array", "null");
         *name; name++) {
        rx_types named = rx_types_named(rx_text_of(*name));
        if ((types & named) == named) {
            rx_tree_append(a->arena, list, rx_new_string(&a->maker, *name));
            types &= ~named;
        }
    }
    return list->members.count == 1 ? rx_tree_at(list, 0) : list;
}

rx_tree *rx_listed_values(rx_adapter *a, const rx_tree *schema) {
    rx_tree *constant = rx_keyword_of(a, schema, RX_KW_CONST);
    rx_tree *listed = rx_tree_get(schema, "enum");
    if (!constant) {
        return rx_tree_is(listed, RX_VALUE_LIST) ? listed : NULL;
    }
    rx_tree *list = rx_new_list(&a->maker);
    bool is_listed = !listed;
    for (size_t i = 0; !is_listed && i < listed->members.count; i++) {
        is_listed = rx_trees_equal(constant, rx_tree_at(listed, i));
    }
    list->parts = constant->parts;
    if (is_listed) {
        rx_tree_append(a->arena, list, constant);
    }
    return list;
}

bool rx_is_closed(const rx_tree *schema) {
    return rx_tree_is_false(rx_tree_get(schema, "additionalProperties")) &&
           !rx_tree_count(rx_tree_get(schema, "patternProperties"));
}

const rx_schema *rx_judged_schema(const rx_adapter *a, const rx_tree *schema) {
    return schema->value ? rx_schema_for(a->inspection->graph, schema->value) : NULL;
}

static bool is_schema(const rx_tree *node) {
    return node->kind == RX_VALUE_MAP || node->kind == RX_VALUE_BOOLEAN;
}

void rx_visit_keyword(rx_tree_member member, rx_visit_schema *visit, void *context) {
    rx_keyword keyword = rx_keyword_named(member.key);
    rx_tree *value = member.value;
    if (!rx_holds_schemas(keyword)) {
        return;
    }
    if (!rx_holds_map(keyword) && is_schema(value)) {
        visit(context, value);
        return;
    }
    for (size_t i = 0; i < value->members.count; i++) {
        if (is_schema(rx_tree_at(value, i))) {
            visit(context, rx_tree_at(value, i));
        }
    }
}

void rx_visit_inner_schemas(const rx_tree *schema, rx_visit_schema *visit, void *context) {
    for (size_t i = 0; schema->kind == RX_VALUE_MAP && i < schema->members.count; i++) {
        rx_visit_keyword(rx_tree_members(schema)[i], visit, context);
    }
}

rx_tree *rx_schema_around(const rx_tree *schema) {
    const rx_tree *list = schema->parent;
    rx_tree *holder = rx_tree_is(list, RX_VALUE_LIST) ? list->parent : NULL;
    return holder && (rx_tree_get(holder, "allOf") == list ||
                      rx_tree_get(holder, "anyOf") == list || rx_tree_get(holder, "oneOf") == list)
               ? holder
               : NULL;
}

bool rx_may_grow(const rx_adapter *a) {
    return a->maker.count < a->input_values * RX_MAX_ADAPT_GROWTH + RX_ADAPT_ALLOWANCE &&
           a->depth < RX_MAX_MERGING_DEPTH;
}

size_t rx_count_hosted_targets(const rx_adapter *a) {
    size_t count = 0;
    for (size_t i = 0; i < a->options->check.targets.count; i++) {
        count += a->options->check.targets.items[i]->service != NULL;
    }
    return count;
}
