/* Derivatives. A look-ahead that is passed stays in front of its thread as a condition on the
 * rest of the text. A look-behind is answered by a small automaton that runs alongside. */
#include "regex/automata/step.h"

typedef struct rx_known_step {
    rx_mask characters;
    const rx_term *result;
    const struct rx_known_step *earlier;
} known_step;

static const rx_term *tracked_state(const rx_term *history, const rx_term *behind) {
    size_t i = 0;
    while (history->parts[i] != behind) {
        i += 2;
    }
    return history->parts[i + 1];
}

bool rx_accepts_in(const rx_term *term, const rx_term *history) {
    for (; term->kind == RX_TERM_CAT && term->looks_behind; term = term->parts[1]) {
        if (!rx_accepts_in(term->parts[0], history)) {
            return false;
        }
    }
    if (!term->looks_behind || term->always_empty || !term->may_be_empty) {
        return term->looks_behind ? term->always_empty : term->accepts;
    }
    if (term->kind == RX_TERM_BEHIND) {
        return rx_accepts_in(tracked_state(history, term), history) != term->variant;
    }
    bool needs_all = term->kind == RX_TERM_AND;
    for (size_t i = 0; i < term->count; i++) {
        if (rx_accepts_in(term->parts[i], history) != needs_all) {
            return !needs_all && term->kind != RX_TERM_NOT;
        }
    }
    return needs_all || term->kind == RX_TERM_NOT;
}

static const rx_term *with(rx_pool *pool, const rx_term *history, const rx_term *term) {
    size_t base = pool->stack.count;
    if (!term->looks_behind) {
        return term;
    }
    if (term->kind == RX_TERM_OR) {
        for (size_t i = 0; i < term->count; i++) {
            rx_pool_push(pool, with(pool, history, term->parts[i]));
        }
        return rx_pool_pop_or(pool, base);
    }
    rx_pool_push(pool, history);
    rx_pool_push(pool, term);
    return rx_pool_pop_exact(
        pool, base, &(rx_term){.kind = RX_TERM_WITH, .accepts = rx_accepts_in(term, history)});
}

const rx_term *rx_term_close(rx_pool *pool, const rx_term *term) {
    if (!term->looks_behind) {
        return term;
    }
    rx_terms within = {0};
    rx_pool_clear_marks(pool);
    rx_pool_collect(pool, term, &pool->arena, &within);
    size_t base = pool->stack.count;
    for (size_t i = 0; i < within.count; i++) {
        if (within.items[i]->kind == RX_TERM_BEHIND) {
            rx_pool_push(pool, within.items[i]);
            rx_pool_push(pool, within.items[i]->parts[0]);
        }
    }
    return with(pool, rx_pool_pop_exact(pool, base, &(rx_term){.kind = RX_TERM_HISTORY}), term);
}

static const rx_term *in_units(rx_pool *pool, const rx_term *closed, rx_term_kind kind) {
    if (closed == pool->nothing || closed == pool->all || closed == pool->empty) {
        return closed;
    }
    return rx_pool_wrap(pool, closed, &(rx_term){.kind = kind});
}

const rx_term *rx_term_utf16(rx_pool *pool, const rx_term *closed) {
    return in_units(pool, closed, RX_TERM_UTF16);
}

const rx_term *rx_term_utf8(rx_pool *pool, const rx_term *closed) {
    if (closed->kind != RX_TERM_OR) {
        return in_units(pool, closed, RX_TERM_UTF8);
    }
    /* A search follows each thread alone, if it can see them. */
    size_t base = pool->stack.count;
    for (size_t i = 0; i < closed->count; i++) {
        rx_pool_push(pool, in_units(pool, closed->parts[i], RX_TERM_UTF8));
    }
    return rx_pool_pop_or(pool, base);
}

const rx_term *rx_term_before(rx_pool *pool, const rx_term *closed, const rx_term *word) {
    if (closed == pool->nothing || closed == pool->all) {
        return closed;
    }
    const rx_term *after = closed;
    for (const rx_term *rest = word; rest != pool->empty; rest = rx_term_tail(pool, rest)) {
        after = rx_step(pool, after, rx_term_head(rest)->set.bounds[0]);
    }
    size_t base = pool->stack.count;
    rx_pool_push(pool, closed);
    rx_pool_push(pool, word);
    return rx_pool_pop_exact(pool, base,
                             &(rx_term){.kind = RX_TERM_BEFORE, .accepts = after->accepts});
}

