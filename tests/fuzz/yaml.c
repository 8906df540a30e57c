/* Our layer over libfyaml: scalars, aliases and merge keys. An input is a file. */
#include "fuzz/support/reading.h"

void fuzz_yaml(rx_arena *arena, rx_text input) {
    fuzz_read_file(arena, "input.yaml", input);
}
