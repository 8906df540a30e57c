/* Makes an object of the fields of a class, or of the parameters of a function. */
#include <ctype.h>

#include "extract/pydantic/builder.h"

/* As str.title() does, for ASCII. */
static rx_text title_of(rx_arena *arena, rx_text name) {
    size_t start = rx_text_skip(name, 0, "_ ");
    while (name.length > start && rx_byte_is_among(name.data[name.length - 1], "_ ")) {
        name.length--;
    }
    char *title = RX_NEW_ARRAY(arena, char, name.length - start + 1);
    for (size_t i = start; i < name.length; i++) {
        unsigned char byte = (unsigned char)name.data[i];
        bool is_first = i == start || !isalpha((unsigned char)name.data[i - 1]);
        bool is_ascii = byte <= '\x7f';
        title[i - start] = (char)(byte == '_' ? ' '
                                  : !is_ascii ? byte
                                  : is_first  ? toupper(byte)
                                              : tolower(byte));
    }
    return (rx_text){title, name.length - start};
}

static rx_draft *key_of(rx_py_builder *b, const rx_py_member *member, const rx_py_field *field) {
    rx_text name = rx_py_text(member->name.m, member->name.range.start);
    const rx_draft *by_alias = rx_draft_get(b->config, "validate_by_alias");
    if (rx_draft_is(by_alias, RX_VALUE_BOOLEAN) && rx_text_is(by_alias->text, "false")) {
        return rx_draft_scalar(b->arena, RX_VALUE_STRING, name, rx_py_place(member->name));
    }
    if (rx_draft_is(field->alias, RX_VALUE_STRING)) {
        name = field->alias->text;
    } else if (field->alias) {
        rx_py_doubt(b, field->alias->place);
    } else {
        name = rx_py_generated_alias(b, name);
    }
    return rx_draft_scalar(b->arena, RX_VALUE_STRING, name, rx_py_place(member->name));
}

static rx_draft *described(rx_py_builder *b, const rx_py_type *type, rx_py_field *field,
                           const rx_draft *key) {
    if (!type->is_reference && !rx_draft_get(field->notes, "title")) {
        rx_draft_set(
            b->arena, field->notes, "title",
            rx_draft_scalar(b->arena, RX_VALUE_STRING, title_of(b->arena, key->text), key->place));
    }
    if (field->default_value) {
        rx_draft_set(b->arena, field->notes, "default", field->default_value);
    }
    rx_draft *schema = rx_py_merge_extra(b, rx_py_schema_of(b, type), field->notes);
    return rx_py_merge_extra(b, schema, field->extra);
}

static void add_member(rx_py_builder *b, const rx_py_member *member, rx_py_member_rules rules,
                       rx_draft *properties, rx_draft *required) {
    rx_code_place place = rx_py_place(member->name);
    rx_py_field field = rx_py_new_field(b, place);
    rx_py_form bare = rx_py_unwrap(b, member->annotation, &field);
    if (field.is_class_variable) {
        return;
    }
    rx_py_read_default(b, member->value, &field);
    if (field.is_injected || (rules.is_of_model && field.is_final && field.has_default)) {
        return;
    }
    if (rules.takes_only_limits) {
        field.alias = field.discriminator = NULL;
    }
    if (rules.describes_by_text && field.text && !rx_draft_get(field.notes, "description")) {
        rx_draft_set(b->arena, field.notes, "description", field.text);
    }
    rx_py_type *type = member->is_unknown ? rx_py_unknown_type(b, member->name)
                       : rules.untyped_is_string && rx_py_is_empty(member->annotation)
                           ? rx_py_known_type(b, rx_text_of("str"), place)
                           : rx_py_bare_type(b, bare);
    type = rx_py_apply_steps(b, type, &field);
    if (type->is_omitted) {
        return;
    }
    rx_draft *key = key_of(b, member, &field);
    rx_draft_add(b->arena, properties, key, described(b, type, &field, key));
    if (field.is_required || !(field.has_default || field.is_not_required || member->is_optional)) {
        rx_draft_append(b->arena, required, key);
    }
}

rx_draft *rx_py_object_schema(rx_py_builder *b, rx_py_members members, rx_py_member_rules rules,
                              rx_code_place place) {
    rx_draft *properties = rx_draft_new(b->arena, RX_VALUE_MAP, place);
    rx_draft *required = rx_draft_new(b->arena, RX_VALUE_LIST, place);
    for (size_t i = 0; i < members.count; i++) {
        add_member(b, &members.items[i], rules, properties, required);
    }
    rx_draft *schema = rx_draft_new(b->arena, RX_VALUE_MAP, place);
    rx_draft_set(b->arena, schema, "type", rx_draft_string(b->arena, "object", place));
    rx_draft_set(b->arena, schema, "properties", properties);
    if (required->members.count) {
        rx_draft_set(b->arena, schema, "required", required);
    }
    return schema;
}
