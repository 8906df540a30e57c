/* What `check` says of a document, under the project's policy, by pointer. */
#ifndef RX_PROJECT_REWRITE_STANDING_H
#define RX_PROJECT_REWRITE_STANDING_H

#include "project/file_check.h"

/* A warning or an error. */
typedef struct {
    rx_text pointer, constraint; /* the second is the pointer of that */
    rx_rule_id rule;
    rx_severity severity;
    size_t column;
} rx_open_finding;

typedef RX_VECTOR(rx_text) rx_pointers;

typedef struct {
    RX_VECTOR(rx_open_finding) open;
    rx_text_map keywords;        /* the pointers of those that are about no pattern */
    RX_VECTOR(rx_text) patterns; /* the texts of the patterns that have the others */
    rx_pointers held;            /* a comment or the lock says that these are to stay */
    rx_pointers unwanted;        /* no rewrite is to start from these */
    size_t faulty_comments;
    bool fails;
} rx_standing;

/* The result lives in `arena`. */
rx_standing rx_standing_of(rx_arena *arena, rx_project_file *file);
/* Its patterns, as the keys of a map in `arena`. */
rx_text_map rx_flagged_patterns(rx_arena *arena, const rx_standing *standing);

#endif
