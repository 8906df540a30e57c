/* The search runs over pairs: one thread of the first term, and the whole state of the second. It
 * goes breadth first for the shortest text, and depth first once that has become too dear. */
#include "regex/automata/search.h"

#include "base/buffer.h"
#include "base/limits.h"
#include "base/memory.h"
#include "regex/automata/alphabet.h"
#include "regex/automata/covers.h"
#include "regex/automata/ordered.h"
#include "regex/automata/spelling.h"
#include "regex/automata/step.h"

enum { STEPS_PER_PAIR = 6, STEPS_BEFORE_SHORTCUT = 4000, FEW_SPELLINGS = 8 };

typedef struct pair {
    const rx_term *within, *without;
    const struct pair *parent;
    uint32_t character, length;
    uint32_t tried;  /* how many representatives */
    rx_mask covered; /* the characters that lead where a tried one did */
} pair;

typedef struct {
    rx_pool *pool;
    rx_arena arena;
    rx_cover_proofs proofs;
    rx_table seen;
    rx_table first_within; /* by the other term of the pair */
    RX_VECTOR(pair *) open;
    size_t first_open;
    const pair *found;
    bool keeps_one_spelling;
    bool has_gone_deep; /* so the text may not be the shortest */
} search;

/* Whether an earlier pair leads to every text that this one does. A value and its spelling count
 * differently, so without this each count of one would be paired with each count of the other. */
static bool is_subsumed(search *s, const rx_term *within, const rx_term *without) {
    if (within->kind != RX_TERM_SPELLED) {
        return false;
    }
    rx_key key = {without->id, 0, 0};
    uint32_t first = rx_table_get(&s->first_within, key);
    if (!first) {
        rx_table_put(&s->first_within, key, within->id + 1);
    }
    return first && rx_covers(&s->proofs, s->pool->by_id.items[first - 1], within);
}

static void reach(search *s, const rx_term *within, const rx_term *without, const pair *parent,
                  uint32_t character) {
    if (within->kind == RX_TERM_OR) {
        for (size_t i = 0; i < within->count && !s->found; i++) {
            reach(s, within->parts[i], without, parent, character);
        }
        return;
    }
    size_t spellings = rx_count_spellings(within);
    if (spellings > FEW_SPELLINGS) {
        for (size_t i = 0; i < spellings && !s->found; i++) {
            reach(s, rx_one_spelling(s->pool, within, i), without, parent, character);
        }
        return;
    }
    s->pool->work++;
    if (within == without || !rx_table_put(&s->seen, (rx_key){within->id, without->id, 0}, 1) ||
        rx_covers(&s->proofs, without, within) || is_subsumed(s, within, without)) {
        return;
    }
    s->pool->work += STEPS_PER_PAIR;
    pair *next = rx_arena_take(&s->arena, sizeof *next);
    *next = (pair){within, without, parent, character, parent ? parent->length + 1 : 0, 0, {{0}}};
    RX_PUSH(&s->arena, s->open, next);
    if (within->accepts && !without->accepts) {
        s->found = next;
    }
}

/* False if an earlier character has already led there. */
static bool try_character(search *s, pair *from, uint32_t character) {
    rx_pool *pool = s->pool;
    rx_move move = rx_move_of(pool, character);
    if (move.bit != RX_NO_BIT && rx_mask_has(&from->covered, move.bit)) {
        return false;
    }
    const rx_term *within = rx_step_in(&move, from->within);
    if (within != pool->nothing) {
        const rx_term *without = rx_step_in(&move, from->without);
        without = s->keeps_one_spelling ? rx_one_spelling(pool, without, 0) : without;
        if (!pool->spent) {
            reach(s, within, without, from, character);
        }
    }
    for (size_t i = 0; move.bit != RX_NO_BIT && i < RX_COUNT(move.alike.words); i++) {
        from->covered.words[i] |= move.alike.words[i];
    }
    return true;
}

/* Tries the next representative in `from`, or all of them, and after the last its escapes. Returns
 * whether that is done. */
static bool advance(search *s, const rx_alphabet *alphabet, pair *from, bool tries_all) {
    const rx_characters *all = &alphabet->representatives;
    s->pool->work += from->tried ? 0 : all->count / 8;
    while (from->tried < all->count && !s->found) {
        if (try_character(s, from, all->items[from->tried++]) && !tries_all) {
            return false;
        }
    }
    if (!s->found) {
        rx_characters more =
            rx_alphabet_by_escapes(&s->arena, s->pool, alphabet, from->within, from->without);
        for (size_t i = 0; i < more.count && !s->found; i++) {
            try_character(s, from, more.items[i]);
        }
    }
    return true;
}

