/* The structure of a pattern: sequences, choices, groups and repeats. */
#include "regex/syntax/print.h"

#include "base/memory.h"
#include "regex/syntax/parse.h"

static const rx_opener *find_opener(const rx_reader *reader, rx_opener_kind kind) {
    for (size_t i = 0; i < reader->openers.count; i++) {
        if (reader->openers.items[i].kind == kind) {
            return &reader->openers.items[i];
        }
    }
    return NULL;
}

static bool is_printed(const rx_node *node) {
    return node->spelling || (node->kind != RX_NODE_EMPTY && !rx_node_is_series(node));
}

/* Looks through groups and sequences that hold just one thing to print. */
static const rx_node *unwrapped(const rx_node *node) {
    const rx_node *inside = NULL;
    for (size_t i = 0; !is_printed(node) && i < node->children.count; i++) {
        if (rx_node_find(node->children.items[i], is_printed)) {
            if (inside) {
                return node;
            }
            inside = node->children.items[i];
        }
    }
    return inside ? unwrapped(inside) : node;
}

static bool print_enclosed(rx_buffer *out, const rx_print_targets *targets, rx_text opener,
                           const rx_node *body) {
    rx_buffer_add(out, opener);
    bool printed = rx_print_pattern(out, targets, body);
    rx_buffer_add_byte(out, ')');
    return printed;
}

static bool print_grouped(rx_buffer *out, const rx_print_targets *targets, rx_opener_kind kind,
                          const rx_node *body) {
    const rx_opener *opener = kind == RX_OPEN_PLAIN && targets->only_captures
                                  ? NULL
                                  : find_opener(rx_print_author(targets), kind);
    return (opener || kind == RX_OPEN_PLAIN) &&
           print_enclosed(out, targets, opener ? opener->text : rx_text_of("("), unwrapped(body));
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

/* Oniguruma repeats an assertion only in a group with flags. */
static bool print_operand(rx_buffer *out, const rx_print_targets *targets, const rx_node *body) {
    if (!rx_print_author(targets)->repeat_sees_into_groups ||
        !rx_node_find(body, rx_node_is_assertion)) {
        return print_grouped(out, targets, RX_OPEN_PLAIN, body);
    }
    return print_enclosed(out, targets, rx_text_of("(?-i:"), body);
}

static bool print_repeat(rx_buffer *out, const rx_print_targets *targets, const rx_node *repeat) {
    static const char *const suffixes[] = {
        [RX_GREEDY] = "", [RX_LAZY] = "?", [RX_POSSESSIVE] = "+"};
    const rx_node *body = unwrapped(repeat->children.items[0]);
    bool is_atom =
        body->kind == RX_NODE_SET ||
        (body->kind == RX_NODE_GROUP && (body->spelling || body->group == RX_GROUP_ATOMIC));
    /* Where a suffix would be a quantifier of its own, it is left out or becomes a group. */
    bool is_plain = rx_print_author(targets)->plain_counts && repeat->braced;
    bool wrapped = is_plain && repeat->greed == RX_POSSESSIVE && !repeat->spelling;
    rx_buffer_add_string(out, wrapped ? "(?>" : "");
    bool printed =
        is_atom ? rx_print_pattern(out, targets, body) : print_operand(out, targets, body);
    if (repeat->spelling) {
        rx_buffer_add_string(out, repeat->spelling);
        return printed;
    }
    print_counts(out, repeat);
    if (wrapped) {
        rx_buffer_add_byte(out, ')');
    } else if (!is_plain || repeat->min != repeat->max) {
        rx_buffer_add_string(out, suffixes[repeat->greed]);
    }
    return printed && (repeat->greed != RX_POSSESSIVE || rx_print_author(targets)->possessive);
}

static bool print_children(rx_buffer *out, const rx_print_targets *targets, const rx_node *node) {
    bool printed = true;
    for (size_t i = 0; printed && i < node->children.count; i++) {
        const rx_node *child = node->children.items[i];
        if (i > 0 && node->kind == RX_NODE_CHOICE) {
            rx_buffer_add_byte(out, '|');
        }
        printed = child->kind == RX_NODE_CHOICE ? print_grouped(out, targets, RX_OPEN_PLAIN, child)
                                                : rx_print_pattern(out, targets, child);
    }
    return printed;
}

static const char *spell_assertion(rx_arena *arena, const rx_reader *reader,
                                   const rx_node *assertion) {
    static const char *const spellings[] = {"^",
                                            "$",
                                            "\\A",
                                            "\\z",
                                            "\\Z",
                                            "\\b",
                                            "\\B",
                                            "\\<",
                                            "\\>",
                                            "\\b{start-half}",
                                            "\\b{end-half}"};
    static const char *const flags[] = {"", "m", "mR", "a", "-u", "W"};
    for (size_t f = 0; f < RX_COUNT(flags); f++) {
        for (size_t i = 0; i < RX_COUNT(spellings); i++) {
            const char *spelling =
                f ? rx_format(arena, "(?%s:%s)", flags[f], spellings[i]) : spellings[i];
            const rx_node *node = rx_parse(arena, reader, rx_text_of(spelling)).root;
            node = node && node->kind == RX_NODE_GROUP ? node->children.items[0] : node;
            if (node && node->kind == RX_NODE_ASSERTION &&
                node->assertion == assertion->assertion &&
                rx_set_equal(node->set, assertion->set)) {
                return spelling;
            }
        }
    }
    return NULL;
}

static bool print_leaf(rx_buffer *out, const rx_print_targets *targets, const rx_node *leaf) {
    rx_arena arena = {0};
    const char *spelling = leaf->spelling;
    if (!spelling && leaf->kind == RX_NODE_SET) {
        spelling = rx_spell_set(&arena, targets, leaf->set);
    } else if (!spelling && leaf->kind == RX_NODE_ASSERTION) {
        spelling = spell_assertion(&arena, rx_print_author(targets), leaf);
    }
    rx_buffer_add_string(out, spelling ? spelling : "");
    rx_arena_free(&arena);
    return spelling || leaf->kind == RX_NODE_EMPTY;
}

static bool print_group(rx_buffer *out, const rx_print_targets *targets, const rx_node *group) {
    if (group->spelling) {
        return print_enclosed(out, targets, rx_text_of(group->spelling),
                              unwrapped(group->children.items[0]));
    }
    if (rx_node_only_groups(group) && unwrapped(group)->kind != RX_NODE_CHOICE) {
        return print_children(out, targets, group);
    }
    return print_grouped(out, targets, opener_of(group), group->children.items[0]);
}

bool rx_print_pattern(rx_buffer *out, const rx_print_targets *targets, const rx_node *node) {
    switch (node->kind) {
    case RX_NODE_REPEAT:
        return print_repeat(out, targets, node);
    case RX_NODE_GROUP:
        return print_group(out, targets, node);
    case RX_NODE_SEQUENCE:
    case RX_NODE_CHOICE:
        return print_children(out, targets, node);
    default:
        return print_leaf(out, targets, node);
    }
}
