#include "server/made_schemas.h"

#include <strings.h>

#include "dialect/keywords.h"
#include "document/code_value.h"
#include "document/pointer.h"
#include "server/maps.h"

typedef RX_VECTOR(const rx_value *) values;

typedef struct {
    rx_arena *arena;
    size_t offset; /* for the next collection */
    bool nests;
} maker;

static const rx_value *word(const maker *m, const char *text) {
    return rx_code_implied(m->arena, text, (rx_span){0});
}

static const rx_value *literal(rx_arena *arena, rx_value_kind kind, const char *text) {
    rx_text written = rx_text_of(text);
    return rx_code_scalar(arena, kind, written, (rx_span){0, (uint32_t)written.length});
}

static const rx_value *made(maker *m, rx_value_kind kind, values children) {
    return rx_code_collection(m->arena, kind, m->offset++, children.items, children.count);
}

#define MADE(m, kind, ...)                                                                         \
    made(m, RX_VALUE_##kind,                                                                       \
         (values){.items = (const rx_value *[]){__VA_ARGS__},                                      \
                  .count = sizeof((const rx_value *[]){__VA_ARGS__}) / sizeof(rx_value *)})

static void add_member(rx_arena *arena, values *map, const rx_value *key, const rx_value *value) {
    RX_PUSH(arena, *map, key);
    RX_PUSH(arena, *map, value);
}

static const rx_value *in_place_of(rx_arena *arena, const rx_value *original, values children) {
    return rx_code_collection(arena, rx_value_kind_of(original), rx_value_offset(original),
                              children.items, children.count);
}

typedef struct {
    rx_member_index lookup;
    rx_text_map compared; /* pairs of offsets, since aliases share collections */
    bool skips_prose;
} comparison;

static bool is_skipped(const comparison *c, const rx_value *collection, size_t index) {
    return c->skips_prose && rx_value_is(collection, RX_VALUE_MAP) &&
           RX_TEXT_IS_ANY(rx_value_name_at(collection, index), "description", "title") &&
           rx_value_is(rx_value_at(collection, index), RX_VALUE_STRING);
}

static size_t count_compared(const comparison *c, const rx_value *value) {
    size_t count = rx_value_count(value);
    for (size_t i = 0; c->skips_prose && i < rx_value_count(value); i++) {
        count -= is_skipped(c, value, i);
    }
    return count;
}

/* What is built at run time is taken to agree. */
static bool may_be_equal(comparison *c, const rx_value *a, const rx_value *b) {
    double first = 0;
    double second = 0;
    if (rx_value_is(a, RX_VALUE_UNKNOWN) || rx_value_is(b, RX_VALUE_UNKNOWN)) {
        return true;
    }
    if (!rx_value_is(b, rx_value_kind_of(a)) || count_compared(c, a) != count_compared(c, b)) {
        return false;
    }
    if (rx_value_number(a, &first) && rx_value_number(b, &second)) {
        return !(first < second) && !(first > second);
    }
    if (!rx_value_count(a)) {
        return rx_value_is(a, RX_VALUE_STRING) ? rx_text_equal(rx_value_text(a), rx_value_text(b))
                                               : rx_value_is_true(a) == rx_value_is_true(b);
    }
    size_t pair[] = {rx_value_offset(a), rx_value_offset(b)};
    bool is_new = pair[0] != pair[1] &&
                  rx_text_map_put(c->lookup.arena, &c->compared, RX_BYTES_OF(pair), NULL);
    for (size_t i = 0; is_new && i < rx_value_count(a); i++) {
        const rx_value *other = rx_value_is(a, RX_VALUE_MAP)
                                    ? rx_member_named(&c->lookup, b, rx_value_name_at(a, i))
                                    : rx_value_at(b, i);
        if (!is_skipped(c, a, i) && !may_be_equal(c, rx_value_at(a, i), other)) {
            return false;
        }
    }
    return true;
}

bool rx_may_constrain_alike(const rx_value *a, const rx_value *b) {
    rx_arena scratch = {0};
    bool is_alike =
        may_be_equal(&(comparison){.lookup.arena = &scratch, .skips_prose = true}, a, b);
    rx_arena_free(&scratch);
    return is_alike;
}

typedef struct {
    const rx_tool *tool;
    const rx_value *schema;
} definition;

static values gather_definitions(rx_arena *arena, const rx_body *body, rx_call_list *list) {
    rx_arena scratch = {0};
    comparison c = {.lookup.arena = &scratch};
    rx_text_map by_name = {0};
    values all = {0};
    for (size_t t = 0; t < body->tools.count && !list->clash; t++) {
        const rx_tool *tool = &body->tools.items[t];
        const rx_value *own = rx_value_get(tool->schema, "$defs");
        for (size_t i = 0; rx_value_is(own, RX_VALUE_MAP) && i < rx_value_count(own); i++) {
            definition next = {tool, rx_value_at(own, i)};
            const definition *known = rx_text_map_get(&by_name, rx_value_name_at(own, i));
            if (!known) {
                rx_text_map_put(&scratch, &by_name, rx_value_name_at(own, i),
                                rx_arena_copy(&scratch, &next, 1, sizeof next));
                add_member(arena, &all, rx_value_key_at(own, i), next.schema);
            } else if (known->tool != tool && !may_be_equal(&c, known->schema, next.schema)) {
                *list = (rx_call_list){.clash = rx_value_key_at(own, i),
                                       .clashing = {known->tool, tool}};
            }
        }
    }
    rx_arena_free(&scratch);
    return all;
}

