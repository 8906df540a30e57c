/* The functions of Zod, such as z.object. */
#include "extract/javascript/zod_calls.h"

/* Those whose first argument is what a method of that name is called on. */
#define METHODS                                                                                    \
    "optional exactOptional nullable nullish nonoptional _default prefault catch readonly array "  \
    "pipe extend safeExtend merge pick omit partial required catchall keyof toJSONSchema"

static const struct {
    const char *names;
    rx_zod_kind kind;
} plain_types[] = {
    {"string", RX_ZOD_STRING},   {"number", RX_ZOD_NUMBER},
    {"boolean", RX_ZOD_BOOLEAN}, {"null", RX_ZOD_NULL},
    {"any", RX_ZOD_ANY},         {"unknown", RX_ZOD_ANYTHING},
    {"never", RX_ZOD_NEVER},     {"undefined", RX_ZOD_UNDEFINED},
    {"bigint", RX_ZOD_BIGINT},   {"custom instanceof", RX_ZOD_CUSTOM},
};

static rx_zod *new_type(const rx_zod_call *call, const rx_js_term *library, rx_zod_kind kind) {
    rx_zod *type = rx_zod_new(call->e->arena, kind, library->release, call->place);
    type->name = call->name;
    type->coerces = library->coerces;
    return type;
}

static const rx_zod *type_at(const rx_zod_call *call, size_t index) {
    return rx_zod_of(call->e->arena, rx_js_argument(call->arguments, index), call->place);
}

/* The values of a list or of an object, if all are scalars. */
static rx_draft *values_of(rx_js_evaluator *e, const rx_js_term *given) {
    rx_draft *values = rx_draft_new(e->arena, RX_VALUE_LIST, given->place);
    rx_text_map seen = {0};
    if (given->kind == RX_TERM_SCALAR) {
        rx_draft_append(e->arena, values, given->scalar);
    } else if ((given->kind != RX_TERM_LIST && given->kind != RX_TERM_OBJECT) || given->is_open) {
        return rx_draft_unknown(e->arena, given->place);
    }
    for (size_t i = 0; i < given->members.count; i++) {
        const rx_js_term *value = rx_js_member_value(e, given->members.items[i]);
        if (value->kind != RX_TERM_SCALAR || !rx_js_can_spend(e, 1)) {
            return rx_draft_unknown(e->arena, value->place);
        }
        if (value->scalar->kind != RX_VALUE_STRING ||
            rx_text_map_put(e->arena, &seen, value->scalar->text, e)) {
            rx_draft_append(e->arena, values, value->scalar);
        }
    }
    return values;
}

/* A type without parts, or a check; NULL if the call makes neither. */
static rx_zod *scalar_type(const rx_zod_call *call, const rx_js_term *library) {
    for (size_t i = 0; i < sizeof plain_types / sizeof *plain_types; i++) {
        if (rx_js_is_among(call->name, plain_types[i].names)) {
            return new_type(call, library, plain_types[i].kind);
        }
    }
    if (rx_text_is(call->name, "date") && !library->is_iso) {
        return new_type(call, library, RX_ZOD_DATE);
    }
    if (rx_text_is(call->name, "stringFormat") && call->arguments.count > 1) {
        rx_zod *type = new_type(call, library, RX_ZOD_STRING);
        rx_zod_check check = {
            .kind = RX_CHECK_REGEX,
            .name = call->name,
            .place = call->place,
            .value = rx_js_json_of(call->e, call->arguments.items[0]),
            .argument = call->arguments.items[1],
            .given =
                rx_js_place(call->module, call->module->tokens.items[call->opener + 1].stop + 1)};
        RX_PUSH(call->e->arena, type->checks, check);
        return type;
    }
    if (!rx_zod_is_check(call->name)) {
        return NULL;
    }
    rx_zod *type = new_type(call, library,
                            rx_zod_is_format(call->name)  ? RX_ZOD_STRING
                            : rx_zod_is_range(call->name) ? RX_ZOD_NUMBER
                                                          : RX_ZOD_CHECK);
    rx_zod_add_check(call, type);
    return type;
}

static rx_zod *record(const rx_zod_call *call, const rx_js_term *library) {
    rx_zod *type = new_type(call, library, RX_ZOD_RECORD);
    const rx_js_term *second = rx_js_argument(call->arguments, 1);
    bool has_keys = rx_js_is_term(second, RX_TERM_TYPE) || rx_js_is_term(second, RX_TERM_UNKNOWN);
    type->other = has_keys ? type_at(call, 0) : new_type(call, library, RX_ZOD_STRING);
    type->inner = type_at(call, has_keys);
    return type;
}

