/* What a dialect refuses after its parser has accepted it. */
#ifndef RX_REGEX_ANALYSIS_BACKEND_CHECKS_H
#define RX_REGEX_ANALYSIS_BACKEND_CHECKS_H

#include "dialect/profile.h"
#include "regex/syntax/parse.h"

/* The reason is NULL if `handling` takes the tree. */
rx_syntax_error rx_check_admission(rx_arena *arena, const rx_handling *handling,
                                   const rx_node *root);

#endif
