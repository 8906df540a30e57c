/* --format concise: one line for each message, and nothing else, for editors and grep. */
#include "report/diagnostics.h"

static void write_message(rx_report *report, rx_arena *scratch, const rx_digest *digest) {
    (void)scratch;
    rx_show_concisely(&report->out, report->color, digest);
}

static void add_outcome(rx_report *report, const rx_outcome *outcome) {
    rx_diagnose(report, outcome, write_message);
}

static void add_constraint(rx_report *report, const rx_constraint_outcome *outcome) {
    rx_diagnose_constraint(report, outcome, write_message, false);
}

static void add_file_finding(rx_report *report, const rx_file_finding *found) {
    rx_diagnose_file(report, found, write_message);
}

const rx_report_format rx_concise_format = {
    sizeof(rx_diagnostics), add_outcome,      NULL,
    rx_diagnostics_free,    add_file_finding, add_constraint};
