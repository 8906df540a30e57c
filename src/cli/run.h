/* What the commands that read patterns share: choosing dialects, reading the inputs, and printing
 * the report. */
#ifndef RX_CLI_RUN_H
#define RX_CLI_RUN_H

#include "check/result_cache.h"
#include "cli/bench.h"
#include "cli/command.h"
#include "project/locks.h"
#include "project/scope.h"

/* Completes `outcome`, which has its entry and source. `scratch` lasts until that is reported. */
typedef void rx_examiner(rx_run *run, rx_arena *scratch, rx_outcome *outcome);

struct rx_run {
    rx_arena *arena;
    const rx_options *options;
    rx_dialect_finder finder;
    /* Those of the current file. A command that takes no configuration may change them before
     * rx_run_inputs. */
    rx_dialects targets;
    rx_scopes scopes;
    rx_locks locks;
    const rx_scope *scope;       /* of the current file */
    rx_settings settings;        /* likewise */
    rx_ignore_comments comments; /* likewise */
    rx_bench bench;              /* likewise */
    bool fails;                  /* a finding has reached the level to fail on */
    rx_report report;
    rx_result_cache cache;
    rx_inventory_client client;  /* its on_error reports a fault in the input */
    bool lists_runtime_entries;  /* otherwise they are only counted */
    bool reads_files_once;       /* even where their names have different settings */
    bool reports_aside;          /* on standard error, as standard output is taken */
    const rx_source_file *piped; /* standard input, if the command has read it already */
    /* Makes the outcome of a whole constraint. May be NULL, and then none is reported. */
    rx_constraint_outcome (*examine_constraint)(rx_run *run, rx_arena *scratch,
                                                const rx_constraint *constraint);
    /* Called before the report ends. May be NULL. */
    void (*end_run)(rx_run *run);
    /* Called after each file and each -e. May be NULL. */
    void (*end_input)(rx_run *run);
    void *user; /* for those and for the examiner */

    /* Private. */
    rx_examiner *examine;
    rx_dialects all_targets;
    bool file_has_error, file_has_constraint;
    size_t scouted_count; /* of the entries ahead */
    rx_text_map files_read, named_paths;
    const char *operand_path; /* absolute; NULL unless a path is being read */
    size_t regex_count, input_count;
    /* For notices at the end. */
    size_t overriding_count, runtime_count;
};

/* On failure prints why and returns false. */
bool rx_run_open(rx_run *run, rx_arena *arena, const rx_command *command,
                 const rx_options *options);
/* Examines and reports every pattern. Afterwards only the counts of `run->report` are left. */
void rx_run_inputs(rx_run *run, const rx_report_format *format, rx_examiner *examine);

/* Equal for those constraints of the run that a server gets in one request. Valid until the input
 * ends. */
rx_text rx_run_request_key(rx_run *run, const rx_constraint *constraint);
/* Makes them those of the current file. */
void rx_run_use_settings(rx_run *run, const rx_settings *settings);
/* Takes note of a finding in the current file. */
void rx_run_count_level(rx_run *run, rx_severity level);

/* As rx_inventory_client.find_dialect, for the current file. */
const rx_dialect *rx_run_find_dialect(rx_run *run, rx_text name, const char **error);
/* The dialect that a pattern is written in; `named` is that which its file names, or NULL. */
const rx_dialect *rx_run_source(rx_run *run, const rx_dialect *named, rx_context context);
/* The entry for a file that is one pattern, as -e gives it. */
rx_entry rx_run_given_pattern(const rx_run *run, rx_arena *arena, const rx_source_file *file,
                              rx_text id);
/* An outcome with only the entry, its source and its targets. */
rx_outcome rx_run_start_outcome(rx_run *run, const rx_entry *entry);
rx_query rx_outcome_query(const rx_outcome *outcome);
/* The analysis of the pattern alone: one result per target, valid until the next call. */
const rx_analysis *rx_run_analyze(rx_run *run, const rx_outcome *outcome);

#endif
