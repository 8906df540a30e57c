/* Which characters a search may use. Severity depends on the narrowest that shows a difference. */
#ifndef RX_REGEX_AUTOMATA_REPERTOIRE_H
#define RX_REGEX_AUTOMATA_REPERTOIRE_H

#include "base/unicode/set.h"

/* Each value counts the first sets of rx_character_kinds that it takes in. */
typedef enum {
    RX_ORDINARY_CHARACTERS = 2,
    RX_ORDINARY_AND_FOREIGN = 3, /* with the digits and spaces beyond ASCII */
    RX_ALL_CHARACTERS = 5,
} rx_repertoire;

static inline bool rx_is_printable_ascii(uint32_t character) {
    return character >= ' ' && character <= '~';
}

/* The scalar values in disjoint sets, the most readable first. */
extern const rx_set *const rx_character_kinds[RX_ALL_CHARACTERS];

bool rx_repertoire_overlaps(rx_repertoire repertoire, rx_set set);
bool rx_repertoire_holds(rx_repertoire repertoire, rx_text text);

#endif
