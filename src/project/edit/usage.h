/* What else a file does with a string that it gives a name: a constant, or a YAML anchor. The file
 * is searched as text, so a namesake may count too. Private to this directory. */
#ifndef RX_PROJECT_EDIT_USAGE_H
#define RX_PROJECT_EDIT_USAGE_H

#include "project/edit/site.h"

/* NULL if the entry's string, whose literal is at `start`, only ever serves as a constraint;
 * otherwise why it must not be edited. */
const char *rx_find_other_use(rx_word_index *index, const rx_entry *entry, uint32_t start);

#endif
