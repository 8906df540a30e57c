/* Applies the plan for each input: to the file, or on standard output. */
#include "cli/console.h"
#include "cli/lint.h"
#include "cli/progress.h"
#include "formats/diff.h"
#include "project/rewrite/grammar_fix.h"

#define NOT_WRITTEN "the file could not be written"
#define OUTSIDE "a link leads to this file, which is outside the paths given; name it to fix it"

typedef struct {
    rx_run run;
    rx_text piped_bytes; /* what becomes of standard input */
    rx_referrers referrers;
    bool has_failed, has_changed;
} fixing;

/* What became of one file. */
typedef struct {
    rx_fix_plan *plan; /* NULL until an entry needs it */
    rx_file_fix fix;
    rx_schema_fix schemas;
    bool is_final;   /* no later item can add to `fix` */
    bool is_changed; /* or would be, with --diff */
} file_state;

static void print_diff(const rx_source_file *file, rx_edits edits) {
    rx_buffer diff = {0};
    rx_add_diff(&diff, file, edits);
    if (rx_stdout_has_color()) {
        rx_buffer colored = {0};
        rx_show_diff_in_color(&colored, rx_buffer_text(&diff));
        rx_print(&colored);
    } else {
        rx_print_verbatim(rx_buffer_text(&diff));
    }
    rx_buffer_free(&diff);
}

/* Returns NULL, or what went wrong. */
static const char *deliver(fixing *f, rx_project_file *file, rx_edits edits) {
    const rx_options *options = f->run.options;
    const rx_source_file *source = file->input.file;
    if (options->diff) {
        if (options->format == RX_FORMAT_TEXT) {
            print_diff(source, edits);
        }
        return NULL;
    }
    if (f->run.reader.piped) {
        rx_text bytes = {0};
        const char *error = rx_encode_edited(file->project->arena, source, edits, &bytes);
        f->piped_bytes = error ? f->piped_bytes : bytes;
        return error;
    }
    return file->input.is_pattern ? NULL : rx_save_edited(&file->arena, source, edits);
}

static void change_file(fixing *f, rx_project_file *file, size_t index, bool rewrites,
                        file_state *state) {
    if (!state->plan) {
        state->plan = rx_make_fix_plan(file, true);
        state->fix = rx_prove_file_fix(file, state->plan, f->run.options->narrow);
    }
    state->is_final = rewrites || state->fix.edits.count;
    if (rewrites || rx_needs_rewrite_later(file, &state->fix, index)) {
        state->schemas =
            rx_fix_all_schemas(file, &f->referrers, f->run.options->narrow, &state->fix);
    }
    if (!state->fix.edits.count) {
        return;
    }
    const char *error = state->fix.error ? state->fix.error : deliver(f, file, state->fix.edits);
    if (error) {
        rx_print_error(error);
        f->has_failed = true;
    }
    state->is_changed = !error;
}

static void fix_item(fixing *f, rx_file_check *check, size_t index, file_state *state) {
    const rx_options *options = f->run.options;
    rx_arena scratch = {0};
    rx_outcome outcome = rx_check_file_item(check, &scratch, index);
    bool rewrites = rx_needs_rewrite(check->file, &outcome);
    if (rewrites ? !state->is_final : rx_needs_remedy(&outcome) && !state->plan) {
        /* A file may be one large schema, whose findings would be held twice. */
        rx_arena_free(&scratch);
        if (outcome.constraint == check->file->input.items.items[0].constraint &&
            outcome.constraint->kind == RX_CONSTRAINT_SCHEMA) {
            rx_checker_forget_first(&check->checker);
        }
        change_file(f, check->file, index, rewrites, state);
        outcome = rx_check_file_item(check, &scratch, index);
    }
    if (state->plan && rx_is_fixed_elsewhere(state->plan, outcome.entry, options->narrow)) {
        rx_arena_free(&scratch);
        return;
    }
    rx_remedy *remedy =
        rx_needs_remedy(&outcome) ? rx_remedy_for(state->plan, check, &scratch, &outcome) : NULL;
    if (remedy && state->fix.is_outside) {
        remedy->refusal = OUTSIDE;
    }
    if (remedy && rx_remedy_is_usable(remedy) && (options->narrow || !remedy->needs_narrow)) {
        remedy->is_applied = state->is_changed;
        remedy->refusal = state->is_changed ? NULL : NOT_WRITTEN;
    } else if (remedy && state->is_changed &&
               rx_is_mended_by_rewrite(&state->schemas, outcome.entry)) {
        remedy = NULL;
    }
    if (outcome.entry && check->file->input.is_pattern && !options->diff &&
        options->format == RX_FORMAT_TEXT) {
        rx_print_verbatim(remedy && remedy->is_applied ? remedy->fix.pattern
                                                       : outcome.entry->pattern);
        rx_print_verbatim(rx_text_of("\n"));
    }
    rx_run_report(&f->run, &(rx_report_item){.outcome = &outcome, .remedy = remedy});
    rx_arena_free(&scratch);
}

