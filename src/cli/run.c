#include "cli/run.h"

#include "analysis/contract.h"
#include "analysis/siblings.h"
#include "base/utf8.h"
#include "cli/console.h"
#include "cli/dialect_finder.h"
#include "cli/result_cache.h"
#include "inventory/examples.h"
#include "inventory/inventory.h"

#define DEFAULT_TARGETS "xgrammar,guidance,outlines"
#define COMMAND_LINE "<command line>"

typedef struct {
    rx_arena *arena;
    const rx_options *options;
    rx_dialect_finder finder;
    rx_dialects targets;
    const rx_dialect *sources[RX_CONTEXT_COUNT]; /* for entries that name none */
    rx_result_cache cache;
    rx_report report;
    size_t regex_count;
    /* For notices at the end. */
    size_t skipped_count, overriding_count;
    const char *first_skipped;
} run;

static void find_hiding_keywords(const run *r, rx_arena *arena, rx_outcome *outcome) {
    for (size_t i = 0; i < r->targets.count; i++) {
        rx_keyword_finding found = {.target = r->targets.items[i]};
        if (rx_sibling_hides_pattern(arena, outcome->entry->schema, found.target, &found.finding,
                                     &found.keyword)) {
            RX_PUSH(arena, outcome->keyword_findings, found);
        }
    }
}

static bool overrides_an_option(const run *r, const rx_outcome *outcome) {
    const rx_entry *entry = outcome->entry;
    return (r->options->context_given && entry->context != r->options->context) ||
           (r->options->from && outcome->source != r->sources[entry->context]);
}

static void on_entry(void *user, const rx_entry *entry) {
    run *r = user;
    rx_arena scratch = {0};
    rx_outcome outcome = {.entry = entry,
                          .source = entry->source ? entry->source : r->sources[entry->context]};
    rx_query query = {entry->pattern, entry->context, outcome.source};
    outcome.results = rx_check_examples(&scratch, &query, rx_entry_examples(&scratch, entry),
                                        rx_cached_results(&r->cache, &query), r->targets.count);
    if (entry->schema && entry->context == RX_CONTEXT_SCHEMA) {
        find_hiding_keywords(r, &scratch, &outcome);
    }
    r->overriding_count += overrides_an_option(r, &outcome);
    rx_report_add_outcome(&r->report, &outcome);
    rx_print(&r->report.out);
    rx_arena_free(&scratch);
}

static void on_error(void *user, const rx_input_error *error) {
    run *r = user;
    rx_print_input_error(error);
    rx_report_add_error(&r->report, error);
}

static void on_file(void *user, const char *path, bool recognised) {
    run *r = user;
    if (recognised) {
        r->report.file_count++;
    } else if (!r->skipped_count++) {
        r->first_skipped = rx_text_copy(r->arena, rx_text_of(path)).data;
    }
}

static const rx_dialect *find_dialect(void *user, rx_text name, const char **error) {
    return rx_finder_find(&((run *)user)->finder, name, error);
}

static void check_regex(run *r, const char *regex) {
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

static void check_operands(run *r) {
    rx_inventory_client client = {r,       on_entry,     on_error,
                                  on_file, find_dialect, r->options->context};
    for (size_t i = 0; i < r->options->operands.count; i++) {
        rx_operand operand = r->options->operands.items[i];
        if (operand.is_regex) {
            check_regex(r, operand.text);
        } else {
            rx_inventory_read(&client, operand.text);
        }
    }
}

/* Returns NULL, or what is wrong. */
static const char *choose_dialects(run *r) {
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

static void print_notices(const run *r) {
    if (r->skipped_count == 1) {
        rx_print_notice(rx_format(r->arena, "skipped %s: neither a JSON Schema nor an inventory",
                                  r->first_skipped));
    } else if (r->skipped_count) {
        rx_print_notice(rx_format(
            r->arena,
            "skipped %zu files that are neither a JSON Schema nor an inventory, such as %s",
            r->skipped_count, r->first_skipped));
    }
    if (r->overriding_count) {
        rx_print_notice(rx_format(r->arena,
                                  "a context or dialect that a file gives wins over --context and "
                                  "--from; that holds for %zu of these patterns",
                                  r->overriding_count));
    }
}

static rx_exit_status status_of(const rx_report *report, rx_severity fail_on) {
    if (report->error_count) {
        return RX_EXIT_TROUBLE;
    }
    return fail_on != RX_SEVERITY_NONE && report->worst >= fail_on ? RX_EXIT_FINDINGS
                                                                   : RX_EXIT_CLEAN;
}

rx_exit_status rx_run(rx_arena *arena, const rx_command *command, const rx_options *options,
                      const rx_report_format *text_format) {
    if (!options->operands.count) {
        return rx_print_usage_error(command,
                                    "nothing to check: give a file, a directory or -e REGEX");
    }
    run r = {.arena = arena, .options = options};
    if (!rx_finder_open(&r.finder, arena, options)) {
        return RX_EXIT_TROUBLE;
    }
    const char *error = choose_dialects(&r);
    if (error) {
        return rx_print_error(error);
    }
    r.cache = (rx_result_cache){.targets = r.targets.items, .target_count = r.targets.count};
    r.report = (rx_report){
        .format = options->format == RX_FORMAT_JSON ? &rx_json_format : text_format,
        .targets = r.targets.items,
        .target_count = r.targets.count,
        .color = rx_console_has_color(),
        /* What fails the run is never hidden. */
        .show_notes = options->notes || options->fail_on == RX_SEVERITY_NOTE,
    };
    rx_report_start(&r.report);
    check_operands(&r);
    rx_report_finish(&r.report);
    rx_print(&r.report.out);
    print_notices(&r);
    rx_exit_status status = status_of(&r.report, options->fail_on);
    rx_report_free(&r.report);
    rx_result_cache_free(&r.cache);
    return status;
}
