/* The ways to write a string in each notation. Private to this directory. */
#ifndef RX_PROJECT_EDIT_STYLE_H
#define RX_PROJECT_EDIT_STYLE_H

#include "document/literal.h"
#include "project/edit/site.h"

typedef struct {
    rx_literal_kind kind;
    rx_text opening, closing;
    bool has_escapes; /* with a backslash */
    bool doubles_braces;
    /* The characters that stay are copied as they were written, with the layout between them. */
    bool keeps_spelling;
    rx_span replaced; /* the literal, and whatever else this style makes needless */
} rx_style;

typedef RX_VECTOR(rx_style) rx_styles;

/* The style of `literal`, then those to fall back on, best first. */
rx_styles rx_styles_for(rx_arena *arena, rx_site site, rx_literal literal);

typedef struct {
    rx_notation notation;
    bool keeps_ascii;
    const char *avoided; /* ASCII characters to write by their number; may be NULL */
} rx_spelling_rules;

/* Appends a character to the literal that `out` holds the start of. False if `style` cannot write
 * it; true does not yet mean that the literal is sound. */
bool rx_spell(rx_buffer *out, const rx_style *style, rx_spelling_rules rules, uint32_t code_point);

/* Whether our readers take `spelled` for one whole literal that means `wanted`. For a block, the
 * line breaks at the end do not count. */
bool rx_reads_as(rx_arena *arena, rx_notation notation, rx_literal_kind kind, rx_text spelled,
                 rx_text wanted);

rx_text rx_without_last_breaks(rx_text text);

#endif
