/* Numbers, strings, regexes, lists, objects and enums as terms. */
#include <inttypes.h>

#include "base/limits.h"
#include "document/number.h"
#include "extract/javascript/string.h"
#include "extract/javascript/terms.h"

enum { MAX_EXACT_DIGITS = 17, MAX_NUMBER_BYTES = 40, BYTES_PER_STEP = 16 };
#define MAX_SAFE_INTEGER INT64_C(9007199254740991)

static rx_js_term *new_scalar(rx_js_evaluator *e, rx_value_kind kind, rx_text text,
                              rx_code_place place) {
    return rx_js_scalar(e, rx_draft_scalar(e->arena, kind, text, place));
}

static rx_js_term *new_integer(rx_js_evaluator *e, int64_t value, rx_code_place place) {
    return value > MAX_SAFE_INTEGER || value < -MAX_SAFE_INTEGER
               ? rx_js_unknown(e, place)
               : rx_js_scalar(e, rx_draft_integer(e->lasting, value, place));
}

static bool number_of(rx_js_evaluator *e, rx_text text, rx_number *number) {
    return rx_number_of(rx_made_scalar(e->arena, RX_VALUE_NUMBER, text, 0), number);
}

static bool integer_of(rx_js_evaluator *e, const rx_js_term *term, int64_t *value) {
    rx_number number;
    return rx_js_scalar_of(term, RX_VALUE_NUMBER) && number_of(e, term->scalar->text, &number) &&
           rx_number_scaled(&number, 0, value);
}

/* As JSON.stringify writes it. Its digits become characters. */
static const char *spelled(rx_arena *arena, rx_number *n) {
    static const char zeros[] = "000000000000000000000";
    int point = n->length + n->exponent;
    if (!n->sign) {
        return "0";
    }
    for (int i = 0; i < n->length; i++) {
        n->digits[i] += '0';
    }
    if (point > (int)strlen(zeros) || point < -5) {
        return rx_format(arena, "%c%s%.*se%+d", *n->digits, n->length > 1 ? "." : "", n->length - 1,
                         n->digits + 1, point - 1);
    }
    if (n->exponent >= 0) {
        return rx_format(arena, "%.*s%.*s", n->length, n->digits, n->exponent, zeros);
    }
    return point > 0
               ? rx_format(arena, "%.*s.%.*s", point, n->digits, -n->exponent, n->digits + point)
               : rx_format(arena, "0.%.*s%.*s", -point, zeros, n->length, n->digits);
}

static rx_js_term *number_at(rx_js_evaluator *e, const rx_js_module *m, uint32_t *at) {
    rx_code_place place = rx_js_place(m, (*at)++);
    rx_text text = rx_text_in(m->tokens.text, place.span);
    if (rx_text_starts_with(text, "0x")) {
        size_t end = 2;
        uint32_t value = rx_take_digits(text, &end, 16, 8, UINT32_MAX);
        return end == text.length ? new_integer(e, value, place) : rx_js_unknown(e, place);
    }
    /* The sign of an exponent is a token of its own. */
    if ((rx_text_ends_with(text, "e") || rx_text_ends_with(text, "E")) &&
        rx_js_is_any(&m->tokens, *at, "+ -") &&
        rx_js_at(&m->tokens, *at + 1)->kind == RX_JS_NUMBER) {
        place.span.end = m->tokens.items[*at + 1].span.end;
        text = rx_text_in(m->tokens.text, place.span);
        *at += 2;
    }
    char digits[MAX_NUMBER_BYTES + 1] = "0";
    size_t length = *text.data == '.';
    for (size_t i = 0; i < text.length && length < MAX_NUMBER_BYTES; i++) {
        digits[length] = text.data[i];
        length += text.data[i] != '_';
    }
    rx_number number;
    bool is_known =
        length < MAX_NUMBER_BYTES && rx_text_skip(text, 0, RX_DIGITS "_.eE+-") == text.length &&
        number_of(e, (rx_text){digits, length}, &number) && number.length <= MAX_EXACT_DIGITS;
    return is_known
               ? new_scalar(e, RX_VALUE_NUMBER, rx_text_of(spelled(e->lasting, &number)), place)
               : rx_js_unknown(e, place);
}

static rx_js_term *written_string(rx_js_evaluator *e, const rx_value *written,
                                  rx_code_place place) {
    rx_js_term *string = new_scalar(e, RX_VALUE_STRING, rx_value_text(written), place);
    string->scalar->written = written;
    return string;
}

