/* The subschemas are found first; then one pass over the whole document adds their patterns, so in
 * file order wherever references lead. */
#include "extract/schema.h"

#include "dialect/keywords.h"
#include "extract/collect.h"
#include "extract/detect_schema.h"
#include "extract/json_string.h"
#include "schema/roles.h"

enum { ENTERED, KEYS_REPORTED, IS_WHOLE };

typedef struct {
    rx_reading *reading;
    const rx_entry *owner; /* NULL outside an inventory */
    const rx_value *root;
    size_t root_pointer_length;
    rx_marks roles, progress;
    bool is_doubtful, is_in_whole;
} walk;

static bool has_role(const walk *w, const rx_value *map, rx_schema_role role) {
    return rx_marks_test(&w->roles, map, role);
}

static bool is_schema(const walk *w, const rx_value *map) {
    return has_role(w, map, RX_ROLE_VALUE) || has_role(w, map, RX_ROLE_KEY) ||
           has_role(w, map, RX_ROLE_DEFINITION);
}

static bool is_fragment(const walk *w) {
    size_t offset = rx_value_offset(w->root);
    return !w->reading->enclosing && !w->reading->model &&
           rx_text_map_get(&w->reading->fragments, RX_BYTES_OF(offset));
}

static void emit(walk *w, const rx_value *schema, const rx_value *pattern, rx_context context) {
    rx_entry entry = w->owner ? *w->owner : (rx_entry){0};
    entry.schema = schema;
    entry.root_schema = w->root;
    entry.context = context;
    const rx_marks *outer = w->reading->outer_roles;
    entry.narrowing_widens = has_role(w, schema, RX_ROLE_NEGATED) ||
                             (outer && rx_marks_test(outer, schema, RX_ROLE_NEGATED));
    entry.comment = rx_value_get(schema, "$comment");
    entry.is_model_field = is_fragment(w);
    rx_add_pattern(w->reading, entry, pattern);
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
        size_t entered = rx_reading_enter(w->reading, map, i);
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

/* Whether a keyword that lists values, names or schemas has more of them than are seen. */
static bool is_filled_at_run_time(rx_text keyword, const rx_value *value) {
    return (rx_value_is(value, RX_VALUE_UNKNOWN) || rx_value_gains_members(value)) &&
           RX_TEXT_IS_ANY(keyword, "enum", "required", "properties", "anyOf", "oneOf", "allOf",
                          "prefixItems");
}

static void visit_map(walk *w, const rx_value *map) {
    /* Of repeated keys the last counts, as in the parsers that servers use. */
    const rx_value *pattern = rx_value_get(map, "pattern");
    const rx_value *pattern_properties = rx_value_get(map, "patternProperties");
    bool has_patterns = (pattern || pattern_properties) && is_schema(w, map);
    for (size_t i = 0; i < rx_value_count(map); i++) {
        const rx_value *value = rx_value_at(map, i);
        size_t entered = rx_reading_enter(w->reading, map, i);
        if (w->is_in_whole && !w->is_doubtful &&
            is_filled_at_run_time(rx_value_name_at(map, i), value) && is_schema(w, map)) {
            rx_count_runtime_value(w->reading, value);
        }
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

/* Schemas that share a file may refer to one another, unless they bring their own definitions. */
static bool borrows_root(const walk *w, const rx_value *schema) {
    return w->reading->outer_root && !rx_value_get(schema, "$defs") &&
           !rx_value_get(schema, "definitions");
}

static void visit_whole(walk *w, const rx_value *schema) {
    bool borrows = borrows_root(w, w->root);
    rx_open_constraint open = {
        .constraint = {.kind = RX_CONSTRAINT_SCHEMA,
                       .value = schema,
                       .root = borrows ? w->reading->outer_root : w->root,
                       .root_pointer.length =
                           borrows ? w->reading->outer_pointer_length : w->root_pointer_length},
        .is_doubtful = w->is_doubtful || w->reading->in_model_field};
    open.constraint.is_model_field = w->reading->in_model_field;
    rx_open_constraint_at(w->reading, &open, w->owner);
    w->is_in_whole = true;
    visit_map(w, schema);
    w->is_in_whole = false;
    rx_close_constraint(w->reading, &open);
}

static void visit(walk *w, const rx_value *value) {
    bool is_map = rx_value_is(value, RX_VALUE_MAP);
    bool may_recur = w->reading->shares_values || w->reading->in_code;
    if ((!is_map && !rx_value_count(value)) ||
        (may_recur && !rx_marks_set(&w->progress, value, ENTERED))) {
        return;
    }
    if (is_map) {
        bool is_whole =
            !w->is_in_whole && rx_marks_test(&w->progress, value, IS_WHOLE) && !is_fragment(w);
        (is_whole ? visit_whole : visit_map)(w, value);
        return;
    }
    for (size_t i = 0; i < rx_value_count(value); i++) {
        size_t entered = rx_reading_enter(w->reading, value, i);
        visit(w, rx_value_at(value, i));
        rx_reading_leave(w->reading, entered);
    }
}

static void mark_whole(walk *w, const rx_value *schema) {
    if (rx_value_is(schema, RX_VALUE_MAP)) {
        rx_marks_set(&w->progress, schema, IS_WHOLE);
    }
}

static void mark_definitions(walk *w) {
    for (size_t i = 0; i < rx_value_count(w->root); i++) {
        const rx_value *definitions = rx_value_at(w->root, i);
        rx_keyword_kind kind = rx_keyword_kind_of(rx_value_name_at(w->root, i));
        for (size_t j = 0; kind == RX_KEYWORD_DEFINITIONS && j < rx_value_count(definitions); j++) {
            mark_whole(w, rx_value_at(definitions, j));
        }
    }
}

/* `w` has what is particular to the reading. */
static void read_all(walk w, rx_schema_starts starts, bool splits_definitions) {
    rx_arena scratch = {0};
    w.root_pointer_length = w.reading->pointer.length;
    w.roles = rx_find_schema_roles(&scratch, w.root, starts);
    w.progress.arena = &scratch;
    for (size_t i = 0; i < starts.count && !splits_definitions; i++) {
        mark_whole(&w, starts.items[i].schema);
    }
    if (splits_definitions) {
        mark_definitions(&w);
    }
    visit(&w, w.root);
    rx_arena_free(&scratch);
}

void rx_read_schemas(rx_reading *reading, const rx_value *root, rx_schema_starts starts) {
    read_all((walk){.reading = reading, .root = root}, starts, false);
}

void rx_read_schema(rx_reading *reading, const rx_value *schema, const rx_entry *owner) {
    rx_schema_start start = {schema, RX_ROLE_VALUE};
    read_all((walk){.reading = reading, .owner = owner, .root = schema},
             (rx_schema_starts){.items = &start, .count = 1}, false);
}

void rx_read_schema_without_patterns(rx_reading *reading, const rx_value *schema,
                                     const rx_entry *owner) {
    rx_open_constraint open = {.constraint = {.kind = RX_CONSTRAINT_SCHEMA,
                                              .value = schema,
                                              .root = schema,
                                              .root_pointer.length = reading->pointer.length}};
    rx_open_constraint_at(reading, &open, owner);
    rx_close_constraint(reading, &open);
}

void rx_read_unannounced_schema(rx_reading *reading, const rx_value *schema) {
    rx_schema_start start = {schema, RX_ROLE_VALUE};
    size_t offset = rx_value_offset(schema);
    if (!reading->enclosing && rx_text_map_get(&reading->tool_results, RX_BYTES_OF(offset))) {
        return;
    }
    bool is_chosen = reading->is_named && !reading->pointer.length;
    walk w = {.reading = reading,
              .root = schema,
              .is_doubtful = !is_chosen && !rx_is_whole_schema(schema, reading->in_code)};
    read_all(w, (rx_schema_starts){.items = &start, .count = 1}, rx_has_only_definitions(schema));
}

/* MCP also takes a map from the names of arguments to their Zod types, which have no JSON value. */
static bool is_zod_shape(const rx_reading *reading, const rx_value *map) {
    bool is_shape =
        reading->notation == RX_NOTATION_JAVASCRIPT && !reading->enclosing && rx_value_count(map);
    for (size_t i = 0; is_shape && i < rx_value_count(map); i++) {
        const rx_value *member = rx_value_at(map, i);
        is_shape = rx_value_is(member, RX_VALUE_NULL) ||
                   (rx_value_is(member, RX_VALUE_UNKNOWN) &&
                    !rx_keyword_constrains(rx_value_name_at(map, i)));
    }
    return is_shape;
}

static void read_decoded(rx_reading *reading, const rx_value *schema) {
    rx_read_schema(reading, schema, NULL);
}

void rx_read_given_schema(rx_reading *reading, const rx_value *value) {
    if (rx_value_is(value, RX_VALUE_MAP) && !is_zod_shape(reading, value)) {
        rx_read_schema(reading, value, NULL);
    } else if (rx_value_is(value, RX_VALUE_STRING)) {
        rx_read_json_string(reading, value, RX_CONSTRAINT_SCHEMA, read_decoded);
    }
}
