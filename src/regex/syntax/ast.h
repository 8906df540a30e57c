/* The tree that every dialect is parsed into. It follows the text and simplifies nothing, but
 * leaves out what a dialect passes over, such as comments. */
#ifndef RX_REGEX_SYNTAX_AST_H
#define RX_REGEX_SYNTAX_AST_H

#include "dialect/reader.h"

#define RX_UNBOUNDED UINT32_MAX

/* In a set of bytes, one beyond ASCII is the surrogate at this distance above it. */
enum { RX_BYTE_BASE = 0xDC00 };

typedef enum {
    RX_NODE_EMPTY,
    RX_NODE_SET,
    RX_NODE_ASSERTION,
    RX_NODE_SEQUENCE,
    RX_NODE_CHOICE,
    RX_NODE_REPEAT,
    RX_NODE_GROUP,
    RX_NODE_OPAQUE, /* valid, but beyond what an automaton can say */
} rx_node_kind;

/* What was written, as a user would name it. */
typedef enum {
    RX_CONSTRUCT_OTHER,
    RX_CONSTRUCT_LITERAL,
    RX_CONSTRUCT_ESCAPE,
    RX_CONSTRUCT_DOT,
    RX_CONSTRUCT_DIGIT,
    RX_CONSTRUCT_WORD,
    RX_CONSTRUCT_SPACE,
    RX_CONSTRUCT_CLASS,
    RX_CONSTRUCT_POSIX_CLASS,
    RX_CONSTRUCT_SET_OPERATION,
    RX_CONSTRUCT_PROPERTY,
    RX_CONSTRUCT_ANCHOR,
    RX_CONSTRUCT_BOUNDARY,
    RX_CONSTRUCT_BRACE,
    RX_CONSTRUCT_QUANTIFIER,
    RX_CONSTRUCT_ATOMIC,
    RX_CONSTRUCT_GROUP,
    RX_CONSTRUCT_NAMED_GROUP,
    RX_CONSTRUCT_FLAGS,
    RX_CONSTRUCT_LOOKAROUND,
    RX_CONSTRUCT_BACKREFERENCE,
    RX_CONSTRUCT_COUNT,
} rx_construct;

typedef enum { RX_GREEDY, RX_LAZY, RX_POSSESSIVE } rx_greed;

typedef enum {
    RX_GROUP_PLAIN,
    RX_GROUP_CAPTURE,
    RX_GROUP_ATOMIC,
    RX_GROUP_AHEAD,
    RX_GROUP_BEHIND,
} rx_group_kind;

typedef struct rx_node rx_node;
typedef RX_VECTOR(const rx_node *) rx_nodes;

struct rx_node {
    rx_node_kind kind;
    rx_construct construct;
    rx_span span;
    rx_span mark; /* the operator alone: a quantifier, an opener, the first bar; else the span */
    /* One for a repeat or a group. A class lists its items, which only explain its set. */
    rx_nodes children;
    uint32_t height;

    /* The members of a set; for an assertion, the word characters or line ends that it tests. */
    rx_set set;
    rx_set refused_in_parts; /* left out of it, as they pass only within one token */
    bool is_character;       /* the set was written as the one character `code_point` */
    bool folded;             /* case was ignored */
    bool of_bytes;           /* it matches one byte of UTF-8 */
    uint32_t code_point;
    rx_assertion assertion;
    uint32_t min, max;
    rx_greed greed;
    bool braced; /* the counts were written in braces */
    rx_group_kind group;
    bool negated;       /* of a look-around or a class */
    bool is_complement; /* a shorthand such as \D */
    bool is_marker;     /* like a flag or a verb, it matches no text and takes no quantifier */
    bool is_call;       /* an opaque node that matches the group `referent` anew */
    uint32_t referent;  /* the number of the group that is referred to; 0 is the whole pattern */
    const char *fault;  /* how the engine misreads this, if the tree cannot show it */
    const char *fault_help; /* what avoids that; NULL for the usual advice */
    bool is_doubtful;       /* that fault may do more than the tree shows */
    /* For the printer: how to write a leaf, an opener or a quantifier. The parser leaves it NULL.
     */
    const char *spelling;
};

/* All zero. To copy it is several times faster than the loop that compilers zero a node with. */
extern const rx_node rx_blank_node;

/* Lengths in characters. `max` may be RX_UNBOUNDED. */
typedef struct {
    uint32_t min, max;
} rx_width;

