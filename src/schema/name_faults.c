/* Finds the names of members that a backend writes without their escapes, or counts twice. */
#include "document/number.h"
#include "schema/place.h"

static bool needs_escape(rx_text name) {
    return rx_find_character(name, RX_QUOTES | RX_BACKSLASHES | RX_CONTROLS) < name.length;
}

/* An object with that member, as the backend writes it. NULL if none was found. */
static const char *with_raw_name(rx_inspection *in, const rx_schema *schema, rx_text name) {
    const rx_value *object = rx_object_with(in, schema, name, NULL);
    rx_buffer out = {0};
    for (size_t i = 0; object && i < rx_value_count(object); i++) {
        rx_buffer_format(&out, "%c\"%.*s\":%s", i ? ',' : '{',
                         RX_TEXT_ARGS(rx_value_name_at(object, i)),
                         rx_instance_text(in, rx_value_at(object, i)));
    }
    rx_buffer_add_byte(&out, '}');
    const char *text = rx_buffer_finish(&out, in->arena).data;
    return object ? text : NULL;
}

static void check_pasted(rx_walk *walk, const rx_place *place) {
    rx_inspection *in = rx_inspection_begin(&walk->inspection, 0);
    const rx_schema *schema = place->schema;
    size_t count = rx_schema_count(schema, RX_KW_PROPERTIES);
    size_t index = 0;
    while (index < count && !needs_escape(rx_schema_name_at(schema, RX_KW_PROPERTIES, index))) {
        index++;
    }
    if (index == count) {
        return;
    }
    rx_text name = rx_schema_name_at(schema, RX_KW_PROPERTIES, index);
    const char *text = with_raw_name(in, schema, name);
    const rx_value *read = rx_instance_of(in, text);
    rx_remark remark = {RX_RULE_BROKEN_KEYWORD,
                        RX_STATUS_FAULTY,
                        RX_SEVERITY_ERROR,
                        .effect = "can emit broken JSON here",
                        .reason =
                            rx_format(in->arena, "the name '%.*s' is written without its escapes",
                                      RX_TEXT_ARGS(name)),
                        .help = "rename the member, or use another backend",
                        .kind = RX_WITNESS_BROKEN_JSON,
                        .witness = text};
    /* A backslash and the next character may happen to be an escape. */
    if (read) {
        bool is_invalid = rx_is_valid(in, schema, read) == RX_NO;
        remark.effect = "emits a member under another name";
        remark.kind = is_invalid ? RX_WITNESS_GAINED : RX_WITNESS_LOST;
        remark.witness =
            is_invalid ? text : rx_instance_text(in, rx_object_with(in, schema, name, NULL));
    }
    rx_note_remark(walk, place, rx_schema_key(schema, RX_KW_PROPERTIES), remark);
}

/* An undeclared member that the backend emits, and its value; NULL data if none was found. */
static rx_text free_member(rx_inspection *in, const rx_schema *schema, const char **value) {
    const rx_schema *described = rx_schema_child(schema, RX_KW_ADDITIONAL_PROPERTIES);
    const rx_schema *names = rx_schema_child(schema, RX_KW_PROPERTY_NAMES);
    rx_text name = rx_text_of("?");
    if (rx_schema_count(schema, RX_KW_PATTERN_PROPERTIES)) {
        name = rx_text_matching(in, rx_schema_name_at(schema, RX_KW_PATTERN_PROPERTIES, 0), 1);
        described = rx_schema_at(schema, RX_KW_PATTERN_PROPERTIES, 0);
    } else if (rx_schema_is_object(names)) {
        const rx_value *sample = rx_sample_of(in, names);
        name = rx_value_is(sample, RX_VALUE_STRING) ? rx_value_text(sample) : name;
    }
    *value =
        rx_schema_is_object(described) ? rx_instance_text(in, rx_sample_of(in, described)) : "0";
    return name;
}

/* To a parser, the members of one name are one member. */
static void check_repeated(rx_walk *walk, const rx_place *place, const rx_treatment *treatment) {
    rx_inspection *in = rx_inspection_begin(&walk->inspection, 0);
    const rx_schema *schema = place->schema;
    size_t least = rx_count_or(rx_enforced_value(treatment, schema, RX_KW_MIN_PROPERTIES), 0);
    const rx_value *required = rx_schema_get(schema, RX_KW_REQUIRED);
    bool has_patterns = rx_schema_count(schema, RX_KW_PATTERN_PROPERTIES) > 0;
    bool is_closed = treatment->closed ||
                     rx_schema_is_false(rx_schema_child(schema, RX_KW_ADDITIONAL_PROPERTIES));
    if (least < (required ? rx_value_count(required) : 0) + 2 || (is_closed && !has_patterns) ||
        least > rx_count_or(rx_schema_get(schema, RX_KW_MAX_PROPERTIES), SIZE_MAX)) {
        return;
    }
    const char *value = NULL;
    rx_text name = free_member(in, schema, &value);
    const rx_value *object = name.data ? rx_object_with(in, schema, (rx_text){0}, NULL) : NULL;
    while (object && rx_value_count(object) < least) {
        object = rx_with_member(in, object, name, value);
    }
    bool is_emitted = object && rx_is_emitted_under(in, schema, treatment, object) == RX_YES;
    rx_note_remark(walk, place, rx_schema_key(schema, RX_KW_MIN_PROPERTIES),
                   (rx_remark){RX_RULE_BROKEN_KEYWORD, RX_STATUS_FAULTY, RX_SEVERITY_WARNING,
                               .effect = "can emit too few members",
                               .reason = "a name that is repeated counts each time",
                               .help = "require the members by name, or validate afterwards",
                               .kind = RX_WITNESS_GAINED,
                               .witness = is_emitted ? rx_instance_text(in, object) : NULL});
}

void rx_find_name_faults(rx_walk *walk, const rx_place *place, const rx_treatment *treatment) {
    if (!(treatment->types & RX_TYPE_OBJECT)) {
        return;
    }
    if (walk->inspection.rules->pastes_names &&
        rx_enforced_value(treatment, place->schema, RX_KW_PROPERTIES)) {
        check_pasted(walk, place);
    }
    if (treatment->repeats_names) {
        check_repeated(walk, place, treatment);
    }
}
