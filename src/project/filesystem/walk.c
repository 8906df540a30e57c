/* For the kinds of directory entries. */
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#include "project/filesystem/walk.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "extract/dispatch/file.h"
#include "extract/dispatch/grammar_file.h"
#include "project/filesystem/gitignore.h"
#include "project/filesystem/path.h"

typedef struct rx_walk_level {
    struct rx_walk_level *outer;
    rx_arena arena;
    const char *shown, *absolute;
    const rx_ignores *ignores;
    struct dirent **children;
    int count, next;
    bool is_searchable; /* a child has been reached through it */
} level;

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

int rx_walk_enter(rx_walk_state *walk, const rx_walk_entry *directory) {
    uintmax_t identity[] = {(uintmax_t)directory->status.st_dev,
                            (uintmax_t)directory->status.st_ino, directory->is_only_counted};
    if (!rx_text_map_put(&walk->arena, &walk->entered, RX_BYTES_OF(identity), NULL)) {
        return 0;
    }
    level inner = {.outer = walk->level};
    inner.count = scandir(*directory->shown ? directory->shown : ".", &inner.children,
                          is_not_hidden, by_bytes);
    if (inner.count < 0) {
        return errno;
    }
    walk->level = rx_calloc(1, sizeof inner);
    inner.shown = rx_format(&inner.arena, "%s", directory->shown);
    inner.absolute = rx_format(&inner.arena, "%s", directory->absolute);
    inner.ignores = inner.outer
                        ? rx_ignores_enter(&inner.arena, inner.outer->ignores, inner.absolute)
                        : rx_ignores_for(&inner.arena, inner.absolute);
    *walk->level = inner;
    return 0;
}

static bool is_regular(const struct dirent *child) {
#ifdef DT_REG
    return child->d_type == DT_REG;
#else
    (void)child;
    return false;
#endif
}

/* Returns whether the child matters. */
static bool look_at(rx_walk_state *walk, level *parent, const struct dirent *child,
                    rx_walk_entry *entry) {
    const char *name = child->d_name;
    bool is_of_use = walk->takes_any_file || rx_is_document_file(name) || rx_is_code_file(name) ||
                     rx_is_grammar_file(name);
    bool is_plain = is_regular(child) && parent->is_searchable;
    if (is_plain && !is_of_use) {
        return false;
    }
    rx_arena *arena = &walk->entry_arena;
    *entry = (rx_walk_entry){.shown = rx_path_join(arena, parent->shown, name),
                             .absolute = rx_path_join(arena, parent->absolute, name),
                             .status.st_mode = S_IFREG,
                             .is_no_link = is_regular(child)};
    int error = entry->error =
        (is_plain && walk->needs_no_status) || stat(entry->shown, &entry->status) == 0 ? 0 : errno;
    parent->is_searchable |= !error;
    bool is_directory = !error && S_ISDIR(entry->status.st_mode);
    /* A broken link to something that we would not read is no loss. */
    bool is_unknown = error && error != ENOENT && error != ELOOP;
    bool is_known_kind = (error || S_ISREG(entry->status.st_mode)) && is_of_use;
    bool matters =
        is_directory ? !holds_installed_packages(entry->shown, name) : is_unknown || is_known_kind;
    return matters && !rx_is_ignored(parent->ignores, entry->absolute, is_directory);
}

bool rx_walk_next(rx_walk_state *walk, rx_walk_entry *entry) {
    for (level *at = walk->level; at; at = walk->level) {
        rx_arena_free(&walk->entry_arena);
        if (at->next == at->count) {
            walk->level = at->outer;
            rx_arena_free(&at->arena);
            free((void *)at->children);
            free(at);
            continue;
        }
        struct dirent *child = at->children[at->next++];
        bool matters = look_at(walk, at, child, entry);
        free(child);
        if (matters) {
            return true;
        }
    }
    rx_arena_free(&walk->arena);
    *walk = (rx_walk_state){0};
    return false;
}
