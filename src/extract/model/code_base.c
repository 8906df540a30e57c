#include "extract/model/code_base.h"

static rx_code_file *remember(rx_code_base *base, rx_code_file file) {
    rx_code_file *kept = rx_arena_copy(&base->arena, &file, 1, sizeof file);
    rx_text_map_put(&base->arena, &base->files, rx_text_of(file.path), kept);
    RX_PUSH(&base->arena, base->loaded, kept);
    return kept;
}

rx_code_file rx_code_base_peek(rx_code_base *base, rx_arena *arena, const char *path) {
    const rx_code_file *kept = rx_text_map_get(&base->files, rx_text_of(path));
    if (kept) {
        return *kept;
    }
    rx_code_file read = {
        .base = base, .arena = arena, .path = rx_text_copy(arena, rx_text_of(path)).data};
    if (!base->load || !base->load(base->context, arena, &read)) {
        read.file = NULL;
    }
    return read;
}

rx_code_file *rx_code_file_at(rx_code_base *base, const char *path) {
    if (base->current && strcmp(base->current->path, path) == 0) {
        return base->current;
    }
    rx_code_file *kept = rx_text_map_get(&base->files, rx_text_of(path));
    kept = kept ? kept : remember(base, rx_code_base_peek(base, &base->arena, path));
    return kept->file ? kept : NULL;
}

rx_code_file *rx_code_base_keep(rx_code_base *base, const rx_code_file *given) {
    rx_code_file *kept = rx_text_map_get(&base->files, rx_text_of(given->path));
    if (kept) {
        return kept->file && rx_text_equal(kept->text, given->text) ? kept : NULL;
    }
    rx_arena *arena = &base->arena;
    rx_code_file on_disk = rx_code_base_peek(base, arena, given->path);
    if (!on_disk.file || !rx_text_equal(on_disk.text, given->text)) {
        rx_text name = rx_text_copy(arena, rx_text_of(rx_source_file_name(given->file)));
        on_disk.allows_jsx = given->allows_jsx;
        on_disk.text = rx_text_copy(arena, given->text);
        on_disk.file = rx_source_file_wrap(arena, name.data, on_disk.text);
    }
    return remember(base, on_disk);
}

rx_paths rx_code_base_paths(rx_code_base *base) {
    if (!base->is_listed) {
        base->is_listed = true;
        if (!base->list || !base->list(base->context, &base->arena, &base->paths)) {
            base->paths.count = 0;
        }
        for (size_t i = 0; i < base->paths.count; i++) {
            rx_text_map_put(&base->arena, &base->listed, rx_text_of(base->paths.items[i]), base);
        }
    }
    return base->paths;
}

bool rx_code_base_lists(rx_code_base *base, const char *path) {
    rx_code_base_paths(base);
    return rx_text_map_get(&base->listed, rx_text_of(path)) != NULL;
}

rx_text rx_directory_of(rx_text path) {
    while (path.length && path.data[--path.length] != '/') {
    }
    return path;
}

bool rx_is_in_code_base(const rx_code_base *base, rx_text directory) {
    size_t length = base->root ? strlen(base->root) : 0;
    return length && rx_text_starts_with(directory, base->root) &&
           (directory.length == length || directory.data[length] == '/');
}

rx_text rx_memo_key(rx_arena *arena, const char *kind, rx_text name) {
    return rx_text_of(rx_format(arena, "%s %.*s", kind, RX_TEXT_ARGS(name)));
}

void rx_code_base_free(rx_code_base *base) {
    for (size_t i = 0; i < base->loaded.count; i++) {
        rx_code_file *file = base->loaded.items[i];
        if (file->release) {
            file->release(file->parsed);
        }
    }
    rx_arena_free(&base->arena);
    *base = (rx_code_base){0};
}
