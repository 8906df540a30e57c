/* Calls the functions of a project that only return an expression. */
#include "base/limits.h"
#include "extract/javascript/chain.h"
#include "extract/javascript/terms.h"

/* Tokens of a type that are searched for its end, and parameters of one function. */
enum { MAX_TYPE_TOKENS = 64, MAX_PARAMETERS = 64 };

/* The `=>` or `{` after the parameters at `parameters` and their return type; otherwise 0. */
static uint32_t body_sign(const rx_js_tokens *tokens, uint32_t parameters) {
    uint32_t at = rx_js_after(tokens, parameters);
    if (rx_js_is(tokens, at, ":") && rx_js_is(tokens, parameters, "(")) {
        at++;
        for (size_t i = 0; i < MAX_TYPE_TOKENS && !rx_js_is_any(tokens, at, "=> { , ; ) ] }");
             i++) {
            uint32_t after = rx_js_pass_type_arguments(tokens, at);
            at = after > at ? after : rx_js_after(tokens, at);
        }
    }
    return rx_js_is_any(tokens, at, "=> {") ? at : 0;
}

rx_js_term *rx_js_function_at(rx_js_evaluator *e, rx_js_scope scope, uint32_t start) {
    const rx_js_tokens *tokens = &scope.module->tokens;
    uint32_t at = start + rx_js_is(tokens, start, "async");
    bool has_keyword = rx_js_is(tokens, at, "function");
    at += has_keyword ? 1 + (rx_js_at(tokens, at + 1)->kind == RX_JS_NAME) : 0;
    at = rx_js_pass_type_arguments(tokens, at);
    uint32_t sign = rx_js_is(tokens, at, "(") || rx_js_at(tokens, at)->kind == RX_JS_NAME
                        ? body_sign(tokens, at)
                        : 0;
    if (!sign || !rx_js_is(tokens, sign, has_keyword ? "{" : "=>")) {
        return NULL;
    }
    rx_js_term *function =
        rx_js_new_term(e->arena, RX_TERM_FUNCTION, rx_js_place(scope.module, start));
    function->scope = scope;
    function->token = at;
    return function;
}

rx_js_range rx_js_function_extent(const rx_js_term *function) {
    const rx_js_tokens *tokens = &function->scope.module->tokens;
    uint32_t body = body_sign(tokens, function->token);
    body += rx_js_is(tokens, body, "=>");
    return (rx_js_range){function->token, rx_js_is(tokens, body, "{")
                                              ? rx_js_after(tokens, body)
                                              : rx_js_at(tokens, body)->stop};
}

/* The comma or bracket that ends the parameter at `at`. Sets `*fallback` to its default, or 0. */
static uint32_t parameter_end(const rx_js_tokens *tokens, uint32_t at, uint32_t *fallback) {
    *fallback = 0;
    for (size_t i = 0; i < MAX_TYPE_TOKENS && rx_js_at(tokens, at)->stop != at; i++) {
        if (rx_js_is(tokens, at, "=")) {
            *fallback = at + 1;
            break;
        }
        uint32_t after = rx_js_pass_type_arguments(tokens, at);
        at = after > at ? after : rx_js_after(tokens, at);
    }
    return rx_js_at(tokens, at)->stop;
}

uint32_t rx_js_parameter(const rx_js_term *function, size_t index) {
    const rx_js_tokens *tokens = &function->scope.module->tokens;
    uint32_t closer = tokens->items[function->token].partner;
    uint32_t at = function->token + 1;
    if (closer == function->token || index > MAX_PARAMETERS) {
        return index ? 0 : function->token;
    }
    index += rx_js_is(tokens, at, "this");
    for (; index && at < closer && !rx_js_is(tokens, at, "..."); index--) {
        at = parameter_end(tokens, at, &(uint32_t){0}) + 1;
    }
    return at < closer ? at : 0;
}

/* `value` is NULL if it is left out. */
static void bind(rx_js_evaluator *e, rx_js_scope scope, rx_js_frame *frame, uint32_t target,
                 rx_js_term *value) {
    const rx_js_module *m = scope.module;
    const rx_js_tokens *tokens = &m->tokens;
    uint32_t fallback = 0;
    if (target != frame->function.start) {
        parameter_end(tokens, target, &fallback);
    }
    if (!value || value->kind == RX_TERM_UNDEFINED) {
        value = fallback ? rx_js_evaluate(e, scope, rx_js_expression(&m->program, fallback))
                         : rx_js_new_term(e->arena, RX_TERM_UNDEFINED, rx_js_place(m, target));
    }
    rx_text_map_put(e->arena, &frame->arguments, RX_BYTES_OF(target), value);
    if (!rx_js_is(tokens, target, "{") || value->kind != RX_TERM_OBJECT || !rx_js_enter(e)) {
        return;
    }
    for (uint32_t at = target + 1; at < tokens->items[target].partner && rx_js_can_spend(e, 1);
         at = tokens->items[at].stop + 1) {
        rx_js_member *member = rx_js_member_named(value, rx_js_word(tokens, at));
        if (tokens->items[at].kind == RX_JS_NAME && (member || !value->is_open)) {
            bind(e, scope, frame, rx_js_is(tokens, at + 1, ":") ? at + 2 : at,
                 member ? rx_js_member_value(e, member) : NULL);
        }
    }
    e->depth--;
}

rx_js_scope rx_js_bind(rx_js_evaluator *e, const rx_js_term *function, rx_js_arguments arguments) {
    rx_js_frame *frame = RX_NEW(e->arena, rx_js_frame);
    *frame =
        (rx_js_frame){.function = rx_js_function_extent(function), .outer = function->scope.frame};
    rx_js_scope scope = {function->scope.module, frame};
    uint32_t parameter = rx_js_parameter(function, 0);
    for (size_t i = 0;
         parameter && !rx_js_is(&scope.module->tokens, parameter, "...") && rx_js_can_spend(e, 1);
         parameter = rx_js_parameter(function, ++i)) {
        bind(e, scope, frame, parameter, rx_js_argument(arguments, i));
    }
    return scope;
}

rx_js_range rx_js_returned(const rx_js_module *module, uint32_t opener) {
    const rx_js_tokens *tokens = &module->tokens;
    uint32_t at = opener + 1;
    for (size_t i = 0; i < RX_MAX_MODEL_DEPTH && rx_js_is(tokens, at, "const"); i++) {
        at = tokens->items[at].stop;
        at += rx_js_is(tokens, at, ";");
    }
    return rx_js_is(tokens, at, "return") ? rx_js_expression(&module->program, at + 1)
                                          : (rx_js_range){0};
}

rx_js_term *rx_js_call(rx_js_evaluator *e, const rx_js_term *function, rx_js_arguments arguments,
                       rx_code_place place) {
    if (!rx_js_is_term(function, RX_TERM_FUNCTION) ||
        rx_text_is(rx_text_in(function->place.in->text, function->place.span), "async")) {
        return rx_js_unknown(e, place);
    }
    const rx_js_module *m = function->scope.module;
    uint32_t body = body_sign(&m->tokens, function->token);
    body += rx_js_is(&m->tokens, body, "=>");
    rx_js_range returned = rx_js_is(&m->tokens, body, "{") ? rx_js_returned(m, body)
                                                           : rx_js_expression(&m->program, body);
    if (!returned.start) {
        return rx_js_unknown(e, place);
    }
    rx_js_term *result = rx_js_evaluate(e, rx_js_bind(e, function, arguments), returned);
    if (result->kind != RX_TERM_UNKNOWN) {
        rx_js_note_used(e, m, rx_js_unwrapped(&m->program, returned).start);
    }
    return result;
}
