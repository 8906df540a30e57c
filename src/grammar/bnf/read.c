/* Parses the rules of EBNF and GBNF, and links their names. */
#include "base/limits.h"
#include "dialect/grammar_rules.h"
#include "dialect/profile.h"
#include "grammar/bnf/parser.h"
#include "grammar/readers.h"

static const char *const all_macros[] = {"TagDispatch",      "Token", "ExcludeToken",
                                         "TokenTagDispatch", "Regex", "Substring"};

static const rx_bnf_rules meant_rules = {
    .name_marks = "-_.",
    .leading_digits = true,
    .redefinitions = true,
    .free_line_breaks = true,
    .empty_branches = true,
    .escapes = "'\"?\\/[]-abfnrtv0exuU",
    .class_escapes = "^$.*+(){}|",
    .raw_line_breaks = true,
    .has_dot = true,
    .tokens = RX_BNF_TOKEN_LISTS,
    .stacked_repeats = true,
    .minus_one_count = true,
    .lookaheads = true,
    .attributes = true,
    .macros = {.items = (const char **)all_macros, .count = sizeof all_macros / sizeof *all_macros},
};

static rx_expression *take_choice(rx_bnf_parser *p);

/* Whether a name and ::= stand at `at`. */
static bool starts_rule(const rx_bnf_parser *p, size_t at) {
    size_t length = rx_bnf_name_at(p, at).length;
    size_t sign =
        rx_bnf_after_space(p, rx_bnf_attributes_at(p, at + length).end, p->rules->free_line_breaks);
    return length && rx_bnf_has_at(p, sign, "::=");
}

/* Backends differ on whether a.b is one name, and on whether Token is a macro. For what was meant,
 * the definitions decide. */
static void list_heads(rx_bnf_parser *p) {
    for (size_t at = 0; at < p->text.length; at = rx_text_skip_to(p->text, at, RX_BNF_LINE_ENDS)) {
        at = rx_bnf_after_space(p, at, true);
        if (starts_rule(p, at)) {
            rx_text_map_put(&p->scratch, &p->heads, rx_bnf_name_at(p, at), p);
        }
    }
}

static rx_text name_here(const rx_bnf_parser *p) {
    rx_text name = rx_bnf_name_at(p, p->at);
    if (!p->backend && !rx_text_map_get(&p->heads, name)) {
        name.length = rx_text_skip_to(name, 0, ".");
    }
    return name;
}

static void take_name(rx_bnf_parser *p, rx_text name) {
    if (rx_bnf_is_listed(name, p->rules->reserved_names)) {
        rx_bnf_refuse(p, p->at, p->at + name.length, "this word cannot name a rule",
                      "rename the rule, or put text in double quotes");
    }
    p->at += name.length;
    if (p->rules->max_count_product) {
        p->rules_made += rx_text_map_put(&p->scratch, &p->seen, name, p);
    }
}

/* For a character that starts nothing. */
__attribute__((noreturn)) static void refuse_stray(rx_bnf_parser *p, const char *otherwise) {
    static const struct {
        const char *marks, *reason, *help;
    } strays[] = {
        {"'", "a string cannot stand in single quotes", "use double quotes"},
        {"_", "a name cannot hold _", "write - in its place"},
        {"/", "a slash starts neither a regex nor a comment",
         "write classes and repeats, or # for a comment"},
        {";", "a rule does not end with a semicolon", "leave it out"},
        {",", "no comma stands between items", "leave it out"},
        {")", "this closes no group", NULL},
        {"*+?{", "nothing stands before this repeat", NULL},
        {"<!", "it has no tokens or names in angle brackets", "put text in double quotes"},
        {"|", "the rule has ended with the line before",
         "end that line with the |, or put the alternatives in parentheses"},
        {RX_DIGITS, "a name cannot start with a digit", "rename it, or put text in double quotes"},
    };
    if (rx_bnf_has_at(p, p->at, "::=")) {
        rx_bnf_refuse(p, p->at, p->at + strlen("::="), "::= stands within a rule",
                      "start each rule on a new line, and finish the one before; \"\" is empty");
    }
    for (size_t i = 0; i < sizeof strays / sizeof *strays; i++) {
        if (rx_byte_is_among(rx_bnf_peek(p), strays[i].marks)) {
            rx_bnf_refuse_here(p, strays[i].reason, strays[i].help);
        }
    }
    rx_bnf_refuse_here(p, otherwise, NULL);
}

static void close_group(rx_bnf_parser *p, size_t start) {
    if (p->at == p->text.length || starts_rule(p, p->at) || rx_bnf_has_at(p, p->at, "::=")) {
        rx_bnf_refuse(p, start, start + 1, "this group is not closed", NULL);
    }
    if (!rx_bnf_take(p, ")")) {
        refuse_stray(p, "this cannot stand in a group");
    }
}

