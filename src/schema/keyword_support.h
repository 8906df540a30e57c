/* Says what a backend does with each keyword of a whole schema. */
#ifndef RX_SCHEMA_KEYWORD_SUPPORT_H
#define RX_SCHEMA_KEYWORD_SUPPORT_H

#include "document/marks.h"
#include "schema/graph.h"
#include "schema/keyword_list.h"

typedef struct {
    const rx_value *schema;
    const rx_value *root; /* against which references resolve */
    /* If it is a backend, a fault that it shares with the target is only a note. May be NULL. */
    const rx_dialect *source;
    /* The schema describes a string even without a `type`, as a field in code does. */
    bool is_string;
    bool lists_only_findings;
    bool patterns_compile;  /* the target is known to accept them all */
    rx_schema_graph *index; /* of `root`, to be shared with other queries; may be NULL */
} rx_schema_query;

typedef struct {
    bool is_accepted; /* the backend compiles it, its patterns included */
    /* In the order of the walk. Plain structure that is enforced, such as `type`, `properties` and
     * `required`, is not listed. */
    rx_keyword_list keywords;
    size_t borrowed;  /* results, listed or not, whose pointer starts at the root */
    rx_marks ignored; /* private */
} rx_keyword_support;

/* A target without rules for keywords, such as a source dialect, enforces them all. A server's own
 * checks are not applied. The result lives in `arena`, and borrows from the schema. */
rx_keyword_support rx_find_keyword_support(rx_arena *arena, const rx_schema_query *query,
                                           const rx_dialect *target);

/* Whether the backend never reads `keyword` ("pattern" or "patternProperties") of the object
 * `schema`, because it ignores that keyword or one on the way to it. False for a definition that
 * nothing refers to. */
bool rx_support_ignores(const rx_keyword_support *support, const rx_value *schema,
                        const char *keyword);

#endif
