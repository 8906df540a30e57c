#include "extract/javascript/zod_type.h"

rx_zod *rx_zod_new(rx_arena *arena, rx_zod_kind kind, unsigned release, rx_code_place place) {
    rx_zod *type = RX_NEW(arena, rx_zod);
    *type = (rx_zod){.kind = kind, .release = release, .place = place, .name = rx_text_of("")};
    return type;
}

rx_zod *rx_zod_wrap(rx_arena *arena, rx_zod_kind kind, const rx_zod *inner, rx_code_place place) {
    rx_zod *type = rx_zod_new(arena, kind, inner->release, place);
    type->inner = inner;
    /* Zod 3 hands a description on to the wrapper. */
    type->meta = rx_zod_is_third(inner) && kind != RX_ZOD_ARRAY && kind != RX_ZOD_PIPE &&
                         kind != RX_ZOD_REFINED && kind != RX_ZOD_READONLY
                     ? inner->meta
                     : NULL;
    return type;
}

rx_zod *rx_zod_object(rx_js_evaluator *e, rx_js_term *shape, unsigned release,
                      rx_code_place place) {
    rx_zod *object = rx_zod_new(e->arena, RX_ZOD_OBJECT, release, place);
    object->parts = shape;
    if (rx_js_is_term(shape, RX_TERM_OBJECT)) {
        rx_js_note_used(e, shape->scope.module, shape->token);
    } else {
        object->parts = rx_js_new_term(e->arena, RX_TERM_OBJECT, shape ? shape->place : place);
        object->parts->is_open = shape != NULL;
    }
    return object;
}

rx_js_term *rx_zod_term(rx_arena *arena, const rx_zod *type) {
    rx_js_term *term = rx_js_new_term(arena, RX_TERM_TYPE, type->place);
    term->type = type;
    return term;
}

const rx_zod *rx_zod_of(rx_arena *arena, const rx_js_term *term, rx_code_place place) {
    return rx_js_is_term(term, RX_TERM_TYPE)
               ? term->type
               : rx_zod_new(arena, RX_ZOD_UNKNOWN, 0, term ? term->place : place);
}

const rx_zod *rx_zod_part(rx_js_evaluator *e, const rx_zod *type, size_t index) {
    return rx_zod_of(e->arena, rx_js_member_value(e, type->parts->members.items[index]),
                     type->place);
}

const rx_zod *rx_zod_lazy_result(rx_js_evaluator *e, const rx_zod *lazy) {
    /* Its copies share `parts`, so they share the result. */
    rx_js_term *function = lazy->parts;
    if (!function->source) {
        function->source = rx_js_call(e, function, (rx_js_arguments){0}, lazy->place);
    }
    return rx_zod_of(e->arena, function->source, lazy->place);
}

const rx_zod *rx_zod_first_field(rx_js_evaluator *e, const rx_js_term *term) {
    const rx_zod *first = NULL;
    for (size_t i = 0; rx_js_is_term(term, RX_TERM_OBJECT) && i < term->members.count; i++) {
        const rx_js_term *value = rx_js_member_value(e, term->members.items[i]);
        if ((value->kind != RX_TERM_TYPE && value->kind != RX_TERM_UNKNOWN) ||
            !rx_js_can_spend(e, 1)) {
            return NULL;
        }
        first = first ? first : value->type;
    }
    return first;
}
