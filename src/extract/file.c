#include "extract/file.h"

#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "extract/code.h"
#include "extract/comments.h"
#include "extract/detect_schema.h"
#include "extract/mentions.h"
#include "extract/negation.h"
#include "extract/request_keys.h"
#include "project/path.h"

#define UNNAMED_INPUT "<stdin>"

typedef enum { WALKED, NAMED, PIPED } origin;
typedef enum { SYNTAX_UNKNOWN, SYNTAX_JSON, SYNTAX_JSON_LINES, SYNTAX_YAML } syntax;

static syntax syntax_of(const char *path) {
    static const struct {
        const char *extension;
        syntax syntax;
    } known[] = {
        {".json", SYNTAX_JSON},         {".jsonc", SYNTAX_JSON}, {".jsonl", SYNTAX_JSON_LINES},
        {".ndjson", SYNTAX_JSON_LINES}, {".yaml", SYNTAX_YAML},  {".yml", SYNTAX_YAML},
    };
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < RX_COUNT(known); i++) {
        if (strcasecmp(extension, known[i].extension) == 0) {
            return known[i].syntax;
        }
    }
    return SYNTAX_UNKNOWN;
}

bool rx_is_document_file(const char *path) {
    return syntax_of(path) != SYNTAX_UNKNOWN;
}

static bool is_json_file(const char *path) {
    return syntax_of(path) == SYNTAX_JSON || syntax_of(path) == SYNTAX_JSON_LINES;
}

static size_t blank_length(rx_text text) {
    size_t length = 0;
    while (length < text.length && strchr(" \t\r\n", text.data[length])) {
        length++;
    }
    return length;
}

