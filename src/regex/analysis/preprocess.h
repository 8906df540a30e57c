/* The text that a backend makes of a pattern before anything parses it. */
#ifndef RX_REGEX_ANALYSIS_PREPROCESS_H
#define RX_REGEX_ANALYSIS_PREPROCESS_H

#include "dialect/profile.h"
#include "regex/syntax/parse.h"

/* What is left once `handling` has cut the anchors off. */
rx_span rx_part_used(const rx_handling *handling, rx_text pattern);
/* Parses that part, pasted between `before` and `after`. Spans are those of `pattern`. */
rx_syntax rx_parse_as_handled(rx_arena *arena, const rx_handling *handling, const rx_reader *reader,
                              rx_text pattern, const char *before, const char *after);

#endif
