/* A fix is proved for a regex alone, but a terminal has neighbours, and stands between slashes. */
#ifndef RX_CHECK_TERMINAL_FIX_H
#define RX_CHECK_TERMINAL_FIX_H

#include "check/outcome.h"
#include "regex/rewrite/fix.h"

/* `fix`, as a terminal of a grammar has to spell it; or none, if it would change the grammar. Any
 * other pattern's stays as it is. */
rx_fix rx_fit_fix_to_grammar(rx_arena *arena, const rx_outcome *outcome, rx_fix fix);

#endif
