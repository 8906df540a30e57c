/* Turns what a reader knows of an entry into findings, which every format then shows. */
#ifndef RX_CHECK_REMARKS_H
#define RX_CHECK_REMARKS_H

#include "report/report.h"

/* For an entry that is built at run time: "unknown" and a note, for each target. */
const rx_analysis *rx_runtime_results(rx_arena *arena, const rx_entry *entry,
                                      const rx_dialect *const *targets, size_t count);
/* `results` with the entry's own help and remark in each. The analysis knew of no remark, so
 * "same" becomes "unknown". */
const rx_analysis *rx_add_remark(rx_arena *arena, const rx_entry *entry, const rx_analysis *results,
                                 size_t count);

/* Adds a general note for each target that takes a grammar or a structural tag. */
void rx_add_opaque_notes(rx_arena *arena, rx_constraint_outcome *outcome);
/* Builds a new list of findings, as the old one may belong to the cache. */
void rx_insert_finding(rx_arena *arena, rx_analysis *result, rx_finding added);

#endif
