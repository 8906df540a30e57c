/* Finds the strings of a file that a narrower pattern must not replace, because an alias or a
 * constant also brings them under `not` or the like, perhaps in another schema. */
#ifndef RX_EXTRACT_NEGATION_H
#define RX_EXTRACT_NEGATION_H

#include "extract/reader.h"

typedef void rx_file_pass(rx_reading *reading, const void *input);

/* Runs `pass` over the file, and tells the client nothing. */
void rx_run_silently(rx_reading *reading, rx_file_pass *pass, const void *input);
/* Fills `reading->negated` by a silent run of `pass`, if the file gives cause. */
void rx_survey_negations(rx_reading *reading, rx_file_pass *pass, const void *input);
/* Adds the value that starts at `offset` in the file. */
void rx_note_negated(rx_reading *reading, size_t offset);
bool rx_is_negated(const rx_reading *reading, const rx_entry *entry);

#endif
