/* What one dialect makes of one pattern in one context. */
#ifndef RX_REGEX_ANALYSIS_MODEL_H
#define RX_REGEX_ANALYSIS_MODEL_H

#include "regex/automata/language.h"
#include "result/rule.h"

typedef enum {
    RX_MODEL_ENFORCED,
    RX_MODEL_DROPPED, /* accepted, and without effect; `language` says what that allows */
    RX_MODEL_REFUSED,
    RX_MODEL_UNKNOWN, /* a limit of ours was passed before acceptance was known */
} rx_model_status;

typedef struct {
    rx_model_status status;
    rx_pattern_reading reading; /* `root` is NULL unless the pattern is enforced */
    rx_language language;
    /* Why it is refused or unknown; or why this very pattern is dropped, if others are not. */
    const rx_rule *rule;
    rx_span span;
    const char *reason;
} rx_model;

/* Everything lives in the pool. */
rx_model rx_model_of(rx_pool *pool, const rx_dialect *dialect, rx_context context, rx_text pattern);
/* By one handling that enforces it, whichever the dialect would choose. */
rx_model rx_model_under(rx_pool *pool, const rx_handling *handling, rx_text pattern);
/* Completes a sentence about `backend`, for a grammar of its own that does not parse. */
const char *rx_effect_of_unparsed(const rx_dialect *backend);
/* The rule for a construct that is refused or misread. */
const rx_rule *rx_rule_for_construct(rx_construct construct);

/* membership.c */
typedef enum {
    RX_MEMBER_UNDECIDED,
    RX_MEMBER_NO,
    RX_MEMBER_WITH_LONG_TOKENS, /* not with a vocabulary of single bytes, but with most others */
    RX_MEMBER_YES,
} rx_membership;

/* Why the model, which is not refused, can decide no value at all; NULL if it can. */
const char *rx_why_undecidable(const rx_model *model);
/* The model is not refused. A value with a lone surrogate is no text, and is undecided. */
rx_membership rx_model_allows(rx_pool *pool, const rx_model *model, rx_text value);

#endif
