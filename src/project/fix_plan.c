#include "project/fix_plan.h"

#include <stdlib.h>

#include "base/limits.h"
#include "check/check.h"
#include "cli/reread.h"
#include "document/marks.h"
#include "extract/examples.h"

#define SHARED                                                                                     \
    "this string is also used in a place that needs another fix, or none; give each use its own"
#define SAME_KEY "the fix would give 'patternProperties' one key twice; merge the two subschemas"
#define OVERLAP "the edit would overlap that of another pattern"
#define UNREADABLE "the file has an error, which must be mended first"
#define CROWDED                                                                                    \
    "this string is too long to take more fixes in one run; put the schema in a file of its own"
#define DECIDED "the lock file has a decision on it"
#define LOST_FLAGS "its flags are part of what was meant; write them into the pattern first"

/* A string of the file, and the fix on which its entries agree. */
typedef struct {
    rx_text old_pattern, new_pattern;
    bool has_fix, needs_narrow, is_reported;
    rx_witness given_up; /* without text unless the fix narrows for some entry */
    const char *refusal;
    rx_edits edits;
} place;

typedef struct {
    rx_edit edit;
    place *owner;
} owned_edit;

/* The flags of a string. */
enum { USED, ENTANGLED };

struct rx_plan {
    rx_arena *arena;
    rx_text_map places; /* by offset */
    rx_text_map keys;   /* the place of each key of each patternProperties, as it would be */
    RX_VECTOR(place *) entries;
    RX_VECTOR(owned_edit) edits; /* in file order, once the plan is made */
    bool has_error;
    rx_marks strings;
    bool has_entangled;
};

typedef struct {
    rx_plan *plan;
    rx_run *run;
    rx_planner *planner;
} planning;

/* For a pattern that is sound by itself. */
static const char *obstacle_beside(rx_arena *scratch, const rx_outcome *outcome,
                                   const rx_fix *by_hand) {
    for (size_t i = 0; i < outcome->keyword_findings.count; i++) {
        const rx_keyword_finding *found = &outcome->keyword_findings.items[i];
        if (found->finding.severity < RX_SEVERITY_WARNING) {
            continue;
        }
        if (by_hand->folds_lengths) {
            return rx_format(scratch,
                             "other places may override or share the length limits; if none "
                             "does, drop them and write %s",
                             by_hand->pattern.data);
        }
        if (RX_TEXT_IS_ANY(found->keyword, "minLength", "maxLength")) {
            return "check the length limits in the application";
        }
        return rx_format(scratch, "%s, and no rewrite of the pattern changes that",
                         found->finding.message);
    }
    return NULL;
}

static bool has_fault_of_its_own(const rx_outcome *outcome) {
    for (size_t i = 0; i < outcome->target_count; i++) {
        if (outcome->results[i].severity >= RX_SEVERITY_WARNING) {
            return true;
        }
    }
    return false;
}

rx_fix_request rx_fix_request_for(rx_run *run, rx_arena *scratch, const rx_outcome *outcome) {
    const rx_entry *entry = outcome->entry;
    bool may_fold =
        entry->schema && entry->context == RX_CONTEXT_SCHEMA && rx_can_drop_lengths(entry);
    const char *error = NULL;
    rx_text usual_source = rx_text_of(rx_context_default_source(entry->context));
    rx_validator validator = {.in_code_units = entry->validator.in_code_units,
                              .from_start = entry->validator.from_start};
    if (entry->validator.dialect) {
        validator.dialect = rx_run_find_dialect(run, rx_text_of(entry->validator.dialect), &error);
    }
    return (rx_fix_request){.query = rx_outcome_query(outcome),
                            .targets = outcome->backends,
                            .target_count = outcome->target_count,
                            .examples = rx_entry_examples(scratch, entry),
                            .schema = may_fold ? entry->schema : NULL,
                            .stand_in = rx_run_find_dialect(run, usual_source, &error),
                            .validator = validator,
                            .anchors = run->options->anchor,
                            .must_be_exact = entry->narrowing_widens};
}

