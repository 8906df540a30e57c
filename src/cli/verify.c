#include <string.h>

#include "base/limits.h"
#include "check/request.h"
#include "cli/console.h"
#include "cli/progress.h"
#include "cli/sampler.h"
#include "schema/bundle.h"
#include "verify/probe/trial.h"
#include "verify/probe/validate.h"

typedef struct {
    rx_sampler sampler;
    rx_probe probe;
    rx_probe spare;      /* for jsonschema, if `probe` lacks it */
    rx_probe *validator; /* one of the two, once it is found */
    size_t schema_count;
    rx_installation installation;
    rx_text_map replays; /* by query, for patterns without examples */
    size_t verdicts[RX_CROSS_CHECK_VERDICT_COUNT];
    size_t compared;
} verifying;

static void choose_profile(rx_run *run, const rx_dialect *target, rx_installed *backend) {
    backend->profile = target;
    if (!rx_dialect_describe(target)->version) {
        return;
    }
    /* A local label, as in 1.2+cpu, names a build and not a release. */
    const char *id = rx_format(run->arena, "%s@%.*s", backend->name,
                               (int)strcspn(backend->version, "+"), backend->version);
    const char *notice = NULL;
    const rx_dialect *found =
        rx_registry_find(run->finder.registry, run->arena, rx_text_of(id), &notice);
    backend->profile = found ? found : target;
    backend->is_nearest = notice != NULL;
    if (notice) {
        rx_print_notice(notice);
    }
}

/* Only the packages can be asked, so a server stands for its backends. */
static void leave_servers(rx_run *run) {
    rx_dialects backends = {0};
    bool has_server = false;
    for (size_t i = 0; i < run->targets.count; i++) {
        const rx_dialect *target = run->targets.items[i];
        size_t count = 1;
        const rx_dialect *const *behind =
            rx_is_auto(target) ? rx_server_backends(target, &count) : &target;
        for (size_t j = 0; j < count; j++) {
            RX_PUSH(run->arena, backends, behind[j]);
        }
        has_server = has_server || rx_dialect_describe(target)->server;
    }
    if (has_server) {
        rx_print_notice("verify asks the backends alone, without the checks of their server");
    }
    run->targets = backends;
}

/* Replaces the targets by the profiles of those that are installed. */
static void find_backends(rx_run *run, verifying *v) {
    rx_dialects usable = {0};
    rx_text_map asked = {0};
    for (size_t i = 0; i < run->targets.count; i++) {
        const char *name = rx_dialect_describe(run->targets.items[i])->name;
        if (!rx_text_map_put(run->arena, &asked, rx_text_of(name), NULL)) {
            continue;
        }
        rx_progress_show(rx_format(run->arena, "Loading %s", name));
        rx_installed backend = rx_find_installed(&v->probe, name);
        if (backend.status == RX_PROBE_OK) {
            choose_profile(run, run->targets.items[i], &backend);
            RX_PUSH(run->arena, usable, backend.profile);
        }
        RX_PUSH(run->arena, v->installation.backends, backend);
    }
    run->targets = usable;
}

static rx_cross_check *replay(rx_run *run, rx_arena *scratch, rx_outcome *outcome) {
    verifying *v = run->user;
    rx_query query = rx_outcome_query(outcome);
    const char *place = rx_format(scratch, "%s:%zu", rx_source_file_name(outcome->entry->file),
                                  rx_entry_position(outcome->entry, 0).line);
    outcome->results = rx_run_analyze(run, outcome);
    rx_samples samples = rx_sampler_gather(&v->sampler, run, scratch, outcome);
    rx_cross_check *replays = RX_NEW_ARRAY(run->arena, rx_cross_check, run->targets.count);
    for (size_t i = 0; i < run->targets.count; i++) {
        rx_progress_show(rx_format(scratch, "Verifying pattern %zu on %s: %s",
                                   run->report.entry_count + 1,
                                   rx_dialect_describe(run->targets.items[i])->name, place));
        replays[i] =
            rx_cross_check_pattern(run->arena, &v->probe, &query, &outcome->results[i], &samples);
    }
    return replays;
}

static void examine(rx_run *run, rx_arena *scratch, rx_outcome *outcome) {
    verifying *v = run->user;
    rx_query query = rx_outcome_query(outcome);
    rx_text key = rx_query_key(scratch, &query);
    bool has_examples = outcome->entry->accept || outcome->entry->reject;
    rx_cross_check *replays = has_examples ? NULL : rx_text_map_get(&v->replays, key);
    if (!replays && run->targets.count) {
        replays = replay(run, scratch, outcome);
    }
    if (!has_examples) {
        rx_text_map_put(run->arena, &v->replays, key, replays);
    }
    for (size_t i = 0; replays && i < run->targets.count; i++) {
        v->verdicts[replays[i].verdict]++;
        v->compared += replays[i].compared;
    }
    outcome->replays = replays;
}

static rx_probe *find_validator(verifying *v) {
    if (v->validator || v->installation.no_validator) {
        return v->validator;
    }
    /* Without a name, the search would move the backends' probe to another interpreter. */
    const char *missing = v->probe.python ? rx_start_validator(&v->probe) : NULL;
    if (v->probe.python && !missing) {
        v->validator = &v->probe;
        return v->validator;
    }
    v->spare = (rx_probe){.arena = v->probe.arena, .seconds = v->probe.seconds};
    const char *elsewhere = rx_start_validator(&v->spare);
    v->validator = elsewhere ? NULL : &v->spare;
    v->installation.no_validator = elsewhere && missing ? missing : elsewhere;
    return v->validator;
}

