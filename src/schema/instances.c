/* Makes values at the edges of what a schema allows. None is trusted until it has been validated.
 */
#include <inttypes.h>
#include <string.h>

#include "base/limits.h"
#include "base/memory.h"
#include "document/document.h"
#include "document/json_writer.h"
#include "document/number.h"
#include "document/value_writer.h"
#include "regex/analysis/lengths.h"
#include "schema/inspection.h"

enum { MOST_INSTANCES = 200, FEW = 8, NEAR_CHOICES = 9 };

typedef struct {
    rx_inspection *in;
    const rx_schema *schema;
    /* Values are made one by one, until `takes` says yes to one. */
    rx_instance_test *takes;
    void *context;
    unsigned depth; /* of the inspection at the start */
    size_t count;
    const rx_value *taken;
} maker;

typedef struct {
    const rx_value *value; /* NULL if none was found */
    const char *text;      /* once it has been asked for */
} sample;

static const char *const plain_values[] = {"0", "\"a\"", "true", "null", "0.5", "[]", "{}"};

const rx_value *rx_instance_of(rx_inspection *in, const char *json) {
    if (!json || strlen(json) > RX_MAX_GENERATED_BYTES) {
        return NULL;
    }
    rx_documents documents = rx_read_json(in->arena, rx_text_of(json));
    return documents.roots.count && !documents.error ? documents.roots.items[0] : NULL;
}

const rx_schema *rx_boolean_schema(rx_inspection *in, bool value) {
    rx_schema *schema = RX_NEW(in->arena, rx_schema);
    schema->value = rx_instance_of(in, value ? "true" : "false");
    return schema;
}

const rx_value *rx_string_instance(rx_inspection *in, rx_text text) {
    rx_buffer out = {0};
    rx_json_text(&out, text);
    return rx_instance_of(in, rx_buffer_finish(&out, in->arena).data);
}

const rx_value *rx_found_instance(rx_inspection *in, rx_evidence found) {
    return found.outcome == RX_FOUND && found.text.data ? rx_string_instance(in, found.text) : NULL;
}

const char *rx_instance_text(rx_inspection *in, const rx_value *value) {
    rx_buffer out = {0};
    bool written = value && rx_json_value(&out, value, RX_MAX_GENERATED_BYTES);
    rx_text text = rx_buffer_finish(&out, in->arena);
    return written && text.length <= RX_MAX_GENERATED_BYTES ? text.data : NULL;
}

static sample *sample_of(rx_inspection *in, const rx_schema *schema);

/* NULL if none was found. */
static const char *sample_text(maker *m, const rx_value *subschema) {
    sample *found = sample_of(m->in, rx_subschema(m->schema, subschema));
    if (found && !found->text) {
        found->text = rx_instance_text(m->in, found->value);
    }
    return found ? found->text : NULL;
}

static bool wants_more(const maker *m) {
    return !m->taken && m->count < MOST_INSTANCES;
}

static void offer(maker *m, const rx_value *value) {
    unsigned depth = m->in->depth;
    m->in->depth = m->depth;
    m->taken = !m->takes || m->takes(m->context, value) ? value : NULL;
    m->in->depth = depth;
}

static void add(maker *m, const rx_value *value) {
    if (value && wants_more(m) && !rx_value_is(value, RX_VALUE_UNKNOWN)) {
        m->count++;
        offer(m, value);
    }
}

static void add_json(maker *m, const char *json) {
    add(m, wants_more(m) ? rx_instance_of(m->in, json) : NULL);
}

/* Closes the list or map in `text`, which it frees, and adds it if it `is_whole`. */
static void add_collection(maker *m, rx_buffer *text, bool is_whole) {
    rx_buffer_add_byte(text, text->data[0] == '[' ? ']' : '}');
    if (is_whole && text->length <= RX_MAX_GENERATED_BYTES) {
        add_json(m, rx_buffer_finish(text, m->in->arena).data);
    }
    rx_buffer_free(text);
}

/* The count, if something that long can be shown. */
static size_t count_of(const rx_schema *schema, rx_keyword keyword, size_t fallback) {
    size_t count = rx_count_or(rx_schema_get(schema, keyword), fallback);
    return count < RX_MAX_GENERATED_BYTES ? count : fallback;
}

/* Adds `scaled` / `one`, which is 10^places. */
static void add_number(maker *m, int64_t scaled, int64_t one, int places) {
    if (!scaled) {
        add_json(m, "0");
        return;
    }
    rx_text text =
        rx_text_of(rx_format(m->in->arena, "%s%" PRIdMAX ".%0*" PRIdMAX, scaled < 0 ? "-" : "",
                             imaxabs(scaled / one), places, imaxabs(scaled % one)));
    while (rx_text_ends_with(text, "0")) {
        text.length--;
    }
    text.length -= rx_text_ends_with(text, ".");
    add_json(m, rx_text_copy(m->in->arena, text).data);
}

