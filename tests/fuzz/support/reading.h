/* The properties of every reader of files. */
#ifndef RX_TESTS_FUZZ_READING_H
#define RX_TESTS_FUZZ_READING_H

#include "fuzz/support/harness.h"

/* Reads `bytes` as the file `name`. Every place must lie inside it, each schema is routed, and one
 * pattern is replaced by another, which must be read back with the rest unchanged. */
void fuzz_read_file(rx_arena *arena, const char *name, rx_text bytes);

#endif
