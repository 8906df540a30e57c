/* Walks a chain such as z.string().max(5), and tells whether it is Zod's. */
#ifndef RX_EXTRACT_JAVASCRIPT_CHAIN_H
#define RX_EXTRACT_JAVASCRIPT_CHAIN_H

#include "extract/javascript/resolve.h"

/* Functions that make a schema for strings. */
#define RX_ZOD_STRING_TYPES                                                                        \
    "string email url httpUrl uuid uuidv4 uuidv6 uuidv7 guid emoji nanoid cuid cuid2 ulid xid "    \
    "ksuid ipv4 ipv6 cidrv4 cidrv6 mac base64 base64url hex hash hostname e164 jwt date time "     \
    "datetime duration stringFormat"

#define RX_ZOD_OBJECT_TYPES "object strictObject looseObject"
#define RX_ZOD_OTHER_TYPES                                                                         \
    RX_ZOD_OBJECT_TYPES " array boolean discriminatedUnion enum int literal number optional "      \
                        "record tuple union"

typedef struct {
    uint32_t name;      /* 0 past the end of the chain */
    uint32_t arguments; /* the opening parenthesis; 0 if it is not called */
} rx_js_step;

/* The token after the <...> at `start`; `start` if that is a comparison or something else. */
uint32_t rx_js_pass_type_arguments(const rx_js_tokens *tokens, uint32_t start);
rx_js_step rx_js_step_at(const rx_js_tokens *tokens, uint32_t name);
rx_js_step rx_js_next_step(const rx_js_tokens *tokens, rx_js_step current);
rx_js_step rx_js_first_call(const rx_js_tokens *tokens, uint32_t root);
/* Whether the step calls one of `names`, which single spaces separate. */
bool rx_js_calls(const rx_js_program *program, rx_js_step s, const char *names);
/* Where the first value of `name` starts, if that is with another name; otherwise 0. */
uint32_t rx_js_base_of(const rx_js_program *program, uint32_t name);
bool rx_js_is_zod(const rx_js_program *program, uint32_t root);
/* Whether the step `s` of the chain at `root` is called on a Zod string that comes from a function,
 * a parameter or another file of the project. */
bool rx_js_is_on_wrapped_zod(const rx_js_program *program, uint32_t root, rx_js_step s);
bool rx_js_imports_zod(const rx_js_program *program);

#endif