static rx_js_term *string_at(rx_js_evaluator *e, const rx_js_module *m, rx_span span, bool is_raw) {
    rx_code_place place = {m->code, span};
    return rx_js_can_spend(e, (span.end - span.start) / BYTES_PER_STEP)
               ? written_string(e, rx_js_decode_string(e->lasting, m->tokens.text, span, is_raw),
                                place)
               : rx_js_unknown(e, place);
}

/* Only strings of one file keep their places. */
static rx_js_term *joined(rx_js_evaluator *e, const rx_js_term *left, const rx_js_term *right) {
    if (left->kind != RX_TERM_SCALAR || right->kind != RX_TERM_SCALAR ||
        left->scalar->text.length + right->scalar->text.length > RX_MAX_PATTERN_BYTES ||
        !rx_js_can_spend(e, (left->scalar->text.length + right->scalar->text.length) /
                                BYTES_PER_STEP)) {
        return rx_js_unknown(e, left->place);
    }
    if (left->scalar->written && right->scalar->written && left->place.in == right->place.in) {
        rx_code_string sum = {.arena = e->lasting};
        rx_code_string_append(&sum, left->scalar->written);
        rx_code_string_append(&sum, right->scalar->written);
        return written_string(e, rx_code_string_finish(&sum, left->place.span.start), left->place);
    }
    rx_buffer sum = {0};
    rx_buffer_add(&sum, left->scalar->text);
    rx_buffer_add(&sum, right->scalar->text);
    return new_scalar(e, RX_VALUE_STRING, rx_buffer_finish(&sum, e->lasting), left->place);
}

rx_js_term *rx_js_compute(rx_js_evaluator *e, char operation, const rx_js_term *left,
                          const rx_js_term *right) {
    if (operation == '+' &&
        (rx_js_scalar_of(left, RX_VALUE_STRING) || rx_js_scalar_of(right, RX_VALUE_STRING))) {
        return joined(e, left, right);
    }
    int64_t a = 0;
    int64_t b = 0;
    if (integer_of(e, left, &a) && integer_of(e, right, &b)) {
        int64_t most = b ? MAX_SAFE_INTEGER / (b < 0 ? -b : b) : INT64_MAX;
        if (operation == '+' || operation == '-') {
            return new_integer(e, operation == '+' ? a + b : a - b, left->place);
        }
        if (operation == '*' ? a <= most && a >= -most : b && a % b == 0) {
            return new_integer(e, operation == '*' ? a * b : a / b, left->place);
        }
    }
    return rx_js_unknown(e, left->place);
}

static rx_js_term *template_at(rx_js_evaluator *e, rx_js_scope scope, uint32_t opener,
                               bool is_raw) {
    const rx_js_module *m = scope.module;
    const rx_js_token *tokens = m->tokens.items;
    rx_js_term *text = new_scalar(e, RX_VALUE_STRING, rx_text_of(""), rx_js_place(m, opener));
    for (uint32_t last = opener; text->kind == RX_TERM_SCALAR; last = tokens[last + 1].partner) {
        /* Each stretch has one byte before it and one after it, as if they were quotes. */
        bool is_end = tokens[last + 1].kind == RX_JS_CLOSE;
        rx_span stretch = {tokens[last].span.start, tokens[last + 1].span.start + is_end};
        if (tokens[last + 1].span.start == tokens[last + 1].span.end ||
            stretch.end < stretch.start + 2) {
            return rx_js_unknown(e, text->place);
        }
        text = joined(e, text, string_at(e, m, stretch, is_raw));
        if (is_end) {
            break;
        }
        text = joined(e, text, rx_js_evaluate(e, scope, rx_js_expression(&m->program, last + 2)));
    }
    return text;
}

static rx_js_term *regex_at(rx_js_evaluator *e, rx_js_module *m, uint32_t at) {
    rx_js_program program = m->program;
    program.arena = e->lasting;
    rx_js_regex regex = rx_js_regex_of(&program, (rx_js_range){at, at + 1});
    rx_js_term *term = written_string(e, regex.source, rx_js_place(m, at));
    term->kind = RX_TERM_REGEX;
    term->flags = regex.flags;
    return term;
}

/* What RegExp makes of a string that no literal spells. */
static rx_text source_of(rx_js_evaluator *e, rx_text text) {
    const rx_value *string =
        rx_code_implied(e->arena, rx_text_copy(e->arena, text).data, (rx_span){0});
    return rx_value_text(
        rx_js_regexp_source(e->lasting, rx_text_of(""), (rx_regexp_call){string, NULL}));
}

