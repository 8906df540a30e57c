/* --format concise: one line for each message, and nothing else, for editors and grep. */
#include "report/diagnostics.h"

static void write_message(rx_report *report, rx_arena *scratch, const rx_digest *digest) {
    (void)scratch;
    rx_show_concisely(&report->out, report->color, digest);
}

const rx_report_format rx_concise_format = {
    .state_size = sizeof(rx_diagnostics),
    RX_DIAGNOSING,
    .write_digest = write_message,
    .finish = rx_diagnostics_free,
};
