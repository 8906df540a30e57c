/* Finds the rules that can produce nothing, and those that nothing uses. */
#include "grammar/checks.h"

static bool has_no_text(const rx_compiled_grammar *compiled, uint32_t rule) {
    return compiled->bodies[rule] != RX_NO_RULE &&
           compiled->nodes.items[compiled->bodies[rule]].length == RX_NO_TEXT;
}

/* Those that are empty only through another are left out, and of a cycle all but its first. */
static bool *find_causes(rx_arena *arena, const rx_compiled_grammar *compiled) {
    const rx_grammar *grammar = compiled->grammar;
    size_t count = grammar->rules.count;
    rx_indexes *edges = RX_NEW_ARRAY(arena, rx_indexes, count);
    for (uint32_t rule = 0; rule < count; rule++) {
        rx_expressions references = {0};
        if (has_no_text(compiled, rule)) {
            rx_expression_list(arena, grammar->rules.items[rule].body, RX_EXPRESSION_RULE,
                               &references);
        }
        for (size_t i = 0; i < references.count; i++) {
            if (has_no_text(compiled, references.items[i]->rule)) {
                RX_PUSH(arena, edges[rule], references.items[i]->rule);
            }
        }
    }
    rx_components cycles = rx_find_components(arena, edges, count);
    bool *is_passed = RX_NEW_ARRAY(arena, bool, count + 1);
    for (uint32_t rule = 0; rule < count; rule++) {
        for (size_t i = 0; i < edges[rule].count; i++) {
            is_passed[cycles.component[rule]] |=
                !cycles.is_recursive[rule] &&
                cycles.component[edges[rule].items[i]] != cycles.component[rule];
        }
    }
    bool *is_cause = RX_NEW_ARRAY(arena, bool, count);
    for (uint32_t rule = 0; rule < count; rule++) {
        is_cause[rule] = has_no_text(compiled, rule) && !is_passed[cycles.component[rule]];
        is_passed[cycles.component[rule]] = true;
    }
    return is_cause;
}

static void check_empty_rules(rx_grammar_check *check) {
    const rx_grammar *grammar = check->read;
    bool has_any = false;
    for (uint32_t i = 0; !has_any && i < grammar->rules.count; i++) {
        has_any = has_no_text(check->symbols, i);
    }
    if (!has_any) {
        return;
    }
    const bool *is_cause = find_causes(&check->shared.pool.arena, check->symbols);
    const bool *is_recursive = rx_rule_components(&check->shared.pool.arena, grammar).is_recursive;
    bool is_all_lost = has_no_text(check->symbols, grammar->start);
    for (size_t i = 0, told = 0; i < grammar->rules.count && told < RX_MAX_GRAMMAR_FINDINGS; i++) {
        const rx_grammar_rule *rule = &grammar->rules.items[i];
        if (!is_cause[i] || (rule->is_implied && !is_all_lost)) {
            continue;
        }
        told++;
        const char *name =
            rule->is_implied ? "this" : rx_format(check->arena, "'%.*s'", RX_TEXT_ARGS(rule->name));
        rx_add_grammar_finding(
            check, rule->place,
            (rx_finding){
                .rule = rx_rule_at(RX_RULE_EMPTY_RULE),
                .severity = is_all_lost ? RX_SEVERITY_ERROR : RX_SEVERITY_WARNING,
                .message =
                    is_all_lost
                        ? rx_format(check->arena, "%s can never end the output", check->title)
                        : rx_format(check->arena, "%s can never finish %s", check->title, name),
                .reason = rx_format(check->arena,
                                    is_recursive[i] ? "every way through %s leads back into it"
                                                    : "no text matches %s",
                                    name),
                .help = is_recursive[i] ? NULL : "remove the part that can never match"});
    }
}

