/* Parses the body of a rule. */
#include "base/limits.h"
#include "grammar/lark/reader.h"

/* A definition puts a few expressions of its own around its body. */
enum { SPARE_HEIGHT = 8 };

rx_lark_node *rx_lark_new_node(rx_lark_reader *in, rx_lark_node_kind kind, rx_span span) {
    rx_lark_node *node = RX_NEW(in->scratch, rx_lark_node);
    *node = (rx_lark_node){.kind = kind, .span = span, .text = {"", 0}, .flags = {"", 0}};
    return node;
}

static rx_lark_node *parent_of(rx_lark_reader *in, rx_lark_node_kind kind, rx_lark_nodes children,
                               uint32_t start) {
    rx_lark_node *node = rx_lark_new_node(in, kind, rx_lark_span_from(in, start));
    node->children = children;
    for (size_t i = 0; i < children.count; i++) {
        const rx_lark_node *child = children.items[i];
        node->height = child->height < node->height ? node->height : child->height + 1;
        node->uses_parameter = node->uses_parameter || child->uses_parameter;
    }
    if (node->height + SPARE_HEIGHT > RX_MAX_GRAMMAR_HEIGHT) {
        rx_lark_give_up(in, node->span, "it is nested too deeply for rxcompat");
    }
    return node;
}

static rx_lark_node *list_of(rx_lark_reader *in, rx_lark_node_kind kind, rx_lark_nodes children,
                             uint32_t start) {
    return children.count == 1 ? children.items[0] : parent_of(in, kind, children, start);
}

static rx_lark_node *around(rx_lark_reader *in, rx_lark_node_kind kind, rx_lark_node *child,
                            uint32_t start) {
    rx_lark_nodes children = {0};
    RX_PUSH(in->scratch, children, child);
    return parent_of(in, kind, children, start);
}

static uint32_t here(const rx_lark_reader *in) {
    return rx_lark_peek(in, 0)->span.start;
}

static rx_span last_span(const rx_lark_reader *in) {
    return in->tokens.items[in->next - 1].span;
}

/* Takes `sign`, if the backend has what it stands for. */
static bool takes_if(rx_lark_reader *in, const char *sign, bool is_known, const char *what) {
    bool is_taken = rx_lark_takes(in, sign);
    if (is_taken && !is_known) {
        rx_lark_refuse(in, last_span(in), rx_format(in->arena, "it has no %s", what),
                       "say it with plain rules or one regex, or use another backend");
    }
    return is_taken;
}

static void enter(rx_lark_reader *in, uint32_t levels) {
    rx_lark_open(in);
    in->depth += levels;
    if (in->rules->max_depth && in->depth > in->rules->max_depth) {
        rx_lark_refuse(in, last_span(in),
                       rx_format(in->arena, "it takes no more than %u levels of nesting",
                                 (unsigned)in->rules->max_depth),
                       "move the inner part into a rule of its own");
    }
}

static void leave(rx_lark_reader *in, uint32_t levels) {
    in->open_count--;
    in->depth -= levels;
}

static void parse_range(rx_lark_reader *in, rx_lark_node *node) {
    const rx_lark_token *last = rx_lark_expect_kind(in, RX_LARK_STRING, "a string");
    node->kind = RX_LARK_RANGE;
    node->last = last->text;
    node->span.end = last->span.end;
    if (node->flags.length || last->flags.length) {
        rx_lark_refuse(in, node->span, "a range takes no flag", "write a class, as in /[a-z]/i");
    }
}

static void parse_template_use(rx_lark_reader *in, rx_lark_node *node) {
    if (in->rules->compiles_unused) {
        rx_lark_refuse(in, node->span, "it has no templates", "write out a rule for each use");
    }
    rx_lark_open(in);
    do {
        rx_lark_parse_value(in);
    } while (rx_lark_takes(in, ","));
    rx_lark_expect(in, "}");
    in->open_count--;
    node->kind = RX_LARK_UNMODELLED;
    node->fault = "it has no templates";
    node->fault_help = "write out a rule for each use";
}

static void parse_after_name(rx_lark_reader *in, rx_lark_node *node) {
    if (in->rules->name_marks == RX_LARK_MARKS_DROPPED) {
        node->text =
            rx_text_slice(node->text, rx_text_skip(node->text, 0, "?!"), node->text.length);
    }
    if (rx_lark_sees(in, 0, "{") && !rx_lark_sees(in, 1, ",") &&
        rx_lark_peek(in, 1)->kind != RX_LARK_NUMBER) {
        in->next++;
        parse_template_use(in, node);
    } else if (takes_if(in, "::", in->rules->takes_parameters, "rules with a parameter")) {
        node->has_argument = true;
        node->uses_parameter = rx_lark_parse_argument(in);
    }
}

static void parse_nested(rx_lark_reader *in, rx_lark_node *node) {
    enter(in, in->rules->depth_of_nested);
    rx_lark_expect(in, "{");
    node->nested = in->parse_nested(in, node->span);
    rx_lark_expect(in, "}");
    leave(in, in->rules->depth_of_nested);
}

