/* What the formats of `check` share: which messages are written, and the summary. */
#ifndef RX_REPORT_CHECK_OUTPUT_H
#define RX_REPORT_CHECK_OUTPUT_H

#include "base/text_map.h"
#include "report/diagnostic.h"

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
void rx_diagnose(rx_report *report, const rx_outcome *outcome);
void rx_diagnose_constraint(rx_report *report, const rx_constraint_outcome *outcome);
void rx_diagnose_file(rx_report *report, const rx_file_finding *found);
/* Those three, as members of an rx_report_format. */
#define RX_DIAGNOSING                                                                              \
    .add_outcome = rx_diagnose, .add_constraint = rx_diagnose_constraint,                          \
    .add_file_finding = rx_diagnose_file

/* Each frees the state; the second also appends the summary. */
void rx_check_output_free(rx_report *report);
void rx_check_output_finish(rx_report *report);

#endif
