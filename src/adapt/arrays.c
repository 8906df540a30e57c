/* The rules for tuples, `uniqueItems` and `contains`. */
#include "adapt/rules.h"

typedef struct {
    rx_adapter *a;
    const rx_tree *values;
    size_t least, most;
    bool keeps_order;
    rx_tree *arrays;
    size_t chosen[RX_MAX_PIECES];
} listing;

/* Returns false once there are too many. */
static bool list_arrays(listing *l, size_t length) {
    if (length >= l->least) {
        rx_tree *array = rx_new_list(&l->a->maker);
        for (size_t i = 0; i < length; i++) {
            rx_tree_append(l->a->arena, array,
                           rx_copy_tree(&l->a->maker, rx_tree_at(l->values, l->chosen[i])));
        }
        rx_tree_append(l->a->arena, l->arrays, array);
    }
    bool fits = l->arrays->members.count <= RX_MAX_LISTED_VALUES / 2;
    for (size_t next = l->keeps_order && length ? l->chosen[length - 1] : 0;
         fits && length < l->most && next < l->values->members.count; next++) {
        bool is_new = true;
        for (size_t i = 0; i < length; i++) {
            is_new = is_new && !rx_trees_equal(rx_tree_at(l->values, l->chosen[i]),
                                               rx_tree_at(l->values, next));
        }
        if (is_new) {
            l->chosen[length] = next;
            fits = list_arrays(l, length + 1);
        }
    }
    return fits;
}

/* NULL unless its items are a few scalars, and nothing else is asked of them. */
static const rx_tree *few_items(rx_adapter *a, const rx_tree *schema) {
    const rx_tree *written = rx_tree_get(schema, "items");
    if (!rx_tree_is(written, RX_VALUE_MAP) || rx_keyword_of(a, schema, RX_KW_PREFIX_ITEMS)) {
        return NULL;
    }
    rx_tree *items = rx_flattened(a, written);
    rx_simplify(a, items);
    const rx_tree *values = rx_listed_values(a, items);
    bool is_plain = values && values->members.count <= RX_MAX_PIECES / 2 &&
                    rx_count_constraints(a, items) == 1 + (rx_tree_get(items, "type") != NULL);
    for (size_t i = 0; is_plain && i < values->members.count; i++) {
        is_plain = rx_tree_at(values, i)->kind <= RX_VALUE_STRING;
    }
    return is_plain ? values : NULL;
}

static bool list_unique(rx_adapter *a, rx_tree *schema, const rx_tree *subject, bool keeps_order) {
    listing l = {.a = a,
                 .values = few_items(a, schema),
                 .least = rx_count_in(rx_tree_get(schema, "minItems"), 0),
                 .most = rx_count_in(rx_tree_get(schema, "maxItems"), SIZE_MAX),
                 .keeps_order = keeps_order,
                 .arrays = rx_new_list(&a->maker)};
    if (!l.values || rx_types_of(schema) != RX_TYPE_ARRAY || rx_listed_values(a, schema) ||
        !list_arrays(&l, 0) || !l.arrays->members.count) {
        return false;
    }
    rx_record(a, subject, keeps_order ? RX_EDIT_NARROWS : RX_EDIT_PRESERVES,
              keeps_order
                  ? "became an enum of the lists that have their items in the declared order"
                  : "became an enum of all its lists");
    rx_tree_exchange(a->arena, schema, "uniqueItems", "enum", l.arrays);
    rx_tree *description =
        rx_tree_get(rx_flattened(a, rx_tree_get(schema, "items")), "description");
    if (description) {
        const rx_tree *own = rx_tree_get(schema, "description");
        description->text =
            own ? rx_text_of(rx_format(a->arena, "%.*s\n%.*s", RX_TEXT_ARGS(own->text),
                                       RX_TEXT_ARGS(description->text)))
                : description->text;
        rx_tree_set(a->arena, schema, "description", description);
    }
    for (const char *const *key = RX_NAMES("items", "minItems", "maxItems"); *key; key++) {
        rx_tree_remove(schema, *key);
    }
    return true;
}

static bool rewrite_unique(rx_adapter *a, rx_tree *schema, const rx_tree *subject,
                           bool may_narrow) {
    if (rx_count_in(rx_tree_get(schema, "maxItems"), SIZE_MAX) <= 1) {
        rx_record(a, rx_tree_remove(schema, "uniqueItems"), RX_EDIT_PRESERVES,
                  "removed, as there is at most one item");
        return true;
    }
    if (list_unique(a, schema, subject, false) ||
        (may_narrow && list_unique(a, schema, subject, true))) {
        return true;
    }
    if (!may_narrow || rx_count_in(rx_tree_get(schema, "minItems"), 0) > 1) {
        return false;
    }
    rx_record(a, subject, RX_EDIT_NARROWS, "became maxItems 1%s",
              rx_tree_count(rx_tree_get(schema, "default")) > 1 ? ", which refuses its default"
                                                                : "");
    rx_tree_exchange(a->arena, schema, "uniqueItems", "maxItems", rx_new_integer(&a->maker, 1));
    return true;
}

