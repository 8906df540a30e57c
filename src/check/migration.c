#include "check/migration.h"

#include <string.h>

/* The check by the author has the old side first, and then the targets. */
enum { OLD, FIRST_NEW };

rx_migration rx_migration_for(const rx_checker *checker) {
    rx_checker direct = {.options = checker->options, .cache = checker->cache};
    direct.options.lists_keywords = false;
    rx_migration migration = {.direct = direct, .by_author = direct};
    migration.by_author.options.judges_by_author = true;
    return migration;
}

static const rx_constraint *outermost_of(const rx_constraint *constraint) {
    return constraint->whole ? constraint->whole : constraint;
}

/* NULL unless the file or the options name a backend as the source. */
static const rx_dialect *old_side_of(const rx_migration *m, const rx_constraint *constraint) {
    const rx_dialect *named = constraint->source;
    named = named && named->info.is_backend ? named : m->direct.options.source;
    return named && named->info.is_backend ? named : NULL;
}

static void start_moves(rx_migration *m, const rx_constraint *constraint) {
    rx_arena_free(&m->arena);
    const rx_dialect *old = old_side_of(m, constraint);
    rx_dialects *sides = &m->by_author.options.targets;
    *sides = (rx_dialects){0};
    m->by_author.options.deployment.earlier = old ? rx_server_of(old) : NULL;
    for (size_t i = 0; old && i < m->direct.options.targets.count; i++) {
        const rx_dialect *target = m->direct.options.targets.items[i];
        if (!i) {
            RX_PUSH(&m->arena, *sides, old);
        }
        RX_PUSH(&m->arena, *sides, target);
        RX_PUSH(&m->arena, m->moves,
                (rx_move){.constraint = constraint, .before.target = old, .after.target = target});
    }
}

static void update_side(rx_side *side, const rx_result *result) {
    side->backend = result->backend;
    if (result->verdict == RX_VERDICT_REJECTED) {
        side->state = result->runs_unconstrained ? RX_SIDE_UNCONSTRAINED : RX_SIDE_REFUSED;
    } else if (result->is_unconstrained && side->state == RX_SIDE_SERVED) {
        side->state = RX_SIDE_UNCONSTRAINED;
    }
}

/* A refusal says most, then the severity, then a witness. */
static void add_fault(rx_arena *arena, rx_fault_tally *faults, const rx_finding *finding,
                      const rx_result *result) {
    bool is_refusal = finding->scope == RX_ABOUT_PATTERN ? result->verdict == RX_VERDICT_REJECTED
                                                         : finding->status == RX_STATUS_REJECTED;
    unsigned rank = 8U * is_refusal + 2U * finding->severity + (finding->witnesses.count > 0);
    if (faults->count++ && rank <= faults->rank) {
        return;
    }
    faults->rank = rank;
    faults->worst = (rx_finding){.rule = finding->rule,
                                 .severity = finding->severity,
                                 .message = rx_string_copy(arena, finding->message),
                                 .reason = rx_string_copy(arena, finding->reason),
                                 .help = rx_string_copy(arena, finding->help),
                                 .sources = finding->sources,
                                 .witnesses = finding->witnesses,
                                 .file = finding->file,
                                 .backend = finding->backend,
                                 .place = finding->place};
    for (size_t i = 0; i < finding->witnesses.count; i++) {
        faults->worst.witnesses.items[i].text =
            rx_text_copy(arena, finding->witnesses.items[i].text);
    }
}

static bool is_doubt(const rx_finding *finding) {
    return finding->rule == rx_rule_at(RX_RULE_UNPROVED) ||
           finding->rule == rx_rule_at(RX_RULE_UNMEASURED) ||
           finding->rule == rx_rule_at(RX_RULE_NOT_ANALYSABLE);
}

/* Two findings at one place with one flag are the same fault. */
static unsigned flag_of(const rx_finding *finding, size_t side) {
    bool is_fault = finding->severity >= RX_SEVERITY_WARNING;
    return ((unsigned)side * RX_RULE_COUNT + rx_rule_id_of(finding->rule)) * 2 + is_fault;
}

static bool side_has(const rx_marks *found, const rx_finding *finding, size_t side) {
    return rx_marks_test_at(found, finding->place.start, flag_of(finding, side));
}

