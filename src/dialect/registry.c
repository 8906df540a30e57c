#include "dialect/registry.h"

#include <stdlib.h>
#include <string.h>

#include "dialect/catalog.h"
#include "dialect/version.h"

rx_registry *rx_registry_load(rx_arena *arena, const char *const *directories, size_t count,
                              const char **error) {
    rx_registry *registry = RX_NEW(arena, rx_registry);
    registry->catalog = RX_NEW(arena, rx_catalog);
    registry->catalog->arena = arena;
    return rx_catalog_open(registry->catalog, directories, count, error) ? registry : NULL;
}

rx_registry *rx_registry_fork(rx_arena *arena, const rx_registry *registry) {
    const rx_catalog *original = registry->catalog;
    size_t count = original->profiles.count;
    rx_catalog *catalog = RX_NEW(arena, rx_catalog);
    *catalog = (rx_catalog){
        .arena = arena,
        .profiles = {rx_arena_copy(arena, original->profiles.items, count, sizeof(rx_profile)),
                     count, count}};
    return rx_arena_copy(arena, &(rx_registry){catalog}, 1, sizeof(rx_registry));
}

const char *rx_registry_validate(const rx_registry *registry) {
    rx_catalog *catalog = registry->catalog;
    const char *error = NULL;
    for (size_t i = 0; !error && i < catalog->profiles.count; i++) {
        rx_catalog_load(catalog, &catalog->profiles.items[i], &error);
    }
    return error;
}

static int compare_dialects(const void *left, const void *right) {
    const rx_dialect_info *a = &(*(const rx_dialect *const *)left)->info;
    const rx_dialect_info *b = &(*(const rx_dialect *const *)right)->info;
    int order = a->is_backend - b->is_backend;
    order = order ? order : strcmp(a->name, b->name);
    return order ? order : rx_version_compare(a->version, b->version);
}

static const rx_dialects *listing(rx_catalog *catalog, bool of_servers) {
    rx_dialects *list = of_servers ? &catalog->servers : &catalog->dialects;
    if (list->count > 0) {
        return list;
    }
    for (size_t i = 0; i < catalog->profiles.count; i++) {
        rx_profile *profile = &catalog->profiles.items[i];
        const char *error = NULL;
        if (!profile->is_replaced && profile->is_server == of_servers &&
            rx_catalog_load(catalog, profile, &error)) {
            RX_PUSH(catalog->arena, *list, profile->dialect);
        }
    }
    if (list->count > 1) {
        qsort((void *)list->items, list->count, sizeof(const rx_dialect *), compare_dialects);
    }
    return list;
}

size_t rx_registry_count(const rx_registry *registry) {
    return listing(registry->catalog, false)->count;
}

const rx_dialect *rx_registry_at(const rx_registry *registry, size_t index) {
    return listing(registry->catalog, false)->items[index];
}

size_t rx_registry_server_count(const rx_registry *registry) {
    return listing(registry->catalog, true)->count;
}

const rx_dialect_info *rx_registry_server_at(const rx_registry *registry, size_t index) {
    return &rx_registry_server_profile(registry, index)->info;
}

const rx_dialect *rx_registry_server_profile(const rx_registry *registry, size_t index) {
    return listing(registry->catalog, true)->items[index];
}
