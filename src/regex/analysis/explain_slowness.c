/* Finds the kinds of pattern that are known to take a backend seconds to compile. */
#include "regex/analysis/explain_cause.h"
#include "regex/automata/language.h"

static const rx_node *largest_repeat(rx_arena *arena, const rx_node *root) {
    rx_nodes repeats = rx_node_list(arena, root, RX_NODE_REPEAT);
    const rx_node *largest = NULL;
    for (size_t i = 0; i < repeats.count; i++) {
        const rx_node *repeat = repeats.items[i];
        if (repeat->braced && (!largest || rx_unrolled_size(repeat) > rx_unrolled_size(largest))) {
            largest = repeat;
        }
    }
    return largest;
}

rx_explanation rx_explain_slowness(rx_pool *pool, const rx_model *model) {
    const rx_semantics *semantics = &model->reading.semantics;
    const rx_node *repeat = semantics->slow_states && !model->language.opaque
                                ? largest_repeat(&pool->arena, model->reading.root)
                                : NULL;
    rx_explanation why = {0};
    if (repeat && rx_unrolled_size(repeat) > semantics->slow_states) {
        why.reason = "each round of this gets states of its own";
    } else if (repeat && semantics->slow_token_states &&
               rx_unrolled_size(repeat) > semantics->slow_token_states) {
        why.reason = "each round of this gets states of its own, and every token is tried in each";
    } else if (repeat && (semantics->leftmost_first || semantics->determinizes) &&
               rx_automaton_exceeds(pool, &model->reading, semantics->slow_states) == RX_FOUND) {
        why.reason = "this count can start in many places, and each set of them gets a state";
    }
    if (why.reason) {
        why.rule = rx_rule_at(RX_RULE_SLOW_COMPILE);
        why.span = repeat->mark;
    }
    return why;
}
