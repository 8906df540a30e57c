#include "extract/python/uses.h"

#include "base/limits.h"
#include "extract/model/code_base.h"

typedef struct {
    rx_py_module *m;
    rx_arena *scratch;
    const rx_py_scope *scope;
    rx_text_map latest;  /* from a binding to the range that the statements so far leave it with */
    rx_text_map members; /* from the opener of a dict to the ranges of its values, by key */
    bool *is_followed;   /* by token: a name or a list that the tools of a request are read from */
    bool *starts_tools;  /* by token: the tools of a request, which go wherever that goes */
} tracer;

static rx_py_binding *binding_at(const rx_py_module *m, const rx_py_scope *scope, uint32_t token) {
    return rx_py_is_variable(m, token) ? rx_py_lookup(scope, rx_py_text(m, token)) : NULL;
}

static rx_py_range *kept(const tracer *t, rx_py_range range) {
    return rx_arena_copy(t->scratch, &range, 1, sizeof range);
}

/* The opener of the literal that `range` is or names; 0 if there is none. */
static uint32_t literal_of(const tracer *t, rx_py_range range) {
    const rx_py_module *m = t->m;
    for (size_t hops = 0; range.end == range.start + 1 && hops < RX_MAX_CONSTANT_HOPS; hops++) {
        const rx_py_binding *binding = binding_at(m, t->scope, range.start);
        if (!binding) {
            return 0;
        }
        uintptr_t key = (uintptr_t)binding;
        const rx_py_range *latest = rx_text_map_get(&t->latest, RX_BYTES_OF(key));
        range = latest ? *latest : binding->assigned;
    }
    uint32_t opener = range.start + rx_py_is(m, range.start, "dict");
    return opener < range.end && rx_py_is_kind(m, opener, RX_PY_OPEN) &&
                   rx_py_next(m, opener) == range.end
               ? opener
               : 0;
}

static bool is_member(const rx_py_module *m, rx_py_range item) {
    return item.start + 2 < item.end &&
           (rx_py_is(m, item.start + 1, ":") || rx_py_is(m, item.start + 1, "="));
}

static const rx_py_range *member_of(tracer *t, uint32_t opener, rx_text key) {
    rx_py_module *m = t->m;
    rx_text_map *members = rx_text_map_get(&t->members, RX_BYTES_OF(opener));
    if (!members) {
        members = RX_NEW(t->scratch, rx_text_map);
        rx_text_map_put(t->scratch, &t->members, RX_BYTES_OF(opener), members);
        rx_py_range rest = rx_py_inside(m, opener);
        for (rx_py_range item; rx_py_take_item(m, &rest, &item);) {
            if (is_member(m, item)) {
                rx_text_map_put(t->scratch, members, rx_py_word(m, item.start),
                                kept(t, (rx_py_range){item.start + 2, item.end}));
            }
        }
    }
    return rx_text_map_get(members, key);
}

/* The string that stands alone or first within the brackets; NULL data if there is none. */
static rx_text key_in(const rx_py_module *m, uint32_t opener) {
    bool is_plain = rx_py_is_kind(m, opener + 1, RX_PY_STRING) &&
                    (rx_py_is(m, opener + 2, ",") || rx_py_is_kind(m, opener + 2, RX_PY_CLOSE));
    return is_plain ? rx_py_word(m, opener + 1) : (rx_text){0};
}

static bool is_assignment(const rx_py_module *m, uint32_t token) {
    rx_text text = rx_py_text(m, token);
    return text.length == 2 ? text.data[1] == '=' && rx_byte_is_among(*text.data, "+|-*")
                            : rx_py_is(m, token, "=");
}

static bool calls_changing_method(const rx_py_module *m, uint32_t dot) {
    return rx_py_is(m, dot, ".") && rx_py_is(m, dot + 2, "(") &&
           RX_TEXT_IS_ANY(rx_py_text(m, dot + 1), "append", "extend", "insert", "add", "update",
                          "setdefault", "pop", "popitem", "remove", "clear");
}

