#include "check/terminal_fix.h"

#include "dialect/profile.h"
#include "regex/syntax/parse.h"

#define LOOKS_OUTSIDE                                                                              \
    "it tests the text beside the terminal, which no terminal can do; say that in the rules"

static bool is_look_around(const rx_node *node) {
    return node->kind == RX_NODE_GROUP &&
           (node->group == RX_GROUP_AHEAD || node->group == RX_GROUP_BEHIND);
}

static bool may_be_empty(const rx_node *node) {
    if (node->kind == RX_NODE_SET || is_look_around(node) ||
        (node->kind == RX_NODE_REPEAT && !node->min)) {
        return node->kind != RX_NODE_SET;
    }
    bool is_choice = node->kind == RX_NODE_CHOICE;
    for (size_t i = 0; i < node->children.count; i++) {
        if (may_be_empty(node->children.items[i]) == is_choice) {
            return is_choice;
        }
    }
    return !is_choice;
}

/* Whether a test at one end of the node can only be about what lies beyond that end. */
static bool looks_outside(const rx_node *node, bool at_end) {
    if (is_look_around(node)) {
        return (node->group == RX_GROUP_AHEAD) == at_end;
    }
    if (node->kind == RX_NODE_ASSERTION || node->kind == RX_NODE_SET) {
        return node->construct == RX_CONSTRUCT_BOUNDARY;
    }
    for (size_t i = 0, count = node->children.count; i < count; i++) {
        const rx_node *child = node->children.items[at_end ? count - 1 - i : i];
        if (looks_outside(child, at_end)) {
            return true;
        }
        if (node->kind == RX_NODE_SEQUENCE && !may_be_empty(child)) {
            break;
        }
    }
    return false;
}

static bool depends_on_neighbours(rx_text pattern, const rx_dialect *source) {
    rx_arena scratch = {0};
    const rx_reader *reader = rx_dialect_handlings(source, RX_CONTEXT_TERMINAL)->items[0].reader;
    const rx_node *root = reader ? rx_parse(&scratch, reader, pattern).root : NULL;
    bool does = root && (looks_outside(root, false) || looks_outside(root, true));
    rx_arena_free(&scratch);
    return does;
}

static rx_text between_slashes(rx_arena *arena, rx_text pattern) {
    rx_buffer out = {0};
    for (size_t i = 0; i < pattern.length; i++) {
        bool is_escape = pattern.data[i] == '\\' && i + 1 < pattern.length;
        if (is_escape || pattern.data[i] == '/') {
            rx_buffer_add_byte(&out, '\\');
        }
        i += is_escape;
        rx_buffer_add_byte(&out, pattern.data[i]);
    }
    return rx_buffer_finish(&out, arena);
}

rx_fix rx_fit_fix_to_grammar(rx_arena *arena, const rx_outcome *outcome, rx_fix fix) {
    const rx_entry *entry = outcome->entry;
    if (fix.kind == RX_FIX_NONE || entry->context != RX_CONTEXT_TERMINAL ||
        !entry->constraint->in_grammar.string) {
        return fix;
    }
    if (depends_on_neighbours(entry->pattern, outcome->source)) {
        return (rx_fix){.obstacle = LOOKS_OUTSIDE};
    }
    fix.pattern = between_slashes(arena, fix.pattern);
    return fix;
}
