/* Applies the plan for each input: to the file, or on standard output. */
#include <stdlib.h>

#include "check/check.h"
#include "cli/console.h"
#include "cli/lint.h"
#include "cli/progress.h"
#include "cli/reread.h"
#include "project/fix_plan.h"
#include "project/path.h"
#include "report/diff.h"

#define NOT_WRITTEN "the file could not be written"
#define OUTSIDE "a link leads to this file, which is outside the paths given; name it to fix it"

typedef struct {
    rx_planner planner;
    rx_text_map given; /* the paths to fix, with their links resolved */
    rx_arena arena;    /* for the current input */
    bool is_settled;   /* its plan has been carried out, or has failed */
    bool is_changed;   /* or would be, with --diff */
    bool is_outside;
    rx_severity worst;   /* after the change */
    rx_text piped_bytes; /* what becomes of standard input */
    bool has_failed, has_changed;
} fixing;

typedef struct {
    const rx_file_change *change;
    size_t seen;
    bool differs;
} proofreading;

static void proofread_entry(void *user, rx_arena *scratch, const rx_outcome *outcome,
                            rx_severity level) {
    (void)scratch;
    (void)level;
    proofreading *p = user;
    /* The code that builds a pattern may hold another that was fixed. */
    p->differs = p->differs || p->seen >= p->change->patterns.count ||
                 (!rx_entry_is_runtime(outcome->entry) &&
                  !rx_text_equal(outcome->entry->pattern, p->change->patterns.items[p->seen]));
    p->seen++;
}

/* Whether the edited input holds just the patterns that were planned. Notes what is still found. */
static bool proofread(fixing *f, rx_run *run, const rx_entry *entry, const rx_file_change *change) {
    proofreading p = {.change = change};
    rx_text edited = rx_apply_edits(&f->arena, entry->file, change->edits);
    rx_rereading after = rx_reread(run, entry, edited, proofread_entry, &p);
    f->worst = after.worst;
    return !after.has_error && !p.differs && p.seen == change->patterns.count;
}

static void print_diff(const rx_source_file *file, rx_edits edits) {
    rx_buffer diff = {0};
    rx_add_diff(&diff, file, edits);
    if (rx_console_has_color()) {
        rx_buffer colored = {0};
        rx_show_diff_in_color(&colored, rx_buffer_text(&diff));
        rx_print(&colored);
    } else {
        rx_print_verbatim(rx_buffer_text(&diff));
    }
    rx_buffer_free(&diff);
}

/* Returns NULL, or what went wrong. */
static const char *deliver(fixing *f, rx_run *run, const rx_entry *entry, rx_edits edits) {
    if (run->options->diff) {
        if (run->options->format == RX_FORMAT_TEXT) {
            print_diff(entry->file, edits);
        }
        return NULL;
    }
    if (run->piped) {
        rx_text bytes = {0};
        const char *error = rx_encode_edited(run->arena, entry->file, edits, &bytes);
        f->piped_bytes = error ? f->piped_bytes : bytes;
        return error;
    }
    return entry->written ? rx_save_edited(&f->arena, entry->file, edits) : NULL;
}

/* NULL if there is no such file. */
static const char *resolved(rx_arena *arena, const char *path) {
    char *real = realpath(path, NULL);
    const char *copy = real ? rx_text_copy(arena, rx_text_of(real)).data : NULL;
    free(real);
    return copy;
}

static void note_given(fixing *f, rx_run *run, const char *path) {
    const char *real = resolved(run->arena, path);
    if (real) {
        rx_text_map_put(run->arena, &f->given, rx_text_of(real), f);
    }
}

static bool is_outside(fixing *f, const rx_source_file *file) {
    if (!rx_source_file_has_path(file)) {
        return false;
    }
    const char *path = resolved(&f->arena, rx_source_file_name(file));
    while (path && !rx_text_map_get(&f->given, rx_text_of(path))) {
        path = rx_path_parent(&f->arena, path);
    }
    return !path;
}

static void settle(fixing *f, rx_run *run, const rx_entry *entry) {
    rx_file_change change = rx_plan_change(&f->arena, f->planner.plan, run->options->narrow);
    f->is_settled = true;
    f->is_outside = is_outside(f, entry->file);
    if (!change.edits.count || f->is_outside) {
        return;
    }
    const char *error =
        proofread(f, run, entry, &change)
            ? deliver(f, run, entry, change.edits)
            : rx_format(&f->arena, "%s: not changed, as it would not read back as intended",
                        rx_source_file_name(entry->file));
    if (error) {
        rx_print_error(error);
        f->has_failed = true;
    }
    f->is_changed = !error;
}

static void print_pattern(const rx_outcome *outcome) {
    const rx_remedy *remedy = outcome->remedy;
    rx_print_verbatim(remedy && remedy->is_applied ? remedy->fix.pattern : outcome->entry->pattern);
    rx_print_verbatim(rx_text_of("\n"));
}

static void examine(rx_run *run, rx_arena *scratch, rx_outcome *outcome) {
    fixing *f = run->user;
    const rx_options *options = run->options;
    rx_run_count_level(run, rx_judge_and_plan(&f->planner, run, scratch, outcome));
    rx_remedy *remedy = outcome->remedy;
    if (remedy && !f->is_settled) {
        settle(f, run, outcome->entry);
        rx_judge_again(run, scratch, outcome);
        outcome->remedy = remedy;
    }
    if (remedy && f->is_outside) {
        remedy->refusal = OUTSIDE;
    }
    if (remedy && rx_remedy_is_usable(remedy) && (options->narrow || !remedy->needs_narrow)) {
        remedy->is_applied = f->is_changed;
        remedy->refusal = f->is_changed ? NULL : NOT_WRITTEN;
    }
    if (!outcome->entry->written && !options->diff && options->format == RX_FORMAT_TEXT) {
        print_pattern(outcome);
    }
}

