/* Finds the one backend that serves most of the requests of a run. */
#ifndef RX_PROJECT_BACKEND_RANKING_H
#define RX_PROJECT_BACKEND_RANKING_H

#include "cli/run.h"

typedef struct rx_score rx_score;

/* Zeroed, it is ready. It lives in the run's arena. */
typedef struct {
    RX_VECTOR(rx_score *) scores;
    size_t request_count;
    rx_arena input_arena;
    rx_marks met;              /* the requests of the current input */
    rx_text_map models;        /* the numbers of those that are models */
    rx_dialects behind_server; /* for the current input; empty if its targets have no server */
    rx_bench trial;
} rx_adviser;

/* Each judges on the run's targets, as rx_judge and rx_judge_constraint do, and keeps score. */
rx_severity rx_judge_and_score(rx_adviser *adviser, rx_run *run, rx_arena *scratch,
                               rx_outcome *outcome);
rx_constraint_outcome rx_judge_and_score_constraint(rx_adviser *adviser, rx_run *run,
                                                    rx_arena *scratch,
                                                    const rx_constraint *constraint);
void rx_adviser_forget_input(rx_adviser *adviser);
rx_advice rx_advise(const rx_adviser *adviser, rx_run *run);

#endif
