/* Turns what a reader knows of an entry into findings, which every format then shows. */
#ifndef RX_CLI_REMARKS_H
#define RX_CLI_REMARKS_H

#include "analysis/result.h"
#include "inventory/entry.h"

/* For an entry that is built at run time: "unknown" and a note, for each target. */
const rx_result *rx_runtime_results(rx_arena *arena, const rx_entry *entry,
                                    const rx_dialect *const *targets, size_t count);
/* `results` with the entry's own help and remark in each. The analysis knew of no remark, so
 * "same" becomes "unknown". */
const rx_result *rx_add_remark(rx_arena *arena, const rx_entry *entry, const rx_result *results,
                               size_t count);

#endif
