#include "cli/run.h"

/* Returns whether all engines agree. */
static bool match_pattern(rx_run *run, const rx_sampler *sampler, rx_checker *checker,
                          rx_item item) {
    rx_arena scratch = {0};
    rx_outcome outcome = rx_route_item(checker, &scratch, item);
    rx_query query = rx_outcome_query(&outcome);
    size_t count = sampler->only_given ? 0 : outcome.result_count;
    const rx_analysis *analyses =
        count ? rx_cached_results(checker->cache, &query, outcome.backends, count) : NULL;
    rx_samples samples = rx_sampler_gather(sampler, &scratch, item.entry, &query, analyses, count);
    rx_matrix matrix =
        rx_matrix_of(&scratch, &query, outcome.backends, outcome.result_count, &samples);
    rx_run_report(run, &(rx_report_item){.outcome = &outcome, .matrix = &matrix});
    bool agrees = rx_matrix_judge(&matrix) == RX_MATRIX_AGREES;
    rx_arena_free(&scratch);
    return agrees;
}

static rx_exit_status run_match(rx_arena *arena, const rx_options *options) {
    rx_run run;
    rx_sampler sampler;
    if (!rx_run_open_with_sampler(&run, arena, &rx_match_command, options, &sampler)) {
        return RX_EXIT_TROUBLE;
    }
    rx_run_start_report(&run, options->format == RX_FORMAT_JSON ? &rx_matrix_json_format
                                                                : &rx_matrix_text_format);
    bool all_agree = true;
    for (rx_project_file *file; (file = rx_run_next_file(&run));) {
        rx_checker checker = rx_checker_for(file);
        for (size_t i = 0; i < file->input.items.count; i++) {
            rx_item item = file->input.items.items[i];
            if (item.entry && !rx_run_skip_if_runtime(&run, item)) {
                all_agree &= match_pattern(&run, &sampler, &checker, item);
            }
        }
        rx_checker_free(&checker);
    }
    rx_run_finish(&run);
    return rx_run_has_errors(&run) ? RX_EXIT_TROUBLE : all_agree ? RX_EXIT_CLEAN : RX_EXIT_FINDINGS;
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
    .options = RX_OPTIONS(RX_PATTERN_OPTIONS, RX_SAMPLER_OPTIONS, RX_OPTION_TO, RX_OPTION_FORMAT),
    .most_operands = SIZE_MAX,
    .run = run_match,
};
