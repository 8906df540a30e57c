/* Lists the decisions that a lock still needs, and those that it no longer does. */
#include "base/buffer.h"
#include "project/lock/drift.h"
#include "project/lock/wording.h"

static void list_unreviewed(rx_arena *arena, const rx_lock_file *file, rx_severity level,
                            rx_drifts *drifts) {
    for (size_t i = 0; i < file->entries.count; i++) {
        const rx_lock_entry *entry = file->entries.items[i];
        for (size_t j = 0; j < entry->results.count; j++) {
            const rx_lock_result *result = &entry->results.items[j];
            if (rx_lock_is_difference(result) && result->finding->level >= level &&
                result->decision.kind == RX_DECISION_UNREVIEWED) {
                RX_PUSH(arena, *drifts,
                        (rx_drift){RX_DRIFT_UNREVIEWED,
                                   rx_lock_describe_result(arena, entry, result), file->path, entry,
                                   .target = result->finding->target,
                                   .witnesses = result->finding->witnesses});
            }
        }
    }
}

void rx_lock_list_unreviewed(rx_arena *arena, const rx_lock *lock, rx_severity level,
                             rx_drifts *drifts) {
    for (size_t i = 0; i < lock->files.count; i++) {
        list_unreviewed(arena, lock->files.items[i], level, drifts);
    }
    list_unreviewed(arena, &lock->order, level, drifts);
}

static void list_dropped(rx_arena *arena, const rx_lock_file *file, rx_drifts *drifts) {
    for (size_t i = 0; i < file->entries.count; i++) {
        const rx_lock_entry *entry = file->entries.items[i];
        for (size_t j = 0; !entry->is_left_out && j < entry->results.count; j++) {
            const rx_lock_result *result = &entry->results.items[j];
            rx_decision made =
                rx_decision_is_made(result->decision) ? result->decision : result->previous;
            if (!rx_decision_is_made(made) || result->is_inherited ||
                (result->twin && (rx_decision_is_made(result->twin->decision) ||
                                  rx_decision_is_made(result->twin->previous)))) {
                continue;
            }
            const char *message =
                rx_format(arena, "the decision on %s on %s, as that difference is gone",
                          rx_lock_subject(arena, entry, result),
                          rx_text_or_none(arena, result->finding->target));
            rx_buffer words = {0};
            rx_buffer_format(&words, "%s%s", rx_decision_names[made.kind],
                             made.reason.length ? ": " : "");
            rx_buffer_add(&words, made.reason);
            RX_PUSH(arena, *drifts,
                    (rx_drift){RX_DRIFT_DROPPED, message, file->path, entry,
                               .target = result->finding->target,
                               .before = rx_buffer_finish(&words, arena)});
        }
    }
}

rx_drifts rx_lock_list_dropped(rx_arena *arena, const rx_lock *old) {
    rx_drifts drifts = {0};
    for (size_t i = 0; i < old->files.count; i++) {
        list_dropped(arena, old->files.items[i], &drifts);
    }
    list_dropped(arena, &old->order, &drifts);
    return drifts;
}
