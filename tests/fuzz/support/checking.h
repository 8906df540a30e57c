/* What the harnesses share that take a file through the check stage. */
#ifndef RX_TESTS_FUZZ_CHECKING_H
#define RX_TESTS_FUZZ_CHECKING_H

#include "check/check.h"
#include "fuzz/support/harness.h"

/* A finder of the built-in dialects. */
rx_dialect_finder *fuzz_finder(rx_arena *arena);
/* With the one target that `choice` picks from `targets`, which ends with NULL. */
rx_check_options fuzz_options(rx_arena *arena, const char *const *targets, unsigned choice);
/* As if `bytes` were read from the file `name`; NULL if they are no text. */
const rx_source_file *fuzz_file(rx_arena *arena, const char *name, rx_text bytes);
/* NULL unless `text`, which may be any bytes, is one JSON object. */
const rx_value *fuzz_object(rx_arena *arena, rx_text text);
/* Each finding must have its words and lie inside its file, and no refusal may pass in silence. */
void fuzz_check_input(const rx_input *input, rx_check_options options);

#endif
