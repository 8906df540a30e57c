/* llama.cpp parses no regex. It respells the pattern piece by piece as a grammar, which another
 * parser then reads. This gives the tree of that grammar, or says which of the two steps fails. */
#include "regex/quirks/llama_grammar.h"

enum { LARGEST_COUNT = INT32_MAX };

/* One alternative so far. A quantifier takes the items from `operand` on. */
typedef struct {
    rx_nodes items;
    size_t operand;
    size_t run;              /* where the plain characters that are being read began */
    bool is_in_run;          /* the next one goes on with them */
    rx_syntax_error flaw;    /* of those characters; a count of zero takes it away with them */
    const char *split_fault; /* NULL, or why the last of them cannot be repeated */
    bool follows_bar;
} branch;

static const rx_node *read_choice(rx_translation *t);

static bool is_checked(const rx_translation *t) {
    return t->parser->reader->translation == RX_TRANSLATION_CHECKED;
}

/* What has no counterpart in a grammar. Without checks, `otherwise` says what comes of it. */
static void give_up(const rx_translation *t, size_t start, rx_construct construct,
                    const char *reason, const char *otherwise) {
    bool is_first = !t->parser->error.reason;
    rx_fail(t->parser, start, construct, is_checked(t) ? reason : otherwise);
    if (is_first && is_checked(t)) {
        t->parser->error.effect = RX_ERROR_DROPS;
    }
}

static rx_syntax_error flaw_at(const rx_parser *parser, size_t start, rx_construct construct,
                               const char *reason) {
    return (rx_syntax_error){construct, rx_span_from(parser, start), reason,
                             RX_ERROR_SPOILS_GRAMMAR};
}

static void keep_first(rx_syntax_error *kept, rx_syntax_error flaw) {
    *kept = kept->reason ? *kept : flaw;
}

/* A character or an escape. One that a grammar lacks is read as `_`, and noted in `flaw`. */
static rx_node *read_character(const rx_translation *t, bool in_class, rx_syntax_error *flaw) {
    rx_parser *parser = t->parser;
    size_t start = parser->at;
    if (rx_peek(parser) != '\\') {
        uint32_t character = rx_take(parser);
        if (!character) {
            keep_first(flaw, flaw_at(parser, start, RX_CONSTRUCT_LITERAL, "a NUL ends a grammar"));
        }
        return rx_character_node(parser, start, RX_CONSTRUCT_LITERAL, character);
    }
    bool is_last = rx_peek_at(parser, 1) == RX_END_OF_PATTERN;
    rx_node *node = rx_parse_escape(parser, in_class);
    if (!parser->error.reason || (is_last && !in_class && is_checked(t))) {
        return node;
    }
    parser->error = (rx_syntax_error){0};
    parser->at = start + 2 - is_last;
    const char *reason = is_last ? "the $ after this backslash is taken for the anchor"
                                 : "a grammar has no such escape";
    if (is_checked(t)) {
        give_up(t, start, RX_CONSTRUCT_ESCAPE, reason, NULL);
    }
    keep_first(flaw, flaw_at(parser, start, RX_CONSTRUCT_ESCAPE, reason));
    return rx_character_node(parser, start, RX_CONSTRUCT_ESCAPE, '_');
}

static rx_node *emittable(rx_parser *parser, rx_node *node) {
    node->set = rx_set_difference(parser->arena, node->set,
                                  rx_named_members(parser, "never-emitted", (rx_set){0}));
    return node;
}

/* `set`, with all the characters whose UTF-8 starts with the same byte as one of its own. */
static rx_set with_same_first_byte(rx_arena *arena, rx_set set) {
    rx_set all = set;
    for (uint32_t first = 0x80; first <= RX_LAST_CODE_POINT;) {
        uint32_t last = first | (first < 0x800 ? 0x3F : first < 0x10000 ? 0xFFF : 0x3FFFF);
        last = last < RX_LAST_CODE_POINT ? last : RX_LAST_CODE_POINT;
        uint32_t member = 0;
        if (rx_set_first_within(set, first, last, &member)) {
            all = rx_set_union(arena, all, rx_set_range(arena, first, last));
        }
        first = last + 1;
    }
    return all;
}

/* A negated class refuses a part of a character that could become one of those that it lists. */
static rx_node *class_of(rx_parser *parser, size_t start, rx_set listed, bool is_negated) {
    rx_node *node = rx_class_node(parser, start, RX_CONSTRUCT_CLASS, listed, is_negated);
    rx_set refused = is_negated ? with_same_first_byte(parser->arena, listed) : (rx_set){0};
    if (rx_set_overlaps(node->set, refused)) {
        node->refused_in_parts = rx_set_intersection(parser->arena, node->set, refused);
        node->set = rx_set_difference(parser->arena, node->set, refused);
        node->fault =
            "a character with the same first byte as one of these needs a token of its own";
        node->fault_help = "list what is allowed, in a class that is not negated";
    }
    return emittable(parser, node);
}

