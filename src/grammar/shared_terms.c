#include "grammar/shared_terms.h"

#include "base/buffer.h"
#include "base/utf8.h"
#include "regex/analysis/model.h"
#include "regex/automata/step.h"

enum { IS_EMPTY = 1, IS_INHABITED };

void rx_open_shared_terms(rx_shared_terms *shared, const rx_dialect *target) {
    *shared = (rx_shared_terms){.target = target, .steps = RX_MAX_GRAMMAR_STEPS};
    rx_pool_init(&shared->pool);
}

void rx_close_shared_terms(rx_shared_terms *shared) {
    rx_table_free(&shared->inhabited);
    rx_pool_free(&shared->pool);
}

rx_regex_texts rx_texts_of_regex(rx_shared_terms *shared, const rx_expression *regex) {
    rx_arena *arena = &shared->pool.arena;
    rx_buffer key = {0};
    rx_buffer_add_byte(&key, (char)regex->context);
    rx_buffer_add(&key, regex->text);
    rx_regex_texts *known = rx_text_map_get(&shared->regexes, rx_buffer_text(&key));
    if (!known) {
        known = RX_NEW(arena, rx_regex_texts);
        rx_model model = rx_model_of(&shared->pool, shared->target, regex->context, regex->text);
        if (model.status == RX_MODEL_REFUSED) {
            known->refusal = model.reason;
        } else if (!rx_why_undecidable(&model)) {
            known->term = model.language.values.exact;
        }
        rx_text_map_put(arena, &shared->regexes, rx_buffer_text(&key), known);
    }
    rx_buffer_free(&key);
    return *known;
}

uint32_t rx_symbol_named(rx_shared_terms *shared, rx_text name) {
    rx_arena *arena = &shared->pool.arena;
    uint32_t *symbol = rx_text_map_get(&shared->symbols, name);
    if (!symbol) {
        symbol = RX_NEW(arena, uint32_t);
        *symbol = RX_FIRST_SYMBOL + (uint32_t)shared->symbol_names.count;
        RX_PUSH(arena, shared->symbol_names, name);
        rx_text_map_put(arena, &shared->symbols, name, symbol);
    }
    return *symbol;
}

static rx_presence holds_more(rx_shared_terms *shared, const rx_term *within,
                              const rx_term *without) {
    uint64_t before = shared->pool.work;
    uint64_t steps = shared->steps < RX_MAX_BLAME_STEPS ? shared->steps : RX_MAX_BLAME_STEPS;
    rx_presence more = rx_holds_more(&shared->pool, within, without, steps);
    rx_spend_steps(shared, shared->pool.work - before);
    return more;
}

bool rx_term_has_text(rx_shared_terms *shared, const rx_term *term) {
    if (term->inhabited || term == shared->pool.nothing) {
        return term->inhabited;
    }
    rx_key key = {term->id, 0, 0};
    uint32_t known = rx_table_get(&shared->inhabited, key);
    if (!known) {
        rx_presence any = holds_more(shared, term, shared->pool.nothing);
        if (any == RX_UNDECIDED) {
            shared->steps = 0;
            return true;
        }
        known = any == RX_FOUND ? IS_INHABITED : IS_EMPTY;
        rx_table_put(&shared->inhabited, key, known);
    }
    return known == IS_INHABITED;
}

const rx_term *rx_rest_after(rx_shared_terms *shared, const rx_term *term, uint32_t character) {
    if (character >= RX_FIRST_SYMBOL) {
        bool is_taken = term->kind == RX_TERM_SET && rx_set_contains(term->set, character);
        return is_taken ? shared->pool.empty : NULL;
    }
    if (!rx_term_may_start(term, character)) {
        return NULL;
    }
    uint64_t before = shared->pool.work;
    rx_pool_allow(&shared->pool, shared->steps);
    const rx_term *next = rx_step(&shared->pool, term, character);
    rx_spend_steps(shared, shared->pool.spent ? shared->steps : shared->pool.work - before);
    return shared->steps && rx_term_has_text(shared, next) ? next : NULL;
}

bool rx_term_surely_includes(rx_shared_terms *shared, const rx_term *outer, const rx_term *inner) {
    if (inner == outer || inner == shared->pool.empty) {
        return inner == outer || outer->accepts;
    }
    return holds_more(shared, inner, outer) == RX_ABSENT;
}

void rx_add_characters(rx_arena *arena, rx_characters *characters, rx_text text) {
    for (size_t at = 0; at < text.length;) {
        uint32_t character = rx_utf8_next(text, &at);
        RX_PUSH(arena, *characters, character);
    }
}

rx_text rx_text_of_characters(rx_arena *arena, const rx_shared_terms *shared,
                              rx_characters characters) {
    rx_buffer text = {0};
    for (size_t i = 0; i < characters.count; i++) {
        uint32_t character = characters.items[i];
        if (character < RX_FIRST_SYMBOL) {
            rx_buffer_add_code_point(&text, character);
        } else {
            rx_buffer_add(&text, shared->symbol_names.items[character - RX_FIRST_SYMBOL]);
        }
    }
    return rx_buffer_finish(&text, arena);
}
