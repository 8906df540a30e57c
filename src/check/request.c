#include "check/request.h"

#include "document/code_value.h"
#include "extract/collect.h"

/* Made-up maps only need offsets that differ. */
enum { OUTER, MIDDLE, INNER };

typedef struct {
    rx_arena *arena;
    const rx_constraint *constraint;
    rx_span place; /* of its pattern */
} maker;

static maker maker_for(rx_arena *arena, const rx_constraint *constraint) {
    const rx_value *pattern = constraint->value;
    const rx_value *string = constraint->enclosing;
    rx_span place = rx_value_locate(
        pattern, string ? rx_value_text(string) : rx_source_file_text(constraint->file),
        (rx_span){0, (uint32_t)rx_value_text(pattern).length});
    return (maker){arena, constraint, place};
}

static const rx_value *word(maker m, const char *text) {
    return rx_code_implied(m.arena, text, m.place);
}

static const rx_value *pair(maker m, size_t offset, const rx_value *key, const rx_value *value) {
    return rx_code_collection(m.arena, RX_VALUE_MAP, offset, (const rx_value *[]){key, value}, 2);
}

static const rx_value *object_with(maker m, const char *keyword, const rx_value *value) {
    const rx_value *members[] = {word(m, "type"), word(m, "object"), word(m, keyword), value};
    return rx_code_collection(m.arena, RX_VALUE_MAP, OUTER, members, 4);
}

static const rx_value *string_schema(maker m) {
    const rx_value *siblings = m.constraint->siblings;
    size_t count = siblings ? rx_value_count(siblings) : 0;
    RX_VECTOR(const rx_value *) members = {0};
    for (size_t i = 0; i < count; i++) {
        if (!RX_TEXT_IS_ANY(rx_value_text(rx_value_key_at(siblings, i)), "pattern", "type") &&
            !rx_value_count(rx_value_at(siblings, i))) {
            RX_PUSH(m.arena, members, rx_value_key_at(siblings, i));
            RX_PUSH(m.arena, members, rx_value_at(siblings, i));
        }
    }
    RX_PUSH(m.arena, members, word(m, "type"));
    RX_PUSH(m.arena, members, word(m, "string"));
    RX_PUSH(m.arena, members, word(m, "pattern"));
    RX_PUSH(m.arena, members, m.constraint->value);
    return rx_code_collection(m.arena, RX_VALUE_MAP, MIDDLE, members.items, members.count);
}

static const rx_value *schema_around(maker m, const rx_value **holder) {
    if (m.constraint->context == RX_CONTEXT_PATTERN_PROPERTIES) {
        const rx_value *subschema = pair(m, INNER, word(m, "type"), word(m, "string"));
        *holder =
            object_with(m, "patternProperties", pair(m, MIDDLE, m.constraint->value, subschema));
        return *holder;
    }
    *holder = string_schema(m);
    return m.constraint->context == RX_CONTEXT_SCHEMA ? *holder
                                                      : object_with(m, "propertyNames", *holder);
}

rx_request rx_request_for(rx_arena *arena, const rx_constraint *constraint,
                          const rx_value **holder) {
    const rx_value *value = constraint->value;
    rx_text field = constraint->field.name;
    if (constraint->field.holder && !constraint->body && !rx_is_legacy_field(constraint->field)) {
        field =
            rx_text_of(rx_format(arena, "%s.%.*s", constraint->field.holder, RX_TEXT_ARGS(field)));
    }
    const rx_model_schema *made = constraint->made;
    rx_exported_model model =
        made ? (rx_exported_model){true, made->is_python, made->uses} : constraint->exported;
    rx_request request = {
        .kind = constraint->kind,
        .field = field.length ? field : rx_text_of(""),
        .is_answer = constraint->field.holds_answer && !constraint->is_lone_pattern,
        .is_of_custom_tool = constraint->field.is_of_custom_tool,
        .is_of_tool = constraint->field.is_of_tool || rx_constraint_is_tool(constraint),
        .key = constraint->field.name.length ? constraint->field.name : rx_text_of(""),
        .name = constraint->field.has_unknown_name ? (rx_text){0} : constraint->name,
        .strict = constraint->tool ? constraint->tool->strict : constraint->field.strict,
        .tool = constraint->tool,
        .is_model = model.is_model,
        .language = model.is_python ? RX_SDK_PYTHON : RX_SDK_TYPESCRIPT,
        .uses = model.uses,
        .member = constraint->member};
    if (rx_constraint_is_runtime(constraint)) {
        request.kind = RX_CONSTRAINT_REGEX;
    } else if (request.kind == RX_CONSTRAINT_REGEX || request.kind == RX_CONSTRAINT_GRAMMAR) {
        request.text = rx_value_text(value);
    } else if (constraint->is_lone_pattern) {
        const rx_value *schema = schema_around(maker_for(arena, constraint), holder);
        request.schema = (rx_schema_query){.schema = schema,
                                           .root = schema,
                                           .is_wrapper = true,
                                           .is_string = constraint->context == RX_CONTEXT_SCHEMA};
    } else if (request.kind == RX_CONSTRAINT_CHOICE) {
        request.schema.schema = value;
    } else if (request.kind == RX_CONSTRAINT_SCHEMA ||
               request.kind == RX_CONSTRAINT_STRUCTURAL_TAG) {
        request.schema = (rx_schema_query){.schema = value,
                                           .root = constraint->root ? constraint->root : value,
                                           .is_string = constraint->is_model_field};
    }
    if (rx_constraint_is_grammar(constraint) && !rx_constraint_is_runtime(constraint)) {
        rx_meant_grammar *meant = RX_NEW(arena, rx_meant_grammar);
        meant->arena = arena;
        request.grammar =
            (rx_grammar_query){value, NULL, constraint->accept, constraint->reject, meant};
    }
    return request;
}
