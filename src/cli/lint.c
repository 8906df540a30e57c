#include "cli/lint.h"

#include "cli/judge.h"
#include "cli/plan.h"
#include "cli/progress.h"

static const rx_report_format *const formats[] = {
    [RX_FORMAT_JSON] = &rx_json_format,     [RX_FORMAT_CONCISE] = &rx_concise_format,
    [RX_FORMAT_GITHUB] = &rx_github_format, [RX_FORMAT_SARIF] = &rx_sarif_format,
    [RX_FORMAT_CSV] = &rx_csv_format,       [RX_FORMAT_MARKDOWN] = &rx_markdown_format,
    [RX_FORMAT_HTML] = &rx_html_format,
};

static void examine(rx_run *run, rx_arena *scratch, rx_outcome *outcome) {
    rx_planner *planner = run->user;
    rx_run_count_level(run, planner ? rx_judge_and_plan(planner, run, scratch, outcome)
                                    : rx_judge(run, &run->bench, scratch, outcome));
}

static rx_constraint_outcome examine_constraint(rx_run *run, rx_arena *scratch,
                                                const rx_constraint *constraint) {
    return rx_judge_constraint(run, &run->bench, scratch, constraint);
}

static void end_input(rx_run *run) {
    rx_planner_forget_file(run->user);
}

rx_exit_status rx_lint(rx_arena *arena, const rx_command *command, const rx_options *options,
                       const rx_report_format *text_format, bool with_fixes) {
    rx_run run;
    if (!rx_run_open(&run, arena, command, options)) {
        return RX_EXIT_TROUBLE;
    }
    rx_planner planner = {0};
    if (with_fixes) {
        run.user = &planner;
        run.end_input = end_input;
        run.report.has_fixes = true;
    }
    run.examine_constraint = examine_constraint;
    run.lists_runtime_entries = true;
    rx_progress_pace();
    rx_run_inputs(&run, options->format == RX_FORMAT_TEXT ? text_format : formats[options->format],
                  examine);
    rx_planner_free(&planner);
    if (run.report.error_count || run.scopes.failed) {
        return RX_EXIT_TROUBLE;
    }
    return run.fails ? RX_EXIT_FINDINGS : RX_EXIT_CLEAN;
}
