#include "project/fix_plan.h"

#include <stdlib.h>

#include "base/limits.h"
#include "base/memory.h"
#include "document/marks.h"

#define SHARED                                                                                     \
    "this string is also used in a place that needs another fix, or none; give each use its own"
#define SAME_KEY "the fix would give 'patternProperties' one key twice; merge the two subschemas"
#define OVERLAP "the edit would overlap that of another pattern"
#define IN_NOTEBOOK "notebooks are not edited, so make the change in its cell"
#define UNREADABLE "the file has an error, which must be mended first"
#define CROWDED                                                                                    \
    "this string is too long to take more fixes in one run; put the schema in a file of its own"
#define DECIDED "the lock file has a decision on it"

/* A string of the file, and the fix on which its entries agree. */
typedef struct {
    const rx_entry *first; /* of them */
    const rx_fix *fix;     /* of that */
    rx_text new_pattern;
    const rx_witness *given_up; /* NULL unless the fix narrows for some entry */
    const char *refusal;
    rx_edits edits;
    const rx_source_file *other_file; /* NULL, or the one that a model imports the string from */
    uint32_t offset;
    bool has_fix, needs_narrow, is_reported, is_fixed_there;
} place;

typedef struct {
    rx_edit edit;
    place *owner;
} owned_edit;

/* The flags of a string. */
enum { USED, DEPENDENT };

/* What the plans of one file share. */
typedef struct {
    rx_word_index words;
    size_t string_offset, respelled; /* see RX_MAX_RESPELLED_BYTES */
} file_state;

struct rx_fix_plan {
    rx_arena *arena;
    file_state *file;
    rx_text_map places; /* by offset */
    rx_text_map fixes;  /* each is kept once, by all that it has */
    rx_text_map keys;   /* the place of each key of each patternProperties, as it would be */
    RX_VECTOR(place *) entries;
    RX_VECTOR(owned_edit) edits; /* in file order, once the plan is made */
    bool is_whole, has_error;
    rx_marks strings;
};

static rx_fix fix_for(rx_file_check *check, rx_arena *scratch, const rx_outcome *outcome) {
    if (outcome->is_decided && !rx_entry_is_runtime(outcome->entry)) {
        return (rx_fix){.obstacle = DECIDED};
    }
    return rx_fix_for(&check->checker, scratch, outcome,
                      rx_fix_options_for(check->file, outcome->entry));
}

/* By the time of the report, the cache may have forgotten the fix. */
static const rx_fix *keep_fix(rx_fix_plan *plan, rx_fix fix) {
    rx_text texts[] = {fix.pattern, fix.given_up.text, rx_text_of(fix.summary ? fix.summary : ""),
                       rx_text_of(fix.obstacle ? fix.obstacle : "")};
    size_t traits[] = {fix.kind, fix.given_up.kind, fix.folds_lengths, fix.repeats_lengths,
                       fix.pads, fix.only_anchors};
    rx_buffer key = {0};
    for (size_t i = 0; i < RX_COUNT(traits); i++) {
        rx_buffer_add_byte(&key, (char)traits[i]);
    }
    for (size_t i = 0; i < RX_COUNT(texts); i++) {
        rx_buffer_add(&key, RX_BYTES_OF(texts[i].length));
        rx_buffer_add(&key, texts[i]);
    }
    rx_fix *kept = rx_text_map_get(&plan->fixes, rx_buffer_text(&key));
    if (!kept) {
        fix.pattern = fix.pattern.data ? rx_text_copy(plan->arena, fix.pattern) : fix.pattern;
        if (fix.given_up.text.data) {
            fix.given_up.text = rx_text_copy(plan->arena, fix.given_up.text);
        }
        fix.summary = rx_string_copy(plan->arena, fix.summary);
        fix.obstacle = rx_string_copy(plan->arena, fix.obstacle);
        kept = rx_arena_copy(plan->arena, &fix, 1, sizeof fix);
        rx_text_map_put(plan->arena, &plan->fixes, rx_buffer_text(&key), kept);
    }
    rx_buffer_free(&key);
    return kept;
}

typedef struct {
    uintptr_t offset, file, implied;
} place_key;

