/* The output of `check`: messages in the manner of a compiler. */
#include <string.h>

#include "report/diagnostics.h"
#include "report/snippet.h"

enum { WITNESS_LABEL_WIDTH = sizeof "cannot emit " - 1 };

static void write_detail(rx_report *report, size_t margin, const rx_detail *detail) {
    rx_buffer *out = &report->out;
    rx_add_repeated(out, ' ', margin);
    rx_set_ink(out, report->color, RX_INK_MARGIN);
    rx_buffer_add_byte(out, '=');
    rx_set_ink(out, report->color, RX_INK_PLAIN);
    rx_buffer_format(out, " %s: ", detail->label);
    rx_pad(out, strlen(detail->label), detail->witness ? WITNESS_LABEL_WIDTH : 0);
    rx_show_detail(out, detail);
    rx_buffer_add_byte(out, '\n');
}

static void write_message(rx_report *report, rx_arena *scratch, const rx_digest *digest) {
    (void)scratch;
    rx_buffer *out = &report->out;
    rx_show_place(out, report->color, digest->path, digest->start);
    rx_show_label(out, report->color, digest->severity, digest->rule->name);
    rx_show_string(out, digest->headline);
    rx_buffer_add_byte(out, '\n');
    rx_snippet snippet = {digest->file, digest->span, digest->severity, digest->reason};
    size_t margin = rx_show_snippet(out, report->color, &snippet);
    for (size_t i = 0; i < digest->details.count; i++) {
        write_detail(report, margin, &digest->details.items[i]);
    }
    rx_buffer_add_byte(out, '\n');
}

static void add_outcome(rx_report *report, const rx_outcome *outcome) {
    rx_diagnose(report, outcome, write_message);
}

static void add_file_finding(rx_report *report, const rx_file_finding *found) {
    rx_diagnose_file(report, found, write_message);
}

const rx_report_format rx_text_format = {sizeof(rx_diagnostics), add_outcome, NULL,
                                         rx_diagnostics_finish, add_file_finding};
