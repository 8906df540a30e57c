/* guidance builds its automaton while it generates, and gives up if one token takes too much work.
 * The work grows with the rounds of repeats that one text can be in at once. This adds those up,
 * each as a share of the profile's limit for its kind; rxcompat-dialect(5) describes the kinds. */
#include "base/limits.h"
#include "regex/analysis/explain_cause.h"
#include "regex/automata/builder.h"
#include "regex/automata/step.h"

enum {
    WHOLE = 1 << 20, /* the share that reaches a limit */
    NEGLIGIBLE = WHOLE / 4,
    MANY_BOUNDS = 400, /* of a set such as \pL, which then weighs more */
    WEIGHT_OF_MANY_BOUNDS = 3,
    WEIGHT_OF_LONG_ROUNDS = 3, /* that take more than one character */
    WEIGHT_IN_COMPANY = 3,
    LEAST_GAP = 2,
    LARGEST_GAP = 16,
    LARGEST_SPACING = 8,
    LARGEST_COUNT = 64,
};

typedef enum { RESTARTED, SCATTERED, DOTS } load_kind;

/* The terms that lead to a place in the pattern, last first. */
typedef struct trail {
    const rx_term *term;
    const struct trail *earlier;
} trail;

typedef struct {
    rx_pool *pool;
    rx_builder builder;
    uint64_t deadline;
    uint64_t load, heaviest_load;
    const rx_node *heaviest;
} tally;

static uint64_t share_of(uint32_t limit) {
    return limit ? WHOLE / limit : 0;
}

static uint64_t load_of_set(const rx_semantics *semantics, const rx_node *node, load_kind kind) {
    size_t wide_bounds = node->set.count - rx_set_rank(node->set, RX_FIRST_NON_ASCII);
    bool is_wide = wide_bounds > 0 && !node->is_character;
    if (kind == DOTS) {
        return is_wide && rx_set_contains(node->set, ' ') ? share_of(semantics->max_dot_count) : 0;
    }
    if (kind == SCATTERED) {
        uint32_t wide_limit = is_wide ? semantics->max_scattered_wide_count : 0;
        return node->is_character
                   ? 0
                   : share_of(wide_limit ? wide_limit : semantics->max_scattered_count);
    }
    if (is_wide && semantics->max_restarted_wide_count) {
        return share_of(semantics->max_restarted_wide_count) *
               (wide_bounds > MANY_BOUNDS ? WEIGHT_OF_MANY_BOUNDS : 1);
    }
    return share_of(semantics->max_restarted_count);
}

/* If a text were in every round of `node` at once. */
static uint64_t load_of(const rx_semantics *semantics, const rx_node *node, load_kind kind) {
    if (node->kind == RX_NODE_SET) {
        return load_of_set(semantics, node, kind);
    }
    uint64_t load = 0;
    for (size_t i = 0; i < node->children.count; i++) {
        uint64_t part = load_of(semantics, node->children.items[i], kind);
        load = node->kind != RX_NODE_CHOICE ? load + part : (part > load ? part : load);
    }
    load = load < UINT32_MAX ? load : UINT32_MAX;
    bool counts = node->kind == RX_NODE_REPEAT && rx_node_largest_count(node) > 1;
    load *= counts ? rx_node_largest_count(node) : 1;
    return load < UINT32_MAX ? load : UINT32_MAX;
}

/* A tree that matches at least as much, and has no count that would take a search long. */
static const rx_node *with_small_counts(rx_arena *arena, const rx_node *node) {
    if (node->kind == RX_NODE_SET) {
        return node;
    }
    rx_node *copy = rx_node_copy(arena, node);
    for (size_t i = 0; i < node->children.count; i++) {
        copy->children.items[i] = with_small_counts(arena, node->children.items[i]);
    }
    if (node->kind == RX_NODE_REPEAT && rx_node_largest_count(node) > LARGEST_COUNT) {
        copy->min = node->min < LARGEST_COUNT ? node->min : LARGEST_COUNT;
        copy->max = RX_UNBOUNDED;
    }
    return copy;
}

static const rx_term *term_of(tally *t, const rx_node *node) {
    return rx_build(&t->builder, with_small_counts(&t->pool->arena, node));
}

static const trail *extended(const tally *t, const trail *way, const rx_term *term) {
    trail *longer = RX_NEW(&t->pool->arena, trail);
    *longer = (trail){term, way};
    return longer;
}

/* Whether one text can lead along `way` and then through either term. True if that is undecided. */
static bool can_be_both(tally *t, const trail *way, const rx_term *first, const rx_term *second) {
    rx_pool *pool = t->pool;
    for (; way && pool->work < t->deadline; way = way->earlier) {
        first = rx_term_cat(pool, way->term, first);
        second = rx_term_cat(pool, way->term, second);
    }
    if (pool->work >= t->deadline) {
        return true;
    }
    const rx_term *both =
        rx_term_and(pool, rx_term_close(pool, first), rx_term_close(pool, second));
    return rx_holds_more(pool, both, pool->nothing, t->deadline - pool->work) != RX_ABSENT;
}

