#include "extract/python/constant.h"

#include <stdlib.h>

#include "base/buffer.h"
#include "base/limits.h"
#include "document/document.h"
#include "extract/python/flags.h"
#include "extract/python/value.h"

enum { MOST_BITS = 62 };

/* Python also writes .5, 5., 1_000 and 0xff. */
static rx_draft *number_in(rx_arena *arena, rx_py_expression e) {
    rx_code_place place = rx_py_place(e);
    rx_text written = rx_text_in(e.m->source, place.span);
    rx_buffer json = {0};
    for (size_t i = 0; i < written.length && i < RX_MAX_NUMBER_DIGITS; i++) {
        bool is_point = written.data[i] == '.';
        rx_buffer_add_string(&json, is_point && !i ? "0" : "");
        rx_buffer_add(&json, rx_text_slice(written, i, i + (written.data[i] != '_')));
        rx_buffer_add_string(
            &json, is_point && !rx_is_digit((unsigned char)rx_byte_at(written, i + 1)) ? "0" : "");
    }
    rx_text text = rx_buffer_finish(&json, arena);
    if (rx_text_starts_with(text, "0x") && text.length * 4 <= MOST_BITS) {
        return rx_draft_integer(arena, strtoll(text.data, NULL, 0), place);
    }
    return written.length < RX_MAX_NUMBER_DIGITS &&
                   rx_value_is(rx_read_one_json(arena, text), RX_VALUE_NUMBER)
               ? rx_draft_scalar(arena, RX_VALUE_NUMBER, text, place)
               : NULL;
}

static bool is_small_integer(const rx_draft *draft, int64_t *value) {
    enum { MOST_DIGITS = 18 };
    bool is_integer = rx_draft_is(draft, RX_VALUE_NUMBER) && draft->text.length <= MOST_DIGITS &&
                      rx_text_skip(draft->text, 0, "-" RX_DIGITS) == draft->text.length;
    *value = is_integer ? strtoll(draft->text.data, NULL, 10) : 0;
    return is_integer;
}

/* Returns whether the result fits. */
static bool compute(rx_text sign, int64_t left, int64_t right, int64_t *result) {
    if (!RX_TEXT_IS_ANY(sign, "**", "<<")) {
        return !(rx_text_is(sign, "+")   ? __builtin_add_overflow(left, right, result)
                 : rx_text_is(sign, "-") ? __builtin_sub_overflow(left, right, result)
                                         : __builtin_mul_overflow(left, right, result));
    }
    bool is_power = rx_text_is(sign, "**");
    bool fits = right >= 0 && right <= MOST_BITS;
    *result = is_power ? 1 : left;
    for (int64_t i = 0; fits && i < right; i++) {
        fits = !__builtin_mul_overflow(*result, is_power ? left : 2, result);
    }
    return fits;
}

/* The last binary operator among `signs`, or 0. */
static uint32_t last_operator(rx_py_expression e, const char *const *signs) {
    uint32_t found = 0;
    for (uint32_t at = e.range.start; at < e.range.end; at = rx_py_next(e.m, at)) {
        if (at > e.range.start && !rx_py_is_kind(e.m, at - 1, RX_PY_OPERATOR) &&
            rx_text_is_among(rx_py_text(e.m, at), signs)) {
            found = at;
        }
    }
    return found;
}

static rx_draft *negated(rx_py_evaluation *v, rx_py_expression e) {
    const rx_draft *operand = rx_py_constant_of(v, rx_py_part(e, e.range.start + 1, e.range.end));
    if (!rx_draft_is(operand, RX_VALUE_NUMBER)) {
        return NULL;
    }
    const char *text = *operand->text.data == '-'
                           ? operand->text.data + 1
                           : rx_format(v->arena, "-%.*s", RX_TEXT_ARGS(operand->text));
    return rx_draft_scalar(v->arena, RX_VALUE_NUMBER, rx_text_of(text), rx_py_place(e));
}

static rx_draft *arithmetic_in(rx_py_evaluation *v, rx_py_expression e) {
    uint32_t at = last_operator(e, RX_NAMES("<<"));
    at = at ? at : last_operator(e, RX_NAMES("+", "-"));
    at = at ? at : last_operator(e, RX_NAMES("*"));
    if (!at && rx_py_is(e.m, e.range.start, "-")) {
        return negated(v, e);
    }
    at = at ? at : rx_py_find(e.m, e.range, "**");
    int64_t left = 0;
    int64_t right = 0;
    int64_t result = 0;
    return at < e.range.end &&
                   is_small_integer(rx_py_constant_of(v, rx_py_part(e, e.range.start, at)),
                                    &left) &&
                   is_small_integer(rx_py_constant_of(v, rx_py_part(e, at + 1, e.range.end)),
                                    &right) &&
                   compute(rx_py_text(e.m, at), left, right, &result)
               ? rx_draft_integer(v->arena, result, rx_py_place(e))
               : NULL;
}

