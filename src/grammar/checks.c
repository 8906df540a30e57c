#include "grammar/checks.h"

void rx_add_grammar_finding(rx_grammar_check *check, rx_grammar_place place, rx_finding finding) {
    finding.message = rx_string_copy(check->arena, finding.message);
    finding.reason = rx_string_copy(check->arena, finding.reason);
    finding.help = finding.help ? rx_string_copy(check->arena, finding.help) : finding.rule->help;
    for (size_t i = 0; i < finding.witnesses.count; i++) {
        finding.witnesses.items[i].text =
            rx_text_copy(check->arena, finding.witnesses.items[i].text);
    }
    for (size_t i = 0; i < finding.witnesses.count && !finding.example; i++) {
        bool is_lost = finding.witnesses.items[i].kind == RX_WITNESS_LOST;
        check->result.verdict = rx_worse_verdict(check->result.verdict,
                                                 is_lost ? RX_VERDICT_NARROWER : RX_VERDICT_WIDER);
    }
    RX_PUSH(check->arena, check->result.findings, (rx_grammar_finding){place, finding});
}

void rx_add_grammar_doubt(rx_grammar_check *check, rx_grammar_place place, const char *reason) {
    check->result.verdict = rx_worse_verdict(check->result.verdict, RX_VERDICT_UNKNOWN);
    rx_add_grammar_finding(
        check, place,
        (rx_finding){.rule = rx_rule_at(RX_RULE_UNPROVED),
                     .severity = RX_SEVERITY_NOTE,
                     .message = rx_format(check->arena,
                                          "it is not proved that %s emits just what this allows",
                                          check->title),
                     .reason = reason,
                     .help = "give it examples, and try them with 'rxcompat verify'"});
}

static rx_set ordinary_characters(rx_grammar_check *check) {
    rx_arena *arena = &check->shared.pool.arena;
    rx_expressions strings = rx_grammar_list(arena, check->meant, RX_EXPRESSION_TEXT, false);
    rx_sets sets = {0};
    for (size_t i = 0; i < RX_ORDINARY_CHARACTERS; i++) {
        RX_PUSH(arena, sets, *rx_character_kinds[i]);
    }
    for (size_t i = 0; i < strings.count; i++) {
        if (!rx_repertoire_holds(RX_ORDINARY_CHARACTERS, strings.items[i]->text)) {
            rx_set own = rx_set_of_text(arena, strings.items[i]->text);
            RX_PUSH(arena, sets, own);
        }
    }
    return rx_set_union_all(arena, sets.items, sets.count);
}

rx_severity rx_severity_by_text(rx_grammar_check *check, rx_text witness, rx_severity severity) {
    check->ordinary = check->ordinary.count ? check->ordinary : ordinary_characters(check);
    rx_set used = rx_set_of_text(&check->shared.pool.arena, witness);
    return rx_set_includes(check->ordinary, used) ? severity : RX_SEVERITY_NOTE;
}
