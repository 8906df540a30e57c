#include "project/rewrite/grammar_fix.h"

#include "extract/dispatch/file.h"
#include "project/rewrite/standing.h"

#define HELD "a comment or the lock file says that a part of this schema is to stay"
#define NO_GAIN "the grammar as a whole would be no better for it"

typedef struct {
    rx_project_file *file;
    rx_arena *arena;
    bool narrows;
    rx_project_file current; /* with the edits that came before */
    rx_text_map originals;   /* the parts in `file`, by their numbers */
    rx_edits edits;          /* of `current` */
    rx_schema_fix result;
} fixer;

/* A schema that needs a rewrite, and the backends that get its grammar. */
typedef struct {
    const rx_constraint *constraint;
    rx_dialects backends;
    bool is_held;
} job;

/* The text of the JSON object at `start` has been parsed before. */
static rx_span extent_of_object(rx_text text, uint32_t start) {
    uint32_t at = start;
    for (size_t depth = 0, in_string = 0; at < text.length && (depth || at == start); at++) {
        char byte = text.data[at];
        in_string ^= byte == '"';
        at += in_string && byte == '\\';
        depth += !in_string && byte == '{';
        depth -= !in_string && byte == '}';
    }
    return (rx_span){start, at};
}

static void record(fixer *f, const rx_constraint *part, rx_schema_rewrite rewrite,
                   const char *refusal) {
    const rx_constraint *original = rx_text_map_get(&f->originals, RX_BYTES_OF(part->number));
    rx_buffer pointer = {0};
    rx_buffer_add(&pointer, part->pointer);
    rx_buffer_add(&pointer, rewrite.pointer);
    RX_PUSH(f->arena, f->result.rewrites,
            (rx_schema_rewrite){
                .file = f->file->input.file,
                .pointer = rx_buffer_finish(&pointer, f->arena),
                .offset = original ? original->span.start : 0,
                .kind = refusal ? RX_FIX_NONE : rewrite.kind,
                .message = rx_format(f->arena, "%s", refusal ? refusal : rewrite.message)});
}

static void fix_schema(fixer *f, job j) {
    const rx_constraint *part = j.constraint;
    rx_text grammar = rx_value_text(part->in_grammar.string);
    rx_span span = extent_of_object(grammar, (uint32_t)rx_value_offset(part->value));
    rx_project_file alone = {
        .project = f->file->project, .scope = f->file->scope, .settings = f->file->settings};
    alone.settings.targets = j.backends;
    const rx_source_file *source =
        rx_source_file_wrap(&alone.arena, "schema.json", rx_text_in(grammar, span));
    rx_extract(&alone.input, source,
               &(rx_extract_options){.finder = alone.scope->config.finder,
                                     .origin = RX_INPUT_NAMED,
                                     .has_source = alone.settings.source});
    rx_file_fix fix = {0};
    rx_schema_fix made = rx_fix_schemas(&alone, NULL, f->narrows, &fix);
    const char *refusal = j.is_held ? HELD : NULL;
    if (made.has_edits && !refusal) {
        rx_edit edit = {span, rx_apply_edits(f->arena, source, fix.edits)};
        refusal = rx_lift_from_grammar(f->arena, part, &edit);
        if (!refusal) {
            RX_PUSH(f->arena, f->edits, edit);
        }
    }
    for (size_t i = 0; i < made.rewrites.count; i++) {
        record(f, part, made.rewrites.items[i], made.rewrites.items[i].kind ? refusal : NULL);
    }
    rx_result_cache_settle(&f->file->project->cache);
    rx_project_file_free(&alone);
}