/* A pattern that only backends can read has no meaning to hold them to. */
static bool counts(const rx_outcome *meant, const rx_finding *finding) {
    return !is_doubt(finding) && (finding->scope != RX_ABOUT_PATTERN ||
                                  meant->results[finding->column].verdict != RX_VERDICT_INVALID);
}

static void compare_finding(rx_migration *m, const rx_outcome *meant, const rx_marks *found,
                            const rx_finding *finding, bool has_direct_proof) {
    bool is_old = finding->column == OLD;
    bool is_fault = finding->severity >= RX_SEVERITY_WARNING;
    for (size_t i = 0; i < m->moves.count; i++) {
        if (!is_old && finding->column != FIRST_NEW + i) {
            continue;
        }
        bool is_shared = side_has(found, finding, is_old ? FIRST_NEW + i : OLD);
        bool differs = !is_shared && !has_direct_proof && finding->witnesses.count;
        if (is_fault ? is_old && is_shared : !differs) {
            continue;
        }
        rx_fault_group group = !is_fault   ? RX_FAULTS_OTHER
                               : is_old    ? RX_FAULTS_MENDED
                               : is_shared ? RX_FAULTS_KEPT
                                           : RX_FAULTS_ADDED;
        add_fault(&m->arena, &m->moves.items[i].faults[group], finding,
                  &meant->results[finding->column]);
    }
}

/* `direct` compares the targets with the old backend itself. A pattern's texts may have moved
 * towards what was meant, but a new finding on a schema is a loss. */
static void take_direct(rx_migration *m, const rx_outcome *direct, const rx_marks *found) {
    for (size_t i = 0; i < direct->findings.count; i++) {
        rx_arena scratch = {0};
        rx_finding finding = rx_outcome_finding(&scratch, direct, i);
        rx_fault_tally *faults = m->moves.items[finding.column].faults;
        const rx_result *result = &direct->results[finding.column];
        if (finding.scope == RX_ABOUT_PATTERN) {
            if (!finding.example && finding.witnesses.count && result->verdict != RX_VERDICT_SAME &&
                result->verdict != RX_VERDICT_INVALID) {
                add_fault(&m->arena, &faults[RX_FAULTS_OTHER], &finding, result);
            }
        } else if (finding.severity >= RX_SEVERITY_WARNING && !is_doubt(&finding) &&
                   !side_has(found, &finding, FIRST_NEW + finding.column)) {
            add_fault(&m->arena, &faults[RX_FAULTS_ADDED], &finding, result);
        }
        rx_arena_free(&scratch);
    }
}

/* Fills `found` with the findings of all sides. */
static void compare_sides(rx_migration *m, const rx_outcome *meant, rx_marks *found,
                          bool has_direct_proof) {
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < meant->findings.count; i++) {
            rx_arena scratch = {0};
            rx_finding finding = rx_outcome_finding(&scratch, meant, i);
            if (counts(meant, &finding) && !pass) {
                rx_marks_set_at(found, finding.place.start, flag_of(&finding, finding.column));
            } else if (counts(meant, &finding)) {
                compare_finding(m, meant, found, &finding, has_direct_proof);
            }
            rx_arena_free(&scratch);
        }
    }
}

static bool is_undecided(const rx_result *result) {
    return result->verdict == RX_VERDICT_UNKNOWN || result->verdict == RX_VERDICT_INVALID;
}

static void judge(rx_migration *m, rx_item item) {
    rx_arena scratch = {0};
    rx_marks found = {.arena = &scratch};
    /* It is not where a file names the dialect of its pattern. */
    bool is_direct = rx_route_item(&m->direct, &scratch, item).source->info.is_backend;
    bool has_direct_proof = is_direct && item.entry;
    rx_outcome meant = rx_check(&m->by_author, &scratch, item);
    has_direct_proof = has_direct_proof && !meant.results[OLD].is_ignored;
    for (size_t i = 0; i < m->moves.count; i++) {
        rx_move *move = &m->moves.items[i];
        const rx_result *after = &meant.results[FIRST_NEW + i];
        update_side(&move->before, &meant.results[OLD]);
        update_side(&move->after, after);
        move->is_in_doubt |=
            !has_direct_proof && (is_undecided(&meant.results[OLD]) || is_undecided(after));
    }
    compare_sides(m, &meant, &found, has_direct_proof);
    if (has_direct_proof || (is_direct && !item.entry)) {
        rx_outcome direct = rx_check(&m->direct, &scratch, item);
        for (size_t i = 0; has_direct_proof && i < m->moves.count; i++) {
            m->moves.items[i].is_in_doubt |= is_undecided(&direct.results[i]);
        }
        take_direct(m, &direct, &found);
    }
    rx_arena_free(&scratch);
}

