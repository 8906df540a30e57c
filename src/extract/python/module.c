/* Splits a module into statements, and notes every name that each binds. When in doubt a name
 * counts as bound again, which only makes a pattern not analysable. */
#include "extract/python/module.h"

#include <string.h>

#include "base/limits.h"
#include "base/memory.h"

enum { TAB_WIDTH = 8, LONGEST_PATH = 200, FEWEST_STATEMENTS = 32 };

typedef struct {
    rx_py_module *m;
    rx_py_scope *scope;
    size_t depth, indent;
} binder;

/* An indented binding is most often the fallback for a failed import, which it leaves in force. */
static rx_py_binding *bind_name(binder *b, rx_py_scope *scope, uint32_t token, const char *path) {
    rx_text name = rx_py_text(b->m, token);
    rx_py_binding *binding = rx_text_map_get(&scope->bindings, name);
    if (!binding) {
        binding = RX_NEW(b->m->arena, rx_py_binding);
        rx_text_map_put(b->m->arena, &scope->bindings, name, binding);
    }
    if (!binding->path || !b->indent) {
        binding->earlier_path = binding->path ? binding->path : path;
        binding->path = path;
        binding->since = token;
    }
    binding->count++;
    return binding;
}

static void bind_targets(binder *b, rx_py_scope *scope, rx_py_range targets) {
    const rx_py_module *m = b->m;
    for (uint32_t at = targets.start; at < targets.end; at++) {
        if (!rx_py_is_kind(m, at, RX_PY_NAME)) {
            continue;
        }
        if (rx_py_is_kind(m, at + 1, RX_PY_OPEN)) {
            at = rx_py_next(m, at + 1) - 1;
        } else if (rx_py_is_variable(m, at) && !rx_py_is(m, at + 1, ".")) {
            bind_name(b, scope, at, NULL);
        }
    }
}

/* It has room for one more byte. */
static char *join(const rx_py_module *m, const char *start, rx_py_range range) {
    size_t length = strnlen(start, LONGEST_PATH);
    size_t total = length;
    uint32_t end = range.start;
    for (; end < range.end && total < LONGEST_PATH; end++) {
        total += rx_py_text(m, end).length;
    }
    char *path = memcpy(RX_NEW_ARRAY(m->arena, char, total + 2), start, length);
    for (uint32_t at = range.start; at < end; at++) {
        rx_text part = rx_py_text(m, at);
        memcpy(path + length, part.data, part.length);
        length += part.length;
    }
    return path;
}

/* `prefix` is "" or a module and a dot. */
static void bind_imports(binder *b, const char *prefix, rx_py_range names) {
    rx_py_module *m = b->m;
    rx_py_range item;
    while (rx_py_take_item(m, &names, &item)) {
        uint32_t as = rx_py_find(m, item, "as");
        if (rx_py_is(m, item.start, "*") && m->star_imports.count < RX_MAX_STAR_IMPORTS) {
            RX_PUSH(m->arena, m->star_imports, prefix);
        } else if (as < item.end) {
            bind_name(b, b->scope, as + 1, join(m, prefix, (rx_py_range){item.start, as}));
        } else {
            bind_name(b, b->scope, item.start,
                      join(m, prefix, (rx_py_range){item.start, item.start + 1}));
        }
    }
}

static void bind_from_import(binder *b, rx_py_range range) {
    const rx_py_module *m = b->m;
    uint32_t import = rx_py_find(m, range, "import");
    char *module = join(m, "", (rx_py_range){range.start + 1, import});
    if (!rx_text_ends_with(rx_text_of(module), ".")) {
        module[strlen(module)] = '.';
    }
    bind_imports(b, module,
                 import < range.end && rx_py_is(m, import + 1, "(")
                     ? rx_py_inside(m, import + 1)
                     : (rx_py_range){import + 1, range.end});
}

static rx_py_scope *open_scope(binder *b, rx_py_range header) {
    const rx_py_module *m = b->m;
    if (b->depth == RX_MAX_DOCUMENT_DEPTH) {
        return NULL;
    }
    rx_py_scope *scope = RX_NEW(m->arena, rx_py_scope);
    *scope = (rx_py_scope){.parent = b->scope,
                           .name = rx_py_text(m, header.start + 1),
                           .indent = b->indent,
                           .header = m->statements.count,
                           .is_class = rx_py_is(m, header.start, "class")};
    rx_py_binding *binding = bind_name(b, b->scope, header.start + 1, NULL);
    binding->defines = scope;
    /* In `class A(A)`, the base is still what was imported. */
    binding->since = binding->since == header.start + 1 ? header.end : binding->since;
    uint32_t opener = rx_py_find(m, header, "(");
    if (!scope->is_class && opener < header.end) {
        rx_py_range rest = rx_py_inside(m, opener);
        for (rx_py_range item; rx_py_take_item(m, &rest, &item);) {
            bind_name(b, scope, item.start + rx_py_is_kind(m, item.start, RX_PY_OPERATOR), NULL);
        }
    }
    b->scope = scope;
    b->depth++;
    return scope;
}

