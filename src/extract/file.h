/* Parses one file and gives each of its documents to the reader that recognises it. */
#ifndef RX_EXTRACT_FILE_H
#define RX_EXTRACT_FILE_H

#include "document/document.h"
#include "extract/inventory.h"

/* Whether the name says that this is JSON or YAML. */
bool rx_is_document_file(const char *path);
/* As JSON or YAML, by the file's name or else by its text. */
rx_documents rx_parse_file(rx_arena *arena, const rx_source_file *file);
/* `is_named` says that the user chose the file, and no walk did. */
void rx_read_file(const rx_inventory_client *client, const char *path, bool is_named);

#endif
