/* Joins terms of sets, sequences, choices and repeats so that they are short when printed. */
#include "regex/rewrite/machine.h"

enum { GROUP_SIZE = 4, COUNT_SIZE = 5, LARGEST_SET = 30, LARGEST = 1 << 24 };

static uint32_t size_of_set(rx_set set) {
    size_t size = rx_set_is_single(set) ? 1 : 2 + set.count * 3 / 2;
    return size < LARGEST_SET ? (uint32_t)size : LARGEST_SET;
}

static uint32_t size_of_parts(rx_tidier *t, const rx_term *term) {
    uint64_t size = 0;
    for (; term->kind == RX_TERM_CAT; term = term->parts[1]) {
        size += rx_tidy_size(t, term->parts[0]);
    }
    if (size > 0) {
        size += rx_tidy_size(t, term);
    } else if (term->kind == RX_TERM_REPEAT) {
        bool is_sign = term->max == 1 || (term->min <= 1 && term->max == RX_UNBOUNDED);
        bool is_atom = term->parts[0]->kind == RX_TERM_SET || term->parts[0]->kind == RX_TERM_OR;
        size = rx_tidy_size(t, term->parts[0]) + (is_sign ? 1 : COUNT_SIZE) +
               (is_atom ? 0 : GROUP_SIZE);
    } else {
        size = GROUP_SIZE - 1;
        for (size_t i = 0; i < term->count; i++) {
            size += rx_tidy_size(t, term->parts[i]) + 1;
        }
    }
    return size < LARGEST ? (uint32_t)size : LARGEST;
}

uint32_t rx_tidy_size(rx_tidier *t, const rx_term *term) {
    if (term->count == 0) {
        return term->kind == RX_TERM_SET ? size_of_set(term->set) : 0;
    }
    rx_key key = {term->id, 0, 0};
    uint32_t size = rx_table_get(&t->sizes, key);
    if (!size) {
        size = size_of_parts(t, term);
        rx_table_put(&t->sizes, key, size);
    }
    return size;
}

static rx_terms items_of(rx_pool *pool, const rx_term *term) {
    rx_terms items = {0};
    for (; term != pool->empty; term = rx_term_tail(pool, term)) {
        RX_PUSH(&pool->arena, items, rx_term_head(term));
    }
    pool->work += items.count;
    return items;
}

static const rx_term *series(rx_pool *pool, rx_terms items, size_t first, size_t end) {
    const rx_term *term = pool->empty;
    while (end > first) {
        term = rx_term_cat(pool, items.items[--end], term);
    }
    return term;
}

/* Any term, seen as a repeat. */
typedef struct {
    const rx_term *body;
    uint32_t min, max;
} counted;

static counted as_counted(const rx_term *term) {
    return term->kind == RX_TERM_REPEAT ? (counted){term->parts[0], term->min, term->max}
                                        : (counted){term, 1, 1};
}

static const rx_term *repeat(rx_pool *pool, counted c) {
    return rx_term_times(pool, c.body, c.min, c.max);
}

static uint32_t sum(uint32_t a, uint32_t b) {
    return (uint64_t)a + b < RX_UNBOUNDED ? a + b : RX_UNBOUNDED;
}

/* Whether `loop` takes all that the optional `other` beside it could, as \d* does for 0*. */
static bool absorbs(counted loop, counted other) {
    return loop.max == RX_UNBOUNDED && other.min == 0 && loop.body->kind == RX_TERM_SET &&
           other.body->kind == RX_TERM_SET && rx_set_includes(loop.body->set, other.body->set);
}

/* x{a,b}x{c,d} as one repeat; NULL if they are not of that shape, or read better apart. */
static const rx_term *added_up(rx_tidier *t, const rx_term *a, const rx_term *b) {
    counted left = as_counted(a);
    counted right = as_counted(b);
    if (absorbs(left, right)) {
        return a;
    }
    if (left.body != right.body) {
        return absorbs(right, left) ? b : NULL;
    }
    const rx_term *both =
        repeat(t->pool, (counted){left.body, sum(left.min, right.min), sum(left.max, right.max)});
    bool is_word = a == b && a->kind == RX_TERM_SET && rx_set_is_single(a->set);
    return is_word ? NULL : both;
}

/* How many items a repeat's body has, and so how many beside it could be one more round. */
static size_t round_length(const rx_term *item) {
    size_t length = 1;
    for (const rx_term *rest = as_counted(item).body; rest->kind == RX_TERM_CAT;
         rest = rest->parts[1]) {
        length++;
    }
    return length;
}

const rx_term *rx_tidy_cat(rx_tidier *t, const rx_term *a, const rx_term *b) {
    rx_pool *pool = t->pool;
    rx_terms left = items_of(pool, a);
    rx_terms right = items_of(pool, b);
    if (left.count == 0 || right.count == 0 || a == pool->nothing || b == pool->nothing) {
        return rx_term_cat(pool, a, b);
    }
    const size_t taken[][2] = {{round_length(right.items[0]), 1},
                               {1, round_length(left.items[left.count - 1])}};
    for (size_t i = 0; i < 2; i++) {
        if (taken[i][0] > left.count || taken[i][1] > right.count) {
            continue;
        }
        size_t kept = left.count - taken[i][0];
        const rx_term *middle =
            added_up(t, series(pool, left, kept, left.count), series(pool, right, 0, taken[i][1]));
        if (middle) {
            return rx_tidy_cat(t, rx_tidy_cat(t, series(pool, left, 0, kept), middle),
                               series(pool, right, taken[i][1], right.count));
        }
    }
    return rx_term_cat(pool, a, b);
}

