/* Estimates the size of the program that an engine compiles a pattern to. Near the engine's limit
 * the estimate cannot decide, and the result is a limit of ours. */
#include <string.h>

#include "regex/syntax/parser.h"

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

/* In bytes of the two automata, forwards and backwards, of Rust's regex. Fitted to pydantic-core.
 */
enum { STATE = 32, FORK = 40, ASCII_RANGE = 8, TAIL_BITS = 6 };
enum { EDGE_LOW = 33, EDGE_HIGH = 35, FIRST_EDGES = 100, FIRST_EDGE_EXTRA = 3 };

/* The end of the longest range from `first`, up to `last`, that one row of byte ranges spells. */
static uint32_t end_of_row(uint32_t first, uint32_t last) {
    static const uint32_t last_of_kind[] = {0x7FF, 0xD7FF, 0xDFFF, 0xFFFF, RX_LAST_CODE_POINT};
    size_t kind = 0;
    while (first > last_of_kind[kind]) {
        kind++;
    }
    last = last < last_of_kind[kind] ? last : last_of_kind[kind];
    uint32_t block = 1;
    while (first % (block << TAIL_BITS) == 0 && last - first + 1 >= block << TAIL_BITS) {
        block <<= TAIL_BITS;
    }
    uint32_t end_of_parent = first | ((block << TAIL_BITS) - 1);
    return last < end_of_parent ? (last + 1) / block * block - 1 : end_of_parent;
}

/* The edges of the trie of byte ranges that spells the members beyond ASCII. */
static double wide_edges(rx_set set) {
    double edges = 0;
    char previous[RX_UTF8_MAX_BYTES] = {0};
    for (size_t i = 0; i < set.count; i += 2) {
        uint32_t first = set.bounds[i] < RX_FIRST_NON_ASCII ? RX_FIRST_NON_ASCII : set.bounds[i];
        for (; first < set.bounds[i + 1]; first = end_of_row(first, set.bounds[i + 1] - 1) + 1) {
            char bytes[RX_UTF8_MAX_BYTES] = {0};
            size_t length = rx_utf8_encode(first, bytes);
            size_t shared = 0;
            while (shared < length && bytes[shared] == previous[shared]) {
                shared++;
            }
            edges += rx_set_contains(rx_set_surrogates, first) ? 0 : (double)(length - shared);
            memcpy(previous, bytes, sizeof bytes);
        }
    }
    return edges;
}

static estimate set_states(const rx_node *node) {
    if (rx_set_is_single(node->set)) {
        return exactly(STATE * encoded_length(node->set.bounds[0]));
    }
    size_t ascii = (rx_set_rank(node->set, RX_FIRST_NON_ASCII - 1) + 1) / 2;
    double edges = wide_edges(node->set);
    double base = 2 * STATE + ASCII_RANGE * (double)ascii;
    if (edges == 0) {
        return exactly(base);
    }
    double extra = STATE + (edges < FIRST_EDGES ? edges : FIRST_EDGES) * FIRST_EDGE_EXTRA;
    return (estimate){edges * EDGE_LOW, base + edges * EDGE_HIGH + extra};
}

static estimate states_of(const rx_node *node) {
    if (node->kind == RX_NODE_SET) {
        return set_states(node);
    }
    estimate size = {0, 0};
    for (size_t i = 0; i < node->children.count; i++) {
        estimate part = states_of(node->children.items[i]);
        if (node->kind != RX_NODE_CHOICE) {
            size = plus(size, part);
        } else { /* branches may be merged */
            size = (estimate){part.low > size.low ? part.low : size.low,
                              size.high + part.high + 2 * FORK};
        }
    }
    if (node->kind == RX_NODE_REPEAT) {
        double optional = node->max == RX_UNBOUNDED ? node->min == 0 : node->max - node->min;
        return plus(times(size, node->min + optional),
                    (estimate){size.low > 0 ? optional * FORK : 0, (optional + 2) * FORK});
    }
    return plus(size, (estimate){0, node->kind == RX_NODE_SEQUENCE ? 0 : 2 * STATE});
}

void rx_check_size(rx_parser *parser, const rx_node *root) {
    const rx_reader *reader = parser->reader;
    if (reader->max_size == 0 || parser->error.reason) {
        return;
    }
    estimate size = reader->size_unit == RX_SIZE_STATES
                        ? states_of(root)
                        : size_of(root, reader->size_unit == RX_SIZE_BYTECODE);
    /* What the estimate leaves out stays within this. */
    double margin = reader->max_size / 50.0;
    if (size.high > reader->max_size - margin) {
        bool certain = size.low > reader->max_size + margin;
        rx_fail_on(parser, root->span, RX_CONSTRUCT_QUANTIFIER,
                   certain
                       ? "the pattern is too large once its repeats are written out"
                       : "with its repeats written out, the pattern may be too large to compile");
        parser->error.effect = certain ? RX_ERROR_REFUSES : RX_ERROR_UNKNOWN;
    }
}
