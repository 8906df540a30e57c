/* Holds a grammar to its owner's examples. */
#include "grammar/checks.h"
#include "grammar/membership.h"

static rx_finding finding_for(rx_grammar_check *check, const rx_example *example, rx_presence real,
                              rx_presence meant) {
    rx_arena *arena = check->arena;
    const char *list = rx_example_list_name(example);
    rx_finding finding = {.severity = RX_SEVERITY_ERROR, .example = example};
    if (real == RX_UNDECIDED) {
        finding.rule = rx_rule_at(RX_RULE_UNPROVED);
        finding.severity = RX_SEVERITY_WARNING;
        finding.message = rx_format(arena, "it is not known whether %s can emit this %s example",
                                    check->title, list);
        finding.reason = "a part of the grammar is beyond what rxcompat works out";
        finding.help = "try it with 'rxcompat verify'";
    } else if (real == meant) {
        finding.rule = rx_rule_at(RX_RULE_EXAMPLE_CONTRADICTED);
        finding.message = rx_format(arena, "the grammar %s this %s example",
                                    example->accept ? "does not allow" : "allows", list);
        finding.reason = "that is so whatever the backend";
        finding.help = "correct the grammar, or the example";
    } else {
        finding.rule = rx_rule_at(example->accept ? RX_RULE_EXAMPLE_LOST : RX_RULE_EXAMPLE_GAINED);
        finding.message = rx_format(arena, "%s %s emit this %s example", check->title,
                                    example->accept ? "cannot" : "can", list);
        finding.reason = "it does not read the grammar as it is written";
        finding.help = "see the other findings on this grammar, or use another backend";
        finding.witnesses = (rx_witnesses){{{example->accept ? RX_WITNESS_LOST : RX_WITNESS_GAINED,
                                             rx_value_text(example->written)}},
                                           1};
    }
    return finding;
}

static void check_list(rx_grammar_check *check, rx_grammar_runner runners[2], const rx_value *list,
                       bool accept) {
    for (size_t i = 0; rx_value_is(list, RX_VALUE_LIST) && i < rx_value_count(list); i++) {
        const rx_value *written = rx_value_at(list, i);
        rx_text text = rx_value_text(written);
        rx_presence real = rx_runner_allows(&runners[0], text);
        if (real == (accept ? RX_FOUND : RX_ABSENT)) {
            continue;
        }
        rx_example *example = RX_NEW(check->arena, rx_example);
        *example = (rx_example){.written = written, .accept = accept};
        rx_finding finding = finding_for(check, example, real, rx_runner_allows(&runners[1], text));
        if (finding.witnesses.count) {
            check->result.verdict = rx_worse_verdict(
                check->result.verdict, accept ? RX_VERDICT_NARROWER : RX_VERDICT_WIDER);
        }
        rx_add_grammar_finding(check, (rx_grammar_place){written, {0, (uint32_t)text.length}},
                               finding);
    }
}

void rx_check_grammar_examples(rx_grammar_check *check) {
    check->shared.source =
        rx_dialect_handlings(check->shared.target, RX_CONTEXT_SCHEMA)->items[0].author;
    rx_grammar_runner runners[2] = {
        {.shared = &check->shared, .grammar = check->read, .budget = check->budget},
        {.shared = &check->shared,
         .grammar = check->meant,
         .as_meant = true,
         .budget = check->budget}};
    check_list(check, runners, check->query->accept, true);
    check_list(check, runners, check->query->reject, false);
    rx_close_runner(&runners[0]);
    rx_close_runner(&runners[1]);
}
