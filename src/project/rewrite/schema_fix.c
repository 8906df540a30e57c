/* In each pass, adapt is run until the file can take all of its steps, with the keywords of the
 * refused ones left alone. A pass may open the way for a pattern's fix, or for another pass. */
#include "project/rewrite/schema_fix.h"

#include "adapt/adapt.h"
#include "base/limits.h"
#include "document/json_writer.h"
#include "document/pointer.h"
#include "extract/dispatch/file.h"
#include "project/edit/tree_edits.h"
#include "project/rewrite/candidate.h"

/* What is known of one text of the file. */
typedef struct {
    rx_arena arena;
    rx_standing standing;
    size_t constraint_count;
    bool has_errors;
} survey;

/* A large file takes several times its size once it is read, so only the text is kept. */
typedef struct {
    rx_project_file *file;
    rx_arena *arena;
    rx_referrers *referrers;
    bool narrows;
    rx_edits edits; /* of the file as it was read */
    rx_arena text_arena;
    const rx_source_file *source; /* as they leave it */
    survey current;               /* of that */
    rx_schema_fix result;

    /* Of the pass at hand. */
    rx_arena pass_arena;
    rx_text_map left_alone;
    RX_VECTOR(rx_schema_rewrite) refused;
} fixer;

typedef enum { NOTHING_TO_DO, TRY_AGAIN, REWRITTEN } progress;

static bool can_be_rewritten(const rx_project_file *file) {
    return file->input.items.count && !file->input.is_pattern && !file->is_exported &&
           !file->input.errors.count && !rx_source_file_is_excerpt(file->input.file);
}

static bool is_document(const rx_input *input) {
    return input->items.count && !input->items.items[0].constraint->in_code && !input->is_grammar;
}

static bool may_be_rewritten(const rx_project_file *file, const rx_constraint *constraint) {
    return can_be_rewritten(file) && (constraint->in_grammar.string ? !constraint->is_lone_pattern
                                                                    : is_document(&file->input));
}

bool rx_needs_rewrite(const rx_project_file *file, const rx_outcome *outcome) {
    return !outcome->entry && outcome->severity >= RX_SEVERITY_WARNING &&
           may_be_rewritten(file, outcome->constraint);
}

bool rx_needs_rewrite_later(rx_project_file *file, const rx_file_fix *fix, size_t first) {
    /* The proof of the edits may have shown that no warning is left. */
    if (!fix->edits.count ||
        (!fix->will_fail && rx_level_fails(&file->settings, RX_SEVERITY_WARNING))) {
        return false;
    }
    bool needs = false;
    rx_file_check check;
    rx_file_check_start(&check, file);
    for (size_t i = first; !needs && can_be_rewritten(file) && i < file->input.items.count; i++) {
        rx_item item = file->input.items.items[i];
        if (!item.entry && !item.constraint->is_lone_pattern &&
            may_be_rewritten(file, item.constraint)) {
            rx_arena scratch = {0};
            rx_outcome outcome = rx_check_file_item(&check, &scratch, i);
            needs = rx_needs_rewrite(file, &outcome);
            rx_arena_free(&scratch);
        }
    }
    rx_file_check_free(&check);
    return needs;
}

static void update_text(fixer *f) {
    const rx_source_file *original = f->file->input.file;
    rx_arena_free(&f->text_arena);
    f->source = f->edits.count
                    ? rx_source_file_wrap(&f->text_arena, rx_source_file_name(original),
                                          rx_apply_edits(&f->text_arena, original, f->edits))
                    : original;
}

static void close_copy(rx_project_file *copy) {
    rx_result_cache_settle(&copy->project->cache);
    rx_project_file_free(copy);
}

static survey survey_of(const fixer *f, rx_text text) {
    rx_project_file copy;
    rx_read_edited_file(&copy, f->file, text);
    survey made = {.has_errors = copy.input.errors.count};
    made.standing = rx_standing_of(&made.arena, &copy);
    for (size_t i = 0; i < copy.input.items.count; i++) {
        made.constraint_count += !copy.input.items.items[i].entry;
    }
    close_copy(&copy);
    return made;
}

static void replace_survey(fixer *f, survey next) {
    rx_arena_free(&f->current.arena);
    f->current = next;
}

static rx_schema_rewrite rewrite_at(const fixer *f, rx_text pointer, const char *message) {
    return (rx_schema_rewrite){.file = f->file->input.file,
                               .pointer = rx_text_copy(f->arena, pointer),
                               .message = rx_format(f->arena, "%s", message)};
}

static void record(fixer *f, rx_text pointer, bool narrows, const char *message) {
    rx_schema_rewrite rewrite = rewrite_at(f, pointer, message);
    rewrite.kind = narrows ? RX_FIX_NARROWS : RX_FIX_PRESERVES;
    RX_PUSH(f->arena, f->result.rewrites, rewrite);
}

