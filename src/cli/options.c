#include "cli/options.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#include "base/suggest.h"
#include "base/workers.h"
#include "project/lock/lock.h"
#include "report/terminal.h"

/* What getopt_long returns for an operand, and for the first option of the table. */
enum { OPERAND = 1, FIRST_CODE = 256, HELP_COLUMN = 25 };
enum {
    DEFAULT_SECONDS = 10,
    DEFAULT_EXPORT_SECONDS = 60,
    DEFAULT_REQUEST_SECONDS = 120,
    MOST_SECONDS = 86400
};
enum { DEFAULT_TOKENS = 512, MOST_TOKENS = 10000000 };
enum { MOST_DEFAULT_JOBS = 8, MOST_JOBS = 256 };

static const char *const levels[] = {"never", "note", "warning", "error", NULL};

const rx_option_spec rx_option_specs[RX_OPTION_COUNT] = {
    [RX_OPTION_REGEX] = {"regex", 'e', "REGEX", NULL, "use this pattern; may be repeated"},
    [RX_OPTION_MCP] = {"mcp", 0, "COMMAND", NULL,
                       "run this MCP server, and use the tools that it lists; may be repeated"},
    [RX_OPTION_IMPORT] = {"import", 0, "MODULE[:NAME]", NULL,
                          "run this Python package or JavaScript module, and use the schemas that "
                          "it emits; may be repeated"},
    [RX_OPTION_EXPORT_PYTHON] = {"python", 0, "PATH", NULL,
                                 "the interpreter, or virtual environment, for --import (default: "
                                 "the active one, .venv or python3)"},
    [RX_OPTION_EXPORT_TIMEOUT] = {"timeout", 0, "SECONDS", NULL,
                                  "the time for each --mcp and --import (default: 60)"},
    [RX_OPTION_DIFF] = {"diff", 0, NULL, NULL, "print the changes as a diff, and write nothing"},
    [RX_OPTION_NARROW] = {"narrow", 0, NULL, NULL, "also apply the fixes that give up some texts"},
    [RX_OPTION_ADAPT_NARROW] =
        {"narrow", 0, NULL, NULL,
         "where no exact form exists, allow one that refuses some valid documents"},
    [RX_OPTION_ANCHOR] = {"anchor", 0, NULL, NULL,
                          "take a schema pattern that needs a fix to describe the whole value, "
                          "even without ^ and $"},
    [RX_OPTION_CONTEXT] =
        {"context", 0, "CONTEXT", rx_context_choices,
         "where a pattern is used, unless its file says: regex (default), schema, key (of "
         "patternProperties), propertyNames or terminal (of Lark)"},
    [RX_OPTION_SCHEMAS] = {"schemas", 0, NULL, NULL,
                           "take OLD and NEW for files with a JSON Schema each, in JSON or YAML"},
    [RX_OPTION_COMPARE_CONTEXT] = {"context", 0, "CONTEXT", rx_context_choices,
                                   "where the patterns are used: regex (default), schema, key (of "
                                   "patternProperties), propertyNames or terminal (of Lark)"},
    [RX_OPTION_COMPARE_FROM] =
        {"from", 0, "DIALECT", NULL,
         "the dialect that reads both patterns (default: python for a regex, ecma in a schema)"},
    [RX_OPTION_FROM] = {"from", 0, "DIALECT", NULL,
                        "the dialect that patterns are written in, unless their entry says "
                        "(default: python for a regex, ecma in a schema)"},
    [RX_OPTION_TO] =
        {"to", 0, "DIALECT,...", NULL,
         "the targets, each NAME or NAME@VERSION, perhaps behind a server, as in vllm@0.33/auto "
         "(default: xgrammar,guidance,outlines)"},
    [RX_OPTION_REPLAY_TO] = {"to", 0, "DIALECT,...", NULL,
                             "the hosted API to speak, or the targets to predict for (default: "
                             "the server's own profile)"},
    [RX_OPTION_PINS] = {"pins", 0, "FILE", NULL,
                        "take the versions from a requirements file, the output of pip freeze, "
                        "uv.lock or poetry.lock"},
    [RX_OPTION_AUTO_POLICY] = {"auto-policy", 0, "POLICY", rx_auto_policy_choices,
                               "how a server's auto chooses: fallback (default; for each request, "
                               "as released) or fixed (one backend for all)"},
    [RX_OPTION_TOKENIZER] =
        {"tokenizer", 0, "KIND", rx_tokenizer_choices,
         "the served model's tokenizer: tekken, mistral (one before Tekken) or other (default)"},
    [RX_OPTION_TOOL_PARSER] = {"tool-parser", 0, "NAME", NULL,
                               "the server's tool parser, or none (default: the commonest kind)"},
    [RX_OPTION_STRICT_LEVEL] = {"tool-strict-level", 0, "LEVEL", rx_strict_level_choices,
                                "which tools the server constrains: auto (strict ones), function "
                                "(also the names of others) or parameter (all)"},
    [RX_OPTION_SDK] =
        {"sdk", 0, "LANGUAGE", rx_sdk_choices,
         "whose helper rewrites schemas for a hosted API: python, typescript or none"},
    [RX_OPTION_SERVER_OPTION] = {"server-option", 0, "NAME,...", NULL,
                                 "a switch that the server is started with, such as "
                                 "disable_additional_properties; may be repeated"},
    [RX_OPTION_STRING] = {"string", 's', "STRING", NULL, "also try this string; may be repeated"},
    [RX_OPTION_SAMPLES] = {"samples", 0, "FILE", NULL,
                           "also try each line of FILE, or each string of a .json, .jsonl or "
                           ".yaml FILE; may be repeated"},
    [RX_OPTION_ONLY_GIVEN] = {"only-given", 0, NULL, NULL,
                              "leave out the built-in and the generated strings"},
    [RX_OPTION_ALL] = {"all", 0, NULL, NULL, "show every string, not just a few of each kind"},
    [RX_OPTION_PYTHON] = {"python", 0, "PATH", NULL,
                          "the interpreter, or virtual environment, that has the backends "
                          "(default: python3)"},
    [RX_OPTION_TIMEOUT] = {"timeout", 0, "SECONDS", NULL,
                           "processor time for a backend to answer one request (default: 10)"},
    [RX_OPTION_CHECK] = {"check", 0, NULL, NULL,
                         "write nothing, and say what has drifted from the lock"},
    [RX_OPTION_REQUIRE_REVIEW] = {"require-review", 0, NULL, NULL,
                                  "also fail on a difference that is still unreviewed"},
    [RX_OPTION_AS] =
        {"as", 0, "DECISION", RX_NAMES("unreviewed", "preserves", "narrows", "moved"),
         "preserves, narrows (on purpose), moved (to application validation) or unreviewed"},
    [RX_OPTION_REASON] = {"reason", 0, "TEXT", NULL, "record this with each decision"},
    [RX_OPTION_DECIDE_TO] = {"to", 0, "DIALECT,...", NULL, "decide only on these targets"},
    [RX_OPTION_OVERWRITE] = {"overwrite", 0, NULL, NULL,
                             "also replace the decisions that are made"},
    [RX_OPTION_LOCK] = {"lock", 0, "FILE", NULL,
                        "use this lock file, not the nearest rxcompat.lock"},
    [RX_OPTION_NO_LOCK] = {"no-lock", 0, NULL, NULL, "use no lock file"},
    [RX_OPTION_URL] =
        {"url", 0, "URL", NULL,
         "the server; its key is read from RXCOMPAT_API_KEY, or the variable of a hosted API"},
    [RX_OPTION_MODEL] = {"model", 0, "NAME", NULL, "the model that is served"},
    [RX_OPTION_REVISION] = {"revision", 0, "REVISION", NULL,
                            "the revision of that model, for the record"},
    [RX_OPTION_STREAM] = {"stream", 0, NULL, NULL,
                          "stream each answer, and validate it once it is whole"},
    [RX_OPTION_MAX_TOKENS] = {"max-tokens", 0, "N", NULL,
                              "the token limit of every answer (default: 512)"},
    [RX_OPTION_EXTRA_BODY] =
        {"extra-body", 0, "JSON", NULL,
         "add the fields of this object, such as chat_template_kwargs, to every request"},
    [RX_OPTION_VALIDATE] =
        {"validate", 0, "COMMAND", NULL,
         "also pipe each valid output to this shell command, which must exit with 0"},
    [RX_OPTION_VALIDATOR_PYTHON] =
        {"python", 0, "PATH", NULL,
         "the interpreter, or virtual environment, that has jsonschema (default: python3)"},
    [RX_OPTION_REQUEST_TIMEOUT] = {"timeout", 0, "SECONDS", NULL,
                                   "the time for one answer (default: 120)"},
    [RX_OPTION_SAVE] = {"save", 0, "FILE", NULL, "save the run as JSON, also if it is interrupted"},
    [RX_OPTION_KEEP_TEXT] = {"keep-text", 0, NULL, NULL,
                             "also show and save prompts, reasoning and outputs"},
    [RX_OPTION_COMPARE_RUNS] = {"compare", 0, NULL, NULL,
                                "send nothing, and compare two saved runs: before and after"},
    [RX_OPTION_FORMAT] = {"format", 0, "FORMAT", RX_NAMES("text", "json"),
                          "text (default) or json"},
    [RX_OPTION_CHECK_FORMAT] = {"format", 0, "FORMAT",
                                RX_NAMES("text", "json", "concise", "github", "sarif"),
                                "text (default), json, concise (a line for each message), github "
                                "(annotations in GitHub Actions) or sarif"},
    [RX_OPTION_AUDIT_FORMAT] =
        {"format", 0, "FORMAT", RX_NAMES("text", "json", "csv", "markdown", "html"),
         "text (default), json, csv, markdown or html (one self-contained page)"},
    [RX_OPTION_FAIL_ON] = {"fail-on", 0, "LEVEL", levels,
                           "the lowest level that gives exit status 1: note, warning (default), "
                           "error or never"},
    [RX_OPTION_LOCK_FAIL_ON] = {"fail-on", 0, "LEVEL", levels,
                                "require a review only from this level up: note, warning or "
                                "error; with never, nothing gives exit status 1"},
    [RX_OPTION_NOTES] = {"notes", 0, NULL, NULL,
                         "also show minor findings, and the files and models left out"},
    [RX_OPTION_CONFIG] = {"config", 0, "FILE", NULL,
                          "use this configuration, not the nearest .rxcompat.yaml"},
    [RX_OPTION_NO_CONFIG] = {"no-config", 0, NULL, NULL, "use no configuration file"},
    [RX_OPTION_EXCLUDE] = {"exclude", 0, "GLOB", NULL,
                           "leave out these files, written as in .gitignore; may be repeated"},
    [RX_OPTION_FORCE_EXCLUDE] = {"force-exclude", 0, NULL, NULL,
                                 "skip tests and minified code even if they are named"},
    [RX_OPTION_ALL_MODELS] = {"all-models", 0, NULL, NULL,
                              "also judge the models that reach no LLM"},
    [RX_OPTION_STDIN_FILENAME] = {"stdin-filename", 0, "FILE", NULL,
                                  "treat standard input, the PATH -, as if it were this file"},
    [RX_OPTION_JOBS] = {"jobs", 'j', "N", NULL,
                        "use this many threads (default: one for each processor, up to 8)"},
    [RX_OPTION_COLOR] = {"color", 0, "WHEN", RX_NAMES("auto", "always", "never"),
                         "auto (default), always or never"},
    [RX_OPTION_DIALECT_DIR] = {"dialect-dir", 0, "DIR", NULL,
                               "also load the dialect profiles in DIR; may be repeated"},
    [RX_OPTION_HELP] = {"help", 'h', NULL, NULL, "show this help"},
};

