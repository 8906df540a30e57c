#include "cli/lint.h"

static rx_exit_status run_check(rx_arena *arena, const rx_options *options) {
    return rx_lint(arena, &rx_check_command, options, &rx_text_format,
                   options->format == RX_FORMAT_CONCISE ? RX_LINT_PLAIN : RX_LINT_FIXES,
                   RX_LOCK_AS_BASELINE);
}

const rx_command rx_check_command = {
    .name = "check",
    .operands = "[PATH...] [-e REGEX]",
    .summary = "show where and why a pattern means something else on a backend",
    .description =
        "Compares the texts that each pattern was meant to allow with those that each target "
        "really allows, and shows the cause and a witness of every difference, and a fix if there "
        "is one. Also shows the schema keywords that a target rejects or silently ignores. A PATH "
        "is a file of schemas, requests, tools or source code, a directory, or - "
        "for standard input; the default is the working directory. The exit status is 0 for "
        "nothing at or above --fail-on, 1 for findings, and 2 for bad usage or unreadable input.",
    .examples = "  rxcompat check schemas/\n"
                "  rxcompat check -e 'on|once'\n"
                "  rxcompat check --context schema -e 'small|large' --to outlines\n"
                "  rxcompat check --from vllm@0.11/auto --to vllm@0.33/auto schemas/\n",
    .options = RX_OPTIONS(RX_LINT_OPTIONS, RX_OPTION_FORCE_EXCLUDE, RX_EXPORT_OPTIONS,
                          RX_OPTION_CHECK_FORMAT),
    .most_operands = SIZE_MAX,
    .run = run_check,
};
