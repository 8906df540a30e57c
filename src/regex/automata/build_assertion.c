/* Anchors and word boundaries, as tests of the characters on either side. */
#include "regex/automata/builder.h"

/* `before` is tested on the last character read, and `after` on the next; either may be absent. */
static const rx_term *between(rx_pool *pool, const rx_term *before, bool has_before,
                              const rx_term *after, bool has_after) {
    return rx_term_cat(pool, rx_term_preceded_by(pool, before, !has_before),
                       rx_term_followed_by(pool, after, !has_after));
}

static const rx_term *text_start(rx_pool *pool) {
    return rx_term_preceded_by(pool, pool->any, true);
}

static const rx_term *text_end(rx_pool *pool) {
    return rx_term_ahead(pool, pool->empty);
}

static const rx_term *crlf_line_edge(rx_pool *pool, bool at_start) {
    const rx_term *cr = rx_term_character(pool, '\r');
    const rx_term *lf = rx_term_character(pool, '\n');
    const rx_term *edge = at_start ? text_start(pool) : text_end(pool);
    const rx_term *plain =
        at_start ? rx_term_preceded_by(pool, lf, false) : rx_term_followed_by(pool, cr, false);
    return rx_term_or(pool, rx_term_or(pool, edge, plain),
                      between(pool, cr, at_start, lf, !at_start));
}

static const rx_term *word_assertion(rx_pool *pool, rx_assertion assertion, const rx_term *word) {
    const rx_term *inside = between(pool, word, true, word, true);
    const rx_term *outside = between(pool, word, false, word, false);
    const rx_term *start = between(pool, word, false, word, true);
    const rx_term *end = between(pool, word, true, word, false);
    switch (assertion) {
    case RX_ASSERT_BOUNDARY:
        return rx_term_or(pool, start, end);
    case RX_ASSERT_NOT_BOUNDARY:
        return rx_term_or(pool, inside, outside);
    case RX_ASSERT_NOT_BOUNDARY_IN_TEXT: {
        const rx_term *in_text = rx_term_or(pool, rx_term_preceded_by(pool, pool->any, false),
                                            rx_term_followed_by(pool, pool->any, false));
        return rx_term_or(pool, inside, rx_term_cat(pool, in_text, outside));
    }
    case RX_ASSERT_WORD_START:
        return start;
    case RX_ASSERT_WORD_END:
        return end;
    case RX_ASSERT_NO_WORD_BEFORE:
        return rx_term_preceded_by(pool, word, true);
    default:
        return rx_term_followed_by(pool, word, true);
    }
}

const rx_term *rx_build_assertion(rx_pool *pool, rx_assertion assertion, rx_set set) {
    const rx_term *tested = rx_term_set(pool, set);
    switch (assertion) {
    case RX_ASSERT_START:
        return text_start(pool);
    case RX_ASSERT_END:
        return text_end(pool);
    case RX_ASSERT_END_OR_FINAL_NEWLINE:
        return rx_term_ahead(pool, rx_term_times(pool, tested, 0, 1));
    case RX_ASSERT_LINE_START:
        return rx_term_or(pool, text_start(pool), rx_term_preceded_by(pool, tested, false));
    case RX_ASSERT_LINE_START_NOT_END:
        return rx_term_or(pool, text_start(pool), between(pool, tested, true, pool->any, true));
    case RX_ASSERT_LINE_END:
        return rx_term_or(pool, text_end(pool), rx_term_followed_by(pool, tested, false));
    case RX_ASSERT_CRLF_LINE_START:
    case RX_ASSERT_CRLF_LINE_END:
        return crlf_line_edge(pool, assertion == RX_ASSERT_CRLF_LINE_START);
    default:
        return word_assertion(pool, assertion, tested);
    }
}
