#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "cli/console.h"
#include "cli/progress.h"
#include "cli/run.h"
#include "formats/replay.h"
#include "project/edit/atomic_file.h"
#include "project/filesystem/path.h"
#include "verify/replay/plan.h"
#include "verify/replay/record.h"
#include "verify/replay/trial.h"

/* A run is saved after each trial while it is below SAVED_BYTES_PER_TRIAL, and then less often. */
enum { SAVED_BYTES_PER_TRIAL = 1024 * 1024, VALIDATOR_SECONDS = 30 };

typedef struct {
    rx_arena *arena;
    const rx_options *options;
    rx_record record;
    rx_trial_runner runner;
    rx_probe probe;
    size_t saved_bytes, unsaved_trials;
} replaying;

static volatile sig_atomic_t ending_signal;

static void note_signal(int ending) {
    ending_signal = ending;
}

/* A second signal ends the program at once. */
static void catch_signals(void) {
    struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_RESETHAND | SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

static const char *without_secrets(const replaying *r, const char *text) {
    return rx_endpoint_hide_string(r->runner.connection.endpoint, r->arena, text);
}

static bool refuse_save(const replaying *r, const char *cause) {
    if (cause) {
        rx_print_error(rx_format(r->arena, "--save: %s: %s", r->options->save, cause));
    }
    return cause != NULL;
}

/* Writes nothing, as an earlier run must outlive an attempt that never starts. */
static const char *why_unwritable(rx_arena *arena, const char *path) {
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (!*path || (exists && !S_ISREG(status.st_mode))) {
        return "not a regular file";
    }
    if (exists ? access(path, W_OK) != 0 : errno != ENOENT) {
        return strerror(errno);
    }
    const char *directory = rx_path_parent(arena, rx_path_absolute(arena, path));
    return access(directory ? directory : "/", W_OK | X_OK) == 0 ? NULL : strerror(errno);
}

static bool is_an_input(const rx_record *record, const char *path) {
    struct stat saved;
    struct stat input;
    for (size_t i = 0; i < record->subjects.count && stat(path, &saved) == 0; i++) {
        if (stat(record->subjects.items[i].file, &input) == 0 && input.st_dev == saved.st_dev &&
            input.st_ino == saved.st_ino) {
            return true;
        }
    }
    return false;
}

static bool save(replaying *r) {
    if (!r->options->save) {
        return true;
    }
    rx_arena scratch = {0};
    rx_buffer out = {0};
    rx_write_record(&out, &r->record);
    bool is_saved = !refuse_save(
        r, rx_write_atomically(&scratch, r->options->save, rx_buffer_text(&out), NULL));
    r->saved_bytes = out.length;
    r->unsaved_trials = 0;
    rx_buffer_free(&out);
    rx_arena_free(&scratch);
    return is_saved;
}

static void start_record(replaying *r) {
    const rx_connection *to = &r->runner.connection;
    bool is_hosted = rx_hosted_api_of(&to->server) != NULL;
    const rx_options *options = r->options;
    char started[sizeof "2000-01-01T00:00:00Z"] = "";
    struct tm parts;
    strftime(started, sizeof started, "%Y-%m-%dT%H:%M:%SZ",
             gmtime_r(&(time_t){time(NULL)}, &parts));
    r->record = (rx_record){
        .url = without_secrets(r, rx_endpoint_url(to->endpoint)),
        .server_name = to->server.name,
        .server_version = to->server.version,
        .server_owner = to->owner,
        .model = without_secrets(r, to->raw_model),
        .revision = without_secrets(r, to->raw_revision),
        .omits_temperature = is_hosted && !rx_value_get(r->runner.extra.fields, "temperature"),
        .omits_seed = is_hosted && !rx_value_get(r->runner.extra.fields, "seed"),
        .started = rx_format(r->arena, "%s", started),
        .validate = without_secrets(r, options->validate),
        .streams = options->stream,
        .keeps_text = options->keep_text,
        .uses_older_fields = to->server.is_older,
        .max_tokens = options->max_tokens,
        .extra_body = without_secrets(r, r->runner.extra.json),
        .temperature = r->runner.extra.temperature,
        .seed = r->runner.extra.seed,
        .seconds = options->request_timeout};
}

static rx_dialects served_targets(rx_run *run, const char *target) {
    rx_dialects served = {0};
    bool is_known = target && !rx_finder_find_list(&run->project.finder, target, &served);
    return is_known ? served : (rx_dialects){0};
}

/* On failure prints why and returns false. */
static bool make_plan(replaying *r, rx_run *run) {
    if (!rx_run_open(run, r->arena, &rx_replay_command, r->options, RX_LOCK_UNUSED)) {
        return false;
    }
    rx_print_progress("Asking the server what it is");
    const rx_live_server *server = &r->runner.connection.server;
    const char *error = rx_connect(&r->runner.connection, &run->project);
    error = error ? error : rx_check_extra_body(r->arena, &r->runner.extra, &server->rules);
    if (error) {
        rx_print_error(error);
        return false;
    }
    start_record(r);
    rx_progress_start_timer();
    rx_replay_plan plan = {
        .record = &r->record, .server = server, .served = served_targets(run, server->target)};
    run->reader.reads_files_once = true;
    for (rx_project_file *file; (file = rx_run_next_file(run));) {
        rx_plan_trials(&plan, file);
    }
    rx_log_plan(&plan, &run->project.log);
    rx_run_finish(run);
    if (!rx_record_count(&r->record).trials) {
        rx_print_error(r->record.subjects.count
                           ? "nothing to send, as every constraint is built at run time"
                           : "nothing to send, as no constraint was found");
        return false;
    }
    return true;
}

static bool is_ready(replaying *r) {
    const char *missing = rx_prepare_validators(&r->runner);
    if (missing) {
        rx_print_error(missing);
        return false;
    }
    bool overwrites = r->options->save && is_an_input(&r->record, r->options->save);
    return !refuse_save(r, overwrites ? "it is one of the inputs" : NULL) && save(r);
}

/* Stops at a signal, once the run cannot be saved, or once a hosted API bars it. */
static void run_trials(replaying *r) {
    size_t total = rx_record_count(&r->record).trials;
    size_t done = 0;
    for (size_t i = 0; i < r->record.subjects.count; i++) {
        rx_replayed *subject = &r->record.subjects.items[i];
        for (size_t j = 0; j < subject->trials.count && !ending_signal && !r->runner.barred; j++) {
            rx_trial *trial = &subject->trials.items[j];
            rx_print_progress(rx_format(r->arena, "Trial %zu of %zu (%s): %s:%zu", ++done, total,
                                        rx_trial_kind_names[trial->ask], subject->file,
                                        subject->position.line));
            rx_run_trial(&r->runner, subject, trial);
            if (++r->unsaved_trials > r->saved_bytes / SAVED_BYTES_PER_TRIAL && !save(r)) {
                return;
            }
        }
    }
}

static void show(const replaying *r) {
    rx_buffer out = {0};
    if (r->options->format == RX_FORMAT_JSON) {
        rx_write_record(&out, &r->record);
    } else {
        rx_show_record(&out, rx_stdout_has_color(), &r->record);
    }
    rx_print(&out);
}

static rx_exit_status replay(replaying *r) {
    rx_run run;
    if (!make_plan(r, &run) || !is_ready(r)) {
        return RX_EXIT_TROUBLE;
    }
    catch_signals();
    run_trials(r);
    rx_record_totals totals = rx_record_count(&r->record);
    r->record.is_whole = !totals.outcomes[RX_TRIAL_NOT_RUN] &&
                         !totals.outcomes[RX_TRIAL_RATE_LIMITED] && !r->runner.barred &&
                         !run.report.error_count;
    bool is_saved = save(r);
    show(r);
    if (r->runner.barred) {
        rx_print_error(r->runner.barred);
    }
    return !is_saved || !r->record.is_whole ? RX_EXIT_TROUBLE
           : totals.failures                ? RX_EXIT_FINDINGS
                                            : RX_EXIT_CLEAN;
}

static rx_exit_status compare_saved_runs(rx_arena *arena, const rx_options *options) {
    const rx_operand *files = options->project.operands.items;
    if (options->project.operands.count != 2 || files[0].is_regex || files[1].is_regex) {
        return rx_print_usage_error(&rx_replay_command,
                                    "--compare takes two saved runs: before and after");
    }
    if (options->url || options->save) {
        return rx_print_usage_error(&rx_replay_command,
                                    "--compare sends nothing, so it takes no --url and no --save");
    }
    rx_record runs[2];
    for (size_t i = 0; i < 2; i++) {
        const char *error = rx_read_record(arena, files[i].text, &runs[i]);
        if (error) {
            return rx_print_error(error);
        }
    }
    rx_record_changes changes = rx_compare_records(arena, &runs[0], &runs[1]);
    bool are_unrelated =
        !changes.unchanged &&
        changes.shifts.count == changes.counts[RX_SHIFT_ADDED] + changes.counts[RX_SHIFT_MISSING];
    if (are_unrelated) {
        RX_PUSH(arena, changes.warnings,
                "the runs have no trial in common; files are matched by the path that was given");
    }
    rx_buffer out = {0};
    if (options->format == RX_FORMAT_JSON) {
        rx_write_record_changes(&out, &changes);
    } else {
        rx_show_record_changes(&out, rx_stdout_has_color(), &runs[0], &runs[1], &changes);
    }
    rx_print(&out);
    if (changes.counts[RX_SHIFT_WORSE]) {
        return RX_EXIT_FINDINGS;
    }
    /* If the runs are unrelated or partial, finding nothing worse proves nothing. */
    return are_unrelated || !runs[0].is_whole || !runs[1].is_whole ? RX_EXIT_TROUBLE
                                                                   : RX_EXIT_CLEAN;
}

static rx_exit_status run_replay(rx_arena *arena, const rx_options *options) {
    if (options->compare_runs) {
        return compare_saved_runs(arena, options);
    }
    if (!options->url) {
        return rx_print_usage_error(&rx_replay_command, "give the server's address with --url");
    }
    rx_extra_body extra;
    const char *error = rx_read_extra_body(arena, options->extra_body, options->stream, &extra);
    if (error) {
        return rx_print_usage_error(&rx_replay_command, error);
    }
    replaying r = {
        .arena = arena,
        .options = options,
        .probe = {.arena = arena, .python = options->python, .seconds = VALIDATOR_SECONDS}};
    if (options->save && refuse_save(&r, why_unwritable(arena, options->save))) {
        return RX_EXIT_TROUBLE;
    }
    r.runner = (rx_trial_runner){.arena = arena,
                                 .record = &r.record,
                                 .extra = extra,
                                 .connection = {.url = options->url,
                                                .seconds = options->request_timeout,
                                                .cancelled = &ending_signal},
                                 .probe = &r.probe,
                                 .validate = options->validate,
                                 .cancelled = &ending_signal};
    rx_exit_status status = replay(&r);
    rx_probe_stop(&r.probe);
    if (ending_signal) {
        /* So that a shell's loop stops too. */
        rx_console_flush();
        raise(ending_signal);
    }
    return status;
}

const rx_command rx_replay_command = {
    .name = "replay",
    .operands = "--url URL [PATH...] | --compare BEFORE AFTER",
    .summary = "send each constraint to a live server, and validate the answers",
    .description =
        "Sends each constraint to an OpenAI-compatible server, or to the hosted API that --to "
        "names, in the field that its profile "
        "names, asking for an ordinary answer, a "
        "long one, and each witness that is predicted. Records whether the request was accepted, "
        "whether generation completed, and whether the output passes Python's jsonschema or the "
        "source dialect's own engine. Nothing is retried. The exit status is 0 if every trial is "
        "ok, 1 if one is "
        "not or --compare finds one that got worse, and 2 for an unreachable server, a missing "
        "validator, a partial run, bad usage or unreadable input.",
    .examples = "  rxcompat replay --url http://localhost:8000 schemas/ --save before.json\n"
                "  rxcompat replay --url http://localhost:8000 schemas/ --save after.json\n"
                "  rxcompat replay --compare before.json after.json\n",
    .options = RX_OPTIONS(RX_PATTERN_OPTIONS, RX_OPTION_REPLAY_TO, RX_CONFIG_OPTIONS, RX_OPTION_URL,
                          RX_OPTION_MODEL, RX_OPTION_REVISION, RX_OPTION_STREAM,
                          RX_OPTION_MAX_TOKENS, RX_OPTION_EXTRA_BODY, RX_OPTION_VALIDATE,
                          RX_OPTION_VALIDATOR_PYTHON, RX_OPTION_REQUEST_TIMEOUT, RX_OPTION_SAVE,
                          RX_OPTION_KEEP_TEXT, RX_OPTION_COMPARE_RUNS, RX_OPTION_FORMAT),
    .most_operands = SIZE_MAX,
    .run = run_replay,
};
