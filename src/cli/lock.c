/* Writes the lock file, or says what has drifted from it. */
#include <string.h>
#include <unistd.h>

#include "base/atomic_file.h"
#include "base/limits.h"
#include "check/check.h"
#include "cli/console.h"
#include "cli/lint.h"
#include "cli/progress.h"
#include "project/edit/edit.h"
#include "project/lock/comments.h"
#include "project/lock/decisions.h"
#include "project/lock/format.h"
#include "project/lock/path.h"
#include "project/lock_builder.h"
#include "project/lock_guard.h"
#include "project/path.h"
#include "project/request_order.h"

typedef struct {
    rx_recorder recorder;
    rx_order_ledger ledger;
} locking;

static void examine(rx_run *run, rx_arena *scratch, rx_outcome *outcome) {
    /* After an error no lock is written, so only further errors matter. */
    if (run->report.error_count) {
        return;
    }
    rx_judge(run, &run->bench, scratch, outcome);
    rx_record_pattern(&((locking *)run->user)->recorder, run, outcome);
}

static rx_constraint_outcome examine_constraint(rx_run *run, rx_arena *scratch,
                                                const rx_constraint *constraint) {
    locking *l = run->user;
    if (!rx_recorder_has_room(run, constraint) || run->report.error_count) {
        return (rx_constraint_outcome){.constraint = constraint};
    }
    rx_constraint_outcome outcome = rx_judge_constraint(run, &run->bench, scratch, constraint);
    rx_order_note(&l->ledger, run, &outcome);
    rx_record_constraint(&l->recorder, run, &outcome);
    return outcome;
}

static void end_input(rx_run *run) {
    rx_recorder_end_input(&((locking *)run->user)->recorder);
}

static void end_run(rx_run *run) {
    rx_order_report(&((locking *)run->user)->ledger, run);
}

/* A stream has no place to be recorded under. */
static const char *unusable_operand(const rx_options *options) {
    for (size_t i = 0; i < options->operands.count; i++) {
        if (rx_lock_is_stream(options->operands.items[i].text)) {
            return "a lock records files, not standard input or a pipe";
        }
    }
    return NULL;
}

static bool records_something_in(const rx_lock *lock, rx_text path) {
    bool found = rx_texts_have(&lock->options.paths, path);
    for (size_t i = 0; !found && i < lock->files.count; i++) {
        found = rx_lock_paths_cover(&(rx_texts){&path, 1, 1}, lock->files.items[i]->path);
    }
    return found;
}

/* The lock is no input: naming it alone is the same as naming nothing. */
static rx_options without_the_lock(rx_run *run) {
    rx_options options = *run->options;
    const char *lock = rx_path_absolute(run->arena, run->locks.home->name);
    options.operands.items = NULL;
    options.operands.count = options.operands.capacity = 0;
    for (size_t i = 0; i < run->options->operands.count; i++) {
        rx_operand operand = run->options->operands.items[i];
        if (strcmp(rx_path_absolute(run->arena, operand.text), lock) != 0) {
            RX_PUSH(run->arena, options.operands, operand);
        }
    }
    return options;
}

/* Without operands, reads the paths of the lock. One that it records may have been deleted. Returns
 * whether anything is left to read. */
static bool choose_operands(rx_run *run, rx_recorder *recorder, rx_options *options) {
    const rx_lock_site *home = run->locks.home;
    *options = without_the_lock(run);
    run->options = options;
    recorder->is_whole = !options->operands.count;
    if (recorder->is_whole && home->lock.options.paths.count) {
        for (size_t i = 0; i < home->lock.options.paths.count; i++) {
            RX_PUSH(run->arena, recorder->paths, home->lock.options.paths.items[i]);
        }
    } else if (recorder->is_whole && !run->options->lock && !home->file) {
        RX_PUSH(run->arena, recorder->paths, rx_text_of("."));
    } else {
        rx_recorder_take_paths(recorder, run);
    }
    options->operands.items = NULL;
    options->operands.count = options->operands.capacity = 0;
    for (size_t i = 0; i < recorder->paths.count; i++) {
        const char *path = rx_lock_path_from(run->arena, home->directory, recorder->paths.items[i]);
        if (access(path, F_OK) == 0 ||
            !records_something_in(&home->lock, recorder->paths.items[i])) {
            RX_PUSH(run->arena, options->operands,
                    (rx_operand){strcmp(path, "-") == 0 ? "./-" : path, false});
        }
    }
    return options->operands.count;
}

