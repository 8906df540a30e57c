/* Runs the library's code apart from its caller: on a stack of the size that the limits assume, in
 * the C locale, and with a heap of its own, so that it can be abandoned at any allocation. */
#ifndef RX_API_ISOLATION_H
#define RX_API_ISOLATION_H

#include <stdbool.h>

/* Every block that a call has allocated and not freed. Zeroed, it is empty. It must not move. */
typedef struct {
    struct rx_block_header *first;
} rx_heap;

/* Calls `run`, whose allocations go to `heap`. False if memory ran out before it returned. */
bool rx_run_isolated(rx_heap *heap, void (*run)(void *user), void *user);
void rx_heap_free(rx_heap *heap);

#endif
