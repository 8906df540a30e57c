/* Follows the names of a program to the expressions that they stand for. */
#ifndef RX_EXTRACT_JAVASCRIPT_RESOLVE_H
#define RX_EXTRACT_JAVASCRIPT_RESOLVE_H

#include "base/text_map.h"
#include "document/value.h"
#include "extract/changes.h"
#include "extract/javascript/scope.h"

/* The tokens [start, stop). */
typedef struct {
    uint32_t start, stop;
} rx_js_range;

typedef struct {
    rx_arena *arena; /* for values */
    const rx_js_tokens *tokens;
    rx_js_names names;
    bool *is_built; /* for each token: whether the literal that it opens is part of a value */
    bool *is_shape; /* likewise: whether it holds the Zod types of a model; may be NULL */
    rx_arena *file_arena;
    rx_text_map objects; /* from the opener of an object to a map of where its members start */
    size_t depth;
    uint32_t too_deep; /* the last token that was left unread for its depth, or 0 */
    bool has_told_of_depth, imports_zod;
    bool builds_constants; /* wherever they are named, as within the tools of a request */
    size_t steps;          /* spent on constants; past the limit, they count as unknown */
    /* Set by rx_js_find_uses. */
    rx_changes changes;
    bool *has_unseen_use; /* by token: part of a constant that is used outside any request */
} rx_js_program;

/* The expression that starts at `start`. */
rx_js_range rx_js_expression(const rx_js_program *program, uint32_t start);
/* `range` without parentheses, type assertions and Object.freeze. */
rx_js_range rx_js_unwrapped(const rx_js_program *program, rx_js_range range);
/* Where the value of the member starts, or 0. */
uint32_t rx_js_find_member(rx_js_program *program, rx_js_range object, rx_text name);
/* Charges for the bytes of the expression at `start`, before it is read once more. False if
 * `start` is 0, or too much has been spent. */
bool rx_js_can_afford(rx_js_program *program, uint32_t start);
/* The expression that `range` stands for, without parentheses and type assertions: the value of
 * a constant or of its member, if it names one. */
rx_js_range rx_js_resolve(rx_js_program *program, rx_js_range range);

#endif
