/* How values are put together. Private to this directory. */
#ifndef RX_DOCUMENT_BUILDER_H
#define RX_DOCUMENT_BUILDER_H

#include "base/text.h"
#include "document/document.h"
#include "document/layout.h"

/* Start with `{.arena = arena}`. */
typedef struct {
    rx_arena *arena;
    rx_arena scratch;
    RX_VECTOR(rx_value) pending; /* the last page of every open collection */
    rx_documents documents;
} rx_value_builder;

/* An open list or map. Collections close in the reverse of the order in which they opened. */
typedef struct {
    rx_value value;
    size_t first_pending;
    RX_VECTOR(const rx_value *) pages;
} rx_collection;

rx_value rx_scalar(rx_value_kind kind, rx_scalar_style style, size_t offset, rx_text text);

rx_collection rx_collection_open(const rx_value_builder *builder, rx_value_kind kind,
                                 size_t offset);
void rx_collection_add(rx_value_builder *builder, rx_collection *collection, rx_value child);
rx_value rx_collection_close(rx_value_builder *builder, rx_collection *collection);

void rx_builder_add_root(rx_value_builder *builder, rx_value root);
/* Records the error that ends the reading. Returns false. */
bool rx_builder_fail(rx_value_builder *builder, size_t offset, const char *format, ...)
    RX_PRINTF(3, 4);
/* Whether `depth` collections inside one another are allowed; if not, fails. */
bool rx_builder_check_depth(rx_value_builder *builder, size_t offset, size_t depth);
/* Frees the builder. */
rx_documents rx_builder_finish(rx_value_builder *builder);

/* escape.c */
/* Reads \uXXXX at `offset`, or two of them that are a surrogate pair. Returns the bytes read: 0
 * if there is no such escape. */
size_t rx_read_unicode_escape(rx_text text, size_t offset, uint32_t *code_point);

#endif
