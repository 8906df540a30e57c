/* Finds the project that a source file is part of, and reads its other files for the read stage.
 * That project is the same however the file was named, so a hook and a walk agree. */
#ifndef RX_PROJECT_CODE_BASES_H
#define RX_PROJECT_CODE_BASES_H

#include "extract/model/code_base.h"

/* Set the first; the rest starts zeroed. */
typedef struct {
    rx_arena *arena;
    rx_text_map by_directory, by_root;
    RX_VECTOR(rx_code_base *) all;
} rx_code_bases;

/* `path` is absolute. `walked` is the absolute directory whose walk led to it, or NULL. */
rx_code_base *rx_code_base_of(rx_code_bases *bases, const char *path, const char *walked);
void rx_code_bases_free(rx_code_bases *bases);

#endif
