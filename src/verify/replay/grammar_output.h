/* Validates a model's output by rxcompat's own reading of a grammar, as no other engine reads every
 * syntax as its author meant it. */
#ifndef RX_VERIFY_REPLAY_GRAMMAR_OUTPUT_H
#define RX_VERIFY_REPLAY_GRAMMAR_OUTPUT_H

#include "verify/probe/validate.h"
#include "verify/replay/record.h"

/* `subject` is a grammar or a structural tag. The result lives in `arena`. */
rx_validation rx_validate_by_grammar(rx_arena *arena, const rx_replayed *subject, rx_text output);

#endif
