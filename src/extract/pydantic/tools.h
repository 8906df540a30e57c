/* Finds the functions that a Python file offers as tools, and proposes their parameters as models.
 */
#ifndef RX_EXTRACT_PYDANTIC_TOOLS_H
#define RX_EXTRACT_PYDANTIC_TOOLS_H

#include "extract/pydantic/builder.h"

/* For a function that the file defines. */
void rx_propose_decorated_tool(rx_py_builder *b, rx_py_module *m, const rx_py_scope *function);
/* For any call: `mcp.add_tool(search)`, `mcp.tool()(search)`, `Agent(tools=[search])`. */
void rx_propose_passed_tools(rx_py_builder *b, rx_py_form call);

#endif
