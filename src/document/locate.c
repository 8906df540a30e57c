/* Finds the bytes of a file that spell part of a decoded string. Nothing is stored for this, as
 * few strings are ever asked about. */
#include "document/code_value.h"
#include "document/spelling.h"

typedef struct {
    rx_span wanted, found;
    size_t passed, length; /* in decoded bytes */
} search;

static bool visit_piece(void *user, rx_span written, rx_text decoded) {
    search *s = user;
    size_t end = s->passed + decoded.length;
    if (s->passed <= s->wanted.start) {
        s->found.start = end > s->wanted.start ? written.start : written.end;
    }
    s->found.end = written.end;
    s->passed = end;
    return end < s->length && (end < s->wanted.end || end <= s->wanted.start);
}

rx_span rx_value_locate(const rx_value *scalar, rx_text document, rx_span decoded) {
    if (scalar->style == RX_STYLE_VERBATIM || scalar->style == RX_STYLE_PIECES) {
        return rx_code_locate(scalar, decoded);
    }
    bool quoted =
        scalar->style == RX_STYLE_SINGLE_QUOTED || scalar->style == RX_STYLE_DOUBLE_QUOTED;
    uint32_t start = scalar->offset + quoted;
    search s = {.wanted = decoded, .found = {start, start}, .length = rx_value_text(scalar).length};
    if (s.length) {
        rx_visit_spelling(scalar, document, visit_piece, &s);
    }
    if (decoded.start >= decoded.end) {
        s.found.end = s.found.start;
    }
    return s.found;
}
