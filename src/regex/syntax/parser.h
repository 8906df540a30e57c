/* What the files of the parser share. After the first error the parser stands at the end of its
 * input, so every loop ends and callers need not check. */
#ifndef RX_REGEX_SYNTAX_PARSER_H
#define RX_REGEX_SYNTAX_PARSER_H

#include "regex/syntax/parse.h"

#define RX_END_OF_PATTERN UINT32_MAX

/* In UTF-8, bytes from here on start a character of several. */
enum { RX_FIRST_LEAD_BYTE = 0xC0 };

/* A flag or a setting that is on, and for which the reader has sets of its own. */
typedef struct rx_variant {
    rx_text prefix; /* of the names of those sets */
    const struct rx_variant *earlier;
} rx_variant;

/* What holds up to the end of the current group. */
typedef struct {
    bool ignore_case, multiline, dot_all, verbose, swap_greed, crlf, ascii, bytes, duplicate_names;
    bool blank_classes; /* spaces and tabs in a class are passed over */
    bool no_capture, in_lookaround, resets_branches;
    const rx_variant *variants;
} rx_modes;

typedef struct {
    rx_text name;        /* NULL data if it has none */
    const rx_node *node; /* NULL until the group is closed */
} rx_capture;

typedef RX_VECTOR(rx_capture) rx_captures;

typedef struct {
    rx_arena *arena;
    const rx_reader *reader;
    const rx_named_set *never_emitted; /* of the reader; may be NULL */
    rx_symbols symbols;
    size_t at;
    rx_modes modes;
    bool quoting;     /* between \Q and \E */
    bool has_content; /* something other than flags has been read */
    bool respelled;   /* the symbols are a class that was spelled out */
    unsigned depth;
    size_t settings_end;  /* where the settings that open the pattern end */
    rx_captures captures; /* opened so far */
    size_t last_capture;  /* the number of the latest; a branch reset takes it back */
    /* A reference can depend on later groups. A first pass that meets one asks for a second. */
    const rx_captures *all_captures;
    bool needs_all_captures;
    const rx_modes *overall_modes; /* set by flags that also hold for what came before them */
    rx_syntax_error error;
    size_t unclosed_posix; /* if not 0, no ":]" comes after this symbol */
} rx_parser;

static inline uint32_t rx_peek_at(const rx_parser *parser, size_t ahead) {
    size_t at = parser->at + ahead;
    return at < parser->symbols.count ? parser->symbols.items[at].code_point : RX_END_OF_PATTERN;
}

static inline uint32_t rx_peek(const rx_parser *parser) {
    return rx_peek_at(parser, 0);
}

static inline bool rx_at_end(const rx_parser *parser) {
    return parser->at >= parser->symbols.count;
}

static inline uint32_t rx_take(rx_parser *parser) {
    uint32_t character = rx_peek(parser);
    parser->at += !rx_at_end(parser);
    return character;
}

static inline bool rx_eat(rx_parser *parser, uint32_t character) {
    bool found = rx_peek(parser) == character;
    parser->at += found;
    return found;
}

/* parser.c: the cursor. `start` is always an index into the symbols. */
bool rx_eat_text(rx_parser *parser, const char *text);
/* Takes the text up to `closer`, and `closer` too. If there is none, does not move. */
bool rx_take_until(rx_parser *parser, uint32_t closer, rx_text *text);
/* Skips white space and comments if the verbose flag is on. */
void rx_skip_verbose(rx_parser *parser);
rx_span rx_span_from(const rx_parser *parser, size_t start);
rx_node *rx_node_from(rx_parser *parser, size_t start, rx_node_kind kind, rx_construct construct);
/* Records an error on the symbols from `start` to the cursor, and returns an empty node. */
rx_node *rx_fail(rx_parser *parser, size_t start, rx_construct construct, const char *reason);
rx_node *rx_fail_on(rx_parser *parser, rx_span span, rx_construct construct, const char *reason);
/* Fails if `depth` is beyond what we, or the dialect, can nest. */
void rx_check_depth(rx_parser *parser, size_t start, unsigned depth);

/* Takes decimal digits. The value stops growing at a billion. */
bool rx_take_number(rx_parser *parser, uint32_t *number);
/* Whether `node` was written starting with `text`. */
bool rx_written_as(const rx_parser *parser, const rx_node *node, rx_text text);

/* characters.c: sets under the current modes. */
void rx_switch_variant(rx_parser *parser, rx_modes *modes, rx_text prefix, bool on);
/* NULL if the reader has no such set. */
const rx_named_set *rx_named_set_in_force(const rx_parser *parser, const char *name);
rx_set rx_named_members(const rx_parser *parser, const char *name, rx_set fallback);
rx_set rx_apply_case(rx_parser *parser, rx_set set);
rx_set rx_negate(rx_parser *parser, rx_set set);
/* Not yet folded: it may be the end of a range. */
rx_node *rx_character_node(rx_parser *parser, size_t start, rx_construct construct,
                           uint32_t code_point);
