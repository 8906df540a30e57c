/* Running terms as automata. A term is "closed" if it needs no history. */
#ifndef RX_REGEX_AUTOMATA_STEP_H
#define RX_REGEX_AUTOMATA_STEP_H

#include "regex/automata/move.h"

/* A closed term that starts `term` at the beginning of a text. */
const rx_term *rx_term_close(rx_pool *pool, const rx_term *term);
/* The closed term that feeds `closed` each character as UTF-16 code units. */
const rx_term *rx_term_utf16(rx_pool *pool, const rx_term *closed);
/* The one that may also feed it the bytes of a character, as in a node that is `of_bytes`. */
const rx_term *rx_term_utf8(rx_pool *pool, const rx_term *closed);
/* The texts that `closed` holds once `word`, a series of single characters, is added. */
const rx_term *rx_term_before(rx_pool *pool, const rx_term *closed, const rx_term *word);

/* What may follow in `closed` after a character, or after a text in UTF-8. */
const rx_term *rx_step(rx_pool *pool, const rx_term *closed, uint32_t character);
const rx_term *rx_step_text(rx_pool *pool, const rx_term *closed, rx_text text);

/* The rest serves the files of src/regex/automata. */

const rx_term *rx_step_in(rx_move *move, const rx_term *term);
/* Whether `term` matches at the end of the text. `history` may be NULL for a closed term. */
bool rx_accepts_in(const rx_term *term, const rx_term *history);
/* For `term` to match no character just before that of the move, the text after that character must
 * be in the result. */
const rx_term *rx_pass_in(rx_move *move, const rx_term *term);
/* The steps of THREADS and SPELLED, which step their parts in turn; in ordered.c and spelling.c. */
const rx_term *rx_step_threads(rx_move *move, const rx_term *threads);
const rx_term *rx_step_spelled(rx_move *move, const rx_term *spelled);

#endif
