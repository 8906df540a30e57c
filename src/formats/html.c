/* --format html: one page that loads nothing. It is whole without its script, which only filters.
 */
#include "base/embedded.h"
#include "formats/formats.h"
#include "formats/html_text.h"
#include "formats/review.h"
#include "formats/sheet.h"
#include "report/fold.h"
#include "report/moves.h"
#include "report/terminal.h"

#define NOT_CHECKED "<td><i>not checked</i></td>"
#define TITLE "Regex compatibility audit"

/* Past this many rows, findings stand in <noscript>. A browser that runs scripts keeps that as one
 * piece of text, which the script turns into elements when it is opened. */
enum { EAGER_ROWS = 1000 };

/* The files of formats/page. */
extern const rx_embedded_file rx_page_files[];

static void write_cell(rx_buffer *out, const rx_sheet_cell *cell) {
    static const char *const labels[RX_WITNESS_KIND_COUNT] = {[RX_WITNESS_BROKEN_JSON] =
                                                                  "broken JSON",
                                                              [RX_WITNESS_GAINED] = "can emit",
                                                              [RX_WITNESS_LOST] = "cannot emit"};
    if (!cell) {
        rx_buffer_add_string(out, NOT_CHECKED);
        return;
    }
    const char *severity = rx_severity_name(cell->severity);
    rx_buffer_format(out, "<td data-verdict=\"%s\" data-level=\"%d\"><b>%s</b>", cell->label,
                     (int)cell->severity, cell->text);
    if (cell->severity != RX_SEVERITY_NONE) {
        rx_buffer_format(out, " <small class=\"%s\">%s</small>", severity, severity);
    }
    rx_html_prose(out, " <small>on ", cell->backend, "</small>");
    for (size_t i = 0; i < cell->witnesses.count; i++) {
        rx_buffer_format(out, "<p><i>%s:</i> ", labels[cell->witnesses.items[i].kind]);
        rx_html_witness(out, cell->witnesses.items[i].text);
        rx_buffer_add_string(out, "</p>");
    }
    rx_buffer_add_string(out, "</td>");
}

static void write_findings(rx_buffer *out, const rx_outcome *outcome, bool is_lazy) {
    rx_arena scratch = {0};
    rx_folds folds = rx_fold_messages(&scratch, outcome, true);
    if (folds.message_count) {
        rx_add_count(out, "<details><summary>", folds.message_count, "finding",
                     is_lazy ? "</summary><noscript><ul>" : "</summary><ul>");
        for (const rx_fold *fold = folds.first; fold; fold = fold->next) {
            rx_arena words = {0};
            rx_diagnostic diagnostic = rx_diagnose_fold(&words, &folds, fold);
            rx_html_finding(out, &diagnostic);
            rx_arena_free(&words);
        }
        rx_buffer_add_string(out, is_lazy ? "</ul></noscript></details>" : "</ul></details>");
    }
    rx_arena_free(&scratch);
}

static void add_item(rx_report *report, const rx_report_item *item) {
    const rx_outcome *outcome = item->outcome;
    const rx_constraint *constraint = outcome->constraint;
    const rx_entry *entry = outcome->entry;
    rx_totals_add(report, &((rx_sheet *)report->state)->totals, outcome);
    if (!rx_has_row(outcome)) {
        return;
    }
    rx_buffer head = {0};
    rx_buffer_add_string(&head, "<tr><th scope=\"row\">");
    if (entry) {
        rx_html_pattern(&head, entry->pattern);
    } else {
        rx_html_prose(&head, "", rx_constraint_caption(&report->arena, outcome), "");
    }
    rx_buffer_add_string(&head, "<p>");
    if (rx_row_name(constraint).length) {
        rx_html_pattern(&head, rx_row_name(constraint));
        rx_buffer_add_string(&head, " · ");
    }
    rx_html_place(&head, rx_source_file_name(rx_outcome_file(outcome)),
                  rx_outcome_position(outcome));
    if (entry) {
        rx_buffer_format(&head, " · %s · from ", rx_context_name(entry->context));
        rx_html_prose(&head, "", rx_dialect_describe(outcome->source)->id, "");
    }
    rx_buffer_add_string(&head, "</p>");
    write_findings(&head, outcome, entry && report->entry_count >= EAGER_ROWS);
    rx_buffer_add_string(&head, "</th>");
    rx_sheet_add_row(report, outcome, &head, write_cell);
}

