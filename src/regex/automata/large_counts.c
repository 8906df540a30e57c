#include "regex/automata/large_counts.h"

#include <stdlib.h>

#include "regex/automata/step.h"

enum {
    /* A general pair writes each wide gap as this much more than the least that it can be. */
    WIDE = 1 << 20,
    MOST_COUNTS = 64,
    MOST_GENERAL_PAIRS = 256,
    LONGEST_CYCLE = 32, /* in characters */
    ESCAPE_LENGTH = 6,
    SHORTEST_RUN = 64, /* in bytes, after the first round */
};

/* The terms that hold a count, parts first; and 1, followed by the counts in rising order. */
typedef struct {
    rx_terms terms;
    RX_VECTOR(uint32_t) values;
} counts;

static int compare_numbers(const void *a, const void *b) {
    return (*(const uint32_t *)a > *(const uint32_t *)b) -
           (*(const uint32_t *)a < *(const uint32_t *)b);
}

static int compare_ids(const void *a, const void *b) {
    return compare_numbers(&(*(const rx_term *const *)a)->id, &(*(const rx_term *const *)b)->id);
}

static bool is_count(uint32_t bound) {
    return bound > 1 && bound != RX_UNBOUNDED;
}

static void add_holder(rx_arena *arena, rx_pool *pool, const rx_term *term, counts *found) {
    if (is_count(term->largest_count) && rx_pool_mark(pool, term)) {
        RX_PUSH(arena, found->terms, term);
    }
}

static counts counts_in(rx_arena *arena, rx_pool *pool, const rx_term *a, const rx_term *b) {
    counts found = {0};
    RX_PUSH(arena, found.values, 1);
    rx_pool_clear_marks(pool);
    add_holder(arena, pool, a, &found);
    add_holder(arena, pool, b, &found);
    for (size_t i = 0; i < found.terms.count; i++) {
        const rx_term *term = found.terms.items[i];
        for (size_t j = 0; j < term->count; j++) {
            add_holder(arena, pool, term->parts[j], &found);
        }
        if (is_count(term->min)) {
            RX_PUSH(arena, found.values, term->min);
        }
        if (is_count(term->max)) {
            RX_PUSH(arena, found.values, term->max);
        }
        pool->work += 1 + term->count / 4;
    }
    if (found.terms.count) {
        qsort((void *)found.terms.items, found.terms.count, sizeof(rx_term *), compare_ids);
    }
    uint32_t *values = found.values.items;
    qsort(values, found.values.count, sizeof *values, compare_numbers);
    size_t kept = 1;
    for (size_t i = 1; i < found.values.count; i++) {
        values[kept] = values[i];
        kept += values[i] != values[kept - 1];
    }
    found.values.count = kept;
    return found;
}

static uint32_t new_bound(const counts *old, const uint32_t *values, uint32_t bound) {
    const uint32_t *place = is_count(bound) ? bsearch(&bound, old->values.items, old->values.count,
                                                      sizeof bound, compare_numbers)
                                            : NULL;
    return place ? values[place - old->values.items] : bound;
}

static const rx_term *new_term(const counts *old, const rx_term *const *terms,
                               const rx_term *term) {
    const rx_term *const *place =
        is_count(term->largest_count)
            ? (const rx_term *const *)bsearch((const void *)&term, (const void *)old->terms.items,
                                              old->terms.count, sizeof(rx_term *), compare_ids)
            : NULL;
    return place ? terms[place - old->terms.items] : term;
}

/* The terms of `old` with `values`, which rise too, for its own. */
static const rx_term *const *recount(rx_arena *arena, rx_pool *pool, const counts *old,
                                     const uint32_t *values) {
    const rx_term **terms = RX_NEW_ARRAY(arena, const rx_term *, old->terms.count);
    for (size_t i = 0; i < old->terms.count; i++) {
        const rx_term *term = old->terms.items[i];
        size_t base = pool->stack.count;
        for (size_t j = 0; j < term->count; j++) {
            rx_pool_push(pool, new_term(old, terms, term->parts[j]));
        }
        if (term->kind == RX_TERM_OR || term->kind == RX_TERM_AND) {
            rx_pool_sort(pool, base);
        }
        terms[i] = rx_pool_pop_exact(pool, base,
                                     &(rx_term){.kind = term->kind,
                                                .variant = term->variant,
                                                .accepts = term->accepts,
                                                .min = new_bound(old, values, term->min),
                                                .max = new_bound(old, values, term->max)});
    }
    return terms;
}

