/* Finds the project that a source file is part of, and reads its other files for the read stage.
 * That project is the same however the file was named, so a hook and a walk agree. */
#ifndef RX_PROJECT_CODE_BASES_H
#define RX_PROJECT_CODE_BASES_H

#include <stdatomic.h>

#include "extract/model/code_base.h"

typedef struct {
    const char *path;
    rx_project_facts *facts;
    bool follows_uses, is_indexed; /* for the reader of files */
} rx_code_root;

/* Set the first; the rest starts zeroed. */
typedef struct {
    rx_arena *arena;
    const char *working;
    rx_text_map by_directory, by_path, signs;
    RX_VECTOR(rx_code_root *) all;
} rx_code_roots;

/* `path` is absolute. `walked` is the absolute directory whose walk led to it, or NULL. */
rx_code_root *rx_code_root_of(rx_code_roots *roots, const char *path, const char *walked);
void rx_code_roots_free(rx_code_roots *roots);

/* A code base for each root, for one thread at a time. Zeroed, it is empty. */
typedef struct {
    rx_arena arena;
    rx_text_map by_root;
    RX_VECTOR(rx_code_base *) all;
    atomic_size_t holders;
} rx_code_cache;

rx_code_base *rx_code_base_in(rx_code_cache *cache, const rx_code_root *root);
void rx_code_cache_free(rx_code_cache *cache);

/* Has a cache, and takes a new one whenever that has grown large. Zeroed, it is ready. */
typedef struct {
    rx_code_cache *cache; /* the keeper holds it; may be NULL */

    /* Private. */
    size_t bytes, largest_growth, renewals, size_when_opened;
} rx_code_keeper;

/* The base lasts until the next is opened, or as long as the cache is held. */
rx_code_base *rx_code_keeper_open(rx_code_keeper *keeper, const rx_code_root *root);
void rx_code_keeper_close(rx_code_keeper *keeper, const rx_code_base *base);
/* For the cache of a keeper, from any thread. The last to release one, or NULL, frees it. */
rx_code_cache *rx_code_cache_hold(rx_code_cache *cache);
void rx_code_cache_release(rx_code_cache *cache);

#endif
