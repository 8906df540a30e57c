/* Makes values at the edges of what a schema allows. None is trusted until it has been validated.
 */
#include <stdio.h>
#include <string.h>

#include "base/limits.h"
#include "base/memory.h"
#include "document/document.h"
#include "document/json_writer.h"
#include "document/value_writer.h"
#include "schema/inspection.h"

enum { MOST_SPECIMENS = 200, FEW = 8 };

typedef struct {
    rx_inspection *in;
    const rx_value *schema;
    rx_values found;
} maker;

static const char *const plain_values[] = {"0", "\"a\"", "true", "null", "0.5", "[]", "{}"};

const rx_value *rx_specimen_of(rx_inspection *in, const char *json) {
    if (!json || strlen(json) > RX_MAX_GENERATED_BYTES) {
        return NULL;
    }
    rx_documents documents = rx_read_json(in->arena, rx_text_of(json));
    return documents.roots.count && !documents.error ? documents.roots.items[0] : NULL;
}

const rx_value *rx_string_specimen(rx_inspection *in, rx_text text) {
    rx_buffer out = {0};
    rx_json_text(&out, text);
    return rx_specimen_of(in, rx_buffer_finish(&out, in->arena).data);
}

const char *rx_specimen_text(rx_inspection *in, const rx_value *value) {
    rx_buffer out = {0};
    bool written = value && rx_json_value(&out, value, RX_MAX_GENERATED_BYTES);
    rx_text text = rx_buffer_finish(&out, in->arena);
    return written && text.length <= RX_MAX_GENERATED_BYTES ? text.data : NULL;
}

static void add(maker *m, const rx_value *value) {
    if (value && m->found.count < MOST_SPECIMENS && !rx_value_is(value, RX_VALUE_UNKNOWN)) {
        RX_PUSH(m->in->arena, m->found, value);
    }
}

static void add_json(maker *m, const char *json) {
    add(m, rx_specimen_of(m->in, json));
}

static double number_of(const rx_value *schema, const char *keyword, double fallback) {
    double number = 0;
    return rx_value_number(rx_value_get(schema, keyword), &number) ? number : fallback;
}

/* The count, if something that long can be shown. */
static size_t count_of(const rx_value *schema, const char *keyword, size_t fallback) {
    double count = number_of(schema, keyword, -1);
    return count >= 0 && count < RX_MAX_GENERATED_BYTES ? (size_t)count : fallback;
}

static void add_number(maker *m, double number) {
    char digits[sizeof "-1.23456789012345e-308"];
    snprintf(digits, sizeof digits, "%.15g", number);
    add_json(m, rx_text_copy(m->in->arena, rx_text_of(digits)).data);
}

static void add_numbers(maker *m) {
    static const char *const keywords[] = {"minimum", "maximum", "exclusiveMinimum",
                                           "exclusiveMaximum"};
    /* Beyond this, a backend may not spell a number as it is printed here. */
    const double largest = 1e12;
    const double finest = 1e-6;
    double step = number_of(m->schema, "multipleOf", 1);
    const double offsets[] = {0, 1, -1, 0.5, -0.5, step / 2};
    for (size_t i = 0; i < RX_COUNT(offsets) + 3; i++) {
        for (size_t k = 0; k <= RX_COUNT(keywords); k++) {
            double base = k ? number_of(m->schema, keywords[k - 1], largest) : 0;
            if (base >= largest || base <= -largest || step < finest) {
                continue;
            }
            /* After the offsets come the three nearest multiples. */
            int64_t multiple = (int64_t)(base / step) + (int64_t)(i - RX_COUNT(offsets)) - 1;
            add_number(m, i < RX_COUNT(offsets) ? base + offsets[i] : (double)multiple * step);
        }
    }
}

static void add_padded(maker *m, const char *start, size_t length) {
    rx_buffer text = {0};
    for (rx_buffer_add_string(&text, start); text.length < length;) {
        rx_buffer_add_byte(&text, 'a');
    }
    add(m, rx_string_specimen(m->in, rx_buffer_text(&text)));
    rx_buffer_free(&text);
}

/* A text that the source and the target both take for a match; NULL data if none turns up. */
static rx_text text_matching(rx_inspection *in, const rx_value *pattern, size_t length) {
    const rx_term *meant = rx_pattern_values(in, in->query->source, rx_value_text(pattern));
    const rx_term *emitted = rx_pattern_values(in, in->target, rx_value_text(pattern));
    if (!meant) {
        return (rx_text){0};
    }
    rx_pool *pool = &in->pool;
    const rx_term *texts =
        rx_term_repeat(pool, pool->any, (uint32_t)length, RX_UNBOUNDED, RX_ANY_ORDER);
    texts = rx_term_and(pool, texts, emitted ? rx_term_and(pool, meant, emitted) : meant);
    rx_evidence found =
        rx_search(pool, texts, pool->nothing, RX_ORDINARY_CHARACTERS, RX_MAX_BLAME_STEPS / FEW);
    return found.outcome == RX_FOUND ? found.text : (rx_text){0};
}

