/* Gathers the findings of an outcome into messages for people: one per cause, however many targets
 * it hits. */
#ifndef RX_REPORT_MESSAGE_H
#define RX_REPORT_MESSAGE_H

#include "check/outcome.h"

/* Findings of one rule at one place: the most severe first, then in the order of targets. */
typedef struct {
    RX_VECTOR(const rx_finding *) findings;
} rx_message;

typedef struct {
    RX_VECTOR(rx_message) list;
    size_t hidden_notes; /* messages that only --notes would add */
} rx_messages;

/* The messages from finding `*next` on, which is moved past them: for a pattern all, the most
 * severe first, and otherwise those of one place. It leaves out what is suppressed, and what an
 * earlier constraint had too. */
rx_messages rx_gather_messages(rx_arena *arena, const rx_outcome *outcome, bool with_notes,
                               size_t *next);

/* "A", "A and B" or "A, B and C": the titles of `targets`, each once. */
const char *rx_list_titles(rx_arena *arena, const rx_dialect *const *targets, size_t count);

/* One sentence for the findings that have the same effect and reason. */
typedef struct {
    const char *text, *reason;
} rx_statement;

typedef RX_VECTOR(rx_statement) rx_statements;

/* At least one; the first is about the first finding. */
rx_statements rx_message_statements(rx_arena *arena, const rx_message *message);

#endif
