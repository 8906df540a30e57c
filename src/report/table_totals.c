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
        const rx_dialect *target = report->targets[i];
        rx_pad(&report->out, id_width(target), rx_table_column_width(target));
        rx_show_string(&report->out, rx_dialect_describe(target)->id);
    }
    rx_buffer_add_byte(&report->out, '\n');
}

static void add_share(rx_report *report, size_t target, size_t part, size_t whole) {
    int width = (int)(rx_table_column_width(report->targets[target]) - (sizeof " 100%" - 1));
    rx_buffer_format(&report->out, "%*zu %3zu%%", width, part, rx_percent(part, whole));
}

static void write_grade(rx_report *report, const rx_totals *totals, rx_grade grade) {
    if (grade >= RX_VERDICT_COUNT && !rx_totals_have(totals, grade)) {
        return;
    }
    const char *name = grade == RX_GRADE_IGNORED ? RX_IGNORED_CELL : rx_grade_name(grade);
    start_line(report, grade == RX_GRADE_NOT_ANALYSABLE ? "at run time" : name);
    for (size_t i = 0; i < totals->count; i++) {
        add_share(report, i, totals->items[i].grades[grade], totals->items[i].count);
    }
    rx_buffer_add_byte(&report->out, '\n');
}

void rx_write_pattern_totals(rx_report *report, const rx_totals *totals) {
    if (!totals->count) {
        return;
    }
    write_heading(report, "VERDICT", totals->count);
    for (size_t i = 0; i < RX_GRADE_COUNT; i++) {
        write_grade(report, totals, rx_grade_at(i));
    }
    rx_buffer_add_string(&report->out, "  WORST FINDING\n");
    for (int severity = RX_SEVERITY_NOTE; severity <= RX_SEVERITY_ERROR; severity++) {
        start_line(report, rx_severity_name((rx_severity)severity));
        for (size_t i = 0; i < totals->count; i++) {
            add_share(report, i, totals->items[i].severities[severity], totals->items[i].count);
        }
        rx_buffer_add_byte(&report->out, '\n');
    }
    rx_buffer_add_byte(&report->out, '\n');
}

void rx_write_standing_totals(rx_report *report, const rx_standing_totals *totals) {
    if (!totals->count) {
        return;
    }
    write_heading(report, report->other_count ? "CONSTRAINTS" : "SCHEMAS", totals->count);
    for (int kind = 0; kind < RX_STANDING_COUNT; kind++) {
        if (!rx_standing_totals_show(totals, kind)) {
            continue;
        }
        start_line(report, rx_standing_name(kind));
        for (size_t i = 0; i < totals->count; i++) {
            add_share(report, i, totals->items[i].kinds[kind], totals->items[i].count);
        }
        rx_buffer_add_byte(&report->out, '\n');
    }
    rx_buffer_add_byte(&report->out, '\n');
}
