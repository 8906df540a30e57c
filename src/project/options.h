/* What a caller says of a run, which wins over configuration and lock files; and what it is told.
 */
#ifndef RX_PROJECT_OPTIONS_H
#define RX_PROJECT_OPTIONS_H

#include "check/check.h"
#include "dialect/finder.h"
#include "document/source_file.h"
#include "result/finding.h"

typedef struct {
    const char *text;
    bool is_regex;                  /* a pattern itself, and no path */
    const rx_source_file *exported; /* NULL, or what a program gave; `text` is then its name */
} rx_operand;

typedef RX_VECTOR(rx_operand) rx_operands;

/* "-" counts as one. */
bool rx_operand_is_path(rx_operand operand);

/* One of a setting's names, by its index. */
typedef struct {
    bool is_set;
    size_t index;
} rx_choice;

/* `names` ends with NULL. The result is zero unless `text` is one of them. */
rx_choice rx_choice_named(const char *const *names, rx_text text);

typedef struct {
    bool is_set;
    rx_severity level; /* RX_SEVERITY_NONE for "off" and "never" */
} rx_level_choice;

/* Strings are borrowed, and NULL if not given. */
typedef struct {
    rx_operands
        operands; /* in order; "-" is standard input, and none means the working directory */
    const char *stdin_filename;
    RX_VECTOR(const char *) exclude; /* globs, from the working directory */
    bool force_exclude;              /* a named file is skipped if a walk would skip it */
    bool all_models;                 /* also those that reach no LLM */
    rx_context context;
    bool context_given;
    const char *from;
    RX_VECTOR(const char *) to; /* comma lists */
    const char *pins;
    RX_VECTOR(const char *) dialect_directories;
    rx_choice auto_policy, tokenizer, strict_level, sdk;
    const char *tool_parser;
    const char *server_options; /* a comma list */
    rx_level_choice fail_on;
    const char *config, *lock, *model, *revision;
    bool no_config, no_lock;
    bool anchor;        /* fixes take a pattern to describe the whole value */
    unsigned long jobs; /* threads */
} rx_project_options;

/* The caller shows and empties it. An error without a path is about an option. */
typedef struct {
    rx_arena *arena;
    rx_notices notices;
    rx_input_errors errors;
} rx_log;

/* Each copies its strings. */
void rx_log_error(rx_log *log, rx_input_error error);
void rx_log_notice(rx_log *log, const char *format, ...) RX_PRINTF(2, 3);

#endif
