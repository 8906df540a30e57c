/* Follows the names of a program to what is done with their arrays and objects. */
#ifndef RX_EXTRACT_JAVASCRIPT_USES_H
#define RX_EXTRACT_JAVASCRIPT_USES_H

#include "extract/javascript/resolve.h"

/* Fills in `changes` and `has_unseen_use`. Call it before any value is built. */
void rx_js_find_uses(rx_js_program *program);

#endif
