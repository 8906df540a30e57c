/* Tries a whole schema on the real backends, with documents that are valid and that are not. */
#ifndef RX_VERIFY_PROBE_SCHEMA_CROSS_CHECK_H
#define RX_VERIFY_PROBE_SCHEMA_CROSS_CHECK_H

#include "extract/constraint.h"
#include "schema/keyword_support.h"
#include "verify/probe/cross_check.h"

typedef enum { RX_EMITS_NO, RX_EMITS_UNSURE, RX_EMITS_YES } rx_emission;

/* The valid ones come first. */
typedef enum {
    RX_CASE_ACCEPT,
    RX_CASE_SCHEMA_EXAMPLE,
    RX_CASE_GENERATED,
    RX_CASE_REJECT,
    RX_CASE_MISSING_FIELD,
    RX_CASE_UNKNOWN_VALUE,
    RX_CASE_WRONG_TYPE,
    RX_CASE_WITNESS,
    RX_CASE_ORIGIN_COUNT,
} rx_case_origin;

typedef struct {
    rx_case_origin origin;
    rx_text text;
    const char *reason; /* what jsonschema holds against it; may be NULL */
    /* Of a derived negative: the index of its valid example, and where that was changed. */
    size_t base;
    const char *pointer;
} rx_case;

typedef struct {
    rx_emission predicted, observed; /* the latter is unsure without an answer */
    /* It was refused, but so was the example that it came from. */
    bool proves_nothing;
} rx_case_result;

typedef struct {
    const rx_dialect *target;
    rx_cross_check_verdict verdict;
    bool model_accepts, backend_accepts;
    rx_probe_status status; /* of the last request */
    const char *error;
    rx_case_result *cases; /* one for each of the cases */
} rx_schema_result;

typedef struct rx_schema_cross_check {
    rx_text schema;        /* as it is sent; NULL data if it cannot be */
    const char *validator; /* NULL if none judged the cases */
    RX_VECTOR(rx_case) cases;
    RX_VECTOR(const char *) left_out; /* each says what, and why */
    RX_VECTOR(rx_schema_result) results;
} rx_schema_cross_check;

typedef struct {
    rx_probe *backends;
    rx_probe *validator;      /* has jsonschema; may be NULL */
    const rx_dialect *source; /* not a backend */
    const rx_dialect *const *targets;
    size_t target_count;
} rx_cross_check_setup;

/* `json` is the schema of `constraint` as JSON that stands alone. If its data is NULL, the
 * cross-check has no results. All of the cross-check lives in `arena`. */
rx_schema_cross_check rx_cross_check_schema(rx_arena *arena, const rx_cross_check_setup *setup,
                                            const rx_constraint *constraint, rx_text json);

/* "accept", "missing-field" and so on. */
const char *rx_case_origin_name(rx_case_origin origin);

static inline bool rx_case_is_valid(const rx_case *each) {
    return each->origin < RX_CASE_REJECT;
}

/* A negative got through, or a valid example cannot be emitted. */
static inline bool rx_case_fails(const rx_case *each, const rx_case_result *result) {
    return result->observed == (rx_case_is_valid(each) ? RX_EMITS_NO : RX_EMITS_YES);
}

static inline bool rx_case_surprises(const rx_case_result *result) {
    return result->observed != RX_EMITS_UNSURE && result->predicted != RX_EMITS_UNSURE &&
           result->observed != result->predicted;
}

/* cases.c */
/* Sets the `cases`, `left_out` and `validator` of a cross-check that has its `schema`, which
 * `query` holds as a value. `supports` has one for each target. */
void rx_choose_cases(rx_arena *arena, rx_schema_cross_check *cross_check,
                     const rx_cross_check_setup *setup, const rx_constraint *constraint,
                     const rx_schema_query *query, const rx_keyword_support *supports);

#endif
