/* Works out operators, members and calls. */
#include "base/limits.h"
#include "extract/javascript/chain.h"
#include "extract/javascript/zod_calls.h"

typedef struct {
    rx_js_evaluator *e;
    rx_js_scope scope;
    const rx_js_tokens *tokens;
    uint32_t at, stop;
} cursor;

static rx_code_place here(const cursor *c) {
    return rx_js_place(c->scope.module, c->at);
}

static rx_js_term *evaluate_from(const cursor *c, uint32_t start) {
    return rx_js_evaluate(c->e, c->scope, rx_js_expression(&c->scope.module->program, start));
}

rx_js_term *rx_js_member_value(rx_js_evaluator *e, rx_js_member *member) {
    if (member->value) {
        return member->value;
    }
    if (!member->original) {
        return rx_js_evaluate(e, member->scope, member->range);
    }
    if (!rx_js_enter(e)) {
        return rx_js_unknown(e, member->key->place);
    }
    rx_js_term *value = member->change(e->arena, rx_js_member_value(e, member->original));
    e->depth--;
    return member->value = value;
}

rx_js_term *rx_js_get(rx_js_evaluator *e, const rx_js_term *object, const char *key) {
    rx_js_member *member = object ? rx_js_member_named(object, rx_text_of(key)) : NULL;
    return member ? rx_js_member_value(e, member) : NULL;
}

rx_js_arguments rx_js_arguments_at(rx_js_evaluator *e, rx_js_scope scope, uint32_t opener) {
    const rx_js_module *m = scope.module;
    RX_VECTOR(rx_js_term *) all = {0};
    for (uint32_t at = opener + 1; at < m->tokens.items[opener].partner;
         at = m->tokens.items[at].stop + 1) {
        rx_js_term *argument = rx_js_evaluate(e, scope, rx_js_expression(&m->program, at));
        RX_PUSH(e->arena, all, argument);
        /* What follows a spread may be at any position. */
        bool is_last = rx_js_is(&m->tokens, at, "...") || e->steps > RX_MAX_EVALUATION_STEPS;
        for (size_t i = 0; is_last && i < 8; i++) {
            RX_PUSH(e->arena, all, argument);
        }
        if (is_last) {
            break;
        }
    }
    return (rx_js_arguments){all.items, all.count};
}

rx_draft *rx_js_json_of(rx_js_evaluator *e, const rx_js_term *term) {
    if (term->kind == RX_TERM_SCALAR) {
        return term->scalar;
    }
    if ((term->kind != RX_TERM_LIST && term->kind != RX_TERM_OBJECT) || term->is_open ||
        !rx_js_enter(e)) {
        return rx_draft_unknown(e->arena, term->place);
    }
    rx_draft *json = rx_draft_new(
        e->arena, term->kind == RX_TERM_LIST ? RX_VALUE_LIST : RX_VALUE_MAP, term->place);
    for (size_t i = 0; json->kind != RX_VALUE_UNKNOWN && i < term->members.count; i++) {
        rx_draft *value = rx_js_json_of(e, rx_js_member_value(e, term->members.items[i]));
        rx_draft_add(e->arena, json, term->members.items[i]->key, value);
        json = value->kind == RX_VALUE_UNKNOWN || !rx_js_can_spend(e, 1)
                   ? rx_draft_unknown(e->arena, value->place)
                   : json;
    }
    e->depth--;
    return json;
}

static rx_js_term *list_member(rx_js_evaluator *e, const rx_js_term *list, rx_text name,
                               rx_code_place place) {
    size_t end = 0;
    uint32_t index = rx_take_digits(name, &end, 10, 9, UINT32_MAX);
    if (rx_text_is(name, "length")) {
        return rx_js_scalar(e, rx_draft_integer(e->lasting, (int64_t)list->members.count, place));
    }
    return end && end == name.length && index < list->members.count
               ? rx_js_member_value(e, list->members.items[index])
               : rx_js_unknown(e, place);
}

