/* White space, names, places and refusals. */
#include "base/limits.h"
#include "base/utf8.h"
#include "grammar/bnf/parser.h"

rx_grammar_place rx_bnf_place(const rx_bnf_parser *p, size_t start, size_t end) {
    end = end < p->text.length ? end : p->text.length;
    start = start < end ? start : end;
    if (!p->origins) {
        return (rx_grammar_place){p->string, {(uint32_t)start, (uint32_t)end}};
    }
    uint32_t first = p->origins[start];
    uint32_t after = end > start ? p->origins[end - 1] + 1 : first;
    return (rx_grammar_place){p->string, {first, after > first ? after : first}};
}

void rx_bnf_stop(rx_bnf_parser *p, rx_grammar_status status, rx_grammar_error error) {
    p->reading = (rx_grammar_reading){.status = status, .error = error};
    longjmp(p->stop, 1);
}

void rx_bnf_refuse(rx_bnf_parser *p, size_t start, size_t end, const char *reason,
                   const char *help) {
    rx_bnf_stop(p, RX_GRAMMAR_REFUSED,
                (rx_grammar_error){rx_bnf_place(p, start, end), reason, help});
}

void rx_bnf_refuse_here(rx_bnf_parser *p, const char *reason, const char *help) {
    size_t end = p->at;
    if (end < p->text.length) {
        rx_utf8_next(p->text, &end);
    }
    rx_bnf_refuse(p, p->at, end, reason, help);
}

void rx_bnf_refuse_late(rx_bnf_parser *p, bool only_if_used, rx_grammar_error error) {
    uint32_t rule = (uint32_t)p->reading.grammar.rules.count;
    RX_PUSH(p->arena, p->late, (rx_bnf_late_refusal){rule, only_if_used, error});
}

bool rx_bnf_has_at(const rx_bnf_parser *p, size_t at, const char *wanted) {
    return at < p->text.length &&
           rx_text_starts_with(rx_text_slice(p->text, at, p->text.length), wanted);
}

bool rx_bnf_take(rx_bnf_parser *p, const char *wanted) {
    bool is_there = rx_bnf_has_at(p, p->at, wanted);
    if (is_there) {
        p->item_end = p->at += strlen(wanted);
    }
    return is_there;
}

size_t rx_bnf_after_space(const rx_bnf_parser *p, size_t at, bool crosses_lines) {
    for (;;) {
        at = rx_text_skip(p->text, at, crosses_lines ? " \t" RX_BNF_LINE_ENDS : " \t");
        if (rx_byte_at(p->text, at) != '#') {
            return at;
        }
        at = rx_text_skip_to(p->text, at, RX_BNF_LINE_ENDS);
    }
}

void rx_bnf_skip_space(rx_bnf_parser *p) {
    p->at = rx_bnf_after_space(p, p->at, p->rules->free_line_breaks || p->depth > 0);
}

rx_text rx_bnf_name_at(const rx_bnf_parser *p, size_t at) {
    size_t end = at;
    for (;; end++) {
        char byte = rx_byte_at(p->text, end);
        bool is_digit = rx_is_digit((uint8_t)byte) && (end > at || p->rules->leading_digits);
        if (!is_digit && !rx_byte_is_among(byte, RX_BNF_LETTERS) &&
            !rx_byte_is_among(byte, p->rules->name_marks)) {
            return rx_text_slice(p->text, at, end);
        }
    }
}

bool rx_bnf_is_listed(rx_text name, rx_strings names) {
    for (size_t i = 0; i < names.count; i++) {
        if (rx_text_is(name, names.items[i])) {
            return true;
        }
    }
    return false;
}

void rx_bnf_enter(rx_bnf_parser *p) {
    uint32_t most = p->rules->becomes_lark ? 0 : p->rules->max_nesting;
    p->depth++;
    if (most && p->depth > most) {
        rx_bnf_refuse_here(p, rx_format(p->arena, "groups nest at most %u deep", most),
                           "move the inner part into a rule");
    }
    if (p->depth > RX_MAX_GRAMMAR_HEIGHT) {
        rx_bnf_stop(p, RX_GRAMMAR_UNREAD,
                    (rx_grammar_error){rx_bnf_place(p, p->at, p->at + 1),
                                       "it nests deeper than rxcompat reads", NULL});
    }
}

rx_expression *rx_bnf_unknown(rx_bnf_parser *p, size_t start, const char *why) {
    rx_expression *unknown =
        rx_expression_new(p->arena, RX_EXPRESSION_UNKNOWN, rx_bnf_place(p, start, p->at));
    unknown->fault = why;
    return unknown;
}

void rx_bnf_add_bytes(rx_arena *arena, rx_bnf_bytes *bytes, rx_text text) {
    for (size_t i = 0; i < text.length; i++) {
        RX_PUSH(arena, *bytes, text.data[i]);
    }
}
