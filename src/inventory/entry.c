#include "inventory/entry.h"

rx_span rx_entry_locate(const rx_entry *entry, rx_span span) {
    return entry->written ? rx_value_locate(entry->written, rx_source_file_text(entry->file), span)
                          : span;
}

rx_span rx_entry_locate_value(const rx_entry *entry, const rx_value *scalar) {
    rx_span whole = {0, (uint32_t)rx_value_text(scalar).length};
    return rx_value_locate(scalar, rx_source_file_text(entry->file), whole);
}

rx_position rx_entry_position(const rx_entry *entry, uint32_t offset) {
    rx_span written = rx_entry_locate(entry, (rx_span){offset, offset});
    return rx_source_file_position(entry->file, written.start);
}
