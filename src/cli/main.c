/* Picks the subcommand, and answers --help and --version. */
#include <string.h>

#include "base/suggest.h"
#include "cli/console.h"
#include "report/terminal.h"

const rx_command *const rx_commands[] = {
    &rx_init_command,     &rx_check_command,   &rx_fix_command,        &rx_adapt_command,
    &rx_compare_command,  &rx_audit_command,   &rx_extract_command,    &rx_lock_command,
    &rx_decide_command,   &rx_match_command,   &rx_verify_command,     &rx_replay_command,
    &rx_dialects_command, &rx_explain_command, &rx_completion_command, NULL};

static rx_exit_status print_overview(void) {
    rx_buffer out = {0};
    rx_buffer_add_string(&out, "Usage: rxcompat COMMAND [OPTION...]\n\n");
    rx_add_wrapped(
        &out,
        "Tells what the structured-output backends of LLM servers, and hosted APIs, make "
        "of your JSON Schemas, Pydantic and Zod models, tools, regexes and grammars. It "
        "shows each difference with an example, and mends what it can.",
        0);
    rx_buffer_add_string(&out, "\nCommands:\n");
    for (size_t i = 0; rx_commands[i]; i++) {
        rx_buffer_format(&out, "  %-12s%s\n", rx_commands[i]->name, rx_commands[i]->summary);
    }
    rx_buffer_format(&out,
                     "\nOptions:\n"
                     "  -h, --help     show this help; after a command, show its help\n"
                     "  -V, --version  show the version\n"
                     "\nExamples:\n%s\nThe manual is rxcompat(1).\n",
                     rx_check_command.examples);
    rx_print(&out);
    return RX_EXIT_CLEAN;
}

static rx_exit_status print_help(const rx_command *command) {
    rx_buffer out = {0};
    rx_buffer_format(&out, "Usage: rxcompat %s [OPTION...]%s%s\n\n", command->name,
                     *command->operands ? " " : "", command->operands);
    rx_add_wrapped(&out, command->description, 0);
    rx_buffer_add_string(&out, "\nOptions:\n");
    rx_describe_options(&out, command->options);
    rx_buffer_format(&out, "\nExamples:\n%s\nThe manual is rxcompat-%s(1).\n", command->examples,
                     command->name);
    rx_print(&out);
    return RX_EXIT_CLEAN;
}

static rx_exit_status print_version(void) {
    rx_buffer out = {0};
    rx_buffer_add_string(&out, "rxcompat " PACKAGE_VERSION "\n");
    rx_print(&out);
    return RX_EXIT_CLEAN;
}

static const rx_command *find_command(const char *name) {
    for (size_t i = 0; rx_commands[i]; i++) {
        if (strcmp(rx_commands[i]->name, name) == 0) {
            return rx_commands[i];
        }
    }
    return NULL;
}

static rx_exit_status fail_unknown(rx_arena *arena, const char *name) {
    rx_suggestion suggestion = {.wanted = rx_text_of(name)};
    for (size_t i = 0; rx_commands[i]; i++) {
        rx_suggest(&suggestion, rx_commands[i]->name);
    }
    rx_suggest(&suggestion, "--help");
    rx_suggest(&suggestion, "--version");
    const char *hint = suggestion.best ? rx_suggestion_hint(arena, &suggestion)
                                       : "; start with a command, as in 'rxcompat check PATH'";
    return rx_print_usage_error(NULL, rx_format(arena, "unknown command '%s'%s", name, hint));
}

/* argv[0] is the name of the command. */
static rx_exit_status run_command(rx_arena *arena, const rx_command *command, int argc,
                                  char **argv) {
    rx_options options;
    const char *error = rx_parse_options(arena, argc, argv, command->options, &options);
    rx_console_set_color(options.color);
    if (options.help) {
        return print_help(command);
    }
    if (!error && options.project.operands.count > command->most_operands) {
        error = rx_format(arena, "unexpected argument '%s'",
                          options.project.operands.items[command->most_operands].text);
    }
    return error ? rx_print_usage_error(command, error) : command->run(arena, &options);
}

static rx_exit_status dispatch(rx_arena *arena, int argc, char **argv) {
    if (argc < 2) {
        return rx_print_usage_error(NULL,
                                    "no command: start with one, as in 'rxcompat check PATH'");
    }
    rx_text first = rx_text_of(argv[1]);
    if (rx_text_is(first, "--version") || rx_text_is(first, "-V")) {
        return print_version();
    }
    bool wants_help =
        rx_text_is(first, "--help") || rx_text_is(first, "-h") || rx_text_is(first, "help");
    if (wants_help && argc == 2) {
        return print_overview();
    }
    const char *name = argv[wants_help ? 2 : 1];
    const rx_command *command = find_command(name);
    if (!command) {
        return fail_unknown(arena, name);
    }
    return wants_help ? print_help(command) : run_command(arena, command, argc - 1, argv + 1);
}

int main(int argc, char **argv) {
    rx_console_open();
    rx_arena arena = {0};
    rx_exit_status status = dispatch(&arena, argc, argv);
    rx_arena_free(&arena);
    rx_console_close();
    return (int)status;
}