/* Returns NULL, or why `bytes` would not open as the lock that `plain` spells. */
static const char *read_back(rx_arena *arena, rx_text bytes, rx_text plain) {
    if (bytes.length > RX_MAX_FILE_BYTES) {
        return rx_format(arena, "it would have more than %d bytes; give each part its own lock",
                         RX_MAX_FILE_BYTES);
    }
    rx_arena scratch = {0};
    rx_lock lock = {0};
    rx_input_error error = {0};
    rx_text text = rx_decode_file(&scratch, bytes, &(rx_encoding){0}, &error.cause);
    if (!error.cause &&
        rx_lock_read(&scratch, rx_source_file_wrap(&scratch, "", text), &lock, &error) &&
        rx_lock_write(&scratch, &lock).length != plain.length) {
        error.cause = "a comment would become part of a value";
    }
    const char *cause =
        error.cause ? rx_format(arena, "it could not be read back: %s", error.cause) : NULL;
    rx_arena_free(&scratch);
    return cause;
}

/* Returns NULL, or what went wrong. A lock that says the same is left as it is. */
static const char *save(rx_arena *arena, const rx_lock_site *site, const rx_lock *lock,
                        rx_drifts *dropped, bool *is_written) {
    rx_text plain = rx_lock_write(arena, lock);
    if (site->file && rx_text_equal(plain, rx_lock_write(arena, &site->lock))) {
        return NULL;
    }
    rx_text before = {0};
    rx_text after = plain;
    const char *error = NULL;
    if (site->file && plain.length <= RX_MAX_FILE_BYTES) {
        rx_edit whole = {
            {0, (uint32_t)rx_source_file_text(site->file).length},
            rx_lock_keep_comments(arena, site->file, &site->lock, lock, plain, dropped)};
        error = rx_encode_edited(arena, site->file, (rx_edits){0}, &before);
        error =
            error ? error : rx_encode_edited(arena, site->file, (rx_edits){&whole, 1, 1}, &after);
    }
    error = error ? error : read_back(arena, after, plain);
    *is_written = true;
    return error ? error
                 : rx_write_atomically(arena, site->name, after, site->file ? &before : NULL);
}

static rx_exit_status refuse(const rx_run *run) {
    return rx_print_error(rx_format(run->arena, "%s: not %s, as some input could not be read",
                                    run->locks.home->name,
                                    run->options->check ? "checked" : "written"));
}

static rx_exit_status conclude(rx_run *run, rx_recorder *recorder, const rx_scope *scope) {
    const rx_options *options = run->options;
    const rx_lock_site *home = run->locks.home;
    rx_review review = rx_recorder_review(recorder, run, scope);
    if (!rx_lock_guard_passes(run, recorder, review.fresh)) {
        return refuse(run);
    }
    rx_lock_summary summary = {
        .review = &review, .is_check = options->check, .is_new = !home->file};
    if (!options->check) {
        rx_lock merged = rx_recorder_merge(recorder, run, &review);
        const char *error = save(run->arena, home, &merged, &review.dropped, &summary.is_written);
        if (error) {
            return rx_print_error(rx_format(run->arena, "%s: not written: %s", home->name, error));
        }
    }
    if (options->require_review) {
        rx_lock_list_unreviewed(run->arena, review.fresh,
                                options->fail_on_given ? options->fail_on : RX_SEVERITY_NONE,
                                &summary.unreviewed);
    }
    rx_buffer out = {0};
    if (options->format == RX_FORMAT_JSON) {
        rx_show_lock_summary_as_json(&out, &summary);
    } else {
        rx_show_lock_summary(&out, rx_console_has_color(), &summary);
    }
    rx_print(&out);
    rx_buffer_free(&out);
    bool never_fails = options->fail_on_given && options->fail_on == RX_SEVERITY_NONE;
    bool has_failed = (options->check && review.drifts.count) || summary.unreviewed.count;
    return has_failed && !never_fails ? RX_EXIT_FINDINGS : RX_EXIT_CLEAN;
}

