/* --format markdown: totals, the matrix and the findings, as GitHub Flavored Markdown. */
#include <string.h>

#include "project/lock/wording.h"
#include "report/fold.h"
#include "report/review.h"
#include "report/sheet.h"
#include "report/terminal.h"

#define MARKUP "\\`*_[]<>|&~$:"

static void add_escaped(rx_buffer *out, rx_text shown) {
    for (size_t i = 0; i < shown.length; i++) {
        /* Only a colon that a word follows can be part of a link or an emoji. */
        bool is_plain = shown.data[i] == ':' && shown.data[i + 1] == ' ';
        rx_buffer_add_string(out, !is_plain && strchr(MARKUP, shown.data[i]) ? "\\" : "");
        rx_buffer_add_byte(out, shown.data[i]);
    }
}

static void add_prose(rx_buffer *out, const char *text) {
    rx_buffer shown = {0};
    rx_show_string(&shown, text);
    add_escaped(out, rx_buffer_text(&shown));
    rx_buffer_free(&shown);
}

static size_t longest_backtick_run(const char *text) {
    size_t longest = 0;
    for (const char *run = strchr(text, '`'); run; run = strchr(run, '`')) {
        size_t length = strspn(run, "`");
        longest = length > longest ? length : longest;
        run += length;
    }
    return longest;
}

/* `shown` is not empty. Only in a table does a code span take an escape, that of "|". */
static void add_code_span(rx_buffer *out, const char *shown, bool in_table) {
    size_t run = longest_backtick_run(shown);
    rx_add_repeated(out, '`', run + 1);
    rx_buffer_add_string(out, run ? " " : "");
    for (const char *byte = shown; *byte; byte++) {
        rx_buffer_add_string(out, in_table && *byte == '|' ? "\\" : "");
        rx_buffer_add_byte(out, *byte);
    }
    rx_buffer_add_string(out, run ? " " : "");
    rx_add_repeated(out, '`', run + 1);
}

static void add_code(rx_buffer *out, rx_text text, bool may_cut, bool in_table) {
    rx_buffer shown = {0};
    rx_buffer legend = {0};
    rx_show_value(&shown, text, may_cut, may_cut && !in_table ? &legend : NULL);
    /* Renderers disagree on whether the bar in \\| ends a cell. */
    if (in_table && strstr(shown.data, "\\|")) {
        rx_buffer_add_string(out, "<code>");
        add_escaped(out, rx_buffer_text(&shown));
        rx_buffer_add_string(out, "</code>");
    } else {
        add_code_span(out, shown.data, in_table);
    }
    add_escaped(out, rx_buffer_text(&legend));
    rx_buffer_free(&shown);
    rx_buffer_free(&legend);
}

static void add_place(rx_buffer *out, const char *path, rx_position at, bool in_table) {
    rx_buffer place = {0};
    rx_buffer_add_string(&place, path);
    if (at.line) {
        rx_buffer_format(&place, ":%zu:%zu", at.line, at.column);
    }
    add_code(out, rx_buffer_text(&place), false, in_table);
    rx_buffer_free(&place);
}

static void write_finding(rx_buffer *out, const rx_diagnostic *diagnostic) {
    rx_buffer_add_string(out, "- ");
    add_place(out, diagnostic->path, diagnostic->start, false);
    rx_buffer_format(out, " **%s** `%s`: ", rx_severity_name(diagnostic->severity),
                     diagnostic->rule->name);
    add_prose(out, diagnostic->headline);
    rx_buffer_add_string(out, diagnostic->reason ? ": " : "");
    add_prose(out, diagnostic->reason ? diagnostic->reason : "");
    for (size_t i = 0; i < diagnostic->details.count; i++) {
        const rx_detail *detail = &diagnostic->details.items[i];
        rx_buffer_format(out, "\n  - %s: ", detail->label);
        if (detail->witness) {
            add_code(out, detail->witness->text, true, false);
        }
        add_prose(out, detail->text);
    }
    rx_buffer_add_byte(out, '\n');
}

static void write_cell(rx_buffer *out, const rx_sheet_cell *cell) {
    if (!cell) {
        rx_buffer_add_string(out, " not checked |");
        return;
    }
    rx_buffer_format(out, cell->severity == RX_SEVERITY_ERROR ? " **%s**" : " %s", cell->text);
    if (cell->severity != RX_SEVERITY_NONE) {
        rx_buffer_format(out, " (%s)", rx_severity_name(cell->severity));
    }
    if (cell->backend) {
        rx_buffer_add_string(out, " on ");
        add_prose(out, cell->backend);
    }
    rx_buffer_add_string(out, " |");
}

