/* Alternations, sequences and the characters that stand for themselves. */
#include "regex/syntax/parser.h"
#include "regex/syntax/quirk.h"

static rx_node *parse_literal(rx_parser *parser) {
    const rx_reader *reader = parser->reader;
    size_t start = parser->at;
    uint32_t character = rx_take(parser);
    if (character == ']' && !reader->lone_bracket) {
        return rx_fail(parser, start, RX_CONSTRUCT_CLASS, "this ']' closes no class");
    }
    if (character == '}' && !reader->lone_brace) {
        return rx_fail(parser, start, RX_CONSTRUCT_BRACE, "this '}' closes no quantifier");
    }
    bool is_brace = character == '{' || character == '}';
    return rx_character_node(parser, start, is_brace ? RX_CONSTRUCT_BRACE : RX_CONSTRUCT_LITERAL,
                             character);
}

static rx_node *parse_atom(rx_parser *parser) {
    const rx_reader *reader = parser->reader;
    bool multiline = parser->modes.multiline;
    size_t start = parser->at;
    if (parser->quoting) {
        return rx_parse_quoted(parser);
    }
    if (rx_eat(parser, '.')) {
        return rx_dot_node(parser, start);
    }
    if (rx_eat(parser, '^')) {
        return rx_assertion_node(parser, start,
                                 multiline ? reader->multiline_caret : reader->caret);
    }
    if (rx_eat(parser, '$')) {
        return rx_assertion_node(parser, start,
                                 multiline ? reader->multiline_dollar : reader->dollar);
    }
    switch (rx_peek(parser)) {
    case '(':
        return rx_parse_group(parser);
    case '[':
        return rx_parse_class(parser);
    case '\\':
        return rx_parse_escape(parser, false);
    default:
        return parse_literal(parser);
    }
}

static bool lists_any(const rx_node *node, rx_set set) {
    bool lists = node->is_character && rx_set_contains(set, node->code_point);
    for (size_t i = 0; i < node->children.count; i++) {
        const rx_node *item = node->children.items[i];
        lists |= !item->is_complement && rx_set_overlaps(item->set, set);
    }
    return lists;
}

static rx_node *finish_set(rx_parser *parser, rx_node *node) {
    if (parser->modes.ignore_case &&
        lists_any(node, rx_named_members(parser, "unfolded", (rx_set){0}))) {
        node->kind = RX_NODE_OPAQUE;
    }
    RX_FOR_EACH_QUIRK(quirk, node->is_character ? 0 : parser->reader->faults, finish_set) {
        node = parser->error.reason ? node : quirk->finish_set(parser, node);
    }
    node = rx_finish_set(parser, node);
    const rx_named_set *barred = parser->never_emitted;
    node->set = barred ? rx_set_difference(parser->arena, node->set, barred->members) : node->set;
    return node;
}

/* Fails on an alternative without items, unless the dialect allows one here. */
static void check_empty_branch(rx_parser *parser, size_t start) {
    bool follows_bar = start > 0 && parser->symbols.items[start - 1].code_point == '|';
    bool ends_group = rx_peek(parser) == ')' && parser->at == start;
    if (parser->reader->empty_branch == RX_EMPTY_BRANCH_LAST_IN_GROUP &&
        (rx_peek(parser) == '|' || (follows_bar && !ends_group))) {
        parser->at += !follows_bar;
        rx_fail(parser, start - follows_bar, RX_CONSTRUCT_OTHER,
                "an alternative can only be empty at the very end of a group");
    }
}

static const rx_node *parse_sequence(rx_parser *parser) {
    size_t start = parser->at;
    rx_nodes items = {0};
    for (rx_skip_verbose(parser); !rx_at_end(parser); rx_skip_verbose(parser)) {
        if (!parser->quoting && (rx_peek(parser) == '|' || rx_peek(parser) == ')')) {
            break;
        }
        if (!parser->quoting && rx_parse_quantifier(parser, &items)) {
            continue;
        }
        rx_node *atom = parse_atom(parser);
        if (atom) {
            parser->has_content |= atom->kind != RX_NODE_EMPTY;
            RX_PUSH(parser->arena, items,
                    atom->kind == RX_NODE_SET ? finish_set(parser, atom) : atom);
        }
    }
    if (items.count == 1) {
        return items.items[0];
    }
    if (items.count == 0) {
        check_empty_branch(parser, start);
    }
    rx_node *sequence = rx_node_from(parser, start, RX_NODE_SEQUENCE, RX_CONSTRUCT_OTHER);
    rx_node_set_children(sequence, items);
    return sequence;
}

