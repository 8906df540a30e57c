#include "regex/automata/move.h"

uint32_t rx_bit_of_wide(rx_pool *pool, uint32_t character, bool adds) {
    uint32_t i = 0;
    while (i < pool->wide_count && pool->wide[i] != character) {
        i++;
    }
    if (i == pool->wide_count && adds && i < RX_MOST_WIDE_BITS) {
        pool->wide[pool->wide_count++] = character;
        pool->astral_bits |= (uint64_t)(character >= RX_FIRST_ASTRAL) << i;
    }
    return i < pool->wide_count ? RX_FIRST_NON_ASCII + i : RX_NO_BIT;
}

void rx_test_wide_members(rx_pool *pool, const rx_term *set) {
    rx_term_notes *notes = rx_notes_of(set);
    for (; notes->wide_tested < pool->wide_count; notes->wide_tested++) {
        notes->wide_members |= (uint64_t)rx_set_contains(set->set, pool->wide[notes->wide_tested])
                               << notes->wide_tested;
    }
}
