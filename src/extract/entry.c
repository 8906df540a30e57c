#include "extract/entry.h"

static rx_span locate(const rx_entry *entry, const rx_value *scalar, rx_span span) {
    if (entry->enclosing) {
        span = rx_value_locate(scalar, rx_value_text(entry->enclosing), span);
        scalar = entry->enclosing;
    }
    return rx_value_locate(scalar, rx_source_file_text(entry->file), span);
}

rx_span rx_entry_locate(const rx_entry *entry, rx_span span) {
    return entry->written ? locate(entry, entry->written, span) : span;
}

uint32_t rx_entry_offset(const rx_entry *entry) {
    return rx_entry_locate(entry, (rx_span){0}).start;
}

rx_span rx_entry_locate_value(const rx_entry *entry, const rx_value *scalar) {
    return locate(entry, scalar, (rx_span){0, (uint32_t)rx_value_text(scalar).length});
}

rx_position rx_entry_position(const rx_entry *entry, uint32_t offset) {
    rx_span written = rx_entry_locate(entry, (rx_span){offset, offset});
    return rx_source_file_position(entry->file, written.start);
}

size_t rx_entry_expression(const rx_entry *entry, const rx_source_file **file) {
    const rx_value *key = entry->constraint->made ? rx_value_key(entry->schema, "pattern") : NULL;
    *file = key ? rx_constraint_file_of(entry->constraint, key) : NULL;
    return key ? rx_text_skip(rx_source_file_text(*file),
                              rx_constraint_locate(entry->constraint, key).end, " \t\r\n=(")
               : 0;
}
