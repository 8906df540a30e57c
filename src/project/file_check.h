/* One pass over a file of the project: each item is checked, and then given the levels that the
 * configuration, the ignore comments and the lock ask for. Verdicts never change. */
#ifndef RX_PROJECT_FILE_CHECK_H
#define RX_PROJECT_FILE_CHECK_H

#include <stdatomic.h>

#include "check/find_fix.h"
#include "project/files.h"
#include "project/ignore_comments.h"

typedef struct {
    rx_project_file *file;
    rx_checker checker; /* the caller may change its targets before the first item */
    rx_ignore_comments comments;
    struct rx_checked_ahead *ahead; /* may be NULL */
} rx_file_check;

/* One for the file's settings, without its policy. */
rx_checker rx_checker_for(const rx_project_file *file);

void rx_file_check_start(rx_file_check *check, rx_project_file *file);
/* The same for the one pass that takes every item in order, and leaves the checker as it is. It
 * goes on from where rx_check_ahead has got. */
void rx_file_check_resume(rx_file_check *check, rx_project_file *file);
/* For item `index` of the file's input. The contract is that of rx_check. */
rx_outcome rx_check_file_item(rx_file_check *check, rx_arena *arena, size_t index);
/* The findings about the file itself that are not suppressed. Call after the last item. */
rx_findings rx_file_check_findings(rx_file_check *check);
void rx_file_check_free(rx_file_check *check);

/* Checks the first items of the file on any thread, without policy, until the outcomes hold
 * `most_bytes` or `*stops` is set. It takes over `cache`. Returns the bytes that they hold. */
size_t rx_check_ahead(rx_project_file *file, rx_dialect_finder finder, rx_result_cache cache,
                      size_t most_bytes, const atomic_bool *stops);
/* Call before the file is freed. */
void rx_forget_checked_ahead(rx_project_file *file);

/* For the pattern of an entry of that file. */
rx_fix_options rx_fix_options_for(rx_project_file *file, const rx_entry *entry);

#endif
