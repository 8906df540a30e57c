#include "cli/run.h"

#include "cli/console.h"
#include "cli/progress.h"
#include "formats/notices.h"
#include "report/terminal.h"

const rx_registry *rx_load_profiles(rx_arena *arena, const rx_options *options) {
    const char *error = NULL;
    const rx_registry *registry =
        rx_registry_load(arena, options->project.dialect_directories.items,
                         options->project.dialect_directories.count, &error);
    if (!registry) {
        rx_print_error(error);
    }
    return registry;
}

static void report_error(rx_run *run, const rx_input_error *error) {
    if (!error->path) {
        rx_print_error(error->cause);
        run->report.error_count++;
        return;
    }
    rx_print_input_error(error);
    if (run->report.format) {
        rx_report_add_error(&run->report, error);
    } else {
        run->report.error_count++;
    }
}

void rx_run_print_log(rx_run *run) {
    rx_log *log = &run->project.log;
    for (size_t i = 0; i < log->notices.count; i++) {
        rx_print_notice(log->notices.items[i]);
    }
    for (size_t i = 0; i < log->errors.count; i++) {
        report_error(run, &log->errors.items[i]);
    }
    log->notices.count = log->errors.count = 0;
}

bool rx_run_open(rx_run *run, rx_arena *arena, const rx_command *command, const rx_options *options,
                 rx_lock_use lock_use) {
    *run = (rx_run){.options = options,
                    .project = {.arena = arena, .options = options->project, .lock_use = lock_use},
                    .reader.project = &run->project,
                    .report = {.print = rx_print, .color = rx_stdout_has_color()}};
    run->project.options.no_config |= !rx_takes(command->options, RX_OPTION_CONFIG);
    if (!rx_takes(command->options, RX_OPTION_JOBS)) {
        run->project.options.jobs = 1;
    }
    run->project.skipped.are_listed = options->notes;
    const char *error = rx_run_exports(arena, &options->exports, &run->project.options.operands);
    if (error) {
        rx_print_error(error);
        return false;
    }
    bool is_open = rx_project_open(&run->project);
    rx_run_print_log(run);
    return is_open;
}

bool rx_run_open_with_sampler(rx_run *run, rx_arena *arena, const rx_command *command,
                              const rx_options *options, rx_sampler *sampler) {
    if (!options->project.operands.count) {
        rx_print_usage_error(command, "nothing to check: give a file, a directory or -e REGEX");
        return false;
    }
    if (!rx_run_open(run, arena, command, options, RX_LOCK_UNUSED)) {
        return false;
    }
    run->report.show_all = options->all;
    *sampler =
        (rx_sampler){.registry = run->project.finder.registry, .only_given = options->only_given};
    bool is_open =
        rx_sampler_open(sampler, &run->project.log, options->strings.items, options->strings.count,
                        options->sample_files.items, options->sample_files.count);
    rx_run_print_log(run);
    return is_open;
}

void rx_run_start_report(rx_run *run, const rx_report_format *format) {
    run->report.format = format;
    run->project.lists_keywords = format == &rx_json_format;
    run->project.finds_fixes = run->report.has_fixes;
    rx_report_start(&run->report);
}

static void end_file(rx_run *run, const rx_input *input) {
    for (size_t i = 0; i < input->errors.count; i++) {
        report_error(run, &input->errors.items[i]);
    }
    rx_report_count_input(&run->report, input);
    if (run->options->notes) {
        rx_report_log_unsent(&run->report, input, &run->project.log);
    }
    if (input->skipped.cause && run->options->notes) {
        rx_log_notice(&run->project.log, "skipped %s",
                      rx_input_error_text(run->project.arena, &input->skipped));
    }
    run->report.print(&run->report.out);
}

static void show_progress(const rx_run *run, const rx_source_file *file) {
    if (rx_progress_is_due()) {
        rx_buffer message = {0};
        rx_add_count(&message, "Checked ", run->report.entry_count, "pattern", "");
        rx_buffer_format(&message, "; now at %s", rx_source_file_name(file));
        rx_print_progress(message.data);
        rx_buffer_free(&message);
    }
}

rx_project_file *rx_run_next_file(rx_run *run) {
    if (run->file) {
        end_file(run, &run->file->input);
    }
    rx_project_file *file = NULL;
    while (!file && rx_read_next(&run->reader, &file)) {
        rx_run_print_log(run);
    }
    run->file = file;
    if (file && file->input.file) {
        show_progress(run, file->input.file);
        /* What fails the run is never hidden. */
        run->report.show_notes =
            run->options->notes || rx_level_fails(&file->settings, RX_SEVERITY_NOTE);
    }
    return file;
}

bool rx_run_skip_if_runtime(rx_run *run, rx_item item) {
    bool is_runtime = item.entry && rx_entry_is_runtime(item.entry);
    run->runtime_count += is_runtime;
    return is_runtime;
}

static bool overrides_an_option(const rx_run *run, const rx_entry *entry) {
    const rx_project_options *options = &run->project.options;
    return (options->context_given && entry->context != options->context) ||
           (options->from && entry->source && entry->source != run->file->settings.source);
}

void rx_run_report(rx_run *run, const rx_report_item *item) {
    const rx_outcome *outcome = item->outcome;
    run->fails = run->fails || rx_level_fails(&run->file->settings, outcome->severity);
    run->overriding_count += outcome->entry && overrides_an_option(run, outcome->entry);
    if (!run->report.format) {
        run->report.entry_count += outcome->entry != NULL;
    } else if (rx_mark_run_repeats(&run->project.repeats, outcome) ||
               (item->remedy && item->remedy->is_applied)) {
        rx_report_add_item(&run->report, item);
    }
    run->report.print(&run->report.out);
    show_progress(run, outcome->constraint->file);
}

void rx_run_report_findings(rx_run *run, rx_findings findings) {
    for (size_t i = 0; i < findings.count; i++) {
        run->fails |= run->file && rx_level_fails(&run->file->settings, findings.items[i].severity);
        rx_report_add_finding(&run->report, &findings.items[i]);
    }
}

void rx_run_finish(rx_run *run) {
    rx_log *log = &run->project.log;
    rx_run_print_log(run);
    rx_report_count_skipped(&run->report, &run->project.skipped);
    if (run->report.format) {
        rx_report_finish(&run->report);
    }
    rx_report_log_skipped(&run->report, log);
    run->report.print(&run->report.out);
    if (run->report.is_cut_short) {
        rx_print_error("the report is incomplete: a temporary file could not be read back");
        run->report.error_count++;
    }
    if (run->runtime_count) {
        rx_log_notice(log, "left out what is built at run time; 'audit' lists these: %zu",
                      run->runtime_count);
    }
    if (run->overriding_count) {
        rx_log_notice(log,
                      "a context or dialect that a file gives wins over --context and --from; that "
                      "holds for %zu of these patterns",
                      run->overriding_count);
    }
    rx_run_print_log(run);
    rx_report_free(&run->report);
    run->report.format = NULL;
    rx_file_reader_close(&run->reader);
    rx_project_close(&run->project);
}

bool rx_run_has_errors(const rx_run *run) {
    return run->report.error_count || run->project.scopes.failed;
}