static void add_strings(maker *m) {
    const rx_value *pattern = rx_value_get(m->schema, "pattern");
    const rx_value *name = rx_value_get(m->schema, "format");
    const rx_string_format *format = name ? rx_find_format(rx_value_text(name)) : NULL;
    size_t min = count_of(m->schema, "minLength", 0);
    rx_text match = pattern ? text_matching(m->in, pattern, min) : (rx_text){0};
    if (format) {
        add_padded(m, format->example, 0);
    }
    if (match.data) {
        add(m, rx_string_specimen(m->in, match));
    }
    add_padded(m, "a", min);
    add_padded(m, "", 0);
    add_padded(m, "", count_of(m->schema, "maxLength", 0) + 1);
    add_padded(m, RX_NO_FORMAT, min);
}

/* `count` items, of which those beyond the tuple are `item`. */
static void add_array(maker *m, const rx_value *tuple, const char *item, size_t count) {
    rx_buffer text = {0};
    bool is_whole = true;
    for (size_t i = 0; is_whole && i < count && text.length <= RX_MAX_GENERATED_BYTES; i++) {
        const char *next = tuple && i < rx_value_count(tuple)
                               ? rx_specimen_text(m->in, rx_sample_of(m->in, rx_value_at(tuple, i)))
                               : item;
        is_whole = next != NULL;
        rx_buffer_format(&text, "%s%s", i ? "," : "", next ? next : "");
    }
    add_json(m, is_whole ? rx_format(m->in->arena, "[%.*s]", RX_TEXT_ARGS(rx_buffer_text(&text)))
                         : NULL);
    rx_buffer_free(&text);
}