/* Of what adapt did between its steps, only what went with a rewritten schema is taken over. */
static void record_changes(fixer *f, rx_candidate_tree *candidate) {
    const rx_adaptation *adaptation = candidate->adaptation;
    const rx_adapt_step *step = adaptation->steps.items;
    const rx_adapt_step *end = step + adaptation->steps.count;
    for (size_t i = 0; i < adaptation->changes.count; i++) {
        rx_change change = adaptation->changes.items[i];
        while (step < end && step->end_change <= i) {
            step++;
        }
        if ((step < end && step->first_change <= i) ||
            (!rx_text_ends_with(change.pointer, "/$ref") &&
             !rx_tree_at_pointer(candidate->wanted, change.pointer))) {
            record(f, change.pointer, change.relation == RX_EDIT_NARROWS, change.message);
        }
    }
}

static progress leave_refused(fixer *f, const rx_candidate_tree *candidate) {
    progress next = NOTHING_TO_DO;
    rx_arena scratch = {0};
    for (size_t i = 0; i < candidate->refused.count; i++) {
        rx_refused_step refused = candidate->refused.items[i];
        for (const rx_input_parts *at = refused.step->subject->parts; at; at = at->next) {
            rx_text pointer = rx_pointer_to(&scratch, at->part);
            if (!rx_text_map_put(&f->pass_arena, &f->left_alone, pointer, f)) {
                continue;
            }
            next = TRY_AGAIN;
            if (refused.reason && rx_text_map_get(&f->current.standing.keywords, pointer)) {
                RX_PUSH(f->arena, f->refused, rewrite_at(f, pointer, refused.reason));
            }
        }
    }
    rx_arena_free(&scratch);
    return next;
}

static progress try_candidate(fixer *f, rx_arena *scratch, rx_candidate_tree *candidate) {
    rx_tree_edits made =
        rx_edits_for_tree(scratch, f->source, candidate->adaptation->input, candidate->wanted);
    for (size_t i = 0; i < made.obstacles.count; i++) {
        rx_refuse_steps_at(candidate, made.obstacles.items[i].pointer,
                           made.obstacles.items[i].reason);
    }
    if (made.obstacles.count || !made.edits.count) {
        return leave_refused(f, candidate);
    }
    rx_arena edited = {0};
    survey after = survey_of(f, rx_apply_edits(&edited, f->source, made.edits));
    rx_arena_free(&edited);
    if (!after.has_errors && after.constraint_count == f->current.constraint_count) {
        rx_refuse_new_findings(candidate, &f->current.standing, &after.standing);
    } else {
        rx_refuse_steps_at(candidate, rx_text_of(""), "it would no longer be read as a schema");
    }
    /* Each pass has to mend something, or the passes might not end. */
    if (candidate->refused.count || after.standing.open.count >= f->current.standing.open.count) {
        rx_arena_free(&after.arena);
        return leave_refused(f, candidate);
    }
    record_changes(f, candidate);
    f->edits = rx_join_edits(f->arena, f->edits, rx_source_file_text(f->source), made.edits);
    update_text(f);
    replace_survey(f, after);
    return REWRITTEN;
}

static progress try_adapting(fixer *f) {
    rx_arena scratch = {0};
    rx_checker checker = rx_checker_for(f->file);
    checker.options.lists_keywords = false;
    rx_adaptation adaptation = rx_adapt(&scratch, f->source,
                                        &(rx_adapt_options){.check = checker.options,
                                                            .cache = checker.cache,
                                                            .narrows = f->narrows,
                                                            .keeps_constraints = true,
                                                            .left_alone = f->left_alone});
    progress next = NOTHING_TO_DO;
    if (adaptation.steps.count) {
        rx_referrers none = {0};
        if (f->referrers) {
            rx_read_referrers(f->referrers, f->file);
        }
        rx_project_file copy;
        rx_read_edited_file(&copy, f->file, rx_source_file_text(f->source));
        rx_candidate_tree candidate =
            rx_make_candidate(&scratch, &copy, &adaptation, &f->current.standing,
                              f->referrers ? f->referrers : &none);
        close_copy(&copy);
        next = candidate.refused.count ? leave_refused(f, &candidate)
                                       : try_candidate(f, &scratch, &candidate);
    }
    rx_checker_free(&checker);
    rx_arena_free(&scratch);
    return next;
}

static bool run_pass(fixer *f) {
    rx_arena_free(&f->pass_arena);
    f->left_alone = (rx_text_map){0};
    f->refused.count = 0;
    for (size_t i = 0; i < f->current.standing.unwanted.count; i++) {
        rx_text_map_put(&f->pass_arena, &f->left_alone, f->current.standing.unwanted.items[i], f);
    }
    progress next = f->current.standing.keywords.count ? TRY_AGAIN : NOTHING_TO_DO;
    for (size_t i = 0; next == TRY_AGAIN && i < RX_MAX_REWRITE_TRIES; i++) {
        next = try_adapting(f);
    }
    return next == REWRITTEN;
}

