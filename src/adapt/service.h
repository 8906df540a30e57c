/* The rules for what a hosted service refuses. Private to this directory.
 *
 * A service takes only some forms of a schema, so to drop a keyword is often no help. Which form it
 * wants is found by putting variants of the schema to the case of its profile that refused it. */
#ifndef RX_ADAPT_SERVICE_H
#define RX_ADAPT_SERVICE_H

#include "adapt/rules.h"

/* What a rule makes of a refusal. */
typedef enum {
    RX_NOT_ITS_FAULT,
    RX_MENDED,
    RX_MENDED_ON_TOP, /* and the schemas within it are where and what they were */
    RX_MENDED_LATER,  /* at a later stage, or not at all; no other rule is to try */
    RX_TANGLED,       /* other schemas describe the same value, and have to be merged first */
} rx_mending;

/* trial.c */
/* The case of the profile that made this refusal; NULL if it has another cause. */
const rx_keyword_case *rx_refusing_case(const rx_schema_fault *fault);
bool rx_case_holds(const rx_keyword_case *step, const rx_tree *schema);
/* Whether `step`, which may be NULL, lets the schema pass with `json` for `key`, or with no such
 * key if that is NULL. */
bool rx_passes_with(const rx_keyword_case *step, const rx_tree *schema, const char *key,
                    const char *json);
/* Whether it does with nothing but that key. */
bool rx_passes_with_only(const rx_keyword_case *step, const rx_tree *schema, const char *key);
bool rx_some_target_closes_objects(const rx_adapter *a);

/* Each gets the refusing case, which may be NULL. */
typedef rx_mending rx_service_rule(rx_adapter *a, const rx_schema_fault *fault,
                                   const rx_keyword_case *step);
/* top.c: makes the whole schema one object. */
rx_service_rule rx_mend_top;
/* notation.c: annotations, references, constants, lists of types, bounds and tuples. */
rx_service_rule rx_mend_notation;
/* strict_types.c: gives a schema its `type`, and a list its `items`. */
rx_service_rule rx_mend_type;
/* strict_objects.c: closes an object, and requires its members. */
rx_service_rule rx_mend_object;
bool rx_has_false_member(const rx_tree *schema);
/* limits.c: counts and names. */
rx_service_rule rx_mend_limit;

/* Whether a rule may now narrow without being asked to, since nothing wider is accepted. */
static inline bool rx_may_force(const rx_adapter *a, rx_stage stage) {
    return a->stage >= stage && (a->options->narrows || !a->options->keeps_constraints);
}
/* Whether one may now leave a check to the application. */
static inline bool rx_may_leave_check(const rx_adapter *a, rx_stage stage) {
    return a->stage >= stage && !a->options->keeps_constraints;
}

/* service.c */
/* Tries those rules in order. */
rx_mending rx_mend_refusal(rx_adapter *a, const rx_schema_fault *fault);
/* A keyword by which other schemas describe the value of `schema`, and the schema that has it.
 * `schema` of the result is NULL if there is none. */
rx_schema_fault rx_find_tangle(const rx_adapter *a, rx_tree *schema);

#endif
