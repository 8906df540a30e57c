/* How messages name the entries and the results of a lock. */
#ifndef RX_PROJECT_LOCK_WORDING_H
#define RX_PROJECT_LOCK_WORDING_H

#include "project/lock/lock.h"

/* `text` as a string, or "none" if it is empty. */
const char *rx_text_or_none(rx_arena *arena, rx_text text);
/* Such as "pattern" or "schema". */
const char *rx_lock_noun(const rx_lock_entry *entry);
/* Such as "the pattern" or "'multipleOf' at /step". */
const char *rx_lock_subject(rx_arena *arena, const rx_lock_entry *entry,
                            const rx_lock_result *result);
/* Such as "narrower (warning: dot)". */
rx_text rx_lock_outcome(rx_arena *arena, const rx_lock_result *result);
/* Such as "'multipleOf' at /step on outlines@0.2.14: ignored (error: ignored-keyword)". */
const char *rx_lock_describe_result(rx_arena *arena, const rx_lock_entry *entry,
                                    const rx_lock_result *result);

#endif
