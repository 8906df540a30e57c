#include "extract/javascript/resolve.h"

#include "base/limits.h"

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

rx_js_range rx_js_unwrapped(const rx_js_program *program, rx_js_range range) {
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

static bool is_object(const rx_js_tokens *tokens, rx_js_range range) {
    return rx_js_is(tokens, range.start, "{") && rx_js_after(tokens, range.start) == range.stop;
}

/* Leads from each key to the first token of its value, unless a later member may replace that. */
static const rx_text_map *members_of(rx_js_program *program, rx_js_range object) {
    const rx_js_tokens *tokens = program->tokens;
    rx_text_map *members = rx_text_map_get(&program->objects, RX_BYTES_OF(object.start));
    if (members) {
        return members;
    }
    members = RX_NEW(program->file_arena, rx_text_map);
    rx_text_map_put(program->file_arena, &program->objects, RX_BYTES_OF(object.start), members);
    for (uint32_t at = object.start + 1; at < object.stop; at = rx_js_at(tokens, at)->stop + 1) {
        uint32_t value = rx_js_is(tokens, at + 1, ":") ? at + 2 : at;
        if (rx_js_is_any(tokens, at, "... [")) {
            *members = (rx_text_map){0};
        } else {
            rx_text_map_put(program->file_arena, members, rx_js_word(tokens, at),
                            &tokens->items[value]);
        }
    }
    return members;
}

uint32_t rx_js_find_member(rx_js_program *program, rx_js_range object, rx_text name) {
    const rx_js_token *value = is_object(program->tokens, object)
                                   ? rx_text_map_get(members_of(program, object), name)
                                   : NULL;
    return value ? (uint32_t)(value - program->tokens->items) : 0;
}

bool rx_js_can_afford(rx_js_program *program, uint32_t start) {
    const rx_js_tokens *tokens = program->tokens;
    const rx_js_token *first = rx_js_at(tokens, start);
    if (!start || program->steps > RX_MAX_CONSTANT_BYTES) {
        return false;
    }
    program->steps += rx_js_at(tokens, first->stop)->span.end - first->span.start;
    /* An object is read only where it is written. */
    rx_js_range value = rx_js_unwrapped(program, rx_js_expression(program, start));
    if (is_object(tokens, value)) {
        program->steps -= rx_js_at(tokens, value.stop - 1)->span.start -
                          rx_js_at(tokens, value.start)->span.start;
    }
    return true;
}

static rx_js_range resolve(rx_js_program *program, rx_js_range range, size_t *hops) {
    const rx_js_tokens *tokens = program->tokens;
    range = rx_js_unwrapped(program, range);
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
        value = rx_js_find_member(program, found, rx_js_text(tokens, at + 1));
    }
}

rx_js_range rx_js_resolve(rx_js_program *program, rx_js_range range) {
    size_t hops = 0;
    return resolve(program, range, &hops);
}
