#include "project/levels.h"

rx_severity rx_configured_level(const rx_settings *settings, const rx_finding *finding) {
    rx_level_choice choice = settings->rules[rx_rule_id_of(finding->rule)];
    return choice.is_set ? choice.level : finding->severity;
}

static rx_severity level_of(const rx_levels *levels, const rx_finding *finding,
                            rx_ignore_list comments) {
    return rx_suppression_names(comments, finding->rule, !levels->bench->is_trial)
               ? RX_SEVERITY_NONE
               : rx_configured_level(levels->settings, finding);
}

static void adjust(rx_finding *finding, rx_severity level, rx_severity *highest) {
    finding->severity = level;
    *highest = level > *highest ? level : *highest;
}

rx_severity rx_keyword_level(const rx_levels *levels, const rx_constraint *constraint,
                             const rx_keyword_finding *found, rx_ignore_list shared) {
    rx_ignore_list comments =
        rx_suppression_of_keyword(levels->bench->comments, levels->arena, constraint, found);
    for (size_t i = 0; i < shared.count; i++) {
        RX_PUSH(levels->arena, comments, shared.items[i]);
    }
    return level_of(levels, &found->finding, comments);
}

rx_severity rx_adjust_levels(const rx_levels *levels, rx_outcome *outcome) {
    rx_arena *arena = levels->arena;
    rx_ignore_list comments = rx_suppression_of(levels->bench->comments, arena, outcome->entry);
    rx_analysis *results =
        rx_arena_copy(arena, outcome->results, outcome->target_count, sizeof *results);
    rx_severity highest = RX_SEVERITY_NONE;
    for (size_t i = 0; i < outcome->keyword_findings.count; i++) {
        rx_keyword_finding *found = &outcome->keyword_findings.items[i];
        adjust(&found->finding,
               rx_keyword_level(levels, outcome->entry->constraint, found, comments), &highest);
    }
    for (rx_analysis *result = results; result < results + outcome->target_count; result++) {
        if (result->findings.count) {
            result->findings.items = rx_arena_copy(arena, result->findings.items,
                                                   result->findings.count, sizeof(rx_finding));
            result->findings.capacity = result->findings.count;
            result->severity = RX_SEVERITY_NONE;
        }
        for (size_t i = 0; i < result->findings.count; i++) {
            rx_finding *finding = &result->findings.items[i];
            adjust(finding, level_of(levels, finding, comments), &result->severity);
        }
        highest = result->severity > highest ? result->severity : highest;
    }
    outcome->results = results;
    return highest;
}
