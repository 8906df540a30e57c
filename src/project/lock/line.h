/* The lines of a lock's text, for what YAML's values do not tell. Results borrow from `text`. */
#ifndef RX_PROJECT_LOCK_LINE_H
#define RX_PROJECT_LOCK_LINE_H

#include "document/value.h"

#define RX_LOCK_REASON_KEY "reason:"

/* The line that has `offset`, without its end. */
rx_text rx_lock_line_at(rx_text text, size_t offset);
rx_text rx_lock_without_blanks(rx_text text);
/* To YAML, "reason: see ticket #12" ends in a comment. Returns the whole of such a reason, of which
 * YAML gave `reason` for `key`; otherwise nothing. */
rx_text rx_lock_uncut_reason(rx_text text, const rx_value *key, rx_text reason);

#endif
