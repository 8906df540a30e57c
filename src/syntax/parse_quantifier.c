/* Quantifiers, and braces that only look like one. */
#include "syntax/parser.h"

typedef struct {
    uint64_t min, max;
} bounds;

static const uint64_t no_maximum = UINT64_MAX;

static void skip_spaces(rx_parser *parser) {
    while (parser->reader->brace_spaces != RX_SPACES_NONE &&
           (rx_peek(parser) == ' ' || rx_peek(parser) == '\t')) {
        parser->at++;
    }
    if (parser->reader->verbose_classes) {
        rx_skip_verbose(parser);
    }
}

/* Does not move if there is no number. */
static bool read_count(rx_parser *parser, uint64_t *count) {
    size_t start = parser->at;
    skip_spaces(parser);
    if (!rx_is_digit(rx_peek(parser))) {
        parser->at = start;
        return false;
    }
    for (*count = 0; rx_is_digit(rx_peek(parser));) {
        uint32_t digit = rx_take(parser) - '0';
        *count = *count < no_maximum / 16 ? *count * 10 + digit : *count;
    }
    skip_spaces(parser);
    return true;
}

static bool read_braces(rx_parser *parser, bounds *counts) {
    const rx_reader *reader = parser->reader;
    *counts = (bounds){0, no_maximum};
    bool has_min = read_count(parser, &counts->min);
    if (!rx_eat(parser, ',')) {
        counts->max = counts->min;
        return has_min && rx_eat(parser, '}');
    }
    bool has_max = read_count(parser, &counts->max);
    if (reader->brace_spaces == RX_SPACES_ANYWHERE || parser->modes.verbose) {
        skip_spaces(parser);
    }
    bool complete = has_min || reader->no_minimum == RX_NO_MINIMUM_ALWAYS ||
                    (has_max && reader->no_minimum == RX_NO_MINIMUM_WITH_MAXIMUM);
    return complete && rx_eat(parser, '}');
}

static const char *refusal_to_repeat(const rx_reader *reader, const rx_nodes *items) {
    const rx_node *atom = items->count ? items->items[items->count - 1] : NULL;
    if (!atom || (atom->kind == RX_NODE_EMPTY && atom->construct == RX_CONSTRUCT_FLAGS)) {
        return "there is nothing to repeat";
    }
    if (atom->kind == RX_NODE_REPEAT && !reader->stacked_quantifiers) {
        return "a quantifier cannot follow another";
    }
    if (atom->kind == RX_NODE_ASSERTION && !reader->repeat_anchors) {
        return "an assertion cannot be repeated";
    }
    if (rx_node_is_lookaround(atom) &&
        !(atom->group == RX_GROUP_AHEAD ? reader->repeat_ahead : reader->repeat_behind)) {
        return "a look-around cannot be repeated";
    }
    return NULL;
}

static const char *refusal_of_counts(rx_parser *parser, bounds counts) {
    uint32_t limit = parser->reader->max_count;
    if (counts.min > counts.max) {
        return "the minimum is above the maximum";
    }
    if (limit && (counts.max == no_maximum ? counts.min : counts.max) > limit) {
        return rx_format(parser->arena, "a count cannot be above %u", limit);
    }
    return NULL;
}

static uint32_t finite_count(uint64_t count) {
    return count < RX_UNBOUNDED ? (uint32_t)count : RX_UNBOUNDED - 1;
}

static void repeat_last(rx_parser *parser, size_t start, bounds counts, rx_nodes *items) {
    const rx_reader *reader = parser->reader;
    bool braced = parser->symbols.items[start].code_point == '{';
    if (reader->verbose_classes && braced) {
        rx_skip_verbose(parser);
    }
    bool lazy = rx_eat(parser, '?');
    bool possessive = !lazy && reader->possessive && rx_eat(parser, '+');
    const char *refusal = refusal_to_repeat(reader, items);
    refusal = refusal ? refusal : refusal_of_counts(parser, counts);
    if (refusal) {
        rx_fail(parser, start, RX_CONSTRUCT_QUANTIFIER, refusal);
        return;
    }
    const rx_node **last = &items->items[items->count - 1];
    rx_node *repeat = rx_node_from(parser, start, RX_NODE_REPEAT,
                                   possessive ? RX_CONSTRUCT_ATOMIC : RX_CONSTRUCT_QUANTIFIER);
    repeat->span.start = (*last)->span.start;
    repeat->braced = braced;
    repeat->min = finite_count(counts.min);
    repeat->max = counts.max == no_maximum ? RX_UNBOUNDED : finite_count(counts.max);
    repeat->greed = lazy != parser->modes.swap_greed ? RX_LAZY : RX_GREEDY;
    repeat->greed = possessive ? RX_POSSESSIVE : repeat->greed;
    rx_node_adopt(parser->arena, repeat, *last);
    *last = repeat;
    rx_check_depth(parser, start, repeat->height);
}

bool rx_parse_quantifier(rx_parser *parser, rx_nodes *items) {
    size_t start = parser->at;
    bounds counts = {0, no_maximum};
    if (rx_eat(parser, '+')) {
        counts.min = 1;
    } else if (rx_eat(parser, '?')) {
        counts.max = 1;
    } else if (rx_eat(parser, '{')) {
        if (!read_braces(parser, &counts)) {
            parser->at = start + !parser->reader->literal_braces;
            if (!parser->reader->literal_braces) {
                rx_fail(parser, start, RX_CONSTRUCT_BRACE, "this '{' starts no valid quantifier");
            }
            return !parser->reader->literal_braces;
        }
    } else if (!rx_eat(parser, '*')) {
        return false;
    }
    repeat_last(parser, start, counts, items);
    return true;
}
