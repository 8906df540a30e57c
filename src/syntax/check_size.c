/* Estimates the size of the program that an engine compiles a pattern to. Near the engine's limit
 * the estimate cannot decide, and the result is a limit of ours. */
#include "syntax/parser.h"

/* In bytes of a bytecode that has instructions for a repeated character, class or property. */
enum { BITMAP = 33, WIDE_CLASS = 5, PROPERTY = 3, BRANCH = 3, GROUP = 6, NUMBER = 2 };

typedef struct {
    double low, high;
} estimate;

static double encoded_length(uint32_t code_point) {
    char bytes[RX_UTF8_MAX_BYTES];
    return (double)rx_utf8_encode(code_point <= RX_LAST_CODE_POINT ? code_point : 0, bytes);
}

static estimate plus(estimate a, estimate b) {
    return (estimate){a.low + b.low, a.high + b.high};
}

static estimate times(estimate a, double factor) {
    return (estimate){a.low * factor, a.high * factor};
}

static estimate exactly(double size) {
    return (estimate){size, size};
}

static estimate class_bytes(const rx_node *node) {
    enum { WIDE_RANGE = 9, OTHER_CASES = 4 };
    double wide_items = 0;
    for (size_t i = 0; i < node->children.count; i++) {
        rx_set set = node->children.items[i]->set;
        wide_items += set.count > 0 && set.bounds[set.count - 1] > UINT8_MAX + 1;
    }
    if (wide_items > 0) {
        return (estimate){PROPERTY, BITMAP + WIDE_CLASS +
                                        wide_items * WIDE_RANGE * (node->folded ? OTHER_CASES : 1)};
    }
    /* One character, or its two cases, needs no bitmap. */
    bool tiny = node->children.count <= 2 && node->children.items[0]->is_character &&
                node->children.items[node->children.count - 1]->is_character;
    return (estimate){tiny ? 2 : BITMAP, BITMAP};
}

static estimate set_bytes(const rx_node *node) {
    if (node->is_character) {
        return exactly(1 + encoded_length(node->code_point));
    }
    return node->children.count > 0 ? class_bytes(node) : (estimate){1, PROPERTY};
}

/* An automaton over UTF-8 has about one instruction for each range of bytes. */
static estimate set_ranges(const rx_node *node) {
    size_t ascii = (rx_set_rank(node->set, RX_FIRST_NON_ASCII - 1) + 1) / 2;
    size_t others = (node->set.count - rx_set_rank(node->set, RX_FIRST_NON_ASCII - 1) + 1) / 2;
    if (rx_set_is_single(node->set)) {
        return exactly(encoded_length(node->set.bounds[0]));
    }
    return (estimate){(double)ascii / 2 + 2 * (double)others,
                      2 * (double)ascii + 3 * (double)others + (others ? 24 : 0)};
}

static estimate of_repeat(const rx_node *node, estimate body, bool bytecode) {
    bool unbounded = node->max == RX_UNBOUNDED;
    double optional = unbounded ? node->min == 0 : node->max - node->min;
    if (!bytecode) {
        return plus(times(body, node->min + optional), exactly(optional + unbounded));
    }
    if (node->children.items[0]->kind == RX_NODE_SET) {
        return (estimate){body.low, body.high + (node->braced ? body.high + 2 * NUMBER + 1 : 1)};
    }
    double nesting = optional > 0 ? optional + (optional - 1) * GROUP : 0;
    return plus(times(body, node->max ? node->min + optional : 1), exactly(nesting));
}

static estimate size_of(const rx_node *node, bool bytecode) {
    if (node->kind == RX_NODE_SET) {
        return bytecode ? set_bytes(node) : set_ranges(node);
    }
    if (node->construct == RX_CONSTRUCT_ESCAPE || node->kind == RX_NODE_ASSERTION) {
        return exactly(1);
    }
    estimate size = {0, 0};
    for (size_t i = 0; i < node->children.count; i++) {
        size = plus(size, size_of(node->children.items[i], bytecode));
    }
    switch (node->kind) {
    case RX_NODE_REPEAT:
        return of_repeat(node, size, bytecode);
    case RX_NODE_CHOICE:
        size = plus(size, exactly((double)(node->children.count - 1) * (bytecode ? BRANCH : 1)));
        return bytecode ? size : (estimate){0, size.high}; /* branches may be merged */
    case RX_NODE_GROUP:
        return plus(size, bytecode ? exactly(GROUP + (node->group == RX_GROUP_CAPTURE ? NUMBER : 0))
                                   : (estimate){0, 2});
    case RX_NODE_OPAQUE:
        return plus(size, (estimate){1, 2 * GROUP});
    default:
        return size;
    }
}

void rx_check_size(rx_parser *parser, const rx_node *root) {
    const rx_reader *reader = parser->reader;
    if (reader->max_size == 0 || parser->error.reason) {
        return;
    }
    estimate size = size_of(root, reader->size_unit == RX_SIZE_BYTECODE);
    /* What the estimate leaves out stays within this. */
    double margin = reader->max_size / 50.0;
    if (size.high > reader->max_size - margin) {
        bool certain = size.low > reader->max_size + margin;
        rx_fail_on(parser, root->span, RX_CONSTRUCT_QUANTIFIER,
                   certain
                       ? "the pattern is too large once its repeats are written out"
                       : "with its repeats written out, the pattern may be too large to compile");
        parser->error.is_our_limit = !certain;
    }
}
