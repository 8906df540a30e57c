/* Finds the nodes of a tree by their places. */
#ifndef RX_PROJECT_REWRITE_TREE_PLACES_H
#define RX_PROJECT_REWRITE_TREE_PLACES_H

#include "adapt/tree.h"

/* The child of `node` in the place that member `number` has in `other`. `node` and the result may
 * be NULL. */
rx_tree *rx_child_like(const rx_tree *node, const rx_tree *other, size_t number);
/* The last node on the way. `*pointer` becomes what is left of that way. */
rx_tree *rx_follow_pointer(rx_tree *node, rx_text *pointer);
/* NULL if it leads nowhere. */
rx_tree *rx_tree_at_pointer(rx_tree *node, rx_text pointer);
/* The part of the input that it is, or was copied or made from. NULL if there is none. */
const rx_input_part *rx_own_part(const rx_tree *node);

#endif
