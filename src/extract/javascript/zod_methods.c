/* The methods of Zod's types. */
#include "extract/javascript/zod_calls.h"

#define OBJECT_METHODS                                                                             \
    "extend safeExtend merge pick omit partial required strict passthrough loose strip catchall "  \
    "keyof"
#define OTHER_METHODS                                                                              \
    "describe meta openapi check with brand clone nullish or and rest extract exclude unwrap "     \
    "removeDefault innerType deepPartial"
/* Keywords that hold no value to anything. */
#define ANNOTATIONS "description title examples example default deprecated $comment"

static const struct {
    const char *names;
    rx_zod_kind kind;
} wrappers[] = {
    {"optional exactOptional", RX_ZOD_OPTIONAL},
    {"nonoptional", RX_ZOD_NONOPTIONAL},
    {"nullable", RX_ZOD_NULLABLE},
    {"default _default", RX_ZOD_DEFAULT},
    {"prefault", RX_ZOD_PREFAULT},
    {"catch", RX_ZOD_CATCH},
    {"readonly", RX_ZOD_READONLY},
    {"transform", RX_ZOD_TRANSFORMED},
    {"pipe", RX_ZOD_PIPE},
    {"array", RX_ZOD_ARRAY},
};

static rx_zod_kind wrapper_named(rx_text name) {
    for (size_t i = 0; i < sizeof wrappers / sizeof *wrappers; i++) {
        if (rx_js_is_among(name, wrappers[i].names)) {
            return wrappers[i].kind;
        }
    }
    return RX_ZOD_UNKNOWN;
}

bool rx_zod_derives(rx_text name) {
    return wrapper_named(name) || rx_zod_is_check(name) ||
           rx_js_is_among(name, OBJECT_METHODS " " OTHER_METHODS);
}

/* It keeps what it was made from, which tells whether it is a model. */
static rx_zod *unknown_from(const rx_zod_call *call, const rx_zod *type) {
    rx_zod *unknown = rx_zod_new(call->e->arena, RX_ZOD_UNKNOWN, type->release,
                                 type->kind == RX_ZOD_UNKNOWN ? type->place : call->place);
    unknown->inner = type;
    return unknown;
}

static rx_js_term *made_optional(rx_arena *arena, rx_js_term *field) {
    const rx_zod *type = rx_zod_of(arena, field, field->place);
    return rx_zod_term(arena, rx_zod_wrap(arena, RX_ZOD_OPTIONAL, type, type->place));
}

static rx_js_term *made_required(rx_arena *arena, rx_js_term *field) {
    const rx_zod *type = rx_zod_of(arena, field, field->place);
    if (!rx_zod_is_third(type)) {
        return rx_zod_term(arena, rx_zod_wrap(arena, RX_ZOD_NONOPTIONAL, type, type->place));
    }
    while (type->kind == RX_ZOD_OPTIONAL) {
        type = type->inner;
    }
    return rx_zod_term(arena, type);
}

static bool is_mask(rx_js_evaluator *e, const rx_js_term *mask) {
    bool is_known = mask->kind == RX_TERM_OBJECT && !mask->is_open;
    for (size_t i = 0; is_known && i < mask->members.count; i++) {
        const rx_draft *value =
            rx_js_scalar_of(rx_js_member_value(e, mask->members.items[i]), RX_VALUE_BOOLEAN);
        is_known = value && rx_text_is(value->text, "true");
    }
    return is_known;
}