static const rx_dialect *reader_of(rx_run *run, const rx_constraint *constraint) {
    const rx_dialect *source = rx_run_source(run, constraint->source, RX_CONTEXT_SCHEMA);
    const char *error = NULL;
    rx_text usual = rx_text_of(rx_context_default_source(RX_CONTEXT_SCHEMA));
    return rx_dialect_describe(source)->is_backend ? rx_run_find_dialect(run, usual, &error)
                                                   : source;
}

/* NULL data if it cannot be written. */
static rx_text schema_text(rx_arena *arena, const rx_constraint *constraint) {
    rx_buffer out = {0};
    rx_request request = rx_request_for(arena, constraint, NULL);
    bool written = rx_bundle_schema(&out, &request.schema, RX_MAX_TRIAL_BYTES);
    rx_text json = rx_buffer_finish(&out, arena);
    return written && json.length <= RX_MAX_TRIAL_BYTES ? json : (rx_text){0};
}

static rx_constraint_outcome examine_schema(rx_run *run, rx_arena *scratch,
                                            const rx_constraint *constraint) {
    verifying *v = run->user;
    v->installation.trial = NULL;
    if (constraint->kind == RX_CONSTRAINT_SCHEMA && !constraint->is_lone_pattern &&
        !rx_constraint_is_runtime(constraint) && run->targets.count) {
        rx_progress_show(rx_format(scratch, "Verifying schema %zu: %s:%zu", ++v->schema_count,
                                   rx_source_file_name(constraint->file),
                                   rx_constraint_position(constraint).line));
        rx_trial_setup setup = {&v->probe, find_validator(v), reader_of(run, constraint),
                                run->targets.items, run->targets.count};
        rx_schema_trial *trial = RX_NEW(scratch, rx_schema_trial);
        *trial = rx_try_schema(scratch, &setup, constraint, schema_text(scratch, constraint));
        for (size_t i = 0; i < trial->results.count; i++) {
            v->verdicts[trial->results.items[i].verdict]++;
            v->compared += trial->results.items[i].backend_accepts;
        }
        v->installation.trial = trial;
    }
    return (rx_constraint_outcome){.constraint = constraint};
}

static rx_exit_status status_of(const rx_run *run, const verifying *v) {
    if (!run->targets.count) {
        return rx_print_error("nothing was verified, as no backend could be loaded; give --python "
                              "the interpreter that has them");
    }
    if (!v->verdicts[RX_CROSS_CHECK_AGREES] && !v->verdicts[RX_CROSS_CHECK_DISAGREES] &&
        !v->compared) {
        return rx_print_error("nothing was verified");
    }
    if (run->options->to.count && run->targets.count < v->installation.backends.count) {
        return rx_print_error("a backend that --to names could not be loaded");
    }
    if (run->report.error_count) {
        return RX_EXIT_TROUBLE;
    }
    return v->verdicts[RX_CROSS_CHECK_DISAGREES] || v->verdicts[RX_CROSS_CHECK_UNVERIFIED]
               ? RX_EXIT_FINDINGS
               : RX_EXIT_CLEAN;
}

static rx_exit_status run_verify(rx_arena *arena, const rx_options *options) {
    rx_run run;
    verifying v = {
        .probe = {.arena = arena, .python = options->python, .seconds = options->timeout},
        .installation.probe = &v.probe};
    if (!rx_run_open(&run, arena, &rx_verify_command, options) ||
        !rx_sampler_open(&v.sampler, arena, options)) {
        return RX_EXIT_TROUBLE;
    }
    if (!rx_probe_start(&v.probe)) {
        rx_print_error(v.probe.failure);
        rx_print_notice("verify needs Python 3.9 or later; name one with --python");
        return RX_EXIT_TROUBLE;
    }
    leave_servers(&run);
    find_backends(&run, &v);
    run.user = &v;
    run.examine_constraint = examine_schema;
    run.report.installation = &v.installation;
    run.report.show_all = options->all;
    if (options->format == RX_FORMAT_JSON) {
        rx_run_inputs(&run, &rx_verify_json_format, examine);
    } else {
        rx_show_installation(&run.report.out, &v.installation);
        rx_print(&run.report.out);
        if (run.targets.count) {
            rx_run_inputs(&run, &rx_verify_text_format, examine);
        }
    }
    rx_probe_stop(&v.probe);
    rx_probe_stop(&v.spare);
    return status_of(&run, &v);
}

const rx_command rx_verify_command = {
    .name = "verify",
    .operands = "[PATH...] [-e REGEX]",
    .summary = "test rxcompat's models against the backends that you have",
    .description =
        "Loads each target in your Python environment, picks the profile for its version, and "
        "asks it whether it takes each pattern and whether it can emit each witness and each "
        "string of 'rxcompat match'. Also gives it each whole schema, with valid examples and with "
        "negatives: yours, and ones derived from a valid example if jsonschema is installed. Lists "
        "where it disagrees with its model, each negative that gets through and each valid example "
        "that it cannot emit; a fault that the model foresees counts as agreement. A backend that "
        "is "
        "missing, crashes or hangs is reported, and the run goes on. The exit status is 0 if all "
        "agrees, 1 if something disagrees or got no answer, and 2 if nothing could be verified, "
        "a backend named by --to is missing, or for bad usage or unreadable input.",
    .examples = "  rxcompat verify schemas/\n"
                "  rxcompat verify --python .venv/bin/python -e 'on|once' --to outlines\n",
    .options = RX_PATTERN_OPTIONS | RX_SAMPLER_OPTIONS | RX_TAKES(RX_OPTION_ALL) |
               RX_TAKES(RX_OPTION_PYTHON) | RX_TAKES(RX_OPTION_TIMEOUT),
    .most_operands = SIZE_MAX,
    .run = run_verify,
};
