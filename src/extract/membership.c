#include "extract/membership.h"

#include <string.h>

static bool take_prefix(rx_text *text, const char *prefix) {
    bool has_it = rx_text_starts_with(*text, prefix);
    *text = rx_text_slice(*text, has_it ? strlen(prefix) : 0, text->length);
    return has_it;
}

static const rx_tool *tool_at(const rx_body *body, rx_text pointer, const rx_value *schema) {
    size_t at = 0;
    size_t index = take_prefix(&pointer, "/tools/")
                       ? rx_take_digits(pointer, &at, 10, SIZE_MAX, UINT32_MAX)
                       : body->tools.count;
    return index < body->tools.count && body->tools.items[index].schema == schema
               ? &body->tools.items[index]
               : NULL;
}

static bool spells(rx_text pointer, const char *name) {
    bool equal = pointer.length == strlen(name) + 1;
    for (size_t i = 1; equal && i < pointer.length; i++) {
        equal = pointer.data[i] == (name[i - 1] == '.' ? '/' : name[i - 1]);
    }
    return equal;
}

/* Of two under one name, the one in `extra_body` or the later counts. */
static rx_body_field *field_at(const rx_body *body, rx_text pointer) {
    for (size_t i = body->fields.count; i-- > 0;) {
        rx_body_field *field = &body->fields.items[i];
        if (field->role != RX_FIELD_ADJUSTS && spells(pointer, field->name)) {
            return field;
        }
    }
    return NULL;
}

/* Whatever is found under a misspelt or replaced name shares the fate of that field. */
static rx_body_field *misspelt_around(const rx_body *body, rx_text pointer) {
    rx_text first = rx_text_slice(pointer, 0, rx_text_skip_to(pointer, pointer.length > 0, "/"));
    rx_body_field *field = field_at(body, first);
    return field && (field->meant || field->successor) ? field : NULL;
}

static bool is_content_of(const rx_body_field *field, const rx_constraint *constraint) {
    return field->value == constraint->value || (rx_value_is(field->value, RX_VALUE_STRING) &&
                                                 (constraint->enclosing || constraint->json_error));
}

bool rx_is_misplaced_schema(const rx_reading *reading, const rx_value *value) {
    const rx_body *body = reading->body ? reading->body->body : NULL;
    for (size_t i = 0; body && rx_value_is(value, RX_VALUE_MAP) && i < body->fields.count; i++) {
        const rx_body_field *field = &body->fields.items[i];
        if (field->value == value && field->meant &&
            rx_text_starts_with(rx_text_of(field->name), "tools.")) {
            return true;
        }
    }
    return false;
}

void rx_join_request(rx_reading *reading, rx_constraint *constraint) {
    rx_open_body *open = reading->body;
    if (!open) {
        return;
    }
    rx_text pointer = rx_text_slice(rx_buffer_text(&reading->pointer), open->pointer_length,
                                    reading->pointer.length);
    take_prefix(&pointer, "/extra_body");
    rx_body_field *field = field_at(open->body, pointer);
    constraint->tool = tool_at(open->body, pointer, constraint->value);
    field =
        field && is_content_of(field, constraint) ? field : misspelt_around(open->body, pointer);
    if (field) {
        field->role = RX_FIELD_CONSTRAINS;
        field->content = constraint->value;
        field->kind = constraint->kind;
        field->is_broken = constraint->json_error;
        constraint->member = field;
    }
    if (constraint->tool || constraint->member || constraint->kind == RX_CONSTRAINT_REQUEST) {
        constraint->body = open->body;
        constraint->request_number = open->number;
        open->first_member = open->first_member ? open->first_member : constraint->number;
        constraint->first_member = open->first_member;
    }
}