static rx_fix fix_for(const planning *p, rx_arena *scratch, const rx_outcome *outcome) {
    const rx_entry *entry = outcome->entry;
    if (rx_entry_is_runtime(entry)) {
        return (rx_fix){.obstacle = "it is built at run time"};
    }
    if (outcome->is_decided) {
        return (rx_fix){.obstacle = DECIDED};
    }
    if (entry->remark && entry->remark->kind == RX_REMARK_LOST_FLAGS) {
        return (rx_fix){.obstacle = LOST_FLAGS};
    }
    rx_fix_request request = rx_fix_request_for(p->run, scratch, outcome);
    bool may_fold = request.schema != NULL;
    rx_fix fix = *rx_cached_fix(&p->run->cache, &request);
    /* If only a keyword is at fault, no rewrite helps but one that takes the lengths in. */
    bool is_in_vain = !fix.folds_lengths &&
                      (!has_fault_of_its_own(outcome) ||
                       (fix.kind != RX_FIX_NONE && rx_text_equal(fix.pattern, entry->pattern)));
    if (is_in_vain || (fix.kind == RX_FIX_NONE && !fix.obstacle)) {
        request.schema = entry->schema;
        const rx_fix *by_hand = may_fold ? &fix : rx_cached_fix(&p->run->cache, &request);
        return (rx_fix){.obstacle = obstacle_beside(scratch, outcome, by_hand)};
    }
    return fix;
}

static place *place_of(rx_plan *plan, const rx_entry *entry, bool *is_new) {
    uint32_t offset = rx_entry_offset(entry);
    rx_text key = RX_BYTES_OF(offset);
    place *found = rx_text_map_get(&plan->places, key);
    *is_new = !found;
    if (!found) {
        found = RX_NEW(plan->arena, place);
        rx_text_map_put(plan->arena, &plan->places, key, found);
    }
    return found;
}

static void refuse(place *at, const char *why) {
    at->refusal = at->refusal ? at->refusal : why;
}

static void claim_key(rx_plan *plan, const rx_entry *entry, place *at, rx_text pattern) {
    rx_buffer key = {0};
    rx_buffer_format(&key, "%zu,%zu,", entry->enclosing ? rx_value_offset(entry->enclosing) : 0,
                     rx_value_offset(entry->schema));
    rx_buffer_add(&key, pattern);
    place *rival = rx_text_map_get(&plan->keys, rx_buffer_text(&key));
    if (rival && rival != at) {
        refuse(rival, SAME_KEY);
        refuse(at, SAME_KEY);
    }
    rx_text_map_put(plan->arena, &plan->keys, rx_buffer_text(&key), at);
    rx_buffer_free(&key);
}

/* Entries that share a string may each have length limits of their own to drop. */
static void add_edits(const planning *p, rx_arena *scratch, const rx_entry *entry, place *at,
                      const rx_fix *fix) {
    rx_plan *plan = p->plan;
    rx_edits edits = {0};
    const char *refusal = NULL;
    if (entry->written) {
        refusal = rx_edits_for_entry(scratch, &p->planner->words, entry, fix->pattern,
                                     fix->folds_lengths, &edits);
    } else {
        RX_PUSH(scratch, edits, (rx_edit){{0, (uint32_t)entry->pattern.length}, fix->pattern});
    }
    if (refusal) {
        refuse(at, rx_text_copy(plan->arena, rx_text_of(refusal)).data);
        return;
    }
    for (size_t i = 0; i < edits.count; i++) {
        rx_edit edit = {edits.items[i].span, rx_text_copy(plan->arena, edits.items[i].replacement)};
        RX_PUSH(plan->arena, plan->edits, (owned_edit){edit, at});
    }
}

/* An edit within a string that holds a schema spells all of that string anew. */
static bool has_room_for_edit(rx_planner *planner, const rx_entry *entry) {
    if (!entry->enclosing) {
        return true;
    }
    if (planner->string_offset != rx_value_offset(entry->enclosing)) {
        planner->string_offset = rx_value_offset(entry->enclosing);
        planner->respelled = 0;
    }
    planner->respelled += rx_value_text(entry->enclosing).length;
    return planner->respelled <= RX_MAX_RESPELLED_BYTES;
}