static const rx_value *arguments_of(maker *m, const rx_value *schema) {
    if (!schema || !rx_value_count(schema)) {
        return MADE(m, MAP, word(m, "type"), word(m, "object"), word(m, "properties"),
                    made(m, RX_VALUE_MAP, (values){0}));
    }
    if (m->nests) {
        return schema;
    }
    values kept = {0};
    for (size_t i = 0; i < rx_value_count(schema); i++) {
        if (!rx_text_is(rx_value_name_at(schema, i), "$defs")) {
            add_member(m->arena, &kept, rx_value_key_at(schema, i), rx_value_at(schema, i));
        }
    }
    return in_place_of(m->arena, schema, kept);
}

static const rx_value *call_to(maker *m, const rx_tool *tool) {
    const rx_value *name = word(m, "name");
    const rx_value *parameters = word(m, "parameters");
    const rx_value *names = MADE(m, LIST, word(m, rx_text_copy(m->arena, tool->name).data));
    const rx_value *of_name =
        MADE(m, MAP, word(m, "type"), word(m, "string"), word(m, "enum"), names);
    const rx_value *arguments = arguments_of(m, tool->schema);
    const rx_value *properties = MADE(m, MAP, name, of_name, parameters, arguments);
    const rx_value *required = MADE(m, LIST, name, parameters);
    return MADE(m, MAP, word(m, "properties"), properties, word(m, "required"), required);
}

rx_call_list rx_list_of_calls(rx_arena *arena, const rx_body *body, bool nests) {
    maker *m = &(maker){arena, body->file_length, nests};
    rx_call_list list = {0};
    values definitions = nests ? (values){0} : gather_definitions(arena, body, &list);
    values calls = {0};
    for (size_t i = 0; i < body->tools.count; i++) {
        if (body->tools.items[i].is_function &&
            (!body->named || body->named == &body->tools.items[i])) {
            RX_PUSH(arena, calls, call_to(m, &body->tools.items[i]));
        }
    }
    const rx_value *any = made(m, RX_VALUE_LIST, calls);
    values root = {0};
    add_member(arena, &root, word(m, "type"), word(m, "array"));
    add_member(arena, &root, word(m, "minItems"), literal(arena, RX_VALUE_NUMBER, "1"));
    add_member(arena, &root, word(m, "items"),
               MADE(m, MAP, word(m, "type"), word(m, "object"), word(m, "anyOf"), any));
    if (definitions.count) {
        const rx_value *moved = made(m, RX_VALUE_MAP, definitions);
        add_member(arena, &root, word(m, "$defs"), moved);
        list.definitions = MADE(m, MAP, word(m, "$defs"), moved);
    }
    list.schema = made(m, RX_VALUE_MAP, root);
    return list;
}

typedef struct {
    rx_kept_references kept;
    const rx_value *found;
} reference_search;

static bool keeps_its_reference(void *user, const rx_schema_group *map) {
    reference_search *search = user;
    const rx_value *reference = rx_value_get(map->value, "$ref");
    rx_text text =
        rx_value_is(reference, RX_VALUE_STRING) ? rx_value_text(reference) : rx_text_of("");
    if ((rx_text_is(text, "#") || rx_text_starts_with(text, "#/")) &&
        (search->kept < RX_KEEPS_DEFS || !rx_text_starts_with(text, "#/$defs/")) &&
        (search->kept < RX_KEEPS_ALL_DEFINITIONS || !rx_text_starts_with(text, "#/definitions/"))) {
        search->found = reference;
    }
    return !search->found;
}

const rx_value *rx_displaced_reference(const rx_value *schema, rx_kept_references kept) {
    reference_search search = {kept, NULL};
    rx_visit_maps(&(rx_schema_query){.schema = schema}, keeps_its_reference, &search);
    return search.found;
}

const rx_value *rx_typed_arguments(rx_arena *arena, const rx_value *schema) {
    const rx_value *properties = rx_value_get(schema, "properties");
    values typed = {0};
    for (size_t i = 0; rx_value_is(properties, RX_VALUE_MAP) && i < rx_value_count(properties);
         i++) {
        const rx_value *type = rx_value_get(rx_value_at(properties, i), "type");
        if (rx_value_is(type, RX_VALUE_STRING) && !rx_text_is(rx_value_text(type), "string")) {
            add_member(arena, &typed, rx_value_key_at(properties, i), rx_value_at(properties, i));
        }
    }
    values kept = {0};
    for (size_t i = 0; typed.count && i < rx_value_count(schema); i++) {
        const rx_value *value = rx_value_at(schema, i);
        if (RX_TEXT_IS_ANY(rx_value_name_at(schema, i), "type", "properties", "$defs",
                           "definitions")) {
            add_member(arena, &kept, rx_value_key_at(schema, i),
                       value == properties ? in_place_of(arena, value, typed) : value);
        }
    }
    return in_place_of(arena, schema, kept);
}

