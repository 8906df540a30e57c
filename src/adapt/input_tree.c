/* Makes the tree of an input, with as much of it folded as can be. */
#include "adapt/tree.h"
#include "base/limits.h"
#include "dialect/keywords.h"
#include "document/document.h"
#include "document/pointer.h"
#include "document/value_writer.h"

typedef struct {
    rx_tree_maker *maker;
    rx_arena scratch;
    rx_text_map unfolded; /* the lists and maps that must be so, by their addresses */
    const rx_value *fault;
} survey;

static bool may_be_folded(rx_text key, const rx_value *value) {
    rx_keyword keyword = rx_keyword_named(key);
    if (rx_holds_schemas(keyword)) {
        return RX_KEYWORD_IS_ANY(keyword, RX_KW_PROPERTIES, RX_KW_ITEMS, RX_KW_ANY_OF, RX_KW_ALL_OF,
                                 RX_KW_ADDITIONAL_PROPERTIES, RX_KW_PATTERN_PROPERTIES);
    }
    return keyword == RX_KW_LEGACY_ID ? !rx_value_is(value, RX_VALUE_STRING)
                                      : rx_byte_at(key, 0) != '$' && !rx_text_is(key, "schemas");
}

/* Of repeated keys the last counts, as in the parsers that servers use. */
static bool is_overridden(rx_member_index *lookup, const rx_value *collection, size_t index) {
    return rx_value_is(collection, RX_VALUE_MAP) &&
           rx_member_named(lookup, collection, rx_value_name_at(collection, index)) !=
               rx_value_at(collection, index);
}

/* Counts the values, and looks for a fault. Returns whether all of it can be folded. */
static bool look_through(survey *s, const rx_value *value) {
    rx_value_kind kind = rx_value_kind_of(value);
    if (++s->maker->count > RX_MAX_ADAPTED_VALUES ||
        (kind == RX_VALUE_NUMBER && !rx_value_number(value, &(double){0}))) {
        s->fault = value;
    }
    bool can_fold = true;
    rx_arena scratch = {0};
    rx_member_index lookup = {.arena = &scratch};
    for (size_t i = 0, count = rx_value_count(value); i < count && !s->fault; i++) {
        const rx_value *inner = rx_value_at(value, i);
        can_fold &= !is_overridden(&lookup, value, i) && look_through(s, inner) &&
                    (kind == RX_VALUE_LIST || may_be_folded(rx_value_name_at(value, i), inner));
    }
    rx_arena_free(&scratch);
    if (!can_fold) {
        uintptr_t address = (uintptr_t)value;
        rx_text_map_put(&s->scratch, &s->unfolded, RX_BYTES_OF(address), s);
    }
    return can_fold;
}

static rx_text text_in_json(rx_arena *arena, const rx_value *value) {
    rx_text text = rx_value_text(value);
    if (rx_value_kind_of(value) < RX_VALUE_STRING) {
        rx_buffer json = {0};
        rx_json_value(&json, value, SIZE_MAX);
        text = rx_text_equal(text, rx_buffer_text(&json)) ? text : rx_buffer_finish(&json, arena);
        rx_buffer_free(&json);
    }
    return text;
}

static rx_tree *folded_tree_of(rx_input_part part) {
    typedef struct {
        rx_tree node;
        rx_input_parts parts;
        rx_input_part part;
    } block;
    block *made = RX_NEW(part.store->arena, block);
    made->part = part;
    made->parts.part = &made->part;
    rx_tree *node = &made->node;
    node->kind = rx_value_kind_of(part.value);
    node->text = text_in_json(part.store->arena, part.value);
    node->parts = &made->parts;
    node->members.count = rx_value_count(part.value);
    node->is_folded = node->members.count;
    node->members.folded = node->is_folded ? &made->part : NULL;
    return node;
}

/* `lookup` is NULL if no key is repeated. */
static void unfold(rx_tree *node, rx_member_index *lookup) {
    const rx_input_part *part = node->members.folded;
    bool is_tied = node->value && node->tied_in == part->store->tie;
    size_t count = node->members.count;
    node->is_folded = false;
    node->members.items = RX_NEW_ARRAY(part->store->arena, rx_tree_member, count);
    node->members.capacity = count;
    node->members.count = 0;
    for (size_t i = 0; i < count; i++) {
        if (lookup && is_overridden(lookup, part->value, i)) {
            continue;
        }
        rx_text key = node->kind == RX_VALUE_MAP ? rx_value_name_at(part->value, i) : (rx_text){0};
        rx_tree *child =
            folded_tree_of((rx_input_part){part, key, i, rx_value_at(part->value, i), part->store});
        child->parent = node;
        child->value = is_tied ? rx_value_at(node->value, i) : NULL;
        child->tied_in = node->tied_in;
        child->reached_in = node->reached_in;
        node->members.items[node->members.count++] = (rx_tree_member){key, child};
    }
}

void rx_unfold_tree(const rx_tree *node) {
    /* It stands for the same value afterwards. */
    unfold((rx_tree *)node, NULL);
}

static void unfold_as_needed(const survey *s, rx_tree *node) {
    uintptr_t address = node->is_folded ? (uintptr_t)node->members.folded->value : 0;
    if (address && rx_text_map_get(&s->unfolded, RX_BYTES_OF(address))) {
        rx_arena scratch = {0};
        unfold(node, &(rx_member_index){.arena = &scratch});
        rx_arena_free(&scratch);
        for (size_t i = 0; i < node->members.count; i++) {
            unfold_as_needed(s, rx_tree_at(node, i));
        }
    }
}

rx_tree *rx_tree_of(rx_tree_maker *maker, rx_input_part part, const rx_value **fault) {
    survey s = {.maker = maker};
    look_through(&s, part.value);
    *fault = s.fault;
    rx_tree *tree = s.fault ? NULL : folded_tree_of(part);
    if (tree) {
        unfold_as_needed(&s, tree);
    }
    rx_arena_free(&s.scratch);
    return tree;
}

bool rx_unpack_tree(rx_tree_maker *maker, rx_tree *node) {
    rx_input_part part = *node->parts->part;
    part.value = rx_read_one_json(maker->arena, node->text);
    const rx_value *fault = NULL;
    const rx_tree *unpacked = part.value ? rx_tree_of(maker, part, &fault) : NULL;
    if (unpacked) {
        *node = *unpacked;
        node->is_embedded = true;
    }
    return unpacked;
}
