/* Tries a grammar or a structural tag on a real backend. */
#ifndef RX_VERIFY_PROBE_GRAMMAR_CROSS_CHECK_H
#define RX_VERIFY_PROBE_GRAMMAR_CROSS_CHECK_H

#include "extract/constraint.h"
#include "verify/probe/cross_check.h"

/* Asks `backend`, which has loaded, whether it compiles the grammar and emits each witness and each
 * example. Then holds the texts of random walks to the model. The result lives in `arena`. */
rx_cross_check rx_cross_check_grammar(rx_arena *arena, rx_probe *probe, const rx_installed *backend,
                                      const rx_constraint *constraint);

#endif
