/* What an expression is known to stand for without running it, across the files of a project. */
#ifndef RX_EXTRACT_JAVASCRIPT_TERMS_H
#define RX_EXTRACT_JAVASCRIPT_TERMS_H

#include "extract/javascript/module.h"
#include "extract/javascript/value.h"

typedef enum {
    RX_TERM_UNKNOWN,
    RX_TERM_UNDEFINED,
    RX_TERM_SCALAR,
    RX_TERM_REGEX,
    RX_TERM_LIST,
    RX_TERM_OBJECT,
    RX_TERM_FUNCTION,
    RX_TERM_NAMESPACE, /* of a file of the project */
    RX_TERM_LIBRARY,   /* Zod, or a function or a namespace of it */
    RX_TERM_TYPE,      /* a Zod schema */
    RX_TERM_EXPORTED,  /* what toJSONSchema or zodToJsonSchema makes of one */
} rx_js_term_kind;

typedef struct rx_js_term rx_js_term;

/* One call of a function of the project. */
typedef struct rx_js_frame {
    rx_js_range function;
    const struct rx_js_frame *outer; /* the call in which the function was made */
    rx_text_map arguments;           /* by the token of a parameter's name */
} rx_js_frame;

typedef struct {
    rx_js_module *module;
    const rx_js_frame *frame; /* NULL outside a call */
} rx_js_scope;

/* A member of an object or an item of a list. It is worked out when it is first asked for, as a
 * getter may name what is still being defined. */
typedef struct rx_js_member {
    rx_draft *key; /* NULL in a list */
    rx_js_term *value;
    /* Without a value, it is the expression `range`, or what `change` makes of `original`. */
    rx_js_scope scope;
    rx_js_range range;
    struct rx_js_member *original;
    rx_js_term *(*change)(rx_arena *, rx_js_term *);
} rx_js_member;

/* Terms do not change once they are made, and one expression in one scope gives one term. */
struct rx_js_term {
    rx_js_term_kind kind;
    rx_code_place place;
    rx_draft *scalar;      /* also the source of a regex */
    const rx_value *flags; /* of a regex; may be NULL */

    RX_VECTOR(rx_js_member *) members;
    rx_text_map by_key; /* to a position in `members` */
    bool is_open;       /* an object that may have more members */
    bool is_doubtful;   /* one that may lack some of its members, which are unknown */

    rx_js_scope scope; /* of a function, a namespace or an object literal */
    uint32_t token;    /* the parameters of a function, or the opener of that literal */

    rx_text name;         /* in the library; empty for the library itself */
    unsigned release;     /* of Zod */
    bool coerces, is_iso; /* it is in z.coerce or z.iso */

    const struct rx_zod *type;
    rx_js_term *source, *options; /* of what is exported; `options` may be NULL */
    /* Of the function of z.lazy, `source` is its result once that is asked for. */
};

typedef struct {
    rx_js_term **items;
    size_t count;
} rx_js_arguments;

/* Start with the first two. */
typedef struct {
    rx_arena *arena;    /* for terms and drafts */
    rx_arena *lasting;  /* for texts and literals, which the models point to */
    bool expects_third; /* Zod 3, where nothing tells the version */
    rx_text_map results, imports;
    rx_text_map used; /* see rx_js_note_used */
    size_t depth, steps;
    size_t refusals; /* how often a limit or a cycle has made something unknown */
} rx_js_evaluator;

/* terms.c */

rx_js_term *rx_js_new_term(rx_arena *arena, rx_js_term_kind kind, rx_code_place place);
rx_js_term *rx_js_unknown(rx_js_evaluator *e, rx_code_place place);
rx_js_term *rx_js_scalar(rx_js_evaluator *e, rx_draft *draft);
/* NULL unless `term`, which may be NULL, is a scalar of `kind`. */
rx_draft *rx_js_scalar_of(const rx_js_term *term, rx_value_kind kind);
bool rx_js_is_term(const rx_js_term *term, rx_js_term_kind kind);
/* NULL past the last. */
rx_js_term *rx_js_argument(rx_js_arguments arguments, size_t index);

