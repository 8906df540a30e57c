/* A backend that rewrites GBNF as Lark refuses what that Lark cannot say, and lexes the rest. */
#include "grammar/bnf/parser.h"
#include "grammar/components.h"

#define HEX_DIGITS RX_DIGITS "abcdefABCDEF"
#define LOWER_CASE "abcdefghijklmnopqrstuvwxyz"
#define LOST_ZEROS "the rewriting as Lark drops the leading zeros of \\u and \\U"
#define LOST_ZEROS_HELP "write the character itself"

enum { DELETE = 0x7F, UNIT_DIGITS = 4, WIDE_DIGITS = 8 };

/* A leaf as it stands in the Lark. */
typedef struct {
    rx_bnf_bytes text;
    bool lost_zeros;
    bool is_broken; /* too few digits follow such an escape */
} respelling;

static bool has_digits_at(rx_text text, size_t at, size_t count) {
    return rx_text_skip(text, at, HEX_DIGITS) - at >= count;
}

static respelling respell(rx_bnf_parser *p, rx_text written, bool is_class) {
    respelling r = {0};
    for (size_t at = 0; at < written.length;) {
        char byte = written.data[at++];
        if (is_class && byte == '[' && at > 1) {
            RX_PUSH(p->arena, r.text, '\\');
        }
        RX_PUSH(p->arena, r.text, byte);
        if (byte != '\\') {
            continue;
        }
        char letter = written.data[at++];
        RX_PUSH(p->arena, r.text, letter);
        size_t digits = letter == 'u' ? UNIT_DIGITS : letter == 'U' ? WIDE_DIGITS : 0;
        size_t kept = rx_text_skip(rx_text_slice(written, 0, at + digits), at, "0");
        r.lost_zeros = r.lost_zeros || kept > at;
        r.is_broken = r.is_broken || !has_digits_at(written, kept, digits);
        at = kept;
    }
    return r;
}

static void check_string(rx_bnf_parser *p, size_t start) {
    for (size_t at = start; at < p->at; at++) {
        uint8_t byte = (uint8_t)p->text.data[at];
        rx_grammar_error error = {rx_bnf_place(p, at, at + 1 + (byte == '\\')), NULL, NULL};
        if (byte < ' ' || byte == DELETE) {
            error.reason = "it is rewritten as Lark, whose strings hold no raw control character";
            error.help = "write \\n, \\r or \\t, or a class such as [\\x1B]";
        } else if (byte == '\\' && !rx_byte_is_among(p->text.data[++at], p->rules->lark_escapes)) {
            error.reason = "it is rewritten as Lark, whose strings have no such escape";
            error.help = p->text.data[at] == 'x' ? "put it in a class, as in [\\x1B]"
                                                 : "write the character itself";
        }
        if (error.reason) {
            rx_bnf_refuse_late(p, false, error);
            return;
        }
    }
}

rx_expression *rx_bnf_string_as_lark(rx_bnf_parser *p, rx_expression *string, size_t start) {
    check_string(p, start);
    respelling r = respell(p, rx_text_slice(p->text, start, p->at), false);
    if (r.is_broken) {
        rx_bnf_refuse_late(p, false,
                           (rx_grammar_error){string->place, LOST_ZEROS, LOST_ZEROS_HELP});
        return string;
    }
    if (r.lost_zeros) {
        rx_bnf_rules plain = *p->rules;
        plain.becomes_lark = false;
        rx_bnf_parser again = {
            .arena = p->arena, .text = {r.text.items, r.text.count}, .rules = &plain};
        /* This cannot refuse, as every escape is whole. */
        rx_expression *read = rx_bnf_string(&again);
        string->kind = read->kind;
        string->text = read->text;
        string->fault = LOST_ZEROS ", which then take the digits that follow";
        string->fault_help = LOST_ZEROS_HELP;
    }
    if (string->kind == RX_EXPRESSION_UNKNOWN) {
        rx_bnf_refuse_late(p, false,
                           (rx_grammar_error){string->place, string->fault, LOST_ZEROS_HELP});
    }
    return string;
}

