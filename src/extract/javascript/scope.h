/* Finds the declaration that each name refers to, so that a parameter is never taken for the
 * constant that it hides. */
#ifndef RX_EXTRACT_JAVASCRIPT_SCOPE_H
#define RX_EXTRACT_JAVASCRIPT_SCOPE_H

#include "extract/javascript/tokens.h"

/* Its numbers are indexes of tokens, and 0 where there is none. */
typedef struct {
    uint32_t name;     /* where it is declared */
    uint32_t value;    /* the start of its first value */
    uint32_t module;   /* the string that names the module it is imported from */
    uint32_t original; /* its name in that module; none for the module as a whole */
    bool varies;       /* it is given another value somewhere */
} rx_js_binding;

/* Both have an item for each token. */
typedef struct {
    const rx_js_binding **bindings; /* NULL unless it is a name that the file declares */
    bool *is_pattern;               /* whether it opens a list of names to declare */
} rx_js_names;

rx_js_names rx_js_bind_names(rx_arena *arena, const rx_js_tokens *tokens);

#endif
