#include "schema/bundle.h"

#include "document/json_writer.h"
#include "document/value_writer.h"

typedef struct {
    const char *name;
    const rx_schema *schema;
} definition;

typedef struct {
    rx_arena *arena;
    rx_buffer *out;
    size_t most_bytes;
    const rx_schema *top;

    rx_text_map references, names; /* by the address of the schema, and as a set */
    RX_VECTOR(definition) definitions;
} bundle;

static bool is_word_byte(char c) {
    return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

/* The reference's last segment, as far as it needs no escapes. */
static const char *free_name(bundle *b, rx_text reference) {
    size_t start = reference.length;
    while (start && is_word_byte(reference.data[start - 1])) {
        start--;
    }
    rx_text stem = rx_text_slice(reference, start, reference.length);
    const char *name = rx_format(b->arena, "%.*s", RX_TEXT_ARGS(stem));
    while (!*name || !rx_text_map_put(b->arena, &b->names, rx_text_of(name), NULL)) {
        name = rx_format(b->arena, "%s_%zu", name, b->definitions.count);
    }
    return name;
}

static void write_reference(bundle *b, const rx_schema *schema, rx_text reference) {
    const rx_schema *target = rx_resolve(schema->resource, reference).schema;
    if (!target || target == b->top) {
        rx_json_text(b->out, target ? rx_text_of("#") : reference);
        return;
    }
    uintptr_t address = (uintptr_t)target;
    rx_text key = RX_BYTES_OF(address);
    const char *name = rx_text_map_get(&b->references, key);
    if (!name) {
        name = free_name(b, reference);
        rx_text_map_put(b->arena, &b->references, key, (void *)name);
        RX_PUSH(b->arena, b->definitions, (definition){name, target});
    }
    rx_buffer_format(b->out, "\"#/$defs/%s\"", name);
}

static bool write_value(bundle *b, const rx_schema *parent, const rx_value *value, bool has_names);

/* With `has_names`, the keys are names and not keywords. */
static bool write_members(bundle *b, const rx_schema *schema, bool has_names) {
    const rx_value *map = schema->value;
    bool written = true;
    for (size_t i = 0; written && i < rx_value_count(map); i++) {
        rx_text key = rx_value_text(rx_value_key_at(map, i));
        rx_keyword keyword = has_names ? RX_KW_NONE : rx_keyword_named(key);
        const rx_value *value = rx_value_at(map, i);
        /* Those that are used come back through their references. */
        if (RX_KEYWORD_IS_ANY(keyword, RX_KW_DEFS, RX_KW_DEFINITIONS, RX_KW_ID)) {
            continue;
        }
        if (rx_value_is(rx_value_key_at(map, i), RX_VALUE_UNKNOWN)) {
            return false;
        }
        rx_json_next(b->out);
        rx_json_text(b->out, key);
        rx_buffer_add_byte(b->out, ':');
        if (keyword == RX_KW_REF && rx_value_is(value, RX_VALUE_STRING)) {
            write_reference(b, schema, rx_value_text(value));
        } else if (RX_KEYWORD_IS_ANY(keyword, RX_KW_CONST, RX_KW_ENUM, RX_KW_DEFAULT, RX_KW_EXAMPLE,
                                     RX_KW_EXAMPLES)) {
            written = rx_json_value(b->out, value, b->most_bytes);
        } else {
            written = write_value(b, schema, value,
                                  rx_holds_map(keyword) || keyword == RX_KW_DEPENDENT_REQUIRED);
        }
    }
    return written;
}

static bool write_value(bundle *b, const rx_schema *parent, const rx_value *value, bool has_names) {
    if (!rx_value_count(value) || b->out->length > b->most_bytes) {
        return rx_json_value(b->out, value, b->most_bytes);
    }
    bool is_map = rx_value_is(value, RX_VALUE_MAP);
    rx_buffer_add_byte(b->out, is_map ? '{' : '[');
    bool written = !is_map || write_members(b, rx_subschema(parent, value), has_names);
    for (size_t i = 0; written && !is_map && i < rx_value_count(value); i++) {
        rx_json_next(b->out);
        written = write_value(b, parent, rx_value_at(value, i), false);
    }
    rx_buffer_add_byte(b->out, is_map ? '}' : ']');
    return written;
}

static bool write_definitions(bundle *b) {
    bool written = true;
    rx_json_key(b->out, "$defs");
    rx_buffer_add_byte(b->out, '{');
    for (size_t i = 0; written && i < b->definitions.count; i++) {
        rx_json_key(b->out, b->definitions.items[i].name);
        written = write_value(b, b->top, b->definitions.items[i].schema->value, false);
    }
    rx_buffer_add_byte(b->out, '}');
    return written;
}

bool rx_bundle_schema(rx_buffer *out, const rx_schema_query *query, size_t most_bytes) {
    const rx_value *schema = query->schema;
    bool lacks_type = query->is_string && !rx_value_get(schema, "type");
    if (!rx_value_is(schema, RX_VALUE_MAP) || (query->root == schema && !lacks_type)) {
        return rx_json_value(out, schema, most_bytes);
    }
    rx_arena arena = {0};
    bundle b = {.arena = &arena,
                .out = out,
                .most_bytes = most_bytes,
                .top = rx_schema_for(rx_index_schemas(&arena, query->root), schema)};
    rx_buffer_add_string(out, lacks_type ? "{\"type\":\"string\"" : "{");
    bool written =
        write_members(&b, b.top, false) && (!b.definitions.count || write_definitions(&b));
    rx_buffer_add_byte(out, '}');
    rx_arena_free(&arena);
    return written;
}
