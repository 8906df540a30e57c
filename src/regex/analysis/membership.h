/* Asks a model about one value. */
#ifndef RX_REGEX_ANALYSIS_MEMBERSHIP_H
#define RX_REGEX_ANALYSIS_MEMBERSHIP_H

#include "regex/analysis/model.h"

typedef enum {
    RX_MEMBER_UNDECIDED,
    RX_MEMBER_NO,
    RX_MEMBER_WITH_LONG_TOKENS, /* not with a vocabulary of single bytes, but with most others */
    RX_MEMBER_YES,
} rx_membership;

/* Why the model, which is not refused, can decide no value at all; NULL if it can. */
const char *rx_model_blindness(const rx_model *model);
/* The model is not refused. A value with a lone surrogate is no text, and is undecided. */
rx_membership rx_model_allows(rx_pool *pool, const rx_model *model, rx_text value);

#endif
