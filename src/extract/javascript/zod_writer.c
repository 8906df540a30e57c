#include "extract/javascript/zod_writer.h"

#include "base/limits.h"

bool rx_zod_enter(rx_zod_writer *w) {
    w->is_past_limit |= ++w->steps > RX_MAX_MODEL_VALUES || w->depth >= RX_MAX_MODEL_DEPTH ||
                        !rx_js_can_spend(w->e, 1);
    w->depth += !w->is_past_limit;
    return !w->is_past_limit;
}

rx_draft *rx_zod_map(rx_zod_writer *w, rx_code_place place) {
    return rx_draft_new(w->arena, RX_VALUE_MAP, place);
}

void rx_zod_set(rx_zod_writer *w, rx_draft *schema, const char *key, rx_draft *value,
                rx_code_place place) {
    if (schema->kind == RX_VALUE_MAP) {
        rx_draft_put(w->arena, schema, rx_draft_string(w->arena, key, place), value);
    }
}

rx_draft *rx_zod_keyword(rx_zod_writer *w, const char *key, rx_draft *value, rx_code_place place) {
    rx_draft *schema = rx_zod_map(w, place);
    rx_zod_set(w, schema, key, value, place);
    return schema;
}

rx_draft *rx_zod_typed(rx_zod_writer *w, const char *type, rx_code_place place) {
    return rx_zod_keyword(w, "type", rx_draft_string(w->arena, type, place), place);
}

rx_draft *rx_zod_pair(rx_zod_writer *w, rx_draft *first, rx_draft *second, rx_code_place place) {
    rx_draft *list = rx_draft_new(w->arena, RX_VALUE_LIST, place);
    rx_draft_append(w->arena, list, first);
    if (second) {
        rx_draft_append(w->arena, list, second);
    }
    return list;
}

rx_draft *rx_zod_or_null(rx_zod_writer *w, rx_draft *schema, rx_code_place place) {
    return rx_zod_keyword(w, "anyOf", rx_zod_pair(w, schema, rx_zod_typed(w, "null", place), place),
                          place);
}

void rx_zod_add_new(rx_zod_writer *w, rx_draft *list, rx_text_map *seen, rx_draft *value) {
    w->e->steps++;
    if (rx_text_map_put(w->arena, seen, rx_memo_key(w->arena, rx_zod_type_name(value), value->text),
                        w)) {
        rx_draft_append(w->arena, list, value);
    }
}

const char *rx_zod_type_name(const rx_draft *scalar) {
    return scalar->kind == RX_VALUE_STRING    ? "string"
           : scalar->kind == RX_VALUE_NUMBER  ? "number"
           : scalar->kind == RX_VALUE_BOOLEAN ? "boolean"
                                              : "null";
}

void rx_zod_add_meta(rx_zod_writer *w, rx_draft *schema, const rx_zod *type) {
    if (!type->meta || schema->kind != RX_VALUE_MAP) {
        return;
    }
    schema->gains_members |= type->meta->gains_members;
    for (size_t i = 0; i < type->meta->members.count; i++) {
        rx_draft_member member = type->meta->members.items[i];
        if (rx_text_is(member.key->text, "description") && member.value->kind == RX_VALUE_NULL) {
            rx_draft_remove(schema, "description");
        } else if (!rx_text_is(member.key->text, "id") || !rx_zod_since(type, 4)) {
            rx_draft_put(w->arena, schema, member.key, member.value);
        }
    }
}

void rx_zod_add_default(rx_zod_writer *w, rx_draft *schema, const rx_zod *type) {
    rx_draft *value = type->parts ? rx_js_json_of(w->e, type->parts) : NULL;
    rx_draft_remove(schema, "default");
    if (value && value->kind != RX_VALUE_UNKNOWN &&
        !(w->options.is_strict && value->kind == RX_VALUE_NULL)) {
        rx_zod_set(w, schema, "default", value, type->place);
    }
}

rx_draft *rx_zod_start_object(rx_zod_writer *w, const rx_zod *object) {
    rx_draft *schema = rx_zod_typed(w, "object", object->place);
    bool is_open = object->parts->is_open;
    rx_draft *properties = rx_zod_map(w, is_open ? object->parts->place : object->place);
    properties->gains_members = is_open;
    rx_zod_set(w, schema, "properties", properties, object->place);
    rx_zod_set(w, schema, "required",
               is_open ? rx_draft_unknown(w->arena, properties->place)
                       : rx_draft_new(w->arena, RX_VALUE_LIST, object->place),
               object->place);
    return schema;
}

void rx_zod_add_field(rx_zod_writer *w, rx_draft *object, rx_draft *key, rx_draft *schema,
                      rx_answer is_optional, bool is_beyond_strict) {
    w->is_beyond_strict |= is_beyond_strict;
    rx_draft *required = rx_draft_get(object, "required");
    rx_draft_add(w->arena, rx_draft_get(object, "properties"), key, schema);
    if (required->kind != RX_VALUE_LIST) {
        return;
    }
    if (is_optional == RX_NO || (w->options.is_strict && !is_beyond_strict)) {
        rx_draft_append(w->arena, required, key);
    } else if (is_optional == RX_MAYBE) {
        *required = *rx_draft_unknown(w->arena, key->place);
    }
}

void rx_zod_finish_object(rx_draft *object) {
    const rx_draft *required = rx_draft_get(object, "required");
    if (required->kind == RX_VALUE_LIST && !required->members.count) {
        rx_draft_remove(object, "required");
    }
}

bool rx_zod_is_nullable(const rx_zod *type) {
    for (size_t i = 0;
         i < RX_MAX_MODEL_DEPTH && type->kind >= RX_ZOD_OPTIONAL && type->kind != RX_ZOD_NULLABLE;
         i++) {
        type = type->inner;
    }
    return type->kind == RX_ZOD_NULLABLE || type->kind == RX_ZOD_NULL;
}

void rx_zod_note_strictness(rx_zod_writer *w, const rx_zod *type) {
    rx_zod_kind kind = type->kind;
    w->is_beyond_strict |=
        kind == RX_ZOD_TUPLE || kind == RX_ZOD_RECORD || kind == RX_ZOD_SET ||
        kind == RX_ZOD_INTERSECTION || kind == RX_ZOD_PIPE || kind == RX_ZOD_BRANDED ||
        kind == RX_ZOD_READONLY || kind == RX_ZOD_CATCH || kind == RX_ZOD_ANY ||
        kind == RX_ZOD_ANYTHING ||
        (kind == RX_ZOD_OBJECT && (type->inner || type->other_keys >= RX_KEYS_PASSED));
}
