/* Builds the leaves of the tree under the flags that are in force. */
#include "base/unicode/fold.h"
#include "regex/syntax/parser.h"

static const rx_set crlf = RX_SET('\n', '\n' + 1, '\r', '\r' + 1);
static const rx_set bytes = RX_SET(0, 0x100);

static const rx_variant *with_variant(rx_arena *arena, const rx_variant *list, rx_text prefix) {
    return rx_arena_copy(arena, &(rx_variant){prefix, list}, 1, sizeof *list);
}

static const rx_variant *without_variant(rx_arena *arena, const rx_variant *list, rx_text prefix) {
    if (!list || rx_text_equal(list->prefix, prefix)) {
        return list ? list->earlier : NULL;
    }
    return with_variant(arena, without_variant(arena, list->earlier, prefix), list->prefix);
}

void rx_switch_variant(rx_parser *parser, rx_modes *modes, rx_text prefix, bool on) {
    const char *start = rx_text_copy(parser->arena, prefix).data;
    for (size_t i = 0; i < parser->reader->sets.count; i++) {
        if (rx_text_starts_with(rx_text_of(parser->reader->sets.items[i].name), start)) {
            const rx_variant *others = without_variant(parser->arena, modes->variants, prefix);
            modes->variants = on ? with_variant(parser->arena, others, prefix) : others;
            return;
        }
    }
}

static const rx_named_set *prefixed_set(const rx_parser *parser, rx_text prefix, const char *name) {
    const char *whole = rx_format(parser->arena, "%.*s%s", RX_TEXT_ARGS(prefix), name);
    return rx_reader_set(parser->reader, rx_text_of(whole));
}

const rx_named_set *rx_named_set_in_force(const rx_parser *parser, const char *name) {
    const rx_named_set *set =
        parser->modes.ascii ? prefixed_set(parser, rx_text_of("ascii-"), name) : NULL;
    for (const rx_variant *variant = parser->modes.variants; variant; variant = variant->earlier) {
        const rx_named_set *own = prefixed_set(parser, variant->prefix, name);
        set = own ? own : set;
    }
    return set ? set : rx_reader_set(parser->reader, rx_text_of(name));
}

rx_set rx_named_members(const rx_parser *parser, const char *name, rx_set fallback) {
    const rx_named_set *set = rx_named_set_in_force(parser, name);
    return set ? set->members : fallback;
}

rx_set rx_apply_case(rx_parser *parser, rx_set set) {
    const rx_reader *reader = parser->reader;
    if (!parser->modes.ignore_case) {
        return set;
    }
    if (parser->modes.ascii || reader->fold == RX_FOLD_ASCII) {
        return rx_fold_ascii(parser->arena, set);
    }
    rx_set added =
        rx_set_difference(parser->arena, rx_fold_simple(parser->arena, set, reader->unicode),
                          rx_named_members(parser, "unfolded", (rx_set){0}));
    set = rx_set_union(parser->arena, set, added);
    for (size_t i = 0; i < reader->also_fold.count; i++) {
        rx_text alike = rx_text_of(reader->also_fold.items[i]);
        if (rx_text_find_member(alike, set, &(uint32_t){0})) {
            set = rx_set_union(parser->arena, set, rx_set_of_text(parser->arena, alike));
        }
    }
    return set;
}

rx_set rx_negate(rx_parser *parser, rx_set set) {
    return rx_set_difference(parser->arena, parser->modes.bytes ? bytes : rx_set_all, set);
}

rx_node *rx_character_node(rx_parser *parser, size_t start, rx_construct construct,
                           uint32_t code_point) {
    rx_node *node = rx_node_from(parser, start, RX_NODE_SET, construct);
    node->is_character = true;
    node->code_point = code_point;
    node->set =
        code_point <= RX_LAST_CODE_POINT ? rx_set_of(parser->arena, code_point) : (rx_set){0};
    return node;
}

rx_node *rx_class_node(rx_parser *parser, size_t start, rx_construct construct, rx_set set,
                       bool negated) {
    rx_node *node = rx_node_from(parser, start, RX_NODE_SET, construct);
    set = parser->reader->fold_sets ? rx_apply_case(parser, set) : set;
    node->set = negated ? rx_negate(parser, set) : set;
    return rx_finish_set(parser, node);
}

rx_node *rx_dot_node(rx_parser *parser, size_t start) {
    rx_node *node = rx_node_from(parser, start, RX_NODE_SET, RX_CONSTRUCT_DOT);
    if (parser->modes.dot_all) {
        node->set = rx_set_all;
    } else if (parser->modes.crlf) {
        node->set = rx_set_complement(parser->arena, crlf);
    } else {
        node->set =
            rx_named_members(parser, "dot", rx_set_complement(parser->arena, rx_set_newline));
    }
    return node;
}

rx_node *rx_assertion_node(rx_parser *parser, size_t start, rx_assertion assertion) {
    if (assertion == RX_ASSERT_IGNORED) {
        return NULL;
    }
    if (parser->modes.crlf && assertion == RX_ASSERT_LINE_START) {
        assertion = RX_ASSERT_CRLF_LINE_START;
    } else if (parser->modes.crlf && assertion == RX_ASSERT_LINE_END) {
        assertion = RX_ASSERT_CRLF_LINE_END;
    }
    bool tests_words = assertion >= RX_ASSERT_BOUNDARY;
    rx_node *node = rx_node_from(parser, start, RX_NODE_ASSERTION,
                                 tests_words ? RX_CONSTRUCT_BOUNDARY : RX_CONSTRUCT_ANCHOR);
    node->assertion = assertion;
    if (tests_words) {
        node->set = rx_named_members(parser, "word", (rx_set){0});
    } else if (assertion > RX_ASSERT_END) {
        node->set = rx_named_members(parser, "line-end", rx_set_newline);
    }
    return node;
}

rx_node *rx_finish_set(rx_parser *parser, rx_node *node) {
    if (node->is_character) {
        node->set = rx_apply_case(parser, node->set);
    } else if (parser->modes.bytes &&
               rx_set_difference(parser->arena, node->set, rx_set_ascii).count > 0) {
        return rx_fail_on(parser, node->span, RX_CONSTRUCT_FLAGS,
                          "without Unicode mode this could match invalid UTF-8");
    }
    node->folded = parser->modes.ignore_case;
    return node;
}
