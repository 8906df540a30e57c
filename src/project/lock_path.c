#include "project/lock_path.h"

#include <string.h>
#include <sys/stat.h>

#include "base/buffer.h"
#include "extract/code.h"
#include "extract/dispatch/file.h"
#include "extract/dispatch/grammar_file.h"
#include "project/filesystem/file_kinds.h"
#include "project/filesystem/gitignore.h"
#include "project/filesystem/path.h"

bool rx_lock_is_export(rx_text path) {
    return (rx_text_starts_with(path, "<mcp") || rx_text_starts_with(path, "<import ")) &&
           rx_text_ends_with(path, ">");
}

rx_text rx_lock_path_to(rx_arena *arena, const char *directory, const char *path) {
    if (rx_lock_is_export(rx_text_of(path))) {
        return rx_text_copy(arena, rx_text_of(path));
    }
    const char *absolute = rx_path_absolute(arena, path);
    rx_buffer way = {0};
    while (strcmp(directory, absolute) != 0 && !rx_path_below(directory, absolute)) {
        rx_buffer_add_string(&way, way.length ? "/.." : "..");
        directory = rx_path_parent(arena, directory);
    }
    if (strcmp(directory, absolute) != 0) {
        rx_buffer_format(&way, "%s%s", way.length ? "/" : "", rx_path_below(directory, absolute));
    }
    rx_buffer_add_string(&way, way.length ? "" : ".");
    return rx_buffer_finish(&way, arena);
}

const char *rx_lock_path_from(rx_arena *arena, const char *directory, rx_text path) {
    if (rx_lock_is_export(path)) {
        return rx_text_copy(arena, path).data;
    }
    const char *joined = rx_path_join(arena, directory, rx_text_copy(arena, path).data);
    return rx_lock_path_to(arena, rx_path_absolute(arena, "."), joined).data;
}

bool rx_lock_is_stream(const char *path) {
    struct stat status;
    rx_text name = rx_text_of(path);
    return RX_TEXT_IS_ANY(name, "-", "/dev/stdin") || rx_text_starts_with(name, "/dev/fd/") ||
           rx_text_starts_with(name, "/proc/self/fd/") ||
           (stat(path, &status) == 0 && S_ISFIFO(status.st_mode));
}

/* The part of `path` below `root`; NULL data if it is elsewhere, or is `root` itself. */
static rx_text part_below(rx_text root, rx_text path) {
    rx_text rest = {0};
    if (rx_text_is(root, ".")) {
        rest = path;
    } else if (path.data && path.length > root.length && path.data[root.length] == '/' &&
               rx_text_equal(rx_text_slice(path, 0, root.length), root)) {
        rest = rx_text_slice(path, root.length + 1, path.length);
    }
    return RX_TEXT_IS_ANY(rest, ".", "..") || rx_text_starts_with(rest, "../") ? (rx_text){0}
                                                                               : rest;
}

bool rx_lock_paths_cover(const rx_texts *roots, rx_text path) {
    for (size_t i = 0; path.data && i < roots->count; i++) {
        if (rx_text_equal(roots->items[i], path) || part_below(roots->items[i], path).data) {
            return true;
        }
    }
    return false;
}

static bool holds_minified_code(rx_arena *arena, const char *path) {
    const rx_source_file *file =
        rx_is_code_file(path) ? rx_source_file_load(arena, path, &(rx_input_error){0}) : NULL;
    return file && rx_is_minified(path, rx_source_file_text(file));
}

/* Whether a walk that starts at the directory `steps` above it would reach it. */
static bool is_reached(rx_arena *arena, const char *absolute, bool is_directory, rx_text steps) {
    const char *name = strrchr(absolute, '/') + 1;
    const char *parent = rx_path_parent(arena, absolute);
    if (!parent || *name == '.' || rx_is_test(name, is_directory) ||
        (!is_directory && holds_minified_code(arena, absolute)) ||
        !(is_directory || rx_is_document_file(name) || rx_is_code_file(name) ||
          rx_is_grammar_file(name)) ||
        rx_is_ignored(rx_ignores_for(arena, parent), absolute, is_directory)) {
        return false;
    }
    size_t slash = rx_text_find(steps, "/");
    return slash == steps.length ||
           is_reached(arena, parent, true, rx_text_slice(steps, slash + 1, steps.length));
}

static bool is_needed(const char *directory, const rx_texts *paths, rx_text path) {
    rx_arena scratch = {0};
    const char *absolute = rx_path_absolute(&scratch, rx_lock_path_from(&scratch, directory, path));
    struct stat status;
    bool needed = stat(absolute, &status) == 0;
    for (size_t i = 0; needed && i < paths->count; i++) {
        rx_text steps = part_below(paths->items[i], path);
        needed = !steps.data || !is_reached(&scratch, absolute, S_ISDIR(status.st_mode), steps);
    }
    rx_arena_free(&scratch);
    return needed;
}

rx_texts rx_lock_fewest_paths(rx_arena *arena, const char *directory, const rx_texts *paths) {
    rx_texts kept = {0};
    for (size_t i = 0; i < paths->count; i++) {
        if (is_needed(directory, paths, paths->items[i])) {
            rx_texts_insert(arena, &kept, paths->items[i]);
        }
    }
    return kept;
}