static void bind_assignment(binder *b, rx_py_range range) {
    static const char *const updates[] = {"+=", "*=", "%=", "|=", "&=", "-=", "^=", NULL};
    const rx_py_module *m = b->m;
    uint32_t equals = rx_py_find(m, range, "=");
    rx_text second = rx_py_text(m, range.start + 1);
    if (second.length == 2 && rx_text_is_among(second, updates)) {
        bind_name(b, b->scope, range.start, NULL);
    } else if (equals < range.end && rx_py_is(m, range.start, "type") &&
               rx_py_is_kind(m, range.start + 1, RX_PY_NAME)) {
        rx_py_binding *alias = bind_name(b, b->scope, range.start + 1, NULL);
        alias->assigned = (rx_py_range){equals + 1, range.end};
        alias->alias_name = range.start + 1;
        return;
    } else if (equals < range.end && rx_py_is_kind(m, range.start, RX_PY_NAME) &&
               (equals == range.start + 1 || rx_py_is(m, range.start + 1, ":"))) {
        rx_py_binding *binding = bind_name(b, b->scope, range.start, NULL);
        binding->assigned = (rx_py_range){equals + 1, range.end};
        binding->is_field = equals > range.start + 1 &&
                            !RX_TEXT_IS_ANY(rx_py_text(m, rx_py_dotted_end(m, range.start + 2) - 1),
                                            "ClassVar", "Final", "TypeAlias");
        range.start = equals + 1;
        equals = rx_py_find(m, range, "=");
    }
    for (; equals < range.end; equals = rx_py_find(m, range, "=")) {
        bind_targets(b, b->scope, (rx_py_range){range.start, equals});
        range.start = equals + 1;
    }
}

/* The names of a lambda or a comprehension are put down to the scope around it. */
static void bind_within_expressions(binder *b, rx_py_range range) {
    static const char *const enders[] = {"in", ":", NULL};
    const rx_py_module *m = b->m;
    for (uint32_t at = range.start; at < range.end; at++) {
        if (rx_py_is(m, at + 1, ":=")) {
            bind_name(b, b->scope, at, NULL);
        } else if ((rx_py_is(m, at, "for") || rx_py_is(m, at, "lambda") || rx_py_is(m, at, "as")) &&
                   at + 1 < range.end && !rx_py_is(m, at + 1, ":")) {
            uint32_t end = rx_py_next(m, at + 1);
            while (!rx_py_is(m, at, "as") && end < range.end &&
                   !rx_text_is_among(rx_py_text(m, end), enders) &&
                   !rx_py_is_kind(m, end, RX_PY_CLOSE)) {
                end = rx_py_next(m, end);
            }
            bind_targets(b, b->scope, (rx_py_range){at + 1, end});
            at = end - 1;
        }
    }
}

static void add_statement(binder *b, rx_py_range range) {
    rx_py_module *m = b->m;
    rx_py_statement statement = {.range = range, .scope = b->scope, .indent = (uint32_t)b->indent};
    rx_py_range rest = {range.start + 1, range.end};
    if (rx_py_is(m, range.start, "import")) {
        bind_imports(b, "", rest);
    } else if (rx_py_is(m, range.start, "from")) {
        bind_from_import(b, range);
    } else if (rx_py_is(m, range.start, "def") || rx_py_is(m, range.start, "class")) {
        statement.opens = open_scope(b, range);
    } else if (rx_py_is(m, range.start, "global")) {
        bind_targets(b, &m->top, rest);
    } else if (rx_py_is(m, range.start, "case") && rx_py_is(m, range.end, ":")) {
        for (uint32_t at = rest.start; at < rest.end; at++) {
            bind_targets(b, b->scope, (rx_py_range){at, at + 1});
        }
    } else {
        bind_assignment(b, range);
        bind_within_expressions(b, range);
    }
    if (m->statements.count == m->statements.capacity) {
        m->statements.capacity = m->statements.capacity * 2 + FEWEST_STATEMENTS;
        m->statements.items =
            rx_realloc(m->statements.items, m->statements.capacity, sizeof statement);
    }
    m->statements.items[m->statements.count++] = statement;
}

