/* Walks the digits of \uXXXX, and of surrogate pairs, to find one character for each pair of a
 * class and the states that its escape leads to. */
#include "regex/automata/alphabet.h"
#include "regex/automata/spelling.h"

enum { UNIT_DIGITS = 4, HEX = 16, PLACES = 16 };

typedef struct {
    const rx_term *a, *b;
} states;

typedef struct {
    rx_arena *arena;
    rx_pool *pool;
    const rx_alphabet *alphabet;
    rx_table seen;
    rx_characters found;
} walk;

/* The escapes whose last `digits` digits are still open. `high` is 0 in the first unit. */
typedef struct {
    uint32_t high, unit;
    unsigned digits;
} prefix;

/* Steps over `digit`, and fills in `next` for each digit that leads to the same states. */
static uint16_t step_digits(rx_pool *pool, states from, uint32_t digit, states next[HEX]) {
    uint16_t alike = UINT16_MAX;
    states to = {0};
    to.a = rx_step_hex_digit(pool, from.a, digit, &alike);
    to.b = rx_step_hex_digit(pool, from.b, digit, &alike);
    for (uint32_t other = digit; other < HEX; other++) {
        next[other] = alike >> other & 1 ? to : next[other];
    }
    return alike;
}

static states after_opener(rx_pool *pool, states from) {
    return (states){rx_step_hex_opener(pool, from.a), rx_step_hex_opener(pool, from.b)};
}

/* Moves over one escape, if the values of its digits make no difference. */
static bool skips_unit(rx_pool *pool, const rx_term **at) {
    *at = rx_step_hex_opener(pool, *at);
    for (unsigned i = 0; i < UNIT_DIGITS && *at != pool->nothing; i++) {
        uint16_t same = UINT16_MAX;
        const rx_term *first = rx_step_hex_digit(pool, *at, 0, &same);
        for (uint32_t digit = 1; same != UINT16_MAX && digit < HEX; digit++) {
            uint16_t alike = UINT16_MAX;
            if (!(same >> digit & 1)) {
                if (rx_step_hex_digit(pool, *at, digit, &alike) != first) {
                    return false;
                }
                same |= alike;
            }
        }
        *at = first;
    }
    return true;
}

/* Whether no digit of the next two escapes makes a difference. */
static bool ignores_digits(rx_pool *pool, const rx_term *texts) {
    if (!rx_term_may_start(texts, '\\')) {
        return true;
    }
    bool skips_high = skips_unit(pool, &texts);
    return skips_high && skips_unit(pool, &texts);
}

static bool has_kinds(size_t from, size_t to, uint32_t first, uint32_t last) {
    uint32_t member = 0;
    for (size_t kind = from; kind < to; kind++) {
        if (rx_set_first_within(*rx_character_kinds[kind], first, last, &member)) {
            return true;
        }
    }
    return false;
}

/* Whether the characters from `first` to `last` can add anything. */
static bool is_new(walk *w, states at, uint32_t place, uint32_t first, uint32_t last) {
    const rx_alphabet *alphabet = w->alphabet;
    size_t interval = rx_set_rank(alphabet->bounds, first);
    bool uniform = interval == rx_set_rank(alphabet->bounds, last);
    rx_key key = {at.a->id, at.b->id, alphabet->classes[interval] * PLACES + place};
    if ((uniform && rx_table_get(&w->seen, key)) ||
        !has_kinds(0, alphabet->repertoire, first, last)) {
        return false;
    }
    if (uniform && !has_kinds(alphabet->repertoire, RX_ALL_CHARACTERS, first, last)) {
        rx_table_put(&w->seen, key, 1);
    }
    return true;
}

static bool is_worth_visiting(walk *w, states at, prefix p) {
    uint32_t last = p.unit + (1U << p.digits * 4) - 1;
    if (p.high) {
        if (!rx_is_low_surrogate(p.unit)) {
            return p.unit < RX_FIRST_LOW_SURROGATE && last >= RX_FIRST_LOW_SURROGATE;
        }
        return is_new(w, at, p.digits + 2 * (UNIT_DIGITS + 1), rx_join_surrogates(p.high, p.unit),
                      rx_join_surrogates(p.high, last));
    }
    if (rx_is_high_surrogate(p.unit)) {
        return is_new(w, at, p.digits + UNIT_DIGITS + 1,
                      rx_join_surrogates(p.unit, RX_FIRST_LOW_SURROGATE),
                      rx_join_surrogates(last, RX_LAST_SURROGATE));
    }
    if (p.unit <= RX_LAST_SURROGATE && last >= RX_FIRST_HIGH_SURROGATE) {
        return !rx_is_low_surrogate(p.unit);
    }
    return !(rx_is_printable_ascii(p.unit) && rx_is_printable_ascii(last)) &&
           is_new(w, at, p.digits, p.unit, last);
}

static void visit(walk *w, states at, prefix p) {
    if (!is_worth_visiting(w, at, p) || !rx_pool_enter(w->pool)) {
        return;
    }
    if (p.digits > 0) {
        states next[HEX] = {0};
        uint16_t known = 0;
        for (uint32_t digit = 0; digit < HEX; digit++) {
            known |= known >> digit & 1 ? 0 : step_digits(w->pool, at, digit, next);
            visit(w, next[digit],
                  (prefix){p.high, p.unit | digit << (p.digits - 1) * 4, p.digits - 1});
        }
    } else if (rx_is_high_surrogate(p.unit)) {
        visit(w, after_opener(w->pool, at), (prefix){p.unit, 0, UNIT_DIGITS});
    } else {
        RX_PUSH(w->arena, w->found, p.high ? rx_join_surrogates(p.high, p.unit) : p.unit);
    }
    rx_pool_leave(w->pool);
}

static const rx_term *texts_of(const rx_pool *pool, const rx_term *state) {
    return state->kind == RX_TERM_SPELLED ? state->parts[0] : pool->nothing;
}

static bool escapes_only_controls(const rx_term *state) {
    return state->kind != RX_TERM_SPELLED || (state->variant & ~RX_PADDED) == RX_SHORTEST_SPELLING;
}

rx_characters rx_alphabet_by_escapes(rx_arena *arena, rx_pool *pool, const rx_alphabet *alphabet,
                                     const rx_term *a, const rx_term *b) {
    walk w = {.arena = arena, .pool = pool, .alphabet = alphabet};
    states texts = {texts_of(pool, a), texts_of(pool, b)};
    if (ignores_digits(pool, texts.a) && ignores_digits(pool, texts.b)) {
        return w.found;
    }
    if (escapes_only_controls(a) && escapes_only_controls(b)) {
        for (uint32_t control = 0; control < ' '; control++) {
            if (alphabet->repertoire == RX_ALL_CHARACTERS ||
                has_kinds(0, alphabet->repertoire, control, control)) {
                RX_PUSH(arena, w.found, control);
            }
        }
        return w.found;
    }
    visit(&w, after_opener(pool, texts), (prefix){0, 0, UNIT_DIGITS});
    rx_table_free(&w.seen);
    return w.found;
}