static void fix_file(fixing *f, rx_project_file *file) {
    rx_run *run = &f->run;
    file_state state = {0};
    rx_file_check check;
    rx_file_check_start(&check, file);
    run->fails = false;
    for (size_t i = 0; i < file->input.items.count; i++) {
        fix_item(f, &check, i, &state);
    }
    for (size_t i = 0; i < state.schemas.rewrites.count; i++) {
        rx_schema_rewrite rewrite = state.schemas.rewrites.items[i];
        if (rewrite.kind != RX_FIX_NONE && !state.is_changed) {
            rewrite.kind = RX_FIX_NONE;
            rewrite.message = NOT_WRITTEN;
        }
        rx_report_add_rewrite(&run->report, &rewrite);
    }
    rx_run_report_findings(run, rx_file_check_findings(&check));
    rx_file_check_free(&check);
    run->report.findings_remain |= state.is_changed ? state.fix.will_fail : run->fails;
    f->has_changed |= state.is_changed;
}

static bool has_operand(const rx_options *options, bool is_regex) {
    for (size_t i = 0; i < options->project.operands.count; i++) {
        rx_operand operand = options->project.operands.items[i];
        if (operand.is_regex == is_regex &&
            (is_regex || rx_text_is(rx_text_of(operand.text), "-"))) {
            return true;
        }
    }
    return false;
}

static bool names_stdin(const rx_options *options) {
    return has_operand(options, false);
}

/* NULL, or why standard output would have to hold two things. */
static const char *clash_of(const rx_options *options) {
    if (!names_stdin(options) || options->diff) {
        return NULL;
    }
    if (options->project.operands.count > 1) {
        return "'-' prints the fixed input, so it must be the only input";
    }
    return options->format == RX_FORMAT_JSON
               ? "'-' prints the fixed input; for JSON in its place, add --diff"
               : NULL;
}

/* Standard input is passed on even if it has no pattern. On failure prints why. */
static bool load_stdin(fixing *f, rx_run *run) {
    const char *name = run->options->project.stdin_filename;
    rx_input_error error;
    run->reader.piped =
        rx_source_file_from_stdin(run->project.arena, name ? name : "<stdin>", &error);
    if (run->reader.piped) {
        error = (rx_input_error){.path = rx_source_file_name(run->reader.piped)};
        error.cause = name || rx_source_file_text(run->reader.piped).length
                          ? rx_encode_edited(run->project.arena, run->reader.piped, (rx_edits){0},
                                             &f->piped_bytes)
                          : "the input is empty";
    }
    if (error.cause) {
        rx_print_input_error(&error);
    }
    return !error.cause;
}

static rx_exit_status run_fix(rx_arena *arena, const rx_options *options) {
    if (clash_of(options)) {
        return rx_print_usage_error(&rx_fix_command, clash_of(options));
    }
    fixing f = {.referrers.project = &f.run.project};
    rx_run *run = &f.run;
    if (!rx_run_open(run, arena, &rx_fix_command, options, RX_LOCK_AS_DECISIONS) ||
        (names_stdin(options) && !options->diff && !load_stdin(&f, run))) {
        return RX_EXIT_TROUBLE;
    }
    run->reader.reads_files_once = run->report.has_fixes = run->report.is_fixing = true;
    run->report.is_dry_run = options->diff;
    if (options->format == RX_FORMAT_TEXT &&
        (options->diff || run->reader.piped || has_operand(options, true))) {
        run->report.print = rx_print_stderr;
        run->report.color = rx_stderr_has_color();
    }
    rx_run_start_report(run,
                        options->format == RX_FORMAT_JSON ? &rx_json_format : &rx_fix_text_format);
    rx_progress_start_timer();
    for (rx_project_file *file; (file = rx_run_next_file(run));) {
        fix_file(&f, file);
    }
    rx_run_finish(run);
    if (run->reader.piped) {
        rx_print_verbatim(f.piped_bytes);
    }
    if (f.has_failed || rx_run_has_errors(run)) {
        return RX_EXIT_TROUBLE;
    }
    return run->report.findings_remain || (options->diff && f.has_changed) ? RX_EXIT_FINDINGS
                                                                           : RX_EXIT_CLEAN;
}

const rx_command rx_fix_command = {
    .name = "fix",
    .operands = "[PATH...] [-e REGEX]",
    .summary = "rewrite patterns and schemas to mean the same on every backend",
    .description =
        "Rewrites, in place, each pattern that has a warning or an error, and in JSON and YAML "
        "each such keyword of a schema. No constraint is dropped. Every fix is proved "
        "first, and none lets in a text that the old pattern refused. A fix either preserves the "
        "texts, or narrows them and shows one that it gives up; the second kind is applied only "
        "with --narrow. Inputs are as for 'rxcompat check', so the default is the working "
        "directory. With -e or -, the result goes to standard output and the report to standard "
        "error. The exit status is 0 if nothing at or above --fail-on is left, 1 if something is "
        "or if --diff shows a change, and 2 for bad usage, unreadable input or a failed write.",
    .examples = "  rxcompat fix --diff schemas/\n"
                "  rxcompat fix --narrow schemas/\n"
                "  rxcompat fix -e 'on|once'\n",
    .options = RX_OPTIONS(RX_LINT_OPTIONS, RX_OPTION_FORCE_EXCLUDE, RX_OPTION_FORMAT,
                          RX_OPTION_DIFF, RX_OPTION_NARROW, RX_OPTION_ANCHOR),
    .most_operands = SIZE_MAX,
    .run = run_fix,
};
