#include "verify/samples/sampler.h"

#include "base/embedded.h"
#include "base/utf8.h"
#include "document/document.h"
#include "extract/examples.h"

/* The files of corpus/samples. */
extern const rx_embedded_file rx_builtin_samples[];

static void add_corpus(rx_samples *samples) {
    for (const rx_embedded_file *file = rx_builtin_samples; file->name; file++) {
        rx_input_error unused; /* a test reads each file */
        rx_samples_add_file(samples, rx_source_file_wrap(samples->arena, file->name, file->text),
                            RX_ORIGIN_CORPUS, &unused);
    }
}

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
    add_corpus(&sampler->corpus);
    return true;
}

/* Their values. A broken-json witness has none. */
static void add_witnesses(rx_samples *samples, const rx_analysis *result, rx_context context) {
    rx_witness_list list = rx_list_witnesses(samples->arena, result);
    for (size_t i = 0; i < list.count; i++) {
        if (!rx_context_is_json(context)) {
            rx_samples_add(samples, list.items[i].text, RX_ORIGIN_WITNESS);
        } else if (list.items[i].kind != RX_WITNESS_BROKEN_JSON) {
            rx_documents json = rx_read_json(samples->arena, list.items[i].text);
            if (json.roots.count) {
                rx_samples_add(samples, rx_value_text(json.roots.items[0]), RX_ORIGIN_WITNESS);
            }
        }
    }
}

rx_samples rx_sampler_gather(const rx_sampler *sampler, rx_arena *arena, const rx_entry *entry,
                             const rx_query *query, const rx_analysis *analyses, size_t count) {
    rx_samples samples = {.arena = arena};
    rx_examples examples = rx_entry_examples(arena, entry);
    for (size_t i = 0; i < examples.count; i++) {
        rx_samples_add(&samples, rx_value_text(examples.items[i].written),
                       examples.items[i].accept ? RX_ORIGIN_ACCEPT : RX_ORIGIN_REJECT);
    }
    rx_samples_add_all(&samples, &sampler->given);
    for (size_t i = 0; i < count; i++) {
        add_witnesses(&samples, &analyses[i], query->context);
    }
    if (!sampler->only_given) {
        rx_samples_generate(&samples, query, sampler->registry);
        rx_samples_add_all(&samples, &sampler->corpus);
    }
    return samples;
}
