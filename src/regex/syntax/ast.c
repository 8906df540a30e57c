#include "regex/syntax/ast.h"

rx_node *rx_node_new(rx_arena *arena, rx_node_kind kind, rx_construct construct, rx_span span) {
    rx_node *node = rx_arena_copy(arena, &rx_blank_node, 1, sizeof *node);
    node->kind = kind;
    node->construct = construct;
    node->span = node->mark = span;
    return node;
}

void rx_node_set_children(rx_node *parent, rx_nodes children) {
    parent->children = children;
    for (size_t i = 0; i < children.count; i++) {
        if (parent->height <= children.items[i]->height) {
            parent->height = children.items[i]->height + 1;
        }
    }
}

void rx_node_adopt(rx_arena *arena, rx_node *parent, const rx_node *child) {
    RX_PUSH(arena, parent->children, child);
    if (parent->height <= child->height) {
        parent->height = child->height + 1;
    }
}

bool rx_node_is_text_end(const rx_node *node) {
    return rx_node_asserts(node, RX_ASSERT_END) ||
           rx_node_asserts(node, RX_ASSERT_END_OR_FINAL_NEWLINE);
}

bool rx_node_is_lookaround(const rx_node *node) {
    return rx_node_is_group(node, RX_GROUP_AHEAD) || rx_node_is_group(node, RX_GROUP_BEHIND);
}

bool rx_node_only_groups(const rx_node *node) {
    return node->kind == RX_NODE_GROUP && node->group <= RX_GROUP_CAPTURE;
}

bool rx_node_is_series(const rx_node *node) {
    return node->kind == RX_NODE_SEQUENCE || rx_node_only_groups(node);
}

bool rx_node_is_bare_group(const rx_node *node) {
    return rx_node_is_group(node, RX_GROUP_PLAIN) && node->construct == RX_CONSTRUCT_GROUP;
}

static uint32_t saturate(uint64_t length) {
    return length < RX_UNBOUNDED ? (uint32_t)length : RX_UNBOUNDED;
}

rx_width rx_width_with(const rx_node *parent, size_t index, rx_width earlier, rx_width child) {
    if (parent->kind == RX_NODE_REPEAT) {
        return (rx_width){saturate((uint64_t)child.min * parent->min),
                          saturate((uint64_t)child.max * parent->max)};
    }
    if (parent->kind == RX_NODE_CHOICE && index > 0) {
        return (rx_width){child.min < earlier.min ? child.min : earlier.min,
                          child.max > earlier.max ? child.max : earlier.max};
    }
    return (rx_width){saturate((uint64_t)earlier.min + child.min),
                      saturate((uint64_t)earlier.max + child.max)};
}

rx_width rx_node_width(const rx_node *node) {
    if (node->kind == RX_NODE_SET) {
        return (rx_width){1, 1};
    }
    rx_width total = {0, 0};
    bool has_width = node->kind != RX_NODE_OPAQUE && !rx_node_is_lookaround(node);
    for (size_t i = 0; has_width && i < node->children.count; i++) {
        total = rx_width_with(node, i, total, rx_node_width(node->children.items[i]));
    }
    return total;
}

bool rx_node_is_assertion(const rx_node *node) {
    return node->kind == RX_NODE_ASSERTION || rx_node_is_lookaround(node);
}

bool rx_node_is_atomic(const rx_node *node) {
    return rx_node_is_group(node, RX_GROUP_ATOMIC) ||
           (node->kind == RX_NODE_REPEAT && node->greed == RX_POSSESSIVE);
}

bool rx_node_matches_empty(const rx_node *node, rx_node_test *holds) {
    if (node->kind == RX_NODE_SET || rx_node_is_assertion(node)) {
        return holds && holds(node);
    }
    if (node->kind == RX_NODE_REPEAT && node->min == 0) {
        return true;
    }
    bool is_choice = node->kind == RX_NODE_CHOICE;
    for (size_t i = 0; i < node->children.count; i++) {
        if (rx_node_matches_empty(node->children.items[i], holds) == is_choice) {
            return is_choice;
        }
    }
    return !is_choice;
}

const rx_node *rx_node_find_with(const rx_node *root, rx_node_test_with *test,
                                 const void *argument) {
    const rx_node *found = test(root, argument) ? root : NULL;
    for (size_t i = 0; !found && root->kind != RX_NODE_SET && i < root->children.count; i++) {
        found = rx_node_find_with(root->children.items[i], test, argument);
    }
    return found;
}

const rx_node *rx_node_find(const rx_node *root, rx_node_test *test) {
    if (test(root)) {
        return root;
    }
    const rx_node *found = NULL;
    for (size_t i = 0; !found && root->kind != RX_NODE_SET && i < root->children.count; i++) {
        found = rx_node_find(root->children.items[i], test);
    }
    return found;
}

static bool is_construct(const rx_node *node, const void *construct) {
    return node->construct == *(const rx_construct *)construct;
}

const rx_node *rx_node_find_construct(const rx_node *root, rx_construct construct) {
    return rx_node_find_with(root, is_construct, &construct);
}

static void list_nodes(rx_arena *arena, const rx_node *root, rx_node_kind kind, rx_nodes *found) {
    if (root->kind == kind) {
        RX_PUSH(arena, *found, root);
    }
    for (size_t i = 0; root->kind != RX_NODE_SET && i < root->children.count; i++) {
        list_nodes(arena, root->children.items[i], kind, found);
    }
}

