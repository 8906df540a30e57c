/* What stands behind a report's opaque types: a copy of the outcomes that borrows nothing. */
#ifndef RX_API_REPORT_H
#define RX_API_REPORT_H

#include "api/input.h"
#include "check/find_fix.h"

struct rxc_finding {
    const char *rule, *pointer, *message, *reason, *help;
    rx_severity severity;
    size_t start, end;
    rx_position position;
    rx_text witnesses[RX_WITNESS_KIND_COUNT], fix; /* without data if there is none */
    rx_witness_document documents[RX_WITNESS_KIND_COUNT];
    rx_fix_kind fix_kind;
};

struct rxc_result {
    const char *target, *backend;
    rx_verdict verdict;
    rx_severity severity;
    RX_VECTOR(rxc_finding) findings;
};

struct rxc_constraint {
    const char *kind, *name, *pointer;
    RX_VECTOR(rxc_result) results;
};

struct rxc_report {
    rx_heap heap; /* holds all but this struct */
    rx_arena arena;
    RX_VECTOR(rxc_constraint) constraints;
    const char *text;
    bool has_unjudged;
};

/* Fills a zeroed report. Returns NULL, or what is wrong with the input. */
const char *rx_fill_report(rxc_report *report, rx_call *call, rx_text text);

#endif