/* Follows the subscripts from `at` to `end` as far as they are known. Unless a method is called on
 * what they lead to, the last is the member that is set. */
static void note_change(tracer *t, uint32_t opener, uint32_t at, uint32_t end) {
    rx_py_module *m = t->m;
    bool is_call = rx_py_is(m, end, ".");
    for (; opener && at < end; at = rx_py_next(m, at)) {
        rx_text key = key_in(m, at);
        const rx_py_range *member = key.data ? member_of(t, opener, key) : NULL;
        if (!member || (!is_call && rx_py_next(m, at) == end)) {
            rx_mark_changed(&m->changes, opener, key);
            return;
        }
        opener = literal_of(t, *member);
    }
    if (opener) {
        bool has_key = is_call && RX_TEXT_IS_ANY(rx_py_text(m, end + 1), "setdefault", "pop");
        rx_mark_changed(&m->changes, opener, has_key ? key_in(m, end + 2) : (rx_text){0});
    }
}

static void find_change(tracer *t, uint32_t name) {
    rx_py_module *m = t->m;
    uint32_t end = name + 1;
    while (rx_py_is(m, end, "[")) {
        end = rx_py_next(m, end);
    }
    bool is_set = end > name + 1 ? is_assignment(m, end) || rx_py_is(m, name - 1, "del")
                                 : is_assignment(m, end) && !rx_py_is(m, end, "=");
    bool is_passed = end == name + 1 &&
                     (rx_py_is(m, name - 1, "(") || rx_py_is(m, name - 1, ",")) &&
                     (rx_py_is(m, end, ")") || rx_py_is(m, end, ","));
    if (is_set || calls_changing_method(m, end)) {
        note_change(t, literal_of(t, (rx_py_range){name, name + 1}), name + 1, end);
    } else if (is_passed) {
        /* An empty list is given to a function to be filled. */
        uint32_t opener = literal_of(t, (rx_py_range){name, end});
        if (opener && rx_py_is(m, opener + 1, "]")) {
            rx_mark_changed(&m->changes, opener, (rx_text){0});
        }
    }
}

static void find_changes(tracer *t, rx_py_range range) {
    const rx_py_module *m = t->m;
    for (uint32_t at = range.start; at < range.end; at++) {
        if (rx_py_is_variable(m, at)) {
            find_change(t, at);
        }
    }
    uint32_t equals = rx_py_find(m, range, "=");
    bool assigns =
        equals < range.end && (equals == range.start + 1 || rx_py_is(m, range.start + 1, ":"));
    uintptr_t binding = assigns ? (uintptr_t)binding_at(m, t->scope, range.start) : 0;
    if (binding) {
        rx_text_map_put(t->scratch, &t->latest, RX_BYTES_OF(binding),
                        kept(t, (rx_py_range){equals + 1, range.end}));
    }
}

static void follow_tools(tracer *t, const rx_py_scope *scope, rx_py_range range, size_t depth) {
    const rx_py_module *m = t->m;
    if (range.start >= range.end || depth > RX_MAX_CONSTANT_HOPS || t->is_followed[range.start] ||
        rx_py_next(m, range.start) != range.end || rx_is_changed(&m->changes, range.start)) {
        return;
    }
    t->is_followed[range.start] = true;
    if (rx_py_is_variable(m, range.start)) {
        const rx_py_binding *constant = rx_py_constant(m, scope, range.start);
        follow_tools(t, &m->top, constant ? constant->assigned : (rx_py_range){0}, depth + 1);
    } else if (RX_TEXT_IS_ANY(rx_py_text(m, range.start), "[", "(")) {
        rx_py_range rest = rx_py_inside(m, range.start);
        for (rx_py_range item; rx_py_take_item(m, &rest, &item);) {
            follow_tools(t, scope, item, depth + 1);
        }
    }
}

