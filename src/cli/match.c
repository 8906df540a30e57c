#include "check/check.h"
#include "cli/sampler.h"

typedef struct {
    rx_sampler sampler;
    bool all_agree;
} matching;

static void examine(rx_run *run, rx_arena *scratch, rx_outcome *outcome) {
    matching *m = run->user;
    rx_resolve_targets(run, outcome);
    rx_query query = rx_outcome_query(outcome);
    outcome->results = run->options->only_given ? NULL : rx_run_analyze(run, outcome);
    rx_samples samples = rx_sampler_gather(&m->sampler, run, scratch, outcome);
    rx_matrix *matrix = RX_NEW(scratch, rx_matrix);
    *matrix = rx_matrix_of(scratch, &query, outcome->targets, outcome->target_count, &samples);
    outcome->matrix = matrix;
    m->all_agree = m->all_agree && rx_matrix_judge(matrix) == RX_MATRIX_AGREES;
}

static rx_exit_status run_match(rx_arena *arena, const rx_options *options) {
    rx_run run;
    matching m = {.all_agree = true};
    if (!rx_run_open(&run, arena, &rx_match_command, options) ||
        !rx_sampler_open(&m.sampler, arena, options)) {
        return RX_EXIT_TROUBLE;
    }
    run.user = &m;
    run.report.show_all = options->all;
    rx_run_inputs(
        &run, options->format == RX_FORMAT_JSON ? &rx_matrix_json_format : &rx_matrix_text_format,
        examine);
    if (run.report.error_count) {
        return RX_EXIT_TROUBLE;
    }
    return m.all_agree ? RX_EXIT_CLEAN : RX_EXIT_FINDINGS;
}

const rx_command rx_match_command = {
    .name = "match",
    .operands = "[PATH...] [-e REGEX]",
    .summary = "run patterns over strings, on real libraries and on models",
    .description =
        "Runs each pattern on the real PCRE2, RE2 and Oniguruma, and on rxcompat's models of its "
        "source and of each target, and prints a row for each string, disagreements first. No "
        "library stands in for a backend. The strings are yours, an entry's examples, the "
        "witnesses of 'check', matches and near misses made from the pattern, and a built-in "
        "corpus. A regex must match the whole string; a schema pattern is searched for. The exit "
        "status is 0 if every engine compiles the pattern and gives the same answer on every "
        "string, 1 if not, and 2 for bad usage or unreadable input.",
    .examples = "  rxcompat match -e 'on|once'\n"
                "  rxcompat match -e '\\w+' -s café -s naïve --only-given\n"
                "  rxcompat match schemas/ --samples values.txt --format json\n",
    .options = RX_PATTERN_OPTIONS | RX_SAMPLER_OPTIONS | RX_TAKES(RX_OPTION_ALL),
    .most_operands = SIZE_MAX,
    .run = run_match,
};
