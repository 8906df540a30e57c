/* How large the automaton of an engine gets, if it is built in full. */
#include "base/limits.h"
#include "regex/automata/alphabet.h"
#include "regex/automata/builder.h"
#include "regex/automata/language.h"
#include "regex/automata/ordered.h"
#include "regex/automata/step.h"

/* Below this many rounds of any repeat, even a state for each set of them is no burden. */
enum { FEW_ROUNDS = 12, STATES_OF_ANY_CHARACTER = 8, MANY_STATES = 5000, LARGE_SHARE = 12 };

/* Fitted to the automata for ., \d and \w over UTF-8. */
static uint64_t states_of_set(rx_set set) {
    size_t wide_bounds = set.count - rx_set_rank(set, RX_FIRST_NON_ASCII);
    if (wide_bounds == 0) {
        return 1;
    }
    return (set.bounds[set.count - 1] > RX_FIRST_ASTRAL ? STATES_OF_ANY_CHARACTER : 2) +
           wide_bounds / 5;
}

static uint32_t rounds_of(const rx_node *repeat) {
    return repeat->max == RX_UNBOUNDED ? repeat->min + (repeat->min == 0) : repeat->max;
}

uint64_t rx_unrolled_size(const rx_node *node) {
    if (node->kind == RX_NODE_SET) {
        return states_of_set(node->set);
    }
    uint64_t size = 0;
    for (size_t i = 0; i < node->children.count; i++) {
        size += rx_unrolled_size(node->children.items[i]);
    }
    size = size < UINT32_MAX ? size : UINT32_MAX;
    size *= node->kind == RX_NODE_REPEAT ? rounds_of(node) : 1;
    return size < UINT32_MAX ? size : UINT32_MAX;
}

static bool has_many_rounds(const rx_node *node) {
    return node->kind == RX_NODE_REPEAT && rounds_of(node) >= FEW_ROUNDS;
}

static const rx_term *automaton_of(rx_pool *pool, const rx_pattern_reading *reading) {
    if (!reading->semantics.leftmost_first) {
        rx_pattern_reading plain = {.root = reading->root, .utf16 = reading->utf16};
        return rx_language_of(pool, &plain).values.exact;
    }
    rx_builder builder = {.pool = pool, .semantics = &reading->semantics};
    const rx_term *ordered = rx_build_ordered(&builder, reading->root);
    if (reading->semantics.json == RX_JSON_VALUE) {
        ordered = rx_term_cat(
            pool, rx_term_repeat(pool, pool->any, 0, RX_UNBOUNDED, RX_FEWEST_FIRST), ordered);
    } else {
        /* Within a document, a match ends only at the closing quote, and starts only once. */
        ordered = rx_term_cat(pool, ordered, rx_term_character(pool, '"'));
    }
    return builder.opaque ? NULL
                          : rx_term_close(pool, rx_term_threads(pool, ordered, RX_NEVER_STOPS));
}

rx_presence rx_automaton_exceeds(rx_pool *pool, const rx_pattern_reading *reading, uint64_t limit) {
    const rx_node *repeat = rx_node_find(reading->root, has_many_rounds);
    if (rx_unrolled_size(reading->root) > limit) {
        return RX_FOUND;
    }
    rx_pool_allow(pool, RX_MAX_SIZING_STEPS);
    const rx_term *start = repeat ? automaton_of(pool, reading) : NULL;
    if (!start) {
        return repeat ? RX_UNDECIDED : RX_ABSENT;
    }
    rx_width round = rx_node_width(repeat->children.items[0]);
    uint64_t weight = round.max == 1 ? rx_unrolled_size(repeat->children.items[0]) : 1;
    rx_arena arena = {0};
    rx_table seen = {0};
    rx_terms open = {0};
    rx_characters characters =
        rx_alphabet_of(&arena, pool, start, start, RX_ORDINARY_CHARACTERS).representatives;
    RX_PUSH(&arena, open, start);
    size_t i = 0;
    for (; i < open.count && open.count * weight <= limit && !pool->spent; i++) {
        for (size_t j = 0; j < characters.count; j++) {
            const rx_term *next = rx_step(pool, open.items[i], characters.items[j]);
            if (rx_table_put(&seen, (rx_key){next->id, 0, 0}, 1)) {
                RX_PUSH(&arena, open, next);
            }
        }
    }
    rx_presence outcome = pool->spent ? RX_UNDECIDED : RX_ABSENT;
    /* While that many of the states are still to be visited, they multiply along the text. */
    bool multiplies = pool->spent && open.count * weight > MANY_STATES &&
                      open.count - i > open.count / LARGE_SHARE;
    outcome = open.count * weight > limit || multiplies ? RX_FOUND : outcome;
    rx_table_free(&seen);
    rx_arena_free(&arena);
    return outcome;
}