static place_key key_of(const rx_entry *entry) {
    return (place_key){rx_entry_offset(entry), (uintptr_t)entry->file,
                       entry->is_implied ? rx_text_hash(entry->pattern) : 0};
}

static place *place_of(rx_fix_plan *plan, const rx_entry *entry, bool *is_new) {
    place_key traits = key_of(entry);
    rx_text key = RX_BYTES_OF(traits);
    place *found = rx_text_map_get(&plan->places, key);
    *is_new = !found;
    if (!found) {
        found = RX_NEW(plan->arena, place);
        rx_text_map_put(plan->arena, &plan->places, key, found);
    }
    return found;
}

/* Keeps the first refusal. `why` may be NULL. */
static void refuse(place *at, const char *why) {
    at->refusal = at->refusal ? at->refusal : why;
}

static void claim_key(rx_fix_plan *plan, const rx_entry *entry, place *at, rx_text pattern) {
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
static void add_edits(rx_fix_plan *plan, rx_arena *scratch, const rx_entry *entry, place *at,
                      const rx_fix *fix) {
    rx_edits edits = {0};
    refuse(at, rx_edits_for_entry(scratch, &plan->file->words, entry, fix->pattern,
                                  fix->folds_lengths, &edits));
    for (size_t i = 0; i < edits.count; i++) {
        rx_edit edit = {edits.items[i].span, rx_text_copy(plan->arena, edits.items[i].replacement)};
        RX_PUSH(plan->arena, plan->edits, (owned_edit){edit, at});
    }
}

/* An edit within a string that holds a schema spells all of that string anew. */
static bool has_room_for_edit(file_state *file, const rx_entry *entry) {
    if (!entry->enclosing) {
        return true;
    }
    if (file->string_offset != rx_value_offset(entry->enclosing)) {
        file->string_offset = rx_value_offset(entry->enclosing);
        file->respelled = 0;
    }
    file->respelled += rx_value_text(entry->enclosing).length;
    return file->respelled <= RX_MAX_RESPELLED_BYTES;
}

static void add_entry(rx_fix_plan *plan, rx_file_check *check, rx_arena *scratch,
                      const rx_outcome *outcome) {
    const rx_entry *entry = outcome->entry;
    static const rx_fix none;
    const rx_fix *fix =
        rx_needs_remedy(outcome) ? keep_fix(plan, fix_for(check, scratch, outcome)) : &none;
    bool has_fix = fix->kind != RX_FIX_NONE;
    rx_text wanted = has_fix ? fix->pattern : entry->pattern;
    bool is_new = false;
    place *at = place_of(plan, entry, &is_new);
    if (is_new) {
        at->first = entry;
        at->fix = fix;
        at->new_pattern = wanted;
        at->has_fix = has_fix;
        at->offset = rx_entry_offset(entry);
        at->other_file =
            entry->file != entry->constraint->file && !entry->is_implied ? entry->file : NULL;
    } else if (has_fix != at->has_fix || !rx_text_equal(wanted, at->new_pattern) ||
               (entry->in_code && fix->folds_lengths != at->fix->folds_lengths)) {
        refuse(at, SHARED);
    }
    RX_PUSH(plan->arena, plan->entries, at);
    if (entry->context == RX_CONTEXT_PATTERN_PROPERTIES && entry->schema) {
        claim_key(plan, entry, at, wanted);
    }
    if (fix->kind == RX_FIX_NARROWS) {
        at->needs_narrow =
            at->needs_narrow || !(check->file->project->options.anchor && fix->only_anchors);
        at->given_up = &fix->given_up;
    }
    if (has_fix && rx_source_file_is_excerpt(entry->file)) {
        refuse(at, IN_NOTEBOOK);
    } else if (has_fix && !has_room_for_edit(plan->file, entry)) {
        refuse(at, CROWDED);
    } else if (has_fix) {
        add_edits(plan, scratch, entry, at, fix);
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
static void order_edits(rx_fix_plan *plan) {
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
        rx_edits *own = &next.owner->edits;
        /* Most places have one. */
        if (!own->capacity) {
            *own = (rx_edits){RX_NEW(plan->arena, rx_edit), 0, 1};
        }
        RX_PUSH(plan->arena, *own, next.edit);
    }
    plan->edits.count = kept;
}

/* Finds the entries whose fixes may bear on one another: those that share a string, the keys of
 * patternProperties, and those in code, where one string may be part of another. */
static void note_dependence(rx_fix_plan *plan, const rx_entry *entry) {
    uint32_t offset = rx_entry_offset(entry);
    const rx_value *keys = rx_value_get(entry->schema, "patternProperties");
    bool has_rivals =
        entry->context == RX_CONTEXT_PATTERN_PROPERTIES && keys && rx_value_count(keys) > 1;
    if (!rx_marks_set_at(&plan->strings, offset, USED) || entry->in_code || entry->may_repeat ||
        has_rivals) {
        rx_marks_set_at(&plan->strings, offset, DEPENDENT);
    }
}

static bool is_planned(const rx_fix_plan *plan, const rx_entry *entry) {
    return plan->is_whole || rx_marks_test_at(&plan->strings, rx_entry_offset(entry), DEPENDENT);
}

/* The items up to the last one that is planned. */
static size_t count_needed(rx_fix_plan *plan, const rx_input *input) {
    for (size_t i = 0; !plan->is_whole && i < input->items.count; i++) {
        if (input->items.items[i].entry) {
            note_dependence(plan, input->items.items[i].entry);
        }
    }
    size_t count = input->items.count;
    while (count && !(input->items.items[count - 1].entry &&
                      is_planned(plan, input->items.items[count - 1].entry))) {
        count--;
    }
    return count;
}

static rx_fix_plan *make_plan(rx_project_file *file, bool is_whole) {
    rx_arena *arena = &file->arena;
    rx_fix_plan *plan = RX_NEW(arena, rx_fix_plan);
    *plan = (rx_fix_plan){.arena = arena,
                          .file = RX_NEW(arena, file_state),
                          .is_whole = is_whole,
                          .has_error = file->input.errors.count,
                          .strings.arena = arena};
    plan->file->words.arena = arena;
    rx_file_check check;
    rx_file_check_start(&check, file);
    for (size_t i = 0, count = count_needed(plan, &file->input); i < count; i++) {
        rx_item item = file->input.items.items[i];
        rx_arena scratch = {0};
        if (!item.entry) {
            /* It counts towards RX_MAX_BORROWED_KEYWORDS, on which later verdicts depend. */
            rx_route_item(&check.checker, &scratch, item);
        } else if (is_planned(plan, item.entry)) {
            rx_outcome outcome = rx_check_file_item(&check, &scratch, i);
            add_entry(plan, &check, &scratch, &outcome);
        }
        rx_arena_free(&scratch);
    }
    rx_file_check_free(&check);
    order_edits(plan);
    return plan;
}

static place *copy_place(rx_arena *arena, const place *at) {
    place *copy = RX_NEW(arena, place);
    copy->new_pattern = rx_text_copy(arena, at->new_pattern);
    copy->needs_narrow = at->needs_narrow;
    copy->refusal = at->refusal ? rx_format(arena, "%s", at->refusal) : NULL;
    for (size_t i = 0; i < at->edits.count; i++) {
        rx_edit edit = at->edits.items[i];
        RX_PUSH(arena, copy->edits, (rx_edit){edit.span, rx_text_copy(arena, edit.replacement)});
    }
    return copy;
}

/* The places with a fix that `source` has when the run gets to it, by their offsets. */
static const rx_text_map *fixes_in(const rx_project_file *file, const rx_source_file *source) {
    rx_project *project = file->project;
    rx_text name = rx_text_of(rx_source_file_name(source));
    rx_text_map *fixes = rx_text_map_get(&project->imported_fixes, name);
    if (fixes) {
        return fixes;
    }
    fixes = RX_NEW(project->arena, rx_text_map);
    rx_text_map_put(project->arena, &project->imported_fixes, name, fixes);
    rx_project_file other = {0};
    bool is_read = rx_is_in_run(file, source) && rx_read_other_file(&other, file, source, false);
    const rx_fix_plan *plan = is_read ? make_plan(&other, true) : NULL;
    for (size_t i = 0; plan && !plan->has_error && i < plan->entries.count; i++) {
        const place *at = plan->entries.items[i];
        if (at->has_fix && !at->other_file) {
            rx_text_map_put(project->arena, fixes, RX_BYTES_OF(at->offset),
                            copy_place(project->arena, at));
        }
    }
    rx_project_file_free(&other);
    return fixes;
}

/* A string is edited only with its own file, whose plan then speaks for it. */
static void ask_other_file(const rx_project_file *file, place *at) {
    const place *there = rx_text_map_get(fixes_in(file, at->other_file), RX_BYTES_OF(at->offset));
    if (there && rx_text_equal(there->new_pattern, at->new_pattern)) {
        at->refusal = there->refusal;
        at->needs_narrow = there->needs_narrow;
        at->edits = there->edits;
        at->is_fixed_there = !there->refusal;
    }
}

rx_fix_plan *rx_make_fix_plan(rx_project_file *file, bool is_whole) {
    rx_fix_plan *plan = make_plan(file, is_whole);
    for (size_t i = 0; file->base && i < plan->entries.count; i++) {
        place *at = plan->entries.items[i];
        if (at->has_fix && at->other_file) {
            ask_other_file(file, at);
        }
    }
    return plan;
}

bool rx_is_fixed_elsewhere(const rx_fix_plan *plan, const rx_entry *entry, bool narrows) {
    place_key key = entry ? key_of(entry) : (place_key){0};
    const place *at = rx_text_map_get(&plan->places, RX_BYTES_OF(key));
    return at && at->is_fixed_there && (narrows || !at->needs_narrow);
}

rx_remedy *rx_remedy_for(rx_fix_plan *plan, rx_file_check *check, rx_arena *scratch,
                         const rx_outcome *outcome) {
    /* An entry that bears on no other has a plan of its own, which need not last. */
    rx_fix_plan alone = {.arena = scratch, .file = plan->file, .has_error = plan->has_error};
    if (!is_planned(plan, outcome->entry)) {
        plan = &alone;
        add_entry(plan, check, scratch, outcome);
        order_edits(plan);
    }
    bool is_new = false;
    place *at = place_of(plan, outcome->entry, &is_new);
    bool is_known = at->first == outcome->entry && (at->fix->kind || at->fix->obstacle);
    rx_remedy *remedy = RX_NEW(scratch, rx_remedy);
    *remedy = (rx_remedy){.fix = is_known ? *at->fix : fix_for(check, scratch, outcome),
                          .refusal = check->file->is_exported ? RX_REFUSAL_EXPORTED
                                     : plan->has_error        ? UNREADABLE
                                                              : at->refusal,
                          .edits = at->edits,
                          .needs_narrow = at->needs_narrow,
                          .is_repeat = at->is_reported};
    at->is_reported = true;
    /* One edit serves every use of the string, so it narrows if it does in any of them. */
    if (remedy->fix.kind == RX_FIX_PRESERVES && !at->refusal && at->given_up) {
        remedy->fix.kind = RX_FIX_NARROWS;
        remedy->fix.given_up = *at->given_up;
    }
    return remedy;
}

static bool is_taken(const rx_fix_plan *plan, const place *at, bool narrows) {
    return !plan->has_error && at->has_fix && !at->refusal && !at->is_fixed_there &&
           (narrows || !at->needs_narrow);
}

rx_edits rx_planned_edits(rx_arena *arena, const rx_fix_plan *plan, bool narrows) {
    rx_edits edits = {0};
    for (size_t i = 0; i < plan->edits.count; i++) {
        if (is_taken(plan, plan->edits.items[i].owner, narrows)) {
            RX_PUSH(arena, edits, plan->edits.items[i].edit);
        }
    }
    return edits;
}

bool rx_has_planned_patterns(const rx_fix_plan *plan, bool narrows, const rx_input *edited) {
    size_t seen = 0;
    for (size_t i = 0; i < edited->items.count; i++) {
        const rx_entry *entry = edited->items.items[i].entry;
        if (!entry) {
            continue;
        }
        const place *at = seen < plan->entries.count ? plan->entries.items[seen++] : NULL;
        /* The code that builds a pattern may hold another that was fixed. */
        if (!at ||
            (!rx_entry_is_runtime(entry) &&
             !rx_text_equal(entry->pattern,
                            is_taken(plan, at, narrows) ? at->new_pattern : at->first->pattern))) {
            return false;
        }
    }
    return seen == plan->entries.count && !edited->errors.count && !edited->skipped.cause;
}