/* The numbers around `bound`: six offsets, and the three nearest multiples. Works in integers. */
static void add_near(maker *m, const rx_number *bound, const rx_number *multiple_of,
                     size_t choice) {
    /* Beyond these, a backend may not spell a number as it is printed here. */
    enum { MOST_WHOLE_DIGITS = 12, FINEST_STEP = -6, MOST_PLACES = 17 };
    int places = multiple_of->exponent < 0 ? 1 - multiple_of->exponent : 1;
    places = -bound->exponent > places ? -bound->exponent : places;
    int64_t base = 0;
    int64_t step = 0;
    int64_t one = 1;
    if (bound->length + bound->exponent > MOST_WHOLE_DIGITS ||
        multiple_of->length + multiple_of->exponent <= FINEST_STEP || places > MOST_PLACES ||
        !rx_number_scaled(bound, places, &base) || !rx_number_scaled(multiple_of, places, &step) ||
        step <= 0) {
        return;
    }
    for (int i = 0; i < places; i++) {
        one *= 10;
    }
    int64_t rest = base % step;
    const int64_t offsets[NEAR_CHOICES] = {0,        one,          -one,  one / 2,    -one / 2,
                                           step / 2, -rest - step, -rest, step - rest};
    add_number(m, base + offsets[choice], one, places);
}

static void add_numbers(maker *m) {
    static const rx_keyword keywords[] = {RX_KW_MINIMUM, RX_KW_MAXIMUM, RX_KW_EXCLUSIVE_MINIMUM,
                                          RX_KW_EXCLUSIVE_MAXIMUM};
    rx_number step;
    rx_number bound;
    if (!rx_number_of(rx_schema_get(m->schema, RX_KW_MULTIPLE_OF), &step)) {
        rx_number_of_count(1, &step);
    }
    for (size_t i = 0; i < NEAR_CHOICES && wants_more(m); i++) {
        rx_number_of_count(0, &bound);
        for (size_t k = 0; k <= RX_COUNT(keywords) && wants_more(m); k++) {
            if (!k || rx_number_of(rx_schema_get(m->schema, keywords[k - 1]), &bound)) {
                add_near(m, &bound, &step, i);
            }
        }
    }
    /* An integer is spelled alike everywhere, however long. */
    for (size_t k = 0; k < RX_COUNT(keywords); k++) {
        const rx_value *value = rx_schema_get(m->schema, keywords[k]);
        rx_text text = rx_value_is(value, RX_VALUE_NUMBER) ? rx_value_text(value) : rx_text_of(".");
        add(m, rx_text_skip_to(text, 0, ".eE") == text.length ? value : NULL);
    }
}

static void add_padded(maker *m, const char *start, size_t length) {
    if (!wants_more(m)) {
        return;
    }
    rx_buffer text = {0};
    for (rx_buffer_add_string(&text, start); text.length < length;) {
        rx_buffer_add_byte(&text, 'a');
    }
    add(m, rx_string_instance(m->in, rx_buffer_text(&text)));
    rx_buffer_free(&text);
}

rx_text rx_text_matching(rx_inspection *in, rx_text pattern, size_t length) {
    const rx_term *meant = rx_pattern_values(in, in->query->source, pattern);
    const rx_term *emitted = rx_pattern_values(in, in->target, pattern);
    if (!meant) {
        return (rx_text){0};
    }
    rx_pool *pool = &in->pool;
    rx_evidence found = rx_find_text(in, emitted ? rx_term_and(pool, meant, emitted) : meant,
                                     pool->nothing, (rx_width){(uint32_t)length, RX_UNBOUNDED},
                                     RX_ORDINARY_CHARACTERS, RX_MAX_BLAME_STEPS / FEW);
    return found.outcome == RX_FOUND ? found.text : (rx_text){0};
}

const rx_term *rx_emitted_texts(rx_inspection *in, const rx_schema *schema,
                                const rx_treatment *treatment, rx_width *lengths) {
    const rx_value *pattern = rx_enforced_value(treatment, schema, RX_KW_PATTERN);
    rx_width own;
    rx_schema_lengths(schema->value, &own);
    if (own.min > lengths->min && rx_enforced_value(treatment, schema, RX_KW_MIN_LENGTH)) {
        lengths->min = own.min;
    }
    if (own.max < lengths->max && rx_enforced_value(treatment, schema, RX_KW_MAX_LENGTH)) {
        lengths->max = own.max;
    }
    return pattern ? rx_pattern_values(in, in->target, rx_value_text(pattern))
                   : rx_own_pattern(in, "");
}

