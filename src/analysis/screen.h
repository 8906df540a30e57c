/* A server's own checks on a pattern, before its backend sees it. */
#ifndef RX_ANALYSIS_SCREEN_H
#define RX_ANALYSIS_SCREEN_H

#include "dialect/profile.h"
#include "syntax/parse.h"

/* Parses what `handling` leaves of the pattern; if `quoted`, within the quotes of a JSON string. */
rx_syntax rx_parse_as_handled(rx_arena *arena, const rx_handling *handling, const rx_reader *reader,
                              rx_text pattern, bool quoted);

/* The reason is NULL if the dialect has no server, or that lets the pattern through. */
rx_syntax_error rx_screen_pattern(rx_arena *arena, const rx_dialect *dialect, rx_context context,
                                  rx_text pattern);
/* The part of that which comes before a backend is chosen for a regex. */
rx_syntax_error rx_screen_nul(rx_arena *arena, const rx_dialect *dialect, rx_text regex);

#endif
