/* RE2 merges the last sets of neighbouring branches, and gets a pair of cases wrong in that. */
#include "regex/quirks/quirks.h"

/* Lists the sets that can end a branch of `node`. */
static void list_last_sets(rx_arena *arena, const rx_node *node, rx_nodes *sets) {
    if (node->kind == RX_NODE_SET) {
        RX_PUSH(arena, *sets, node);
    } else if (node->kind == RX_NODE_CHOICE) {
        for (size_t i = 0; i < node->children.count; i++) {
            list_last_sets(arena, node->children.items[i], sets);
        }
    } else if (node->kind == RX_NODE_SEQUENCE || rx_node_is_group(node, RX_GROUP_PLAIN)) {
        size_t end = node->children.count;
        while (end > 0 && node->children.items[end - 1]->is_marker) {
            end--;
        }
        if (end > 0) {
            list_last_sets(arena, node->children.items[end - 1], sets);
        }
    }
}

/* Whether two branches can be the same but for their last sets, which RE2 then merges. */
static bool share_prefix(rx_arena *arena, const rx_node *a, const rx_node *b) {
    rx_nodes left = {0};
    rx_nodes right = {0};
    rx_flatten(arena, a, &left);
    rx_flatten(arena, b, &right);
    for (size_t i = 0; i + 1 < left.count && i + 1 < right.count; i++) {
        const rx_node *x = left.items[i];
        const rx_node *y = right.items[i];
        if (x->kind != y->kind || !rx_set_equal(x->set, y->set)) {
            return false;
        }
    }
    const rx_nodes *shorter = left.count < right.count ? &left : &right;
    return left.count == right.count ||
           (shorter->count > 0 && shorter->items[shorter->count - 1]->kind == RX_NODE_CHOICE);
}

/* Neighbouring branches are merged. [Aa] then loses its capital after a set with only the `a`. */
static bool loses_capital(rx_arena *arena, rx_nodes branches, size_t branch, uint32_t letter) {
    for (size_t other = branch;
         other-- > 0 && share_prefix(arena, branches.items[branch], branches.items[other]);) {
        rx_nodes sets = {0};
        list_last_sets(arena, branches.items[other], &sets);
        bool seen = false; /* the same pair, which has had this test */
        for (size_t i = 0; i < sets.count; i++) {
            rx_set set = sets.items[i]->set;
            if (rx_set_contains(set, letter) && !rx_set_contains(set, letter ^ ' ')) {
                return true;
            }
            seen |= rx_node_case_pair(sets.items[i]) == letter;
        }
        if (seen) {
            break;
        }
    }
    return false;
}

static bool merges_with(rx_arena *arena, rx_nodes branches, size_t branch, size_t other) {
    rx_nodes sets = {0};
    if (other < branches.count) {
        list_last_sets(arena, branches.items[other], &sets);
    }
    return sets.count > 0 && share_prefix(arena, branches.items[branch], branches.items[other]);
}

/* In any merge, [Kk] and [Ss] gain the third case that those letters have. */
static bool merges_unsoundly(rx_arena *arena, rx_nodes branches, size_t branch) {
    rx_nodes own = {0};
    list_last_sets(arena, branches.items[branch], &own);
    bool unsound = false;
    for (size_t i = 0; !unsound && i < own.count; i++) {
        uint32_t letter = rx_node_case_pair(own.items[i]);
        if (letter == 'k' || letter == 's') {
            unsound = merges_with(arena, branches, branch, branch - 1) ||
                      merges_with(arena, branches, branch, branch + 1);
        } else {
            unsound = letter && loses_capital(arena, branches, branch, letter);
        }
    }
    return unsound;
}

bool rx_re2_case_pairs(const rx_node *node) {
    bool unsound = false;
    for (size_t i = 0; node->kind == RX_NODE_CHOICE && !unsound && i < node->children.count; i++) {
        rx_arena scratch = {0};
        unsound = merges_unsoundly(&scratch, node->children, i);
        rx_arena_free(&scratch);
    }
    return unsound;
}
