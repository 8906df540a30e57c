/* Goes through the operands of a project, and finds each file's settings. What it would log on the
 * way it keeps with the step, so it can run ahead of whoever prints. */
#ifndef RX_PROJECT_FILE_STEPS_H
#define RX_PROJECT_FILE_STEPS_H

#include "project/files.h"

typedef enum {
    RX_TAKE_NOTHING,
    RX_TAKE_PATH,
    RX_TAKE_STDIN,
    RX_TAKE_PATTERN,
    RX_TAKE_EXPORT,
} rx_file_step_kind;

typedef struct {
    rx_file_step_kind kind;
    rx_project_file file; /* without its input */
    rx_operand operand;   /* the text of a path is as it is shown */
    rx_input_origin origin;
    size_t size;        /* of a regular file */
    bool may_skip;      /* for what it holds */
    bool is_left_out;   /* standard input, which is drained all the same */
    rx_code_root *root; /* of source code, and of a grammar that may be skipped */
    bool follows_uses;  /* as in rx_code_base, by the files so far */
    rx_notices notices;
    rx_input_errors errors;

    /* Set by rx_read_step. */
    bool has_input, is_skipped;
    rx_skipped_kind skipped_as;
    rx_input_error error; /* may have no cause */
} rx_file_step;

/* Set the first three; the rest starts zeroed. */
typedef struct {
    rx_project *project;
    const rx_source_file *piped;
    bool reads_files_once;

    /* Private. */
    rx_walk_state walk;
    const char *walked; /* the latest directory among the operands, as a real path */
    const char *directory, *real_directory; /* of the latest file */
    size_t next_operand, step_count, pattern_count;
    rx_text_map files_read, named_paths;
} rx_file_steps;

/* Fills `step` with the next that has a file or something to log. False at the end. */
bool rx_next_file_step(rx_file_steps *steps, rx_file_step *step);
/* Reads the input, with all its models. `base` is that of the step's root, if it has one. For a
 * path it touches nothing but its arguments, so any thread may call it. */
void rx_read_step(rx_file_steps *steps, rx_file_step *step, rx_dialect_finder *finder,
                  rx_code_base *base);
/* Takes back what rx_read_step did. */
void rx_unread_step(rx_file_step *step);
/* Add to the project what came before the step's file, and what came of reading it. */
void rx_log_way_to_step(const rx_file_step *step);
void rx_log_reading_of_step(const rx_file_step *step);

#endif