rx_nodes rx_node_list(rx_arena *arena, const rx_node *root, rx_node_kind kind) {
    rx_nodes found = {0};
    list_nodes(arena, root, kind, &found);
    return found;
}

rx_node *rx_node_with_children(rx_arena *arena, const rx_node *node, rx_nodes children) {
    rx_node *copy = rx_arena_copy(arena, node, 1, sizeof *node);
    const rx_node **items = (const rx_node **)rx_arena_copy(arena, (const void *)children.items,
                                                            children.count, sizeof(rx_node *));
    rx_node_set_children(copy, (rx_nodes){items, children.count, children.count});
    return copy;
}

rx_node *rx_node_copy(rx_arena *arena, const rx_node *node) {
    return rx_node_with_children(arena, node, node->children);
}

const rx_node *rx_node_replace(rx_arena *arena, const rx_node *root, const rx_node *old,
                               const rx_node *replacement) {
    if (root == old) {
        return replacement;
    }
    for (size_t i = 0; root->kind != RX_NODE_SET && i < root->children.count; i++) {
        const rx_node *child = rx_node_replace(arena, root->children.items[i], old, replacement);
        if (child != root->children.items[i]) {
            rx_node *copy = rx_node_copy(arena, root);
            copy->children.items[i] = child;
            return copy;
        }
    }
    return root;
}

uint32_t rx_node_case_pair(const rx_node *node) {
    const uint32_t *bounds = node->set.bounds;
    bool is_pair = node->kind == RX_NODE_SET && node->set.count == 4 && bounds[0] >= 'A' &&
                   bounds[0] <= 'Z' && bounds[1] == bounds[0] + 1 &&
                   bounds[2] == (bounds[0] | ' ') && bounds[3] == bounds[2] + 1;
    return is_pair ? bounds[2] : 0;
}

const rx_node *rx_node_make_opaque(rx_arena *arena, const rx_node *root, const rx_node *part) {
    return rx_node_replace(arena, root, part,
                           rx_node_new(arena, RX_NODE_OPAQUE, RX_CONSTRUCT_OTHER, part->span));
}

static bool is_transparent(const rx_node *node) {
    if (node->kind == RX_NODE_REPEAT) {
        return node->min > 0 && node->greed != RX_POSSESSIVE &&
               (node->max == 1 || rx_node_width(node->children.items[0]).max == 0);
    }
    return node->kind == RX_NODE_SEQUENCE || rx_node_is_group(node, RX_GROUP_PLAIN);
}

void rx_flatten(rx_arena *arena, const rx_node *node, rx_nodes *items) {
    if (is_transparent(node)) {
        for (size_t i = 0; i < node->children.count; i++) {
            rx_flatten(arena, node->children.items[i], items);
        }
    } else if (node->kind != RX_NODE_EMPTY && (node->kind != RX_NODE_REPEAT || node->max > 0)) {
        RX_PUSH(arena, *items, node);
    }
}

rx_node *rx_node_of_set(rx_arena *arena, rx_set members, rx_span span) {
    rx_node *node = rx_node_new(arena, RX_NODE_SET, RX_CONSTRUCT_OTHER, span);
    node->set = members;
    return node;
}

rx_node *rx_node_of_repeat(rx_arena *arena, const rx_node *body, uint32_t min, uint32_t max) {
    rx_node *repeat = rx_node_new(arena, RX_NODE_REPEAT, RX_CONSTRUCT_OTHER, body->span);
    repeat->min = min;
    repeat->max = max;
    rx_node_adopt(arena, repeat, body);
    return repeat;
}

rx_node *rx_node_of_list(rx_arena *arena, rx_node_kind kind, rx_span span, rx_nodes children) {
    return rx_node_with_children(arena, &(rx_node){.kind = kind, .span = span, .mark = span},
                                 children);
}

rx_node *rx_node_of_pair(rx_arena *arena, rx_node_kind kind, rx_span span, const rx_node *first,
                         const rx_node *second) {
    return rx_node_of_list(arena, kind, span, (rx_nodes){(const rx_node *[]){first, second}, 2, 2});
}

void rx_nodes_add(rx_arena *arena, rx_nodes *nodes, rx_nodes added) {
    for (size_t i = 0; i < added.count; i++) {
        RX_PUSH(arena, *nodes, added.items[i]);
    }
}

rx_node *rx_node_of_group(rx_arena *arena, rx_construct construct, const rx_node *body,
                          const char *fault) {
    rx_node *group = rx_node_new(arena, RX_NODE_GROUP, construct, body->span);
    group->fault = fault;
    rx_node_adopt(arena, group, body);
    return group;
}

const rx_node *rx_node_ungrouped(const rx_node *node) {
    while (rx_node_only_groups(node)) {
        node = node->children.items[0];
    }
    return node;
}

uint32_t rx_node_largest_count(const rx_node *repeat) {
    return repeat->max == RX_UNBOUNDED ? repeat->min : repeat->max;
}

rx_nodes rx_node_parts(const rx_node *const *node, rx_node_kind kind) {
    return (*node)->kind == kind ? (*node)->children : (rx_nodes){(const rx_node **)node, 1, 1};
}