static void add_finding(rx_report *report, const rx_finding *finding) {
    rx_diagnostic diagnostic = rx_diagnose_finding(&report->arena, finding);
    rx_html_finding(rx_spool_next(&((rx_sheet *)report->state)->findings), &diagnostic);
}

static void add_error(rx_report *report, const rx_input_error *error) {
    rx_buffer *out = rx_spool_next(&((rx_sheet *)report->state)->errors);
    rx_buffer_add_string(out, "<li>");
    rx_html_place(out, error->path, error->position);
    rx_html_prose(out, ": ", error->cause, "</li>\n");
}

static void add_omission(rx_report *report, const rx_omission *omission) {
    rx_buffer *out = rx_spool_next(&report->omissions[omission->kind]);
    rx_buffer_add_string(out, "<li>");
    rx_html_place(out, omission->path, omission->position);
    rx_html_prose(out, ": ", omission->message, "</li>\n");
}

static void write_head(rx_buffer *out) {
    rx_buffer_add_string(
        out, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
             "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
             "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
             "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
             "<title>" TITLE "</title>\n");
    for (const rx_embedded_file *file = rx_page_files; file->name; file++) {
        const char *tag = rx_text_ends_with(rx_text_of(file->name), ".css") ? "style" : "script";
        rx_buffer_format(out, "<%s>\n%s</%s>\n", tag, file->text.data, tag);
    }
    rx_buffer_add_string(out, "</head>\n");
}

static void write_title(rx_report *report, size_t target, const char *before, const char *after) {
    rx_html_prose(&report->out, before, rx_dialect_describe(report->targets.items[target])->title,
                  after);
}

static void write_titles(rx_report *report, const char *before, const char *after) {
    for (size_t i = 0; i < report->targets.count; i++) {
        write_title(report, i, before, after);
    }
}

/* The table after it holds the same figures, so a screen reader is spared the bars. */
static void write_chart(rx_report *report, const rx_totals *totals) {
    rx_buffer *out = &report->out;
    rx_buffer_add_string(out, "<div id=\"chart\" role=\"img\" aria-label=\"Verdicts for each "
                              "backend, as in the next table\">\n");
    for (size_t i = 0; i < totals->targets.count; i++) {
        write_title(report, i, "<span>", "</span><div class=\"bar\">");
        RX_EACH_ROW(row, totals, 0) {
            const char *name = totals->labels[row].name;
            size_t count = totals->targets.items[i].labels[row];
            if (count) {
                rx_buffer_format(out,
                                 "<div data-verdict=\"%s\" style=\"flex-grow: %zu\" "
                                 "title=\"%s: %zu\"><span>%s %zu%%</span></div>",
                                 name, count, name, count, name,
                                 rx_percent(count, totals->targets.items[i].count));
            }
        }
        rx_buffer_add_string(out, "</div>\n");
    }
    rx_buffer_add_string(out, "</div>\n");
}

static void start_table(rx_report *report, const char *id, const char *first_column) {
    rx_buffer_format(&report->out, "<table id=\"%s\">\n<thead><tr><th scope=\"col\">%s</th>", id,
                     first_column);
    write_titles(report, "<th scope=\"col\">", "</th>");
    rx_buffer_add_string(&report->out, "</tr></thead>\n<tbody>\n");
}

static void write_totals(rx_report *report, const char *id, const char *heading,
                         const rx_totals *totals, size_t usual) {
    rx_buffer *out = &report->out;
    rx_buffer_add_string(out, "<div class=\"scroll\">");
    start_table(report, id, heading);
    RX_EACH_ROW(row, totals, usual) {
        const rx_label *label = &totals->labels[row];
        rx_buffer_format(out, "<tr><th scope=\"row\" data-verdict=\"%s\"><b>%s</b> <i>%s</i></th>",
                         label->name, label->name, label->meaning);
        for (size_t i = 0; i < totals->targets.count; i++) {
            size_t count = totals->targets.items[i].labels[row];
            rx_buffer_format(out, "<td>%zu <small>%zu%%</small></td>", count,
                             rx_percent(count, totals->targets.items[i].count));
        }
        rx_buffer_add_string(out, "</tr>\n");
    }
    rx_buffer_add_string(out, "</tbody></table></div>\n");
}

