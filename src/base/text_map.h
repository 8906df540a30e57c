/* A hash table from byte strings to pointers. */
#ifndef RX_BASE_TEXT_MAP_H
#define RX_BASE_TEXT_MAP_H

#include "base/text.h"

/* A zeroed map is empty. It lives in an arena, and copies its keys there. */
typedef struct {
    struct rx_text_map_entry **buckets;
    size_t count, capacity;
} rx_text_map;

/* NULL if `key` is absent. */
void *rx_text_map_get(const rx_text_map *map, rx_text key);
/* Adds `key` or replaces its value. Returns whether the key is new. */
bool rx_text_map_put(rx_arena *arena, rx_text_map *map, rx_text key, void *value);
/* The map's own copy of `key`, which is added without a value if it is new. It is aligned as a
 * pointer is. */
const void *rx_text_map_keep(rx_arena *arena, rx_text_map *map, rx_text key);

#endif
