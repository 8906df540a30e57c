/* Immutable sets of code points. */
#ifndef RX_BASE_UNICODE_SET_H
#define RX_BASE_UNICODE_SET_H

#include "base/text.h"

/* An inversion list: rising bounds, where each pair is a half-open range of members. A zeroed
 * set is empty. Results live in the arena given, or share the storage of an operand. */
typedef struct {
    const uint32_t *bounds;
    size_t count;
} rx_set;

typedef RX_VECTOR(rx_set) rx_sets;

/* A constant set, from its bounds. */
#define RX_SET(...)                                                                                \
    { (const uint32_t[]){__VA_ARGS__}, sizeof((const uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t) }

/* Every code point, surrogates included. */
extern const rx_set rx_set_all;
extern const rx_set rx_set_scalars; /* all but those */
extern const rx_set rx_set_ascii;
extern const rx_set rx_set_newline;
extern const rx_set rx_set_surrogates;
extern const rx_set rx_set_astral;

/* The code points from `first` to `last`, both included. */
rx_set rx_set_range(rx_arena *arena, uint32_t first, uint32_t last);
rx_set rx_set_of(rx_arena *arena, uint32_t code_point);
/* The characters of a UTF-8 text. */
rx_set rx_set_of_text(rx_arena *arena, rx_text text);
rx_set rx_set_union(rx_arena *arena, rx_set a, rx_set b);
/* The union of `count` sets, in O(n log count). */
rx_set rx_set_union_all(rx_arena *arena, const rx_set *sets, size_t count);
rx_set rx_set_intersection(rx_arena *arena, rx_set a, rx_set b);
rx_set rx_set_difference(rx_arena *arena, rx_set a, rx_set b);
rx_set rx_set_symmetric_difference(rx_arena *arena, rx_set a, rx_set b);
rx_set rx_set_complement(rx_arena *arena, rx_set set);

/* How many bounds are at or below `code_point`; odd for a member. */
size_t rx_set_rank(rx_set set, uint32_t code_point);
bool rx_set_contains(rx_set set, uint32_t code_point);
bool rx_set_equal(rx_set a, rx_set b);
bool rx_set_overlaps(rx_set a, rx_set b);
bool rx_set_includes(rx_set outer, rx_set inner);
/* Finds the smallest member from `first` to `last`, if there is one. */
bool rx_set_first_within(rx_set set, uint32_t first, uint32_t last, uint32_t *member);
/* Whether `text` holds a member of `set`; if so, sets `*member` to the first. */
bool rx_text_find_member(rx_text text, rx_set set, uint32_t *member);
/* Whether the set has exactly one member. */
bool rx_set_is_single(rx_set set);

#endif
