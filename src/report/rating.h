/* What the formats of `audit` say of one pattern on one target, and the totals of that. */
#ifndef RX_REPORT_RATING_H
#define RX_REPORT_RATING_H

#include "report/report.h"

/* An rx_verdict, or one of two cases in which the result's verdict does not hold. */
typedef int rx_grade;
enum { RX_GRADE_IGNORED = RX_VERDICT_COUNT, RX_GRADE_NOT_ANALYSABLE, RX_GRADE_COUNT };

const char *rx_grade_name(rx_grade grade);
const char *rx_grade_meaning(rx_grade grade);
/* The grades in the order in which totals list them, "same" first. */
rx_grade rx_grade_at(size_t index);

typedef struct {
    rx_grade grade;
    rx_severity severity;
    rx_witnesses witnesses;
} rx_rating;

rx_rating rx_rate(const rx_outcome *outcome, const rx_analysis *result);

typedef struct {
    size_t count, grades[RX_GRADE_COUNT], severities[RX_SEVERITY_ERROR + 1];
} rx_target_totals;

/* In the order of the report's targets. */
typedef RX_VECTOR(rx_target_totals) rx_totals;

void rx_totals_add(rx_report *report, rx_totals *totals, const rx_outcome *outcome);
/* Whether any target has that grade. */
bool rx_totals_have(const rx_totals *totals, rx_grade grade);
/* Rounded; 0 if `whole` is. */
size_t rx_percent(size_t part, size_t whole);

#endif
