/* The one model of a grammar, whether it was written in Lark, in EBNF or as a structural tag. A
 * reader makes one for what the author meant, and one for what each backend takes the text for. */
#ifndef RX_GRAMMAR_GRAMMAR_H
#define RX_GRAMMAR_GRAMMAR_H

#include "base/text_map.h"
#include "base/unicode/set.h"
#include "dialect/context.h"
#include "document/value.h"
#include "regex/syntax/ast.h"
#include "result/finding.h"

#define RX_NO_RULE UINT32_MAX

/* The bytes `span` of the decoded text of the scalar `value`. For a list or a map, it is empty. */
typedef struct {
    const rx_value *value;
    rx_span span;
} rx_grammar_place;

typedef enum {
    RX_EXPRESSION_TEXT,   /* which may be empty */
    RX_EXPRESSION_SET,    /* one character */
    RX_EXPRESSION_REGEX,  /* the whole matches of the pattern `text` */
    RX_EXPRESSION_SCHEMA, /* a JSON document */
    RX_EXPRESSION_TOKEN,  /* the special token of the name `text` */
    RX_EXPRESSION_RULE,
    RX_EXPRESSION_SEQUENCE,
    RX_EXPRESSION_CHOICE, /* without children it has no text */
    RX_EXPRESSION_REPEAT,
    /* Whatever stands below these two is regular: no schema, no token and no recursion. */
    RX_EXPRESSION_AND,
    RX_EXPRESSION_NOT,
    RX_EXPRESSION_UNKNOWN, /* its texts are not modelled; children may hold its parts */
} rx_expression_kind;

typedef struct rx_expression rx_expression;
typedef RX_VECTOR(rx_expression *) rx_expressions;

/* Expressions form trees no higher than RX_MAX_GRAMMAR_HEIGHT. What is used twice is a rule. */
struct rx_expression {
    rx_expression_kind kind;
    rx_grammar_place place;
    rx_text text; /* of a reference, the name */
    rx_set set;
    rx_expressions children;
    uint32_t min, max; /* `max` may be RX_UNBOUNDED */
    uint32_t rule;     /* an index into the rules */

    /* Of a regex: its first `flags_length` bytes, as in "(?i)", stand for flags that are written
     * elsewhere. The others are the bytes `place`. */
    rx_context context;
    uint32_t flags_length;
    /* Of a schema. Its offsets count in the text of `place.value`, unless it is that value. */
    const rx_value *schema;
    bool is_implied; /* a regex or a schema that the author did not write as one */

    /* A clause for the caret: why it is UNKNOWN, or why a backend reads it otherwise than it was
     * meant. Each may be NULL. */
    const char *fault, *fault_help;
};

typedef struct {
    rx_text name;           /* the author's, so that it is the same in every reading */
    rx_grammar_place place; /* of the name */
    rx_expression *body;
    bool is_terminal; /* it is regular, and nothing is ignored within it */
    bool is_lazy;     /* a terminal that ends at its first match */
    bool is_implied;  /* a reader made it up */
} rx_grammar_rule;

/* Text that may stand between terminals. Outside a terminal rule, each leaf is a terminal. */
typedef struct {
    rx_expression *texts; /* NULL for none; regular */
    bool is_once;         /* in each gap */
    bool at_start, at_end, before_schemas;
} rx_ignored_text;

typedef struct {
    RX_VECTOR(rx_grammar_rule) rules;
    uint32_t start;
    rx_ignored_text ignored;
    /* Of the terminals that may come next, one that can take the next byte always does, and no
     * choice is taken back. One that is lazy or ignored wins when it matches. */
    bool has_greedy_lexer;
    const char *lexer_help; /* what avoids its losses; NULL for the usual advice */
    bool compiles_unused;   /* a regex or a schema counts even where the start never leads */

    /* Private. */
    rx_text_map by_name;
    const bool *is_reached; /* NULL until it is finished */
    uint32_t kinds;         /* a bit for each kind of expression that it then has */
} rx_grammar;

/* Why a text is not read as a grammar. `help` may be NULL. */
typedef struct {
    rx_grammar_place place;
    const char *reason, *help;
} rx_grammar_error;

/* The finding has its rule, severity and words. */
typedef struct {
    rx_grammar_place place;
    rx_finding finding;
} rx_grammar_finding;

typedef RX_VECTOR(rx_grammar_finding) rx_grammar_findings;

typedef enum {
    RX_GRAMMAR_READ,
    RX_GRAMMAR_REFUSED,
    RX_GRAMMAR_UNREAD, /* rxcompat gave up; the backend may well take it */
} rx_grammar_status;

/* What one reader makes of one text. */
typedef struct {
    rx_grammar_status status;
    rx_grammar grammar;           /* if it is read */
    rx_grammar_error error;       /* otherwise */
    rx_grammar_findings findings; /* that only this reader can know of */
} rx_grammar_reading;

/* Everything lives in `arena`. */
rx_expression *rx_expression_new(rx_arena *arena, rx_expression_kind kind, rx_grammar_place place);
rx_expression *rx_expression_of_text(rx_arena *arena, rx_text text, rx_grammar_place place);
/* A sequence, a choice or an AND. Of one child, it is that child. */
rx_expression *rx_expression_of_list(rx_arena *arena, rx_expression_kind kind,
                                     rx_expressions children, rx_grammar_place place);
rx_expression *rx_expression_of_repeat(rx_arena *arena, rx_expression *body, uint32_t min,
                                       uint32_t max, rx_grammar_place place);
rx_expression *rx_expression_of_rule(rx_arena *arena, const rx_grammar *grammar, uint32_t rule,
                                     rx_grammar_place place);
/* Appends those of `kind` within `root`, in text order. References are not followed. */
void rx_expression_list(rx_arena *arena, rx_expression *root, rx_expression_kind kind,
                        rx_expressions *found);

/* Returns its index. From then on its name means this rule. */
uint32_t rx_grammar_add_rule(rx_arena *arena, rx_grammar *grammar, rx_grammar_rule rule);
/* RX_NO_RULE if there is none. */
uint32_t rx_grammar_find_rule(const rx_grammar *grammar, rx_text name);
/* Moves the rules of `inner` into `outer`, with `prefix` before their names, and returns the index
 * of its start. What `inner` ignores is left to the caller. */
uint32_t rx_grammar_embed(rx_arena *arena, rx_grammar *outer, rx_grammar *inner,
                          const char *prefix);
/* Call once no rule changes any more. It makes the next two quick. */
void rx_grammar_finish(rx_arena *arena, rx_grammar *grammar);
/* For each rule, whether the start or the ignored text leads to it. */
const bool *rx_reachable_rules(rx_arena *arena, const rx_grammar *grammar);
/* The expressions of `kind` in those rules, or with `also_unused` in all, and in what is ignored.
 */
rx_expressions rx_grammar_list(rx_arena *arena, const rx_grammar *grammar, rx_expression_kind kind,
                               bool also_unused);

#endif
