/* The program that a file holds: all of a source file, the scripts of a Vue or Svelte component, or
 * the cells of a notebook. To read any of them, pass the loaded file through rx_program_file, and
 * tokenize rx_code_text of the result. */
#ifndef RX_EXTRACT_DISPATCH_EMBEDDED_CODE_H
#define RX_EXTRACT_DISPATCH_EMBEDDED_CODE_H

#include "document/source_file.h"

typedef enum { RX_LANGUAGE_NONE, RX_LANGUAGE_PYTHON, RX_LANGUAGE_JAVASCRIPT } rx_code_language;

/* By the ending of the name. TypeScript counts as JavaScript. */
rx_code_language rx_code_language_of(const char *path);

/* The file in which the offsets of the program count: `file` itself, or for a notebook an excerpt
 * in `arena`. NULL for a notebook that is broken or not in Python. */
const rx_source_file *rx_program_file(rx_arena *arena, const rx_source_file *file);
/* Whether rx_program_file has something to do. */
bool rx_is_whole_notebook(const rx_source_file *file);
/* The program of a result of rx_program_file, with the same offsets as that. It borrows the file,
 * or lives in `arena`. */
rx_text rx_code_text(rx_arena *arena, const rx_source_file *file);
/* For rx_js_tokenize. In plain TypeScript, <T>x is a type assertion. */
bool rx_code_allows_jsx(const rx_source_file *file);

#endif