uint32_t rx_margin_of(rx_pool *pool, const rx_term *closed, uint32_t characters) {
    rx_arena arena = {0};
    counts found = counts_in(&arena, pool, closed, closed);
    uint32_t units = 1; /* that one character can come to */
    uint32_t added = 0; /* the ASCII characters that are read to tell whether a text may end */
    bool is_spelled = false;
    bool is_bounded = true;
    for (size_t i = 0; i < found.terms.count; i++) {
        const rx_term *term = found.terms.items[i];
        is_spelled |= term->kind == RX_TERM_SPELLED;
        units =
            term->kind == RX_TERM_UTF16 || term->kind == RX_TERM_UTF8 ? RX_UTF8_MAX_BYTES : units;
        for (const rx_term *word = term->kind == RX_TERM_BEFORE ? term->parts[1] : pool->empty;
             word != pool->empty; word = rx_term_tail(pool, word)) {
            added++;
        }
        /* White space after a string, and empty rounds in order, are gone through all at once. */
        is_bounded &=
            !(term->kind == RX_TERM_SPELLED && term->variant & RX_PADDED) &&
            !(term->kind == RX_TERM_REPEAT && term->variant != RX_ANY_ORDER &&
              (is_count(term->min) || is_count(term->max)) && term->parts[0]->may_be_empty);
    }
    rx_arena_free(&arena);
    uint32_t read =
        is_spelled ? (characters * 2 + added) * ESCAPE_LENGTH + 1 : characters * units + added;
    /* A thread in order begins its next round early, and counts are merged if they are next to
     * one another. */
    return is_bounded ? read + 2 : 0;
}

/* How far each count has fallen; NULL unless the terms differ in just that. */
static const uint32_t *falls_between(rx_arena *arena, rx_pool *pool, const counts *old,
                                     const rx_term *before, const rx_term *after) {
    counts new = counts_in(arena, pool, after, after);
    if (new.values.count != old->values.count || new.terms.count != old->terms.count) {
        return NULL;
    }
    uint32_t *falls = RX_NEW_ARRAY(arena, uint32_t, old->values.count);
    for (size_t i = 0; i < old->values.count; i++) {
        if (new.values.items[i] > old->values.items[i]) {
            return NULL;
        }
        falls[i] = old->values.items[i] - new.values.items[i];
    }
    return new_term(old, recount(arena, pool, old, new.values.items), before) == after ? falls
                                                                                       : NULL;
}

static bool look_alike(const rx_term *a, const rx_term *b) {
    return a->kind == b->kind && a->count == b->count && a->accepts == b->accepts &&
           a->starts[0] == b->starts[0] && a->starts[1] == b->starts[1];
}

uint32_t rx_rounds_left(rx_pool *pool, const rx_term *before, const rx_term *after) {
    if (before == after || !look_alike(before, after)) {
        return before == after ? UINT32_MAX : 0;
    }
    rx_arena arena = {0};
    counts old = counts_in(&arena, pool, before, before);
    const uint32_t *falls = falls_between(&arena, pool, &old, before, after);
    uint32_t left = falls ? UINT32_MAX : 0;
    for (size_t i = 0; falls && i < old.values.count; i++) {
        uint32_t own = falls[i] ? old.values.items[i] / falls[i] - 1 : UINT32_MAX;
        left = own < left ? own : left;
    }
    rx_arena_free(&arena);
    return left;
}

/* Counts that fall at different rates must keep a wide gap between them. */
static size_t safe_cycles(const counts *old, const uint32_t *falls, uint32_t margin, size_t most) {
    for (size_t i = 1; i < old->values.count; i++) {
        uint32_t gap = old->values.items[i] - old->values.items[i - 1];
        if (falls[i] >= margin || (falls[i] != falls[i - 1] && gap <= margin)) {
            return 0;
        }
        if (falls[i] > falls[i - 1]) {
            size_t own = (gap - margin - 1) / (falls[i] - falls[i - 1]);
            most = own < most ? own : most;
        }
    }
    return most;
}

/* A text of `characters` has led from `before` to `*after`. Takes that on over up to `most` more of
 * the same, and returns how many. */
