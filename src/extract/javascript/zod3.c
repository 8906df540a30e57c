#include "extract/javascript/zod3.h"

/* A JSON pointer, from its end. */
typedef struct path {
    const struct path *outer;
    rx_text step;
    bool is_field;
} path;

/* Where a type was first written; a later use refers to that. */
typedef struct {
    const path *at;
    bool is_open;
} first_use;

typedef struct {
    rx_zod_writer *w;
    rx_text_map uses;
    bool is_in_doubt; /* OpenAI's converter makes definitions of what is reused, in its own way */
} export;

static rx_draft *schema_of(export *x, const rx_zod *type, const path *at);

static path *under(export *x, const path *outer, const char *step) {
    path *inner = RX_NEW(x->w->arena, path);
    *inner = (path){outer, rx_text_of(step), false};
    return inner;
}

static path *under_item(export *x, const path *outer, const char *list, size_t index) {
    return under(x, under(x, outer, list), rx_format(x->w->arena, "%zu", index));
}

static void spell(rx_buffer *text, const path *at) {
    if (at->outer) {
        spell(text, at->outer);
        rx_buffer_add_byte(text, '/');
    }
    rx_buffer_add(text, at->step);
}

static rx_draft *reference(export *x, const path *to, rx_code_place place) {
    rx_buffer text = {0};
    spell(&text, to);
    x->w->e->steps += text.length / 16;
    rx_text pointer = rx_buffer_finish(&text, x->w->e->lasting);
    return rx_zod_keyword(x->w, "$ref",
                          rx_draft_scalar(x->w->arena, RX_VALUE_STRING, pointer, place), place);
}

/* The export finds out by parsing `undefined`, which runs the functions of refinements. */
static rx_answer is_optional(rx_zod_writer *w, const rx_zod *type) {
    if (!rx_zod_enter(w)) {
        return RX_MAYBE;
    }
    rx_answer answer = RX_NO;
    rx_zod_kind kind = type->kind;
    if (kind == RX_ZOD_OPTIONAL || kind == RX_ZOD_CATCH || kind == RX_ZOD_ANY ||
        kind == RX_ZOD_ANYTHING || kind == RX_ZOD_UNDEFINED ||
        (type->coerces && kind == RX_ZOD_BOOLEAN)) {
        answer = RX_YES;
    } else if (kind == RX_ZOD_DEFAULT) {
        bool is_refused = rx_js_scalar_of(type->parts, RX_VALUE_NULL) && !rx_zod_is_nullable(type);
        answer = is_refused ? RX_MAYBE : RX_YES;
    } else if (type->coerces && kind == RX_ZOD_STRING) {
        answer = type->checks.count ? RX_MAYBE : RX_YES;
    } else if (kind == RX_ZOD_UNKNOWN || kind == RX_ZOD_PREPROCESSED || kind == RX_ZOD_CUSTOM) {
        answer = RX_MAYBE;
    } else if (kind == RX_ZOD_REFINED || kind == RX_ZOD_PIPE || kind == RX_ZOD_INTERSECTION) {
        answer = is_optional(w, type->inner) == RX_NO ? RX_NO : RX_MAYBE;
    } else if (kind >= RX_ZOD_OPTIONAL || kind == RX_ZOD_LAZY) {
        answer = is_optional(w, kind == RX_ZOD_LAZY ? rx_zod_lazy_result(w->e, type) : type->inner);
    }
    bool is_union = kind == RX_ZOD_UNION && !rx_text_is(type->name, "discriminatedUnion");
    for (size_t i = 0; is_union && answer != RX_YES && i < type->parts->members.count; i++) {
        rx_answer own = is_optional(w, rx_zod_part(w->e, type, i));
        answer = own == RX_NO ? answer : own;
    }
    w->depth--;
    return answer;
}

