#include "extract/javascript/zod_intersection.h"

/* Whether it is an object with no keyword but those of its fields. In doubt if a part of it is
 * unknown, or if it has a schema for other keys. */
static rx_answer is_plain_object(const rx_draft *schema) {
    const rx_draft *others = rx_draft_get(schema, "additionalProperties");
    if (schema->kind == RX_VALUE_UNKNOWN || schema->gains_members) {
        return RX_MAYBE;
    }
    for (size_t i = 0; i < schema->members.count; i++) {
        if (!rx_js_is_among(schema->members.items[i].key->text,
                            "type properties required additionalProperties")) {
            return RX_NO;
        }
    }
    if (!rx_draft_is_text(rx_draft_get(schema, "type"), "object")) {
        return RX_NO;
    }
    return rx_draft_is(rx_draft_get(schema, "required"), RX_VALUE_UNKNOWN) ||
                   (others && (others->kind == RX_VALUE_UNKNOWN || others->members.count))
               ? RX_MAYBE
               : RX_YES;
}

static rx_draft *merged_objects(rx_zod_writer *w, const rx_draft *sides);

/* Leads from each key of `fields` to a list of the schemas that the sides have for it. */
static void collect_fields(rx_zod_writer *w, rx_draft *fields, rx_text_map *by_key,
                           const rx_draft *own) {
    for (size_t i = 0; own && i < own->members.count && rx_js_can_spend(w->e, 1); i++) {
        rx_draft_member field = own->members.items[i];
        rx_draft *schemas = rx_text_map_get(by_key, field.key->text);
        bool is_new = true;
        if (!schemas) {
            schemas = rx_draft_new(w->arena, RX_VALUE_LIST, field.key->place);
            rx_text_map_put(w->arena, by_key, field.key->text, schemas);
            rx_draft_add(w->arena, fields, field.key, schemas);
        }
        for (size_t j = 0; is_new && j < schemas->members.count; j++) {
            is_new = !rx_drafts_equal(schemas->members.items[j].value, field.value);
        }
        if (is_new) {
            rx_draft_append(w->arena, schemas, field.value);
        }
    }
}

static rx_draft *one_object(rx_zod_writer *w, const rx_draft *sides) {
    rx_draft *schema = rx_zod_typed(w, "object", sides->place);
    rx_draft *fields = rx_zod_map(w, sides->place);
    rx_draft *required = rx_draft_new(w->arena, RX_VALUE_LIST, sides->place);
    rx_text_map by_key = {0};
    rx_text_map seen = {0};
    bool is_closed = true;
    for (size_t i = 0; i < sides->members.count; i++) {
        const rx_draft *side = sides->members.items[i].value;
        const rx_draft *names = rx_draft_get(side, "required");
        collect_fields(w, fields, &by_key, rx_draft_get(side, "properties"));
        for (size_t j = 0; names && j < names->members.count; j++) {
            rx_zod_add_new(w, required, &seen, names->members.items[j].value);
        }
        is_closed =
            is_closed && rx_draft_is(rx_draft_get(side, "additionalProperties"), RX_VALUE_BOOLEAN);
    }
    for (size_t i = 0; i < fields->members.count; i++) {
        rx_draft *schemas = fields->members.items[i].value;
        rx_draft *one = schemas->members.count == 1 ? schemas->members.items[0].value
                                                    : merged_objects(w, schemas);
        fields->members.items[i].value =
            one ? one : rx_zod_keyword(w, "allOf", schemas, sides->place);
    }
    rx_draft_set(w->arena, schema, "properties", fields);
    rx_draft_set(w->arena, schema, "required", required);
    rx_zod_finish_object(schema);
    if (is_closed || w->options.closes_objects) {
        rx_draft_set(w->arena, schema, "additionalProperties",
                     rx_draft_boolean(w->arena, false, sides->place));
    }
    return schema;
}

/* NULL unless all are objects. */
static rx_draft *merged_objects(rx_zod_writer *w, const rx_draft *sides) {
    bool is_known = true;
    for (size_t i = 0; i < sides->members.count; i++) {
        rx_answer is_plain = is_plain_object(sides->members.items[i].value);
        if (is_plain == RX_NO) {
            return NULL;
        }
        is_known = is_known && is_plain == RX_YES;
    }
    if (!is_known || !rx_zod_enter(w)) {
        return rx_draft_unknown(w->arena, sides->place);
    }
    rx_draft *schema = one_object(w, sides);
    w->depth--;
    return schema;
}

/* The other sides go into each option of the side `index`, which is a union. */
static rx_draft *merged_options(rx_zod_writer *w, const rx_draft *sides, size_t index) {
    rx_draft *schema = rx_draft_copy(w->arena, sides->members.items[index].value);
    rx_draft *options = rx_draft_copy(w->arena, schema->members.items[0].value);
    schema->members.items[0].value = options;
    for (size_t i = 0; i < options->members.count; i++) {
        rx_draft *together = rx_draft_new(w->arena, RX_VALUE_LIST, sides->place);
        for (size_t j = 0; j < sides->members.count; j++) {
            if (j != index) {
                rx_draft_append(w->arena, together, sides->members.items[j].value);
            }
        }
        rx_draft_append(w->arena, together, options->members.items[i].value);
        options->members.items[i].value = merged_objects(w, together);
        if (!options->members.items[i].value) {
            return NULL;
        }
    }
    return schema;
}

rx_draft *rx_zod_merge_sides(rx_zod_writer *w, rx_draft *sides) {
    rx_draft *merged = merged_objects(w, sides);
    for (size_t i = 0; !merged && i < sides->members.count; i++) {
        const rx_draft *side = sides->members.items[i].value;
        if (side->members.count == 1 &&
            (rx_draft_get(side, "anyOf") || rx_draft_get(side, "oneOf"))) {
            merged = merged_options(w, sides, i);
            break;
        }
    }
    return merged ? merged : rx_zod_keyword(w, "allOf", sides, sides->place);
}
