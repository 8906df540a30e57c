/* Puts the witness for one subschema into a whole document. */
#ifndef RX_SCHEMA_WITNESS_DOCUMENT_H
#define RX_SCHEMA_WITNESS_DOCUMENT_H

#include "result/finding.h"
#include "schema/graph.h"

typedef struct {
    /* JSON that holds the witness as it is spelled; NULL data if no document was found. For a lost
     * witness it is valid. For a gained one it is not, and would be with another value there. */
    rx_text text;
    rx_text pointer; /* to the witness within it, or to the member whose name that is */
} rx_witness_document;

/* What the witnesses of one schema share. Start with `{.query = query}`, of which only `schema`,
 * `root`, `source` and `index` count. It takes no memory until it is used. */
typedef struct rx_document_maker {
    rx_schema_query query;
    struct rx_document_state *state; /* private */
} rx_document_maker;

/* `witness` is a value for `subschema`, which the schema of the query is, holds or refers to. With
 * `is_name` it is instead the name of a member that has `subschema` in `patternProperties`. Broken
 * JSON gets no document. The result lives in `arena`. */
rx_witness_document rx_document_for(rx_arena *arena, rx_document_maker *maker,
                                    const rx_value *subschema, rx_witness witness, bool is_name);
/* The same, but only one of at most `most_bytes` in which the witness lies below an item or a
 * member of the root. Most others are ruled out without a search. */
rx_witness_document rx_short_document_for(rx_arena *arena, rx_document_maker *maker,
                                          const rx_value *subschema, rx_witness witness,
                                          bool is_name, size_t most_bytes);
void rx_document_maker_free(rx_document_maker *maker);

#endif
