/* Chooses the rule for a fault: first those that make the schema simpler, then that of its keyword,
 * and last the drop. */
#include "adapt/service.h"

/* No chain of rules on one schema is longer, unless it goes round. */
enum { MOST_REWRITES = 24, MOST_SERVICE_REWRITES = 2 * MOST_REWRITES };

/* Runs out of steps on a schema that applies itself to the same value, which has no merged form. */
typedef struct {
    size_t steps, depth;
} in_place_walk;

static void walk_in_place(void *context, rx_tree *schema) {
    in_place_walk *walk = context;
    walk->steps = walk->steps && walk->depth < RX_MAX_INSTANCE_DEPTH ? walk->steps - 1 : 0;
    walk->depth++;
    for (size_t i = 0; walk->steps && schema->kind == RX_VALUE_MAP && i < schema->members.count;
         i++) {
        rx_tree_member member = rx_tree_members(schema)[i];
        if (rx_text_is(member.key, "$ref") && member.value->target) {
            walk_in_place(walk, member.value->target);
        } else if (rx_is_in_place(rx_keyword_named(member.key))) {
            rx_visit_keyword(member, walk_in_place, walk);
        }
    }
    walk->depth--;
}

static bool remove_if_idle(rx_adapter *a, const rx_schema_fault *fault) {
    const rx_schema *judged = rx_judged_schema(a, fault->schema);
    rx_keyword keyword = rx_keyword_named(fault->keyword);
    const rx_tree *value = rx_tree_named(fault->schema, fault->keyword);
    bool is_part = RX_KEYWORD_IS_ANY(keyword, RX_KW_THEN, RX_KW_ELSE)
                       ? rx_keyword_of(a, fault->schema, RX_KW_IF) != NULL
                       : RX_KEYWORD_IS_ANY(keyword, RX_KW_MIN_CONTAINS, RX_KW_MAX_CONTAINS) &&
                             rx_keyword_of(a, fault->schema, RX_KW_CONTAINS);
    /* These tell their siblings which members and items are theirs. */
    is_part |= RX_KEYWORD_IS_ANY(keyword, RX_KW_PROPERTIES, RX_KW_PATTERN_PROPERTIES,
                                 RX_KW_PREFIX_ITEMS, RX_KW_ITEMS) ||
               rx_has_unevaluated(a, fault->schema);
    bool is_idle = value && (!rx_keyword_of(a, fault->schema, keyword) ||
                             !rx_constraint_named(a, fault->keyword) ||
                             !(rx_keywords[keyword].types & rx_types_of(fault->schema)) ||
                             (judged && !is_part && rx_asserts_nothing(judged, keyword)));
    if (!is_idle || rx_keywords[keyword].kind == RX_KEYWORD_DEFINITIONS) {
        return false;
    }
    rx_record(a, value, RX_EDIT_PRESERVES, "removed, as it refuses nothing");
    rx_tree_remove(fault->schema, rx_text_copy(a->arena, fault->keyword).data);
    return true;
}

static bool restructure(rx_adapter *a, rx_tree *schema, bool may_narrow) {
    return rx_merge_in_place(a, schema) ||
           (rx_count_constraints(a, schema) > 1 && rx_rewrite_one_of(a, schema, may_narrow)) ||
           rx_push_into_branches(a, schema);
}