static void add_entry(void *user, rx_arena *scratch, const rx_outcome *outcome, rx_severity level) {
    const planning *p = user;
    rx_plan *plan = p->plan;
    const rx_entry *entry = outcome->entry;
    rx_fix fix = level >= RX_SEVERITY_WARNING ? fix_for(p, scratch, outcome) : (rx_fix){0};
    bool has_fix = fix.kind != RX_FIX_NONE;
    rx_text wanted = has_fix ? fix.pattern : entry->pattern;
    bool is_new = false;
    place *at = place_of(plan, entry, &is_new);
    if (is_new) {
        at->old_pattern = rx_text_copy(plan->arena, entry->pattern);
        at->new_pattern = has_fix ? rx_text_copy(plan->arena, wanted) : at->old_pattern;
        at->has_fix = has_fix;
    } else if (has_fix != at->has_fix || !rx_text_equal(wanted, at->new_pattern)) {
        refuse(at, SHARED);
    }
    RX_PUSH(plan->arena, plan->entries, at);
    if (entry->context == RX_CONTEXT_PATTERN_PROPERTIES && entry->schema) {
        claim_key(plan, entry, at, wanted);
    }
    if (fix.kind == RX_FIX_NARROWS) {
        at->needs_narrow = at->needs_narrow || !(p->run->options->anchor && fix.only_anchors);
        at->given_up =
            (rx_witness){fix.given_up.kind, rx_text_copy(plan->arena, fix.given_up.text)};
    }
    if (has_fix && !has_room_for_edit(p->planner, entry)) {
        refuse(at, CROWDED);
    } else if (has_fix) {
        add_edits(p, scratch, entry, at, &fix);
    }
}

static int by_span(const void *first, const void *second) {
    rx_span a = ((const owned_edit *)first)->edit.span;
    rx_span b = ((const owned_edit *)second)->edit.span;
    return a.start != b.start ? (a.start > b.start) - (a.start < b.start)
                              : (a.end > b.end) - (a.end < b.end);
}

static bool is_same_edit(const owned_edit *a, const owned_edit *b) {
    return a->owner == b->owner && by_span(a, b) == 0 &&
           rx_text_equal(a->edit.replacement, b->edit.replacement);
}

/* Sorts the edits, drops repeats and gives each place its own. */
static void order_edits(rx_plan *plan) {
    owned_edit *edits = plan->edits.items;
    if (plan->edits.count) {
        qsort(edits, plan->edits.count, sizeof *edits, by_span);
    }
    size_t kept = 0;
    const owned_edit *farthest = NULL;
    for (size_t i = 0; i < plan->edits.count; i++) {
        owned_edit next = edits[i];
        if (kept && is_same_edit(&edits[kept - 1], &next)) {
            continue;
        }
        if (farthest && next.edit.span.start < farthest->edit.span.end) {
            refuse(farthest->owner, OVERLAP);
            refuse(next.owner, OVERLAP);
        }
        edits[kept] = next;
        if (!farthest || next.edit.span.end > farthest->edit.span.end) {
            farthest = &edits[kept];
        }
        kept++;
        RX_PUSH(plan->arena, next.owner->edits, next.edit);
    }
    plan->edits.count = kept;
}

/* Finds the entries whose fixes may bear on one another: those that share a string, the keys of
 * patternProperties, and those in code, where one string may be part of another. */
static bool note_entanglement(void *user, const rx_entry *entry) {
    rx_plan *plan = ((planning *)user)->plan;
    uint32_t offset = rx_entry_offset(entry);
    const rx_value *keys = rx_value_get(entry->schema, "patternProperties");
    bool has_rivals =
        entry->context == RX_CONTEXT_PATTERN_PROPERTIES && keys && rx_value_count(keys) > 1;
    if (!rx_marks_set_at(&plan->strings, offset, USED) || entry->in_code || entry->may_repeat ||
        has_rivals) {
        rx_marks_set_at(&plan->strings, offset, ENTANGLED);
        plan->has_entangled = true;
    }
    return false;
}

