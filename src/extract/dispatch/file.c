#include "extract/dispatch/file.h"

#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "document/code_value.h"
#include "document/notebook.h"
#include "extract/collect.h"
#include "extract/comments.h"
#include "extract/detect_schema.h"
#include "extract/dispatch/embedded_code.h"
#include "extract/dispatch/exports.h"
#include "extract/dispatch/grammar_file.h"
#include "extract/dispatch/inventory_file.h"
#include "extract/grammar.h"
#include "extract/javascript/reader.h"
#include "extract/mentions.h"
#include "extract/model/model.h"
#include "extract/pydantic/find_models.h"
#include "extract/python/reader.h"
#include "extract/request_keys.h"
#include "extract/schema.h"

#define BLANKS " \t\r\n"

typedef enum {
    SYNTAX_UNKNOWN,
    SYNTAX_JSON,
    SYNTAX_JSON_LINES,
    SYNTAX_YAML,
} syntax;

static syntax syntax_of(const char *path) {
    const char *const *const extensions[] = {
        [SYNTAX_JSON] = RX_NAMES(".json", ".jsonc"),
        [SYNTAX_JSON_LINES] = RX_NAMES(".jsonl", ".ndjson"),
        [SYNTAX_YAML] = RX_NAMES(".yaml", ".yml"),
    };
    const char *extension = strrchr(path, '.');
    for (size_t i = SYNTAX_JSON; extension && i < RX_COUNT(extensions); i++) {
        for (const char *const *known = extensions[i]; *known; known++) {
            if (strcasecmp(extension, *known) == 0) {
                return (syntax)i;
            }
        }
    }
    return SYNTAX_UNKNOWN;
}

bool rx_is_code_file(const char *path) {
    return rx_code_language_of(path) != RX_LANGUAGE_NONE;
}

bool rx_is_document_file(const char *path) {
    return syntax_of(path) != SYNTAX_UNKNOWN;
}

static bool is_json_file(const char *path) {
    return syntax_of(path) == SYNTAX_JSON || syntax_of(path) == SYNTAX_JSON_LINES;
}

static bool starts_like_json(rx_text text) {
    return rx_byte_is_among(rx_byte_at(text, rx_text_skip(text, 0, BLANKS)), "{[/");
}

/* YAML that is also JSON goes to the JSON reader, which needs far less memory for a long line. */
rx_documents rx_parse_file(rx_arena *arena, const rx_source_file *file) {
    rx_text text = rx_source_file_text(file);
    syntax named = syntax_of(rx_source_file_name(file));
    bool is_json = is_json_file(rx_source_file_name(file));
    if (!is_json && !starts_like_json(text)) {
        return rx_read_yaml(arena, text);
    }
    rx_documents json = rx_read_json(arena, text);
    if (is_json || !json.error || json.is_past_limit) {
        return json;
    }
    rx_documents yaml = rx_read_yaml(arena, text);
    return named == SYNTAX_YAML || !yaml.error ? yaml : json;
}

/* A lock file is not read: its schemas are copies of those in other files. */
static bool is_lock(const rx_value *root) {
    return rx_value_get(root, "format_version") && rx_value_get(root, "profiles") &&
           rx_value_get(root, "options");
}

static void read_document(rx_reading *reading, const rx_value *root) {
    if (is_lock(root)) {
        return;
    }
    if (rx_is_inventory(root)) {
        rx_read_inventory(reading, root);
    } else if (!rx_read_constraints(reading, root) && rx_looks_like_schema(root)) {
        rx_read_unannounced_schema(reading, root);
    }
}

static void read_documents(rx_reading *reading, const rx_documents *documents) {
    for (size_t i = 0; i < documents->roots.count; i++) {
        read_document(reading, documents->roots.items[i]);
    }
}

