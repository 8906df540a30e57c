/* The command line after the subcommand. One table defines the options, for parsing and help. */
#ifndef RX_CLI_OPTIONS_H
#define RX_CLI_OPTIONS_H

#include "base/buffer.h"
#include "formats/completion/scripts.h"
#include "project/options.h"
#include "verify/export/exports.h"

typedef enum {
    RX_OPTION_REGEX,
    RX_OPTION_MCP,
    RX_OPTION_IMPORT,
    RX_OPTION_EXPORT_PYTHON,
    RX_OPTION_EXPORT_TIMEOUT,
    RX_OPTION_DIFF,
    RX_OPTION_NARROW,
    RX_OPTION_ADAPT_NARROW,
    RX_OPTION_ANCHOR,
    RX_OPTION_CONTEXT,
    RX_OPTION_SCHEMAS,
    RX_OPTION_COMPARE_CONTEXT,
    RX_OPTION_FROM,
    RX_OPTION_COMPARE_FROM,
    RX_OPTION_TO,
    RX_OPTION_REPLAY_TO,
    RX_OPTION_PINS,
    RX_OPTION_AUTO_POLICY,
    RX_OPTION_TOKENIZER,
    RX_OPTION_TOOL_PARSER,
    RX_OPTION_STRICT_LEVEL,
    RX_OPTION_SERVER_OPTION,
    RX_OPTION_SDK,
    RX_OPTION_STRING,
    RX_OPTION_SAMPLES,
    RX_OPTION_ONLY_GIVEN,
    RX_OPTION_ALL,
    RX_OPTION_PYTHON,
    RX_OPTION_TIMEOUT,
    RX_OPTION_CHECK,
    RX_OPTION_REQUIRE_REVIEW,
    RX_OPTION_AS,
    RX_OPTION_REASON,
    RX_OPTION_DECIDE_TO,
    RX_OPTION_OVERWRITE,
    RX_OPTION_LOCK,
    RX_OPTION_NO_LOCK,
    RX_OPTION_URL,
    RX_OPTION_MODEL,
    RX_OPTION_REVISION,
    RX_OPTION_STREAM,
    RX_OPTION_MAX_TOKENS,
    RX_OPTION_EXTRA_BODY,
    RX_OPTION_VALIDATE,
    RX_OPTION_VALIDATOR_PYTHON,
    RX_OPTION_REQUEST_TIMEOUT,
    RX_OPTION_SAVE,
    RX_OPTION_KEEP_TEXT,
    RX_OPTION_COMPARE_RUNS,
    RX_OPTION_FORMAT,
    RX_OPTION_CHECK_FORMAT,
    RX_OPTION_AUDIT_FORMAT,
    RX_OPTION_FAIL_ON,
    RX_OPTION_LOCK_FAIL_ON,
    RX_OPTION_NOTES,
    RX_OPTION_CONFIG,
    RX_OPTION_NO_CONFIG,
    RX_OPTION_EXCLUDE,
    RX_OPTION_FORCE_EXCLUDE,
    RX_OPTION_ALL_MODELS,
    RX_OPTION_STDIN_FILENAME,
    RX_OPTION_JOBS,
    RX_OPTION_COLOR,
    RX_OPTION_DIALECT_DIR,
    RX_OPTION_HELP,
    RX_OPTION_COUNT,
} rx_option;

extern const rx_option_spec rx_option_specs[RX_OPTION_COUNT];

/* A list that ends with RX_OPTION_COUNT. */
typedef const rx_option *rx_option_set;
#define RX_OPTIONS(...) ((const rx_option[]){__VA_ARGS__, RX_OPTION_COUNT})

bool rx_takes(rx_option_set set, rx_option option);

/* Parts of such lists. The first is that of every command that judges files. */
#define RX_JUDGING_OPTIONS                                                                         \
    RX_OPTION_CONTEXT, RX_OPTION_FROM, RX_OPTION_COLOR, RX_OPTION_DIALECT_DIR, RX_OPTION_PINS,     \
        RX_OPTION_AUTO_POLICY, RX_OPTION_TOKENIZER, RX_OPTION_TOOL_PARSER, RX_OPTION_STRICT_LEVEL, \
        RX_OPTION_SERVER_OPTION, RX_OPTION_SDK, RX_OPTION_EXCLUDE, RX_OPTION_ALL_MODELS,           \
        RX_OPTION_HELP
#define RX_PATTERN_OPTIONS RX_JUDGING_OPTIONS, RX_OPTION_REGEX, RX_OPTION_STDIN_FILENAME
#define RX_CONFIG_OPTIONS RX_OPTION_CONFIG, RX_OPTION_NO_CONFIG
#define RX_EXPORT_OPTIONS                                                                          \
    RX_OPTION_MCP, RX_OPTION_IMPORT, RX_OPTION_EXPORT_PYTHON, RX_OPTION_EXPORT_TIMEOUT
#define RX_SAMPLER_OPTIONS RX_OPTION_STRING, RX_OPTION_SAMPLES, RX_OPTION_ONLY_GIVEN, RX_OPTION_ALL

typedef enum {
    RX_FORMAT_TEXT,
    RX_FORMAT_JSON,
    RX_FORMAT_CONCISE,
    RX_FORMAT_GITHUB,
    RX_FORMAT_SARIF,
    RX_FORMAT_CSV,
    RX_FORMAT_MARKDOWN,
    RX_FORMAT_HTML,
} rx_format_choice;
typedef enum { RX_COLOR_AUTO, RX_COLOR_ALWAYS, RX_COLOR_NEVER } rx_color_choice;

/* Strings are borrowed from argv. */
typedef struct {
    rx_project_options project;
    RX_VECTOR(const char *) strings, sample_files;
    rx_exports exports;
    bool only_given, all;
    bool diff, narrow;
    bool check, require_review, stream, keep_text, compare_runs, schemas;
    const char *python, *url, *extra_body, *validate, *save; /* NULL if not given */
    double timeout, request_timeout;
    unsigned long max_tokens;
    rx_choice decision;
    const char *reason, *decided_targets; /* may be NULL; the second is a comma list */
    bool overwrite;
    rx_format_choice format;
    bool notes, help;
    rx_color_choice color;
} rx_options;

/* Parses argv[1] onwards, allowing the options in `taken`. Returns NULL, or what is wrong.
 * Uses getopt, so it can be called only once. */
const char *rx_parse_options(rx_arena *arena, int argc, char **argv, rx_option_set taken,
                             rx_options *options);
void rx_describe_options(rx_buffer *out, rx_option_set taken);

#endif
