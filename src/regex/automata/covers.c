#include "regex/automata/covers.h"

#include "base/limits.h"

enum { UNPROVED = 1, PROVED = 2, STEPS_TO_REMEMBER = 3 };

static bool covers_each(rx_cover_proofs *proofs, const rx_term *outer, const rx_term *inner) {
    bool splits_inner = inner->kind == RX_TERM_OR;
    for (size_t i = 0; i < (splits_inner ? inner : outer)->count; i++) {
        if (!rx_covers(proofs, splits_inner ? outer : outer->parts[i],
                       splits_inner ? inner->parts[i] : inner)) {
            return false;
        }
    }
    return true;
}

static bool has_part(const rx_term *sorted, const rx_term *part) {
    size_t low = 0;
    for (size_t high = sorted->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (sorted->parts[middle]->id < part->id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < sorted->count && sorted->parts[low] == part;
}

static bool covers_one(rx_cover_proofs *proofs, const rx_term *outer, const rx_term *inner) {
    bool splits_outer = outer->kind == RX_TERM_OR;
    if (splits_outer && has_part(outer, inner)) {
        return true;
    }
    for (size_t i = 0; i < (splits_outer ? outer : inner)->count; i++) {
        if (rx_covers(proofs, splits_outer ? outer->parts[i] : outer,
                      splits_outer ? inner : inner->parts[i])) {
            return true;
        }
    }
    return false;
}

static bool covers_series(rx_cover_proofs *proofs, const rx_term *outer, const rx_term *inner) {
    const rx_term *head = rx_term_head(outer);
    const rx_term *tail = rx_term_tail(proofs->pool, outer);
    const rx_term *inner_tail = rx_term_tail(proofs->pool, inner);
    if (outer->kind == RX_TERM_CAT && head->always_empty && rx_covers(proofs, tail, inner)) {
        return true;
    }
    if (head->kind == RX_TERM_OR && outer->kind == RX_TERM_CAT && tail->always_empty &&
        rx_covers(proofs, head, inner)) {
        return true;
    }
    bool is_star = head->kind == RX_TERM_REPEAT && head->min == 0 && head->max == RX_UNBOUNDED;
    return rx_covers(proofs, head, rx_term_head(inner)) &&
           (rx_covers(proofs, tail, inner_tail) ||
            (is_star && rx_covers(proofs, outer, inner_tail)));
}

static bool covers_like(rx_cover_proofs *proofs, const rx_term *outer, const rx_term *inner) {
    switch (outer->kind) {
    case RX_TERM_SET: {
        if (!inner->starts_wide && !(inner->starts[0] & ~outer->starts[0]) &&
            !(inner->starts[1] & ~outer->starts[1])) {
            return true;
        }
        proofs->pool->work += (inner->set.count + outer->set.count) / 8;
        return rx_set_includes(outer->set, inner->set) ||
               !rx_repertoire_overlaps(
                   proofs->repertoire,
                   rx_set_difference(&proofs->pool->arena, inner->set, outer->set));
    }
    case RX_TERM_REPEAT:
        return outer->min <= inner->min && outer->max >= inner->max &&
               rx_covers(proofs, outer->parts[0], inner->parts[0]);
    case RX_TERM_AHEAD:
        return rx_covers(proofs, outer->parts[0], inner->parts[0]);
    case RX_TERM_SPELLED:
        return outer->variant == inner->variant &&
               rx_covers(proofs, outer->parts[0], inner->parts[0]);
    case RX_TERM_NOT:
        return rx_covers(proofs, inner->parts[0], outer->parts[0]);
    case RX_TERM_WITH:
        return outer->parts[0] == inner->parts[0] &&
               rx_covers(proofs, outer->parts[1], inner->parts[1]);
    default:
        return false;
    }
}

static bool prove(rx_cover_proofs *proofs, const rx_term *outer, const rx_term *inner) {
    if (inner->kind == RX_TERM_OR || outer->kind == RX_TERM_AND) {
        return covers_each(proofs, outer, inner);
    }
    if (outer->kind == RX_TERM_OR || inner->kind == RX_TERM_AND) {
        return covers_one(proofs, outer, inner);
    }
    if (outer->kind == RX_TERM_CAT || inner->kind == RX_TERM_CAT) {
        /* A look-ahead only takes texts away. */
        return covers_series(proofs, outer, inner) ||
               (inner->kind == RX_TERM_CAT && inner->parts[0]->kind == RX_TERM_AHEAD &&
                rx_covers(proofs, outer, inner->parts[1]));
    }
    return (outer->kind == inner->kind && covers_like(proofs, outer, inner)) ||
           (outer->kind == RX_TERM_REPEAT && outer->min <= 1 &&
            rx_covers(proofs, outer->parts[0], inner));
}

/* A quick way out: `inner` has a first step or an end that `outer` lacks. */
static bool plainly_exceeds(const rx_term *outer, const rx_term *inner) {
    const uint64_t controls = UINT32_MAX;
    const uint64_t delete = (uint64_t)1 << 63;
    return (inner->accepts && !outer->accepts && !inner->looks_behind && !outer->looks_behind) ||
           (inner->starts[0] & ~outer->starts[0] & ~controls) ||
           (inner->starts[1] & ~outer->starts[1] & ~delete);
}

bool rx_covers(rx_cover_proofs *proofs, const rx_term *outer, const rx_term *inner) {
    rx_pool *pool = proofs->pool;
    if (outer == inner || outer == pool->all || inner == pool->nothing) {
        return true;
    }
    if (inner == pool->empty) {
        return outer->always_empty;
    }
    if (plainly_exceeds(outer, inner) || proofs->depth == RX_MAX_MATCH_DEPTH ||
        ++pool->work > pool->deadline) {
        return false;
    }
    rx_key key = {outer->id, inner->id, 0};
    uint32_t known = rx_table_get(&proofs->known, key);
    if (!known) {
        uint64_t before = pool->work;
        proofs->depth++;
        known = prove(proofs, outer, inner) ? PROVED : UNPROVED;
        proofs->depth--;
        if (pool->work - before >= STEPS_TO_REMEMBER) {
            rx_table_put(&proofs->known, key, known);
            pool->work++;
        }
    }
    return known == PROVED;
}
