#include "cli/levels.h"

#include "report/message.h"

rx_severity rx_configured_level(const rx_settings *settings, const rx_finding *finding) {
    rx_level_choice choice = settings->rules[rx_rule_id_of(finding->rule)];
    return choice.is_set ? choice.level : finding->severity;
}

static void adjust(rx_finding *finding, const rx_settings *settings, rx_ignore_list comments,
                   rx_severity *highest) {
    finding->severity = rx_suppression_use(comments, finding->rule)
                            ? RX_SEVERITY_NONE
                            : rx_configured_level(settings, finding);
    *highest = finding->severity > *highest ? finding->severity : *highest;
}

/* What a target would make of a pattern that it never sees is not shown, so it cannot fail. */
static rx_severity highest_shown(rx_arena *arena, const rx_outcome *outcome) {
    rx_messages messages = rx_gather_messages(arena, &(rx_report){.show_notes = true}, outcome);
    return messages.list.count ? messages.list.items[0].hits.items[0].finding->severity
                               : RX_SEVERITY_NONE;
}

rx_severity rx_adjust_levels(rx_arena *arena, rx_outcome *outcome, const rx_settings *settings,
                             rx_ignore_list comments) {
    rx_result *results =
        rx_arena_copy(arena, outcome->results, outcome->target_count, sizeof *results);
    rx_severity highest = RX_SEVERITY_NONE;
    for (rx_result *result = results; result < results + outcome->target_count; result++) {
        if (result->findings.count) {
            result->findings.items = rx_arena_copy(arena, result->findings.items,
                                                   result->findings.count, sizeof(rx_finding));
            result->findings.capacity = result->findings.count;
            result->severity = RX_SEVERITY_NONE;
        }
        for (size_t i = 0; i < result->findings.count; i++) {
            adjust(&result->findings.items[i], settings, comments, &result->severity);
        }
        highest = result->severity > highest ? result->severity : highest;
    }
    outcome->results = results;
    for (size_t i = 0; i < outcome->keyword_findings.count; i++) {
        adjust(&outcome->keyword_findings.items[i].finding, settings, comments, &highest);
    }
    return outcome->keyword_findings.count ? highest_shown(arena, outcome) : highest;
}
