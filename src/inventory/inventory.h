/* Finds the patterns in files and directories, and hands them over one at a time, in file order.
 * Only one file is in memory at once. */
#ifndef RX_INVENTORY_INVENTORY_H
#define RX_INVENTORY_INVENTORY_H

#include "inventory/entry.h"

/* What a callback is given is valid only during the call. */
typedef struct {
    void *user;
    void (*on_entry)(void *user, const rx_entry *entry);
    /* Reading goes on with whatever the error leaves readable. */
    void (*on_error)(void *user, const rx_input_error *error);
    /* Told of each file that was parsed, after its entries. In a directory, one that no reader
     * recognises is not an error. */
    void (*on_file)(void *user, const char *path, bool recognised);
    /* The dialect that a file names, or NULL with `*error` set to why. */
    const rx_dialect *(*find_dialect)(void *user, rx_text name, const char **error);
    /* For the regexes of an inventory file that name none. */
    rx_context default_context;
} rx_inventory_client;

/* Reads a file, or the JSON and YAML files under a directory: sorted by name, hidden ones left
 * out, and each directory once however many links lead to it. */
void rx_inventory_read(const rx_inventory_client *client, const char *path);
/* Reads a file that is already in memory. Its name decides between JSON and YAML. */
void rx_inventory_read_source(const rx_inventory_client *client, const rx_source_file *file);

#endif
