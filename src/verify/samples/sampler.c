#include "verify/samples/sampler.h"

#include "base/utf8.h"
#include "extract/examples.h"
#include "verify/samples/sample.h"

bool rx_sampler_open(rx_sampler *sampler, rx_log *log, const char *const *strings,
                     size_t string_count, const char *const *paths, size_t path_count) {
    rx_arena *arena = sampler->given.arena = sampler->corpus.arena = log->arena;
    rx_input_error error = {0};
    for (size_t i = 0; i < string_count; i++) {
        rx_text text = rx_text_of(strings[i]);
        if (rx_utf8_valid_length(text) < text.length) {
            error.cause = rx_format(arena, "-s: '%s' is not valid UTF-8", text.data);
            rx_log_error(log, error);
            return false;
        }
        rx_samples_add(&sampler->given, text, RX_ORIGIN_OPTION);
    }
    for (size_t i = 0; i < path_count; i++) {
        const rx_source_file *file = rx_source_file_load(arena, paths[i], &error);
        if (!file || !rx_samples_add_file(&sampler->given, file, RX_ORIGIN_FILE, &error)) {
            rx_log_error(log, error);
            return false;
        }
    }
    rx_samples_add_corpus(&sampler->corpus);
    return true;
}

rx_samples rx_sampler_gather(const rx_sampler *sampler, rx_arena *arena, const rx_entry *entry,
                             const rx_query *query, const rx_analysis *analyses, size_t count) {
    rx_samples samples = {.arena = arena};
    rx_samples_add_examples(&samples, rx_entry_examples(arena, entry));
    rx_samples_add_all(&samples, &sampler->given);
    for (size_t i = 0; i < count; i++) {
        rx_samples_add_witnesses(&samples, &analyses[i], query->context);
    }
    if (!sampler->only_given) {
        rx_samples_generate(&samples, query, sampler->registry);
        rx_samples_add_all(&samples, &sampler->corpus);
    }
    return samples;
}
