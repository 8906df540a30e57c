/* What the formats of `audit` share: the label of each result, and the totals of those. Patterns
 * have a table, and whole constraints another, which is about keywords and acceptance. */
#ifndef RX_FORMATS_AUDIT_H
#define RX_FORMATS_AUDIT_H

#include "report/report.h"

typedef struct {
    const char *name, *meaning;
    const char *short_name; /* for narrow columns; NULL if that is the name */
} rx_label;

enum { RX_MOST_LABELS = 10 };

const rx_label *rx_label_of(const rx_outcome *outcome, size_t column);
/* Its name, or for a schema perhaps "3 ignored". */
const char *rx_label_text(rx_arena *arena, const rx_outcome *outcome, size_t column);
/* Whether it earns a row: it is a pattern, is not enforced everywhere, or has a finding. */
bool rx_has_row(const rx_outcome *outcome);
/* Its kind, and the keywords at fault on any target: "schema: not, multipleOf". */
const char *rx_constraint_caption(rx_arena *arena, const rx_outcome *outcome);

typedef struct {
    size_t count, labels[RX_MOST_LABELS], severities[RX_SEVERITY_ERROR + 1];
} rx_target_totals;

/* Of one table. Zeroed, it has counted nothing. */
typedef struct {
    const rx_label *labels;              /* in the order of its rows; the last has no name */
    RX_VECTOR(rx_target_totals) targets; /* in the order of the report's */
} rx_totals;

typedef struct {
    rx_totals patterns, constraints;
} rx_audit_totals;

/* The first labels of whole constraints, which have a row even if nothing has them. */
enum { RX_USUAL_CONSTRAINT_LABELS = 3 };

void rx_totals_add(rx_report *report, rx_audit_totals *all, const rx_outcome *outcome);
/* Gives totals that are not empty a column for every target. */
void rx_totals_widen(rx_report *report, rx_totals *totals);
/* The index of the first label from `from` on that some target has, or that is among the first
 * `usual`; RX_MOST_LABELS if there is none. */
size_t rx_totals_next_row(const rx_totals *totals, size_t usual, size_t from);
#define RX_EACH_ROW(row, totals, usual)                                                            \
    for (size_t row = rx_totals_next_row(totals, usual, 0); (row) < RX_MOST_LABELS;                \
         (row) = rx_totals_next_row(totals, usual, (row) + 1))
/* Rounded; 0 if `whole` is. */
size_t rx_percent(size_t part, size_t whole);

#endif