/* The fields after pick, omit, partial or required; NULL if they are unknown. */
static rx_js_term *masked(const rx_zod_call *call, const rx_js_term *fields) {
    rx_js_evaluator *e = call->e;
    const rx_js_term *mask = rx_js_argument(call->arguments, 0);
    bool picks = rx_text_is(call->name, "pick");
    bool omits = rx_text_is(call->name, "omit");
    if ((mask ? !is_mask(e, mask) : picks || omits) || !rx_js_can_spend(e, fields->members.count)) {
        return NULL;
    }
    rx_js_term *result = rx_js_new_term(e->arena, RX_TERM_OBJECT, fields->place);
    result->is_open = fields->is_open;
    result->is_doubtful = fields->is_doubtful;
    const rx_js_term *order = picks ? mask : fields;
    for (size_t i = 0; i < order->members.count; i++) {
        rx_text key = order->members.items[i]->key->text;
        rx_js_member *field = rx_js_member_named(fields, key);
        bool is_chosen = !mask || rx_js_member_named(mask, key);
        if (field && is_chosen && !picks && !omits) {
            rx_js_member changed = {.key = field->key,
                                    .original = field,
                                    .change = rx_text_is(call->name, "partial") ? made_optional
                                                                                : made_required};
            field = rx_arena_copy(e->arena, &changed, 1, sizeof changed);
        }
        if (field && !(omits && is_chosen)) {
            rx_js_put_member(e, result, field);
        }
    }
    return result;
}

static rx_js_term *extended(const rx_zod_call *call, const rx_js_term *fields,
                            const rx_js_term *more) {
    rx_js_term *result = rx_js_new_term(call->e->arena, RX_TERM_OBJECT, fields->place);
    rx_js_spread(call->e, result, fields);
    rx_js_spread(call->e, result, more);
    return result;
}

static rx_zod *keys_of(const rx_zod_call *call, const rx_zod *object) {
    rx_arena *arena = call->e->arena;
    const rx_js_term *fields = object->parts;
    rx_zod *type = rx_zod_new(arena, RX_ZOD_ENUM, object->release, call->place);
    bool is_known =
        !fields->is_open && !fields->is_doubtful && rx_js_can_spend(call->e, fields->members.count);
    type->values = is_known ? rx_draft_new(arena, RX_VALUE_LIST, call->place)
                            : rx_draft_unknown(arena, fields->place);
    for (size_t i = 0; is_known && i < fields->members.count; i++) {
        rx_draft_append(arena, type->values, fields->members.items[i]->key);
    }
    return type;
}

static const rx_zod *object_method(const rx_zod_call *call, const rx_zod *object) {
    rx_js_evaluator *e = call->e;
    rx_text name = call->name;
    rx_js_term *first = rx_js_argument(call->arguments, 0);
    rx_zod *type = rx_zod_copy(e, object);
    bool is_third = rx_zod_is_third(object);
    type->meta = is_third ? type->meta : NULL;
    if (rx_text_is(name, "keyof")) {
        return keys_of(call, object);
    }
    if (rx_js_is_among(name, "extend safeExtend") && first) {
        type->parts = extended(call, object->parts, first);
    } else if (rx_text_is(name, "merge")) {
        const rx_zod *other = rx_zod_of(e->arena, first, call->place);
        bool is_known = other->kind == RX_ZOD_OBJECT;
        type->parts =
            extended(call, object->parts, is_known ? other->parts : rx_js_unknown(e, other->place));
        type->other_keys = is_known ? other->other_keys : RX_KEYS_UNKNOWN;
        type->inner = is_known ? other->inner : NULL;
        type->meta = NULL;
    } else if (rx_js_is_among(name, "pick omit partial required")) {
        type->parts = masked(call, object->parts);
    } else if (rx_text_is(name, "catchall")) {
        type->inner = rx_zod_of(e->arena, first, call->place);
    } else {
        type->other_keys = rx_text_is(name, "strict")  ? RX_KEYS_REFUSED
                           : rx_text_is(name, "strip") ? RX_KEYS_STRIPPED
                                                       : RX_KEYS_PASSED;
        type->inner = is_third ? type->inner : NULL;
    }
    return type->parts ? type : unknown_from(call, object);
}

