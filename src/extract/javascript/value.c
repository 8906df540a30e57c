#include "extract/javascript/value.h"

#include "base/limits.h"
#include "base/utf8.h"
#include "document/code_value.h"
#include "extract/detect_schema.h"
#include "extract/javascript/chain.h"
#include "extract/javascript/string.h"

/* Of an unknown expression, which may be a whole function, only the start is shown. */
enum { MAX_SHOWN_BYTES = 200 };

typedef RX_VECTOR(const rx_value *) value_list;

static const rx_value *as_written(rx_js_program *program, rx_value_kind kind, rx_js_range range) {
    uint32_t start = rx_js_at(program->tokens, range.start)->span.start;
    uint32_t end = rx_js_at(program->tokens, range.stop - 1)->span.end;
    rx_text text = program->tokens->text;
    if (kind == RX_VALUE_UNKNOWN && end > start + MAX_SHOWN_BYTES) {
        rx_text shown = rx_text_slice(text, start, start + MAX_SHOWN_BYTES);
        end = start + (uint32_t)rx_utf8_valid_length(shown);
    }
    return rx_code_scalar(program->arena, kind, text, (rx_span){start, end > start ? end : start});
}

static const rx_value *string_at(rx_js_program *program, uint32_t index, bool is_raw) {
    return rx_js_decode_string(program->arena, program->tokens->text,
                               rx_js_at(program->tokens, index)->span, is_raw);
}

/* The ( of `new RegExp(...)` or `RegExp(...)`, if that is all of `range`; otherwise 0. */
static uint32_t constructor_arguments(const rx_js_tokens *tokens, rx_js_range range) {
    uint32_t name = range.start + rx_js_is(tokens, range.start, "new");
    bool is_call = rx_js_is(tokens, name, "RegExp") && rx_js_is(tokens, name + 1, "(");
    return is_call && rx_js_after(tokens, name + 1) == range.stop ? name + 1 : 0;
}

static bool is_regex_literal(const rx_js_tokens *tokens, rx_js_range range) {
    return range.stop == range.start + 1 && rx_js_at(tokens, range.start)->kind == RX_JS_REGEX;
}

static rx_js_regex read_regex_literal(rx_js_program *program, rx_span span) {
    rx_text text = program->tokens->text;
    uint32_t flags = span.end;
    while (text.data[flags - 1] != '/') {
        flags--;
    }
    rx_span source = {span.start + 1, flags - 1};
    return (rx_js_regex){
        rx_code_scalar(program->arena, RX_VALUE_STRING, text, source),
        rx_code_scalar(program->arena, RX_VALUE_STRING, text, (rx_span){flags, span.end})};
}

static rx_js_regex construct_regex(rx_js_program *program, uint32_t opener) {
    rx_js_range first = rx_js_expression(program, opener + 1);
    const rx_value *string = rx_js_value_of(program, first);
    rx_js_regex regex = {0};
    const rx_value *flags = NULL;
    if (first.stop + 1 < rx_js_at(program->tokens, opener)->partner) {
        flags = rx_js_value_of(program, rx_js_expression(program, first.stop + 1));
    }
    if (rx_value_is(string, RX_VALUE_STRING)) {
        regex.source = rx_js_regexp_source(program->arena, program->tokens->text,
                                           (rx_regexp_call){string, flags});
    } else if (rx_value_is(string, RX_VALUE_NULL)) {
        regex = rx_js_regex_of(program, first);
    }
    if (flags) {
        regex.flags = flags;
        regex.source = rx_value_is(regex.flags, RX_VALUE_STRING) ? regex.source : NULL;
    }
    return regex;
}

static bool enter(rx_js_program *program) {
    bool has_room = program->depth < RX_MAX_DOCUMENT_DEPTH;
    program->depth += has_room;
    return has_room;
}

rx_js_regex rx_js_regex_of(rx_js_program *program, rx_js_range range) {
    rx_js_range found = rx_js_resolve(program, range);
    uint32_t arguments = constructor_arguments(program->tokens, found);
    rx_js_regex regex = {0};
    if (is_regex_literal(program->tokens, found)) {
        regex = read_regex_literal(program, rx_js_at(program->tokens, found.start)->span);
    } else if (arguments && enter(program)) {
        regex = construct_regex(program, arguments);
        program->depth--;
    }
    return rx_value_is(regex.source, RX_VALUE_STRING)
               ? regex
               : (rx_js_regex){.source = as_written(program, RX_VALUE_UNKNOWN, range)};
}

static const rx_value *read_key(rx_js_program *program, uint32_t at) {
    rx_js_range key = {at, rx_js_after(program->tokens, at)};
    if (rx_js_at(program->tokens, at)->kind == RX_JS_STRING) {
        return string_at(program, at, false);
    }
    if (!rx_js_is(program->tokens, at, "[")) {
        return as_written(program, RX_VALUE_STRING, key);
    }
    rx_js_range inner = rx_js_expression(program, at + 1);
    const rx_value *computed = rx_js_value_of(program, inner);
    return rx_value_is(computed, RX_VALUE_STRING) ? computed
                                                  : as_written(program, RX_VALUE_UNKNOWN, inner);
}

