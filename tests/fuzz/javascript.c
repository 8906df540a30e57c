/* The reader of JavaScript and TypeScript, with and without JSX. An input is a file. */
#include "fuzz/support/reading.h"

void fuzz_javascript(rx_arena *arena, rx_text input) {
    fuzz_read_file(arena, input.length % 2 ? "input.ts" : "input.jsx", input);
}