static rx_js_term *member_of(rx_js_evaluator *e, rx_js_term *term, rx_text name,
                             rx_code_place place) {
    rx_js_member *member = rx_js_member_named(term, name);
    switch (term->kind) {
    case RX_TERM_OBJECT:
        return member ? rx_js_member_value(e, member)
                      : rx_js_new_term(e->arena,
                                       term->is_open ? RX_TERM_UNKNOWN : RX_TERM_UNDEFINED, place);
    case RX_TERM_LIST:
        return list_member(e, term, name, place);
    case RX_TERM_REGEX:
        return rx_text_is(name, "source") ? rx_js_scalar(e, term->scalar) : rx_js_unknown(e, place);
    case RX_TERM_TYPE:
        return rx_zod_property(e, term->type, name, place);
    case RX_TERM_UNKNOWN:
    case RX_TERM_UNDEFINED:
        return term;
    default:
        return rx_js_export_of(e, term, name, place);
    }
}

static rx_js_term *mapped(rx_js_evaluator *e, const rx_js_term *list, const rx_js_term *function,
                          rx_code_place place) {
    rx_js_term *result = rx_js_new_term(e->arena, RX_TERM_LIST, place);
    for (size_t i = 0; i < list->members.count; i++) {
        if (!rx_js_can_spend(e, 1)) {
            return rx_js_unknown(e, place);
        }
        rx_js_term *given[] = {rx_js_member_value(e, list->members.items[i]),
                               rx_js_unknown(e, place), rx_js_unknown(e, place)};
        rx_js_put_value(e, result, NULL,
                        rx_js_call(e, function, (rx_js_arguments){given, 3}, place));
    }
    return result;
}

/* Object.keys and Object.values. */
static rx_js_term *listed(rx_js_evaluator *e, const rx_js_term *object, bool wants_keys,
                          rx_code_place place) {
    /* A numeric enum also leads from its numbers to its names. */
    bool is_enum = object->kind == RX_TERM_OBJECT && !object->token;
    rx_js_term *list = rx_js_new_term(e->arena, RX_TERM_LIST, place);
    if (object->kind != RX_TERM_OBJECT || object->is_open || object->is_doubtful) {
        return rx_js_unknown(e, place);
    }
    for (size_t i = 0; i < object->members.count; i++) {
        rx_js_member *member = object->members.items[i];
        rx_js_term *value = wants_keys && !is_enum ? NULL : rx_js_member_value(e, member);
        if (is_enum && rx_js_scalar_of(value, RX_VALUE_NUMBER)) {
            return rx_js_unknown(e, place);
        }
        rx_js_put_value(e, list, NULL, wants_keys ? rx_js_scalar(e, member->key) : value);
    }
    return list;
}

/* The few globals that schemas are made with; NULL for any other name. */
static rx_js_term *global_at(cursor *c) {
    const rx_js_tokens *tokens = c->tokens;
    uint32_t at = c->at + rx_js_is(tokens, c->at, "new");
    rx_code_place place = here(c);
    if (c->scope.module->program.names.bindings[at]) {
        return NULL;
    }
    if (rx_js_is(tokens, at, "RegExp") && rx_js_is(tokens, at + 1, "(")) {
        c->at = rx_js_after(tokens, at + 1);
        return rx_js_new_regexp(c->e, rx_js_arguments_at(c->e, c->scope, at + 1), place);
    }
    if (rx_js_is(tokens, at, "require") && rx_js_at(tokens, at + 2)->kind == RX_JS_STRING &&
        rx_js_is(tokens, at + 3, ")")) {
        c->at = at + 4;
        return rx_js_import(c->e, c->scope.module, at + 2);
    }
    if (rx_js_is(tokens, at, "Object") && rx_js_is_any(tokens, at + 2, "keys values") &&
        rx_js_is(tokens, at + 3, "(")) {
        c->at = rx_js_after(tokens, at + 3);
        return listed(c->e, evaluate_from(c, at + 4), rx_js_is(tokens, at + 2, "keys"), place);
    }
    if (rx_js_is(tokens, at, "Number") &&
        rx_js_is_any(tokens, at + 2, "MAX_SAFE_INTEGER MIN_SAFE_INTEGER")) {
        c->at = at + 3;
        rx_text safe = rx_text_of("-9007199254740991");
        safe = rx_text_slice(safe, rx_js_is(tokens, at + 2, "MAX_SAFE_INTEGER"), safe.length);
        return rx_js_scalar(c->e, rx_draft_scalar(c->e->arena, RX_VALUE_NUMBER, safe, place));
    }
    return NULL;
}

