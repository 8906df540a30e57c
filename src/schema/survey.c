#include "schema/survey.h"

rx_schema_survey rx_survey_schema(rx_arena *arena, const rx_schema_query *query,
                                  const rx_dialect *target) {
    (void)arena, (void)query, (void)target;
    return (rx_schema_survey){.is_accepted = true};
}

bool rx_survey_ignores(const rx_schema_survey *survey, const rx_value *schema,
                       const char *keyword) {
    (void)survey, (void)schema, (void)keyword;
    return false;
}

const char *rx_fate_name(rx_fate fate) {
    static const char *const names[] = {"enforced", "ignored", "rejected"};
    return names[fate];
}
