#include "extract/javascript/zod_export.h"

#include "base/limits.h"
#include "document/code_value.h"
#include "extract/collect.h"
#include "extract/javascript/zod3.h"
#include "extract/javascript/zod4.h"

static bool is_of_type(const rx_draft *schema, const char *type) {
    return rx_draft_is_text(rx_draft_get(schema, "type"), type);
}

/* A copy of `schema` that refuses other keys, whatever it said of them. */
static rx_draft *closed(rx_zod_writer *w, rx_draft *schema) {
    bool is_selective = w->options.overrides == RX_CLOSES_REQUIRED;
    bool is_object =
        is_of_type(schema, "object") && (!is_selective || rx_draft_get(schema, "properties"));
    rx_draft *items =
        is_selective && is_of_type(schema, "array") ? rx_draft_get(schema, "items") : NULL;
    if ((!is_object && !items) || !rx_zod_enter(w)) {
        return schema;
    }
    rx_draft *copy = rx_draft_copy(w->arena, schema);
    rx_draft *fields = rx_draft_get(schema, "properties");
    const rx_draft *required = rx_draft_get(schema, "required");
    if (items) {
        rx_zod_set(w, copy, "items", closed(w, items), schema->place);
    } else {
        rx_draft_set(w->arena, copy, "additionalProperties",
                     rx_draft_boolean(w->arena, false, schema->place));
    }
    fields = fields ? rx_draft_copy(w->arena, fields) : NULL;
    for (size_t i = 0, next = 0; fields && i < fields->members.count; i++) {
        rx_draft_member *field = &fields->members.items[i];
        bool is_required = required && next < required->members.count &&
                           required->members.items[next].value == field->key;
        next += is_required;
        field->value = is_required || !is_selective ? closed(w, field->value) : field->value;
    }
    if (fields) {
        rx_zod_set(w, copy, "properties", fields, schema->place);
    }
    w->depth--;
    return copy;
}

static rx_draft *draft_of(rx_zod_writer *w, const rx_zod *type) {
    bool is_third = rx_zod_is_third(type);
    if (w->options.overrides == RX_CLOSES_REQUIRED && !is_third) {
        /* LangChain exports a copy, so a type that has itself as a part is a definition. */
        type = rx_arena_copy(w->arena, type, 1, sizeof *type);
    }
    rx_draft *schema = is_third ? rx_zod3_schema(w, type) : rx_zod4_schema(w, type);
    if (w->options.overrides == RX_CLOSES_PROPERTIES || (w->options.overrides && !is_third)) {
        schema = closed(w, schema);
    }
    return w->is_past_limit || w->e->steps > RX_MAX_EVALUATION_STEPS ||
                   (w->is_beyond_strict && w->options.falls_back)
               ? rx_draft_unknown(w->arena, type->place)
               : schema;
}

rx_draft *rx_zod_export(rx_js_evaluator *e, rx_reading *reading, const rx_zod *type,
                        const rx_zod_options *options) {
    rx_zod_writer w = {.e = e,
                       .arena = e->arena,
                       .reading = reading,
                       .options = options ? *options : (rx_zod_options){0}};
    rx_draft *schema = draft_of(&w, type);
    /* Whoever exports a transform asks for its input. */
    if (!options && w.needs_input) {
        w = (rx_zod_writer){
            .e = e, .arena = e->arena, .reading = reading, .options.is_input = true};
        schema = draft_of(&w, type);
    }
    for (size_t i = 0; schema->kind == RX_VALUE_MAP && i < w.regexes.count; i++) {
        rx_code_place given = w.regexes.items[i];
        if (given.in == reading->code) {
            rx_note_part_of_model(reading, rx_made_scalar(e->arena, RX_VALUE_UNKNOWN,
                                                          rx_text_of(""), given.span.start));
        }
    }
    return schema;
}

/* False if the option has an effect that is not known. */
static bool read_option(rx_zod_options *options, rx_text key, rx_text value) {
    if (rx_text_is(key, "name")) {
        options->definition = value;
    }
    options->is_input |= rx_text_is(key, "io") && rx_text_is(value, "input");
    options->is_draft_7 |= rx_text_is(key, "target") && rx_js_is_among(value, "draft-7 draft-07");
    options->allows_unrepresentable |=
        rx_text_is(key, "unrepresentable") && rx_text_is(value, "any");
    options->inlines_reused |= rx_text_is(key, "$refStrategy") && rx_text_is(value, "none");
    options->drops_empty_options |= rx_text_is(key, "strictUnions") && rx_text_is(value, "true");
    options->takes_input_of_pipes |= rx_text_is(key, "pipeStrategy") && rx_text_is(value, "input");
    return rx_js_is_among(
               key,
               "name io unrepresentable strictUnions errorMessages markdownDescription cycles") ||
           (rx_text_is(key, "target") &&
            rx_js_is_among(value, "draft-7 draft-07 draft-2020-12 jsonSchema7")) ||
           (rx_text_is(key, "$refStrategy") && rx_js_is_among(value, "none root")) ||
           (rx_text_is(key, "pipeStrategy") && rx_js_is_among(value, "input all")) ||
           (rx_text_is(key, "reused") && rx_text_is(value, "inline"));
}

bool rx_zod_options_of(rx_js_evaluator *e, const rx_js_term *exported, rx_zod_options *options) {
    const rx_js_term *given = exported->options;
    const rx_zod *type = exported->source->type;
    *options = (rx_zod_options){0};
    /* Neither function reads the types of the other version. */
    bool is_known = type && rx_zod_is_third(type) == rx_text_is(exported->name, "zodToJsonSchema");
    if (rx_js_scalar_of(given, RX_VALUE_STRING)) {
        options->definition = given->scalar->text;
    } else if (given && given->kind != RX_TERM_UNDEFINED) {
        is_known = is_known && given->kind == RX_TERM_OBJECT && !given->is_open;
    }
    for (size_t i = 0; is_known && given && i < given->members.count; i++) {
        const rx_js_term *value = rx_js_member_value(e, given->members.items[i]);
        is_known = value->kind == RX_TERM_SCALAR &&
                   read_option(options, given->members.items[i]->key->text, value->scalar->text);
    }
    return is_known;
}

bool rx_zod_exports_nothing(const rx_js_term *exported) {
    const rx_zod *type = exported->source->type;
    return type && !rx_zod_is_third(type) && !exported->options &&
           rx_text_is(exported->name, "zodToJsonSchema") &&
           rx_js_package_release(type->place.in->base, type->place.in->path, "zod") >=
               RX_RELEASE(4, 0, 0);
}