/* A class without members stands for no text, even if it is negated. */
static rx_node *read_class(rx_translation *t) {
    rx_parser *parser = t->parser;
    size_t start = parser->at++;
    bool is_negated = rx_eat(parser, '^');
    RX_VECTOR(rx_set) ranges = {0};
    bool is_empty = true;
    for (; !rx_at_end(parser) && rx_peek(parser) != ']'; is_empty = false) {
        uint32_t first = read_character(t, true, &t->flaw)->code_point;
        uint32_t last = first;
        if (rx_peek(parser) == '-' && rx_peek_at(parser, 1) != ']' &&
            rx_peek_at(parser, 1) != RX_END_OF_PATTERN) {
            parser->at++;
            last = read_character(t, true, &t->flaw)->code_point;
        }
        if (first <= last && first <= RX_LAST_CODE_POINT) {
            last = last < RX_LAST_CODE_POINT ? last : RX_LAST_CODE_POINT;
            RX_PUSH(parser->arena, ranges, rx_set_range(parser->arena, first, last));
        }
    }
    rx_set set = rx_set_union_all(parser->arena, ranges.items, ranges.count);
    if (!rx_eat(parser, ']')) {
        return rx_fail(parser, start, RX_CONSTRUCT_CLASS, "this class is not closed");
    }
    return is_empty ? rx_node_from(parser, start, RX_NODE_EMPTY, RX_CONSTRUCT_CLASS)
                    : class_of(parser, start, set, is_negated);
}

/* Parentheses count even inside a class. */
static void skip_group(rx_parser *parser) {
    for (size_t depth = 1; depth && !rx_at_end(parser);) {
        uint32_t character = rx_take(parser);
        depth += (size_t)(character == '(') - (character == ')');
        parser->at += character == '\\' && !rx_at_end(parser);
    }
}

/* NULL for a group that is left out. */
static const rx_node *read_group(rx_translation *t) {
    rx_parser *parser = t->parser;
    size_t start = parser->at;
    const rx_opener *opener = rx_take_opener(parser);
    if (opener && opener->kind == RX_OPEN_SKIP) {
        skip_group(parser);
        return NULL;
    }
    if (opener && opener->kind != RX_OPEN_PLAIN) {
        give_up(t, start, RX_CONSTRUCT_GROUP, "a grammar has no such group",
                "a ? that opens a group crashes the whole process");
    }
    rx_node *group = rx_node_from(parser, start, RX_NODE_GROUP, RX_CONSTRUCT_GROUP);
    group->group = opener ? RX_GROUP_PLAIN : RX_GROUP_CAPTURE;
    rx_check_depth(parser, start, ++parser->depth);
    rx_node_adopt(parser->arena, group, read_choice(t));
    parser->depth--;
    if (!rx_eat(parser, ')') && is_checked(t)) {
        rx_fail_on(parser, group->mark, RX_CONSTRUCT_GROUP, "this group is not closed");
    }
    group->span = rx_span_from(parser, start);
    return group;
}

/* As C's strtol, which stops at the first character that is no digit. False if there is none. */
static bool read_count(rx_text text, int64_t *count) {
    size_t at = rx_text_skip(text, 0, " \t\n\v\f\r");
    bool is_negative = at < text.length && text.data[at] == '-';
    size_t digits = at + (is_negative || (at < text.length && text.data[at] == '+'));
    at = digits;
    int64_t size = rx_take_digits(text, &at, 10, SIZE_MAX, UINT32_MAX);
    *count = is_negative ? -size : size;
    return at > digits && size <= LARGEST_COUNT;
}

static void read_counts(rx_translation *t, size_t start, rx_node *repeat) {
    rx_parser *parser = t->parser;
    rx_text text = {"", 0};
    bool is_valid = rx_take_until(parser, '}', &text);
    size_t comma = rx_text_find(text, ",");
    rx_text low = rx_text_slice(text, 0, comma);
    rx_text high = comma < text.length ? rx_text_slice(text, comma + 1, text.length) : text;
    int64_t min = 0;
    int64_t max = LARGEST_COUNT;
    bool is_range = comma < text.length;
    is_valid = is_valid && !(is_range && rx_text_contains(high, ",")) &&
               ((is_range && !low.length) || read_count(low, &min)) &&
               ((is_range && !high.length) || read_count(high, &max));
    if (!is_valid) {
        const char *reason = "these braces hold no valid count";
        give_up(t, start, RX_CONSTRUCT_BRACE, reason, reason);
    } else if (max && (min < 0 || max < 0)) {
        keep_first(&t->flaw, flaw_at(parser, start, RX_CONSTRUCT_BRACE, "a count is negative"));
    }
    repeat->braced = true;
    repeat->min = max > 0 && min > 0 ? (uint32_t)min : 0;
    repeat->max = max == LARGEST_COUNT || max < 0 ? RX_UNBOUNDED : (uint32_t)max;
}

