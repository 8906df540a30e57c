#include "extract/python/tokens.h"

#include "base/limits.h"
#include "base/memory.h"

typedef struct {
    rx_arena *arena;
    rx_text source;
    uint32_t at;
    rx_py_tokens tokens;
    uint32_t open[RX_MAX_DOCUMENT_DEPTH];
    size_t depth;
} lexer;

static char peek(const lexer *l, size_t ahead) {
    return rx_byte_at(l->source, l->at + ahead);
}

/* 'w' is part of a word, and 'o' an operator that is whole in itself. Any other class is a space.
 */
static char class_of(char byte) {
    static const char classes[] = "                                "
                                  "            o o wwwwwwwwww o    "
                                  " wwwwwwwwwwwwwwwwwwwwwwwwww    w"
                                  " wwwwwwwwwwwwwwwwwwwwwwwwww   o "
                                  "wwwwwwwwwwwwwwwwwwwwwwwwwwwwwwww"
                                  "wwwwwwwwwwwwwwwwwwwwwwwwwwwwwwww"
                                  "wwwwwwwwwwwwwwwwwwwwwwwwwwwwwwww"
                                  "wwwwwwwwwwwwwwwwwwwwwwwwwwwwwwww";
    return classes[(unsigned char)byte];
}

static bool is_word_byte(char byte) {
    return class_of(byte) == 'w';
}

static bool is_line_break(char byte) {
    return byte == '\n' || byte == '\r';
}

static bool is_quote(char byte) {
    return byte == '"' || byte == '\'';
}

static bool at_end(const lexer *l) {
    return l->at >= l->source.length;
}

static void fail(lexer *l, size_t offset, const char *cause) {
    if (!l->tokens.error) {
        l->tokens.error = cause;
        l->tokens.error_offset = offset;
    }
}

static void give_up(lexer *l, const char *cause) {
    fail(l, l->at, cause);
    l->at = (uint32_t)l->source.length;
}

static void make_room(rx_py_tokens *t) {
    t->capacity = t->capacity * 2 + RX_MAX_DOCUMENT_DEPTH;
    t->items = rx_realloc(t->items, t->capacity, sizeof *t->items);
}

/* Adds the token that ends at the current place. */
static inline void add(lexer *l, rx_py_token_kind kind, uint32_t start) {
    rx_py_tokens *t = &l->tokens;
    if (t->count == t->capacity) {
        make_room(t);
    }
    t->items[t->count] = (rx_py_token){{start, l->at},
                                       (uint32_t)t->count,
                                       (uint8_t)kind,
                                       (char)(l->at == start + 1 ? l->source.data[start] : '\0')};
    t->count++;
}

static bool open_bracket(lexer *l, uint32_t start) {
    if (l->depth == RX_MAX_DOCUMENT_DEPTH) {
        give_up(l, rx_format(l->arena, "nested more than %d levels deep, which is the limit",
                             RX_MAX_DOCUMENT_DEPTH));
        return false;
    }
    l->open[l->depth++] = (uint32_t)l->tokens.count;
    add(l, RX_PY_OPEN, start);
    return true;
}

static void close_bracket(lexer *l, uint32_t start) {
    l->tokens.items[l->open[--l->depth]].last = (uint32_t)l->tokens.count;
    add(l, RX_PY_CLOSE, start);
}

static uint32_t innermost_offset(const lexer *l) {
    return l->tokens.items[l->open[l->depth - 1]].span.start;
}

static void abandon_brackets(lexer *l, size_t depth) {
    while (l->depth > depth) {
        fail(l, innermost_offset(l), "this bracket is never closed");
        close_bracket(l, l->at);
    }
}

bool rx_py_read_opening(rx_text source, uint32_t offset, rx_py_opening *opening) {
    *opening = (rx_py_opening){0};
    uint32_t at = offset;
    for (; at < offset + 2 && !is_quote(rx_byte_at(source, at)) &&
           rx_byte_is_among(rx_byte_at(source, at), "rRbBfFtTuU");
         at++) {
        opening->is_raw |= rx_byte_is_among(source.data[at], "rR");
        opening->is_bytes |= rx_byte_is_among(source.data[at], "bB");
        opening->is_formatted |= rx_byte_is_among(source.data[at], "fFtT");
    }
    char quote = rx_byte_at(source, at);
    bool is_triple = rx_byte_at(source, at + 1) == quote && rx_byte_at(source, at + 2) == quote;
    opening->quote = quote;
    opening->quote_length = is_triple ? 3 : 1;
    opening->body = at + opening->quote_length;
    return is_quote(quote);
}

static bool at_closing_quote(const lexer *l, const rx_py_opening *opening) {
    char quote = opening->quote;
    return peek(l, 0) == quote &&
           (opening->quote_length == 1 || (peek(l, 1) == quote && peek(l, 2) == quote));
}

