/* The JSON-string layer: a value has many spellings, and a text may be no JSON string at all. */
#ifndef RX_REGEX_AUTOMATA_SPELLING_H
#define RX_REGEX_AUTOMATA_SPELLING_H

#include "regex/automata/term.h"

extern const rx_set rx_json_spaces, rx_quote_and_backslash;
/* The characters that a JSON string cannot hold unescaped. */
extern const rx_set rx_needs_escape;
/* Those that have a two-character escape. */
extern const char rx_short_escaped[];

/* The usual spelling of `value`, with its quotes. */
rx_text rx_json_spell(rx_arena *arena, rx_text value, bool escapes_delete);
/* Every spelling of `value`, with or without white space around it. */
const rx_term *rx_term_spellings(rx_pool *pool, rx_text value);
/* Every text that is one JSON string, with or without white space around it. */
const rx_term *rx_term_json_strings(rx_pool *pool);
/* The same if all of `raw`, but for the quote and the backslash, needed no escape. */
const rx_term *rx_term_lax_strings(rx_pool *pool, rx_set raw);
/* The values of which the closed term `texts` holds some spelling. Unless `padded`, no text has
 * white space outside its quotes. */
const rx_term *rx_term_spelled(rx_pool *pool, const rx_term *texts, bool padded);

/* The rest serves the files of src/regex/automata. */

/* Some of what `closed` holds, in far fewer states. It is `closed` itself if that is no SPELLED. */
const rx_term *rx_with_spellings(rx_pool *pool, const rx_term *closed, rx_spellings spellings);
/* Whether `closed`, a SPELLED, only has texts that are shorter than any spelling of `value`. */
bool rx_has_no_room_for(rx_pool *pool, const rx_term *closed, rx_text value);
/* `closed` is the union of so many terms, one for each state that its spellings have led to. */
size_t rx_count_spellings(const rx_term *closed);
const rx_term *rx_one_spelling(rx_pool *pool, const rx_term *closed, size_t index);
/* Steps over a hexadecimal digit in either case. Clears in `*alike`, which has a bit for each
 * digit, those that may lead elsewhere. */
const rx_term *rx_step_hex_digit(rx_pool *pool, const rx_term *texts, uint32_t digit,
                                 uint16_t *alike);
/* Steps over "\u". */
const rx_term *rx_step_hex_opener(rx_pool *pool, const rx_term *texts);

#endif
