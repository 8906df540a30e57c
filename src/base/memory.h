/* Heap allocation that cannot fail: running out of memory ends the program. */
#ifndef RX_BASE_MEMORY_H
#define RX_BASE_MEMORY_H

#include <stddef.h>

#define RX_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* `handler` reports the failure and must not return. Without one the program aborts. */
void rx_on_out_of_memory(void (*handler)(void));
_Noreturn void rx_out_of_memory(void);

/* Room for `count` items of `size` bytes, zeroed. The caller frees it. */
void *rx_calloc(size_t count, size_t size);
/* As realloc; added room is not zeroed. */
void *rx_realloc(void *block, size_t count, size_t size);

#endif
