/* Reads the constraints that are neither a schema nor a regex. */
#ifndef RX_EXTRACT_OTHER_KINDS_H
#define RX_EXTRACT_OTHER_KINDS_H

#include "extract/reader.h"

/* Whether a request's option `name` is for one of them; if so, sets `*kind`. A name without
 * "guided_" says that only where options stand. */
bool rx_option_kind(rx_text name, rx_constraint_kind *kind);
/* Announces `value` if it has the shape of that kind, and returns whether it has. Also reports the
 * schemas and regexes within a grammar or a structural tag. */
bool rx_read_other_kind(rx_reading *reading, rx_constraint_kind kind, const rx_value *value);
/* `tag` is a map. It gets the id, source and examples of `owner`, which may be NULL. */
void rx_read_structural_tag(rx_reading *reading, const rx_value *tag, const rx_entry *owner);

#endif
