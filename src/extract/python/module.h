/* A Python file as statements, scopes and the names that they bind. No tree is built: an
 * expression is a range of tokens. */
#ifndef RX_EXTRACT_PYTHON_MODULE_H
#define RX_EXTRACT_PYTHON_MODULE_H

#include "base/text_map.h"
#include "document/value.h"
#include "extract/changes.h"
#include "extract/python/tokens.h"

/* The tokens [start, end). */
typedef struct {
    uint32_t start, end;
} rx_py_range;

typedef enum { RX_PY_ENGINE_UNSET, RX_PY_ENGINE_RUST, RX_PY_ENGINE_PYTHON } rx_py_engine;

typedef struct rx_py_scope {
    struct rx_py_scope *parent; /* NULL for the module */
    rx_text_map bindings;
    rx_text name;
    size_t indent;                    /* of its header */
    size_t header;                    /* the index of that among the statements */
    size_t end;                       /* and that after its body; 0 until rx_py_body_end is asked */
    struct rx_class_statements *body; /* likewise, for rx_py_class_body */
    bool is_class;
    /* Set by rx_py_find_models. */
    bool is_model;
    bool has_unseen_base;      /* one that is imported, and may be a model with any configuration */
    bool has_fields, is_plain; /* what its body and decorators say for and against a model */
    rx_py_engine engine;
} rx_py_scope;

/* What an expression is known to be. */
typedef struct {
    const rx_value *value;
    bool is_compiled;  /* by re.compile, from `value` */
    rx_py_range flags; /* given to re.compile; empty if none */
    size_t height;     /* of lists and maps inside one another */
    size_t size;       /* the values within it, shared ones counted each time */
} rx_py_result;

typedef struct {
    /* The dotted name that was imported, or NULL. Before token `since`, it was `earlier_path`. */
    const char *path, *earlier_path;
    uint32_t since;
    uint32_t count;                    /* of the places that bind the name */
    struct rx_py_target *followed;     /* where `path` leads; see imports.c */
    rx_py_range assigned;              /* empty unless bound by NAME = ... */
    const rx_py_scope *defines;        /* if bound by `class` or `def` */
    struct rx_py_evaluated *evaluated; /* see value.c */
    uint32_t alias_name;               /* the token after `type`, if that statement binds it */
    bool is_field;                     /* annotated, and not as a constant or an alias */
    bool is_in_python_re_model;        /* set by rx_py_find_models */
} rx_py_binding;

/* A simple statement, or the header of a compound one. */
typedef struct {
    rx_py_range range;
    rx_py_scope *scope;
    rx_py_scope *opens; /* for `class` and `def` */
    uint32_t indent;
    rx_py_engine engine; /* that it names itself; set by rx_py_find_models */
} rx_py_statement;

typedef struct {
    rx_arena *arena;
    rx_arena *values; /* for what is evaluated, but for constants; usually `arena` */
    struct rx_code_file *code;
    rx_text source;
    rx_py_tokens tokens;
    rx_py_scope top;
    RX_VECTOR(rx_py_statement) statements; /* on the heap */
    RX_VECTOR(const char *) star_imports;
    bool *is_nested;    /* by token: opens a literal that was read as part of another */
    size_t shared_size; /* of the large constants that names have brought in */
    /* Set by rx_py_find_uses. */
    rx_changes changes;
    bool *has_unseen_use; /* by token: part of a constant that is used outside any request */
    /* Each is made on demand by the file that it names. */
    rx_text_map quoted;              /* expression.c */
    struct rx_py_mentions *mentions; /* mentions.c */
    rx_text_map *rebuilt;            /* pydantic/alterations.c */
} rx_py_module;

/* Fills in the statements and scopes of a module that has its tokens. */
void rx_py_read_statements(rx_py_module *m);

/* These are asked of every token, so they are inline. A token out of range is empty. */
static inline rx_text rx_py_text(const rx_py_module *m, uint32_t token) {
    rx_span span = token < m->tokens.count ? m->tokens.items[token].span : (rx_span){0, 0};
    return (rx_text){m->source.data + span.start, span.end - span.start};
}

static inline bool rx_py_is(const rx_py_module *m, uint32_t token, const char *text) {
    if (__builtin_constant_p(strlen(text)) && strlen(text) == 1) {
        return token < m->tokens.count && m->tokens.items[token].sign == *text;
    }
    rx_text own = rx_py_text(m, token);
    return own.length == strlen(text) && memcmp(own.data, text, strlen(text)) == 0;
}

static inline bool rx_py_is_kind(const rx_py_module *m, uint32_t token, rx_py_token_kind kind) {
    return token < m->tokens.count && m->tokens.items[token].kind == kind;
}

/* The token after `token`, or after all that it opens. */
static inline uint32_t rx_py_next(const rx_py_module *m, uint32_t token) {
    return m->tokens.items[token].last + 1;
}

/* The first token spelled `text` outside brackets, or `range.end`. */
static inline uint32_t rx_py_find(const rx_py_module *m, rx_py_range range, const char *text) {
    uint32_t at = range.start;
    while (at < range.end && !rx_py_is(m, at, text)) {
        at = rx_py_next(m, at);
    }
    return at < range.end ? at : range.end;
}

/* Whether `token` is a name that does not follow a dot. */
static inline bool rx_py_is_variable(const rx_py_module *m, uint32_t token) {
    return rx_py_is_kind(m, token, RX_PY_NAME) && !rx_py_is(m, token - 1, ".");
}

static inline rx_py_range rx_py_inside(const rx_py_module *m, uint32_t opener) {
    return (rx_py_range){opener + 1, m->tokens.items[opener].last};
}

/* The token after the dotted name that starts at `token`. */
static inline uint32_t rx_py_dotted_end(const rx_py_module *m, uint32_t token) {
    uint32_t end = token + 1;
    while (rx_py_is(m, end, ".") && rx_py_is_kind(m, end + 1, RX_PY_NAME)) {
        end += 2;
    }
    return end;
}

/* Moves what comes before the next comma of `*rest` to `*item`. False if nothing is left. */
bool rx_py_take_item(const rx_py_module *m, rx_py_range *rest, rx_py_range *item);
/* The text of a string token between its quotes, undecoded, or that of any other token. */
rx_text rx_py_word(const rx_py_module *m, uint32_t token);
/* An argument of the call whose bracket is `opener`; empty if absent. `position` may be -1. */
rx_py_range rx_py_argument(const rx_py_module *m, uint32_t opener, const char *keyword,
                           int position);

/* NULL if the file never binds the name. */
rx_py_binding *rx_py_lookup(const rx_py_scope *scope, rx_text name);
/* The dotted name that the binding, which may be NULL, is imported as at `token`; or NULL. That of
 * a relative import starts with its dots. */
const char *rx_py_imported_path(const rx_py_binding *binding, uint32_t token);
/* The binding of a name that is assigned once, at module level; otherwise NULL. */
rx_py_binding *rx_py_constant(const rx_py_module *m, const rx_py_scope *scope, uint32_t token);

/* Where a dotted name comes from. */
typedef struct {
    rx_text path; /* with imports and aliases written out; empty if the file defines it */
    rx_text name; /* the last part of `path` */
    bool is_unbound;
} rx_py_origin;

rx_py_origin rx_py_origin_of(const rx_py_module *m, const rx_py_scope *scope, rx_py_range dotted);
/* Whether it is imported from `package`, or may be through `import *`. */
bool rx_py_is_from(const rx_py_module *m, rx_py_origin origin, const char *package);

#endif