static size_t skip_cycles(rx_pool *pool, const rx_term *before, const rx_term **after,
                          uint32_t characters, size_t most) {
    if (before == *after || !look_alike(before, *after)) {
        return before == *after ? most : 0;
    }
    rx_arena arena = {0};
    counts old = counts_in(&arena, pool, before, before);
    const uint32_t *falls = falls_between(&arena, pool, &old, before, *after);
    uint32_t margin = falls ? rx_margin_of(pool, before, characters) : 0;
    size_t cycles = margin ? safe_cycles(&old, falls, margin, most) : 0;
    if (cycles) {
        uint32_t *values = RX_NEW_ARRAY(&arena, uint32_t, old.values.count);
        for (size_t i = 0; i < old.values.count; i++) {
            values[i] = old.values.items[i] - (uint32_t)((cycles + 1) * falls[i]);
        }
        *after = new_term(&old, recount(&arena, pool, &old, values), before);
    }
    rx_arena_free(&arena);
    return cycles;
}

rx_run rx_take_run(rx_text *text) {
    size_t length = 0;
    size_t end = 0;
    for (size_t i = 0; i < LONGEST_CYCLE && length < text->length && end == length; i++) {
        rx_utf8_next(*text, &length);
        end = length;
        while (end + SHORTEST_RUN <= text->length &&
               memcmp(text->data + end - length, text->data + end, SHORTEST_RUN) == 0) {
            end += SHORTEST_RUN;
        }
    }
    rx_run run = {rx_text_slice(*text, 0, length), end / length};
    *text = rx_text_slice(*text, run.rounds * length, text->length);
    return run;
}

const rx_term *rx_step_rounds(rx_pool *pool, const rx_term *closed, rx_text word, size_t rounds) {
    uint32_t length = (uint32_t)rx_utf8_count(word);
    /* The rounds of one cycle are tried from 1 up to `longest`, ever more rarely while that fails.
     */
    for (size_t longest = 1; rounds > 0 && !pool->spent;) {
        const rx_term *before = closed;
        size_t cycles = 0;
        for (uint32_t taken = 1; taken <= longest && rounds > 0 && !cycles; taken++) {
            closed = rx_step_text(pool, closed, word);
            rounds--;
            if (taken == 1 || taken * length <= LONGEST_CYCLE) {
                cycles = skip_cycles(pool, before, &closed, taken * length, rounds / taken);
                rounds -= cycles * taken;
            }
        }
        longest = cycles ? 1 : longest * 2;
    }
    return closed;
}

const rx_term *rx_step_runs(rx_pool *pool, const rx_term *closed, rx_text text) {
    while (text.length > 0 && closed->largest_count > 1 && !pool->spent) {
        rx_run run = rx_take_run(&text);
        closed = run.rounds > 1 ? rx_step_rounds(pool, closed, run.word, run.rounds)
                                : rx_step_text(pool, closed, run.word);
    }
    return rx_step_text(pool, closed, text);
}

typedef struct {
    rx_arena *arena;
    rx_pool *pool;
    rx_general_pair pair;
    uint32_t margin;
    bool is_step;
    counts old;
    uint32_t values[MOST_COUNTS];
    rx_general_pairs *pairs;
} generalization;

/* Chooses each size that the gaps below the counts from `index` on can have. */
static bool choose_gaps(generalization *g, size_t index, bool has_run_out) {
    if (index == g->old.values.count) {
        const rx_term *const *terms = recount(g->arena, g->pool, &g->old, g->values);
        RX_PUSH(g->arena, *g->pairs,
                (rx_general_pair){new_term(&g->old, terms, g->pair.within),
                                  new_term(&g->old, terms, g->pair.without), has_run_out});
        return g->pairs->count < MOST_GENERAL_PAIRS;
    }
    uint32_t gap = g->old.values.items[index] - g->old.values.items[index - 1];
    g->values[index] = g->values[index - 1] + (gap > g->margin ? WIDE + g->margin + 1 : gap);
    bool fits = choose_gaps(g, index + 1, has_run_out);
    for (uint32_t size = gap % WIDE; fits && g->is_step && gap > WIDE && size <= g->margin;
         size++) {
        g->values[index] = g->values[index - 1] + size;
        fits = choose_gaps(g, index + 1, true);
    }
    return fits;
}

bool rx_generalize(rx_arena *arena, rx_pool *pool, rx_general_pair pair, uint32_t margin,
                   bool is_step, rx_general_pairs *pairs) {
    generalization g = {arena,  pool,    pair,
                        margin, is_step, counts_in(arena, pool, pair.within, pair.without),
                        {1},    pairs};
    return g.old.values.count <= MOST_COUNTS && choose_gaps(&g, 1, pair.has_run_out);
}
