#include "project/baseline.h"

#include "project/lock/match.h"
#include "project/lock/path.h"
#include "project/lock_entry.h"

/* Which of two equal patterns is the recorded one shows only from the whole file, so that is looked
 * through first. */
typedef struct {
    rx_run *run;
    rx_bench *bench;
    rx_lock_entries entries;
} preview;

static rx_text key_of_entry(rx_arena *arena, const rx_entry *entry) {
    return rx_text_of(rx_format(arena, "%u %d %.*s", rx_entry_offset(entry), (int)entry->context,
                                RX_TEXT_ARGS(entry->pointer)));
}

static rx_text key_of_constraint(rx_arena *arena, const rx_constraint *constraint) {
    return rx_text_of(rx_format(arena, "%u whole %.*s", constraint->span.start,
                                RX_TEXT_ARGS(constraint->pointer)));
}

static void add(preview *p, rx_text key, rx_lock_entry *locked) {
    rx_text_map_put(&p->bench->arena, &p->bench->locked, key, locked);
    RX_PUSH(&p->bench->arena, p->entries, locked);
}

static void on_entry(void *user, const rx_entry *entry) {
    preview *p = user;
    rx_arena *arena = &p->bench->arena;
    add(p, key_of_entry(arena, entry),
        rx_locked_pattern(arena, entry, rx_run_start_outcome(p->run, entry).source));
}

static void on_constraint(void *user, const rx_constraint *constraint) {
    preview *p = user;
    rx_arena *arena = &p->bench->arena;
    add(p, key_of_constraint(arena, constraint), rx_locked_constraint(arena, constraint));
}

static const rx_dialect *find_dialect(void *user, rx_text name, const char **error) {
    return rx_run_find_dialect(((preview *)user)->run, name, error);
}

static void match_file(rx_run *run, rx_bench *bench, const rx_constraint *current) {
    const rx_lock_site *site = run->locks.current;
    const rx_lock_file *recorded =
        rx_lock_find_file(&site->lock, rx_lock_path_to(&bench->arena, site->directory,
                                                       rx_source_file_name(current->file)));
    if (!recorded) {
        return;
    }
    preview p = {.run = run, .bench = bench};
    rx_inventory_read_again(&(rx_inventory_client){.user = &p,
                                                   .on_entry = on_entry,
                                                   .find_dialect = find_dialect,
                                                   .default_context = run->options->context,
                                                   .on_constraint = on_constraint},
                            current);
    rx_lock_sort_entries(&p.entries);
    rx_lock_match_entries(&recorded->entries, &p.entries);
}

static bool is_in_use(const rx_run *run) {
    return run->locks.current &&
           (run->locks.use == RX_LOCK_AS_BASELINE || run->locks.use == RX_LOCK_AS_DECISIONS);
}

/* A copy, without results; NULL unless it has a twin. */
static rx_lock_entry *find(rx_run *run, rx_bench *bench, rx_arena *scratch,
                           const rx_constraint *current, rx_text key) {
    if (!bench->is_matched) {
        bench->is_matched = true;
        match_file(run, bench, current);
    }
    const rx_lock_entry *locked = rx_text_map_get(&bench->locked, key);
    return locked && locked->twin ? rx_arena_copy(scratch, locked, 1, sizeof *locked) : NULL;
}

static bool is_decided(const rx_lock_entry *locked, const rx_lock_result *result) {
    return result->twin && result->twin->decision.kind != RX_DECISION_UNREVIEWED &&
           rx_lock_is_same_difference(locked, result);
}

typedef struct {
    const rx_run *run;
    rx_arena *scratch;
    const rx_lock_entry *locked;
    size_t held;
    rx_severity worst;
} holding;

