/* Decides whether a new pattern may be offered. It trusts nothing of how that was made. */
#ifndef RX_REGEX_REWRITE_PROOF_H
#define RX_REGEX_REWRITE_PROOF_H

#include "regex/analysis/difference.h"
#include "regex/analysis/model.h"
#include "regex/rewrite/fix.h"

/* What the old pattern stands for. */
typedef struct {
    rx_language meant;
    rx_language asked;  /* the part of that which describes the whole value, if that was asked */
    rx_model validated; /* by the request's validator; refused if there is none */
    const rx_term *fitting; /* the texts of the lengths that are folded in; NULL if none are */
    bool has_unit_lengths;  /* the program may measure some old text otherwise than a schema does */
} rx_goal;

typedef struct {
    rx_fix_kind kind;
    rx_difference given_up;
    bool only_anchors;
    bool needs_lengths;       /* beside it, although they are folded in */
    bool keeps_final_newline; /* the source's $ takes a newline that the targets will not emit */
    /* With RX_FIX_NONE, if nothing else stands in the way. */
    const rx_example *lost_example;
    const rx_dialect *slow_target;
    bool is_inexact, misleads_validator;
} rx_proof;

/* Everything lives in the pool. `lengths` may be NULL. */
rx_goal rx_goal_of(rx_pool *pool, const rx_fix_request *request, const rx_model *source,
                   const rx_width *lengths);
rx_proof rx_prove_fix(rx_pool *pool, const rx_fix_request *request, const rx_goal *goal,
                      rx_text pattern);

/* obstacle.c */
/* What the attempts ran into. */
typedef struct {
    bool is_sound; /* the old pattern passes the proof itself */
    bool keeps_final_newline, folds_lengths, pads;
    bool too_large, nothing_left, is_inexact, misleads_validator;
    const rx_example *lost_example;
    const rx_dialect *slow_target;
} rx_failures;

/* What rules out any attempt; NULL if nothing does. The source does not refuse the pattern. */
const char *rx_find_obstacle(rx_arena *arena, rx_pool *pool, const rx_fix_request *request,
                             const rx_model *source);
/* NULL if the pattern is not at fault. */
const char *rx_describe_failures(rx_arena *arena, const rx_fix_request *request,
                                 const rx_failures *failures);

#endif
