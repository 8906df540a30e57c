#include "regex/automata/pairs.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "regex/automata/large_counts.h"
#include "regex/automata/spelling.h"
#include "regex/automata/step.h"

enum {
    STEPS_PER_PAIR = 6,
    BYTES_PER_STEP = 16,
    FEW_SPELLINGS = 8,
    FEW_ROUNDS = 4,
    LONGEST_CYCLE = 12, /* in characters */
};

/* Whether an earlier pair leads to every text that this one does. A value and its spelling count
 * differently, so without this each count of one would be paired with each count of the other. */
static bool is_subsumed(rx_pairs *s, const rx_term *within, const rx_term *without) {
    if (within->kind != RX_TERM_SPELLED || s->rules.margin) {
        return false;
    }
    rx_key key = {without->id, 0, 0};
    uint32_t first = rx_table_get(&s->first_within, key);
    if (!first) {
        rx_table_put(&s->first_within, key, within->id + 1);
    }
    return first && rx_covers(&s->proofs, s->pool->by_id.items[first - 1], within);
}

static void add_pair(rx_pairs *s, rx_general_pair terms, const rx_pair *parent, rx_edge by) {
    const rx_term *within = terms.within;
    const rx_term *without = terms.without;
    s->pool->work++;
    if (!rx_table_put(&s->seen, (rx_key){within->id, without->id, 0}, 1) ||
        rx_covers(&s->proofs, without, within) || is_subsumed(s, within, without)) {
        return;
    }
    s->pool->work += STEPS_PER_PAIR;
    uint32_t length = parent ? parent->length + (by.rounds ? by.rounds * by.character : 1) : 0;
    rx_pair *next = rx_arena_take(&s->arena, sizeof *next);
    *next =
        (rx_pair){within, without,           parent, by,
                  length, terms.has_run_out, 0,      {{~within->starts[0], ~within->starts[1], 0}}};
    RX_PUSH(&s->arena, s->open, next);
    if (within->accepts && !without->accepts) {
        s->found = next;
    }
}

static void add_general_pairs(rx_pairs *s, rx_general_pair terms, const rx_pair *parent,
                              rx_edge by) {
    if (!rx_table_put(&s->seen, (rx_key){terms.within->id, terms.without->id, parent ? 1 : 2}, 1)) {
        return;
    }
    rx_arena arena = {0};
    rx_general_pairs pairs = {0};
    s->has_given_up |=
        !rx_generalize(&arena, s->pool, terms, s->rules.margin, parent != NULL, &pairs);
    for (size_t i = 0; i < pairs.count && !s->found && !s->has_given_up; i++) {
        add_pair(s, pairs.items[i], parent, by);
    }
    rx_arena_free(&arena);
}

static void reach(rx_pairs *s, const rx_term *within, const rx_term *without, const rx_pair *parent,
                  rx_edge by) {
    if (within == without) {
        return;
    }
    if (within->kind == RX_TERM_OR) {
        for (size_t i = 0; i < within->count && !s->found; i++) {
            reach(s, within->parts[i], without, parent, by);
        }
        return;
    }
    size_t spellings = rx_count_spellings(within);
    if (spellings > FEW_SPELLINGS) {
        for (size_t i = 0; i < spellings && !s->found; i++) {
            reach(s, rx_one_spelling(s->pool, within, i), without, parent, by);
        }
    } else if (s->rules.margin) {
        add_general_pairs(s, (rx_general_pair){within, without, parent && parent->has_run_out},
                          parent, by);
    } else {
        add_pair(s, (rx_general_pair){within, without, false}, parent, by);
    }
}

/* False if an earlier character has already led there. */
static bool try_character(rx_pairs *s, rx_pair *from, uint32_t character) {
    rx_pool *pool = s->pool;
    rx_move move = rx_move_of(pool, character);
    if (move.bit != RX_NO_BIT && rx_mask_has(&from->covered, move.bit)) {
        return false;
    }
    const rx_term *within = rx_step_in(&move, from->within);
    if (within != pool->nothing) {
        const rx_term *without = rx_step_in(&move, from->without);
        if (!pool->spent) {
            reach(s, within, without, from, (rx_edge){character, 0});
        }
    }
    for (size_t i = 0; move.bit != RX_NO_BIT && i < RX_COUNT(move.alike.words); i++) {
        from->covered.words[i] |= move.alike.words[i];
    }
    return true;
}

static bool may_take_unprintable(const rx_term *term) {
    return term->starts_wide || (uint32_t)term->starts[0] || term->starts[1] >> 63;
}

/* Tries the next character in `from`, or all of them. Returns whether none is left. */
static bool advance(rx_pairs *s, rx_pair *from, bool tries_all) {
    for (uint32_t next; !s->found && (next = rx_printable_outside(&from->covered));) {
        try_character(s, from, next);
        if (!tries_all) {
            return false;
        }
    }
    if (s->found || !may_take_unprintable(from->within)) {
        return true;
    }
    if (!s->alphabet.classes) {
        s->alphabet = rx_alphabet_beyond_printable(&s->arena, s->pool, s->within, s->without,
                                                   s->proofs.repertoire);
    }
    const rx_characters *all = &s->alphabet.representatives;
    s->pool->work += from->tried ? 0 : all->count / 8;
    while (from->tried < all->count && !s->found) {
        if (try_character(s, from, all->items[from->tried++]) && !tries_all) {
            return false;
        }
    }
    if (!s->found) {
        rx_characters more =
            rx_alphabet_by_escapes(&s->arena, s->pool, &s->alphabet, from->within, from->without);
        for (size_t i = 0; i < more.count && !s->found; i++) {
            try_character(s, from, more.items[i]);
        }
    }
    return true;
}