static void check_unused_rules(rx_grammar_check *check) {
    const rx_grammar *grammar = check->meant;
    const bool *reached = rx_reachable_rules(&check->shared.pool.arena, grammar);
    for (size_t i = 0, told = 0; i < grammar->rules.count && told < RX_MAX_GRAMMAR_FINDINGS; i++) {
        const rx_grammar_rule *rule = &grammar->rules.items[i];
        if (reached[i] || rule->is_implied) {
            continue;
        }
        told++;
        bool is_replaced = rx_grammar_find_rule(grammar, rule->name) != i;
        rx_add_grammar_finding(
            check, rule->place,
            (rx_finding){.rule = rx_rule_at(RX_RULE_UNUSED_RULE),
                         .severity = is_replaced ? RX_SEVERITY_WARNING : RX_SEVERITY_NOTE,
                         .message = rx_format(check->arena, "%s never gets to '%.*s'", check->title,
                                              RX_TEXT_ARGS(rule->name)),
                         .reason = is_replaced ? "a later rule of this name takes its place"
                                               : "no rule that is used refers to it",
                         .help = is_replaced ? "join the two with |" : NULL});
    }
}

static void check_tokens(rx_grammar_check *check) {
    rx_expressions tokens =
        rx_grammar_list(&check->shared.pool.arena, check->read, RX_EXPRESSION_TOKEN, false);
    if (!tokens.count) {
        return;
    }
    const rx_expression *token = tokens.items[0];
    check->result.verdict = rx_worse_verdict(check->result.verdict, RX_VERDICT_UNKNOWN);
    rx_add_grammar_finding(
        check, token->place,
        (rx_finding){.rule = rx_rule_at(RX_RULE_SPECIAL_TOKEN),
                     .severity = RX_SEVERITY_NOTE,
                     .message = rx_format(check->arena, "%s needs a tokenizer that has %.*s",
                                          check->title, RX_TEXT_ARGS(token->text)),
                     .reason = token->fault
                                   ? token->fault
                                   : "it stands for one token, and the model's are not known",
                     .help = token->fault_help ? token->fault_help
                                               : "see that the model has each such token"});
}

static bool ends_after_one_character(rx_shared_terms *shared, const rx_term *term) {
    bool has_more = false;
    for (uint32_t character = ' '; character <= '~'; character++) {
        const rx_term *rest = rx_rest_after(shared, term, character);
        if (rest && !rest->accepts) {
            return false;
        }
        has_more = has_more || (rest && rest != shared->pool.empty);
    }
    return has_more;
}

/* A lazy terminal without its closing text matches at once. */
static void check_lazy_rules(rx_grammar_check *check) {
    rx_terminals terminals = {.shared = &check->shared, .grammar = check->read};
    for (size_t i = 0, told = 0; i < check->read->rules.count && told < RX_MAX_GRAMMAR_FINDINGS;
         i++) {
        const rx_grammar_rule *rule = &check->read->rules.items[i];
        bool counts = rule->is_lazy && !rule->is_implied && check->symbols->bodies[i] != RX_NO_RULE;
        const rx_term *term = counts ? rx_term_of_expression(&terminals, rule->body) : NULL;
        if (!term || (!term->accepts && !ends_after_one_character(&check->shared, term))) {
            continue;
        }
        told++;
        bool fails = term->accepts && check->read->has_greedy_lexer;
        rx_add_grammar_finding(
            check, rule->place,
            (rx_finding){
                .rule = rx_rule_at(RX_RULE_GREEDY_TERMINAL),
                .severity = fails ? RX_SEVERITY_ERROR : RX_SEVERITY_WARNING,
                .message = rx_format(check->arena,
                                     fails ? "%s fails once the output gets here"
                                           : "%s ends this rule at once",
                                     check->title),
                .reason = term->accepts ? "it is lazy, and matches the empty text"
                                        : "it is lazy, and matches after one character",
                .help = "put the text that closes it into the rule, as in text[lazy]: /.*END/"});
    }
}

void rx_check_rules(rx_grammar_check *check) {
    check_empty_rules(check);
    check_unused_rules(check);
    check_lazy_rules(check);
    check_tokens(check);
}
