/* The sets for which releases of xgrammar build a wrong automaton. */
#include "regex/quirks/quirks.h"

enum { FIRST_OF_THREE_BYTES = 0x800, LAST_BYTE_SPAN = 0x3F, LAST_TWO_BYTES_SPAN = 0xFFF };

/* A range that ends within a block of 4096, having begun before it, keeps of that block only the
 * unfinished row of 64. */
static rx_set cut_range(rx_arena *arena, uint32_t first, uint32_t last) {
    rx_set whole = rx_set_range(arena, first, last);
    uint32_t block = last & ~(uint32_t)LAST_TWO_BYTES_SPAN;
    uint32_t row = (last + 1) & ~(uint32_t)LAST_BYTE_SPAN;
    bool begins_before = first < block && block != RX_FIRST_ASTRAL;
    if (last < FIRST_OF_THREE_BYTES || !begins_before || row == block ||
        row > block + LAST_TWO_BYTES_SPAN) {
        return whole;
    }
    return rx_set_difference(arena, whole, rx_set_range(arena, block, row - 1));
}

static rx_set cut_ranges(rx_arena *arena, rx_node *node, rx_set set) {
    rx_sets ranges = {0};
    for (size_t i = 0; i < set.count; i += 2) {
        RX_PUSH(arena, ranges, cut_range(arena, set.bounds[i], set.bounds[i + 1] - 1));
    }
    rx_set kept = rx_set_union_all(arena, ranges.items, ranges.count);
    rx_set lost = rx_set_difference(arena, set, kept);
    if (lost.count > 0 && !node->fault && node->construct == RX_CONSTRUCT_CLASS) {
        node->fault =
            rx_format(arena, "this loses U+%04X to U+%04X", lost.bounds[0], lost.bounds[1] - 1);
    }
    return kept;
}

/* The ranges that xgrammar is handed: those written, or outside a class, those of the set. */
static rx_sets ranges_of(rx_arena *arena, const rx_node *node) {
    rx_sets ranges = {0};
    for (size_t i = 0; i < node->children.count; i++) {
        RX_PUSH(arena, ranges, node->children.items[i]->set);
    }
    rx_set listed = node->is_complement ? rx_set_complement(arena, node->set) : node->set;
    for (size_t i = 0; node->construct != RX_CONSTRUCT_CLASS && i < listed.count; i += 2) {
        RX_PUSH(arena, ranges, rx_set_range(arena, listed.bounds[i], listed.bounds[i + 1] - 1));
    }
    return ranges;
}

/* The bytes between the low bytes of the ends of each range. */
static rx_set low_bytes(rx_arena *arena, rx_sets ranges) {
    rx_sets bytes = {0};
    for (size_t i = 0; i < ranges.count; i++) {
        rx_set range = ranges.items[i];
        uint8_t first = range.count ? (uint8_t)range.bounds[0] : 1;
        uint8_t last = range.count ? (uint8_t)(range.bounds[range.count - 1] - 1) : 0;
        if (first <= last) {
            RX_PUSH(arena, bytes, rx_set_range(arena, first, last));
        }
    }
    return rx_set_union_all(arena, bytes.items, bytes.count);
}

static bool ends_at_128(rx_sets ranges) {
    for (size_t i = 0; i < ranges.count; i++) {
        rx_set range = ranges.items[i];
        if (range.count && (uint8_t)(range.bounds[range.count - 1] - 1) == RX_FIRST_NON_ASCII &&
            (uint8_t)range.bounds[0] <= RX_FIRST_NON_ASCII) {
            return true;
        }
    }
    return false;
}

static bool negates_bytes(const rx_parser *parser, const rx_node *node) {
    return (node->negated || node->is_complement) &&
           rx_has_fault(parser->reader, RX_FAULT_BYTE_NEGATION);
}

rx_node *rx_xgrammar_byte_negation(rx_parser *parser, rx_node *node) {
    if (!negates_bytes(parser, node)) {
        return node;
    }
    rx_arena *arena = parser->arena;
    rx_sets ranges = ranges_of(arena, node);
    if (ends_at_128(ranges)) {
        return rx_fail_on(parser, node->span, RX_CONSTRUCT_CLASS,
                          "a negated class cannot end a range at a character whose low byte is 80");
    }
    if (node->negated && !rx_set_includes(node->set, rx_set_complement(arena, rx_set_ascii))) {
        node->fault = "a negated class keeps out no character beyond ASCII";
    }
    node->set = rx_set_complement(
        arena, rx_set_intersection(arena, low_bytes(arena, ranges), rx_set_ascii));
    return node;
}

rx_node *rx_xgrammar_byte_classes(rx_parser *parser, rx_node *node) {
    if (negates_bytes(parser, node) || rx_set_is_single(node->set)) {
        return node;
    }
    rx_arena *arena = parser->arena;
    rx_set bytes = low_bytes(arena, ranges_of(arena, node));
    bool was_wide = !rx_set_includes(rx_set_ascii, node->set);
    rx_set high = rx_set_difference(arena, bytes, rx_set_ascii);
    uint32_t *moved = RX_NEW_ARRAY(arena, uint32_t, high.count);
    for (size_t i = 0; i < high.count; i++) {
        moved[i] = RX_BYTE_BASE + high.bounds[i];
    }
    node->set = rx_set_union(arena, rx_set_intersection(arena, bytes, rx_set_ascii),
                             (rx_set){moved, high.count});
    node->of_bytes = high.count > 0;
    if (was_wide) {
        node->fault = "this matches one byte of UTF-8, not one character";
    }
    return node;
}

rx_set rx_xgrammar_cut_ranges(rx_parser *parser, rx_node *node, rx_set range) {
    return node->negated ? range : cut_ranges(parser->arena, node, range);
}

rx_node *rx_xgrammar_cut_sets(rx_parser *parser, rx_node *node) {
    node->set =
        negates_bytes(parser, node) ? node->set : cut_ranges(parser->arena, node, node->set);
    return node;
}