static void merge(rx_fault_tally *into, rx_fault_tally *from) {
    size_t count = into->count + from->count;
    *into = from->count && (!into->count || from->rank > into->rank) ? *from : *into;
    into->count = count;
    *from = (rx_fault_tally){0};
}

/* Where a side refuses the request or leaves it free, its other faults never show. */
static void drop_unseen_faults(rx_move *move) {
    rx_fault_tally *faults = move->faults;
    bool were_served = move->before.state == RX_SIDE_SERVED;
    if (!were_served || move->after.state != RX_SIDE_SERVED) {
        faults[RX_FAULTS_OTHER] = (rx_fault_tally){0};
    }
    if (move->before.state != move->after.state) {
        merge(&faults[RX_FAULTS_ADDED], &faults[RX_FAULTS_KEPT]);
    } else if (!were_served) {
        merge(&faults[RX_FAULTS_KEPT], &faults[RX_FAULTS_ADDED]);
    }
    if (move->after.state != RX_SIDE_SERVED) {
        faults[RX_FAULTS_MENDED] = (rx_fault_tally){0};
    }
}

bool rx_move_switches_backend(const rx_move *move) {
    return (rx_is_auto(move->before.target) || rx_is_auto(move->after.target)) &&
           move->before.state == RX_SIDE_SERVED && move->after.state == RX_SIDE_SERVED &&
           strcmp(move->before.backend->info.name, move->after.backend->info.name) != 0;
}

static rx_move_kind kind_of(const rx_move *move) {
    const rx_fault_tally *faults = move->faults;
    rx_side_state before = move->before.state;
    if (move->after.state != RX_SIDE_SERVED && move->after.state != before) {
        return before == RX_SIDE_SERVED ? RX_MOVE_WORSE : RX_MOVE_STILL_BROKEN;
    }
    if (move->after.state == RX_SIDE_REFUSED) {
        return RX_MOVE_STILL_BROKEN;
    }
    bool gains = faults[RX_FAULTS_MENDED].count || before != move->after.state;
    if (faults[RX_FAULTS_ADDED].count) {
        return gains ? RX_MOVE_CHANGED : RX_MOVE_WORSE;
    }
    if (faults[RX_FAULTS_KEPT].count) {
        return RX_MOVE_STILL_BROKEN;
    }
    if (move->is_in_doubt && before == RX_SIDE_SERVED) {
        return RX_MOVE_UNKNOWN;
    }
    return gains                                                             ? RX_MOVE_BETTER
           : faults[RX_FAULTS_OTHER].count || rx_move_switches_backend(move) ? RX_MOVE_CHANGED
                                                                             : RX_MOVE_SAME;
}

rx_moves rx_migration_add(rx_migration *migration, const rx_input *input, size_t index) {
    const rx_item *item = &input->items.items[index];
    const rx_constraint *request = outermost_of(item->constraint);
    if (!migration->moves.count) {
        start_moves(migration, request);
    }
    if (migration->moves.count) {
        judge(migration, *item);
    }
    if (index + 1 < input->items.count && outermost_of(item[1].constraint) == request) {
        return (rx_moves){0};
    }
    rx_moves done = migration->moves;
    migration->moves = (rx_moves){0};
    for (size_t i = 0; i < done.count; i++) {
        drop_unseen_faults(&done.items[i]);
        done.items[i].kind = kind_of(&done.items[i]);
    }
    return done;
}

void rx_migration_free(rx_migration *migration) {
    rx_checker_free(&migration->by_author);
    rx_checker_free(&migration->direct);
    rx_arena_free(&migration->arena);
}

const char *rx_move_kind_name(rx_move_kind kind) {
    static const char *const names[] = {"worse",   "still-broken", "changed",
                                        "unknown", "better",       "same"};
    return names[kind];
}

const char *rx_side_state_name(rx_side_state state) {
    static const char *const names[] = {"served", "refused", "unconstrained"};
    return names[state];
}

const char *rx_fault_group_name(rx_fault_group group) {
    static const char *const names[] = {"added", "kept", "mended", "other"};
    return names[group];
}
