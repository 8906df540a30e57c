/* What may refuse a pattern apart from its parser: a server, a backend, or a limit of ours. */
#ifndef RX_REGEX_ANALYSIS_CHECKS_H
#define RX_REGEX_ANALYSIS_CHECKS_H

#include "dialect/profile.h"
#include "regex/syntax/parse.h"

/* preprocess.c */
/* What is left once `handling` has cut the anchors off. */
rx_span rx_part_used(const rx_handling *handling, rx_text pattern);
/* Parses that part, pasted between `before` and `after`. Spans are those of `pattern`. */
rx_syntax rx_parse_preprocessed(rx_arena *arena, const rx_handling *handling,
                                const rx_reader *reader, rx_text pattern, const char *before,
                                const char *after);

/* server_checks.c */
/* The reason is NULL if the dialect has no server, or that lets the pattern through. */
rx_syntax_error rx_check_as_server(rx_arena *arena, const rx_dialect *dialect, rx_context context,
                                   rx_text pattern);
/* The part of that which comes before a backend is chosen for a regex. */
rx_syntax_error rx_check_nul_as_server(rx_arena *arena, const rx_dialect *dialect, rx_text regex);

/* backend_checks.c */
/* The reason is NULL if `handling` takes the tree. */
rx_syntax_error rx_check_as_backend(rx_arena *arena, const rx_handling *handling,
                                    const rx_node *root);

/* counts.c */
/* The reason is NULL if the counts are within our limits. */
rx_syntax_error rx_check_counts(rx_arena *arena, const rx_node *root);

#endif