static rx_buffer start_head(const rx_source_file *file, rx_position at, rx_text id) {
    rx_buffer head = {0};
    rx_buffer_add_string(&head, "| ");
    add_place(&head, rx_source_file_name(file), at, true);
    if (id.length) {
        rx_buffer_add_byte(&head, ' ');
        add_code(&head, id, true, true);
    }
    return head;
}

static void add_constraint(rx_report *report, const rx_constraint_outcome *outcome) {
    rx_sheet *sheet = report->state;
    const rx_constraint *constraint = outcome->constraint;
    rx_standing_totals_add(report, &sheet->standings, outcome);
    if (!rx_has_standing_to_show(outcome)) {
        return;
    }
    rx_arena scratch = {0};
    rx_buffer head =
        start_head(constraint->file, rx_constraint_position(constraint), constraint->id);
    rx_buffer_add_string(&head, " | ");
    add_prose(&head, rx_constraint_caption(&scratch, outcome));
    rx_buffer_add_string(&head, " |");
    rx_sheet_add_constraint_row(report, outcome, &head, write_cell);

    rx_diagnostics diagnostics = rx_fold_constraint(&scratch, report, outcome, &(size_t){0});
    for (size_t i = 0; i < diagnostics.count; i++) {
        write_finding(rx_spool_next(&sheet->findings), &diagnostics.items[i]);
    }
    rx_arena_free(&scratch);
}

static void add_outcome(rx_report *report, const rx_outcome *outcome) {
    const rx_entry *entry = outcome->entry;
    rx_buffer head = start_head(entry->file, rx_entry_position(entry, 0), entry->id);
    rx_buffer_format(&head, " | %s | ", rx_context_name(entry->context));
    add_code(&head, entry->pattern, true, true);
    rx_buffer_add_string(&head, " |");
    rx_sheet_add_row(report, outcome, &head, write_cell);

    rx_arena scratch = {0};
    rx_messages messages = rx_gather_messages(&scratch, report, outcome);
    for (size_t i = 0; i < messages.list.count; i++) {
        rx_diagnostic diagnostic =
            rx_diagnostic_message(&scratch, outcome, &messages.list.items[i]);
        write_finding(rx_spool_next(&((rx_sheet *)report->state)->findings), &diagnostic);
    }
    rx_arena_free(&scratch);
}

static void add_file_finding(rx_report *report, const rx_file_finding *found) {
    if (found->finding.severity > RX_SEVERITY_NOTE || report->show_notes) {
        rx_diagnostic diagnostic = rx_diagnostic_file_finding(&report->arena, found);
        write_finding(rx_spool_next(&((rx_sheet *)report->state)->findings), &diagnostic);
    }
}

static void add_error(rx_report *report, const rx_input_error *error) {
    rx_buffer *out = rx_spool_next(&((rx_sheet *)report->state)->errors);
    rx_buffer_add_string(out, "- ");
    add_place(out, error->path, error->position, false);
    rx_buffer_add_string(out, ": ");
    add_prose(out, error->cause);
    rx_buffer_add_byte(out, '\n');
}

static void write_heading(rx_report *report, const char *first_cells, const char *first_rules,
                          const char *rule) {
    rx_buffer *out = &report->out;
    size_t columns = report->target_count;
    rx_buffer_add_string(out, first_cells);
    for (size_t i = 0; i < columns; i++) {
        rx_buffer_add_byte(out, ' ');
        add_prose(out, rx_dialect_describe(report->targets[i])->title);
        rx_buffer_add_string(out, " |");
    }
    rx_buffer_format(out, "\n%s", first_rules);
    for (size_t i = 0; i < columns; i++) {
        rx_buffer_add_string(out, rule);
    }
    rx_buffer_add_byte(out, '\n');
}

static void write_totals(rx_report *report, const rx_totals *totals) {
    write_heading(report, "\n## Totals\n\n| Verdict | Meaning |", "|---|---|", "--:|");
    for (size_t i = 0; i < RX_GRADE_COUNT; i++) {
        rx_grade grade = rx_grade_at(i);
        if (grade != RX_VERDICT_SAME && !rx_totals_have(totals, grade)) {
            continue;
        }
        rx_buffer_format(&report->out, "| %s | %s |", rx_grade_name(grade),
                         rx_grade_meaning(grade));
        for (size_t j = 0; j < totals->count; j++) {
            size_t count = totals->items[j].grades[grade];
            rx_buffer_format(&report->out, " %zu (%zu%%) |", count,
                             rx_percent(count, totals->items[j].count));
        }
        rx_buffer_add_byte(&report->out, '\n');
    }
}

