/* The owner's examples, as far as they concern one pattern. */
#ifndef RX_EXTRACT_EXAMPLES_H
#define RX_EXTRACT_EXAMPLES_H

#include "document/example.h"
#include "extract/entry.h"

/* Those to accept come first. An example of a schema is an instance of it, and gives the strings
 * to which the pattern surely applies; to judge the rest would take a validator. */
rx_examples rx_entry_examples(rx_arena *arena, const rx_entry *entry);

#endif
