/* A large schema has one fault in many places, and people need to read of it only once. */
#ifndef RX_REPORT_FOLD_H
#define RX_REPORT_FOLD_H

#include "base/text_map.h"
#include "report/diagnostic.h"

#define RX_OTHER_PLACES_LABEL "also at"

/* Equal for messages with the same rule, level, keyword, targets and reasons. */
rx_text rx_message_key(rx_arena *arena, const rx_message *message);

/* The first of the messages that say the same. */
typedef struct rx_fold {
    struct rx_fold *next;

    /* Private. */
    struct rx_fold_repeats *repeats; /* may be NULL */
    uint32_t finding, message;       /* where its messages are gathered from, and which it is */
} rx_fold;

typedef struct {
    rx_fold *first;
    /* Of all messages, folded or not. */
    size_t message_count, hidden_notes;
    size_t by_severity[RX_SEVERITY_ERROR + 1];

    /* Private. */
    const rx_outcome *outcome;
    bool with_notes;
    rx_fold *last;
    rx_text_map by_hash;
} rx_folds;

/* The messages of an outcome. Those of a pattern are never folded together. */
rx_folds rx_fold_messages(rx_arena *arena, const rx_outcome *outcome, bool with_notes);
/* It lists the other places. */
rx_diagnostic rx_diagnose_fold(rx_arena *arena, const rx_folds *folds, const rx_fold *fold);

#endif
