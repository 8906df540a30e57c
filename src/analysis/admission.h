/* What a dialect refuses after its parser has accepted it. */
#ifndef RX_ANALYSIS_ADMISSION_H
#define RX_ANALYSIS_ADMISSION_H

#include "dialect/profile.h"
#include "syntax/parse.h"

/* The reason is NULL if `handling` takes the tree. */
rx_syntax_error rx_check_admission(rx_arena *arena, const rx_handling *handling,
                                   const rx_node *root);

#endif
