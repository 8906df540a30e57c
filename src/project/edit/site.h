/* A text that strings are written in, and how to pass over its layout. Private to this directory.
 */
#ifndef RX_PROJECT_EDIT_SITE_H
#define RX_PROJECT_EDIT_SITE_H

#include "project/edit/edit.h"

/* A file, or the JSON within one of its strings. */
typedef struct {
    rx_text text;
    rx_notation notation;
} rx_site;

rx_site rx_site_of_file(const rx_entry *entry);
/* The one in which the offsets of the entry's pattern and schema count. */
rx_site rx_site_of_pattern(const rx_entry *entry);

/* Whether there is a byte at `at`, and it is one of `bytes`. */
bool rx_site_has(rx_site site, size_t at, const char *bytes);
/* The offset after the run of `bytes` that starts at `at`, or before the one that ends there. */
uint32_t rx_site_skip(rx_site site, uint32_t at, const char *bytes);
uint32_t rx_site_skip_back(rx_site site, uint32_t at, const char *bytes);
/* The offset after any white space and comments at `at`. */
uint32_t rx_site_skip_layout(rx_site site, uint32_t at);

#define RX_BLANKS " \t"
#define RX_BREAKS "\r\n"
#define RX_NAME_BYTES "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_$"

#endif
