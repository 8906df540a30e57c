#include "document/spelling.h"

#include <string.h>

#include "base/utf8.h"
#include "document/builder.h"

typedef struct {
    rx_text document;
    size_t at;
    rx_piece_visitor *visit;
    void *user;
    bool stopped;
} walk;

/* Line breaks that have been passed but not yet given a meaning. */
typedef struct {
    size_t first, count;
} breaks;

/* NUL at the end of the document. */
static char peek(const walk *w, size_t ahead) {
    return rx_byte_at(w->document, w->at + ahead);
}

static bool is_break(char byte) {
    return byte == '\n' || byte == '\r';
}

static bool is_blank(char byte) {
    return byte == ' ' || byte == '\t';
}

static bool at_line_end(const walk *w) {
    return !peek(w, 0) || is_break(peek(w, 0));
}

static void emit(walk *w, size_t start, size_t length, rx_text decoded) {
    rx_span written = {(uint32_t)start, (uint32_t)(start + length)};
    w->stopped = w->stopped || !w->visit(w->user, written, decoded);
}

/* The next `length` bytes stand for the first of them. */
static void copy_byte(walk *w, size_t length) {
    emit(w, w->at, length, rx_text_slice(w->document, w->at, w->at + 1));
    w->at += length;
}

static bool take_break(walk *w, breaks *passed) {
    if (!is_break(peek(w, 0))) {
        return false;
    }
    if (!passed->count++) {
        passed->first = w->at;
    }
    w->at += peek(w, 0) == '\r' && peek(w, 1) == '\n' ? 2 : 1;
    return true;
}

static void emit_newlines(walk *w, breaks passed, size_t count) {
    for (size_t i = 0; i < count; i++) {
        emit(w, passed.first, 1, rx_text_of("\n"));
    }
}

/* One line break is read as a space, and the first of several is dropped. */
static void emit_folded(walk *w, breaks passed) {
    if (passed.count == 1) {
        emit(w, passed.first, 1, rx_text_of(" "));
    } else {
        emit_newlines(w, passed, passed.count - 1);
    }
}

static breaks take_white_space(walk *w) {
    breaks passed = {0};
    do {
        w->at = rx_text_skip(w->document, w->at, " \t");
    } while (take_break(w, &passed));
    return passed;
}

static void pass_white_space(walk *w) {
    size_t start = w->at;
    breaks passed = take_white_space(w);
    if (passed.count) {
        emit_folded(w, passed);
        return;
    }
    w->at = start;
    while (is_blank(peek(w, 0))) {
        copy_byte(w, 1);
    }
}

/* Returns the length of the escape. */
static size_t read_escape(const walk *w, uint32_t *code_point) {
    static const char letters[] = "0abtnvfreN_LP";
    static const uint32_t meanings[] = {0,    '\a', '\b', '\t', '\n',   '\v',  '\f',
                                        '\r', 0x1B, 0x85, 0xA0, 0x2028, 0x2029};
    size_t length = rx_read_unicode_escape(w->document, w->at, code_point);
    if (length) {
        return length;
    }
    char letter = peek(w, 1);
    size_t digits = letter == 'x' ? 2 : letter == 'U' ? 8 : 0;
    const char *known = letter ? strchr(letters, letter) : NULL;
    *code_point = digits ? rx_take_digits(w->document, &(size_t){w->at + 2}, 16, digits, UINT32_MAX)
                  : known ? meanings[known - letters]
                          : (unsigned char)letter;
    return 2 + digits;
}

static void pass_escape(walk *w) {
    if (is_break(peek(w, 1))) {
        w->at++;
        breaks passed = take_white_space(w);
        emit_newlines(w, passed, passed.count - 1);
        return;
    }
    uint32_t code_point = 0;
    size_t length = read_escape(w, &code_point);
    char bytes[RX_UTF8_MAX_BYTES];
    emit(w, w->at, length, (rx_text){bytes, rx_utf8_encode(code_point, bytes)});
    w->at += length;
}

