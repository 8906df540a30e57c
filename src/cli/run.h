/* What the commands that read constraints share: opening the project, and printing what it yields.
 */
#ifndef RX_CLI_RUN_H
#define RX_CLI_RUN_H

#include "cli/command.h"
#include "formats/formats.h"
#include "project/file_check.h"
#include "project/file_reader.h"
#include "verify/samples/sampler.h"

/* It must not move once it is open. */
typedef struct {
    const rx_options *options;
    rx_project project;
    rx_file_reader reader;
    rx_report report; /* without a format, it only counts errors */
    bool fails;       /* a finding has reached the level to fail on */

    /* Private. */
    rx_project_file *file;
    size_t overriding_count, runtime_count;
} rx_run;

/* For a command that needs only the profiles. NULL, after printing why, if they cannot be loaded.
 */
const rx_registry *rx_load_profiles(rx_arena *arena, const rx_options *options);

/* On failure prints why and returns false. */
bool rx_run_open(rx_run *run, rx_arena *arena, const rx_command *command, const rx_options *options,
                 rx_lock_use lock_use);
/* The same for a command that tries strings, and needs an operand. */
bool rx_run_open_with_sampler(rx_run *run, rx_arena *arena, const rx_command *command,
                              const rx_options *options, rx_sampler *sampler);
void rx_run_start_report(rx_run *run, const rx_report_format *format);
/* Reports the errors of the last file, and reads the next. NULL at the end. */
rx_project_file *rx_run_next_file(rx_run *run);
/* For commands that have no use for a pattern built at run time: counts it, and returns true. */
bool rx_run_skip_if_runtime(rx_run *run, rx_item item);
void rx_run_report(rx_run *run, const rx_report_item *item);
void rx_run_report_findings(rx_run *run, rx_findings findings);
/* Prints and empties the project's log. */
void rx_run_print_log(rx_run *run);
/* Ends the report. Afterwards only its counts are left. */
void rx_run_finish(rx_run *run);
/* Whether some input or configuration could not be read. */
bool rx_run_has_errors(const rx_run *run);

#endif
