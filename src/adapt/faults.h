/* Judges one constraint, and ties its findings to the nodes that they are about. */
#ifndef RX_ADAPT_FAULTS_H
#define RX_ADAPT_FAULTS_H

#include "adapt/rules.h"

typedef struct {
    RX_VECTOR(rx_schema_fault)
    faults;           /* the outer schemas first; `schema` is NULL for the request */
    bool is_refused;  /* by a hosted service */
    bool is_outdated; /* the place of a fault has changed since the root was tied */
} rx_judgement;

/* Gives each node under `root` its value and its parent. Both have the same shape. `number` is the
 * `tie` of its store. Returns false if the root has changed in this round. */
bool rx_tie_to_values(rx_tree *root, const rx_value *value, unsigned number);
/* Has each pattern among `items` read as the one of `originals` that it comes from. */
void rx_read_as_originals(const rx_adapter *a, const rx_item *items, size_t count);
/* `items` are the constraint and its patterns. `root` is tied to its values, and may be NULL if it
 * has none. Notes are left out. The words of the faults live in `arena`. */
rx_judgement rx_judge(rx_arena *arena, rx_checker *checker, const rx_item *items, size_t count,
                      rx_tree *root);
void rx_judgement_free(rx_judgement *j);
/* Marks what `schema` leads to as reached in `round`, and gives each its guard. */
void rx_mark_reached(rx_adapter *a, rx_tree *schema, unsigned round);

/* shared_root.c, for the schema at hand while others of its root have changed in the same round. */
/* Lists it and all that its references lead to. Returns whether those are as they were judged. */
bool rx_list_if_unchanged(rx_adapter *a, rx_arena *arena, rx_trees *reached);

#endif
