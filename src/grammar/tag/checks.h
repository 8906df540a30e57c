/* What a backend refuses in formats whose members have the right shapes. Each function returns
 * false once it has ended the reading. */
#ifndef RX_GRAMMAR_TAG_CHECKS_H
#define RX_GRAMMAR_TAG_CHECKS_H

#include "grammar/tag/formats.h"

/* Leaves aside the formats within it, and its triggers. */
bool rx_check_tag_format(rx_tag_reader *r, const rx_tag_format *format);
/* What building it once costs, without the formats inside it. */
size_t rx_tag_format_size(const rx_tag_format *format);
/* Finds, for each tag of a format with triggers, the index of its trigger. */
bool rx_pair_triggers(rx_tag_reader *r, const rx_tag_format *format, size_t *trigger_of);
/* Whether none of the triggers and `end`, which may be NULL, starts another. */
bool rx_check_distinct_starts(rx_tag_reader *r, rx_tag_words triggers, const rx_value *end);

#endif