static bool is_blank(const rx_js_tokens *tokens, rx_js_range range) {
    return range.stop == range.start + 1
               ? rx_js_is_any(tokens, range.start, "null undefined") ||
                     !rx_js_word(tokens, range.start).length
               : rx_js_at(tokens, range.start)->partner == range.start + 1;
}

/* Methods and spreads are left out. */
static void add_member(rx_js_program *program, value_list *children, uint32_t opener,
                       rx_js_range member) {
    uint32_t colon = rx_js_after(program->tokens, member.start);
    bool is_shorthand =
        colon == member.stop && rx_js_at(program->tokens, member.start)->kind == RX_JS_NAME;
    if (is_shorthand || (colon < member.stop && rx_js_is(program->tokens, colon, ":"))) {
        const rx_value *key = read_key(program, member.start);
        member.start = is_shorthand ? member.start : colon + 1;
        bool is_replaced = rx_is_replaced(&program->changes, opener, rx_value_text(key),
                                          is_blank(program->tokens, member));
        const rx_value *value = is_replaced ? as_written(program, RX_VALUE_UNKNOWN, member)
                                            : rx_js_value_of(program, member);
        RX_PUSH(program->arena, *children, key);
        RX_PUSH(program->arena, *children, value);
    }
}

/* Whether the object that `opener` starts has what a model is asked. */
static bool has_input(const rx_js_program *program, uint32_t opener) {
    const rx_js_tokens *tokens = program->tokens;
    for (uint32_t at = opener + 1; at < rx_js_at(tokens, opener)->partner;
         at = rx_js_after(tokens, at)) {
        if (rx_js_is_any(tokens, at - 1, "{ ,") &&
            rx_js_is_among(rx_js_word(tokens, at), "messages input")) {
            return true;
        }
    }
    return false;
}

/* NULL for a block or a type, which hold semicolons, and for an array that is changed later. */
static const rx_value *read_collection(rx_js_program *program, uint32_t opener) {
    const rx_js_tokens *tokens = program->tokens;
    const rx_js_token *open = rx_js_at(tokens, opener);
    for (uint32_t at = opener + 1; at < open->partner; at = rx_js_after(tokens, at)) {
        if (rx_js_is(tokens, at, ";")) {
            return NULL;
        }
    }
    bool is_map = rx_js_is(tokens, opener, "{");
    if (!is_map && rx_is_changed(&program->changes, opener)) {
        return NULL;
    }
    value_list children = {0};
    program->is_built[opener] = true;
    bool is_request = is_map && has_input(program, opener);
    bool shares_members = rx_may_gain_members(&program->changes, opener, is_request);
    for (uint32_t at = opener + 1; at < open->partner;) {
        rx_js_range item = rx_js_expression(program, at);
        if (is_map) {
            shares_members |= rx_js_is_any(tokens, at, "... [");
            bool was_building = program->builds_constants;
            program->builds_constants |=
                is_request &&
                rx_js_is_among(rx_js_word(tokens, at), "tools tool_choice functions function_call");
            add_member(program, &children, opener, item);
            program->builds_constants = was_building;
        } else {
            const rx_value *value = rx_js_value_of(program, item);
            RX_PUSH(program->arena, children, value);
        }
        at = item.stop + rx_js_is(tokens, item.stop, ",");
    }
    const rx_value *collection =
        rx_code_collection(program->arena, is_map ? RX_VALUE_MAP : RX_VALUE_LIST, open->span.start,
                           children.items, children.count);
    return shares_members ? rx_code_sharing_members(program->arena, collection) : collection;
}

static uint32_t next_plus(const rx_js_tokens *tokens, rx_js_range range) {
    while (range.start < range.stop && !rx_js_is(tokens, range.start, "+")) {
        range.start = rx_js_after(tokens, range.start);
    }
    return range.start;
}

static const rx_value *read_sum(rx_js_program *program, rx_js_range range) {
    rx_code_string sum = {.arena = program->arena};
    bool is_known = true;
    for (uint32_t at = range.start; is_known && at <= range.stop;) {
        uint32_t plus = next_plus(program->tokens, (rx_js_range){at, range.stop});
        rx_js_range term = {at, plus};
        /* A literal among the terms is left to be read by itself. */
        const rx_value *value =
            rx_js_is_any(program->tokens, at, "[ {") ? NULL : rx_js_value_of(program, term);
        is_known = rx_value_is(value, RX_VALUE_STRING);
        if (is_known) {
            rx_code_string_append(&sum, value);
        }
        at = plus + 1;
    }
    const rx_value *joined =
        rx_code_string_finish(&sum, rx_js_at(program->tokens, range.start)->span.start);
    return is_known ? joined : NULL;
}

