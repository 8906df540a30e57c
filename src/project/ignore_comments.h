/* The `rxcompat: ignore[RULE, ...]` comments of one file. */
#ifndef RX_PROJECT_IGNORE_COMMENTS_H
#define RX_PROJECT_IGNORE_COMMENTS_H

#include "base/text_map.h"
#include "check/outcome.h"

typedef struct rx_ignore_comment rx_ignore_comment;

typedef struct {
    rx_arena arena;
    const rx_source_file *file;
    RX_VECTOR(rx_ignore_comment *) all;
    rx_text_map by_line, by_member;
} rx_ignore_comments;

void rx_read_ignore_comments(rx_ignore_comments *comments, const rx_input *input);
/* Suppresses the findings that a comment names, which then counts as used. */
void rx_apply_ignore_comments(rx_ignore_comments *comments, rx_outcome *outcome);
/* Adds to `uses` which comments of other files have served a model that imports from there. */
void rx_note_imported_uses(rx_ignore_comments *comments, rx_arena *arena, rx_text_map *uses);
/* Counts those of them as used that this file has. */
void rx_take_imported_uses(rx_ignore_comments *comments, const rx_text_map *uses);
/* What is wrong with the comments once every item has been seen, in file order. */
rx_findings rx_ignore_comment_faults(rx_ignore_comments *comments);
void rx_ignore_comments_free(rx_ignore_comments *comments);

#endif
