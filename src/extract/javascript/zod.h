/* Finds the regexes that Zod exports as patterns of a JSON Schema. */
#ifndef RX_EXTRACT_JAVASCRIPT_ZOD_H
#define RX_EXTRACT_JAVASCRIPT_ZOD_H

#include "extract/javascript/value.h"
#include "extract/reader.h"

/* A name with the members and calls that follow it. */
typedef struct {
    uint32_t root;
    uint32_t outer; /* the root of the chain whose `check` it is an argument of, or 0 */
} rx_js_chain;

/* Sets the validator and the lost flags of `entry`, which has its source. `code` is the text that
 * has the flags, or empty to point at the pattern instead. */
void rx_js_apply_flags(rx_arena *arena, rx_entry *entry, rx_js_regex regex, rx_text code);
/* The tool or the model that is declared from the token `at` on; zeroed if there is none. Sets
 * `*stop` to the token after that. */
rx_subject rx_js_declared_subject(const rx_js_program *program, uint32_t at, uint32_t *stop);
/* Reports the regexes of `chain`, if it is Zod's; not those of chains in its arguments. */
void rx_js_read_zod_chain(rx_reading *reading, rx_js_program *program, rx_js_chain chain);

#endif