static rx_constraint_outcome examine_constraint(rx_run *run, rx_arena *scratch,
                                                const rx_constraint *constraint) {
    return rx_judge_constraint(run, &run->bench, scratch, constraint);
}

static void end_input(rx_run *run) {
    fixing *f = run->user;
    if (f->is_changed) {
        run->fails = false;
        rx_run_count_level(run, f->worst);
    }
    run->report.findings_remain = run->report.findings_remain || run->fails;
    run->fails = false;
    f->has_changed = f->has_changed || f->is_changed;
    f->is_settled = f->is_changed = false;
    rx_planner_forget_file(&f->planner);
    rx_arena_free(&f->arena);
}

static bool has_operand(const rx_options *options, bool is_regex) {
    for (size_t i = 0; i < options->operands.count; i++) {
        rx_operand operand = options->operands.items[i];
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
    if (options->operands.count > 1) {
        return "'-' prints the fixed input, so it must be the only input";
    }
    return options->format == RX_FORMAT_JSON
               ? "'-' prints the fixed input; for JSON in its place, add --diff"
               : NULL;
}

/* Standard input is passed on even if it has no pattern. On failure prints why. */
static bool load_stdin(fixing *f, rx_run *run) {
    const char *name = run->options->stdin_filename;
    rx_input_error error;
    run->piped = rx_source_file_from_stdin(run->arena, name ? name : "<stdin>", &error);
    if (run->piped) {
        error = (rx_input_error){.path = rx_source_file_name(run->piped)};
        error.cause = name || rx_source_file_text(run->piped).length
                          ? rx_encode_edited(run->arena, run->piped, (rx_edits){0}, &f->piped_bytes)
                          : "the input is empty";
    }
    if (error.cause) {
        rx_print_input_error(&error);
    }
    return !error.cause;
}

static void set_up(rx_run *run, fixing *f) {
    const rx_options *options = run->options;
    for (size_t i = 0; i < options->operands.count; i++) {
        if (!options->operands.items[i].is_regex) {
            note_given(f, run, options->operands.items[i].text);
        }
    }
    if (!options->operands.count) {
        note_given(f, run, ".");
    }
    run->user = f;
    run->examine_constraint = examine_constraint;
    run->end_input = end_input;
    run->lists_runtime_entries = run->reads_files_once = true;
    run->reports_aside = options->format == RX_FORMAT_TEXT &&
                         (options->diff || run->piped || has_operand(options, true));
    run->report.color = run->reports_aside ? rx_console_has_color_aside() : run->report.color;
    run->report.has_fixes = run->report.is_fixing = true;
    run->report.is_dry_run = options->diff;
}

static rx_exit_status run_fix(rx_arena *arena, const rx_options *options) {
    if (clash_of(options)) {
        return rx_print_usage_error(&rx_fix_command, clash_of(options));
    }
    rx_run run;
    fixing f = {.planner.plans_change = true};
    if (!rx_run_open_with_lock(&run, arena, &rx_fix_command, options, RX_LOCK_AS_DECISIONS) ||
        (names_stdin(options) && !options->diff && !load_stdin(&f, &run))) {
        return RX_EXIT_TROUBLE;
    }
    set_up(&run, &f);
    rx_progress_pace();
    rx_run_inputs(&run, options->format == RX_FORMAT_JSON ? &rx_json_format : &rx_fix_text_format,
                  examine);

    if (run.piped) {
        rx_print_verbatim(f.piped_bytes);
    }
    if (f.has_failed || run.report.error_count || run.scopes.failed) {
        return RX_EXIT_TROUBLE;
    }
    return run.report.findings_remain || (options->diff && f.has_changed) ? RX_EXIT_FINDINGS
                                                                          : RX_EXIT_CLEAN;
}

const rx_command rx_fix_command = {
    .name = "fix",
    .operands = "[PATH...] [-e REGEX]",
    .summary = "rewrite patterns so that they mean the same on every backend",
    .description =
        "Rewrites, in place, each pattern that has a warning or an error. Every fix is proved "
        "first, and none lets in a text that the old pattern refused. A fix either preserves the "
        "texts, or narrows them and shows one that it gives up; the second kind is applied only "
        "with --narrow. Inputs are as for 'rxcompat check', so the default is the working "
        "directory. With -e or -, the result goes to standard output and the report to standard "
        "error. The exit status is 0 if nothing at or above --fail-on is left, 1 if something is "
        "or if --diff shows a change, and 2 for bad usage, unreadable input or a failed write.",
    .examples = "  rxcompat fix --diff schemas/\n"
                "  rxcompat fix --narrow schemas/\n"
                "  rxcompat fix -e 'on|once'\n",
    .options = RX_LINT_OPTIONS | RX_TAKES(RX_OPTION_FORMAT) | RX_TAKES(RX_OPTION_DIFF) |
               RX_TAKES(RX_OPTION_NARROW) | RX_TAKES(RX_OPTION_ANCHOR),
    .most_operands = SIZE_MAX,
    .run = run_fix,
};
