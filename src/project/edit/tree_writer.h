/* Writes a tree over the document that it was derived from. Nothing here proves the result. */
#ifndef RX_PROJECT_EDIT_TREE_WRITER_H
#define RX_PROJECT_EDIT_TREE_WRITER_H

#include "adapt/tree.h"
#include "project/edit/written_value.h"

/* A value that has to be kept as it is, or else the edits are of no use. */
typedef struct {
    const rx_written_value *old;
    const rx_tree *wanted; /* NULL if it has no place in the tree */
    const char *reason;
} rx_kept_value;

typedef struct {
    rx_edits edits;
    RX_VECTOR(rx_kept_value) kept;
} rx_overwriting;

/* What is embedded must have become a string. The result lives in `arena`. */
rx_overwriting rx_write_over(rx_arena *arena, const rx_written_document *document,
                             const rx_tree *tree);

#endif
