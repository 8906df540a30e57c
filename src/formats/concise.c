/* --format concise: one line for each message, and nothing else, for editors and grep. */
#include "formats/formats.h"
#include "report/check_output.h"

static void write_message(rx_report *report, const rx_diagnostic *diagnostic) {
    rx_show_concisely(&report->out, report->color, diagnostic);
}

const rx_report_format rx_concise_format = {
    .state_size = sizeof(rx_check_output),
    RX_CHECK_OUTPUT,
    .write_diagnostic = write_message,
    .finish = rx_check_output_free,
};
