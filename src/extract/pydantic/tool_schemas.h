/* What frameworks do to the schema of a tool after Pydantic has made it. */
#ifndef RX_EXTRACT_PYDANTIC_TOOL_SCHEMAS_H
#define RX_EXTRACT_PYDANTIC_TOOL_SCHEMAS_H

#include "extract/model/draft.h"

typedef struct {
    bool drops_titles;
    bool inlines;   /* the definitions, unless they refer to themselves */
    bool is_strict; /* closes each object, requires all properties, and makes anyOf of oneOf */
} rx_tool_rewriting;

/* Returns a new schema. Sets `*is_recursive` if that kept it from inlining. */
rx_draft *rx_rewrite_tool_schema(rx_arena *arena, const rx_draft *root, rx_tool_rewriting how,
                                 bool *is_recursive);

#endif
