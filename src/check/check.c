#include "check/check.h"

#include "check/ignored_patterns.h"
#include "check/remarks.h"
#include "cli/progress.h"
#include "dialect/profile.h"
#include "extract/examples.h"
#include "project/baseline.h"
#include "project/levels.h"
#include "regex/analysis/check_examples.h"

static rx_journey journey_of(rx_run *run, const rx_bench *bench, const rx_constraint *constraint) {
    rx_context context = constraint->is_lone_pattern ? constraint->context : RX_CONTEXT_SCHEMA;
    rx_progress_tick(run->report.entry_count, rx_source_file_name(constraint->file));
    return (rx_journey){.targets = *bench->targets,
                        .source = rx_run_source(run, constraint->source, context),
                        .deployment = rx_deployment_of(&run->settings),
                        .lists_keywords = bench->lists_keywords};
}

rx_routed *rx_route_on(rx_run *run, rx_bench *bench, const rx_constraint *constraint) {
    rx_journey journey = journey_of(run, bench, constraint);
    return rx_route_constraint(&bench->router, &journey, constraint);
}

/* The entry of a lone pattern comes next. If its analysis does not depend on the route, that is
 * fetched now. */
static const rx_analysis *foresee(rx_run *run, const rx_journey *journey,
                                  const rx_constraint *constraint) {
    bool is_plain = constraint->is_lone_pattern && !constraint->whole &&
                    !rx_constraint_is_runtime(constraint) && !rx_is_auto(journey->source) &&
                    !rx_dialect_describe(journey->source)->is_backend;
    for (size_t i = 0; i < journey->targets.count; i++) {
        is_plain = is_plain && !rx_is_auto(journey->targets.items[i]);
    }
    if (!is_plain) {
        return NULL;
    }
    rx_query query = {rx_value_text(constraint->value), constraint->context, journey->source};
    return rx_cached_results(&run->cache, &query, journey->targets.items, journey->targets.count);
}

static void take_route(rx_outcome *outcome, const rx_routed *routed) {
    outcome->routes = routed->routes;
    outcome->backends = routed->backends;
    outcome->source = routed->source;
}

void rx_resolve_targets(rx_run *run, rx_outcome *outcome) {
    take_route(outcome, rx_route_on(run, &run->bench, outcome->entry->constraint));
    outcome->targets = outcome->backends;
}

static void add_special_token(const rx_run *run, rx_arena *arena, const rx_query *query,
                              rx_analysis *result) {
    rx_finding finding;
    if (result->verdict > RX_VERDICT_REJECTED &&
        rx_spells_special_token(arena, query, result->target, rx_deployment_of(&run->settings),
                                &finding)) {
        rx_insert_finding(arena, result, finding);
    }
}

static void note_rejections(const rx_outcome *outcome, rx_analysis *results) {
    for (size_t i = 0; i < outcome->keyword_findings.count; i++) {
        const rx_keyword_finding *found = &outcome->keyword_findings.items[i];
        rx_analysis *result = &results[found->column];
        if (found->status == RX_STATUS_REJECTED && result->verdict > RX_VERDICT_REJECTED &&
            !outcome->is_ignored[found->column]) {
            result->verdict = RX_VERDICT_REJECTED;
            result->witnesses.count = 0;
        }
    }
}

