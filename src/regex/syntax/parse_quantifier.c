/* Quantifiers, and braces that only look like one. */
#include "regex/syntax/parser.h"

typedef struct {
    uint64_t min, max;
    bool exact; /* written with one number */
} bounds;

enum { TEN_DIGITS = 1000000000 };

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
    bool padded = rx_peek(parser) == '0' && rx_is_digit(rx_peek_at(parser, 1));
    for (*count = 0; rx_is_digit(rx_peek(parser));) {
        uint32_t digit = rx_take(parser) - '0';
        *count = *count < no_maximum / 16 ? *count * 10 + digit : *count;
    }
    if (parser->reader->tidy_counts && (padded || *count >= TEN_DIGITS)) {
        parser->at = start;
        return false;
    }
    skip_spaces(parser);
    return true;
}

static bool read_braces(rx_parser *parser, bounds *counts) {
    const rx_reader *reader = parser->reader;
    *counts = (bounds){0, no_maximum, false};
    bool has_min = read_count(parser, &counts->min);
    if (!rx_eat(parser, ',')) {
        counts->max = counts->min;
        counts->exact = true;
        return (has_min || reader->empty_braces) && rx_eat(parser, '}');
    }
    bool has_max = read_count(parser, &counts->max);
    if (reader->brace_spaces == RX_SPACES_ANYWHERE || parser->modes.verbose) {
        skip_spaces(parser);
    }
    bool complete = has_min || reader->no_minimum == RX_NO_MINIMUM_ALWAYS ||
                    (has_max && reader->no_minimum == RX_NO_MINIMUM_WITH_MAXIMUM);
    return complete && rx_eat(parser, '}');
}

static const char *refusal_of_operand(const rx_reader *reader, const rx_node *atom) {
    if (!atom || atom->is_marker) {
        return "there is nothing to repeat";
    }
    if (atom->kind == RX_NODE_ASSERTION && !reader->repeat_anchors) {
        return "an assertion cannot be repeated";
    }
    if (rx_node_is_lookaround(atom) &&
        !(atom->group == RX_GROUP_AHEAD ? reader->repeat_ahead : reader->repeat_behind)) {
        return "a look-around cannot be repeated";
    }
    bool transparent = atom->kind == RX_NODE_CHOICE || rx_node_is_bare_group(atom);
    const char *refusal = NULL;
    for (size_t i = 0;
         reader->repeat_sees_into_groups && transparent && !refusal && i < atom->children.count;
         i++) {
        refusal = refusal_of_operand(reader, atom->children.items[i]);
    }
    return refusal;
}

/* Under `quantifier_slots`, a set takes two quantifiers and a group one. */
static unsigned free_slots(const rx_node *node) {
    if (node->kind == RX_NODE_REPEAT) {
        return free_slots(node->children.items[0]) - 1;
    }
    return node->kind == RX_NODE_SET || node->kind == RX_NODE_OPAQUE ? 2
                                                                     : rx_node_only_groups(node);
}

static bool has_slot(const rx_reader *reader, const rx_nodes *items) {
    return !reader->quantifier_slots ||
           (items->count > 0 && free_slots(items->items[items->count - 1]) > 0);
}

static const char *refusal_to_repeat(const rx_parser *parser, size_t start, const rx_nodes *items) {
    const rx_reader *reader = parser->reader;
    const rx_node *atom = items->count ? items->items[items->count - 1] : NULL;
    if (atom && atom->kind == RX_NODE_REPEAT && !has_slot(reader, items)) {
        return "this cannot take another quantifier";
    }
    if (atom && atom->kind == RX_NODE_REPEAT && !reader->stacked_quantifiers &&
        (!reader->repeat_past_flags || atom->span.end == parser->symbols.items[start].span.start)) {
        return "a quantifier cannot follow another";
    }
    return refusal_of_operand(reader, atom);
}

/* The largest product of the counts of repeats inside one another. */
static uint64_t count_product(const rx_node *node) {
    uint64_t inner = 1;
    for (size_t i = 0; node->kind != RX_NODE_SET && i < node->children.count; i++) {
        uint64_t product = count_product(node->children.items[i]);
        inner = product > inner ? product : inner;
    }
    uint32_t count = rx_node_largest_count(node);
    return node->kind == RX_NODE_REPEAT && count > 0 ? inner * count : inner;
}

