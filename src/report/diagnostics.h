/* What the formats of `check` share: which messages are written, and the summary. */
#ifndef RX_REPORT_DIAGNOSTICS_H
#define RX_REPORT_DIAGNOSTICS_H

#include "document/text_map.h"
#include "report/digest.h"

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
} rx_diagnostics;

typedef void rx_digest_writer(rx_report *report, rx_arena *scratch, const rx_digest *digest);

/* Calls `writer` for each message about the outcome that has not been written yet. */
void rx_diagnose(rx_report *report, const rx_outcome *outcome, rx_digest_writer *writer);
/* With `folds`, messages that differ only in their place are written once. */
void rx_diagnose_constraint(rx_report *report, const rx_constraint_outcome *outcome,
                            rx_digest_writer *writer, bool folds);
void rx_diagnose_file(rx_report *report, const rx_file_finding *found, rx_digest_writer *writer);
/* Each frees the state; the second also appends the summary. */
void rx_diagnostics_free(rx_report *report);
void rx_diagnostics_finish(rx_report *report);

#endif
