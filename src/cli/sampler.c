#include "cli/sampler.h"

#include "base/utf8.h"
#include "cli/console.h"
#include "extract/examples.h"
#include "verify/samples/gather.h"
#include "verify/samples/generate.h"

bool rx_sampler_open(rx_sampler *sampler, rx_arena *arena, const rx_options *options) {
    *sampler = (rx_sampler){{.arena = arena}, {.arena = arena}};
    for (size_t i = 0; i < options->strings.count; i++) {
        rx_text text = rx_text_of(options->strings.items[i]);
        if (rx_utf8_valid_length(text) < text.length) {
            rx_print_error(rx_format(arena, "-s: '%s' is not valid UTF-8", text.data));
            return false;
        }
        rx_samples_add(&sampler->given, text, RX_ORIGIN_OPTION);
    }
    for (size_t i = 0; i < options->sample_files.count; i++) {
        rx_input_error error;
        const rx_source_file *file =
            rx_source_file_load(arena, options->sample_files.items[i], &error);
        if (!file || !rx_samples_add_file(&sampler->given, file, RX_ORIGIN_FILE, &error)) {
            rx_print_input_error(&error);
            return false;
        }
    }
    rx_samples_add_corpus(&sampler->corpus);
    return true;
}

rx_samples rx_sampler_gather(const rx_sampler *sampler, const rx_run *run, rx_arena *arena,
                             const rx_outcome *outcome) {
    rx_samples samples = {.arena = arena};
    rx_query query = rx_outcome_query(outcome);
    rx_samples_add_examples(&samples, rx_entry_examples(arena, outcome->entry));
    rx_samples_add_all(&samples, &sampler->given);
    for (size_t i = 0; outcome->results && i < run->targets.count; i++) {
        rx_samples_add_witnesses(&samples, &outcome->results[i], query.context);
    }
    if (!run->options->only_given) {
        rx_samples_generate(&samples, &query, run->finder.registry);
        rx_samples_add_all(&samples, &sampler->corpus);
    }
    return samples;
}