bool rx_takes(rx_option_set set, rx_option option) {
    while (*set != option && *set != RX_OPTION_COUNT) {
        set++;
    }
    return *set == option;
}

static const char *read_seconds(rx_arena *arena, const char *value, double *seconds) {
    char *end = NULL;
    *seconds = strtod(value, &end);
    if (!*end && *seconds > 0 && *seconds <= MOST_SECONDS) {
        return NULL;
    }
    return rx_format(arena, "--timeout takes seconds, above 0 and up to %d, not '%s'", MOST_SECONDS,
                     value);
}

static const char *read_count(rx_arena *arena, rx_option option, const char *value,
                              unsigned long most, unsigned long *count) {
    char *end = NULL;
    *count = strtoul(value, &end, 10);
    return !*end && *count > 0 && *count <= most
               ? NULL
               : rx_format(arena, "--%s takes a whole number from 1 to %lu, not '%s'",
                           rx_option_specs[option].name, most, value);
}

/* The choices of `audit` skip those that only `check` has. */
static rx_format_choice format_of(rx_option option, size_t choice) {
    bool skips = option == RX_OPTION_AUDIT_FORMAT && choice > RX_FORMAT_JSON;
    return (rx_format_choice)(skips ? choice + RX_FORMAT_CSV - RX_FORMAT_CONCISE : choice);
}

