/* Makes a JSON or YAML file spell a tree that was derived from it. What stays keeps its bytes, what
 * moves keeps its spelling and comments, and what is new follows the file's habits. */
#ifndef RX_PROJECT_EDIT_TREE_EDITS_H
#define RX_PROJECT_EDIT_TREE_EDITS_H

#include "adapt/tree.h"
#include "check/remedy.h"

/* Why a place, given by its pointer, cannot be changed. */
typedef struct {
    rx_text pointer;
    const char *reason;
} rx_obstacle;

typedef RX_VECTOR(rx_obstacle) rx_obstacles;

typedef struct {
    rx_edits edits; /* of no use if there is an obstacle */
    rx_obstacles obstacles;
} rx_tree_edits;

/* `root` is the file's only document, which the parts of `tree` lead into. Unless there is an
 * obstacle, the edited text has been read back, equals the tree and has every comment. */
rx_tree_edits rx_edits_for_tree(rx_arena *arena, const rx_source_file *file, const rx_value *root,
                                const rx_tree *tree);
/* The tree of `value`, with the JSON of its strings unpacked wherever `like` has that embedded.
 * NULL if it has none. */
rx_tree *rx_tree_like(rx_arena *arena, const rx_value *value, const rx_tree *like);

#endif
