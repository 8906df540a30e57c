/* Proves inclusion from the shapes of two terms alone. Two readings of one pattern mostly have the
 * same shape, so this settles x{0,65536} without counting. */
#ifndef RX_REGEX_AUTOMATA_COVERS_H
#define RX_REGEX_AUTOMATA_COVERS_H

#include "regex/automata/repertoire.h"
#include "regex/automata/term.h"

/* Set `pool` and `repertoire`; free `known` when done. */
typedef struct {
    rx_pool *pool;
    rx_repertoire repertoire;
    rx_table known;
    unsigned depth;
} rx_cover_proofs;

/* True only if `outer` holds every text of `inner` that keeps to the repertoire. False says
 * nothing. */
bool rx_covers(rx_cover_proofs *proofs, const rx_term *outer, const rx_term *inner);

#endif