static void fix_each(fixer *f) {
    RX_VECTOR(job) jobs = {0};
    rx_text_map seen = {0};
    rx_file_check check;
    rx_file_check_start(&check, &f->current);
    for (size_t i = 0; i < f->current.input.items.count; i++) {
        rx_arena scratch = {0};
        rx_outcome outcome = rx_check_file_item(&check, &scratch, i);
        const rx_constraint *part = outcome.constraint;
        /* Several requests may name one grammar. */
        if (part->in_grammar.string && rx_needs_rewrite(f->file, &outcome) &&
            rx_text_map_put(f->arena, &seen, RX_BYTES_OF(part->span.start), NULL)) {
            job j = {.constraint = part};
            for (size_t k = 0; k < outcome.result_count; k++) {
                if (outcome.results[k].severity >= RX_SEVERITY_WARNING ||
                    outcome.results[k].verdict != RX_VERDICT_REJECTED) {
                    RX_PUSH(f->arena, j.backends, outcome.results[k].backend);
                }
            }
            RX_PUSH(f->arena, jobs, j);
        }
        for (size_t k = 0; jobs.count && k < outcome.findings.count; k++) {
            job *last = &jobs.items[jobs.count - 1];
            last->is_held |= last->constraint == part && outcome.findings.items[k].suppression &&
                             outcome.findings.items[k].suppression != RX_SUPPRESSED_BY_CONFIG;
        }
        rx_arena_free(&scratch);
    }
    rx_file_check_free(&check);
    for (size_t i = 0; i < jobs.count; i++) {
        fix_schema(f, jobs.items[i]);
    }
    rx_sort_edits(f->edits);
}

/* Only the findings on parts. Those on a grammar may show only once it compiles. */
static size_t count_open(const rx_standing *standing, const rx_input *input) {
    rx_arena scratch = {0};
    rx_text_map parts = {0};
    for (size_t i = 0; i < input->items.count; i++) {
        const rx_constraint *constraint = input->items.items[i].constraint;
        if (constraint->in_grammar.string) {
            rx_text_map_put(&scratch, &parts, constraint->pointer, &parts);
        }
    }
    size_t count = 0;
    for (size_t i = 0; i < standing->open.count; i++) {
        count += rx_text_map_get(&parts, standing->open.items[i].constraint) != NULL;
    }
    rx_arena_free(&scratch);
    return count;
}

static size_t count_constraints(const rx_input *input) {
    size_t count = 0;
    for (size_t i = 0; i < input->items.count; i++) {
        count += !input->items.items[i].entry;
    }
    return count;
}

/* Gives `fix` the edits if the file reads back with fewer faults. */
static bool take_edits(fixer *f, rx_file_fix *fix) {
    rx_standing before = rx_standing_of(f->arena, &f->current);
    rx_edits joined =
        rx_join_edits(f->arena, fix->edits, rx_source_file_text(f->current.input.file), f->edits);
    rx_project_file edited;
    rx_read_edited_file(&edited, f->file, rx_apply_edits(f->arena, f->file->input.file, joined));
    rx_standing after = rx_standing_of(f->arena, &edited);
    bool is_better = !edited.input.errors.count &&
                     count_constraints(&edited.input) == count_constraints(&f->current.input) &&
                     count_open(&after, &edited.input) < count_open(&before, &f->current.input);
    if (is_better) {
        fix->edits = joined;
        fix->will_fail = after.fails;
        f->result.has_edits = true;
        f->result.flagged = rx_flagged_patterns(f->arena, &after);
    }
    rx_result_cache_settle(&f->file->project->cache);
    rx_project_file_free(&edited);
    return is_better;
}

rx_schema_fix rx_fix_all_schemas(rx_project_file *file, rx_referrers *referrers, bool narrows,
                                 rx_file_fix *fix) {
    fixer f = {.file = file, .arena = &file->arena, .narrows = narrows};
    f.result = rx_fix_schemas(file, referrers, narrows, fix);
    for (size_t i = 0; i < file->input.items.count; i++) {
        const rx_constraint *part = file->input.items.items[i].constraint;
        if (part->in_grammar.string && part->kind == RX_CONSTRAINT_SCHEMA) {
            rx_text_map_put(f.arena, &f.originals, RX_BYTES_OF(part->number), (void *)part);
        }
    }
    if (!f.originals.count || fix->error || fix->is_outside) {
        return f.result;
    }
    size_t first = f.result.rewrites.count;
    rx_read_edited_file(&f.current, file, rx_apply_edits(f.arena, file->input.file, fix->edits));
    fix_each(&f);
    bool is_refused = f.edits.count && !take_edits(&f, fix);
    for (size_t i = first; is_refused && i < f.result.rewrites.count; i++) {
        rx_schema_rewrite *rewrite = &f.result.rewrites.items[i];
        rewrite->message = rewrite->kind == RX_FIX_NONE ? rewrite->message : NO_GAIN;
        rewrite->kind = RX_FIX_NONE;
    }
    rx_result_cache_settle(&file->project->cache);
    rx_project_file_free(&f.current);
    return f.result;
}
