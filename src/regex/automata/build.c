/* Turns a tree into the term for all that it can match. */
#include "regex/automata/builder.h"
#include "regex/automata/spelling.h"
#include "regex/syntax/quirk.h"

static const rx_set beyond_one_unit =
    RX_SET(RX_FIRST_HIGH_SURROGATE, RX_LAST_SURROGATE + 1, RX_FIRST_ASTRAL, RX_LAST_CODE_POINT + 1);

const rx_term *rx_build_opaque(rx_builder *builder, const rx_node *node) {
    builder->opaque = builder->opaque ? builder->opaque : node;
    return builder->pool->all;
}

/* As most of a pattern is. Nothing about JSON or encodings concerns it. */
static bool is_plain(rx_set set) {
    return set.count == 2 && set.bounds[1] <= RX_FIRST_NON_ASCII &&
           (set.bounds[0] > '\\' || (set.bounds[0] > '"' && set.bounds[1] <= '\\'));
}

static rx_set note_members(rx_builder *builder, const rx_node *node) {
    rx_arena *arena = &builder->pool->arena;
    rx_set set = node->set;
    RX_FOR_EACH_QUIRK(quirk, rx_semantics_faults(builder->semantics), build_set) {
        set = quirk->build_set(arena, set);
    }
    if (builder->semantics->omits_quotes) {
        set = rx_set_difference(arena, set, rx_quote_and_backslash);
    }
    if (builder->has_bytes && !node->of_bytes) {
        set = rx_set_difference(arena, set, rx_set_surrogates);
    }
    builder->takes_spaces |= rx_set_overlaps(set, rx_json_spaces);
    if (rx_set_overlaps(set, rx_needs_escape)) {
        if (builder->semantics->json == RX_JSON_RAW_SAFE &&
            (!builder->in_large_repeat || builder->semantics->stays_safe)) {
            set = rx_set_difference(arena, set, rx_needs_escape);
        } else {
            builder->needs_escapes = true;
            builder->takes_quote |= rx_set_contains(set, '"');
        }
    }
    builder->sees_surrogates |= rx_set_overlaps(set, beyond_one_unit);
    return set;
}

rx_set rx_build_members(rx_builder *builder, const rx_node *node) {
    return is_plain(node->set) ? node->set : note_members(builder, node);
}

static const rx_term *build_parts(rx_builder *builder, const rx_node *node) {
    rx_pool *pool = builder->pool;
    size_t base = pool->stack.count;
    for (size_t i = 0; i < node->children.count; i++) {
        const rx_node *child = node->children.items[i];
        rx_pool_push(pool, child->kind == RX_NODE_SET && is_plain(child->set)
                               ? rx_term_set(pool, child->set)
                               : rx_build(builder, child));
    }
    if (node->kind == RX_NODE_SEQUENCE) {
        return rx_pool_pop_cat(pool, base, pool->empty);
    }
    const rx_term *choice = rx_pool_pop_or(pool, base);
    RX_FOR_EACH_QUIRK(quirk, rx_semantics_faults(builder->semantics), build_choice) {
        choice = quirk->build_choice(pool, choice);
    }
    return choice;
}

bool rx_is_large_repeat(const rx_semantics *semantics, const rx_node *repeat) {
    uint32_t limit = semantics->max_safe_count;
    return limit && rx_node_largest_count(repeat) > limit;
}

static const rx_term *build_repeat(rx_builder *builder, const rx_node *node) {
    if (node->greed == RX_POSSESSIVE) {
        return rx_build_atomic(builder, node);
    }
    bool was_large = builder->in_large_repeat;
    builder->in_large_repeat |= rx_is_large_repeat(builder->semantics, node);
    const rx_term *body = rx_build(builder, node->children.items[0]);
    builder->in_large_repeat = was_large;
    return rx_term_times(builder->pool, body, node->min, node->max);
}

static const rx_term *build_group(rx_builder *builder, const rx_node *node) {
    if (node->group == RX_GROUP_ATOMIC) {
        return rx_build_atomic(builder, node);
    }
    const rx_term *body = rx_build(builder, node->children.items[0]);
    if (!rx_node_is_lookaround(node)) {
        return body;
    }
    builder->has_assertions = builder->sees_surrogates = true;
    return node->group == RX_GROUP_AHEAD ? rx_term_followed_by(builder->pool, body, node->negated)
                                         : rx_term_preceded_by(builder->pool, body, node->negated);
}

const rx_term *rx_build(rx_builder *builder, const rx_node *node) {
    switch (node->kind) {
    case RX_NODE_EMPTY:
        return builder->pool->empty;
    case RX_NODE_SET:
        return rx_term_set(builder->pool, rx_build_members(builder, node));
    case RX_NODE_ASSERTION:
        builder->has_assertions = true;
        builder->sees_surrogates |= node->construct == RX_CONSTRUCT_BOUNDARY;
        return rx_build_assertion(builder->pool, node->assertion, node->set);
    case RX_NODE_SEQUENCE:
    case RX_NODE_CHOICE:
        return build_parts(builder, node);
    case RX_NODE_REPEAT:
        return build_repeat(builder, node);
    case RX_NODE_GROUP:
        return build_group(builder, node);
    default:
        return rx_build_opaque(builder, node);
    }
}
