/* For a service that wants every object closed, or every member required. */
#include "adapt/service.h"
#include "base/limits.h"
#include "base/memory.h"
#include "document/json_writer.h"

static rx_tree *of_type(rx_adapter *a, rx_types types) {
    rx_tree *schema = rx_new_map(&a->maker);
    rx_tree_set(a->arena, schema, "type", rx_new_type(a, types));
    return schema;
}

/* Closed, a map could only be empty. */
static void become_pairs(rx_adapter *a, rx_tree *schema) {
    rx_tree *values = rx_tree_get(schema, "additionalProperties");
    rx_tree *members = rx_new_map(&a->maker);
    rx_tree_set(a->arena, members, "key", of_type(a, RX_TYPE_STRING));
    rx_tree_set(a->arena, members, "value",
                rx_tree_is(values, RX_VALUE_MAP) ? values : rx_new_map(&a->maker));
    rx_record_check(a, schema, RX_EDIT_CHANGES,
                    "became a list of objects with a key and a value, as a map is refused",
                    "make an object of this list of keys and values");
    for (size_t i = schema->members.count; i-- > 0;) {
        rx_text key = rx_tree_members(schema)[i].key;
        if (rx_keywords[rx_constraint_named(a, key)].types == RX_TYPE_OBJECT) {
            if (!RX_TEXT_IS_ANY(key, "properties", "additionalProperties", "required")) {
                rx_record_drop(a, rx_text_copy(a->arena, key).data, rx_tree_at(schema, i),
                               a->fault_message);
            }
            rx_tree_remove_at(schema, i);
        } else if (RX_TEXT_IS_ANY(key, "default", "examples")) {
            rx_tree_remove_at(schema, i);
        }
    }
    rx_types others = rx_tree_get(schema, "type") ? rx_types_of(schema) & ~RX_TYPE_OBJECT : 0;
    rx_tree_set(a->arena, schema, "type", rx_new_type(a, others | RX_TYPE_ARRAY));
    rx_tree_set(a->arena, schema, "items", rx_new_record(a, members));
}

static bool can_be_pairs(const rx_adapter *a, const rx_tree *schema) {
    return schema != a->schema && rx_tree_get(schema, "type") &&
           !(rx_types_of(schema) & RX_TYPE_ARRAY) && !rx_is_closed(schema) &&
           !rx_tree_count(rx_tree_get(schema, "properties")) &&
           !rx_tree_count(rx_keyword_of(a, schema, RX_KW_REQUIRED)) &&
           !RX_HAS_KEYWORD(a, schema, RX_KW_ENUM, RX_KW_CONST) && !a->options->keeps_constraints;
}

static bool close_members(rx_adapter *a, rx_tree *schema) {
    bool needs_some = rx_count_in(rx_tree_get(schema, "minProperties"), 0);
    if (can_be_pairs(a, schema) && (!a->options->narrows || needs_some)) {
        become_pairs(a, schema);
        return true;
    }
    bool was_map = !rx_takes_anything(a, rx_tree_get(schema, "additionalProperties"));
    if (!rx_close_object(a, schema)) {
        return false;
    }
    rx_record(a, schema, RX_EDIT_NARROWS,
              !rx_tree_count(rx_tree_get(schema, "properties"))
                  ? "the object can only be empty now, as it declares no member"
              : was_map ? "the object now takes only its declared members, and none of those that "
                          "additionalProperties described"
                        : "the object now takes only its declared members");
    rx_simplify(a, schema);
    return true;
}

typedef struct {
    const rx_tree *holder;
    rx_arena arena;
    rx_text_map seen;
    bool is_found;
} cycle_search;

static void find_holder(void *context, rx_tree *schema) {
    cycle_search *s = context;
    uintptr_t key = (uintptr_t)schema;
    s->is_found |= schema == s->holder || s->seen.count > RX_MAX_SCHEMA_FORMS;
    bool may_be_empty =
        rx_types_of(schema) == RX_TYPE_ARRAY && !rx_count_in(rx_tree_get(schema, "minItems"), 0);
    if (s->is_found || may_be_empty ||
        !rx_text_map_put(&s->arena, &s->seen, RX_BYTES_OF(key), NULL)) {
        return;
    }
    const rx_tree *reference = rx_tree_get(schema, "$ref");
    if (reference && reference->target) {
        find_holder(s, reference->target);
    }
    for (size_t i = 0; schema->kind == RX_VALUE_MAP && i < schema->members.count; i++) {
        if (rx_keyword_kind_of(rx_tree_members(schema)[i].key) != RX_KEYWORD_DEFINITIONS) {
            rx_visit_keyword(rx_tree_members(schema)[i], find_holder, s);
        }
    }
}

