#include "grammar/checks.h"

void rx_add_grammar_finding(rx_grammar_check *check, rx_grammar_place place, rx_finding finding) {
    finding.help = finding.help ? finding.help : finding.rule->help;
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

rx_severity rx_severity_by_text(rx_text witness, rx_severity severity) {
    return rx_repertoire_holds(RX_ORDINARY_CHARACTERS, witness) ? severity : RX_SEVERITY_NOTE;
}
