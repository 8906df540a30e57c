/* Patterns that JavaScript holds as a RegExp. Private to this directory. */
#ifndef RX_PROJECT_EDIT_REGEXP_H
#define RX_PROJECT_EDIT_REGEXP_H

#include "project/edit/respell.h"

/* If the request's string is the source of a RegExp, points the request at what the program spells,
 * and makes `*pattern` the text for that. Returns NULL, or why the RegExp cannot take the pattern.
 */
const char *rx_adapt_to_regexp(rx_arena *arena, rx_respelling *request, rx_text *pattern);

#endif
