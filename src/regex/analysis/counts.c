/* Counted repeats that are beyond our limits, or beyond a backend's. */
#include "base/limits.h"
#include "base/utf8.h"
#include "regex/analysis/checks.h"

static bool counts_above(const rx_node *node, const void *most) {
    return node->kind == RX_NODE_REPEAT && rx_node_largest_count(node) > *(const uint32_t *)most;
}

/* The largest product of counts inside one another. Sets `*large` to the first that is too large.
 */
static uint64_t most_rounds(const rx_node *node, const rx_node **large) {
    uint64_t rounds = 1;
    for (size_t i = 0; node->kind != RX_NODE_SET && i < node->children.count && !*large; i++) {
        uint64_t inner = most_rounds(node->children.items[i], large);
        rounds = inner > rounds ? inner : rounds;
    }
    if (!*large && node->kind == RX_NODE_REPEAT && rx_node_largest_count(node) > 1) {
        rounds *= rx_node_largest_count(node);
        *large = rounds > RX_MAX_REPEAT_COUNT ? node : NULL;
    }
    return rounds;
}

/* The bytes of UTF-8 in the shortest match. Sets `*large` to the first part that needs too many. */
static uint64_t least_bytes(const rx_node *node, const rx_node **large) {
    if (node->kind == RX_NODE_SET) {
        char bytes[RX_UTF8_MAX_BYTES];
        return node->set.count && !node->of_bytes ? rx_utf8_encode(node->set.bounds[0], bytes) : 1;
    }
    uint64_t total = 0;
    for (size_t i = 0; i < node->children.count && !*large; i++) {
        uint64_t part = least_bytes(node->children.items[i], large);
        if (node->kind != RX_NODE_CHOICE || i == 0) {
            total += part;
        } else if (part < total) {
            total = part;
        }
    }
    total *= node->kind == RX_NODE_REPEAT ? node->min : 1;
    if (!*large && total > RX_MAX_REQUIRED_BYTES) {
        *large = node;
    }
    return rx_node_is_lookaround(node) ? 0 : total;
}

rx_syntax_error rx_check_counts(rx_arena *arena, const rx_node *root) {
    const rx_node *node = NULL;
    most_rounds(root, &node);
    const char *reason = NULL;
    if (node) {
        reason = rx_format(arena, "this comes to more than %d rounds, which is the limit",
                           RX_MAX_REPEAT_COUNT);
    } else {
        least_bytes(root, &node);
        reason = node
                     ? rx_format(arena, "this needs more than %d bytes of text, which is the limit",
                                 RX_MAX_REQUIRED_BYTES)
                     : NULL;
    }
    return node ? (rx_syntax_error){RX_CONSTRUCT_QUANTIFIER, node->mark, reason, true}
                : (rx_syntax_error){0};
}

/* What a part of a pattern does with a long run of one character. Each set holds the characters
 * for which it is so. */
typedef struct {
    rx_set passes;  /* the run can cross the part */
    rx_set spreads; /* it can leave the part at many offsets */
    rx_set counts;  /* it can reach a large repeat in the part, and go round it */
    bool restarts;  /* some run enters such a repeat at many offsets */
} runs;

static runs runs_in_turn(rx_arena *arena, runs first, runs next) {
    return (runs){
        rx_set_intersection(arena, first.passes, next.passes),
        rx_set_union(arena, rx_set_intersection(arena, first.spreads, next.passes), next.spreads),
        rx_set_union(arena, first.counts, rx_set_intersection(arena, first.passes, next.counts)),
        first.restarts || next.restarts || rx_set_overlaps(first.spreads, next.counts)};
}

static runs runs_in_either(rx_arena *arena, runs a, runs b) {
    return (runs){rx_set_union(arena, a.passes, b.passes),
                  rx_set_union(arena, a.spreads, b.spreads),
                  rx_set_union(arena, a.counts, b.counts), a.restarts || b.restarts};
}

static runs runs_in_repeat(rx_arena *arena, const rx_node *repeat, runs body, uint32_t most) {
    runs all = body;
    if (rx_node_largest_count(repeat) > most) {
        all.counts = rx_set_union(arena, body.counts, body.passes);
    }
    all.restarts |= repeat->max > 1 && rx_set_overlaps(body.spreads, all.counts);
    if (repeat->max - repeat->min > most) {
        all.spreads = rx_set_union(arena, body.spreads, body.passes);
    }
    all.passes = repeat->min == 0 ? rx_set_all : body.passes;
    return all;
}

static runs runs_in(rx_arena *arena, const rx_node *node, uint32_t most) {
    if (node->kind == RX_NODE_SET) {
        return (runs){.passes = node->set};
    }
    if (node->kind == RX_NODE_REPEAT) {
        return runs_in_repeat(arena, node, runs_in(arena, node->children.items[0], most), most);
    }
    bool is_choice = node->kind == RX_NODE_CHOICE;
    bool is_start = rx_node_asserts(node, RX_ASSERT_START);
    runs all = {.passes = is_choice || is_start ? (rx_set){0} : rx_set_all};
    for (size_t i = 0; i < node->children.count; i++) {
        runs part = runs_in(arena, node->children.items[i], most);
        all = is_choice ? runs_in_either(arena, all, part) : runs_in_turn(arena, all, part);
    }
    return all;
}

bool rx_restarts_count(rx_arena *arena, const rx_node *root, bool search, uint32_t most) {
    if (!rx_node_find_with(root, counts_above, &most)) {
        return false;
    }
    runs all = runs_in(arena, root, most);
    return all.restarts || (search && all.counts.count > 0);
}