static bool *flag_of(rx_options *options, rx_option option) {
    bool *const flags[RX_OPTION_COUNT] = {[RX_OPTION_DIFF] = &options->diff,
                                          [RX_OPTION_NARROW] = &options->narrow,
                                          [RX_OPTION_ADAPT_NARROW] = &options->narrow,
                                          [RX_OPTION_ANCHOR] = &options->project.anchor,
                                          [RX_OPTION_ONLY_GIVEN] = &options->only_given,
                                          [RX_OPTION_ALL] = &options->all,
                                          [RX_OPTION_NOTES] = &options->notes,
                                          [RX_OPTION_CHECK] = &options->check,
                                          [RX_OPTION_REQUIRE_REVIEW] = &options->require_review,
                                          [RX_OPTION_NO_LOCK] = &options->project.no_lock,
                                          [RX_OPTION_FORCE_EXCLUDE] =
                                              &options->project.force_exclude,
                                          [RX_OPTION_ALL_MODELS] = &options->project.all_models,
                                          [RX_OPTION_OVERWRITE] = &options->overwrite,
                                          [RX_OPTION_STREAM] = &options->stream,
                                          [RX_OPTION_KEEP_TEXT] = &options->keep_text,
                                          [RX_OPTION_COMPARE_RUNS] = &options->compare_runs,
                                          [RX_OPTION_SCHEMAS] = &options->schemas,
                                          [RX_OPTION_HELP] = &options->help};
    return flags[option];
}

