/* Before it takes a string with a pattern and lengths, guidance searches for one text that meets
 * both, and gives up after a number of steps. This estimates them from the shape of the pattern. */
#include "regex/analysis/lengths.h"
#include "schema/inspection.h"

/* Measured on llguidance 1.9.1, as the steps for each character of the text. */
enum {
    STEPS_WHERE_FORCED = 125, /* by the pattern itself */
    STEPS_IN_ASCII = 320,
    STEPS_BEYOND_ASCII = 420, /* as before and after a pattern without anchors */
    STEPS_IN_INNER_LOOP = 250,
};

static bool is_wide_set(const rx_node *node) {
    return node->kind == RX_NODE_SET && !node->is_character &&
           rx_set_rank(node->set, RX_FIRST_NON_ASCII) < node->set.count;
}

static bool is_loop(const rx_node *node) {
    return node->kind == RX_NODE_REPEAT && node->max == RX_UNBOUNDED;
}

static bool is_anchored(rx_nodes items) {
    return items.count > 1 && rx_node_asserts(items.items[0], RX_ASSERT_START) &&
           rx_node_is_text_end(items.items[items.count - 1]);
}

/* The counts of such a pattern are compared with the lengths, with no search. */
static bool is_one_repeat(rx_nodes items) {
    return items.count == 3 && is_anchored(items) && items.items[1]->kind == RX_NODE_REPEAT &&
           rx_node_ungrouped(items.items[1]->children.items[0])->kind == RX_NODE_SET;
}

/* Whether a repeated group holds a loop, and the text cannot end before it is through. The search
 * may then stay in that loop up to the longest length. */
static bool has_inner_loop(const rx_node *node, bool is_wide, bool more_follows) {
    if (node->kind == RX_NODE_REPEAT && rx_node_find(node->children.items[0], is_loop) &&
        (node->max > 1 || is_wide)) {
        return more_follows || node->min > 0;
    }
    for (size_t i = node->kind == RX_NODE_SET ? 0 : node->children.count; i-- > 0;) {
        const rx_node *child = node->children.items[i];
        if (has_inner_loop(child, is_wide, more_follows)) {
            return true;
        }
        more_follows |= node->kind != RX_NODE_CHOICE && rx_node_width(child).min > 0;
    }
    return false;
}

static rx_width lengths_of(const rx_schema *schema, rx_schemas context) {
    rx_width all = {0, RX_UNBOUNDED};
    for (size_t i = 0; i <= context.count; i++) {
        rx_width own;
        if (rx_schema_lengths((i ? context.items[i - 1] : schema)->value, &own)) {
            all.min = own.min > all.min ? own.min : all.min;
            all.max = own.max < all.max ? own.max : all.max;
        }
    }
    return all;
}

static uint64_t steps_for(rx_arena *arena, const rx_node *root, rx_width lengths) {
    rx_nodes items = {0};
    rx_flatten(arena, root, &items);
    if (is_one_repeat(items) && rx_node_width(root).min != rx_node_width(root).max) {
        return 0;
    }
    rx_width width = rx_node_width(root);
    bool is_wide = !is_anchored(items) || rx_node_find(root, is_wide_set);
    uint64_t steps = (uint64_t)width.min * STEPS_WHERE_FORCED;
    if (lengths.min > width.min) {
        steps = (uint64_t)lengths.min * (is_wide ? STEPS_BEYOND_ASCII : STEPS_IN_ASCII);
    }
    uint64_t longest = lengths.max == RX_UNBOUNDED ? width.min : lengths.max;
    uint64_t looping = has_inner_loop(root, is_wide, false) ? longest * STEPS_IN_INNER_LOOP : 0;
    return steps > looping ? steps : looping;
}

bool rx_string_search_may_fail(rx_inspection *inspection, const rx_schema *schema,
                               rx_schemas context) {
    const rx_value *pattern = rx_schema_get(schema, RX_KW_PATTERN);
    uint32_t limit = inspection->rules->max_string_steps;
    if (!limit || (!pattern && !rx_schema_get(schema, RX_KW_FORMAT)) ||
        !(rx_declared_types(schema) & RX_TYPE_STRING) || rx_schema_get(schema, RX_KW_ENUM) ||
        rx_schema_get(schema, RX_KW_CONST)) {
        return false;
    }
    rx_width lengths = lengths_of(schema, context);
    if (!lengths.min && lengths.max == RX_UNBOUNDED) {
        return false;
    }
    if (!rx_value_is(pattern, RX_VALUE_STRING)) {
        return (uint64_t)lengths.min * STEPS_BEYOND_ASCII > limit;
    }
    const rx_node *root = rx_inspect_pattern(inspection, inspection->target, RX_CONTEXT_SCHEMA,
                                             rx_value_text(pattern))
                              ->reading.root;
    return root && steps_for(inspection->arena, root, lengths) > limit;
}
