#include "project/python_versions.h"

#include <glob.h>

#include "project/filesystem/path.h"
#include "project/pin_files.h"

static rx_text pinned(rx_arena *arena, const char *directory, const char *package) {
    const char *const *names = RX_NAMES("uv.lock", "poetry.lock", "pdm.lock", "requirements.txt");
    for (; *names; names++) {
        rx_pins pins = {0};
        rx_input_error error;
        if (rx_directory_has(directory, *names)) {
            rx_read_pins(arena, rx_path_join(arena, directory, *names), &pins, &error);
        }
        for (size_t i = 0; i < pins.count; i++) {
            if (rx_text_is(pins.items[i].name, package) && pins.items[i].version.length) {
                return pins.items[i].version;
            }
        }
    }
    return rx_text_of("");
}

/* `packages` is a pattern for the directories that packages are installed in. */
static rx_text installed(rx_arena *arena, const char *packages, const char *package) {
    glob_t found;
    rx_text version = rx_text_of("");
    if (glob(rx_format(arena, "%s/%s-*.dist-info", packages, package), 0, NULL, &found) == 0) {
        rx_text name = rx_text_of(strrchr(found.gl_pathv[0], '/') + 1);
        version = rx_text_copy(
            arena, rx_text_slice(name, strlen(package) + 1, name.length - strlen(".dist-info")));
        globfree(&found);
    }
    return version;
}

static rx_text found_in(rx_arena *arena, const char *directory, const char *package) {
    rx_text version = pinned(arena, directory, package);
    for (const char *const *name = RX_NAMES(".venv", "venv"); !version.length && *name; name++) {
        version = installed(
            arena, rx_format(arena, "%s/%s/lib/python*/site-packages", directory, *name), package);
    }
    return version;
}

/* A lock file may be large, and lies above many directories. */
static const char *remembered(rx_code_base *base, const char *directory, const char *package,
                              rx_text (*find)(rx_arena *, const char *, const char *)) {
    rx_arena scratch = {0};
    rx_text key =
        rx_text_of(rx_format(&scratch, "version %d %s %s", find == installed, package, directory));
    const char *version = rx_text_map_get(&base->memo, key);
    if (!version) {
        version = rx_text_copy(&base->arena, find(&scratch, directory, package)).data;
        rx_text_map_put(&base->arena, &base->memo, key, (void *)version);
    }
    rx_arena_free(&scratch);
    return version;
}

const char *rx_python_version(rx_code_base *base, const char *path, const char *package) {
    rx_arena scratch = {0};
    const char *version = "";
    for (const char *at = rx_path_parent(&scratch, path); at && !*version;
         at = strcmp(at, base->root) == 0 ? NULL : rx_path_parent(&scratch, at)) {
        version = remembered(base, at, package, found_in);
    }
    /* The file may be part of an installed package. */
    if (!*version && base->root[1]) {
        version = remembered(base, rx_path_parent(&scratch, base->root), package, installed);
    }
    rx_arena_free(&scratch);
    return *version ? version : NULL;
}
