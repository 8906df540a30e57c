/* The characters that a search of compiled grammars has to try. */
#include "base/utf8.h"
#include "grammar/compiled_grammar.h"

uint32_t rx_first_byte(uint32_t character) {
    char bytes[RX_UTF8_MAX_BYTES];
    rx_utf8_encode(character, bytes);
    return (unsigned char)bytes[0];
}

/* The characters whose UTF-8 starts as that of `character`, which is beyond ASCII. */
static rx_set with_first_byte_of(rx_arena *arena, uint32_t character) {
    uint32_t least = character < 0x800             ? RX_FIRST_NON_ASCII
                     : character < RX_FIRST_ASTRAL ? 0x800
                                                   : RX_FIRST_ASTRAL;
    uint32_t count = character < 0x800 ? 0x40 : character < RX_FIRST_ASTRAL ? 0x1000 : 0x40000;
    uint32_t first = character / count * count;
    uint32_t last = first + count - 1;
    return rx_set_range(arena, first < least ? least : first,
                        last > RX_LAST_CODE_POINT ? RX_LAST_CODE_POINT : last);
}

static void push_terms(const rx_compiled_grammar *compiled) {
    for (size_t i = 0; compiled && i < compiled->nodes.count; i++) {
        const rx_term *term = compiled->nodes.items[i].term;
        if (term && (term->kind != RX_TERM_SET || term->set.bounds[0] < RX_FIRST_SYMBOL)) {
            rx_pool_push(&compiled->shared->pool, term);
        }
    }
}

/* A lexer decides by the first byte, so characters that share one with another class stand apart.
 */
static const rx_term *split_first_bytes(rx_pool *pool, rx_set bounds) {
    size_t base = pool->stack.count;
    rx_pool_push(pool, rx_term_set(pool, rx_set_ascii));
    for (size_t i = 0; i < bounds.count; i++) {
        uint32_t bound = bounds.bounds[i];
        if (bound > RX_FIRST_NON_ASCII && bound <= RX_LAST_CODE_POINT &&
            rx_first_byte(bound) == rx_first_byte(bound - 1) && !rx_is_surrogate(bound)) {
            const rx_term *alike = rx_term_set(pool, with_first_byte_of(&pool->arena, bound));
            rx_pool_push(pool, alike);
        }
    }
    return rx_pool_pop_or(pool, base);
}

rx_characters rx_alphabet_of_grammars(const rx_compiled_grammar *compiled,
                                      const rx_compiled_grammar *other) {
    rx_shared_terms *shared = compiled->shared;
    rx_pool *pool = &shared->pool;
    size_t base = pool->stack.count;
    rx_pool_push(pool, pool->empty);
    push_terms(compiled);
    push_terms(other);
    rx_pool_allow(pool, shared->steps);
    /* It only holds them together, so nothing may be simplified away. */
    const rx_term *all = rx_pool_pop_exact(pool, base, &(rx_term){.kind = RX_TERM_OR});
    rx_alphabet alphabet = rx_alphabet_of(&pool->arena, pool, all, all, RX_ALL_CHARACTERS);
    if (compiled->grammar->has_greedy_lexer || (other && other->grammar->has_greedy_lexer)) {
        alphabet = rx_alphabet_of(&pool->arena, pool, all, split_first_bytes(pool, alphabet.bounds),
                                  RX_ALL_CHARACTERS);
    }
    rx_spend_steps(shared, pool->spent ? shared->steps : 0);
    for (uint32_t i = 0; i < shared->symbol_names.count; i++) {
        RX_PUSH(&pool->arena, alphabet.representatives, RX_FIRST_SYMBOL + i);
    }
    return alphabet.representatives;
}