static const rx_term *pass_parts(rx_move *m, const rx_term *term) {
    rx_pool *pool = m->pool;
    const rx_term *condition = pool->all;
    size_t base = pool->stack.count;
    switch (term->kind) {
    case RX_TERM_AHEAD:
        return rx_step_in(m, term->parts[0]);
    case RX_TERM_BEHIND:
        condition = rx_pass_in(m, tracked_state(m->history, term));
        return term->variant ? rx_term_not(pool, condition) : condition;
    case RX_TERM_CAT:
        for (; term != pool->empty && condition != pool->nothing; term = rx_term_tail(pool, term)) {
            condition = rx_term_and(pool, condition, rx_pass_in(m, rx_term_head(term)));
        }
        return condition;
    default:
        for (size_t i = 0; i < term->count; i++) {
            rx_pool_push(pool, rx_pass_in(m, term->parts[i]));
        }
        return rx_pool_pop_or(pool, base);
    }
}

const rx_term *rx_pass_in(rx_move *m, const rx_term *term) {
    if (term->always_empty) {
        return m->pool->all;
    }
    if (!term->may_be_empty || !rx_pool_enter(m->pool)) {
        return m->pool->nothing;
    }
    const rx_term *condition = pass_parts(m, term);
    rx_pool_leave(m->pool);
    return condition;
}

static void derive(rx_move *m, const rx_term *term, const rx_term *condition, const rx_term *after);

static void derive_repeat(rx_move *m, const rx_term *repeat, const rx_term *condition,
                          const rx_term *after) {
    rx_pool *pool = m->pool;
    const rx_term *body = repeat->parts[0];
    uint32_t max = repeat->max - (repeat->max != RX_UNBOUNDED);
    uint32_t min = repeat->min - (repeat->min > 0);
    bool is_star = repeat->min == 0 && max == RX_UNBOUNDED && repeat->variant == RX_ANY_ORDER;
    const rx_term *rest = is_star ? repeat : rx_term_times(pool, body, min, max);
    derive(m, body, condition, rx_term_cat(pool, rest, after));
    if (min > 0 && body->may_be_empty) {
        /* Where the body can match nothing, it can use up the minimum. */
        derive(m, body, rx_term_and(pool, condition, rx_pass_in(m, body)),
               rx_term_cat(pool, rx_term_times(pool, body, 0, max), after));
    }
}

static void derive_cat(rx_move *m, const rx_term *term, const rx_term *condition,
                       const rx_term *after) {
    rx_pool *pool = m->pool;
    for (; term->kind == RX_TERM_CAT; term = term->parts[1]) {
        const rx_term *head = term->parts[0];
        if (rx_move_may_start(m, head)) {
            derive(m, head, condition, rx_term_cat(pool, term->parts[1], after));
        }
        if (!rx_move_may_start(m, term->parts[1])) {
            return;
        }
        condition = rx_term_and(pool, condition, rx_pass_in(m, head));
        if (condition == pool->nothing) {
            return;
        }
    }
    derive(m, term, condition, after);
}

/* Pushes a thread for each way in which `term`, followed by `after`, takes the character. */
static void derive(rx_move *m, const rx_term *term, const rx_term *condition,
                   const rx_term *after) {
    rx_pool *pool = m->pool;
    if (condition == pool->nothing || !rx_move_may_start(m, term) || !rx_pool_enter(pool)) {
        return;
    }
    if (term->kind == RX_TERM_CAT) {
        derive_cat(m, term, condition, after);
    } else if (term->kind == RX_TERM_REPEAT) {
        derive_repeat(m, term, condition, after);
    } else if (term->kind == RX_TERM_OR) {
        for (size_t i = 0; i < term->count; i++) {
            derive(m, term->parts[i], condition, after);
        }
    } else {
        const rx_term *rest = rx_term_cat(pool, rx_step_in(m, term), after);
        rx_pool_push(pool, rx_term_cat(pool, rx_term_ahead(pool, condition), rest));
    }
    rx_pool_leave(pool);
}

static const rx_term *step_with(rx_move *m, const rx_term *term) {
    const rx_term *next = rx_step_in(m, term);
    if (!next->looks_behind) {
        return next;
    }
    size_t base = m->pool->stack.count;
    for (size_t i = 0; i < m->history->count; i += 2) {
        rx_pool_push(m->pool, m->history->parts[i]);
        rx_pool_push(m->pool, rx_step_in(m, m->history->parts[i + 1]));
    }
    return with(m->pool, rx_pool_pop_exact(m->pool, base, &(rx_term){.kind = RX_TERM_HISTORY}),
                next);
}

static const rx_term *step_units(rx_move *m, const rx_term *units) {
    rx_pool *pool = m->pool;
    if (!rx_move_is_astral(m)) {
        return rx_term_utf16(pool, rx_step_in(m, units));
    }
    rx_move_single_out(m);
    units = rx_step(pool, units, rx_high_surrogate(m->character));
    return rx_term_utf16(pool, rx_step(pool, units, rx_low_surrogate(m->character)));
}