/* If such a member were required, no document might ever end. */
static bool may_hold_again(const rx_tree *holder, rx_tree *member) {
    cycle_search s = {.holder = holder};
    find_holder(&s, member);
    rx_arena_free(&s.arena);
    return s.is_found;
}

static bool takes_null(rx_adapter *a, const rx_tree *member) {
    const rx_schema *judged = rx_judged_schema(a, member);
    rx_inspection *in = rx_inspection_begin(a->inspection, 0);
    return rx_takes_anything(a, member) ||
           (judged && rx_is_valid(in, judged, rx_instance_of(in, "null")) == RX_YES);
}

static rx_tree *or_null(rx_adapter *a, rx_tree *member) {
    rx_types types = rx_types_of(member);
    rx_tree *branches = rx_tree_get(member, "anyOf");
    bool is_plain = !(types & (RX_TYPE_ARRAY | RX_TYPE_OBJECT)) &&
                    !RX_HAS_KEYWORD(a, member, RX_KW_ENUM, RX_KW_CONST) &&
                    !rx_find_tangle(a, member).schema;
    a->maker.cause = member->parts;
    if (is_plain) {
        rx_tree_set(a->arena, member, "type", rx_new_type(a, types | RX_TYPE_NULL));
        return member;
    }
    if (!rx_tree_is(branches, RX_VALUE_LIST) || rx_count_constraints(a, member) > 1) {
        branches = rx_new_list(&a->maker);
        rx_tree_append(a->arena, branches, member);
        member = rx_new_map(&a->maker);
        rx_tree_set(a->arena, member, "anyOf", branches);
    }
    rx_tree_append(a->arena, branches, of_type(a, RX_TYPE_NULL));
    return member;
}

static const char *list_names(rx_adapter *a, const rx_tree *names) {
    rx_buffer text = {0};
    for (size_t i = 0; i < names->members.count; i++) {
        rx_buffer_format(&text, "%s'%.*s'", i ? ", " : "",
                         RX_TEXT_ARGS(rx_tree_at(names, i)->text));
    }
    return rx_buffer_finish(&text, a->arena).data;
}

/* The names that are declared and not required, as a list. */
static rx_tree *optional_names(rx_adapter *a, const rx_tree *schema) {
    const rx_tree *declared = rx_tree_get(schema, "properties");
    const rx_tree *required = rx_keyword_of(a, schema, RX_KW_REQUIRED);
    rx_tree *names = rx_new_list(&a->maker);
    for (size_t i = 0; rx_tree_is(declared, RX_VALUE_MAP) && i < declared->members.count; i++) {
        rx_text name = rx_tree_members(declared)[i].key;
        if (!rx_list_has_text(required, name)) {
            rx_tree_append(a->arena, names, rx_new_tree(&a->maker, RX_VALUE_STRING, name));
        }
    }
    return names;
}

static void require_members(rx_adapter *a, rx_tree *schema, const rx_tree *optional) {
    rx_tree *declared = rx_tree_get(schema, "properties");
    rx_tree *plain = rx_new_list(&a->maker);
    rx_tree *nullable = rx_new_list(&a->maker);
    for (size_t i = 0; i < optional->members.count; i++) {
        rx_tree *name = rx_tree_at(optional, i);
        rx_tree *member = rx_tree_named(declared, name->text);
        rx_require_member(a, schema, name->text);
        if (takes_null(a, member) || (a->options->narrows && !may_hold_again(schema, member))) {
            rx_tree_append(a->arena, plain, name);
        } else {
            rx_tree_append(a->arena, nullable, name);
            rx_tree_put(a->arena, declared, name->text, or_null(a, member));
        }
    }
    if (plain->members.count) {
        rx_record(a, declared, RX_EDIT_NARROWS, "now requires %s", list_names(a, plain));
    }
    if (nullable->members.count) {
        const char *names = list_names(a, nullable);
        rx_record_check(
            a, declared, RX_EDIT_CHANGES,
            rx_format(a->arena, "now requires %s, with null for a member that is left out", names),
            rx_format(a->arena, "remove %s where null, as this schema does not allow that", names));
    }
}

