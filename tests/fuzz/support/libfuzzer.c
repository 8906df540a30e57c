/* Lets libFuzzer run the harness that FUZZ_HARNESS names. */
#include "fuzz/support/harness.h"

#ifndef FUZZ_HARNESS
#define FUZZ_HARNESS fuzz_regex
#endif

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    rx_arena arena = {0};
    FUZZ_HARNESS(&arena, (rx_text){(const char *)data, size});
    rx_arena_free(&arena);
    return 0;
}
