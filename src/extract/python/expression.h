/* An expression anywhere in a project, and what is left of it once its names are followed. */
#ifndef RX_EXTRACT_PYTHON_EXPRESSION_H
#define RX_EXTRACT_PYTHON_EXPRESSION_H

#include "extract/model/draft.h"
#include "extract/python/imports.h"

typedef struct {
    rx_py_module *m;
    const rx_py_scope *scope;
    rx_py_range range;                           /* may be empty */
    const struct rx_py_type_argument *arguments; /* of the generic class or alias around it */
} rx_py_expression;

typedef struct rx_py_type_argument {
    rx_text parameter;
    rx_py_expression value; /* empty for any type */
    const struct rx_py_type_argument *next;
} rx_py_type_argument;

typedef RX_VECTOR(rx_py_expression) rx_py_expressions;

typedef enum {
    RX_PY_FORM_OTHER,
    RX_PY_FORM_NAME,
    RX_PY_FORM_CALL,
    RX_PY_FORM_SUBSCRIPT,
} rx_py_form_kind;

typedef struct {
    rx_py_form_kind kind;
    rx_py_expression whole;
    rx_py_target head; /* the dotted name that it starts with; unresolved for other forms */
    uint32_t opener;   /* of a call or a subscript */
} rx_py_form;

static inline rx_py_expression rx_py_part(rx_py_expression e, uint32_t start, uint32_t end) {
    e.range = (rx_py_range){start, end};
    return e;
}

static inline bool rx_py_is_empty(rx_py_expression e) {
    return e.range.start >= e.range.end;
}

rx_code_place rx_py_place(rx_py_expression e);
/* Drops parentheses, and follows type arguments and the names that are assigned once. A head that
 * is another name for something is followed too. */
rx_py_form rx_py_form_of(rx_py_expression e);
/* The same for a type, which may be in quotes. */
rx_py_form rx_py_type_form_of(rx_py_expression e);
/* The value of a name that one statement assigns; otherwise empty. */
rx_py_expression rx_py_assigned(rx_py_target target);

/* What stands between the commas within the brackets at `opener`, which is a token of `e`. */
rx_py_expressions rx_py_items(rx_arena *arena, rx_py_expression e, uint32_t opener);
/* As rx_py_argument, for a call. */
rx_py_expression rx_py_argument_of(rx_py_form call, const char *keyword, int position);

/* The statement that opens a class or a function. */
const rx_py_statement *rx_py_header(const rx_py_module *m, const rx_py_scope *defined);
/* The expressions after their `@`, from the innermost. */
rx_py_expressions rx_py_decorators(rx_arena *arena, rx_py_module *m, const rx_py_scope *defined);
/* The index of the statement after its body. */
size_t rx_py_body_end(const rx_py_module *m, const rx_py_scope *defined);

#endif
