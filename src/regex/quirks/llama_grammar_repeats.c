/* llama.cpp's grammar parser writes a repeat out as rules. It limits their number, and refuses a
 * loop that it sees could go round without a character. What has braces is a rule of its own. */
#include "base/buffer.h"
#include "regex/quirks/llama_grammar.h"

bool rx_llama_is_absent(const rx_node *node) {
    return node->kind == RX_NODE_REPEAT && node->max == 0;
}

static bool writes_nothing(const rx_node *node) {
    bool nothing = node->kind == RX_NODE_SEQUENCE;
    for (size_t i = 0; nothing && i < node->children.count; i++) {
        nothing = writes_nothing(node->children.items[i]);
    }
    return nothing || node->kind == RX_NODE_EMPTY || rx_llama_is_absent(node);
}

static bool is_plainly_optional(const rx_node *node);

static bool repeats_optional(const rx_node *repeat) {
    const rx_node *body = repeat->children.items[0];
    return repeat->braced ? writes_nothing(body) : is_plainly_optional(body);
}

/* Only a rule with an empty alternative of its own is known to be optional. */
static bool is_plainly_optional(const rx_node *node) {
    if (node->kind == RX_NODE_REPEAT) {
        return node->min == 0 || repeats_optional(node);
    }
    bool found = false;
    if (node->kind == RX_NODE_GROUP) {
        rx_nodes branches = rx_node_parts(node->children.items, RX_NODE_CHOICE);
        for (size_t i = 0; !found && i < branches.count; i++) {
            found = writes_nothing(branches.items[i]);
        }
    }
    return found;
}

static uint64_t rules_of(const rx_node *node) {
    uint64_t rules = node->kind == RX_NODE_GROUP;
    if (node->kind == RX_NODE_REPEAT) {
        const rx_node *body = node->children.items[0];
        rules = node->max == RX_UNBOUNDED ? 1 : node->max - node->min;
        if (node->braced) {
            return rules + (node->max && !body->is_character && body->kind != RX_NODE_SEQUENCE);
        }
    }
    for (size_t i = 0; i < node->children.count; i++) {
        rules += rules_of(node->children.items[i]);
    }
    return rules;
}

/* What a further quantifier multiplies. */
static uint64_t weight_of(const rx_node *node) {
    if (node->kind != RX_NODE_REPEAT) {
        return node->kind == RX_NODE_GROUP ? rules_of(node) : 1;
    }
    uint32_t rounds = rx_node_largest_count(node);
    return (rounds ? rounds : 1) * (node->braced ? 1 : weight_of(node->children.items[0]));
}

static const char *why_unparsed(const rx_parser *parser, const rx_node *repeat) {
    const rx_reader *reader = parser->reader;
    if (reader->max_count && rx_node_largest_count(repeat) > reader->max_count) {
        return rx_format(parser->arena, "a count cannot be above %u", reader->max_count);
    }
    if (repeat->min > repeat->max) {
        return "the minimum is above the maximum";
    }
    if (reader->max_count_product && weight_of(repeat) > reader->max_count_product) {
        return rx_format(parser->arena, "the counts within this come to more than %u",
                         reader->max_count_product);
    }
    return repeat->max == RX_UNBOUNDED && repeats_optional(repeat)
               ? "a loop over what may be empty is taken for left recursion"
               : NULL;
}

void rx_llama_settle_repeat(rx_translation *translation, rx_node *repeat) {
    rx_parser *parser = translation->parser;
    const rx_reader *reader = parser->reader;
    bool is_checked = reader->translation == RX_TRANSLATION_CHECKED;
    if (is_checked && reader->max_count && repeat->max > reader->max_count &&
        repeat->max != RX_UNBOUNDED) {
        repeat->max = RX_UNBOUNDED;
        repeat->fault =
            rx_format(parser->arena, "a maximum above %u is read as none", reader->max_count);
    }
    if (repeat->min > repeat->max && reader->reversed_counts) {
        repeat->max = repeat->min;
    }
    const char *reason = translation->flaw.reason ? NULL : why_unparsed(parser, repeat);
    if (reason && repeat->min > repeat->max && !is_checked) {
        rx_fail_on(parser, repeat->mark, RX_CONSTRUCT_QUANTIFIER,
                   "a minimum above the maximum makes it use up all memory");
    } else if (reason) {
        translation->flaw = (rx_syntax_error){RX_CONSTRUCT_QUANTIFIER, repeat->mark, reason,
                                              RX_ERROR_SPOILS_GRAMMAR};
    }
    repeat->max = repeat->min > repeat->max ? repeat->min : repeat->max;
}

/* NULL if no loop that a text can get to may go round without a character. */
static const rx_node *find_empty_loop(const rx_node *node) {
    if (node->kind == RX_NODE_REPEAT && node->max == RX_UNBOUNDED &&
        rx_node_matches_empty(node->children.items[0], NULL)) {
        return node;
    }
    const rx_node *found = NULL;
    for (size_t i = 0; !found && !rx_llama_is_absent(node) && i < node->children.count; i++) {
        found = find_empty_loop(node->children.items[i]);
    }
    return found;
}

const rx_node *rx_llama_empty_loops(rx_parser *parser, const rx_node *root) {
    const rx_node *loop = find_empty_loop(root);
    if (loop) {
        rx_fail_on(parser, loop->mark, RX_CONSTRUCT_QUANTIFIER,
                   "a loop over what may be empty crashes the process once the output gets to it");
    }
    return root;
}
