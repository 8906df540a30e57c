#include "project/shared_dialects.h"

/* Each new name copies the others. */
enum { MOST_NAMES = 100 };

typedef struct {
    rx_text name;
    const rx_dialect *dialect;
} named_dialect;

struct rx_shared_dialects {
    rx_arena *arena;
    const rx_dialect_finder *finder;
    RX_VECTOR(named_dialect) all;
    rx_text_map found; /* is replaced, and never changed */
    bool has_defaults;
};

static void add(rx_shared_dialects *shared, rx_text name, const rx_dialect *dialect) {
    RX_PUSH(shared->arena, shared->all,
            (named_dialect){rx_text_copy(shared->arena, name), dialect});
    shared->found = (rx_text_map){0};
    for (size_t i = 0; i < shared->all.count; i++) {
        named_dialect next = shared->all.items[i];
        rx_text_map_put(shared->arena, &shared->found, next.name, (void *)next.dialect);
    }
}

rx_shared_dialects *rx_share_dialects(rx_shared_dialect_sets *sets, rx_dialect_finder *finder) {
    uintptr_t key = (uintptr_t)finder;
    rx_shared_dialects *shared = rx_text_map_get(&sets->by_finder, RX_BYTES_OF(key));
    if (shared) {
        return shared->has_defaults ? shared : NULL;
    }
    shared = RX_NEW(sets->arena, rx_shared_dialects);
    *shared = (rx_shared_dialects){.arena = sets->arena, .finder = finder, .has_defaults = true};
    rx_text_map_put(sets->arena, &sets->by_finder, RX_BYTES_OF(key), shared);
    for (int context = 0; shared->has_defaults && context < RX_CONTEXT_COUNT; context++) {
        rx_text name = rx_text_of(rx_context_default_source((rx_context)context));
        const char *notice = NULL;
        const rx_dialect *dialect = rx_registry_find(finder->registry, sets->arena, name, &notice);
        shared->has_defaults = !notice;
        add(shared, name, dialect);
    }
    return shared->has_defaults ? shared : NULL;
}

bool rx_share_dialect(rx_shared_dialects *shared, rx_text name) {
    const rx_dialect *dialect = rx_text_map_get(&shared->finder->found, name);
    bool is_new =
        dialect && shared->all.count < MOST_NAMES && !rx_text_map_get(&shared->found, name);
    if (is_new) {
        add(shared, name, dialect);
    }
    return is_new;
}

rx_dialect_finder rx_shared_finder(const rx_shared_dialects *shared, rx_arena *arena) {
    return (rx_dialect_finder){.arena = arena, .found = shared->found};
}
