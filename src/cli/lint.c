#include "cli/lint.h"

#include "analysis/contract.h"
#include "analysis/siblings.h"
#include "cli/levels.h"
#include "cli/progress.h"
#include "cli/remarks.h"
#include "inventory/examples.h"

static const rx_report_format *const formats[] = {
    [RX_FORMAT_JSON] = &rx_json_format,     [RX_FORMAT_CONCISE] = &rx_concise_format,
    [RX_FORMAT_GITHUB] = &rx_github_format, [RX_FORMAT_SARIF] = &rx_sarif_format,
    [RX_FORMAT_CSV] = &rx_csv_format,       [RX_FORMAT_MARKDOWN] = &rx_markdown_format,
    [RX_FORMAT_HTML] = &rx_html_format,
};

static void find_hiding_keywords(const rx_run *run, rx_arena *arena, rx_outcome *outcome) {
    for (size_t i = 0; i < run->targets.count; i++) {
        rx_keyword_finding found = {.target = run->targets.items[i]};
        if (rx_sibling_hides_pattern(arena, outcome->entry->schema, found.target, &found.finding,
                                     &found.keyword)) {
            RX_PUSH(arena, outcome->keyword_findings, found);
        }
    }
}

static void analyse(rx_run *run, rx_arena *scratch, rx_outcome *outcome) {
    const rx_entry *entry = outcome->entry;
    rx_progress_tick(run->report.entry_count, rx_source_file_name(entry->file));
    if (rx_entry_is_runtime(entry)) {
        outcome->results =
            rx_runtime_results(scratch, entry, run->targets.items, run->targets.count);
        return;
    }
    rx_query query = rx_outcome_query(outcome);
    outcome->results = rx_check_examples(scratch, &query, rx_entry_examples(scratch, entry),
                                         rx_run_analyze(run, outcome), run->targets.count);
    outcome->results = rx_add_remark(scratch, entry, outcome->results, run->targets.count);
    if (entry->schema && entry->context == RX_CONTEXT_SCHEMA) {
        find_hiding_keywords(run, scratch, outcome);
    }
}

static void examine(rx_run *run, rx_arena *scratch, rx_outcome *outcome) {
    analyse(run, scratch, outcome);
    rx_ignore_list comments = rx_suppression_of(&run->comments, scratch, outcome->entry);
    rx_run_count_level(run, rx_adjust_levels(scratch, outcome, &run->settings, comments));
}

rx_exit_status rx_lint(rx_arena *arena, const rx_command *command, const rx_options *options,
                       const rx_report_format *text_format) {
    rx_run run;
    if (!rx_run_open(&run, arena, command, options)) {
        return RX_EXIT_TROUBLE;
    }
    run.lists_runtime_entries = true;
    rx_progress_pace();
    rx_run_inputs(&run, options->format == RX_FORMAT_TEXT ? text_format : formats[options->format],
                  examine);
    if (run.report.error_count || run.scopes.failed) {
        return RX_EXIT_TROUBLE;
    }
    return run.fails ? RX_EXIT_FINDINGS : RX_EXIT_CLEAN;
}
