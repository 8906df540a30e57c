/* The one result model. Every constraint, and every pattern within one, has an outcome: a result
 * for each target, and findings. Policy changes their levels; the formats only read them. */
#ifndef RX_CHECK_OUTCOME_H
#define RX_CHECK_OUTCOME_H

#include "extract/input.h"
#include "schema/keyword_list.h"
#include "schema/witness_document.h"

typedef struct {
    const rx_dialect *target;    /* as it was asked for */
    const rx_dialect *backend;   /* what judged it: the target, or what its `auto` resolves to */
    const char *fallback_reason; /* why `auto` passed over its first choice; may be NULL */
    /* Of a pattern, it is about that alone. Of a whole constraint, it is about all but its
     * patterns; rx_worse_verdict puts them together. */
    rx_verdict verdict;
    rx_severity severity; /* the highest among its findings */
    rx_witnesses witnesses;
    bool is_ignored; /* the backend never sees it */

    /* Of the whole constraint, also in the outcome of a pattern. */
    bool runs_unconstrained;         /* it is refused, and the server answers all the same */
    bool is_unconstrained;           /* the server does not read it, or compiles nothing of it */
    bool is_routed;                  /* even so, its request goes to `backend` */
    bool is_partly_held;             /* a tool of whose schema only a part is compiled */
    bool is_other_syntax;            /* a tool whose arguments are not written in JSON */
    const char *assumed_parser;      /* for a tool, if no parser was named; else NULL */
    const rx_sent_schema *sent;      /* NULL unless the helper of an SDK was given it */
    const rx_keyword_list *keywords; /* of a schema; otherwise empty */
} rx_result;

/* Stands for a finding, as a large schema has too many to spell them all out at once. */
typedef struct {
    uint32_t start; /* of its place */
    uint32_t column;
    uint32_t index; /* in that result's keywords, or if `is_spelled`, in the outcome's `spelled` */
    uint8_t severity, suppression;
    bool is_spelled, is_repeat;
} rx_packed_finding;

typedef RX_VECTOR(rx_packed_finding) rx_packed_findings;

typedef struct {
    const rx_constraint *constraint;
    const rx_entry *entry; /* NULL for the constraint as a whole */
    const rx_dialect *source;
    rx_result *results;
    const rx_dialect *const *backends; /* those of the results, as one list */
    size_t result_count;
    rx_severity severity; /* the highest among the results */
    bool is_partial;      /* a part is unknown, or a limit kept references from being followed */
    bool is_decided;      /* a lock has a decision on it */
    /* Read them with rx_outcome_finding. Those of a pattern are in the order of the results, and
     * then come those about keywords beside it. The others are in file order. */
    rx_packed_findings findings;
    /* Private. */
    rx_findings spelled;
    rx_document_maker *documents;
} rx_outcome;

/* Spells out finding `index`, partly in `arena`. */
rx_finding rx_outcome_finding(rx_arena *arena, const rx_outcome *outcome, size_t index);
/* The whole document for a witness of `finding`, or of the pattern's result if that is NULL. It is
 * searched for now, and lives in `arena`. */
rx_witness_document rx_outcome_document(rx_arena *arena, const rx_outcome *outcome,
                                        const rx_finding *finding, rx_witness witness);
/* The same by rx_short_document_for. */
rx_witness_document rx_outcome_short_document(rx_arena *arena, const rx_outcome *outcome,
                                              const rx_finding *finding, rx_witness witness,
                                              size_t most_bytes);
/* Appends a finding that has its column and place. */
void rx_outcome_add(rx_arena *arena, rx_outcome *outcome, rx_finding finding);
void rx_outcome_set_level(rx_outcome *outcome, size_t index, rx_severity severity,
                          rx_suppression suppression);
/* Call after setting levels. */
void rx_outcome_update_severity(rx_outcome *outcome);
/* The highest among the findings of one result that are about the pattern itself. */
rx_severity rx_pattern_severity(const rx_outcome *outcome, size_t column);
size_t rx_count_suppressed(const rx_outcome *outcome, rx_suppression by);
/* Where its pattern or constraint starts. */
rx_position rx_outcome_position(const rx_outcome *outcome);
/* The file of that position. */
const rx_source_file *rx_outcome_file(const rx_outcome *outcome);
/* The index of the result for `target`, or their count. */
size_t rx_column_of(const rx_outcome *outcome, const rx_dialect *target);

/* Each configuration that adds profiles has its own copies of the others, so ids count. */
bool rx_is_same_target(const rx_dialect *a, const rx_dialect *b);
/* In the file. */
rx_span rx_keyword_span(const rx_constraint *constraint, const rx_keyword_result *result);
/* From the root of the file, as far as the constraint's own pointer starts there. */
rx_text rx_keyword_pointer(rx_arena *arena, const rx_constraint *constraint,
                           const rx_keyword_result *result);

#endif
