/* An input file in memory, as UTF-8, with the places of its lines. */
#ifndef RX_DOCUMENT_SOURCE_FILE_H
#define RX_DOCUMENT_SOURCE_FILE_H

#include "document/encoding.h"

typedef struct rx_source_file rx_source_file;

/* Both count from 1; a column counts characters. */
typedef struct {
    size_t line, column;
} rx_position;

/* Why an input cannot be used. */
typedef struct {
    const char *path;
    rx_position position; /* line 0 if the fault has no place within the file */
    const char *cause;
} rx_input_error;

typedef RX_VECTOR(rx_input_error) rx_input_errors;

/* "PATH: cause" or "PATH:LINE:COLUMN: cause". */
const char *rx_input_error_text(rx_arena *arena, const rx_input_error *error);

/* Reads the file or pipe at `path`: UTF-8, UTF-16 or UTF-32, with or without a byte order mark,
 * which is dropped. On failure returns NULL and fills `error`. Everything lives in `arena`. */
const rx_source_file *rx_source_file_load(rx_arena *arena, const char *path, rx_input_error *error);
/* As rx_source_file_load. If the file was read but is not text, also sets `*salvage` to its bytes
 * other than NUL. */
const rx_source_file *rx_source_file_salvage(rx_arena *arena, const char *path,
                                             rx_input_error *error, rx_text *salvage);
/* As rx_source_file_load, for standard input, which is called `name`. */
const rx_source_file *rx_source_file_from_stdin(rx_arena *arena, const char *name,
                                                rx_input_error *error);
/* As rx_source_file_load. On failure returns NULL and sets `*error` to "PATH: cause" or
 * "PATH:LINE:COLUMN: cause". Everything lives in `arena`. */
const rx_source_file *rx_source_file_read(rx_arena *arena, const char *path, const char **error);
/* A file named `name` around UTF-8 `text`; both are borrowed. */
rx_source_file *rx_source_file_wrap(rx_arena *arena, const char *name, rx_text text);

/* From these offsets on, an excerpt and its whole run side by side. */
typedef struct {
    uint32_t in_excerpt, in_whole;
} rx_excerpt_piece;

typedef RX_VECTOR(rx_excerpt_piece) rx_excerpt_pieces;

/* A file whose `text` was decoded from parts of `whole`, which gives it its name and positions. It
 * cannot be edited. `pieces` are in order; all is borrowed. */
const rx_source_file *rx_source_file_excerpt(rx_arena *arena, const rx_source_file *whole,
                                             rx_text text, rx_excerpt_pieces pieces);
bool rx_source_file_is_excerpt(const rx_source_file *file);

const char *rx_source_file_name(const rx_source_file *file);
rx_text rx_source_file_text(const rx_source_file *file);
rx_encoding rx_source_file_encoding(const rx_source_file *file);
/* Whether its name is the path that it was read from. */
bool rx_source_file_has_path(const rx_source_file *file);
/* The place on disk. Takes little time anywhere. A line ends with LF, CRLF or CR. */
rx_position rx_source_file_position(const rx_source_file *file, size_t offset);
/* The line within rx_source_file_text, which is another only in an excerpt. */
size_t rx_source_file_text_line(const rx_source_file *file, size_t offset);

#endif
