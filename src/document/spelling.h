/* How the bytes of a scalar spell its text: escapes, folded lines and indentation. Private to this
 * directory.
 *
 * One walk serves both to decode YAML and to find the place of a decoded byte. libfyaml 0.7 finds
 * where scalars are, but decodes some wrongly: '''' twice over, a fold before a closing quote, a
 * folded block with an indented line. */
#ifndef RX_DOCUMENT_SPELLING_H
#define RX_DOCUMENT_SPELLING_H

#include "document/builder.h"

/* Told that the bytes `written` spell `decoded`. Returns whether to go on. */
typedef bool rx_piece_visitor(void *user, rx_span written, rx_text decoded);

/* Visits the pieces of the well-formed `scalar`, which ends no later than `document` does. A block
 * starts at its header, and its text need only be right in the indentation of its first line.
 * `start` is 0 for all, or else a piece of one byte that is no white space. */
void rx_visit_spelling(const rx_value *scalar, rx_text document, size_t start,
                       rx_piece_visitor *visit, void *user);

#endif
