#include "project/filesystem/path.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/buffer.h"

const char *rx_path_join(rx_arena *arena, const char *directory, const char *name) {
    size_t start = *name == '/' ? 0 : strlen(directory);
    size_t slashes = start && directory[start - 1] != '/';
    size_t size = strlen(name) + 1;
    char *path = RX_NEW_ARRAY(arena, char, start + slashes + size);
    memcpy(path, directory, start); /* NOLINT(bugprone-not-null-terminated-result) */
    path[start] = '/';
    memcpy(path + start + slashes, name, size);
    return path;
}

const char *rx_path_real(rx_arena *arena, const char *path) {
    char *real = realpath(path, NULL);
    const char *copy = rx_string_copy(arena, real);
    free(real);
    return copy;
}

/* A link to a file belongs where the link is. */
const char *rx_path_absolute(rx_arena *arena, const char *path) {
    struct stat status;
    const char *real =
        stat(path, &status) == 0 && S_ISDIR(status.st_mode) ? rx_path_real(arena, path) : NULL;
    if (real) {
        return real;
    }
    if (RX_TEXT_IS_ANY(rx_text_of(path), ".", "/")) {
        return "/";
    }
    const char *slash = strrchr(path, '/');
    const char *parent = !slash ? "." : rx_path_parent(arena, path);
    return rx_path_join(arena, rx_path_absolute(arena, parent), slash ? slash + 1 : path);
}

const char *rx_path_parent(rx_arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    if (!slash || strcmp(path, "/") == 0) {
        return NULL;
    }
    return slash == path ? "/" : rx_text_copy(arena, (rx_text){path, (size_t)(slash - path)}).data;
}

const char *rx_path_below(const char *directory, const char *path) {
    size_t length = strcmp(directory, "/") == 0 ? 0 : strlen(directory);
    return strncmp(directory, path, length) == 0 && path[length] == '/' ? path + length + 1 : NULL;
}

const char *rx_portable_path(rx_arena *arena, const char *path) {
    rx_buffer clean = {0};
    for (const char *rest = path + strspn(path, "/"); *rest; rest += strspn(rest, "/")) {
        rx_text part = {rest, strcspn(rest, "/")};
        if (!rx_text_is(part, ".")) {
            rx_buffer_add_string(&clean, clean.length || *path == '/' ? "/" : "");
            rx_buffer_add(&clean, part);
        }
        rest += part.length;
    }
    path = clean.length ? rx_buffer_finish(&clean, arena).data : path;
    const char *here = *path == '/' ? rx_path_real(arena, ".") : NULL;
    const char *below = here && strcmp(here, "/") != 0 ? rx_path_below(here, path) : NULL;
    return below ? below : path;
}

bool rx_directory_has(const char *directory, const char *name) {
    rx_arena scratch = {0};
    struct stat status;
    bool exists = lstat(rx_path_join(&scratch, directory, name), &status) == 0;
    rx_arena_free(&scratch);
    return exists;
}
