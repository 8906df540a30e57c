/* What the files that turn a tree into a term share. */
#ifndef RX_REGEX_AUTOMATA_BUILDER_H
#define RX_REGEX_AUTOMATA_BUILDER_H

#include "dialect/handling.h"
#include "regex/automata/search.h"

typedef struct rx_builder {
    rx_pool *pool;
    const rx_semantics *semantics;
    bool in_large_repeat;
    bool has_bytes; /* some set of the tree is `of_bytes` */

    /* What building came across. */
    const rx_node *opaque; /* the first node that no term can express */
    bool needs_escapes;    /* a set holds a character that JSON must escape */
    bool takes_quote, takes_spaces, has_assertions, sees_surrogates;
} rx_builder;

/* Every text that `node` can match in some way. */
const rx_term *rx_build(rx_builder *builder, const rx_node *node);

/* The members that a set keeps under the builder's semantics. */
rx_set rx_build_members(rx_builder *builder, const rx_node *node);
const rx_term *rx_build_assertion(rx_pool *pool, rx_assertion assertion, rx_set set);
/* An atomic group or a possessive repeat. */
const rx_term *rx_build_atomic(rx_builder *builder, const rx_node *node);
/* A term for rx_term_threads, which keeps the order in which matches are tried. */
const rx_term *rx_build_ordered(rx_builder *builder, const rx_node *node);
/* Notes that `node` cannot be expressed, and returns a stand-in. */
const rx_term *rx_build_opaque(rx_builder *builder, const rx_node *node);

/* The texts that hold a match of `term`, or with `whole` are one. Anchors at the edges are
 * resolved, so that ^a$ and a become the same term. */
const rx_term *rx_build_match(rx_pool *pool, const rx_term *term, bool whole);
/* Whether the repeat is above the `max_safe_count` of `semantics`. */
bool rx_is_large_repeat(const rx_semantics *semantics, const rx_node *repeat);

#endif
