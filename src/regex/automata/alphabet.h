/* Splits the code points into the classes that some terms cannot tell apart, so that a search
 * tries one readable character of each class instead of a million. */
#ifndef RX_REGEX_AUTOMATA_ALPHABET_H
#define RX_REGEX_AUTOMATA_ALPHABET_H

#include "regex/automata/move.h"
#include "regex/automata/repertoire.h"

typedef RX_VECTOR(uint32_t) rx_characters;

typedef struct rx_alphabet {
    rx_repertoire repertoire;
    rx_characters representatives;            /* the most readable first */
    size_t counts_by_kind[RX_ALL_CHARACTERS]; /* of them, up to each of rx_character_kinds */
    /* Interval i starts at bound i - 1, or at 0, and belongs to class `classes[i]`. */
    rx_set bounds;
    uint32_t *classes;
} rx_alphabet;

/* Valid for every state that the closed terms can reach. It lives in `arena`. */
rx_alphabet rx_alphabet_of(rx_arena *arena, rx_pool *pool, const rx_term *a, const rx_term *b,
                           rx_repertoire repertoire);

/* The same for all but printable ASCII, which has no representatives in it. It lives in the
 * pool, which remembers it. */
rx_alphabet rx_alphabet_beyond_printable(rx_arena *arena, rx_pool *pool, const rx_term *a,
                                         const rx_term *b, rx_repertoire repertoire);
/* The most readable printable ASCII character that `mask` lacks; 0 if there is none. */
uint32_t rx_printable_outside(const rx_mask *mask);

/* Within a class, a term that reads JSON text can still tell characters apart by the digits of
 * their \u escapes. Gives more characters to try in the states `a` and `b`, so that none is
 * missed beyond printable ASCII. */
rx_characters rx_alphabet_by_escapes(rx_arena *arena, rx_pool *pool, const rx_alphabet *alphabet,
                                     const rx_term *a, const rx_term *b);

#endif