static void end_run(rx_translation *t, branch *b) {
    keep_first(&t->flaw, b->flaw);
    b->flaw = (rx_syntax_error){0};
    b->is_in_run = false;
}

static bool is_character(const rx_node *node) {
    return node->kind == RX_NODE_SET && node->is_character;
}

/* What has a count of zero leaves no text behind, so a sign after it meets what came before. */
static void pass_over_absent(branch *b) {
    size_t count = b->items.count;
    while (b->items.count && rx_llama_is_absent(b->items.items[b->items.count - 1])) {
        b->items.count--;
    }
    if (b->items.count < count) {
        b->operand = b->items.count - (b->items.count > 0);
        while (b->operand > 0 && is_character(b->items.items[b->operand]) &&
               is_character(b->items.items[b->operand - 1])) {
            b->operand--;
        }
    }
}

static const rx_node *take_operand(rx_parser *parser, branch *b, rx_node *repeat) {
    rx_nodes taken = {0};
    rx_nodes_add(parser->arena, &taken,
                 (rx_nodes){b->items.items + b->operand, b->items.count - b->operand, 0});
    b->items.count = b->operand;
    const rx_node *first = taken.items[0];
    if (taken.count > 1) {
        repeat->fault = "after an escape or a quote, this repeats all the characters before it";
        return rx_node_of_list(parser->arena, RX_NODE_SEQUENCE,
                               (rx_span){first->span.start, repeat->span.start}, taken);
    }
    if (first->kind == RX_NODE_REPEAT && first->min > 0 && !repeat->braced) {
        repeat->fault = "this is read as a second quantifier";
    }
    return first;
}

/* NULL unless a grammar has nothing here that `repeat` could follow. */
static const char *why_unrepeatable(const branch *b, const rx_node *repeat) {
    const rx_node *last = b->items.count ? b->items.items[b->items.count - 1] : NULL;
    if (!last || (repeat->braced ? rx_llama_is_absent(last) : last->kind == RX_NODE_EMPTY)) {
        return "the grammar has nothing here to repeat";
    }
    return b->split_fault;
}

static void read_quantifier(rx_translation *t, branch *b) {
    rx_parser *parser = t->parser;
    size_t start = parser->at;
    uint32_t sign = rx_take(parser);
    rx_node *repeat = rx_node_from(parser, start, RX_NODE_REPEAT, RX_CONSTRUCT_QUANTIFIER);
    repeat->min = sign == '+';
    repeat->max = sign == '?' ? 1 : RX_UNBOUNDED;
    if (sign == '{') {
        read_counts(t, start, repeat);
    }
    repeat->span = repeat->mark = rx_span_from(parser, start);
    if (!b->items.count && !b->follows_bar) {
        rx_fail(parser, start, RX_CONSTRUCT_QUANTIFIER,
                is_checked(t) ? "there is nothing to repeat"
                              : "a quantifier with nothing to repeat crashes the whole process");
    }
    if (!repeat->max && b->operand == b->run) {
        b->flaw = (rx_syntax_error){0};
    }
    end_run(t, b);
    if (!repeat->braced) {
        pass_over_absent(b);
    }
    const char *obstacle = why_unrepeatable(b, repeat);
    if (obstacle) {
        keep_first(&t->flaw, flaw_at(parser, start, RX_CONSTRUCT_QUANTIFIER, obstacle));
    }
    b->split_fault = NULL;
    b->follows_bar |= !b->items.count;
    if (b->items.count && !parser->error.reason) {
        const rx_node *operand = take_operand(parser, b, repeat);
        repeat->span.start = operand->span.start;
        rx_node_adopt(parser->arena, repeat, operand);
        rx_llama_settle_repeat(t, repeat);
        RX_PUSH(parser->arena, b->items, repeat);
        rx_check_depth(parser, start, repeat->height);
    }
}

/* The last byte before a quantifier is set apart from the run, unless it ends an escape that the
 * translation knows as a whole. */
static void read_literal(rx_translation *t, branch *b) {
    rx_parser *parser = t->parser;
    size_t start = parser->at;
    if (!b->is_in_run) {
        end_run(t, b);
        b->run = b->items.count;
    }
    b->is_in_run = true;
    rx_node *node = read_character(t, false, &b->flaw);
    bool is_escape = parser->symbols.items[start].code_point == '\\';
    bool has_digits = is_escape && parser->at > start + 2;
    b->operand = is_escape || node->code_point == '"' ? b->run : b->items.count;
    b->split_fault = NULL;
    if (has_digits && !is_checked(t)) {
        b->split_fault = "only the last digit of the escape before this is repeated";
    } else if (!is_escape && node->code_point >= RX_FIRST_NON_ASCII) {
        b->split_fault = "only the last byte of the character before this is repeated";
    }
    RX_PUSH(parser->arena, b->items, emittable(parser, node));
}