static void write_filters(rx_report *report, const rx_totals *totals) {
    rx_buffer *out = &report->out;
    rx_buffer_add_string(out, "<form id=\"filters\" role=\"search\">\n"
                              "<label>Text <input name=\"text\" type=\"search\" "
                              "placeholder=\"pattern, file, rule or witness\"></label>\n"
                              "<label>Verdict <select name=\"verdict\"><option value=\"\">any"
                              "</option><option value=\"!same\">any but same</option>");
    RX_EACH_ROW(row, totals, 0) {
        rx_buffer_format(out, "<option>%s</option>", totals->labels[row].name);
    }
    rx_buffer_format(out,
                     "</select></label>\n<label>Severity <select name=\"level\">"
                     "<option value=\"0\">any</option><option value=\"%d\">warning or error"
                     "</option><option value=\"%d\">error</option></select></label>\n"
                     "<label>Backend <select name=\"backend\"><option>all</option>",
                     RX_SEVERITY_WARNING, RX_SEVERITY_ERROR);
    write_titles(report, "<option>", "</option>");
    rx_buffer_add_string(out, "</select></label>\n<output id=\"status\"></output>\n</form>\n");
}

static void write_matrix(rx_report *report) {
    start_table(report, "matrix", "Pattern");
    rx_sheet_write_rows(report, &((rx_sheet *)report->state)->rows, write_cell, "</tr>\n");
    rx_buffer_add_string(&report->out,
                         "</tbody></table>\n<button id=\"more\" hidden>Show more</button>\n");
}

static void write_constraints(rx_report *report, rx_sheet *sheet) {
    if (sheet->totals.constraints.labels || sheet->constraint_rows.shapes.count) {
        rx_buffer_add_string(&report->out, "<h2>Whole constraints</h2>\n");
    }
    if (sheet->totals.constraints.labels) {
        write_totals(report, "standings", "Status", &sheet->totals.constraints,
                     RX_USUAL_CONSTRAINT_LABELS);
    }
    if (sheet->constraint_rows.shapes.count) {
        start_table(report, "constraints", "At fault");
        rx_sheet_write_rows(report, &sheet->constraint_rows, write_cell, "</tr>\n");
        rx_buffer_add_string(&report->out, "</tbody></table>\n");
    }
}

static void write_conclusions(rx_report *report) {
    rx_sentences sentences =
        rx_describe_deployment(&report->arena, &report->resolutions, &report->ranking);
    rx_buffer_add_string(&report->out, sentences.count ? "<h2>Choice of a backend</h2>\n" : "");
    for (size_t i = 0; i < sentences.count; i++) {
        rx_html_prose(&report->out, "<p>", sentences.items[i], "</p>\n");
    }
}

static void write_decision(rx_buffer *out, const rx_review_row *row) {
    rx_buffer_add_string(out, "<tr><th scope=\"row\">");
    if (row->label.length) {
        rx_html_pattern(out, row->label);
    }
    if (row->file) {
        rx_buffer_add_string(out, "<p>");
        rx_html_place(out, row->file, row->position);
        rx_buffer_add_string(out, "</p>");
    }
    rx_html_prose(out, "</th><td>", row->difference, "");
    rx_buffer_format(out, "</td><td><b%s>%s</b></td><td>",
                     row->decision ? "" : " class=\"warning\"", rx_decision_names[row->decision]);
    rx_html_prose(out, "", row->reason, "");
    rx_html_prose(out, "<p><i>", row->previous, "</i></p>");
    rx_buffer_add_string(out, "</td></tr>\n");
}

static void write_review(rx_report *report) {
    rx_buffer *out = &report->out;
    rx_review_rows rows = rx_review_differences(&report->arena, report->review);
    rx_details facts = rx_review_list_facts(&report->arena, report->review);
    rx_buffer_add_string(out, "<h2>Release review</h2>\n<ul>\n");
    for (size_t i = 0; i < facts.count; i++) {
        rx_buffer_format(out, "<li><b>%s:</b> ", facts.items[i].label);
        rx_html_prose(out, "", facts.items[i].text, "</li>\n");
    }
    rx_buffer_add_string(out, "</ul>\n");
    if (!rows.count) {
        return;
    }
    rx_buffer_add_string(out, "<div class=\"scroll\"><table id=\"decisions\">\n<thead><tr>"
                              "<th scope=\"col\">Constraint</th><th scope=\"col\">Difference</th>"
                              "<th scope=\"col\">Decision</th><th scope=\"col\">Reason</th>"
                              "</tr></thead>\n<tbody>\n");
    for (size_t i = 0; i < rows.count; i++) {
        write_decision(out, &rows.items[i]);
    }
    rx_buffer_add_string(out, "</tbody></table></div>\n");
}

