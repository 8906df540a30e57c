#include "base/table.h"

#include "base/memory.h"

enum { FIRST_CAPACITY = 64, SMALL = 4096 };

struct rx_table_slot {
    rx_key key;
    uint32_t value;
};

static inline struct rx_table_slot *find(const rx_table *table, rx_key key) {
    size_t mask = table->capacity - 1;
    uint64_t hash = rx_hash_add(rx_hash_add(key.a, key.b), key.c);
    for (size_t i = rx_hash_finish(hash);; i++) {
        struct rx_table_slot *slot = &table->slots[i & mask];
        if (!slot->value ||
            (slot->key.a == key.a && slot->key.b == key.b && slot->key.c == key.c)) {
            return slot;
        }
    }
}

static void grow(rx_table *table) {
    rx_table old = *table;
    table->capacity = old.capacity ? old.capacity * (old.capacity < SMALL ? 4 : 2) : FIRST_CAPACITY;
    table->slots = rx_calloc(table->capacity, sizeof *table->slots);
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.slots[i].value) {
            *find(table, old.slots[i].key) = old.slots[i];
        }
    }
    rx_free(old.slots);
}

uint32_t rx_table_get(const rx_table *table, rx_key key) {
    return table->count ? find(table, key)->value : 0;
}

uint32_t *rx_table_place(rx_table *table, rx_key key) {
    if (table->count * 2 >= table->capacity) {
        grow(table);
    }
    struct rx_table_slot *slot = find(table, key);
    table->count += !slot->value;
    slot->key = key;
    return &slot->value;
}

bool rx_table_put(rx_table *table, rx_key key, uint32_t value) {
    uint32_t *place = rx_table_place(table, key);
    bool is_new = !*place;
    *place = value;
    return is_new;
}

void rx_table_free(rx_table *table) {
    rx_free(table->slots);
    *table = (rx_table){0};
}
