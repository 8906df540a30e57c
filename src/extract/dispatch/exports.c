#include "extract/dispatch/exports.h"

#include "base/limits.h"
#include "dialect/profile.h"
#include "extract/collect.h"
#include "extract/javascript/flags.h"
#include "extract/model/uses.h"
#include "extract/python/flags.h"
#include "extract/request_keys.h"
#include "extract/schema.h"
#include "regex/syntax/parse.h"

static rx_text text_of(const rx_value *map, const char *key) {
    const rx_value *value = rx_value_get(map, key);
    return rx_value_is(value, RX_VALUE_STRING) ? rx_value_text(value) : rx_text_of("");
}

static bool is_letter(char byte) {
    return (byte | ' ') >= 'a' && (byte | ' ') <= 'z';
}

/* Pydantic makes "Order Id" of order_id, and "Orderid" of orderId. */
static bool is_title_of(rx_text title, rx_text name) {
    bool is_equal = title.length == name.length;
    for (size_t i = 0; is_equal && i < name.length; i++) {
        char byte = name.data[i];
        bool starts_word = !i || !is_letter(name.data[i - 1]);
        int cased = starts_word ? byte & ~' ' : byte | ' ';
        is_equal = title.data[i] == (is_letter(byte) ? cased : byte == '_' ? ' ' : byte);
    }
    return is_equal && name.length;
}

/* Pydantic gives every field a title, unless its type is a reference. */
static bool has_generated_titles(const rx_value *schema) {
    const rx_value *fields = rx_value_get(schema, "properties");
    bool has_one = false;
    for (size_t i = 0; rx_value_is(fields, RX_VALUE_MAP) && i < rx_value_count(fields); i++) {
        const rx_value *field = rx_value_at(fields, i);
        if (rx_value_get(field, "type") && !rx_value_get(field, "title")) {
            return false;
        }
        has_one = has_one || is_title_of(text_of(field, "title"), rx_value_name_at(fields, i));
    }
    return has_one;
}

static bool has_marks_of_pydantic(const rx_value *schema) {
    const rx_value *definitions = rx_value_get(schema, "$defs");
    bool has_marks =
        rx_text_ends_with(text_of(schema, "title"), "Arguments") || has_generated_titles(schema);
    for (size_t i = 0; !has_marks && definitions && i < rx_value_count(definitions); i++) {
        has_marks = has_generated_titles(rx_value_at(definitions, i));
    }
    /* Zod names the draft, and Pydantic never does. */
    return has_marks && !rx_value_get(schema, "$schema");
}

/* Pydantic sorts the keywords. People and Zod write the type first, but Go sorts too. */
static bool has_order_of_pydantic(const rx_value *schema) {
    unsigned properties = rx_member_number(schema, rx_value_key(schema, "properties"));
    return properties && properties < rx_member_number(schema, rx_value_key(schema, "type")) &&
           !rx_value_get(schema, "$schema");
}

/* FastMCP and the newer Python SDK take the titles out. The first leaves its name, and both wrap a
 * plain result in an object. */
static bool is_of_python_framework(const rx_value *tool) {
    const rx_value *meta = rx_value_get(tool, "_meta");
    const rx_value *output = rx_value_get(tool, "outputSchema");
    const rx_value *results = rx_value_get(output, "properties");
    return rx_value_get(meta, "fastmcp") || rx_value_get(meta, "_fastmcp") ||
           rx_value_get(output, "x-fastmcp-wrap-result") ||
           (rx_value_get(results, "result") && rx_value_count(results) == 1 &&
            has_order_of_pydantic(output));
}

static const rx_dialect *dialect_named(rx_reading *reading, const char *name) {
    return rx_reading_dialect(reading, rx_text_of(name), 0);
}

/* A model with a pattern that Rust cannot compile exists only with the other engine. */
static const rx_dialect *engine_of_pydantic(rx_reading *reading, rx_text pattern) {
    const rx_dialect *rust = dialect_named(reading, "rust");
    if (!rust || pattern.length > RX_MAX_PATTERN_BYTES) {
        return rust;
    }
    rx_arena scratch = {0};
    const rx_reader *reader = rx_dialect_handlings(rust, RX_CONTEXT_SCHEMA)->items[0].reader;
    rx_syntax syntax = rx_parse(&scratch, reader, pattern);
    bool is_refused = !syntax.root && syntax.error.effect != RX_ERROR_UNKNOWN;
    rx_arena_free(&scratch);
    return is_refused ? dialect_named(reading, "python") : rust;
}

static void set_validator(rx_reading *reading, rx_entry *entry, const rx_value *validator) {
    rx_arena *arena = &reading->input->arena;
    rx_text from = text_of(validator, "from");
    rx_text flags = text_of(validator, "flags");
    entry->source = rx_reading_dialect(reading, from, rx_value_offset(validator));
    if (entry->source && rx_text_is(from, "ecma")) {
        entry->lost_flags = rx_js_lost_flags(arena, entry->source, entry->pattern, flags);
        if (!rx_text_contains(flags, "u")) {
            entry->validator = (rx_own_validator){.dialect = "ecma", .in_code_units = true};
        }
    } else {
        entry->lost_flags = rx_py_lost_flag_letters(arena, entry->pattern, flags);
    }
}

/* The items that were read last, and are still the reader's to change. */
typedef struct {
    rx_reading *reading;
    size_t next;
    const rx_value *schema; /* the latest that was searched for marks */
    bool has_marks;
} entry_cursor;

static rx_entry *next_entry(entry_cursor *at) {
    const rx_input *input = at->reading->input;
    while (at->next < input->items.count) {
        const rx_entry *entry = input->items.items[at->next++].entry;
        if (entry && entry->root_schema) {
            return (rx_entry *)entry;
        }
    }
    return NULL;
}

