/* What the files that read Lark share. A text becomes tokens, then a document, then a grammar. The
 * first fault ends the reading, by a jump out of them all, so they allocate from arenas alone.
 */
#ifndef RX_GRAMMAR_LARK_READER_H
#define RX_GRAMMAR_LARK_READER_H

#include <setjmp.h>

#include "dialect/lark_rules.h"
#include "grammar/grammar.h"

#define RX_LARK_LOWER "abcdefghijklmnopqrstuvwxyz"
#define RX_LARK_UPPER "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define RX_LARK_NAME_BYTES RX_LARK_LOWER RX_LARK_UPPER RX_DIGITS "_-"

typedef enum {
    RX_LARK_END,
    RX_LARK_NEWLINE,
    RX_LARK_SIGN,      /* punctuation */
    RX_LARK_DIRECTIVE, /* with `json` if it takes a value */
    RX_LARK_WORD,
    RX_LARK_NUMBER,
    RX_LARK_STRING,
    RX_LARK_PATTERN,
    RX_LARK_SPECIAL,
    RX_LARK_AT_NAME,
} rx_lark_token_kind;

typedef struct {
    rx_lark_token_kind kind;
    rx_span span;
    /* Of a string, decoded; of a pattern, between the slashes; of a directive, without its value.
     */
    rx_text text;
    rx_text flags;
    const rx_value *json;
} rx_lark_token;

typedef enum {
    RX_LARK_TEXT,
    RX_LARK_RANGE,
    RX_LARK_REGEX,
    RX_LARK_IMPORTED, /* a regex of ours */
    RX_LARK_SUBSTRINGS,
    RX_LARK_NAME,
    RX_LARK_SEQUENCE,
    RX_LARK_CHOICE,
    RX_LARK_AND,
    RX_LARK_NOT,
    RX_LARK_REPEAT,
    RX_LARK_UNMODELLED, /* `fault` says why */
    /* The rest cannot stand in a terminal. */
    RX_LARK_CONDITION,
    RX_LARK_SCHEMA,
    RX_LARK_TOKEN,
    RX_LARK_NESTED,
    RX_LARK_OTHER_GRAMMAR,
} rx_lark_node_kind;

typedef struct rx_lark_node rx_lark_node;
typedef struct rx_lark_document rx_lark_document;
typedef RX_VECTOR(rx_lark_node *) rx_lark_nodes;

struct rx_lark_node {
    rx_lark_node_kind kind;
    rx_span span;
    rx_text text, flags;
    rx_text last; /* of a range */
    int64_t min, max;
    rx_lark_nodes children;
    uint32_t height;
    bool has_argument, uses_parameter;
    const rx_value *json;
    rx_lark_document *nested;
    const char *fault, *fault_help;
};

typedef struct {
    rx_text name;
    rx_span span;
    rx_lark_node *body;
    bool is_terminal, is_imported, is_parametric;

    rx_lark_node *marker; /* of stop= or suffix= */
    bool is_lazy, is_stop, has_capture, has_stop_capture, has_temperature;
    bool has_max_tokens, has_max_chars, has_zero_limit;

    /* Worked out once the document is whole. */
    uint32_t rule;
    bool is_reached;
    bool is_regular; /* a terminal that leads only to such terminals, and not to itself */
    const rx_lark_node *trigger; /* what the backend searches free text for, in a lazy rule */
    bool is_dispatched;          /* the start took it apart, so it is not compiled as it stands */
} rx_lark_definition;

struct rx_lark_document {
    rx_span span; /* of %lark; empty for the outermost */
    RX_VECTOR(rx_lark_definition *) definitions;
    rx_text_map by_name;
    rx_lark_nodes ignored;
    bool ignores_at_start, ignores_once, matches_bytes;
};

typedef struct rx_lark_reader {
    rx_arena *arena;   /* of the reading, and of every text */
    rx_arena *scratch; /* of the document */
    rx_arena token_arena;
    const rx_value *value;
    rx_text text;
    const rx_lark_rules *rules;
    bool is_meant;
    RX_VECTOR(rx_lark_token) tokens;
    size_t next;
    uint32_t depth;      /* as the backend counts it */
    uint32_t open_count; /* groups, grammars and conditions around the next token */
    /* For %lark, which puts statements within an expression. */
    rx_lark_document *(*parse_nested)(struct rx_lark_reader *in, rx_span span);
    rx_grammar_reading *reading;
    jmp_buf failed;
} rx_lark_reader;

/* These set the error of the reading, and do not return. `help` may be NULL. */
__attribute__((noreturn)) void rx_lark_refuse(rx_lark_reader *in, rx_span span, const char *reason,
                                              const char *help);
