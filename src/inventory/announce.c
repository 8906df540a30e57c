#include "inventory/announce.h"

bool rx_is_legacy_field(rx_request_field field) {
    return field.name.length && rx_text_starts_with(field.name, "guided_");
}

rx_request_field rx_field_of(const rx_reading *reading, const rx_value *key) {
    rx_constraint place = {.file = reading->file, .enclosing = reading->enclosing};
    return (rx_request_field){rx_value_text(key), rx_constraint_locate(&place, key)};
}

static bool is_first_at(rx_reading *reading, rx_span span, uint32_t aspect) {
    uint32_t key[] = {span.start, aspect};
    return rx_text_map_put(reading->arena, &reading->announced,
                           (rx_text){(const char *)key, sizeof key}, NULL);
}

/* In code, several names may lead to one value. Only a legacy field then has more to tell. */
static bool is_news(rx_reading *reading, const rx_constraint *constraint) {
    bool is_new = is_first_at(reading, constraint->span, 1 + (uint32_t)constraint->context);
    return (rx_is_legacy_field(constraint->field) &&
            is_first_at(reading, constraint->field.span, 0)) ||
           is_new;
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
    constraint->file = reading->file;
    constraint->enclosing = reading->enclosing;
    constraint->in_code = reading->in_code;
    constraint->span = rx_constraint_locate(constraint, constraint->value);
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
