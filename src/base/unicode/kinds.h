/* Kinds of character that decide how serious a difference is, and how text is shown. */
#ifndef RX_BASE_UNICODE_KINDS_H
#define RX_BASE_UNICODE_KINDS_H

#include "base/unicode/set.h"

/* Code points on which the supported versions of Unicode may disagree: those unassigned in the
 * oldest, and those whose category, script, case folding, Alphabetic, Lowercase or Uppercase
 * property has changed since. */
extern const rx_set rx_version_dependent;
/* Category Cc without tab and newline; U+2028, U+2029; and U+FEFF. */
extern const rx_set rx_controls_and_line_separators;
/* Categories Nd and Zs outside ASCII, without version-dependent code points. */
extern const rx_set rx_foreign_digits_and_spaces;
/* Letters, numbers other than Nd, punctuation and symbols, and printable ASCII; without
 * version-dependent and default-ignorable code points. */
extern const rx_set rx_legible;
/* All other scalar values that are in none of the sets above: marks, formats, private use, tab
 * and newline. The five sets and the surrogates cover every code point exactly once. */
extern const rx_set rx_obscure;

/* Whether a character shows as itself in a terminal: legible, or a foreign digit. */
bool rx_is_visible(uint32_t code_point);
/* Terminal columns of a visible character: 2 if it is East Asian wide or fullwidth, else 1. */
unsigned rx_display_width(uint32_t code_point);

#endif
