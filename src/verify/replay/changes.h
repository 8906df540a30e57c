/* What differs between two records. */
#ifndef RX_VERIFY_REPLAY_CHANGES_H
#define RX_VERIFY_REPLAY_CHANGES_H

#include "verify/replay/record.h"

typedef enum {
    RX_SHIFT_WORSE,
    RX_SHIFT_BETTER,
    RX_SHIFT_CHANGED, /* it fails in another way */
    RX_SHIFT_ADDED,
    RX_SHIFT_MISSING,
    RX_SHIFT_COUNT,
} rx_shift_kind;

typedef struct {
    rx_shift_kind kind;
    const rx_replayed *subject; /* as it is after, unless it is missing */
    bool is_edited;
    const rx_trial *before, *after; /* NULL on a side where it did not run; not both */
} rx_shift;

typedef struct {
    RX_VECTOR(rx_shift) shifts;
    size_t counts[RX_SHIFT_COUNT], unchanged;
    RX_VECTOR(const char *) warnings; /* why the runs may not be comparable */
} rx_record_changes;

/* The result lives in `arena`, and borrows from both. */
rx_record_changes rx_compare_records(rx_arena *arena, const rx_record *before,
                                     const rx_record *after);

#endif
