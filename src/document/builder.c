#include "document/builder.h"

#include "base/limits.h"

_Static_assert(RX_MAX_FILE_BYTES < 1 << 29, "an offset must fit in its bit-field");

rx_value rx_scalar(rx_value_kind kind, rx_scalar_style style, size_t offset, rx_text text) {
    return (rx_value){.text = text.data,
                      .offset = (unsigned)offset,
                      .kind = kind,
                      .length = (unsigned)text.length,
                      .style = style};
}

rx_collection rx_collection_open(const rx_value_builder *builder, rx_value_kind kind,
                                 size_t offset) {
    return (rx_collection){.value = {.offset = (unsigned)offset, .kind = kind},
                           .first_pending = builder->pending.count};
}

static const rx_value *take_page(rx_value_builder *builder, const rx_collection *collection) {
    size_t count = builder->pending.count - collection->first_pending;
    builder->pending.count = collection->first_pending;
    return count ? rx_arena_copy(builder->arena, builder->pending.items + collection->first_pending,
                                 count, sizeof(rx_value))
                 : NULL;
}

static void store_page(rx_value_builder *builder, rx_collection *collection) {
    RX_PUSH(&builder->scratch, collection->pages, take_page(builder, collection));
}

void rx_collection_add(rx_value_builder *builder, rx_collection *collection, rx_value child) {
    if (builder->pending.count - collection->first_pending == RX_VALUES_PER_PAGE) {
        store_page(builder, collection);
    }
    RX_PUSH(&builder->scratch, builder->pending, child);
    collection->value.length++;
}

rx_value rx_collection_close(rx_value_builder *builder, rx_collection *collection) {
    if (collection->value.length <= RX_VALUES_PER_PAGE) {
        collection->value.children = take_page(builder, collection);
    } else {
        store_page(builder, collection);
        collection->value.pages = rx_arena_copy(builder->arena, collection->pages.items,
                                                collection->pages.count, sizeof(const rx_value *));
    }
    return collection->value;
}

void rx_builder_add_root(rx_value_builder *builder, rx_value root) {
    const rx_value *stored = rx_arena_copy(builder->arena, &root, 1, sizeof root);
    RX_PUSH(builder->arena, builder->documents.roots, stored);
}

bool rx_builder_fail(rx_value_builder *builder, size_t offset, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    builder->documents.error = rx_vformat(builder->arena, format, arguments);
    builder->documents.error_offset = offset;
    va_end(arguments);
    return false;
}

bool rx_builder_check_depth(rx_value_builder *builder, size_t offset, size_t depth) {
    builder->documents.is_past_limit = depth > RX_MAX_DOCUMENT_DEPTH;
    return depth <= RX_MAX_DOCUMENT_DEPTH ||
           rx_builder_fail(builder, offset, "nested more than %d levels deep, which is the limit",
                           RX_MAX_DOCUMENT_DEPTH);
}

rx_documents rx_builder_finish(rx_value_builder *builder) {
    rx_arena_free(&builder->scratch);
    return builder->documents;
}