/* Without the id of `type`, which names only that one. */
static rx_draft *inherited_meta(rx_arena *arena, const rx_zod *type) {
    rx_draft *meta = type->meta ? rx_draft_copy(arena, type->meta)
                                : rx_draft_new(arena, RX_VALUE_MAP, type->place);
    rx_draft_remove(meta, "id");
    return meta;
}

static void put_meta(const rx_zod_call *call, rx_draft *meta, rx_draft *key,
                     const rx_js_term *value) {
    rx_draft *json = rx_js_json_of(call->e, value);
    if (json->kind == RX_VALUE_UNKNOWN && rx_js_is_among(key->text, ANNOTATIONS)) {
        /* An export passes over it, but Zod 3's minds that it is there. */
        json = rx_draft_new(call->e->arena, RX_VALUE_NULL, key->place);
        key = rx_draft_string(call->e->arena, "description", key->place);
    }
    if (value->kind != RX_TERM_UNDEFINED && rx_js_can_spend(call->e, meta->members.count)) {
        rx_draft_put(call->e->arena, meta, key, json);
    }
}

static const rx_zod *annotated(const rx_zod_call *call, const rx_zod *original) {
    rx_js_evaluator *e = call->e;
    const rx_js_term *given = rx_js_argument(call->arguments, 0);
    rx_zod *type = rx_zod_copy(e, original);
    type->parent = original;
    type->meta = inherited_meta(e->arena, original);
    if (given && rx_text_is(call->name, "describe")) {
        put_meta(call, type->meta, rx_draft_string(e->arena, "description", call->place), given);
    } else if (given && rx_text_is(call->name, "meta")) {
        type->meta->gains_members |= given->kind != RX_TERM_OBJECT || given->is_open;
        for (size_t i = 0; given->kind == RX_TERM_OBJECT && i < given->members.count; i++) {
            rx_js_member *member = given->members.items[i];
            put_meta(call, type->meta, member->key, rx_js_member_value(e, member));
        }
    }
    return type;
}

/* A copy that is about to get a check. */
static rx_zod *checked(rx_js_evaluator *e, const rx_zod *original) {
    rx_zod *type = rx_zod_copy(e, original);
    if (!rx_zod_is_third(original)) {
        type->parent = rx_zod_since(original, 3) ? original : NULL;
        type->meta = type->parent && type->meta ? inherited_meta(e->arena, original) : NULL;
    }
    return type;
}

static const rx_zod *with_checks(const rx_zod_call *call, const rx_zod *original) {
    rx_arena *arena = call->e->arena;
    rx_zod *type = checked(call->e, original);
    for (size_t i = 0; i < call->arguments.count; i++) {
        const rx_zod *check = rx_zod_of(arena, call->arguments.items[i], call->place);
        if ((check->kind == RX_ZOD_UNKNOWN && call->arguments.items[i]->kind != RX_TERM_FUNCTION) ||
            !rx_js_can_spend(call->e, check->checks.count)) {
            return unknown_from(call, original);
        }
        for (size_t j = 0; j < check->checks.count; j++) {
            RX_PUSH(arena, type->checks, check->checks.items[j]);
        }
        type->meta = check->meta ? inherited_meta(arena, type) : type->meta;
        for (size_t j = 0; check->meta && j < check->meta->members.count; j++) {
            rx_draft_put(arena, type->meta, check->meta->members.items[j].key,
                         check->meta->members.items[j].value);
        }
    }
    return type;
}

/* Of an enum, `extract` keeps the given values and `exclude` the others. */
static const rx_zod *narrowed(const rx_zod_call *call, const rx_zod *original) {
    rx_js_evaluator *e = call->e;
    rx_draft *given = rx_js_json_of(e, call->arguments.items[0]);
    if (given->kind != RX_VALUE_LIST || original->values->kind != RX_VALUE_LIST ||
        !rx_js_can_spend(e, original->values->members.count)) {
        return unknown_from(call, original);
    }
    rx_zod *type = rx_zod_new(e->arena, RX_ZOD_ENUM, original->release, call->place);
    rx_text_map left_out = {0};
    type->values = given;
    if (rx_text_is(call->name, "exclude")) {
        type->values = rx_draft_new(e->arena, RX_VALUE_LIST, call->place);
        for (size_t i = 0; i < given->members.count; i++) {
            rx_text_map_put(e->arena, &left_out, given->members.items[i].value->text, e);
        }
        for (size_t i = 0; i < original->values->members.count; i++) {
            rx_draft *value = original->values->members.items[i].value;
            if (!rx_text_map_get(&left_out, value->text)) {
                rx_draft_append(e->arena, type->values, value);
            }
        }
    }
    return type;
}