static void write_standings(rx_report *report, rx_sheet *sheet) {
    const rx_standing_totals *totals = &sheet->standings;
    if (totals->count || sheet->constraint_rows.shapes.count) {
        rx_buffer_add_string(&report->out, "\n## Whole constraints\n");
    }
    if (totals->count) {
        write_heading(report, "\n| Status | Meaning |", "|---|---|", "--:|");
    }
    for (int kind = 0; kind < RX_STANDING_COUNT; kind++) {
        if (!rx_standing_totals_show(totals, kind)) {
            continue;
        }
        rx_buffer_format(&report->out, "| %s | %s |", rx_standing_name(kind),
                         rx_standing_meaning(kind));
        for (size_t i = 0; i < totals->count; i++) {
            size_t count = totals->items[i].kinds[kind];
            rx_buffer_format(&report->out, " %zu (%zu%%) |", count,
                             rx_percent(count, totals->items[i].count));
        }
        rx_buffer_add_byte(&report->out, '\n');
    }
    if (sheet->constraint_rows.shapes.count) {
        write_heading(report, "\n| Place | At fault |", "|---|---|", "---|");
        rx_sheet_write_rows(report, &sheet->constraint_rows, write_cell, "\n");
    }
}

static void write_conclusions(rx_report *report) {
    rx_sentences sentences = rx_report_conclusions(report);
    rx_buffer_add_string(&report->out, sentences.count ? "\n## Choice of a backend\n" : "");
    for (size_t i = 0; i < sentences.count; i++) {
        rx_buffer_add_string(&report->out, i ? "- " : "\n- ");
        add_prose(&report->out, sentences.items[i]);
        rx_buffer_add_byte(&report->out, '\n');
    }
}

static void write_decision(rx_report *report, const rx_review_row *row) {
    rx_buffer *out = &report->out;
    const rx_lock_entry *entry = row->entry;
    const rx_decision *decision = &row->result->decision;
    const char *previous = rx_review_previous(&report->arena, row->result);
    rx_buffer_add_string(out, "| ");
    if (row->file) {
        add_place(out, row->file, entry->position, true);
    }
    rx_buffer_add_string(out, " | ");
    if (rx_review_label(entry).length) {
        add_code(out, rx_review_label(entry), true, true);
    }
    rx_buffer_add_string(out, " | ");
    add_prose(out, rx_lock_describe_result(&report->arena, entry, row->result));
    rx_buffer_format(out, decision->kind ? " | %s | " : " | **%s** | ",
                     rx_decision_names[decision->kind]);
    add_prose(out, rx_review_one_line(&report->arena, decision->reason));
    rx_buffer_add_string(out, previous ? " " : "");
    add_prose(out, previous ? previous : "");
    rx_buffer_add_string(out, " |\n");
}

static void write_review(rx_report *report) {
    rx_buffer *out = &report->out;
    rx_review_rows rows = rx_review_differences(&report->arena, report->review);
    rx_review_facts facts = rx_review_list_facts(&report->arena, report->review, &rows);
    rx_buffer_add_string(out, "\n## Release review\n\n");
    for (size_t i = 0; i < facts.count; i++) {
        rx_buffer_format(out, "- **%s:** ", facts.items[i].label);
        add_prose(out, facts.items[i].text);
        rx_buffer_add_byte(out, '\n');
    }
    if (rows.count) {
        rx_buffer_add_string(
            out,
            "\n| Place | Constraint | Difference | Decision | Reason |\n|---|---|---|---|---|\n");
    }
    for (size_t i = 0; i < rows.count; i++) {
        write_decision(report, &rows.items[i]);
    }
}

static void write_list(rx_report *report, const char *title, rx_spool *items) {
    if (items->tail.length) {
        rx_buffer_format(&report->out, "\n## %s\n\n", title);
    }
    rx_report_drain(report, items);
}

static void finish(rx_report *report) {
    rx_sheet *sheet = report->state;
    rx_sheet_close(report);
    rx_buffer_add_string(&report->out, "# Regex compatibility audit\n\nFound ");
    rx_report_add_scope(report);
    rx_add_unjudged_clauses(&report->out, &report->unjudged);
    rx_buffer_add_string(&report->out, ".\n");
    write_list(report, "Input that could not be read", &sheet->errors);
    if (report->review) {
        write_review(report);
    }
    if (report->entry_count) {
        write_totals(report, &sheet->totals);
        write_heading(report, "\n## Patterns\n\n| Place | Context | Pattern |", "|---|---|---|",
                      "---|");
        rx_sheet_write_rows(report, &sheet->rows, write_cell, "\n");
    }
    write_standings(report, sheet);
    write_list(report, "Findings", &sheet->findings);
    write_conclusions(report);
}

const rx_report_format rx_markdown_format = {
    .state_size = sizeof(rx_sheet),
    .add_outcome = add_outcome,
    .add_error = add_error,
    .finish = finish,
    .add_file_finding = add_file_finding,
    .add_constraint = add_constraint,
};
