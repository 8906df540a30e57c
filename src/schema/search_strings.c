/* Tries the plainest texts, and then asks the automata. */
#include "base/memory.h"
#include "base/utf8.h"
#include "document/json_writer.h"
#include "schema/search.h"

enum { POOL_STEPS_PER_STEP = 16 };

typedef struct {
    const rx_term *within, *without;
} texts;

static rx_solution propose_text(rx_solver *s, rx_text text) {
    rx_buffer json = {0};
    rx_json_text(&json, text);
    return rx_propose_whole(s, &json, (rx_solution){0});
}

static const rx_string_format *format_of(rx_claim atom) {
    return atom.keyword == RX_KW_FORMAT ? rx_find_format(rx_value_text(atom.value)) : NULL;
}

/* Without a value unless `start`, padded to `length`, meets the atoms. */
static rx_solution try_padded(rx_solver *s, rx_claims atoms, const char *start, size_t length) {
    rx_buffer text = {0};
    for (rx_buffer_add_string(&text, start); text.length < length;) {
        rx_buffer_add_byte(&text, 'a');
    }
    rx_solution tried = propose_text(s, rx_buffer_text(&text));
    rx_buffer_free(&text);
    return tried.value && rx_claims_hold(s, atoms, tried.value) == RX_YES ? tried
                                                                          : (rx_solution){0};
}

static rx_solution try_plain(rx_solver *s, rx_claims atoms, size_t length) {
    static const char *const starts[] = {"a", "b", "", RX_NO_FORMAT};
    rx_solution tried = {0};
    for (size_t i = 0; !tried.value && i < atoms.count; i++) {
        const rx_string_format *format = format_of(atoms.items[i]);
        tried = format ? try_padded(s, atoms, format->example, length) : tried;
    }
    for (size_t i = 0; !tried.value && i < RX_COUNT(starts); i++) {
        tried = try_padded(s, atoms, starts[i], length);
    }
    return tried;
}

static const rx_term *word_of(rx_solver *s, rx_text text) {
    rx_pool *pool = &s->in.pool;
    size_t base = pool->stack.count;
    for (size_t offset = 0; offset < text.length;) {
        const rx_term *character = rx_term_character(pool, rx_utf8_next(text, &offset));
        rx_pool_push(pool, character);
    }
    rx_spend(s, text.length);
    return rx_pool_pop_cat(pool, base, pool->empty);
}

static const rx_term *words_of(rx_solver *s, rx_claim atom) {
    rx_pool *pool = &s->in.pool;
    size_t base = pool->stack.count;
    bool is_one = atom.keyword == RX_KW_CONST;
    bool is_map = !is_one && rx_value_is(atom.value, RX_VALUE_MAP);
    for (size_t i = 0; i < (is_one ? 1 : rx_value_count(atom.value)) && rx_spend(s, 1); i++) {
        const rx_value *value =
            is_one ? atom.value : (is_map ? rx_value_key_at : rx_value_at)(atom.value, i);
        if (is_map || rx_value_is(value, RX_VALUE_STRING)) {
            const rx_term *word = word_of(s, rx_value_text(value));
            rx_pool_push(pool, word);
        }
    }
    return rx_pool_pop_or(pool, base);
}

/* NULL if it is not known, or if the atom is not about the text. A format is known only within
 * bounds: `is_sure` asks for the one that gives fewer texts. */
static const rx_term *term_of(rx_solver *s, rx_claim atom, bool is_sure) {
    const rx_string_format *format = format_of(atom);
    if (format) {
        return is_sure != atom.is_negated || format->is_exact
                   ? rx_own_line(&s->in, format->sure)
                   : rx_own_pattern(&s->in, format->shape);
    }
    if (atom.keyword == RX_KW_PATTERN) {
        return rx_pattern_values(&s->in, s->query.source, rx_value_text(atom.value));
    }
    return atom.keyword == RX_KW_CONST || atom.keyword == RX_KW_ENUM ? words_of(s, atom) : NULL;
}

static texts texts_of(rx_solver *s, rx_claims atoms, bool is_sure) {
    rx_pool *pool = &s->in.pool;
    texts all = {pool->all, pool->nothing};
    for (size_t i = 0; i < atoms.count; i++) {
        rx_pool_allow(pool, RX_MAX_PROOF_STEPS);
        const rx_term *term = term_of(s, atoms.items[i], is_sure);
        if (!term || pool->spent) {
            continue;
        }
        texts next = atoms.items[i].is_negated
                         ? (texts){all.within, rx_term_or(pool, all.without, term)}
                         : (texts){rx_term_and(pool, all.within, term), all.without};
        all = pool->spent ? all : next;
    }
    return all;
}

