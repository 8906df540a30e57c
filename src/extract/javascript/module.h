/* One parsed file of JavaScript, with what it exports. */
#ifndef RX_EXTRACT_JAVASCRIPT_MODULE_H
#define RX_EXTRACT_JAVASCRIPT_MODULE_H

#include "extract/javascript/resolve.h"
#include "extract/model/draft.h"

/* Its numbers are indexes of tokens, and 0 where there is none. */
typedef struct {
    rx_text name;
    rx_js_range value;  /* empty if it comes from another module */
    uint32_t specifier; /* the string that names that module */
    uint32_t original;  /* its name there; none for the module as a whole */
    bool varies;
} rx_js_export;

typedef struct rx_js_module {
    rx_code_file *code;
    rx_arena *arena;
    rx_js_tokens tokens;
    rx_js_program program;

    /* Set by rx_js_index_module. */
    rx_text_map exports;
    RX_VECTOR(rx_js_export *) all_exports;
    RX_VECTOR(uint32_t) stars; /* the specifiers of `export *` */
    uint32_t *openers;         /* by token: that of the group around it, or 0 */
    uint32_t *variables;       /* by token: the name of the variable whose first value it starts */
    bool names_mcp, names_mcp_sdk; /* any package of MCP, and its first SDK */

    struct rx_js_mentions *mentions; /* for reach.c */
} rx_js_module;

/* Starts a pass over the file being read, with all but its tokens and names made anew in `arena`.
 * Until the next, that is what rx_js_module_of gives for `code`. */
rx_js_module *rx_js_start_module(rx_code_file *code, rx_arena *arena);
/* Parses a file of the code base once, and indexes it. */
rx_js_module *rx_js_module_of(rx_code_file *code);
void rx_js_index_module(rx_js_module *module);

rx_code_place rx_js_place(const rx_js_module *module, uint32_t token);
/* The token of the key `name` in the object literal at `opener`; 0 if there is none. */
uint32_t rx_js_key_in(const rx_js_module *module, uint32_t opener, const char *names);
/* Whether the token is the key `outputSchema` of a tool, which holds no model to anything. */
bool rx_js_is_tool_result(rx_js_module *module, uint32_t key);
/* The name that the chain with this name, property or closing bracket starts with. */
uint32_t rx_js_root_of(const rx_js_tokens *tokens, uint32_t token);

#endif