static rx_js_term *primary(cursor *c) {
    uint32_t start = c->at;
    rx_js_term *term = rx_js_literal_at(c->e, c->scope, &c->at);
    term = term ? term : global_at(c);
    if (term) {
        return term;
    }
    c->at = rx_js_after(c->tokens, start);
    if (rx_js_is(c->tokens, start, "(")) {
        /* A compiler calls an import as (0, module.name)(…). */
        uint32_t inner =
            start +
            (rx_js_is(c->tokens, start + 1, "0") && rx_js_is(c->tokens, start + 2, ",") ? 3 : 1);
        if (rx_js_at(c->tokens, inner)->stop + 1 == c->at) {
            return evaluate_from(c, inner);
        }
    }
    return rx_js_at(c->tokens, start)->kind == RX_JS_NAME
               ? rx_js_name_at(c->e, c->scope, start)
               : rx_js_unknown(c->e, rx_js_place(c->scope.module, start));
}

static rx_js_term *call(cursor *c, const rx_js_term *callee, uint32_t opener, rx_code_place place) {
    if (callee->kind != RX_TERM_FUNCTION && callee->kind != RX_TERM_LIBRARY) {
        return rx_js_unknown(c->e, place);
    }
    rx_zod_call made = {
        c->e,  callee->name, place, rx_js_arguments_at(c->e, c->scope, opener), c->scope.module,
        opener};
    return callee->kind == RX_TERM_LIBRARY ? rx_zod_construct(&made, callee)
                                           : rx_js_call(c->e, callee, made.arguments, place);
}

static rx_js_term *call_method(cursor *c, rx_js_term *owner, uint32_t name, uint32_t opener) {
    rx_zod_call made = {c->e,
                        rx_js_text(c->tokens, name),
                        rx_js_place(c->scope.module, name),
                        {0},
                        c->scope.module,
                        opener};
    if (owner->kind == RX_TERM_LIST && rx_text_is(made.name, "map")) {
        return mapped(c->e, owner, evaluate_from(c, opener + 1), made.place);
    }
    if (owner->kind == RX_TERM_TYPE && rx_js_is_among(made.name, RX_ZOD_VALIDATING_METHODS)) {
        return rx_js_unknown(c->e, made.place);
    }
    if (owner->kind == RX_TERM_TYPE ||
        (owner->kind == RX_TERM_UNKNOWN && rx_js_is_among(made.name, "extend safeExtend"))) {
        made.arguments = rx_js_arguments_at(c->e, c->scope, opener);
        return rx_zod_method(&made, owner);
    }
    return owner->kind == RX_TERM_UNKNOWN
               ? owner
               : call(c, member_of(c->e, owner, made.name, made.place), opener, made.place);
}

