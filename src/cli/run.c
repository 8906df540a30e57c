#include "cli/run.h"

#include <stdlib.h>
#include <string.h>

#include "base/utf8.h"
#include "cli/console.h"
#include "cli/progress.h"
#include "document/code_value.h"
#include "project/levels.h"
#include "project/path.h"
#include "project/prefetch.h"

#define COMMAND_LINE "<command line>"

/* Most files have too few patterns to be worth a thread. */
enum { MISSES_BEFORE_SCOUTING = 4 };

static bool overrides_an_option(const rx_run *r, const rx_outcome *outcome) {
    const rx_entry *entry = outcome->entry;
    return (r->options->context_given && entry->context != r->options->context) ||
           (r->options->from && entry->source && entry->source != r->settings.source);
}

const rx_dialect *rx_run_find_dialect(rx_run *run, rx_text name, const char **error) {
    return rx_finder_find(run->scope->config.finder, name, error);
}

static const rx_dialect *find_dialect(void *user, rx_text name, const char **error) {
    return rx_run_find_dialect(user, name, error);
}

const rx_dialect *rx_run_source(rx_run *run, const rx_dialect *named, rx_context context) {
    const char *error = NULL;
    named = named ? named : run->settings.source;
    return named ? named
                 : find_dialect(run, rx_text_of(rx_context_default_source(context)), &error);
}

rx_outcome rx_run_start_outcome(rx_run *run, const rx_entry *entry) {
    const rx_dialect *source = rx_run_source(run, entry->source, entry->context);
    return (rx_outcome){.entry = entry,
                        .source = rx_first_choice(source, rx_deployment_of(&run->settings)),
                        .targets = run->targets.items,
                        .backends = run->targets.items,
                        .target_count = run->targets.count};
}

static void print_report(rx_run *r) {
    r->report.print(&r->report.out);
}

static void end_input(rx_run *r) {
    if (r->end_input) {
        r->end_input(r);
    }
    rx_bench_clear(&r->bench);
    rx_result_cache_settle(&r->cache);
    r->scouted_count = 0;
    r->file_has_constraint = false;
    r->input_count++;
}

rx_text rx_run_request_key(rx_run *run, const rx_constraint *constraint) {
    rx_text model = constraint->model.length ? constraint->model : rx_text_of("");
    size_t number = (constraint->whole ? constraint->whole : constraint)->number;
    return rx_text_of(rx_format(&run->bench.arena, "%zu %zu %.*s", run->input_count,
                                constraint->is_model_field ? 0 : number, RX_TEXT_ARGS(model)));
}

/* The report's list of targets grows as overrides bring in others. */
static void list_targets(rx_run *r) {
    size_t known = r->all_targets.count;
    for (size_t i = 0; i < r->targets.count; i++) {
        size_t j = 0;
        while (j < known && !rx_is_same_target(r->all_targets.items[j], r->targets.items[i])) {
            j++;
        }
        if (j == known) {
            RX_PUSH(r->arena, r->all_targets, r->targets.items[i]);
        }
    }
    r->report.targets = r->all_targets.items;
    r->report.target_count = r->all_targets.count;
}

static void on_entry(void *user, const rx_entry *entry) {
    rx_run *r = user;
    r->file_has_constraint = true;
    if (rx_entry_is_runtime(entry) && !r->lists_runtime_entries) {
        r->runtime_count++;
        return;
    }
    rx_arena scratch = {0};
    rx_outcome outcome = rx_run_start_outcome(r, entry);
    list_targets(r);
    r->examine(r, &scratch, &outcome);
    r->overriding_count += overrides_an_option(r, &outcome);
    rx_report_add_outcome(&r->report, &outcome);
    print_report(r);
    rx_arena_free(&scratch);
}

