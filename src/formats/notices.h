/* What a project has skipped or left out: its counts in a report, and the notices on it. */
#ifndef RX_FORMATS_NOTICES_H
#define RX_FORMATS_NOTICES_H

#include "project/skipped_files.h"
#include "report/report.h"

void rx_report_count_skipped(rx_report *report, const rx_skipped_files *skipped);
/* Gives a notice for each of the file's models that reach no LLM, unless the format lists them. */
void rx_report_log_unsent(const rx_report *report, const rx_input *input, rx_log *log);
/* After the end: gives what was skipped or left out as notices, unless the output has had it. */
void rx_report_log_skipped(const rx_report *report, rx_log *log);

#endif
