/* The output of `check`: messages in the manner of a compiler. */
#include "report/check_output.h"
#include "report/moves.h"
#include "report/snippet.h"

enum { BARE_MARGIN = 4 };

static void write_message(rx_report *report, const rx_diagnostic *diagnostic) {
    rx_buffer *out = &report->out;
    rx_show_place(out, report->color, diagnostic->path, diagnostic->start);
    rx_show_label(out, report->color, diagnostic->severity, diagnostic->rule->name);
    size_t margin = BARE_MARGIN;
    if (diagnostic->file) {
        rx_show_between(out, "", diagnostic->headline, "\n");
        rx_snippet snippet = {diagnostic->file, diagnostic->span, diagnostic->severity,
                              diagnostic->reason};
        margin = rx_show_snippet(out, report->color, &snippet);
    } else {
        rx_show_headline(out, diagnostic);
        rx_buffer_add_byte(out, '\n');
    }
    rx_show_details(out, report->color, margin, &diagnostic->details);
    rx_buffer_add_byte(out, '\n');
}

const rx_report_format rx_text_format = {
    .state_size = sizeof(rx_check_output),
    RX_CHECK_OUTPUT,
    .write_diagnostic = write_message,
    .folds = true,
    .write_move = rx_show_move,
    .finish = rx_check_output_finish,
};
