/* Asks a model about one value. */
#include "base/utf8.h"
#include "regex/analysis/model.h"

const char *rx_why_undecidable(const rx_model *model) {
    if (model->status == RX_MODEL_UNKNOWN) {
        return model->reason;
    }
    return model->language.opaque ? "rxcompat has no exact model of this pattern" : NULL;
}

rx_membership rx_model_allows(rx_pool *pool, const rx_model *model, rx_text value) {
    if (rx_why_undecidable(model) || rx_utf8_valid_length(value) < value.length) {
        return RX_MEMBER_UNDECIDED;
    }
    const rx_bounded *values = &model->language.values;
    rx_presence exact = rx_holds(pool, values->exact, value);
    if (exact != RX_ABSENT) {
        return exact == RX_FOUND ? RX_MEMBER_YES : RX_MEMBER_UNDECIDED;
    }
    rx_presence likely = !model->reading.semantics.stops_after_match
                             ? RX_ABSENT
                             : rx_holds(pool, values->likely, value);
    if (likely != RX_ABSENT) {
        return likely == RX_FOUND ? RX_MEMBER_WITH_LONG_TOKENS : RX_MEMBER_UNDECIDED;
    }
    return RX_MEMBER_NO;
}
