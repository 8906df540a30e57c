/* Applies the steps of a field to its type. Where Pydantic cannot give a limit to the type itself,
 * it checks that with a function, and the schema gets another keyword or none. */
#include "extract/collect.h"
#include "extract/detect_schema.h"
#include "extract/pydantic/builder.h"
#include "extract/python/field_pattern.h"

static void put(rx_py_builder *b, rx_draft *schema, const char *keyword, const rx_py_step *step) {
    rx_draft_put(b->arena, schema, rx_draft_string(b->arena, keyword, step->key->place),
                 step->value);
}

static void limit_length(rx_py_builder *b, rx_py_type *type, const rx_py_step *step) {
    static const char *const keywords[][2] = {
        {"minLength", "maxLength"}, {"minItems", "maxItems"}, {"minProperties", "maxProperties"}};
    size_t row = type->kind == RX_TYPE_OF_LIST    ? 1
                 : type->is_wrapped               ? 0
                 : type->kind == RX_TYPE_OF_ARRAY ? 1
                 : type->kind == RX_TYPE_OF_DICT  ? 2
                                                  : 0;
    put(b, type->schema, keywords[row][rx_text_is(step->key->text, "max_length")], step);
    type->is_wrapped |= !row && type->kind != RX_TYPE_OF_STRING;
}

static void limit_number(rx_py_builder *b, rx_py_type *type, const rx_py_step *step) {
    static const char *const keywords[][2] = {{"gt", "exclusiveMinimum"},
                                              {"ge", "minimum"},
                                              {"lt", "exclusiveMaximum"},
                                              {"le", "maximum"},
                                              {"multiple_of", "multipleOf"}};
    size_t row = 0;
    while (!rx_text_is(step->key->text, keywords[row][0])) {
        row++;
    }
    rx_py_type_kind kind = type->is_wrapped ? RX_TYPE_OF_OTHER : type->kind;
    if (kind == RX_TYPE_OF_TIME ||
        (step->value->kind == RX_VALUE_NUMBER && rx_text_ends_with(step->value->text, "inf"))) {
        return;
    }
    if (kind == RX_TYPE_OF_DECIMAL) {
        put(b, rx_draft_get(type->schema, "anyOf")->members.items[0].value, keywords[row][1], step);
    } else {
        put(b, type->schema, keywords[row][kind == RX_TYPE_OF_NUMBER], step);
        type->is_wrapped |= kind != RX_TYPE_OF_NUMBER;
    }
}

static void limit_pattern(rx_py_builder *b, rx_py_type *type, const rx_py_step *step) {
    rx_draft *pattern = step->value;
    const rx_entry *compiled = pattern->reading;
    rx_entry reading = rx_py_field_reading(
        b->reading,
        (rx_py_field_pattern){.is_compiled = compiled && compiled->validator.dialect,
                              .has_flags = compiled && compiled->validator.has_flags,
                              .uses_python_re = rx_draft_is_text(
                                  rx_draft_get(b->config, "regex_engine"), "python-re")});
    reading.lost_flags = compiled ? compiled->lost_flags : NULL;
    pattern->reading = rx_arena_copy(b->arena, &reading, 1, sizeof reading);
    if (type->kind == RX_TYPE_OF_STRING && !type->is_wrapped) {
        put(b, type->schema, "pattern", step);
    } else {
        type->is_wrapped = true;
        type->kind = RX_TYPE_OF_OTHER;
    }
}

static void wrap(rx_py_builder *b, rx_py_type *type) {
    if (type->kind == RX_TYPE_OF_NULLABLE) {
        type->schema = rx_py_schema_of(b, type);
        type->kind = RX_TYPE_OF_OTHER;
    }
    type->is_wrapped = true;
}

static rx_py_type *without_null(rx_py_type *type) {
    while (type->kind == RX_TYPE_OF_NULLABLE) {
        type = type->inner;
    }
    return type;
}

static void limit(rx_py_builder *b, rx_py_type *type, const rx_py_step *step) {
    if (type->kind == RX_TYPE_OF_ALIAS) {
        type->schema = rx_draft_unknown(b->arena, step->key->place);
    }
    if (type->schema->kind == RX_VALUE_UNKNOWN) {
        return;
    }
    if (rx_text_is(step->key->text, "pattern")) {
        limit_pattern(b, type, step);
    } else if (rx_text_ends_with(step->key->text, "_length")) {
        limit_length(b, type, step);
    } else {
        limit_number(b, type, step);
    }
}

/* `name` is unknown if a function tells the members apart. */
static void tag(rx_py_builder *b, rx_py_type *type, rx_draft *name) {
    rx_draft *schema = type->schema;
    rx_draft *choices = rx_draft_remove(schema, "anyOf");
    if (!choices && rx_draft_get(schema, "$ref") && type->kind != RX_TYPE_OF_ALIAS) {
        choices = rx_draft_new(b->arena, RX_VALUE_LIST, schema->place);
        rx_draft_append(b->arena, choices, schema);
        schema = rx_draft_new(b->arena, RX_VALUE_MAP, schema->place);
    }
    for (size_t i = 0; choices && i < choices->members.count; i++) {
        const rx_draft *choice = choices->members.items[i].value;
        choices = rx_draft_get(choice, "$ref") || rx_draft_get(choice, "oneOf") ||
                          (name->kind == RX_VALUE_UNKNOWN && choice->kind == RX_VALUE_MAP)
                      ? choices
                      : NULL;
    }
    *type = (rx_py_type){.schema = choices ? schema : rx_draft_unknown(b->arena, schema->place)};
    if (choices) {
        rx_draft_put(b->arena, schema, rx_draft_string(b->arena, "oneOf", name->place), choices);
    }
    if (choices && name->kind == RX_VALUE_STRING) {
        rx_draft *discriminator = rx_draft_new(b->arena, RX_VALUE_MAP, name->place);
        rx_draft_set(b->arena, discriminator, "propertyName", name);
        rx_draft_set(b->arena, schema, "discriminator", discriminator);
        RX_PUSH(b->arena, b->tagged_unions, schema);
    }
}