static rx_draft *string_in(rx_py_evaluation *v, rx_py_expression e) {
    rx_py_result result = rx_py_evaluate(e.m, e.scope, e.range);
    if (!rx_value_is(result.value, RX_VALUE_STRING)) {
        return NULL;
    }
    rx_text text = rx_value_text(result.value);
    rx_span span = rx_value_locate(result.value, e.m->source, (rx_span){0, (uint32_t)text.length});
    rx_draft *string =
        rx_draft_scalar(v->arena, RX_VALUE_STRING, text, (rx_code_place){e.m->code, span});
    string->written = result.value;
    if (result.is_compiled || result.flags.end) {
        rx_entry reading = {.lost_flags = rx_py_lost_flags(e.m, result),
                            .validator = {.dialect = result.is_compiled ? "python" : NULL,
                                          .has_flags = result.flags.start < result.flags.end}};
        string->reading = rx_arena_copy(v->arena, &reading, 1, sizeof reading);
    }
    return string;
}

/* Returns whether `other` is of that kind, and known in full. */
static bool add_all(rx_py_evaluation *v, rx_draft *into, const rx_draft *other) {
    for (size_t i = 0; other->kind == into->kind && i < other->members.count; i++) {
        rx_draft_member member = other->members.items[i];
        v->steps += 1 + (member.key ? into->members.count / MOST_BITS : 0);
        if (v->steps > v->most_steps) {
            return false;
        }
        (member.key ? rx_draft_put : rx_draft_add)(v->arena, into, member.key, member.value);
    }
    return other->kind == into->kind && !other->gains_members;
}

static void add_member(rx_py_evaluation *v, rx_draft *map, rx_py_expression item, bool is_call) {
    uint32_t start = item.range.start;
    uint32_t sign = is_call ? start + 1 : rx_py_find(item.m, item.range, ":");
    if (rx_py_is(item.m, start, "**")) {
        map->gains_members |=
            !add_all(v, map, rx_py_constant_of(v, rx_py_part(item, start + 1, item.range.end)));
    } else if (rx_py_is(item.m, sign, is_call ? "=" : ":")) {
        rx_py_expression name = rx_py_part(item, start, sign);
        rx_draft *key = is_call ? rx_draft_scalar(v->arena, RX_VALUE_STRING,
                                                  rx_py_text(item.m, start), rx_py_place(name))
                                : rx_py_constant_of(v, name);
        v->steps += map->members.count / MOST_BITS;
        map->gains_members |= !rx_draft_is(key, RX_VALUE_STRING);
        if (rx_draft_is(key, RX_VALUE_STRING)) {
            rx_draft_put(v->arena, map, key,
                         rx_py_constant_of(v, rx_py_part(item, sign + 1, item.range.end)));
        }
    }
}

rx_draft *rx_py_members_of(rx_py_evaluation *v, rx_py_expression e, uint32_t opener) {
    rx_draft *map = rx_draft_new(v->arena, RX_VALUE_MAP, rx_py_place(e));
    rx_py_range rest = rx_py_inside(e.m, opener);
    for (rx_py_range item; rx_py_take_item(e.m, &rest, &item);) {
        add_member(v, map, rx_py_part(e, item.start, item.end), rx_py_is(e.m, opener, "("));
    }
    return map;
}

static rx_draft *list_in(rx_py_evaluation *v, rx_py_expression e, rx_py_range rest) {
    rx_draft *list = rx_draft_new(v->arena, RX_VALUE_LIST, rx_py_place(e));
    for (rx_py_range item; rx_py_take_item(e.m, &rest, &item);) {
        bool is_spread = rx_py_is(e.m, item.start, "*");
        rx_draft *value = rx_py_constant_of(v, rx_py_part(e, item.start + is_spread, item.end));
        if (!is_spread) {
            rx_draft_append(v->arena, list, value);
        } else if (!add_all(v, list, value)) {
            return NULL;
        }
    }
    return list;
}