rx_node *rx_class_node(rx_parser *parser, size_t start, rx_construct construct, rx_set set,
                       bool negated);
rx_node *rx_dot_node(rx_parser *parser, size_t start);
/* NULL for RX_ASSERT_IGNORED. */
rx_node *rx_assertion_node(rx_parser *parser, size_t start, rx_assertion assertion);
/* Applies the modes to a set that stands outside any class. */
rx_node *rx_finish_set(rx_parser *parser, rx_node *node);

/* Each of these starts at its construct. NULL means that the dialect passes over it. */
const rx_node *rx_parse_choice(rx_parser *parser);
rx_node *rx_parse_escape(rx_parser *parser, bool in_class);
rx_node *rx_parse_class(rx_parser *parser);
rx_node *rx_parse_brackets(rx_parser *parser, bool nested);
rx_node *rx_parse_group(rx_parser *parser);
/* Inside \Q…\E, takes a character; NULL, and ends the quotation, at \E. */
rx_node *rx_parse_quoted(rx_parser *parser);
/* NULL, without moving, if no POSIX class is here. */
rx_node *rx_parse_posix(rx_parser *parser);
/* The same outside a class, where it is a word boundary or an error. */
rx_node *rx_parse_outer_posix(rx_parser *parser);
bool rx_at_quantifier(rx_parser *parser);
/* Passes over white space, comments and empty quotations, as far as the dialect has them. */
void rx_skip_ignored(rx_parser *parser);
/* Passes over \E and \Q\E, and says whether there was one. */
bool rx_skip_empty_quotes(rx_parser *parser, bool in_class);
/* Replaces the last of `items` by its repeat. False, without moving, if no quantifier is here. */
bool rx_parse_quantifier(rx_parser *parser, rx_nodes *items);

/* These continue a construct that began at `start`. */
rx_node *rx_parse_property(rx_parser *parser, size_t start, bool negated);
/* Reads flags up to and including ':' or ')', and says whether it was ':'. */
bool rx_parse_flags(rx_parser *parser, size_t start, rx_modes *modes, bool *opaque);
/* Parses up to the closing parenthesis under `modes`, which end there. */
rx_node *rx_parse_body(rx_parser *parser, size_t start, rx_construct construct, rx_group_kind kind,
                       rx_modes modes);
/* The longest opener here, or NULL. Moves past it, or past the parenthesis alone. */
const rx_opener *rx_take_opener(rx_parser *parser);
rx_node *rx_parse_conditional(rx_parser *parser, size_t start, rx_opener_kind kind);
/* A verb, a callout or a setting. */
rx_node *rx_parse_directive(rx_parser *parser, size_t start, const rx_opener *opener);
/* Numbers a new group. `name` has NULL data if there is none. */
void rx_open_capture(rx_parser *parser, rx_text name);
/* Reads the name of a new group up to `closer`, and numbers the group. */
void rx_open_named_capture(rx_parser *parser, size_t start, uint32_t closer);
/* NULL if the digits here are no reference. */
rx_node *rx_parse_numbered_reference(rx_parser *parser, size_t start, rx_reference_style style);
rx_node *rx_parse_named_reference(rx_parser *parser, size_t start, uint32_t closer,
                                  bool must_be_closed);
/* A name, a number or a signed number, up to `closer`. */
rx_node *rx_parse_reference(rx_parser *parser, size_t start, uint32_t closer, bool is_call);
/* The same, already taken. NULL if it refers to no group. */
rx_node *rx_reference_to(rx_parser *parser, size_t start, rx_text target, bool is_call);
bool rx_any_is_named(const rx_captures *captures);
bool rx_pattern_has_names(rx_parser *parser);

/* These work on the finished tree. */
/* Fails on look-behinds and recursions that the dialect refuses. */
void rx_check_structure(rx_parser *parser, const rx_node *root);
/* Fails if the dialect finds the pattern too large, or may. */
void rx_check_size(rx_parser *parser, const rx_node *root);

/* What the two files that read escapes share. A function that tries a form returns whether it
 * fits; a refusal fits. */
typedef struct {
    rx_parser *parser;
    size_t start; /* the backslash */
    uint32_t letter;
    bool in_class;
    rx_node *node; /* the result; NULL if the dialect passes over the escape */
} rx_escape;

/* These three set the result, and return true. */
bool rx_yield(rx_escape *e, rx_node *node);
bool rx_yield_character(rx_escape *e, uint32_t code_point);
bool rx_refuse(rx_escape *e, const char *reason);

/* Whether the next character is in the set that `form` names. */
bool rx_next_is_in_set(const rx_escape *e, const rx_escape_form *form);
/* False, without moving, for a form that gives no character by its code. */
bool rx_try_code_form(rx_escape *e, const rx_escape_form *form);

#endif
