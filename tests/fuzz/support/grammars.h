/* The properties of every reader of grammars, and of their analysis. */
#ifndef RX_TESTS_FUZZ_GRAMMARS_H
#define RX_TESTS_FUZZ_GRAMMARS_H

#include "fuzz/support/harness.h"
#include "grammar/grammar.h"

/* NULL unless `text` is well-formed, as all that reaches a reader is. */
const rx_value *fuzz_string(rx_arena *arena, rx_text text);
/* Reads `value`, which may be NULL, as meant and as each of `targets`, and analyses it on the one
 * that `choice` picks. The list ends with NULL. */
void fuzz_grammar(rx_arena *arena, const rx_value *value, const char *const *targets,
                  unsigned choice);

#endif
