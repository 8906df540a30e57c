/* The last level of a recursion that was cut off, without the schema `false`: the documents of no
 * hosted service say that it takes one, and their SDKs raise on it. */
#include "adapt/service.h"

typedef struct {
    rx_adapter *a;
    bool closes_objects; /* which takes out the members that are false */
    bool is_tangled;     /* other schemas may declare members of the value at hand */
    rx_tree *lists;      /* the required ones that were left out, by their names */
    bool has_undeclared; /* a member was left out of an open object */
} ending;

static bool is_empty_list(const rx_tree *schema) {
    const rx_tree *branches = rx_tree_get(schema, "anyOf");
    size_t count = 0;
    while (count < rx_tree_count(branches) && is_empty_list(rx_tree_at(branches, count))) {
        count++;
    }
    return (count && count == rx_tree_count(branches)) ||
           (rx_tree_is_false(rx_tree_get(schema, "items")) && !rx_tree_get(schema, "prefixItems") &&
            rx_types_of(schema) & RX_TYPE_ARRAY);
}

static void forbid(rx_adapter *a, rx_tree *schema) {
    rx_replace_tree(schema, rx_new_boolean(&a->maker, false));
}

static bool remove_name(rx_tree *names, rx_text name) {
    size_t count = rx_tree_count(names);
    for (size_t i = count; i-- > 0;) {
        if (rx_text_equal(rx_tree_at(names, i)->text, name)) {
            rx_tree_remove_at(names, i);
        }
    }
    return rx_tree_count(names) < count;
}

/* A list that can only be empty gives way to the other types or branches, or else is left out. */
static void leave_out_lists(ending *e, rx_tree *schema) {
    rx_adapter *a = e->a;
    rx_tree *items = rx_tree_get(schema, "items");
    if (items && is_empty_list(items)) {
        forbid(a, items);
    }
    rx_types others = rx_types_of(schema) & ~(rx_types)RX_TYPE_ARRAY;
    if (rx_tree_is_false(items) && is_empty_list(schema) && others && rx_tree_get(schema, "type")) {
        rx_tree_set(a->arena, schema, "type", rx_new_type(a, others));
    }
    const rx_tree *branches = is_empty_list(schema) ? NULL : rx_tree_get(schema, "anyOf");
    for (size_t i = 0; i < rx_tree_count(branches); i++) {
        if (is_empty_list(rx_tree_at(branches, i))) {
            forbid(a, rx_tree_at(branches, i));
        }
    }
    const rx_tree *declared = rx_tree_get(schema, "properties");
    for (size_t i = 0; rx_tree_is(declared, RX_VALUE_MAP) && i < declared->members.count; i++) {
        rx_tree_member member = rx_tree_members(declared)[i];
        if (is_empty_list(member.value)) {
            if (remove_name(rx_keyword_of(a, schema, RX_KW_REQUIRED), member.key)) {
                rx_tree_push(a->arena, e->lists,
                             (rx_tree_member){member.key, rx_copy_tree(&a->maker, member.value)});
            }
            forbid(a, member.value);
        }
    }
}

static void end_with_open_objects(ending *e, rx_tree *schema) {
    rx_adapter *a = e->a;
    if (rx_tree_is_false(rx_tree_get(schema, "items")) && !rx_tree_get(schema, "prefixItems")) {
        rx_tree *unused = rx_new_map(&a->maker);
        rx_tree_set(a->arena, unused, "type", rx_new_type(a, RX_TYPE_STRING));
        rx_tree_set(a->arena, schema, "items", unused);
        rx_tree_set(a->arena, schema, "maxItems", rx_new_integer(&a->maker, 0));
    }
    rx_tree *declared = rx_tree_get(schema, "properties");
    for (size_t i = rx_tree_count(declared); i-- > 0;) {
        if (rx_tree_is_false(rx_tree_at(declared, i))) {
            e->has_undeclared = true;
            rx_tree_remove_at(declared, i);
        }
    }
}

static void end_schema(void *context, rx_tree *schema) {
    ending *e = context;
    bool was_tangled = e->is_tangled;
    e->is_tangled |= rx_find_tangle(e->a, schema).schema &&
                     (rx_tree_get(schema, "allOf") || rx_count_constraints(e->a, schema) > 1);
    rx_visit_inner_schemas(schema, end_schema, e);
    if (e->closes_objects) {
        leave_out_lists(e, schema);
        if (!e->is_tangled && rx_has_false_member(schema)) {
            rx_close_object(e->a, schema);
        }
        rx_simplify(e->a, schema);
    } else {
        end_with_open_objects(e, schema);
    }
    e->is_tangled = was_tangled;
}

bool rx_end_without_false(rx_adapter *a, const rx_tree *reference, rx_tree *unrolled) {
    ending e = {
        .a = a, .closes_objects = rx_some_target_closes_objects(a), .lists = rx_new_map(&a->maker)};
    end_schema(&e, unrolled);
    bool leaves_check = e.lists->members.count || e.has_undeclared;
    if (rx_tree_is_false(unrolled) || is_empty_list(unrolled) ||
        (leaves_check && a->options->keeps_constraints)) {
        return false;
    }
    for (size_t i = 0; i < e.lists->members.count; i++) {
        rx_tree_member list = rx_tree_members(e.lists)[i];
        rx_record_check(a, list.value, RX_EDIT_CHANGES,
                        "left out of the last level of the recursion, where it could only be empty",
                        rx_format(a->arena, "add '%.*s' as an empty list where it is missing",
                                  RX_TEXT_ARGS(list.key)));
    }
    if (e.has_undeclared) {
        rx_record_check(a, reference, RX_EDIT_WIDENS,
                        "the last level of the recursion does not declare the member that recurs",
                        a->fault_message);
    }
    return true;
}