static const rx_term *step_bytes(rx_move *m, const rx_term *closed) {
    rx_pool *pool = m->pool;
    const rx_term *next = rx_step_in(m, closed);
    if (!rx_move_is_ascii(m)) {
        rx_move_single_out(m);
        char bytes[RX_UTF8_MAX_BYTES];
        size_t length = rx_utf8_encode(m->character, bytes);
        for (size_t i = 0; i < length; i++) {
            closed = rx_step(pool, closed, RX_BYTE_BASE + (unsigned char)bytes[i]);
        }
        next = rx_term_or(pool, next, closed);
    }
    return rx_term_utf8(pool, next);
}

static const rx_term *compute_step(rx_move *m, const rx_term *term) {
    rx_pool *pool = m->pool;
    size_t base = pool->stack.count;
    switch (term->kind) {
    case RX_TERM_OR:
    case RX_TERM_AND:
        for (size_t i = 0; i < term->count; i++) {
            const rx_term *next = rx_step_in(m, term->parts[i]);
            if (next != pool->nothing || term->kind == RX_TERM_AND) {
                rx_pool_push(pool, next);
            }
        }
        pool->work += term->count / 4;
        return term->kind == RX_TERM_OR ? rx_pool_pop_or(pool, base) : rx_pool_pop_and(pool, base);
    case RX_TERM_NOT:
        return rx_term_not(pool, rx_step_in(m, term->parts[0]));
    case RX_TERM_WITH: {
        const rx_term *outer = m->history;
        m->history = term->parts[0];
        const rx_term *next = step_with(m, term->parts[1]);
        m->history = outer;
        return next;
    }
    case RX_TERM_THREADS:
        return rx_step_threads(m, term);
    case RX_TERM_UTF16:
        return step_units(m, term->parts[0]);
    case RX_TERM_BEFORE:
        return rx_term_before(pool, rx_step_in(m, term->parts[0]), term->parts[1]);
    case RX_TERM_UTF8:
        return step_bytes(m, term->parts[0]);
    case RX_TERM_SPELLED:
        return rx_step_spelled(m, term);
    default:
        derive(m, term, pool->all, pool->empty);
        return rx_pool_pop_or(pool, base);
    }
}

static known_step **known_steps(rx_move *m, const rx_term *term) {
    rx_pool *pool = m->pool;
    uint32_t history = term->looks_behind && m->history ? m->history->id : 0;
    if (!history && m->bit != RX_NO_BIT) {
        return &rx_notes_of(term)->steps;
    }
    rx_key key = {term->id, history, m->bit == RX_NO_BIT ? m->character : 0};
    uint32_t *place = rx_table_place(&pool->step_lists, key);
    if (!*place) {
        RX_PUSH(&pool->arena, pool->lists, RX_NEW(&pool->arena, known_step *));
        *place = (uint32_t)pool->lists.count;
    }
    return pool->lists.items[*place - 1];
}

static const rx_term *add_step(rx_move *m, const rx_term *term, known_step **list) {
    rx_pool *pool = m->pool;
    rx_mask outer = m->alike;
    m->alike = rx_full_mask(pool);
    const rx_term *next = compute_step(m, term);
    if (!pool->spent) {
        known_step *step = rx_arena_take(&pool->arena, sizeof *step);
        *step = (known_step){m->alike, next, *list};
        rx_mask_add(&step->characters, m->bit);
        *list = step;
        pool->work += 2;
    }
    rx_move_test(m, outer, true);
    return next;
}

const rx_term *rx_step_in(rx_move *m, const rx_term *term) {
    rx_pool *pool = m->pool;
    const rx_term *head = rx_term_head(term);
    if (head->kind == RX_TERM_SET) {
        return rx_move_fits(m, head) ? rx_term_tail(pool, term) : pool->nothing;
    }
    if (term == pool->all) {
        return term;
    }
    if (!rx_move_may_start(m, term) || !rx_pool_enter(pool)) {
        return pool->nothing;
    }
    known_step **list = known_steps(m, term);
    const known_step *known = *list;
    while (known && !rx_mask_has(&known->characters, m->bit)) {
        known = known->earlier;
    }
    if (known) {
        rx_move_test(m, known->characters, true);
    }
    const rx_term *next = known ? known->result : add_step(m, term, list);
    rx_pool_leave(pool);
    return next;
}

const rx_term *rx_step(rx_pool *pool, const rx_term *closed, uint32_t character) {
    rx_move alone = rx_move_of(pool, character);
    return rx_step_in(&alone, closed);
}

const rx_term *rx_step_text(rx_pool *pool, const rx_term *closed, rx_text text) {
    for (size_t offset = 0; offset < text.length && closed != pool->nothing;) {
        closed = rx_step(pool, closed, rx_utf8_next(text, &offset));
    }
    return closed;
}
