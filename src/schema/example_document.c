#include "schema/example_document.h"

#include "base/limits.h"
#include "base/memory.h"
#include "document/document.h"
#include "document/json_writer.h"
#include "document/value_writer.h"

enum { MOST_IN_PLACE = 64, OPTIONAL_PARTS = 60, OPTIONAL_DEPTH = 4, MOST_PARTS = 1000 };

const rx_value *rx_read_instance(rx_arena *arena, rx_text json) {
    rx_documents documents = rx_read_json(arena, json);
    return documents.roots.count == 1 && !documents.error ? documents.roots.items[0] : NULL;
}

static void gather(rx_inspection *in, rx_schemas *found, const rx_schema *schema,
                   const rx_value *instance) {
    static const rx_keyword lists[] = {RX_KW_ALL_OF, RX_KW_ANY_OF, RX_KW_ONE_OF};
    bool is_wanted = rx_schema_is_object(schema) && found->count < MOST_IN_PLACE;
    for (size_t i = 0; is_wanted && i < found->count; i++) {
        is_wanted = found->items[i] != schema;
    }
    if (!is_wanted) {
        return;
    }
    RX_PUSH(in->arena, *found, schema);
    gather(in, found, rx_schema_target(schema), instance);
    for (size_t k = 0; k < RX_COUNT(lists); k++) {
        size_t count = rx_schema_count(schema, lists[k]);
        size_t met = k && instance ? 0 : count;
        while (met < count && rx_is_valid(rx_inspection_begin(in, 0),
                                          rx_schema_at(schema, lists[k], met), instance) == RX_NO) {
            met++;
        }
        for (size_t i = 0; i < count; i++) {
            gather(in, found, met == count || met == i ? rx_schema_at(schema, lists[k], i) : NULL,
                   instance);
        }
    }
}

rx_schemas rx_schemas_in_place(rx_inspection *in, rx_schemas schemas, const rx_value *instance) {
    rx_schemas found = {0};
    for (size_t i = 0; i < schemas.count; i++) {
        gather(in, &found, schemas.items[i], instance);
    }
    return found;
}

static const rx_schema *schema_of_member(rx_inspection *in, const rx_schema *schema, rx_text name) {
    const rx_schema *declared = rx_schema_named(schema, RX_KW_PROPERTIES, name);
    for (size_t i = 0; !declared && i < rx_schema_count(schema, RX_KW_PATTERN_PROPERTIES); i++) {
        rx_text pattern = rx_schema_name_at(schema, RX_KW_PATTERN_PROPERTIES, i);
        bool matches = rx_matches(in, in->query->source, pattern, name) == RX_YES;
        declared = matches ? rx_schema_at(schema, RX_KW_PATTERN_PROPERTIES, i) : NULL;
    }
    return declared ? declared : rx_schema_child(schema, RX_KW_ADDITIONAL_PROPERTIES);
}

rx_schemas rx_schemas_of_part(rx_inspection *in, rx_schemas in_place, const rx_value *instance,
                              size_t index) {
    rx_schemas found = {0};
    for (size_t i = 0; i < in_place.count; i++) {
        const rx_schema *schema =
            rx_value_is(instance, RX_VALUE_MAP)
                ? schema_of_member(in, in_place.items[i],
                                   rx_value_text(rx_value_key_at(instance, index)))
                : rx_schema_of_item(in_place.items[i], index);
        if (schema) {
            RX_PUSH(in->arena, found, schema);
        }
    }
    return found;
}

typedef struct {
    rx_inspection *in;
    rx_change change;
    rx_buffer out;
} writer;

static void write_value(writer *w, rx_schemas schemas, const rx_value *instance);

static void write_part(writer *w, rx_schemas in_place, const rx_value *whole, size_t index,
                       bool *is_written) {
    const rx_value *part = rx_value_at(whole, index);
    if (is_written[index] || (part == w->change.at && !w->change.text)) {
        return;
    }
    is_written[index] = true;
    char last = w->out.data[w->out.length - 1];
    rx_buffer_add_string(&w->out, last == '{' || last == '[' ? "" : ",");
    if (rx_value_is(whole, RX_VALUE_MAP)) {
        rx_json_text(&w->out, rx_value_text(rx_value_key_at(whole, index)));
        rx_buffer_add_byte(&w->out, ':');
    }
    bool has_parts = rx_value_count(part) > 0;
    write_value(w, has_parts ? rx_schemas_of_part(w->in, in_place, whole, index) : (rx_schemas){0},
                part);
}

static void write_declared(writer *w, rx_schemas in_place, const rx_value *map, bool *is_written) {
    rx_text_map members = {0};
    for (size_t i = 0; i < rx_value_count(map); i++) {
        rx_text_map_put(w->in->arena, &members, rx_value_text(rx_value_key_at(map, i)),
                        &is_written[i]);
    }
    for (size_t k = 0; k < in_place.count; k++) {
        const rx_value *declared = rx_schema_get(in_place.items[k], RX_KW_PROPERTIES);
        for (size_t i = 0; rx_value_is(declared, RX_VALUE_MAP) && i < rx_value_count(declared);
             i++) {
            bool *mark = rx_text_map_get(&members, rx_value_text(rx_value_key_at(declared, i)));
            if (mark) {
                write_part(w, in_place, map, (size_t)(mark - is_written), is_written);
            }
        }
    }
}

