#include "inventory/file.h"

#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "inventory/code.h"
#include "inventory/reader.h"

typedef enum { SYNTAX_UNKNOWN, SYNTAX_JSON, SYNTAX_YAML } syntax;

/* In the order in which they are asked. */
static const rx_reader *const readers[] = {&rx_inventory_file_reader, &rx_schema_reader};

static syntax syntax_of(const char *path) {
    static const struct {
        const char *extension;
        syntax syntax;
    } known[] = {
        {".json", SYNTAX_JSON},   {".jsonc", SYNTAX_JSON}, {".jsonl", SYNTAX_JSON},
        {".ndjson", SYNTAX_JSON}, {".yaml", SYNTAX_YAML},  {".yml", SYNTAX_YAML},
    };
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < RX_COUNT(known); i++) {
        if (strcasecmp(extension, known[i].extension) == 0) {
            return known[i].syntax;
        }
    }
    return SYNTAX_UNKNOWN;
}

bool rx_has_known_extension(const char *path) {
    return syntax_of(path) != SYNTAX_UNKNOWN || rx_is_code_file(path);
}

static bool starts_like_json(rx_text text) {
    size_t start = 0;
    while (start < text.length && strchr(" \t\r\n", text.data[start])) {
        start++;
    }
    return start < text.length && strchr("{[/", text.data[start]);
}

/* YAML that is also JSON goes to the JSON reader, which needs far less memory for a long line. */
rx_documents rx_parse_file(rx_arena *arena, const rx_source_file *file) {
    rx_text text = rx_source_file_text(file);
    syntax named = syntax_of(rx_source_file_name(file));
    if (named != SYNTAX_JSON && !starts_like_json(text)) {
        return rx_read_yaml(arena, text);
    }
    rx_documents json = rx_read_json(arena, text);
    if (named == SYNTAX_JSON || !json.error) {
        return json;
    }
    rx_documents yaml = rx_read_yaml(arena, text);
    return named == SYNTAX_YAML || !yaml.error ? yaml : json;
}

static bool read_document(rx_reading *reading, const rx_value *root) {
    for (size_t i = 0; i < RX_COUNT(readers); i++) {
        if (readers[i]->recognises(root)) {
            readers[i]->read(reading, root);
            return true;
        }
    }
    return false;
}

static void read_source(const rx_inventory_client *client, const rx_source_file *file, bool named) {
    if (rx_read_code(client, file)) {
        return;
    }
    rx_arena arena = {0};
    rx_documents documents = rx_parse_file(&arena, file);
    rx_reading reading = {.client = client, .file = file, .shares_values = documents.shares_values};
    const rx_value *first_unknown = NULL;
    bool recognised = false;
    for (size_t i = 0; i < documents.roots.count; i++) {
        const rx_value *root = documents.roots.items[i];
        if (read_document(&reading, root)) {
            recognised = true;
        } else if (!first_unknown && !rx_value_is(root, RX_VALUE_NULL)) {
            first_unknown = root;
        }
    }
    if (documents.error) {
        rx_reading_error(&reading, documents.error_offset, "%s", documents.error);
    } else if (named && first_unknown) {
        rx_reading_error(&reading, rx_value_offset(first_unknown),
                         "neither a JSON Schema nor an inventory: expected a map with a keyword "
                         "such as 'type' or 'properties', or with 'regexes' or 'schemas'");
    } else if (named && !recognised) {
        rx_reading_error(&reading, 0, "the file is empty: expected a JSON Schema or an inventory");
    }
    if (recognised || (!named && !documents.error)) {
        client->on_file(client->user, rx_source_file_name(file), recognised);
    }
    rx_buffer_free(&reading.pointer);
    rx_arena_free(&arena);
}

void rx_inventory_read_source(const rx_inventory_client *client, const rx_source_file *file) {
    read_source(client, file, true);
}

void rx_read_file(const rx_inventory_client *client, const char *path, bool named) {
    rx_arena arena = {0};
    rx_input_error error;
    const rx_source_file *file = rx_source_file_load(&arena, path, &error);
    if (file) {
        read_source(client, file, named);
    } else {
        client->on_error(client->user, &error);
    }
    rx_arena_free(&arena);
}
