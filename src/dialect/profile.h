/* A loaded profile: its readers, and what it does with a pattern in each context. */
#ifndef RX_DIALECT_PROFILE_H
#define RX_DIALECT_PROFILE_H

#include "dialect/context.h"
#include "dialect/handling.h"
#include "dialect/registry.h"

typedef enum { RX_PROFILE_SOURCE, RX_PROFILE_BACKEND, RX_PROFILE_SERVER } rx_profile_kind;

struct rx_dialect {
    rx_dialect_info info;
    rx_profile_kind kind;
    RX_VECTOR(rx_reader *) readers;
    rx_handlings contexts[RX_CONTEXT_COUNT];
    const struct rx_server *server;          /* of a server's own entry, which has no readers */
    const struct rx_hosting *hosting;        /* NULL unless it is behind a server */
    const struct rx_keyword_rules *keywords; /* NULL if it enforces them all */
};

/* Never empty: a key context that the profile leaves out is handled like `schema`. */
static inline const rx_handlings *rx_dialect_handlings(const rx_dialect *dialect,
                                                       rx_context context) {
    return &dialect->contexts[dialect->contexts[context].count ? context : RX_CONTEXT_SCHEMA];
}

#endif
