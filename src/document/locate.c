/* Finds the bytes of a file that spell part of a decoded string, by walking both side by side.
 * Nothing is stored for this, as few strings are ever asked about. */
#include "base/utf8.h"
#include "document/builder.h"
#include "document/escape.h"

typedef struct {
    rx_text document, decoded;
    rx_scalar_style style;
    rx_span wanted, found;
    /* How far the walk has come in each. */
    size_t written, read;
} walk;

static char byte_at(rx_text text, size_t offset) {
    return offset < text.length ? text.data[offset] : '\0';
}

static bool is_break(char byte) {
    return byte == '\n' || byte == '\r';
}

static bool is_blank(char byte) {
    return byte == ' ' || byte == '\t';
}

/* The next `written` bytes of the document spell the next `read` decoded bytes, as a whole. */
static void advance(walk *w, size_t written, size_t read) {
    if (w->read <= w->wanted.start) {
        w->found.start =
            (uint32_t)(w->read + read > w->wanted.start ? w->written : w->written + written);
    }
    w->written += written;
    if (read && w->read < w->wanted.end) {
        w->found.end = (uint32_t)w->written;
    }
    w->read += read;
}

static void copy_bytes(walk *w, size_t count) {
    for (size_t i = 0; i < count; i++) {
        advance(w, 1, 1);
    }
}

/* A run of white space. */
typedef struct {
    size_t length, breaks;
    size_t leading, trailing; /* blanks before the first line break, and after the last */
} gap;

static gap gap_at(rx_text text, size_t start) {
    gap found = {0};
    for (;; found.length++) {
        char byte = byte_at(text, start + found.length);
        if (is_blank(byte)) {
            found.leading += !found.breaks;
            found.trailing++;
        } else if (is_break(byte)) {
            found.breaks += byte == '\n' || byte_at(text, start + found.length + 1) != '\n';
            found.trailing = 0;
        } else {
            return found;
        }
    }
}

/* Blanks at the end of a line are kept, and those at its start lose the block's indentation. */
static void pass_block_gap(walk *w, gap written, bool at_start) {
    gap read = gap_at(w->decoded, w->read);
    size_t before = at_start ? 0 : written.leading < read.leading ? written.leading : read.leading;
    size_t after = read.breaks || at_start ? read.trailing : 0;
    after = after < written.trailing ? after : written.trailing;
    copy_bytes(w, before);
    size_t line_end = written.breaks ? 1 : 0;
    advance(w, line_end, read.length - before - after);
    advance(w, written.length - before - after - line_end, 0);
    copy_bytes(w, after);
}

/* Outside blocks, one line break is read as a space and the first of several is dropped. */
static void pass_flow_gap(walk *w, gap written) {
    if (!written.breaks) {
        copy_bytes(w, written.length);
        return;
    }
    advance(w, written.leading, 0);
    advance(w, 1, written.breaks > 1 ? written.breaks - 1 : 1);
    advance(w, written.length - written.leading - 1, 0);
}

static void pass_escape(walk *w) {
    char letter = byte_at(w->document, w->written + 1);
    if (is_break(letter)) {
        gap joined = gap_at(w->document, w->written + 1);
        advance(w, 1 + joined.length, joined.breaks - 1);
        return;
    }
    uint32_t code_point = 0;
    size_t length = rx_read_unicode_escape(w->document, w->written, &code_point);
    if (!length) {
        length = letter == 'x' ? sizeof "\\xFF" - 1 : letter == 'U' ? sizeof "\\U0010FFFF" - 1 : 2;
    }
    size_t end = w->read;
    rx_utf8_next(w->decoded, &end);
    advance(w, length, end - w->read);
}

static void step(walk *w, bool at_start) {
    char byte = w->document.data[w->written];
    if (is_blank(byte) || is_break(byte)) {
        gap written = gap_at(w->document, w->written);
        if (w->style == RX_STYLE_BLOCK) {
            pass_block_gap(w, written, at_start);
        } else {
            pass_flow_gap(w, written);
        }
    } else if (byte == '\\' && w->style == RX_STYLE_DOUBLE_QUOTED) {
        pass_escape(w);
    } else {
        advance(w, byte == '\'' && w->style == RX_STYLE_SINGLE_QUOTED ? 2 : 1, 1);
    }
}

rx_span rx_value_locate(const rx_value *scalar, rx_text document, rx_span decoded) {
    walk w = {.document = document,
              .decoded = rx_value_text(scalar),
              .style = (rx_scalar_style)scalar->style,
              .wanted = decoded};
    bool quoted = w.style == RX_STYLE_SINGLE_QUOTED || w.style == RX_STYLE_DOUBLE_QUOTED;
    size_t start = rx_value_offset(scalar) + quoted;
    w.written = start;
    w.found.start = (uint32_t)start;
    while (w.read < w.decoded.length && w.written < document.length &&
           (w.read < decoded.end || w.read <= decoded.start)) {
        step(&w, w.written == start);
    }
    if (decoded.start >= w.decoded.length && w.found.end) {
        w.found.start = w.found.end;
    }
    if (decoded.start >= decoded.end || w.found.end < w.found.start) {
        w.found.end = w.found.start;
    }
    return w.found;
}
