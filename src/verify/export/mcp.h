/* Gets the tools of an MCP server over its standard input and output. This runs the user's code, so
 * only the command line may lead here. SIGPIPE must be ignored. */
#ifndef RX_VERIFY_EXPORT_MCP_H
#define RX_VERIFY_EXPORT_MCP_H

#include "document/source_file.h"

/* Runs the shell command for at most `seconds`, and ends all that it has started. Returns a JSON
 * document with a line for each tool, named after the server; or NULL, and then `*error` says why.
 * Neither quotes the command, which may hold a key. Everything lives in `arena`. */
const rx_source_file *rx_list_mcp_tools(rx_arena *arena, const char *command, double seconds,
                                        const char **error);

#endif