static const char **string_of(rx_options *options, rx_option option) {
    const char **const strings[RX_OPTION_COUNT] = {
        [RX_OPTION_FROM] = &options->project.from,
        [RX_OPTION_COMPARE_FROM] = &options->project.from,
        [RX_OPTION_TOOL_PARSER] = &options->project.tool_parser,
        [RX_OPTION_PINS] = &options->project.pins,
        [RX_OPTION_EXPORT_PYTHON] = &options->exports.python,
        [RX_OPTION_PYTHON] = &options->python,
        [RX_OPTION_VALIDATOR_PYTHON] = &options->python,
        [RX_OPTION_STDIN_FILENAME] = &options->project.stdin_filename,
        [RX_OPTION_LOCK] = &options->project.lock,
        [RX_OPTION_REASON] = &options->reason,
        [RX_OPTION_URL] = &options->url,
        [RX_OPTION_MODEL] = &options->project.model,
        [RX_OPTION_REVISION] = &options->project.revision,
        [RX_OPTION_VALIDATE] = &options->validate,
        [RX_OPTION_SAVE] = &options->save};
    return strings[option];
}

static rx_choice *choice_of(rx_project_options *options, rx_option option) {
    return option == RX_OPTION_AUTO_POLICY ? &options->auto_policy
           : option == RX_OPTION_TOKENIZER ? &options->tokenizer
           : option == RX_OPTION_SDK       ? &options->sdk
                                           : &options->strict_level;
}

static void append_name(rx_arena *arena, const char **list, const char *name) {
    *list = *list ? rx_format(arena, "%s,%s", *list, name) : name;
}

