/* Terms describe sets of texts, and are also the states of the automata for them: reading a
 * character turns a term into the term for what may still follow (its derivative).
 *
 * A pool keeps one copy of each term, so equal terms are the same pointer. Terms live as long as
 * their pool, which is used by one thread at a time. */
#ifndef RX_REGEX_AUTOMATA_TERM_H
#define RX_REGEX_AUTOMATA_TERM_H

#include "base/limits.h"
#include "base/table.h"
#include "regex/syntax/ast.h"

typedef enum {
    RX_TERM_NOTHING,
    RX_TERM_EMPTY,
    RX_TERM_SET,
    RX_TERM_CAT, /* a head that is no CAT, and a tail */
    RX_TERM_OR,
    RX_TERM_REPEAT,
    RX_TERM_AHEAD,   /* matches no character; the whole rest of the text is in its part */
    RX_TERM_BEHIND,  /* likewise; the whole text so far is in its part, or not if `variant` */
    RX_TERM_PREFER,  /* alternatives in order of priority, only under THREADS */
    RX_TERM_HISTORY, /* pairs of a BEHIND and the state that its part has reached */
    RX_TERM_SETS,    /* no language: the sets of an alphabet, with its wrappers as bits of `min` */

    /* These reach to the end of the text, so nothing may follow them. */
    RX_TERM_AND,
    RX_TERM_NOT,
    RX_TERM_WITH,    /* a HISTORY, and a term whose look-behinds it answers */
    RX_TERM_THREADS, /* a leftmost-first matcher; `min` is 1 if it has just passed a match */
    RX_TERM_UTF16,   /* its part reads code units */
    RX_TERM_UTF8,    /* its part reads each character whole, or else as bytes */
    RX_TERM_BEFORE,  /* the texts that its first part holds once the second, a word, is added */
    RX_TERM_SPELLED, /* the values that its part can spell as the rest of a JSON string */
} rx_term_kind;

/* The `variant` of a SPELLED is one of these, and perhaps RX_PADDED. With a single spelling, each
 * character takes the shortest, or the longest, of those that can come next; but the shortest is
 * \uXXXX only for a control character. */
typedef enum { RX_ALL_SPELLINGS, RX_SHORTEST_SPELLING, RX_LONGEST_SPELLING } rx_spellings;
enum { RX_PADDED = 4 };

/* The `variant` of a REPEAT. Order only counts under THREADS. */
typedef enum { RX_ANY_ORDER, RX_MOST_FIRST, RX_FEWEST_FIRST } rx_order;

/* What the files of src/regex/automata have found out about a term. */
typedef struct {
    uint32_t mark, wide_tested;
    union {
        struct rx_known_step *steps;
        const struct rx_alphabet *alphabet; /* of SETS */
        uint64_t wide_members; /* of a SET, among the first `wide_tested` of the pool's `wide` */
    };
} rx_term_notes;

typedef struct rx_term {
    uint32_t id, hash;
    uint8_t kind, variant;
    bool accepts;      /* matches at the end of a text; meaningless if `looks_behind` */
    bool looks_behind; /* needs a history */
    bool may_be_empty, always_empty; /* could, or does in every place, match no character */
    bool inhabited;                  /* surely matches some text */
    bool starts_wide;                /* may take a character beyond ASCII next */
    uint64_t starts[2];              /* the ASCII characters that it may take next */
    uint32_t min, max;
    uint32_t largest_count; /* among the bounds of all repeats within */
    uint32_t count;
    rx_set set;
    rx_term_notes notes;
    const struct rx_term *parts[];
} rx_term;

typedef RX_VECTOR(const rx_term *) rx_terms;

enum { RX_MOST_WIDE_BITS = 63 };

typedef struct rx_pool {
    rx_arena arena;
    const rx_term *nothing, *empty, *any, *all;

    /* Work is counted in steps. Once `spent`, results are worthless and are not remembered. */
    uint64_t work, deadline;
    uint64_t shortest_steps; /* that a search spends on finding the shortest text */
    unsigned depth;
    bool spent;

    /* Private to src/regex/automata. */
    rx_terms by_id, stack, waiting;
    uint32_t last_mark;
    const rx_term **slots;
    size_t capacity;
    const rx_term *characters[RX_FIRST_NON_ASCII];
    /* The steps that are not noted in their terms, as they depend on more. */
    rx_table step_lists;
    RX_VECTOR(struct rx_known_step **) lists;
    /* The searches that are settled, and the texts that they found. */
    rx_table searches;
    RX_VECTOR(rx_text) texts;
    /* The characters beyond ASCII that have a bit in a mask. */
    uint32_t wide[RX_MOST_WIDE_BITS], wide_count;
    uint64_t astral_bits;
} rx_pool;

