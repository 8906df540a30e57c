/* Turns a search into a match of the whole value: outer anchors go, and open ends are padded. */
#include "regex/rewrite/draft.h"

static bool is_anchor(const rx_node *node, rx_side side) {
    return side == RX_FRONT ? rx_node_asserts(node, RX_ASSERT_START) : rx_node_is_text_end(node);
}

static bool is_choice(const rx_node *node) {
    return node->kind == RX_NODE_CHOICE;
}

static bool has_anchor(const rx_node *node, rx_side side) {
    for (size_t i = 0; (is_choice(node) || rx_node_is_series(node)) && i < node->children.count;
         i++) {
        const rx_node *child = node->children.items[rx_index_from(node, side, i)];
        if (has_anchor(child, side)) {
            return true;
        }
        if (!is_choice(node) && rx_node_width(child).max > 0) {
            return false;
        }
    }
    return is_anchor(node, side);
}

/* Whether the edge is a loop that already takes what the padding would, as in .* */
static bool needs_no_padding(rx_draft *draft, const rx_node *node, rx_side side) {
    if (node->kind == RX_NODE_REPEAT) {
        const rx_node *body = node->children.items[0];
        rx_set ordinary = rx_set_difference(draft->arena, draft->allowed, draft->targets.slack);
        return node->max == RX_UNBOUNDED && node->greed != RX_POSSESSIVE &&
               body->kind == RX_NODE_SET && rx_set_includes(body->set, ordinary);
    }
    if (rx_node_is_series(node)) {
        return node->children.count > 0 &&
               needs_no_padding(draft, node->children.items[rx_index_from(node, side, 0)], side);
    }
    bool all = node->kind == RX_NODE_CHOICE;
    for (size_t i = 0; all && i < node->children.count; i++) {
        all = needs_no_padding(draft, node->children.items[i], side);
    }
    return all;
}

/* Whether every text of `node` has a member of `set` on `side`. */
static bool has_edge_in(const rx_node *node, rx_side side, rx_set set) {
    if (node->kind == RX_NODE_SET) {
        return rx_set_includes(set, node->set);
    }
    bool all = rx_node_width(node).min > 0;
    for (size_t i = 0; all && i < node->children.count; i++) {
        const rx_node *child = node->children.items[rx_index_from(node, side, i)];
        if (node->kind == RX_NODE_CHOICE) {
            all = has_edge_in(child, side, set);
        } else if (rx_node_width(child).max > 0) {
            return has_edge_in(child, side, set);
        }
    }
    return all;
}

/* The first or last item, outside any groups. */
static const rx_node *edge_of(const rx_node *tree, rx_side side) {
    while (rx_node_is_series(tree) && tree->children.count > 0) {
        tree = tree->children.items[rx_index_from(tree, side, 0)];
    }
    return tree;
}

/* The characters that an assertion at the edge keeps from standing next to it, as \b does. */
static rx_set barred_neighbours(const rx_node *whole, rx_side side) {
    const rx_node *edge = edge_of(whole, side);
    if (rx_node_asserts(edge, RX_ASSERT_BOUNDARY) && has_edge_in(whole, side, edge->set)) {
        return edge->set;
    }
    bool looks_out = rx_node_is_lookaround(edge) && edge->negated &&
                     (edge->group == RX_GROUP_BEHIND) == (side == RX_FRONT);
    return looks_out && edge->children.items[0]->kind == RX_NODE_SET ? edge->children.items[0]->set
                                                                     : (rx_set){0};
}

static const rx_node *padded(rx_draft *draft, const rx_node *node, rx_side side) {
    if (needs_no_padding(draft, node, side)) {
        return node;
    }
    draft->pads = true;
    rx_note_change(draft, "pad the open end");
    const rx_node *any = rx_make_set(draft, draft->allowed, NULL);
    const rx_node *padding = rx_make_repeat(draft, any, 0, RX_UNBOUNDED);
    rx_set barred = barred_neighbours(node, side);
    if (barred.count > 0) {
        const rx_node *neighbour =
            rx_make_set(draft, rx_set_difference(draft->arena, draft->allowed, barred), NULL);
        padding = rx_make_repeat(draft, rx_make_pair(draft, padding, neighbour, side), 0, 1);
    }
    return rx_make_pair(draft, padding, node, side);
}

