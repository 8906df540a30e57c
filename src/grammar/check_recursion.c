/* A parser of Earley's kind holds an item for each round of a rule that ends with itself. */
#include "grammar/checks.h"

static void list_last_calls(rx_arena *arena, const rx_compiled_grammar *compiled, uint32_t index,
                            rx_indexes *rules) {
    const rx_grammar_node *node = &compiled->nodes.items[index];
    if (node->kind == RX_GRAMMAR_NODE_CALL) {
        RX_PUSH(arena, *rules, node->rule);
        return;
    }
    for (size_t i = node->children.count; i-- > 0;) {
        uint32_t child = node->children.items[i];
        list_last_calls(arena, compiled, child, rules);
        if (node->kind == RX_GRAMMAR_NODE_SEQUENCE) {
            break;
        }
    }
}

void rx_check_right_recursion(rx_grammar_check *check, uint32_t most_items) {
    rx_arena *arena = &check->shared.pool.arena;
    const rx_compiled_grammar *compiled = check->symbols;
    size_t count = check->read->rules.count;
    rx_indexes *calls = RX_NEW_ARRAY(arena, rx_indexes, count);
    for (size_t i = 0; most_items && i < count; i++) {
        if (compiled->bodies[i] != RX_NO_RULE &&
            compiled->nodes.items[compiled->bodies[i]].length != RX_NO_TEXT) {
            list_last_calls(arena, compiled, compiled->bodies[i], &calls[i]);
        }
    }
    const bool *is_recursive = rx_find_components(arena, calls, count).is_recursive;
    size_t first = 0;
    while (first < count && !is_recursive[first]) {
        first++;
    }
    if (first == count) {
        return;
    }
    check->result.verdict = rx_worse_verdict(check->result.verdict, RX_VERDICT_NARROWER);
    rx_add_grammar_finding(
        check, check->read->rules.items[first].place,
        (rx_finding){.rule = rx_rule_at(RX_RULE_REFUSED_GRAMMAR),
                     .severity = RX_SEVERITY_NOTE,
                     .message = rx_format(check->arena, "%s fails within %u rounds of this rule",
                                          check->title, most_items),
                     .reason = "it can end with itself, and each round is kept open",
                     .help = "write a long list with * or +"});
}
