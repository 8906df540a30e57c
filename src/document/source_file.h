/* An input file in memory, as UTF-8, with the places of its lines. */
#ifndef RX_DOCUMENT_SOURCE_FILE_H
#define RX_DOCUMENT_SOURCE_FILE_H

#include "base/text.h"

typedef struct rx_source_file rx_source_file;

/* Both count from 1; a column counts characters. */
typedef struct {
    size_t line, column;
} rx_position;

/* Reads the file at `path`. On failure returns NULL and sets `*error` to "PATH: cause" or
 * "PATH:LINE:COLUMN: cause". Everything lives in `arena`. */
const rx_source_file *rx_source_file_read(rx_arena *arena, const char *path, const char **error);
/* A file named `name` around UTF-8 `text`; both are borrowed. */
const rx_source_file *rx_source_file_wrap(rx_arena *arena, const char *name, rx_text text);

const char *rx_source_file_name(const rx_source_file *file);
rx_text rx_source_file_text(const rx_source_file *file);
rx_position rx_source_file_position(const rx_source_file *file, size_t offset);

#endif
