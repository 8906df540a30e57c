/* What the readers of this directory share. A new kind of document is one more rx_reader, listed
 * in file.c. */
#ifndef RX_INVENTORY_READER_H
#define RX_INVENTORY_READER_H

#include "base/buffer.h"
#include "inventory/inventory.h"

/* The reading of one file. */
typedef struct {
    const rx_inventory_client *client;
    const rx_source_file *file;
    bool shares_values;
    bool in_code; /* where a value of the wrong kind is the program's business, not an error */
    rx_buffer pointer; /* to the value being read */
} rx_reading;

typedef struct {
    bool (*recognises)(const rx_value *root);
    void (*read)(rx_reading *reading, const rx_value *root);
} rx_reader;

extern const rx_reader rx_inventory_file_reader;
extern const rx_reader rx_schema_reader;

/* Reports the patterns of `schema`, with the id, source and examples of `owner`. */
void rx_read_schema(rx_reading *reading, const rx_value *schema, const rx_entry *owner);

/* Each extends the pointer and returns what rx_reading_leave needs to undo that. */
size_t rx_reading_enter_key(rx_reading *reading, rx_text key);
size_t rx_reading_enter_index(rx_reading *reading, size_t index);
void rx_reading_leave(rx_reading *reading, size_t entered);

/* Completes `entry` with the pattern `written`, at the current pointer, and hands it over. */
void rx_reading_emit(rx_reading *reading, rx_entry entry, const rx_value *written);
void rx_reading_error(rx_reading *reading, size_t offset, const char *format, ...) RX_PRINTF(3, 4);
/* Whether `value`, which belongs to the key `name`, is of `kind`; if not, reports that. */
bool rx_reading_expect(rx_reading *reading, const char *name, const rx_value *value,
                       rx_value_kind kind);

#endif