rx_js_term *rx_js_new_regexp(rx_js_evaluator *e, rx_js_arguments arguments, rx_code_place place) {
    const rx_js_term *first = rx_js_argument(arguments, 0);
    const rx_draft *string = rx_js_scalar_of(first, RX_VALUE_STRING);
    const rx_draft *flags = rx_js_scalar_of(rx_js_argument(arguments, 1), RX_VALUE_STRING);
    if (!first || (!string && first->kind != RX_TERM_REGEX) ||
        first->scalar->text.length > RX_MAX_PATTERN_BYTES * 2 ||
        !rx_js_can_spend(e, first->scalar->text.length) ||
        (arguments.count > 1 && !(flags && flags->written && flags->place.in == first->place.in))) {
        return rx_js_unknown(e, place);
    }
    rx_js_term *regex = rx_arena_copy(e->arena, first, 1, sizeof *first);
    if (string && string->written) {
        rx_regexp_call call = {string->written, flags ? flags->written : NULL};
        regex = written_string(e, rx_js_regexp_source(e->lasting, string->place.in->text, call),
                               string->place);
    } else if (string) {
        regex = new_scalar(e, RX_VALUE_STRING, source_of(e, string->text), string->place);
    }
    regex->kind = RX_TERM_REGEX;
    regex->flags = flags ? flags->written : regex->flags;
    return regex;
}

static rx_js_member *lazy_member(rx_js_evaluator *e, rx_js_scope scope, rx_draft *key,
                                 rx_js_range range) {
    rx_js_member *member = RX_NEW(e->arena, rx_js_member);
    *member = (rx_js_member){.key = key, .scope = scope, .range = range};
    return member;
}

static rx_js_term *list_at(rx_js_evaluator *e, rx_js_scope scope, uint32_t opener) {
    const rx_js_module *m = scope.module;
    rx_js_term *list = rx_js_new_term(e->arena, RX_TERM_LIST, rx_js_place(m, opener));
    for (uint32_t at = opener + 1; at < m->tokens.items[opener].partner;
         at = m->tokens.items[at].stop + 1) {
        if (!rx_js_is(&m->tokens, at, "...")) {
            rx_js_put_member(e, list,
                             lazy_member(e, scope, NULL, rx_js_expression(&m->program, at)));
            continue;
        }
        const rx_js_term *other = rx_js_evaluate(e, scope, rx_js_expression(&m->program, at + 1));
        if (other->kind != RX_TERM_LIST) {
            return rx_js_unknown(e, other->place);
        }
        for (size_t i = 0; i < other->members.count; i++) {
            rx_js_put_member(e, list, other->members.items[i]);
        }
    }
    return list;
}

/* NULL if it is unknown. */
static rx_draft *key_at(rx_js_evaluator *e, rx_js_scope scope, uint32_t at) {
    const rx_js_module *m = scope.module;
    rx_code_place place = rx_js_place(m, at);
    rx_text text = rx_js_text(&m->tokens, at);
    if (rx_js_at(&m->tokens, at)->kind != RX_JS_NAME) {
        const rx_js_term *key =
            rx_js_evaluate(e, scope,
                           rx_js_is(&m->tokens, at, "[") ? rx_js_expression(&m->program, at + 1)
                                                         : (rx_js_range){at, at + 1});
        if (key->kind != RX_TERM_SCALAR) {
            return NULL;
        }
        text = key->scalar->text;
    }
    return rx_draft_scalar(e->arena, RX_VALUE_STRING, text, place);
}

/* False if its key is unknown. */
static bool add_member(rx_js_evaluator *e, rx_js_scope scope, rx_js_term *object, uint32_t at) {
    const rx_js_module *m = scope.module;
    const rx_js_tokens *tokens = &m->tokens;
    bool has_prefix =
        rx_js_is_any(tokens, at, "get set async") && !rx_js_is_any(tokens, at + 1, ": ( , }");
    rx_draft *key = key_at(e, scope, at + has_prefix);
    uint32_t after = rx_js_after(tokens, at + has_prefix);
    uint32_t stop = tokens->items[at].stop;
    rx_js_range value = {at, at};
    if (rx_js_is(tokens, after, ":")) {
        value = rx_js_expression(&m->program, after + 1);
    } else if (after == stop) {
        value.stop = stop;
    } else if (has_prefix && rx_js_is(tokens, at, "get") && rx_js_is(tokens, stop - 1, "}")) {
        rx_js_range returned = rx_js_returned(m, tokens->items[stop - 1].partner);
        value = returned.start ? returned : value;
    }
    if (key) {
        rx_js_put_member(e, object, lazy_member(e, scope, key, value));
    }
    return key;
}

