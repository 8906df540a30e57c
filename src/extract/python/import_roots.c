#include "extract/python/import_roots.h"

static bool has_file(rx_code_base *base, rx_text directory, rx_text name, const char *ending) {
    rx_arena scratch = {0};
    bool found = rx_code_file_at(base, rx_format(&scratch, "%.*s/%.*s%s", RX_TEXT_ARGS(directory),
                                                 RX_TEXT_ARGS(name), ending));
    rx_arena_free(&scratch);
    return found;
}

static bool is_package(rx_code_base *base, rx_text directory) {
    return has_file(base, directory, rx_text_of("__init__"), ".py");
}

static bool holds(rx_code_base *base, rx_text directory, rx_text top) {
    return has_file(base, directory, top, "/__init__.py") || has_file(base, directory, top, ".py");
}

/* From each name of a Python file, or of a directory above one, to the directories that hold it. */
static void *find_holders(rx_code_base *base, rx_arena *arena) {
    rx_text_map *holders = RX_NEW(arena, rx_text_map);
    rx_arena scratch = {0};
    rx_text_map seen = {0};
    rx_paths paths = rx_code_base_paths(base);
    for (size_t i = 0; i < paths.count; i++) {
        rx_text path = rx_text_of(paths.items[i]);
        bool is_module = rx_text_ends_with(path, ".py");
        path.length -= is_module ? strlen(".py") : 0;
        while (is_module && rx_is_in_code_base(base, path) &&
               rx_text_map_put(&scratch, &seen, path, NULL)) {
            rx_text directory = rx_directory_of(path);
            rx_text name = rx_text_slice(path, directory.length + 1, path.length);
            rx_paths *list = rx_text_map_get(holders, name);
            if (!list) {
                list = RX_NEW(arena, rx_paths);
                rx_text_map_put(arena, holders, name, list);
            }
            RX_PUSH(arena, *list, rx_text_copy(arena, directory).data);
            path = directory;
        }
    }
    rx_arena_free(&scratch);
    return holders;
}

static bool lies_within(rx_text path, const char *directory) {
    return rx_text_starts_with(path, directory) && rx_byte_at(path, strlen(directory)) == '/';
}

static rx_py_roots find_roots(const rx_code_file *importer, rx_text top) {
    rx_code_base *base = importer->base;
    rx_text path = rx_text_of(importer->path);
    rx_py_roots roots = {0};
    for (rx_text at = rx_directory_of(path); rx_is_in_code_base(base, at) && !roots.is_above;
         at = rx_directory_of(at)) {
        roots.is_above = holds(base, at, top) && !is_package(base, at);
        if (roots.is_above) {
            RX_PUSH(&base->arena, roots.directories, rx_text_copy(&base->arena, at).data);
        }
    }
    const rx_paths *holders =
        roots.is_above ? NULL
                       : rx_text_map_get(
                             rx_project_fact(base, "holders of Python modules", find_holders), top);
    for (size_t i = 0; holders && i < holders->count && !roots.is_above; i++) {
        const char *holder = holders->items[i];
        roots.is_above = lies_within(path, holder) && !is_package(base, rx_text_of(holder));
        roots.directories.count = roots.is_above ? 0 : roots.directories.count;
        if (!is_package(base, rx_text_of(holder)) || lies_within(path, holder)) {
            RX_PUSH(&base->arena, roots.directories, holder);
        }
    }
    return roots;
}

rx_py_roots rx_py_import_roots(const rx_code_file *importer, rx_text top) {
    rx_code_base *base = importer->base;
    rx_arena scratch = {0};
    rx_text directory = rx_directory_of(rx_text_of(importer->path));
    rx_text key = rx_text_of(
        rx_format(&scratch, "roots %.*s %.*s", RX_TEXT_ARGS(top), RX_TEXT_ARGS(directory)));
    rx_py_roots *roots = rx_text_map_get(&base->memo, key);
    if (!roots) {
        roots = RX_NEW(&base->arena, rx_py_roots);
        *roots = find_roots(importer, top);
        rx_text_map_put(&base->arena, &base->memo, key, roots);
    }
    rx_arena_free(&scratch);
    return *roots;
}