static const rx_zod *combined(const rx_zod_call *call, const rx_zod *type) {
    rx_js_evaluator *e = call->e;
    rx_js_term *other = call->arguments.items[0];
    bool is_union = rx_text_is(call->name, "or");
    rx_zod *both =
        rx_zod_wrap(e->arena, is_union ? RX_ZOD_UNION : RX_ZOD_INTERSECTION, type, call->place);
    both->other = rx_zod_of(e->arena, other, call->place);
    if (is_union) {
        both->parts = rx_js_new_term(e->arena, RX_TERM_LIST, call->place);
        rx_js_put_value(e, both->parts, NULL, rx_zod_term(e->arena, type));
        rx_js_put_value(e, both->parts, NULL, other);
    }
    return both;
}

static const rx_zod *wrapped(const rx_zod_call *call, rx_zod_kind kind, const rx_zod *inner) {
    rx_js_evaluator *e = call->e;
    rx_js_term *given = rx_js_argument(call->arguments, 0);
    rx_zod *type = rx_zod_wrap(e->arena, kind, inner, call->place);
    if (kind == RX_ZOD_PIPE) {
        type->other = rx_zod_of(e->arena, given, call->place);
        /* z.pipe(a, z.transform(f)) and z.pipe(z.transform(f), b) */
        if (rx_text_is(type->other->name, "transform")) {
            type->kind = RX_ZOD_TRANSFORMED;
        } else if (rx_text_is(inner->name, "transform")) {
            type->kind = RX_ZOD_PREPROCESSED;
            type->inner = type->other;
        }
    } else if (kind >= RX_ZOD_DEFAULT && kind <= RX_ZOD_CATCH) {
        type->parts = rx_js_is_term(given, RX_TERM_FUNCTION)
                          ? rx_js_call(e, given, (rx_js_arguments){0}, call->place)
                          : given;
    }
    return type;
}

/* NULL unless the method is one that only some kinds of type have. */
static const rx_zod *special_method(const rx_zod_call *call, const rx_zod *type) {
    rx_text name = call->name;
    if (type->kind == RX_ZOD_OBJECT && rx_js_is_among(name, OBJECT_METHODS)) {
        return object_method(call, type);
    }
    if (type->kind == RX_ZOD_ENUM && call->arguments.count &&
        rx_js_is_among(name, "extract exclude")) {
        return narrowed(call, type);
    }
    if (type->kind == RX_ZOD_TUPLE && rx_text_is(name, "rest")) {
        rx_zod *tuple = rx_zod_copy(call->e, type);
        tuple->inner = rx_zod_of(call->e->arena, rx_js_argument(call->arguments, 0), call->place);
        return tuple;
    }
    bool wraps = type->kind >= RX_ZOD_OPTIONAL || type->kind == RX_ZOD_ARRAY;
    return wraps && rx_js_is_among(name, "unwrap removeDefault innerType") ? type->inner : NULL;
}