/* Whether a text that can enter the repeat in two places may lack an entry between them. The rounds
 * that it is in then form any of very many sets, as in a.{20}. */
static bool has_gaps(tally *t, const trail *way, const rx_term *round, const rx_term *stride) {
    rx_pool *pool = t->pool;
    const rx_term *entry = pool->empty;
    for (const trail *step = way; step; step = step->earlier) {
        entry = rx_term_cat(pool, step->term, entry);
    }
    entry = rx_term_cat(pool, rx_build_assertion(pool, RX_ASSERT_START, (rx_set){0}), entry);
    const rx_term *rest = rx_term_cat(pool, rx_term_preceded_by(pool, entry, true),
                                      rx_term_times(pool, round, 1, RX_UNBOUNDED));
    return can_be_both(t, way, pool->empty, rx_term_cat(pool, stride, rest));
}

static rx_set last_characters(rx_arena *arena, const rx_term *term) {
    while (term->kind == RX_TERM_CAT) {
        term = term->parts[1];
    }
    if (term->may_be_empty) {
        return rx_set_all;
    }
    rx_set last = term->set;
    for (size_t i = 0; i < term->count; i++) {
        last = rx_set_union(arena, last, last_characters(arena, term->parts[i]));
    }
    return last;
}

/* Saves most searches. To enter again within a run of `members`, the text must take the last steps
 * of `way` within that run too. */
static bool enters_once(tally *t, const trail *way, rx_set members) {
    for (unsigned steps = 0; way && steps < LEAST_GAP; way = way->earlier, steps++) {
        if (!rx_set_overlaps(last_characters(&t->pool->arena, way->term), members)) {
            return true;
        }
        if (way->term->kind != RX_TERM_SET) {
            break;
        }
    }
    return false;
}

static bool varies_in_width(const rx_node *node) {
    rx_width width = rx_node_width(node);
    return width.min != width.max;
}

/* `node` is `rounds` of `body`. Zero unless one text can be in rounds that are far apart. */
static uint64_t load_of_rounds(tally *t, const trail *way, const rx_node *node, const rx_node *body,
                               uint32_t rounds) {
    rx_pool *pool = t->pool;
    if (body->kind == RX_NODE_SET && enters_once(t, way, body->set)) {
        return 0;
    }
    const rx_term *round = term_of(t, body);
    uint32_t gap = rounds / 4 < LEAST_GAP ? LEAST_GAP : rounds / 4;
    gap = gap < LARGEST_GAP ? gap : LARGEST_GAP;
    if (!can_be_both(t, way, rx_term_times(pool, round, 0, 2 * gap),
                     rx_term_times(pool, round, 3 * gap, RX_UNBOUNDED))) {
        return 0;
    }
    uint64_t load = load_of(t->builder.semantics, node, RESTARTED);
    load *= rx_node_width(body).max > 1 ? WEIGHT_OF_LONG_ROUNDS : 1;
    uint64_t scattered = load_of(t->builder.semantics, node, SCATTERED);
    for (uint32_t spacing = 1; spacing <= LARGEST_SPACING; spacing++) {
        const rx_term *stride = rx_term_times(pool, round, spacing, spacing);
        if (spacing == LARGEST_SPACING) {
            stride = rx_term_times(pool, round, spacing, RX_UNBOUNDED);
        }
        if (can_be_both(t, way, pool->empty, stride)) {
            /* Entries that lie apart make for fewer rounds at once, and few tokens hold one. */
            uint64_t apart = varies_in_width(body) ? 1 : spacing;
            load /= apart;
            scattered /= apart * apart;
            return scattered > load && has_gaps(t, way, round, stride) ? scattered : load;
        }
    }
    return load;
}

static bool add_load(tally *t, const rx_node *node, uint64_t load) {
    t->load += load;
    if (load > t->heaviest_load) {
        t->heaviest_load = load;
        t->heaviest = node;
    }
    return load > 0;
}

/* `floats` says that texts of several lengths lead along `way`. */
static void add_loads(tally *t, const trail *way, const rx_node *node, bool floats);

static bool is_single(const rx_node *node) {
    bool is_optional = node->kind == RX_NODE_REPEAT && node->max == 1;
    return (is_optional ? node->children.items[0] : node)->kind == RX_NODE_SET;
}

/* Classes that are written out one by one count as rounds too, unless they are few. */
static bool has_many_singles(const rx_semantics *semantics, const rx_node *series) {
    uint64_t load = 0;
    for (size_t i = 0; i < series->children.count; i++) {
        const rx_node *child = series->children.items[i];
        load += is_single(child) ? load_of(semantics, child, SCATTERED) : 0;
    }
    return load > NEGLIGIBLE;
}

