#include "base/text_map.h"

#include <string.h>

#include "base/table.h"

enum { FIRST_CAPACITY = 16 }; /* a power of two */

typedef struct rx_text_map_entry {
    struct rx_text_map_entry *next;
    void *value;
    uint32_t hash, length;
    char key[];
} entry;

/* Eight bytes at a time, so it differs between machines; no order depends on it. */
static inline uint32_t hash_of(rx_text key) {
    uint64_t hash = key.length;
    uint64_t word = 0;
    size_t at = 0;
    for (; at + sizeof word <= key.length; at += sizeof word) {
        memcpy(&word, key.data + at, sizeof word);
        hash = rx_hash_add(hash, word);
    }
    for (word = 0; at < key.length; at++) {
        word = word << 8 | (unsigned char)key.data[at];
    }
    return rx_hash_finish(rx_hash_add(rx_hash_add(hash, word), 0));
}

static inline entry *find(const rx_text_map *map, rx_text key, uint32_t hash) {
    entry *found = map->capacity ? map->buckets[hash & (map->capacity - 1)] : NULL;
    while (found &&
           !(found->hash == hash && rx_text_equal((rx_text){found->key, found->length}, key))) {
        found = found->next;
    }
    return found;
}

static void link_entry(rx_text_map *map, entry *added) {
    entry **bucket = &map->buckets[added->hash & (map->capacity - 1)];
    added->next = *bucket;
    *bucket = added;
}

static void grow(rx_arena *arena, rx_text_map *map) {
    rx_text_map old = *map;
    map->capacity = old.capacity ? old.capacity * 2 : FIRST_CAPACITY;
    map->buckets = RX_NEW_ARRAY(arena, entry *, map->capacity);
    for (size_t i = 0; i < old.capacity; i++) {
        while (old.buckets[i]) {
            entry *moved = old.buckets[i];
            old.buckets[i] = moved->next;
            link_entry(map, moved);
        }
    }
}

void *rx_text_map_get(const rx_text_map *map, rx_text key) {
    const entry *found = find(map, key, hash_of(key));
    return found ? found->value : NULL;
}

static entry *find_or_add(rx_arena *arena, rx_text_map *map, rx_text key) {
    uint32_t hash = hash_of(key);
    entry *found = find(map, key, hash);
    if (found) {
        return found;
    }
    if (map->count == map->capacity) {
        grow(arena, map);
    }
    entry *added = rx_arena_alloc(arena, 1, sizeof *added + key.length);
    added->hash = hash;
    added->length = (uint32_t)key.length;
    if (key.length) {
        memcpy(added->key, key.data, key.length);
    }
    link_entry(map, added);
    map->count++;
    return added;
}

bool rx_text_map_put(rx_arena *arena, rx_text_map *map, rx_text key, void *value) {
    size_t count = map->count;
    find_or_add(arena, map, key)->value = value;
    return map->count > count;
}

const void *rx_text_map_keep(rx_arena *arena, rx_text_map *map, rx_text key) {
    return find_or_add(arena, map, key)->key;
}