static bool rewrite_keyword(rx_adapter *a, rx_checker *checker, const rx_schema_fault *fault,
                            bool may_narrow) {
    rx_tree *schema = fault->schema;
    rx_keyword keyword = rx_constraint_named(a, fault->keyword);
    rx_types types =
        keyword && keyword != RX_KW_TYPE ? rx_keywords[keyword].types : rx_types_of(schema);
    keyword = RX_KEYWORD_IS_ANY(keyword, RX_KW_THEN, RX_KW_ELSE) ? RX_KW_IF : keyword;
    if (keyword == RX_KW_ONE_OF) {
        return rx_rewrite_one_of(a, schema, may_narrow);
    }
    if (keyword == RX_KW_REF) {
        return rx_inline_reference(a, schema, may_narrow);
    }
    if (RX_KEYWORD_IS_ANY(keyword, RX_KW_IF, RX_KW_NOT) ||
        rx_keywords[keyword].kind == RX_KEYWORD_DEPENDENCIES ||
        keyword == RX_KW_DEPENDENT_REQUIRED) {
        return rx_spell_out(a, schema, keyword, may_narrow);
    }
    /* A fault of the pattern's own needs no type. */
    bool is_of_pattern = fault->item && fault->rule != rx_rule_at(RX_RULE_CONSTRAINT_DROPPED) &&
                         RX_TEXT_IS_ANY(fault->keyword, "pattern", "patternProperties");
    if (is_of_pattern && rx_rewrite_pattern(a, checker, fault, may_narrow)) {
        return true;
    }
    if (!fault->only_loses &&
        (rx_filter_listed_values(a, schema) || rx_rewrite_types(a, schema, may_narrow))) {
        return true;
    }
    if (schema->kind != RX_VALUE_MAP) {
        return false;
    }
    if (types == RX_TYPE_NUMBER && keyword &&
        rx_tree_is(rx_tree_named(schema, fault->keyword), RX_VALUE_BOOLEAN) && rx_lift_draft(a)) {
        return true;
    }
    return types == RX_TYPE_STRING   ? rx_rewrite_string(a, checker, fault, may_narrow)
           : types == RX_TYPE_NUMBER ? rx_rewrite_number(a, fault, may_narrow)
           : types == RX_TYPE_ARRAY
               ? rx_rewrite_array(a, fault, may_narrow)
               : types == RX_TYPE_OBJECT && rx_rewrite_object(a, fault, may_narrow);
}

/* Returns the schema that `schema`, which no value meets, was taken out of; or NULL. */
static rx_tree *take_out_false(rx_adapter *a, const rx_tree *schema, bool may_narrow) {
    rx_tree *holder = rx_schema_around(schema);
    if (holder && rx_tree_get(holder, "anyOf") == schema->parent) {
        rx_record(a, schema, RX_EDIT_PRESERVES, "removed, as no value meets it");
        rx_simplify(a, holder);
        return holder;
    }
    if (rx_remove_false_definition(a, schema)) {
        return a->root;
    }
    holder = schema->parent;
    if (holder && rx_tree_get(holder, "items") == schema) {
        rx_schema_fault fault = {.schema = holder, .keyword = rx_text_of("items")};
        return rx_rewrite_array(a, &fault, may_narrow) ? holder : NULL;
    }
    holder = holder ? holder->parent : NULL;
    return holder && rx_tree_get(holder, "properties") == schema->parent &&
                   rx_remove_false_member(a, holder, may_narrow)
               ? holder
               : NULL;
}

static rx_tree *rewrite(rx_adapter *a, rx_checker *checker, const rx_schema_fault *fault,
                        bool may_narrow) {
    rx_tree *schema = fault->schema;
    rx_tree *outer = rx_schema_around(schema);
    bool is_of_pattern = fault->item && fault->rule != rx_rule_at(RX_RULE_CONSTRAINT_DROPPED);
    if (outer && !is_of_pattern && outer->rewrites < MOST_REWRITES &&
        restructure(a, outer, may_narrow)) {
        return outer;
    }
    if (rx_tree_is_false(schema)) {
        return take_out_false(a, schema, may_narrow);
    }
    return remove_if_idle(a, fault) || (!is_of_pattern && restructure(a, schema, may_narrow)) ||
                   rewrite_keyword(a, checker, fault, may_narrow)
               ? schema
               : NULL;
}

/* Where a schema around it may want it to fail, narrowing it widens the whole, and the reverse. So
 * that keyword has to go first. */