static void hold(holding *h, size_t index, rx_finding *finding) {
    const rx_lock_result *result = &h->locked->results.items[index];
    bool is_held =
        h->run->locks.use == RX_LOCK_AS_DECISIONS
            ? is_decided(h->locked, result)
            : result->twin && rx_lock_holds(h->locked, result, rx_locked_rule(h->scratch, finding),
                                            finding->severity);
    if (is_held && finding->severity != RX_SEVERITY_NONE) {
        finding->severity = RX_SEVERITY_NONE;
        h->held++;
    }
    h->worst = finding->severity > h->worst ? finding->severity : h->worst;
}

static void hold_keywords(holding *h, size_t target_count, rx_keyword_findings findings) {
    for (size_t i = 0; i < findings.count; i++) {
        hold(h, target_count + i, &findings.items[i].finding);
    }
}

rx_severity rx_hold_pattern_findings(rx_run *run, rx_bench *bench, rx_arena *scratch,
                                     rx_outcome *outcome, rx_severity level) {
    const rx_entry *entry = outcome->entry;
    rx_lock_entry *locked = level && is_in_use(run) ? find(run, bench, scratch, entry->constraint,
                                                           key_of_entry(scratch, entry))
                                                    : NULL;
    if (!locked) {
        return level;
    }
    locked->from = rx_text_of(rx_dialect_describe(outcome->source)->id);
    rx_lock_add_pattern_results(scratch, locked, outcome);
    rx_lock_match_results(locked->twin, locked);
    for (size_t i = 0; i < locked->results.count; i++) {
        outcome->is_decided = outcome->is_decided || is_decided(locked, &locked->results.items[i]);
    }
    holding h = {.run = run, .scratch = scratch, .locked = locked};
    rx_analysis *results =
        rx_arena_copy(scratch, outcome->results, outcome->target_count, sizeof *results);
    level = RX_SEVERITY_NONE;
    for (size_t i = 0; i < outcome->target_count; i++) {
        for (size_t j = 0; j < results[i].findings.count; j++) {
            hold(&h, i, &results[i].findings.items[j]);
        }
        results[i].severity = h.worst;
        level = h.worst > level ? h.worst : level;
        h.worst = RX_SEVERITY_NONE;
    }
    hold_keywords(&h, outcome->target_count, outcome->keyword_findings);
    outcome->results = results;
    outcome->held = h.held;
    return h.worst > level ? h.worst : level;
}

rx_severity rx_hold_constraint_findings(rx_run *run, rx_bench *bench, rx_arena *scratch,
                                        rx_constraint_outcome *outcome) {
    const rx_constraint *constraint = outcome->constraint;
    rx_lock_entry *locked =
        outcome->worst && is_in_use(run)
            ? find(run, bench, scratch, constraint, key_of_constraint(scratch, constraint))
            : NULL;
    if (!locked) {
        return outcome->worst;
    }
    rx_lock_add_constraint_results(scratch, locked, outcome);
    rx_lock_match_results(locked->twin, locked);
    holding h = {.run = run, .scratch = scratch, .locked = locked};
    for (size_t i = 0; i < outcome->findings.count; i++) {
        rx_keyword_finding found = rx_constraint_finding(scratch, outcome, i);
        hold(&h, outcome->target_count + i, &found.finding);
        outcome->findings.items[i].severity = (uint8_t)found.finding.severity;
    }
    outcome->held = h.held;
    return h.worst;
}

bool rx_holds_order(rx_run *run, const rx_lock_site *site, const rx_resolution *resolution,
                    rx_severity level) {
    if (!site || run->locks.use != RX_LOCK_AS_BASELINE) {
        return false;
    }
    rx_lock_entry *locked = rx_locked_order(run->arena, resolution, level);
    rx_lock_match_entries(&site->lock.order.entries, &(rx_lock_entries){&locked, 1, 1});
    if (!locked->twin) {
        return false;
    }
    rx_lock_match_results(locked->twin, locked);
    const rx_lock_result *result = &locked->results.items[0];
    bool holds = result->twin;
    for (size_t i = 0; holds && i < result->rules.count; i++) {
        holds = rx_lock_holds(locked, result, result->rules.items[i], level);
    }
    return holds;
}
