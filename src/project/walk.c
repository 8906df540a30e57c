/* Walks directories in an order that is the same on every machine. */
#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/text_map.h"
#include "extract/code.h"
#include "extract/file.h"
#include "project/gitignore.h"
#include "project/path.h"

typedef struct {
    const rx_inventory_client *client;
    rx_arena arena;
    rx_text_map entered; /* by device and inode */
} walk;

typedef struct {
    const char *shown; /* "" for the working directory */
    const char *absolute;
} place;

static void report(const walk *w, const char *path, int error) {
    rx_tell_error(w->client, &(rx_input_error){.path = path, .cause = strerror(error)});
}

static int is_not_hidden(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

static int by_bytes(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

static bool holds_installed_packages(const char *path, const char *name) {
    return RX_TEXT_IS_ANY(rx_text_of(name), "node_modules", "site-packages", "dist-packages",
                          "__pypackages__") ||
           rx_directory_has(path, "pyvenv.cfg") || rx_directory_has(path, "conda-meta");
}

static bool is_wanted(const walk *w, const char *absolute, bool is_directory) {
    return !w->client->wants || w->client->wants(w->client->user, absolute, is_directory);
}

static void visit_directory(walk *w, place at, const struct stat *status,
                            const rx_ignores *ignores);

static void visit_child(walk *w, rx_arena *scratch, place parent, const char *name,
                        const rx_ignores *ignores) {
    place at = {rx_path_join(scratch, parent.shown, name),
                rx_path_join(scratch, parent.absolute, name)};
    struct stat status;
    int error = stat(at.shown, &status) == 0 ? 0 : errno;
    bool is_directory = !error && S_ISDIR(status.st_mode);
    /* A broken link to something that we would not read is no loss. */
    bool is_unknown = error && error != ENOENT && error != ELOOP;
    bool matters = is_directory ? !holds_installed_packages(at.shown, name)
                                : is_unknown || rx_is_document_file(name) || rx_is_code_file(name);
    if (!matters || rx_is_ignored(ignores, at.absolute, is_directory) ||
        !is_wanted(w, at.absolute, is_directory)) {
        return;
    }
    if (error) {
        report(w, at.shown, error);
    } else if (is_directory) {
        visit_directory(w, at, &status, rx_ignores_enter(scratch, ignores, at.absolute));
    } else if (S_ISREG(status.st_mode)) {
        rx_read_file(w->client, at.shown, false);
    }
}

static void visit_directory(walk *w, place at, const struct stat *status,
                            const rx_ignores *ignores) {
    uintmax_t identity[] = {(uintmax_t)status->st_dev, (uintmax_t)status->st_ino};
    if (!rx_text_map_put(&w->arena, &w->entered, RX_BYTES_OF(identity), NULL)) {
        return;
    }
    const char *path = *at.shown ? at.shown : ".";
    struct dirent **children = NULL;
    int count = scandir(path, &children, is_not_hidden, by_bytes);
    if (count < 0) {
        report(w, path, errno);
        return;
    }
    for (int i = 0; i < count; i++) {
        rx_arena scratch = {0};
        visit_child(w, &scratch, at, children[i]->d_name, ignores);
        rx_arena_free(&scratch);
        free(children[i]);
    }
    free(children);
}

void rx_inventory_read(const rx_inventory_client *client, const char *path) {
    walk w = {.client = client};
    struct stat status;
    if (stat(path, &status) != 0) {
        report(&w, path, errno);
        return;
    }
    const char *absolute = rx_path_absolute(&w.arena, path);
    if (S_ISDIR(status.st_mode)) {
        place at = {RX_TEXT_IS_ANY(rx_text_of(path), ".", "./") ? "" : path, absolute};
        visit_directory(&w, at, &status, rx_ignores_for(&w.arena, absolute));
    } else if (is_wanted(&w, S_ISREG(status.st_mode) ? absolute : NULL, false)) {
        rx_read_file(client, path, true);
    }
    rx_arena_free(&w.arena);
}
