/* Hands out the files of a project in order, each with its settings. Other threads may have read
 * and checked a file before its turn; nothing that the caller sees depends on that. */
#ifndef RX_PROJECT_FILE_READER_H
#define RX_PROJECT_FILE_READER_H

#include "project/files.h"

typedef enum {
    RX_AHEAD_NOTHING, /* as for a caller that changes files */
    RX_AHEAD_READING,
    RX_AHEAD_CHECKING, /* see rx_file_check_resume */
} rx_work_ahead;

/* Set the first four; the rest starts zeroed. */
typedef struct {
    rx_project *project;
    const rx_source_file *piped; /* standard input, if the caller has read it already */
    bool reads_files_once;       /* even where their names have different settings */
    rx_work_ahead ahead;

    /* Private. */
    struct rx_file_queue *queue;
} rx_file_reader;

/* Takes one step, and returns false at the end. Sets `*file` to one that lasts until the next call,
 * or to NULL if the step met none; what cannot be read at all goes to the project's log. */
bool rx_read_next(rx_file_reader *reader, rx_project_file **file);
/* Call before the project is closed. */
void rx_file_reader_close(rx_file_reader *reader);

#endif
