#include "base/arena.h"

/* To AddressSanitizer a block is one object, so it is told of each allocation, and of a gap. */
#if RX_ARENA_IS_SANITIZED
#include <sanitizer/asan_interface.h>
enum { GAP_BYTES = 8 };
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
enum { GAP_BYTES = 0 };
#endif

enum { FIRST_BLOCK_BYTES = 2 * 1024, LARGEST_BLOCK_BYTES = 1024 * 1024 };

struct rx_arena_block {
    struct rx_arena_block *previous;
    size_t capacity, total; /* the total counts the previous ones too */
    _Alignas(RX_ARENA_ALIGNMENT) unsigned char bytes[];
};

size_t rx_arena_size(const rx_arena *arena) {
    return arena->block ? arena->block->total : 0;
}

static void add_block(rx_arena *arena, size_t needed) {
    size_t capacity = arena->block ? arena->block->capacity * 2 : FIRST_BLOCK_BYTES;
    if (capacity > LARGEST_BLOCK_BYTES) {
        capacity = LARGEST_BLOCK_BYTES;
    }
    if (capacity < needed) {
        capacity = needed;
    }
    struct rx_arena_block *block = rx_realloc(NULL, 1, sizeof *block + capacity);
    block->previous = arena->block;
    block->capacity = capacity;
    ASAN_POISON_MEMORY_REGION(block->bytes, capacity);
    block->total = rx_arena_size(arena) + capacity;
    *arena = (rx_arena){block, block->bytes, capacity};
}

void *rx_arena_take_slowly(rx_arena *arena, size_t bytes) {
    size_t padded =
        (bytes + RX_ARENA_ALIGNMENT - 1) / RX_ARENA_ALIGNMENT * RX_ARENA_ALIGNMENT + GAP_BYTES;
    if (!arena->block || arena->left < padded) {
        add_block(arena, padded);
    }
    void *room = arena->next;
    arena->next += padded;
    arena->left -= padded;
    ASAN_UNPOISON_MEMORY_REGION(room, bytes);
    return room;
}

void *rx_arena_grow(rx_arena *arena, const void *items, size_t *capacity, size_t size) {
    size_t count = *capacity;
    *capacity = count ? count * 2 : 4;
    void *grown = rx_arena_take(arena, rx_bytes_of_items(*capacity, size));
    return count ? memcpy(grown, items, count * size) : grown;
}

void rx_arena_rewind(rx_arena *arena, rx_arena earlier) {
    while (arena->block != earlier.block) {
        struct rx_arena_block *previous = arena->block->previous;
        rx_free(arena->block);
        arena->block = previous;
    }
    *arena = earlier;
}

void rx_arena_free(rx_arena *arena) {
    rx_arena_rewind(arena, (rx_arena){0});
}
