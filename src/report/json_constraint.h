/* The parts of --format json that are about whole constraints. */
#ifndef RX_REPORT_JSON_CONSTRAINT_H
#define RX_REPORT_JSON_CONSTRAINT_H

#include "report/json_frame.h"

/* "target", and for an `auto` also "requested" and "fallback_reason". */
void rx_json_target_members(rx_buffer *out, const rx_dialect *requested, const rx_route *route);
/* The members of a top-level finding that follow its "id". */
void rx_json_keyword_members(rx_buffer *out, const rx_source_file *file,
                             const rx_dialect *requested, const rx_keyword_finding *found);
void rx_json_add_constraint(rx_report *report, const rx_constraint_outcome *outcome);

#endif
