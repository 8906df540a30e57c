/* The engines that must all read a printed pattern alike. A spelling is tried on their readers, so
 * that nothing which prints needs to know a dialect. */
#ifndef RX_REGEX_SYNTAX_PRINT_TARGETS_H
#define RX_REGEX_SYNTAX_PRINT_TARGETS_H

#include "base/text_map.h"
#include "regex/syntax/ast.h"

/* The readers of one engine, of which the rest of the pattern decides which is used. */
typedef RX_VECTOR(const rx_reader *) rx_readers;

typedef struct {
    RX_VECTOR(rx_readers) engines; /* the author's comes first */
    rx_set universe;               /* the characters that matter */
    rx_set slack;                  /* those that a set may lack for any engine but the author's */
    bool keeps_non_ascii;          /* visible characters beyond ASCII need no escape */
    bool only_captures;            /* one of them has no group that does not capture */
    /* What the readers have made of each spelling, so `engines` must not change once one is tried.
     */
    rx_arena *arena;
    rx_text_map *trees;
} rx_print_targets;

/* Targets of one engine, which has just `reader`. They go on using `arena`. */
rx_print_targets rx_print_targets_of(rx_arena *arena, const rx_reader *reader);

static inline const rx_reader *rx_print_author(const rx_print_targets *targets) {
    return targets->engines.items[0].items[0];
}

/* In each of these, every engine has a reader that takes the spelling, and all that take it agree.
 */

/* Whether `spelling` is `set`, and ends by itself even before a digit. */
bool rx_all_read_set(const rx_print_targets *targets, const char *spelling, rx_set set);
/* Whether `opener` opens a group of the kind of `group`. */
bool rx_all_read_opener(const rx_print_targets *targets, const char *opener, const rx_node *group);
/* Whether `quantifier` has the counts of `repeat`. */
bool rx_all_read_quantifier(const rx_print_targets *targets, const char *quantifier,
                            const rx_node *repeat);

#endif
