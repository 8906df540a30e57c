/* What the formats of `audit` say of one whole constraint on one target, and the totals of that.
 * It is about keywords and acceptance; each pattern has a rating of its own. */
#ifndef RX_REPORT_STANDING_H
#define RX_REPORT_STANDING_H

#include "report/report.h"

/* An rx_status, or one of these. */
enum { RX_STANDING_FAULTY = RX_STATUS_REJECTED + 1, RX_STANDING_OPAQUE, RX_STANDING_COUNT };

typedef struct {
    int kind;
    size_t ignored; /* keywords; 0 if all of the constraint is */
    rx_severity severity;
} rx_standing;

const char *rx_standing_name(int kind);
const char *rx_standing_meaning(int kind);
/* The name, or "3 ignored". */
const char *rx_standing_text(rx_arena *arena, rx_standing standing);
rx_standing rx_standing_of(const rx_constraint_outcome *outcome, size_t column);
/* Whether it earns a row: it is counted and not enforced everywhere, or has a finding. */
bool rx_has_standing_to_show(const rx_constraint_outcome *outcome);
/* Its kind, and the keywords at fault on any target: "schema: not, multipleOf". */
const char *rx_constraint_caption(rx_arena *arena, const rx_constraint_outcome *outcome);
/* The index of `target` among the outcome's, or their count. */
size_t rx_column_of(const rx_constraint_outcome *outcome, const rx_dialect *target);

typedef struct {
    size_t count, kinds[RX_STANDING_COUNT];
} rx_standing_count;

/* In the order of the report's targets. */
typedef RX_VECTOR(rx_standing_count) rx_standing_totals;

void rx_standing_totals_add(rx_report *report, rx_standing_totals *totals,
                            const rx_constraint_outcome *outcome);
/* Whether totals have a row for `kind`. */
bool rx_standing_totals_show(const rx_standing_totals *totals, int kind);

#endif
