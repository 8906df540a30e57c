/* Tells which framework makes a tool of a Python function, and how it reads the signature. */
#ifndef RX_EXTRACT_PYDANTIC_FRAMEWORKS_H
#define RX_EXTRACT_PYDANTIC_FRAMEWORKS_H

#include "extract/pydantic/tool_schemas.h"
#include "extract/python/expression.h"

typedef struct {
    const char *const *packages; /* NULL for a framework that is not known */
    rx_tool_rewriting rewriting;
    bool closes; /* the object of the parameters */
    bool describes_by_text, takes_only_limits, untyped_is_string;
    bool unwraps_model; /* one that is the only parameter */
    bool cuts_recursion;
    /* Releases of its first package before these, as 100 × major + minor, do less. */
    unsigned drops_titles_since, closes_and_inlines_since;
} rx_framework;

/* Whether a call or a decorator of this name makes a tool of a function. */
bool rx_makes_tool(rx_text name);
/* By the name that is called, or else by what the file imports. Never NULL. */
const rx_framework *rx_framework_of(rx_py_target called, const rx_py_module *caller);

#endif
