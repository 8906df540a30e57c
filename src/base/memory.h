/* Heap allocation that never returns a failure. The linker picks what happens instead: the program
 * ends (project/memory.c), and a call to the library is abandoned (api/isolation.c). So the
 * library's code holds nothing but such memory while it allocates, and gives it back with rx_free
 * alone. */
#ifndef RX_BASE_MEMORY_H
#define RX_BASE_MEMORY_H

#include <stddef.h>

#define RX_COUNT(array) (sizeof(array) / sizeof((array)[0]))

__attribute__((noreturn)) void rx_out_of_memory(void);

/* Room for `count` items of `size` bytes, zeroed. The caller frees it. */
void *rx_calloc(size_t count, size_t size);
/* As realloc; added room is not zeroed. */
void *rx_realloc(void *block, size_t count, size_t size);
/* In the program, this is free. */
void rx_free(void *block);

/* A descriptor of a file without a name, for what would take too much memory. Negative if there is
 * none, as always in the library. */
int rx_open_overflow_file(void);

#endif
