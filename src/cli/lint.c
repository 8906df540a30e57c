#include "cli/lint.h"

#include "check/check.h"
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
    rx_lint_extra extra;
    rx_planner planner;
    rx_adviser adviser;
    rx_order_ledger ledger;
    bool reviews; /* the page shows the decisions of a lock */
    rx_recorder recorder;
    rx_review review;
} linting;

static rx_severity judge(linting *l, rx_run *run, rx_arena *scratch, rx_outcome *outcome) {
    switch (l->extra) {
    case RX_LINT_FIXES:
        return rx_judge_and_plan(&l->planner, run, scratch, outcome);
    case RX_LINT_ADVICE:
        return rx_judge_and_score(&l->adviser, run, scratch, outcome);
    default:
        return rx_judge(run, &run->bench, scratch, outcome);
    }
}

static void examine(rx_run *run, rx_arena *scratch, rx_outcome *outcome) {
    linting *l = run->user;
    rx_run_count_level(run, judge(l, run, scratch, outcome));
    if (l->reviews) {
        rx_record_pattern(&l->recorder, run, outcome);
    }
}

static rx_constraint_outcome examine_constraint(rx_run *run, rx_arena *scratch,
                                                const rx_constraint *constraint) {
    linting *l = run->user;
    rx_constraint_outcome outcome =
        l->extra == RX_LINT_ADVICE
            ? rx_judge_and_score_constraint(&l->adviser, run, scratch, constraint)
            : rx_judge_constraint(run, &run->bench, scratch, constraint);
    rx_order_note(&l->ledger, run, &outcome);
    if (l->reviews) {
        rx_record_constraint(&l->recorder, run, &outcome);
    }
    return outcome;
}

static void end_input(rx_run *run) {
    linting *l = run->user;
    rx_planner_forget_file(&l->planner);
    rx_adviser_forget_input(&l->adviser);
    rx_recorder_end_input(&l->recorder);
}

static void end_run(rx_run *run) {
    linting *l = run->user;
    rx_order_report(&l->ledger, run);
    run->report.advice = rx_advise(&l->adviser, run);
    const rx_scope *scope = l->reviews ? rx_locks_home_scope(run) : NULL;
    if (scope) {
        rx_recorder_take_paths(&l->recorder, run);
        l->review = rx_recorder_review(&l->recorder, run, scope);
        run->report.review = &l->review;
    }
}

rx_exit_status rx_lint(rx_arena *arena, const rx_command *command, const rx_options *options,
                       const rx_report_format *text_format, rx_lint_extra extra, rx_lock_use use) {
    rx_run run;
    if (!rx_run_open_with_lock(&run, arena, command, options, use)) {
        return RX_EXIT_TROUBLE;
    }
    linting l = {.extra = extra};
    l.reviews = run.locks.home && run.locks.home->file &&
                (options->format == RX_FORMAT_MARKDOWN || options->format == RX_FORMAT_HTML);
    run.user = &l;
    run.examine_constraint = examine_constraint;
    run.end_input = end_input;
    run.end_run = end_run;
    run.report.has_fixes = extra == RX_LINT_FIXES;
    run.lists_runtime_entries = true;
    rx_progress_pace();
    rx_run_inputs(&run, options->format == RX_FORMAT_TEXT ? text_format : formats[options->format],
                  examine);

    if (run.report.error_count || run.scopes.failed) {
        return RX_EXIT_TROUBLE;
    }
    return run.fails ? RX_EXIT_FINDINGS : RX_EXIT_CLEAN;
}