void rx_pool_init(rx_pool *pool);
void rx_pool_free(rx_pool *pool);
/* Starts a task that may take `steps`. */
void rx_pool_allow(rx_pool *pool, uint64_t steps);

/* The set must outlive the pool. */
const rx_term *rx_term_set(rx_pool *pool, rx_set set);
const rx_term *rx_term_character(rx_pool *pool, uint32_t code_point);
const rx_term *rx_term_cat(rx_pool *pool, const rx_term *first, const rx_term *second);
const rx_term *rx_term_repeat(rx_pool *pool, const rx_term *body, uint32_t min, uint32_t max,
                              rx_order order);
static inline const rx_term *rx_term_times(rx_pool *pool, const rx_term *body, uint32_t min,
                                           uint32_t max) {
    return rx_term_repeat(pool, body, min, max, RX_ANY_ORDER);
}
const rx_term *rx_term_or(rx_pool *pool, const rx_term *a, const rx_term *b);
const rx_term *rx_term_and(rx_pool *pool, const rx_term *a, const rx_term *b);
const rx_term *rx_term_not(rx_pool *pool, const rx_term *term);
/* Asserts that the whole rest of the text is in `rest`. */
const rx_term *rx_term_ahead(rx_pool *pool, const rx_term *rest);
/* Asserts that the text goes on, or the text so far ends, with a match of `body`; or not. */
const rx_term *rx_term_followed_by(rx_pool *pool, const rx_term *body, bool negated);
const rx_term *rx_term_preceded_by(rx_pool *pool, const rx_term *body, bool negated);

/* The rest serves the files of src/regex/automata. */

/* Variadic terms are made from the top of the pool's stack, from `base` up, which they pop. */
static inline void rx_pool_push(rx_pool *pool, const rx_term *term) {
    RX_PUSH(&pool->arena, pool->stack, term);
}
const rx_term *rx_pool_pop_cat(rx_pool *pool, size_t base, const rx_term *rest);
void rx_pool_sort(rx_pool *pool, size_t base); /* by id; it pops nothing */
const rx_term *rx_pool_pop_or(rx_pool *pool, size_t base);
const rx_term *rx_pool_pop_and(rx_pool *pool, size_t base);
/* These three simplify nothing. `shape` gives the kind, variant, counts and set, and `accepts` for
 * WITH, BEFORE and SPELLED. */
const rx_term *rx_pool_pop_exact(rx_pool *pool, size_t base, const rx_term *shape);
const rx_term *rx_pool_wrap(rx_pool *pool, const rx_term *part, const rx_term *shape);
const rx_term *rx_pool_exact_cat(rx_pool *pool, const rx_term *head, const rx_term *tail);

/* Counts a step that recurses. If true, the caller must call rx_pool_leave when done. */
static inline bool rx_pool_enter(rx_pool *pool) {
    if (++pool->work > pool->deadline || pool->depth >= RX_MAX_MATCH_DEPTH || pool->spent) {
        pool->spent = true;
        return false;
    }
    pool->depth++;
    return true;
}
static inline void rx_pool_leave(rx_pool *pool) {
    pool->depth--;
}

/* The one part of a term that changes. */
static inline rx_term_notes *rx_notes_of(const rx_term *term) {
    return (rx_term_notes *)&term->notes;
}

/* Marks let one walk at a time visit each term once. Marking says whether the term is new. */
void rx_pool_clear_marks(rx_pool *pool);
static inline bool rx_pool_mark(rx_pool *pool, const rx_term *term) {
    bool is_new = term->notes.mark != pool->last_mark;
    rx_notes_of(term)->mark = pool->last_mark;
    return is_new;
}
/* Every term within `root`, once each, added to `found`; marked terms are left out. */
void rx_pool_collect(rx_pool *pool, const rx_term *root, rx_arena *arena, rx_terms *found);

/* No text of `term` has more characters. May be RX_UNBOUNDED. */
uint32_t rx_longest_text(rx_pool *pool, const rx_term *term);

static inline const rx_term *rx_term_head(const rx_term *term) {
    return term->kind == RX_TERM_CAT ? term->parts[0] : term;
}

static inline const rx_term *rx_term_tail(const rx_pool *pool, const rx_term *term) {
    return term->kind == RX_TERM_CAT ? term->parts[1] : pool->empty;
}

/* False only if the term surely cannot take `character` next. */
static inline bool rx_term_may_start(const rx_term *term, uint32_t character) {
    return character < RX_FIRST_NON_ASCII ? term->starts[character / 64] >> character % 64 & 1
                                          : term->starts_wide;
}

#endif