static rx_js_term *operand(cursor *c) {
    const rx_js_tokens *tokens = c->tokens;
    rx_code_place start = here(c);
    bool is_negated = rx_js_is(tokens, c->at, "-");
    c->at += is_negated;
    rx_js_term *term = primary(c);
    while (c->at < c->stop && rx_js_can_spend(c->e, 1)) {
        uint32_t at = c->at;
        uint32_t opener = rx_js_pass_type_arguments(tokens, at);
        if (rx_js_is(tokens, at, "!")) {
            c->at++;
        } else if (rx_js_at(tokens, at + 1)->kind == RX_JS_PROPERTY) {
            opener = rx_js_step_at(tokens, at + 1).arguments;
            c->at = opener ? rx_js_after(tokens, opener) : at + 2;
            term = opener ? call_method(c, term, at + 1, opener)
                          : member_of(c->e, term, rx_js_text(tokens, at + 1),
                                      rx_js_place(c->scope.module, at + 1));
        } else if (rx_js_is(tokens, opener, "(")) {
            c->at = rx_js_after(tokens, opener);
            term = call(c, term, opener, start);
        } else if (rx_js_is(tokens, at, "[")) {
            const rx_js_term *key = evaluate_from(c, at + 1);
            c->at = rx_js_after(tokens, at);
            term = key->kind == RX_TERM_SCALAR ? member_of(c->e, term, key->scalar->text, start)
                                               : rx_js_unknown(c->e, start);
        } else {
            break;
        }
    }
    const rx_draft *number = is_negated ? rx_js_scalar_of(term, RX_VALUE_NUMBER) : NULL;
    if (number && *number->text.data != '-') {
        const char *text = rx_format(c->e->lasting, "-%.*s", RX_TEXT_ARGS(number->text));
        rx_draft *negated = rx_draft_scalar(c->e->arena, RX_VALUE_NUMBER, rx_text_of(text), start);
        return rx_text_is(number->text, "0") ? term : rx_js_scalar(c->e, negated);
    }
    return is_negated ? rx_js_unknown(c->e, start) : term;
}

/* `operators` are those of sums or of products. */
static rx_js_term *arithmetic(cursor *c, const char *operators) {
    bool is_sum = *operators == '+';
    rx_js_term *left = is_sum ? arithmetic(c, "* /") : operand(c);
    while (c->at < c->stop && rx_js_is_any(c->tokens, c->at, operators) &&
           rx_js_can_spend(c->e, 1)) {
        char operation = *rx_js_text(c->tokens, c->at++).data;
        left = rx_js_compute(c->e, operation, left, is_sum ? arithmetic(c, "* /") : operand(c));
    }
    return left;
}

/* Leaves `*is_true` alone if that is unknown. */
static bool truth_of(const rx_js_term *term, bool *is_true) {
    if (term->kind == RX_TERM_SCALAR) {
        rx_text text = term->scalar->text;
        *is_true = term->scalar->kind == RX_VALUE_STRING
                       ? text.length > 0
                       : !RX_TEXT_IS_ANY(text, "0", "false", "null");
    } else if (term->kind != RX_TERM_UNKNOWN) {
        *is_true = term->kind != RX_TERM_UNDEFINED;
    }
    return term->kind != RX_TERM_UNKNOWN;
}

/* Of two objects, the keys are known, so that a spread of it leaves the others alone. */
static rx_js_term *either(rx_js_evaluator *e, rx_js_term *first, rx_js_term *second,
                          rx_code_place place) {
    rx_js_term *unknown = rx_js_unknown(e, place);
    rx_js_term *both = rx_js_new_term(e->arena, RX_TERM_OBJECT, place);
    for (size_t i = 0; i < 2; i++) {
        const rx_js_term *one = i ? second : first;
        if (one && (one->kind != RX_TERM_OBJECT || one->is_open)) {
            return unknown;
        }
        for (size_t j = 0; one && j < one->members.count; j++) {
            rx_js_put_value(e, both, one->members.items[j]->key, unknown);
        }
    }
    both->is_doubtful = true;
    return both;
}

/* The last of `operators` in the range, or the first for `?`; 0 if there is none. */
static uint32_t find_operator(const cursor *c, const char *operators) {
    uint32_t found = 0;
    for (uint32_t at = c->at; at < c->stop && !(found && *operators == '?' && !operators[1]);
         at = rx_js_after(c->tokens, at)) {
        found =
            c->tokens->items[at].kind == RX_JS_OPERATOR && rx_js_is_any(c->tokens, at, operators)
                ? at
                : found;
    }
    return found;
}