/* Returns whether the option is one whose values add up. */
static bool add_to_list(rx_arena *arena, rx_option option, const char *value, rx_options *options) {
    switch (option) {
    case RX_OPTION_TO:
    case RX_OPTION_REPLAY_TO:
        RX_PUSH(arena, options->project.to, value);
        return true;
    case RX_OPTION_SERVER_OPTION:
        append_name(arena, &options->project.server_options, value);
        return true;
    case RX_OPTION_EXCLUDE:
        RX_PUSH(arena, options->project.exclude, value);
        return true;
    case RX_OPTION_DECIDE_TO:
        append_name(arena, &options->decided_targets, value);
        return true;
    case RX_OPTION_STRING:
        RX_PUSH(arena, options->strings, value);
        return true;
    case RX_OPTION_SAMPLES:
        RX_PUSH(arena, options->sample_files, value);
        return true;
    case RX_OPTION_MCP:
        RX_PUSH(arena, options->exports.servers, value);
        return true;
    case RX_OPTION_IMPORT:
        RX_PUSH(arena, options->exports.imports, value);
        return true;
    case RX_OPTION_DIALECT_DIR:
        RX_PUSH(arena, options->project.dialect_directories, value);
        return true;
    default:
        return false;
    }
}

static const char *apply(rx_arena *arena, rx_option option, const char *value,
                         rx_options *options) {
    if (add_to_list(arena, option, value, options)) {
        return NULL;
    }
    size_t choice = 0;
    const char *error = rx_option_specs[option].choices
                            ? rx_choose(arena, rx_option_specs[option].choices, value, &choice)
                            : NULL;
    error = error ? rx_format(arena, "--%s %s", rx_option_specs[option].name, error) : NULL;
    switch (option) {
    case RX_OPTION_REGEX:
        RX_PUSH(arena, options->project.operands, (rx_operand){value, true, NULL});
        break;
    case RX_OPTION_CONTEXT:
    case RX_OPTION_COMPARE_CONTEXT:
        options->project.context = (rx_context)choice;
        options->project.context_given = true;
        break;
    case RX_OPTION_AUTO_POLICY:
    case RX_OPTION_TOKENIZER:
    case RX_OPTION_STRICT_LEVEL:
    case RX_OPTION_SDK:
        *choice_of(&options->project, option) = (rx_choice){true, choice};
        break;
    case RX_OPTION_AS: /* also takes the whole names that a lock has */
        options->decision = error ? rx_choice_named(rx_decision_names, rx_text_of(value))
                                  : (rx_choice){true, choice};
        return options->decision.is_set ? NULL : error;
    case RX_OPTION_EXPORT_TIMEOUT:
        return read_seconds(arena, value, &options->exports.seconds);
    case RX_OPTION_TIMEOUT:
        return read_seconds(arena, value, &options->timeout);
    case RX_OPTION_REQUEST_TIMEOUT:
        return read_seconds(arena, value, &options->request_timeout);
    case RX_OPTION_MAX_TOKENS:
        return read_count(arena, option, value, MOST_TOKENS, &options->max_tokens);
    case RX_OPTION_EXTRA_BODY:
        error = options->extra_body ? "--extra-body is given twice; put all fields in one object"
                                    : NULL;
        options->extra_body = value;
        break;
    case RX_OPTION_JOBS:
        return read_count(arena, option, value, MOST_JOBS, &options->project.jobs);
    case RX_OPTION_FORMAT:
    case RX_OPTION_CHECK_FORMAT:
    case RX_OPTION_AUDIT_FORMAT:
        options->format = format_of(option, choice);
        break;
    case RX_OPTION_FAIL_ON:
    case RX_OPTION_LOCK_FAIL_ON:
        options->project.fail_on = (rx_level_choice){true, (rx_severity)choice};
        break;
    case RX_OPTION_CONFIG:
    case RX_OPTION_NO_CONFIG:
        options->project.no_config = option == RX_OPTION_NO_CONFIG;
        options->project.config = options->project.no_config ? NULL : value;
        break;
    case RX_OPTION_COLOR:
        options->color = (rx_color_choice)choice;
        break;
    default:
        if (rx_option_specs[option].argument) {
            *string_of(options, option) = value;
        } else {
            *flag_of(options, option) = true;
        }
        break;
    }
    return error;
}

/* RX_OPTION_COUNT if `code` stands for none that is taken. */
static rx_option option_for(int code, rx_option_set taken) {
    for (int i = 0; i < RX_OPTION_COUNT; i++) {
        if (rx_takes(taken, (rx_option)i) && code &&
            (code == FIRST_CODE + i || code == rx_option_specs[i].letter)) {
            return (rx_option)i;
        }
    }
    return RX_OPTION_COUNT;
}

