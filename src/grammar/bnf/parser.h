/* What the parts of the reader of EBNF and GBNF share. While it parses, each body and each group is
 * a choice of sequences, however few their children, as the limits of a backend count groups. */
#ifndef RX_GRAMMAR_BNF_PARSER_H
#define RX_GRAMMAR_BNF_PARSER_H

#include <setjmp.h>

#include "dialect/bnf_rules.h"
#include "grammar/grammar.h"

#define RX_BNF_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define RX_BNF_LINE_ENDS "\r\n"

typedef RX_VECTOR(char) rx_bnf_bytes;

/* A refusal by a later stage, which sees only the last rule of each name. */
typedef struct {
    uint32_t rule;
    bool only_if_used;
    rx_grammar_error error;
} rx_bnf_late_refusal;

typedef struct {
    rx_arena *arena;
    rx_arena scratch; /* of the groups, and of all that the reading does not keep */
    const rx_value *string;
    rx_text text;
    const uint32_t *origins;   /* for each byte of `text` and its end, that in `string`; or NULL */
    const rx_dialect *backend; /* NULL for what was meant */
    const rx_bnf_rules *rules;
    size_t at;
    size_t item_end; /* of what was taken last, before any white space */
    uint32_t depth;
    rx_text_map heads; /* the names that start a definition; only for what was meant */
    rx_text_map seen;  /* the names so far */
    uint64_t rules_made;
    rx_expressions unlisted; /* references that are in no body */
    RX_VECTOR(rx_bnf_late_refusal) late;
    rx_grammar_reading reading;
    jmp_buf stop;
} rx_bnf_parser;

/* Reads `text`, which is that of `string` unless there are `origins`. */
rx_grammar_reading rx_parse_bnf(rx_arena *arena, const rx_value *string, rx_text text,
                                const uint32_t *origins, const rx_dialect *backend);

/* scan.c */
rx_grammar_place rx_bnf_place(const rx_bnf_parser *p, size_t start, size_t end);
__attribute__((noreturn)) void rx_bnf_stop(rx_bnf_parser *p, rx_grammar_status status,
                                           rx_grammar_error error);
__attribute__((noreturn)) void rx_bnf_refuse(rx_bnf_parser *p, size_t start, size_t end,
                                             const char *reason, const char *help);
/* Refuses at the next character. */
__attribute__((noreturn)) void rx_bnf_refuse_here(rx_bnf_parser *p, const char *reason,
                                                  const char *help);
void rx_bnf_refuse_late(rx_bnf_parser *p, bool only_if_used, rx_grammar_error error);
static inline char rx_bnf_peek(const rx_bnf_parser *p) {
    return rx_byte_at(p->text, p->at);
}
bool rx_bnf_has_at(const rx_bnf_parser *p, size_t at, const char *wanted);
bool rx_bnf_take(rx_bnf_parser *p, const char *wanted);
/* The offset after the white space and comments at `at`. */
size_t rx_bnf_after_space(const rx_bnf_parser *p, size_t at, bool crosses_lines);
/* Passes line breaks too, if they are free or within a group. */
void rx_bnf_skip_space(rx_bnf_parser *p);
/* The name that starts at `at`; empty if none does. */
rx_text rx_bnf_name_at(const rx_bnf_parser *p, size_t at);
/* Whether no later rule has its name. */
static inline bool rx_bnf_is_kept(const rx_grammar *grammar, size_t rule) {
    return rx_grammar_find_rule(grammar, grammar->rules.items[rule].name) == rule;
}
bool rx_bnf_is_listed(rx_text name, rx_strings names);
/* Counts the group that opens here. The caller lowers `depth` again. */
void rx_bnf_enter(rx_bnf_parser *p);
/* From `start` to here. */
rx_expression *rx_bnf_unknown(rx_bnf_parser *p, size_t start, const char *why);
void rx_bnf_add_bytes(rx_arena *arena, rx_bnf_bytes *bytes, rx_text text);

/* leaves.c: each takes the item that starts here. */
rx_expression *rx_bnf_string(rx_bnf_parser *p);
rx_expression *rx_bnf_class(rx_bnf_parser *p);
rx_expression *rx_bnf_dot(rx_bnf_parser *p);
rx_expression *rx_bnf_token(rx_bnf_parser *p);

/* repeats.c: `item` with the operators that follow it. It was written from `start`, and stands for
 * `size` rules of a backend that writes repeats out. */
rx_expression *rx_bnf_repeats(rx_bnf_parser *p, rx_expression *item, size_t start, uint64_t size);
/* Whether such a backend is left with nothing for it. */
bool rx_bnf_is_void(const rx_expression *item);

/* macros.c: takes the call of the macro `name`, which starts here. */
rx_expression *rx_bnf_macro(rx_bnf_parser *p, rx_text name);

/* attributes.c */
typedef struct {
    size_t end;          /* after the bracket; where they would start, if there are none */
    const char *refusal; /* each NULL if there is none */
    const char *unknown;
} rx_bnf_attributes;

rx_bnf_attributes rx_bnf_attributes_at(const rx_bnf_parser *p, size_t at);

/* loops.c: refuses what comes round without taking text. It needs the groups. */
void rx_bnf_check_loops(rx_bnf_parser *p);

/* faults.c: the first is given the `ranges` of a class as written, and changes them. The others
 * need bodies without their groups. */
void rx_bnf_add_class_faults(rx_bnf_parser *p, rx_expression *class, rx_sets ranges,
                             bool is_negated);
void rx_bnf_add_rule_faults(rx_bnf_parser *p);
void rx_bnf_check_counted_cycles(rx_bnf_parser *p);

/* as_lark.c: what follows from a rewriting as Lark. The first two are given a leaf as it was
 * meant, written from `start` to here. The last needs bodies without their groups. */
rx_expression *rx_bnf_string_as_lark(rx_bnf_parser *p, rx_expression *string, size_t start);
rx_expression *rx_bnf_class_as_lark(rx_bnf_parser *p, rx_expression *class, size_t start);
void rx_bnf_rules_as_lark(rx_bnf_parser *p);

#endif