static void add_strings(maker *m) {
    const rx_value *pattern = rx_schema_get(m->schema, RX_KW_PATTERN);
    const rx_value *name = rx_schema_get(m->schema, RX_KW_FORMAT);
    const rx_string_format *format = name ? rx_find_format(rx_value_text(name)) : NULL;
    size_t min = count_of(m->schema, RX_KW_MIN_LENGTH, 0);
    if (format) {
        add_padded(m, format->example, 0);
    }
    rx_text match = pattern && wants_more(m) ? rx_text_matching(m->in, rx_value_text(pattern), min)
                                             : (rx_text){0};
    if (match.data) {
        add(m, rx_string_instance(m->in, match));
    }
    add_padded(m, "a", min);
    add_padded(m, "", 0);
    add_padded(m, "", count_of(m->schema, RX_KW_MAX_LENGTH, 0) + 1);
    add_padded(m, RX_NO_FORMAT, min);
}

/* `count` items, of which those beyond the tuple are `item`. */
static void add_array(maker *m, const rx_value *tuple, const char *item, size_t count) {
    rx_buffer text = {0};
    bool is_whole = wants_more(m);
    rx_buffer_add_byte(&text, '[');
    for (size_t i = 0; is_whole && i < count && text.length <= RX_MAX_GENERATED_BYTES; i++) {
        const char *next =
            tuple && i < rx_value_count(tuple) ? sample_text(m, rx_value_at(tuple, i)) : item;
        is_whole = next != NULL;
        rx_buffer_add_string(&text, i ? "," : "");
        rx_buffer_add_string(&text, next ? next : "");
    }
    add_collection(m, &text, is_whole);
}

static void add_arrays(maker *m) {
    const rx_value *items = rx_schema_get(m->schema, RX_KW_ITEMS);
    const rx_value *tuple =
        rx_value_is(items, RX_VALUE_LIST) ? items : rx_schema_get(m->schema, RX_KW_PREFIX_ITEMS);
    size_t min = count_of(m->schema, RX_KW_MIN_ITEMS, count_of(m->schema, RX_KW_MIN_CONTAINS, 0));
    size_t own = tuple ? rx_value_count(tuple) : 0;
    const size_t counts[] = {min,
                             own,
                             0,
                             1,
                             2,
                             own + 1,
                             count_of(m->schema, RX_KW_MAX_ITEMS, 0) + 1,
                             count_of(m->schema, RX_KW_MAX_CONTAINS, 0) + 1};
    for (size_t i = 0; i < RX_COUNT(counts) && wants_more(m); i++) {
        bool has_item = items && items != tuple && counts[i] > own;
        add_array(m, tuple, has_item ? sample_text(m, items) : "0", counts[i]);
    }
    for (size_t i = 0; i < RX_COUNT(plain_values) && wants_more(m); i++) {
        add_array(m, NULL, plain_values[i], min ? min : 1);
        add_array(m, tuple, plain_values[i], own + 1);
    }
}

/* An object with the required members, or with all, and with `name` set to `value`. */
typedef struct {
    bool has_all;
    rx_text name;      /* NULL data for none */
    const char *value; /* NULL for a sample */
} recipe;

/* `text` is an object that is not closed yet. */
static bool add_member(rx_buffer *text, rx_text name, const char *value) {
    rx_buffer_add_string(text, text->length > 1 ? "," : "");
    rx_json_text(text, name);
    rx_buffer_add_byte(text, ':');
    rx_buffer_add_string(text, value ? value : "");
    return value && text->length <= RX_MAX_GENERATED_BYTES;
}

static void add_object(maker *m, recipe r) {
    const rx_value *properties = rx_schema_get(m->schema, RX_KW_PROPERTIES);
    rx_buffer text = {0};
    bool is_whole = wants_more(m);
    bool is_declared = false;
    rx_buffer_add_byte(&text, '{');
    for (size_t i = 0;
         is_whole && rx_value_is(properties, RX_VALUE_MAP) && i < rx_value_count(properties); i++) {
        rx_text name = rx_value_text(rx_value_key_at(properties, i));
        bool is_chosen = r.name.data && rx_text_equal(name, r.name);
        is_declared |= is_chosen;
        if (is_chosen && r.value) {
            is_whole = add_member(&text, name, r.value);
        } else if (is_chosen || r.has_all || rx_schema_requires(m->schema, name)) {
            is_whole = add_member(&text, name, sample_text(m, rx_value_at(properties, i)));
        }
    }
    is_whole = is_whole && (!r.name.data || is_declared || add_member(&text, r.name, r.value));
    add_collection(m, &text, is_whole);
}

