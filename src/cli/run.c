#include "cli/run.h"

#include "base/utf8.h"
#include "cli/console.h"
#include "inventory/inventory.h"

#define DEFAULT_TARGETS "xgrammar,guidance,outlines"
#define COMMAND_LINE "<command line>"

static bool overrides_an_option(const rx_run *r, const rx_outcome *outcome) {
    const rx_entry *entry = outcome->entry;
    return (r->options->context_given && entry->context != r->options->context) ||
           (r->options->from && outcome->source != r->sources[entry->context]);
}

static void on_entry(void *user, const rx_entry *entry) {
    rx_run *r = user;
    if (rx_entry_is_runtime(entry) && !r->lists_runtime_entries) {
        r->runtime_count++;
        return;
    }
    rx_arena scratch = {0};
    rx_outcome outcome = {.entry = entry,
                          .source = entry->source ? entry->source : r->sources[entry->context]};
    outcome.targets = r->targets.items;
    outcome.target_count = r->targets.count;
    r->examine(r, &scratch, &outcome);
    r->overriding_count += overrides_an_option(r, &outcome);
    rx_report_add_outcome(&r->report, &outcome);
    rx_print(&r->report.out);
    rx_arena_free(&scratch);
}

static void on_error(void *user, const rx_input_error *error) {
    rx_run *r = user;
    rx_print_input_error(error);
    rx_report_add_error(&r->report, error);
}

static void on_file(void *user, const char *path, bool recognised) {
    rx_run *r = user;
    if (recognised) {
        r->report.file_count++;
    } else if (!r->skipped_count++) {
        r->first_skipped = rx_text_copy(r->arena, rx_text_of(path)).data;
    }
}

static const rx_dialect *find_dialect(void *user, rx_text name, const char **error) {
    return rx_finder_find(&((rx_run *)user)->finder, name, error);
}

static void read_regex(rx_run *r, const char *regex) {
    rx_text pattern = rx_text_of(regex);
    rx_entry entry = {.pattern = pattern,
                      .context = r->options->context,
                      .id = rx_text_of(rx_format(r->arena, "e%zu", ++r->regex_count)),
                      .file = rx_source_file_wrap(r->arena, COMMAND_LINE, pattern),
                      .pointer = rx_text_of("")};
    size_t valid = rx_utf8_valid_length(pattern);
    if (valid < pattern.length) {
        on_error(r, &(rx_input_error){COMMAND_LINE, rx_source_file_position(entry.file, valid),
                                      "the pattern is not valid UTF-8"});
    } else {
        on_entry(r, &entry);
    }
}

static void read_operands(rx_run *r) {
    rx_inventory_client client = {r,       on_entry,     on_error,
                                  on_file, find_dialect, r->options->context};
    for (size_t i = 0; i < r->options->operands.count; i++) {
        rx_operand operand = r->options->operands.items[i];
        if (operand.is_regex) {
            read_regex(r, operand.text);
        } else {
            rx_inventory_read(&client, operand.text);
        }
    }
}

/* Returns NULL, or what is wrong. */
static const char *choose_dialects(rx_run *r) {
    const rx_options *options = r->options;
    const char *error = NULL;
    for (int context = 0; context < RX_CONTEXT_COUNT; context++) {
        const char *name =
            options->from ? options->from : rx_context_default_source((rx_context)context);
        r->sources[context] = rx_finder_find(&r->finder, rx_text_of(name), &error);
        if (!r->sources[context]) {
            return rx_format(r->arena, "--from: %s", error);
        }
    }
    if (!options->to.count) {
        error = rx_finder_find_list(&r->finder, DEFAULT_TARGETS, &r->targets);
    }
    for (size_t i = 0; i < options->to.count && !error; i++) {
        error = rx_finder_find_list(&r->finder, options->to.items[i], &r->targets);
    }
    return error ? rx_format(r->arena, "--to: %s", error) : NULL;
}

static void print_notices(const rx_run *r) {
    if (r->skipped_count == 1) {
        rx_print_notice(rx_format(r->arena, "skipped %s: neither a JSON Schema nor an inventory",
                                  r->first_skipped));
    } else if (r->skipped_count) {
        rx_print_notice(rx_format(
            r->arena,
            "skipped %zu files that are neither a JSON Schema nor an inventory, such as %s",
            r->skipped_count, r->first_skipped));
    }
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
    if (!options->operands.count) {
        rx_print_usage_error(command, "nothing to check: give a file, a directory or -e REGEX");
        return false;
    }
    *run = (rx_run){.arena = arena, .options = options, .report.color = rx_console_has_color()};
    if (!rx_finder_open(&run->finder, arena, options)) {
        return false;
    }
    const char *error = choose_dialects(run);
    if (error) {
        rx_print_error(error);
    }
    return !error;
}

void rx_run_inputs(rx_run *run, const rx_report_format *format, rx_examiner *examine) {
    run->examine = examine;
    run->report.format = format;
    run->report.targets = run->cache.targets = run->targets.items;
    run->report.target_count = run->cache.target_count = run->targets.count;
    rx_report_start(&run->report);
    read_operands(run);
    rx_report_finish(&run->report);
    rx_print(&run->report.out);
    print_notices(run);
    rx_report_free(&run->report);
    rx_result_cache_free(&run->cache);
}

rx_query rx_outcome_query(const rx_outcome *outcome) {
    return (rx_query){outcome->entry->pattern, outcome->entry->context, outcome->source};
}

const rx_result *rx_run_analyze(rx_run *run, const rx_outcome *outcome) {
    rx_query query = rx_outcome_query(outcome);
    return rx_cached_results(&run->cache, &query);
}
