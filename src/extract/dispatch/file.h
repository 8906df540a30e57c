/* The read stage: turns a file in memory into its constraints. It does no I/O. */
#ifndef RX_EXTRACT_DISPATCH_FILE_H
#define RX_EXTRACT_DISPATCH_FILE_H

#include "dialect/finder.h"
#include "document/document.h"
#include "extract/input.h"
#include "extract/model/code_base.h"

/* The later ones are held to more: they must parse, and not be empty. */
typedef enum { RX_INPUT_WALKED, RX_INPUT_NAMED, RX_INPUT_PIPED } rx_input_origin;

typedef struct {
    rx_dialect_finder *finder;  /* for the dialects that a file names */
    rx_context default_context; /* for the regexes of an inventory that name none */
    rx_input_origin origin;
    /* For source code: its project, which outlives the input, and its absolute path. May be NULL.
     */
    rx_code_base *base;
    const char *path;
    bool is_one_schema; /* take the document as one schema, whatever it looks like */
    bool is_grammar;    /* take the text as one grammar, whatever its name */
    bool is_export;     /* a program has just emitted it; see exports.h */
    bool has_source;    /* the user has named the dialect of patterns */
} rx_extract_options;

/* Fills `input`, which the caller frees. The file's name, or else its text, decides between JSON,
 * YAML, a grammar and source code. */
void rx_extract(rx_input *input, const rx_source_file *file, const rx_extract_options *options);

/* Whether the name says that this is JSON or YAML, and whether source code. */
bool rx_is_document_file(const char *path);
bool rx_is_code_file(const char *path);
/* As JSON or YAML. */
rx_documents rx_parse_file(rx_arena *arena, const rx_source_file *file);
/* Whether text that could not be read shows signs of a constraint. */
bool rx_may_hold_constraints(const char *path, rx_text text);

#endif
