#include "check/remarks.h"

static rx_finding about_whole(const rx_entry *entry, rx_rule_id id, rx_severity severity,
                              const char *message, const char *reason) {
    return (rx_finding){.rule = rx_rule_at(id),
                        .severity = severity,
                        .span = {0, (uint32_t)entry->pattern.length},
                        .message = message,
                        .reason = reason,
                        .help = rx_rule_at(id)->help};
}

void rx_insert_finding(rx_arena *arena, rx_analysis *result, rx_finding added) {
    const rx_analysis old = *result;
    result->findings.count = result->findings.capacity = 0;
    size_t i = 0;
    for (; i < old.findings.count && old.findings.items[i].severity >= added.severity; i++) {
        RX_PUSH(arena, result->findings, old.findings.items[i]);
    }
    RX_PUSH(arena, result->findings, added);
    for (; i < old.findings.count; i++) {
        RX_PUSH(arena, result->findings, old.findings.items[i]);
    }
    result->severity = result->findings.items[0].severity;
}

const rx_analysis *rx_runtime_results(rx_arena *arena, const rx_entry *entry,
                                      const rx_dialect *const *targets, size_t count) {
    rx_analysis *results = RX_NEW_ARRAY(arena, rx_analysis, count);
    for (size_t i = 0; i < count; i++) {
        results[i] = (rx_analysis){.target = targets[i], .verdict = RX_VERDICT_UNKNOWN};
        rx_insert_finding(arena, &results[i],
                          about_whole(entry, RX_RULE_NOT_ANALYSABLE, RX_SEVERITY_NOTE,
                                      "this constraint is not analysable",
                                      "its value is known only when the program runs"));
    }
    return results;
}

static const rx_analysis *with_own_help(rx_arena *arena, const rx_entry *entry,
                                        const rx_analysis *results, size_t count) {
    rx_analysis *copy = rx_arena_copy(arena, results, count, sizeof *results);
    for (size_t i = 0; i < count; i++) {
        size_t found = copy[i].findings.capacity = copy[i].findings.count;
        rx_finding *findings =
            rx_arena_copy(arena, copy[i].findings.items, found, sizeof *findings);
        copy[i].findings.items = findings;
        for (size_t j = 0; j < found; j++) {
            if (findings[j].rule == rx_rule_at(RX_RULE_INVALID_PATTERN)) {
                findings[j].help = entry->help_if_invalid;
            }
        }
    }
    return copy;
}

const rx_analysis *rx_add_remark(rx_arena *arena, const rx_entry *entry, const rx_analysis *results,
                                 size_t count) {
    static const rx_rule_id rules[] = {[RX_REMARK_LOST_FLAGS] = RX_RULE_LOST_FLAGS};
    const rx_remark *remark = entry->remark;
    if (entry->help_if_invalid && count && results[0].verdict == RX_VERDICT_INVALID) {
        results = with_own_help(arena, entry, results, count);
    }
    if (!remark) {
        return results;
    }
    rx_finding finding = about_whole(entry, rules[remark->kind], RX_SEVERITY_WARNING,
                                     remark->message, remark->reason);
    finding.help = remark->help ? remark->help : finding.help;
    rx_analysis *copy = rx_arena_copy(arena, results, count, sizeof *results);
    for (size_t i = 0; i < count; i++) {
        rx_insert_finding(arena, &copy[i], finding);
        if (copy[i].verdict == RX_VERDICT_SAME) {
            copy[i].verdict = RX_VERDICT_UNKNOWN;
        }
    }
    return copy;
}

void rx_add_opaque_notes(rx_arena *arena, rx_constraint_outcome *outcome) {
    const rx_constraint *constraint = outcome->constraint;
    bool is_grammar = constraint->kind == RX_CONSTRAINT_GRAMMAR;
    rx_keyword_finding note = {
        .span = constraint->span,
        .keyword = rx_text_of(""),
        .pointer = constraint->pointer,
        .comment = rx_value_get(constraint->value, "$comment"),
        .finding = {.rule = rx_rule_at(RX_RULE_NOT_ANALYSABLE),
                    .severity = RX_SEVERITY_NOTE,
                    .message = is_grammar ? "this grammar is not analysable"
                                          : "this structural tag is not analysable",
                    .reason = is_grammar ? "it counts only in the choice of a backend"
                                         : "only the schemas and regexes within it are checked",
                    .help = "try it on the server"}};
    bool is_opaque = is_grammar || constraint->kind == RX_CONSTRAINT_STRUCTURAL_TAG;
    for (; is_opaque && note.column < outcome->target_count; note.column++) {
        const rx_route *route = &outcome->routes[note.column];
        note.target = route->backend;
        if (route->is_accepted && !route->is_unconstrained) {
            RX_PUSH(arena, outcome->general, note);
        }
    }
}