static bool starts_like_json(rx_text text) {
    size_t start = blank_length(text);
    return start < text.length && strchr("{[/", text.data[start]);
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

/* Its schemas are copies of those in other files. */
static bool is_lock(const rx_value *root) {
    return rx_value_get(root, "format_version") && rx_value_get(root, "profiles") &&
           rx_value_get(root, "options");
}

static bool read_document(rx_reading *reading, const rx_value *root) {
    if (is_lock(root)) {
        return false;
    }
    if (rx_is_inventory(root)) {
        rx_read_inventory(reading, root);
        return true;
    }
    if (rx_read_constraints(reading, root, NULL)) {
        return true;
    }
    bool is_schema = rx_looks_like_schema(root);
    if (is_schema) {
        rx_read_unannounced_schema(reading, root, NULL);
    }
    return is_schema;
}

static bool read_documents(rx_reading *reading, const rx_documents *documents) {
    bool recognised = false;
    for (size_t i = 0; i < documents->roots.count; i++) {
        recognised = read_document(reading, documents->roots.items[i]) || recognised;
    }
    return recognised;
}

static void survey_documents(rx_reading *reading, const void *documents) {
    read_documents(reading, documents);
}

/* Reads JSON Lines one by one, so that a broken line costs no other. */
static bool read_lines(rx_reading *reading) {
    rx_text text = rx_source_file_text(reading->file);
    bool recognised = false;
    for (size_t start = 0, end = 0; start < text.length; start = ++end) {
        while (end < text.length && text.data[end] != '\n' && text.data[end] != '\r') {
            end++;
        }
        rx_arena arena = {0};
        rx_documents line = rx_read_json_from(&arena, rx_text_slice(text, 0, end), start);
        recognised = read_documents(reading, &line) || recognised;
        /* A record that is cut short may have lost its constraint. */
        rx_text written = rx_text_slice(text, start, end);
        if (line.error && (line.is_past_limit || rx_starts_like_object(written) ||
                           rx_mentions_constraint(written))) {
            rx_reading_error(reading, line.error_offset, "%s", line.error);
        }
        rx_arena_free(&arena);
    }
    return recognised;
}

/* Of text that could not be read. A hook may also be given prose that quotes a schema. */
static bool may_hold_constraints(const char *path, rx_text text) {
    return rx_mentions_constraint(text) ||
           ((rx_is_document_file(path) || rx_starts_like_object(text)) && rx_mentions_schema(text));
}

/* Output that is empty or broken means that its producer failed, so a pipe allows neither. An
 * JSON file that is empty, or holds an error page, is such output too. */
static void read_parsed(const rx_inventory_client *client, const rx_source_file *file,
                        const rx_documents *documents, origin from) {
    bool is_piped = from == PIPED;
    const char *name = rx_source_file_name(file);
    rx_input_error fault = {name, rx_source_file_position(file, documents->error_offset),
                            documents->error};
    rx_text text = rx_source_file_text(file);
    bool is_no_json = is_json_file(name) && !starts_like_json(text);
    bool must_be_read = is_piped || (from == NAMED && (documents->is_past_limit || is_no_json));
    if (fault.cause && !must_be_read && !may_hold_constraints(name, text)) {
        rx_tell_file(client, false, &fault);
        return;
    }
    rx_arena arena = {0};
    rx_reading reading = {.client = client,
                          .file = file,
                          .documents = documents,
                          .arena = &arena,
                          .notation = documents->is_yaml ? RX_NOTATION_YAML : RX_NOTATION_JSON,
                          .shares_values = documents->shares_values,
                          .is_named = from != WALKED};
    rx_report_document_comments(&reading, documents);
    rx_survey_negations(&reading, survey_documents, documents);
    bool by_line = fault.cause && syntax_of(name) == SYNTAX_JSON_LINES;
    bool recognised = by_line ? read_lines(&reading) : read_documents(&reading, documents);
    if (fault.cause && !by_line) {
        rx_tell_error(client, &fault);
    } else if (is_piped && !fault.cause && !documents->roots.count) {
        rx_reading_error(&reading, 0, "the input is empty");
    } else if (from == NAMED && is_json_file(name) && blank_length(text) == text.length) {
        rx_reading_error(&reading, 0, "the file is empty");
    }
    rx_tell_file(client, recognised, NULL);
    rx_buffer_free(&reading.pointer);
    rx_arena_free(&arena);
}

static void read_source(const rx_inventory_client *client, const rx_source_file *file,
                        origin from) {
    if (!rx_read_code(client, file)) {
        rx_arena arena = {0};
        rx_documents documents = rx_parse_file(&arena, file);
        read_parsed(client, file, &documents, from);
        rx_arena_free(&arena);
    }
}

void rx_inventory_read_again(const rx_inventory_client *client, const rx_constraint *constraint) {
    if (constraint->documents) {
        read_parsed(client, constraint->file, constraint->documents, NAMED);
    } else {
        read_source(client, constraint->file, NAMED);
    }
}

void rx_inventory_read_source(const rx_inventory_client *client, const rx_source_file *file) {
    read_source(client, file, NAMED);
}

void rx_inventory_read_stdin(const rx_inventory_client *client, const char *name) {
    rx_arena arena = {0};
    rx_input_error error;
    const rx_source_file *file =
        rx_source_file_from_stdin(&arena, name ? name : UNNAMED_INPUT, &error);
    const char *path = name ? rx_path_absolute(&arena, name) : NULL;
    if (!file) {
        rx_tell_error(client, &error);
    } else if (!client->wants || client->wants(client->user, path, false)) {
        read_source(client, file, name ? NAMED : PIPED);
    }
    rx_arena_free(&arena);
}

void rx_read_file(const rx_inventory_client *client, const char *path, bool is_named) {
    rx_arena arena = {0};
    rx_input_error error;
    rx_text salvage = {0};
    const rx_source_file *file = rx_source_file_salvage(&arena, path, &error, &salvage);
    struct stat status;
    bool is_pipe = stat(path, &status) == 0 && S_ISFIFO(status.st_mode);
    if (file) {
        read_source(client, file, is_pipe ? PIPED : is_named ? NAMED : WALKED);
    } else if (salvage.data && !is_pipe && !may_hold_constraints(path, salvage)) {
        rx_tell_file(client, false, &error);
    } else {
        rx_tell_error(client, &error);
    }
    rx_arena_free(&arena);
}