static void record_pattern(fixer *f, const rx_entry *entry, const rx_fix *fix) {
    rx_buffer message = {0};
    rx_buffer_add_string(&message, "became the pattern ");
    rx_json_text(&message, fix->pattern);
    if (fix->kind == RX_FIX_NARROWS) {
        rx_buffer_format(&message, ", which gives up %.*s", RX_TEXT_ARGS(fix->given_up.text));
    }
    record(f, entry->pointer, fix->kind == RX_FIX_NARROWS, message.data);
    rx_buffer_free(&message);
}

static void record_patterns(fixer *f, rx_project_file *copy, rx_fix_plan *plan) {
    rx_file_check check;
    rx_file_check_start(&check, copy);
    for (size_t i = 0; i < copy->input.items.count; i++) {
        rx_arena scratch = {0};
        rx_outcome outcome = rx_check_file_item(&check, &scratch, i);
        const rx_remedy *remedy =
            rx_needs_remedy(&outcome) ? rx_remedy_for(plan, &check, &scratch, &outcome) : NULL;
        if (remedy && rx_remedy_is_usable(remedy) && !remedy->is_repeat &&
            (f->narrows || !remedy->needs_narrow)) {
            record_pattern(f, outcome.entry, &remedy->fix);
        }
        rx_arena_free(&scratch);
    }
    rx_file_check_free(&check);
}

/* A pattern that is no longer under oneOf, say, may now have a fix. */
static void fix_patterns(fixer *f) {
    rx_project_file copy;
    rx_read_edited_file(&copy, f->file, rx_source_file_text(f->source));
    rx_fix_plan *plan = rx_make_fix_plan(&copy, true);
    rx_file_fix fix = rx_prove_file_fix(&copy, plan, f->narrows);
    bool has_edits = fix.edits.count && !fix.error;
    if (has_edits) {
        record_patterns(f, &copy, plan);
        f->edits = rx_join_edits(f->arena, f->edits, rx_source_file_text(f->source), fix.edits);
    }
    close_copy(&copy);
    if (has_edits) {
        update_text(f);
        replace_survey(f, survey_of(f, rx_source_file_text(f->source)));
    }
}

/* At the last key on the way that the file had when it was read. */
static size_t offset_of(rx_member_index *lookup, const rx_value *value, rx_text pointer) {
    const rx_value *holder = NULL;
    rx_text step = pointer;
    while (pointer.length) {
        rx_text before = pointer;
        const rx_value *next = rx_take_pointer_step(lookup, value, &pointer);
        if (!next) {
            break;
        }
        holder = value;
        value = next;
        step = before;
    }
    rx_buffer name = {0};
    if (rx_value_is(holder, RX_VALUE_MAP)) {
        rx_take_pointer_name(&name, &step);
    }
    const rx_value *key = name.length ? rx_value_key(holder, name.data) : NULL;
    rx_buffer_free(&name);
    return rx_value_offset(key ? key : value);
}

static void place_rewrites(const fixer *f) {
    rx_arena scratch = {0};
    rx_member_index lookup = {.arena = &scratch};
    const rx_value *root = f->result.rewrites.count
                               ? rx_parse_file(&scratch, f->file->input.file).roots.items[0]
                               : NULL;
    for (size_t i = 0; i < f->result.rewrites.count; i++) {
        rx_schema_rewrite *rewrite = &f->result.rewrites.items[i];
        rewrite->offset = offset_of(&lookup, root, rewrite->pointer);
    }
    rx_arena_free(&scratch);
}

rx_schema_fix rx_fix_schemas(rx_project_file *file, rx_referrers *referrers, bool narrows,
                             rx_file_fix *fix) {
    if (fix->error || fix->is_outside || !is_document(&file->input)) {
        return (rx_schema_fix){0};
    }
    fixer f = {.file = file,
               .arena = &file->arena,
               .referrers = referrers,
               .narrows = narrows,
               .edits = fix->edits};
    update_text(&f);
    if (!rx_is_too_large_to_adapt(f.source)) {
        f.current = survey_of(&f, rx_source_file_text(f.source));
    }
    for (size_t i = 0; i < RX_MAX_REWRITE_TRIES && run_pass(&f); i++) {
        f.result.has_edits = true;
        f.refused.count = 0;
        if (f.current.standing.patterns.count) {
            fix_patterns(&f);
        }
    }
    for (size_t i = 0; i < f.refused.count; i++) {
        RX_PUSH(f.arena, f.result.rewrites, f.refused.items[i]);
    }
    place_rewrites(&f);
    if (f.result.has_edits) {
        fix->edits = f.edits;
        fix->will_fail = f.current.standing.fails;
        f.result.flagged = rx_flagged_patterns(f.arena, &f.current.standing);
    }
    rx_arena_free(&f.current.arena);
    rx_arena_free(&f.text_arena);
    rx_arena_free(&f.pass_arena);
    return f.result;
}

bool rx_is_mended_by_rewrite(const rx_schema_fix *fix, const rx_entry *entry) {
    return fix->has_edits && !rx_text_map_get(&fix->flagged, entry->pattern);
}