static rx_lark_node_kind kind_of_value(rx_lark_reader *in) {
    switch (rx_lark_peek(in, 0)->kind) {
    case RX_LARK_STRING:
        return RX_LARK_TEXT;
    case RX_LARK_PATTERN:
        return RX_LARK_REGEX;
    case RX_LARK_WORD:
        return RX_LARK_NAME;
    case RX_LARK_SPECIAL:
        return RX_LARK_TOKEN;
    case RX_LARK_AT_NAME:
        return RX_LARK_OTHER_GRAMMAR;
    default:
        break;
    }
    if (rx_lark_sees(in, 0, "%json")) {
        return RX_LARK_SCHEMA;
    }
    if (rx_lark_sees(in, 0, "%regex")) {
        return RX_LARK_SUBSTRINGS;
    }
    if (rx_lark_sees(in, 0, "?") || rx_lark_sees(in, 0, "*") || rx_lark_sees(in, 0, "+")) {
        rx_lark_refuse(in, rx_lark_peek(in, 0)->span, "this quantifier has nothing to repeat",
                       "to repeat what has a quantifier, put it in parentheses");
    }
    if (!rx_lark_sees(in, 0, "%lark")) {
        rx_lark_expected(in, "a name, a string, a regex or a group");
    }
    return RX_LARK_NESTED;
}

rx_lark_node *rx_lark_parse_value(rx_lark_reader *in) {
    const rx_lark_token *token = rx_lark_peek(in, 0);
    if (token->kind == RX_LARK_WORD && in->rules->splits_words && rx_text_is(token->text, "_")) {
        rx_lark_expected(in, "a name");
    }
    rx_lark_node *node = rx_lark_new_node(in, kind_of_value(in), token->span);
    node->text = token->text;
    node->flags = token->flags;
    node->json = token->json;
    in->next++;
    if (node->kind == RX_LARK_TEXT && rx_lark_takes(in, "..")) {
        parse_range(in, node);
    } else if (node->kind == RX_LARK_NAME) {
        parse_after_name(in, node);
    } else if (node->kind == RX_LARK_NESTED) {
        parse_nested(in, node);
    } else if (node->kind == RX_LARK_SUBSTRINGS && rx_lark_substrings_shape_fault(node->json)) {
        rx_lark_refuse(in, node->span, rx_lark_substrings_shape_fault(node->json),
                       "write a regex between slashes; %regex is only for substrings");
    }
    return node;
}

static rx_lark_node *repeat_of(rx_lark_reader *in, rx_lark_node *body, int64_t min, int64_t max,
                               uint32_t start) {
    rx_lark_node *repeat = around(in, RX_LARK_REPEAT, body, start);
    repeat->min = min;
    repeat->max = max;
    return repeat;
}

static rx_lark_node *parse_atom(rx_lark_reader *in) {
    uint32_t start = here(in);
    bool is_optional = rx_lark_takes(in, "[");
    if (!is_optional && !rx_lark_takes(in, "(")) {
        return rx_lark_parse_value(in);
    }
    enter(in, 1);
    rx_lark_node *inner = rx_lark_parse_choice(in, true);
    rx_lark_expect(in, is_optional ? "]" : ")");
    leave(in, 1);
    return is_optional ? repeat_of(in, inner, 0, 1, start) : inner;
}

static int64_t parse_count(rx_lark_reader *in) {
    return rx_lark_expect_integer(in, INT32_MIN, INT32_MAX);
}

static rx_lark_node *parse_braces(rx_lark_reader *in, rx_lark_node *body, uint32_t start) {
    uint32_t brace = last_span(in).start;
    int64_t min = rx_lark_sees(in, 0, ",") ? 0 : parse_count(in);
    int64_t max = !rx_lark_takes(in, ",")    ? min
                  : rx_lark_sees(in, 0, "}") ? RX_UNBOUNDED
                                             : parse_count(in);
    rx_lark_expect(in, "}");
    if (!max && !in->rules->takes_zero_in_braces) {
        rx_lark_refuse(in, rx_lark_span_from(in, brace), "it takes no upper count of 0",
                       "leave out what must not occur");
    }
    return repeat_of(in, body, min, max, start);
}

