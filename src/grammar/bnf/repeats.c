/* The operators *, +, ? and {m,n}, and the limits on their counts. */
#include "grammar/bnf/parser.h"

#define NO_MAXIMUM UINT64_MAX

typedef struct {
    uint64_t min, max;
    const char *fault, *fault_help;
} counts;

bool rx_bnf_is_void(const rx_expression *item) {
    return (item->kind == RX_EXPRESSION_TEXT && !item->text.length) ||
           (item->kind == RX_EXPRESSION_REPEAT && !item->max);
}

static void skip_in_braces(rx_bnf_parser *p) {
    p->at = rx_bnf_after_space(p, p->at, p->rules->becomes_lark);
    rx_bnf_skip_space(p);
}

/* A count beyond 32 bits is given as 2^32. */
static uint64_t take_count(rx_bnf_parser *p) {
    size_t end = rx_text_skip(p->text, p->at, RX_DIGITS);
    if (end == p->at) {
        rx_bnf_refuse_here(p, "a count must stand here", "write {2}, {2,} or {0,5}");
    }
    uint64_t count = rx_take_digits(p->text, &p->at, 10, SIZE_MAX, UINT32_MAX);
    count = p->at < end ? (uint64_t)UINT32_MAX + 1 : count;
    p->at = end;
    skip_in_braces(p);
    return count;
}

static counts take_braces(rx_bnf_parser *p) {
    skip_in_braces(p);
    counts c = {.min = take_count(p)};
    c.max = c.min;
    if (rx_bnf_take(p, ",")) {
        skip_in_braces(p);
        bool is_open = rx_bnf_peek(p) == '}' || (p->rules->minus_one_count && rx_bnf_take(p, "-1"));
        c.max = is_open ? NO_MAXIMUM : take_count(p);
        skip_in_braces(p);
    }
    if (!rx_bnf_take(p, "}")) {
        rx_bnf_refuse_here(p, "} must close the counts", "write {2}, {2,} or {0,5}");
    }
    return c;
}

static void limit_counts(rx_bnf_parser *p, counts *c, size_t start) {
    uint32_t most = p->rules->max_count;
    if (most && c->max != NO_MAXIMUM && c->max > most && p->rules->drops_large_maximum) {
        c->max = NO_MAXIMUM;
        c->fault = rx_format(p->arena, "a maximum above %u is dropped", most);
        c->fault_help = "lower it, or put several repeats in a row";
    }
    uint64_t largest = c->max == NO_MAXIMUM || c->max < c->min ? c->min : c->max;
    if (most && largest > most) {
        rx_bnf_refuse(p, start, p->at, rx_format(p->arena, "a count is at most %u", most),
                      "lower it, or leave the maximum out");
    }
    rx_grammar_error error = {rx_bnf_place(p, start, p->at), "this count is beyond 31 bits",
                              "lower it, or leave the maximum out"};
    if (largest > INT32_MAX) {
        rx_bnf_stop(p, p->rules->becomes_lark ? RX_GRAMMAR_REFUSED : RX_GRAMMAR_UNREAD, error);
    }
    if (c->max >= c->min) {
        return;
    }
    error.reason = "the minimum is above the maximum";
    error.help = "swap them";
    if (p->rules->becomes_lark) {
        rx_bnf_refuse_late(p, true, error);
    } else if (!p->rules->backward_counts) {
        rx_bnf_stop(p, RX_GRAMMAR_REFUSED, error);
    }
    c->max = c->min;
}

static counts take_operator(rx_bnf_parser *p) {
    size_t start = p->at;
    char mark = p->text.data[p->at++];
    if (mark != '{') {
        return (counts){.min = mark == '+', .max = mark == '?' ? 1 : NO_MAXIMUM};
    }
    counts c = take_braces(p);
    limit_counts(p, &c, start);
    return c;
}

/* Returns the size of the repeat. */
static uint64_t limit_product(rx_bnf_parser *p, counts c, uint64_t size, size_t start) {
    uint32_t most = p->rules->max_count_product;
    uint64_t copies = c.max == NO_MAXIMUM ? c.min : c.max;
    size *= copies ? copies : 1;
    if (most && size > most) {
        rx_bnf_refuse(p, start, p->at,
                      rx_format(p->arena,
                                "written out, this repeat comes to %llu rules, and %u is the most",
                                (unsigned long long)size, most),
                      "lower the counts, or move what is repeated into a rule of its own");
    }
    p->rules_made += c.max == NO_MAXIMUM ? 1 : c.max - c.min;
    return size;
}

rx_expression *rx_bnf_repeats(rx_bnf_parser *p, rx_expression *item, size_t start, uint64_t size) {
    for (unsigned stacked = 0;; stacked++) {
        p->item_end = p->at;
        rx_bnf_skip_space(p);
        size_t mark = p->at;
        if (!rx_byte_is_among(rx_bnf_peek(p), "*+?{")) {
            return item;
        }
        if (stacked && !p->rules->stacked_repeats) {
            rx_bnf_refuse_here(p, "one repeat cannot follow another",
                               "leave one out, or move the first into a rule");
        }
        counts c = take_operator(p);
        if (p->rules->drops_empty_items && rx_bnf_is_void(item)) {
            rx_bnf_refuse(p, mark, p->at, "what stands before it is empty, and cannot be repeated",
                          "leave it out");
        }
        size = limit_product(p, c, size, mark);
        item = rx_expression_of_repeat(p->arena, item, (uint32_t)c.min,
                                       c.max == NO_MAXIMUM ? RX_UNBOUNDED : (uint32_t)c.max,
                                       rx_bnf_place(p, start, p->at));
        item->fault = c.fault;
        item->fault_help = c.fault_help;
    }
}
