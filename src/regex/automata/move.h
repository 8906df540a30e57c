/* Reading one character. Each test of the character also drops, from a mask, those that would have
 * fared otherwise. What is left leads to the same state, so one step answers for all of them. */
#ifndef RX_REGEX_AUTOMATA_MOVE_H
#define RX_REGEX_AUTOMATA_MOVE_H

#include "regex/automata/term.h"

/* A bit for each ASCII character, and then for each of the pool's `wide` characters. */
typedef struct {
    uint64_t words[3];
} rx_mask;

/* For a character that masks leave out. Its bit in a mask means nothing. */
enum { RX_NO_BIT = RX_FIRST_NON_ASCII + RX_MOST_WIDE_BITS };

typedef struct {
    rx_pool *pool;
    const rx_term *history; /* may be NULL for a closed term */
    uint32_t character, bit;
    rx_mask alike; /* says nothing if `bit` is RX_NO_BIT */
} rx_move;

/* With `adds`, a character that has no bit gets one, while there is room. */
uint32_t rx_bit_of_wide(rx_pool *pool, uint32_t character, bool adds);
void rx_test_wide_members(rx_pool *pool, const rx_term *set);

/* The last word of the mask of a SET. */
static inline uint64_t rx_wide_members(rx_pool *pool, const rx_term *set) {
    if (set->starts_wide && set->notes.wide_tested < pool->wide_count) {
        rx_test_wide_members(pool, set);
    }
    return set->notes.wide_members;
}

static inline bool rx_mask_has(const rx_mask *mask, uint32_t bit) {
    return mask->words[bit / 64] >> bit % 64 & 1;
}

static inline void rx_mask_add(rx_mask *mask, uint32_t bit) {
    mask->words[bit / 64] |= (uint64_t)1 << bit % 64;
}

static inline rx_mask rx_full_mask(const rx_pool *pool) {
    return (rx_mask){{UINT64_MAX, UINT64_MAX, ((uint64_t)1 << pool->wide_count) - 1}};
}

static inline rx_move rx_move_of(rx_pool *pool, uint32_t character) {
    uint32_t bit =
        character < RX_FIRST_NON_ASCII ? character : rx_bit_of_wide(pool, character, false);
    return (rx_move){pool, NULL, character, bit, rx_full_mask(pool)};
}

/* Records a test that the characters of `passing` pass, and returns its result, `passes`. */
static inline bool rx_move_test(rx_move *move, rx_mask passing, bool passes) {
    uint64_t flip = passes ? 0 : UINT64_MAX;
    move->alike.words[0] &= passing.words[0] ^ flip;
    move->alike.words[1] &= passing.words[1] ^ flip;
    move->alike.words[2] &= passing.words[2] ^ flip;
    return passes;
}

/* The same for a test that only ASCII characters pass. */
static inline bool rx_move_is_among(rx_move *move, uint64_t low, uint64_t high) {
    rx_mask passing = {{low, high, 0}};
    return rx_move_test(move, passing, rx_mask_has(&passing, move->bit));
}

static inline bool rx_move_is_ascii(rx_move *move) {
    return rx_move_is_among(move, UINT64_MAX, UINT64_MAX);
}

static inline bool rx_move_is_astral(rx_move *move) {
    return rx_move_test(move, (rx_mask){{0, 0, move->pool->astral_bits}},
                        move->character >= RX_FIRST_ASTRAL);
}

static inline bool rx_move_may_start(rx_move *move, const rx_term *term) {
    rx_mask starts = {{term->starts[0], term->starts[1], term->starts_wide ? UINT64_MAX : 0}};
    return rx_move_test(move, starts, rx_term_may_start(term, move->character));
}

static inline bool rx_move_fits(rx_move *move, const rx_term *set) {
    rx_mask members = {{set->starts[0], set->starts[1], rx_wide_members(move->pool, set)}};
    return rx_move_test(move, members,
                        move->bit == RX_NO_BIT ? rx_set_contains(set->set, move->character)
                                               : rx_mask_has(&members, move->bit));
}

/* For a step that may depend on anything about its character. */
static inline void rx_move_single_out(rx_move *move) {
    move->alike = (rx_mask){{0}};
    rx_mask_add(&move->alike, move->bit);
}

#endif
