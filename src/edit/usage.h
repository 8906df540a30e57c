/* What else a program does with a literal that it gives a name. The file is searched as text, so a
 * comment or a namesake may count too. Private to this directory. */
#ifndef RX_EDIT_USAGE_H
#define RX_EDIT_USAGE_H

#include "edit/site.h"

/* Whether the string at `start` is made part of a longer one, which an edit would change unseen. */
bool rx_is_built_upon(rx_site site, uint32_t start);
/* Whether it is also searched with, where more than its whole matches counts. */
bool rx_is_searched_with(rx_site site, uint32_t start);
/* Whether the members of `map` are spread into another, or are read or set one by one. */
bool rx_is_taken_apart(rx_site site, const rx_value *map);

#endif