static rx_draft *object_schema(export *x, const rx_zod *type, const path *at) {
    rx_zod_writer *w = x->w;
    rx_draft *schema = rx_zod_start_object(w, type);
    const path *properties = under(x, at, "properties");
    for (size_t i = 0; i < type->parts->members.count && !w->is_past_limit; i++) {
        rx_draft *key = type->parts->members.items[i]->key;
        const rx_zod *field = rx_zod_part(w->e, type, i);
        path *own = RX_NEW(w->arena, path);
        *own = (path){properties, key->text, true};
        rx_zod_add_field(w, schema, key, schema_of(x, field, own), is_optional(w, field),
                         field->kind == RX_ZOD_OPTIONAL && !rx_zod_is_nullable(field));
    }
    rx_zod_finish_object(schema);
    rx_draft *others =
        type->inner && type->inner->kind != RX_ZOD_NEVER
            ? schema_of(x, type->inner, under(x, at, "additionalProperties"))
        : type->other_keys == RX_KEYS_UNKNOWN
            ? rx_draft_unknown(w->arena, type->place)
            : rx_draft_boolean(w->arena, type->other_keys == RX_KEYS_PASSED, type->place);
    rx_zod_set(w, schema, "additionalProperties", others, type->place);
    return schema;
}

static rx_draft *array_schema(export *x, const rx_zod *type, const path *at) {
    rx_zod_writer *w = x->w;
    rx_draft *schema = rx_zod_typed(w, "array", type->place);
    if (type->kind == RX_ZOD_SET) {
        rx_zod_set(w, schema, "uniqueItems", rx_draft_boolean(w->arena, true, type->place),
                   type->place);
    }
    if (type->kind == RX_ZOD_SET || type->inner->kind != RX_ZOD_ANY) {
        rx_zod_set(w, schema, "items", schema_of(x, type->inner, under(x, at, "items")),
                   type->place);
    }
    rx_zod_add_item_counts(w, schema, type);
    return schema;
}

static rx_draft *parts_under(export *x, const rx_zod *type, const path *at, const char *key) {
    rx_draft *list = rx_draft_new(x->w->arena, RX_VALUE_LIST, type->place);
    for (size_t i = 0; i < type->parts->members.count && !x->w->is_past_limit; i++) {
        rx_draft *part = schema_of(x, rx_zod_part(x->w->e, type, i), under_item(x, at, key, i));
        if (type->kind != RX_ZOD_UNION || !x->w->options.drops_empty_options ||
            part->kind != RX_VALUE_MAP || part->members.count) {
            rx_draft_append(x->w->arena, list, part);
        }
    }
    return list;
}

static rx_draft *tuple_schema(export *x, const rx_zod *type, const path *at) {
    rx_zod_writer *w = x->w;
    rx_draft *schema = rx_zod_typed(w, "array", type->place);
    rx_draft *count =
        rx_draft_integer(w->e->lasting, (int64_t)type->parts->members.count, type->place);
    rx_draft_set(w->arena, schema, "minItems", count);
    if (!type->inner) {
        rx_draft_set(w->arena, schema, "maxItems", count);
    }
    rx_draft_set(w->arena, schema, "items", parts_under(x, type, at, "items"));
    if (type->inner) {
        rx_zod_set(w, schema, "additionalItems",
                   schema_of(x, type->inner, under(x, at, "additionalItems")), type->place);
    }
    return schema;
}

static rx_draft *record_schema(export *x, const rx_zod *type, const path *at) {
    rx_zod_writer *w = x->w;
    rx_draft *schema = rx_zod_typed(w, "object", type->place);
    const rx_zod *key = type->other;
    key = key->kind == RX_ZOD_BRANDED && key->inner->kind == RX_ZOD_STRING ? key->inner : key;
    rx_zod_set(w, schema, "additionalProperties",
               schema_of(x, type->inner, under(x, at, "additionalProperties")), type->place);
    rx_draft *names = key->kind == RX_ZOD_STRING && key->checks.count ? rx_zod_string_schema(w, key)
                      : key->kind == RX_ZOD_ENUM
                          ? rx_zod_keyword(w, "enum", key->values, key->place)
                      : key->kind == RX_ZOD_UNKNOWN ? rx_draft_unknown(w->arena, key->place)
                                                    : NULL;
    if (names) {
        rx_draft_remove(names, "type");
        rx_zod_set(w, schema, "propertyNames", names, type->place);
    }
    return schema;
}