typedef struct {
    rx_arena *arena;
    rx_text_map copies;              /* by offset and role, since aliases share collections */
    const rx_word_lists *type_names; /* NULL to close objects instead */
} rewriting;

static bool spells_type(rx_text written, rx_text word) {
    bool takes_size = rx_text_ends_with(word, "*");
    size_t length = word.length - takes_size;
    if (written.length < length || strncasecmp(written.data, word.data, length) != 0) {
        return false;
    }
    size_t next = rx_text_skip(written, length, " \t");
    return next == written.length || written.data[next] == '(' ||
           (takes_size && rx_text_skip(written, length, "0123456789[< \t") > length);
}

/* NULL if it stays. */
static const rx_value *standard_type(const rewriting *c, const rx_value *type) {
    if (rx_value_is(type, RX_VALUE_LIST)) {
        values types = {0};
        bool changes = false;
        for (size_t i = 0; i < rx_value_count(type); i++) {
            const rx_value *item = rx_value_at(type, i);
            const rx_value *copy = rx_value_count(item) ? NULL : standard_type(c, item);
            RX_PUSH(c->arena, types, copy ? copy : item);
            changes = changes || copy;
        }
        return changes ? in_place_of(c->arena, type, types) : NULL;
    }
    for (size_t i = 0; rx_value_is(type, RX_VALUE_STRING) && i < c->type_names->count; i++) {
        const rx_word_list *list = &c->type_names->items[i];
        for (size_t j = 0; j < list->words.count && !rx_text_is(rx_value_text(type), list->name);
             j++) {
            if (spells_type(rx_value_text(type), rx_text_of(list->words.items[j]))) {
                uint32_t start = (uint32_t)rx_value_offset(type);
                return rx_code_implied(c->arena, list->name, (rx_span){start, start + 1});
            }
        }
    }
    return NULL;
}

static bool lacks_closure(const rx_value *schema) {
    return !rx_value_get(schema, "additionalProperties") &&
           (rx_value_is(rx_value_get(schema, "properties"), RX_VALUE_MAP) ||
            rx_value_is(rx_value_get(schema, "patternProperties"), RX_VALUE_MAP));
}

/* `value` is a schema, a list of them, or if `holds_several`, a map of them. NULL if it stays. */
static const rx_value *rewritten(rewriting *c, const rx_value *value, bool holds_several) {
    size_t key[] = {rx_value_offset(value), holds_several};
    const rx_value **known = (const rx_value **)rx_text_map_get(&c->copies, RX_BYTES_OF(key));
    if (!rx_value_count(value) || known) {
        return rx_value_count(value) ? *known : NULL;
    }
    bool is_map = rx_value_is(value, RX_VALUE_MAP);
    bool is_schema = is_map && !holds_several;
    bool closes = is_schema && !c->type_names && lacks_closure(value);
    bool changes = closes;
    values children = {0};
    for (size_t i = 0; i < rx_value_count(value); i++) {
        rx_keyword_kind kind =
            is_schema ? rx_keyword_kind_of(rx_value_name_at(value, i)) : RX_KEYWORD_CHILD;
        const rx_value *copy =
            kind >= RX_KEYWORD_IN_PLACE
                ? rewritten(c, rx_value_at(value, i), kind >= RX_KEYWORD_DEPENDENCIES)
                : NULL;
        if (is_schema && c->type_names && rx_text_is(rx_value_name_at(value, i), "type")) {
            copy = standard_type(c, rx_value_at(value, i));
        }
        if (is_map) {
            RX_PUSH(c->arena, children, rx_value_key_at(value, i));
        }
        RX_PUSH(c->arena, children, copy ? copy : rx_value_at(value, i));
        changes = changes || copy;
    }
    if (closes) {
        rx_span opening = {(uint32_t)key[0], (uint32_t)key[0] + 1};
        add_member(c->arena, &children, rx_code_implied(c->arena, "additionalProperties", opening),
                   literal(c->arena, RX_VALUE_BOOLEAN, "false"));
    }
    const rx_value *copy = changes ? in_place_of(c->arena, value, children) : NULL;
    rx_text_map_put(c->arena, &c->copies, RX_BYTES_OF(key),
                    rx_arena_copy(c->arena, (const void *)&copy, 1, sizeof(const rx_value *)));
    return copy;
}

const rx_value *rx_closed_objects(rx_arena *arena, const rx_value *schema) {
    const rx_value *copy = rewritten(&(rewriting){.arena = arena}, schema, false);
    return copy ? copy : schema;
}

const rx_value *rx_standard_types(rx_arena *arena, const rx_value *schema,
                                  const rx_word_lists *names) {
    const rx_value *copy =
        names->count ? rewritten(&(rewriting){.arena = arena, .type_names = names}, schema, false)
                     : NULL;
    return copy ? copy : schema;
}
