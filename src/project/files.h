/* A file of a project, with its settings. */
#ifndef RX_PROJECT_FILES_H
#define RX_PROJECT_FILES_H

#include "extract/dispatch/file.h"
#include "project/filesystem/walk.h"
#include "project/project.h"

typedef struct {
    rx_project *project;
    rx_input input;
    const rx_scope *scope;
    rx_settings settings;
    rx_lock_site *lock; /* that governs it; may be NULL */
    bool is_exported;   /* by a program, so nothing can be edited */
    const char *path;   /* absolute; NULL for input that has no place */
    rx_code_base *base; /* NULL unless it is source code with a place */
    struct {
        bool is_known, are_named;
    } string_settings; /* of Pydantic, in that code base; see file_check.c */
    size_t number;     /* different for each file of the run */

    /* What all passes over it share. */
    rx_arena arena;
    struct rx_checked_ahead *ahead; /* see rx_check_ahead; may be NULL */
    size_t prefetched;         /* the items before this one have been offered to other threads */
    bool is_matched;           /* `locked` has been filled */
    rx_text_map locked;        /* each item as a lock entry, by its address; see baseline.c */
    rx_text_map held_keywords; /* likewise */
} rx_project_file;

/* Gives the file its settings. `path` is absolute, or NULL for input that has no place.
 * Returns whether it is to be read. */
bool rx_enter_file(rx_project_file *file, const char *path, bool is_directory);
/* Fills its input, with all models. */
void rx_extract_file(rx_project_file *file, const rx_source_file *source, rx_input_origin origin,
                     rx_dialect_finder *finder);

/* Fills `copy` with what `file` would hold if it had `text`, which must outlive it. */
void rx_read_edited_file(rx_project_file *copy, const rx_project_file *file, rx_text text);
/* Fills `other` with `source`, a file of the code base of `file`, under its own settings. Returns
 * false if those leave it out. It must be freed either way. */
bool rx_read_other_file(rx_project_file *other, const rx_project_file *file,
                        const rx_source_file *source, bool all_models);
/* The paths among the operands, with their links resolved. */
const rx_text_map *rx_named_paths(rx_project *project);
/* Whether those lead to `source`, a file of the code base of `file`. */
bool rx_is_in_run(const rx_project_file *file, const rx_source_file *source);
void rx_project_file_free(rx_project_file *file);

#endif
