/* A search goes breadth first for the shortest text, and depth first once that has become too dear.
 * In between come shortcuts: some only prove that there is no text, and some only find a long one.
 */
#include "regex/automata/search.h"

#include "base/limits.h"
#include "regex/automata/large_counts.h"
#include "regex/automata/ordered.h"
#include "regex/automata/pairs.h"
#include "regex/automata/spelling.h"
#include "regex/automata/step.h"

enum {
    STEPS_BEFORE_SHORTCUT = 1500,
    /* A shortcut may take about as long as it would to count. */
    SHORTCUT_STEPS_PER_ROUND = 150,
    LEAST_SHORTCUT_STEPS = 16000,
    MOST_SHORTCUT_STEPS = 400000,
    FEW_ROUNDS = 8,
    STEPS_FOR_ALL_SPELLINGS = 4000, /* before another single one is tried */
};

typedef struct {
    rx_pool *pool;
    const rx_term *within, *without;
    rx_repertoire repertoire;
    rx_pairs pairs;
    bool is_shortest; /* what `pairs` has found */
} search;

static void open_pairs(const search *s, rx_pairs *pairs, rx_pair_rules rules) {
    rx_pairs_open(pairs, s->pool, s->within, s->without, s->repertoire, rules);
}

static uint64_t steps_left(const rx_pool *pool) {
    return pool->work < pool->deadline ? pool->deadline - pool->work : 0;
}

static uint32_t largest_count(const search *s) {
    return s->within->largest_count > s->without->largest_count ? s->within->largest_count
                                                                : s->without->largest_count;
}

static uint64_t steps_for_shortcut(const search *s) {
    uint64_t steps = (uint64_t)largest_count(s) * SHORTCUT_STEPS_PER_ROUND;
    steps = steps > LEAST_SHORTCUT_STEPS ? steps : LEAST_SHORTCUT_STEPS;
    steps = steps < MOST_SHORTCUT_STEPS ? steps : MOST_SHORTCUT_STEPS;
    return steps < steps_left(s->pool) / 3 ? steps : steps_left(s->pool) / 3;
}

typedef enum { NO_TEXT, MAYBE_LONG_TEXT, MAYBE_ANY_TEXT } outlook;

static outlook explore_general_pairs(const search *s) {
    uint32_t margin = rx_margin_of(s->pool, s->within, 1);
    uint32_t other = rx_margin_of(s->pool, s->without, 1);
    if (!margin || !other) {
        return MAYBE_ANY_TEXT;
    }
    rx_pairs pairs;
    open_pairs(s, &pairs, (rx_pair_rules){.margin = margin > other ? margin : other});
    rx_explore_breadth_first(&pairs, s->pool->work + steps_for_shortcut(s));
    outlook result = pairs.found && pairs.found->has_run_out ? MAYBE_LONG_TEXT : MAYBE_ANY_TEXT;
    result = rx_pairs_are_exhausted(&pairs) ? NO_TEXT : result;
    rx_pairs_close(&pairs);
    return result;
}

/* If that finds a text, it takes the place of the search's own pairs. */
static void explore_with_jumps(search *s, rx_jumps jumps, uint64_t steps) {
    if (!rx_pairs_can_go_on(&s->pairs)) {
        return;
    }
    rx_pairs pairs;
    open_pairs(s, &pairs, (rx_pair_rules){.jumps = jumps});
    rx_explore_breadth_first(&pairs, s->pool->work + steps);
    rx_pairs_close(pairs.found ? &s->pairs : &pairs);
    s->pairs = pairs.found ? pairs : s->pairs;
}

/* Returns whether a shortcut has proved that there is no text. */
static bool explore(search *s) {
    rx_pool *pool = s->pool;
    uint64_t shortest_until = pool->work + pool->shortest_steps;
    outlook hope = MAYBE_ANY_TEXT;
    if (largest_count(s) > RX_LARGEST_SMALL_COUNT) {
        rx_explore_breadth_first(&s->pairs, pool->work + STEPS_BEFORE_SHORTCUT);
        hope = rx_pairs_can_go_on(&s->pairs) ? explore_general_pairs(s) : hope;
    }
    if (hope == NO_TEXT) {
        return true;
    }
    if (hope == MAYBE_ANY_TEXT) {
        rx_explore_breadth_first(&s->pairs, shortest_until);
    }
    s->is_shortest = s->pairs.found;
    /* With few rounds, jumps only make for a text that is easier to read. */
    if (largest_count(s) > (pool->shortest_steps ? FEW_ROUNDS : RX_LARGEST_SMALL_COUNT)) {
        explore_with_jumps(s, RX_PRINTABLE_JUMPS, steps_for_shortcut(s) / 2);
        explore_with_jumps(s, RX_ALL_JUMPS, steps_for_shortcut(s));
    }
    rx_explore_depth_first(&s->pairs);
    return false;
}

