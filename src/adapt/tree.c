#include "adapt/tree.h"

#include <inttypes.h>

#include "document/code_value.h"
#include "document/json_writer.h"
#include "document/number.h"
#include "document/pointer.h"
#include "document/value_writer.h"

enum { INDENT = 2 };

rx_tree *rx_new_tree(rx_tree_maker *maker, rx_value_kind kind, rx_text text) {
    rx_tree *node = RX_NEW(maker->arena, rx_tree);
    *node =
        (rx_tree){.kind = kind, .text = text, .parts = maker->cause, .rewrites = maker->rewrites};
    maker->count++;
    return node;
}

rx_tree *rx_new_map(rx_tree_maker *maker) {
    return rx_new_tree(maker, RX_VALUE_MAP, rx_text_of(""));
}

rx_tree *rx_new_list(rx_tree_maker *maker) {
    return rx_new_tree(maker, RX_VALUE_LIST, rx_text_of(""));
}

rx_tree *rx_new_string(rx_tree_maker *maker, const char *text) {
    return rx_new_tree(maker, RX_VALUE_STRING, rx_text_of(text));
}

rx_tree *rx_new_boolean(rx_tree_maker *maker, bool value) {
    return rx_new_tree(maker, RX_VALUE_BOOLEAN, rx_text_of(value ? "true" : "false"));
}

rx_tree *rx_new_integer(rx_tree_maker *maker, int64_t value) {
    return rx_new_tree(maker, RX_VALUE_NUMBER,
                       rx_text_of(rx_format(maker->arena, "%" PRId64, value)));
}

rx_tree *rx_copy_tree(rx_tree_maker *maker, const rx_tree *node) {
    rx_tree *copy = rx_new_tree(maker, node->kind, node->text);
    size_t count = node->members.count;
    copy->parts = node->parts;
    copy->target = node->target;
    copy->rewrites = node->rewrites > copy->rewrites ? node->rewrites : copy->rewrites;
    copy->members.items = count ? RX_NEW_ARRAY(maker->arena, rx_tree_member, count) : NULL;
    copy->members.count = copy->members.capacity = count;
    for (size_t i = 0; i < count; i++) {
        rx_tree_members(copy)[i] = (rx_tree_member){rx_tree_members(node)[i].key,
                                                    rx_copy_tree(maker, rx_tree_at(node, i))};
    }
    return copy;
}

void rx_replace_tree(rx_tree *node, const rx_tree *other) {
    node->kind = other->kind;
    node->text = other->text;
    node->members.items = rx_tree_members(other);
    node->members.count = other->members.count;
    node->members.capacity = other->members.capacity;
    node->is_folded = false;
    node->searches = 0;
    node->target = other->target;
}

void rx_add_parts(rx_arena *arena, rx_tree *node, const rx_input_parts *parts) {
    for (; parts; parts = parts->next) {
        const rx_input_parts *known = node->parts;
        while (known && known->part != parts->part) {
            known = known->next;
        }
        if (!known) {
            node->parts =
                rx_arena_copy(arena, &(rx_input_parts){parts->part, node->parts}, 1, sizeof *parts);
        }
    }
}

bool rx_tree_is_false(const rx_tree *node) {
    return rx_tree_is(node, RX_VALUE_BOOLEAN) && rx_text_is(node->text, "false");
}

rx_tree *rx_tree_named(const rx_tree *map, rx_text key) {
    size_t index = rx_tree_is(map, RX_VALUE_MAP) ? rx_tree_find(map, key) : SIZE_MAX;
    return index < rx_tree_count(map) ? rx_tree_at(map, index) : NULL;
}

rx_tree *rx_tree_get(const rx_tree *map, const char *key) {
    return rx_tree_named(map, rx_text_of(key));
}

bool rx_list_has(const rx_tree *list, const rx_tree *value) {
    if (list->kind == RX_VALUE_LIST && rx_tree_is(value, RX_VALUE_STRING)) {
        return rx_list_has_text(list, value->text);
    }
    for (size_t i = 0; i < list->members.count; i++) {
        if (rx_trees_equal(rx_tree_at(list, i), value)) {
            return true;
        }
    }
    return false;
}

bool rx_list_has_text(const rx_tree *list, rx_text text) {
    return rx_tree_is(list, RX_VALUE_LIST) && rx_tree_find(list, text) < list->members.count;
}

void rx_tree_push(rx_arena *arena, rx_tree *node, rx_tree_member member) {
    rx_tree_members(node);
    RX_PUSH(arena, node->members, member);
}

static void put_at(rx_arena *arena, rx_tree *map, size_t index, rx_tree_member member) {
    if (index < map->members.count) {
        rx_tree_member *old = &rx_tree_members(map)[index];
        map->searches = rx_text_equal(old->key, member.key) ? map->searches : 0;
        *old = member;
    } else {
        rx_tree_push(arena, map, member);
    }
}

void rx_tree_put(rx_arena *arena, rx_tree *map, rx_text key, rx_tree *value) {
    put_at(arena, map, rx_tree_find(map, key), (rx_tree_member){key, value});
}

void rx_tree_set(rx_arena *arena, rx_tree *map, const char *key, rx_tree *value) {
    rx_tree_put(arena, map, rx_text_of(key), value);
}

void rx_tree_exchange(rx_arena *arena, rx_tree *map, const char *old, const char *key,
                      rx_tree *value) {
    if (strcmp(old, key) != 0) {
        rx_tree_remove(map, key);
    }
    put_at(arena, map, rx_tree_find(map, rx_text_of(old)),
           (rx_tree_member){rx_text_of(key), value});
}

