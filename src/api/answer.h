/* What stands behind an answer. */
#ifndef RX_API_ANSWER_H
#define RX_API_ANSWER_H

#include "api/input.h"

struct rxc_answer {
    rx_heap heap; /* holds all but this struct */
    rx_arena arena;
    const char *relation, *json, *text;
    rx_text adapted; /* without data in a comparison */
    bool is_clean;
};

/* Each fills a zeroed answer. It returns NULL, or what is wrong with the input. */
const char *rx_fill_adaptation(rxc_answer *answer, rx_call *call, rx_text text);
const char *rx_fill_comparison(rxc_answer *answer, rx_call *call, rx_text old_text,
                               rx_text new_text);

#endif
