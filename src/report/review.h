/* What was read, set against a lock: for `lock`, and for the release review in `audit`. */
#ifndef RX_REPORT_REVIEW_H
#define RX_REPORT_REVIEW_H

#include "base/buffer.h"
#include "project/lock_builder.h"

typedef struct {
    const char *file; /* from the working directory; NULL if it has none */
    const rx_lock_entry *entry;
    const rx_lock_result *result;
} rx_review_row;

typedef RX_VECTOR(rx_review_row) rx_review_rows;

/* One for each difference. */
rx_review_rows rx_review_differences(rx_arena *arena, const rx_review *review);
/* Such as "3 differences, 1 unreviewed". */
const char *rx_review_tally(rx_arena *arena, const rx_review_rows *rows);

typedef struct {
    const char *label, *text;
} rx_review_fact;

typedef RX_VECTOR(rx_review_fact) rx_review_facts;

/* The lock's model and versions, and how it stands. */
rx_review_facts rx_review_list_facts(rx_arena *arena, const rx_review *review,
                                     const rx_review_rows *rows);
/* A pattern itself; for anything else its id or its pointer, which may be empty. */
rx_text rx_review_label(const rx_lock_entry *entry);
/* A reason, with spaces for its line breaks. */
const char *rx_review_one_line(rx_arena *arena, rx_text reason);
/* The decision that was made before the difference changed; NULL if there is none to show. */
const char *rx_review_previous(rx_arena *arena, const rx_lock_result *result);

typedef struct {
    const rx_review *review;
    bool is_check, is_new, is_written;
    rx_drifts unreviewed; /* those that fail the run */
} rx_lock_summary;

void rx_show_lock_summary(rx_buffer *out, bool color, const rx_lock_summary *summary);
void rx_show_lock_summary_as_json(rx_buffer *out, const rx_lock_summary *summary);

#endif
