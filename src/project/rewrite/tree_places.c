#include "project/rewrite/tree_places.h"

#include "document/pointer.h"

static rx_tree *item_at(const rx_tree *list, size_t number) {
    return rx_tree_is(list, RX_VALUE_LIST) && number < list->members.count
               ? rx_tree_at(list, number)
               : NULL;
}

rx_tree *rx_child_like(const rx_tree *node, const rx_tree *other, size_t number) {
    return other->kind == RX_VALUE_MAP ? rx_tree_named(node, rx_tree_members(other)[number].key)
                                       : item_at(node, number);
}

rx_tree *rx_follow_pointer(rx_tree *node, rx_text *pointer) {
    while (pointer->length) {
        rx_text rest = *pointer;
        rx_buffer buffer = {0};
        rx_take_pointer_name(&buffer, &rest);
        rx_text name = rx_buffer_text(&buffer);
        size_t end = 0;
        size_t number = rx_take_digits(name, &end, 10, name.length, INT32_MAX);
        rx_tree *next = node->kind == RX_VALUE_MAP  ? rx_tree_named(node, name)
                        : end && end == name.length ? item_at(node, number)
                                                    : NULL;
        rx_buffer_free(&buffer);
        if (!next) {
            break;
        }
        node = next;
        *pointer = rest;
    }
    return node;
}

rx_tree *rx_tree_at_pointer(rx_tree *node, rx_text pointer) {
    node = rx_follow_pointer(node, &pointer);
    return pointer.length ? NULL : node;
}

const rx_input_part *rx_own_part(const rx_tree *node) {
    const rx_input_parts *parts = node->parts;
    while (parts && parts->next) {
        parts = parts->next;
    }
    return parts ? parts->part : NULL;
}
