/* Splits Lark into tokens. */
#include "base/memory.h"
#include "base/utf8.h"
#include "document/document.h"
#include "grammar/lark/reader.h"

#define LETTERS RX_LARK_LOWER RX_LARK_UPPER
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

static bool is_at(const rx_lark_reader *in, size_t at, const char *bytes) {
    return rx_byte_is_among(rx_byte_at(in->text, at), bytes);
}

static bool starts(const rx_lark_reader *in, size_t at, const char *prefix) {
    return rx_text_starts_with(rx_text_slice(in->text, at, in->text.length), prefix);
}

static rx_lark_token token_of(const rx_lark_reader *in, rx_lark_token_kind kind, size_t start,
                              size_t end) {
    return (rx_lark_token){.kind = kind,
                           .span = {(uint32_t)start, (uint32_t)end},
                           .text = rx_text_slice(in->text, start, end),
                           .flags = rx_text_of("")};
}

static bool is_strict(const rx_lark_reader *in) {
    return in->rules->line_breaks == RX_LARK_LINES_STRICT;
}

bool rx_lark_is_terminal_name(rx_text name) {
    size_t at = rx_text_skip(name, 0, "!?");
    return rx_byte_is_among(rx_byte_at(name, at + (rx_byte_at(name, at) == '_')), RX_LARK_UPPER);
}

/* `at` itself if no name of one case starts there. */
static size_t end_of_split_name(const rx_lark_reader *in, size_t at) {
    size_t letter = at + is_at(in, at, "_");
    if (is_at(in, letter, RX_LARK_UPPER)) {
        return rx_text_skip(in->text, letter, RX_LARK_UPPER RX_DIGITS "_-");
    }
    letter = at + is_at(in, at, "!");
    letter += is_at(in, letter, "_?");
    return is_at(in, letter, RX_LARK_LOWER)
               ? rx_text_skip(in->text, letter, RX_LARK_LOWER RX_DIGITS "_-")
               : at + is_at(in, at, "_");
}

static size_t end_of_name(const rx_lark_reader *in, size_t at) {
    if (in->rules->splits_words) {
        return end_of_split_name(in, at);
    }
    size_t first = at + (in->rules->name_marks != RX_LARK_MARKS_APART && is_at(in, at, "?!"));
    if (!is_at(in, first, LETTERS "_")) {
        return at;
    }
    size_t end = rx_text_skip(in->text, first, RX_LARK_NAME_BYTES);
    return end - (in->is_meant && starts(in, end - 1, "->"));
}

void rx_lark_check_word(rx_lark_reader *in, rx_span span) {
    if (!in->rules->splits_words || !is_at(in, span.start, LETTERS "_")) {
        return;
    }
    while (span.start && is_at(in, span.start - 1, RX_LARK_NAME_BYTES)) {
        span.start--;
    }
    span.end = (uint32_t)rx_text_skip(in->text, span.start, RX_LARK_NAME_BYTES);
    if (is_at(in, span.start, LETTERS "_") && end_of_split_name(in, span.start) < span.end) {
        rx_lark_refuse(in, span, "it cuts this word into several names",
                       "write a rule in lower case and a terminal in upper case, with at most one "
                       "_ before it");
    }
}

static rx_lark_token scan_number(rx_lark_reader *in, size_t start) {
    if (in->rules->takes_parameters && is_at(in, start, "0") && is_at(in, start + 1, "xX")) {
        return token_of(in, RX_LARK_NUMBER, start,
                        rx_text_skip(in->text, start + 2, RX_DIGITS "abcdefABCDEF"));
    }
    size_t at = rx_text_skip(in->text, start + 1, RX_DIGITS);
    if (starts(in, at, "..") && !in->rules->takes_compact_ranges) {
        rx_lark_refuse(
            in, (rx_span){(uint32_t)start, (uint32_t)rx_text_skip(in->text, at + 2, RX_DIGITS)},
            "it takes the first dot for a decimal point", "write the counts as {m,n}");
    }
    if (is_at(in, at, ".") && !starts(in, at, "..")) {
        at = rx_text_skip(in->text, at + 1, RX_DIGITS);
    }
    if (is_at(in, at, "eE")) {
        at = rx_text_skip(in->text, at + 1 + is_at(in, at + 1, "+-"), RX_DIGITS);
    }
    return token_of(in, RX_LARK_NUMBER, start, at);
}

