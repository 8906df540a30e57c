/* Finds what a lock recorded of the things that are read now. */
#ifndef RX_PROJECT_LOCK_MATCH_H
#define RX_PROJECT_LOCK_MATCH_H

#include "project/lock/lock.h"

/* Makes twins of the entries of one file: by content, then by id and pointer; but an id or a key
 * that is still there keeps its entry, and a tool has only entries of its own name. Each entry gets
 * at most one, so a second copy has none. */
void rx_lock_match_entries(const rx_lock_entries *old, const rx_lock_entries *fresh);
/* The same for results: by what they are about, then by target, whose versions may differ. */
void rx_lock_match_results(rx_lock_entry *old, rx_lock_entry *fresh);

/* Equal for two patterns that are judged alike; and for two that are also written at one place. */
rx_text rx_lock_pattern_key(rx_arena *arena, const rx_lock_entry *entry);
rx_text rx_lock_origin_key(rx_arena *arena, const rx_lock_entry *entry);

/* Equal for two sorted files that hold the same things, as after a rename. */
rx_text rx_lock_file_content(rx_arena *arena, const rx_lock_file *file);

/* The next three take an entry that was just read, and one of its results that has a twin. */

/* Whether a decision on the twin is one on `result` too. */
bool rx_lock_is_same_difference(const rx_lock_entry *entry, const rx_lock_result *result);
/* Gives `result` that decision, or if it is another difference, keeps it as the previous one. */
void rx_lock_take_decision(const rx_lock_entry *entry, rx_lock_result *result);
/* Whether the twin records the finding of `result` that has this rule and level. */
bool rx_lock_holds(const rx_lock_entry *entry, const rx_lock_result *result, rx_text rule,
                   rx_severity level);

/* "vllm/xgrammar" for "vllm@0.33/xgrammar@0.2.8". */
rx_text rx_lock_without_versions(rx_arena *arena, rx_text target);

#endif