rx_node *rx_node_new(rx_arena *arena, rx_node_kind kind, rx_construct construct, rx_span span);
rx_node *rx_node_of_set(rx_arena *arena, rx_set members, rx_span span);
/* A sequence or a choice, of a list of nodes or of two. */
rx_node *rx_node_of_list(rx_arena *arena, rx_node_kind kind, rx_span span, rx_nodes children);
rx_node *rx_node_of_pair(rx_arena *arena, rx_node_kind kind, rx_span span, const rx_node *first,
                         const rx_node *second);
/* These two have the span of `body`. `fault` may be NULL. */
rx_node *rx_node_of_repeat(rx_arena *arena, const rx_node *body, uint32_t min, uint32_t max);
rx_node *rx_node_of_group(rx_arena *arena, rx_construct construct, const rx_node *body,
                          const char *fault);
void rx_nodes_add(rx_arena *arena, rx_nodes *nodes, rx_nodes added);
/* The node takes over the list itself. */
void rx_node_set_children(rx_node *parent, rx_nodes children);
void rx_node_adopt(rx_arena *arena, rx_node *parent, const rx_node *child);
/* The maximum of a repeat, or without one, its minimum. */
uint32_t rx_node_largest_count(const rx_node *repeat);
rx_width rx_node_width(const rx_node *node);
/* The width of `parent` up to its child `index`, from that of the `earlier` children. */
rx_width rx_width_with(const rx_node *parent, size_t index, rx_width earlier, rx_width child);
static inline bool rx_node_is_group(const rx_node *node, rx_group_kind kind) {
    return node->kind == RX_NODE_GROUP && node->group == kind;
}
static inline bool rx_node_asserts(const rx_node *node, rx_assertion assertion) {
    return node->kind == RX_NODE_ASSERTION && node->assertion == assertion;
}
/* An anchor for the end of the text, with or without a final newline. */
bool rx_node_is_text_end(const rx_node *node);
bool rx_node_is_lookaround(const rx_node *node);
/* Whether it is a group that matches just what its body does. */
bool rx_node_only_groups(const rx_node *node);
/* Such a group, or a sequence: it matches its children one after another. */
bool rx_node_is_series(const rx_node *node);
/* What is inside such groups. */
const rx_node *rx_node_ungrouped(const rx_node *node);
/* The children of `*node` if it is of `kind`; otherwise a list of it alone, which borrows `node`.
 */
rx_nodes rx_node_parts(const rx_node *const *node, rx_node_kind kind);
/* Whether a group also neither captures nor sets flags, as (?:…). */
bool rx_node_is_bare_group(const rx_node *node);
/* The lower case, if it is a set of just the two cases of an ASCII letter; otherwise 0. */
uint32_t rx_node_case_pair(const rx_node *node);

typedef bool rx_node_test(const rx_node *node);
typedef bool rx_node_test_with(const rx_node *node, const void *argument);
/* Anchors, boundaries and look-arounds. */
bool rx_node_is_assertion(const rx_node *node);
/* Atomic groups and possessive repeats. */
bool rx_node_is_atomic(const rx_node *node);
/* Whether `node` matches the empty text at a place where just the assertions that pass `holds` are
 * true. With NULL, none is. */
bool rx_node_matches_empty(const rx_node *node, rx_node_test *holds);
/* The first node in text order, parents first, that passes `test`; NULL if none does. The items
 * of classes are not visited. */
const rx_node *rx_node_find(const rx_node *root, rx_node_test *test);
const rx_node *rx_node_find_with(const rx_node *root, rx_node_test_with *test,
                                 const void *argument);
const rx_node *rx_node_find_construct(const rx_node *root, rx_construct construct);
/* Every node of `kind`, in the same order. */
rx_nodes rx_node_list(rx_arena *arena, const rx_node *root, rx_node_kind kind);
/* A copy of `node` with a list of children of its own: the same ones, or others. */
rx_node *rx_node_copy(rx_arena *arena, const rx_node *node);
rx_node *rx_node_with_children(rx_arena *arena, const rx_node *node, rx_nodes children);
/* A tree like `root`, with which it shares what has not changed. */
const rx_node *rx_node_replace(rx_arena *arena, const rx_node *root, const rx_node *old,
                               const rx_node *replacement);
/* The same, with an opaque node for `part`. */
const rx_node *rx_node_make_opaque(rx_arena *arena, const rx_node *root, const rx_node *part);
/* Appends the items that `node` matches one after another, as engines see them. Plain groups and
 * x{1} are opened; x{0} and flags are left out. A repeat of assertions alone counts as at most one.
 */
void rx_flatten(rx_arena *arena, const rx_node *node, rx_nodes *items);

#endif
