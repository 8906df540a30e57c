/* What was read, set against a lock: for `lock`, and for the release review in `audit`. */
#ifndef RX_FORMATS_REVIEW_H
#define RX_FORMATS_REVIEW_H

#include "project/lock/decide.h"
#include "project/lock_builder.h"
#include "report/diagnostic.h"

/* A difference, in words that any format can use. */
typedef struct {
    const char *file; /* from the working directory; NULL if it has none */
    rx_position position;
    rx_text label; /* a pattern itself, or else an id or a pointer; may be empty */
    const char *difference, *reason; /* each is one line */
    rx_decision_kind decision;
    const char *previous; /* the decision from before it changed; NULL if there is none to show */
} rx_review_row;

typedef RX_VECTOR(rx_review_row) rx_review_rows;

/* One for each difference. */
rx_review_rows rx_review_differences(rx_arena *arena, const rx_review *review);

typedef struct {
    size_t differences, unreviewed;
} rx_review_counts;

rx_review_counts rx_count_differences(const rx_lock *lock);
/* Such as "3 differences, 1 unreviewed". */
const char *rx_review_tally(rx_arena *arena, rx_review_counts counts);

/* The lock's model and versions, and how it stands. */
rx_details rx_review_list_facts(rx_arena *arena, const rx_review *review);
typedef struct {
    const rx_review *review;
    bool is_check, is_new, is_written;
    rx_drifts unreviewed; /* those that fail the run */
} rx_lock_summary;

void rx_show_lock_summary(rx_buffer *out, bool color, const rx_lock_summary *summary);
void rx_show_lock_summary_as_json(rx_buffer *out, const rx_lock_summary *summary);
/* The output of `decide`. `lock`, which is called `name`, has the decisions. */
void rx_show_decided(rx_buffer *out, const char *name, const rx_lock *lock, rx_decision decision,
                     const rx_decide_counts *counts);

#endif