static rx_lark_token scan_pattern(rx_lark_reader *in, size_t start) {
    size_t at = start + 1;
    for (; at < in->text.length && in->text.data[at] != '/'; at++) {
        if (is_strict(in) && starts(in, at, "\\\n")) {
            rx_lark_refuse(in, (rx_span){(uint32_t)at, (uint32_t)at + 1},
                           "a backslash ends a line of this regex", "write a line break as \\n");
        }
        at += in->text.data[at] == '\\';
    }
    if (at >= in->text.length) {
        rx_lark_refuse(in, (rx_span){(uint32_t)start, (uint32_t)start + 1},
                       "no slash closes this regex", "close it; within it, write a slash as \\/");
    }
    bool knows_flags = in->rules->splits_words || in->is_meant;
    size_t end = rx_text_skip(in->text, at + 1, knows_flags ? "imslux" : LETTERS);
    rx_lark_token token = token_of(in, RX_LARK_PATTERN, start, end);
    token.text = rx_text_slice(in->text, start + 1, at);
    token.flags = rx_text_slice(in->text, at + 1, end);
    return token;
}

static rx_lark_token scan_special_token(rx_lark_reader *in, size_t start) {
    size_t end = rx_text_skip_to(in->text, start + 1, "<> \t\n\r\f\v");
    if (!is_at(in, end, ">") || end == start + 1) {
        rx_lark_refuse(in, (rx_span){(uint32_t)start, (uint32_t)end},
                       "a special token is a name without spaces between < and >",
                       "put plain text in double quotes");
    }
    return token_of(in, RX_LARK_SPECIAL, start, end + 1);
}

/* Our reader of JSON also takes what Python writes. */
static void check_json(rx_lark_reader *in, const rx_value *json, uint32_t depth) {
    rx_text text = rx_value_text(json);
    double number = 0;
    rx_span span = {(uint32_t)rx_value_offset(json), (uint32_t)rx_value_offset(json) + 1};
    if (rx_value_is(json, RX_VALUE_NUMBER) && !rx_value_number(json, &number)) {
        rx_lark_refuse(in, span, "invalid JSON: this number is not finite", NULL);
    }
    depth += rx_value_is(json, RX_VALUE_MAP) || rx_value_is(json, RX_VALUE_LIST);
    if (in->rules->max_json_depth && depth > in->rules->max_json_depth) {
        rx_lark_refuse(in, span,
                       rx_format(in->arena, "it reads no more than %u levels of JSON",
                                 (unsigned)in->rules->max_json_depth),
                       "move the inner part into $defs");
    }
    if (rx_utf8_valid_length(text) < text.length) {
        rx_lark_refuse(in, span, "invalid JSON: this string holds half of a surrogate pair", NULL);
    }
    for (size_t i = 0; i < rx_value_count(json); i++) {
        if (rx_value_is(json, RX_VALUE_MAP)) {
            check_json(in, rx_value_key_at(json, i), depth);
        }
        check_json(in, rx_value_at(json, i), depth);
    }
}

static void scan_json(rx_lark_reader *in, rx_lark_token *directive) {
    size_t end = 0;
    rx_documents read = rx_read_json_prefix(in->arena, in->text, directive->span.end, &end);
    if (read.error) {
        rx_span span = {(uint32_t)read.error_offset, (uint32_t)read.error_offset};
        if (read.is_past_limit) {
            rx_lark_give_up(in, span, read.error);
        }
        rx_lark_refuse(in, span, read.error,
                       rx_format(in->arena, "%.*s takes one value of strict JSON",
                                 RX_TEXT_ARGS(directive->text)));
    }
    directive->json = read.roots.items[0];
    directive->span.end = (uint32_t)end;
    check_json(in, directive->json, 0);
    if (is_strict(in) && !is_at(in, end - 1, "\"]}") && end < in->text.length &&
        !is_at(in, end, " \t\r\n\"[]{},:")) {
        rx_lark_refuse(in, (rx_span){(uint32_t)end, (uint32_t)end},
                       "it takes what follows for a part of the JSON value", "put a space here");
    }
}