static rx_expression *take_group(rx_bnf_parser *p) {
    size_t start = p->at;
    rx_bnf_enter(p);
    p->rules_made++;
    p->at = rx_bnf_after_space(p, start + 1, true);
    rx_expression *group =
        rx_bnf_peek(p) == ')' && !p->rules->empty_branches
            ? rx_expression_of_text(p->arena, (rx_text){0}, rx_bnf_place(p, start, p->at + 1))
            : take_choice(p);
    close_group(p, start);
    p->depth--;
    group->place = rx_bnf_place(p, start, p->at);
    return group;
}

static bool starts_lookahead(const rx_bnf_parser *p) {
    return p->rules->lookaheads && rx_bnf_has_at(p, p->at, "(=");
}

/* NULL if none starts here. */
static rx_expression *take_item(rx_bnf_parser *p) {
    char first = rx_bnf_peek(p);
    if (first == '"' || first == '[') {
        return first == '"' ? rx_bnf_string(p) : rx_bnf_class(p);
    }
    if (first == '(') {
        return starts_lookahead(p) ? NULL : take_group(p);
    }
    if ((first == '<' || first == '!') && p->rules->tokens != RX_BNF_NO_TOKENS) {
        return rx_bnf_token(p);
    }
    if (p->rules->free_line_breaks && starts_rule(p, p->at)) {
        return NULL;
    }
    rx_text name = name_here(p);
    if (!name.length) {
        return first == '.' && p->rules->has_dot ? rx_bnf_dot(p) : NULL;
    }
    if (rx_bnf_is_listed(name, p->rules->macros) && !rx_text_map_get(&p->heads, name)) {
        return rx_bnf_macro(p, name);
    }
    rx_expression *reference = rx_expression_new(p->arena, RX_EXPRESSION_RULE,
                                                 rx_bnf_place(p, p->at, p->at + name.length));
    reference->text = name;
    take_name(p, name);
    return reference;
}

static rx_expression *take_sequence(rx_bnf_parser *p) {
    size_t first = p->at;
    rx_expressions items = {0};
    for (;;) {
        size_t start = p->at;
        uint64_t before = p->rules_made;
        rx_expression *item = take_item(p);
        if (!item) {
            break;
        }
        uint64_t size = item->kind == RX_EXPRESSION_CHOICE ? p->rules_made - before : 1;
        item = rx_bnf_repeats(p, item, start, size);
        RX_PUSH(&p->scratch, items, item);
    }
    if (!items.count && !p->rules->empty_branches) {
        if (p->at < p->text.length && !rx_byte_is_among(rx_bnf_peek(p), "|)(") &&
            !starts_rule(p, p->at)) {
            refuse_stray(p, "this starts no string, class, name or group");
        }
        rx_bnf_refuse(p, p->item_end - 1, p->item_end, "an empty alternative follows this",
                      "write \"\" for the empty text");
    }
    rx_expression *sequence =
        rx_expression_new(&p->scratch, RX_EXPRESSION_SEQUENCE,
                          rx_bnf_place(p, items.count ? first : p->item_end, p->item_end));
    sequence->children = items;
    return sequence;
}

static rx_expression *take_choice(rx_bnf_parser *p) {
    size_t start = p->at;
    rx_expressions branches = {0};
    do {
        p->at = rx_bnf_after_space(p, p->at, true);
        rx_expression *branch = take_sequence(p);
        RX_PUSH(&p->scratch, branches, branch);
    } while (rx_bnf_take(p, "|"));
    rx_expression *choice =
        rx_expression_new(&p->scratch, RX_EXPRESSION_CHOICE, rx_bnf_place(p, start, p->item_end));
    choice->children = branches;
    return choice;
}

static bool only_wraps(const rx_expression *expression) {
    return expression->children.count == 1 &&
           (expression->kind == RX_EXPRESSION_CHOICE || expression->kind == RX_EXPRESSION_SEQUENCE);
}

static void limit_height(rx_bnf_parser *p, const rx_expression *expression, uint32_t above) {
    if (above >= RX_MAX_GRAMMAR_HEIGHT) {
        rx_bnf_stop(
            p, RX_GRAMMAR_UNREAD,
            (rx_grammar_error){expression->place, "it nests deeper than rxcompat reads", NULL});
    }
    for (size_t i = 0; i < expression->children.count; i++) {
        limit_height(p, expression->children.items[i], above + !only_wraps(expression));
    }
}

