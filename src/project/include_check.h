/* Catches an `include` that leaves out files by mistake. */
#ifndef RX_PROJECT_INCLUDE_CHECK_H
#define RX_PROJECT_INCLUDE_CHECK_H

#include "project/config.h"

/* NULL, or what is wrong: no file of the project is included, or none matches a pattern with
 * braces, which its author took to be expanded. Walks the project until that is ruled out. */
const char *rx_include_fault(rx_arena *arena, const rx_config *config);

#endif
