#include "project/pins.h"

#include "project/pin_files.h"

typedef struct {
    rx_text name;
    const char *server; /* its name, if the package is one */
    const rx_pin *exact, *loose;
} package;

typedef RX_VECTOR(package) packages;

static package *find_package(const packages *ours, rx_text name) {
    for (size_t i = 0; i < ours->count; i++) {
        if (rx_text_equal(ours->items[i].name, name)) {
            return &ours->items[i];
        }
    }
    return NULL;
}

static rx_text package_name(rx_arena *arena, const rx_dialect_info *info) {
    const char *written = info->aliases.count ? info->aliases.items[0] : info->name;
    return rx_normalise_package(arena, rx_text_of(written));
}

static void add_package(rx_arena *arena, packages *ours, const rx_dialect_info *info,
                        bool is_server) {
    rx_text name = package_name(arena, info);
    if (!find_package(ours, name)) {
        RX_PUSH(arena, *ours, (package){.name = name, .server = is_server ? info->name : NULL});
    }
}

static packages list_packages(const rx_dialect_finder *finder) {
    packages ours = {0};
    for (size_t i = 0; i < rx_registry_server_count(finder->registry); i++) {
        add_package(finder->arena, &ours, rx_registry_server_at(finder->registry, i), true);
    }
    for (size_t i = 0; i < rx_registry_count(finder->registry); i++) {
        const rx_dialect_info *info = rx_dialect_describe(rx_registry_at(finder->registry, i));
        if (info->is_backend && info->version && !info->is_own_server) {
            add_package(finder->arena, &ours, info, false);
        }
    }
    return ours;
}

static void notice_at(rx_dialect_finder *finder, const rx_pin *pin, const char *message) {
    RX_PUSH(
        finder->arena, *finder->notices,
        rx_input_error_text(finder->arena, &(rx_input_error){pin->path, pin->position, message}));
}

/* Markers are not evaluated, as the server is seldom this machine. */
static void take(rx_dialect_finder *finder, package *into, const rx_pin *pin) {
    if (!pin->version.length) {
        into->loose = into->loose ? into->loose : pin;
    } else if (!into->exact) {
        into->exact = pin;
    } else if (!rx_text_equal(into->exact->version, pin->version)) {
        notice_at(finder, pin,
                  rx_format(finder->arena, "%s is pinned again, to %.*s; using the first pin, %.*s",
                            into->name.data, RX_TEXT_ARGS(pin->version),
                            RX_TEXT_ARGS(into->exact->version)));
    }
}

/* A pin in the `pinned_by` of a profile gives that profile's version to its package, unless the
 * package has another pin. */
static void take_for_profile(rx_arena *arena, packages *ours, const rx_dialect_info *info,
                             const rx_pins *pins) {
    package *into = find_package(ours, package_name(arena, info));
    for (size_t i = 0; into && info->version && info->pinned_by.count && i < pins->count; i++) {
        const rx_pin *pin = &pins->items[i];
        rx_text release = {pin->version.data, rx_text_find(pin->version, "+")};
        const char *written =
            rx_format(arena, "%.*s==%.*s", RX_TEXT_ARGS(pin->name), RX_TEXT_ARGS(release));
        if ((!into->exact || into->exact == pin) &&
            rx_strings_contain(&info->pinned_by, rx_text_of(written))) {
            rx_pin *own = rx_arena_copy(arena, pin, 1, sizeof *pin);
            own->version = rx_text_of(info->version);
            into->exact = own;
        }
    }
}

static const char *pins_nothing(rx_arena *arena, const char *path, const packages *ours) {
    rx_buffer message = {0};
    rx_buffer_format(&message, "%s: pins none of", path);
    for (size_t i = 0; i < ours->count; i++) {
        rx_buffer_format(&message, "%s %s",
                         !i                    ? ""
                         : i + 1 < ours->count ? ","
                                               : " or",
                         ours->items[i].name.data);
    }
    rx_buffer_add_string(&message, "; give the output of 'pip freeze' on the server, or its "
                                   "uv.lock or poetry.lock");
    return rx_buffer_finish(&message, arena).data;
}

static const char *apply_pins(rx_dialect_finder *finder, const char *path) {
    rx_arena *arena = finder->arena;
    rx_pins pins = {0};
    rx_input_error error;
    if (!rx_read_pins(arena, path, &pins, &error)) {
        return rx_input_error_text(arena, &error);
    }
    packages ours = list_packages(finder);
    for (size_t i = 0; i < pins.count; i++) {
        package *known = find_package(&ours, pins.items[i].name);
        if (known) {
            take(finder, known, &pins.items[i]);
        }
    }
    for (size_t i = 0; i < rx_registry_count(finder->registry); i++) {
        take_for_profile(arena, &ours, rx_dialect_describe(rx_registry_at(finder->registry, i)),
                         &pins);
    }
    bool pins_any = false;
    for (size_t i = 0; i < ours.count; i++) {
        const package *next = &ours.items[i];
        if (next->exact) {
            pins_any = true;
            rx_registry_pin(finder->registry, next->name, next->exact->version);
            finder->pinned_server = next->server ? next->server : finder->pinned_server;
        } else if (next->loose) {
            notice_at(
                finder, next->loose,
                rx_format(
                    arena,
                    "%s has no exact version here, and a range is not a pin; write %s==VERSION",
                    next->name.data, next->name.data));
        }
    }
    finder->has_pins = pins_any;
    return pins_any ? NULL : pins_nothing(arena, path, &ours);
}

const char *rx_open_finder(rx_dialect_finder *finder, const char *const *directories, size_t count,
                           const char *pins) {
    const char *error = NULL;
    finder->registry = rx_registry_load(finder->arena, directories, count, &error);
    return finder->registry && pins ? apply_pins(finder, pins) : error;
}
