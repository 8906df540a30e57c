/* A value that the owner of a pattern says it must accept, or must reject. */
#ifndef RX_DOCUMENT_EXAMPLE_H
#define RX_DOCUMENT_EXAMPLE_H

#include "document/value.h"

typedef struct {
    const rx_value *written; /* a scalar, whose text is the value */
    bool accept;
    /* It is a part of a rejected instance, whose fault may lie elsewhere. */
    bool is_partial;
} rx_example;

typedef RX_VECTOR(rx_example) rx_examples;

static inline const char *rx_example_list_name(const rx_example *example) {
    return example->accept ? "accept" : "reject";
}

#endif
