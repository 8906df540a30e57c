/* Turns the regular parts of a grammar into terms. */
#include "base/utf8.h"
#include "grammar/compiled_grammar.h"

static const rx_term *term_of(rx_terminals *terminals, const rx_expression *expression,
                              bool is_last);

const rx_term *rx_term_of_text(rx_pool *pool, rx_text text) {
    size_t base = pool->stack.count;
    for (size_t at = 0; at < text.length;) {
        const rx_term *character = rx_term_character(pool, rx_utf8_next(text, &at));
        rx_pool_push(pool, character);
    }
    return rx_pool_pop_cat(pool, base, pool->empty);
}

static const rx_term *give_up(rx_terminals *terminals, const rx_expression *expression) {
    terminals->unknown = terminals->unknown ? terminals->unknown : expression;
    return NULL;
}

/* Assertions, intersections and complements reach to the end of the text. */
static bool may_be_followed(rx_shared_terms *shared, const rx_term *term) {
    rx_arena scratch = {0};
    rx_terms within = {0};
    rx_pool_clear_marks(&shared->pool);
    rx_pool_collect(&shared->pool, term, &scratch, &within);
    bool is_plain = true;
    for (size_t i = 0; i < within.count; i++) {
        is_plain = is_plain && within.items[i]->kind <= RX_TERM_REPEAT;
    }
    rx_arena_free(&scratch);
    return is_plain;
}

static const rx_term *term_of_list(rx_terminals *terminals, const rx_expression *list,
                                   bool is_last) {
    rx_pool *pool = &terminals->shared->pool;
    size_t base = pool->stack.count;
    for (size_t i = 0; i < list->children.count; i++) {
        bool ends = list->kind != RX_EXPRESSION_SEQUENCE || i + 1 == list->children.count;
        const rx_term *part = term_of(terminals, list->children.items[i], is_last && ends);
        if (!part) {
            pool->stack.count = base;
            return NULL;
        }
        rx_pool_push(pool, part);
    }
    return list->kind == RX_EXPRESSION_SEQUENCE ? rx_pool_pop_cat(pool, base, pool->empty)
           : list->kind == RX_EXPRESSION_CHOICE ? rx_pool_pop_or(pool, base)
                                                : rx_pool_pop_and(pool, base);
}

/* With `is_last`, nothing follows it within its terminal. */
static const rx_term *term_of(rx_terminals *terminals, const rx_expression *expression,
                              bool is_last) {
    rx_shared_terms *shared = terminals->shared;
    rx_pool *pool = &shared->pool;
    const rx_term *term = NULL;
    switch (expression->kind) {
    case RX_EXPRESSION_TEXT:
        return rx_term_of_text(pool, expression->text);
    case RX_EXPRESSION_SET:
        return rx_term_set(pool,
                           rx_set_intersection(&pool->arena, expression->set, rx_set_scalars));
    case RX_EXPRESSION_REGEX:
        term = rx_texts_of_regex(shared, expression).term;
        term = term && (is_last || may_be_followed(shared, term)) ? term : NULL;
        break;
    case RX_EXPRESSION_RULE:
        term = terminals->by_rule[expression->rule * 2 + is_last];
        break;
    case RX_EXPRESSION_AND:
        term = is_last ? term_of_list(terminals, expression, true) : NULL;
        break;
    case RX_EXPRESSION_SEQUENCE:
    case RX_EXPRESSION_CHOICE:
        return term_of_list(terminals, expression, is_last);
    case RX_EXPRESSION_REPEAT:
        term = term_of(terminals, expression->children.items[0], false);
        return term ? rx_term_times(pool, term, expression->min, expression->max) : NULL;
    case RX_EXPRESSION_NOT:
        term = is_last ? term_of(terminals, expression->children.items[0], true) : NULL;
        term = term ? rx_term_not(pool, term) : NULL;
        break;
    default:
        break;
    }
    return term ? term : give_up(terminals, expression);
}

static bool is_made_of_known(const rx_terminals *terminals, const rx_expression *expression) {
    bool is_known =
        expression->kind != RX_EXPRESSION_SCHEMA && expression->kind != RX_EXPRESSION_TOKEN &&
        (expression->kind != RX_EXPRESSION_RULE || terminals->by_rule[expression->rule * 2 + 1]);
    for (size_t i = 0; is_known && i < expression->children.count; i++) {
        is_known = is_made_of_known(terminals, expression->children.items[i]);
    }
    return is_known;
}

/* A chain of terminals can be long, so each is built after those that it uses, once for the end of
 * a terminal and once for any other place. */
static void build_rules(rx_terminals *terminals) {
    rx_shared_terms *shared = terminals->shared;
    const rx_grammar *grammar = terminals->grammar;
    const rx_expression *unknown = terminals->unknown;
    terminals->by_rule =
        RX_NEW_ARRAY(&shared->pool.arena, const rx_term *, grammar->rules.count * 2);
    bool has_terminal = false;
    for (size_t i = 0; !has_terminal && i < grammar->rules.count; i++) {
        has_terminal = grammar->rules.items[i].is_terminal;
    }
    if (!has_terminal) {
        return;
    }
    rx_components components = rx_rule_components(&shared->pool.arena, grammar);
    const bool *reached = rx_reachable_rules(&shared->pool.arena, grammar);
    for (size_t i = 0; i < grammar->rules.count && shared->steps; i++) {
        uint32_t rule = components.order[i];
        const rx_expression *body = grammar->rules.items[rule].body;
        if (!reached[rule] || !grammar->rules.items[rule].is_terminal ||
            !is_made_of_known(terminals, body)) {
            continue;
        }
        uint64_t before = shared->pool.work;
        const rx_term *inner = term_of(terminals, body, false);
        terminals->unknown = NULL;
        const rx_term *last = inner ? inner : term_of(terminals, body, true);
        unknown = unknown ? unknown : terminals->unknown;
        terminals->by_rule[(size_t)rule * 2] = inner;
        terminals->by_rule[rule * 2 + 1] = last;
        rx_spend_steps(shared, (shared->pool.work - before) / 4);
    }
    terminals->unknown = unknown;
}

const rx_term *rx_term_of_expression(rx_terminals *terminals, const rx_expression *expression) {
    if (!terminals->by_rule) {
        build_rules(terminals);
    }
    return term_of(terminals, expression, true);
}