static rx_lark_node *parse_item(rx_lark_reader *in) {
    /* The mark of a definition, which some repeat where they use the name. */
    in->next += in->is_meant && (rx_lark_sees(in, 0, "!") || rx_lark_sees(in, 0, "?")) &&
                rx_lark_peek(in, 1)->kind == RX_LARK_WORD;
    uint32_t start = here(in);
    bool is_negated = takes_if(in, "~", in->rules->takes_set_operators, "complement");
    rx_lark_node *item = parse_atom(in);
    item = is_negated ? around(in, RX_LARK_NOT, item, start) : item;
    if (rx_lark_takes(in, "?")) {
        return repeat_of(in, item, 0, 1, start);
    }
    if (rx_lark_takes(in, "*")) {
        return repeat_of(in, item, 0, RX_UNBOUNDED, start);
    }
    if (rx_lark_takes(in, "+")) {
        return repeat_of(in, item, 1, RX_UNBOUNDED, start);
    }
    if (rx_lark_peek(in, 1)->kind == RX_LARK_NUMBER && rx_lark_takes(in, "~")) {
        int64_t min = parse_count(in);
        int64_t max = rx_lark_takes(in, "..") ? parse_count(in) : min;
        return repeat_of(in, item, min, max, start);
    }
    return rx_lark_takes(in, "{") ? parse_braces(in, item, start) : item;
}

static size_t newlines_ahead(const rx_lark_reader *in) {
    size_t count = 0;
    while (rx_lark_peek(in, count)->kind == RX_LARK_NEWLINE) {
        count++;
    }
    return count;
}

static bool ends_sequence(rx_lark_reader *in, bool is_grouped) {
    if (is_grouped && in->rules->line_breaks == RX_LARK_LINES_FREE) {
        in->next += newlines_ahead(in);
    }
    const rx_lark_token *token = rx_lark_peek(in, 0);
    if (!is_grouped && in->rules->line_breaks == RX_LARK_LINES_STRICT && in->open_count &&
        rx_lark_sees(in, 0, "}")) {
        rx_lark_refuse(in, token->span, "the last rule within %lark does not end its line",
                       "put a line break before this brace");
    }
    return token->kind == RX_LARK_END || token->kind == RX_LARK_NEWLINE ||
           (token->kind == RX_LARK_SIGN && rx_byte_is_among(token->text.data[0], "|)]}&-")) ||
           rx_lark_sees(in, 0, "%if");
}

static rx_lark_node *parse_sequence(rx_lark_reader *in, bool is_grouped) {
    uint32_t start = here(in);
    rx_lark_nodes items = {0};
    while (!ends_sequence(in, is_grouped)) {
        const rx_lark_token *token = rx_lark_peek(in, 0);
        if (items.count && token->kind == RX_LARK_WORD && token->text.data[0] == '?') {
            rx_lark_node *before = items.items[items.count - 1];
            before->fault = "it takes the ? after this for a part of the next name";
            before->fault_help = "put a space after the ?";
        }
        rx_lark_node *item = parse_item(in);
        RX_PUSH(in->scratch, items, item);
    }
    return list_of(in, RX_LARK_SEQUENCE, items, start);
}

static rx_lark_node *parse_alternative(rx_lark_reader *in, bool is_grouped) {
    uint32_t start = here(in);
    rx_lark_nodes parts = {0};
    do {
        rx_lark_node *part = parse_sequence(in, is_grouped);
        RX_PUSH(in->scratch, parts, part);
    } while (takes_if(in, "&", in->rules->takes_set_operators, "intersection"));
    rx_lark_node *node = list_of(in, RX_LARK_AND, parts, start);
    if (rx_lark_takes(in, "->")) {
        rx_text alias = rx_lark_peek(in, 0)->text;
        if (in->rules->splits_words &&
            (rx_lark_is_terminal_name(alias) || rx_text_is(alias, "_"))) {
            rx_lark_expected(in, "an alias in lower case");
        }
        rx_lark_expect_kind(in, RX_LARK_WORD, "an alias");
    }
    if (takes_if(in, "%if", in->rules->takes_parameters, "conditions") &&
        rx_lark_parse_condition(in)) {
        node = around(in, RX_LARK_CONDITION, node, start);
        node->uses_parameter = true;
    }
    return node;
}

static bool takes_bar(rx_lark_reader *in, bool is_grouped) {
    size_t newlines = newlines_ahead(in);
    bool is_strict = in->rules->line_breaks == RX_LARK_LINES_STRICT;
    bool is_bar = rx_lark_sees(in, newlines, "|");
    if (is_bar && is_strict && newlines > 1) {
        rx_lark_refuse(in, rx_lark_peek(in, newlines)->span,
                       "a line of only a comment or spaces has ended the rule before this",
                       "remove that line, or move its comment behind an alternative");
    }
    bool closes = rx_lark_sees(in, newlines, ")") || rx_lark_sees(in, newlines, "]");
    if (is_bar || (is_grouped && closes && !is_strict)) {
        in->next += newlines + is_bar;
    }
    return is_bar;
}

rx_lark_node *rx_lark_parse_choice(rx_lark_reader *in, bool is_grouped) {
    uint32_t start = here(in);
    rx_lark_nodes alternatives = {0};
    do {
        rx_lark_node *alternative = parse_alternative(in, is_grouped);
        RX_PUSH(in->scratch, alternatives, alternative);
    } while (takes_bar(in, is_grouped));
    return list_of(in, RX_LARK_CHOICE, alternatives, start);
}
