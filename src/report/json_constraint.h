/* The parts of --format json that are about whole constraints. */
#ifndef RX_REPORT_JSON_CONSTRAINT_H
#define RX_REPORT_JSON_CONSTRAINT_H

#include "report/json_frame.h"

/* "target", and for an `auto` also "requested" and "fallback_reason". */
void rx_json_target_members(rx_buffer *out, const rx_result *result);
/* Adds a finding about a keyword to the top-level `list`. */
void rx_json_add_keyword_finding(rx_spool *list, const rx_outcome *outcome,
                                 const rx_finding *finding);
void rx_json_add_constraint(rx_report *report, const rx_outcome *outcome);

#endif