static bool is_changed(rx_py_module *m, uint32_t opener) {
    rx_py_prepare_values(m);
    return rx_is_changed(&m->changes, opener);
}

static rx_draft *display_in(rx_py_evaluation *v, rx_py_expression e) {
    uint32_t opener = e.range.start;
    rx_py_range inside = rx_py_inside(e.m, opener);
    if (!rx_py_text(e.m, opener).length || rx_py_find(e.m, inside, "for") < inside.end ||
        is_changed(e.m, opener)) {
        return NULL;
    }
    bool is_map = rx_py_is(e.m, opener, "{") &&
                  (inside.start == inside.end || rx_py_is(e.m, inside.start, "**") ||
                   rx_py_find(e.m, inside, ":") < inside.end);
    return is_map ? rx_py_members_of(v, e, opener) : list_in(v, e, inside);
}

static rx_draft *infinity(rx_py_evaluation *v, bool is_negative, rx_py_expression e) {
    return rx_draft_scalar(v->arena, RX_VALUE_NUMBER, rx_text_of(is_negative ? "-inf" : "inf"),
                           rx_py_place(e));
}

static rx_draft *call_in(rx_py_evaluation *v, rx_py_form call) {
    rx_py_expression e = call.whole;
    rx_text callee = call.head.known;
    rx_py_expression first = rx_py_argument_of(call, "", 0);
    if (RX_TEXT_IS_ANY(callee, "dict", "ConfigDict", "SettingsConfigDict")) {
        return rx_py_is_empty(first) && !is_changed(e.m, call.opener)
                   ? rx_py_members_of(v, e, call.opener)
                   : NULL;
    }
    if (rx_text_is(callee, "compile")) {
        return string_in(v, e);
    }
    if (!RX_TEXT_IS_ANY(callee, "list", "tuple", "float", "Decimal")) {
        return NULL;
    }
    rx_draft *operand = rx_py_constant_of(v, first);
    if (RX_TEXT_IS_ANY(callee, "list", "tuple")) {
        return rx_draft_is(operand, RX_VALUE_LIST) ? operand : NULL;
    }
    if (rx_draft_is_text(operand, "inf") || rx_draft_is_text(operand, "-inf")) {
        return infinity(v, *operand->text.data == '-', e);
    }
    rx_text digits = rx_text_copy(v->arena, operand->text);
    return rx_value_is(rx_read_one_json(v->arena, digits), RX_VALUE_NUMBER)
               ? rx_draft_scalar(v->arena, RX_VALUE_NUMBER, digits, rx_py_place(e))
               : NULL;
}

/* NULL if it is unknown. */
static rx_draft *value_of(rx_py_evaluation *v, rx_py_form form) {
    rx_py_expression e = form.whole;
    rx_text first = rx_py_text(e.m, e.range.start);
    if (form.kind == RX_PY_FORM_CALL) {
        return call_in(v, form);
    }
    if (form.kind == RX_PY_FORM_NAME && RX_TEXT_IS_ANY(first, "None", "True", "False")) {
        return rx_text_is(first, "None")
                   ? rx_draft_new(v->arena, RX_VALUE_NULL, rx_py_place(e))
                   : rx_draft_boolean(v->arena, rx_text_is(first, "True"), rx_py_place(e));
    }
    if (rx_text_is(form.head.known, "inf")) {
        return infinity(v, false, e);
    }
    if (rx_py_is_kind(e.m, e.range.start, RX_PY_OPEN) &&
        rx_py_next(e.m, e.range.start) == e.range.end) {
        return display_in(v, e);
    }
    rx_draft *value = rx_py_is_kind(e.m, e.range.end - 1, RX_PY_NUMBER) && !rx_text_is(first, "-")
                          ? number_in(v->arena, e)
                          : NULL;
    value = value ? value : string_in(v, e);
    if (!value && rx_text_is(first, "-")) {
        value = number_in(v->arena, e);
    }
    return value ? value : arithmetic_in(v, e);
}

rx_draft *rx_py_constant_of(rx_py_evaluation *v, rx_py_expression e) {
    rx_draft *value = NULL;
    if (!rx_py_is_empty(e) && ++v->steps < v->most_steps && v->depth < RX_MAX_MODEL_DEPTH) {
        rx_py_form form = rx_py_form_of(e);
        v->depth++;
        value = rx_py_is_empty(form.whole) ? NULL : value_of(v, form);
        v->depth--;
    }
    return value ? value : rx_draft_unknown(v->arena, rx_py_place(e));
}