static void follow_request(tracer *t, uint32_t opener) {
    const rx_py_module *m = t->m;
    bool has_model = false;
    bool has_input = false;
    rx_py_range tools = {0};
    rx_py_range rest = rx_py_inside(m, opener);
    for (rx_py_range item; rx_py_take_item(m, &rest, &item);) {
        rx_text key = is_member(m, item) ? rx_py_word(m, item.start) : rx_text_of("");
        has_model = has_model || rx_text_is(key, "model");
        has_input = has_input || RX_TEXT_IS_ANY(key, "messages", "input");
        if (RX_TEXT_IS_ANY(key, "tools", "functions") &&
            !rx_is_replaced(&m->changes, opener, key, false)) {
            tools = (rx_py_range){item.start + 2, item.end};
        }
    }
    if (has_model && has_input) {
        follow_tools(t, t->scope, tools, 0);
        t->starts_tools[tools.start] |= t->is_followed[tools.start];
    }
}

static void follow_requests(tracer *t, rx_py_range range) {
    for (uint32_t at = range.start; at < range.end; at++) {
        if (rx_py_is_kind(t->m, at, RX_PY_OPEN)) {
            follow_request(t, at);
        }
    }
}

/* Marks the constant that `name` may be, and those that it is made of. */
static void mark_unseen_use(const tracer *t, const rx_py_scope *scope, uint32_t name,
                            size_t depth) {
    rx_py_module *m = t->m;
    const rx_py_binding *constant = rx_py_is_variable(m, name) && !rx_py_is(m, name + 1, "=")
                                        ? rx_py_constant(m, scope, name)
                                        : NULL;
    if (!constant || m->has_unseen_use[constant->assigned.start] || depth > RX_MAX_DOCUMENT_DEPTH) {
        return;
    }
    for (uint32_t at = constant->assigned.start; at < constant->assigned.end; at++) {
        if (t->starts_tools[at]) {
            at = rx_py_next(m, at) - 1;
        } else {
            m->has_unseen_use[at] = true;
            mark_unseen_use(t, &m->top, at, depth + 1);
        }
    }
}

static void find_unseen_uses(tracer *t, rx_py_range range) {
    rx_py_module *m = t->m;
    bool lists_exports = rx_py_is(m, range.start, "__all__");
    for (uint32_t at = range.start + rx_py_is(m, range.start + 1, ":"); at < range.end; at++) {
        bool is_only_shown =
            rx_py_is(m, at - 1, "(") && RX_TEXT_IS_ANY(rx_py_text(m, at - 2), "len", "print");
        if (lists_exports && rx_py_is_kind(m, at, RX_PY_STRING)) {
            const rx_py_binding *exported = rx_py_lookup(&m->top, rx_py_word(m, at));
            rx_py_range value = exported ? exported->assigned : (rx_py_range){0};
            for (uint32_t i = value.start; i < value.end && !m->has_unseen_use[i]; i++) {
                m->has_unseen_use[i] = true;
                mark_unseen_use(t, &m->top, i, 0);
            }
        } else if (!t->is_followed[at] && !is_only_shown) {
            mark_unseen_use(t, t->scope, at, 0);
        }
    }
}

static void trace(tracer *t, void (*step)(tracer *, rx_py_range)) {
    for (size_t i = 0; i < t->m->statements.count; i++) {
        t->scope = t->m->statements.items[i].scope;
        step(t, t->m->statements.items[i].range);
    }
}

void rx_py_find_uses(rx_py_module *m) {
    rx_arena scratch = {0};
    tracer t = {.m = m, .scratch = &scratch};
    m->changes.arena = m->arena;
    m->has_unseen_use = RX_NEW_ARRAY(m->arena, bool, m->tokens.count);
    trace(&t, find_changes);
    rx_arena_free(&scratch);
    /* Only the file being read has its requests looked at. */
    if (m->code == m->code->base->current &&
        (rx_text_contains(m->source, "tools") || rx_text_contains(m->source, "functions"))) {
        t.is_followed = RX_NEW_ARRAY(&scratch, bool, m->tokens.count);
        t.starts_tools = RX_NEW_ARRAY(&scratch, bool, m->tokens.count);
        trace(&t, follow_requests);
        trace(&t, find_unseen_uses);
        rx_arena_free(&scratch);
    }
}