static bool is_unfinished(const search *s) {
    return s->first_open < s->open.count && !s->found;
}

static void explore_breadth_first(search *s, const rx_alphabet *alphabet, uint64_t until) {
    while (is_unfinished(s) && s->pool->work <= until && rx_pool_enter(s->pool)) {
        advance(s, alphabet, s->open.items[s->first_open++], true);
        rx_pool_leave(s->pool);
    }
}

/* Puts the most readable of the pairs from `first` on at the top of the stack. */
static void turn_over(search *s, size_t first) {
    for (size_t low = first, high = s->open.count; low + 1 < high; low++) {
        pair *moved = s->open.items[low];
        s->open.items[low] = s->open.items[--high];
        s->open.items[high] = moved;
    }
}

/* Ever more rarely a pair tries all its characters at once, in case the way down has no end. */
static bool tries_all_characters(uint32_t length) {
    uint32_t rise = length & -length;
    return (uint64_t)rise * rise >= length;
}

static void explore_depth_first(search *s, const rx_alphabet *alphabet, uint64_t until) {
    turn_over(s, s->first_open);
    while (is_unfinished(s) && s->pool->work <= until && rx_pool_enter(s->pool)) {
        size_t top = s->open.count - 1;
        pair *from = s->open.items[top];
        bool is_done = advance(s, alphabet, from, tries_all_characters(from->length));
        turn_over(s, top + !is_done);
        s->open.count -= is_done;
        rx_pool_leave(s->pool);
    }
}

static void end_search(search *s) {
    rx_table_free(&s->seen);
    rx_table_free(&s->first_within);
    rx_table_free(&s->proofs.known);
    rx_arena_free(&s->arena);
}

static bool suffices_until(rx_pool *pool, const rx_alphabet *alphabet, const pair *start,
                           uint64_t until) {
    search s = {.pool = pool,
                .proofs = {.pool = pool, .repertoire = alphabet->repertoire},
                .keeps_one_spelling = true};
    reach(&s, start->within, start->without, NULL, 0);
    explore_depth_first(&s, alphabet, until);
    bool suffices = !s.found && !is_unfinished(&s) && !pool->spent;
    end_search(&s);
    return suffices;
}

bool rx_one_spelling_suffices(rx_pool *pool, const rx_term *within, const rx_term *without,
                              rx_repertoire repertoire, uint64_t steps) {
    if (without->kind != RX_TERM_SPELLED) {
        return false;
    }
    rx_arena arena = {0};
    rx_pool_allow(pool, steps);
    rx_alphabet alphabet = rx_alphabet_of(&arena, pool, within, without, repertoire);
    bool suffices =
        suffices_until(pool, &alphabet, &(pair){.within = within, .without = without}, UINT64_MAX);
    rx_arena_free(&arena);
    return suffices;
}

static void explore(search *s, const rx_term *within, const rx_term *without) {
    rx_pool *pool = s->pool;
    rx_alphabet alphabet = rx_alphabet_of(&s->arena, pool, within, without, s->proofs.repertoire);
    uint64_t start = pool->work;
    if (without->kind == RX_TERM_SPELLED) {
        explore_breadth_first(s, &alphabet, start + STEPS_BEFORE_SHORTCUT);
        if (is_unfinished(s) && pool->work < pool->deadline &&
            suffices_until(pool, &alphabet, &(pair){.within = within, .without = without},
                           pool->work + (pool->deadline - pool->work) / 2)) {
            return;
        }
    }
    explore_breadth_first(s, &alphabet, start + pool->shortest_steps);
    s->has_gone_deep = !s->found;
    explore_depth_first(s, &alphabet, UINT64_MAX);
}

static rx_text spell_path(search *s) {
    uint32_t *characters = RX_NEW_ARRAY(&s->arena, uint32_t, s->found->length);
    for (const pair *at = s->found; at->parent; at = at->parent) {
        characters[at->length - 1] = at->character;
    }
    rx_buffer text = {0};
    for (size_t i = 0; i < s->found->length; i++) {
        rx_buffer_add_code_point(&text, characters[i]);
    }
    return rx_buffer_finish(&text, &s->pool->arena);
}

