/* Says what a backend does with each keyword of a whole schema. */
#ifndef RX_SCHEMA_SURVEY_H
#define RX_SCHEMA_SURVEY_H

#include "analysis/result.h"
#include "document/text_map.h"

typedef enum { RX_FATE_ENFORCED, RX_FATE_IGNORED, RX_FATE_REJECTED } rx_fate;

typedef struct {
    rx_fate fate;
    const rx_value *schema; /* the object that holds the keyword */
    const rx_value *key;    /* NULL if that object as a whole is meant */
    /* To the keyword, as RFC 6901 has it. It starts at the query's `schema`, or if a reference led
     * out of that, at its `root`. */
    rx_text pointer;
    bool starts_at_root;
    /* `rule` is NULL where nothing is wrong. The span is empty. A witness is a JSON value for the
     * place that `schema` describes, which the backend can emit and the keyword forbids. */
    rx_finding finding;
    /* It is about a `pattern`, or a length beside one, so a fix of that pattern may mend it. */
    bool concerns_pattern;
    /* The backend refuses a pattern here, which the pattern's own result reports as well. */
    bool repeats_pattern_result;
} rx_keyword_result;

typedef struct {
    const rx_value *schema;
    const rx_value *root; /* against which references resolve */
    /* If it is a backend, a fault that it shares with the target is only a note. May be NULL. */
    const rx_dialect *source;
    bool is_string; /* the schema describes a string even without a `type`, as a field in code does
                     */
} rx_schema_query;

typedef struct {
    bool is_accepted; /* the backend compiles it, its patterns included */
    /* In the order of the walk. Plain structure that is enforced, such as `type`, `properties` and
     * `required`, is not listed. */
    RX_VECTOR(rx_keyword_result) keywords;
    rx_text_map ignored; /* private */
} rx_schema_survey;

/* A target without rules for keywords, such as a source dialect, enforces them all. A server's own
 * checks are not applied. The result lives in `arena`, and borrows from the schema. */
rx_schema_survey rx_survey_schema(rx_arena *arena, const rx_schema_query *query,
                                  const rx_dialect *target);

/* Whether the backend never reads `keyword` ("pattern" or "patternProperties") of the object
 * `schema`, because it ignores that keyword or one on the way to it. False for a definition that
 * nothing refers to. */
bool rx_survey_ignores(const rx_schema_survey *survey, const rx_value *schema, const char *keyword);

/* "enforced", "ignored" or "rejected". */
const char *rx_fate_name(rx_fate fate);

#endif