static void read_one_schema(rx_reading *reading, const rx_documents *documents) {
    const rx_value *root = documents->roots.items[0];
    bool has_keyword = !rx_value_count(root) || rx_looks_like_schema(root);
    for (size_t i = 0; rx_value_is(root, RX_VALUE_MAP) && i < rx_value_count(root); i++) {
        has_keyword = has_keyword || rx_keyword_constrains(rx_value_name_at(root, i));
    }
    if (documents->roots.count > 1) {
        rx_reading_error(reading, rx_value_offset(documents->roots.items[1]),
                         "a second value, though one schema is expected");
    } else if (!rx_value_is(root, RX_VALUE_MAP)) {
        rx_reading_error(reading, rx_value_offset(root), "a schema must be an object");
    } else if (!has_keyword) {
        rx_reading_error(reading, rx_value_offset(root),
                         "none of its members is a keyword that constrains; is it a request?");
    } else {
        rx_read_given_schema(reading, root);
    }
}

/* Reads JSON Lines one by one, so that a broken line costs no other. */
static void read_lines(rx_reading *reading) {
    rx_text text = rx_source_file_text(reading->file);
    for (size_t start = 0, end = 0; start < text.length; start = ++end) {
        end = rx_text_skip_to(text, start, "\r\n");
        rx_values_checkpoint checkpoint = rx_checkpoint_values(reading);
        rx_documents line =
            rx_read_json_from(&reading->input->values, rx_text_slice(text, 0, end), start);
        read_documents(reading, &line);
        /* A record that is cut short may have lost its constraint. */
        rx_text written = rx_text_slice(text, start, end);
        if (line.error && (line.is_past_limit || rx_starts_like_object(written) ||
                           rx_mentions_constraint(written))) {
            rx_reading_error(reading, line.error_offset, "%s", line.error);
        }
        rx_drop_unused_values(reading, checkpoint);
    }
}

/* A pre-commit hook also passes prose, which may quote a schema without being one. */
bool rx_may_hold_constraints(const char *path, rx_text text) {
    return rx_is_grammar_file(path) || rx_mentions_constraint(text) ||
           ((rx_is_document_file(path) || rx_starts_like_object(text)) && rx_mentions_schema(text));
}

/* Output that is empty or broken means that its producer failed, so a pipe allows neither. A JSON
 * file that is empty, or holds an error page, is such output too. */
static void read_document_file(rx_reading *reading, const rx_extract_options *options) {
    rx_input_origin origin = options->origin;
    const rx_source_file *file = reading->file;
    const char *name = rx_source_file_name(file);
    rx_text text = rx_source_file_text(file);
    rx_documents documents = rx_parse_file(&reading->input->values, file);
    bool is_no_json = is_json_file(name) && !starts_like_json(text);
    bool must_be_read = origin == RX_INPUT_PIPED ||
                        (origin == RX_INPUT_NAMED && (documents.is_past_limit || is_no_json));
    if (documents.error && !must_be_read && !rx_may_hold_constraints(name, text)) {
        reading->input->skipped = (rx_input_error){
            name, rx_source_file_position(file, documents.error_offset), documents.error};
        return;
    }
    reading->notation = documents.is_yaml ? RX_NOTATION_YAML : RX_NOTATION_JSON;
    reading->shares_values = documents.shares_values;
    reading->is_named = origin != RX_INPUT_WALKED;
    rx_add_document_comments(reading, &documents);
    if (documents.error && syntax_of(name) == SYNTAX_JSON_LINES) {
        read_lines(reading);
        return;
    }
    if (options->is_export && !documents.error && documents.roots.count) {
        rx_read_export(reading, documents.roots.items[0], options->has_source);
    } else if (!options->is_one_schema) {
        read_documents(reading, &documents);
    } else if (!documents.error && documents.roots.count) {
        read_one_schema(reading, &documents);
    }
    if (documents.error) {
        rx_reading_error(reading, documents.error_offset, "%s", documents.error);
    } else if (origin == RX_INPUT_PIPED && !documents.roots.count) {
        rx_reading_error(reading, 0, "the input is empty");
    } else if (reading->is_named && is_json_file(name) &&
               rx_text_skip(text, 0, BLANKS) == text.length) {
        rx_reading_error(reading, 0, "the file is empty");
    }
}

