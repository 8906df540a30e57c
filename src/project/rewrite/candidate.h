/* What one run of adapt would make of a user's file, and which of its steps the file cannot take.
 * Only the schemas that a rule changed are taken over, so references, ids and definitions stay. */
#ifndef RX_PROJECT_REWRITE_CANDIDATE_H
#define RX_PROJECT_REWRITE_CANDIDATE_H

#include "adapt/adaptation.h"
#include "project/rewrite/standing.h"
#include "project/rewrite/targets.h"

typedef struct {
    const rx_adapt_step *step;
    const char *reason; /* NULL if the step was no rewrite to begin with, but a drop */
} rx_refused_step;

typedef struct {
    const rx_adaptation *adaptation;
    rx_tree *input, *wanted;
    RX_VECTOR(rx_refused_step) refused; /* `wanted` is of no use unless this is empty */

    /* Private. */
    rx_arena *arena;
    rx_text_map places, changed, holders;
    bool has_inner_ids;
} rx_candidate_tree;

/* `before` is the standing of `file`, which was adapted. The result lives in `arena`. */
rx_candidate_tree rx_make_candidate(rx_arena *arena, const rx_project_file *file,
                                    const rx_adaptation *adaptation, const rx_standing *before,
                                    const rx_referrers *referrers);
/* Refuses the steps nearest around `pointer`, or else all that may have led to the fault. */
void rx_refuse_steps_at(rx_candidate_tree *candidate, rx_text pointer, const char *reason);
/* Refuses the steps that bring a finding. `after` is the standing of the wanted tree. */
void rx_refuse_new_findings(rx_candidate_tree *candidate, const rx_standing *before,
                            const rx_standing *after);

#endif
