#include "project/baseline.h"

#include "project/lock/match.h"
#include "project/lock_entry.h"
#include "project/lock_path.h"
#include "project/lock_sharing.h"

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
    if (!recorded && !file->base) {
        return;
    }
    rx_lock_entries entries = {0};
    for (size_t i = 0; i < file->input.items.count; i++) {
        rx_item item = file->input.items.items[i];
        rx_lock_entry *locked = rx_locked_item(arena, options, item);
        const void *address = address_of(item.constraint, item.entry);
        rx_text_map_put(arena, &file->locked, RX_BYTES_OF(address), locked);
        RX_PUSH(arena, entries, locked);
    }
    rx_lock_sort_entries(&entries);
    rx_lock_entries left_out = rx_locked_left_out(arena, options, &file->input);
    rx_lock_sort_entries(&left_out);
    rx_lock_append_entries(arena, &entries, &left_out);
    if (recorded) {
        rx_lock_match_entries(&recorded->entries, &entries);
    }
    rx_find_donors(site, &entries);
}

/* A copy, without results; NULL unless the lock has its twin, or a donor that stands for one. */
static rx_lock_entry *find(rx_project_file *file, const rx_check_options *options, rx_arena *arena,
                           const rx_outcome *outcome) {
    if (!file->is_matched) {
        file->is_matched = true;
        match_file(file, options);
    }
    const void *address = address_of(outcome->constraint, outcome->entry);
    const rx_lock_entry *locked = rx_text_map_get(&file->locked, RX_BYTES_OF(address));
    if (!locked || (!locked->twin && !locked->donor)) {
        return NULL;
    }
    rx_lock_entry *copy = rx_arena_copy(arena, locked, 1, sizeof *locked);
    if (copy->donor) {
        copy->twin = copy->donor;
        copy->is_edited = false;
    }
    return copy;
}

static bool is_decided(const rx_lock_entry *locked, const rx_lock_result *result) {
    return result->twin && result->twin->decision.kind != RX_DECISION_UNREVIEWED &&
           rx_lock_is_same_difference(locked, result);
}

static void hold_recorded(rx_project_file *file, const rx_check_options *options, rx_arena *arena,
                          rx_outcome *outcome) {
    rx_lock_use use = file->project->locks.use;
    rx_lock_entry *locked = find(file, options, arena, outcome);
    if (!locked) {
        return;
    }
    if (outcome->entry) {
        locked->from = rx_text_of(rx_dialect_describe(outcome->source)->id);
    }
    rx_lock_add_results(&(rx_lock_findings){.arena = arena}, locked, outcome);
    rx_lock_match_results(locked->twin, locked);
    for (size_t i = 0; i < locked->results.count; i++) {
        outcome->is_decided = outcome->is_decided || is_decided(locked, &locked->results.items[i]);
    }
    size_t next_keyword = outcome->result_count;
    for (size_t i = 0; i < outcome->findings.count; i++) {
        rx_arena scratch = {0};
        rx_finding finding = rx_outcome_finding(&scratch, outcome, i);
        /* What a lock does not record is held with the constraint itself. */
        bool is_held = use == RX_LOCK_AS_BASELINE && locked->twin;
        if (!rx_is_routine_note(&finding)) {
            const rx_lock_result *result =
                &locked->results
                     .items[finding.scope == RX_ABOUT_PATTERN ? finding.column : next_keyword++];
            is_held = use == RX_LOCK_AS_DECISIONS
                          ? is_decided(locked, result)
                          : result->twin &&
                                rx_lock_holds(locked, result, rx_locked_rule(&scratch, &finding),
                                              finding.severity);
        }
        if (is_held && !finding.suppression) {
            rx_outcome_set_level(outcome, i, RX_SEVERITY_NONE, RX_SUPPRESSED_BY_LOCK);
        }
        rx_arena_free(&scratch);
    }
}

/* A keyword that is held for one model of the file is held for those that share its field. */
static void hold_shared_keywords(rx_project_file *file, const rx_outcome *before,
                                 rx_outcome *outcome) {
    for (size_t i = 0; i < outcome->findings.count; i++) {
        rx_arena scratch = {0};
        rx_finding finding = rx_outcome_finding(&scratch, before, i);
        uintptr_t traits[] = {(uintptr_t)finding.file,      finding.place.start,
                              (uintptr_t)finding.rule,      finding.column,
                              (uintptr_t)finding.backend,   finding.severity,
                              rx_text_hash(finding.keyword)};
        if (outcome->findings.items[i].suppression == RX_SUPPRESSED_BY_LOCK) {
            rx_text_map_put(&file->arena, &file->held_keywords, RX_BYTES_OF(traits), file);
        } else if (rx_text_map_get(&file->held_keywords, RX_BYTES_OF(traits))) {
            rx_outcome_set_level(outcome, i, RX_SEVERITY_NONE, RX_SUPPRESSED_BY_LOCK);
        }
        rx_arena_free(&scratch);
    }
}

void rx_apply_baseline(rx_project_file *file, const rx_check_options *options, rx_arena *arena,
                       rx_outcome *outcome) {
    rx_lock_use use = file->project->locks.use;
    if (!outcome->severity || !file->lock ||
        (use != RX_LOCK_AS_BASELINE && use != RX_LOCK_AS_DECISIONS)) {
        return;
    }
    bool is_model = outcome->constraint->made && !outcome->entry;
    rx_outcome before = *outcome;
    if (is_model) {
        before.findings.items = rx_arena_copy(arena, outcome->findings.items,
                                              outcome->findings.count, sizeof(rx_packed_finding));
    }
    hold_recorded(file, options, arena, outcome);
    if (is_model) {
        hold_shared_keywords(file, &before, outcome);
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
    for (size_t i = 0; holds && i < result->finding->rules.count; i++) {
        holds = rx_lock_holds(locked, result, result->finding->rules.items[i], level);
    }
    return holds;
}