__attribute__((noreturn)) void rx_lark_give_up(rx_lark_reader *in, rx_span span,
                                               const char *reason);
/* Refuses the next token. */
__attribute__((noreturn)) void rx_lark_expected(rx_lark_reader *in, const char *wanted);
/* Refuses the word around `span` if the backend cuts it into several names. */
void rx_lark_check_word(rx_lark_reader *in, rx_span span);

/* Fills `tokens`, whose last is the end. */
void rx_lark_split(rx_lark_reader *in);
/* The string whose quote is at `start`. */
rx_lark_token rx_lark_scan_string(rx_lark_reader *in, size_t start);
bool rx_lark_is_terminal_name(rx_text name);

const rx_lark_token *rx_lark_peek(const rx_lark_reader *in, size_t ahead);
/* Whether that token is this sign or directive. */
bool rx_lark_sees(const rx_lark_reader *in, size_t ahead, const char *sign);
bool rx_lark_takes(rx_lark_reader *in, const char *sign);
void rx_lark_expect(rx_lark_reader *in, const char *sign);
const rx_lark_token *rx_lark_expect_kind(rx_lark_reader *in, rx_lark_token_kind kind,
                                         const char *wanted);
/* A whole number from `least` to `most`. */
int64_t rx_lark_expect_integer(rx_lark_reader *in, int64_t least, int64_t most);
/* From `start` to the end of the last token taken. */
rx_span rx_lark_span_from(const rx_lark_reader *in, uint32_t start);
/* Counts one more level of recursion, which the caller takes back. */
void rx_lark_open(rx_lark_reader *in);

/* Up to the end, or with the `span` of a %lark up to its closing brace. */
rx_lark_document *rx_lark_parse_document(rx_lark_reader *in, rx_span span);
rx_lark_node *rx_lark_parse_choice(rx_lark_reader *in, bool is_grouped);
/* A string, a regex, a name or the like, without a quantifier. */
rx_lark_node *rx_lark_parse_value(rx_lark_reader *in);
rx_lark_node *rx_lark_new_node(rx_lark_reader *in, rx_lark_node_kind kind, rx_span span);
/* After the opening bracket. */
void rx_lark_parse_attributes(rx_lark_reader *in, rx_lark_definition *rule);
/* What follows :: and %if. Each returns whether it depends on the parameter of its rule. */
bool rx_lark_parse_argument(rx_lark_reader *in);
bool rx_lark_parse_condition(rx_lark_reader *in);

/* The regex for a terminal of the module `common`, or NULL. */
const char *rx_lark_common_regex(rx_text name);
/* Why the value of %regex has the wrong members, or NULL. */
const char *rx_lark_substrings_shape_fault(const rx_value *json);

/* Appends the nodes of `kind` within `root`, which may be NULL. */
void rx_lark_list(rx_arena *arena, rx_lark_node *root, rx_lark_node_kind kind,
                  rx_lark_nodes *found);
/* Sets `is_reached` and `is_regular`, and refuses the rings and chains that the backend cannot
 * follow. */
void rx_lark_resolve(rx_lark_reader *in, rx_lark_document *document, rx_lark_definition *start);
/* Whether a backend that `dispatches_lazy_rules` takes this body. `known` starts empty, and keeps
 * what is learned of the names of `document`. */
bool rx_lark_is_flat(rx_lark_reader *in, const rx_lark_document *document, const rx_lark_node *body,
                     rx_text_map *known);
/* For a backend that `dispatches_lazy_rules`. Refuses the lazy rules that it does not take, and
 * returns whether it makes the start into a search for triggers. */
bool rx_lark_check_lazy_rules(rx_lark_reader *in, const rx_lark_document *document,
                              const rx_lark_definition *start);

/* Where a node stands, while it is made into an expression. */
typedef struct {
    rx_lark_reader *in;
    const rx_lark_document *document;
    const rx_lark_definition *definition; /* NULL in %ignore */
    bool is_compiled;                     /* or else the backend never sees its faults */
    const char *terminal;                 /* what it is within, if that must be regular */
} rx_lark_scope;

/* Refuses the grammar if the node is compiled. Otherwise its texts are unknown. */
rx_expression *rx_lark_reject(const rx_lark_scope *scope, const rx_lark_node *node,
                              const char *reason, const char *help);
rx_expression *rx_lark_unknown(const rx_lark_scope *scope, rx_span span, const char *fault);
/* A string, a range, a regex or a special token. */
rx_expression *rx_lark_build_literal(const rx_lark_scope *scope, const rx_lark_node *node);
rx_expression *rx_lark_build_substrings(const rx_lark_scope *scope, const rx_lark_node *node);
/* Fills the grammar of the reading. */
void rx_lark_build(rx_lark_reader *in, rx_lark_document *document);

#endif