static rx_lark_token scan_directive(rx_lark_reader *in, size_t start) {
    static const char *const known[] = {"%json",   "%regex",  "%llguidance", "%lark",
                                        "%ignore", "%import", "%if"};
    size_t end = rx_text_skip(in->text, start + 1, LETTERS "_");
    for (size_t i = 0; i < RX_COUNT(known) && (in->rules->splits_words || in->is_meant); i++) {
        end = starts(in, start, known[i]) ? start + strlen(known[i]) : end;
    }
    rx_lark_token token = token_of(in, RX_LARK_DIRECTIVE, start, end);
    if (RX_TEXT_IS_ANY(token.text, "%json", "%regex", "%llguidance", "%grammar_options")) {
        scan_json(in, &token);
    }
    return token;
}

__attribute__((noreturn)) static void refuse_character(rx_lark_reader *in, size_t at) {
    size_t end = at;
    uint32_t character = rx_utf8_next(in->text, &end);
    rx_span span = {(uint32_t)at, (uint32_t)end};
    if (character == '\'') {
        rx_lark_refuse(in, span, "its strings take double quotes, not single ones",
                       "write \"…\" for '…'");
    }
    if (starts(in, at, BYTE_ORDER_MARK)) {
        rx_lark_refuse(in, span, "it takes no byte order mark", "save the grammar without one");
    }
    if (character == '>' && at && starts(in, at - 1, "->")) {
        rx_lark_refuse(in, span, "it takes the dash for a part of the name before it",
                       "put a space before ->");
    }
    rx_lark_refuse(in, span,
                   character > ' ' && character < 0x7F
                       ? rx_format(in->arena, "%c has no meaning here", (char)character)
                       : rx_format(in->arena, "U+%04X has no meaning here", (unsigned)character),
                   "put text in double quotes, and a class or any other regex between slashes");
}

static size_t end_of_line_break(const rx_lark_reader *in, size_t at) {
    return starts(in, at, "\r\n") ? at + 2 : at + is_at(in, at, is_strict(in) ? "\n" : "\r\n");
}

static rx_lark_token scan(rx_lark_reader *in, size_t at) {
    char first = in->text.data[at];
    size_t end = at;
    while (end_of_line_break(in, end) > end) {
        end = end_of_line_break(in, end);
    }
    if (end > at) {
        return token_of(in, RX_LARK_NEWLINE, at, end);
    }
    end = end_of_name(in, at);
    if (end > at) {
        return token_of(in, RX_LARK_WORD, at, end);
    }
    if (is_at(in, at + is_at(in, at, "+-"), RX_DIGITS)) {
        return scan_number(in, at);
    }
    if (first == '"' || (first == '\'' && in->is_meant)) {
        return rx_lark_scan_string(in, at);
    }
    if (first == '/') {
        return scan_pattern(in, at);
    }
    if (first == '<') {
        return scan_special_token(in, at);
    }
    if (first == '%') {
        return scan_directive(in, at);
    }
    if (first == '@' && is_at(in, at + 1, RX_LARK_NAME_BYTES)) {
        end = rx_text_skip(in->text, at + 1, RX_LARK_NAME_BYTES);
        return token_of(in, RX_LARK_AT_NAME, at, end);
    }
    if (starts(in, at, "->") || starts(in, at, "..") || starts(in, at, "::")) {
        return token_of(in, RX_LARK_SIGN, at, at + 2);
    }
    if (!is_at(in, at, ":,.=()[]{}|&~?*+") && !(first == '!' && in->is_meant)) {
        refuse_character(in, at);
    }
    return token_of(in, RX_LARK_SIGN, at, at + 1);
}

static size_t skip_blanks(const rx_lark_reader *in, size_t at) {
    at = rx_text_skip(in->text, at, is_strict(in) ? " \t" : " \t\f");
    bool is_comment = is_at(in, at, "#") || starts(in, at, "//");
    /* As meant, a carriage return alone ends a line. */
    return is_comment ? rx_text_skip_to(in->text, at, is_strict(in) ? "\n" : "\r\n") : at;
}

void rx_lark_split(rx_lark_reader *in) {
    size_t at = in->is_meant && starts(in, 0, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    /* A strict reader adds a line feed, which makes a last carriage return into a line break. */
    in->text.length -= is_strict(in) && rx_text_ends_with(in->text, "\r");
    for (at = skip_blanks(in, at); at < in->text.length; at = skip_blanks(in, at)) {
        rx_lark_token token = scan(in, at);
        RX_PUSH(&in->token_arena, in->tokens, token);
        at = token.span.end;
    }
    RX_PUSH(&in->token_arena, in->tokens, token_of(in, RX_LARK_END, at, at));
}
