/* RE2 also starts a search between the bytes of a character, and ECMAScript between its code units.
 */
#include "regex/quirks/quirks.h"

static bool is_no_boundary(const rx_node *node) {
    return rx_node_asserts(node, RX_ASSERT_NOT_BOUNDARY);
}

/* Between two code units of one of the `split` characters, there is no word boundary. */
static const rx_node *with_inner_starts(rx_arena *arena, const rx_node *root, rx_set split) {
    if (!rx_node_matches_empty(root, is_no_boundary) || rx_node_matches_empty(root, NULL)) {
        return root;
    }
    rx_node *wide = rx_node_new(arena, RX_NODE_SET, RX_CONSTRUCT_BOUNDARY, root->span);
    wide->set = split;
    return rx_node_of_pair(arena, RX_NODE_CHOICE, root->span, root, wide);
}

const rx_node *rx_re2_byte_search(rx_parser *parser, const rx_node *root) {
    return with_inner_starts(parser->arena, root, rx_set_complement(parser->arena, rx_set_ascii));
}

const rx_node *rx_ecma_unit_search(rx_parser *parser, const rx_node *root) {
    return parser->reader->utf16 ? root : with_inner_starts(parser->arena, root, rx_set_astral);
}