static const rx_node *open_edge(rx_draft *draft, const rx_node *node, rx_side side, bool pads) {
    if (is_anchor(node, side)) {
        return rx_make_empty(draft);
    }
    if (!has_anchor(node, side)) {
        return pads ? padded(draft, node, side) : node;
    }
    rx_nodes children = rx_node_copy(draft->arena, node)->children;
    for (size_t i = 0; node->kind == RX_NODE_CHOICE && i < children.count; i++) {
        children.items[i] = open_edge(draft, children.items[i], side, pads);
    }
    bool after_assertion = false;
    for (size_t i = 0; node->kind != RX_NODE_CHOICE && i < children.count; i++) {
        const rx_node **child = &children.items[rx_index_from(node, side, i)];
        if (is_anchor(*child, side)) {
            *child = rx_make_empty(draft);
            pads = false;
        } else if (!has_anchor(*child, side)) {
            after_assertion |= (*child)->kind != RX_NODE_EMPTY;
            if (rx_node_width(*child).max > 0) {
                break;
            }
        } else if (pads && after_assertion) {
            /* Padding within the child would come between it and the assertion. */
            return padded(draft, node, side);
        } else {
            *child = open_edge(draft, *child, side, pads);
            break;
        }
    }
    return rx_remake(draft, node, children);
}

static bool has_outer_anchors(const rx_node *tree) {
    return tree->kind == RX_NODE_SEQUENCE && tree->children.count > 1 &&
           is_anchor(tree->children.items[0], RX_FRONT) &&
           is_anchor(tree->children.items[tree->children.count - 1], RX_BACK);
}

const rx_node *rx_open_edges(rx_draft *draft, const rx_node *tree) {
    if (!tree) {
        return NULL;
    }
    bool pads = draft->source->reading.semantics.search && !draft->request->anchors;
    if (draft->searches && tree->kind == RX_NODE_CHOICE) {
        rx_note_change(draft, "group the alternatives");
    }
    if (draft->searches && !has_outer_anchors(tree)) {
        rx_note_change(draft, "anchor both ends");
    } else if (!draft->searches && (has_anchor(tree, RX_FRONT) || has_anchor(tree, RX_BACK))) {
        rx_note_change(draft, "drop the anchors");
    }
    return open_edge(draft, open_edge(draft, tree, RX_FRONT, pads), RX_BACK, pads);
}

static bool is_class(const rx_node *node) {
    /* A letter that stands for both of its cases is no class. */
    return node->kind == RX_NODE_SET && !rx_set_is_single(node->set) &&
           node->construct != RX_CONSTRUCT_LITERAL;
}

/* Whether the edge says how long it runs, as [0-9]+ and [a-z]{2} do. */
static bool is_measured(const rx_node *node, rx_side side) {
    if (node->kind == RX_NODE_REPEAT && node->max > 1) {
        return rx_node_find(node, is_class) != NULL;
    }
    if (node->kind == RX_NODE_REPEAT || rx_node_is_series(node)) {
        return node->children.count > 0 &&
               is_measured(node->children.items[rx_index_from(node, side, 0)], side);
    }
    bool all = node->kind == RX_NODE_CHOICE;
    for (size_t i = 0; all && i < node->children.count; i++) {
        all = is_measured(node->children.items[i], side);
    }
    return all;
}

/* Whether a branch starts with . or @, or ends with a separator, and so waits for more. */
static bool breaks_off(const rx_node *node, rx_side side) {
    const rx_set openers = RX_SET('.', '.' + 1, '@', '@' + 1);
    const rx_set separators =
        RX_SET(' ', ' ' + 1, ',', '/' + 1, ':', ':' + 1, '=', '=' + 1, '@', '@' + 1, '_', '_' + 1);
    for (size_t i = 0; node->kind == RX_NODE_CHOICE && i < node->children.count; i++) {
        if (breaks_off(node->children.items[i], side)) {
            return true;
        }
    }
    return !has_anchor(node, side) &&
           has_edge_in(node, side, side == RX_FRONT ? openers : separators);
}

static bool is_character(const rx_node *node, uint32_t character) {
    return node->kind == RX_NODE_SET && rx_set_is_single(node->set) &&
           rx_set_contains(node->set, character);
}