static void add_series(tally *t, const trail *way, const rx_node *node, bool floats) {
    const rx_semantics *semantics = t->builder.semantics;
    bool counts_singles = has_many_singles(semantics, node);
    for (size_t i = 0; i < node->children.count; i++) {
        const rx_node *child = node->children.items[i];
        floats &= !rx_node_asserts(child, RX_ASSERT_START);
        /* A series this long may be a repeat that is written out. */
        if (floats && node->children.count - i > semantics->max_restarted_count) {
            add_load(t, node, load_of(semantics, node, RESTARTED));
            return;
        }
        if (counts_singles || !is_single(child)) {
            add_loads(t, way, child, floats);
        }
        floats |= varies_in_width(child);
        way = extended(t, way, term_of(t, child));
    }
}

static void add_repeat(tally *t, const trail *way, const rx_node *node, bool floats) {
    const rx_node *body = node->children.items[0];
    uint32_t rounds = rx_node_largest_count(node);
    floats |= node->max > 1 && varies_in_width(body);
    if (node->max == 0 ||
        (rounds > 1 && floats && add_load(t, node, load_of_rounds(t, way, node, body, rounds)))) {
        return;
    }
    if (node->max > 1) {
        uint32_t earlier = node->max > LARGEST_COUNT ? RX_UNBOUNDED : node->max - 1;
        way = extended(t, way, rx_term_times(t->pool, term_of(t, body), 0, earlier));
    }
    /* A single set has just been tried, or is a loop that keeps no count. */
    if (node->max == 1 || body->kind != RX_NODE_SET) {
        add_loads(t, way, body, floats);
    }
}

static void add_loads(tally *t, const trail *way, const rx_node *node, bool floats) {
    if (t->load > WHOLE) {
        return;
    }
    if (node->kind == RX_NODE_SET) {
        add_load(t, node,
                 floats && !node->is_character ? load_of_rounds(t, way, node, node, 1) : 0);
    } else if (node->kind == RX_NODE_REPEAT) {
        add_repeat(t, way, node, floats);
    } else if (node->kind == RX_NODE_CHOICE) {
        for (size_t i = 0; i < node->children.count; i++) {
            if (!is_single(node->children.items[i])) {
                add_loads(t, way, node->children.items[i], floats);
            }
        }
    } else {
        add_series(t, way, node, floats);
    }
}

static tally tally_of(rx_pool *pool, const rx_semantics *semantics, const rx_node *root) {
    tally t = {.pool = pool,
               .builder = {.pool = pool, .semantics = semantics},
               .deadline = pool->work + RX_MAX_SIZING_STEPS};
    uint64_t shortest_steps = pool->shortest_steps;
    pool->shortest_steps = 0;
    rx_pool_allow(pool, RX_MAX_SIZING_STEPS);
    add_loads(&t, semantics->search ? &(trail){pool->all, NULL} : NULL, root, semantics->search);
    pool->shortest_steps = shortest_steps;
    return t;
}

static bool may_pass_a_limit(const rx_semantics *semantics, const rx_node *root) {
    return load_of(semantics, root, RESTARTED) * WEIGHT_OF_LONG_ROUNDS > WHOLE ||
           load_of(semantics, root, SCATTERED) > WHOLE;
}

/* Each round is gone through once for each state of what else is tracked meanwhile. */
static bool is_long_to_go_through(const rx_node *node, const void *argument) {
    const tally *t = argument;
    const rx_semantics *semantics = t->builder.semantics;
    if (node->kind != RX_NODE_REPEAT) {
        return false;
    }
    bool has_company = t->load > (node == t->heaviest ? t->heaviest_load : 0);
    bool is_range = node->min < node->max && node->max != RX_UNBOUNDED;
    return (has_company &&
            rx_node_largest_count(node) > semantics->max_dot_count / WEIGHT_IN_COMPANY) ||
           (is_range && load_of(semantics, node, DOTS) > WHOLE);
}

static rx_explanation giving_up(const rx_node *node, const char *reason) {
    return (rx_explanation){rx_rule_at(RX_RULE_UNPROVED), node->mark, reason, false};
}

rx_explanation rx_explain_giving_up(rx_pool *pool, const rx_model *model) {
    const rx_node *root = model->reading.root;
    const rx_semantics *semantics = &model->reading.semantics;
    if (!root || !semantics->max_restarted_count) {
        return (rx_explanation){0};
    }
    tally t = may_pass_a_limit(semantics, root) ? tally_of(pool, semantics, root)
                                                : (tally){.builder.semantics = semantics};
    if (t.load > WHOLE) {
        return giving_up(t.heaviest,
                         "this count can start in many places, and each is kept track of");
    }
    const rx_node *repeat =
        semantics->max_dot_count ? rx_node_find_with(root, is_long_to_go_through, &t) : NULL;
    return repeat
               ? giving_up(repeat,
                           "all these rounds are gone through to find a text that does not match")
               : (rx_explanation){0};
}
