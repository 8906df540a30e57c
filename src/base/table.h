/* A hash table from three numbers to a fourth. */
#ifndef RX_BASE_TABLE_H
#define RX_BASE_TABLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint32_t a, b, c;
} rx_key;

/* A zeroed table is empty. */
typedef struct {
    struct rx_table_slot *slots;
    size_t count, capacity;
} rx_table;

/* 0 if `key` is absent. */
uint32_t rx_table_get(const rx_table *table, rx_key key);
/* `value` is not 0. Returns whether `key` is new. */
bool rx_table_put(rx_table *table, rx_key key, uint32_t value);
/* Where the value of `key` is kept, until the table next changes. If that is 0, the key is new, and
 * the caller must store another value there. */
uint32_t *rx_table_place(rx_table *table, rx_key key);
void rx_table_free(rx_table *table);

static inline uint64_t rx_hash_add(uint64_t hash, uint64_t value) {
    return (hash << 32 ^ hash >> 32 ^ value) * 0x9E3779B97F4A7C15U;
}

/* The high half of a product is the well-mixed one. */
static inline uint32_t rx_hash_finish(uint64_t hash) {
    return (uint32_t)(hash >> 32);
}

#endif
