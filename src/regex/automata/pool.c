/* Keeps one copy of each term, with the facts that follow from its parts. */
#include <string.h>

#include "base/limits.h"
#include "base/memory.h"
#include "regex/automata/term.h"

enum { FIRST_CAPACITY = 1024, STEPS_PER_TERM = 8 };

static void add_starts(rx_term *term, const rx_term *part) {
    term->starts[0] |= part->starts[0];
    term->starts[1] |= part->starts[1];
    term->starts_wide |= part->starts_wide;
}

/* Of the 64 characters of that word of a mask. */
static uint64_t bits_below(uint32_t bound, uint32_t word) {
    uint32_t count = bound > word * 64 ? bound - word * 64 : 0;
    return count < 64 ? ((uint64_t)1 << count) - 1 : UINT64_MAX;
}

static void describe_set(rx_term *term) {
    rx_set set = term->set;
    for (size_t i = 0; i < set.count && set.bounds[i] < RX_FIRST_NON_ASCII; i += 2) {
        for (uint32_t word = 0; word < 2; word++) {
            term->starts[word] |=
                bits_below(set.bounds[i + 1], word) & ~bits_below(set.bounds[i], word);
        }
    }
    if (set.count > 0) {
        term->starts_wide = set.bounds[set.count - 1] > RX_FIRST_NON_ASCII;
        term->inhabited = set.bounds[0] < RX_FIRST_HIGH_SURROGATE ||
                          set.bounds[set.count - 1] > RX_LAST_SURROGATE + 1;
    }
}

/* CAT and REPEAT: all of the parts must match. */
static void describe_series(rx_term *term) {
    bool optional = term->kind == RX_TERM_REPEAT && term->min == 0;
    term->accepts = term->may_be_empty = term->always_empty = term->inhabited = true;
    for (size_t i = 0; i < term->count; i++) {
        const rx_term *part = term->parts[i];
        if (term->may_be_empty) {
            add_starts(term, part);
        }
        term->accepts &= optional || part->accepts;
        term->may_be_empty &= optional || part->may_be_empty;
        term->always_empty &= optional || part->always_empty;
        term->inhabited &= optional || part->inhabited;
    }
}

static void describe_alternatives(rx_term *term) {
    for (size_t i = 0; i < term->count; i++) {
        const rx_term *part = term->parts[i];
        add_starts(term, part);
        term->accepts |= part->accepts;
        term->may_be_empty |= part->may_be_empty;
        term->always_empty |= part->always_empty;
        term->inhabited |= part->inhabited && term->kind != RX_TERM_THREADS;
    }
}

static void describe_wrapper(rx_term *term) {
    term->starts[0] = term->starts[1] = UINT64_MAX;
    term->starts_wide = term->may_be_empty = true;
    if (term->kind == RX_TERM_AND) {
        term->accepts = true;
        for (size_t i = 0; i < term->count; i++) {
            term->accepts &= term->parts[i]->accepts;
            term->starts[0] &= term->parts[i]->starts[0];
            term->starts[1] &= term->parts[i]->starts[1];
        }
    } else if (term->kind == RX_TERM_NOT || term->kind == RX_TERM_UTF16 ||
               term->kind == RX_TERM_UTF8) {
        term->accepts = term->parts[0]->accepts == (term->kind != RX_TERM_NOT);
    } else if (term->kind == RX_TERM_WITH) {
        memcpy(term->starts, term->parts[1]->starts, sizeof term->starts);
        term->looks_behind = false;
    }
}

static void describe(rx_term *term) {
    switch (term->kind) {
    case RX_TERM_NOTHING:
    case RX_TERM_HISTORY:
    case RX_TERM_SETS:
        break;
    case RX_TERM_SET:
        describe_set(term);
        break;
    case RX_TERM_EMPTY:
    case RX_TERM_CAT:
    case RX_TERM_REPEAT:
        describe_series(term);
        break;
    case RX_TERM_OR:
    case RX_TERM_PREFER:
    case RX_TERM_THREADS:
        describe_alternatives(term);
        break;
    case RX_TERM_AHEAD:
    case RX_TERM_BEHIND:
        term->may_be_empty = true;
        term->accepts = term->parts[0]->accepts;
        break;
    default:
        describe_wrapper(term);
    }
}

static inline uint32_t hash_of(const rx_term *shape, const rx_term *const *parts, size_t count) {
    uint64_t hash = rx_hash_add(shape->kind | (uint32_t)shape->variant << 8,
                                (uint64_t)shape->min << 32 | shape->max);
    size_t stride = shape->set.count / 8 + 1;
    for (size_t i = 0; i < shape->set.count; i += stride) {
        hash = rx_hash_add(hash, shape->set.bounds[i]);
    }
    for (size_t i = 0; i < count; i++) {
        hash = rx_hash_add(hash, parts[i]->id);
    }
    return rx_hash_finish(hash);
}

static bool is_same(const rx_term *term, const rx_term *shape, const rx_term *const *parts,
                    size_t count) {
    if (term->kind != shape->kind || term->variant != shape->variant || term->count != count ||
        term->min != shape->min || term->max != shape->max ||
        (term->kind >= RX_TERM_BEFORE && term->accepts != shape->accepts)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (term->parts[i] != parts[i]) {
            return false;
        }
    }
    return term->kind != RX_TERM_SET || rx_set_equal(term->set, shape->set);
}

