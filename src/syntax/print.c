/* The structure of a pattern: sequences, choices, groups and repeats. */
#include "syntax/print.h"

static const rx_opener *find_opener(const rx_reader *reader, rx_opener_kind kind) {
    for (size_t i = 0; i < reader->openers.count; i++) {
        if (reader->openers.items[i].kind == kind) {
            return &reader->openers.items[i];
        }
    }
    return NULL;
}

static bool only_groups(const rx_node *node) {
    return node->kind == RX_NODE_GROUP && node->group <= RX_GROUP_CAPTURE;
}

static bool is_printed(const rx_node *node, const void *unused) {
    (void)unused;
    return node->kind != RX_NODE_EMPTY && node->kind != RX_NODE_SEQUENCE && !only_groups(node);
}

/* Looks through groups and sequences that hold just one thing to print. */
static const rx_node *unwrapped(const rx_node *node) {
    const rx_node *inside = NULL;
    for (size_t i = 0; !is_printed(node, NULL) && i < node->children.count; i++) {
        if (rx_node_find(node->children.items[i], is_printed, NULL)) {
            if (inside) {
                return node;
            }
            inside = node->children.items[i];
        }
    }
    return inside ? unwrapped(inside) : node;
}

static bool print_grouped(rx_buffer *out, const rx_reader *reader, rx_opener_kind kind,
                          const rx_node *body) {
    const rx_opener *opener = find_opener(reader, kind);
    if (!opener && kind != RX_OPEN_PLAIN) {
        return false;
    }
    rx_buffer_add(out, opener ? opener->text : rx_text_of("("));
    bool printed = rx_print_pattern(out, reader, unwrapped(body));
    rx_buffer_add_byte(out, ')');
    return printed;
}

static rx_opener_kind opener_of(const rx_node *group) {
    switch (group->group) {
    case RX_GROUP_ATOMIC:
        return RX_OPEN_ATOMIC;
    case RX_GROUP_AHEAD:
        return group->negated ? RX_OPEN_NOT_AHEAD : RX_OPEN_AHEAD;
    case RX_GROUP_BEHIND:
        return group->negated ? RX_OPEN_NOT_BEHIND : RX_OPEN_BEHIND;
    default:
        return RX_OPEN_PLAIN;
    }
}

static void print_counts(rx_buffer *out, const rx_node *repeat) {
    bool open = repeat->max == RX_UNBOUNDED;
    if (!repeat->braced && open && repeat->min <= 1) {
        rx_buffer_add_byte(out, repeat->min ? '+' : '*');
    } else if (!repeat->braced && repeat->min == 0 && repeat->max == 1) {
        rx_buffer_add_byte(out, '?');
    } else if (open || repeat->min == repeat->max) {
        rx_buffer_format(out, "{%u%s}", repeat->min, open ? "," : "");
    } else {
        rx_buffer_format(out, "{%u,%u}", repeat->min, repeat->max);
    }
}

/* Some readers repeat an assertion only in a group with flags. */
static bool print_operand(rx_buffer *out, const rx_reader *reader, const rx_node *body) {
    if (!reader->repeat_sees_into_groups || !rx_node_find(body, rx_node_is_assertion, NULL)) {
        return print_grouped(out, reader, RX_OPEN_PLAIN, body);
    }
    rx_buffer_add_string(out, "(?-i:");
    bool printed = rx_print_pattern(out, reader, body);
    rx_buffer_add_byte(out, ')');
    return printed;
}

static bool print_repeat(rx_buffer *out, const rx_reader *reader, const rx_node *repeat) {
    static const char *const suffixes[] = {
        [RX_GREEDY] = "", [RX_LAZY] = "?", [RX_POSSESSIVE] = "+"};
    const rx_node *body = unwrapped(repeat->children.items[0]);
    bool is_atom = body->kind == RX_NODE_SET ||
                   (body->kind == RX_NODE_GROUP && body->group == RX_GROUP_ATOMIC);
    /* Where a suffix would be a quantifier of its own, it is left out or becomes a group. */
    bool is_plain = reader->plain_counts && repeat->braced;
    bool wrapped = is_plain && repeat->greed == RX_POSSESSIVE;
    rx_buffer_add_string(out, wrapped ? "(?>" : "");
    bool printed = is_atom ? rx_print_pattern(out, reader, body) : print_operand(out, reader, body);
    print_counts(out, repeat);
    if (wrapped) {
        rx_buffer_add_byte(out, ')');
    } else if (!is_plain || repeat->min != repeat->max) {
        rx_buffer_add_string(out, suffixes[repeat->greed]);
    }
    return printed && (repeat->greed != RX_POSSESSIVE || reader->possessive);
}

static bool print_children(rx_buffer *out, const rx_reader *reader, const rx_node *node) {
    bool printed = true;
    for (size_t i = 0; printed && i < node->children.count; i++) {
        const rx_node *child = node->children.items[i];
        if (i > 0 && node->kind == RX_NODE_CHOICE) {
            rx_buffer_add_byte(out, '|');
        }
        printed = child->kind == RX_NODE_CHOICE ? print_grouped(out, reader, RX_OPEN_PLAIN, child)
                                                : rx_print_pattern(out, reader, child);
    }
    return printed;
}

bool rx_print_pattern(rx_buffer *out, const rx_reader *reader, const rx_node *node) {
    switch (node->kind) {
    case RX_NODE_SET:
        return rx_print_set(out, reader, node->set);
    case RX_NODE_ASSERTION:
        return rx_print_assertion(out, reader, node);
    case RX_NODE_REPEAT:
        return print_repeat(out, reader, node);
    case RX_NODE_GROUP:
        if (only_groups(node) && unwrapped(node)->kind != RX_NODE_CHOICE) {
            return print_children(out, reader, node);
        }
        return print_grouped(out, reader, opener_of(node), node->children.items[0]);
    case RX_NODE_OPAQUE:
        return false;
    default:
        return print_children(out, reader, node);
    }
}