const rx_node *rx_parse_choice(rx_parser *parser) {
    size_t start = parser->at;
    size_t first_capture = parser->last_capture;
    const rx_node *first = parse_sequence(parser);
    size_t bar = parser->at;
    if (!rx_eat(parser, '|')) {
        return first;
    }
    parser->has_content = true;
    rx_node *choice = rx_node_from(parser, bar, RX_NODE_CHOICE, RX_CONSTRUCT_OTHER);
    rx_node_adopt(parser->arena, choice, first);
    do {
        size_t highest = parser->last_capture;
        parser->last_capture = parser->modes.resets_branches ? first_capture : highest;
        rx_node_adopt(parser->arena, choice, parse_sequence(parser));
        parser->last_capture = parser->last_capture > highest ? parser->last_capture : highest;
    } while (rx_eat(parser, '|'));
    choice->span = rx_span_from(parser, start);
    return choice;
}

static void check_characters(rx_parser *parser, rx_symbols written) {
    const rx_named_set *allowed = rx_reader_set(parser->reader, rx_text_of("characters"));
    rx_set members = allowed ? allowed->members : rx_set_all;
    bool allows_printable = rx_set_includes(members, (rx_set)RX_SET(' ', '~' + 1));
    for (size_t i = 0; allowed && i < written.count; i++) {
        uint32_t character = written.items[i].code_point;
        if (!(allows_printable && character >= ' ' && character <= '~') &&
            !rx_set_contains(members, character)) {
            rx_fail_on(parser, written.items[i].span, RX_CONSTRUCT_LITERAL,
                       rx_format(parser->arena, "a pattern cannot hold the raw character U+%04X",
                                 written.items[i].code_point));
            return;
        }
    }
}

static const rx_node *parse_pattern(rx_parser *parser) {
    RX_FOR_EACH_QUIRK(quirk, parser->reader->faults, parse_pattern) {
        return quirk->parse_pattern(parser);
    }
    const rx_node *root = rx_parse_choice(parser);
    size_t start = parser->at;
    if (rx_eat(parser, ')')) {
        rx_fail(parser, start, RX_CONSTRUCT_GROUP, "this ')' closes no group");
    }
    rx_check_depth(parser, 0, root->height);
    return root;
}

static size_t count_before_nul(rx_symbols symbols) {
    size_t count = 0;
    while (count < symbols.count && symbols.items[count].code_point != 0) {
        count++;
    }
    return count;
}

/* One opaque node is enough to keep a pattern from being proved. */
static const rx_node *apply_quirks(rx_parser *parser, const rx_node *root) {
    const rx_node *unsound = NULL;
    for (rx_faults rest = parser->reader->faults; rest;) {
        const rx_quirk *quirk = rx_take_quirk(&rest);
        if (quirk->change_tree) {
            root = quirk->change_tree(parser, root);
        } else if (!unsound && (quirk->is_unsound || quirk->find_unsound)) {
            unsound = quirk->is_unsound ? rx_node_find(root, quirk->is_unsound)
                                        : quirk->find_unsound(parser, root);
            root = unsound ? rx_node_make_opaque(parser->arena, root, unsound) : root;
        }
    }
    return root;
}

const rx_node *rx_as_searched(rx_arena *arena, const rx_reader *reader, const rx_node *root) {
    rx_parser parser = {.arena = arena, .reader = reader};
    const rx_node *searched = root;
    RX_FOR_EACH_QUIRK(quirk, reader->faults, change_search) {
        searched = searched == root ? quirk->change_search(&parser, root) : searched;
    }
    return searched;
}

rx_syntax rx_parse_symbols(rx_arena *arena, const rx_reader *reader, rx_symbols symbols) {
    if (reader->ends_at_nul && symbols.count > 0) {
        symbols.count = count_before_nul(symbols);
        if (symbols.count == 0) {
            return (rx_syntax){NULL,
                               {RX_CONSTRUCT_LITERAL, symbols.items[0].span,
                                "a NUL at the start crashes the whole process", RX_ERROR_REFUSES}};
        }
    }
    rx_parser fresh = {.arena = arena,
                       .reader = reader,
                       .never_emitted = rx_reader_set(reader, rx_text_of("never-emitted")),
                       .symbols = rx_symbols_prepare(arena, symbols, reader)};
    rx_parser parser = fresh;
    check_characters(&parser, symbols);
    const rx_node *root = parse_pattern(&parser);
    if ((parser.needs_all_captures || parser.overall_modes) && !parser.error.reason) {
        rx_captures all = parser.captures;
        fresh.modes = parser.overall_modes ? *parser.overall_modes : fresh.modes;
        parser = fresh;
        parser.all_captures = &all;
        root = parse_pattern(&parser);
    }
    if (!parser.error.reason) {
        rx_check_structure(&parser, root);
        rx_check_size(&parser, root);
        root = apply_quirks(&parser, root);
    }
    return (rx_syntax){parser.error.reason ? NULL : root, parser.error};
}

rx_syntax rx_parse(rx_arena *arena, const rx_reader *reader, rx_text pattern) {
    rx_symbols symbols = {0};
    rx_symbols_add_written(arena, &symbols, pattern, (rx_span){0, (uint32_t)pattern.length});
    return rx_parse_symbols(arena, reader, symbols);
}