static size_t indent_of(const rx_py_module *m, uint32_t token) {
    const char *text = m->source.data;
    size_t end = m->tokens.items[token].span.start;
    size_t at = end;
    while (at > 0 && (text[at - 1] == ' ' || text[at - 1] == '\t')) {
        at--;
    }
    size_t width = 0;
    for (; at < end; at++) {
        width += text[at] == '\t' ? TAB_WIDTH - width % TAB_WIDTH : 1;
    }
    return width;
}

static uint32_t statement_end(const rx_py_module *m, uint32_t start) {
    static const char *const compound[] = {"if",    "elif", "else",   "for",     "while",
                                           "try",   "with", "except", "finally", "def",
                                           "class", "case", NULL};
    bool is_header =
        rx_text_is_among(rx_py_text(m, start), compound) && !rx_py_is(m, start + 1, "=");
    uint32_t end = start;
    while (!rx_py_is_kind(m, end, RX_PY_NEWLINE) && !rx_py_is(m, end, ";") &&
           !(is_header && rx_py_is(m, end, ":"))) {
        end = rx_py_next(m, end);
    }
    return end;
}

void rx_py_read_statements(rx_py_module *m) {
    binder b = {.m = m, .scope = &m->top};
    for (uint32_t at = 0; at < m->tokens.count;) {
        if (at && !rx_py_is_kind(m, at - 1, RX_PY_NEWLINE)) {
            b.indent += rx_py_is(m, at - 1, ":");
        } else {
            b.indent = indent_of(m, at);
            for (; b.scope->parent && b.indent <= b.scope->indent; b.depth--) {
                b.scope = b.scope->parent;
            }
        }
        at += rx_py_is(m, at, "async");
        uint32_t end = statement_end(m, at);
        if (at < end) {
            add_statement(&b, (rx_py_range){at, end});
        }
        at = end + 1;
    }
}

rx_py_binding *rx_py_lookup(const rx_py_scope *scope, rx_text name) {
    for (const rx_py_scope *s = scope; s; s = s->parent) {
        rx_py_binding *binding = rx_text_map_get(&s->bindings, name);
        /* What is inside a method cannot see the names of its class. */
        if (binding && (s == scope || !s->is_class)) {
            return binding;
        }
    }
    return NULL;
}

rx_py_binding *rx_py_constant(const rx_py_module *m, const rx_py_scope *scope, uint32_t token) {
    rx_text name = rx_py_text(m, token);
    rx_py_binding *binding = rx_text_map_get(&m->top.bindings, name);
    return binding && binding->count == 1 && binding->assigned.start < binding->assigned.end &&
                   binding == rx_py_lookup(scope, name)
               ? binding
               : NULL;
}

const char *rx_py_imported_path(const rx_py_binding *binding, uint32_t token) {
    return !binding ? NULL : token < binding->since ? binding->earlier_path : binding->path;
}

/* That of `F` after `F = pydantic.Field`. */
static const char *aliased_path(const rx_py_module *m, const rx_py_binding *constant) {
    if (!constant || rx_py_dotted_end(m, constant->assigned.start) != constant->assigned.end) {
        return NULL;
    }
    uint32_t first = constant->assigned.start;
    const char *path = rx_py_imported_path(rx_py_lookup(&m->top, rx_py_text(m, first)), first);
    return path ? join(m, path, (rx_py_range){first + 1, constant->assigned.end}) : NULL;
}

rx_py_origin rx_py_origin_of(const rx_py_module *m, const rx_py_scope *scope, rx_py_range dotted) {
    const rx_py_binding *binding = rx_py_lookup(scope, rx_py_text(m, dotted.start));
    const char *path = rx_py_imported_path(binding, dotted.start);
    if (!binding) {
        path = join(m, "", dotted);
    } else if (path || (path = aliased_path(m, rx_py_constant(m, scope, dotted.start)))) {
        bool is_whole = dotted.end <= dotted.start + 1 && strlen(path) < LONGEST_PATH;
        path = is_whole ? path : join(m, path, (rx_py_range){dotted.start + 1, dotted.end});
    } else {
        path = "";
    }
    const char *dot = strrchr(path, '.');
    return (rx_py_origin){rx_text_of(path), rx_text_of(dot ? dot + 1 : path), !binding};
}

static bool is_within(rx_text path, const char *package) {
    size_t length = strlen(package);
    return path.length > length && rx_text_starts_with(path, package) && path.data[length] == '.';
}

bool rx_py_is_from(const rx_py_module *m, rx_py_origin origin, const char *package) {
    for (size_t i = 0; origin.is_unbound && i < m->star_imports.count; i++) {
        if (is_within(rx_text_of(m->star_imports.items[i]), package)) {
            return true;
        }
    }
    return is_within(origin.path, package);
}