static void write_move(rx_report *report, const rx_move *move) {
    static const char *const classes[RX_MOVE_KIND_COUNT] = {
        " class=\"error\"", " class=\"warning\"", "", "", "", ""};
    const rx_constraint *constraint = move->constraint;
    rx_arena scratch = {0};
    rx_buffer *out = rx_spool_next(&report->moves);
    rx_buffer_add_string(out, "<tr><th scope=\"row\">");
    if (rx_row_name(constraint).length) {
        rx_html_pattern(out, rx_row_name(constraint));
    }
    rx_buffer_add_string(out, "<p>");
    rx_html_place(out, rx_source_file_name(constraint->file), rx_constraint_position(constraint));
    rx_buffer_format(out, "</p></th><td><b%s>%s</b></td>", classes[move->kind],
                     rx_move_kind_name(move->kind));
    rx_html_prose(out, "<td>", rx_side_text(&scratch, &move->before), "</td>");
    rx_html_prose(out, "<td>", rx_side_text(&scratch, &move->after), "</td><td>");
    rx_details details = rx_move_details(&scratch, move);
    rx_html_details(out, &details);
    rx_buffer_add_string(out, "</td></tr>\n");
    rx_arena_free(&scratch);
}

static void write_moves(rx_report *report) {
    rx_sentences sentences = rx_describe_move_totals(report);
    for (size_t i = 0; i < sentences.count; i++) {
        rx_html_prose(&report->out, i ? "<p>" : "<h2>Migration</h2>\n<p>", sentences.items[i],
                      "</p>\n");
    }
    if (sentences.count) {
        rx_buffer_add_string(&report->out,
                             "<div class=\"scroll\"><table id=\"migration\">\n<thead><tr>"
                             "<th scope=\"col\">Constraint</th><th scope=\"col\">Change</th>"
                             "<th scope=\"col\">Before</th><th scope=\"col\">After</th>"
                             "<th scope=\"col\">Why</th></tr></thead>\n<tbody>\n");
        rx_report_drain(report, &report->moves);
        rx_buffer_add_string(&report->out, "</tbody></table></div>\n");
    }
}

static void write_list(rx_report *report, const char *title, rx_spool *items) {
    if (items->tail.length) {
        rx_buffer_format(&report->out, "<h2>%s</h2>\n<ul>\n", title);
        rx_report_drain(report, items);
        rx_buffer_add_string(&report->out, "</ul>\n");
    }
}

static void finish(rx_report *report) {
    rx_sheet *sheet = report->state;
    rx_buffer *out = &report->out;
    rx_totals_widen(report, &sheet->totals.patterns);
    rx_totals_widen(report, &sheet->totals.constraints);
    write_head(out);
    rx_buffer_add_string(out, "<body>\n<main>\n<h1>" TITLE "</h1>\n<p>");
    rx_report_add_scope(report);
    rx_buffer_add_string(out, ", checked by rxcompat " PACKAGE_VERSION);
    rx_add_unjudged_clauses(out, &report->unjudged);
    rx_buffer_add_string(out, ".</p>\n");
    write_list(report, "Input that could not be read", &sheet->errors);
    write_list(report, "Findings about files", &sheet->findings);
    if (report->review) {
        write_review(report);
    }
    write_moves(report);
    if (report->entry_count) {
        rx_buffer_add_string(out, "<h2>Totals</h2>\n");
        write_chart(report, &sheet->totals.patterns);
        write_totals(report, "totals", "Verdict", &sheet->totals.patterns, 0);
        rx_buffer_add_string(out, "<h2>Patterns</h2>\n");
        write_filters(report, &sheet->totals.patterns);
        write_matrix(report);
    }
    write_constraints(report, sheet);
    for (size_t i = 0; i < RX_OMISSION_KIND_COUNT; i++) {
        write_list(report, rx_omission_titles[i], &report->omissions[i]);
    }
    write_conclusions(report);
    rx_buffer_add_string(out, "</main>\n</body>\n</html>\n");
}

const rx_report_format rx_html_format = {
    .state_size = sizeof(rx_sheet),
    .add_item = add_item,
    .add_omission = add_omission,
    .add_error = add_error,
    .write_move = write_move,
    .finish = finish,
    .add_finding = add_finding,
};