/* Whatever became of them, they are not to be judged again as lone patterns. */
static void note_patterns(rx_py_builder *b, const rx_py_field *field) {
    for (size_t i = 0; i < field->steps.count; i++) {
        const rx_draft *value = field->steps.items[i].value;
        if (value && value->written && value->place.in == b->reading->code) {
            rx_note_part_of_model(b->reading, value->written);
        }
    }
}

rx_py_type *rx_py_apply_steps(rx_py_builder *b, rx_py_type *type, const rx_py_field *field) {
    if (field->discriminator) {
        tag(b, without_null(type), field->discriminator);
        type->is_reference = false;
    }
    const rx_py_step *replacement = NULL;
    for (size_t i = 0; i < field->steps.count; i++) {
        const rx_py_step *step = &field->steps.items[i];
        if (step->kind == RX_STEP_LIMIT) {
            limit(b, without_null(type), step);
        } else if (step->kind == RX_STEP_TAG) {
            tag(b, without_null(type), step->value);
            type->is_reference = false;
        } else if (step->kind == RX_STEP_WRAP) {
            wrap(b, type);
        } else if (step->kind == RX_STEP_OMIT) {
            type->is_omitted = true;
        } else if (!replacement || replacement->value->kind != RX_VALUE_UNKNOWN) {
            replacement = step;
        }
    }
    if (replacement) {
        *type = (rx_py_type){.schema = replacement->value,
                             .is_wrapped = true,
                             .is_reference = type->is_reference,
                             .is_omitted = type->is_omitted};
    }
    if (type->is_omitted || without_null(type)->schema->kind != RX_VALUE_UNKNOWN) {
        note_patterns(b, field);
    }
    return type;
}

static bool is_known(const rx_draft *draft) {
    bool known = draft->kind != RX_VALUE_UNKNOWN && !draft->gains_members &&
                 !(draft->kind == RX_VALUE_NUMBER && rx_text_ends_with(draft->text, "inf"));
    for (size_t i = 0; known && i < draft->members.count; i++) {
        known = is_known(draft->members.items[i].value);
    }
    return known;
}

/* Pydantic does not validate these patterns, so they are those of a plain schema. */
static void read_as_json_schema(rx_draft *draft, const rx_entry *reading) {
    draft->reading = draft->kind == RX_VALUE_STRING && !draft->reading ? reading : draft->reading;
    for (size_t i = 0; i < draft->members.count; i++) {
        if (draft->members.items[i].key) {
            read_as_json_schema(draft->members.items[i].key, reading);
        }
        read_as_json_schema(draft->members.items[i].value, reading);
    }
}

rx_draft *rx_py_merge_extra(rx_py_builder *b, rx_draft *schema, const rx_draft *extra) {
    if (!extra || extra->kind == RX_VALUE_NULL || schema->kind == RX_VALUE_UNKNOWN) {
        return schema;
    }
    if (extra->kind != RX_VALUE_MAP) {
        return rx_draft_unknown(b->arena, extra->place);
    }
    if (extra->gains_members) {
        rx_py_doubt(b, extra->place);
    }
    rx_entry *reading = NULL;
    for (size_t i = 0; i < extra->members.count; i++) {
        rx_draft_member member = extra->members.items[i];
        bool constrains = rx_keyword_constrains(member.key->text);
        if (constrains && !reading) {
            reading = RX_NEW(b->arena, rx_entry);
            reading->source = rx_reading_dialect(b->reading, rx_text_of("ecma"), 0);
        }
        if (constrains) {
            read_as_json_schema(member.value, reading);
        }
        if (constrains || is_known(member.value)) {
            rx_draft_put(b->arena, schema, member.key, member.value);
        } else if (rx_text_is(member.key->text, "description")) {
            /* Some backends tell {} from a schema that has only a description. */
            rx_draft_put(b->arena, schema, member.key,
                         rx_draft_string(b->arena, "", member.key->place));
        }
    }
    return schema;
}

rx_py_type *rx_py_type_of(rx_py_builder *b, rx_py_expression annotation) {
    rx_py_field field = rx_py_new_field(b, rx_py_place(annotation));
    rx_py_form bare = rx_py_unwrap(b, annotation, &field);
    rx_py_type *type = rx_py_apply_steps(b, rx_py_bare_type(b, bare), &field);
    if (field.default_value) {
        rx_draft_set(b->arena, field.notes, "default", field.default_value);
    }
    rx_draft *described = rx_py_merge_extra(b, type->schema, field.notes);
    type->schema = rx_py_merge_extra(b, described, field.extra);
    type->kind = type->schema->kind == RX_VALUE_UNKNOWN ? RX_TYPE_OF_OTHER : type->kind;
    return type;
}
