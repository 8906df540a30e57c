/* The program's side of base/memory.h. */
#ifndef RX_PROJECT_MEMORY_H
#define RX_PROJECT_MEMORY_H

#include "base/memory.h"

/* `handler` reports the failure and must not return. Without one the program aborts. */
void rx_on_out_of_memory(void (*handler)(void));

#endif