static bool is_entangled(void *user, const rx_entry *entry) {
    return rx_marks_test_at(&((planning *)user)->plan->strings, rx_entry_offset(entry), ENTANGLED);
}

static rx_plan *make_plan(rx_planner *planner, rx_run *run, const rx_entry *entry) {
    rx_plan *plan = RX_NEW(&planner->arena, rx_plan);
    planning p = {plan, run, planner};
    plan->arena = plan->strings.arena = &planner->arena;
    planner->words = (rx_word_index){.arena = &planner->arena};
    if (planner->plans_change) {
        plan->has_error =
            rx_reread(run, entry, rx_source_file_text(entry->file), add_entry, &p).has_error;
    } else {
        plan->has_error = rx_look_through(run, entry, note_entanglement, NULL, &p);
    }
    if (plan->has_entangled) {
        rx_look_through(run, entry, is_entangled, add_entry, &p);
    }
    order_edits(plan);
    return plan;
}

static rx_remedy *remedy_for(const planning *p, rx_arena *scratch, const rx_outcome *outcome) {
    rx_plan *plan = p->plan;
    bool is_new = false;
    place *at = place_of(plan, outcome->entry, &is_new);
    rx_remedy *remedy = RX_NEW(scratch, rx_remedy);
    *remedy = (rx_remedy){.fix = fix_for(p, scratch, outcome),
                          .refusal = plan->has_error ? UNREADABLE : at->refusal,
                          .edits = at->edits,
                          .needs_narrow = at->needs_narrow,
                          .is_repeat = at->is_reported};
    at->is_reported = true;
    /* One edit serves every use of the string, so it narrows if it does in any of them. */
    if (remedy->fix.kind == RX_FIX_PRESERVES && !at->refusal && at->given_up.text.data) {
        remedy->fix.kind = RX_FIX_NARROWS;
        remedy->fix.given_up = at->given_up;
    }
    return remedy;
}

/* An entry that bears on no other has a plan of its own, which need not last. */
static rx_remedy *remedy_alone(const planning *p, rx_arena *scratch, const rx_outcome *outcome,
                               rx_severity level) {
    rx_plan plan = {.arena = scratch, .has_error = p->plan->has_error};
    planning alone = {&plan, p->run, p->planner};
    add_entry(&alone, scratch, outcome, level);
    order_edits(&plan);
    return remedy_for(&alone, scratch, outcome);
}

rx_severity rx_judge_and_plan(rx_planner *planner, rx_run *run, rx_arena *scratch,
                              rx_outcome *outcome) {
    rx_severity level = rx_judge(run, &run->bench, scratch, outcome);
    if (level < RX_SEVERITY_WARNING) {
        return level;
    }
    if (!planner->plan) {
        planner->plan = make_plan(planner, run, outcome->entry);
        rx_judge_again(run, scratch, outcome);
    }
    planning p = {planner->plan, run, planner};
    if (planner->plans_change || is_entangled(&p, outcome->entry)) {
        outcome->remedy = remedy_for(&p, scratch, outcome);
    } else {
        outcome->remedy = remedy_alone(&p, scratch, outcome, level);
    }
    return level;
}

void rx_planner_forget_file(rx_planner *planner) {
    rx_arena_free(&planner->arena);
    planner->plan = NULL;
    planner->respelled = 0;
}

static bool is_taken(const rx_plan *plan, const place *at, bool narrows) {
    return !plan->has_error && at->has_fix && !at->refusal && (narrows || !at->needs_narrow);
}

rx_file_change rx_plan_change(rx_arena *arena, const rx_plan *plan, bool narrows) {
    rx_file_change change = {0};
    for (size_t i = 0; i < plan->edits.count; i++) {
        if (is_taken(plan, plan->edits.items[i].owner, narrows)) {
            RX_PUSH(arena, change.edits, plan->edits.items[i].edit);
        }
    }
    for (size_t i = 0; i < plan->entries.count; i++) {
        const place *at = plan->entries.items[i];
        RX_PUSH(arena, change.patterns,
                is_taken(plan, at, narrows) ? at->new_pattern : at->old_pattern);
    }
    return change;
}