static bool at_string_end(const lexer *l, const rx_py_opening *opening) {
    return at_end(l) || at_closing_quote(l, opening) ||
           (opening->quote_length == 1 && is_line_break(peek(l, 0)));
}

static void skip_backslash(lexer *l, const rx_py_opening *opening) {
    l->at++;
    if (opening->is_formatted && !opening->is_raw && peek(l, 0) == 'N' && peek(l, 1) == '{') {
        while (!at_string_end(l, opening) && l->source.data[l->at++] != '}') {
        }
    } else if (!at_end(l) && !(opening->is_formatted && rx_byte_is_among(peek(l, 0), "{}"))) {
        l->at += peek(l, 0) == '\r' && peek(l, 1) == '\n' ? 2 : 1;
    }
}

static void read_token(lexer *l, size_t floor);

static void read_field(lexer *l, const rx_py_opening *opening) {
    if (!open_bracket(l, l->at)) {
        return;
    }
    size_t floor = l->depth;
    l->at++;
    while (!at_end(l) && !(l->depth == floor && rx_byte_is_among(peek(l, 0), "}:"))) {
        read_token(l, floor);
    }
    abandon_brackets(l, floor);
    /* The format specification is text, with fields of its own. */
    while (!at_string_end(l, opening) && peek(l, 0) != '}') {
        if (peek(l, 0) == '{') {
            read_field(l, opening);
        } else {
            l->at++;
        }
    }
    if (peek(l, 0) == '}') {
        l->at++;
        close_bracket(l, l->at);
    }
    abandon_brackets(l, floor - 1);
}

/* Every byte that means something in a string sorts before the letters, but for these two. */
static void skip_plain_text(lexer *l) {
    rx_text source = l->source;
    uint32_t at = l->at;
    while (at < source.length &&
           (source.data[at] == ' ' ||
            (source.data[at] > '\'' && source.data[at] != '\\' && source.data[at] != '{'))) {
        at++;
    }
    l->at = at;
}

/* Moves to the next of two bytes, but only so far, lest the search for one is repeated at length.
 */
static void skip_towards(lexer *l, char usual, char rare) {
    enum { STRETCH = 256 };
    const char *start = l->source.data + l->at;
    size_t length = l->source.length - l->at > STRETCH ? STRETCH : l->source.length - l->at;
    const char *found = memchr(start, usual, length);
    length = found ? (size_t)(found - start) : length;
    found = memchr(start, rare, length);
    l->at += (uint32_t)(found ? (size_t)(found - start) : length);
}

/* Much of a file is docstrings, in which only quotes and backslashes mean anything. */
static void skip_text(lexer *l, const rx_py_opening *opening) {
    if (opening->is_formatted || opening->quote_length == 1 || at_end(l)) {
        skip_plain_text(l);
        return;
    }
    skip_towards(l, opening->quote, '\\');
}

static void read_string(lexer *l, const rx_py_opening *opening) {
    uint32_t start = l->at;
    if (!open_bracket(l, start)) {
        return;
    }
    size_t count = l->tokens.count;
    l->at = opening->body;
    for (skip_text(l, opening); !at_string_end(l, opening); skip_text(l, opening)) {
        if (peek(l, 0) == '\\') {
            skip_backslash(l, opening);
        } else if (!opening->is_formatted || peek(l, 0) != '{') {
            l->at++;
        } else if (peek(l, 1) == '{') {
            l->at += 2;
        } else {
            read_field(l, opening);
        }
    }
    bool is_closed = at_closing_quote(l, opening);
    if (is_closed) {
        l->at += opening->quote_length;
    } else {
        fail(l, start, "this string is never closed");
    }
    if (is_closed && l->tokens.count == count) {
        l->depth--;
        l->tokens.count--;
        add(l, RX_PY_STRING, start);
    } else {
        close_bracket(l, l->at);
    }
}

static void read_word(lexer *l) {
    uint32_t start = l->at;
    bool is_number = rx_is_digit(peek(l, 0));
    rx_text source = l->source;
    uint32_t end = start;
    while (end < source.length &&
           (is_word_byte(source.data[end]) || (is_number && source.data[end] == '.'))) {
        end++;
    }
    l->at = end;
    add(l, is_number ? RX_PY_NUMBER : RX_PY_NAME, start);
}

/* Such a line cannot be inside brackets, so it ends the harm that an unclosed one does. */
static bool starts_statement(const lexer *l) {
    size_t at = l->at;
    while (rx_byte_at(l->source, at) == ' ' || rx_byte_at(l->source, at) == '\t') {
        at++;
    }
    rx_text rest = rx_text_slice(l->source, at, l->source.length);
    return rx_text_starts_with(rest, "def ") || rx_text_starts_with(rest, "class ") ||
           rx_text_starts_with(rest, "import ");
}

