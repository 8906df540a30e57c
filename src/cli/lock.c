/* Writes the lock file, or says what has drifted from it. */
#include <unistd.h>

#include "cli/console.h"
#include "cli/lint.h"
#include "cli/progress.h"
#include "formats/review.h"
#include "project/lock/drift.h"
#include "project/lock_guard.h"
#include "project/lock_path.h"
#include "project/lock_update.h"
#include "project/request_order.h"

static void lock_file(rx_run *run, rx_project_file *file, rx_lock_builder *builder,
                      rx_request_order *order) {
    /* After an error no lock is written, so only further errors matter. */
    if (!rx_lock_builder_file_fits(builder, file) || run->report.error_count ||
        file->input.errors.count) {
        return;
    }
    rx_lock_builder_add_left_out(builder, file);
    rx_file_check check;
    rx_file_check_resume(&check, file);
    for (size_t i = 0; i < file->input.items.count; i++) {
        rx_arena scratch = {0};
        rx_outcome outcome = rx_check_file_item(&check, &scratch, i);
        rx_note_request(order, file, &outcome);
        rx_lock_builder_add(builder, file, &outcome);
        rx_run_report(run, &(rx_report_item){.outcome = &outcome});
        rx_arena_free(&scratch);
    }
    rx_file_check_free(&check);
}

/* A stream has no place to be recorded under. */
static const char *unusable_operand(const rx_options *options) {
    for (size_t i = 0; i < options->project.operands.count; i++) {
        if (rx_lock_is_stream(options->project.operands.items[i].text)) {
            return "a lock records files, not standard input or a pipe";
        }
    }
    return NULL;
}

static rx_exit_status refuse(rx_run *run) {
    rx_run_print_log(run);
    return rx_print_error(
        rx_format(run->project.arena, "%s: not %s, as some input could not be read",
                  run->project.locks.home->name, run->options->check ? "checked" : "written"));
}

static rx_exit_status conclude(rx_run *run, rx_lock_builder *builder, const rx_scope *scope,
                               rx_resolutions resolutions) {
    const rx_options *options = run->options;
    const rx_lock_site *home = run->project.locks.home;
    rx_review review = rx_lock_builder_review(builder, scope, resolutions);
    if (!rx_lock_guard_passes(builder, review.fresh)) {
        return refuse(run);
    }
    rx_lock_summary summary = {
        .review = &review, .is_check = options->check, .is_new = !home->file};
    if (!options->check) {
        rx_lock merged = rx_lock_builder_merge(builder, &review);
        const char *error =
            rx_save_lock(run->project.arena, home, &merged, &review.dropped, &summary.is_written);
        if (error) {
            return rx_print_error(
                rx_format(run->project.arena, "%s: not written: %s", home->name, error));
        }
    }
    if (options->require_review) {
        rx_lock_list_unreviewed(run->project.arena, review.fresh, options->project.fail_on.level,
                                &summary.unreviewed);
    }
    rx_buffer out = {0};
    if (options->format == RX_FORMAT_JSON) {
        rx_show_lock_summary_as_json(&out, &summary);
    } else {
        rx_show_lock_summary(&out, rx_stdout_has_color(), &summary);
    }
    rx_print(&out);
    bool never_fails = options->project.fail_on.is_set && !options->project.fail_on.level;
    bool has_failed = (options->check && review.drifts.count) || summary.unreviewed.count;
    return has_failed && !never_fails ? RX_EXIT_FINDINGS : RX_EXIT_CLEAN;
}

static rx_exit_status run_lock(rx_arena *arena, const rx_options *given) {
    if (unusable_operand(given)) {
        return rx_print_usage_error(&rx_lock_command, unusable_operand(given));
    }
    rx_run run;
    if (!rx_run_open(&run, arena, &rx_lock_command, given, RX_LOCK_AS_OUTPUT)) {
        return RX_EXIT_TROUBLE;
    }
    const char *name = run.project.locks.home->name;
    if (given->check && !run.project.locks.home->file) {
        return rx_print_error(rx_format(arena, "%s: no such lock; 'rxcompat lock' makes it", name));
    }
    if (access(run.project.locks.home->directory, F_OK) != 0) {
        return rx_print_error(
            rx_format(arena, "%s: not written: its directory does not exist", name));
    }
    rx_lock_builder builder = {.project = &run.project};
    rx_request_order order = {0};
    run.reader.ahead = RX_AHEAD_CHECKING;
    rx_progress_start_timer();
    bool has_input = rx_choose_locked_paths(&builder);
    for (rx_project_file *file; has_input && (file = rx_run_next_file(&run));) {
        lock_file(&run, file, &builder, &order);
    }
    const rx_scope *scope = rx_locks_home_scope(&run.project.locks);
    rx_run_finish(&run);
    if (rx_run_has_errors(&run) || !scope) {
        return refuse(&run);
    }
    return conclude(&run, &builder, scope, rx_sum_up_requests(&order, &run.project).resolutions);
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
    .options =
        RX_OPTIONS(RX_JUDGING_OPTIONS, RX_CONFIG_OPTIONS, RX_EXPORT_OPTIONS, RX_OPTION_TO,
                   RX_OPTION_LOCK, RX_OPTION_JOBS, RX_OPTION_LOCK_FAIL_ON, RX_OPTION_FORMAT,
                   RX_OPTION_CHECK, RX_OPTION_REQUIRE_REVIEW, RX_OPTION_MODEL, RX_OPTION_REVISION),
    .most_operands = SIZE_MAX,
    .run = run_lock,
};
