/* --format markdown: totals, the matrix and the findings, as GitHub Flavored Markdown. */
#include <string.h>

#include "formats/formats.h"
#include "formats/review.h"
#include "formats/sheet.h"
#include "report/fold.h"
#include "report/moves.h"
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

/* Between our own markup. If `text` is NULL, appends nothing at all. */
static void add_prose(rx_buffer *out, const char *before, const char *text, const char *after) {
    if (text) {
        rx_buffer shown = {0};
        rx_show_string(&shown, text);
        rx_buffer_add_string(out, before);
        add_escaped(out, rx_buffer_text(&shown));
        rx_buffer_add_string(out, after);
        rx_buffer_free(&shown);
    }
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
    add_prose(out, "", diagnostic->headline, "");
    add_prose(out, ": ", diagnostic->reason, "");
    for (size_t i = 0; i < diagnostic->details.count; i++) {
        const rx_detail *detail = &diagnostic->details.items[i];
        rx_buffer_format(out, "\n  - %s: ", detail->label);
        if (detail->witness) {
            add_code(out, detail->witness->text, true, false);
        }
        add_prose(out, "", detail->text, "");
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
    add_prose(out, " on ", cell->backend, "");
    rx_buffer_add_string(out, " |");
}

static void start_row(rx_buffer *out, const rx_outcome *outcome) {
    const rx_constraint *constraint = outcome->constraint;
    rx_buffer_add_string(out, "| ");
    add_place(out, rx_source_file_name(rx_outcome_file(outcome)), rx_outcome_position(outcome),
              true);
    if (rx_row_name(constraint).length) {
        rx_buffer_add_byte(out, ' ');
        add_code(out, rx_row_name(constraint), true, true);
    }
    rx_buffer_add_string(out, " | ");
}

static void add_item(rx_report *report, const rx_report_item *item) {
    rx_sheet *sheet = report->state;
    const rx_outcome *outcome = item->outcome;
    rx_totals_add(report, &sheet->totals, outcome);
    if (!rx_has_row(outcome)) {
        return;
    }
    rx_arena scratch = {0};
    rx_buffer head = {0};
    start_row(&head, outcome);
    if (outcome->entry) {
        rx_buffer_format(&head, "%s | ", rx_context_name(outcome->entry->context));
        add_code(&head, outcome->entry->pattern, true, true);
    } else {
        add_prose(&head, "", rx_constraint_caption(&scratch, outcome), "");
    }
    rx_buffer_add_string(&head, " |");
    rx_sheet_add_row(report, outcome, &head, write_cell);

    rx_folds folds = rx_fold_messages(&scratch, outcome, report->show_notes);
    for (const rx_fold *fold = folds.first; fold; fold = fold->next) {
        rx_arena words = {0};
        rx_diagnostic diagnostic = rx_diagnose_fold(&words, &folds, fold);
        write_finding(rx_spool_next(&sheet->findings), &diagnostic);
        rx_arena_free(&words);
    }
    rx_arena_free(&scratch);
}

static void add_finding(rx_report *report, const rx_finding *finding) {
    if (finding->severity > RX_SEVERITY_NOTE || report->show_notes) {
        rx_diagnostic diagnostic = rx_diagnose_finding(&report->arena, finding);
        write_finding(rx_spool_next(&((rx_sheet *)report->state)->findings), &diagnostic);
    }
}

static void add_error(rx_report *report, const rx_input_error *error) {
    rx_buffer *out = rx_spool_next(&((rx_sheet *)report->state)->errors);
    rx_buffer_add_string(out, "- ");
    add_place(out, error->path, error->position, false);
    add_prose(out, ": ", error->cause, "\n");
}

static void add_omission(rx_report *report, const rx_omission *omission) {
    rx_buffer *out = rx_spool_next(&report->omissions[omission->kind]);
    rx_buffer_add_string(out, "- ");
    add_place(out, omission->path, omission->position, false);
    add_prose(out, ": ", omission->message, "\n");
}

static void write_heading(rx_report *report, const char *first_cells, const char *first_rules,
                          const char *rule) {
    rx_buffer *out = &report->out;
    size_t columns = report->targets.count;
    rx_buffer_add_string(out, first_cells);
    for (size_t i = 0; i < columns; i++) {
        add_prose(out, " ", rx_dialect_describe(report->targets.items[i])->title, " |");
    }
    rx_buffer_format(out, "\n%s", first_rules);
    for (size_t i = 0; i < columns; i++) {
        rx_buffer_add_string(out, rule);
    }
    rx_buffer_add_byte(out, '\n');
}

static void write_totals(rx_report *report, const char *heading, const rx_totals *totals,
                         size_t usual) {
    write_heading(report, heading, "|---|---|", "--:|");
    RX_EACH_ROW(row, totals, usual) {
        rx_buffer_format(&report->out, "| %s | %s |", totals->labels[row].name,
                         totals->labels[row].meaning);
        for (size_t i = 0; i < totals->targets.count; i++) {
            size_t count = totals->targets.items[i].labels[row];
            rx_buffer_format(&report->out, " %zu (%zu%%) |", count,
                             rx_percent(count, totals->targets.items[i].count));
        }
        rx_buffer_add_byte(&report->out, '\n');
    }
}

static void write_constraints(rx_report *report, rx_sheet *sheet) {
    const rx_totals *totals = &sheet->totals.constraints;
    if (totals->labels || sheet->constraint_rows.shapes.count) {
        rx_buffer_add_string(&report->out, "\n## Whole constraints\n");
    }
    if (totals->labels) {
        write_totals(report, "\n| Status | Meaning |", totals, RX_USUAL_CONSTRAINT_LABELS);
    }
    if (sheet->constraint_rows.shapes.count) {
        write_heading(report, "\n| Place | At fault |", "|---|---|", "---|");
        rx_sheet_write_rows(report, &sheet->constraint_rows, write_cell, "\n");
    }
}

static void write_conclusions(rx_report *report) {
    rx_sentences sentences =
        rx_describe_deployment(&report->arena, &report->resolutions, &report->ranking);
    rx_buffer_add_string(&report->out, sentences.count ? "\n## Choice of a backend\n" : "");
    for (size_t i = 0; i < sentences.count; i++) {
        add_prose(&report->out, i ? "- " : "\n- ", sentences.items[i], "\n");
    }
}

static void write_decision(rx_buffer *out, const rx_review_row *row) {
    rx_buffer_add_string(out, "| ");
    if (row->file) {
        add_place(out, row->file, row->position, true);
    }
    rx_buffer_add_string(out, " | ");
    if (row->label.length) {
        add_code(out, row->label, true, true);
    }
    add_prose(out, " | ", row->difference, "");
    rx_buffer_format(out, row->decision ? " | %s | " : " | **%s** | ",
                     rx_decision_names[row->decision]);
    add_prose(out, "", row->reason, "");
    add_prose(out, " ", row->previous, "");
    rx_buffer_add_string(out, " |\n");
}

static void write_review(rx_report *report) {
    rx_buffer *out = &report->out;
    rx_review_rows rows = rx_review_differences(&report->arena, report->review);
    rx_details facts = rx_review_list_facts(&report->arena, report->review);
    rx_buffer_add_string(out, "\n## Release review\n\n");
    for (size_t i = 0; i < facts.count; i++) {
        rx_buffer_format(out, "- **%s:** ", facts.items[i].label);
        add_prose(out, "", facts.items[i].text, "\n");
    }
    if (rows.count) {
        rx_buffer_add_string(
            out,
            "\n| Place | Constraint | Difference | Decision | Reason |\n|---|---|---|---|---|\n");
    }
    for (size_t i = 0; i < rows.count; i++) {
        write_decision(out, &rows.items[i]);
    }
}

static void write_move(rx_report *report, const rx_move *move) {
    rx_arena scratch = {0};
    rx_buffer *out = rx_spool_next(&report->moves);
    start_row(out, &(rx_outcome){.constraint = move->constraint});
    rx_buffer_format(out, move->kind <= RX_MOVE_STILL_BROKEN ? "**%s**" : "%s",
                     rx_move_kind_name(move->kind));
    add_prose(out, " | ", rx_side_text(&scratch, &move->before), " | ");
    add_prose(out, "", rx_side_text(&scratch, &move->after), " | ");
    rx_details details = rx_move_details(&scratch, move);
    for (size_t i = 0; i < details.count; i++) {
        rx_buffer_format(out, "%s%s: ", i ? "<br>" : "", details.items[i].label);
        if (details.items[i].witness) {
            add_code(out, details.items[i].witness->text, true, true);
        }
        add_prose(out, "", details.items[i].text, "");
    }
    rx_buffer_add_string(out, " |\n");
    rx_arena_free(&scratch);
}

static void write_moves(rx_report *report) {
    rx_sentences sentences = rx_describe_move_totals(report);
    for (size_t i = 0; i < sentences.count; i++) {
        add_prose(&report->out, i ? "- " : "\n## Migration\n\n- ", sentences.items[i], "\n");
    }
    if (sentences.count) {
        rx_buffer_add_string(
            &report->out, "\n| Place | Change | Before | After | Why |\n|---|---|---|---|---|\n");
        rx_report_drain(report, &report->moves);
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
    rx_totals_widen(report, &sheet->totals.patterns);
    rx_totals_widen(report, &sheet->totals.constraints);
    rx_buffer_add_string(&report->out, "# Regex compatibility audit\n\n");
    rx_buffer_add_string(&report->out,
                         rx_unjudged_has_unsent(&report->unjudged) ? "Checked " : "Found ");
    rx_report_add_scope(report);
    rx_add_unjudged_clauses(&report->out, &report->unjudged);
    rx_buffer_add_string(&report->out, ".\n");
    write_list(report, "Input that could not be read", &sheet->errors);
    if (report->review) {
        write_review(report);
    }
    write_moves(report);
    if (report->entry_count) {
        write_totals(report, "\n## Totals\n\n| Verdict | Meaning |", &sheet->totals.patterns, 1);
        write_heading(report, "\n## Patterns\n\n| Place | Context | Pattern |", "|---|---|---|",
                      "---|");
        rx_sheet_write_rows(report, &sheet->rows, write_cell, "\n");
    }
    write_constraints(report, sheet);
    write_list(report, "Findings", &sheet->findings);
    for (size_t i = 0; i < RX_OMISSION_KIND_COUNT; i++) {
        write_list(report, rx_omission_titles[i], &report->omissions[i]);
    }
    write_conclusions(report);
}

const rx_report_format rx_markdown_format = {
    .state_size = sizeof(rx_sheet),
    .add_item = add_item,
    .add_omission = add_omission,
    .add_error = add_error,
    .write_move = write_move,
    .finish = finish,
    .add_finding = add_finding,
};