static void append_again(rx_buffer *text, size_t characters, size_t rounds) {
    size_t start = text->length;
    for (; characters > 0; characters -= ((unsigned char)text->data[start] & 0xC0) != 0x80) {
        start--;
    }
    size_t length = text->length - start;
    rx_buffer_reserve(text, length * rounds); /* so that what is repeated does not move */
    for (; rounds > 0; rounds--) {
        rx_buffer_add(text, (rx_text){text->data + start, length});
    }
}

/* The characters that led to `last` from `first`, or from the start if that is NULL. */
static rx_text spell_path(rx_pairs *s, rx_arena *arena, const rx_pair *first, const rx_pair *last) {
    RX_VECTOR(rx_edge) edges = {0};
    for (; last != first && last->parent; last = last->parent) {
        RX_PUSH(&s->arena, edges, last->edge);
    }
    rx_buffer text = {0};
    while (edges.count > 0) {
        rx_edge next = edges.items[--edges.count];
        if (next.rounds) {
            append_again(&text, next.character, next.rounds);
        } else {
            rx_buffer_add_code_point(&text, next.character);
        }
    }
    s->pool->work += text.length / BYTES_PER_STEP;
    return rx_buffer_finish(&text, arena);
}

rx_text rx_pairs_text(rx_pairs *s) {
    return spell_path(s, &s->pool->arena, NULL, s->found);
}

/* If `from` closes a cycle that only lowers counts, also goes on to where the first runs out. */
static void jump(rx_pairs *s, const rx_pair *from) {
    rx_pool *pool = s->pool;
    const rx_pair *at = from;
    for (uint32_t length = 1; length <= LONGEST_CYCLE && at->parent && !at->edge.rounds; length++) {
        if (s->rules.jumps == RX_PRINTABLE_JUMPS && !rx_is_printable_ascii(at->edge.character)) {
            return;
        }
        at = at->parent;
        uint32_t rounds = rx_rounds_left(pool, at->within, from->within);
        uint32_t other = rounds ? rx_rounds_left(pool, at->without, from->without) : 0;
        rounds = other < rounds ? other : rounds;
        if (rounds > FEW_ROUNDS &&
            from->length + (uint64_t)rounds * length <= RX_MAX_WITNESS_LENGTH) {
            rx_text word = spell_path(s, &s->arena, at, from);
            const rx_term *within = rx_step_rounds(pool, from->within, word, --rounds);
            const rx_term *without = rx_step_rounds(pool, from->without, word, rounds);
            if (!pool->spent && within != pool->nothing) {
                reach(s, within, without, from, (rx_edge){length, rounds});
            }
        }
        if (rounds) {
            return;
        }
    }
}

void rx_explore_breadth_first(rx_pairs *s, uint64_t until) {
    while (rx_pairs_can_go_on(s) && s->pool->work <= until && rx_pool_enter(s->pool)) {
        rx_pair *from = s->open.items[s->first_open++];
        if (s->rules.jumps) {
            jump(s, from);
        }
        advance(s, from, true);
        rx_pool_leave(s->pool);
    }
}

/* Puts the most readable of the pairs from `first` on at the top of the stack. */
static void turn_over(rx_pairs *s, size_t first) {
    for (size_t low = first, high = s->open.count; low + 1 < high; low++) {
        rx_pair *moved = s->open.items[low];
        s->open.items[low] = s->open.items[--high];
        s->open.items[high] = moved;
    }
}

/* Ever more rarely a pair tries all its characters at once, in case the way down has no end. */
static bool tries_all_characters(uint32_t length) {
    uint32_t rise = length & -length;
    return (uint64_t)rise * rise >= length;
}

void rx_explore_depth_first(rx_pairs *s) {
    turn_over(s, s->first_open);
    while (rx_pairs_can_go_on(s) && rx_pool_enter(s->pool)) {
        size_t top = s->open.count - 1;
        rx_pair *from = s->open.items[top];
        bool is_done = advance(s, from, tries_all_characters(from->length));
        turn_over(s, top + !is_done);
        s->open.count -= is_done;
        rx_pool_leave(s->pool);
    }
}

void rx_pairs_open(rx_pairs *s, rx_pool *pool, const rx_term *within, const rx_term *without,
                   rx_repertoire repertoire, rx_pair_rules rules) {
    *s = (rx_pairs){.pool = pool,
                    .rules = rules,
                    .within = within,
                    .without = without,
                    .proofs = {.pool = pool, .repertoire = repertoire}};
    reach(s, within, without, NULL, (rx_edge){0});
}

void rx_pairs_close(rx_pairs *s) {
    rx_table_free(&s->seen);
    rx_table_free(&s->first_within);
    rx_table_free(&s->proofs.known);
    rx_arena_free(&s->arena);
}
