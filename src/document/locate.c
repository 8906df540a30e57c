/* Finds the bytes of a file that spell part of a decoded string. Nothing is stored for this unless
 * asked, as few strings are ever asked about. */
#include "document/code_value.h"
#include "document/spelling.h"

enum { LANDMARK_SPACING = 128 };

/* Where a walk can start; zeroed for the start of the string. */
typedef struct {
    uint32_t decoded, written;
} landmark;

typedef struct {
    rx_value string;
    landmark *landmarks; /* the last one up to each multiple of the spacing */
} landmarked;

typedef struct {
    landmarked *made;
    rx_text document;
    landmark last;
    size_t passed, count;
} landmark_builder;

static bool is_in_code(const rx_value *scalar) {
    return scalar->style == RX_STYLE_VERBATIM || scalar->style == RX_STYLE_PIECES;
}

static void place_landmarks(landmark_builder *s) {
    size_t end = s->passed < s->made->string.length ? s->passed : s->made->string.length;
    while (s->count * LANDMARK_SPACING <= end) {
        s->made->landmarks[s->count++] = s->last;
    }
}

static bool note_piece(void *user, rx_span written, rx_text decoded) {
    landmark_builder *s = user;
    place_landmarks(s);
    if (written.end == written.start + 1 && (unsigned char)s->document.data[written.start] > ' ') {
        s->last = (landmark){(uint32_t)s->passed, written.start};
    }
    s->passed += decoded.length;
    return s->passed < s->made->string.length;
}

const rx_value *rx_value_with_landmarks(rx_arena *arena, const rx_value *string, rx_text document) {
    if (is_in_code(string) || string->length <= LANDMARK_SPACING) {
        return string;
    }
    landmark_builder s = {.made = RX_NEW(arena, landmarked), .document = document};
    *s.made =
        (landmarked){*string, RX_NEW_ARRAY(arena, landmark, string->length / LANDMARK_SPACING + 1)};
    s.made->string.kind = RX_VALUE_LANDMARKED;
    rx_visit_spelling(string, document, 0, note_piece, &s);
    place_landmarks(&s);
    return &s.made->string;
}

static landmark landmark_before(const rx_value *scalar, size_t decoded) {
    if (scalar->kind != RX_VALUE_LANDMARKED) {
        return (landmark){0};
    }
    decoded = decoded < scalar->length ? decoded : scalar->length;
    return ((const landmarked *)scalar)->landmarks[decoded / LANDMARK_SPACING];
}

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
    if (is_in_code(scalar)) {
        return rx_code_locate(scalar, decoded);
    }
    bool quoted =
        scalar->style == RX_STYLE_SINGLE_QUOTED || scalar->style == RX_STYLE_DOUBLE_QUOTED;
    uint32_t start = scalar->offset + quoted;
    search s = {.wanted = decoded, .found = {start, start}, .length = rx_value_text(scalar).length};
    if (s.length) {
        landmark from = landmark_before(scalar, decoded.start);
        s.passed = from.decoded;
        rx_visit_spelling(scalar, document, from.written, visit_piece, &s);
    }
    if (decoded.start >= decoded.end) {
        s.found.end = s.found.start;
    }
    return s.found;
}