static const rx_value *read_token(rx_js_program *program, rx_js_range range) {
    const rx_js_tokens *tokens = program->tokens;
    rx_js_token_kind kind = rx_js_at(tokens, range.start)->kind;
    if (kind == RX_JS_STRING) {
        return string_at(program, range.start, false);
    }
    if (kind == RX_JS_NUMBER) {
        return as_written(program, RX_VALUE_NUMBER, range);
    }
    if (rx_js_is_any(tokens, range.start, "true false")) {
        return as_written(program, RX_VALUE_BOOLEAN, range);
    }
    /* Nor is there a value in `pattern: string`, which is part of a type. */
    bool is_nothing = rx_js_is_any(tokens, range.start, "null undefined string RegExp") &&
                      !program->names.bindings[range.start];
    return is_nothing ? as_written(program, RX_VALUE_NULL, range) : NULL;
}

static bool starts_with_member(const rx_js_tokens *tokens, uint32_t at, const char *object,
                               const char *member) {
    return rx_js_is(tokens, at, object) && rx_js_is(tokens, at + 1, ".") &&
           rx_js_is(tokens, at + 2, member);
}

/* As in `Type.OBJECT`. Each member of that enum is its own name. */
static bool is_gemini_type(const rx_js_program *program, uint32_t at) {
    enum { IMPORTS_BYTES = 8192 };
    const rx_js_tokens *tokens = program->tokens;
    size_t end = tokens->text.length < IMPORTS_BYTES ? tokens->text.length : IMPORTS_BYTES;
    return rx_js_is(tokens, at, "Type") && rx_js_is(tokens, at + 1, ".") &&
           rx_js_is_any(tokens, at + 2, "STRING NUMBER INTEGER BOOLEAN ARRAY OBJECT NULL") &&
           rx_text_contains(rx_text_slice(tokens->text, 0, end), "@google/genai");
}

/* A regex, or the shape of a Zod model. */
static bool has_no_json(const rx_js_program *program, rx_js_range range) {
    const rx_js_tokens *tokens = program->tokens;
    return is_regex_literal(tokens, range) || constructor_arguments(tokens, range) ||
           (program->is_shape && program->is_shape[range.start] &&
            rx_js_after(tokens, range.start) == range.stop);
}

/* NULL if it is unknown. Objects and arrays are built only `in_place`. */
static const rx_value *evaluate(rx_js_program *program, rx_js_range range, bool in_place) {
    const rx_js_tokens *tokens = program->tokens;
    if (has_no_json(program, range)) {
        return as_written(program, RX_VALUE_NULL, range);
    }
    if (range.stop == range.start + 1) {
        return read_token(program, range);
    }
    if (rx_js_is_any(tokens, range.start, "{ [") &&
        rx_js_after(tokens, range.start) == range.stop) {

        return in_place ? read_collection(program, range.start) : NULL;
    }
    if (next_plus(tokens, range) < range.stop) {
        return read_sum(program, range);
    }
    uint32_t operand = range.start + 3;
    if (operand == range.stop && is_gemini_type(program, range.start)) {
        return as_written(program, RX_VALUE_STRING, (rx_js_range){operand - 1, operand});
    }
    bool has_one_operand = rx_js_after(tokens, operand) == range.stop;
    if (has_one_operand && starts_with_member(tokens, range.start, "String", "raw")) {
        return rx_js_at(tokens, operand)->kind == RX_JS_STRING ? string_at(program, operand, true)
                                                               : NULL;
    }
    if (has_one_operand && starts_with_member(tokens, range.start, "JSON", "stringify") &&
        rx_js_is(tokens, operand + 1, "{") && in_place) {
        return evaluate(program, rx_js_expression(program, operand + 1), true);
    }
    if (has_one_operand && starts_with_member(tokens, range.start, "JSON", "parse") &&
        rx_js_is(tokens, operand, "(")) {
        const rx_value *text = rx_js_value_of(program, rx_js_expression(program, operand + 1));
        return rx_is_object_string(text) ? text : NULL;
    }
    if (rx_js_is(tokens, range.stop - 2, ".") && rx_js_is(tokens, range.stop - 1, "source")) {
        const rx_value *source =
            rx_js_regex_of(program, (rx_js_range){range.start, range.stop - 2}).source;
        return rx_value_is(source, RX_VALUE_STRING) ? source : NULL;
    }
    /* MCP's `inputSchema` may be a Zod shape, where `pattern` is the name of a property. */
    bool is_zod_type = rx_js_is(tokens, range.stop - 1, ")") &&
                       rx_js_is_zod(program, range.start) &&
                       !rx_js_calls(program, rx_js_first_call(tokens, range.start),
                                    "toJSONSchema zodToJsonSchema");
    return is_zod_type ? as_written(program, RX_VALUE_NULL, range) : NULL;
}

const rx_value *rx_js_value_of(rx_js_program *program, rx_js_range range) {
    if (range.start >= range.stop) {
        return as_written(program, RX_VALUE_NULL, range);
    }
    const rx_value *value = NULL;
    if (enter(program)) {
        rx_js_range found = rx_js_resolve(program, range);
        bool in_place = found.start >= range.start && found.stop <= range.stop;
        value = evaluate(program, found,
                         in_place ||
                             (program->builds_constants && rx_js_can_afford(program, found.start)));
        program->depth--;
    } else {
        program->too_deep = range.start;
    }
    return value ? value : as_written(program, RX_VALUE_UNKNOWN, range);
}
