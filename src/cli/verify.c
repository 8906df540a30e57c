#include "cli/console.h"
#include "cli/run.h"
#include "verify/probe/session.h"

typedef struct {
    rx_run run;
    rx_sampler sampler;
    rx_verify_session session;
    rx_text_map known; /* the cross-checks of patterns without examples, by query */
} verifying;

static rx_cross_check *cross_check(verifying *v, rx_arena *scratch, const rx_outcome *outcome) {
    rx_project *project = &v->run.project;
    const rx_dialects *backends = &v->session.backends;
    rx_query query = rx_outcome_query(outcome);
    const rx_analysis *analyses =
        rx_cached_results(&project->cache, &query, backends->items, backends->count);
    rx_samples samples =
        rx_sampler_gather(&v->sampler, scratch, outcome->entry, &query, analyses, backends->count);
    rx_cross_check *checks = RX_NEW_ARRAY(project->arena, rx_cross_check, backends->count);
    for (size_t i = 0; i < backends->count; i++) {
        rx_print_progress(rx_format(
            scratch, "Verifying pattern %zu on %s: %s:%zu", v->run.report.entry_count + 1,
            rx_dialect_describe(backends->items[i])->name,
            rx_source_file_name(outcome->entry->file), rx_outcome_position(outcome).line));
        checks[i] = rx_cross_check_pattern(project->arena, &v->session.probe, &query, &analyses[i],
                                           &samples);
    }
    return checks;
}

static const rx_cross_check *verify_pattern(verifying *v, rx_arena *scratch,
                                            const rx_outcome *outcome) {
    rx_query query = rx_outcome_query(outcome);
    rx_text key = rx_query_key(scratch, &query);
    bool has_examples = outcome->entry->accept || outcome->entry->reject;
    rx_cross_check *checks = has_examples ? NULL : rx_text_map_get(&v->known, key);
    if (!checks && v->session.backends.count) {
        checks = cross_check(v, scratch, outcome);
    }
    if (!has_examples) {
        rx_text_map_put(v->run.project.arena, &v->known, key, checks);
    }
    for (size_t i = 0; checks && i < v->session.backends.count; i++) {
        v->session.verdicts[checks[i].verdict]++;
        v->session.compared += checks[i].compared;
    }
    return checks;
}

static void verify_item(verifying *v, const rx_check_options *options, rx_item item) {
    rx_arena scratch = {0};
    rx_outcome outcome = {.constraint = item.constraint, .entry = item.entry};
    rx_report_item verified = {.outcome = &outcome};
    if (item.entry) {
        outcome.source =
            rx_first_choice(rx_source_dialect(options, item.entry->source, item.entry->context),
                            options->deployment);
        if (rx_is_told_pattern(&v->run.project.repeats, &outcome)) {
            return;
        }
        verified.cross_checks = verify_pattern(v, &scratch, &outcome);
    } else if (!item.constraint->is_lone_pattern) {
        rx_print_progress(rx_format(
            &scratch, "Verifying %s: %s:%zu", rx_constraint_kind_name(item.constraint->kind),
            rx_source_file_name(item.constraint->file), rx_outcome_position(&outcome).line));
        verified.cross_check = rx_verify_schema(&v->session, &scratch, options, item.constraint);
        verified.cross_checks = rx_verify_grammar(&v->session, &scratch, item.constraint);
    }
    rx_run_report(&v->run, &verified);
    rx_arena_free(&scratch);
}

static void verify_inputs(verifying *v, const rx_report_format *format) {
    rx_run_start_report(&v->run, format);
    for (size_t i = 0; i < v->session.backends.count; i++) {
        rx_report_add_target(&v->run.report, v->session.backends.items[i]);
    }
    for (rx_project_file *file; (file = rx_run_next_file(&v->run));) {
        rx_check_options options = rx_checker_for(file).options;
        for (size_t i = 0; i < file->input.items.count; i++) {
            if (!rx_run_skip_if_runtime(&v->run, file->input.items.items[i])) {
                verify_item(v, &options, file->input.items.items[i]);
            }
        }
    }
    rx_run_finish(&v->run);
}

static rx_exit_status status_of(const rx_run *run, const rx_verify_session *v) {
    if (!v->backends.count) {
        return rx_print_error("nothing was verified, as no backend could be loaded; give --python "
                              "the interpreter that has them");
    }
    if (!v->verdicts[RX_CROSS_CHECK_AGREES] && !v->verdicts[RX_CROSS_CHECK_DISAGREES] &&
        !v->compared) {
        return rx_print_error("nothing was verified");
    }
    if (run->options->project.to.count && v->backends.count < v->installation.backends.count) {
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
    verifying v = {
        .session = {
            .project = &v.run.project,
            .probe = {.arena = arena, .python = options->python, .seconds = options->timeout},
            .installation.probe = &v.session.probe}};
    if (!rx_run_open_with_sampler(&v.run, arena, &rx_verify_command, options, &v.sampler)) {
        return RX_EXIT_TROUBLE;
    }
    if (!rx_probe_start(&v.session.probe)) {
        rx_print_error(v.session.probe.failure);
        rx_print_notice("verify needs Python 3.9 or later; name one with --python");
        return RX_EXIT_TROUBLE;
    }
    rx_dialects packages = rx_packages_to_verify(&v.session);
    for (size_t i = 0; i < packages.count; i++) {
        rx_print_progress(
            rx_format(arena, "Loading %s", rx_dialect_describe(packages.items[i])->name));
        rx_load_backend(&v.session, packages.items[i]);
    }
    rx_run_print_log(&v.run);
    v.run.report.installation = &v.session.installation;
    if (options->format == RX_FORMAT_JSON) {
        verify_inputs(&v, &rx_verify_json_format);
    } else {
        rx_show_installation(&v.run.report.out, &v.session.installation);
        rx_print(&v.run.report.out);
        if (v.session.backends.count) {
            verify_inputs(&v, &rx_verify_text_format);
        }
    }
    rx_verify_session_stop(&v.session);
    return status_of(&v.run, &v.session);
}

const rx_command rx_verify_command = {
    .name = "verify",
    .operands = "[PATH...] [-e REGEX]",
    .summary = "test rxcompat's models against the backends that you have",
    .description =
        "Loads each target in your Python environment, picks the profile for its version, and "
        "asks it whether it takes each pattern, schema, grammar and structural tag, and whether it "
        "can emit each witness, example, derived negative and string of 'rxcompat match'. Lists "
        "where it disagrees with its model, each negative that gets through and each valid example "
        "that it cannot emit; a fault that the model foresees counts as agreement. A backend that "
        "is missing, crashes or hangs is reported, and the run goes on. The exit status is 0 if "
        "all agrees, 1 if something disagrees or got no answer, and 2 if nothing could be "
        "verified, a backend named by --to is missing, or for bad usage or unreadable input.",
    .examples = "  rxcompat verify schemas/\n"
                "  rxcompat verify --python .venv/bin/python -e 'on|once' --to outlines\n",
    .options = RX_OPTIONS(RX_PATTERN_OPTIONS, RX_SAMPLER_OPTIONS, RX_OPTION_TO, RX_OPTION_FORMAT,
                          RX_OPTION_PYTHON, RX_OPTION_TIMEOUT),
    .most_operands = SIZE_MAX,
    .run = run_verify,
};
