#include "extract/python/value.h"

#include <ctype.h>

#include "base/buffer.h"
#include "base/limits.h"
#include "extract/detect_schema.h"
#include "extract/model/code_base.h"
#include "extract/python/flags.h"
#include "extract/python/string.h"
#include "extract/python/trim.h"

/* A constant is walked wherever it is named, and those that name one another can double in size at
 * each step. Past RX_MAX_CONSTANT_VALUES, a large one is read only where it is written. */
enum { SMALL_CONSTANT = 32 };

typedef struct {
    rx_py_module *m;
    rx_arena *arena;
    const rx_py_scope *scope;
    size_t depth;
    bool is_in_map;
} evaluation;

/* A constant's result serves only the reading that it is from, as a limit may have cut it short. */
typedef struct rx_py_evaluated {
    size_t reading;
    rx_py_result result;
} evaluated;

typedef struct {
    rx_arena scratch;
    RX_VECTOR(const rx_value *) values;
    size_t height, size;
    bool shares_members, is_request, is_camel_case;
} children;

static rx_py_result evaluate(evaluation e, rx_py_range range);

static uint32_t offset_of(evaluation e, uint32_t token) {
    return e.m->tokens.items[token].span.start;
}

static rx_py_result scalar(evaluation e, rx_value_kind kind, rx_py_range range) {
    rx_span span = {offset_of(e, range.start), offset_of(e, range.start)};
    if (range.start < range.end) {
        span.end = e.m->tokens.items[range.end - 1].span.end;
    }
    return (rx_py_result){.value = rx_code_scalar(e.arena, kind, e.m->source, span)};
}

static rx_py_result unknown(evaluation e, rx_py_range range) {
    return scalar(e, RX_VALUE_UNKNOWN, range);
}

/* Literals, side by side or added, perhaps in parentheses. */
static bool is_only_strings(const rx_py_module *m, rx_py_range range) {
    bool wants_operand = true;
    for (uint32_t at = range.start; at < range.end; at++) {
        if (rx_py_is_kind(m, at, RX_PY_STRING)) {
            wants_operand = false;
        } else if (!wants_operand && rx_py_is(m, at, "+")) {
            wants_operand = true;
        } else if (!rx_py_is(m, at, wants_operand ? "(" : ")")) {
            return false;
        }
    }
    return !wants_operand;
}

static rx_py_result join_strings(evaluation e, rx_py_range range) {
    rx_code_string string = {.arena = e.arena};
    bool is_known = true;
    for (uint32_t at = range.start; at < range.end && is_known; at++) {
        is_known = !rx_py_is_kind(e.m, at, RX_PY_STRING) ||
                   rx_py_decode_string(&string, e.m->source, e.m->tokens.items[at].span);
    }
    const rx_value *value = rx_code_string_finish(&string, offset_of(e, range.start));
    return is_known ? (rx_py_result){.value = value} : unknown(e, range);
}

static void add_child(evaluation e, children *all, rx_py_range range) {
    rx_py_result child = evaluate(e, range);
    /* A value has no room for flags, which must not vanish in silence. */
    if (child.height >= RX_MAX_DOCUMENT_DEPTH - 1 || rx_py_lost_flags(e.m, child)) {
        child = unknown(e, range);
    }
    all->size += child.size + 1;
    all->height = child.height > all->height ? child.height : all->height;
    RX_PUSH(&all->scratch, all->values, child.value);
}

static void add_spread(evaluation e, children *all, rx_py_range range) {
    rx_py_result spread = evaluate(e, range);
    size_t count = rx_value_is(spread.value, RX_VALUE_MAP) ? rx_value_count(spread.value) : 0;
    all->size += spread.size;
    all->shares_members = true;
    for (size_t i = 0; i < count; i++) {
        RX_PUSH(&all->scratch, all->values, rx_value_key_at(spread.value, i));
        RX_PUSH(&all->scratch, all->values, rx_value_at(spread.value, i));
        all->height = spread.height - 1 > all->height ? spread.height - 1 : all->height;
    }
}

static bool is_blank(const rx_py_module *m, rx_py_range range) {
    return range.end == range.start + 1
               ? rx_py_is(m, range.start, "None") || !rx_py_word(m, range.start).length
               : range.end == range.start + 2 && rx_py_is_kind(m, range.start, RX_PY_OPEN);
}

static const rx_value *in_camel_case(evaluation e, const rx_value *name) {
    rx_text text = rx_value_text(name);
    rx_buffer out = {0};
    rx_buffer_add_string(&out, RX_TEXT_IS_ANY(text, "ref", "defs") ? "$" : "");
    for (size_t i = 0; i < text.length; i++) {
        bool starts_word = text.data[i] == '_' && i + 1 < text.length;
        i += starts_word;
        rx_buffer_add_byte(
            &out, (char)(starts_word ? toupper((unsigned char)text.data[i]) : text.data[i]));
    }
    uint32_t start = (uint32_t)rx_value_offset(name);
    return rx_code_implied(e.arena, rx_buffer_finish(&out, e.arena).data,
                           (rx_span){start, start + (uint32_t)text.length});
}

