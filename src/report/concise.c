/* --format concise: one line for each message, and nothing else, for editors and grep. */
#include <string.h>

#include "report/diagnostics.h"
#include "report/terminal.h"

static void write_message(rx_report *report, rx_arena *scratch, const rx_digest *digest) {
    (void)scratch;
    rx_buffer *out = &report->out;
    rx_show_place(out, report->color, digest->path, digest->start);
    rx_show_label(out, report->color, digest->severity, digest->rule->name);
    rx_show_headline(out, digest);
    for (size_t i = 0; i < digest->details.count; i++) {
        const rx_detail *detail = &digest->details.items[i];
        if (strcmp(detail->label, "also") == 0) {
            rx_buffer_add_string(out, "; ");
            rx_show_detail(out, detail);
        }
    }
    rx_buffer_add_byte(out, '\n');
}

static void add_outcome(rx_report *report, const rx_outcome *outcome) {
    rx_diagnose(report, outcome, write_message);
}

static void add_file_finding(rx_report *report, const rx_file_finding *found) {
    rx_diagnose_file(report, found, write_message);
}

const rx_report_format rx_concise_format = {sizeof(rx_diagnostics), add_outcome, NULL,
                                            rx_diagnostics_free, add_file_finding};