/* A URL or a path goes on with more parts than a pattern for its start names. */
static bool starts_address(const rx_node *tree) {
    for (size_t i = 0; rx_node_is_series(tree) && i + 1 < tree->children.count; i++) {
        const rx_node *before = tree->children.items[i];
        if (is_character(tree->children.items[i + 1], '/') &&
            (is_character(before, ':') || (!i && has_anchor(before, RX_FRONT)))) {
            return true;
        }
    }
    return false;
}

/* Whether the last item leaves no doubt of how an address goes on, as .+ and [0-9]{4} do. */
static bool ends_address(const rx_node *node) {
    return node->kind == RX_NODE_REPEAT && node->max > 1 &&
           (node->max == RX_UNBOUNDED ? node->children.items[0]->construct == RX_CONSTRUCT_DOT
                                      : node->min == node->max);
}

/* One character of a class with a bar, as in on_[create|delete], is the start of a word. */
static bool is_mistaken_choice(const rx_node *node) {
    return node->kind == RX_NODE_SET && !node->negated && node->children.count > 0 &&
           rx_set_contains(node->set, '|') && !rx_set_contains(node->set, '}');
}

static const rx_node *unwrapped(const rx_node *tree) {
    while (rx_node_is_series(tree) && tree->children.count == 1) {
        tree = tree->children.items[0];
    }
    return tree;
}

bool rx_describes_part(const rx_node *tree) {
    tree = unwrapped(tree);
    const rx_node *last = edge_of(tree, RX_BACK);
    if (breaks_off(tree, RX_FRONT) || breaks_off(tree, RX_BACK) || is_mistaken_choice(last)) {
        return true;
    }
    bool starts = has_anchor(tree, RX_FRONT);
    bool ends = has_anchor(tree, RX_BACK);
    if (!ends && !ends_address(last) && starts_address(tree)) {
        return true;
    }
    if (starts || ends) {
        return starts != ends && !is_measured(tree, starts ? RX_BACK : RX_FRONT);
    }
    bool has_class = rx_node_find(tree, is_class) != NULL;
    return has_class ? rx_node_width(tree).max <= 1 : !rx_node_find(tree, is_choice);
}

static bool looks_around(const rx_node *node) {
    return node->construct == RX_CONSTRUCT_BOUNDARY || rx_node_is_lookaround(node);
}

/* Whether every branch has the anchor. */
static bool is_closed(const rx_node *tree, rx_side side) {
    const rx_node *edge = edge_of(tree, side);
    bool all = is_choice(edge);
    for (size_t i = 0; all && i < edge->children.count; i++) {
        all = is_closed(edge->children.items[i], side);
    }
    return all || is_anchor(edge, side);
}

/* Whether it is ^a|b$, whose author took the anchors to hold for every branch. */
static bool lacks_group(const rx_node *tree) {
    return is_choice(tree) && has_anchor(tree->children.items[0], RX_FRONT) &&
           has_anchor(tree->children.items[tree->children.count - 1], RX_BACK) &&
           !is_closed(tree, RX_FRONT) && !is_closed(tree, RX_BACK);
}

/* An author who wrote one anchor knows of them, and may have left the other out on purpose. */
bool rx_describes_whole(const rx_node *tree) {
    bool has_any = has_anchor(tree, RX_FRONT) || has_anchor(tree, RX_BACK);
    return (!has_any || lacks_group(unwrapped(tree))) && !rx_describes_part(tree) &&
           !rx_node_find(tree, looks_around);
}

const rx_node *rx_add_anchor(rx_draft *draft, const rx_node *tree, rx_side side) {
    const rx_node anchor = {.kind = RX_NODE_ASSERTION,
                            .assertion = side == RX_FRONT ? RX_ASSERT_START : RX_ASSERT_END,
                            .spelling = side == RX_FRONT ? "^" : "$"};
    return rx_make_pair(draft, rx_shallow_copy(draft, &anchor), tree, side);
}

const rx_node *rx_force_end(rx_draft *draft, const rx_node *tree) {
    if (!tree || rx_node_width(tree).min > 0) {
        return rx_add_anchor(draft, tree, RX_BACK);
    }
    /* An anchor that can come before the first character may be refused. */
    const rx_node *some = rx_fit_lengths(draft, tree, (rx_width){1, RX_UNBOUNDED});
    return some ? rx_node_of_pair(draft->arena, RX_NODE_CHOICE, (rx_span){0, 0},
                                  rx_add_anchor(draft, some, RX_BACK), rx_make_empty(draft))
                : tree;
}
