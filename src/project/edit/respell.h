/* Writes a string anew, keeping the spelling of what stays. Private to this directory. */
#ifndef RX_PROJECT_EDIT_RESPELL_H
#define RX_PROJECT_EDIT_RESPELL_H

#include "project/edit/style.h"

typedef struct {
    rx_site site;
    const rx_value *string;
    const char *avoided; /* as in rx_spelling_rules */
    bool keeps_ascii;
} rx_respelling;

/* Both return NULL, or why there is no such edit. */

/* The edit after which the string means `text`. It covers all of the string's literals, and may
 * change their style. */
const char *rx_respell_string(rx_arena *arena, const rx_respelling *request, rx_text text,
                              rx_edit *edit);
/* Turns `*edit` from one of the string's text into one of its site. It covers no more than it did,
 * so the style stays. */
const char *rx_respell_part(rx_arena *arena, const rx_respelling *request, rx_edit *edit);

#endif
