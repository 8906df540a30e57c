/* The reader of Python source. An input is a file. */
#include "fuzz/support/reading.h"

void fuzz_python(rx_arena *arena, rx_text input) {
    fuzz_read_file(arena, "input.py", input);
}