static void on_constraint(void *user, const rx_constraint *constraint) {
    rx_run *r = user;
    r->file_has_constraint = true;
    if (!r->examine_constraint) {
        return;
    }
    rx_arena scratch = {0};
    list_targets(r);
    rx_constraint_outcome outcome = r->examine_constraint(r, &scratch, constraint);
    rx_run_count_level(r, outcome.worst);
    rx_report_add_constraint(&r->report, &outcome);
    print_report(r);
    rx_arena_free(&scratch);
}

static void on_partial_model(void *user, const rx_partial_model *model) {
    (void)model;
    rx_run *r = user;
    r->file_has_constraint = true;
    r->report.unjudged.counts[RX_UNJUDGED_MODEL]++;
}

static void on_runtime_constraint(void *user) {
    rx_run *r = user;
    r->file_has_constraint = true;
    r->report.unjudged.counts[RX_UNJUDGED_RUNTIME_CONSTRAINT]++;
}

static void on_error(void *user, const rx_input_error *error) {
    rx_run *r = user;
    rx_print_input_error(error);
    r->file_has_error = true;
    if (r->report.format) {
        rx_report_add_error(&r->report, error);
    }
}

static void on_comment(void *user, const rx_source_file *file, rx_span span, bool is_member) {
    rx_suppression_add(&((rx_run *)user)->comments, file, span, is_member);
}

static void report_comments(rx_run *r) {
    rx_file_findings faults = rx_suppression_faults(&r->comments);
    for (size_t i = 0; i < faults.count; i++) {
        rx_finding *finding = &faults.items[i].finding;
        finding->severity = rx_configured_level(&r->settings, finding);
        if (finding->severity != RX_SEVERITY_NONE) {
            rx_run_count_level(r, finding->severity);
            rx_report_add_file_finding(&r->report, &faults.items[i]);
        }
    }
    print_report(r);
}

static void on_file(void *user, bool recognised, const rx_input_error *skipped) {
    rx_run *r = user;
    rx_unjudged *unjudged = &r->report.unjudged;
    r->report.file_count += recognised && r->file_has_constraint;
    unjudged->counts[RX_UNJUDGED_UNPARSED_FILE] += skipped != NULL;
    unjudged->files_without_constraints +=
        !skipped && !r->file_has_constraint && !r->file_has_error;
    /* After an error, a comment may be about a pattern that was not read. */
    if (r->scopes.reads_files && !r->file_has_error) {
        report_comments(r);
    }
    rx_suppression_clear(&r->comments);
    end_input(r);
    if (skipped && r->piped && !r->options->stdin_filename) {
        on_error(r, skipped);
    } else if (skipped && r->options->notes) {
        rx_print_notice(rx_format(r->arena, "skipped %s", rx_input_error_text(r->arena, skipped)));
    }
}

void rx_run_use_settings(rx_run *run, const rx_settings *settings) {
    run->settings = *settings;
    run->targets = settings->targets;
    /* What fails the run is never hidden. */
    run->report.show_notes = run->options->notes || settings->fail_on.level == RX_SEVERITY_NOTE;
}

/* Returns whether the path is to be read. */
static bool enter_scope(rx_run *r, const rx_scope *scope, const char *path) {
    rx_settings settings = rx_scope_settings(scope, path);
    bool is_wanted = rx_locks_enter(r, scope, path, &settings);
    r->scope = scope;
    r->file_has_error = false;
    rx_run_use_settings(r, &settings);
    return is_wanted;
}

/* Links lead to one file, unless a lock or an override may tell their names apart. */
static bool is_first_reading(rx_run *r, const char *path) {
    bool names_matter =
        !r->reads_files_once && (r->locks.current || r->scope->config.overrides.count);
    char *real = names_matter ? NULL : realpath(path, NULL);
    rx_buffer key = {0};
    rx_buffer_format(&key, "%p %s", r->reads_files_once ? NULL : (const void *)r->scope,
                     real ? real : path);
    bool is_first = rx_text_map_put(r->arena, &r->files_read, rx_buffer_text(&key), NULL);
    rx_buffer_free(&key);
    free(real);
    return is_first;
}

