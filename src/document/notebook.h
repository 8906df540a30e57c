/* Reads the Python program that the cells of a Jupyter notebook make up. */
#ifndef RX_DOCUMENT_NOTEBOOK_H
#define RX_DOCUMENT_NOTEBOOK_H

#include "document/source_file.h"

typedef struct {
    const rx_source_file *code; /* an excerpt of the notebook; NULL if there is none */
    rx_input_error error;       /* why not */
    bool is_broken;             /* and not just for another language */
} rx_notebook;

/* Joins the code cells, with IPython's own syntax blanked. The result lives in `arena`, and borrows
 * `file`. */
rx_notebook rx_read_notebook(rx_arena *arena, const rx_source_file *file);

#endif
