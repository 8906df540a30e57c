#include "base/limits.h"
#include "inventory/javascript_value.h"

rx_js_range rx_js_expression(const rx_js_program *program, uint32_t start) {
    return (rx_js_range){start, rx_js_at(program->tokens, start)->stop};
}

/* Whether tokens [at, stop) can be a type, with no operator after it that goes on computing. */
static bool is_type(const rx_js_tokens *tokens, uint32_t at, uint32_t stop) {
    while (at < stop && !rx_js_is_any(tokens, at, "+ ? ?? || &&")) {
        at = rx_js_after(tokens, at);
    }
    return at >= stop;
}

static rx_js_range without_assertions(const rx_js_tokens *tokens, rx_js_range range) {
    for (uint32_t at = range.start; at < range.stop; at = rx_js_after(tokens, at)) {
        if (at > range.start && rx_js_at(tokens, at)->kind == RX_JS_NAME &&
            rx_js_is_any(tokens, at, "as satisfies")) {
            range.stop = is_type(tokens, at, range.stop) ? at : range.stop;
            break;
        }
    }
    range.stop -= range.stop > range.start && rx_js_is(tokens, range.stop - 1, "!");
    return range;
}

static rx_js_range unwrapped(const rx_js_program *program, rx_js_range range) {
    const rx_js_tokens *tokens = program->tokens;
    for (size_t depth = 0; depth < RX_MAX_DOCUMENT_DEPTH; depth++) {
        range = without_assertions(tokens, range);
        bool is_frozen =
            rx_js_is(tokens, range.start, "Object") && rx_js_is(tokens, range.start + 2, "freeze");
        uint32_t opener = range.start + (is_frozen ? 3 : 0);
        if (!rx_js_is(tokens, opener, "(") || rx_js_after(tokens, opener) != range.stop ||
            rx_js_at(tokens, opener + 1)->stop + 1 != range.stop) {
            break;
        }
        range = rx_js_expression(program, opener + 1);
    }
    return range;
}

/* Where the value of the member starts, or 0. */
static uint32_t find_member(rx_js_program *program, rx_js_range object, rx_text name) {
    const rx_js_tokens *tokens = program->tokens;
    uint32_t found = 0;
    if (!rx_js_is(tokens, object.start, "{") || rx_js_after(tokens, object.start) != object.stop) {
        return 0;
    }
    for (uint32_t at = object.start + 1; at < object.stop; at = rx_js_at(tokens, at)->stop + 1) {
        rx_text key = rx_js_text(tokens, at);
        if (rx_js_at(tokens, at)->kind == RX_JS_STRING) {
            key = rx_text_slice(key, 1, key.length - 1);
        }
        if (rx_text_equal(key, name)) {
            found = rx_js_is(tokens, at + 1, ":") ? at + 2 : at;
        } else if (rx_js_is_any(tokens, at, "... [")) {
            found = 0;
        }
    }
    return found;
}

bool rx_js_can_afford(rx_js_program *program, uint32_t start) {
    const rx_js_token *first = rx_js_at(program->tokens, start);
    if (!start || program->steps > RX_MAX_CONSTANT_BYTES) {
        return false;
    }
    program->steps += rx_js_at(program->tokens, first->stop)->span.end - first->span.start;
    return true;
}

static rx_js_range resolve(rx_js_program *program, rx_js_range range, size_t *hops) {
    const rx_js_tokens *tokens = program->tokens;
    range = unwrapped(program, range);
    const rx_js_binding *binding =
        range.start < range.stop ? program->names.bindings[range.start] : NULL;
    uint32_t end = range.start + 1;
    while (end < range.stop && rx_js_at(tokens, end + 1)->kind == RX_JS_PROPERTY) {
        end += 2;
    }
    if (!binding || binding->varies || end != range.stop) {
        return range;
    }
    uint32_t value = binding->value;
    for (uint32_t at = range.start + 1;; at += 2) {
        if (++*hops > RX_MAX_CONSTANT_HOPS || !rx_js_can_afford(program, value)) {
            return range;
        }
        rx_js_range found = resolve(program, rx_js_expression(program, value), hops);
        if (at == range.stop) {
            return found;
        }
        value = find_member(program, found, rx_js_text(tokens, at + 1));
    }
}

rx_js_range rx_js_resolve(rx_js_program *program, rx_js_range range) {
    size_t hops = 0;
    return resolve(program, range, &hops);
}