/* A union or a tuple, whose parts are the argument `index`. */
static rx_zod *of_list(const rx_zod_call *call, const rx_js_term *library, rx_zod_kind kind,
                       size_t index) {
    rx_js_term *list = rx_js_argument(call->arguments, index);
    rx_zod *type =
        new_type(call, library, rx_js_is_term(list, RX_TERM_LIST) ? kind : RX_ZOD_UNKNOWN);
    const rx_js_term *rest = kind == RX_ZOD_TUPLE ? rx_js_argument(call->arguments, 1) : NULL;
    type->parts = list;
    if (rx_js_is_term(rest, RX_TERM_TYPE) || rx_js_is_term(rest, RX_TERM_UNKNOWN)) {
        type->inner = type_at(call, 1);
    }
    return type;
}

static rx_zod *compound_type(const rx_zod_call *call, const rx_js_term *library) {
    rx_text name = call->name;
    rx_js_term *first = rx_js_argument(call->arguments, 0);
    rx_zod *type = new_type(call, library, RX_ZOD_UNKNOWN);
    if (rx_js_is_among(name, "object strictObject looseObject")) {
        type = rx_zod_object(call->e, first, library->release, call->place);
        type->other_keys = *name.data == 's'   ? RX_KEYS_REFUSED
                           : *name.data == 'l' ? RX_KEYS_PASSED
                                               : RX_KEYS_STRIPPED;
    } else if (!first) {
        return type;
    } else if (rx_js_is_among(name, "literal enum nativeEnum")) {
        type->kind = *name.data == 'l'   ? RX_ZOD_LITERAL
                     : *name.data == 'e' ? RX_ZOD_ENUM
                                         : RX_ZOD_NATIVE_ENUM;
        type->values = values_of(call->e, first);
    } else if (rx_js_is_among(name, "union xor discriminatedUnion")) {
        type = of_list(call, library, RX_ZOD_UNION, *name.data == 'd');
    } else if (rx_text_is(name, "tuple")) {
        type = of_list(call, library, RX_ZOD_TUPLE, 0);
    } else if (rx_js_is_among(name, "record partialRecord looseRecord")) {
        type = record(call, library);
    } else if (rx_js_is_among(name, "intersection codec")) {
        type->kind = *name.data == 'i' ? RX_ZOD_INTERSECTION : RX_ZOD_PIPE;
        type->inner = type_at(call, 0);
        type->other = type_at(call, 1);
    } else if (rx_js_is_among(name, "set preprocess")) {
        type->kind = *name.data == 's' ? RX_ZOD_SET : RX_ZOD_PREPROCESSED;
        type->inner = type_at(call, *name.data == 'p');
    } else if (rx_text_is(name, "lazy") && first->kind == RX_TERM_FUNCTION) {
        type->kind = RX_ZOD_LAZY;
        type->parts = rx_arena_copy(call->e->arena, first, 1, sizeof *first);
    }
    return type;
}

/* z.optional(a) is a.optional(). */
static rx_js_term *as_method(const rx_zod_call *call, const rx_js_term *library) {
    rx_zod_call method = *call;
    rx_js_term *owner = call->arguments.items[0];
    method.arguments = (rx_js_arguments){call->arguments.items + 1, call->arguments.count - 1};
    if (owner->kind != RX_TERM_TYPE) {
        owner = rx_zod_term(call->e->arena, rx_zod_new(call->e->arena, RX_ZOD_UNKNOWN,
                                                       library->release, owner->place));
    }
    return rx_zod_method(&method, owner);
}

rx_js_term *rx_zod_construct(const rx_zod_call *call, const rx_js_term *library) {
    rx_js_evaluator *e = call->e;
    if (call->arguments.count &&
        (rx_js_is_among(call->name, METHODS) || rx_text_is(call->name, "zodToJsonSchema"))) {
        return as_method(call, library);
    }
    if (rx_js_is_among(call->name, RX_ZOD_VALIDATING_METHODS)) {
        return rx_js_unknown(e, call->place);
    }
    if (rx_js_is_among(call->name, "describe meta")) {
        return rx_zod_method(call, rx_zod_term(e->arena, new_type(call, library, RX_ZOD_CHECK)));
    }
    rx_zod *type = scalar_type(call, library);
    return rx_zod_term(e->arena, type ? type : compound_type(call, library));
}