/* The name of a type that has no checks and no parts; otherwise NULL. */
static const char *bare_name(const rx_zod *type) {
    static const char *const names[] = {[RX_ZOD_STRING] = "string",
                                        [RX_ZOD_NUMBER] = "number",
                                        [RX_ZOD_BOOLEAN] = "boolean",
                                        [RX_ZOD_NULL] = "null",
                                        [RX_ZOD_BIGINT] = "integer"};
    return type->kind <= RX_ZOD_BIGINT && !type->checks.count ? names[type->kind] : NULL;
}

/* `values` may be NULL. */
static rx_draft *of_types(rx_zod_writer *w, rx_draft *types, rx_draft *values,
                          rx_code_place place) {
    rx_draft *schema = rx_zod_keyword(
        w, "type", types->members.count == 1 ? types->members.items[0].value : types, place);
    if (values) {
        rx_zod_set(w, schema, "enum", values, place);
    }
    return schema;
}

/* 1 for a bare type, 2 for a literal, 3 for an enum: options that are all alike are merged. */
static int merged_as(const rx_zod *option) {
    bool has_values = rx_draft_is(option->values, RX_VALUE_LIST);
    return bare_name(option)                                               ? 1
           : has_values && option->kind == RX_ZOD_LITERAL && !option->meta ? 2
           : has_values && option->kind == RX_ZOD_ENUM                     ? 3
                                                                           : 0;
}

static rx_draft *union_schema(export *x, const rx_zod *type, const path *at) {
    rx_zod_writer *w = x->w;
    rx_draft *types = rx_draft_new(w->arena, RX_VALUE_LIST, type->place);
    rx_draft *values = rx_draft_new(w->arena, RX_VALUE_LIST, type->place);
    rx_text_map seen_types = {0};
    rx_text_map seen_values = {0};
    int form = type->parts->members.count ? merged_as(rx_zod_part(w->e, type, 0)) : 0;
    for (size_t i = 0; form && i < type->parts->members.count; i++) {
        const rx_zod *option = rx_zod_part(w->e, type, i);
        form = merged_as(option) == form && rx_js_can_spend(w->e, 1) ? form : 0;
        if (form == 1) {
            rx_zod_add_new(w, types, &seen_types,
                           rx_draft_string(w->arena, bare_name(option), option->place));
        }
        for (size_t j = 0; form > 1 && j < option->values->members.count; j++) {
            rx_draft *value = option->values->members.items[j].value;
            rx_zod_add_new(w, types, &seen_types,
                           rx_draft_string(w->arena, rx_zod_type_name(value), option->place));
            rx_zod_add_new(w, values, &seen_values, value);
        }
    }
    if (form) {
        return of_types(w, types, form > 1 ? values : NULL, type->place);
    }
    rx_draft *options = parts_under(x, type, at, "anyOf");
    return options->members.count ? rx_zod_keyword(w, "anyOf", options, type->place)
                                  : rx_draft_unknown(w->arena, type->place);
}

static rx_draft *values_schema(rx_zod_writer *w, const rx_zod *type) {
    rx_draft *values = type->values;
    if (type->kind == RX_ZOD_ENUM) {
        return of_types(
            w, rx_zod_pair(w, rx_draft_string(w->arena, "string", type->place), NULL, type->place),
            values, type->place);
    }
    if (values->kind != RX_VALUE_LIST || !values->members.count) {
        return rx_draft_unknown(w->arena, values->place);
    }
    rx_draft *first = values->members.items[0].value;
    if (type->kind == RX_ZOD_LITERAL && first->kind == RX_VALUE_NULL) {
        return rx_zod_typed(w, "object", type->place);
    }
    rx_draft *schema = rx_zod_typed(w, rx_zod_type_name(first), type->place);
    for (size_t i = 1; i < values->members.count && rx_js_can_spend(w->e, 1); i++) {
        if (values->members.items[i].value->kind != first->kind) {
            rx_draft_set(w->arena, schema, "type",
                         rx_zod_pair(w, rx_draft_string(w->arena, "string", type->place),
                                     rx_draft_string(w->arena, "number", type->place),
                                     type->place));
        }
    }
    bool is_literal = type->kind == RX_ZOD_LITERAL;
    rx_zod_set(w, schema, is_literal ? "const" : "enum", is_literal ? first : values, type->place);
    return schema;
}