static void analyse(rx_run *run, rx_arena *scratch, rx_routed *routed, rx_outcome *outcome) {
    const rx_entry *entry = outcome->entry;
    size_t count = outcome->target_count;
    /* A pattern that takes effect for the first time has no baseline but what its author meant. */
    if (rx_was_unseen(routed, entry)) {
        outcome->source = rx_dialect_handlings(outcome->source, entry->context)->items[0].author;
    }
    rx_query query = rx_outcome_query(outcome);
    const rx_analysis *alone = rx_check_examples(scratch, &query, rx_entry_examples(scratch, entry),
                                                 rx_run_analyze(run, outcome), count);
    rx_analysis *results =
        rx_arena_copy(scratch, rx_add_remark(scratch, entry, alone, count), count, sizeof *results);
    bool *is_ignored = RX_NEW_ARRAY(scratch, bool, count);
    for (size_t i = 0; i < count; i++) {
        is_ignored[i] = rx_discount_unseen(scratch, routed, i, entry, &results[i]);
        if (!is_ignored[i]) {
            add_special_token(run, scratch, &query, &results[i]);
        }
    }
    outcome->results = results;
    outcome->is_ignored = is_ignored;
    outcome->keyword_findings = rx_routed_findings_for(scratch, routed, entry);
    note_rejections(outcome, results);
}

rx_severity rx_judge(rx_run *run, rx_bench *bench, rx_arena *scratch, rx_outcome *outcome) {
    const rx_entry *entry = outcome->entry;
    rx_routed *routed = rx_route_on(run, bench, entry->constraint);
    outcome->targets = bench->targets->items;
    outcome->target_count = bench->targets->count;
    take_route(outcome, routed);
    if (rx_entry_is_runtime(entry)) {
        outcome->results =
            rx_runtime_results(scratch, entry, outcome->backends, outcome->target_count);
    } else {
        analyse(run, scratch, routed, outcome);
    }
    rx_severity level = rx_adjust_levels(&(rx_levels){scratch, &run->settings, bench}, outcome);
    return rx_hold_pattern_findings(run, bench, scratch, outcome, level);
}

void rx_judge_again(rx_run *run, rx_arena *scratch, rx_outcome *outcome) {
    *outcome = rx_run_start_outcome(run, outcome->entry);
    rx_judge(run, &run->bench, scratch, outcome);
}

/* References and aliases make one keyword part of several schemas. */
static bool is_repeat(rx_bench *bench, const rx_keyword_finding *found) {
    uintptr_t traits[] = {found->column, (uintptr_t)found->target, (uintptr_t)found->finding.rule,
                          rx_text_hash(found->keyword)};
    rx_text kind = {(const char *)traits, sizeof traits};
    unsigned *flag = rx_text_map_get(&bench->said_kinds, kind);
    if (!flag) {
        flag = RX_NEW(&bench->arena, unsigned);
        *flag = (unsigned)bench->said_kinds.count;
        rx_text_map_put(&bench->arena, &bench->said_kinds, kind, flag);
    }
    bench->said.arena = &bench->arena;
    return !rx_marks_set_at(&bench->said, found->span.start, *flag);
}

rx_constraint_outcome rx_judge_constraint(rx_run *run, rx_bench *bench, rx_arena *scratch,
                                          const rx_constraint *constraint) {
    rx_journey journey = journey_of(run, bench, constraint);
    journey.foreseen = foresee(run, &journey, constraint);
    const rx_routed *routed = rx_route_constraint(&bench->router, &journey, constraint);
    rx_constraint_outcome outcome = {.constraint = constraint,
                                     .source = routed->source,
                                     .targets = bench->targets->items,
                                     .target_count = bench->targets->count,
                                     .routes = routed->routes,
                                     .is_partial = routed->is_partial};
    rx_routed_findings(scratch, routed, &outcome);
    for (size_t i = 0; i < outcome.findings.count; i++) {
        rx_arena passing = {0};
        rx_keyword_finding found = rx_constraint_finding(&passing, &outcome, i);
        rx_severity level = rx_keyword_level(&(rx_levels){&passing, &run->settings, bench},
                                             constraint, &found, (rx_ignore_list){0});
        outcome.findings.items[i].severity = (uint8_t)level;
        outcome.findings.items[i].is_repeat = is_repeat(bench, &found);
        outcome.worst = level > outcome.worst ? level : outcome.worst;
        rx_arena_free(&passing);
    }
    outcome.worst = rx_hold_constraint_findings(run, bench, scratch, &outcome);
    return outcome;
}