static bool is_marked(entry_cursor *at, const rx_entry *entry) {
    if (at->schema != entry->constraint->value) {
        at->schema = entry->constraint->value;
        at->has_marks = has_marks_of_pydantic(at->schema);
    }
    return at->has_marks;
}

/* The witnesses of keywords must satisfy the patterns too, which one dialect reads for a schema. */
static void share_sources(rx_reading *reading) {
    entry_cursor at = {.reading = reading};
    const rx_constraint *latest = NULL;
    for (const rx_entry *entry; (entry = next_entry(&at)); latest = entry->constraint) {
        rx_constraint *constraint = (rx_constraint *)entry->constraint;
        bool agrees = !latest || constraint != latest || constraint->source == entry->source;
        constraint->source = agrees ? entry->source : NULL;
    }
}

static void infer_source(entry_cursor *at, rx_entry *entry, bool is_pydantic) {
    if (is_pydantic || is_marked(at, entry)) {
        entry->source = engine_of_pydantic(at->reading, entry->pattern);
        return;
    }
    entry->source = rx_finder_default_source(at->reading->finder, entry->context);
    if (has_order_of_pydantic(entry->constraint->value)) {
        entry->likely_source = dialect_named(at->reading, "rust");
    }
}

static void read_tools(rx_reading *reading, const rx_value *root, bool has_source) {
    const rx_value *tools = rx_value_get(root, "tools");
    bool is_pydantic = false;
    for (size_t i = 0; tools && i < rx_value_count(tools); i++) {
        is_pydantic = is_pydantic || is_of_python_framework(rx_value_at(tools, i));
    }
    entry_cursor at = {.reading = reading};
    rx_read_constraints(reading, root);
    for (rx_entry *entry; !has_source && (entry = next_entry(&at));) {
        infer_source(&at, entry, is_pydantic);
    }
}

static void read_schema(rx_reading *reading, const rx_value *item) {
    const rx_value *key = rx_value_key(item, "schema");
    rx_text id = text_of(item, "id");
    size_t start = id.length;
    while (start && id.data[start - 1] != ':') {
        start--;
    }
    reading->declared = (rx_subject){"model", rx_text_slice(id, start, id.length)};
    reading->name = text_of(item, "tool");
    if (reading->name.length) {
        reading->field = rx_field_named(rx_text_of("inputSchema"), rx_field_of(reading, key).span);
    }
    rx_text library = text_of(item, "library");
    rx_text_map uses = {0};
    rx_find_model_uses(reading->arena, &uses, text_of(item, "code"));
    reading->exported = (rx_exported_model){library.length && !reading->name.length,
                                            rx_text_is(library, "pydantic"),
                                            rx_uses_among(&uses, reading->declared.name)};
    size_t entered = rx_reading_enter_key(reading, "schema");
    rx_read_schema(reading, rx_value_get(item, "schema"), &(rx_entry){.id = id});
    reading->exported = (rx_exported_model){0};
    rx_reading_leave(reading, entered);
    reading->field = (rx_request_field){0};
}

static void read_item(rx_reading *reading, const rx_value *item, bool has_source) {
    rx_input *input = reading->input;
    if (!rx_value_is(rx_value_get(item, "schema"), RX_VALUE_MAP)) {
        rx_text error = text_of(item, "error");
        const char *cause = error.length
                                ? rx_text_copy(&input->arena, error).data
                                : rx_format(&input->arena, "the schema of %.*s is no object",
                                            RX_TEXT_ARGS(text_of(item, "id")));
        RX_PUSH(&input->arena, input->errors,
                (rx_input_error){.path = rx_source_file_name(reading->file), .cause = cause});
        return;
    }
    entry_cursor at = {.reading = reading, .next = input->items.count};
    read_schema(reading, item);
    const rx_value *listed = rx_value_get(item, "validators");
    rx_arena scratch = {0};
    rx_text_map validators = {0};
    for (size_t i = 0; rx_value_is(listed, RX_VALUE_MAP) && i < rx_value_count(listed); i++) {
        rx_text_map_put(&scratch, &validators, rx_value_name_at(listed, i),
                        (void *)rx_value_at(listed, i));
    }
    for (rx_entry *entry; (entry = next_entry(&at));) {
        const rx_value *validator = rx_text_map_get(&validators, entry->pattern);
        if (validator || rx_value_get(item, "from")) {
            set_validator(reading, entry, validator ? validator : item);
        } else if (!has_source && listed) {
            entry->source = rx_finder_default_source(reading->finder, entry->context);
        } else if (!has_source) {
            infer_source(&at, entry,
                         rx_value_get(item, "is_pydantic") ||
                             has_order_of_pydantic(entry->constraint->value));
        }
    }
    rx_arena_free(&scratch);
}

void rx_read_export(rx_reading *reading, const rx_value *root, bool has_source) {
    const rx_value *items = rx_value_get(root, "exports");
    if (items) {
        size_t section = rx_reading_enter_key(reading, "exports");
        for (size_t i = 0; i < rx_value_count(items); i++) {
            size_t entered = rx_reading_enter(reading, items, i);
            read_item(reading, rx_value_at(items, i), has_source);
            rx_reading_leave(reading, entered);
        }
        rx_reading_leave(reading, section);
    } else {
        read_tools(reading, root, has_source);
    }
    if (!has_source) {
        share_sources(reading);
    }
}

void rx_note_likely_sources(rx_reading *reading) {
    entry_cursor at = {.reading = reading};
    for (rx_entry *entry; (entry = next_entry(&at));) {
        if (!entry->source && is_marked(&at, entry)) {
            entry->likely_source = dialect_named(reading, "rust");
        }
    }
}
