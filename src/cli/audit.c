#include "cli/lint.h"

static rx_exit_status run_audit(rx_arena *arena, const rx_options *options) {
    return rx_lint(arena, &rx_audit_command, options, &rx_table_format,
                   options->format == RX_FORMAT_CSV ? RX_LINT_PLAIN : RX_LINT_RANKING,
                   RX_LOCK_AS_REVIEW);
}

const rx_command rx_audit_command = {
    .name = "audit",
    .operands = "[PATH...] [-e REGEX]",
    .summary = "tabulate every pattern against every backend, with totals",
    .description =
        "Prints the verdict on every pattern for every target, then totals per target. A target "
        "allows the same texts as the source, or is narrower (loses some), wider (gains some) or "
        "different (both). It may also emit broken-json or have rejected the pattern; the pattern "
        "may be invalid as written, or the answer unknown. Schemas that a target rejects, or whose "
        "keywords it ignores, have rows too. It ends with the one backend that serves most. Inputs "
        "and exit status are as for "
        "'rxcompat check'.",
    .examples = "  rxcompat audit schemas/\n"
                "  rxcompat audit schemas/ --to xgrammar,guidance --format json\n"
                "  rxcompat audit schemas/ --to vllm/auto --pins requirements.txt\n",
    .options = RX_OPTIONS(RX_LINT_OPTIONS, RX_EXPORT_OPTIONS, RX_OPTION_AUDIT_FORMAT),
    .most_operands = SIZE_MAX,
    .run = run_audit,
};
