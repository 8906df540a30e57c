#include "cli/remarks.h"

static rx_finding about_whole(const rx_entry *entry, rx_rule_id id, rx_severity severity,
                              const char *message, const char *reason) {
    return (rx_finding){.rule = rx_rule_at(id),
                        .severity = severity,
                        .span = {0, (uint32_t)entry->pattern.length},
                        .message = message,
                        .reason = reason,
                        .help = rx_rule_at(id)->help};
}

/* Builds a new list, as the old one may belong to the cache. */
static void insert_finding(rx_arena *arena, rx_result *result, rx_finding added) {
    const rx_result old = *result;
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

const rx_result *rx_runtime_results(rx_arena *arena, const rx_entry *entry,
                                    const rx_dialect *const *targets, size_t count) {
    rx_result *results = RX_NEW_ARRAY(arena, rx_result, count);
    for (size_t i = 0; i < count; i++) {
        results[i] = (rx_result){.target = targets[i], .verdict = RX_VERDICT_UNKNOWN};
        insert_finding(arena, &results[i],
                       about_whole(entry, RX_RULE_NOT_ANALYSABLE, RX_SEVERITY_NOTE,
                                   "this constraint is not analysable",
                                   "its value is known only when the program runs"));
    }
    return results;
}

static const rx_result *with_own_help(rx_arena *arena, const rx_entry *entry,
                                      const rx_result *results, size_t count) {
    rx_result *copy = rx_arena_copy(arena, results, count, sizeof *results);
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

const rx_result *rx_add_remark(rx_arena *arena, const rx_entry *entry, const rx_result *results,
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
    rx_result *copy = rx_arena_copy(arena, results, count, sizeof *results);
    for (size_t i = 0; i < count; i++) {
        insert_finding(arena, &copy[i], finding);
        if (copy[i].verdict == RX_VERDICT_SAME) {
            copy[i].verdict = RX_VERDICT_UNKNOWN;
        }
    }
    return copy;
}
