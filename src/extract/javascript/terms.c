#include "extract/javascript/terms.h"

#include "base/limits.h"

rx_js_term *rx_js_new_term(rx_arena *arena, rx_js_term_kind kind, rx_code_place place) {
    rx_js_term *term = RX_NEW(arena, rx_js_term);
    term->kind = kind;
    term->place = place;
    return term;
}

rx_js_term *rx_js_unknown(rx_js_evaluator *e, rx_code_place place) {
    return rx_js_new_term(e->arena, RX_TERM_UNKNOWN, place);
}

rx_js_term *rx_js_scalar(rx_js_evaluator *e, rx_draft *draft) {
    rx_js_term *term = rx_js_new_term(e->arena, RX_TERM_SCALAR, draft->place);
    term->scalar = draft;
    return term;
}

bool rx_js_is_term(const rx_js_term *term, rx_js_term_kind kind) {
    return term && term->kind == kind;
}

rx_draft *rx_js_scalar_of(const rx_js_term *term, rx_value_kind kind) {
    return rx_js_is_term(term, RX_TERM_SCALAR) && term->scalar->kind == kind ? term->scalar : NULL;
}

rx_js_term *rx_js_argument(rx_js_arguments arguments, size_t index) {
    return index < arguments.count ? arguments.items[index] : NULL;
}

bool rx_js_can_spend(rx_js_evaluator *e, size_t steps) {
    e->steps += steps;
    e->refusals += e->steps > RX_MAX_EVALUATION_STEPS;
    return e->steps <= RX_MAX_EVALUATION_STEPS;
}

bool rx_js_enter(rx_js_evaluator *e) {
    bool has_room = rx_js_can_spend(e, 1) && e->depth < RX_MAX_DOCUMENT_DEPTH;
    e->depth += has_room;
    e->refusals += !has_room;
    return has_room;
}

rx_js_member *rx_js_member_named(const rx_js_term *object, rx_text key) {
    const size_t *position = rx_text_map_get(&object->by_key, key);
    return position ? object->members.items[*position] : NULL;
}

void rx_js_put_member(rx_js_evaluator *e, rx_js_term *collection, rx_js_member *member) {
    size_t *position = member->key ? rx_text_map_get(&collection->by_key, member->key->text) : NULL;
    e->steps++;
    if (position) {
        collection->members.items[*position] = member;
        return;
    }
    if (member->key) {
        position = rx_arena_copy(e->arena, &collection->members.count, 1, sizeof *position);
        rx_text_map_put(e->arena, &collection->by_key, member->key->text, position);
    }
    RX_PUSH(e->arena, collection->members, member);
}

void rx_js_put_value(rx_js_evaluator *e, rx_js_term *collection, rx_draft *key, rx_js_term *value) {
    rx_js_member *member = RX_NEW(e->arena, rx_js_member);
    *member = (rx_js_member){.key = key, .value = value};
    rx_js_put_member(e, collection, member);
}

void rx_js_spread(rx_js_evaluator *e, rx_js_term *object, const rx_js_term *other) {
    if (other->kind == RX_TERM_UNDEFINED ||
        (other->kind == RX_TERM_SCALAR && other->scalar->kind != RX_VALUE_STRING)) {
        return;
    }
    bool has_room = rx_js_can_spend(e, 1);
    if (other->kind != RX_TERM_OBJECT || other->is_open || !has_room) {
        rx_js_term *unknown = rx_js_unknown(e, other->place);
        if (!has_room) {
            object->members.count = 0;
            object->by_key = (rx_text_map){0};
        }
        for (size_t i = 0; i < object->members.count; i++) {
            rx_js_put_value(e, object, object->members.items[i]->key, unknown);
        }
        object->place = object->is_open ? object->place : other->place;
        object->is_open = true;
    }
    for (size_t i = 0; has_room && other->kind == RX_TERM_OBJECT && i < other->members.count; i++) {
        rx_js_put_member(e, object, other->members.items[i]);
    }
    object->is_doubtful |= other->is_doubtful;
    rx_js_note_used(e, other->scope.module, other->token);
}

void rx_js_note_used(rx_js_evaluator *e, const rx_js_module *module, uint32_t token) {
    uintptr_t key[] = {(uintptr_t)module, token};
    rx_text_map_put(e->arena, &e->used, RX_BYTES_OF(key), e);
}

bool rx_js_is_used(const rx_js_evaluator *e, const rx_js_module *module, uint32_t token) {
    uintptr_t key[] = {(uintptr_t)module, token};
    return rx_text_map_get(&e->used, RX_BYTES_OF(key));
}