typedef struct {
    rx_evidence evidence;
    bool is_shortest;
} answer;

static answer run_search(rx_pool *pool, const rx_term *within, const rx_term *without,
                         rx_repertoire repertoire, uint64_t steps) {
    search s = {pool, within, without, repertoire, .is_shortest = true};
    rx_pool_allow(pool, steps);
    open_pairs(&s, &s.pairs, (rx_pair_rules){0});
    bool is_absent = explore(&s) || rx_pairs_are_exhausted(&s.pairs);
    rx_evidence evidence = {is_absent ? RX_ABSENT : RX_UNDECIDED, {"", 0}};
    if (s.pairs.found) {
        evidence = (rx_evidence){RX_FOUND, rx_pairs_text(&s.pairs)};
    }
    rx_pairs_close(&s.pairs);
    return (answer){evidence, s.is_shortest};
}

static rx_presence outcome_of(const rx_pool *pool, bool found) {
    if (pool->spent) {
        return RX_UNDECIDED;
    }
    return found ? RX_FOUND : RX_ABSENT;
}

static rx_presence holds(rx_pool *pool, const rx_term *closed, rx_text text) {
    if (closed->kind == RX_TERM_SPELLED && text.length > RX_SHORT_TEXT_BYTES) {
        if (rx_has_no_room_for(pool, closed, text)) {
            return RX_ABSENT;
        }
        for (rx_spellings one = RX_SHORTEST_SPELLING; one <= RX_LONGEST_SPELLING; one++) {
            if (rx_step_runs(pool, rx_with_spellings(pool, closed, one), text)->accepts) {
                return outcome_of(pool, true);
            }
        }
    }
    return outcome_of(pool, rx_step_runs(pool, closed, text)->accepts);
}

/* The answer for the terms themselves, if a single spelling settles it; otherwise undecided. */
static answer try_spelling(rx_pool *pool, const rx_term *within, const rx_term *without,
                           rx_repertoire repertoire, rx_spellings spelling, uint64_t steps) {
    const rx_term *fewer =
        rx_has_large_count(within) ? rx_with_spellings(pool, within, spelling) : within;
    /* Two spelled terms are often alike, which only shows if they are spelled alike. */
    const rx_term *least =
        within->kind == RX_TERM_SPELLED ? without : rx_with_spellings(pool, without, spelling);
    answer undecided = {{RX_UNDECIDED, {"", 0}}, false};
    if (fewer == within && least == without) {
        return undecided;
    }
    answer found = run_search(pool, fewer, least, repertoire, steps);
    if (fewer != within) {
        return found.evidence.outcome == RX_FOUND ? (answer){found.evidence, false} : undecided;
    }
    rx_pool_allow(pool, steps);
    return found.evidence.outcome != RX_FOUND ||
                   holds(pool, without, found.evidence.text) == RX_ABSENT
               ? found
               : undecided;
}

/* Following every spelling of a value multiplies the states, and a single one mostly settles it. */
static answer search_by_spellings(rx_pool *pool, const rx_term *within, const rx_term *without,
                                  rx_repertoire repertoire, uint64_t steps) {
    uint64_t deadline = pool->work + steps;
    answer found = try_spelling(pool, within, without, repertoire, RX_SHORTEST_SPELLING, steps / 3);
    if (found.evidence.outcome == RX_UNDECIDED && without->kind == RX_TERM_SPELLED &&
        within->kind != RX_TERM_SPELLED && steps > STEPS_FOR_ALL_SPELLINGS) {
        found = run_search(pool, within, without, repertoire, STEPS_FOR_ALL_SPELLINGS);
        if (found.evidence.outcome == RX_UNDECIDED) {
            found = try_spelling(pool, within, without, repertoire, RX_LONGEST_SPELLING, steps / 4);
        }
    }
    return found.evidence.outcome != RX_UNDECIDED
               ? found
               : run_search(pool, within, without, repertoire,
                            pool->work < deadline ? deadline - pool->work : 0);
}