void rx_tree_append(rx_arena *arena, rx_tree *list, rx_tree *item) {
    rx_tree_push(arena, list, (rx_tree_member){.value = item});
}

void rx_tree_rename(rx_tree *node, size_t index, rx_text name) {
    rx_tree_member *member = &rx_tree_members(node)[index];
    *(member->key.data ? &member->key : &member->value->text) = name;
    node->searches = 0;
}

void rx_tree_remove_at(rx_tree *node, size_t index) {
    node->searches = 0;
    rx_tree_member *member = &rx_tree_members(node)[index];
    memmove(member, member + 1, (--node->members.count - index) * sizeof *member);
}

rx_tree *rx_tree_remove(rx_tree *map, const char *key) {
    rx_tree *value = rx_tree_get(map, key);
    if (value) {
        rx_tree_remove_at(map, rx_tree_find(map, rx_text_of(key)));
    }
    return value;
}

static bool are_equal_numbers(rx_text a, rx_text b) {
    rx_arena scratch = {0};
    rx_number first;
    rx_number second;
    bool equal =
        rx_text_equal(a, b) ||
        (rx_text_skip(a, 0, "-" RX_DIGITS) + rx_text_skip(b, 0, RX_DIGITS) < a.length + b.length &&
         rx_number_of(rx_made_scalar(&scratch, RX_VALUE_NUMBER, a, 0), &first) &&
         rx_number_of(rx_made_scalar(&scratch, RX_VALUE_NUMBER, b, 0), &second) &&
         rx_number_compare(&first, &second) == 0);
    rx_arena_free(&scratch);
    return equal;
}

bool rx_trees_equal(const rx_tree *a, const rx_tree *b) {
    if (a == b || !a || !b || a->kind != b->kind || a->members.count != b->members.count) {
        return a == b;
    }
    bool equal = a->kind == RX_VALUE_NUMBER ? are_equal_numbers(a->text, b->text)
                                            : rx_text_equal(a->text, b->text);
    for (size_t i = 0; equal && i < a->members.count; i++) {
        rx_text key = rx_tree_members(a)[i].key;
        bool is_in_place = !key.data || rx_text_equal(key, rx_tree_members(b)[i].key);
        equal = rx_trees_equal(rx_tree_at(a, i),
                               is_in_place ? rx_tree_at(b, i) : rx_tree_named(b, key));
    }
    return equal;
}

static void start_line(rx_buffer *out, size_t depth) {
    rx_buffer_format(out, "\n%*s", (int)(depth * INDENT), "");
}

static bool is_list_of_scalars(const rx_tree *node) {
    bool is_flat = node->kind == RX_VALUE_LIST;
    for (size_t i = 0; is_flat && i < node->members.count; i++) {
        is_flat = !rx_tree_at(node, i)->members.count;
    }
    return is_flat;
}

static void write_at(rx_buffer *out, const rx_tree *node, rx_tree_layout layout, size_t depth);

static void write_members(rx_buffer *out, const rx_tree *node, rx_tree_layout layout,
                          size_t depth) {
    bool is_map = node->kind == RX_VALUE_MAP;
    bool has_spaces = layout == RX_TREE_INDENTED;
    bool has_lines = has_spaces && node->members.count && !is_list_of_scalars(node);
    rx_buffer_add_byte(out, is_map ? '{' : '[');
    for (size_t i = 0; i < node->members.count; i++) {
        rx_buffer_add_string(out, !i ? "" : has_spaces && !has_lines ? ", " : ",");
        if (has_lines) {
            start_line(out, depth + 1);
        }
        if (is_map) {
            rx_json_text(out, rx_tree_members(node)[i].key);
            rx_buffer_add_string(out, has_spaces ? ": " : ":");
        }
        write_at(out, rx_tree_at(node, i), layout, depth + 1);
    }
    if (has_lines) {
        start_line(out, depth);
    }
    rx_buffer_add_byte(out, is_map ? '}' : ']');
}

static void write_at(rx_buffer *out, const rx_tree *node, rx_tree_layout layout, size_t depth) {
    if (node->is_embedded && layout != RX_TREE_TO_JUDGE) {
        rx_buffer json = {0};
        rx_tree plain = *node;
        plain.is_embedded = false;
        write_at(&json, &plain, RX_TREE_COMPACT, 0);
        rx_json_text(out, rx_buffer_text(&json));
        rx_buffer_free(&json);
    } else if (node->kind == RX_VALUE_STRING) {
        rx_json_text(out, node->text);
    } else if (node->kind < RX_VALUE_STRING) {
        rx_buffer_add(out, node->text);
    } else if (node->is_folded && layout != RX_TREE_INDENTED) {
        rx_json_value(out, node->members.folded->value, SIZE_MAX);
    } else {
        write_members(out, node, layout, depth);
    }
}

void rx_write_tree(rx_buffer *out, const rx_tree *node, rx_tree_layout layout) {
    write_at(out, node, layout, 0);
}

static void add_steps(rx_buffer *pointer, const rx_input_part *part) {
    if (!part->parent) {
        return;
    }
    add_steps(pointer, part->parent);
    if (part->key.data) {
        rx_add_pointer_step(pointer, part->key);
    } else {
        rx_buffer_format(pointer, "/%zu", part->index);
    }
}

rx_text rx_pointer_to(rx_arena *arena, const rx_input_part *part) {
    rx_buffer pointer = {0};
    add_steps(&pointer, part);
    return rx_buffer_finish(&pointer, arena);
}
