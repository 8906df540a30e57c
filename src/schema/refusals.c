/* The reasons for which a backend refuses one schema object. */
#include "base/limits.h"
#include "base/memory.h"
#include "schema/inspection.h"

typedef struct {
    rx_inspection *in;
    rx_arena *arena;
    const rx_schema *schema;
    rx_refusals found;
} review;

static void refuse(review *r, const rx_value *key, const char *reason, bool is_unsatisfiable) {
    for (size_t i = 0; i < r->found.count; i++) {
        if (r->found.items[i].key == key && !r->found.items[i].is_undecided &&
            r->found.items[i].is_unsatisfiable == is_unsatisfiable) {
            return;
        }
    }
    RX_PUSH(r->arena, r->found,
            (rx_refusal){.key = key, .reason = reason, .is_unsatisfiable = is_unsatisfiable});
}

static void leave_undecided(review *r, rx_keyword keyword, const char *reason,
                            bool is_unsatisfiable) {
    RX_PUSH(r->arena, r->found,
            (rx_refusal){.key = rx_schema_key(r->schema, keyword),
                         .reason = reason,
                         .is_unsatisfiable = is_unsatisfiable,
                         .is_undecided = true});
}

static void admit_cut_off(review *r, rx_keyword keyword, const char *reason,
                          bool is_unsatisfiable) {
    if (r->in->is_cut_off) {
        leave_undecided(r, keyword, reason, is_unsatisfiable);
    }
}

static void cite(review *r, const rx_value *key, const rx_keyword_case *step, bool is_of_key) {
    const char *reason = step->reason;
    if (!reason || (is_of_key && step->fault)) {
        reason = rx_format(r->arena, "'%.*s' is not supported", RX_TEXT_ARGS(rx_value_text(key)));
    } else if (is_of_key && step->allowed.count) {
        reason = rx_format(r->arena, "%s: '%.*s'", reason, RX_TEXT_ARGS(rx_value_text(key)));
    }
    RX_PUSH(r->arena, r->found,
            (rx_refusal){.key = key, .reason = reason, .step = step->sources ? step : NULL});
}

/* Such a case may list any key, whatever the draft. */
static void refuse_keys(review *r, const rx_keyword_case *step) {
    const rx_value *map = r->schema->value;
    for (size_t i = 0; (step->allowed.count || step->refused.count) && i < rx_value_count(map);
         i++) {
        const rx_value *key = rx_value_key_at(map, i);
        rx_text name = rx_value_text(key);
        if (!rx_value_is(key, RX_VALUE_UNKNOWN) &&
            (rx_strings_contain(&step->refused, name) ||
             (step->allowed.count && !rx_strings_contain(&step->allowed, name)))) {
            cite(r, key, step, true);
        }
    }
}

static void apply_hit(review *r, rx_case_hit hit, bool has_other_types) {
    const rx_keyword_case *step = hit.step;
    if (step->sources || step->allowed.count) {
        refuse_keys(r, step);
    }
    if (step->sources && step->fault != RX_CASE_UNSATISFIABLE) {
        if (rx_case_rejects(step)) {
            cite(r, hit.key, step, false);
        }
        return;
    }
    /* Where a value of another type will do, a backend that can skip a branch has no need to
     * refuse. */
    bool is_spared = has_other_types && r->in->rules->unsatisfiable != RX_UNSATISFIABLE_REJECTED;
    if (rx_case_rejects(step) || (step->fault == RX_CASE_UNSATISFIABLE && !is_spared)) {
        refuse(r, hit.key, step->reason, step->fault == RX_CASE_UNSATISFIABLE);
        r->found.items[r->found.count - 1].is_malformed |= step->fault == RX_CASE_MALFORMED;
        r->found.items[r->found.count - 1].is_unparsed |= step->fault == RX_CASE_UNPARSED;
    }
    for (size_t i = 0; i < step->refused.count; i++) {
        const rx_value *key = rx_value_key(r->schema->value, step->refused.items[i]);
        if (key &&
            rx_keywords[rx_keyword_named(rx_value_text(key))].since <= r->schema->resource->draft) {
            refuse(r, key, "this keyword is not implemented", false);
        }
    }
}

static void check_overlaps(review *r, rx_schemas context) {

    rx_text pair[2];
    rx_inspection_begin(r->in, 0);
    if (rx_declared_types(r->schema) & RX_TYPE_OBJECT &&
        rx_patterns_overlap(r->in, r->schema, pair)) {
        refuse(r, rx_schema_key(r->schema, RX_KW_PATTERN_PROPERTIES),
               rx_format(r->arena, "one key can match both '%.*s' and '%.*s'",
                         RX_TEXT_ARGS(pair[0]), RX_TEXT_ARGS(pair[1])),
               false);
    }
    admit_cut_off(r, RX_KW_PATTERN_PROPERTIES,
                  "it refuses patterns that one key can match, and these are too many to compare",
                  false);
    if (!rx_value_is(rx_schema_get(r->schema, RX_KW_ONE_OF), RX_VALUE_LIST) ||
        rx_branches_are_disjoint(r->in, r->schema, context, true)) {
        return;
    }
    admit_cut_off(r, RX_KW_ONE_OF,
                  "it refuses branches that it cannot tell apart, and these are too large to "
                  "compare; use anyOf",
                  false);
    if (!r->in->is_cut_off) {
        refuse(r, rx_schema_key(r->schema, RX_KW_ONE_OF),
               "it takes only branches that it can tell apart by type, or by a required string "
               "constant; use anyOf",
               false);
    }
}

