/* Gathers an entry's findings into messages for people: one per cause, however many targets it
 * hits. */
#ifndef RX_REPORT_MESSAGE_H
#define RX_REPORT_MESSAGE_H

#include "report/report.h"

typedef struct {
    const rx_dialect *target;
    const rx_finding *finding;
} rx_hit;

typedef struct {
    rx_span span;                            /* in the entry's file */
    const rx_keyword_finding *about_keyword; /* the first of them; NULL for a pattern */
    /* Findings of one rule at one place: the most severe first, then in the order of targets. */
    RX_VECTOR(rx_hit) hits;
} rx_message;

typedef struct {
    RX_VECTOR(rx_message) list; /* the most severe first, then in file order */
    size_t hidden_notes;        /* messages that only --notes would add */
    bool has_suppressed;
} rx_messages;

rx_messages rx_gather_messages(rx_arena *arena, const rx_report *report, const rx_outcome *outcome);

/* The same for one place of a constraint, without what an earlier constraint had too. It is the
 * place of finding `*next`, which is moved on to the first of the next place. */
rx_messages rx_gather_constraint_messages(rx_arena *arena, const rx_report *report,
                                          const rx_constraint_outcome *outcome, size_t *next);

/* "A", "A and B" or "A, B and C": the titles of `targets`, each once. */
const char *rx_list_titles(rx_arena *arena, const rx_dialect *const *targets, size_t count);

/* One sentence for the hits that have the same effect and reason. */
typedef struct {
    const char *text, *reason;
} rx_statement;

typedef RX_VECTOR(rx_statement) rx_statements;

/* At least one; the first is about the first hit. */
rx_statements rx_message_statements(rx_arena *arena, const rx_message *message);

#endif
