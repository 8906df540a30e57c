#include "report/path.h"

#include <limits.h>
#include <string.h>
#include <unistd.h>

#include "base/buffer.h"

#define KEPT_IN_URI "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~/"

static const char *below_working_directory(const char *path) {
    char directory[PATH_MAX];
    if (*path != '/' || !getcwd(directory, sizeof directory)) {
        return path;
    }
    size_t length = strlen(directory);
    return strncmp(path, directory, length) == 0 && path[length] == '/' ? path + length + 1 : path;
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
    return clean.length ? below_working_directory(rx_buffer_finish(&clean, arena).data) : path;
}

const char *rx_path_uri(rx_arena *arena, const char *path) {
    const char *portable = rx_portable_path(arena, path);
    rx_buffer uri = {0};
    rx_buffer_add_string(&uri, *portable == '/' ? "file://" : "");
    for (const char *byte = portable; *byte; byte++) {
        rx_buffer_format(&uri, strchr(KEPT_IN_URI, *byte) ? "%c" : "%%%02X", (unsigned char)*byte);
    }
    return rx_buffer_finish(&uri, arena).data;
}