static void grow(rx_pool *pool) {
    rx_free((void *)pool->slots);
    pool->capacity = pool->capacity ? pool->capacity * 2 : FIRST_CAPACITY;
    pool->slots = (const rx_term **)rx_calloc(pool->capacity, sizeof(const rx_term *));
    for (size_t id = 0; id < pool->by_id.count; id++) {
        size_t i = pool->by_id.items[id]->hash;
        while (pool->slots[i & (pool->capacity - 1)]) {
            i++;
        }
        pool->slots[i & (pool->capacity - 1)] = pool->by_id.items[id];
    }
}

/* Puts a new term in the free slot `slot`. */
static const rx_term *add(rx_pool *pool, size_t slot, uint32_t hash, const rx_term *shape,
                          const rx_term *const *parts, size_t count) {
    rx_term *term = rx_arena_take(&pool->arena, sizeof *term + count * sizeof(rx_term *));
    *term = *shape;
    term->id = (uint32_t)pool->by_id.count;
    term->hash = hash;
    term->count = (uint32_t)count;
    term->looks_behind = term->kind == RX_TERM_BEHIND;
    term->largest_count = term->max == RX_UNBOUNDED ? term->min : term->max;
    for (size_t i = 0; i < count; i++) {
        term->parts[i] = parts[i];
        if (parts[i]->largest_count > term->largest_count) {
            term->largest_count = parts[i]->largest_count;
        }
        term->looks_behind |= parts[i]->looks_behind;
    }
    describe(term);
    RX_PUSH(&pool->arena, pool->by_id, term);
    pool->work += STEPS_PER_TERM + count / 2;
    pool->slots[slot] = term;
    if (pool->by_id.count * 2 >= pool->capacity) {
        grow(pool);
    }
    return term;
}

const rx_term *rx_pool_pop_exact(rx_pool *pool, size_t base, const rx_term *shape) {
    size_t count = pool->stack.count - base;
    const rx_term *const *parts = pool->stack.items + base;
    pool->stack.count = base;
    pool->work += 1 + count / 4;
    uint32_t hash = hash_of(shape, parts, count);
    size_t mask = pool->capacity - 1;
    size_t i = hash & mask;
    for (; pool->slots[i]; i = (i + 1) & mask) {
        if (pool->slots[i]->hash == hash && is_same(pool->slots[i], shape, parts, count)) {
            return pool->slots[i];
        }
    }
    return add(pool, i, hash, shape, parts, count);
}

const rx_term *rx_pool_exact_cat(rx_pool *pool, const rx_term *head, const rx_term *tail) {
    static const rx_term shape = {.kind = RX_TERM_CAT};
    const rx_term *parts[] = {head, tail};
    pool->work++;
    uint32_t hash = hash_of(&shape, parts, 2);
    size_t mask = pool->capacity - 1;
    size_t i = hash & mask;
    for (const rx_term *known; (known = pool->slots[i]); i = (i + 1) & mask) {
        if (known->kind == RX_TERM_CAT && known->parts[0] == head && known->parts[1] == tail) {
            return known;
        }
    }
    return add(pool, i, hash, &shape, parts, 2);
}

const rx_term *rx_pool_wrap(rx_pool *pool, const rx_term *part, const rx_term *shape) {
    rx_pool_push(pool, part);
    return rx_pool_pop_exact(pool, pool->stack.count - 1, shape);
}

void rx_pool_init(rx_pool *pool) {
    *pool = (rx_pool){.shortest_steps = RX_SHORTEST_WITNESS_STEPS};
    pool->stack.items = (const rx_term **)rx_arena_grow(&pool->arena, NULL, &pool->stack.capacity,
                                                        sizeof(const rx_term *));
    grow(pool);
    pool->nothing = rx_pool_pop_exact(pool, 0, &(rx_term){.kind = RX_TERM_NOTHING});
    pool->empty = rx_pool_pop_exact(pool, 0, &(rx_term){.kind = RX_TERM_EMPTY});
    pool->any = rx_term_set(pool, rx_set_all);
    pool->all = rx_term_times(pool, pool->any, 0, RX_UNBOUNDED);
    rx_pool_allow(pool, RX_MAX_PROOF_STEPS);
}

void rx_pool_free(rx_pool *pool) {
    rx_free((void *)pool->slots);
    rx_table_free(&pool->step_lists);
    rx_table_free(&pool->searches);
    rx_arena_free(&pool->arena);
}

void rx_pool_allow(rx_pool *pool, uint64_t steps) {
    pool->deadline = pool->work + steps;
    pool->spent = false;
}

void rx_pool_clear_marks(rx_pool *pool) {
    pool->last_mark++;
}

void rx_pool_collect(rx_pool *pool, const rx_term *root, rx_arena *arena, rx_terms *found) {
    size_t next = found->count;
    if (rx_pool_mark(pool, root)) {
        RX_PUSH(arena, *found, root);
    }
    for (; next < found->count; next++) {
        const rx_term *term = found->items[next];
        for (size_t i = 0; i < term->count; i++) {
            if (rx_pool_mark(pool, term->parts[i])) {
                RX_PUSH(arena, *found, term->parts[i]);
            }
        }
    }
}
