#include "result/finding.h"

const char *rx_verdict_name(rx_verdict verdict) {
    static const char *const names[RX_VERDICT_COUNT] = {
        "invalid", "rejected", "broken-json", "unknown", "different", "wider", "narrower", "same",
    };
    return names[verdict];
}

const char *rx_severity_name(rx_severity severity) {
    static const char *const names[] = {"none", "note", "warning", "error"};
    return names[severity];
}

const char *rx_witness_kind_name(rx_witness_kind kind) {
    static const char *const names[RX_WITNESS_KIND_COUNT] = {"broken-json", "gained", "lost"};
    return names[kind];
}

const char *rx_status_name(rx_status status) {
    static const char *const names[] = {"enforced", "ignored", "rejected", "faulty", "narrowed"};
    return names[status];
}

rx_verdict rx_worse_verdict(rx_verdict a, rx_verdict b) {
    rx_verdict worse = a < b ? a : b;
    return worse == RX_VERDICT_WIDER && (a == RX_VERDICT_NARROWER || b == RX_VERDICT_NARROWER)
               ? RX_VERDICT_DIFFERENT
               : worse;
}
