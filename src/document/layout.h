/* How a value lies in memory. Other directories use it only through value.h. */
#ifndef RX_DOCUMENT_LAYOUT_H
#define RX_DOCUMENT_LAYOUT_H

#include "base/text.h"

/* How a scalar is written. JSON strings count as double-quoted. */
typedef enum {
    RX_STYLE_PLAIN,
    RX_STYLE_PLAIN_IN_FLOW, /* between YAML's brackets */
    RX_STYLE_SINGLE_QUOTED,
    RX_STYLE_DOUBLE_QUOTED,
    RX_STYLE_BLOCK,
    /* In source code; see code_value.h. */
    RX_STYLE_VERBATIM,
    RX_STYLE_PIECES,
    RX_STYLE_SHARES_MEMBERS,                 /* for a map; see rx_value_shares_members */
    RX_STYLE_GAINS_MEMBERS = RX_STYLE_BLOCK, /* likewise; a style has only three bits */
} rx_scalar_style;

/* A longer collection is stored in pages, so that building it never takes twice its size. */
enum { RX_VALUES_PER_PAGE = 256 };

/* The kind of a string that starts a larger struct; see rx_value_with_landmarks. */
enum { RX_VALUE_LANDMARKED = 7 };

/* Sixteen bytes. A map's children are its keys and values in turn. */
struct rx_value {
    union {
        const char *text;
        const struct rx_value *children;
        const struct rx_value *const *pages;
    };
    unsigned offset : 29;
    unsigned kind : 3;
    unsigned length : 29; /* bytes of text, or children */
    unsigned style : 3;
};

static inline const struct rx_value *rx_stored_child(const struct rx_value *collection,
                                                     size_t index) {
    if (collection->length <= RX_VALUES_PER_PAGE) {
        return &collection->children[index];
    }
    return &collection->pages[index / RX_VALUES_PER_PAGE][index % RX_VALUES_PER_PAGE];
}

static inline bool rx_is_plain(unsigned style) {
    return style == RX_STYLE_PLAIN || style == RX_STYLE_PLAIN_IN_FLOW;
}

#endif
