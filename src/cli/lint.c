#include "cli/lint.h"

#include "cli/console.h"
#include "cli/progress.h"
#include "project/backend_ranking.h"
#include "project/fix_plan.h"
#include "project/lock_builder.h"
#include "project/request_order.h"

static const rx_report_format *const formats[] = {
    [RX_FORMAT_JSON] = &rx_json_format,     [RX_FORMAT_CONCISE] = &rx_concise_format,
    [RX_FORMAT_GITHUB] = &rx_github_format, [RX_FORMAT_SARIF] = &rx_sarif_format,
    [RX_FORMAT_CSV] = &rx_csv_format,       [RX_FORMAT_MARKDOWN] = &rx_markdown_format,
    [RX_FORMAT_HTML] = &rx_html_format,
};

typedef struct {
    rx_run run;
    rx_lint_extra extra;
    rx_backend_scores scores;
    rx_request_order order;
    rx_lock_builder builder; /* has a project if the page shows the decisions of a lock */
} linting;

static void lint_item(linting *l, rx_file_check *check, size_t index, rx_fix_plan **plan) {
    rx_arena scratch = {0};
    rx_outcome outcome = rx_check_file_item(check, &scratch, index);
    rx_report_item item = {.outcome = &outcome};
    if (l->extra == RX_LINT_FIXES && rx_needs_remedy(&outcome)) {
        if (!*plan) {
            *plan = rx_make_fix_plan(check->file, false);
            outcome = rx_check_file_item(check, &scratch, index);
        }
        item.remedy = rx_remedy_for(*plan, check, &scratch, &outcome);
    }
    rx_note_request(&l->order, check->file, &outcome);
    if (l->builder.project) {
        rx_lock_builder_add(&l->builder, check->file, &outcome);
    }
    rx_run_report(&l->run, &item);
    if (l->extra == RX_LINT_RANKING) {
        rx_score_item(&l->scores, index, &outcome);
    }
    rx_arena_free(&scratch);
}

static void lint_file(linting *l, rx_project_file *file) {
    rx_file_check check;
    rx_fix_plan *plan = NULL;
    rx_file_check_resume(&check, file);
    if (l->builder.project) {
        rx_lock_builder_add_left_out(&l->builder, file);
    }
    rx_scores_start_file(&l->scores, file);
    rx_migration migration = rx_migration_for(&check.checker);
    for (size_t i = 0; i < file->input.items.count; i++) {
        lint_item(l, &check, i, &plan);
        rx_moves moves = l->run.report.format->write_move
                             ? rx_migration_add(&migration, &file->input, i)
                             : (rx_moves){0};
        for (size_t j = 0; j < moves.count; j++) {
            rx_report_add_move(&l->run.report, &moves.items[j]);
        }
    }
    rx_migration_free(&migration);
    rx_run_report_findings(&l->run, rx_file_check_findings(&check));
    rx_scores_end_file(&l->scores);
    rx_file_check_free(&check);
}

static void sum_up(linting *l) {
    rx_run *run = &l->run;
    rx_order_summary order = rx_sum_up_requests(&l->order, &run->project);
    run->fails = run->fails || order.fails;
    run->report.show_notes = run->report.show_notes || order.fails;
    rx_run_report_findings(run, order.findings);
    run->report.resolutions = order.resolutions;
    run->report.ranking = rx_rank_backends(&l->scores, &run->project);
    const rx_scope *scope = l->builder.project ? rx_locks_home_scope(&run->project.locks) : NULL;
    if (scope) {
        rx_lock_builder_take_paths(&l->builder);
        rx_review review = rx_lock_builder_review(&l->builder, scope, order.resolutions);
        run->report.review = rx_arena_copy(run->project.arena, &review, 1, sizeof review);
    }
}

rx_exit_status rx_lint(rx_arena *arena, const rx_command *command, const rx_options *options,
                       const rx_report_format *text_format, rx_lint_extra extra, rx_lock_use use) {
    linting l = {.extra = extra};
    rx_run *run = &l.run;
    if (!rx_run_open(run, arena, command, options, use)) {
        return RX_EXIT_TROUBLE;
    }
    const rx_lock_site *home = run->project.locks.home;
    if (home && home->file &&
        (options->format == RX_FORMAT_MARKDOWN || options->format == RX_FORMAT_HTML)) {
        l.builder.project = &run->project;
    }
    run->reader.ahead = RX_AHEAD_CHECKING;
    run->report.has_fixes = extra == RX_LINT_FIXES;
    rx_run_start_report(run,
                        options->format == RX_FORMAT_TEXT ? text_format : formats[options->format]);
    rx_progress_start_timer();
    for (rx_project_file *file; (file = rx_run_next_file(run));) {
        lint_file(&l, file);
    }
    sum_up(&l);
    rx_run_finish(run);
    return rx_run_has_errors(run) ? RX_EXIT_TROUBLE : run->fails ? RX_EXIT_FINDINGS : RX_EXIT_CLEAN;
}
