#include "project/code_bases.h"

#include "base/limits.h"
#include "base/memory.h"
#include "extract/dispatch/embedded_code.h"
#include "extract/dispatch/file.h"
#include "project/filesystem/file_kinds.h"
#include "project/filesystem/path.h"
#include "project/filesystem/walk.h"
#include "project/python_versions.h"

/* A keeper's cache may take this, and so many times the most that one file has added to it. Each
 * new one may take a little more, up to a bound, lest a project be read over and over. */
enum { KEPT_BYTES = 24 * 1024 * 1024, KEPT_GROWTHS = 4 };
enum { BYTES_PER_RENEWAL = 2 * 1024 * 1024, MOST_RENEWALS = 100 };

static bool load(void *context, rx_arena *arena, rx_code_file *into) {
    (void)context;
    struct stat status;
    rx_input_error error;
    if (stat(into->path, &status) == 0 && S_ISREG(status.st_mode)) {
        into->file = rx_source_file_load(arena, rx_portable_path(arena, into->path), &error);
    }
    into->file = into->file ? rx_program_file(arena, into->file) : NULL;
    if (into->file) {
        into->text = rx_code_text(arena, into->file);
        into->allows_jsx = rx_code_allows_jsx(into->file);
    }
    return into->file;
}

static bool list(void *context, rx_arena *arena, rx_paths *paths) {
    const rx_code_base *base = context;
    rx_walk_state walk = {.needs_no_status = true};
    rx_walk_entry entry = {.shown = base->root, .absolute = base->root};
    bool is_whole = stat(base->root, &entry.status) == 0 && !rx_walk_enter(&walk, &entry);
    for (size_t seen = 1; rx_walk_next(&walk, &entry); seen++) {
        is_whole = is_whole && seen <= RX_MAX_PROJECT_FILES;
        bool is_directory = !entry.error && S_ISDIR(entry.status.st_mode);
        if (!is_whole || rx_is_test(rx_path_below(base->root, entry.absolute), is_directory)) {
            continue;
        }
        if (is_directory) {
            rx_walk_enter(&walk, &entry);
        } else if (rx_is_code_file(entry.absolute) &&
                   !rx_is_minified(entry.absolute, (rx_text){0})) {
            RX_PUSH(arena, *paths, rx_text_copy(arena, rx_text_of(entry.absolute)).data);
        }
    }
    return is_whole;
}

static const char *python_version(void *context, const char *path, const char *package) {
    return rx_python_version(context, path, package);
}

static bool is_installed_package(rx_text directory) {
    rx_text parent = rx_directory_of(directory);
    bool is_scoped = rx_byte_at(parent, rx_directory_of(parent).length + 1) == '@';
    parent = is_scoped ? rx_directory_of(parent) : parent;
    return rx_text_ends_with(parent, "/node_modules") ||
           rx_text_ends_with(parent, "/site-packages") ||
           rx_text_ends_with(parent, "/dist-packages");
}

static bool declares_project(const char *directory) {
    const char *const *name = RX_NAMES(".rxcompat.yaml", "pyproject.toml", "setup.py",
                                       "package.json", "requirements.txt");
    while (*name && !rx_directory_has(directory, *name)) {
        name++;
    }
    return *name != NULL;
}

typedef struct {
    bool is_root, declares_project, is_package;
} directory_signs;

static directory_signs signs_of(rx_code_roots *roots, const char *directory) {
    directory_signs *signs = rx_text_map_get(&roots->signs, rx_text_of(directory));
    if (!signs) {
        signs = RX_NEW(roots->arena, directory_signs);
        *signs = (directory_signs){
            rx_directory_has(directory, ".git") || is_installed_package(rx_text_of(directory)),
            declares_project(directory), rx_directory_has(directory, "__init__.py")};
        rx_text_map_put(roots->arena, &roots->signs, rx_text_of(directory), signs);
    }
    return *signs;
}

/* A repository or an installed package. Without one it is the outermost directory that anything
 * speaks for, as a sender that is overlooked would let a model pass. */
