/* Finds the one backend, or the `auto`, that serves most of the requests of a run. */
#ifndef RX_PROJECT_BACKEND_RANKING_H
#define RX_PROJECT_BACKEND_RANKING_H

#include "check/resolution.h"
#include "project/file_check.h"

/* Zeroed, it is ready. It lives in the project's arena. */
typedef struct {
    RX_VECTOR(struct rx_score *) backends;
    size_t request_count;

    /* Of the current file. */
    rx_marks met;       /* its requests */
    rx_text_map models; /* the numbers of those that are models */
    bool checks_again;  /* as the outcomes of the run are not those of the candidates */
    rx_file_check candidates;
} rx_backend_scores;

/* Call these around the items of each file. */
void rx_scores_start_file(rx_backend_scores *scores, rx_project_file *file);
void rx_scores_end_file(rx_backend_scores *scores);
/* `outcome` is that of item `index`. Call it once that has been used, as it may check again. */
void rx_score_item(rx_backend_scores *scores, size_t index, const rx_outcome *outcome);
rx_backend_ranking rx_rank_backends(const rx_backend_scores *scores, rx_project *project);

#endif