static void add_arrays(maker *m) {
    const rx_value *items = rx_value_get(m->schema, "items");
    const rx_value *tuple =
        rx_value_is(items, RX_VALUE_LIST) ? items : rx_value_get(m->schema, "prefixItems");
    const char *item =
        items && items != tuple ? rx_specimen_text(m->in, rx_sample_of(m->in, items)) : "0";
    size_t min = count_of(m->schema, "minItems", count_of(m->schema, "minContains", 0));
    size_t own = tuple ? rx_value_count(tuple) : 0;
    const size_t counts[] = {min,
                             own,
                             0,
                             1,
                             2,
                             own + 1,
                             count_of(m->schema, "maxItems", 0) + 1,
                             count_of(m->schema, "maxContains", 0) + 1};
    for (size_t i = 0; i < RX_COUNT(counts); i++) {
        add_array(m, tuple, item, counts[i]);
    }
    for (size_t i = 0; i < RX_COUNT(plain_values); i++) {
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

static bool add_member(rx_buffer *text, rx_text name, const char *value) {
    rx_buffer_add_string(text, text->length ? "," : "");
    rx_json_text(text, name);
    rx_buffer_format(text, ":%s", value ? value : "");
    return value && text->length <= RX_MAX_GENERATED_BYTES;
}

static void add_object(maker *m, recipe r) {
    const rx_value *properties = rx_value_get(m->schema, "properties");
    rx_buffer text = {0};
    bool is_whole = true;
    bool is_declared = false;
    for (size_t i = 0;
         is_whole && rx_value_is(properties, RX_VALUE_MAP) && i < rx_value_count(properties); i++) {
        rx_text name = rx_value_text(rx_value_key_at(properties, i));
        bool is_chosen = r.name.data && rx_text_equal(name, r.name);
        is_declared |= is_chosen;
        if (is_chosen && r.value) {
            is_whole = add_member(&text, name, r.value);
        } else if (is_chosen || r.has_all || rx_is_required(m->in, m->schema, name)) {
            is_whole = add_member(
                &text, name,
                rx_specimen_text(m->in, rx_sample_of(m->in, rx_value_at(properties, i))));
        }
    }
    is_whole = is_whole && (!r.name.data || is_declared || add_member(&text, r.name, r.value));
    add_json(m, is_whole ? rx_format(m->in->arena, "{%.*s}", RX_TEXT_ARGS(rx_buffer_text(&text)))
                         : NULL);
    rx_buffer_free(&text);
}

static void add_objects_with(maker *m, rx_text name, const rx_value *schema) {
    const char *sample = schema ? rx_specimen_text(m->in, rx_sample_of(m->in, schema)) : NULL;
    if (sample) {
        add_object(m, (recipe){false, name, sample});
    }
    for (size_t i = 0; i < 2; i++) {
        add_object(m, (recipe){false, name, plain_values[i]});
    }
}

static void add_many_members(maker *m, size_t count) {
    const rx_value *others = rx_value_get(m->schema, "additionalProperties");
    const char *value = others ? rx_specimen_text(m->in, rx_sample_of(m->in, others)) : "0";
    rx_buffer text = {0};
    for (size_t i = 0;
         i < count && add_member(&text, rx_text_of(rx_format(m->in->arena, "k%zu", i)), value);
         i++) {
    }
    add_json(m, rx_format(m->in->arena, "{%.*s}", RX_TEXT_ARGS(rx_buffer_text(&text))));
    rx_buffer_free(&text);
}

static void add_objects(maker *m, bool is_sample) {
    static const char *const maps[] = {"properties", "dependencies", "dependentRequired",
                                       "dependentSchemas", "patternProperties"};
    const rx_value *others = rx_value_get(m->schema, "additionalProperties");
    if (count_of(m->schema, "minProperties", 0) > 1) {
        add_many_members(m, 1);
    }
    add_object(m, (recipe){0});
    if (is_sample && !rx_value_get(m->schema, "minProperties")) {
        return;
    }
    add_json(m, "{}");
    for (size_t k = 0; k < RX_COUNT(maps); k++) {
        const rx_value *map = rx_value_get(m->schema, maps[k]);
        for (size_t i = 0; rx_value_is(map, RX_VALUE_MAP) && i < rx_value_count(map) && i < FEW;
             i++) {
            const rx_value *key = rx_value_key_at(map, i);
            bool is_pattern = k + 1 == RX_COUNT(maps);
            rx_text name = is_pattern ? text_matching(m->in, key, 1) : rx_value_text(key);
            const rx_value *declared =
                rx_value_get(rx_value_get(m->schema, "properties"),
                             rx_text_copy(m->in->arena, name.data ? name : rx_text_of("")).data);
            add_objects_with(m, name, declared ? declared : others);
        }
    }
    add_object(m, (recipe){.has_all = true});
    add_objects_with(m, rx_text_of("?"), others);
    add_objects_with(m, rx_text_of(""), others);
    add_many_members(m, count_of(m->schema, "maxProperties", 0) + 1);
}

static void add_own(maker *m, rx_types types, bool is_sample);

/* What suits a subschema for the same instance is worth trying on the whole. */
static void add_borrowed(maker *m, const rx_value *schema, rx_types types, bool is_sample) {
    if (rx_value_is(schema, RX_VALUE_MAP) && m->found.count < MOST_SPECIMENS &&
        rx_inspection_enter(m->in)) {
        const rx_value *outer = m->schema;
        m->schema = schema;
        add_own(m, types & rx_declared_types(schema), is_sample);
        m->schema = outer;
        m->in->depth--;
    }
}

static void add_in_place(maker *m, rx_types types, bool is_sample) {
    static const char *const keywords[] = {"anyOf", "oneOf", "allOf", "not", "if"};
    add_borrowed(m, rx_follow(m->in, rx_value_get(m->schema, "$ref")).schema, types, is_sample);
    for (size_t k = 0; k < RX_COUNT(keywords); k++) {
        const rx_value *value = rx_value_get(m->schema, keywords[k]);
        add_borrowed(m, value, types, is_sample);
        for (size_t i = 0;
             rx_value_is(value, RX_VALUE_LIST) && i < rx_value_count(value) && i < FEW; i++) {
            add_borrowed(m, rx_value_at(value, i), types, is_sample);
        }
    }
}

static void add_own(maker *m, rx_types types, bool is_sample) {
    const rx_value *listed = rx_value_get(m->schema, "enum");
    add(m, rx_value_get(m->schema, "const"));
    for (size_t i = 0; listed && i < rx_value_count(listed) && i < FEW; i++) {
        add(m, rx_value_at(listed, i));
    }
    if (types & RX_TYPE_OBJECT && rx_value_get(m->schema, "properties")) {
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
    if (types & RX_TYPE_OBJECT && !rx_value_get(m->schema, "properties")) {
        add_objects(m, is_sample);
    }
}

static rx_values make(rx_inspection *in, const rx_value *schema, rx_types types, bool is_sample) {
    maker m = {in, schema, {0}};
    add_own(&m, types, is_sample);
    for (size_t i = 0; i <= RX_COUNT(plain_values); i++) {
        RX_PUSH(in->arena, m.found,
                rx_specimen_of(in, i < RX_COUNT(plain_values) ? plain_values[i] : "false"));
    }
    return m.found;
}

rx_values rx_specimens_for(rx_inspection *in, const rx_value *schema,
                           const rx_treatment *treatment) {
    rx_types declared = treatment->types & rx_declared_types(schema);
    return make(in, schema, declared ? declared : treatment->types, false);
}

const rx_value *rx_sample_of(rx_inspection *in, const rx_value *schema) {
    size_t offset = rx_value_offset(schema);
    rx_text key = RX_BYTES_OF(offset);
    const rx_value **known = rx_text_map_get(&in->samples, key);
    if (known || !rx_inspection_enter(in)) {
        return known ? *known : NULL;
    }
    /* A schema that holds itself finds no sample there, and does without that part. */
    known = RX_NEW(in->arena, const rx_value *);
    rx_text_map_put(in->arena, &in->samples, key, (void *)known);
    rx_values tried = make(in, schema, rx_declared_types(schema), true);
    for (size_t i = 0; !*known && i < tried.count; i++) {
        bool fits = rx_is_valid(in, schema, tried.items[i]) == RX_YES &&
                    rx_is_emitted(in, schema, tried.items[i]) == RX_YES;
        *known = fits ? tried.items[i] : NULL;
    }
    in->depth--;
    return *known;
}