rx_evidence rx_search(rx_pool *pool, const rx_term *within, const rx_term *without,
                      rx_repertoire repertoire, uint64_t steps) {
    enum { NO_TEXT = 1, FIRST_TEXT };
    rx_pool_allow(pool, steps);
    rx_key question = {within->id, without->id, repertoire};
    uint32_t answer = within == without ? NO_TEXT : rx_table_get(&pool->searches, question);
    if (answer) {
        return answer == NO_TEXT
                   ? (rx_evidence){RX_ABSENT, {"", 0}}
                   : (rx_evidence){RX_FOUND, pool->shortest_texts.items[answer - FIRST_TEXT]};
    }
    search s = {.pool = pool, .proofs = {.pool = pool, .repertoire = repertoire}};
    reach(&s, within, without, NULL, 0);
    if (is_unfinished(&s)) {
        explore(&s, within, without);
    }
    rx_evidence evidence = {pool->spent ? RX_UNDECIDED : RX_ABSENT, {"", 0}};
    if (s.found) {
        evidence = (rx_evidence){RX_FOUND, spell_path(&s)};
    }
    if (evidence.outcome == RX_ABSENT) {
        rx_table_put(&pool->searches, question, NO_TEXT);
    } else if (s.found && !s.has_gone_deep) {
        rx_table_put(&pool->searches, question, FIRST_TEXT + (uint32_t)pool->shortest_texts.count);
        RX_PUSH(&pool->arena, pool->shortest_texts, evidence.text);
    }
    end_search(&s);
    return evidence;
}

static rx_presence outcome_of(const rx_pool *pool, bool found) {
    if (pool->spent) {
        return RX_UNDECIDED;
    }
    return found ? RX_FOUND : RX_ABSENT;
}

static bool holds_one_spelling(rx_pool *pool, const rx_term *closed, rx_text text) {
    for (size_t offset = 0; offset < text.length && closed != pool->nothing;) {
        closed = rx_one_spelling(pool, rx_step(pool, closed, rx_utf8_next(text, &offset)), 0);
    }
    return closed->accepts;
}

rx_presence rx_holds(rx_pool *pool, const rx_term *closed, rx_text text) {
    rx_pool_allow(pool, RX_MAX_PROOF_STEPS);
    bool is_long_value = closed->kind == RX_TERM_SPELLED && text.length > RX_SHORT_TEXT_BYTES;
    return outcome_of(pool, (is_long_value && holds_one_spelling(pool, closed, text)) ||
                                rx_step_text(pool, closed, text)->accepts);
}

rx_presence rx_holds_any(rx_pool *pool, const rx_term *closed) {
    if (closed->inhabited) {
        return RX_FOUND;
    }
    return rx_holds_more(pool, closed, pool->nothing, RX_MAX_PROOF_STEPS);
}

rx_presence rx_find_dead_end(rx_pool *pool, const rx_term *matcher) {
    rx_arena arena = {0};
    rx_table seen = {0};
    rx_terms open = {0};
    rx_pool_allow(pool, RX_MAX_PROOF_STEPS);
    rx_characters characters =
        rx_alphabet_of(&arena, pool, matcher, matcher, RX_ALL_CHARACTERS).representatives;
    RX_PUSH(&arena, open, matcher);
    bool stuck = false;
    for (size_t i = 0; i < open.count && !stuck && !pool->spent; i++) {
        const rx_term *state = open.items[i];
        stuck = !state->accepts && !rx_threads_passed_match(state);
        for (size_t j = 0; j < characters.count; j++) {
            const rx_term *next = rx_step(pool, state, characters.items[j]);
            if (next == pool->nothing) {
                continue;
            }
            stuck &= rx_threads_passed_match(next) && !next->accepts;
            if (rx_table_put(&seen, (rx_key){next->id, 0, 0}, 1)) {
                RX_PUSH(&arena, open, next);
            }
        }
    }
    rx_table_free(&seen);
    rx_arena_free(&arena);
    return outcome_of(pool, stuck);
}

rx_presence rx_holds_more(rx_pool *pool, const rx_term *within, const rx_term *without,
                          uint64_t steps) {
    return rx_search(pool, within, without, RX_ALL_CHARACTERS, steps).outcome;
}
