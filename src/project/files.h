/* Reads the operands of a project, one file at a time, each with its settings. */
#ifndef RX_PROJECT_FILES_H
#define RX_PROJECT_FILES_H

#include "extract/input.h"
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
    size_t prefetched;         /* the items before this one have been offered to other threads */
    bool is_matched;           /* `locked` has been filled */
    rx_text_map locked;        /* each item as a lock entry, by its address; see baseline.c */
    rx_text_map held_keywords; /* likewise */
} rx_project_file;

/* Set the first three; the rest starts zeroed. */
typedef struct {
    rx_project *project;
    const rx_source_file *piped; /* standard input, if the caller has read it already */
    bool reads_files_once;       /* even where their names have different settings */

    /* Private. */
    rx_project_file file;
    rx_walk_state walk;
    const char *walked; /* the latest directory among the operands, as a real path */
    size_t next_operand, step_count, pattern_count;
    rx_text_map files_read, named_paths;
} rx_file_reader;

/* Takes one step, and returns false at the end. Sets `*file` to one that lasts until the next call,
 * or to NULL if the step met none; what cannot be read at all goes to the project's log. */
bool rx_read_next(rx_file_reader *reader, rx_project_file **file);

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