/* The groups that are left move out of the scratch. */
static rx_expression *ungrouped(rx_arena *arena, rx_expression *expression) {
    while (only_wraps(expression)) {
        expression = expression->children.items[0];
    }
    if (expression->kind == RX_EXPRESSION_CHOICE || expression->kind == RX_EXPRESSION_SEQUENCE) {
        expression = rx_arena_copy(arena, expression, 1, sizeof *expression);
        rx_expressions *children = &expression->children;
        children->items =
            rx_arena_copy(arena, children->items, children->count, sizeof(rx_expression *));
        children->capacity = children->count;
    }
    if (expression->kind == RX_EXPRESSION_SEQUENCE && !expression->children.count) {
        expression->kind = RX_EXPRESSION_TEXT;
    }
    for (size_t i = 0; i < expression->children.count; i++) {
        expression->children.items[i] = ungrouped(arena, expression->children.items[i]);
    }
    return expression;
}

/* It tells the backend what follows a rule, to speed up its masks, and changes no text. */
static void take_lookahead(rx_bnf_parser *p) {
    size_t start = p->at;
    rx_bnf_take(p, "(=");
    rx_expression *ahead = take_choice(p);
    close_group(p, start);
    limit_height(p, ahead, 0);
    ahead = ungrouped(&p->scratch, ahead);
    bool is_call = ahead->kind == RX_EXPRESSION_REGEX ||
                   (ahead->kind == RX_EXPRESSION_UNKNOWN &&
                    RX_TEXT_IS_ANY(ahead->text, "TagDispatch", "Regex", "Substring"));
    bool is_empty = ahead->kind == RX_EXPRESSION_TEXT && !ahead->text.length;
    if (p->backend && (ahead->kind == RX_EXPRESSION_CHOICE || is_call || is_empty)) {
        rx_bnf_refuse(p, start, p->at, "a look-ahead cannot be a choice, a macro or empty",
                      "move what it holds into a rule, or leave it out");
    }
    rx_expression_list(p->arena, ahead, RX_EXPRESSION_RULE, &p->unlisted);
    rx_bnf_skip_space(p);
}

static void end_rule(rx_bnf_parser *p) {
    if (p->at == p->text.length || rx_byte_is_among(rx_bnf_peek(p), RX_BNF_LINE_ENDS)) {
        return;
    }
    if (!p->rules->free_line_breaks || !starts_rule(p, p->at)) {
        refuse_stray(p, "this starts no string, class, name or group");
    }
    if (rx_text_skip_to(p->text, p->item_end, RX_BNF_LINE_ENDS) > p->at) {
        rx_bnf_refuse(p, p->at, p->at + rx_bnf_name_at(p, p->at).length,
                      "a rule must start on a new line", NULL);
    }
}

static void take_sign(rx_bnf_parser *p, size_t start) {
    size_t end = p->at;
    rx_bnf_skip_space(p);
    if (rx_bnf_take(p, "::=")) {
        return;
    }
    if (p->at == end && rx_bnf_peek(p) == '_') {
        refuse_stray(p, NULL);
    }
    bool may_go_on = p->reading.grammar.rules.count && !rx_byte_is_among(rx_bnf_peek(p), ":=");
    rx_bnf_refuse(p, start, end, "::= must follow the name that starts a rule",
                  may_go_on ? "put a rule of several lines in parentheses" : "write name ::= …");
}

static void take_rule(rx_bnf_parser *p) {
    rx_grammar *grammar = &p->reading.grammar;
    size_t start = p->at;
    rx_grammar_rule rule = {.name = rx_bnf_name_at(p, start)};
    if (!rule.name.length && grammar->rules.count && rx_byte_is_among(rx_bnf_peek(p), "\"[(")) {
        rx_bnf_refuse_here(p, "the rule has ended with the line before",
                           "put a rule of several lines in parentheses");
    }
    if (!rule.name.length) {
        refuse_stray(p, "a rule must start with its name");
    }
    take_name(p, rule.name);
    rule.place = rx_bnf_place(p, start, p->at);
    if (!p->rules->redefinitions && rx_grammar_find_rule(grammar, rule.name) != RX_NO_RULE) {
        rx_bnf_refuse(p, start, p->at, "a rule of this name is already defined",
                      "join the two with |, or rename one");
    }
    rx_bnf_attributes attributes = rx_bnf_attributes_at(p, p->at);
    if (attributes.refusal) {
        rx_bnf_refuse(p, p->at, attributes.end, attributes.refusal, NULL);
    }
    p->at = attributes.end;
    rx_expression *unknown =
        attributes.unknown ? rx_bnf_unknown(p, start, attributes.unknown) : NULL;
    take_sign(p, start);
    p->at = rx_bnf_after_space(p, p->at, true);
    rule.body = take_choice(p);
    if (unknown) {
        RX_PUSH(p->arena, unknown->children, rule.body);
        rule.body = unknown;
    }
    limit_height(p, rule.body, 0);
    if (starts_lookahead(p)) {
        take_lookahead(p);
    }
    end_rule(p);
    rx_grammar_add_rule(p->arena, grammar, rule);
}

