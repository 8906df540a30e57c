/* The files of strings that match and verify take. An input is a choice of a name, and the file. */
#include "base/utf8.h"
#include "fuzz/support/checking.h"
#include "verify/samples/sample.h"

void fuzz_samples(rx_arena *arena, rx_text input) {
    const char *name = fuzz_pick(RX_NAMES("samples.txt", "samples.jsonl", "samples.yaml"),
                                 fuzz_take_choice(&input));
    const rx_source_file *file = fuzz_file(arena, name, input);
    rx_samples samples = {.arena = arena};
    rx_input_error error;
    if (!file) {
        return;
    }
    bool is_read = rx_samples_add_file(&samples, file, RX_ORIGIN_FILE, &error);
    REQUIRE(is_read ? samples.list.count > 0 : error.cause && error.position.line,
            "there is no sample, and no error with a place");
    rx_text_map seen = {0};
    for (size_t i = 0; i < samples.list.count; i++) {
        rx_text text = samples.list.items[i].text;
        REQUIRE(rx_utf8_valid_length(text) == text.length &&
                    rx_text_map_put(arena, &seen, text, NULL),
                "a sample is no text, or is there twice");
    }
}
