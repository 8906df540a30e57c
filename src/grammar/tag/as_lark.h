/* What changes when a list of structures is written out as a Lark grammar for a greedy lexer. */
#ifndef RX_GRAMMAR_TAG_AS_LARK_H
#define RX_GRAMMAR_TAG_AS_LARK_H

#include "grammar/tag/formats.h"

/* Whether a trigger is pasted into the grammar as the name of a special token. */
bool rx_is_token_trigger(const rx_value *trigger);
/* Free text and then such a trigger. NULL once the reading has ended. */
rx_expression *rx_head_of_token_trigger(rx_tag_reader *r, const rx_value *trigger);
/* Refuses what is no schema there, and tells of one that the server loses. Returns what stands in
 * its place; NULL if it stands itself, or the reading has ended. */
rx_expression *rx_replace_lark_schema(rx_tag_reader *r, const rx_tag_format *tag);
/* Whether one terminal may take the start of the next. Otherwise the lexer changes no text. */
bool rx_lexer_may_matter(const rx_tag_format *structures);

#endif