/* `quote` is NUL for a plain scalar. */
static void pass_flow(walk *w, char quote) {
    while (!w->stopped && peek(w, 0)) {
        char byte = peek(w, 0);
        if (is_blank(byte) || is_break(byte)) {
            pass_white_space(w);
        } else if (quote == '"' && byte == '\\') {
            pass_escape(w);
        } else if (byte != quote) {
            copy_byte(w, 1);
        } else if (quote == '\'' && peek(w, 1) == quote) {
            copy_byte(w, 2);
        } else {
            return;
        }
    }
}

/* The spaces that start the first line that holds anything else; failing that, the longest line. */
static size_t first_indentation(rx_text text, size_t start) {
    size_t spaces = 0;
    size_t longest = 0;
    for (size_t i = start; i < text.length; i++) {
        if (text.data[i] != ' ' && !is_break(text.data[i])) {
            return spaces;
        }
        spaces = text.data[i] == ' ' ? spaces + 1 : 0;
        longest = spaces > longest ? spaces : longest;
    }
    return longest;
}

typedef struct {
    bool folded;
    char chomping; /* '-', '+' or NUL */
    size_t indentation;
} block_header;

static block_header read_header(walk *w, rx_text decoded) {
    block_header header = {.folded = peek(w, 0) == '>'};
    size_t kept_spaces = 0;
    for (w->at++; !at_line_end(w) && !is_blank(peek(w, 0)); w->at++) {
        if (peek(w, 0) == '-' || peek(w, 0) == '+') {
            header.chomping = peek(w, 0);
        } else {
            /* A digit counts from the parent's indentation, which only the parser knew. */
            kept_spaces = first_indentation(decoded, 0);
        }
    }
    w->at = rx_text_skip_to(w->document, w->at, "\r\n");
    take_break(w, &(breaks){0});
    size_t spaces = first_indentation(w->document, w->at);
    header.indentation = spaces > kept_spaces ? spaces - kept_spaces : 0;
    return header;
}

/* Moves to the content of the block's next line that has any; false if there is none. */
static bool find_content(walk *w, size_t indentation, breaks *passed) {
    size_t spaces = 0;
    do {
        for (spaces = 0; spaces < indentation && peek(w, 0) == ' '; spaces++) {
            w->at++;
        }
    } while (take_break(w, passed));
    return spaces == indentation && peek(w, 0);
}

static size_t line_start(const walk *w, size_t offset) {
    while (!is_break(w->document.data[offset - 1])) {
        offset--;
    }
    return offset;
}

/* Lines before that of `start`, unless it is 0, are skipped. */
static void pass_block(walk *w, rx_text decoded, size_t start) {
    block_header header = read_header(w, decoded);
    breaks passed = {0};
    w->at = start ? line_start(w, start) : w->at;
    bool has_content = false;
    bool last_could_fold = false;
    while (!w->stopped && find_content(w, header.indentation, &passed)) {
        bool can_fold = header.folded && !is_blank(peek(w, 0));
        if (can_fold && last_could_fold) {
            emit_folded(w, passed);
        } else {
            emit_newlines(w, passed, passed.count);
        }
        w->at = start > w->at ? start : w->at;
        while (!w->stopped && !at_line_end(w)) {
            copy_byte(w, 1);
        }
        passed = (breaks){0};
        take_break(w, &passed);
        has_content = true;
        last_could_fold = can_fold;
    }
    if (header.chomping == '+') {
        emit_newlines(w, passed, passed.count);
    } else if (!header.chomping && has_content && passed.count) {
        emit_newlines(w, passed, 1);
    }
}

void rx_visit_spelling(const rx_value *scalar, rx_text document, size_t start,
                       rx_piece_visitor *visit, void *user) {
    walk w = {.document = document, .at = scalar->offset, .visit = visit, .user = user};
    if (scalar->style == RX_STYLE_BLOCK) {
        pass_block(&w, rx_value_text(scalar), start);
        return;
    }
    char quote = rx_is_plain(scalar->style) ? '\0' : peek(&w, 0);
    w.at = start ? start : w.at + (quote != '\0');
    pass_flow(&w, quote);
}
