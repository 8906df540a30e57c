/* Reads the tools of a request, and its choice among them. */
#ifndef RX_EXTRACT_REQUEST_TOOLS_H
#define RX_EXTRACT_REQUEST_TOOLS_H

#include "server/body.h"

/* The API whose way of writing a function a tool follows. */
typedef enum { RX_TOOL_CHAT, RX_TOOL_RESPONSES, RX_TOOL_MESSAGES, RX_TOOL_OTHER } rx_tool_form;

typedef struct {
    const rx_value *forms; /* a list of the names of those that occur */
    bool lacks_named;      /* the choice names a tool that is surely not there */
    bool has_bare_tool;    /* a function without a description or a schema */
} rx_tool_facts;

/* That of the first that has one. `tools` may be NULL. */
rx_tool_form rx_first_tool_form(const rx_value *tools);
/* What has the name and the schema of `tool`, and the key of that schema; NULL unless it is a
 * function. */
const rx_value *rx_function_of(const rx_value *tool, const char **schema_key);
/* Whether one of `tools`, which may be NULL, is built into the Messages API. */
bool rx_has_messages_built_in(const rx_value *tools);
/* Completes `body`, which has its API and its fields. With `is_open`, it may have more fields. A
 * map without a model may be a record of some other kind, so there tools in the form of another API
 * count as unknown. */
rx_tool_facts rx_read_tools(rx_arena *arena, rx_body *body, bool is_open, bool has_model);

/* `function` is `tool` itself, or the function in it. */
rx_strictness rx_strictness_of(const rx_value *tool, const rx_value *function);

#endif
