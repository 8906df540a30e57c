#include "extract/pydantic/listed.h"

#include "extract/python/mentions.h"

typedef struct {
    rx_py_builder *b;
    rx_py_expressions pending, found;
} search;

rx_py_target rx_py_function_named(rx_py_expression e) {
    rx_py_target target = rx_py_form_of(e).head;
    const rx_py_scope *owner = e.scope->parent;
    if (rx_py_is(e.m, e.range.start, "self") && e.range.end == e.range.start + 3 && owner &&
        owner->is_class) {
        target.binding = rx_text_map_get(&owner->bindings, target.name);
        target.kind = target.binding ? RX_PY_BOUND : RX_PY_UNRESOLVED;
        target.m = e.m;
        target.scope = owner;
        target.attributes = 0;
    }
    return target;
}

static bool is_new(search *s, const void *owner, rx_text name) {
    rx_arena *arena = s->b->arena;
    return rx_text_map_put(arena, &s->b->listed,
                           rx_memo_key(arena, rx_format(arena, "%p", owner), name), NULL);
}

static void add(search *s, rx_py_expression e) {
    if (!rx_py_is_empty(e)) {
        RX_PUSH(s->b->arena, s->pending, e);
    }
}

static void add_returned(search *s, rx_py_module *m, const rx_py_scope *function) {
    size_t end = is_new(s, function, function->name) ? rx_py_body_end(m, function) : 0;
    for (size_t i = function->header + 1; i < end; i++) {
        const rx_py_statement *statement = &m->statements.items[i];
        rx_py_range range = statement->range;
        if (statement->scope == function && rx_py_is(m, range.start, "return")) {
            add(s, (rx_py_expression){m, function, {range.start + 1, range.end}, NULL});
        }
    }
}

/* By a statement that starts with the name at `token`. */
static void add_given(search *s, rx_py_expression statement, uint32_t token) {
    const rx_py_module *m = statement.m;
    if (rx_py_is(m, token + 1, ".") && rx_py_is(m, token + 3, "(") &&
        RX_TEXT_IS_ANY(rx_py_text(m, token + 2), "append", "extend", "insert")) {
        add(s, rx_py_part(statement, token + 3, rx_py_next(m, token + 3)));
    } else if (RX_TEXT_IS_ANY(rx_py_text(m, token + 1), "=", "+=", ":")) {
        uint32_t sign =
            rx_py_is(m, token + 1, ":") ? rx_py_find(m, statement.range, "=") : token + 1;
        add(s, rx_py_part(statement, sign + 1, statement.range.end));
    }
}

/* Those of a body that start with `name`. Many functions have a variable of the same name. */
static rx_py_token_list statements_from(rx_arena *arena, const rx_py_module *m,
                                        const rx_py_scope *owner, rx_text name) {
    rx_py_token_list starts = {0};
    for (size_t i = owner->header + 1, end = rx_py_body_end(m, owner); i < end; i++) {
        uint32_t first = m->statements.items[i].range.start;
        if (rx_text_equal(rx_py_text(m, first), name)) {
            RX_PUSH(arena, starts, first);
        }
    }
    return starts;
}

/* `owner` binds a variable, and is NULL for an attribute of any `self` in the file. */
static void add_values(search *s, rx_py_module *m, const rx_py_scope *owner, rx_text name) {
    if (!is_new(s, owner ? (const void *)owner : (const void *)m, name)) {
        return;
    }
    rx_arena scratch = {0};
    rx_py_token_list tokens = owner && owner->parent ? statements_from(&scratch, m, owner, name)
                                                     : rx_py_mentions_of(&scratch, m, name);
    const rx_py_binding *binding = owner ? rx_py_lookup(owner, name) : NULL;
    for (size_t i = 0; i < tokens.count; i++) {
        uint32_t token = tokens.items[i];
        const rx_py_statement *statement = rx_py_statement_at(m, token);
        if (!statement) {
            continue;
        }
        uint32_t first = statement->range.start;
        if (first == token ? (owner ? rx_py_lookup(statement->scope, name) == binding
                                    : statement->scope->is_class)
                           : !owner && token == first + 2 && rx_py_is(m, first, "self")) {
            add_given(s, (rx_py_expression){m, statement->scope, statement->range, NULL}, token);
        }
    }
    rx_arena_free(&scratch);
}

/* Returns whether it has several. Conditions are passed over. */
static bool add_operands(search *s, rx_py_expression e) {
    uint32_t start = e.range.start;
    bool is_condition = false;
    for (uint32_t at = start; at < e.range.end; at = rx_py_next(e.m, at)) {
        rx_text text = rx_py_text(e.m, at);
        if (RX_TEXT_IS_ANY(text, "for", "lambda")) {
            return true;
        }
        if (RX_TEXT_IS_ANY(text, "+", ",", "or", "if", "else", "*", "await")) {
            add(s, rx_py_part(e, start, is_condition ? start : at));
            is_condition = rx_text_is(text, "if") || (is_condition && !rx_text_is(text, "else"));
            start = at + 1;
        }
    }
    if (start > e.range.start && !is_condition) {
        add(s, rx_py_part(e, start, e.range.end));
    }
    return start > e.range.start;
}

/* Returns whether the call only passes a list or a type on. */
static bool add_result(search *s, rx_py_form call) {
    rx_py_target callee =
        rx_py_function_named(rx_py_part(call.whole, call.whole.range.start, call.opener));
    if (rx_py_function_of(callee)) {
        add_returned(s, callee.m, rx_py_function_of(callee));
        return true;
    }
    bool wraps =
        RX_TEXT_IS_ANY(call.head.name, "list", "tuple", "NativeOutput", "ToolOutput",
                       "PromptedOutput", "ToolStrategy", "ProviderStrategy", "AgentOutputSchema");
    if (wraps) {
        add(s, rx_py_argument_of(call,
                                 rx_text_ends_with(call.head.name, "y") ? "schema" : "outputs", 0));
    }
    return wraps;
}

static void look_into(search *s, rx_py_expression e) {
    uint32_t start = e.range.start;
    if (add_operands(s, e)) {
        return;
    }
    if (RX_TEXT_IS_ANY(rx_py_text(e.m, start), "[", "(") && rx_py_next(e.m, start) == e.range.end) {
        add(s, rx_py_part(e, start + 1, e.range.end - 1));
        return;
    }
    if (rx_py_is_kind(e.m, start, RX_PY_NAME) && rx_py_dotted_end(e.m, start) == e.range.end) {
        rx_py_target target = rx_py_resolve(e.m, e.scope, e.range);
        if (target.kind == RX_PY_BOUND && !target.attributes && !target.binding->defines &&
            !target.binding->alias_name) {
            add_values(s, target.m, target.scope, target.name);
            return;
        }
        if (rx_py_is(e.m, start, "self") && e.range.end == start + 3 &&
            !rx_py_function_of(rx_py_function_named(e))) {
            add_values(s, e.m, NULL, target.name);
            return;
        }
    }
    rx_py_form form = rx_py_form_of(e);
    if (form.kind != RX_PY_FORM_CALL || !add_result(s, form)) {
        RX_PUSH(s->b->arena, s->found, e);
    }
}

rx_py_expressions rx_py_listed(rx_py_builder *b, rx_py_expression list) {
    search s = {.b = b};
    add(&s, list);
    for (size_t i = 0; i < s.pending.count; i++) {
        look_into(&s, s.pending.items[i]);
    }
    return s.found;
}
