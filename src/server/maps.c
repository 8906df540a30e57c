#include "server/maps.h"

#include "schema/inspection.h"

typedef struct {
    rx_arena *arena;
    rx_nested_maps found;
    rx_text_map heights; /* of the values that have been entered, as aliases share them */
} walk;

static const rx_way *way_on(rx_arena *arena, const rx_way *before, rx_text key) {
    return rx_arena_copy(arena, &(rx_way){before, key, before->starts_at_root}, 1, sizeof *before);
}

static bool is_collection(const rx_value *value) {
    return rx_value_is(value, RX_VALUE_MAP) || rx_value_is(value, RX_VALUE_LIST);
}

/* Returns the height of the collection. A list within a list counts, but is not searched. */
static size_t enter(walk *w, const rx_value *value, const rx_way *way, bool is_searched) {
    uintptr_t identity[] = {(uintptr_t)value, is_searched};
    rx_text key = {(const char *)identity, sizeof identity};
    size_t *height = rx_text_map_get(&w->heights, key);
    if (height) {
        return *height;
    }
    height = RX_NEW(w->arena, size_t);
    *height = 1;
    rx_text_map_put(w->arena, &w->heights, key, height);
    bool is_map = rx_value_is(value, RX_VALUE_MAP);
    if (is_map && is_searched) {
        RX_PUSH(w->arena, w->found.maps, (rx_nested_map){value, way});
    }
    for (size_t i = 0; i < rx_value_count(value); i++) {
        const rx_value *child = rx_value_at(value, i);
        if (is_collection(child)) {
            rx_text name = is_map ? rx_value_text(rx_value_key_at(value, i))
                                  : rx_text_of(rx_format(w->arena, "%zu", i));
            size_t below = enter(w, child, way_on(w->arena, way, name),
                                 is_searched && (is_map || rx_value_is(child, RX_VALUE_MAP)));
            *height = below >= *height ? below + 1 : *height;
        }
    }
    return *height;
}

/* The list grows while it is read, so references in what they lead to are followed too. */
static void follow_references(walk *w, const rx_schema_query *query) {
    rx_inspection inspection = {
        .arena = w->arena, .query = query, .resolver = rx_resolver_for(w->arena, query->root)};
    for (size_t i = 0; i < w->found.maps.count; i++) {
        rx_link link = rx_follow(&inspection, rx_value_get(w->found.maps.items[i].map, "$ref"));
        if (rx_value_is(link.schema, RX_VALUE_MAP)) {
            rx_way *start = RX_NEW(w->arena, rx_way);
            *start = (rx_way){NULL, link.pointer, true};
            enter(w, link.schema, start, true);
        }
    }
}

rx_nested_maps rx_list_maps(rx_arena *arena, const rx_schema_query *query) {
    static const rx_way start = {NULL, {"", 0}, false};
    walk w = {.arena = arena};
    if (rx_value_is(query->schema, RX_VALUE_MAP)) {
        w.found.depth = enter(&w, query->schema, &start, true);
    }
    if (query->root && query->root != query->schema) {
        follow_references(&w, query);
    }
    return w.found;
}

static void add_way(rx_buffer *pointer, const rx_way *way) {
    if (way->before) {
        add_way(pointer, way->before);
        rx_add_pointer_step(pointer, way->key);
    } else {
        rx_buffer_add(pointer, way->key);
    }
}

rx_text rx_pointer_in(rx_arena *arena, const rx_nested_map *nested, const rx_value *key) {
    rx_buffer pointer = {0};
    add_way(&pointer, nested->way);
    if (key) {
        rx_add_pointer_step(&pointer, rx_value_text(key));
    }
    return rx_buffer_finish(&pointer, arena);
}
