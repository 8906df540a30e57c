/* What is kept while one input is judged against one list of targets. */
#ifndef RX_CLI_BENCH_H
#define RX_CLI_BENCH_H

#include "check/routing.h"
#include "project/ignore_comments.h"

/* Set the first four; the rest starts zeroed. */
typedef struct {
    const rx_dialects *targets;
    rx_ignore_comments *comments;
    bool is_trial;       /* of targets that the user did not name, so no comment counts as used */
    bool lists_keywords; /* also those with which nothing is wrong */

    rx_router router;
    rx_arena arena;
    rx_marks said;          /* the findings so far, by their place and kind */
    rx_text_map said_kinds; /* their flags */
    bool is_matched;        /* with the lock */
    rx_text_map locked;     /* see baseline.c */
} rx_bench;

/* Call after each input. Leaves the comments alone. */
static inline void rx_bench_clear(rx_bench *bench) {
    rx_router_clear(&bench->router);
    rx_arena_free(&bench->arena);
    bench->said = (rx_marks){0};
    bench->said_kinds = bench->locked = (rx_text_map){0};
    bench->is_matched = false;
}

#endif
