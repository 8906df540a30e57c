#include "grammar/work.h"

#include "base/buffer.h"
#include "base/utf8.h"
#include "regex/analysis/model.h"
#include "regex/automata/step.h"

enum { IS_EMPTY = 1, IS_INHABITED };

void rx_open_grammar_work(rx_grammar_work *work, const rx_dialect *target) {
    *work = (rx_grammar_work){.target = target, .steps = RX_MAX_GRAMMAR_STEPS};
    rx_pool_init(&work->pool);
}

void rx_close_grammar_work(rx_grammar_work *work) {
    rx_table_free(&work->inhabited);
    rx_pool_free(&work->pool);
}

rx_regex_texts rx_work_regex(rx_grammar_work *work, const rx_expression *regex) {
    rx_arena *arena = &work->pool.arena;
    rx_buffer key = {0};
    rx_buffer_add_byte(&key, (char)regex->context);
    rx_buffer_add(&key, regex->text);
    rx_regex_texts *known = rx_text_map_get(&work->regexes, rx_buffer_text(&key));
    if (!known) {
        known = RX_NEW(arena, rx_regex_texts);
        rx_model model = rx_model_of(&work->pool, work->target, regex->context, regex->text);
        if (model.status == RX_MODEL_REFUSED) {
            known->refusal = model.reason;
        } else if (!rx_why_undecidable(&model)) {
            known->term = model.language.values.exact;
        }
        rx_text_map_put(arena, &work->regexes, rx_buffer_text(&key), known);
    }
    rx_buffer_free(&key);
    return *known;
}

uint32_t rx_work_symbol(rx_grammar_work *work, rx_text name) {
    rx_arena *arena = &work->pool.arena;
    uint32_t *symbol = rx_text_map_get(&work->symbols, name);
    if (!symbol) {
        symbol = RX_NEW(arena, uint32_t);
        *symbol = RX_FIRST_SYMBOL + (uint32_t)work->symbol_names.count;
        RX_PUSH(arena, work->symbol_names, name);
        rx_text_map_put(arena, &work->symbols, name, symbol);
    }
    return *symbol;
}

static rx_presence holds_more(rx_grammar_work *work, const rx_term *within,
                              const rx_term *without) {
    uint64_t before = work->pool.work;
    uint64_t steps = work->steps < RX_MAX_BLAME_STEPS ? work->steps : RX_MAX_BLAME_STEPS;
    rx_presence more = rx_holds_more(&work->pool, within, without, steps);
    rx_work_spend(work, work->pool.work - before);
    return more;
}

bool rx_work_is_inhabited(rx_grammar_work *work, const rx_term *term) {
    if (term->inhabited || term == work->pool.nothing) {
        return term->inhabited;
    }
    rx_key key = {term->id, 0, 0};
    uint32_t known = rx_table_get(&work->inhabited, key);
    if (!known) {
        rx_presence any = holds_more(work, term, work->pool.nothing);
        if (any == RX_UNDECIDED) {
            work->steps = 0;
            return true;
        }
        known = any == RX_FOUND ? IS_INHABITED : IS_EMPTY;
        rx_table_put(&work->inhabited, key, known);
    }
    return known == IS_INHABITED;
}

const rx_term *rx_work_step(rx_grammar_work *work, const rx_term *term, uint32_t character) {
    if (character >= RX_FIRST_SYMBOL) {
        bool is_taken = term->kind == RX_TERM_SET && rx_set_contains(term->set, character);
        return is_taken ? work->pool.empty : NULL;
    }
    if (!rx_term_may_start(term, character)) {
        return NULL;
    }
    uint64_t before = work->pool.work;
    rx_pool_allow(&work->pool, work->steps);
    const rx_term *next = rx_step(&work->pool, term, character);
    rx_work_spend(work, work->pool.spent ? work->steps : work->pool.work - before);
    return work->steps && rx_work_is_inhabited(work, next) ? next : NULL;
}

bool rx_work_includes(rx_grammar_work *work, const rx_term *outer, const rx_term *inner) {
    if (inner == outer || inner == work->pool.empty) {
        return inner == outer || outer->accepts;
    }
    return holds_more(work, inner, outer) == RX_ABSENT;
}

void rx_add_characters(rx_arena *arena, rx_characters *characters, rx_text text) {
    for (size_t at = 0; at < text.length;) {
        uint32_t character = rx_utf8_next(text, &at);
        RX_PUSH(arena, *characters, character);
    }
}

rx_text rx_work_text(rx_arena *arena, const rx_grammar_work *work, rx_characters characters) {
    rx_buffer text = {0};
    for (size_t i = 0; i < characters.count; i++) {
        uint32_t character = characters.items[i];
        if (character < RX_FIRST_SYMBOL) {
            rx_buffer_add_code_point(&text, character);
        } else {
            rx_buffer_add(&text, work->symbol_names.items[character - RX_FIRST_SYMBOL]);
        }
    }
    return rx_buffer_finish(&text, arena);
}
