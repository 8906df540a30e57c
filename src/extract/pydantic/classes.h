/* What kind of class a Python class is to Pydantic, and what it inherits from. */
#ifndef RX_EXTRACT_PYDANTIC_CLASSES_H
#define RX_EXTRACT_PYDANTIC_CLASSES_H

#include "extract/python/expression.h"

/* A later one wins over an earlier one. */
typedef enum {
    RX_CLASS_PLAIN,
    RX_CLASS_DATACLASS,
    RX_CLASS_NAMED_TUPLE,
    RX_CLASS_TYPED_DICT,
    RX_CLASS_ENUM,
    RX_CLASS_MODEL,
    RX_CLASS_ROOT_MODEL,
} rx_class_kind;

/* One class statement, with what its type parameters stand for. */
typedef struct {
    rx_py_module *m;
    const rx_py_scope *scope;
    const rx_py_type_argument *arguments;
} rx_class_part;

typedef RX_VECTOR(rx_class_part) rx_class_parts;

typedef struct {
    rx_class_kind kind;
    /* Each ends with the class itself. Of several bases, the first has the last word on fields, and
     * the last on the configuration. */
    rx_class_parts by_fields, by_config;
    rx_code_place unseen_base; /* without a file if all are seen */
    rx_py_expression root;     /* the T of RootModel[T]; may be empty */
    bool is_pydantic_1, is_settings, is_string_enum;
    bool is_pydantic_dataclass;
    bool is_component;    /* of a framework, such as a retriever: its fields are settings */
    rx_py_form tool_base; /* the BaseTool that it derives from; else of kind RX_PY_FORM_OTHER */
} rx_py_class;

rx_py_class rx_py_class_at(rx_arena *arena, rx_class_part part);
/* What the parameters of a generic class stand for, given those `arguments`, which may be none. */
const rx_py_type_argument *rx_py_class_arguments(rx_arena *arena, rx_py_module *m,
                                                 const rx_py_scope *scope,
                                                 rx_py_expressions arguments);
/* The same for an alias, whose `type` statement has its name at the token `name`, or that has none
 * if that is 0. */
const rx_py_type_argument *rx_py_alias_arguments(rx_arena *arena, rx_py_expression value,
                                                 uint32_t name, rx_py_expressions arguments);
/* The bases and keywords in its header. */
rx_py_expressions rx_py_bases(rx_arena *arena, rx_class_part part);
/* Its `dataclass` decorator; of kind RX_PY_FORM_OTHER if it has none. */
rx_py_form rx_py_dataclass_decorator(rx_arena *arena, rx_class_part part);

typedef struct {
    const rx_py_statement *statement;
    bool is_conditional; /* it may or may not be run */
} rx_class_statement;

typedef struct rx_class_statements {
    rx_class_statement *items;
    size_t count, capacity;
} rx_class_statements;

/* Those directly in its body, but for the branches that Pydantic 2 does not take at run time. */
rx_class_statements rx_py_class_body(rx_class_part part);

#endif