/* Counts steps and depth against their limits. After true, lower `depth` again. */
bool rx_js_enter(rx_js_evaluator *e);
bool rx_js_can_spend(rx_js_evaluator *e, size_t steps);

/* For a term that is being made. A key that is there already keeps its position. */
void rx_js_put_member(rx_js_evaluator *e, rx_js_term *collection, rx_js_member *member);
void rx_js_put_value(rx_js_evaluator *e, rx_js_term *collection, rx_draft *key, rx_js_term *value);
/* As `...other` in an object. What an unknown object may replace becomes unknown. */
void rx_js_spread(rx_js_evaluator *e, rx_js_term *object, const rx_js_term *other);
rx_js_member *rx_js_member_named(const rx_js_term *object, rx_text key);

/* Remembers that the expression at `token` has gone into a Zod type or a tool. */
void rx_js_note_used(rx_js_evaluator *e, const rx_js_module *module, uint32_t token);
bool rx_js_is_used(const rx_js_evaluator *e, const rx_js_module *module, uint32_t token);

/* expression.c. None gives NULL, unless it says so. */

rx_js_term *rx_js_evaluate(rx_js_evaluator *e, rx_js_scope scope, rx_js_range range);
rx_js_term *rx_js_member_value(rx_js_evaluator *e, rx_js_member *member);
/* NULL if `object`, which may be NULL, is not known to have it. */
rx_js_term *rx_js_get(rx_js_evaluator *e, const rx_js_term *object, const char *key);
/* The items of the list in parentheses at `opener`. From a spread on, they are unknown. */
rx_js_arguments rx_js_arguments_at(rx_js_evaluator *e, rx_js_scope scope, uint32_t opener);
/* As JSON; unknown as a whole if any part is. */
rx_draft *rx_js_json_of(rx_js_evaluator *e, const rx_js_term *term);

/* literals.c */

/* The literal at `*at`, which moves past it; NULL if none starts there. */
rx_js_term *rx_js_literal_at(rx_js_evaluator *e, rx_js_scope scope, uint32_t *at);
/* `operation` is one of + - * /. */
rx_js_term *rx_js_compute(rx_js_evaluator *e, char operation, const rx_js_term *left,
                          const rx_js_term *right);
rx_js_term *rx_js_new_regexp(rx_js_evaluator *e, rx_js_arguments arguments, rx_code_place place);
/* The object of `enum E { … }`, or of what tsc makes of it; NULL if `name` declares neither. */
rx_js_term *rx_js_enum_at(rx_js_evaluator *e, rx_js_scope scope, uint32_t name);

/* names.c */

rx_js_term *rx_js_name_at(rx_js_evaluator *e, rx_js_scope scope, uint32_t name);
/* The module that the string at `specifier` names. */
rx_js_term *rx_js_import(rx_js_evaluator *e, rx_js_module *from, uint32_t specifier);
/* A member of a namespace or of the library. */
rx_js_term *rx_js_export_of(rx_js_evaluator *e, const rx_js_term *module, rx_text name,
                            rx_code_place place);

/* functions.c */

/* NULL unless a function starts at `start`. */
rx_js_term *rx_js_function_at(rx_js_evaluator *e, rx_js_scope scope, uint32_t start);
/* The first token of the parameter `index`; 0 if there is none. */
uint32_t rx_js_parameter(const rx_js_term *function, size_t index);
/* The tokens from its parameters to the end of its body. */
rx_js_range rx_js_function_extent(const rx_js_term *function);
/* The scope of its body in one call. */
rx_js_scope rx_js_bind(rx_js_evaluator *e, const rx_js_term *function, rx_js_arguments arguments);
/* Unknown unless the body is an expression, or declares constants and returns one. */
rx_js_term *rx_js_call(rx_js_evaluator *e, const rx_js_term *function, rx_js_arguments arguments,
                       rx_code_place place);
/* What the block at `opener` returns, on the same terms; empty otherwise. */
rx_js_range rx_js_returned(const rx_js_module *module, uint32_t opener);

#endif
