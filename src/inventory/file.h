/* Parses one file and gives each of its documents to the reader that recognises it. */
#ifndef RX_INVENTORY_FILE_H
#define RX_INVENTORY_FILE_H

#include "document/document.h"
#include "inventory/inventory.h"

/* Whether a file of this name is read when it is met in a directory. */
bool rx_has_known_extension(const char *path);
/* As JSON or YAML, by the file's name or else by its text. */
rx_documents rx_parse_file(rx_arena *arena, const rx_source_file *file);
/* If the user `named` the file, holding nothing that we know is an error. */
void rx_read_file(const rx_inventory_client *client, const char *path, bool named);

#endif
