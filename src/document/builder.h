/* How values are laid out and put together. Private to the readers of this directory. */
#ifndef RX_DOCUMENT_BUILDER_H
#define RX_DOCUMENT_BUILDER_H

#include "document/document.h"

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
    RX_STYLE_ENTANGLED, /* for a map; see rx_value_is_entangled */
} rx_scalar_style;

/* A longer collection is stored in pages, so that building it never takes twice its size. */
enum { RX_VALUES_PER_PAGE = 256 };

/* The kind of a string that starts a larger struct; see rx_value_with_landmarks. */
enum { RX_VALUE_LANDMARKED = RX_VALUE_UNKNOWN + 1 };

/* Sixteen bytes. A map's children are its keys and values in turn. */
struct rx_value {
    union {
        const char *text;
        const rx_value *children;
        const rx_value *const *pages;
    };
    unsigned offset : 29;
    unsigned kind : 3;
    unsigned length : 29; /* bytes of text, or children */
    unsigned style : 3;
};

static inline bool rx_is_plain(unsigned style) {
    return style == RX_STYLE_PLAIN || style == RX_STYLE_PLAIN_IN_FLOW;
}

/* Start with `{.arena = arena}`. */
typedef struct {
    rx_arena *arena;
    rx_arena scratch;
    RX_VECTOR(rx_value) pending; /* the last page of every open collection */
    rx_documents documents;
} rx_builder;

/* An open list or map. Collections close in the reverse of the order in which they opened. */
typedef struct {
    rx_value value;
    size_t first_pending;
    RX_VECTOR(const rx_value *) pages;
} rx_collection;

rx_value rx_scalar(rx_value_kind kind, rx_scalar_style style, size_t offset, rx_text text);

rx_collection rx_collection_open(const rx_builder *builder, rx_value_kind kind, size_t offset);
void rx_collection_add(rx_builder *builder, rx_collection *collection, rx_value child);
rx_value rx_collection_close(rx_builder *builder, rx_collection *collection);

void rx_builder_add_root(rx_builder *builder, rx_value root);
/* Records the error that ends the reading. Returns false. */
bool rx_builder_fail(rx_builder *builder, size_t offset, const char *format, ...) RX_PRINTF(3, 4);
/* Whether `depth` collections inside one another are allowed; if not, fails. */
bool rx_builder_check_depth(rx_builder *builder, size_t offset, size_t depth);
/* Frees the builder. */
rx_documents rx_builder_finish(rx_builder *builder);

#endif