static bool is_too_large(const rx_reader *reader, bounds counts) {
    uint32_t limit = reader->max_count;
    return limit && (counts.min > limit || (counts.max != no_maximum && counts.max > limit));
}

static const char *refusal_of_counts(rx_parser *parser, bounds counts) {
    uint32_t limit = parser->reader->max_count;
    if (counts.min > counts.max) {
        return "the minimum is above the maximum";
    }
    if (is_too_large(parser->reader, counts)) {
        return rx_format(parser->arena, "a count cannot be above %u", limit);
    }
    return NULL;
}

static uint32_t finite_count(uint64_t count) {
    return count < RX_UNBOUNDED ? (uint32_t)count : RX_UNBOUNDED - 1;
}

/* Takes the `?` or `+` that changes a quantifier, and puts reversed `counts` in order. */
static rx_greed read_modifier(rx_parser *parser, bounds *counts, bool braced) {
    const rx_reader *reader = parser->reader;
    if (reader->reversed_counts && counts->min > counts->max) {
        *counts = (bounds){counts->max, counts->min, false};
        return RX_POSSESSIVE;
    }
    if (reader->verbose_classes && braced) {
        rx_skip_verbose(parser);
    }
    size_t end = parser->at;
    if (reader->detached_modifiers) {
        rx_skip_ignored(parser);
    }
    if (!(reader->plain_counts && counts->exact) && rx_eat(parser, '?')) {
        return RX_LAZY;
    }
    if (!(reader->plain_counts && braced) && reader->possessive && rx_eat(parser, '+')) {
        return RX_POSSESSIVE;
    }
    parser->at = parser->error.reason ? parser->at : end;
    return RX_GREEDY;
}

static void repeat_last(rx_parser *parser, size_t start, bounds counts, rx_nodes *items) {
    const rx_reader *reader = parser->reader;
    bool braced = parser->symbols.items[start].code_point == '{';
    rx_greed greed = read_modifier(parser, &counts, braced);
    bool possessive = greed == RX_POSSESSIVE;
    while (reader->repeat_past_flags && items->count > 0 &&
           items->items[items->count - 1]->is_marker) {
        items->count--;
    }
    const char *refusal = refusal_to_repeat(parser, start, items);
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
    repeat->greed = (greed == RX_LAZY) != parser->modes.swap_greed ? RX_LAZY : RX_GREEDY;
    repeat->greed = possessive ? RX_POSSESSIVE : repeat->greed;
    rx_node_adopt(parser->arena, repeat, *last);
    *last = repeat;
    rx_check_depth(parser, start, repeat->height);
    if (reader->max_count_product && braced && count_product(repeat) > reader->max_count_product) {
        rx_fail(parser, start, RX_CONSTRUCT_QUANTIFIER,
                rx_format(parser->arena,
                          "counts inside one another cannot multiply to more than %u",
                          reader->max_count_product));
    }
}

bool rx_at_quantifier(rx_parser *parser) {
    size_t start = parser->at;
    uint32_t first = rx_take(parser);
    bounds counts;
    bool found = first == '*' || first == '+' || first == '?' ||
                 (first == '{' && read_braces(parser, &counts));
    parser->at = start;
    return found;
}

bool rx_parse_quantifier(rx_parser *parser, rx_nodes *items) {
    size_t start = parser->at;
    uint32_t sign = rx_peek(parser);
    if (sign == '{' ? !has_slot(parser->reader, items)
                    : sign != '*' && sign != '+' && sign != '?') {
        return false;
    }
    bounds counts = {0, no_maximum, false};
    if (rx_eat(parser, '+')) {
        counts.min = 1;
    } else if (rx_eat(parser, '?')) {
        counts.max = 1;
    } else if (rx_eat(parser, '{')) {
        if (!read_braces(parser, &counts)) {
            if (parser->reader->plain_counts && is_too_large(parser->reader, counts)) {
                rx_fail(parser, start, RX_CONSTRUCT_BRACE, "this number is too large for a count");
                return true;
            }
            parser->at = start + !parser->reader->literal_braces;
            if (!parser->reader->literal_braces) {
                rx_fail(parser, start, RX_CONSTRUCT_BRACE, "this '{' starts no valid quantifier");
            }
            return !parser->reader->literal_braces;
        }
    } else {
        parser->at++;
    }
    repeat_last(parser, start, counts, items);
    return true;
}
