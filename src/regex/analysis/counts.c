/* Counted repeats that are beyond our limits. */
#include "base/limits.h"
#include "base/utf8.h"
#include "regex/analysis/checks.h"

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
    return node ? (rx_syntax_error){RX_CONSTRUCT_QUANTIFIER, node->mark, reason, RX_ERROR_UNKNOWN}
                : (rx_syntax_error){0};
}