static bool wants(void *user, const char *path, bool is_directory) {
    rx_run *r = user;
    if (path) {
        rx_progress_tick(r->report.entry_count, path);
    }
    /* A file that is named is held to more than one that a walk meets. */
    if (path && !is_directory && r->operand_path && strcmp(path, r->operand_path) != 0 &&
        rx_text_map_get(&r->named_paths, rx_text_of(path))) {
        return false;
    }
    if (r->scopes.reads_files) {
        const rx_scope *scope = rx_scope_of(&r->scopes, path);
        if (!scope || !rx_scope_includes(&r->scopes, scope, path, is_directory) ||
            !enter_scope(r, scope, path)) {
            return false;
        }
    }
    return !path || !r->operand_path || is_directory || is_first_reading(r, path);
}

rx_entry rx_run_given_pattern(const rx_run *run, rx_arena *arena, const rx_source_file *file,
                              rx_text id) {
    rx_text pattern = rx_source_file_text(file);
    rx_span all = {0, (uint32_t)pattern.length};
    rx_context context = run->options->context;
    rx_constraint *constraint = RX_NEW(arena, rx_constraint);
    *constraint = (rx_constraint){.kind = context == RX_CONTEXT_REGEX ? RX_CONSTRAINT_REGEX
                                                                      : RX_CONSTRAINT_SCHEMA,
                                  .number = 1,
                                  .id = id,
                                  .file = file,
                                  .span = all,
                                  .pointer = rx_text_of(""),
                                  .root_pointer = rx_text_of(""),
                                  .value = rx_code_scalar(arena, RX_VALUE_STRING, pattern, all),
                                  .is_lone_pattern = true,
                                  .context = context};
    return (rx_entry){.pattern = pattern,
                      .context = context,
                      .constraint = constraint,
                      .id = id,
                      .file = file,
                      .pointer = constraint->pointer};
}

static void read_regex(rx_run *r, const char *regex) {
    rx_text pattern = rx_text_of(regex);
    rx_entry entry =
        rx_run_given_pattern(r, r->arena, rx_source_file_wrap(r->arena, COMMAND_LINE, pattern),
                             rx_text_of(rx_format(r->arena, "e%zu", ++r->regex_count)));
    size_t valid = rx_utf8_valid_length(pattern);
    if (valid < pattern.length) {
        on_error(r, &(rx_input_error){COMMAND_LINE, rx_source_file_position(entry.file, valid),
                                      "the pattern is not valid UTF-8"});
    } else {
        on_constraint(r, entry.constraint);
        on_entry(r, &entry);
        end_input(r);
    }
}

static void read_stdin(rx_run *r) {
    const char *name = r->options->stdin_filename;
    if (!r->piped) {
        rx_inventory_read_stdin(&r->client, name);
    } else if (wants(r, name ? rx_path_absolute(r->arena, name) : NULL, false)) {
        rx_inventory_read_source(&r->client, r->piped);
    }
}

static void read_path(rx_run *r, const char *path) {
    r->operand_path = rx_path_absolute(r->arena, path);
    rx_inventory_read(&r->client, path);
    r->operand_path = NULL;
}

static void read_operands(rx_run *r) {
    if (!r->options->operands.count) {
        read_path(r, ".");
    }
    for (size_t i = 0; i < r->options->operands.count; i++) {
        rx_operand operand = r->options->operands.items[i];
        if (!operand.is_regex) {
            rx_text_map_put(r->arena, &r->named_paths,
                            rx_text_of(rx_path_absolute(r->arena, operand.text)), r);
        }
    }
    for (size_t i = 0; i < r->options->operands.count; i++) {
        rx_operand operand = r->options->operands.items[i];
        if (operand.is_regex) {
            wants(r, NULL, false);
            read_regex(r, operand.text);
        } else if (rx_text_is(rx_text_of(operand.text), "-")) {
            read_stdin(r);
        } else {
            read_path(r, operand.text);
        }
    }
}