static rx_js_term *object_at(rx_js_evaluator *e, rx_js_scope scope, uint32_t opener) {
    const rx_js_module *m = scope.module;
    rx_js_term *object = rx_js_new_term(e->arena, RX_TERM_OBJECT, rx_js_place(m, opener));
    object->scope = scope;
    object->token = opener;
    for (uint32_t at = opener + 1; at < m->tokens.items[opener].partner;
         at = m->tokens.items[at].stop + 1) {
        if (rx_js_is(&m->tokens, at, "...")) {
            rx_js_spread(e, object,
                         rx_js_evaluate(e, scope, rx_js_expression(&m->program, at + 1)));
        } else if (!add_member(e, scope, object, at)) {
            rx_js_spread(e, object, rx_js_unknown(e, rx_js_place(m, at)));
        }
    }
    return object;
}

rx_js_term *rx_js_literal_at(rx_js_evaluator *e, rx_js_scope scope, uint32_t *at) {
    rx_js_module *m = scope.module;
    const rx_js_tokens *tokens = &m->tokens;
    bool is_raw = rx_js_is(tokens, *at, "String") && rx_js_is(tokens, *at + 2, "raw") &&
                  rx_text_starts_with(rx_js_text(tokens, *at + 3), "`");
    uint32_t start = *at + (is_raw ? 3 : 0);
    rx_code_place place = rx_js_place(m, start);
    rx_js_token_kind kind = rx_js_at(tokens, start)->kind;
    rx_js_term *term = NULL;
    if (kind == RX_JS_NUMBER) {
        return number_at(e, m, at);
    }
    if (kind == RX_JS_STRING) {
        term = string_at(e, m, place.span, is_raw);
    } else if (kind == RX_JS_REGEX) {
        term = regex_at(e, m, start);
    } else if (rx_js_is(tokens, start, "`")) {
        term = template_at(e, scope, start, is_raw);
    } else if (rx_js_is_any(tokens, start, "[ {") && rx_is_changed(&m->program.changes, start)) {
        term = rx_js_unknown(e, place);
    } else if (rx_js_is_any(tokens, start, "[ {")) {
        term = (rx_js_is(tokens, start, "[") ? list_at : object_at)(e, scope, start);
    } else if (rx_js_is_any(tokens, start, "true false null")) {
        term = new_scalar(e, rx_js_is(tokens, start, "null") ? RX_VALUE_NULL : RX_VALUE_BOOLEAN,
                          rx_js_text(tokens, start), place);
    } else if (rx_js_is(tokens, start, "undefined")) {
        term = rx_js_new_term(e->arena, RX_TERM_UNDEFINED, place);
    }
    *at = term ? rx_js_after(tokens, start) : *at;
    return term;
}

/* (function (E) { E["A"] = "a"; E[E["B"] = 1] = "B"; })(E || (E = {})) */
static rx_js_term *compiled_enum(rx_js_evaluator *e, rx_js_scope scope, rx_js_term *object,
                                 uint32_t opener) {
    const rx_js_module *m = scope.module;
    for (uint32_t at = opener + 1; at < m->tokens.items[opener].partner;
         at = m->tokens.items[at].stop + 1) {
        uint32_t own = rx_js_is(&m->tokens, at + 3, "[") ? at + 2 : at;
        rx_draft *key = rx_js_is(&m->tokens, own + 1, "[") && rx_js_is(&m->tokens, own + 4, "=")
                            ? key_at(e, scope, own + 2)
                            : NULL;
        if (!key) {
            return NULL;
        }
        rx_js_put_member(e, object,
                         lazy_member(e, scope, key, rx_js_expression(&m->program, own + 5)));
    }
    return object;
}

rx_js_term *rx_js_enum_at(rx_js_evaluator *e, rx_js_scope scope, uint32_t name) {
    const rx_js_module *m = scope.module;
    const rx_js_tokens *tokens = &m->tokens;
    rx_js_term *object = rx_js_new_term(e->arena, RX_TERM_OBJECT, rx_js_place(m, name));
    if (rx_js_is(tokens, name + 3, "function") && rx_js_is(tokens, name + 7, "{") &&
        rx_text_equal(rx_js_text(tokens, name), rx_js_text(tokens, name + 5))) {
        return compiled_enum(e, scope, object, name + 7);
    }
    if (!rx_js_is(tokens, name - 1, "enum") || !rx_js_is(tokens, name + 1, "{")) {
        return NULL;
    }
    rx_js_term *value = new_integer(e, -1, object->place);
    for (uint32_t at = name + 2; at < tokens->items[name + 1].partner;
         at = tokens->items[at].stop + 1) {
        rx_draft *key = key_at(e, scope, at);
        if (!key) {
            return NULL;
        }
        value = rx_js_is(tokens, at + 1, "=")
                    ? rx_js_evaluate(e, scope, rx_js_expression(&m->program, at + 2))
                    : rx_js_compute(e, '+', new_integer(e, 1, key->place), value);
        rx_js_put_value(e, object, key, value);
    }
    return object;
}