static bool may_be_valid(review *r, const rx_value *value) {
    return rx_value_is(value, RX_VALUE_UNKNOWN) || rx_is_valid(r->in, r->schema, value) != RX_NO;
}

static void check_constants(review *r) {
    static const char *const too_large =
        "it refuses a schema that no value meets, and this one is too large to search";
    const rx_value *listed = rx_schema_get(r->schema, RX_KW_ENUM);
    const rx_value *constant = rx_schema_get(r->schema, RX_KW_CONST);
    bool has_some = !rx_value_is(listed, RX_VALUE_LIST);
    rx_inspection_begin(r->in, has_some ? 0 : rx_value_count(listed));
    for (size_t i = 0; !has_some && i < rx_value_count(listed); i++) {
        has_some = may_be_valid(r, rx_value_at(listed, i));
    }
    if (!has_some || (constant && !may_be_valid(r, constant))) {
        refuse(r, rx_schema_key(r->schema, has_some ? RX_KW_CONST : RX_KW_ENUM),
               "no such value meets the other keywords", true);
        return;
    }
    admit_cut_off(r, constant ? RX_KW_CONST : RX_KW_ENUM, too_large, true);
    static const rx_keyword merging[] = {RX_KW_ALL_OF, RX_KW_ANY_OF, RX_KW_ONE_OF, RX_KW_REF};
    for (size_t i = 0; i < RX_COUNT(merging); i++) {
        const rx_value *key = rx_schema_key(r->schema, merging[i]);
        if (key && (i == 0 || rx_schema_get(r->schema, RX_KW_TYPE))) {
            if (rx_is_contradictory(r->in, r->schema)) {
                refuse(r, key, "no value has all the types that are asked for here", true);
            } else {
                admit_cut_off(r, merging[i], too_large, true);
            }
            return;
        }
    }
}

static double size_of(const rx_schema *schema, rx_keyword keyword) {
    const rx_value *value = rx_schema_get(schema, keyword);
    return value ? (double)rx_value_count(value) : 0;
}

/* Each member is merged with every property so far, and with every combination of the constants so
 * far. A member without a type is merged once for each pair of types. */
static void check_merging(review *r) {
    enum { TYPED_STEPS = 4, UNTYPED_STEPS = 52 };

    double steps = 0;
    double names = 0;
    double combinations = 1;
    for (size_t i = 0; i < rx_schema_count(r->schema, RX_KW_ALL_OF); i++) {
        const rx_schema *member = rx_schema_at(r->schema, RX_KW_ALL_OF, i);
        const rx_schema *target = rx_schema_target(member);
        member = target ? target : member;
        names += size_of(member, RX_KW_PROPERTIES);
        combinations *= size_of(member, RX_KW_ENUM) > 1 ? size_of(member, RX_KW_ENUM) : 1;
        steps += names + combinations +
                 (rx_schema_get(member, RX_KW_TYPE) ? TYPED_STEPS : UNTYPED_STEPS);
        if (steps > RX_MAX_MERGING_STEPS) {
            leave_undecided(
                r, RX_KW_ALL_OF,
                "it gives up on a schema that takes too long to merge, and this may be one", false);
            return;
        }
    }
}

static void check_range(review *r, const rx_treatment *treatment) {
    static const rx_keyword bounds[] = {RX_KW_MINIMUM, RX_KW_EXCLUSIVE_MINIMUM};
    rx_schemas own = {&r->schema, 1, 1};
    for (size_t i = 0; !(treatment->types & ~RX_TYPE_NUMBER) && i < RX_COUNT(bounds); i++) {
        if (rx_enforced_value(treatment, r->schema, bounds[i]) &&
            rx_range_is_empty(own, treatment->types == RX_TYPE_INTEGER,
                              rx_enforced_value(treatment, r->schema, RX_KW_MULTIPLE_OF))) {
            refuse(r, rx_schema_key(r->schema, bounds[i]), "no number is in range", false);
            return;
        }
    }
}

rx_refusals rx_refusals_of(rx_inspection *inspection, rx_arena *arena, const rx_schema *schema,
                           rx_schemas context, rx_treatments treatments) {
    review r = {inspection, arena, schema, {0}};
    inspection->merges_siblings = true;
    for (size_t i = 0; i < treatments.count; i++) {
        for (size_t j = 0; j < treatments.items[i].hits.count; j++) {
            apply_hit(&r, treatments.items[i].hits.items[j], treatments.count > 1);
        }
        if (inspection->rules->rejects_empty_ranges) {
            check_range(&r, &treatments.items[i]);
        }
    }
    if (inspection->rules->rejects_overlaps) {
        check_overlaps(&r, context);
    }
    if (inspection->rules->unsatisfiable == RX_UNSATISFIABLE_IF_REQUIRED) {
        check_constants(&r);
        check_merging(&r);
    }
    if (rx_string_search_may_fail(inspection, schema, context)) {
        leave_undecided(&r, rx_schema_get(schema, RX_KW_PATTERN) ? RX_KW_PATTERN : RX_KW_FORMAT,
                        "it searches for a text that meets both this and the lengths, and gives "
                        "up on a long search; keep only one of the two",
                        false);
    }
    inspection->merges_siblings = false;
    return r.found;
}
