#include "formats/notices.h"

#include "report/terminal.h"

void rx_report_count_skipped(rx_report *report, const rx_skipped_files *skipped) {
    report->unjudged.counts[RX_UNJUDGED_TEST_FILE] = skipped->counts[RX_SKIPPED_TEST];
    report->unjudged.counts[RX_UNJUDGED_MINIFIED_FILE] = skipped->counts[RX_SKIPPED_MINIFIED];
    report->unjudged.counts[RX_UNJUDGED_FOREIGN_GRAMMAR_FILE] =
        skipped->counts[RX_SKIPPED_FOREIGN_GRAMMAR];
}

void rx_report_log_unsent(const rx_report *report, const rx_input *input, rx_log *log) {
    for (size_t i = 0; !report->format->add_omission && i < input->unsent.count; i++) {
        rx_item item = input->unsent.items[i];
        if (!item.entry) {
            rx_omission left = rx_omission_of(log->arena, RX_OMITTED_UNSENT, item.constraint);
            rx_log_notice(log, "left out %s:%zu:%zu: %s", left.path, left.position.line,
                          left.position.column, left.message);
        }
    }
}

void rx_report_log_skipped(const rx_report *report, rx_log *log) {
    if (rx_unjudged_has_unsent(&report->unjudged) && !report->unjudged.is_written) {
        rx_buffer clause = {0};
        rx_add_unsent_clause(&clause, "left out ", &report->unjudged);
        rx_log_notice(log, "%s", clause.data);
        rx_buffer_free(&clause);
    }
    size_t foreign = report->unjudged.counts[RX_UNJUDGED_FOREIGN_GRAMMAR_FILE];
    if (foreign && !report->unjudged.is_written) {
        rx_log_notice(log, "skipped %zu grammar file%s for another tool", foreign,
                      foreign == 1 ? "" : "s");
    }
    size_t tests = report->unjudged.counts[RX_UNJUDGED_TEST_FILE];
    size_t minified = report->unjudged.counts[RX_UNJUDGED_MINIFIED_FILE];
    if ((tests || minified) && !report->unjudged.is_written) {
        rx_buffer files = {0};
        rx_add_count_if_any(&files, "", tests, "test file", minified ? " and " : "");
        rx_add_count_if_any(&files, "", minified, "minified file", "");
        rx_log_notice(log, "skipped %s", files.data);
        rx_buffer_free(&files);
    }
}
