/* Region allocation: everything taken from an arena is freed with it. */
#ifndef RX_BASE_ARENA_H
#define RX_BASE_ARENA_H

#include <stddef.h>

/* A zeroed arena is empty and ready for use. */
typedef struct {
    struct rx_arena_block *block;
    size_t used;
} rx_arena;

/* Zeroed room for `count` items of `size` bytes, aligned for any of our types. Never NULL. */
void *rx_arena_alloc(rx_arena *arena, size_t count, size_t size);
void *rx_arena_copy(rx_arena *arena, const void *items, size_t count, size_t size);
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
