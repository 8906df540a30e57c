#include "project/baseline.h"

#include "project/lock/match.h"
#include "project/lock_entry.h"
#include "project/lock_path.h"

static const void *address_of(const rx_constraint *constraint, const rx_entry *entry) {
    return entry ? (const void *)entry : constraint;
}

/* Which of two equal patterns is the recorded one shows only from the whole file. */
static void match_file(rx_project_file *file, const rx_check_options *options) {
    rx_arena *arena = &file->arena;
    const rx_lock_site *site = file->lock;
    const rx_lock_file *recorded =
        rx_lock_find_file(&site->lock, rx_lock_path_to(arena, site->directory,
                                                       rx_source_file_name(file->input.file)));
    if (!recorded) {
        return;
    }
    rx_lock_entries entries = {0};
    for (size_t i = 0; i < file->input.items.count; i++) {
        rx_item item = file->input.items.items[i];
        const rx_entry *entry = item.entry;
        rx_lock_entry *locked =
            entry ? rx_locked_pattern(
                        arena, entry,
                        rx_first_choice(rx_source_dialect(options, entry->source, entry->context),
                                        options->deployment))
                  : rx_locked_constraint(arena, item.constraint);
        const void *address = address_of(item.constraint, entry);
        rx_text_map_put(arena, &file->locked, RX_BYTES_OF(address), locked);
        RX_PUSH(arena, entries, locked);
    }
    rx_lock_sort_entries(&entries);
    rx_lock_match_entries(&recorded->entries, &entries);
}

/* A copy, without results; NULL unless the lock has its twin. */
static rx_lock_entry *find(rx_project_file *file, const rx_check_options *options, rx_arena *arena,
                           const rx_outcome *outcome) {
    if (!file->is_matched) {
        file->is_matched = true;
        match_file(file, options);
    }
    const void *address = address_of(outcome->constraint, outcome->entry);
    const rx_lock_entry *locked = rx_text_map_get(&file->locked, RX_BYTES_OF(address));
    return locked && locked->twin ? rx_arena_copy(arena, locked, 1, sizeof *locked) : NULL;
}

static bool is_decided(const rx_lock_entry *locked, const rx_lock_result *result) {
    return result->twin && result->twin->decision.kind != RX_DECISION_UNREVIEWED &&
           rx_lock_is_same_difference(locked, result);
}

void rx_apply_baseline(rx_project_file *file, const rx_check_options *options, rx_arena *arena,
                       rx_outcome *outcome) {
    rx_lock_use use = file->project->locks.use;
    bool applies = outcome->severity && file->lock &&
                   (use == RX_LOCK_AS_BASELINE || use == RX_LOCK_AS_DECISIONS);
    rx_lock_entry *locked = applies ? find(file, options, arena, outcome) : NULL;
    if (!locked) {
        return;
    }
    if (outcome->entry) {
        locked->from = rx_text_of(rx_dialect_describe(outcome->source)->id);
    }
    rx_lock_add_results(arena, locked, outcome);
    rx_lock_match_results(locked->twin, locked);
    for (size_t i = 0; i < locked->results.count; i++) {
        outcome->is_decided = outcome->is_decided || is_decided(locked, &locked->results.items[i]);
    }
    size_t next_keyword = outcome->result_count;
    for (size_t i = 0; i < outcome->findings.count; i++) {
        rx_finding finding = rx_outcome_finding(arena, outcome, i);
        /* What a lock does not record is held with the constraint itself. */
        bool is_held = use == RX_LOCK_AS_BASELINE && locked->twin;
        if (!rx_is_routine_loss(&finding)) {
            const rx_lock_result *result =
                &locked->results
                     .items[finding.scope == RX_ABOUT_PATTERN ? finding.column : next_keyword++];
            is_held =
                use == RX_LOCK_AS_DECISIONS
                    ? is_decided(locked, result)
                    : result->twin && rx_lock_holds(locked, result, rx_locked_rule(arena, &finding),
                                                    finding.severity);
        }
        if (is_held && !finding.suppression) {
            rx_outcome_set_level(outcome, i, RX_SEVERITY_NONE, RX_SUPPRESSED_BY_LOCK);
        }
    }
    rx_outcome_update_severity(outcome);
}

bool rx_lock_records_order(rx_arena *arena, const rx_lock_site *site,
                           const rx_resolution *resolution, rx_severity level) {
    rx_lock_entry *locked = rx_locked_order(arena, resolution, level);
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