static void print_notices(const rx_run *r) {
    if (r->runtime_count) {
        rx_print_notice(rx_format(r->arena,
                                  "left out what is built at run time; 'audit' lists these: %zu",
                                  r->runtime_count));
    }
    if (r->overriding_count) {
        rx_print_notice(rx_format(r->arena,
                                  "a context or dialect that a file gives wins over --context and "
                                  "--from; that holds for %zu of these patterns",
                                  r->overriding_count));
    }
}

bool rx_run_open(rx_run *run, rx_arena *arena, const rx_command *command,
                 const rx_options *options) {
    bool is_lint = command->options & RX_TAKES(RX_OPTION_CONFIG);
    if (!options->operands.count && !is_lint) {
        rx_print_usage_error(command, "nothing to check: give a file, a directory or -e REGEX");
        return false;
    }
    *run = (rx_run){.arena = arena, .options = options, .report.color = rx_console_has_color()};
    run->cache.helper_count = command->options & RX_TAKES(RX_OPTION_JOBS) ? options->jobs - 1 : 0;
    if (!rx_finder_open(&run->finder, arena, options)) {
        return false;
    }
    run->client = (rx_inventory_client){.user = run,
                                        .on_entry = on_entry,
                                        .on_error = on_error,
                                        .on_file = on_file,
                                        .find_dialect = find_dialect,
                                        .default_context = options->context,
                                        .wants = wants,
                                        .on_comment = on_comment,
                                        .on_constraint = on_constraint,
                                        .on_partial_model = on_partial_model,
                                        .on_runtime_constraint = on_runtime_constraint};
    run->bench = (rx_bench){.targets = &run->targets, .comments = &run->comments};
    run->scopes = (rx_scopes){
        .options = options, .finder = &run->finder, .client = &run->client, .reads_files = is_lint};
    if (!rx_scopes_open(&run->scopes)) {
        return false;
    }
    enter_scope(run, run->scopes.working, NULL);
    return true;
}

void rx_run_inputs(rx_run *run, const rx_report_format *format, rx_examiner *examine) {
    run->examine = examine;
    run->report.format = format;
    run->report.print = run->reports_aside ? rx_print_aside : rx_print;
    run->bench.lists_keywords = format == &rx_json_format;
    run->report.targets = run->targets.items;
    run->report.target_count = run->targets.count;
    rx_report_start(&run->report);
    read_operands(run);
    if (run->end_run) {
        run->end_run(run);
    }
    rx_report_finish(&run->report);
    print_report(run);
    if (run->report.is_cut_short) {
        rx_print_error("the report is incomplete: a temporary file could not be read back");
        run->report.error_count++;
    }
    print_notices(run);
    rx_report_free(&run->report);
    rx_result_cache_free(&run->cache);
}

void rx_run_count_level(rx_run *run, rx_severity level) {
    rx_severity fail_on = run->settings.fail_on.level;
    run->fails = run->fails || (fail_on != RX_SEVERITY_NONE && level >= fail_on);
}

rx_query rx_outcome_query(const rx_outcome *outcome) {
    return (rx_query){outcome->entry->pattern, outcome->entry->context, outcome->source};
}

const rx_analysis *rx_run_analyze(rx_run *run, const rx_outcome *outcome) {
    if (run->scouted_count) {
        run->scouted_count--;
    } else if (run->cache.helper_count && run->cache.misses >= MISSES_BEFORE_SCOUTING &&
               outcome->entry->written) {
        rx_result_cache_settle(&run->cache);
        run->scouted_count = rx_scout_file(run, outcome->entry);
    }
    rx_query query = rx_outcome_query(outcome);
    return rx_cached_results(&run->cache, &query, outcome->backends, outcome->target_count);
}