static bool passes_with_all_required(const rx_adapter *a, const rx_keyword_case *step,
                                     const rx_tree *schema) {
    const rx_tree *lists[] = {rx_tree_get(schema, "properties"),
                              rx_keyword_of(a, schema, RX_KW_REQUIRED)};
    rx_buffer json = {0};
    for (size_t i = !rx_tree_is(lists[0], RX_VALUE_MAP); i < RX_COUNT(lists); i++) {
        for (size_t j = 0; j < rx_tree_count(lists[i]); j++) {
            rx_text name = i ? rx_tree_at(lists[i], j)->text : rx_tree_members(lists[i])[j].key;
            if (!i || !rx_tree_named(lists[0], name)) {
                rx_buffer_add_byte(&json, json.length ? ',' : '[');
                rx_json_text(&json, name);
            }
        }
    }
    rx_buffer_add_string(&json, json.length ? "]" : "[]");
    bool passes = rx_passes_with(step, schema, "required", json.data);
    rx_buffer_free(&json);
    return passes;
}

bool rx_has_false_member(const rx_tree *schema) {
    const rx_tree *declared = rx_tree_get(schema, "properties");
    bool has = false;
    for (size_t i = 0; i < rx_tree_count(declared); i++) {
        has |= rx_tree_is_false(rx_tree_at(declared, i));
    }
    return has;
}

static rx_mending mend_optional(rx_adapter *a, rx_tree *schema) {
    if (rx_has_false_member(schema)) {
        return rx_remove_false_member(a, schema, true) ? RX_MENDED : RX_MENDED_LATER;
    }
    const rx_tree *optional = optional_names(a, schema);
    if (optional->members.count) {
        require_members(a, schema, optional);
    } else if (rx_keyword_of(a, schema, RX_KW_REQUIRED)) {
        return RX_NOT_ITS_FAULT;
    } else {
        rx_record(a, schema, RX_EDIT_PRESERVES, "said that no member is required");
        rx_tree_set(a->arena, schema, "required", rx_new_list(&a->maker));
    }
    return RX_MENDED_ON_TOP;
}

rx_mending rx_mend_object(rx_adapter *a, const rx_schema_fault *fault,
                          const rx_keyword_case *step) {
    rx_tree *schema = fault->schema;
    if (!step || !(rx_types_of(schema) & RX_TYPE_OBJECT)) {
        return RX_NOT_ITS_FAULT;
    }
    if (!rx_tree_get(schema, "properties") && rx_passes_with(step, schema, "properties", "{}")) {
        rx_record(a, schema, RX_EDIT_PRESERVES, "said that no member is declared");
        rx_tree_set(a->arena, schema, "properties", rx_new_map(&a->maker));
        return RX_MENDED_ON_TOP;
    }
    bool is_open = rx_passes_with(step, schema, "additionalProperties", "false");
    bool is_bare = !is_open && can_be_pairs(a, schema) &&
                   rx_passes_with(step, schema, "properties", "{\"a\":{\"type\":\"string\"}}");
    if (!is_open && !is_bare && !passes_with_all_required(a, step, schema)) {
        return RX_NOT_ITS_FAULT;
    }
    if (schema->guard || schema->counter || rx_find_tangle(a, schema).schema) {
        return RX_TANGLED;
    }
    if (!rx_may_force(a, RX_STAGE_OBJECTS)) {
        return RX_MENDED_LATER;
    }
    if (is_bare) {
        become_pairs(a, schema);
        return RX_MENDED;
    }
    if (!is_open) {
        return mend_optional(a, schema);
    }
    return !close_members(a, schema)      ? RX_MENDED_LATER
           : schema->kind == RX_VALUE_MAP ? RX_MENDED_ON_TOP
                                          : RX_MENDED;
}
