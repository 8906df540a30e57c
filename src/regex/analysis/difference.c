#include "regex/analysis/difference.h"

#include "base/limits.h"
#include "regex/automata/spelling.h"

/* The loose term often settles it, without the many states that priorities make. */
static rx_evidence search(rx_pool *pool, rx_bounded within, const rx_term *without,
                          rx_repertoire repertoire, uint64_t steps) {
    rx_evidence loose = rx_search(pool, within.loose, without, repertoire, steps);
    if (within.loose == within.exact || loose.outcome == RX_ABSENT ||
        (loose.outcome == RX_FOUND && rx_holds(pool, within.exact, loose.text) == RX_FOUND)) {
        return loose;
    }
    return rx_search(pool, within.exact, without, repertoire, steps);
}

/* For when no short text has turned up. One that even the loose term `beyond` lacks will do. */
static rx_evidence search_far(rx_pool *pool, rx_bounded within, const rx_term *without,
                              const rx_term *beyond, rx_repertoire repertoire, uint64_t steps) {
    rx_evidence found = search(pool, within, beyond, repertoire, steps);
    return found.outcome == RX_FOUND ? found : search(pool, within, without, repertoire, steps);
}

static rx_evidence search_outside(rx_pool *pool, rx_bounded within, const rx_term *without,
                                  const rx_term *beyond, rx_repertoire repertoire, uint64_t steps) {
    uint64_t shortest_steps = pool->shortest_steps;
    if (without == beyond || steps <= shortest_steps) {
        return search(pool, within, without, repertoire, steps);
    }
    rx_evidence found = search(pool, within, without, repertoire, shortest_steps);
    if (found.outcome == RX_UNDECIDED) {
        pool->shortest_steps = 0;
        found = search_far(pool, within, without, beyond, repertoire, steps);
        pool->shortest_steps = shortest_steps;
    }
    return found;
}

/* `term` lies within `loose`, which takes a long text in far fewer steps. */
static bool lacks(rx_pool *pool, const rx_term *term, const rx_term *loose, rx_text text) {
    return (text.length > RX_SHORT_TEXT_BYTES && rx_holds(pool, loose, text) == RX_ABSENT) ||
           rx_holds(pool, term, text) == RX_ABSENT;
}

static rx_difference find_broken(rx_pool *pool, const rx_language *source,
                                 const rx_language *target, uint64_t steps) {
    rx_difference result = {RX_WITNESS_BROKEN_JSON, RX_ABSENT, RX_SEVERITY_ERROR, {"", 0}};
    if (!target->texts.exact) {
        return result;
    }
    const rx_term *strings = rx_term_json_strings(pool);
    rx_evidence found = search(pool, target->texts, strings, RX_ALL_CHARACTERS, steps);
    if (found.outcome == RX_FOUND && source->texts.exact && !source->opaque) {
        /* What the source broke as well is only a note. */
        rx_evidence fresh =
            search(pool, target->texts, rx_term_or(pool, strings, source->texts.exact),
                   RX_ALL_CHARACTERS, steps);
        found = fresh.outcome == RX_FOUND ? fresh : found;
        result.severity = fresh.outcome == RX_ABSENT ? RX_SEVERITY_NOTE : RX_SEVERITY_ERROR;
    }
    result.outcome = found.outcome;
    result.text = found.text;
    return result;
}

rx_difference rx_find_difference(rx_pool *pool, const rx_language *source,
                                 const rx_language *target, rx_witness_kind kind, uint64_t steps) {
    if (kind == RX_WITNESS_BROKEN_JSON) {
        return find_broken(pool, source, target, steps);
    }
    bool lost = kind == RX_WITNESS_LOST;
    rx_bounded within = lost ? source->values : target->padded_values;
    rx_bounded without = lost ? target->values : source->padded_values;
    rx_repertoire ordinary = lost ? RX_ORDINARY_CHARACTERS : RX_ORDINARY_AND_FOREIGN;
    rx_evidence any = {RX_ABSENT, {"", 0}};
    if (within.exact != without.exact) {
        any = search_outside(pool, within, without.exact, without.loose, RX_ALL_CHARACTERS, steps);
    }
    const rx_term *allowed = without.likely;
    if (any.outcome != RX_FOUND || (rx_repertoire_holds(ordinary, any.text) &&
                                    lacks(pool, allowed, without.loose, any.text))) {
        return (rx_difference){kind, any.outcome, RX_SEVERITY_WARNING, any.text};
    }
    rx_evidence serious = search_outside(pool, within, allowed, without.loose, ordinary, steps);
    return (rx_difference){kind, RX_FOUND,
                           serious.outcome == RX_ABSENT ? RX_SEVERITY_NOTE : RX_SEVERITY_WARNING,
                           serious.outcome == RX_FOUND ? serious.text : any.text};
}

bool rx_target_shows(rx_pool *pool, const rx_language *target, const rx_difference *difference) {
    rx_text text = difference->text;
    if (difference->kind == RX_WITNESS_BROKEN_JSON) {
        return target->texts.exact && rx_holds(pool, target->texts.exact, text) == RX_FOUND;
    }
    if (difference->kind == RX_WITNESS_GAINED) {
        return rx_holds(pool, target->padded_values.exact, text) == RX_FOUND;
    }
    if (target->cut_short && rx_holds(pool, target->cut_short, text) != RX_ABSENT) {
        return false;
    }
    bool serious = difference->severity > RX_SEVERITY_NOTE;
    return lacks(pool, serious ? target->values.likely : target->values.exact, target->values.loose,
                 text);
}

rx_witness rx_witness_of(rx_arena *arena, rx_pool *pool, const rx_language *target,
                         const rx_difference *difference, bool in_json) {
    rx_text text = difference->text;
    if (in_json && difference->kind != RX_WITNESS_BROKEN_JSON) {
        text = rx_json_spell(&pool->arena, text, target->escapes_delete);
        const rx_term *emitted = target->texts.exact;
        if (difference->kind == RX_WITNESS_GAINED && emitted &&
            rx_holds(pool, emitted, text) != RX_FOUND) {
            const rx_term *ways = rx_term_spellings(pool, difference->text);
            rx_evidence way = rx_search(pool, rx_term_and(pool, emitted, ways), pool->nothing,
                                        RX_ALL_CHARACTERS, RX_MAX_PROOF_STEPS);
            text = way.outcome == RX_FOUND ? way.text : text;
        }
    }
    return (rx_witness){difference->kind, rx_text_copy(arena, text)};
}
