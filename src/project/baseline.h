/* Suppresses the findings that the lock of a file holds: as a baseline all that it records, and
 * otherwise those that have a decision. */
#ifndef RX_PROJECT_BASELINE_H
#define RX_PROJECT_BASELINE_H

#include "check/check.h"
#include "check/resolution.h"
#include "project/files.h"

void rx_apply_baseline(rx_project_file *file, const rx_check_options *options, rx_arena *arena,
                       rx_outcome *outcome);
/* Whether `site` records that order dependence at that level. */
bool rx_lock_records_order(rx_arena *arena, const rx_lock_site *site,
                           const rx_resolution *resolution, rx_severity level);

#endif