static void add_objects_with(maker *m, rx_text name, const rx_value *subschema) {
    const char *value = subschema && wants_more(m) ? sample_text(m, subschema) : NULL;
    if (value) {
        add_object(m, (recipe){false, name, value});
    }
    for (size_t i = 0; i < 2; i++) {
        add_object(m, (recipe){false, name, plain_values[i]});
    }
}

static void add_many_members(maker *m, size_t count) {
    if (!wants_more(m)) {
        return;
    }
    const rx_value *others = rx_schema_get(m->schema, RX_KW_ADDITIONAL_PROPERTIES);
    const char *value = others ? sample_text(m, others) : "0";
    rx_buffer text = {0};
    rx_buffer_add_byte(&text, '{');
    for (size_t i = 0;
         i < count && add_member(&text, rx_text_of(rx_format(m->in->arena, "k%zu", i)), value);
         i++) {
    }
    add_collection(m, &text, true);
}

static void add_objects(maker *m, bool is_sample) {
    static const rx_keyword maps[] = {RX_KW_PROPERTIES, RX_KW_DEPENDENCIES,
                                      RX_KW_DEPENDENT_REQUIRED, RX_KW_DEPENDENT_SCHEMAS,
                                      RX_KW_PATTERN_PROPERTIES};
    const rx_value *others = rx_schema_get(m->schema, RX_KW_ADDITIONAL_PROPERTIES);
    if (count_of(m->schema, RX_KW_MIN_PROPERTIES, 0) > 1) {
        add_many_members(m, 1);
    }
    add_object(m, (recipe){0});
    if (!wants_more(m) || (is_sample && !rx_schema_get(m->schema, RX_KW_MIN_PROPERTIES))) {
        return;
    }
    add_json(m, "{}");
    for (size_t k = 0; k < RX_COUNT(maps); k++) {
        const rx_value *map = rx_schema_get(m->schema, maps[k]);
        for (size_t i = 0;
             rx_value_is(map, RX_VALUE_MAP) && i < rx_value_count(map) && i < FEW && wants_more(m);
             i++) {
            const rx_value *key = rx_value_key_at(map, i);
            bool is_pattern = k + 1 == RX_COUNT(maps);
            rx_text name =
                is_pattern ? rx_text_matching(m->in, rx_value_text(key), 1) : rx_value_text(key);
            const rx_schema *declared =
                rx_schema_named(m->schema, RX_KW_PROPERTIES, name.data ? name : rx_text_of(""));
            add_objects_with(m, name, declared ? declared->value : others);
        }
    }
    add_object(m, (recipe){.has_all = true});
    add_objects_with(m, rx_text_of("?"), others);
    const rx_schema *names = rx_schema_child(m->schema, RX_KW_PROPERTY_NAMES);
    const rx_value *listed = rx_schema_get(names, RX_KW_ENUM);
    if (rx_value_is(listed, RX_VALUE_LIST) && rx_value_count(listed)) {
        add_objects_with(m, rx_value_text(rx_value_at(listed, 0)), others);
    }
    add_objects_with(m, rx_text_of(""), others);
    add_many_members(m, count_of(m->schema, RX_KW_MAX_PROPERTIES, 0) + 1);
}

static void add_own(maker *m, rx_types types, bool is_sample);

/* What suits a subschema for the same instance is worth trying on the whole. */
static void add_borrowed(maker *m, const rx_schema *schema, rx_types types, bool is_sample) {
    if (rx_schema_is_object(schema) && wants_more(m) && rx_inspection_enter(m->in)) {
        const rx_schema *outer = m->schema;
        m->schema = schema;
        add_own(m, types & rx_declared_types(schema), is_sample);
        m->schema = outer;
        m->in->depth--;
    }
}

static void add_in_place(maker *m, rx_types types, bool is_sample) {
    static const rx_keyword keywords[] = {RX_KW_ANY_OF, RX_KW_ONE_OF, RX_KW_ALL_OF, RX_KW_NOT,
                                          RX_KW_IF};
    add_borrowed(m, rx_schema_target(m->schema), types, is_sample);
    for (size_t k = 0; k < RX_COUNT(keywords); k++) {
        add_borrowed(m, rx_schema_child(m->schema, keywords[k]), types, is_sample);
        for (size_t i = 0; i < rx_schema_count(m->schema, keywords[k]) && i < FEW; i++) {
            add_borrowed(m, rx_schema_at(m->schema, keywords[k], i), types, is_sample);
        }
    }
}

