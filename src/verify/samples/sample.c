#include "verify/samples/sample.h"

#include "base/embedded.h"
#include "base/utf8.h"

extern const rx_embedded_file rx_builtin_samples[];

const char *rx_origin_name(rx_origin origin) {
    static const char *const names[] = {"option",  "file",      "accept",    "reject",
                                        "witness", "generated", "near-miss", "corpus"};
    return names[origin];
}

void rx_samples_add(rx_samples *samples, rx_text text, rx_origin origin) {
    if (rx_utf8_valid_length(text) == text.length &&
        rx_text_map_put(samples->arena, &samples->seen, text, NULL)) {
        RX_PUSH(samples->arena, samples->list,
                (rx_sample){rx_text_copy(samples->arena, text), origin});
    }
}

void rx_samples_add_all(rx_samples *samples, const rx_samples *more) {
    for (size_t i = 0; i < more->list.count; i++) {
        rx_samples_add(samples, more->list.items[i].text, more->list.items[i].origin);
    }
}

void rx_samples_add_corpus(rx_samples *samples) {
    for (const rx_embedded_file *file = rx_builtin_samples; file->name; file++) {
        rx_input_error unused; /* a test reads each file */
        rx_samples_add_file(samples, rx_source_file_wrap(samples->arena, file->name, file->text),
                            RX_ORIGIN_CORPUS, &unused);
    }
}
