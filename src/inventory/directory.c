/* Walks directories in an order that is the same on every machine. */
#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "document/text_map.h"
#include "inventory/file.h"

typedef struct {
    const rx_inventory_client *client;
    rx_arena arena;
    rx_text_map entered; /* by device and inode */
    bool found_any;
} walk;

static void report(walk *w, const char *path, const char *cause) {
    w->client->on_error(w->client->user, &(rx_input_error){.path = path, .cause = cause});
    w->found_any = true;
}

static int is_not_hidden(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

static int by_bytes(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

static void visit_directory(walk *w, const char *path, const struct stat *status);

static void visit_child(walk *w, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        /* A broken link to something that we would not read is no loss. */
        if (rx_has_known_extension(path) || (errno != ENOENT && errno != ELOOP)) {
            report(w, path, strerror(errno));
        }
    } else if (S_ISDIR(status.st_mode)) {
        visit_directory(w, path, &status);
    } else if (S_ISREG(status.st_mode) && rx_has_known_extension(path)) {
        w->found_any = true;
        rx_read_file(w->client, path, false);
    }
}

static void visit_directory(walk *w, const char *path, const struct stat *status) {
    uintmax_t identity[] = {(uintmax_t)status->st_dev, (uintmax_t)status->st_ino};
    if (!rx_text_map_put(&w->arena, &w->entered, (rx_text){(const char *)identity, sizeof identity},
                         NULL)) {
        return;
    }
    struct dirent **children = NULL;
    int count = scandir(path, &children, is_not_hidden, by_bytes);
    if (count < 0) {
        report(w, path, strerror(errno));
        return;
    }
    const char *separator = rx_text_ends_with(rx_text_of(path), "/") ? "" : "/";
    for (int i = 0; i < count; i++) {
        rx_arena scratch = {0};
        visit_child(w, rx_format(&scratch, "%s%s%s", path, separator, children[i]->d_name));
        rx_arena_free(&scratch);
        free(children[i]);
    }
    free(children);
}

void rx_inventory_read(const rx_inventory_client *client, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISDIR(status.st_mode)) {
        rx_read_file(client, path, true);
        return;
    }
    walk w = {.client = client};
    visit_directory(&w, path, &status);
    if (!w.found_any) {
        report(&w, path, "this directory holds no JSON or YAML file");
    }
    rx_arena_free(&w.arena);
}
