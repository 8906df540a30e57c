/* Where a file names its variables and its imports, and which files take a module as a whole. */
#ifndef RX_EXTRACT_JAVASCRIPT_MENTIONS_H
#define RX_EXTRACT_JAVASCRIPT_MENTIONS_H

#include "extract/javascript/module.h"

typedef RX_VECTOR(uint32_t) rx_js_token_list;

typedef struct rx_js_mentions {
    uint32_t
        *next; /* by the token of a name: the next that has its binding, from the declaration */
    /* From an exported name to the tokens that may import it: the declarations of named imports,
     * the names in re-exports, and the members of imports and of `exports`. */
    rx_text_map imported;
    rx_js_export **exported;     /* by the token at which its value starts */
    rx_js_token_list specifiers; /* the strings that take a module as a whole */
    bool uses_arguments;         /* so a function may get at a parameter without its name */
    bool *is_type; /* by token: within an alias, an interface or the type of a parameter */
} rx_js_mentions;

const rx_js_mentions *rx_js_mentions_of(rx_js_module *module);
/* Whether the name is a key, a type or a declaration there, and no value. */
bool rx_js_is_no_value(const rx_js_module *module, uint32_t name);

/* Those that may have `import *`, `export *`, `require` or `import()` of the file. False if some
 * file of the project imports what is computed, and so may import any. */
bool rx_js_whole_importers(rx_code_file *file, rx_paths *paths);
/* Whether a specifier that leads nowhere may be meant for the file, by its last part. */
bool rx_js_may_name(rx_text specifier, const rx_code_file *file);

#endif