static const rx_zod *method(const rx_zod_call *call, const rx_zod *type) {
    rx_arena *arena = call->e->arena;
    rx_text name = call->name;
    if (wrapper_named(name)) {
        return wrapped(call, wrapper_named(name), type);
    }
    if (rx_text_is(name, "nullish")) {
        return wrapped(call, RX_ZOD_OPTIONAL, wrapped(call, RX_ZOD_NULLABLE, type));
    }
    if (rx_js_is_among(name, "describe meta openapi clone")) {
        return annotated(call, type);
    }
    if (rx_js_is_among(name, "or and") && call->arguments.count) {
        return combined(call, type);
    }
    if (rx_js_is_among(name, "check with")) {
        return with_checks(call, type);
    }
    if (rx_text_is(name, "brand")) {
        return rx_zod_is_third(type) ? rx_zod_wrap(arena, RX_ZOD_BRANDED, type, call->place) : type;
    }
    if (rx_zod_is_third(type) && rx_js_is_among(name, "refine superRefine")) {
        return rx_zod_wrap(arena, RX_ZOD_REFINED, type, call->place);
    }
    const rx_zod *special = special_method(call, type);
    if (special) {
        return special;
    }
    rx_zod *copy = checked(call->e, type);
    return rx_zod_add_check(call, copy) ? copy : unknown_from(call, type);
}

/* Whatever is extended with Zod's types is one of its objects. */
static rx_js_term *extend_unknown(const rx_zod_call *call, rx_js_term *owner) {
    const rx_zod *field = rx_zod_first_field(call->e, rx_js_argument(call->arguments, 0));
    if (!field) {
        return owner->type ? rx_zod_term(call->e->arena, unknown_from(call, owner->type)) : owner;
    }
    rx_zod *object =
        rx_zod_object(call->e, rx_js_unknown(call->e, owner->place), field->release, call->place);
    object->other_keys = RX_KEYS_UNKNOWN;
    return rx_zod_term(call->e->arena, object_method(call, object));
}

rx_js_term *rx_zod_method(const rx_zod_call *call, rx_js_term *owner) {
    rx_arena *arena = call->e->arena;
    if (rx_js_is_among(call->name, "toJSONSchema zodToJsonSchema")) {
        rx_js_term *exported = rx_js_new_term(arena, RX_TERM_EXPORTED, call->place);
        exported->name = call->name;
        exported->source = owner;
        exported->options = rx_js_argument(call->arguments, 0);
        exported->scope.module = call->module;
        exported->token = call->opener;
        return exported;
    }
    if (!owner->type ||
        (owner->type->kind == RX_ZOD_UNKNOWN && rx_js_is_among(call->name, "extend safeExtend"))) {
        return extend_unknown(call, owner);
    }
    return rx_zod_term(arena, method(call, owner->type));
}

rx_js_term *rx_zod_property(rx_js_evaluator *e, const rx_zod *type, rx_text name,
                            rx_code_place place) {
    if ((type->kind == RX_ZOD_OBJECT && rx_text_is(name, "shape")) ||
        (type->kind == RX_ZOD_UNION && rx_text_is(name, "options"))) {
        return type->parts;
    }
    if (type->kind == RX_ZOD_ARRAY && rx_text_is(name, "element")) {
        return rx_zod_term(e->arena, type->inner);
    }
    if (type->kind == RX_ZOD_LITERAL && rx_text_is(name, "value") &&
        type->values->members.count == 1) {
        return rx_js_scalar(e, type->values->members.items[0].value);
    }
    bool is_list = rx_text_is(name, "options");
    if (type->kind != RX_ZOD_ENUM || type->values->kind != RX_VALUE_LIST ||
        !rx_js_is_among(name, "options enum Enum Values") || !rx_js_can_spend(e, 1)) {
        return rx_js_unknown(e, place);
    }
    rx_js_term *values = rx_js_new_term(e->arena, is_list ? RX_TERM_LIST : RX_TERM_OBJECT, place);
    /* The keys of an enum that was made from an object are not its values. */
    values->is_open = !is_list;
    for (size_t i = 0; i < type->values->members.count; i++) {
        rx_draft *value = type->values->members.items[i].value;
        rx_js_put_value(e, values, is_list ? NULL : value, rx_js_scalar(e, value));
    }
    return values;
}
