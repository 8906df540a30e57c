#include "base/utf8.h"
#include "cli/console.h"
#include "cli/run.h"
#include "report/comparison.h"

static rx_comparison compare(rx_arena *arena, const rx_query *old, rx_text new_pattern) {
    rx_text patterns[] = {old->pattern, new_pattern};
    for (size_t i = 0; i < 2; i++) {
        uint32_t valid = (uint32_t)rx_utf8_valid_length(patterns[i]);
        if (valid < patterns[i].length) {
            return (rx_comparison){.effect = RX_EDIT_INVALID,
                                   .reason = "this is not UTF-8",
                                   .blames_new = i == 1,
                                   .span = {valid, valid + 1}};
        }
    }
    return rx_compare_patterns(arena, old, new_pattern);
}

static rx_exit_status print(const rx_compared *compared, rx_format_choice format) {
    rx_edit_effect effect = compared->comparison.effect;
    rx_buffer out = {0};
    if (effect == RX_EDIT_INVALID) {
        rx_show_comparison(&out, rx_stderr_has_color(), compared);
        rx_print_stderr(&out);
    }
    if (format == RX_FORMAT_JSON) {
        rx_add_comparison_json(&out, compared);
    } else if (effect != RX_EDIT_INVALID) {
        rx_show_comparison(&out, rx_stdout_has_color(), compared);
    }
    rx_print(&out);
    if (effect == RX_EDIT_INVALID) {
        return RX_EXIT_TROUBLE;
    }
    return effect == RX_EDIT_PRESERVES ? RX_EXIT_CLEAN : RX_EXIT_FINDINGS;
}

static rx_exit_status run_compare(rx_arena *arena, const rx_options *options) {
    if (options->project.operands.count < 2) {
        return rx_print_usage_error(&rx_compare_command, "give two patterns, the old and the new");
    }
    const rx_registry *registry = rx_load_profiles(arena, options);
    if (!registry) {
        return RX_EXIT_TROUBLE;
    }
    const char *name = options->project.from ? options->project.from
                                             : rx_context_default_source(options->project.context);
    const char *message = NULL;
    const rx_dialect *source = rx_registry_find(registry, arena, rx_text_of(name), &message);
    if (!source) {
        return rx_print_error(rx_format(arena, "--from: %s", message));
    }
    if (message) {
        rx_print_notice(message);
    }
    rx_compared compared = {.old = {rx_text_of(options->project.operands.items[0].text),
                                    options->project.context,
                                    rx_first_choice(source, (rx_deployment){0})},
                            .new_pattern = rx_text_of(options->project.operands.items[1].text)};
    compared.comparison = compare(arena, &compared.old, compared.new_pattern);
    return print(&compared, options->format);
}

const rx_command rx_compare_command = {
    .name = "compare",
    .operands = "OLD NEW",
    .summary = "say whether an edit preserves, narrows or widens a pattern",
    .description =
        "Compares the texts that two patterns allow, and prints preserves, narrows, widens, "
        "changes (both) or unknown. A text that is lost is allowed only by OLD, and one that is "
        "gained only by NEW. Put -- before patterns that start with a dash. The exit status is 0 "
        "for preserves, 1 for the rest, and 2 for bad usage or an invalid pattern.",
    .examples = "  rxcompat compare 'on|once' 'on(ce)?'\n"
                "  rxcompat compare --context schema '[0-9]+' '^[0-9]+$'\n"
                "  rxcompat compare -- '-?[0-9]+' '[0-9]+'\n",
    .options = RX_OPTIONS(RX_OPTION_COMPARE_CONTEXT, RX_OPTION_COMPARE_FROM, RX_OPTION_FORMAT,
                          RX_OPTION_COLOR, RX_OPTION_DIALECT_DIR, RX_OPTION_HELP),
    .most_operands = 2,
    .run = run_compare,
};
