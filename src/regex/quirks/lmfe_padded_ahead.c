/* lm-format-enforcer intersects a look-ahead with the rest of its own sequence. Where that rest may
 * be too short, it adds arbitrary characters to the end of the pattern, and those are emitted too.
 */
#include "regex/quirks/quirks.h"

static bool is_ahead(const rx_node *node) {
    return rx_node_is_group(node, RX_GROUP_AHEAD);
}

/* How far a look-ahead reaches past the end of its sequence. */
typedef struct {
    uint32_t length;
    const rx_node *node;
} overhang;

static overhang overhang_of(const rx_node *body) {
    overhang longest = {0};
    rx_nodes branches = rx_node_parts(&body, RX_NODE_CHOICE);
    for (size_t i = 0; i < branches.count; i++) {
        rx_nodes items = rx_node_parts(&branches.items[i], RX_NODE_SEQUENCE);
        uint64_t rest = 0;
        for (size_t j = items.count; j-- > 0;) {
            const rx_node *item = items.items[j];
            rx_width width = rx_node_width(is_ahead(item) ? item->children.items[0] : item);
            uint32_t reach = width.max == RX_UNBOUNDED ? width.min : width.max;
            if (!is_ahead(item)) {
                rest += width.min;
            } else if (reach > rest + longest.length) {
                longest = (overhang){(uint32_t)(reach - rest), item};
            }
        }
    }
    return longest;
}

/* `sees_end` says that the text ends where the enclosing sequence does. */
static const rx_node *check_nested(rx_parser *parser, const rx_node *node, bool sees_end) {
    if (node->kind == RX_NODE_SET) {
        return node;
    }
    bool is_open = is_ahead(node) && rx_node_width(node->children.items[0]).max == RX_UNBOUNDED;
    overhang inner =
        node->kind == RX_NODE_GROUP ? overhang_of(node->children.items[0]) : (overhang){0};
    if (inner.node) {
        return rx_fail_on(parser, inner.node->span, RX_CONSTRUCT_LOOKAROUND,
                          "a look-ahead cannot reach past the end of its group");
    }
    rx_node *copy = rx_node_copy(parser->arena, node);
    for (size_t i = 0; i < node->children.count; i++) {
        const rx_node *child = node->children.items[i];
        bool is_last = node->kind != RX_NODE_SEQUENCE || i + 1 == node->children.count;
        bool repeats = node->kind == RX_NODE_REPEAT && node->max > 1;
        bool inherits = is_ahead(child) || (is_last && !repeats);
        copy->children.items[i] =
            check_nested(parser, child, sees_end && inherits && !is_ahead(node));
    }
    copy->kind = is_open && !sees_end ? RX_NODE_OPAQUE : copy->kind;
    return copy;
}

static const rx_node *with_padding(rx_arena *arena, const rx_node *body, overhang extra) {
    rx_span end = {body->span.end, body->span.end};
    rx_node *padding = rx_node_of_repeat(arena, rx_node_of_set(arena, rx_set_all, end),
                                         extra.length, extra.length);
    padding->construct = RX_CONSTRUCT_LOOKAROUND;
    padding->mark = extra.node->span;
    padding->fault = rx_format(arena, "to make room for this, %u arbitrary %s added to every text",
                               extra.length, extra.length == 1 ? "character is" : "characters are");
    rx_node *sequence = rx_node_of_list(arena, RX_NODE_SEQUENCE, body->span,
                                        rx_node_parts(&body, RX_NODE_SEQUENCE));
    rx_node_adopt(arena, sequence, padding);
    return sequence;
}

const rx_node *rx_lmfe_padded_ahead(rx_parser *parser, const rx_node *root) {
    if (!rx_node_find(root, is_ahead)) {
        return root;
    }
    /* Groups around the whole pattern do not count. */
    const rx_node *body = rx_node_ungrouped(root);
    overhang extra = overhang_of(body);
    const rx_node *checked = check_nested(parser, body, true);
    root = rx_node_replace(parser->arena, root, body, checked);
    return extra.node ? with_padding(parser->arena, root, extra) : root;
}

const rx_node *rx_lmfe_enclosed_ahead(rx_parser *parser, const rx_node *root) {
    return rx_node_find(root, is_ahead) ? check_nested(parser, root, true) : root;
}
