/* The output of `check`: messages in the manner of a compiler. */
#include "report/diagnostics.h"
#include "report/snippet.h"

enum { BARE_MARGIN = 4 };

static void write_message(rx_report *report, rx_arena *scratch, const rx_digest *digest) {
    (void)scratch;
    rx_buffer *out = &report->out;
    rx_show_place(out, report->color, digest->path, digest->start);
    rx_show_label(out, report->color, digest->severity, digest->rule->name);
    size_t margin = BARE_MARGIN;
    if (digest->file) {
        rx_show_string(out, digest->headline);
        rx_buffer_add_byte(out, '\n');
        rx_snippet snippet = {digest->file, digest->span, digest->severity, digest->reason};
        margin = rx_show_snippet(out, report->color, &snippet);
    } else {
        rx_show_headline(out, digest);
        rx_buffer_add_byte(out, '\n');
    }
    rx_show_details(out, report->color, margin, &digest->details);
    rx_buffer_add_byte(out, '\n');
}

const rx_report_format rx_text_format = {
    .state_size = sizeof(rx_diagnostics),
    RX_DIAGNOSING,
    .write_digest = write_message,
    .folds = true,
    .finish = rx_diagnostics_finish,
};