static rx_evidence search_among(rx_solver *s, texts among, rx_width lengths) {
    static const rx_repertoire repertoires[] = {RX_ORDINARY_CHARACTERS, RX_ALL_CHARACTERS};
    rx_pool *pool = &s->in.pool;
    rx_evidence found = {0};
    for (size_t i = 0; i < RX_COUNT(repertoires) && found.outcome != RX_FOUND; i++) {
        uint64_t before = pool->work;
        uint64_t steps = s->steps * POOL_STEPS_PER_STEP;
        rx_text_question question = {among.within, among.without, lengths, repertoires[i],
                                     (uint32_t)s->most_bytes};
        found = rx_search_with_lengths(pool, &question,
                                       steps < RX_MAX_PROOF_STEPS ? steps : RX_MAX_PROOF_STEPS);
        rx_spend(s, 1 + (pool->work - before) / POOL_STEPS_PER_STEP);
    }
    return found;
}

/* Counting multiplies the states, so the lengths come in only if they are needed. */
static rx_solution find_text(rx_solver *s, texts among, rx_counts lengths) {
    rx_evidence found = search_among(s, among, (rx_width){0, RX_UNBOUNDED});
    size_t length = rx_utf8_count(found.text);
    if (found.outcome == RX_FOUND ? length < lengths.min || length > lengths.max
                                  : found.outcome == RX_UNDECIDED && lengths.max < RX_UNBOUNDED) {
        rx_width width = {lengths.min < RX_UNBOUNDED ? (uint32_t)lengths.min : RX_UNBOUNDED - 1,
                          lengths.max < RX_UNBOUNDED ? (uint32_t)lengths.max : RX_UNBOUNDED};
        found = search_among(s, among, width);
    }
    if (found.outcome == RX_FOUND) {
        return found.text.data ? propose_text(s, found.text) : (rx_solution){0};
    }
    return (rx_solution){.outcome = found.outcome};
}

static rx_claims without_exclusions(rx_solver *s, rx_claims atoms) {
    rx_claims others = {0};
    for (size_t i = 0; i < atoms.count; i++) {
        if (atoms.items[i].keyword != RX_KW_ENUM || !atoms.items[i].is_negated) {
            RX_PUSH(&s->scratch, others, atoms.items[i]);
        }
    }
    return others;
}

rx_solution rx_build_string(rx_solver *s, rx_claims atoms) {
    rx_counts lengths = rx_counts_allowed(atoms, RX_KW_MIN_LENGTH, RX_KW_MAX_LENGTH);
    bool has_format = false;
    for (size_t i = 0; i < atoms.count; i++) {
        const rx_string_format *format = format_of(atoms.items[i]);
        has_format |= format != NULL;
        if (format && !atoms.items[i].is_negated) {
            rx_width own = format->lengths;
            lengths.min = own.min > lengths.min ? own.min : lengths.min;
            lengths.max = own.max != RX_UNBOUNDED && own.max < lengths.max ? own.max : lengths.max;
        }
    }
    if (lengths.min > lengths.max) {
        return (rx_solution){.outcome = RX_ABSENT};
    }
    rx_solution found =
        lengths.min < s->most_bytes ? try_plain(s, atoms, lengths.min) : (rx_solution){0};
    if (found.value) {
        return found;
    }
    rx_own_pattern(&s->in, ""); /* opens the pool */
    /* The names that an object declares are many, and a text found without them is seldom one. */
    rx_claims others = without_exclusions(s, atoms);
    if (others.count < atoms.count) {
        found = find_text(s, texts_of(s, others, false), lengths);
        if (found.outcome == RX_ABSENT ||
            (found.value && rx_claims_hold(s, atoms, found.value) == RX_YES)) {
            return found;
        }
    }
    found = find_text(s, texts_of(s, atoms, false), lengths);
    if (has_format && found.value && rx_claims_hold(s, atoms, found.value) != RX_YES) {
        rx_solution sure = find_text(s, texts_of(s, atoms, true), lengths);
        return sure.value ? sure : found;
    }
    return found;
}
