/* Takes out what no rule could keep. Every document that was valid stays so, which for some
 * keywords means changing those that depend on them. */
#include <string.h>

#include "adapt/rules.h"

static void drop_keyword(rx_adapter *a, rx_tree *schema, const char *key, const char *reason) {
    rx_tree *value = rx_tree_remove(schema, key);
    if (value) {
        rx_record_drop(a, key, value, reason);
    }
}

/* Its members would otherwise fall to `additionalProperties`. */
static void drop_patterns(rx_adapter *a, rx_tree *schema, const char *reason) {
    rx_tree *patterns = rx_tree_get(schema, "patternProperties");
    rx_tree *rest = rx_tree_get(schema, "additionalProperties");
    rx_tree *branches = rx_new_list(&a->maker);
    bool takes_anything = rx_takes_anything(a, rest);
    for (size_t i = 0; i <= patterns->members.count && !takes_anything; i++) {
        const rx_tree *next = i < patterns->members.count ? rx_tree_at(patterns, i) : rest;
        takes_anything = rx_takes_anything(a, next);
        if (!rx_tree_is_false(next)) {
            rx_tree_append(a->arena, branches, rx_copy_tree(&a->maker, next));
        }
    }
    rx_record_drop(a, "patternProperties", patterns, reason);
    if (!rx_takes_anything(a, rest)) {
        rx_record_drop(a, "additionalProperties", rest, reason);
    }
    rx_tree *choice = rx_new_map(&a->maker);
    rx_tree_set(a->arena, choice, "anyOf", branches);
    rx_simplify(a, choice);
    rx_tree *wider = takes_anything                 ? rx_new_boolean(&a->maker, true)
                     : branches->members.count == 1 ? rx_tree_at(branches, 0)
                                                    : choice;
    rx_tree_exchange(a->arena, schema, "patternProperties", "additionalProperties", wider);
}

/* Those that speak of whatever this keyword leaves over. */
static const char *const *dependents_of(rx_keyword keyword) {
    static const char *const of_properties[] = {"additionalProperties", NULL};
    static const char *const of_tuple[] = {"items", NULL};
    static const char *const of_items[] = {"additionalItems", NULL};
    static const char *const of_condition[] = {"then", "else", NULL};
    static const char *const of_contains[] = {"minContains", "maxContains", NULL};
    static const char *const none[] = {NULL};
    switch (keyword) {
    case RX_KW_PROPERTIES:
        return of_properties;
    case RX_KW_PREFIX_ITEMS:
        return of_tuple;
    case RX_KW_ITEMS:
        return of_items;
    case RX_KW_IF:
        return of_condition;
    default:
        return keyword == RX_KW_CONTAINS ? of_contains : none;
    }
}

/* The keyword to give up so that the one at fault counts, or else that one. */
static const char *victim_of(const rx_adapter *a, const rx_schema_fault *fault) {
    const rx_tree *schema = fault->schema;
    rx_keyword keyword = rx_constraint_named(a, fault->keyword);
    if (rx_has_unevaluated(a, schema)) {
        return rx_tree_get(schema, "unevaluatedItems") ? "unevaluatedItems"
                                                       : "unevaluatedProperties";
    }
    if (RX_KEYWORD_IS_ANY(keyword, RX_KW_PATTERN, RX_KW_FORMAT) &&
        fault->rule == rx_rule_at(RX_RULE_CONSTRAINT_DROPPED) &&
        RX_HAS_KEYWORD(a, schema, RX_KW_MIN_LENGTH, RX_KW_MAX_LENGTH)) {
        return rx_tree_get(schema, "maxLength") ? "maxLength" : "minLength";
    }
    if (RX_KEYWORD_IS_ANY(keyword, RX_KW_THEN, RX_KW_ELSE) && rx_tree_get(schema, "if")) {
        return "if";
    }
    if (keyword && !RX_KEYWORD_IS_ANY(keyword, RX_KW_TYPE, RX_KW_PROPERTIES, RX_KW_REQUIRED,
                                      RX_KW_ADDITIONAL_PROPERTIES, RX_KW_ITEMS)) {
        return rx_keywords[keyword].name;
    }
    const char *const *rival = RX_NAMES("allOf", "oneOf", "anyOf", "$ref", "patternProperties");
    while (*rival && !(rx_tree_get(schema, *rival) && rx_count_constraints(a, schema) > 1)) {
        rival++;
    }
    if (!*rival && keyword == RX_KW_PROPERTIES && rx_tree_get(schema, "additionalProperties") &&
        !rx_is_closed(schema)) {
        return "additionalProperties";
    }
    return *rival ? *rival : keyword ? rx_keywords[keyword].name : NULL;
}

static bool drop_all(rx_adapter *a, rx_tree *schema, const char *reason) {
    bool has_dropped = false;
    for (size_t i = schema->kind == RX_VALUE_MAP ? schema->members.count : 0; i-- > 0;) {
        if (rx_constraint_named(a, rx_tree_members(schema)[i].key)) {
            rx_record_drop(a, rx_text_copy(a->arena, rx_tree_members(schema)[i].key).data,
                           rx_tree_at(schema, i), reason);
            rx_tree_remove_at(schema, i);
            has_dropped = true;
        }
    }
    return has_dropped;
}

