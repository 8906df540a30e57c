/* The JSON reader, and all that finds patterns in a document. An input is a file. */
#include "fuzz/support/reading.h"

void fuzz_json(rx_arena *arena, rx_text input) {
    fuzz_read_file(arena, input.length % 4 ? "input.json" : "input.jsonl", input);
}