rx_evidence rx_search(rx_pool *pool, const rx_term *within, const rx_term *without,
                      rx_repertoire repertoire, uint64_t steps) {
    enum { ABSENT = 1, FIRST_TEXT, REPERTOIRES = RX_ALL_CHARACTERS + 1 };
    rx_pool_allow(pool, steps);
    /* A text that may not be the shortest only answers those who would look no harder. */
    rx_key question = {within->id, without->id, repertoire};
    rx_key with_effort = question;
    with_effort.c += REPERTOIRES * (1 + (uint32_t)pool->shortest_steps);
    uint32_t known = within == without ? ABSENT : rx_table_get(&pool->searches, question);
    known = known ? known : rx_table_get(&pool->searches, with_effort);
    if (known) {
        return known == ABSENT ? (rx_evidence){RX_ABSENT, {"", 0}}
                               : (rx_evidence){RX_FOUND, pool->texts.items[known - FIRST_TEXT]};
    }
    answer found = search_by_spellings(pool, within, without, repertoire, steps);
    rx_evidence evidence = found.evidence;
    if (evidence.outcome == RX_ABSENT) {
        rx_table_put(&pool->searches, question, ABSENT);
    } else if (evidence.outcome == RX_FOUND) {
        rx_table_put(&pool->searches, found.is_shortest ? question : with_effort,
                     FIRST_TEXT + (uint32_t)pool->texts.count);
        RX_PUSH(&pool->arena, pool->texts, evidence.text);
    }
    return evidence;
}

rx_presence rx_holds(rx_pool *pool, const rx_term *closed, rx_text text) {
    rx_pool_allow(pool, RX_MAX_PROOF_STEPS);
    return holds(pool, closed, text);
}

rx_presence rx_holds_any(rx_pool *pool, const rx_term *closed) {
    if (closed->inhabited) {
        return RX_FOUND;
    }
    return rx_holds_more(pool, closed, pool->nothing, RX_MAX_PROOF_STEPS);
}

typedef struct {
    rx_pool *pool;
    uint32_t margin; /* if not 0, the states are general, and a dead end proves nothing */
    rx_arena arena;
    rx_table seen;
    rx_terms open;
    bool has_given_up;
} walk;

static void add_state(walk *w, const rx_term *state) {
    if (!rx_table_put(&w->seen, (rx_key){state->id, w->open.count == 0, 0}, 1)) {
        return;
    }
    rx_general_pairs general = {0};
    if (!w->margin) {
        RX_PUSH(&w->arena, w->open, state);
    } else if (!rx_generalize(&w->arena, w->pool, (rx_general_pair){state, state, false}, w->margin,
                              w->open.count > 0, &general)) {
        w->has_given_up = true;
    }
    for (size_t i = 0; i < general.count; i++) {
        if (rx_table_put(&w->seen, (rx_key){general.items[i].within->id, 0, 1}, 1)) {
            RX_PUSH(&w->arena, w->open, general.items[i].within);
        }
    }
}

static rx_presence find_dead_end(rx_pool *pool, const rx_term *matcher, uint32_t margin) {
    walk w = {.pool = pool, .margin = margin};
    rx_pool_allow(pool, margin ? MOST_SHORTCUT_STEPS : RX_MAX_PROOF_STEPS);
    rx_characters characters =
        rx_alphabet_of(&w.arena, pool, matcher, matcher, RX_ALL_CHARACTERS).representatives;
    add_state(&w, matcher);
    bool stuck = false;
    for (size_t i = 0; i < w.open.count && !stuck && !pool->spent && !w.has_given_up; i++) {
        const rx_term *state = w.open.items[i];
        stuck = !state->accepts && !rx_threads_passed_match(state);
        for (size_t j = 0; j < characters.count; j++) {
            const rx_term *next = rx_step(pool, state, characters.items[j]);
            if (next != pool->nothing) {
                stuck &= rx_threads_passed_match(next) && !next->accepts;
                add_state(&w, next);
            }
        }
    }
    rx_table_free(&w.seen);
    rx_arena_free(&w.arena);
    return w.has_given_up ? RX_UNDECIDED : outcome_of(pool, stuck);
}

rx_presence rx_find_dead_end(rx_pool *pool, const rx_term *matcher) {
    uint32_t margin = rx_has_large_count(matcher) ? rx_margin_of(pool, matcher, 1) : 0;
    return margin && find_dead_end(pool, matcher, margin) == RX_ABSENT
               ? RX_ABSENT
               : find_dead_end(pool, matcher, 0);
}

rx_presence rx_holds_more(rx_pool *pool, const rx_term *within, const rx_term *without,
                          uint64_t steps) {
    return rx_search(pool, within, without, RX_ALL_CHARACTERS, steps).outcome;
}