static void read_newline(lexer *l, size_t floor) {
    l->at++;
    if (!floor && l->depth && starts_statement(l)) {
        abandon_brackets(l, 0);
    }
    const rx_py_tokens *t = &l->tokens;
    if (!l->depth && t->count && t->items[t->count - 1].kind != RX_PY_NEWLINE) {
        add(l, RX_PY_NEWLINE, l->at);
    }
}

static void read_closer(lexer *l, size_t floor) {
    uint32_t start = l->at++;
    char closer = l->source.data[start];
    const char *opener = closer == ')' ? "(" : closer == ']' ? "[" : "{";
    if (l->depth == floor || l->source.data[innermost_offset(l)] != *opener) {
        fail(l, start, rx_format(l->arena, "this '%c' closes no '%s'", closer, opener));
    }
    if (l->depth > floor) {
        close_bracket(l, start);
    }
}

static void read_operator(lexer *l) {
    uint32_t start = l->at++;
    char first = l->source.data[start];
    if ((unsigned char)first < ' ') {
        fail(l, start, "a control character outside a string");
    }
    l->at += peek(l, 0) == first && rx_byte_is_among(first, "*/<>");
    l->at += peek(l, 0) == '=' && rx_byte_is_among(first, "+-*/%@&|^<>=!:");
    add(l, RX_PY_OPERATOR, start);
}

static void read_comment(lexer *l) {
    uint32_t start = l->at;
    do {
        skip_towards(l, '\n', '\r');
    } while (!at_end(l) && !is_line_break(peek(l, 0)));
    RX_PUSH(l->arena, l->tokens.comments, (rx_span){start, l->at});
}

/* The brackets up to `floor` belong to strings that are still being read. */
static void read_token(lexer *l, size_t floor) {
    char byte = peek(l, 0);
    rx_py_opening opening;
    if (l->tokens.count >= RX_MAX_PYTHON_TOKENS) {
        give_up(l, rx_format(l->arena, "more than %d tokens, which is the limit",
                             RX_MAX_PYTHON_TOKENS));
    } else if (byte == ' ' || byte == '\t' || byte == '\f') {
        do {
            l->at++;
        } while (peek(l, 0) == ' ');
    } else if (is_line_break(byte)) {
        read_newline(l, floor);
    } else if (byte == '#') {
        read_comment(l);
    } else if (byte == '\\' && rx_byte_is_among(peek(l, 1), "\r\n")) {
        l->at += peek(l, 1) == '\r' && peek(l, 2) == '\n' ? 3 : 2;
    } else if ((is_quote(byte) || is_quote(peek(l, 1)) || is_quote(peek(l, 2))) &&
               rx_py_read_opening(l->source, l->at, &opening)) {
        read_string(l, &opening);
    } else if (is_word_byte(byte)) {
        read_word(l);
    } else if (byte == '(' || byte == '[' || byte == '{') {
        open_bracket(l, l->at++);
    } else if (byte == ')' || byte == ']' || byte == '}') {
        read_closer(l, floor);
    } else {
        read_operator(l);
    }
}

/* Reads the spaces, names and plain operators that come next, as read_token would. */
static void read_plain_tokens(lexer *l) {
    const char *text = l->source.data;
    size_t length = l->source.length;
    while (l->at < length && l->tokens.count < RX_MAX_PYTHON_TOKENS) {
        uint32_t start = l->at;
        while (start < length && text[start] == ' ') {
            start++;
        }
        uint32_t end = start;
        while (end < length && is_word_byte(text[end])) {
            end++;
        }
        l->at = start;
        if (end == length || (end == start ? class_of(text[end]) != 'o'
                                           : is_quote(text[end]) || rx_is_digit(text[start]))) {
            return;
        }
        l->at = end + (end == start);
        add(l, end == start ? RX_PY_OPERATOR : RX_PY_NAME, start);
    }
}

static void read_all(lexer *l) {
    for (read_plain_tokens(l); !at_end(l); read_plain_tokens(l)) {
        read_token(l, 0);
    }
    abandon_brackets(l, 0);
    add(l, RX_PY_NEWLINE, l->at);
}

rx_py_tokens rx_py_tokenize(rx_arena *arena, rx_text source) {
    lexer l = {.arena = arena, .source = source};
    read_all(&l);
    return l.tokens;
}

bool rx_py_append_tokens(rx_arena *arena, rx_py_tokens *tokens, rx_text source, rx_span within) {
    lexer l = {
        .arena = arena,
        .source = {source.data, within.end},
        .at = within.start,
        .tokens = {.items = tokens->items, .count = tokens->count, .capacity = tokens->capacity}};
    read_all(&l);
    tokens->items = l.tokens.items;
    tokens->count = l.tokens.count;
    tokens->capacity = l.tokens.capacity;
    return !l.tokens.error;
}
