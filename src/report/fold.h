/* A large schema has one fault in many places, and people need to read of it only once. */
#ifndef RX_REPORT_FOLD_H
#define RX_REPORT_FOLD_H

#include "report/diagnostic.h"

typedef RX_VECTOR(rx_diagnostic) rx_diagnostics;

#define RX_OTHER_PLACES_LABEL "also at"

/* Equal for messages with the same rule, level, keyword, targets and reasons. */
rx_text rx_message_key(rx_arena *arena, const rx_message *message);

/* The diagnostics of an outcome. Of a whole constraint's messages that say the same, only the first
 * has one, which lists the other places. Sets `*count` to that of all messages. */
rx_diagnostics rx_fold_messages(rx_arena *arena, const rx_outcome *outcome, bool with_notes,
                                size_t *count);

#endif
