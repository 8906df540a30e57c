/* A server's own checks on a pattern, before its backend sees it. */
#ifndef RX_REGEX_ANALYSIS_SERVER_CHECKS_H
#define RX_REGEX_ANALYSIS_SERVER_CHECKS_H

#include "dialect/profile.h"
#include "regex/syntax/parse.h"

/* The reason is NULL if the dialect has no server, or that lets the pattern through. */
rx_syntax_error rx_screen_pattern(rx_arena *arena, const rx_dialect *dialect, rx_context context,
                                  rx_text pattern);
/* The part of that which comes before a backend is chosen for a regex. */
rx_syntax_error rx_screen_nul(rx_arena *arena, const rx_dialect *dialect, rx_text regex);

#endif
