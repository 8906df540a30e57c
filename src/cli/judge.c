#include "cli/judge.h"

#include "analysis/contract.h"
#include "analysis/lengths.h"
#include "analysis/siblings.h"
#include "cli/levels.h"
#include "cli/progress.h"
#include "cli/remarks.h"
#include "inventory/examples.h"

static void find_hiding_keywords(const rx_run *run, rx_arena *arena, rx_outcome *outcome) {
    const rx_value *schema = outcome->entry->schema;
    rx_query query = rx_outcome_query(outcome);
    for (size_t i = 0; i < run->targets.count; i++) {
        rx_keyword_finding found = {.target = run->targets.items[i]};
        found.hides_pattern =
            rx_sibling_hides_pattern(arena, schema, found.target, &found.finding, &found.keyword);
        if (found.hides_pattern || rx_pattern_hides_length(arena, &query, schema, found.target,
                                                           &found.finding, &found.keyword)) {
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

rx_severity rx_judge(rx_run *run, rx_ignore_comments *comments, rx_arena *scratch,
                     rx_outcome *outcome) {
    analyse(run, scratch, outcome);
    return rx_adjust_levels(scratch, outcome, &run->settings,
                            rx_suppression_of(comments, scratch, outcome->entry));
}

void rx_judge_again(rx_run *run, rx_arena *scratch, rx_outcome *outcome) {
    *outcome = rx_run_start_outcome(run, outcome->entry);
    rx_judge(run, &run->comments, scratch, outcome);
}