static rx_exit_status run_lock(rx_arena *arena, const rx_options *given) {
    if (unusable_operand(given)) {
        return rx_print_usage_error(&rx_lock_command, unusable_operand(given));
    }
    rx_run run;
    if (!rx_run_open_with_lock(&run, arena, &rx_lock_command, given, RX_LOCK_AS_OUTPUT)) {
        return RX_EXIT_TROUBLE;
    }
    const char *name = run.locks.home->name;
    if (given->check && !run.locks.home->file) {
        return rx_print_error(rx_format(arena, "%s: no such lock; 'rxcompat lock' makes it", name));
    }
    if (access(run.locks.home->directory, F_OK) != 0) {
        return rx_print_error(
            rx_format(arena, "%s: not written: its directory does not exist", name));
    }
    locking l = {0};
    rx_options options;
    run.user = &l;
    run.examine_constraint = examine_constraint;
    run.end_input = end_input;
    run.end_run = end_run;
    run.lists_runtime_entries = true;
    if (choose_operands(&run, &l.recorder, &options)) {
        rx_progress_pace();
        rx_run_inputs(&run, &rx_silent_format, examine);
    }
    const rx_scope *scope = rx_locks_home_scope(&run);
    if (run.report.error_count || run.scopes.failed || !scope) {
        return refuse(&run);
    }
    return conclude(&run, &l.recorder, scope);
}

const rx_command rx_lock_command = {
    .name = "lock",
    .operands = "[PATH...]",
    .summary = "record every verdict in rxcompat.lock, or say what has drifted",
    .description =
        "Writes rxcompat.lock: each pattern and schema, the versions, the examples, each verdict "
        "with its witnesses, and for each difference a decision and a reason that you edit and "
        "that survive the next run. 'rxcompat check' then reports only what the lock does not "
        "record. Paths and options that are not given are those that the lock was made with; "
        "files outside the paths given keep their entries. The exit status is 1 if --check finds "
        "drift or --require-review an unreviewed difference (with --fail-on, one at or above that "
        "level), and 2 for bad usage, unreadable input, a damaged lock or a failed write.",
    .examples = "  rxcompat lock schemas/ --to vllm@0.33/xgrammar --model Qwen/Qwen3-8B\n"
                "  rxcompat lock --check\n"
                "  rxcompat lock --check --require-review\n",
    .options = (RX_LINT_OPTIONS & ~(RX_TAKES(RX_OPTION_REGEX) | RX_TAKES(RX_OPTION_STDIN_FILENAME) |
                                    RX_TAKES(RX_OPTION_NOTES) | RX_TAKES(RX_OPTION_NO_LOCK) |
                                    RX_TAKES(RX_OPTION_FAIL_ON))) |
               RX_TAKES(RX_OPTION_LOCK_FAIL_ON) | RX_TAKES(RX_OPTION_FORMAT) |
               RX_TAKES(RX_OPTION_CHECK) | RX_TAKES(RX_OPTION_REQUIRE_REVIEW) |
               RX_TAKES(RX_OPTION_MODEL) | RX_TAKES(RX_OPTION_REVISION),
    .most_operands = SIZE_MAX,
    .run = run_lock,
};
