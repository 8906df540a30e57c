/* Makes expressions of strings, ranges, regexes and special tokens. */
#include "base/buffer.h"
#include "base/utf8.h"
#include "grammar/lark/reader.h"

#define FOLD "(?i)"

static rx_grammar_place place_of(const rx_lark_scope *scope, rx_span span) {
    return (rx_grammar_place){scope->in->value, span};
}

static bool holds(rx_text text, char byte) {
    return text.length && memchr(text.data, byte, text.length);
}

static rx_expression *regex_of(const rx_lark_scope *scope, rx_text text, rx_span span) {
    if (scope->document->matches_bytes) {
        return rx_lark_unknown(scope, span, "under allow_invalid_utf8 a regex matches bytes");
    }
    rx_expression *regex =
        rx_expression_new(scope->in->arena, RX_EXPRESSION_REGEX, place_of(scope, span));
    regex->text = text;
    regex->context = RX_CONTEXT_TERMINAL;
    return regex;
}

static rx_expression *implied_regex(const rx_lark_scope *scope, rx_text text, rx_span span) {
    rx_expression *regex = regex_of(scope, text, span);
    regex->is_implied = true;
    return regex;
}

static rx_expression *build_string(const rx_lark_scope *scope, const rx_lark_node *node) {
    rx_lark_reader *in = scope->in;
    rx_text text = node->text;
    if (!node->flags.length || !text.length) {
        return rx_expression_of_text(in->arena, text, place_of(scope, node->span));
    }
    if (in->rules->stops_at_nul && holds(text, '\0')) {
        return text.data[0] ? rx_lark_unknown(scope, node->span, "it ends this string at its NUL")
                            : rx_lark_reject(scope, node, "it cannot ignore case in a NUL", NULL);
    }
    if (in->rules->folds_only_ascii && rx_utf8_count(text) < text.length) {
        return rx_lark_reject(scope, node, "it ignores case only in strings of ASCII",
                              "write each letter as a class, as in /[éÉ]/");
    }
    rx_buffer regex = {0};
    rx_buffer_add_string(&regex, FOLD);
    for (size_t i = 0; i < text.length; i++) {
        unsigned char byte = (unsigned char)text.data[i];
        if (byte >= RX_FIRST_NON_ASCII ||
            rx_byte_is_among((char)byte, RX_LARK_LOWER RX_LARK_UPPER RX_DIGITS)) {
            rx_buffer_add_byte(&regex, (char)byte);
        } else {
            rx_buffer_format(&regex, "\\u%04x", byte);
        }
    }
    return implied_regex(scope, rx_buffer_finish(&regex, in->arena), node->span);
}

static rx_expression *build_range(const rx_lark_scope *scope, const rx_lark_node *node) {
    rx_lark_reader *in = scope->in;
    if (rx_utf8_count(node->text) != 1 || rx_utf8_count(node->last) != 1) {
        return rx_lark_reject(scope, node, "each end of a range is one character", NULL);
    }
    uint32_t first = rx_utf8_next(node->text, &(size_t){0});
    uint32_t last = rx_utf8_next(node->last, &(size_t){0});
    if (first > last) {
        return rx_lark_reject(scope, node, "this range runs backwards", "swap its ends");
    }
    if (!first && in->rules->stops_at_nul) {
        return rx_lark_reject(scope, node, "it takes no NUL in a range", "start it at \\u0001");
    }
    if (scope->document->matches_bytes && last >= RX_FIRST_NON_ASCII) {
        return rx_lark_unknown(scope, node->span, "under allow_invalid_utf8 a range matches bytes");
    }
    rx_expression *set =
        rx_expression_new(in->arena, RX_EXPRESSION_SET, place_of(scope, node->span));
    set->set = rx_set_range(in->arena, first, last);
    return set;
}

static bool has_leading_flags(rx_text pattern) {
    size_t end = rx_text_starts_with(pattern, "(?") ? rx_text_skip(pattern, 2, RX_LARK_LOWER) : 0;
    return end > 2 && rx_byte_at(pattern, end) == ')';
}

