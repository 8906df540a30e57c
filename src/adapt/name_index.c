/* Finds the members of a long map or list by name, with an index that is made when it pays. */
#include "adapt/tree.h"

enum { MOST_UNINDEXED = 32, SEARCHES_BEFORE_INDEX = 8 };

struct rx_name_index {
    const rx_tree *owner; /* a copy of that cannot use it */
    size_t count;         /* of the members that it has; later ones were appended */
    size_t size;          /* a power of two */
    uint32_t slots[];     /* positions, from 1 */
};

static bool is_named(const rx_tree_member *member, rx_text name) {
    rx_text own = member->key.data ? member->key : member->value->text;
    return own.length == name.length &&
           (member->key.data || member->value->kind == RX_VALUE_STRING) && rx_text_equal(own, name);
}

static uint32_t *slot_for(struct rx_name_index *index, rx_text name) {
    const rx_tree_member *members = index->owner->members.items;
    size_t at = rx_text_hash(name) & (index->size - 1);
    while (index->slots[at] && !is_named(&members[index->slots[at] - 1], name)) {
        at = (at + 1) & (index->size - 1);
    }
    return &index->slots[at];
}

static struct rx_name_index *index_for(rx_tree *node) {
    struct rx_name_index *index = node->index;
    size_t count = node->members.count;
    if (!index || index->owner != node || index->size < 2 * count) {
        size_t size = MOST_UNINDEXED;
        while (size < 3 * count) {
            size *= 2;
        }
        index = node->index = rx_arena_alloc(node->parts->part->store->arena, 1,
                                             sizeof *index + size * sizeof *index->slots);
        index->owner = node;
        index->size = size;
    } else if (node->searches == SEARCHES_BEFORE_INDEX) {
        memset(index->slots, 0, index->size * sizeof *index->slots);
        index->count = 0;
    }
    node->searches = SEARCHES_BEFORE_INDEX + 1;
    for (; index->count < count; index->count++) {
        rx_tree_member member = node->members.items[index->count];
        if (member.key.data || member.value->kind == RX_VALUE_STRING) {
            uint32_t *slot = slot_for(index, member.key.data ? member.key : member.value->text);
            *slot = *slot ? *slot : (uint32_t)index->count + 1;
        }
    }
    return index;
}

/* Any change but an appended member sets `searches` back to 0. */
size_t rx_tree_find(const rx_tree *node, rx_text name) {
    const rx_tree_member *members = rx_tree_members(node);
    size_t count = node->members.count;
    if (count > MOST_UNINDEXED && node->parts) {
        rx_tree *searched = (rx_tree *)node;
        if (node->searches >= SEARCHES_BEFORE_INDEX) {
            uint32_t position = *slot_for(index_for(searched), name);
            return position ? position - 1 : count;
        }
        searched->searches++;
    }
    size_t index = 0;
    while (index < count && !is_named(&members[index], name)) {
        index++;
    }
    return index;
}
