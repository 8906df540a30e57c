#include "extract/model/code_base.h"

#include <pthread.h>

#include "base/memory.h"

struct rx_project_facts {
    pthread_mutex_t lock; /* recursive, as one fact rests on others */
    rx_arena arena;
    rx_text_map by_name;
};

typedef struct {
    rx_paths paths;
    rx_text_map by_path;
} listing;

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

void rx_code_base_start_reading(rx_code_base *base, rx_code_file *code) {
    const rx_code_file *kept = code ? rx_text_map_get(&base->files, rx_text_of(code->path)) : NULL;
    base->current = code;
    base->kept_current = kept;
    base->is_current_edited = kept && !(kept->file && rx_text_equal(kept->text, code->text));
    base->reading_count += code != NULL;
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

rx_project_facts *rx_project_facts_new(void) {
    rx_project_facts *facts = rx_calloc(1, sizeof *facts);
    pthread_mutexattr_t attributes;
    pthread_mutexattr_init(&attributes);
    pthread_mutexattr_settype(&attributes, PTHREAD_MUTEX_RECURSIVE);
    pthread_mutex_init(&facts->lock, &attributes);
    pthread_mutexattr_destroy(&attributes);
    return facts;
}

void rx_project_facts_free(rx_project_facts *facts) {
    pthread_mutex_destroy(&facts->lock);
    rx_arena_free(&facts->arena);
    rx_free(facts);
}

void *rx_project_fact(rx_code_base *base, const char *name,
                      void *(*find)(rx_code_base *base, rx_arena *arena)) {
    rx_text key = rx_text_of(name);
    void *fact = rx_text_map_get(&base->memo, key);
    if (fact) {
        return fact;
    }
    rx_project_facts *facts = base->facts;
    if (facts) {
        pthread_mutex_lock(&facts->lock);
        fact = rx_text_map_get(&facts->by_name, key);
        fact = fact ? fact : find(base, &facts->arena);
        rx_text_map_put(&facts->arena, &facts->by_name, key, fact);
        pthread_mutex_unlock(&facts->lock);
    } else {
        fact = find(base, &base->arena);
    }
    rx_text_map_put(&base->arena, &base->memo, key, fact);
    return fact;
}

static void *list_files(rx_code_base *base, rx_arena *arena) {
    listing *all = RX_NEW(arena, listing);
    if (!base->list || !base->list(base->context, arena, &all->paths)) {
        all->paths.count = 0;
    }
    for (size_t i = 0; i < all->paths.count; i++) {
        rx_text_map_put(arena, &all->by_path, rx_text_of(all->paths.items[i]), all);
    }
    return all;
}

static const listing *listing_of(rx_code_base *base) {
    return rx_project_fact(base, "files", list_files);
}

rx_paths rx_code_base_paths(rx_code_base *base) {
    return listing_of(base)->paths;
}

bool rx_code_base_lists(rx_code_base *base, const char *path) {
    return rx_text_map_get(&listing_of(base)->by_path, rx_text_of(path)) != NULL;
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

size_t rx_code_base_size(const rx_code_base *base) {
    return rx_arena_size(&base->arena) + base->heap_bytes;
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