static rx_draft *intersection_schema(export *x, const rx_zod *type, const path *at) {
    rx_zod_writer *w = x->w;
    rx_draft *all = rx_draft_new(w->arena, RX_VALUE_LIST, type->place);
    for (size_t i = 0; i < 2; i++) {
        rx_draft *side = schema_of(x, i ? type->other : type->inner, under_item(x, at, "allOf", i));
        const rx_draft *nested = rx_draft_is_text(rx_draft_get(side, "type"), "string")
                                     ? NULL
                                     : rx_draft_get(side, "allOf");
        const rx_draft *others = rx_draft_get(side, "additionalProperties");
        if (rx_draft_is(others, RX_VALUE_BOOLEAN) && rx_text_is(others->text, "false")) {
            rx_draft_remove(side, "additionalProperties");
        }
        for (size_t j = 0; j < (nested ? nested->members.count : 1); j++) {
            rx_draft_append(w->arena, all, nested ? nested->members.items[j].value : side);
        }
    }
    return rx_zod_keyword(w, "allOf", all, type->place);
}

static rx_draft *nullable_schema(export *x, const rx_zod *type, const path *at) {
    rx_zod_writer *w = x->w;
    const char *name = bare_name(type->inner);
    if (!name) {
        return rx_zod_or_null(w, schema_of(x, type->inner, under_item(x, at, "anyOf", 0)),
                              type->place);
    }
    rx_draft *schema = rx_zod_typed(w, name, type->inner->place);
    if (w->options.is_strict) {
        rx_draft_set(w->arena, schema, "nullable", rx_draft_boolean(w->arena, true, type->place));
    } else {
        rx_draft_set(w->arena, schema, "type",
                     rx_zod_pair(w, rx_draft_get(schema, "type"),
                                 rx_draft_string(w->arena, "null", type->place), type->place));
    }
    return schema;
}

static rx_draft *nothing(rx_zod_writer *w, rx_code_place place) {
    return rx_zod_keyword(w, "not", rx_zod_map(w, place), place);
}

static bool is_within_field(const path *at) {
    while (at && !at->is_field) {
        at = at->outer;
    }
    return at;
}

static rx_draft *wrapper_schema(export *x, const rx_zod *type, const path *at) {
    rx_zod_writer *w = x->w;
    if (type->kind == RX_ZOD_NULLABLE) {
        return nullable_schema(x, type, at);
    }
    if (type->kind == RX_ZOD_OPTIONAL && !at->is_field &&
        !(w->options.is_strict && is_within_field(at))) {
        rx_draft *inner = schema_of(x, type->inner, under_item(x, at, "anyOf", 1));
        return rx_zod_keyword(
            w, "anyOf", rx_zod_pair(w, nothing(w, type->place), inner, type->place), type->place);
    }
    if (type->kind == RX_ZOD_PIPE && !w->options.takes_input_of_pipes) {
        rx_draft *first = schema_of(x, type->inner, under_item(x, at, "allOf", 0));
        rx_draft *second = schema_of(x, type->other, under_item(x, at, "allOf", 1));
        return rx_zod_keyword(w, "allOf", rx_zod_pair(w, first, second, type->place), type->place);
    }
    rx_draft *schema = schema_of(x, type->inner, at);
    if (type->kind == RX_ZOD_DEFAULT) {
        rx_zod_add_default(w, schema, type);
    }
    return schema;
}

static rx_draft *formatted(rx_zod_writer *w, const char *name, const char *format,
                           const rx_zod *type) {
    rx_draft *schema = rx_zod_typed(w, name, type->place);
    rx_draft_set(w->arena, schema, "format", rx_draft_string(w->arena, format, type->place));
    return schema;
}

