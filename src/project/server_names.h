/* Tells apart MCP servers that give the same name. A command may hold a secret, so a lock cannot
 * know a server by that; it knows it by its tools. */
#ifndef RX_PROJECT_SERVER_NAMES_H
#define RX_PROJECT_SERVER_NAMES_H

#include "project/lock/lock.h"
#include "project/options.h"

/* Renames the lists of tools among `operands`: each gets the name under which `lock` has it, or
 * else one that nothing else has, such as "<mcp shop #2>". `lock` may be NULL. */
void rx_name_servers(rx_arena *arena, rx_operands operands, const rx_lock *lock);

#endif
