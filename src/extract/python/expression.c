#include "extract/python/expression.h"

#include "base/limits.h"

rx_code_place rx_py_place(rx_py_expression e) {
    const rx_py_token *tokens = e.m->tokens.items;
    uint32_t first = e.range.start < e.m->tokens.count ? e.range.start : 0;
    rx_span span = tokens[first].span;
    span.end = rx_py_is_empty(e) ? span.start : tokens[e.range.end - 1].span.end;
    return (rx_code_place){e.m->code, span};
}

static rx_py_expression without_parentheses(rx_py_expression e) {
    while (!rx_py_is_empty(e) && rx_py_is(e.m, e.range.start, "(") &&
           rx_py_next(e.m, e.range.start) == e.range.end && e.range.end > e.range.start + 2 &&
           rx_py_find(e.m, rx_py_inside(e.m, e.range.start), ",") == e.range.end - 1) {
        e.range = rx_py_inside(e.m, e.range.start);
    }
    return e;
}

static bool is_dotted(rx_py_expression e) {
    return !rx_py_is_empty(e) && rx_py_is_kind(e.m, e.range.start, RX_PY_NAME) &&
           rx_py_dotted_end(e.m, e.range.start) >= e.range.end;
}

rx_py_expression rx_py_assigned(rx_py_target target) {
    bool is_constant = target.kind == RX_PY_BOUND && target.binding->count == 1;
    rx_py_expression value = {target.m, target.scope, {0, 0}, NULL};
    value.range = is_constant ? target.binding->assigned : value.range;
    return value;
}

static const rx_py_type_argument *argument_named(rx_py_expression e) {
    const rx_py_type_argument *argument = e.range.end == e.range.start + 1 ? e.arguments : NULL;
    while (argument && !rx_text_equal(argument->parameter, rx_py_text(e.m, e.range.start))) {
        argument = argument->next;
    }
    return argument;
}

/* `Color.RED.value` is as good as `Color.RED`. */
static bool is_followed(rx_py_target target) {
    return !rx_py_is_empty(rx_py_assigned(target)) && !target.binding->alias_name &&
           (!target.attributes ||
            (target.attributes == 1 && target.scope->is_class && rx_text_is(target.name, "value")));
}

static rx_py_target head_of(rx_py_expression dotted) {
    rx_py_target head = rx_py_resolve(dotted.m, dotted.scope, dotted.range);
    for (size_t hops = 0;
         hops < RX_MAX_CONSTANT_HOPS && is_followed(head) && is_dotted(rx_py_assigned(head));
         hops++) {
        dotted = rx_py_assigned(head);
        head = rx_py_resolve(dotted.m, dotted.scope, dotted.range);
    }
    return head;
}

/* The tokens of what the string holds come after those of the file. */
static rx_py_range unquoted(rx_py_module *m, uint32_t token) {
    rx_py_range *range = rx_text_map_get(&m->quoted, RX_BYTES_OF(token));
    if (range) {
        return *range;
    }
    range = RX_NEW(m->arena, rx_py_range);
    rx_text_map_put(m->arena, &m->quoted, RX_BYTES_OF(token), range);
    rx_text text = rx_py_word(m, token);
    uint32_t start = (uint32_t)(text.data - m->source.data);
    size_t capacity = m->tokens.capacity;
    rx_py_range added = {(uint32_t)m->tokens.count, 0};
    bool is_valid = text.length && !rx_text_contains(text, "\\") &&
                    rx_py_append_tokens(m->arena, &m->tokens, m->source,
                                        (rx_span){start, start + (uint32_t)text.length});
    if (m->tokens.capacity > capacity) {
        m->is_nested = memcpy(RX_NEW_ARRAY(m->arena, bool, m->tokens.capacity), m->is_nested,
                              capacity * sizeof *m->is_nested);
    }
    added.end = (uint32_t)m->tokens.count;
    while (added.end > added.start && rx_py_is_kind(m, added.end - 1, RX_PY_NEWLINE)) {
        added.end--;
    }
    return *range = is_valid && added.start < added.end ? added : (rx_py_range){token, token + 1};
}

static rx_py_form form_of(rx_py_expression e, bool is_type) {
    rx_py_form form = {
        .head = {.name = rx_text_of(""), .package = rx_text_of(""), .known = rx_text_of("")}};
    for (size_t hops = 0; hops < RX_MAX_CONSTANT_HOPS; hops++) {
        form.whole = e = without_parentheses(e);
        uint32_t start = e.range.start;
        const rx_py_type_argument *argument = argument_named(e);
        if (argument) {
            e = argument->value;
        } else if (is_type && e.range.end == start + 1 && rx_py_is_kind(e.m, start, RX_PY_STRING)) {
            e.range = unquoted(e.m, start);
        } else if (is_dotted(e)) {
            rx_py_target head = rx_py_resolve(e.m, e.scope, e.range);
            if (!is_followed(head)) {
                return (rx_py_form){RX_PY_FORM_NAME, e, head, 0};
            }
            e = rx_py_assigned(head);
        } else {
            break;
        }
    }
    if (rx_py_is_empty(e) || !rx_py_is_kind(e.m, e.range.start, RX_PY_NAME)) {
        return form;
    }
    uint32_t opener = rx_py_dotted_end(e.m, e.range.start);
    if (opener < e.range.end && RX_TEXT_IS_ANY(rx_py_text(e.m, opener), "(", "[") &&
        rx_py_next(e.m, opener) == e.range.end) {
        form = (rx_py_form){rx_py_is(e.m, opener, "(") ? RX_PY_FORM_CALL : RX_PY_FORM_SUBSCRIPT, e,
                            head_of(rx_py_part(e, e.range.start, opener)), opener};
    }
    return form;
}

rx_py_form rx_py_form_of(rx_py_expression e) {
    return form_of(e, false);
}

rx_py_form rx_py_type_form_of(rx_py_expression e) {
    return form_of(e, true);
}

rx_py_expressions rx_py_items(rx_arena *arena, rx_py_expression e, uint32_t opener) {
    rx_py_expressions items = {0};
    rx_py_range rest = rx_py_inside(e.m, opener);
    for (rx_py_range item; rx_py_take_item(e.m, &rest, &item);) {
        RX_PUSH(arena, items, rx_py_part(e, item.start, item.end));
    }
    return items;
}

rx_py_expression rx_py_argument_of(rx_py_form call, const char *keyword, int position) {
    rx_py_range range = call.kind == RX_PY_FORM_CALL
                            ? rx_py_argument(call.whole.m, call.opener, keyword, position)
                            : (rx_py_range){0, 0};
    return rx_py_part(call.whole, range.start, range.end);
}

const rx_py_statement *rx_py_header(const rx_py_module *m, const rx_py_scope *defined) {
    return &m->statements.items[defined->header];
}

rx_py_expressions rx_py_decorators(rx_arena *arena, rx_py_module *m, const rx_py_scope *defined) {
    rx_py_expressions decorators = {0};
    for (size_t i = defined->header;
         i-- > 0 && rx_py_is(m, m->statements.items[i].range.start, "@");) {
        rx_py_range range = m->statements.items[i].range;
        RX_PUSH(arena, decorators,
                (rx_py_expression){m, defined->parent, {range.start + 1, range.end}, NULL});
    }
    return decorators;
}

size_t rx_py_body_end(const rx_py_module *m, const rx_py_scope *defined) {
    if (defined->end) {
        return defined->end;
    }
    size_t end = defined->header + 1;
    while (end < m->statements.count && m->statements.items[end].indent > defined->indent) {
        end++;
    }
    return ((rx_py_scope *)defined)->end = end;
}
