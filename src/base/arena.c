#include "base/arena.h"

#include <stdint.h>
#include <string.h>

#include "base/memory.h"

/* To AddressSanitizer a block is one object, so it is told of each allocation, and of a gap. */
#ifndef __has_feature
#define __has_feature(feature) 0 /* NOLINT: GCC before 14 lacks it */
#endif
#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
#include <sanitizer/asan_interface.h>
enum { GAP_BYTES = 8 };
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
enum { GAP_BYTES = 0 };
#endif

enum { ALIGNMENT = 8, FIRST_BLOCK_BYTES = 2 * 1024, LARGEST_BLOCK_BYTES = 1024 * 1024 };

struct rx_arena_block {
    struct rx_arena_block *previous;
    size_t capacity, total; /* the total counts the previous ones too */
    _Alignas(ALIGNMENT) unsigned char bytes[];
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
    arena->block = block;
    arena->used = 0;
}

static void *take(rx_arena *arena, size_t count, size_t size) {
    if (count > SIZE_MAX / 2 / size) {
        rx_out_of_memory();
    }
    size_t bytes = (count * size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT + GAP_BYTES;
    if (!arena->block || arena->block->capacity - arena->used < bytes) {
        add_block(arena, bytes);
    }
    void *room = arena->block->bytes + arena->used;
    arena->used += bytes;
    ASAN_UNPOISON_MEMORY_REGION(room, count * size);
    return room;
}

void *rx_arena_alloc(rx_arena *arena, size_t count, size_t size) {
    return memset(take(arena, count, size), 0, count * size);
}

void *rx_arena_copy(rx_arena *arena, const void *items, size_t count, size_t size) {
    void *copy = take(arena, count, size);
    return count ? memcpy(copy, items, count * size) : copy;
}

void *rx_arena_grow(rx_arena *arena, const void *items, size_t *capacity, size_t size) {
    size_t count = *capacity;
    *capacity = count ? count * 2 : 4;
    void *grown = take(arena, *capacity, size);
    return count ? memcpy(grown, items, count * size) : grown;
}

void rx_arena_rewind(rx_arena *arena, rx_arena earlier) {
    while (arena->block != earlier.block) {
        struct rx_arena_block *previous = arena->block->previous;
        rx_free(arena->block);
        arena->block = previous;
    }
    arena->used = earlier.used;
}

void rx_arena_free(rx_arena *arena) {
    rx_arena_rewind(arena, (rx_arena){0});
}
