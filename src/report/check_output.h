/* What the formats of `check` share: which messages are written, and the summary. */
#ifndef RX_REPORT_CHECK_OUTPUT_H
#define RX_REPORT_CHECK_OUTPUT_H

#include "base/text_map.h"
#include "report/diagnostic.h"
#include "report/report.h"

/* The state of such a format, or its first member. */
typedef struct {
    size_t shown[RX_SEVERITY_ERROR + 1];
    size_t hidden_notes;
    size_t suppressed, suppressed_constraints; /* with such a finding */
    size_t fixable, narrowable; /* patterns that `fix` would mend, and `--narrow` besides */
    /* YAML aliases bring one place of a file up many times. */
    rx_arena file_arena;
    const char *file_name;
    rx_text_map said;
} rx_check_output;

/* Each calls the format's `write_diagnostic` for every message that has not been written yet. */
void rx_check_output_add_item(rx_report *report, const rx_report_item *item);
void rx_check_output_add_finding(rx_report *report, const rx_finding *finding);
/* Those two, as members of an rx_report_format. */
#define RX_CHECK_OUTPUT                                                                            \
    .add_item = rx_check_output_add_item, .add_finding = rx_check_output_add_finding

/* Each frees the state; the second also appends the summary. */
void rx_check_output_free(rx_report *report);
void rx_check_output_finish(rx_report *report);

#endif