static void write_value(writer *w, rx_schemas schemas, const rx_value *instance) {
    if (instance == w->change.at) {
        rx_buffer_add_string(&w->out, w->change.text);
        return;
    }
    if (!rx_value_count(instance)) {
        rx_json_value(&w->out, instance, SIZE_MAX);
        return;
    }
    rx_schemas in_place = rx_schemas_in_place(w->in, schemas, instance);
    bool *is_written = RX_NEW_ARRAY(w->in->arena, bool, rx_value_count(instance));
    bool is_map = rx_value_is(instance, RX_VALUE_MAP);
    rx_buffer_add_byte(&w->out, is_map ? '{' : '[');
    if (is_map) {
        write_declared(w, in_place, instance, is_written);
    }
    for (size_t i = 0; i < rx_value_count(instance); i++) {
        write_part(w, in_place, instance, i, is_written);
    }
    rx_buffer_add_byte(&w->out, is_map ? '}' : ']');
}

rx_text rx_write_instance(rx_inspection *in, const rx_value *instance, rx_change change) {
    writer w = {in, change, {0}};
    rx_schemas whole = {0};
    RX_PUSH(in->arena, whole, in->schema);
    write_value(&w, whole, instance);
    return rx_buffer_finish(&w.out, in->arena);
}

typedef struct {
    rx_inspection *in;
    size_t parts;
} maker;

static const char *make(maker *m, const rx_schema *schema, unsigned depth, unsigned nesting);

static bool wants_optional(const maker *m, unsigned depth) {
    return m->parts < OPTIONAL_PARTS && depth < OPTIONAL_DEPTH;
}

static const char *if_valid(maker *m, const rx_schema *schema, const char *json) {
    const rx_value *value = json ? rx_read_instance(m->in->arena, rx_text_of(json)) : NULL;
    return value && rx_is_valid(rx_inspection_begin(m->in, 0), schema, value) != RX_NO ? json
                                                                                       : NULL;
}

/* Leaves out member `skipped`, and those without a value. */
static const char *join(maker *m, const rx_value *declared, const char **values, size_t skipped) {
    rx_buffer out = {0};
    rx_buffer_add_byte(&out, '{');
    for (size_t i = 0; i < rx_value_count(declared); i++) {
        if (values[i] && i != skipped) {
            rx_json_next(&out);
            rx_json_text(&out, rx_value_text(rx_value_key_at(declared, i)));
            rx_buffer_format(&out, ":%s", values[i]);
        }
    }
    rx_buffer_add_byte(&out, '}');
    return rx_buffer_finish(&out, m->in->arena).data;
}

static const char *make_object(maker *m, const rx_schema *schema, unsigned depth,
                               unsigned nesting) {
    const rx_value *declared = rx_schema_get(schema, RX_KW_PROPERTIES);
    size_t count = rx_value_count(declared);
    const char **values = RX_NEW_ARRAY(m->in->arena, const char *, count);
    for (size_t i = 0; i < count; i++) {
        rx_text name = rx_value_text(rx_value_key_at(declared, i));
        if (wants_optional(m, depth) || rx_schema_requires(schema, name)) {
            values[i] = make(m, rx_schema_at(schema, RX_KW_PROPERTIES, i), depth + 1, nesting);
        }
    }
    /* Two members may exclude each other. */
    const char *json = NULL;
    for (size_t i = 0; !json && i <= count && i < OPTIONAL_PARTS; i++) {
        json = if_valid(m, schema, join(m, declared, values, count - i));
    }
    return json;
}

static const char *make_in_place(maker *m, const rx_schema *schema, unsigned depth,
                                 unsigned nesting) {
    static const rx_keyword lists[] = {RX_KW_ANY_OF, RX_KW_ONE_OF, RX_KW_ALL_OF};
    const rx_schema *linked = rx_schema_target(schema);
    const char *json = linked ? if_valid(m, schema, make(m, linked, depth, nesting)) : NULL;
    for (size_t k = 0; k < RX_COUNT(lists); k++) {

        for (size_t i = 0; !json && i < rx_schema_count(schema, lists[k]); i++) {
            json = if_valid(m, schema, make(m, rx_schema_at(schema, lists[k], i), depth, nesting));
        }
    }
    return json;
}

static const char *make(maker *m, const rx_schema *schema, unsigned depth, unsigned nesting) {
    if (++m->parts > MOST_PARTS || ++nesting > RX_MAX_INSTANCE_DEPTH) {
        return NULL;
    }
    const char *json = NULL;
    const rx_schema *item = rx_schema_of_item(schema, 0);
    if (rx_value_is(rx_schema_get(schema, RX_KW_PROPERTIES), RX_VALUE_MAP)) {
        json = make_object(m, schema, depth, nesting);
    } else if (item && wants_optional(m, depth)) {
        const char *first = make(m, item, depth + 1, nesting);
        json = first ? if_valid(m, schema, rx_format(m->in->arena, "[%s]", first)) : NULL;
    }
    json = json ? json : make_in_place(m, schema, depth, nesting);
    return json ? json
                : rx_instance_text(m->in, rx_sample_of(rx_inspection_begin(m->in, 0), schema));
}

const rx_value *rx_make_instance(rx_inspection *in) {
    const char *json = make(&(maker){in, 0}, in->schema, 0, 0);
    return json ? rx_read_instance(in->arena, rx_text_of(json)) : NULL;
}