static rx_js_term *part(const cursor *c, uint32_t start, uint32_t stop) {
    return rx_js_evaluate(c->e, c->scope, (rx_js_range){start, stop});
}

static rx_js_term *conditional(const cursor *c, uint32_t question) {
    uint32_t colon = question;
    for (int depth = 1; depth && (colon = rx_js_after(c->tokens, colon)) < c->stop;) {
        depth += rx_js_is(c->tokens, colon, "?") - rx_js_is(c->tokens, colon, ":");
    }
    bool is_true = false;
    if (truth_of(part(c, c->at, question), &is_true)) {
        return is_true ? part(c, question + 1, colon) : part(c, colon + 1, c->stop);
    }
    return rx_js_is(c->tokens, question + 1, "{")
               ? either(c->e, part(c, question + 1, colon), part(c, colon + 1, c->stop), here(c))
               : rx_js_unknown(c->e, here(c));
}

static rx_js_term *logical(const cursor *c, uint32_t operator) {
    rx_js_term *left = part(c, c->at, operator);
    bool is_and = rx_js_is(c->tokens, operator, "&&");
    bool is_true = false;
    if (!truth_of(left, &is_true)) {
        return is_and && rx_js_is(c->tokens, operator+ 1, "{")
                   ? either(c->e, NULL, part(c, operator+ 1, c->stop), here(c))
                   : left;
    }
    if (rx_js_is(c->tokens, operator, "??")) {
        is_true = left->kind != RX_TERM_UNDEFINED && !rx_js_scalar_of(left, RX_VALUE_NULL);
    }
    return is_true == is_and ? part(c, operator+ 1, c->stop) : left;
}

static rx_js_term *expression(cursor *c) {
    rx_code_place place = here(c);
    rx_js_term *term = rx_js_function_at(c->e, c->scope, c->at);
    if (term) {
        return term;
    }
    uint32_t operator= find_operator(c, "?");
    if (operator) {
        return conditional(c, operator);
    }
    operator= find_operator(c, "?? ||");
    operator= operator? operator: find_operator(c, "&&");
    if (operator) {
        return logical(c, operator);
    }
    term = arithmetic(c, "+ -");
    return c->at == c->stop ? term : rx_js_unknown(c->e, place);
}

rx_js_term *rx_js_evaluate(rx_js_evaluator *e, rx_js_scope scope, rx_js_range range) {
    enum { TOKENS_PER_STEP = 8 };
    const rx_js_tokens *tokens = &scope.module->tokens;
    uintptr_t key[] = {(uintptr_t)scope.module, (uintptr_t)scope.frame, range.start, range.stop};
    rx_js_term *term = rx_text_map_get(&e->results, RX_BYTES_OF(key));
    if (term) {
        /* Without a place, it stands for an expression that is still being worked out. */
        e->refusals += !term->place.in;
        return term->place.in ? term : rx_js_unknown(e, rx_js_place(scope.module, range.start));
    }
    if (range.start >= range.stop || !rx_js_enter(e)) {
        return rx_js_unknown(e, rx_js_place(scope.module, range.start));
    }
    size_t refusals = e->refusals;
    size_t length = 0;
    for (uint32_t at = range.start; at < range.stop; at = rx_js_after(tokens, at)) {
        length++;
    }
    e->steps += length / TOKENS_PER_STEP;
    rx_js_term pending = {0};
    rx_text_map_put(e->arena, &e->results, RX_BYTES_OF(key), &pending);
    rx_js_range inner = rx_js_unwrapped(&scope.module->program, range);
    term = inner.start != range.start || inner.stop != range.stop
               ? rx_js_evaluate(e, scope, inner)
               : expression(&(cursor){e, scope, tokens, range.start, range.stop});
    /* What a limit has cut short may be whole when it is asked for from elsewhere. */
    rx_text_map_put(e->arena, &e->results, RX_BYTES_OF(key), refusals == e->refusals ? term : NULL);
    e->depth--;
    return term;
}