static rx_tree *remove_guard(rx_adapter *a, rx_checker *checker, const rx_schema_fault *fault) {
    rx_tree *guard = fault->schema->guard;
    const char *const *key =
        RX_NAMES("oneOf", "not", "if", "maxContains", "unevaluatedProperties", "unevaluatedItems");
    while (*key && !rx_tree_get(guard, *key)) {
        key++;
    }
    if (!*key || !guard->value) {
        return guard;
    }
    return rx_repair(
        a, checker,
        &(rx_schema_fault){
            .schema = guard,
            .keyword = rx_text_of(*key),
            .rule = fault->rule,
            .message =
                fault->if_left
                    ? rx_format(a->arena, "%s (in a schema under it)", fault->message)
                    : rx_format(a->arena, "a schema under it has to change: %s", fault->message)});
}

/* Even an exact rule changes which members and items a schema evaluates. So `unevaluated…` has to
 * go first. */
static rx_tree *remove_counter(rx_adapter *a, rx_checker *checker, const rx_schema_fault *fault) {
    rx_tree *counter = fault->schema->counter;
    if (!counter->value) {
        return counter;
    }
    if (counter->rewrites++ < MOST_REWRITES && rx_merge_in_place(a, counter)) {
        return counter;
    }
    rx_schema_fault own = {.schema = counter,
                           .keyword = rx_text_of(""),
                           .rule = fault->rule,
                           .message = fault->message};
    if (fault->only_loses) {
        return NULL;
    }
    if (counter->guard) {
        return remove_guard(a, checker, &own);
    }
    return a->stage >= RX_STAGE_DROP && rx_drop(a, &own) ? counter : NULL;
}

/* The form that a service wants means something else while other schemas describe the value too. */
static rx_tree *untangle(rx_adapter *a, rx_checker *checker, const rx_schema_fault *fault) {
    if (fault->schema->counter) {
        return remove_counter(a, checker, fault);
    }
    rx_schema_fault tangle = rx_find_tangle(a, fault->schema);
    if (!tangle.schema) {
        return remove_guard(a, checker, fault);
    }
    tangle.rule = fault->rule;
    tangle.message = fault->message;
    return tangle.schema->value ? rx_repair(a, checker, &tangle) : tangle.schema;
}

rx_tree *rx_repair(rx_adapter *a, rx_checker *checker, const rx_schema_fault *fault) {
    rx_tree *schema = fault->schema;
    bool may_narrow = a->options->narrows && !schema->guard;
    in_place_walk walk = {.steps = RX_MAX_SCHEMA_FORMS};
    walk_in_place(&walk, schema);
    a->maker.rewrites = schema->rewrites + 1;
    a->fault_message = fault->message;
    rx_mending mending = fault->service && schema->rewrites < MOST_SERVICE_REWRITES && walk.steps
                             ? rx_mend_refusal(a, fault)
                             : RX_NOT_ITS_FAULT;
    a->kept_inner_schemas = mending == RX_MENDED_ON_TOP;
    if (mending != RX_NOT_ITS_FAULT) {
        schema->rewrites += mending == RX_MENDED;
        return mending == RX_TANGLED        ? untangle(a, checker, fault)
               : mending == RX_MENDED_LATER ? NULL
                                            : schema;
    }
    /* A backend that writes a plain type badly does no better without it. */
    if (fault->rule == rx_rule_at(RX_RULE_BROKEN_KEYWORD) && rx_count_constraints(a, schema) <= 1 &&
        rx_tree_get(schema, "type")) {
        return NULL;
    }
    if (schema->counter) {
        return remove_counter(a, checker, fault);
    }
    rx_tree *changed = schema->rewrites < MOST_REWRITES && walk.steps
                           ? rewrite(a, checker, fault, may_narrow)
                           : NULL;
    if (changed) {
        changed->rewrites++;
        return changed;
    }
    if (fault->only_loses) {
        return NULL;
    }
    if (schema->guard) {
        return remove_guard(a, checker, fault);
    }
    return a->stage >= RX_STAGE_DROP && rx_drop(a, fault) ? schema : NULL;
}
