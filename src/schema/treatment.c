/* Runs a schema object through the cases of a profile. */
#include <string.h>

#include "base/limits.h"
#include "base/memory.h"
#include "schema/inspection.h"

typedef struct {
    const rx_keyword_rules *rules;
    rx_arena *arena;
    const rx_schema *schema;
    bool is_whole; /* it is no part of another schema */
    const rx_inspection *in;
    rx_tested_schema tested;
    rx_treatments found;
} run;

static void go_on(run *r, size_t from, const char *type, rx_treatment so_far);

static void go_on_as(run *r, size_t from, rx_text name, rx_treatment so_far) {
    so_far.types = rx_types_named(name);
    so_far.hits.capacity = so_far.hits.count;
    go_on(r, from, rx_text_copy(r->arena, name).data, so_far);
}

static void go_on_for_each_type(run *r, size_t from, rx_treatment so_far) {
    static const char *const all[] = {"null", "boolean", "number", "string", "array", "object"};
    const rx_value *type = rx_schema_get(r->schema, RX_KW_TYPE);
    bool is_list = rx_value_is(type, RX_VALUE_LIST) && rx_value_count(type) > 0;
    if (rx_value_is(type, RX_VALUE_STRING)) {
        go_on_as(r, from, rx_value_text(type), so_far);
        return;
    }
    rx_types done = 0;
    for (size_t i = 0; i < (is_list ? rx_value_count(type) : RX_COUNT(all)); i++) {
        rx_text name = is_list ? rx_value_text(rx_value_at(type, i)) : rx_text_of(all[i]);
        /* One reading stands for all the names that are no type. */
        rx_types types = rx_types_named(name) ? rx_types_named(name) : RX_TYPE_ANY + 1;
        if (types & ~done) {
            go_on_as(r, from, name, so_far);
        }
        done |= types;
    }
}

static bool refuses_elsewhere(const run *r, const rx_keyword_case *step) {
    return !r->is_whole && rx_case_rejects(step) &&
           rx_strings_contain(&step->under, rx_text_of("root"));
}

static const rx_schema *root_target(const rx_schema *root) {
    for (unsigned i = 0; i < RX_MAX_INSTANCE_DEPTH && rx_schema_target(root); i++) {
        root = rx_schema_target(root);
    }
    return root;
}

/* A lone pattern stands for a member of a schema that is not seen. */
static bool is_in_its_place(const run *r, const rx_keyword_case *step) {
    const rx_schema_query *query = r->in->query;
    if (step->at == RX_AT_ANY) {
        return true;
    }
    bool has_root = !query->is_wrapper && !query->is_string;
    if (step->at == RX_AT_ROOT) {
        return has_root && r->is_whole;
    }
    bool is_target = has_root && r->schema == root_target(r->in->schema);
    return step->at == RX_AT_ROOT_TARGET ? is_target : !(has_root && r->is_whole);
}

static bool has_unknown_part(const rx_value *value) {
    bool has = rx_value_is(value, RX_VALUE_UNKNOWN) || (value && rx_value_shares_members(value));
    for (size_t i = 0; !has && rx_value_is(value, RX_VALUE_LIST) && i < rx_value_count(value);
         i++) {
        has = rx_value_is(rx_value_at(value, i), RX_VALUE_UNKNOWN);
    }
    return has;
}

static bool names_unknown_part(const rx_value *schema, const rx_strings *keywords) {
    bool does = false;
    for (size_t i = 0; !does && i < keywords->count; i++) {
        does = has_unknown_part(rx_value_get(schema, keywords->items[i]));
    }
    return does;
}

/* A service refuses much for being absent, which what source code builds at run time may not be. */
static bool refuses_on_a_guess(const run *r, const rx_keyword_case *step) {
    const rx_value *schema = r->schema->value;
    bool does = false;
    for (size_t a = 0; step->sources && rx_case_rejects(step) && a < step->condition.count; a++) {
        rx_tests tests = step->condition.items[a];
        if (!rx_condition_holds(&(rx_condition){&tests, 1, 1}, schema, NULL, NULL)) {
            continue;
        }
        does = false;
        for (size_t i = 0; !does && i < tests.count; i++) {
            const rx_test *test = &tests.items[i];
            bool compares = test->kind == RX_TEST_ABOVE || test->kind == RX_TEST_BELOW;
            does = (test->negated && rx_value_shares_members(schema)) ||
                   ((test->negated || compares) && names_unknown_part(schema, &test->keywords)) ||
                   (compares && names_unknown_part(schema, &test->operands));
        }
        if (!does) {
            break;
        }
    }
    return does;
}

