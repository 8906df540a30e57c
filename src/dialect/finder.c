#include "dialect/finder.h"

#include <string.h>

const rx_dialect *rx_finder_find(rx_dialect_finder *finder, rx_text name, const char **error) {
    const rx_dialect *dialect = rx_text_map_get(&finder->found, name);
    if (dialect) {
        return dialect;
    }
    if (!finder->registry) {
        finder->unknown = rx_text_copy(finder->arena, name);
        *error = "this dialect has not been loaded";
        return NULL;
    }
    const char *message = NULL;
    dialect = rx_registry_find(finder->registry, finder->arena, name, &message);
    if (!dialect) {
        *error = message;
        return NULL;
    }
    if (message) {
        RX_PUSH(finder->arena, *finder->notices, message);
        rx_text_map_put(finder->arena, &finder->stand_ins,
                        rx_text_of(rx_dialect_describe(dialect)->id), (void *)message);
    }
    rx_text_map_put(finder->arena, &finder->found, name, (void *)dialect);
    return dialect;
}

const rx_dialect *rx_finder_default_source(rx_dialect_finder *finder, rx_context context) {
    const char *error = NULL;
    return rx_finder_find(finder, rx_text_of(rx_context_default_source(context)), &error);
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
