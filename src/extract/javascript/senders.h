/* Finds the calls and members that hand a Zod type to an LLM, as a tool or as its answer. */
#ifndef RX_EXTRACT_JAVASCRIPT_SENDERS_H
#define RX_EXTRACT_JAVASCRIPT_SENDERS_H

#include "extract/javascript/zod_writer.h"

typedef struct {
    rx_js_term *schema;   /* a type, a shape, an export or unknown; NULL for a tool without one */
    rx_js_module *module; /* with the expression that gives it; NULL if there is none */
    rx_js_range written;
    rx_zod_options options; /* unless it is an export */
    rx_text name;           /* may be empty */
    uint32_t name_token;    /* may be 0 */
    bool is_tool;
    bool is_sure;       /* the library is known, so a schema that is not is still sent */
    bool needs_object;  /* for any other type, the library sends an empty schema */
    rx_js_range extent; /* of the call or the object */
    uint32_t config;    /* the opener of the object of options, if that is in the file */
} rx_js_sender;

/* Whether the token may start a sender; it is cheap to ask. */
bool rx_js_may_send(const rx_js_module *module, uint32_t token);
/* A call whose function the token names. */
bool rx_js_sending_call(rx_js_evaluator *e, rx_js_scope scope, uint32_t token, rx_js_sender *found);
/* A member of an object that looks like a tool, whose key the token is. */
bool rx_js_sending_member(rx_js_evaluator *e, rx_js_scope scope, uint32_t token,
                          rx_js_sender *found);
/* The token that names the variable, the member or the export whose value starts at `start`. */
uint32_t rx_js_name_before(const rx_js_module *module, uint32_t start);
/* The parenthesis of the call of `name`, also in `(0, module.name)(…)`; 0 if there is none. */
uint32_t rx_js_call_opener(const rx_js_tokens *tokens, uint32_t name);

#endif