/* Whether the dotted name `range` is that class of Gemini's SDK. */
static bool is_of_gemini(evaluation e, rx_py_range range, const char *name) {
    return rx_py_is(e.m, range.end - 1, name) &&
           rx_py_is_from(e.m, rx_py_origin_of(e.m, e.scope, range), "google");
}

static void add_member(evaluation e, children *all, rx_py_range item, uint32_t opener) {
    bool is_call = rx_py_is(e.m, opener, "(");
    uint32_t separator = rx_py_find(e.m, item, is_call ? "=" : ":");
    rx_py_range key = {item.start, separator};
    if (rx_py_is(e.m, item.start, "**")) {
        add_spread(e, all, (rx_py_range){item.start + 1, item.end});
    } else if (separator < item.end) {
        if (is_call) {
            const rx_value *name = scalar(e, RX_VALUE_STRING, key).value;
            RX_PUSH(&all->scratch, all->values, all->is_camel_case ? in_camel_case(e, name) : name);
        } else {
            all->shares_members |= !is_only_strings(e.m, key);
            add_child(e, all, key);
        }
        rx_py_range value = {separator + 1, item.end};
        rx_text name = rx_py_word(e.m, key.start);
        all->is_request |= RX_TEXT_IS_ANY(name, "messages", "model");
        if (rx_is_replaced(&e.m->changes, opener, name, is_blank(e.m, value))) {
            RX_PUSH(&all->scratch, all->values, unknown(e, value).value);
        } else {
            add_child(e, all, value);
        }
    } else if (is_call) {
        add_spread(e, all, item);
    }
}

static rx_py_result collect(evaluation e, rx_value_kind kind, uint32_t opener) {
    e.m->is_nested[opener] |= e.is_in_map;
    e.is_in_map |= kind == RX_VALUE_MAP;
    children all = {.is_camel_case =
                        rx_py_is(e.m, opener, "(") && rx_py_is(e.m, opener - 1, "Schema")};
    rx_py_range rest = rx_py_inside(e.m, opener);
    for (rx_py_range item; rx_py_take_item(e.m, &rest, &item);) {
        if (kind == RX_VALUE_MAP) {
            add_member(e, &all, item, opener);
        } else {
            add_child(e, &all, item);
        }
    }
    all.shares_members |= rx_may_gain_members(&e.m->changes, opener, all.is_request);
    const rx_value *value =
        rx_code_collection(e.arena, kind, offset_of(e, opener), all.values.items, all.values.count);
    rx_arena_free(&all.scratch);
    return (rx_py_result){.value =
                              all.shares_members ? rx_code_sharing_members(e.arena, value) : value,
                          .height = all.height + 1,
                          .size = all.size};
}

static rx_py_result evaluate_brackets(evaluation e, rx_py_range range) {
    rx_py_range inside = rx_py_inside(e.m, range.start);
    if (!rx_py_text(e.m, range.start).length || rx_py_find(e.m, inside, "for") < inside.end) {
        return unknown(e, range);
    }
    if (rx_py_is(e.m, range.start, "(") && rx_py_find(e.m, inside, ",") == inside.end) {
        return evaluate(e, inside);
    }
    bool is_map = rx_py_is(e.m, range.start, "{") &&
                  (inside.start == inside.end || rx_py_is(e.m, inside.start, "**") ||
                   rx_py_find(e.m, inside, ":") < inside.end);
    if (!is_map && rx_is_changed(&e.m->changes, range.start)) {
        return unknown(e, range);
    }
    return collect(e, is_map ? RX_VALUE_MAP : RX_VALUE_LIST, range.start);
}

static rx_py_result evaluate_name(evaluation e, rx_py_range range) {
    if (rx_py_is(e.m, range.start, "None")) {
        return scalar(e, RX_VALUE_NULL, range);
    }
    if (rx_py_is(e.m, range.start, "True") || rx_py_is(e.m, range.start, "False")) {
        return scalar(e, RX_VALUE_BOOLEAN, range);
    }
    rx_py_binding *constant = rx_py_constant(e.m, e.scope, range.start);
    if (!constant) {
        return unknown(e, range);
    }
    size_t reading = e.m->code->base->reading_count;
    evaluated *known = constant->evaluated;
    if (!known || known->reading != reading) {
        known = constant->evaluated = RX_NEW(e.m->arena, evaluated);
        known->reading = reading;
        known->result =
            evaluate((evaluation){e.m, e.m->arena, &e.m->top, e.depth, false}, constant->assigned);
    }
    if (known->result.size > SMALL_CONSTANT) {
        if (e.m->shared_size + known->result.size > RX_MAX_CONSTANT_VALUES) {
            return unknown(e, range);
        }
        e.m->shared_size += known->result.size;
    }
    /* It has no value yet if it is defined by itself. */
    const rx_value *value = known->result.value;
    return value && !rx_value_is(value, RX_VALUE_UNKNOWN) ? known->result : unknown(e, range);
}

