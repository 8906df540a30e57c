#include "schema/bundle.h"

#include <ctype.h>

#include "document/json_writer.h"
#include "document/value_writer.h"
#include "schema/reference.h"

typedef struct {
    const char *name;
    const rx_value *schema;
} definition;

typedef struct {
    rx_arena *arena;
    rx_buffer *out;
    size_t most_bytes;
    const rx_value *top;
    rx_resolver resolver;
    rx_text_map references, names; /* by the address of the schema, and as a set */
    RX_VECTOR(definition) definitions;
} bundle;

/* The reference's last segment, as far as it needs no escapes. */
static const char *free_name(bundle *b, rx_text reference) {
    size_t start = reference.length;
    while (start && (isalnum((unsigned char)reference.data[start - 1]) ||
                     reference.data[start - 1] == '_')) {
        start--;
    }
    rx_text stem = rx_text_slice(reference, start, reference.length);
    const char *name = rx_format(b->arena, "%.*s", RX_TEXT_ARGS(stem));
    while (!*name || !rx_text_map_put(b->arena, &b->names, rx_text_of(name), NULL)) {
        name = rx_format(b->arena, "%s_%zu", name, b->definitions.count);
    }
    return name;
}

static void write_reference(bundle *b, rx_text reference) {
    const rx_value *target = rx_resolve(&b->resolver, reference);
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

static bool write_value(bundle *b, const rx_value *value, bool has_names);

/* With `has_names`, the keys are names and not keywords. */
static bool write_members(bundle *b, const rx_value *map, bool has_names) {
    bool written = true;
    for (size_t i = 0; written && i < rx_value_count(map); i++) {
        rx_text key = rx_value_text(rx_value_key_at(map, i));
        rx_text keyword = has_names ? rx_text_of("") : key;
        const rx_value *value = rx_value_at(map, i);
        /* Those that are used come back through their references. */
        if (RX_TEXT_IS_ANY(keyword, "$defs", "definitions", "$id")) {
            continue;
        }
        if (rx_value_is(rx_value_key_at(map, i), RX_VALUE_UNKNOWN)) {
            return false;
        }
        rx_json_next(b->out);
        rx_json_text(b->out, key);
        rx_buffer_add_byte(b->out, ':');
        if (rx_text_is(keyword, "$ref") && rx_value_is(value, RX_VALUE_STRING)) {
            write_reference(b, rx_value_text(value));
        } else if (RX_TEXT_IS_ANY(keyword, "const", "enum", "default", "example", "examples")) {
            written = rx_json_value(b->out, value, b->most_bytes);
        } else {
            written = write_value(b, value,
                                  RX_TEXT_IS_ANY(keyword, "properties", "patternProperties",
                                                 "dependentSchemas", "dependencies",
                                                 "dependentRequired"));
        }
    }
    return written;
}

static bool write_value(bundle *b, const rx_value *value, bool has_names) {
    if (!rx_value_count(value) || b->out->length > b->most_bytes) {
        return rx_json_value(b->out, value, b->most_bytes);
    }
    bool is_map = rx_value_is(value, RX_VALUE_MAP);
    rx_buffer_add_byte(b->out, is_map ? '{' : '[');
    bool written = !is_map || write_members(b, value, has_names);
    for (size_t i = 0; written && !is_map && i < rx_value_count(value); i++) {
        rx_json_next(b->out);
        written = write_value(b, rx_value_at(value, i), false);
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
        written = write_value(b, b->definitions.items[i].schema, false);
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
                .top = schema,
                .resolver = rx_resolver_for(&arena, query->root)};
    rx_buffer_add_string(out, lacks_type ? "{\"type\":\"string\"" : "{");
    bool written =
        write_members(&b, schema, false) && (!b.definitions.count || write_definitions(&b));
    rx_buffer_add_byte(out, '}');
    rx_arena_free(&arena);
    return written;
}
