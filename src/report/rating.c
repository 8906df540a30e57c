#include "report/rating.h"

const char *rx_grade_name(rx_grade grade) {
    if (grade < RX_VERDICT_COUNT) {
        return rx_verdict_name((rx_verdict)grade);
    }
    return grade == RX_GRADE_IGNORED ? "ignored" : "not analysable";
}

const char *rx_grade_meaning(rx_grade grade) {
    static const char *const meanings[RX_GRADE_COUNT] = {
        [RX_VERDICT_INVALID] = "not valid in its source dialect",
        [RX_VERDICT_REJECTED] = "the backend refuses it or crashes",
        [RX_VERDICT_BROKEN_JSON] = "can emit text that is not one JSON string",
        [RX_VERDICT_UNKNOWN] = "could not be decided",
        [RX_VERDICT_DIFFERENT] = "texts are both lost and gained",
        [RX_VERDICT_WIDER] = "can emit text that the pattern forbids",
        [RX_VERDICT_NARROWER] = "cannot emit some text that the pattern allows",
        [RX_VERDICT_SAME] = "proved to allow the same texts",
        [RX_GRADE_IGNORED] = "the backend never reads it",
        [RX_GRADE_NOT_ANALYSABLE] = "built at run time",
    };
    return meanings[grade];
}

rx_grade rx_grade_at(size_t index) {
    return (rx_grade)(index < RX_VERDICT_COUNT ? RX_VERDICT_SAME - index : index);
}

rx_rating rx_rate(const rx_outcome *outcome, const rx_analysis *result) {
    rx_rating rating = {(rx_grade)result->verdict, result->severity, result->witnesses};
    size_t column = (size_t)(result - outcome->results);
    if (rx_entry_is_runtime(outcome->entry)) {
        rating.grade = RX_GRADE_NOT_ANALYSABLE;
    } else if (outcome->is_ignored[column] && result->verdict != RX_VERDICT_SAME) {
        rating.grade = RX_GRADE_IGNORED;
    }
    for (size_t i = 0; i < outcome->keyword_findings.count; i++) {
        const rx_keyword_finding *found = &outcome->keyword_findings.items[i];
        if (found->column == column && found->finding.severity > rating.severity) {
            rating.severity = found->finding.severity;
        }
    }
    return rating;
}

void rx_totals_add(rx_report *report, rx_totals *totals, const rx_outcome *outcome) {
    while (totals->count < report->target_count) {
        RX_PUSH(&report->arena, *totals, (rx_target_totals){0});
    }
    for (size_t i = 0; i < totals->count; i++) {
        const rx_analysis *result = rx_outcome_result(outcome, report->targets[i]);
        if (result) {
            rx_rating rating = rx_rate(outcome, result);
            totals->items[i].count++;
            totals->items[i].grades[rating.grade]++;
            totals->items[i].severities[rating.severity]++;
        }
    }
}

bool rx_totals_have(const rx_totals *totals, rx_grade grade) {
    for (size_t i = 0; i < totals->count; i++) {
        if (totals->items[i].grades[grade]) {
            return true;
        }
    }
    return false;
}

size_t rx_percent(size_t part, size_t whole) {
    return whole ? (part * 200 + whole) / (whole * 2) : 0;
}