/* Appends the branches of `term`, and says whether the empty text is one more. */
static bool add_branches(rx_pool *pool, const rx_term *term, rx_terms *branches) {
    bool optional = term == pool->empty;
    if (term->kind == RX_TERM_OR || (term->kind == RX_TERM_REPEAT && term->max == 1)) {
        optional = term->kind == RX_TERM_REPEAT;
        for (size_t i = 0; i < term->count; i++) {
            optional |= add_branches(pool, term->parts[i], branches);
        }
    } else if (!optional && term != pool->nothing) {
        RX_PUSH(&pool->arena, *branches, term);
    }
    return optional;
}

/* a|b as one branch, by what they have in common; NULL if that is nothing. */
static const rx_term *merged(rx_tidier *t, const rx_term *a, const rx_term *b) {
    rx_pool *pool = t->pool;
    if (a->kind == RX_TERM_SET && b->kind == RX_TERM_SET) {
        return rx_term_set(pool, rx_set_union(&pool->arena, a->set, b->set));
    }
    counted x = as_counted(a);
    counted y = as_counted(b);
    if (x.body == y.body && x.min <= sum(y.max, 1) && y.min <= sum(x.max, 1)) {
        return repeat(
            pool, (counted){x.body, x.min < y.min ? x.min : y.min, x.max > y.max ? x.max : y.max});
    }
    rx_terms left = items_of(pool, a);
    rx_terms right = items_of(pool, b);
    size_t most = left.count < right.count ? left.count : right.count;
    size_t front = 0;
    size_t back = 0;
    while (front < most && left.items[front] == right.items[front]) {
        front++;
    }
    while (front + back < most &&
           left.items[left.count - 1 - back] == right.items[right.count - 1 - back]) {
        back++;
    }
    if (front + back == 0) {
        return NULL;
    }
    const rx_term *middle = rx_tidy_or(t, series(pool, left, front, left.count - back),
                                       series(pool, right, front, right.count - back));
    return rx_tidy_cat(t, rx_tidy_cat(t, series(pool, left, 0, front), middle),
                       series(pool, left, left.count - back, left.count));
}

/* Merges `next` with the branch that saves most, for as long as one saves anything. */
static void add_branch(rx_tidier *t, rx_terms *branches, const rx_term *next) {
    for (;;) {
        const rx_term *best = NULL;
        size_t partner = 0;
        int64_t most_saved = -1;
        for (size_t i = 0; i < branches->count && t->pool->work <= t->pool->deadline; i++) {
            const rx_term *both = merged(t, branches->items[i], next);
            int64_t saved = both ? (int64_t)rx_tidy_size(t, branches->items[i]) + 1 +
                                       rx_tidy_size(t, next) - rx_tidy_size(t, both) +
                                       (branches->count == 1 ? GROUP_SIZE : 0)
                                 : -1;
            if (saved > most_saved) {
                most_saved = saved;
                best = both;
                partner = i;
            }
        }
        if (!best) {
            RX_PUSH(&t->pool->arena, *branches, next);
            return;
        }
        branches->items[partner] = branches->items[--branches->count];
        next = best;
    }
}

static const rx_term *choice_of(rx_pool *pool, rx_terms branches) {
    const rx_term *choice = pool->nothing;
    for (size_t i = 0; i < branches.count; i++) {
        choice = rx_term_or(pool, choice, branches.items[i]);
    }
    return choice;
}

const rx_term *rx_tidy_or(rx_tidier *t, const rx_term *a, const rx_term *b) {
    rx_pool *pool = t->pool;
    if (a == pool->nothing || b == pool->nothing || a == b) {
        return rx_term_or(pool, a, b);
    }
    rx_terms branches = {0};
    rx_terms added = {0};
    bool optional = add_branches(pool, a, &branches);
    optional |= add_branches(pool, b, &added);
    for (size_t i = 0; i < added.count; i++) {
        add_branch(t, &branches, added.items[i]);
    }
    for (size_t i = 0; optional && i < branches.count; i++) {
        counted branch = as_counted(branches.items[i]);
        if (branches.items[i]->accepts) {
            optional = false;
        } else if (branch.min == 1 && branch.max > 1) {
            branches.items[i] = repeat(pool, (counted){branch.body, 0, branch.max});
            optional = false;
        }
    }
    return repeat(pool, (counted){choice_of(pool, branches), !optional, 1});
}

const rx_term *rx_tidy_star(rx_tidier *t, const rx_term *body) {
    rx_terms branches = {0};
    add_branches(t->pool, body, &branches);
    const rx_term *round = t->pool->nothing;
    for (size_t i = 0; i < branches.count; i++) {
        counted branch = as_counted(branches.items[i]);
        round = rx_tidy_or(t, round, branch.min <= 1 ? branch.body : branches.items[i]);
    }
    return repeat(t->pool, (counted){round, 0, RX_UNBOUNDED});
}

const rx_term *rx_tidy(rx_tidier *t, const rx_term *term) {
    rx_pool *pool = t->pool;
    if (term->kind == RX_TERM_REPEAT) {
        return repeat(pool, (counted){rx_tidy(t, term->parts[0]), term->min, term->max});
    }
    if (term->kind != RX_TERM_OR && term->kind != RX_TERM_CAT) {
        return term;
    }
    const rx_term *result = term->kind == RX_TERM_OR ? pool->nothing : pool->empty;
    for (size_t i = 0; term->kind == RX_TERM_OR && i < term->count; i++) {
        result = rx_tidy_or(t, result, rx_tidy(t, term->parts[i]));
    }
    rx_terms items = items_of(pool, term->kind == RX_TERM_CAT ? term : pool->empty);
    for (size_t i = 0; i < items.count; i++) {
        result = rx_tidy_cat(t, result, rx_tidy(t, items.items[i]));
    }
    return result;
}
