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

const char *rx_python_version(rx_arena *arena, const char *root, const char *path,
                              const char *package) {
    rx_arena scratch = {0};
    rx_text version = rx_text_of("");
    for (const char *at = rx_path_parent(&scratch, path); at && !version.length;
         at = strcmp(at, root) == 0 ? NULL : rx_path_parent(&scratch, at)) {
        version = pinned(&scratch, at, package);
        for (const char *const *name = RX_NAMES(".venv", "venv"); !version.length && *name;
             name++) {
            version = installed(&scratch,
                                rx_format(&scratch, "%s/%s/lib/python*/site-packages", at, *name),
                                package);
        }
    }
    /* The file may be part of an installed package. */
    if (!version.length && root[1]) {
        version = installed(&scratch, rx_path_parent(&scratch, root), package);
    }
    const char *kept = version.length ? rx_text_copy(arena, version).data : NULL;
    rx_arena_free(&scratch);
    return kept;
}
