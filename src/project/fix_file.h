/* Carries out the fix plan of one file. */
#ifndef RX_PROJECT_FIX_FILE_H
#define RX_PROJECT_FIX_FILE_H

#include "project/fix_plan.h"

typedef struct {
    rx_edits edits;    /* empty if the file stays as it is */
    const char *error; /* why the edits must not be made; may be NULL */
    bool is_outside;   /* a link leads to it, out of the paths that were given */
    bool will_fail;    /* what is left after the edits fails the run */
} rx_file_fix;

/* The edits of the plan, once the edited file has been read back and holds just the patterns that
 * were planned. It lives in the file's arena. Earlier outcomes are no longer valid. */
rx_file_fix rx_prove_file_fix(rx_project_file *file, const rx_fix_plan *plan, bool narrows);

#endif
