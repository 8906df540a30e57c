#include "base/utf8.h"
#include "cli/console.h"
#include "cli/run.h"
#include "report/comparison.h"
#include "report/schema_comparison.h"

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

static rx_exit_status status_of(rx_edit_effect effect) {
    if (effect == RX_EDIT_INVALID) {
        return RX_EXIT_TROUBLE;
    }
    return effect == RX_EDIT_PRESERVES ? RX_EXIT_CLEAN : RX_EXIT_FINDINGS;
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
    return status_of(effect);
}

static rx_exit_status compare_schemas(rx_arena *arena, const rx_options *options,
                                      const rx_dialect *source) {
    const rx_source_file *files[2];
    for (size_t i = 0; i < 2; i++) {
        const char *path = options->project.operands.items[i].text;
        rx_input_error error = {0};
        files[i] = strcmp(path, "-") == 0 ? rx_source_file_from_stdin(arena, "<stdin>", &error)
                                          : rx_source_file_load(arena, path, &error);
        if (!files[i]) {
            return rx_print_error(rx_input_error_text(arena, &error));
        }
    }
    rx_compared_schemas compared = rx_compare_schema_files(arena, files, source);
    rx_buffer out = {0};
    if (compared.comparison.effect == RX_EDIT_INVALID) {
        rx_show_schema_comparison(&out, rx_stderr_has_color(), &compared);
        rx_print_stderr(&out);
    }
    if (options->format == RX_FORMAT_JSON) {
        rx_add_schema_comparison_json(&out, &compared);
    } else if (compared.comparison.effect != RX_EDIT_INVALID) {
        rx_show_schema_comparison(&out, rx_stdout_has_color(), &compared);
    }
    rx_print(&out);
    return status_of(compared.comparison.effect);
}

static rx_exit_status run_compare(rx_arena *arena, const rx_options *options) {
    if (options->project.operands.count < 2) {
        return rx_print_usage_error(&rx_compare_command,
                                    options->schemas ? "give two files, the old and the new"
                                                     : "give two patterns, the old and the new");
    }
    if (options->schemas && options->project.context_given) {
        return rx_print_usage_error(&rx_compare_command, "--context does not go with --schemas");
    }
    rx_context context = options->schemas ? RX_CONTEXT_SCHEMA : options->project.context;
    const rx_registry *registry = rx_load_profiles(arena, options);
    if (!registry) {
        return RX_EXIT_TROUBLE;
    }
    const char *name =
        options->project.from ? options->project.from : rx_context_default_source(context);
    const char *message = NULL;
    const rx_dialect *source = rx_registry_find(registry, arena, rx_text_of(name), &message);
    if (!source) {
        return rx_print_error(rx_format(arena, "--from: %s", message));
    }
    if (message) {
        rx_print_notice(message);
    }
    if (options->schemas) {
        return compare_schemas(arena, options, rx_first_choice(source, (rx_deployment){0}));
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
    .summary = "say whether an edit narrows or widens a pattern or a schema",
    .description =
        "Compares the texts that two patterns allow, and prints preserves, narrows, widens, "
        "changes (both) or unknown. A text that is lost is allowed only by OLD, and one that is "
        "gained only by NEW. With --schemas, it compares the documents that two schema files "
        "allow. Put -- before patterns that start with a dash. The exit status is 0 "
        "for preserves, 1 for the rest, and 2 for bad usage or an invalid pattern or schema.",
    .examples = "  rxcompat compare 'on|once' 'on(ce)?'\n"
                "  rxcompat compare --context schema '[0-9]+' '^[0-9]+$'\n"
                "  rxcompat compare -- '-?[0-9]+' '[0-9]+'\n",
    .options = RX_OPTIONS(RX_OPTION_SCHEMAS, RX_OPTION_COMPARE_CONTEXT, RX_OPTION_COMPARE_FROM,
                          RX_OPTION_FORMAT, RX_OPTION_COLOR, RX_OPTION_DIALECT_DIR, RX_OPTION_HELP),
    .most_operands = 2,
    .run = run_compare,
};
