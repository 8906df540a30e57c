#include "extract/announce.h"

bool rx_is_legacy_field(rx_request_field field) {
    return field.name.length && rx_text_starts_with(field.name, "guided_");
}

rx_request_field rx_field_named(rx_text name, rx_span span) {
    return (rx_request_field){name, span, RX_TEXT_IS_ANY(name, "json", "guided_json")};
}

rx_request_field rx_field_of(const rx_reading *reading, const rx_value *key) {
    rx_constraint place = {.file = reading->file, .enclosing = reading->enclosing};
    return rx_field_named(rx_value_text(key), rx_constraint_locate(&place, key));
}

static bool is_first_at(rx_reading *reading, rx_span span, uint32_t aspect) {
    uint32_t key[] = {span.start, aspect};
    return rx_text_map_put(reading->arena, &reading->announced, RX_BYTES_OF(key), NULL);
}

/* In code, several names may lead to one value. It is news again under each legacy field, and under
 * the first that every server reads. */
static bool is_news(rx_reading *reading, const rx_constraint *constraint) {
    return rx_is_legacy_field(constraint->field)
               ? is_first_at(reading, constraint->field.span, 0)
               : is_first_at(reading, constraint->span, 1 + (uint32_t)constraint->context);
}

static rx_text key_of(const rx_constraint *constraint) {
    return RX_BYTES_OF(constraint->span.start);
}

/* Keeps the first legacy field of each value, or no field once another names it. */
static void note_use(rx_reading *reading, const rx_constraint *constraint) {
    bool is_legacy = rx_is_legacy_field(constraint->field);
    if (!constraint->field.name.length ||
        (is_legacy && rx_text_map_get(&reading->uses, key_of(constraint)))) {
        return;
    }
    rx_request_field *field = RX_NEW(reading->arena, rx_request_field);
    if (is_legacy) {
        *field = constraint->field;
        field->name = rx_text_copy(reading->arena, field->name);
    }
    rx_text_map_put(reading->arena, &reading->uses, key_of(constraint), field);
}

void rx_survey_fields(rx_reading *reading, rx_file_pass *pass) {
    rx_text text = rx_source_file_text(reading->file);
    if (rx_text_find(text, "guided_") < text.length) {
        rx_run_silently(reading, pass, NULL);
    }
}

static void settle_field(rx_reading *reading, rx_constraint *constraint) {
    const rx_request_field *only = rx_text_map_get(&reading->uses, key_of(constraint));
    if (reading->surveyed) {
        note_use(reading->surveyed, constraint);
    } else if (only && !constraint->field.name.length) {
        constraint->field = *only;
    }
}

const rx_constraint *rx_current_constraint(rx_reading *reading) {
    rx_open_constraint *open = reading->open;
    const rx_inventory_client *client = reading->client;
    if (!open->is_announced && client->on_constraint &&
        (!reading->in_code || is_news(reading, &open->constraint))) {
        client->on_constraint(client->user, &open->constraint);
    }
    open->is_announced = true;
    return &open->constraint;
}

static void take_from_owner(rx_constraint *constraint, const rx_entry *owner) {
    constraint->id = owner->id;
    constraint->source = owner->source;
    constraint->accept = owner->accept;
    constraint->reject = owner->reject;
    constraint->prompt = owner->prompt;
}

void rx_open(rx_reading *reading, rx_open_constraint *open, const rx_entry *owner) {
    rx_constraint *constraint = &open->constraint;
    open->outer = reading->open;
    if (open->outer && open->outer->constraint.kind == RX_CONSTRAINT_STRUCTURAL_TAG) {
        constraint->whole = &open->outer->constraint;
    }
    if (owner) {
        take_from_owner(constraint, owner);
    }
    constraint->number = ++reading->constraint_count;
    constraint->field = open->outer ? (rx_request_field){0} : reading->field;
    constraint->name = reading->name;
    constraint->file = reading->file;
    constraint->documents = reading->documents;
    constraint->enclosing = reading->enclosing;
    constraint->in_code = reading->in_code;
    constraint->span = rx_constraint_locate(constraint, constraint->value);
    settle_field(reading, constraint);
    rx_buffer_add(&open->pointer, rx_buffer_text(&reading->pointer));
    constraint->pointer = rx_buffer_text(&open->pointer);
    constraint->root_pointer.data = constraint->pointer.data;
    reading->open = open;
    if (!open->is_doubtful) {
        rx_current_constraint(reading);
    }
}

void rx_close(rx_reading *reading, rx_open_constraint *open) {
    reading->open = open->outer;
    rx_buffer_free(&open->pointer);
}

void rx_announce(rx_reading *reading, rx_constraint_kind kind, const rx_value *value) {
    rx_open_constraint open = {.constraint = {.kind = kind, .value = value}};
    rx_open(reading, &open, NULL);
    rx_close(reading, &open);
}

void rx_announce_runtime(rx_reading *reading, rx_constraint_kind kind, const rx_value *value) {
    const rx_inventory_client *client = reading->client;
    uint32_t start = (uint32_t)rx_value_offset(value);
    if (rx_is_legacy_field(reading->field)) {
        rx_announce(reading, kind, value);
    } else if (client->on_runtime_constraint &&
               !rx_text_map_get(&reading->literal_names, rx_value_text(value)) &&
               is_first_at(reading, (rx_span){start, start}, UINT32_MAX)) {
        client->on_runtime_constraint(client->user);
    }
}