static void add_own(maker *m, rx_types types, bool is_sample) {
    const rx_value *listed = rx_schema_get(m->schema, RX_KW_ENUM);
    add(m, rx_schema_get(m->schema, RX_KW_CONST));
    for (size_t i = 0; listed && i < rx_value_count(listed) && i < FEW; i++) {
        add(m, rx_value_at(listed, i));
    }
    if (types & RX_TYPE_OBJECT && rx_schema_get(m->schema, RX_KW_PROPERTIES)) {
        add_objects(m, is_sample);
    }
    add_in_place(m, types, is_sample);
    if (types & RX_TYPE_NUMBER) {
        add_numbers(m);
    }
    if (types & RX_TYPE_STRING) {
        add_strings(m);
    }
    if (types & RX_TYPE_ARRAY) {
        add_arrays(m);
    }
    if (types & RX_TYPE_OBJECT && !rx_schema_get(m->schema, RX_KW_PROPERTIES)) {
        add_objects(m, is_sample);
    }
}

static const rx_value *make(maker m, rx_types types, bool is_sample) {
    m.depth = m.in->depth;
    add_own(&m, types, is_sample);
    for (size_t i = 0; !m.taken && i <= RX_COUNT(plain_values); i++) {
        offer(&m, rx_instance_of(m.in, i < RX_COUNT(plain_values) ? plain_values[i] : "false"));
    }
    return m.taken;
}

const rx_value *rx_find_instance(rx_inspection *in, const rx_schema *schema, rx_types types,
                                 rx_instance_test *takes, void *context) {
    rx_types declared = types & rx_declared_types(schema);
    return make((maker){.in = in, .schema = schema, .takes = takes, .context = context},
                declared ? declared : types, false);
}

typedef struct {
    rx_arena *arena;
    rx_values values;
} collection;

static bool collect(void *context, const rx_value *value) {
    collection *all = context;
    RX_PUSH(all->arena, all->values, value);
    return false;
}

rx_values rx_instances_for(rx_inspection *in, const rx_schema *schema,
                           const rx_treatment *treatment) {
    collection all = {.arena = in->arena};
    rx_find_instance(in, schema, treatment->types, collect, &all);
    return all.values;
}

const rx_value *rx_object_with(rx_inspection *in, const rx_schema *schema, rx_text name,
                               const char *value) {
    maker m = {.in = in, .schema = schema};
    add_object(&m, (recipe){false, name, value});
    return m.taken;
}

const rx_value *rx_with_member(rx_inspection *in, const rx_value *object, rx_text name,
                               const char *value) {
    const char *text = rx_instance_text(in, object);
    if (!text || !value) {
        return NULL;
    }
    rx_buffer members = {0};
    rx_buffer_add(&members, (rx_text){text, strlen(text) - 1});
    add_member(&members, name, value);
    rx_buffer_add_byte(&members, '}');
    return rx_instance_of(in, rx_buffer_finish(&members, in->arena).data);
}

const rx_value *rx_array_of(rx_inspection *in, const rx_schema *schema, const char *item,
                            size_t count) {
    maker m = {.in = in, .schema = schema};
    const rx_value *tuple = rx_schema_get(schema, RX_KW_PREFIX_ITEMS);
    add_array(&m, rx_value_is(tuple, RX_VALUE_LIST) ? tuple : NULL, item, count);
    return m.taken;
}

static bool is_sample_for(void *context, const rx_value *value) {
    const maker *m = context;
    return rx_is_valid(m->in, m->schema, value) == RX_YES &&
           rx_is_emitted(m->in, m->schema, value) == RX_YES;
}

/* NULL at a limit. */
static sample *sample_of(rx_inspection *in, const rx_schema *schema) {
    size_t offset = rx_value_offset(schema->value);
    rx_text key = RX_BYTES_OF(offset);
    sample *known = rx_text_map_get(&in->samples, key);
    if (known || !rx_inspection_enter(in)) {
        return known;
    }
    /* A schema that holds itself finds no sample there, and does without that part. */
    known = RX_NEW(in->arena, sample);
    rx_text_map_put(in->arena, &in->samples, key, known);
    maker m = {.in = in, .schema = schema, .takes = is_sample_for, .context = &m};
    known->value = make(m, rx_declared_types(schema), true);
    in->depth--;
    return known;
}

const rx_value *rx_sample_of(rx_inspection *in, const rx_schema *schema) {
    const sample *found = sample_of(in, schema);
    return found ? found->value : NULL;
}