static bool narrow_contains(rx_adapter *a, rx_tree *schema, const rx_tree *subject) {
    size_t least = rx_count_in(rx_keyword_of(a, schema, RX_KW_MIN_CONTAINS), 1);
    rx_tree *every = rx_new_map(&a->maker);
    rx_tree *rest = rx_copy_tree(&a->maker, schema);
    rx_tree *most = rx_keyword_of(a, rest, RX_KW_MAX_CONTAINS);
    rx_tree_set(a->arena, every, "items", rx_tree_remove(rest, "contains"));
    rx_tree_set(a->arena, every, "minItems",
                rx_new_integer(&a->maker, (int64_t)(least % INT32_MAX)));
    if (most) {
        rx_tree_set(a->arena, every, "maxItems", most);
    }
    rx_tree_remove(rest, "minContains");
    rx_tree_remove(rest, "maxContains");
    const rx_tree *both = rx_conjoin(a, rest, every);
    if (least >= INT32_MAX || !(rx_types_of(both) & RX_TYPE_ARRAY) || rx_tree_get(both, "allOf") ||
        schema == a->root) {
        return false;
    }
    rx_record(a, subject, RX_EDIT_NARROWS, "is now asked of every item");
    rx_replace_tree(schema, both);
    return true;
}

/* Some backends emit all of a tuple and nothing more, or only what `items` describes. */
static bool fix_tuple_length(rx_adapter *a, rx_tree *schema, const rx_tree *subject,
                             bool may_narrow) {
    size_t length = rx_tree_count(rx_keyword_of(a, schema, RX_KW_PREFIX_ITEMS));
    size_t least = rx_count_in(rx_tree_get(schema, "minItems"), 0);
    size_t most = rx_count_in(rx_tree_get(schema, "maxItems"), SIZE_MAX);
    const rx_tree *rest = rx_tree_get(schema, "items");
    most = rx_tree_is_false(rest) && length < most ? length : most;
    bool is_exact = least == length && most == length;
    if (!length || least > length || most < length || (is_exact ? !rest : !may_narrow)) {
        return false;
    }
    rx_record(a, subject, is_exact ? RX_EDIT_PRESERVES : RX_EDIT_NARROWS,
              "the list now has just the %zu items of its tuple", length);
    rx_tree_remove(schema, "items");
    rx_tree_set(a->arena, schema, "minItems", rx_new_integer(&a->maker, (int64_t)length));
    rx_tree_set(a->arena, schema, "maxItems", rx_new_integer(&a->maker, (int64_t)length));
    return true;
}

bool rx_rewrite_array(rx_adapter *a, const rx_schema_fault *fault, bool may_narrow) {
    rx_tree *schema = fault->schema;
    const rx_tree *subject = rx_tree_named(schema, fault->keyword);
    const rx_tree *items = rx_tree_get(schema, "items");
    subject = subject ? subject : schema;
    a->maker.cause = subject->parts;
    if (rx_text_is(fault->keyword, "uniqueItems")) {
        return rewrite_unique(a, schema, subject, may_narrow);
    }
    if (rx_text_ends_with(fault->keyword, "ontains")) {
        const rx_tree *wanted = rx_keyword_of(a, schema, RX_KW_CONTAINS);
        return may_narrow && wanted && narrow_contains(a, schema, wanted);
    }
    if (rx_tree_is(items, RX_VALUE_LIST)) {
        return rx_lift_draft(a);
    }
    if (rx_keyword_of(a, schema, RX_KW_PREFIX_ITEMS)) {
        return fix_tuple_length(a, schema, subject, may_narrow);
    }
    if (rx_tree_is_false(items)) {
        rx_record(a, items, RX_EDIT_PRESERVES, "became maxItems 0");
        rx_tree_exchange(a->arena, schema, "items", "maxItems", rx_new_integer(&a->maker, 0));
        return true;
    }
    if (rx_tree_is(items, RX_VALUE_MAP) || rx_types_of(schema) != RX_TYPE_ARRAY ||
        rx_keyword_of(a, schema, RX_KW_UNEVALUATED_ITEMS)) {
        return false;
    }
    rx_record(a, subject, RX_EDIT_PRESERVES, "said that the items may be of any type");
    rx_tree_set(a->arena, schema, "items", rx_new_map(&a->maker));
    return true;
}
