/* xgrammar can begin a text as one alternative and end it as another; see xgrammar_merge_rounds.h.
 * Of a text that crosses over several times, only the single crossings are added. */
#include "base/limits.h"
#include "regex/quirks/quirks.h"
#include "regex/quirks/xgrammar_merge_rounds.h"

typedef struct {
    rx_arena *arena;
    uint32_t largest; /* of the counts that are written out */
    rx_places places;
    bool has_calls; /* some step is no set, or some alternative is empty */
} unrolling;

static void add_steps(unrolling *u, const rx_node *node) {
    node = rx_node_ungrouped(node);
    bool unrolls = node->kind == RX_NODE_REPEAT && node->braced && node->min <= u->largest &&
                   (node->max <= u->largest || node->max == RX_UNBOUNDED);
    for (size_t i = 0; node->kind == RX_NODE_SEQUENCE && i < node->children.count; i++) {
        add_steps(u, node->children.items[i]);
    }
    for (uint32_t i = 0; unrolls && i < node->min && u->places.count <= RX_MAX_MERGE_PLACES; i++) {
        size_t before = u->places.count;
        add_steps(u, node->children.items[0]);
        i = u->places.count == before ? node->min : i;
    }
    if (node->kind == RX_NODE_SEQUENCE || (unrolls && node->min == node->max)) {
        return;
    }
    if (unrolls) {
        rx_node *rest = rx_node_copy(u->arena, node);
        rest->min = 0;
        rest->max -= node->max == RX_UNBOUNDED ? 0 : node->min;
        node = rest;
    }
    u->has_calls |= node->kind != RX_NODE_SET;
    RX_PUSH(u->arena, u->places, (rx_place){.step = node});
}

/* Each alternative is followed by `rest`. */
static void add_branches(unrolling *u, const rx_node *node, rx_nodes rest) {
    node = rx_node_ungrouped(node);
    if (node->kind == RX_NODE_CHOICE) {
        for (size_t i = 0; i < node->children.count && u->places.count <= RX_MAX_MERGE_PLACES;
             i++) {
            add_branches(u, node->children.items[i], rest);
        }
        return;
    }
    size_t first = u->places.count;
    add_steps(u, node);
    u->has_calls |= first == u->places.count;
    for (size_t i = 0; i < rest.count; i++) {
        add_steps(u, rest.items[i]);
    }
    if (first < u->places.count) {
        u->places.items[first].is_first = u->places.items[u->places.count - 1].is_last = true;
    }
}

/* The steps of its alternative up to the place `at`, or else those after it. */
static const rx_node *half_of(const unrolling *u, size_t at, bool is_head, rx_span span) {
    const rx_place *places = u->places.items;
    size_t first = at + 1;
    size_t end = at + 1;
    while (is_head && (first == end || !places[first].is_first)) {
        first--;
    }
    while (!is_head && !places[end - 1].is_last) {
        end++;
    }
    rx_node *half = rx_node_new(u->arena, RX_NODE_SEQUENCE, RX_CONSTRUCT_OTHER, span);
    for (size_t i = first; i < end; i++) {
        rx_node_adopt(u->arena, half, places[i].step);
    }
    return half;
}

static const rx_node *crossing_at(const unrolling *u, uint32_t state, rx_span span) {
    rx_node *crossing = rx_node_new(u->arena, RX_NODE_SEQUENCE, RX_CONSTRUCT_OTHER, span);
    for (unsigned half = 0; half < 2; half++) {
        rx_node *choice = rx_node_new(u->arena, RX_NODE_CHOICE, RX_CONSTRUCT_OTHER, span);
        for (size_t i = 0; i < u->places.count; i++) {
            if (u->places.items[i].state == state) {
                rx_node_adopt(u->arena, choice, half_of(u, i, half == 0, span));
            }
        }
        rx_node_adopt(u->arena, crossing, choice);
    }
    return crossing;
}

/* `whole`, which is what `u` was unrolled from, or a tree that also has the crossings. */
static const rx_node *with_crossings(unrolling *u, const rx_node *whole) {
    if (u->places.count > RX_MAX_MERGE_PLACES) {
        return rx_node_new(u->arena, RX_NODE_OPAQUE, RX_CONSTRUCT_OTHER, whole->span);
    }
    rx_merge_places(u->places);
    bool *seen = RX_NEW_ARRAY(u->arena, bool, u->places.count + 1);
    rx_node *choice = rx_node_new(u->arena, RX_NODE_CHOICE, RX_CONSTRUCT_OTHER, whole->span);
    rx_node_adopt(u->arena, choice, whole);
    for (size_t i = 0; i < u->places.count; i++) {
        const rx_place *place = &u->places.items[i];
        if (place->is_confused && !seen[place->state]) {
            seen[place->state] = true;
            rx_node_adopt(u->arena, choice, crossing_at(u, place->state, whole->span));
        }
    }
    if (choice->children.count == 1) {
        return whole;
    }
    rx_node *group =
        rx_node_of_group(u->arena, RX_CONSTRUCT_GROUP, choice,
                         "a text can begin as one of these alternatives and end as another");
    group->is_doubtful = choice->children.count > 2;
    return group;
}

static bool is_choice(const rx_node *node) {
    return rx_node_ungrouped(node)->kind == RX_NODE_CHOICE;
}

/* A group that opens the pattern is multiplied out with the rest, if it holds only sets. */
static bool is_inlined(rx_parser *parser, const rx_node *root) {
    if (!rx_has_fault(parser->reader, RX_FAULT_INLINED_BRANCHES) ||
        root->kind != RX_NODE_SEQUENCE || root->children.count == 0 ||
        !is_choice(root->children.items[0])) {
        return false;
    }
    unrolling u = {.arena = parser->arena, .largest = parser->reader->unrolled_counts};
    add_branches(&u, root->children.items[0], (rx_nodes){0});
    return !u.has_calls;
}

/* With `is_covered`, the alternatives of `node` were unrolled as part of something larger. */
static const rx_node *cross(rx_parser *parser, const rx_node *node, bool is_covered, bool inlines) {
    if (node->kind == RX_NODE_SET) {
        return node;
    }
    rx_node *copy = rx_node_copy(parser->arena, node);
    bool passes_on = node->kind == RX_NODE_CHOICE || (is_covered && rx_node_only_groups(node));
    for (size_t i = 0; i < node->children.count; i++) {
        copy->children.items[i] =
            cross(parser, node->children.items[i], passes_on || (inlines && i == 0), false);
    }
    unrolling u = {.arena = parser->arena, .largest = parser->reader->unrolled_counts};
    if (inlines) {
        rx_nodes rest = {copy->children.items + 1, copy->children.count - 1, 0};
        add_branches(&u, copy->children.items[0], rest);
    } else if (node->kind == RX_NODE_CHOICE && !is_covered) {
        add_branches(&u, copy, (rx_nodes){0});
    }
    return u.places.count ? with_crossings(&u, copy) : copy;
}

const rx_node *rx_xgrammar_crossed_branches(rx_parser *parser, const rx_node *root) {
    /* Between quotes, the outermost alternatives must stay where the quotes can split them. */
    bool is_split =
        !rx_has_fault(parser->reader, RX_FAULT_INLINED_BRANCHES) && root->kind == RX_NODE_CHOICE;
    return cross(parser, root, is_split, is_inlined(parser, root));
}
