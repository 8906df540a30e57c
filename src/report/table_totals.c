#include "report/table_totals.h"

#include "report/terminal.h"

enum {
    CELL_WIDTH = sizeof "(different)" - 1,
    LABEL_WIDTH = sizeof "broken-json" - 1 + RX_TABLE_GAP,
};

static size_t id_width(const rx_dialect *target) {
    return rx_shown_width(rx_text_of(rx_dialect_describe(target)->id));
}

size_t rx_table_column_width(const rx_dialect *target) {
    return (id_width(target) > CELL_WIDTH ? id_width(target) : CELL_WIDTH) + RX_TABLE_GAP;
}

static void start_line(rx_report *report, const char *label) {
    rx_buffer_format(&report->out, "  %-*s", LABEL_WIDTH, label);
}

static void write_heading(rx_report *report, const char *label, size_t columns) {
    start_line(report, label);
    for (size_t i = 0; i < columns; i++) {
        const rx_dialect *target = report->targets.items[i];
        rx_pad(&report->out, id_width(target), rx_table_column_width(target));
        rx_show_string(&report->out, rx_dialect_describe(target)->id);
    }
    rx_buffer_add_byte(&report->out, '\n');
}

static void add_share(rx_report *report, size_t target, size_t part, size_t whole) {
    int width = (int)(rx_table_column_width(report->targets.items[target]) - (sizeof " 100%" - 1));
    rx_buffer_format(&report->out, "%*zu %3zu%%", width, part, rx_percent(part, whole));
}

static void write_labels(rx_report *report, const char *heading, const rx_totals *totals,
                         size_t usual) {
    write_heading(report, heading, totals->targets.count);
    RX_EACH_ROW(row, totals, usual) {
        const rx_label *label = &totals->labels[row];
        start_line(report, label->short_name ? label->short_name : label->name);
        for (size_t i = 0; i < totals->targets.count; i++) {
            add_share(report, i, totals->targets.items[i].labels[row],
                      totals->targets.items[i].count);
        }
        rx_buffer_add_byte(&report->out, '\n');
    }
}

static void write_severities(rx_report *report, const rx_totals *totals) {
    rx_buffer_add_string(&report->out, "  WORST FINDING\n");
    for (int severity = RX_SEVERITY_NOTE; severity <= RX_SEVERITY_ERROR; severity++) {
        start_line(report, rx_severity_name((rx_severity)severity));
        for (size_t i = 0; i < totals->targets.count; i++) {
            const rx_target_totals *target = &totals->targets.items[i];
            add_share(report, i, target->severities[severity], target->count);
        }
        rx_buffer_add_byte(&report->out, '\n');
    }
}

void rx_write_totals(rx_report *report, const rx_audit_totals *totals) {
    if (totals->patterns.labels) {
        write_labels(report, "VERDICT", &totals->patterns, RX_VERDICT_COUNT);
        write_severities(report, &totals->patterns);
        rx_buffer_add_byte(&report->out, '\n');
    }
    if (totals->constraints.labels) {
        write_labels(report, report->other_count ? "CONSTRAINTS" : "SCHEMAS", &totals->constraints,
                     RX_USUAL_CONSTRAINT_LABELS);
        rx_buffer_add_byte(&report->out, '\n');
    }
}
