#include "extract/constraint.h"

#include "base/buffer.h"
#include "base/utf8.h"

/* Each finding repeats the name. */
enum { LONGEST_NAME = 200 };

const char *rx_constraint_kind_name(rx_constraint_kind kind) {
    static const char *const names[] = {"regex",   "schema",         "choice", "json_object",
                                        "grammar", "structural_tag", "request"};
    return names[kind];
}

static rx_span locate_in(const rx_value *value, rx_text document, rx_span decoded) {
    if (rx_value_is(value, RX_VALUE_MAP) || rx_value_is(value, RX_VALUE_LIST)) {
        uint32_t start = (uint32_t)rx_value_offset(value);
        return (rx_span){start, start + (start < document.length)};
    }
    return rx_value_locate(value, document, decoded);
}

/* What a server makes up for a schema may have an offset of its own. */
static const rx_value_origin *origin_of(const rx_model_schema *made, const rx_value *value) {
    size_t index = rx_value_offset(value) / RX_ORIGIN_SPACING;
    return &made->origins[index < made->origin_count ? index : 0];
}

const rx_source_file *rx_constraint_file_of(const rx_constraint *constraint,
                                            const rx_value *value) {
    return constraint->made ? origin_of(constraint->made, value)->file : constraint->file;
}

rx_span rx_constraint_locate(const rx_constraint *constraint, const rx_value *value) {
    return rx_constraint_locate_within(constraint, value,
                                       (rx_span){0, (uint32_t)rx_value_text(value).length});
}

rx_span rx_constraint_locate_within(const rx_constraint *constraint, const rx_value *value,
                                    rx_span decoded) {
    if (constraint->made) {
        return origin_of(constraint->made, value)->span;
    }
    rx_text text = rx_source_file_text(constraint->file);
    const rx_value *string = constraint->enclosing;
    return string ? rx_value_locate(string, text, locate_in(value, rx_value_text(string), decoded))
                  : locate_in(value, text, decoded);
}

rx_position rx_constraint_position(const rx_constraint *constraint) {
    return rx_source_file_position(constraint->file, constraint->span.start);
}

size_t rx_request_of(const rx_constraint *constraint) {
    constraint = constraint->whole ? constraint->whole : constraint;
    return constraint->body ? constraint->first_member : constraint->number;
}

rx_text rx_constraint_id(rx_arena *arena, const rx_constraint *constraint) {
    const char *path = rx_source_file_name(constraint->file);
    rx_buffer id = {0};
    if (constraint->id.length) {
        rx_buffer_add(&id, constraint->id);
    } else if (constraint->made && constraint->declared.name.length) {
        rx_buffer_format(&id, "%s:%.*s", path, RX_TEXT_ARGS(constraint->declared.name));
    } else if (constraint->in_code) {
        rx_position at = rx_constraint_position(constraint);
        rx_buffer_format(&id, "%s:%zu:%zu", path, at.line, at.column);
    } else {
        rx_buffer_format(&id, "%s#", path);
        rx_buffer_add(&id, constraint->pointer);
    }
    return rx_buffer_finish(&id, arena);
}

/* A generator puts the name of the class there, and a person a sentence. */
static rx_text class_name_of(const rx_value *schema) {
    const rx_value *title = rx_value_get(schema, "title");
    rx_text name = rx_value_is(title, RX_VALUE_STRING) ? rx_value_text(title) : rx_text_of("");
    return rx_text_skip_to(name, 0, " /:") < name.length ? rx_text_of("") : name;
}

/* The key under which a schema stands among others, as in OpenAPI. */
static rx_text key_of(const rx_constraint *constraint) {
    rx_text pointer = constraint->pointer;
    size_t start = pointer.length;
    while (start && pointer.data[start - 1] != '/') {
        start--;
    }
    rx_text key = rx_text_slice(pointer, start, pointer.length);
    bool is_member = !constraint->body && constraint->root && constraint->root != constraint->value;
    return is_member && !rx_text_is(key, "schema") && rx_text_skip(key, 0, RX_DIGITS) < key.length
               ? key
               : rx_text_of("");
}

static rx_subject subject_of(const rx_constraint *constraint) {
    if (constraint->name.length) {
        bool is_format =
            RX_TEXT_IS_ANY(constraint->field.name, "schema", "json_schema", "jsonSchema");
        return (rx_subject){is_format ? "schema" : "tool", constraint->name};
    }
    if (constraint->declared.name.length) {
        return constraint->declared;
    }
    if (constraint->model.length) {
        return (rx_subject){"model", constraint->model};
    }
    rx_text key = key_of(constraint);
    return (rx_subject){"model", key.length ? key : class_name_of(constraint->value)};
}

rx_subject rx_constraint_subject(const rx_constraint *constraint) {
    rx_subject subject = subject_of(constraint);
    if (subject.name.length > LONGEST_NAME) {
        subject.name.length = rx_utf8_valid_length(rx_text_slice(subject.name, 0, LONGEST_NAME));
    }
    return subject;
}
