/* Builds a list item by item. Past the tuples, all places are under the same schemas. */
#include "document/number.h"
#include "schema/search.h"

/* That some item from `first` on meets `claim`; or with `count`, that many. */
typedef struct {
    rx_claim claim;
    size_t first, count;
} demand;

typedef RX_VECTOR(demand) demands;

typedef struct {
    rx_solver *s;
    rx_claims atoms;
    rx_counts counts;
    size_t uniform;              /* the first of the places that do not differ */
    demands of_all, of_some;     /* on each item from a place on, and on some */
    RX_VECTOR(rx_claims) placed; /* what is asked of each of the first items besides */
    bool is_unique, repeats;
} builder;

static bool is_tuple(rx_keyword keyword, const rx_value *value) {
    return (keyword == RX_KW_PREFIX_ITEMS || keyword == RX_KW_ITEMS) &&
           rx_value_is(value, RX_VALUE_LIST);
}

static size_t count_or(builder *b, const rx_schema *schema, rx_keyword keyword, size_t fallback) {
    return rx_keyword_counts(&b->s->in, schema, keyword)
               ? rx_count_or(rx_schema_get(schema, keyword), fallback)
               : fallback;
}

static size_t tuple_length(builder *b, const rx_schema *schema) {
    bool has_prefix = rx_schema_get(schema, RX_KW_PREFIX_ITEMS) &&
                      rx_keyword_counts(&b->s->in, schema, RX_KW_PREFIX_ITEMS);
    return rx_schema_count(schema, has_prefix ? RX_KW_PREFIX_ITEMS : RX_KW_ITEMS);
}

static void note_length(builder *b, size_t length) {
    b->uniform = length > b->uniform ? length : b->uniform;
}

static void place_at(builder *b, size_t index, rx_claim claim) {
    while (b->placed.count <= index) {
        RX_PUSH(&b->s->scratch, b->placed, (rx_claims){0});
    }
    RX_PUSH(&b->s->scratch, b->placed.items[index], claim);
}

static void read_contains(builder *b, rx_claim atom) {
    rx_claim claim = rx_claim_of(rx_schema_child(atom.schema, RX_KW_CONTAINS), atom.is_negated);
    size_t min = count_or(b, atom.schema, RX_KW_MIN_CONTAINS, 1);
    if (!atom.is_negated && min) {
        RX_PUSH(&b->s->scratch, b->of_some, (demand){claim, 0, min});
        b->counts.min = min > b->counts.min ? min : b->counts.min;
    } else if (atom.is_negated && min == 1 && !rx_schema_get(atom.schema, RX_KW_MAX_CONTAINS)) {
        RX_PUSH(&b->s->scratch, b->of_all, (demand){claim, 0, 0});
    }
}

static void read_atom(builder *b, rx_claim atom) {
    const rx_waypoint *route = atom.route;
    const rx_schema *schema = route ? route->schema : atom.schema;
    rx_keyword keyword = route ? route->keyword : atom.keyword;
    rx_claim inner = route ? (rx_claim){.route = route->next}
                           : rx_claim_of(rx_schema_child(schema, keyword), atom.is_negated);
    if (keyword == RX_KW_UNIQUE_ITEMS) {
        *(atom.is_negated ? &b->repeats : &b->is_unique) = true;
    } else if (is_tuple(keyword, rx_schema_get(schema, keyword))) {
        note_length(b, rx_schema_count(schema, keyword));
        if (atom.part) {
            inner.schema = route ? NULL : rx_schema_at(schema, keyword, atom.part - 1);
            place_at(b, route ? route->index : atom.part - 1, inner);
        }
    } else if (keyword == RX_KW_CONTAINS && !route) {
        read_contains(b, atom);
    } else if (rx_holds_schemas(keyword) && rx_keywords[keyword].types == RX_TYPE_ARRAY &&
               !rx_depends_on_evaluation(schema, keyword)) {
        size_t first = keyword == RX_KW_CONTAINS ? 0 : tuple_length(b, schema);
        demands *list = route || atom.is_negated ? &b->of_some : &b->of_all;
        note_length(b, first);
        RX_PUSH(&b->s->scratch, *list, (demand){inner, first, 1});
    }
}

static void add_claims_at(builder *b, size_t index, rx_claims *claims) {
    rx_arena *scratch = &b->s->scratch;
    for (size_t i = 0; i < b->atoms.count; i++) {
        rx_claim atom = b->atoms.items[i];
        if (!atom.part && is_tuple(atom.keyword, atom.value) &&
            index < rx_value_count(atom.value)) {
            RX_PUSH(scratch, *claims,
                    rx_claim_of(rx_schema_at(atom.schema, atom.keyword, index), false));
        }
    }
    for (size_t i = 0; i < b->of_all.count; i++) {
        if (index >= b->of_all.items[i].first) {
            RX_PUSH(scratch, *claims, b->of_all.items[i].claim);
        }
    }
    for (size_t i = 0; index < b->placed.count && i < b->placed.items[index].count; i++) {
        RX_PUSH(scratch, *claims, b->placed.items[index].items[i]);
    }
}

