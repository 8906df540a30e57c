/* A backend may take the name of the end token for text. It then lets the output end wherever that
 * name would complete it. */
#include "dialect/profile.h"
#include "grammar/checks.h"
#include "grammar/recognizer.h"

typedef struct {
    rx_grammar_state *state;
    uint32_t from, character;
} visit;

/* Whether some text of the grammar can end with `last`. */
static bool may_end_with(const rx_compiled_grammar *compiled, uint32_t last) {
    rx_pool *pool = &compiled->shared->pool;
    const rx_term *any = rx_term_times(pool, rx_term_set(pool, rx_set_scalars), 0, RX_UNBOUNDED);
    const rx_term *others =
        rx_term_not(pool, rx_term_cat(pool, any, rx_term_character(pool, last)));
    bool *is_listed = RX_NEW_ARRAY(&pool->arena, bool, compiled->nodes.count);
    rx_indexes tails = {0};
    RX_PUSH(&pool->arena, tails, compiled->start);
    for (size_t i = 0; i < tails.count; i++) {
        const rx_grammar_node *node = &compiled->nodes.items[tails.items[i]];
        bool is_symbol = node->term && node->term->kind == RX_TERM_SET &&
                         !rx_set_overlaps(node->term->set, rx_set_scalars);
        if (node->kind == RX_GRAMMAR_NODE_TERMINAL && !is_symbol &&
            !rx_term_surely_includes(compiled->shared, others, node->term)) {
            return true;
        }
        for (size_t k = node->children.count; k-- > 0;) {
            uint32_t child = node->children.items[k];
            if (!is_listed[child]) {
                is_listed[child] = true;
                RX_PUSH(&pool->arena, tails, child);
            }
            if (node->kind == RX_GRAMMAR_NODE_SEQUENCE && compiled->nodes.items[child].length) {
                break;
            }
        }
    }
    return false;
}

static bool completes(rx_recognizer *recognizer, rx_grammar_state *state, rx_characters name) {
    for (size_t i = 0; state && i < name.count; i++) {
        state = rx_state_after(recognizer, state, name.items[i]);
    }
    return rx_state_accepts(recognizer, state);
}

/* Looks for a text that `name` completes. With a `witness` to fill, it must not be whole itself;
 * without one, the search is of a wider grammar that has finitely many states. */
static rx_presence search(rx_grammar_check *check, rx_compiled_grammar *compiled,
                          rx_characters name, rx_characters *witness) {
    rx_arena *arena = &check->shared.pool.arena;
    rx_recognizer recognizer;
    check->shared.steps = check->budget / 4;
    rx_open_recognizer(&recognizer, compiled, rx_alphabet_of_grammars(compiled, NULL),
                       (rx_recognizer_options){.merges_recursion = !witness});
    RX_VECTOR(visit) visits = {0};
    rx_table seen = {0};
    RX_PUSH(arena, visits, (visit){.state = recognizer.start});
    uint32_t at = 0;
    for (; at < visits.count && check->shared.steps; at++) {
        rx_grammar_state *state = visits.items[at].state;
        if (completes(&recognizer, state, name) &&
            !(witness && rx_state_accepts(&recognizer, state))) {
            break;
        }
        rx_spend_steps(&check->shared, recognizer.alphabet.count);
        for (size_t i = 0; state && i < recognizer.alphabet.count; i++) {
            uint32_t character = recognizer.alphabet.items[i];
            rx_grammar_state *next = rx_state_after(&recognizer, state, character);
            if (next && rx_table_put(&seen, (rx_key){next->id, 0, 0}, 1)) {
                RX_PUSH(arena, visits, (visit){next, at, character});
            }
        }
    }
    rx_table_free(&seen);
    rx_close_recognizer(&recognizer);
    if (!check->shared.steps || at == visits.count) {
        return check->shared.steps ? RX_ABSENT : RX_UNDECIDED;
    }
    for (uint32_t i = at; witness && i; i = visits.items[i].from) {
        RX_PUSH(arena, *witness, 0);
    }
    for (size_t length = witness ? witness->count : 0; length; at = visits.items[at].from) {
        witness->items[--length] = visits.items[at].character;
    }
    return RX_FOUND;
}

void rx_check_end_token(rx_grammar_check *check) {
    const char *token =
        rx_dialect_handlings(check->shared.target, RX_CONTEXT_REGEX)->items[0].semantics.end_token;
    if (!token || !*token) {
        return;
    }
    rx_characters name = {0};
    rx_add_characters(&check->shared.pool.arena, &name, rx_text_of(token));
    check->shared.steps = check->budget;
    if (!may_end_with(check->symbols, name.items[name.count - 1])) {
        return;
    }
    rx_compiled_grammar *wide = rx_without_large_counts(check->symbols);
    if (search(check, wide, name, NULL) == RX_ABSENT ||
        (wide != check->symbols && search(check, check->symbols, name, NULL) == RX_ABSENT)) {
        return;
    }
    rx_characters witness = {0};
    rx_presence early = search(check, check->samples, name, &witness);
    rx_grammar_place place = check->read->rules.items[check->read->start].place;
    const char *reason =
        rx_format(check->arena, "this can take an end token such as %s for text", token);
    if (early == RX_UNDECIDED) {
        rx_add_grammar_doubt(check, place, reason);
    } else if (early == RX_FOUND) {
        rx_witness gained = {RX_WITNESS_GAINED,
                             rx_text_of_characters(check->arena, &check->shared, witness)};
        rx_add_grammar_finding(
            check, place,
            (rx_finding){
                .rule = rx_rule_at(RX_RULE_SPECIAL_TOKEN),
                .severity = RX_SEVERITY_NOTE,
                .message =
                    rx_format(check->arena, "%s can stop before the text matches", check->title),
                .reason = reason,
                .help = "keep < out of the last class, or end the grammar in a fixed character",
                .witnesses = {{gained}, 1}});
    }
}
