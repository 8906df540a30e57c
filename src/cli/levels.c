#include "cli/levels.h"

rx_severity rx_configured_level(const rx_settings *settings, const rx_finding *finding) {
    rx_level_choice choice = settings->rules[rx_rule_id_of(finding->rule)];
    return choice.is_set ? choice.level : finding->severity;
}

static void adjust(const rx_levels *levels, rx_finding *finding, rx_ignore_list comments,
                   rx_severity *highest) {
    finding->severity = rx_suppression_names(comments, finding->rule, !levels->bench->is_trial)
                            ? RX_SEVERITY_NONE
                            : rx_configured_level(levels->settings, finding);
    *highest = finding->severity > *highest ? finding->severity : *highest;
}

rx_severity rx_adjust_keyword_levels(const rx_levels *levels, const rx_constraint *constraint,
                                     rx_keyword_findings *findings, rx_ignore_list shared) {
    rx_keyword_findings adjusted = {0};
    rx_severity highest = RX_SEVERITY_NONE;
    for (size_t i = 0; i < findings->count; i++) {
        rx_keyword_finding found = findings->items[i];
        rx_ignore_list comments =
            rx_suppression_of_keyword(levels->bench->comments, levels->arena, constraint, &found);
        for (size_t j = 0; j < shared.count; j++) {
            RX_PUSH(levels->arena, comments, shared.items[j]);
        }
        adjust(levels, &found.finding, comments, &highest);
        RX_PUSH(levels->arena, adjusted, found);
    }
    *findings = adjusted;
    return highest;
}

rx_severity rx_adjust_levels(const rx_levels *levels, rx_outcome *outcome) {
    rx_arena *arena = levels->arena;
    rx_ignore_list comments = rx_suppression_of(levels->bench->comments, arena, outcome->entry);
    rx_result *results =
        rx_arena_copy(arena, outcome->results, outcome->target_count, sizeof *results);
    rx_severity highest = rx_adjust_keyword_levels(levels, outcome->entry->constraint,
                                                   &outcome->keyword_findings, comments);
    for (rx_result *result = results; result < results + outcome->target_count; result++) {
        if (result->findings.count) {
            result->findings.items = rx_arena_copy(arena, result->findings.items,
                                                   result->findings.count, sizeof(rx_finding));
            result->findings.capacity = result->findings.count;
            result->severity = RX_SEVERITY_NONE;
        }
        for (size_t i = 0; i < result->findings.count; i++) {
            adjust(levels, &result->findings.items[i], comments, &result->severity);
        }
        highest = result->severity > highest ? result->severity : highest;
    }
    outcome->results = results;
    return highest;
}
