/* Counts what a run found and did not judge, so that no summary passes it off as clean. */
#ifndef RX_REPORT_UNJUDGED_H
#define RX_REPORT_UNJUDGED_H

#include "base/buffer.h"

typedef enum {
    /* With a part that is unknown. */
    RX_UNJUDGED_MODEL,
    RX_UNJUDGED_TOOL,
    /* Left out. */
    RX_UNJUDGED_UNSENT_MODEL,
    RX_UNJUDGED_UNSENT_PATTERN,
    /* Not judged for another reason. */
    RX_UNJUDGED_GRAMMAR,
    RX_UNJUDGED_STRUCTURAL_TAG,
    RX_UNJUDGED_FREE_TOOL,
    RX_UNJUDGED_OTHER_SYNTAX,
    RX_UNJUDGED_PARTIAL_SCHEMA,
    RX_UNJUDGED_RUNTIME_PATTERN,
    RX_UNJUDGED_RUNTIME_CONSTRAINT,
    RX_UNJUDGED_UNPARSED_FILE,
    RX_UNJUDGED_TEST_FILE,
    RX_UNJUDGED_MINIFIED_FILE,
    RX_UNJUDGED_FOREIGN_GRAMMAR_FILE,
    RX_UNJUDGED_KIND_COUNT,
} rx_unjudged_kind;

typedef struct {
    size_t counts[RX_UNJUDGED_KIND_COUNT];
    size_t files_without_constraints;
    const char *assumed_parser; /* for which tools were judged, as none was named; may be NULL */
    bool has_hosted_target;     /* so some results rest on documents */
    bool is_written;            /* by one of the functions below */
} rx_unjudged;

/* Files without constraints do not count. */
bool rx_unjudged_any(const rx_unjudged *unjudged);
/* Whether something was left out because it reaches no LLM. */
bool rx_unjudged_has_unsent(const rx_unjudged *unjudged);
/* Appends `before` and what says so, if that holds. */
void rx_add_unsent_clause(rx_buffer *out, const char *before, const rx_unjudged *unjudged);
/* Appends the clauses that end a summary, each after "; ". */
void rx_add_unjudged_clauses(rx_buffer *out, rx_unjudged *unjudged);
/* Appends the members "not_judged", "files_without_constraints" and "assumed_tool_parser". */
void rx_json_unjudged_members(rx_buffer *out, rx_unjudged *unjudged);

#endif
