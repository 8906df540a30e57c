/* Reads a JSON Schema of any draft. Its subschemas are found first; then one pass over the whole
 * document reports their patterns, so in file order wherever references lead. */
#include "inventory/reader.h"
#include "inventory/schema_roles.h"

enum { ENTERED, KEYS_REPORTED };

typedef struct {
    rx_reading *reading;
    const rx_entry *owner;
    const rx_value *root;
    rx_marks roles, progress;
} walk;

static bool has_role(const walk *w, const rx_value *map, rx_schema_role role) {
    return rx_marks_test(&w->roles, map, role);
}

static bool is_schema(const walk *w, const rx_value *map) {
    return has_role(w, map, RX_ROLE_VALUE) || has_role(w, map, RX_ROLE_KEY) ||
           has_role(w, map, RX_ROLE_DEFINITION);
}

static void emit(walk *w, const rx_value *schema, const rx_value *pattern, rx_context context) {
    rx_entry entry = *w->owner;
    entry.schema = schema;
    entry.root_schema = w->root;
    entry.context = context;
    const rx_marks *outer = w->reading->outer_roles;
    entry.narrowing_widens = has_role(w, schema, RX_ROLE_NEGATED) ||
                             (outer && rx_marks_test(outer, schema, RX_ROLE_NEGATED));
    entry.comment = rx_value_get(schema, "$comment");
    rx_reading_emit(w->reading, entry, pattern);
}

static void report_pattern(walk *w, const rx_value *schema, const rx_value *pattern) {
    if (!rx_reading_expect(w->reading, "pattern", pattern, RX_VALUE_STRING)) {
        return;
    }
    bool for_keys = has_role(w, schema, RX_ROLE_KEY);
    if (!for_keys || has_role(w, schema, RX_ROLE_VALUE)) {
        emit(w, schema, pattern, RX_CONTEXT_SCHEMA);
    }
    if (for_keys) {
        emit(w, schema, pattern, RX_CONTEXT_PROPERTY_NAMES);
    }
}

/* A library for schemas keeps its handler for each keyword under that keyword's name. */
static bool is_table_of_keywords(const rx_value *map) {
    return rx_value_is(rx_value_get(map, "allOf"), RX_VALUE_UNKNOWN) &&
           rx_value_is(rx_value_get(map, "anyOf"), RX_VALUE_UNKNOWN) &&
           rx_value_is(rx_value_get(map, "oneOf"), RX_VALUE_UNKNOWN) &&
           !rx_value_is(rx_value_get(map, "type"), RX_VALUE_STRING);
}

static void visit(walk *w, const rx_value *value);

static void visit_pattern_properties(walk *w, const rx_value *schema, const rx_value *map) {
    if (rx_value_is(map, RX_VALUE_UNKNOWN) && !is_table_of_keywords(schema)) {
        emit(w, schema, map, RX_CONTEXT_PATTERN_PROPERTIES);
    }
    if (!rx_reading_expect(w->reading, "patternProperties", map, RX_VALUE_MAP) ||
        !rx_marks_set(&w->progress, map, KEYS_REPORTED)) {
        return;
    }
    for (size_t i = 0; i < rx_value_count(map); i++) {
        const rx_value *key = rx_value_key_at(map, i);
        size_t entered = rx_reading_enter_key(w->reading, rx_value_text(key));
        /* YAML reads the key [a-z] as a list. One such as 200 is a string once it is JSON. */
        if (rx_value_is(key, RX_VALUE_LIST) || rx_value_is(key, RX_VALUE_MAP)) {
            rx_reading_error(w->reading, rx_value_offset(key),
                             "a key of 'patternProperties' must be a string; put it in quotes");
        } else {
            emit(w, schema, key, RX_CONTEXT_PATTERN_PROPERTIES);
        }
        visit(w, rx_value_at(map, i));
        rx_reading_leave(w->reading, entered);
    }
}

static void visit_map(walk *w, const rx_value *map) {
    /* Of repeated keys the last counts, as in the parsers that servers use. */
    const rx_value *pattern = rx_value_get(map, "pattern");
    const rx_value *pattern_properties = rx_value_get(map, "patternProperties");
    bool has_patterns = (pattern || pattern_properties) && is_schema(w, map);
    for (size_t i = 0; i < rx_value_count(map); i++) {
        const rx_value *value = rx_value_at(map, i);
        size_t entered = rx_reading_enter_key(w->reading, rx_value_text(rx_value_key_at(map, i)));
        if (has_patterns && value == pattern) {
            report_pattern(w, map, value);
        } else if (has_patterns && value == pattern_properties) {
            visit_pattern_properties(w, map, value);
        } else {
            visit(w, value);
        }
        rx_reading_leave(w->reading, entered);
    }
}

static void visit(walk *w, const rx_value *value) {
    if (!rx_value_count(value) || !rx_marks_set(&w->progress, value, ENTERED)) {
        return;
    }
    if (rx_value_is(value, RX_VALUE_MAP)) {
        visit_map(w, value);
        return;
    }
    for (size_t i = 0; i < rx_value_count(value); i++) {
        size_t entered = rx_reading_enter_index(w->reading, i);
        visit(w, rx_value_at(value, i));
        rx_reading_leave(w->reading, entered);
    }
}

void rx_read_schemas(rx_reading *reading, const rx_value *root, rx_schema_starts starts,
                     const rx_entry *owner) {
    rx_arena scratch = {0};
    walk w = {.reading = reading,
              .owner = owner,
              .root = root,
              .roles = rx_find_schema_roles(&scratch, root, starts),
              .progress = {.arena = &scratch}};
    visit(&w, root);
    rx_arena_free(&scratch);
}

void rx_read_schema(rx_reading *reading, const rx_value *schema, const rx_entry *owner) {
    rx_schema_start start = {schema, RX_ROLE_VALUE};
    rx_read_schemas(reading, schema, (rx_schema_starts){.items = &start, .count = 1}, owner);
}