static const char *root_of(rx_code_roots *roots, rx_arena *arena, const char *directory,
                           const char *walked) {
    const char *root = directory;
    bool is_in_package = true;
    for (const char *at = directory; at && at[1]; at = rx_path_parent(arena, at)) {
        directory_signs signs = signs_of(roots, at);
        if (signs.is_root) {
            return at;
        }
        if (is_in_package || signs.declares_project || (walked && strcmp(at, walked) == 0) ||
            (roots->working && strcmp(at, roots->working) == 0)) {
            root = at;
        }
        is_in_package = is_in_package && signs.is_package;
    }
    return root;
}

rx_code_root *rx_code_root_of(rx_code_roots *roots, const char *path, const char *walked) {
    rx_arena *arena = roots->arena;
    rx_text directory = rx_directory_of(rx_text_of(path));
    rx_code_root *root = rx_text_map_get(&roots->by_directory, directory);
    if (root) {
        return root;
    }
    rx_arena scratch = {0};
    roots->working = roots->working ? roots->working : rx_path_real(arena, ".");
    rx_text found = rx_text_of(root_of(roots, &scratch, rx_path_parent(&scratch, path), walked));
    root = rx_text_map_get(&roots->by_path, found);
    if (!root) {
        root = RX_NEW(arena, rx_code_root);
        *root = (rx_code_root){.path = rx_text_copy(arena, found).data,
                               .facts = rx_project_facts_new()};
        rx_text_map_put(arena, &roots->by_path, found, root);
        RX_PUSH(arena, roots->all, root);
    }
    rx_text_map_put(arena, &roots->by_directory, directory, root);
    rx_arena_free(&scratch);
    return root;
}

void rx_code_roots_free(rx_code_roots *roots) {
    for (size_t i = 0; i < roots->all.count; i++) {
        rx_project_facts_free(roots->all.items[i]->facts);
    }
    *roots = (rx_code_roots){.arena = roots->arena};
}

rx_code_base *rx_code_base_in(rx_code_cache *cache, const rx_code_root *root) {
    uintptr_t key = (uintptr_t)root;
    rx_code_base *base = rx_text_map_get(&cache->by_root, RX_BYTES_OF(key));
    if (!base) {
        base = RX_NEW(&cache->arena, rx_code_base);
        *base = (rx_code_base){.root = root->path,
                               .facts = root->facts,
                               .context = base,
                               .load = load,
                               .list = list,
                               .python_version = python_version};
        rx_text_map_put(&cache->arena, &cache->by_root, RX_BYTES_OF(key), base);
        RX_PUSH(&cache->arena, cache->all, base);
    }
    return base;
}

void rx_code_cache_free(rx_code_cache *cache) {
    for (size_t i = 0; i < cache->all.count; i++) {
        rx_code_base_free(cache->all.items[i]);
    }
    rx_arena_free(&cache->arena);
    *cache = (rx_code_cache){0};
}

rx_code_cache *rx_code_cache_hold(rx_code_cache *cache) {
    cache->holders++;
    return cache;
}

void rx_code_cache_release(rx_code_cache *cache) {
    if (cache && !--cache->holders) {
        rx_code_cache_free(cache);
        rx_free(cache);
    }
}

rx_code_base *rx_code_keeper_open(rx_code_keeper *keeper, const rx_code_root *root) {
    size_t room =
        KEPT_BYTES + KEPT_GROWTHS * keeper->largest_growth + BYTES_PER_RENEWAL * keeper->renewals;
    if (!keeper->cache || keeper->bytes > room) {
        keeper->renewals += keeper->cache && keeper->renewals < MOST_RENEWALS;
        rx_code_cache_release(keeper->cache);
        keeper->cache = rx_code_cache_hold(rx_calloc(1, sizeof *keeper->cache));
        keeper->bytes = 0;
    }
    rx_code_base *base = rx_code_base_in(keeper->cache, root);
    keeper->size_when_opened = rx_code_base_size(base);
    return base;
}

void rx_code_keeper_close(rx_code_keeper *keeper, const rx_code_base *base) {
    size_t growth = rx_code_base_size(base) - keeper->size_when_opened;
    keeper->bytes += growth;
    keeper->largest_growth = growth > keeper->largest_growth ? growth : keeper->largest_growth;
}