static void go_on(run *r, size_t from, const char *type, rx_treatment so_far) {
    rx_tested_schema tested = type ? rx_tested_as(r->tested, type) : r->tested;
    for (size_t i = from; i < r->rules->cases.count; i++) {
        rx_case_hit hit = {&r->rules->cases.items[i], NULL};
        if (!rx_meets_needs(&tested, hit.step->needs) ||
            !rx_condition_holds_for(&hit.step->condition, &tested, &hit.key) ||
            refuses_elsewhere(r, hit.step) || !is_in_its_place(r, hit.step) ||
            refuses_on_a_guess(r, hit.step)) {
            continue;
        }
        RX_PUSH(r->arena, so_far.hits, hit);
        so_far.closed |= hit.step->closed;
        so_far.whole_tuple |= hit.step->whole_tuple;
        so_far.plain_numbers |= hit.step->plain_numbers;
        so_far.repeats_names |= hit.step->repeats_names;
        if (hit.step->type && strcmp(hit.step->type, "own") != 0) {
            type = hit.step->type;
            tested = rx_tested_as(tested, type);
        } else if (hit.step->type && !type) {
            go_on_for_each_type(r, hit.step->is_last ? r->rules->cases.count : i + 1, so_far);
            return;
        }
        so_far.types = hit.step->type ? rx_types_named(rx_text_of(type)) : so_far.types;
        if (hit.step->is_last || (rx_case_rejects(hit.step) && !hit.step->sources)) {
            break;
        }
    }
    RX_PUSH(r->arena, r->found, so_far);
}

rx_treatments rx_treat(const rx_inspection *inspection, rx_arena *arena, const rx_schema *schema,
                       const char *type) {
    run r = {inspection->rules,
             arena,
             schema,
             schema == inspection->schema,
             inspection,
             rx_tested_schema_of(schema->value),
             {0}};
    go_on(&r, 0, rx_schema_get(schema, RX_KW_TYPE) ? NULL : type,
          (rx_treatment){.types = RX_TYPE_ANY});
    return r.found;
}

rx_treatments rx_treatments_of(rx_inspection *inspection, const rx_schema *schema) {
    uintptr_t key = (uintptr_t)schema;
    rx_treatments *known = rx_text_map_get(&inspection->treatments, RX_BYTES_OF(key));
    if (!known) {
        known = RX_NEW(inspection->arena, rx_treatments);
        *known = rx_treat(inspection, inspection->arena, schema, NULL);
        rx_text_map_put(inspection->arena, &inspection->treatments, RX_BYTES_OF(key), known);
    }
    return *known;
}

rx_enforcement rx_enforcement_of(const rx_treatment *treatment, rx_keyword keyword) {
    /* A later case has the last word. */
    for (size_t i = treatment->hits.count; i-- > 0;) {
        const rx_keyword_case *step = treatment->hits.items[i].step;
        if (step->enforcements[keyword]) {
            return (rx_enforcement)step->enforcements[keyword];
        }
    }
    return RX_UNREAD;
}

const rx_value *rx_enforced_value(const rx_treatment *treatment, const rx_schema *schema,
                                  rx_keyword keyword) {
    const rx_value *value = rx_schema_get(schema, keyword);
    return value && rx_enforcement_of(treatment, keyword) >= RX_PARTLY_ENFORCED ? value : NULL;
}

size_t rx_tuple_length(const rx_treatment *treatment, const rx_schema *schema) {
    const rx_value *tuple = rx_enforced_value(treatment, schema, RX_KW_PREFIX_ITEMS);
    tuple = tuple ? tuple : rx_enforced_value(treatment, schema, RX_KW_ITEMS);
    return rx_value_is(tuple, RX_VALUE_LIST) ? rx_value_count(tuple) : 0;
}

bool rx_has_further_items(const rx_treatment *treatment, const rx_schema *schema) {
    const rx_value *items = rx_enforced_value(treatment, schema, RX_KW_ITEMS);
    return (items && !(rx_value_is(items, RX_VALUE_LIST) && treatment->whole_tuple)) ||
           rx_enforced_value(treatment, schema, RX_KW_UNEVALUATED_ITEMS);
}

uint32_t rx_max_decimals(const rx_inspection *inspection, const rx_treatment *treatment) {
    uint32_t most = UINT32_MAX;
    for (size_t i = 0; i < treatment->hits.count; i++) {
        const rx_keyword_case *step = treatment->hits.items[i].step;
        bool applies = !step->under.count || (inspection->is_at_root &&
                                              rx_strings_contain(&step->under, rx_text_of("root")));
        most = applies && step->max_decimals < most ? step->max_decimals : most;
    }
    return most;
}

uint32_t rx_max_items(const rx_treatment *treatment) {
    uint32_t most = UINT32_MAX;
    for (size_t i = 0; i < treatment->hits.count; i++) {
        uint32_t own = treatment->hits.items[i].step->max_items;
        most = own < most ? own : most;
    }
    return most;
}

const char *rx_reason_for(const rx_treatment *treatment, rx_keyword keyword) {
    for (size_t i = 0; i < treatment->hits.count; i++) {
        const rx_keyword_case *step = treatment->hits.items[i].step;
        if (step->reason && rx_case_weakens(step, keyword)) {
            return step->reason;
        }
    }
    return NULL;
}