static rx_solution solve_item(builder *b, size_t index, const rx_claim *more, size_t count) {
    rx_arena earlier = b->s->scratch;
    rx_claims claims = {0};
    add_claims_at(b, index, &claims);
    for (size_t i = 0; i < count; i++) {
        RX_PUSH(&b->s->scratch, claims, more[i]);
    }
    rx_solution item = rx_solve(b->s, claims);
    rx_arena_rewind(&b->s->scratch, earlier);
    return item;
}

/* Sets `*place` to the best one from `first` on for an item that meets `claim`. */
static rx_presence find_place(builder *b, rx_claim claim, size_t first, size_t *place) {
    size_t last = b->uniform > b->placed.count ? b->uniform : b->placed.count;
    rx_presence best = RX_ABSENT;
    for (size_t i = first; i <= last && i < b->counts.max && best != RX_FOUND; i++) {
        rx_presence own = solve_item(b, i, &claim, 1).outcome;
        if (own == RX_FOUND || (own == RX_UNDECIDED && best == RX_ABSENT)) {
            best = own;
            *place = i;
        }
    }
    return best;
}

/* Lowers the longest length to the first place that no item can fill. */
static bool is_impossible(builder *b) {
    for (size_t i = 0; i <= b->uniform && i < b->counts.max; i++) {
        bool matters = i < b->counts.min || b->of_some.count;
        b->counts.max =
            matters && solve_item(b, i, NULL, 0).outcome == RX_ABSENT ? i : b->counts.max;
    }
    bool impossible = b->counts.min > b->counts.max;
    for (size_t i = 0; !impossible && i < b->of_some.count; i++) {
        size_t place = 0;
        demand wanted = b->of_some.items[i];
        impossible = find_place(b, wanted.claim, wanted.first, &place) == RX_ABSENT;
    }
    return impossible;
}

/* From here on places are chosen and not all are tried, so a failure proves nothing. */
static void place_demands(builder *b) {
    for (size_t i = 0; i < b->of_some.count; i++) {
        demand wanted = b->of_some.items[i];
        size_t place = 0;
        while (wanted.count-- && b->s->steps &&
               find_place(b, wanted.claim, wanted.first, &place) != RX_ABSENT) {
            place_at(b, place, wanted.claim);
            wanted.first = place + 1;
        }
    }
    for (size_t i = 0; b->repeats && i <= b->uniform && i + 1 < b->counts.max; i++) {
        rx_claims next = {0};
        add_claims_at(b, i + 1, &next);
        rx_solution both = solve_item(b, i, next.items, next.count);
        if (both.outcome == RX_FOUND) {
            place_at(b, i, (rx_claim){.value = both.value, .keyword = RX_KW_CONST});
            place_at(b, i + 1, (rx_claim){.value = both.value, .keyword = RX_KW_CONST});
            break;
        }
    }
}

static rx_solution write_items(builder *b, size_t count) {
    rx_solver *s = b->s;
    rx_solution whole = {0};
    rx_claims unlike_earlier = {0};
    rx_buffer json = {0};
    rx_buffer_add_byte(&json, '[');
    for (size_t i = 0; i < count && json.length <= s->most_bytes && s->steps; i++) {
        rx_solution item = solve_item(b, i, unlike_earlier.items, unlike_earlier.count);
        if (b->is_unique && item.value) {
            RX_PUSH(&s->scratch, unlike_earlier,
                    (rx_claim){.value = item.value, .keyword = RX_KW_CONST, .is_negated = true});
        }
        rx_buffer_add_string(&json, i ? "," : "");
        rx_add_part(s, &json, &whole, &item,
                    rx_text_of(item.slot.end ? rx_format(&s->scratch, "%zu", i) : ""));
    }
    rx_buffer_add_byte(&json, ']');
    return rx_propose_whole(s, &json, whole);
}

static size_t larger(size_t a, size_t b) {
    return a > b ? a : b;
}

rx_solution rx_build_array(rx_solver *s, rx_claims atoms, size_t wanted) {
    builder b = {s, atoms, .counts = rx_counts_allowed(atoms, RX_KW_MIN_ITEMS, RX_KW_MAX_ITEMS)};
    for (size_t i = 0; i < atoms.count; i++) {
        read_atom(&b, atoms.items[i]);
    }
    b.counts.min = larger(larger(b.counts.min, wanted), larger(b.placed.count, b.repeats ? 2 : 0));
    if (is_impossible(&b)) {
        return (rx_solution){.outcome = RX_ABSENT};
    }
    if (b.counts.min > s->most_bytes) {
        return (rx_solution){0};
    }
    place_demands(&b);
    return write_items(&b, larger(b.counts.min, b.placed.count));
}