rx_expression *rx_bnf_class_as_lark(rx_bnf_parser *p, rx_expression *class, size_t start) {
    rx_text written = rx_text_slice(p->text, start, p->at);
    respelling r = respell(p, written, true);
    if (r.is_broken || RX_TEXT_IS_ANY(written, "[]", "[^]")) {
        rx_bnf_refuse_late(p, true,
                           r.is_broken
                               ? (rx_grammar_error){class->place, LOST_ZEROS,
                                                    "write \\xNN, or the character itself"}
                               : (rx_grammar_error){class->place,
                                                    "it becomes a regex, where no class is empty",
                                                    "write (. | \"\\n\") for any character"});
        return class;
    }
    bool has_operator = rx_text_contains(written, "&&") || rx_text_contains(written, "--") ||
                        rx_text_contains(written, "~~");
    bool may_be_no_character = rx_text_contains(written, "\\ud") ||
                               rx_text_contains(written, "\\uD") ||
                               rx_text_contains(written, "\\U");
    if (!r.lost_zeros && !has_operator && !may_be_no_character) {
        return class;
    }
    /* The reader of regexes now judges its ranges. */
    while (p->late.count &&
           p->late.items[p->late.count - 1].error.place.span.start > class->place.span.start) {
        p->late.count--;
    }
    class->kind = RX_EXPRESSION_REGEX;
    class->text = (rx_text){r.text.items, r.text.count};
    class->context = RX_CONTEXT_TERMINAL;
    class->is_implied = true;
    if (r.lost_zeros) {
        class->fault = LOST_ZEROS ", which then take the digits that follow";
        class->fault_help = "write \\xNN, or the character itself";
    } else if (has_operator) {
        class->fault = "it becomes a regex, where &&, -- and ~~ in a class are operators";
        class->fault_help = "write one of the two as \\xNN";
    }
    return class;
}

/* Only a choice, and a list that is repeated, keep their parentheses. */
static void check_shape(rx_bnf_parser *p, const rx_expression *item, uint32_t depth) {
    if (p->rules->max_nesting && depth > p->rules->max_nesting) {
        const char *reason =
            rx_format(p->arena, "it is rewritten as Lark, where groups nest at most %u deep",
                      p->rules->max_nesting);
        rx_bnf_stop(p, RX_GRAMMAR_REFUSED,
                    (rx_grammar_error){item->place, reason, "move the inner part into a rule"});
    }
    if (item->kind == RX_EXPRESSION_REPEAT && !item->max) {
        rx_bnf_stop(p, RX_GRAMMAR_REFUSED,
                    (rx_grammar_error){item->place,
                                       "it is rewritten as Lark, where a maximum cannot be 0",
                                       "leave this out"});
    }
    for (size_t i = 0; i < item->children.count; i++) {
        const rx_expression *child = item->children.items[i];
        bool is_repeated = item->kind == RX_EXPRESSION_REPEAT;
        if (is_repeated && child->kind == RX_EXPRESSION_REPEAT) {
            rx_bnf_stop(p, RX_GRAMMAR_REFUSED,
                        (rx_grammar_error){item->place,
                                           "the rewriting as Lark drops these parentheses, and "
                                           "one repeat cannot follow another",
                                           "move the inner repeat into a rule"});
        }
        bool is_choice = child->kind == RX_EXPRESSION_CHOICE;
        bool is_list = is_choice || child->kind == RX_EXPRESSION_SEQUENCE;
        check_shape(p, child, depth + is_choice + (is_repeated && is_list));
    }
}

