/* Reads an inventory file: lists of regexes and of schemas. */
#ifndef RX_EXTRACT_DISPATCH_INVENTORY_FILE_H
#define RX_EXTRACT_DISPATCH_INVENTORY_FILE_H

#include "extract/reader.h"

bool rx_is_inventory(const rx_value *root);
/* It is our own format, so anything unexpected is an error. A faulty item is left out, and the
 * others are still read. */
void rx_read_inventory(rx_reading *reading, const rx_value *root);

#endif