static const char *unknown_option(rx_arena *arena, const char *argument, rx_option_set taken) {
    rx_text written = {argument, strcspn(argument, "=")};
    rx_suggestion suggestion = {.wanted = written};
    /* The first offer wins a tie, and --fromat is as close to --from as to --format. */
    for (int i = RX_OPTION_COUNT - 1; i >= 0 && written.length > 2; i--) {
        if (rx_takes(taken, (rx_option)i)) {
            rx_suggest(&suggestion, rx_format(arena, "--%s", rx_option_specs[i].name));
        }
    }
    return rx_format(arena, "unknown option '%.*s'%s", RX_TEXT_ARGS(written),
                     rx_suggestion_hint(arena, &suggestion));
}

/* Explains why getopt_long returned `code` for `argument`. */
static const char *misuse(rx_arena *arena, int code, const char *argument, rx_option_set taken) {
    rx_option meant = option_for(optopt, taken);
    if (meant == RX_OPTION_COUNT || (code != ':' && code != '?')) {
        return unknown_option(arena, argument, taken);
    }
    return code == ':' ? rx_format(arena, "'%s' needs a value: %s %s", argument, argument,
                                   rx_option_specs[meant].argument)
                       : rx_format(arena, "--%s takes no value", rx_option_specs[meant].name);
}

static const struct option *long_options(rx_arena *arena, rx_option_set taken) {
    struct option *table = RX_NEW_ARRAY(arena, struct option, RX_OPTION_COUNT + 1);
    for (int i = 0, count = 0; i < RX_OPTION_COUNT; i++) {
        if (rx_takes(taken, (rx_option)i)) {
            int argument = rx_option_specs[i].argument ? required_argument : no_argument;
            table[count++] =
                (struct option){rx_option_specs[i].name, argument, NULL, FIRST_CODE + i};
        }
    }
    return table;
}

const char *rx_parse_options(rx_arena *arena, int argc, char **argv, rx_option_set taken,
                             rx_options *options) {
    size_t processors = rx_count_processors();
    *options = (rx_options){.project.jobs =
                                processors < MOST_DEFAULT_JOBS ? processors : MOST_DEFAULT_JOBS,
                            .timeout = DEFAULT_SECONDS,
                            .request_timeout = DEFAULT_REQUEST_SECONDS,
                            .exports.seconds = DEFAULT_EXPORT_SECONDS,
                            .max_tokens = DEFAULT_TOKENS};
    const struct option *table = long_options(arena, taken);
    const char *error = NULL;
    while (!error && optind < argc) {
        const char *argument = argv[optind];
        /* "-" keeps operands in their place, and ":" keeps getopt quiet. */
        int code = getopt_long(argc, argv, "-:e:j:s:h", table, NULL);
        if (code == -1) {
            break;
        }
        if (code == OPERAND) {
            RX_PUSH(arena, options->project.operands, (rx_operand){optarg, false, NULL});
        } else if (option_for(code, taken) == RX_OPTION_COUNT) {
            error = misuse(arena, code, argument, taken);
        } else {
            error = apply(arena, option_for(code, taken), optarg, options);
        }
    }
    for (int i = optind; i < argc; i++) {
        RX_PUSH(arena, options->project.operands, (rx_operand){argv[i], false, NULL});
    }
    return error;
}

void rx_describe_options(rx_buffer *out, rx_option_set taken) {
    for (int i = 0; i < RX_OPTION_COUNT; i++) {
        const rx_option_spec *spec = &rx_option_specs[i];
        if (!rx_takes(taken, (rx_option)i)) {
            continue;
        }
        size_t start = out->length;
        rx_buffer_format(out, spec->letter ? "  -%c, " : "     %c",
                         spec->letter ? spec->letter : ' ');
        rx_buffer_format(out, "--%s %s", spec->name, spec->argument ? spec->argument : "");
        if (out->length - start >= HELP_COLUMN) {
            rx_buffer_add_byte(out, '\n');
            start = out->length;
        }
        rx_pad(out, out->length - start, HELP_COLUMN);
        rx_add_wrapped(out, spec->help, HELP_COLUMN);
    }
}
