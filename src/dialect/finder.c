#include "dialect/finder.h"

#include <string.h>

#include "cli/console.h"
#include "project/pins.h"

#define DEFAULT_TARGETS "xgrammar,guidance,outlines"

bool rx_finder_open(rx_dialect_finder *finder, rx_arena *arena, const rx_options *options) {
    const char *error = NULL;
    *finder = (rx_dialect_finder){
        .arena = arena,
        .registry = rx_registry_load(arena, options->dialect_directories.items,
                                     options->dialect_directories.count, &error),
    };
    if (finder->registry) {
        error = options->pins ? rx_apply_pins(finder, options->pins) : NULL;
    }
    if (error) {
        rx_print_error(error);
    }
    return !error;
}

const rx_dialect *rx_finder_find(rx_dialect_finder *finder, rx_text name, const char **error) {
    const rx_dialect *dialect = rx_text_map_get(&finder->found, name);
    if (dialect) {
        return dialect;
    }
    const char *message = NULL;
    dialect = rx_registry_find(finder->registry, finder->arena, name, &message);
    if (!dialect) {
        *error = message;
        return NULL;
    }
    if (message) {
        rx_print_notice(message);
        rx_text_map_put(finder->arena, &finder->stand_ins,
                        rx_text_of(rx_dialect_describe(dialect)->id), (void *)message);
    }
    rx_text_map_put(finder->arena, &finder->found, name, (void *)dialect);
    return dialect;
}

const char *rx_finder_find_list(rx_dialect_finder *finder, const char *names, rx_dialects *list) {
    const char *rest = names;
    do {
        rest += strspn(rest, " ");
        rx_text name = {rest, strcspn(rest, ",")};
        rest += name.length;
        while (rx_text_ends_with(name, " ")) {
            name.length--;
        }
        if (!name.length) {
            return rx_format(finder->arena, "a name is missing in '%s'", names);
        }
        const char *error = NULL;
        const rx_dialect *dialect = rx_finder_find(finder, name, &error);
        if (!dialect) {
            return error;
        }
        RX_PUSH(finder->arena, *list, dialect);
    } while (*rest++ == ',');
    return NULL;
}

const char *rx_finder_default_targets(rx_dialect_finder *finder, rx_dialects *list) {
    if (!finder->pinned_server) {
        return rx_finder_find_list(finder, DEFAULT_TARGETS, list);
    }
    const char *error = NULL;
    const rx_dialect *server = rx_finder_find(finder, rx_text_of(finder->pinned_server), &error);
    size_t count = 0;
    const rx_dialect *const *backends = server ? rx_server_backends(server, &count) : NULL;
    for (size_t i = 0; i < count; i++) {
        RX_PUSH(finder->arena, *list, backends[i]);
    }
    return error;
}