static rx_draft *new_schema(export *x, const rx_zod *type, const path *at) {
    rx_zod_writer *w = x->w;
    switch (type->kind) {
    case RX_ZOD_STRING:
        return rx_zod_string_schema(w, type);
    case RX_ZOD_NUMBER:
        return rx_zod_number_schema(w, type);
    case RX_ZOD_BOOLEAN:
    case RX_ZOD_NULL:
        return rx_zod_typed(w, type->kind == RX_ZOD_NULL ? "null" : "boolean", type->place);
    case RX_ZOD_ANY:
    case RX_ZOD_ANYTHING:
    case RX_ZOD_CUSTOM:
        return rx_zod_map(w, type->place);
    case RX_ZOD_NEVER:
    case RX_ZOD_UNDEFINED:
        return nothing(w, type->place);
    case RX_ZOD_DATE:
        return formatted(w, "string", "date-time", type);
    case RX_ZOD_BIGINT:
        return type->checks.count ? rx_draft_unknown(w->arena, type->place)
                                  : formatted(w, "integer", "int64", type);
    case RX_ZOD_LITERAL:
    case RX_ZOD_ENUM:
    case RX_ZOD_NATIVE_ENUM:
        return values_schema(w, type);
    case RX_ZOD_OBJECT:
        return object_schema(x, type, at);
    case RX_ZOD_ARRAY:
    case RX_ZOD_SET:
        return array_schema(x, type, at);
    case RX_ZOD_TUPLE:
        return tuple_schema(x, type, at);
    case RX_ZOD_RECORD:
        return record_schema(x, type, at);
    case RX_ZOD_UNION:
        return union_schema(x, type, at);
    case RX_ZOD_INTERSECTION:
        return intersection_schema(x, type, at);
    case RX_ZOD_LAZY:
        return schema_of(x, rx_zod_lazy_result(w->e, type), at);
    default:
        return type->kind >= RX_ZOD_OPTIONAL ? wrapper_schema(x, type, at)
                                             : rx_draft_unknown(w->arena, type->place);
    }
}

/* The result is the caller's own. */
static rx_draft *schema_of(export *x, const rx_zod *type, const path *at) {
    rx_zod_writer *w = x->w;
    if (type->kind == RX_ZOD_UNKNOWN || !rx_zod_enter(w)) {
        return rx_draft_unknown(w->arena, type->place);
    }
    first_use *use = rx_text_map_get(&x->uses, RX_BYTES_OF(type));
    rx_draft *schema = NULL;
    rx_zod_note_strictness(w, type);
    x->is_in_doubt |= use && w->options.is_strict;
    if (use && !w->options.inlines_reused) {
        schema = reference(x, use->at, type->place);
    } else if (use && use->is_open) {

        schema = w->options.is_strict ? rx_draft_unknown(w->arena, type->place)
                                      : rx_zod_map(w, type->place);
    } else {
        use = RX_NEW(w->arena, first_use);
        *use = (first_use){at, true};
        rx_text_map_put(w->arena, &x->uses, RX_BYTES_OF(type), use);
        schema = new_schema(x, type, at);
        rx_zod_add_meta(w, schema, type);
        use->is_open = false;
    }
    w->depth--;
    return schema;
}

rx_draft *rx_zod3_schema(rx_zod_writer *w, const rx_zod *root) {
    export x = {.w = w};
    path *at = under(&x, NULL, "#");
    if (w->options.definition.length) {
        at = under(&x, under(&x, at, "definitions"), "");
        at->step = w->options.definition;
    }
    rx_draft *schema = schema_of(&x, root, at);
    schema->gains_members |= x.is_in_doubt && schema->kind == RX_VALUE_MAP;
    if (at->outer && schema->kind == RX_VALUE_MAP) {
        rx_draft *definitions = rx_zod_map(w, root->place);
        rx_draft_add(w->arena, definitions,
                     rx_draft_scalar(w->arena, RX_VALUE_STRING, at->step, root->place), schema);
        schema = reference(&x, at, root->place);
        rx_draft_set(w->arena, schema, "definitions", definitions);
    }
    rx_zod_set(w, schema, "$schema",
               rx_draft_string(w->arena, "http://json-schema.org/draft-07/schema#", root->place),
               root->place);
    return schema;
}