static rx_py_result evaluate_call(evaluation e, rx_py_range range, uint32_t opener) {
    rx_py_origin callee = rx_py_origin_of(e.m, e.scope, (rx_py_range){range.start, opener});
    if (rx_text_is(callee.path, "dict") ||
        is_of_gemini(e, (rx_py_range){range.start, opener}, "Schema")) {
        return collect(e, RX_VALUE_MAP, opener);
    }
    rx_py_range first = rx_py_argument(e.m, opener, "pattern", 0);
    if (first.start < first.end && rx_text_is(callee.name, "compile") &&
        (rx_py_is_from(e.m, callee, "re") || rx_py_is_from(e.m, callee, "regex"))) {
        e.is_in_map = false;
        rx_py_result result = evaluate(e, first);
        result.flags = result.is_compiled ? result.flags : rx_py_argument(e.m, opener, "flags", 1);
        result.is_compiled = true;
        return rx_value_is(result.value, RX_VALUE_STRING) ? result : unknown(e, range);
    }
    if (first.start < first.end && rx_text_is(callee.path, "textwrap.dedent")) {
        const rx_value *text = rx_py_dedent(e.arena, e.m->source, evaluate(e, first).value);
        return text ? (rx_py_result){.value = text} : unknown(e, range);
    }
    if (first.start < first.end && rx_text_is(callee.path, "json.dumps")) {
        rx_py_result result = evaluate(e, first);
        return rx_value_count(result.value) ? result : unknown(e, range);
    }
    if (first.start < first.end && rx_text_is(callee.path, "json.loads")) {
        rx_py_result result = evaluate(e, first);
        return rx_is_object_string(result.value) ? result : unknown(e, range);
    }
    return unknown(e, range);
}

/* NULL unless the expression is a grammar, and then `.strip()` or the like. */
static const rx_value *stripped(evaluation e, rx_py_range range) {
    enum { CALL_TOKENS = 4 };
    rx_py_range owner = {range.start, range.end - CALL_TOKENS};
    if (range.end - range.start <= CALL_TOKENS || !rx_py_is(e.m, range.end - 2, "(") ||
        !rx_py_is(e.m, owner.end, ".") || rx_py_find(e.m, owner, "+") < owner.end) {
        return NULL;
    }
    rx_text method = rx_py_text(e.m, owner.end + 1);
    return RX_TEXT_IS_ANY(method, "strip", "lstrip", "rstrip")
               ? rx_py_strip(e.arena, e.m->source, evaluate(e, owner).value, *method.data != 'r',
                             *method.data != 'l')
               : NULL;
}

static rx_py_result evaluate(evaluation e, rx_py_range range) {
    const rx_py_module *m = e.m;
    if (range.start >= range.end || ++e.depth > RX_MAX_DOCUMENT_DEPTH) {
        return unknown(e, range);
    }
    if (rx_py_is_kind(m, range.start, RX_PY_OPEN) && rx_py_next(m, range.start) == range.end) {
        return evaluate_brackets(e, range);
    }
    if (is_only_strings(m, range)) {
        return join_strings(e, range);
    }
    if (range.end == range.start + 1 && rx_py_is_kind(m, range.start, RX_PY_NUMBER)) {
        return scalar(e, RX_VALUE_NUMBER, range);
    }
    const rx_value *grammar = stripped(e, range);
    if (grammar) {
        return (rx_py_result){.value = grammar};
    }
    if (!rx_py_is_kind(m, range.start, RX_PY_NAME)) {
        return unknown(e, range);
    }
    if (range.end == range.start + 1) {
        return evaluate_name(e, range);
    }
    if (rx_py_is(m, range.end - 2, ".") && rx_py_is(m, range.end - 1, "pattern")) {
        e.is_in_map = false;
        rx_py_result result = evaluate(e, (rx_py_range){range.start, range.end - 2});
        bool was_compiled = result.is_compiled;
        result.is_compiled = false;
        return was_compiled ? result : unknown(e, range);
    }
    uint32_t opener = rx_py_dotted_end(m, range.start);
    if (opener == range.end && is_of_gemini(e, (rx_py_range){range.start, range.end - 2}, "Type")) {
        return scalar(e, RX_VALUE_STRING, (rx_py_range){range.end - 1, range.end});
    }
    return rx_py_is(m, opener, "(") && rx_py_next(m, opener) == range.end
               ? evaluate_call(e, range, opener)
               : unknown(e, range);
}

rx_py_result rx_py_evaluate(rx_py_module *m, const rx_py_scope *scope, rx_py_range expression) {
    return evaluate((evaluation){.m = m, .arena = m->values, .scope = scope}, expression);
}

const rx_value *rx_py_keywords(rx_py_module *m, const rx_py_scope *scope, uint32_t opener) {
    return collect((evaluation){.m = m, .arena = m->values, .scope = scope}, RX_VALUE_MAP, opener)
        .value;
}
