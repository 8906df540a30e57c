/* Walks through the multiples of a step, from the end of the range that is nearest to zero. */
#include "document/number.h"
#include "schema/search.h"

enum { SPARE_TRIES = 200 };

typedef struct {
    bool is_set, is_exclusive;
    rx_number at;
} bound;

typedef struct {
    rx_solver *s;
    rx_claims atoms;
    bool is_whole;
    bound low, high;
    size_t tries;
} range;

/* `sign` is 1 for a lower bound, and -1 for an upper one. */
static void tighten(bound *b, const rx_number *at, bool is_exclusive, int sign) {
    int order = b->is_set ? rx_number_compare(at, &b->at) * sign : 1;
    if (order > 0 || (order == 0 && is_exclusive)) {
        *b = (bound){true, is_exclusive, *at};
    }
}

static void add_bound(range *r, rx_claim atom) {
    bool is_low = RX_KEYWORD_IS_ANY(atom.keyword, RX_KW_MINIMUM, RX_KW_EXCLUSIVE_MINIMUM);
    bool is_exclusive =
        RX_KEYWORD_IS_ANY(atom.keyword, RX_KW_EXCLUSIVE_MINIMUM, RX_KW_EXCLUSIVE_MAXIMUM);
    if (!is_low && !is_exclusive && atom.keyword != RX_KW_MAXIMUM) {
        return;
    }
    /* In draft 4 the exclusive keywords are flags. */
    const rx_value *value = is_exclusive && rx_value_is_true(atom.value)
                                ? rx_schema_get(atom.schema, is_low ? RX_KW_MINIMUM : RX_KW_MAXIMUM)
                                : atom.value;
    rx_number at;
    if (rx_number_of(value, &at)) {
        is_low ^= atom.is_negated;
        tighten(is_low ? &r->low : &r->high, &at, is_exclusive != atom.is_negated, is_low ? 1 : -1);
    }
}

/* Makes `*step` the least common multiple of the two, if that is short enough. */
static void widen_step(rx_number *step, const rx_number *other) {
    int exponent = step->exponent < other->exponent ? step->exponent : other->exponent;
    int64_t a = 0;
    int64_t b = 0;
    if (!rx_number_scaled(step, -exponent, &a) || !rx_number_scaled(other, -exponent, &b) ||
        a <= 0 || b <= 0) {
        return;
    }
    int64_t common = a;
    for (int64_t rest = b; rest;) {
        int64_t next = common % rest;
        common = rest;
        rest = next;
    }
    size_t product = 0;
    if (!__builtin_mul_overflow(a / common, b, &product)) {
        rx_number_of_count(product, step);
        step->exponent += exponent;
    }
}

static bool step_of(rx_claim atom, rx_number *step) {
    return atom.keyword == RX_KW_MULTIPLE_OF && rx_number_of(atom.value, step) && step->sign > 0;
}

static bool refuses_all_multiples(const range *r, const rx_number *step) {
    bool refuses = !r->is_whole && step->exponent >= 0;
    for (size_t i = 0; !refuses && i < r->atoms.count; i++) {
        rx_number other;
        if (r->atoms.items[i].is_negated && step_of(r->atoms.items[i], &other)) {
            rx_number_divides(&other, step, &refuses);
        }
    }
    return refuses;
}

static rx_solution try_number(const range *r, const rx_number *number) {
    if ((number->exponent >= 0) != r->is_whole) {
        return (rx_solution){.outcome = RX_ABSENT};
    }
    rx_solution tried = rx_propose(r->s, rx_number_text(&r->s->scratch, number));
    bool is_refused = tried.value && rx_claims_hold(r->s, r->atoms, tried.value) == RX_NO;
    return is_refused ? (rx_solution){.outcome = RX_ABSENT} : tried;
}

/* RX_ABSENT if no multiple of `step` will do. */
static rx_solution walk(const range *r, const rx_number *step) {
    if (refuses_all_multiples(r, step)) {
        return (rx_solution){.outcome = RX_ABSENT};
    }
    rx_number at[2] = {{0}, {0}}; /* going up, and going down */
    if (r->low.is_set && r->low.at.sign > 0) {
        at[0] = r->low.at;
    } else if (r->high.is_set && r->high.at.sign < 0) {
        at[0] = r->high.at;
    }
    rx_number steps[2] = {*step, *step};
    steps[1].sign = -1;
    bool fits = rx_number_truncate_to(&at[0], step);
    at[1] = at[0];
    fits = fits && rx_number_add(&at[1], &steps[1]);
    bool has_ended[2] = {false, false};
    for (size_t i = 0; fits && i < r->tries * 2; i++) {
        size_t side = i % 2;
        const bound *end = side ? &r->low : &r->high;
        has_ended[side] = end->is_set && rx_number_compare(&at[side], &end->at) == steps[side].sign;
        if (has_ended[0] && has_ended[1]) {
            return (rx_solution){.outcome = RX_ABSENT};
        }
        if (!has_ended[side]) {
            rx_solution tried = try_number(r, &at[side]);
            if (tried.outcome != RX_ABSENT) {
                return tried;
            }
            fits = rx_number_add(&at[side], &steps[side]);
        }
    }
    return (rx_solution){0};
}

/* Between two bounds there are always more fractions, so this proves nothing. */
static rx_solution find_fraction(const range *r) {
    rx_number step;
    for (int i = 0; i < RX_MAX_NUMBER_DIGITS * 2 && rx_spend(r->s, 1); i++) {
        rx_number_of_count(i % 2 ? 1 : 5, &step);
        step.exponent = -1 - i / 2;
        rx_solution found = walk(r, &step);
        if (found.value) {
            return found;
        }
    }
    return (rx_solution){0};
}

rx_solution rx_build_number(rx_solver *s, rx_claims atoms, bool is_whole) {
    range r = {.s = s, .atoms = atoms, .is_whole = is_whole, .tries = SPARE_TRIES};
    rx_number step;
    rx_number_of_count(is_whole, &step);
    for (size_t i = 0; i < atoms.count; i++) {
        rx_claim atom = atoms.items[i];
        rx_number own;
        add_bound(&r, atom);
        r.tries += 1 + (atom.keyword == RX_KW_ENUM ? rx_value_count(atom.value) : 0);
        if (!atom.is_negated && step_of(atom, &own)) {
            step = step.sign ? step : own;
            widen_step(&step, &own);
        }
    }
    int order = r.low.is_set && r.high.is_set ? rx_number_compare(&r.low.at, &r.high.at) : -1;
    if (order > 0 || (order == 0 && (r.low.is_exclusive || r.high.is_exclusive))) {
        return (rx_solution){.outcome = RX_ABSENT};
    }
    if (order == 0) {
        return try_number(&r, &r.low.at);
    }
    return step.sign ? walk(&r, &step) : find_fraction(&r);
}
