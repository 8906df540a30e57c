/* A server may tell a backend that the tokens for parts of a character are U+FFFD. Two of them then
 * join into a character that the backend never saw. */
#include "base/limits.h"
#include "regex/analysis/model.h"
#include "regex/automata/alphabet.h"
#include "regex/automata/step.h"
#include "server/route.h"

enum { REPLACEMENT = 0xFFFD };

static bool takes_replacement(const rx_node *node) {
    return node->kind == RX_NODE_SET && rx_set_contains(node->set, REPLACEMENT);
}

/* RX_FOUND if in some state two parts lead to a text that the whole character does not. */
static rx_presence find_join(rx_pool *pool, const rx_term *start) {
    rx_arena *arena = &pool->arena;
    const rx_term *ascii = rx_term_set(pool, rx_set_ascii);
    rx_characters characters =
        rx_alphabet_of(arena, pool, start, ascii, RX_ALL_CHARACTERS).representatives;
    rx_text_map seen = {0};
    rx_terms states = {0};
    RX_PUSH(arena, states, start);
    for (size_t i = 0; i < states.count; i++) {
        const rx_term *state = states.items[i];
        for (size_t j = 0; j < characters.count; j++) {
            rx_pool_allow(pool, RX_MAX_SIZING_STEPS);
            const rx_term *parts = rx_step(pool, rx_step(pool, state, REPLACEMENT), REPLACEMENT);
            const rx_term *whole = rx_step(pool, state, characters.items[j]);
            if (pool->spent || pool->work > RX_MAX_SIZING_STEPS) {
                return RX_UNDECIDED;
            }
            rx_presence gain = characters.items[j] < RX_FIRST_NON_ASCII
                                   ? RX_ABSENT
                                   : rx_holds_more(pool, parts, whole, RX_MAX_SIZING_STEPS);
            if (gain != RX_ABSENT) {
                return gain;
            }
            uintptr_t address = (uintptr_t)whole;
            if (rx_text_map_put(arena, &seen, RX_BYTES_OF(address), NULL)) {
                RX_PUSH(arena, states, whole);
            }
        }
    }
    return RX_ABSENT;
}

rx_presence rx_joins_split_character(rx_arena *arena, const rx_query *query,
                                     const rx_dialect *backend, rx_deployment deployment,
                                     rx_finding *finding) {
    if (!backend->hosting || !backend->hosting->hosted->splits_characters ||
        deployment.tokenizer != RX_TOKENIZER_OTHER) {
        return RX_ABSENT;
    }
    rx_pool pool;
    rx_pool_init(&pool);
    rx_model model = rx_model_of(&pool, backend, query->context, query->pattern);
    rx_presence join = model.status == RX_MODEL_ENFORCED && !model.language.opaque &&
                               rx_node_find(model.reading.root, takes_replacement)
                           ? find_join(&pool, model.language.values.likely)
                           : RX_ABSENT;
    rx_pool_free(&pool);
    const rx_rule *rule = rx_rule_at(RX_RULE_SPLIT_CHARACTER);
    *finding = (rx_finding){
        .rule = rule,
        .severity = RX_SEVERITY_NOTE,
        .span = {0, (uint32_t)query->pattern.length},
        .message = rx_format(arena, "%s %s emit a character outside ASCII that this forbids",
                             backend->info.title, join == RX_FOUND ? "can" : "may"),
        .reason = "with a byte-level BPE, it takes the parts of a character for several U+FFFD",
        .help = rule->help};
    return join;
}
