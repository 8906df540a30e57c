#include "check/whole.h"

#include "check/schema_examples.h"

static void add_about_request(rx_arena *arena, rx_outcome *outcome, size_t column,
                              rx_finding finding) {
    const rx_constraint *constraint = outcome->constraint;
    finding.scope = RX_ABOUT_KEYWORD;
    finding.column = column;
    finding.place = finding.place.end ? finding.place : constraint->span;
    finding.keyword = finding.keyword.length ? finding.keyword : rx_text_of("");
    finding.pointer = constraint->pointer;
    finding.comment = rx_value_get(constraint->value, "$comment");
    rx_outcome_add(arena, outcome, finding);
}

static void add_route_findings(rx_arena *arena, rx_outcome *outcome, size_t column,
                               const rx_route *route) {
    const rx_constraint *constraint = outcome->constraint;
    for (size_t i = 0; i < route->findings.count; i++) {
        rx_finding finding = route->findings.items[i];
        bool is_complete = finding.status != RX_STATUS_ENFORCED || finding.place.end;
        if (!is_complete && route->is_unconstrained) {
            finding.status = RX_STATUS_IGNORED;
            finding.place = constraint->field.span;
            finding.keyword = constraint->field.name;
        } else if (!is_complete) {
            finding.status = route->is_accepted ? RX_STATUS_ENFORCED : RX_STATUS_REJECTED;
            finding.place = constraint->json_error_span;
        }
        add_about_request(arena, outcome, column, finding);
    }
}

static rx_status status_of(const rx_route *route, const rx_finding *finding) {
    if (!route->is_accepted || !finding->witnesses.count) {
        return route->is_accepted ? RX_STATUS_ENFORCED : RX_STATUS_REJECTED;
    }
    bool only_loses =
        finding->witnesses.count == 1 && finding->witnesses.items[0].kind == RX_WITNESS_LOST;
    return only_loses ? RX_STATUS_NARROWED : RX_STATUS_FAULTY;
}

static void add_grammar_findings(rx_arena *arena, rx_outcome *outcome, size_t column,
                                 const rx_route *route) {
    const rx_constraint *constraint = outcome->constraint;
    for (size_t i = 0;
         route->grammar && !route->is_unconstrained && i < route->grammar->findings.count; i++) {
        rx_grammar_place place = route->grammar->findings.items[i].place;
        rx_finding finding = route->grammar->findings.items[i].finding;
        finding.status = status_of(route, &finding);
        finding.place =
            finding.example
                ? rx_value_locate(place.value, rx_source_file_text(constraint->file), place.span)
                : rx_constraint_locate_within(constraint, place.value, place.span);
        add_about_request(arena, outcome, column, finding);
    }
}

static rx_finding warning_of_limit(void) {
    return (rx_finding){.rule = rx_rule_at(RX_RULE_UNPROVED),
                        .severity = RX_SEVERITY_WARNING,
                        .message =
                            "from here on, each schema is judged without those that it refers to",
                        .reason = "this file has too many references to follow them all",
                        .help = "check the schemas that you send in a file of their own"};
}

static rx_finding note_of_unknown_part(const rx_constraint *constraint) {
    return (rx_finding){.rule = rx_rule_at(RX_RULE_NOT_ANALYSABLE),
                        .severity = RX_SEVERITY_NOTE,
                        .file = constraint->unknown_part.file,
                        .place = constraint->unknown_part.span,
                        .message = "its schema is not fully judged",
                        .reason = constraint->made && constraint->made->is_past_limit
                                      ? "it is too large to be worked out from source"
                                      : "this cannot be worked out without running the program",
                        .help = "check the real schema with --import or --mcp"};
}

static rx_verdict verdict_of_finding(const rx_finding *finding, rx_status status) {
    static const rx_verdict shown_by[] = {[RX_WITNESS_BROKEN_JSON] = RX_VERDICT_BROKEN_JSON,
                                          [RX_WITNESS_GAINED] = RX_VERDICT_WIDER,
                                          [RX_WITNESS_LOST] = RX_VERDICT_NARROWER};
    rx_verdict verdict = status == RX_STATUS_IGNORED ? RX_VERDICT_WIDER : RX_VERDICT_SAME;
    verdict = status == RX_STATUS_NARROWED ? RX_VERDICT_NARROWER : verdict;
    for (size_t i = 0; i < finding->witnesses.count; i++) {
        verdict = rx_worse_verdict(verdict, shown_by[finding->witnesses.items[i].kind]);
    }
    /* A fault without a witness leaves the texts in doubt, unless it is only one of speed. */
    bool is_doubt = finding->rule == rx_rule_at(RX_RULE_UNPROVED) ||
                    (verdict == RX_VERDICT_SAME && finding->severity >= RX_SEVERITY_WARNING &&
                     finding->rule != rx_rule_at(RX_RULE_SLOW_COMPILE));
    return is_doubt ? rx_worse_verdict(verdict, RX_VERDICT_UNKNOWN) : verdict;
}

static rx_verdict verdict_of(const rx_outcome *outcome, const rx_route *route) {
    if (!route->is_accepted || route->is_unconstrained) {
        return route->is_accepted ? RX_VERDICT_WIDER : RX_VERDICT_REJECTED;
    }
    bool is_judged = !outcome->is_partial && !rx_constraint_is_opaque(outcome->constraint) &&
                     !route->is_other_syntax;
    rx_verdict verdict = !is_judged              ? RX_VERDICT_UNKNOWN
                         : route->is_partly_held ? RX_VERDICT_WIDER
                         : route->is_narrowed    ? RX_VERDICT_NARROWER
                                                 : RX_VERDICT_SAME;
    if (rx_constraint_is_grammar(outcome->constraint)) {
        verdict = rx_worse_verdict(verdict,
                                   route->grammar ? route->grammar->verdict : RX_VERDICT_UNKNOWN);
    }
    for (size_t i = 0; i < route->findings.count; i++) {
        /* That another field is ignored changes nothing about this one. */
        if (route->findings.items[i].status != RX_STATUS_IGNORED) {
            verdict = rx_worse_verdict(
                verdict, verdict_of_finding(&route->findings.items[i], RX_STATUS_ENFORCED));
        }
    }
    for (size_t i = 0; i < route->support.keywords.count; i++) {
        rx_keyword_result result = rx_keyword_at(&route->support.keywords, i);
        if (result.has_long_witness) {
            result.finding.witnesses = (rx_witnesses){{{.kind = result.long_witness_kind}}, 1};
        }
        if (result.finding.rule && !result.repeats_pattern_result) {
            verdict = rx_worse_verdict(verdict, verdict_of_finding(&result.finding, result.status));
        }
    }
    return verdict;
}

void rx_check_whole(rx_arena *arena, const rx_routed *routed, rx_outcome *outcome) {
    for (size_t i = 0; i < outcome->result_count; i++) {
        const rx_route *route = &routed->routes[i];
        outcome->results[i].verdict = verdict_of(outcome, route);
        outcome->results[i].is_ignored = route->is_unconstrained;
        add_route_findings(arena, outcome, i, route);
        add_grammar_findings(arena, outcome, i, route);
        rx_check_schema_examples(arena, routed, outcome, i);
        if (rx_constraint_has_unknown_part(outcome->constraint)) {
            add_about_request(arena, outcome, i, note_of_unknown_part(outcome->constraint));
        }
        if (routed->reaches_limit) {
            add_about_request(arena, outcome, i, warning_of_limit());
        }
    }
    rx_add_keyword_findings(arena, routed, outcome);
}