static bool is_one_grammar(const rx_source_file *file, const rx_extract_options *options) {
    const char *name = rx_source_file_name(file);
    return options->is_grammar ||
           (!options->is_one_schema && !options->is_export && !rx_is_document_file(name) &&
            !rx_is_code_file(name) &&
            (rx_is_grammar_file(name) || rx_looks_like_grammar(rx_source_file_text(file))));
}

static void read_grammar_file(rx_reading *reading) {
    rx_text text = rx_source_file_text(reading->file);
    rx_span all = {0, (uint32_t)text.length};
    reading->input->is_grammar = true;
    rx_read_grammar_string(
        reading, rx_code_scalar(&reading->input->values, RX_VALUE_STRING, text, all), NULL);
}

static void read_code_file(rx_reading *reading, const rx_extract_options *options, bool is_python) {
    void (*read)(rx_reading *) = is_python ? rx_read_python : rx_read_javascript;
    reading->notation = is_python ? RX_NOTATION_PYTHON : RX_NOTATION_JAVASCRIPT;
    /* A constant may be named in several places. */
    reading->in_code = reading->shares_values = true;
    rx_text text = rx_code_text(reading->arena, reading->file);
    rx_code_base alone = {0};
    rx_code_file code = {.base = options->base ? options->base : &alone,
                         .path = options->base ? options->path : "/",
                         .file = reading->file,
                         .text = text,
                         .allows_jsx = rx_code_allows_jsx(reading->file),
                         .arena = reading->arena};
    reading->code = &code;
    rx_code_base_start_reading(code.base, &code);
    if (is_python) {
        rx_propose_python_models(reading);
    }
    if (!is_python || rx_python_may_constrain(text)) {
        reading->adds_request_fields =
            rx_text_contains_any(text, RX_NAMES("tool_choice\"]", "tool_choice']", ".tool_choice"));
        reading->names_native_api =
            rx_text_contains_any(text, RX_NAMES("ollama", "Ollama", "OLLAMA", ":11434"));
        /* The models of JavaScript are proposed in the second pass. */
        if (rx_find_uses(reading, read) || !is_python) {
            read(reading);
        }
    } else if (reading->proposals) {
        rx_report_python_syntax(reading);
    }
    rx_add_models_up_to(reading, SIZE_MAX);
    reading->code = NULL;
    rx_code_base_start_reading(code.base, NULL);
    if (code.release) {
        code.release(code.parsed);
    }
    rx_code_base_free(&alone);
}

/* Returns its code; or NULL, and then `input` says why. */
static const rx_source_file *open_notebook(rx_input *input, const rx_source_file *file) {
    rx_notebook notebook = rx_read_notebook(&input->arena, file);
    rx_text text = rx_source_file_text(file);
    if (notebook.is_broken &&
        (rx_mentions_constraint(text) || rx_text_contains(text, "pydantic"))) {
        RX_PUSH(&input->arena, input->errors, notebook.error);
    } else {
        input->skipped = notebook.error;
    }
    return notebook.code;
}

void rx_extract(rx_input *input, const rx_source_file *file, const rx_extract_options *options) {
    *input = (rx_input){.file = file};
    file = rx_is_whole_notebook(file) ? open_notebook(input, file) : file;
    if (!file) {
        return;
    }
    input->file = file;
    rx_reading reading = {.input = input,
                          .file = file,
                          .finder = options->finder,
                          .default_context = options->default_context,
                          .arena = &input->arena};
    const char *name = rx_source_file_name(file);
    if (is_one_grammar(file, options)) {
        read_grammar_file(&reading);
    } else if (rx_is_code_file(name)) {
        read_code_file(&reading, options, rx_code_language_of(name) == RX_LANGUAGE_PYTHON);
    } else {
        read_document_file(&reading, options);
        if (!options->has_source) {
            rx_note_likely_sources(&reading);
        }
    }
    rx_mark_negated_patterns(&reading);
    rx_buffer_free(&reading.pointer);
}
