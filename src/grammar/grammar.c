#include "grammar/grammar.h"

rx_expression *rx_expression_new(rx_arena *arena, rx_expression_kind kind, rx_grammar_place place) {
    rx_expression *expression = RX_NEW(arena, rx_expression);
    expression->kind = kind;
    expression->place = place;
    expression->text = rx_text_of("");
    return expression;
}

rx_expression *rx_expression_of_text(rx_arena *arena, rx_text text, rx_grammar_place place) {
    rx_expression *expression = rx_expression_new(arena, RX_EXPRESSION_TEXT, place);
    expression->text = text.length ? text : expression->text;
    return expression;
}

rx_expression *rx_expression_of_list(rx_arena *arena, rx_expression_kind kind,
                                     rx_expressions children, rx_grammar_place place) {
    if (children.count == 1) {
        return children.items[0];
    }
    rx_expression *list = rx_expression_new(arena, kind, place);
    list->children = children;
    return list;
}

rx_expression *rx_expression_of_repeat(rx_arena *arena, rx_expression *body, uint32_t min,
                                       uint32_t max, rx_grammar_place place) {
    rx_expression *repeat = rx_expression_new(arena, RX_EXPRESSION_REPEAT, place);
    RX_PUSH(arena, repeat->children, body);
    repeat->min = min;
    repeat->max = max;
    return repeat;
}

rx_expression *rx_expression_of_rule(rx_arena *arena, const rx_grammar *grammar, uint32_t rule,
                                     rx_grammar_place place) {
    rx_expression *reference = rx_expression_new(arena, RX_EXPRESSION_RULE, place);
    reference->rule = rule;
    reference->text = grammar->rules.items[rule].name;
    return reference;
}

void rx_expression_list(rx_arena *arena, rx_expression *root, rx_expression_kind kind,
                        rx_expressions *found) {
    if (root->kind == kind) {
        RX_PUSH(arena, *found, root);
    }
    for (size_t i = 0; i < root->children.count; i++) {
        rx_expression_list(arena, root->children.items[i], kind, found);
    }
}

uint32_t rx_grammar_add_rule(rx_arena *arena, rx_grammar *grammar, rx_grammar_rule rule) {
    uint32_t *index = RX_NEW(arena, uint32_t);
    *index = (uint32_t)grammar->rules.count;
    RX_PUSH(arena, grammar->rules, rule);
    rx_text_map_put(arena, &grammar->by_name, rule.name, index);
    return *index;
}

uint32_t rx_grammar_find_rule(const rx_grammar *grammar, rx_text name) {
    const uint32_t *index = rx_text_map_get(&grammar->by_name, name);
    return index ? *index : RX_NO_RULE;
}

uint32_t rx_grammar_embed(rx_arena *arena, rx_grammar *outer, rx_grammar *inner,
                          const char *prefix) {
    uint32_t first = (uint32_t)outer->rules.count;
    rx_expressions references = rx_grammar_list(arena, inner, RX_EXPRESSION_RULE, true);
    for (size_t i = 0; i < references.count; i++) {
        references.items[i]->rule += first;
    }
    for (size_t i = 0; i < inner->rules.count; i++) {
        rx_grammar_rule rule = inner->rules.items[i];
        rule.name = rx_text_of(rx_format(arena, "%s%.*s", prefix, RX_TEXT_ARGS(rule.name)));
        rx_grammar_add_rule(arena, outer, rule);
    }
    return first + inner->start;
}

static uint32_t kinds_within(const rx_expression *expression) {
    uint32_t kinds = 1U << expression->kind;
    for (size_t i = 0; i < expression->children.count; i++) {
        kinds |= kinds_within(expression->children.items[i]);
    }
    return kinds;
}

void rx_grammar_finish(rx_arena *arena, rx_grammar *grammar) {
    grammar->is_reached = rx_reachable_rules(arena, grammar);
    grammar->kinds = grammar->ignored.texts ? kinds_within(grammar->ignored.texts) : 0;
    for (size_t i = 0; i < grammar->rules.count; i++) {
        grammar->kinds |= kinds_within(grammar->rules.items[i].body);
    }
}

const bool *rx_reachable_rules(rx_arena *arena, const rx_grammar *grammar) {
    if (grammar->is_reached) {
        return grammar->is_reached;
    }
    bool *reached = RX_NEW_ARRAY(arena, bool, grammar->rules.count);
    rx_arena scratch = {0};
    rx_expressions references = {0};
    reached[grammar->start] = true;
    rx_expression_list(&scratch, grammar->rules.items[grammar->start].body, RX_EXPRESSION_RULE,
                       &references);
    if (grammar->ignored.texts) {
        rx_expression_list(&scratch, grammar->ignored.texts, RX_EXPRESSION_RULE, &references);
    }
    for (size_t i = 0; i < references.count; i++) {
        uint32_t rule = references.items[i]->rule;
        if (!reached[rule]) {
            reached[rule] = true;
            rx_expression_list(&scratch, grammar->rules.items[rule].body, RX_EXPRESSION_RULE,
                               &references);
        }
    }
    rx_arena_free(&scratch);
    return reached;
}

rx_expressions rx_grammar_list(rx_arena *arena, const rx_grammar *grammar, rx_expression_kind kind,
                               bool also_unused) {
    rx_expressions found = {0};
    if (grammar->is_reached && !(grammar->kinds >> kind & 1)) {
        return found;
    }
    const bool *reached = also_unused ? NULL : rx_reachable_rules(arena, grammar);
    for (size_t i = 0; i < grammar->rules.count; i++) {
        if (!reached || reached[i]) {
            rx_expression_list(arena, grammar->rules.items[i].body, kind, &found);
        }
    }
    if (grammar->ignored.texts) {
        rx_expression_list(arena, grammar->ignored.texts, kind, &found);
    }
    return found;
}
