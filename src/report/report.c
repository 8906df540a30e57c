#include "report/report.h"

#include "report/terminal.h"

void rx_report_start(rx_report *report) {
    report->state = rx_arena_alloc(&report->arena, 1, report->format->state_size);
}

static void note_severity(rx_report *report, rx_severity severity) {
    if (severity > report->worst) {
        report->worst = severity;
    }
}

void rx_report_add_outcome(rx_report *report, const rx_outcome *outcome) {
    for (size_t i = 0; i < report->target_count; i++) {
        note_severity(report, outcome->results[i].severity);
    }
    for (size_t i = 0; i < outcome->keyword_findings.count; i++) {
        note_severity(report, outcome->keyword_findings.items[i].finding.severity);
    }
    report->format->add_outcome(report, outcome);
    report->entry_count++;
}

void rx_report_add_error(rx_report *report, const rx_input_error *error) {
    if (report->format->add_error) {
        report->format->add_error(report, error);
    }
    report->error_count++;
}

void rx_report_finish(rx_report *report) {
    report->format->finish(report);
}

void rx_report_free(rx_report *report) {
    rx_buffer_free(&report->out);
    rx_arena_free(&report->arena);
}

void rx_report_add_scope(rx_report *report) {
    rx_add_count(&report->out, report->entry_count, "pattern");
    if (report->file_count) {
        rx_buffer_add_string(&report->out, " in ");
        rx_add_count(&report->out, report->file_count, "file");
    }
}

void rx_report_add_error_count(rx_report *report) {
    if (report->error_count) {
        rx_buffer_add_string(&report->out, "Some input was not checked because of ");
        rx_add_count(&report->out, report->error_count, "error");
        rx_buffer_add_string(&report->out, " in reading it.\n");
    }
}

void rx_report_add_nothing_found(rx_report *report) {
    if (!report->error_count) {
        rx_buffer_add_string(&report->out, "Found ");
        rx_report_add_scope(report);
        rx_buffer_add_string(&report->out, ".\n");
    }
}
