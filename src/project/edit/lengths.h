/* Takes minLength and maxLength out of a schema as it is written. Private to this directory. */
#ifndef RX_PROJECT_EDIT_LENGTHS_H
#define RX_PROJECT_EDIT_LENGTHS_H

#include "project/edit/site.h"

/* Finds the edits of rx_site_of_pattern that do so. Returns false if that is not safe. */
bool rx_cut_lengths(rx_arena *arena, const rx_entry *entry, rx_edits *cuts);

#endif