static void link_references(rx_bnf_parser *p, rx_expressions references) {
    for (size_t i = 0; i < references.count; i++) {
        rx_expression *reference = references.items[i];
        reference->rule = rx_grammar_find_rule(&p->reading.grammar, reference->text);
        if (reference->rule != RX_NO_RULE) {
            continue;
        }
        rx_grammar_error error = {reference->place, "no rule of this name is defined",
                                  "define it, or put text in double quotes"};
        if (rx_text_contains(reference->text, ".")) {
            error.reason = "a dot is read as part of a name, and no rule has this name";
            error.help = "write [^] or [\\x00-\\U0010FFFF] for any character";
        }
        rx_bnf_stop(p, RX_GRAMMAR_REFUSED, error);
    }
}

static void link_rules(rx_bnf_parser *p) {
    rx_grammar *grammar = &p->reading.grammar;
    rx_expressions references = {0};
    for (uint32_t i = 0; i < grammar->rules.count; i++) {
        rx_grammar_rule *rule = &grammar->rules.items[i];
        references.count = 0;
        rx_expression_list(p->arena, rule->body, RX_EXPRESSION_RULE, &references);
        bool is_replaced = !rx_bnf_is_kept(grammar, i);
        for (size_t k = 0; is_replaced && k < references.count; k++) {
            rx_expression *reference = references.items[k];
            if ((!p->backend || p->rules->becomes_lark) &&
                rx_grammar_find_rule(grammar, reference->text) == RX_NO_RULE) {
                reference->text = rule->name; /* nothing ever looks at it */
            }
        }
        link_references(p, references);
    }
    link_references(p, p->unlisted);
    grammar->start = rx_grammar_find_rule(grammar, rx_text_of("root"));
    if (grammar->start == RX_NO_RULE && p->backend) {
        rx_bnf_stop(p, RX_GRAMMAR_REFUSED,
                    (rx_grammar_error){grammar->rules.items[0].place, "no rule is named root",
                                       "name the rule for the whole text root"});
    }
    if (grammar->start == RX_NO_RULE) {
        grammar->start = rx_grammar_find_rule(grammar, grammar->rules.items[0].name);
    }
}

static void refuse_late(rx_bnf_parser *p) {
    const rx_grammar *grammar = &p->reading.grammar;
    const bool *is_used = p->late.count ? rx_reachable_rules(&p->scratch, grammar) : NULL;
    for (size_t i = 0; i < p->late.count; i++) {
        rx_bnf_late_refusal late = p->late.items[i];
        if (late.only_if_used ? is_used[late.rule] : rx_bnf_is_kept(grammar, late.rule)) {
            rx_bnf_stop(p, RX_GRAMMAR_REFUSED, late.error);
        }
    }
}

static void take_grammar(rx_bnf_parser *p) {
    rx_grammar *grammar = &p->reading.grammar;
    if (!p->backend) {
        list_heads(p);
    }
    while ((p->at = rx_bnf_after_space(p, p->at, true)) < p->text.length) {
        take_rule(p);
    }
    if (!grammar->rules.count) {
        rx_bnf_refuse(p, 0, 0, "it has no rules", "write root ::= …");
    }
    link_rules(p);
    if (p->rules->recursion >= RX_BNF_NO_LEFT_RECURSION) {
        rx_bnf_check_loops(p);
    }
    for (size_t i = 0; i < grammar->rules.count; i++) {
        grammar->rules.items[i].body = ungrouped(p->arena, grammar->rules.items[i].body);
    }
    refuse_late(p);
    if (p->rules->recursion == RX_BNF_NO_COUNTED_CYCLES) {
        rx_bnf_check_counted_cycles(p);
    }
    if (p->rules->has_regex_faults) {
        rx_bnf_add_rule_faults(p);
    }
    if (p->rules->becomes_lark) {
        rx_bnf_rules_as_lark(p);
    }
}

static void run(rx_bnf_parser *p) {
    if (!setjmp(p->stop)) {
        take_grammar(p);
    }
}

rx_grammar_reading rx_parse_bnf(rx_arena *arena, const rx_value *string, rx_text text,
                                const uint32_t *origins, const rx_dialect *backend) {
    rx_bnf_parser p = {.arena = arena,
                       .string = string,
                       .text = text,
                       .origins = origins,
                       .backend = backend,
                       .rules = backend ? backend->grammars->bnf : &meant_rules};
    const char *nul =
        p.rules->ends_at_nul && text.length ? memchr(text.data, 0, text.length) : NULL;
    p.text.length = nul ? (size_t)(nul - text.data) : text.length;
    run(&p);
    rx_arena_free(&p.scratch);
    return p.reading;
}

rx_grammar_reading rx_read_bnf(rx_arena *arena, const rx_value *string, const rx_dialect *backend) {
    return rx_parse_bnf(arena, string, rx_value_text(string), NULL, backend);
}
