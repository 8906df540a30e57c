/* Finds the places that xgrammar confuses when it shares the starts and the ends of alternatives.
 * It does both in rounds. A place that one round shares in both ways joins the start of one
 * alternative to the end of another. */
#ifndef RX_REGEX_QUIRKS_XGRAMMAR_MERGE_ROUNDS_H
#define RX_REGEX_QUIRKS_XGRAMMAR_MERGE_ROUNDS_H

#include "regex/syntax/ast.h"

/* The place after one step of an alternative. Those of an alternative follow one another. */
typedef struct {
    const rx_node *step; /* a set, or something that is never shared */
    bool is_first, is_last;
    /* The results: places of one state are the same to xgrammar. */
    uint32_t state;
    bool is_confused;
} rx_place;

typedef RX_VECTOR(rx_place) rx_places;

/* Sets the results. States are at most the number of places. */
void rx_merge_places(rx_places places);

#endif
