/* The points at which the parser and the automata let a fault of one engine step in. A profile
 * picks faults, and src/regex/quirks has the model of each. */
#ifndef RX_REGEX_SYNTAX_QUIRK_H
#define RX_REGEX_SYNTAX_QUIRK_H

#include "regex/syntax/parser.h"

struct rx_bounded;
struct rx_builder;
struct rx_pool;
struct rx_term;

typedef rx_set rx_members_hook(rx_parser *parser, rx_node *class_node, rx_set members);
typedef rx_node *rx_set_hook(rx_parser *parser, rx_node *set);
typedef const rx_node *rx_tree_hook(rx_parser *parser, const rx_node *root);
typedef const rx_node *rx_build_hook(struct rx_builder *builder, const rx_node *root);

/* A fault sets only the hooks that it needs. */
typedef struct {
    /* While parsing. */
    const rx_node *(*parse_pattern)(rx_parser *parser); /* in place of the whole parser */
    rx_node *(*parse_class)(rx_parser *parser);
    rx_members_hook *range_members, *class_members; /* before any negation */
    rx_set_hook *finish_set;                        /* not for a single character */
    const char *(*refuse_behind)(const rx_node *body);

    /* On the finished tree. A node is unsound, and becomes opaque, if what the engine makes of it
     * depends on the details of its optimizer. */
    rx_tree_hook *change_tree, *change_search, *find_unsound;
    rx_node_test *is_unsound;

    /* While building the language. */
    rx_build_hook *before_build;
    const struct rx_term *(*build)(struct rx_builder *builder, const rx_node *root);
    rx_set (*build_set)(rx_arena *arena, rx_set members); /* not for plain ASCII */
    const struct rx_term *(*build_choice)(struct rx_pool *pool, const struct rx_term *choice);
    /* For alternatives of which the first has the opening quote and the last the closing one. */
    const rx_node *(*split_quotes)(rx_arena *arena, const rx_node *choice);
    void (*after_build)(const struct rx_builder *builder, const rx_node *root,
                        struct rx_bounded *texts, bool quoted);
    /* A node at which the fault may let more through than `build` does; NULL if there is none. */
    const rx_node *(*find_doubtful)(rx_arena *arena, uint32_t max_safe_count, const rx_node *root);
} rx_quirk;

extern const rx_quirk rx_quirks[RX_FAULT_COUNT];

/* Removes the first of `faults`, which has one. */
static inline const rx_quirk *rx_take_quirk(rx_faults *faults) {
    const rx_quirk *first = &rx_quirks[__builtin_ctzll(*faults)];
    *faults &= *faults - 1;
    return first;
}

/* Runs a block for each of `faults` that has `hook`, in the order of rx_fault. */
#define RX_FOR_EACH_QUIRK(quirk, faults, hook)                                                     \
    for (rx_faults rest = (faults); rest;)                                                         \
        for (const rx_quirk *(quirk) = rx_take_quirk(&rest); (quirk) && (quirk)->hook;             \
             (quirk) = NULL)

#endif