static rx_expression *build_regex(const rx_lark_scope *scope, const rx_lark_node *node) {
    rx_lark_reader *in = scope->in;
    char flags[sizeof RX_LARK_LOWER RX_LARK_UPPER] = "";
    size_t count = 0;
    for (size_t i = 0; i < node->flags.length; i++) {
        char flag = node->flags.data[i];
        if (!in->rules->regex_flags || !strchr(in->rules->regex_flags, flag)) {
            const char *reason = rx_format(in->arena, "it has no flag %c for a regex", flag);
            return in->is_meant ? rx_lark_unknown(scope, node->span, reason)
                                : rx_lark_reject(scope, node, reason,
                                                 "remove it; if a name starts there, put a space "
                                                 "before it");
        }
        if (!strchr(flags, flag)) {
            flags[count++] = flag;
        } else if (!in->rules->takes_repeated_flags) {
            return rx_lark_reject(scope, node, "a flag of this regex is given twice", "keep one");
        }
    }
    if (!in->rules->takes_leading_flags && has_leading_flags(node->text)) {
        return rx_lark_reject(scope, node, "it takes no flags within the slashes",
                              "put them behind the last slash, as in /abc/i");
    }
    rx_buffer text = {0};
    if (count) {
        rx_buffer_format(&text, "(?%s)", flags);
    }
    uint32_t flags_length = (uint32_t)text.length;
    uint32_t start = node->span.start + 1;
    rx_buffer_add(&text, node->text);
    rx_expression *regex = regex_of(scope, rx_buffer_finish(&text, in->arena),
                                    (rx_span){start, start + (uint32_t)node->text.length});
    regex->flags_length = flags_length;
    return regex;
}

static bool take_token_number(rx_text text, size_t *at, uint32_t *number) {
    size_t start = *at += rx_byte_at(text, *at) == '+';
    *number = rx_take_digits(text, at, 10, SIZE_MAX, INT32_MAX);
    return *at > start;
}

/* Whether `text` lists numbers and ranges, as in 1,5-9. Raises `*widest` to the width of each. */
static bool lists_tokens(rx_text text, uint32_t *widest) {
    size_t at = rx_text_skip(text, 0, ",");
    do {
        uint32_t first = 0;
        uint32_t last = 0;
        if (!take_token_number(text, &at, &first)) {
            return false;
        }
        if (rx_byte_at(text, at) == '-') {
            at++;
            if (!take_token_number(text, &at, &last) || last < first) {
                return false;
            }
            *widest = last - first > *widest ? last - first : *widest;
        }
        if (at < text.length && text.data[at] != ',') {
            return false;
        }
        at = rx_text_skip(text, at, ",");
    } while (at < text.length);
    return true;
}

static rx_expression *build_token(const rx_lark_scope *scope, const rx_lark_node *node) {
    rx_lark_reader *in = scope->in;
    rx_text text = node->text;
    if (!rx_text_starts_with(text, "<[") || !rx_text_ends_with(text, "]>")) {
        rx_expression *token =
            rx_expression_new(in->arena, RX_EXPRESSION_TOKEN, place_of(scope, node->span));
        token->text = text;
        return token;
    }
    uint32_t widest = 0;
    bool is_negated = text.data[2] == '^';
    bool is_any = rx_text_is(text, "<[*]>");
    if ((is_negated || is_any) && !in->rules->takes_token_wildcards) {
        return rx_lark_reject(scope, node, "it has neither ^ nor * in a list of tokens",
                              "list the numbers that are allowed");
    }
    if (!is_any && !lists_tokens(rx_text_slice(text, 2 + is_negated, text.length - 2), &widest)) {
        return rx_lark_reject(scope, node, "this is not a list of token numbers",
                              "write numbers and rising ranges, as in <[7,10-20]>");
    }
    if (in->rules->max_token_range && widest > in->rules->max_token_range) {
        return rx_lark_reject(scope, node, "this range of tokens is too wide for it",
                              "end it at the last token of the model");
    }
    return rx_lark_unknown(scope, node->span, "the texts of numbered tokens depend on the model");
}

rx_expression *rx_lark_build_literal(const rx_lark_scope *scope, const rx_lark_node *node) {
    switch (node->kind) {
    case RX_LARK_TEXT:
        return build_string(scope, node);
    case RX_LARK_RANGE:
        return build_range(scope, node);
    case RX_LARK_REGEX:
        return build_regex(scope, node);
    case RX_LARK_IMPORTED:
        return implied_regex(scope, node->text, node->span);
    default:
        return build_token(scope, node);
    }
}