static void drop_with_dependents(rx_adapter *a, rx_tree *schema, const char *key,
                                 const char *reason) {
    rx_tree *value = rx_tree_get(schema, key);
    a->maker.cause = value->parts;
    rx_keyword keyword = rx_keyword_named(rx_text_of(key));
    if (keyword == RX_KW_ONE_OF && !rx_tree_get(schema, "anyOf") && value->kind == RX_VALUE_LIST) {
        rx_record_drop(a, "", value, reason);
        rx_tree_exchange(a->arena, schema, "oneOf", "anyOf", value);
    } else if (keyword == RX_KW_PATTERN_PROPERTIES && value->kind == RX_VALUE_MAP) {
        drop_patterns(a, schema, reason);
    } else {
        drop_keyword(a, schema, key, reason);
        for (const char *const *next = dependents_of(keyword); *next; next++) {
            if (keyword == RX_KW_IF) {
                rx_tree_remove(schema, *next);
            }
            drop_keyword(a, schema, *next, reason);
        }
        /* In draft 4 these only qualify a bound. */
        const char *flag = keyword == RX_KW_MINIMUM ? "exclusiveMinimum" : "exclusiveMaximum";
        if (RX_KEYWORD_IS_ANY(keyword, RX_KW_MINIMUM, RX_KW_MAXIMUM) &&
            rx_tree_is(rx_tree_get(schema, flag), RX_VALUE_BOOLEAN)) {
            drop_keyword(a, schema, flag, reason);
        }
    }
}

/* The names that are declared stay required. Returns whether there were others. */
static bool drop_undeclared_names(rx_adapter *a, rx_tree *schema) {
    rx_tree *required = rx_keyword_of(a, schema, RX_KW_REQUIRED);
    rx_buffer names = {0};
    for (size_t i = 0; i < rx_tree_count(required);) {
        rx_text name = rx_tree_at(required, i)->text;
        if (rx_tree_named(rx_tree_get(schema, "properties"), name)) {
            i++;
            continue;
        }
        rx_buffer_format(&names, "%s'%.*s'", names.length ? ", " : "", RX_TEXT_ARGS(name));
        rx_tree_remove_at(required, i);
    }
    rx_text gone = rx_buffer_finish(&names, a->arena);
    if (gone.length) {
        rx_record_check(a, required, RX_EDIT_WIDENS,
                        rx_format(a->arena, "no longer requires %s", gone.data),
                        rx_format(a->arena, "%s %s", gone.data, a->fault_message));
    }
    return gone.length;
}

bool rx_drop(rx_adapter *a, const rx_schema_fault *fault) {
    rx_tree *schema = fault->schema;
    a->maker.cause = schema->parts;
    for (const rx_tree *at = schema; at; at = at->parent) {
        a->has_late_drops |= at->rewrites > 0;
    }
    if (rx_tree_is_false(schema)) {
        rx_record_drop(a, "", schema, fault->message);
        rx_replace_tree(schema, rx_new_map(&a->maker));
        return true;
    }
    const char *key = victim_of(a, fault);
    if (key && strcmp(key, "type") == 0 && fault->rule == rx_rule_at(RX_RULE_BROKEN_KEYWORD)) {
        return false;
    }
    if (a->options->keeps_constraints && key && rx_tree_get(schema, key) &&
        rx_why_left_alone(a, rx_tree_get(schema, key))) {
        return false;
    }
    if (fault->service && !a->options->keeps_constraints &&
        rx_text_is(fault->keyword, "required") && drop_undeclared_names(a, schema)) {
        return true;
    }
    if (!key || !rx_tree_get(schema, key)) {
        return drop_all(a, schema, fault->message);
    }
    drop_with_dependents(a, schema, key, fault->message);
    return true;
}

void rx_drop_whole(rx_adapter *a, const rx_tree *before) {
    rx_record_drop(a, "", a->schema, "no document meets this schema");
    rx_replace_tree(a->schema, rx_new_map(&a->maker));
    for (size_t i = 0; i < before->members.count; i++) {
        rx_tree_member member = rx_tree_members(before)[i];
        rx_keyword keyword = rx_constraint_named(a, member.key);
        if (!keyword || keyword == RX_KW_TYPE) {
            rx_tree_put(a->arena, a->schema, member.key, member.value);
        }
    }
}

static bool holds_left_alone(const rx_adapter *a, const rx_tree *folded) {
    rx_arena scratch = {0};
    bool holds =
        rx_text_map_get(&a->lessons->around, rx_pointer_to(&scratch, folded->members.folded));
    rx_arena_free(&scratch);
    return holds;
}

static void drop_left_alone(void *context, rx_tree *schema) {
    rx_adapter *a = context;
    if (schema->is_folded && !holds_left_alone(a, schema)) {
        return;
    }
    bool is_free = schema->kind == RX_VALUE_MAP && schema->reached_in && !schema->guard &&
                   !rx_has_unevaluated(a, schema);
    for (size_t i = 0; is_free && i < schema->members.count; i++) {
        rx_keyword keyword = rx_constraint_named(a, rx_tree_members(schema)[i].key);
        const char *reason = keyword ? rx_why_left_alone(a, rx_tree_at(schema, i)) : NULL;
        size_t known = a->dropped.count;
        /* That is what is left of a oneOf. */
        if (reason && keyword == RX_KW_ANY_OF &&
            rx_text_is(rx_tree_at(schema, i)->parts->part->key, "oneOf")) {
            continue;
        }
        if (reason) {
            drop_with_dependents(a, schema, rx_keywords[keyword].name, reason);
        }
        i = a->dropped.count > known ? SIZE_MAX : i;
    }
    rx_visit_inner_schemas(schema, drop_left_alone, a);
}

bool rx_drop_left_alone(rx_adapter *a, rx_trees within) {
    size_t known = a->dropped.count;
    for (size_t i = 0; i < within.count; i++) {
        drop_left_alone(a, within.items[i]);
    }
    return a->dropped.count > known;
}
