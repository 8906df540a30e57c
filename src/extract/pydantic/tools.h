/* Finds the functions that a Python file offers as tools, and proposes their parameters as models.
 */
#ifndef RX_EXTRACT_PYDANTIC_TOOLS_H
#define RX_EXTRACT_PYDANTIC_TOOLS_H

#include "extract/pydantic/builder.h"

/* For a function that the file defines. */
void rx_propose_decorated_tool(rx_py_builder *b, rx_py_module *m, const rx_py_scope *function);
/* For a class of the file that derives from a framework's BaseTool. */
void rx_propose_tool_class(rx_py_builder *b, const rx_py_class *of);
/* For any call: `mcp.add_tool(search)`, `mcp.tool()(search)`. */
void rx_propose_passed_tool(rx_py_builder *b, rx_py_form call);
/* For an item of a list that `call` is given; nothing unless it names a plain function. */
void rx_propose_listed_tool(rx_py_builder *b, rx_py_form call, rx_py_expression item);

#endif
