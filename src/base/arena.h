/* Region allocation: everything taken from an arena is freed with it. */
#ifndef RX_BASE_ARENA_H
#define RX_BASE_ARENA_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "base/memory.h"

/* A zeroed arena is empty and ready for use. */
typedef struct {
    struct rx_arena_block *block;
    unsigned char *next; /* the unused part of that block */
    size_t left;
} rx_arena;

#ifndef __has_feature
#define __has_feature(feature) 0 /* NOLINT: GCC before 14 lacks it */
#endif
#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
#define RX_ARENA_IS_SANITIZED 1
#else
#define RX_ARENA_IS_SANITIZED 0
#endif

enum { RX_ARENA_ALIGNMENT = 8 };

/* For rx_arena_take: all that it does not do inline. */
void *rx_arena_take_slowly(rx_arena *arena, size_t bytes);

/* Room that is not zeroed, aligned for any of our types. Never NULL. */
static inline void *rx_arena_take(rx_arena *arena, size_t bytes) {
    if (RX_ARENA_IS_SANITIZED || bytes >= arena->left) {
        return rx_arena_take_slowly(arena, bytes);
    }
    size_t padded = (bytes + RX_ARENA_ALIGNMENT - 1) / RX_ARENA_ALIGNMENT * RX_ARENA_ALIGNMENT;
    arena->left -= padded;
    arena->next += padded;
    return arena->next - padded;
}

static inline size_t rx_bytes_of_items(size_t count, size_t size) {
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2) {
        rx_out_of_memory();
    }
    return bytes;
}

/* Zeroed room for `count` items of `size` bytes. */
static inline void *rx_arena_alloc(rx_arena *arena, size_t count, size_t size) {
    size_t bytes = rx_bytes_of_items(count, size);
    return memset(rx_arena_take(arena, bytes), 0, bytes);
}

static inline void *rx_arena_copy(rx_arena *arena, const void *items, size_t count, size_t size) {
    size_t bytes = rx_bytes_of_items(count, size);
    void *copy = rx_arena_take(arena, bytes);
    return count ? memcpy(copy, items, bytes) : copy;
}

/* The bytes that it has taken from the heap. */
size_t rx_arena_size(const rx_arena *arena);
/* Frees what was allocated since `earlier`, a copy of the arena as it was then. */
void rx_arena_rewind(rx_arena *arena, rx_arena earlier);
/* Frees all that was allocated. The arena can be used again. */
void rx_arena_free(rx_arena *arena);

#define RX_NEW(arena, type) ((type *)rx_arena_alloc(arena, 1, sizeof(type)))
#define RX_NEW_ARRAY(arena, type, count) ((type *)rx_arena_alloc(arena, count, sizeof(type)))

/* A growable array in an arena; zeroed, it is empty. Growing moves the items. */
#define RX_VECTOR(type)                                                                            \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses) */                                      \
        size_t count, capacity;                                                                    \
    }

/* Appends the last argument, which must not itself push to `vector`. */
#define RX_PUSH(arena, vector, ...)                                                                \
    do {                                                                                           \
        if ((vector).count == (vector).capacity) {                                                 \
            (vector).items =                                                                       \
                rx_arena_grow(arena, (vector).items, &(vector).capacity, sizeof *(vector).items);  \
        }                                                                                          \
        (vector).items[(vector).count] = (__VA_ARGS__);                                            \
        (vector).count++;                                                                          \
    } while (0)

/* For RX_PUSH: a copy of the full array `items` with a larger `*capacity`. */
void *rx_arena_grow(rx_arena *arena, const void *items, size_t *capacity, size_t size);

#endif