/* Every rule but the start that leads to no recursion and not to the start. */
static void mark_terminals(rx_bnf_parser *p) {
    rx_grammar *grammar = &p->reading.grammar;
    rx_components components = rx_rule_components(p->arena, grammar);
    rx_expressions references = {0};
    for (size_t i = 0; i < grammar->rules.count; i++) {
        uint32_t index = components.order[i];
        rx_grammar_rule *rule = &grammar->rules.items[index];
        references.count = 0;
        rx_expression_list(p->arena, rule->body, RX_EXPRESSION_RULE, &references);
        bool is_terminal = index != grammar->start;
        for (size_t k = 0; k < references.count; k++) {
            is_terminal =
                is_terminal && grammar->rules.items[references.items[k]->rule].is_terminal;
        }
        rule->is_terminal = is_terminal;
    }
}

/* someName and some-name become some_name, or for a terminal SOME_NAME. */
static rx_text lark_name(rx_arena *arena, const rx_grammar_rule *rule) {
    rx_bnf_bytes name = {0};
    for (size_t i = 0; i < rule->name.length; i++) {
        char byte = rule->name.data[i];
        bool is_lower = rx_byte_is_among(byte, LOWER_CASE);
        bool is_upper = !is_lower && rx_byte_is_among(byte, RX_BNF_LETTERS);
        if (is_upper && i && rx_byte_is_among(rule->name.data[i - 1], LOWER_CASE)) {
            RX_PUSH(arena, name, '_');
        }
        bool changes_case = rule->is_terminal ? is_lower : is_upper;
        RX_PUSH(arena, name, (char)(byte == '-' ? '_' : changes_case ? byte ^ ('a' - 'A') : byte));
    }
    return (rx_text){name.items, name.count};
}

/* Rules are renamed in turn, the start first, and each new name must be free by then. */
static void rename_rule(rx_bnf_parser *p, rx_text_map *holders, rx_grammar_rule *rule,
                        rx_text name) {
    const rx_grammar_rule *holder = rx_text_map_get(holders, name);
    const char *fault = NULL;
    if (holder && holder != rule) {
        fault = rx_format(p->arena, "which clashes with the rule %.*s", RX_TEXT_ARGS(holder->name));
    } else if (!rx_byte_is_among(rx_byte_at(name, rx_byte_at(name, 0) == '_'), RX_BNF_LETTERS)) {
        fault = "which does not start with a letter";
    }
    if (fault) {
        const char *reason = rx_format(p->arena, "the rewriting as Lark names this %.*s, %s",
                                       RX_TEXT_ARGS(name), fault);
        rx_bnf_stop(p, RX_GRAMMAR_REFUSED, (rx_grammar_error){rule->place, reason, "rename it"});
    }
    rx_text_map_put(p->arena, holders, rule->name, NULL);
    rx_text_map_put(p->arena, holders, name, rule);
}

static void check_names(rx_bnf_parser *p) {
    rx_grammar *grammar = &p->reading.grammar;
    rx_text_map holders = {0};
    for (size_t i = 0; i < grammar->rules.count; i++) {
        rx_text_map_put(p->arena, &holders, grammar->rules.items[i].name, &grammar->rules.items[i]);
    }
    rename_rule(p, &holders, &grammar->rules.items[grammar->start], rx_text_of("start"));
    for (size_t i = 0; i < grammar->rules.count; i++) {
        rx_grammar_rule *rule = &grammar->rules.items[i];
        if (i != grammar->start && rx_bnf_is_kept(grammar, i)) {
            rename_rule(p, &holders, rule, lark_name(p->arena, rule));
        }
    }
}

void rx_bnf_rules_as_lark(rx_bnf_parser *p) {
    rx_grammar *grammar = &p->reading.grammar;
    mark_terminals(p);
    check_names(p);
    for (size_t i = 0; i < grammar->rules.count; i++) {
        if (rx_bnf_is_kept(grammar, i)) {
            check_shape(p, grammar->rules.items[i].body, 0);
        }
    }
    grammar->has_greedy_lexer = true;
    grammar->lexer_help = "each rule without recursion, other than root, is matched as one greedy "
                          "piece: move the two parts into one such rule, or keep what follows "
                          "out of the first";
}