static void read_item(rx_translation *t, branch *b) {
    rx_parser *parser = t->parser;
    size_t start = parser->at;
    uint32_t next = rx_peek(parser);
    if (next == '*' || next == '+' || next == '?' || next == '{') {
        read_quantifier(t, b);
    } else if (next == ']' || next == '}') {
        parser->at++;
        give_up(t, start, next == ']' ? RX_CONSTRUCT_CLASS : RX_CONSTRUCT_BRACE,
                "this closes nothing, and has no backslash",
                "a bracket or a brace that closes nothing makes it loop forever");
    } else if ((next == '^' || next == '$') && is_checked(t)) {
        parser->at++;
        give_up(t, start, RX_CONSTRUCT_ANCHOR, "only the outermost ^ and $ are supported", NULL);
    } else if (next == '.' || next == '[' || next == '(') {
        rx_syntax_error earlier = t->flaw;
        rx_syntax_error of_run = b->flaw;
        end_run(t, b);
        const rx_node *node = next == '('   ? read_group(t)
                              : next == '[' ? read_class(t)
                                            : emittable(parser, rx_dot_node(parser, parser->at++));
        if (node) {
            b->operand = b->items.count;
            b->split_fault = NULL;
            RX_PUSH(parser->arena, b->items, node);
        } else { /* a count of zero can still take the run away */
            t->flaw = earlier;
            b->flaw = of_run;
        }
    } else {
        read_literal(t, b);
    }
}

/* What follows a loop waits beside it, and lets the first bytes of its own characters through. */
static void admit_parts_of_next(rx_parser *parser, const rx_node **loop, const rx_node *next) {
    if ((*loop)->kind != RX_NODE_REPEAT || (*loop)->min || next->kind != RX_NODE_SET ||
        !(*loop)->children.items[0]->refused_in_parts.count) {
        return;
    }
    rx_arena *arena = parser->arena;
    rx_node *class = rx_arena_copy(arena, (*loop)->children.items[0], 1, sizeof *class);
    rx_set admitted =
        rx_set_intersection(arena, class->refused_in_parts, with_same_first_byte(arena, next->set));
    class->set = rx_set_union(arena, class->set, admitted);
    rx_node *widened = rx_arena_copy(arena, *loop, 1, sizeof **loop);
    widened->children = (rx_nodes){0};
    rx_node_adopt(arena, widened, class);
    *loop = widened;
}

static const rx_node *read_branch(rx_translation *t, bool follows_bar) {
    rx_parser *parser = t->parser;
    size_t start = parser->at;
    branch b = {.follows_bar = follows_bar};
    while (!rx_at_end(parser) && rx_peek(parser) != '|' && rx_peek(parser) != ')') {
        read_item(t, &b);
    }
    end_run(t, &b);
    for (size_t i = 1; !parser->error.reason && i < b.items.count; i++) {
        admit_parts_of_next(parser, &b.items.items[i - 1], b.items.items[i]);
    }
    return b.items.count == 1 ? b.items.items[0]
                              : rx_node_of_list(parser->arena, RX_NODE_SEQUENCE,
                                                rx_span_from(parser, start), b.items);
}

static const rx_node *read_choice(rx_translation *t) {
    rx_parser *parser = t->parser;
    size_t start = parser->at;
    const rx_node *first = read_branch(t, false);
    size_t bar = parser->at;
    if (!rx_eat(parser, '|')) {
        return first;
    }
    rx_node *choice = rx_node_from(parser, bar, RX_NODE_CHOICE, RX_CONSTRUCT_OTHER);
    rx_node_adopt(parser->arena, choice, first);
    do {
        rx_node_adopt(parser->arena, choice, read_branch(t, true));
    } while (rx_eat(parser, '|'));
    choice->span = rx_span_from(parser, start);
    return choice;
}

const rx_node *rx_llama_grammar_text(rx_parser *parser) {
    rx_translation t = {parser, {0}};
    const rx_node *root = read_choice(&t);
    /* Without checks, such a parenthesis ends the pattern. */
    if (is_checked(&t) && rx_eat(parser, ')')) {
        rx_fail(parser, parser->at - 1, RX_CONSTRUCT_GROUP, "this ')' closes no group");
    }
    rx_check_depth(parser, 0, root->height);
    keep_first(&parser->error, t.flaw);
    return root;
}
