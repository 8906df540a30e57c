/* Calls such as Regex("a+") and TagDispatch(("<a>", a)). */
#include "grammar/bnf/parser.h"

typedef enum { STRING, NUMBER, FLAG, NAME, TUPLE } value_kind;

static const char *const kind_names[] = {"a string", "a number", "true or false",
                                         "the name of a rule", "a list in parentheses"};

typedef struct argument argument;
typedef RX_VECTOR(argument) arguments;

struct argument {
    value_kind kind;
    size_t start, end;
    rx_text key;  /* empty without one */
    rx_text text; /* of a number, its digits without leading zeros */
    arguments items;
};

typedef struct {
    rx_bnf_parser *p;
    size_t start;
    arguments unnamed, named;
    rx_expression *result;
} call;

static arguments take_list(rx_bnf_parser *p, bool is_call);

static argument take_value(rx_bnf_parser *p) {
    argument value = {.start = p->at};
    size_t digits_end = rx_text_skip(p->text, p->at, RX_DIGITS);
    if (rx_bnf_peek(p) == '"') {
        value.text = rx_bnf_string(p)->text;
    } else if (rx_bnf_peek(p) == '(') {
        rx_bnf_enter(p);
        value.kind = TUPLE;
        value.items = take_list(p, false);
        p->depth--;
    } else if (digits_end > p->at) {
        value.kind = NUMBER;
        value.text = rx_text_slice(p->text, rx_text_skip(p->text, p->at, "0"), digits_end);
        p->at = digits_end;
    } else {
        value.text = rx_bnf_name_at(p, p->at);
        if (!value.text.length) {
            rx_bnf_refuse_here(p, "an argument must stand here", NULL);
        }
        value.kind = RX_TEXT_IS_ANY(value.text, "true", "false") ? FLAG : NAME;
        p->at += value.text.length;
    }
    value.end = p->at;
    rx_bnf_skip_space(p);
    return value;
}

static arguments take_list(rx_bnf_parser *p, bool is_call) {
    arguments list = {0};
    bool may_end = true;
    p->at++;
    for (;;) {
        rx_bnf_skip_space(p);
        if (may_end && rx_bnf_take(p, ")")) {
            return list;
        }
        argument value = take_value(p);
        if (is_call && value.kind == NAME && rx_bnf_take(p, "=")) {
            rx_text key = value.text;
            rx_bnf_skip_space(p);
            value = take_value(p);
            value.key = key;
        }
        RX_PUSH(p->arena, list, value);
        if (rx_bnf_take(p, ")")) {
            return list;
        }
        if (!rx_bnf_take(p, ",")) {
            rx_bnf_refuse_here(p, "a comma or ) must follow an argument", NULL);
        }
        may_end = !is_call && !p->rules->dispatch_stops;
    }
}

static void expect(const call *c, const argument *value, value_kind kind) {
    if (value->kind != kind) {
        rx_bnf_refuse(c->p, value->start, value->end,
                      rx_format(c->p->arena, "this must be %s", kind_names[kind]), NULL);
    }
}

/* The last argument of that key, or NULL. */
static const argument *named(const call *c, const char *key, value_kind kind) {
    for (size_t i = c->named.count; i-- > 0;) {
        if (rx_text_is(c->named.items[i].key, key)) {
            expect(c, &c->named.items[i], kind);
            return &c->named.items[i];
        }
    }
    return NULL;
}

static void allow_keys(const call *c, const char *const *keys) {
    for (size_t i = 0; i < c->named.count; i++) {
        const argument *value = &c->named.items[i];
        if (!rx_text_is_among(value->key, keys)) {
            rx_bnf_refuse(c->p, value->start, value->end,
                          rx_format(c->p->arena, "this macro takes no argument named %.*s",
                                    RX_TEXT_ARGS(value->key)),
                          NULL);
        }
    }
}

static void expect_trigger(const call *c, const argument *value, value_kind kind) {
    expect(c, value, kind);
    if (kind == STRING && !value->text.length) {
        rx_bnf_refuse(c->p, value->start, value->end, "this string cannot be empty", NULL);
    }
}

static arguments named_list(const call *c, const char *key, value_kind kind) {
    const argument *list = named(c, key, TUPLE);
    for (size_t i = 0; list && i < list->items.count; i++) {
        expect_trigger(c, &list->items.items[i], kind);
    }
    return list ? list->items : (arguments){0};
}

/* Returns what is excluded. */
static arguments check_dispatch_options(const call *c, value_kind kind) {
    rx_bnf_parser *p = c->p;
    named(c, "loop_after_dispatch", FLAG);
    if (p->rules->dispatch_stops) {
        const argument *at_end = named(c, "stop_eos", FLAG);
        if (!named_list(c, "stop_str", kind).count && at_end && rx_text_is(at_end->text, "false")) {
            rx_bnf_refuse(p, at_end->start, at_end->end, "nothing would ever end this",
                          "give it a stop_str");
        }
        return (arguments){0};
    }
    if (p->backend) {
        allow_keys(c, RX_NAMES("loop_after_dispatch", "excludes"));
    }
    return named_list(c, "excludes", kind);
}

static void check_dispatch(const call *c, value_kind kind) {
    rx_bnf_parser *p = c->p;
    arguments excluded = check_dispatch_options(c, kind);
    rx_text_map is_excluded = {0};
    size_t longest = 0;
    for (size_t i = 0; i < excluded.count; i++) {
        rx_text text = excluded.items[i].text;
        rx_text_map_put(p->arena, &is_excluded, text, p);
        longest = text.length > longest ? text.length : longest;
    }
    for (size_t i = 0; i < c->unnamed.count; i++) {
        const argument *pair = &c->unnamed.items[i];
        if (pair->items.count != 2) {
            rx_bnf_refuse(p, pair->start, pair->end, "this must be a trigger and a rule",
                          "write (trigger, rule)");
        }
        const argument *trigger = &pair->items.items[0];
        const argument *rule = &pair->items.items[1];
        expect_trigger(c, trigger, kind);
        expect(c, rule, NAME);
        for (size_t length = kind == STRING ? 1 : trigger->text.length;
             length <= trigger->text.length && length <= longest; length++) {
            if (rx_text_map_get(&is_excluded, rx_text_slice(trigger->text, 0, length))) {
                rx_bnf_refuse(p, trigger->start, trigger->end,
                              "this trigger starts with what is excluded", NULL);
            }
        }
        rx_expression *reference = rx_expression_new(p->arena, RX_EXPRESSION_RULE,
                                                     rx_bnf_place(p, rule->start, rule->end));
        reference->text = rule->text;
        RX_PUSH(p->arena, c->result->children, reference);
    }
}

static void check_items(const call *c, value_kind kind) {
    allow_keys(c, RX_NAMES(NULL));
    if (kind == NUMBER && !c->unnamed.count) {
        rx_bnf_refuse(c->p, c->start, c->p->at, "it needs the number of a token", NULL);
    }
    for (size_t i = 0; i < c->unnamed.count; i++) {
        expect(c, &c->unnamed.items[i], kind);
    }
}

/* It is compiled as a terminal is that ignores case, so only with that flag are its texts known. */
static rx_expression *regex_of(const call *c) {
    rx_bnf_parser *p = c->p;
    allow_keys(c, RX_NAMES("json_string", "flags"));
    if (c->unnamed.count != 1) {
        rx_bnf_refuse(p, c->start, p->at, "it takes one pattern", NULL);
    }
    const argument *pattern = &c->unnamed.items[0];
    expect(c, pattern, STRING);
    const argument *in_json = named(c, "json_string", FLAG);
    const argument *flags = named(c, "flags", STRING);
    if (flags && rx_text_skip(flags->text, 0, "isu") < flags->text.length) {
        rx_bnf_refuse(p, flags->start, flags->end, "the only flags are i, s and u", NULL);
    }
    bool has_own_flag = rx_text_starts_with(pattern->text, "(?i)");
    bool folds = flags && rx_text_contains(flags->text, "i");
    bool dot_all = !flags || rx_text_contains(flags->text, "s");
    const char *prefix = has_own_flag ? "" : dot_all ? "(?is)" : "(?i)";
    rx_bnf_bytes text = {0};
    rx_bnf_add_bytes(p->arena, &text, rx_text_of(prefix));
    rx_bnf_add_bytes(p->arena, &text, pattern->text);
    rx_expression *regex =
        rx_expression_of_text(p->arena, (rx_text){text.items, text.count},
                              rx_bnf_place(p, pattern->start + 1, pattern->end - 1));
    regex->kind = RX_EXPRESSION_REGEX;
    regex->context = RX_CONTEXT_TERMINAL;
    regex->flags_length = (uint32_t)strlen(prefix);
    regex->is_implied = !folds || has_own_flag || p->origins ||
                        pattern->text.length != pattern->end - pattern->start - 2;
    if (!regex->is_implied && !(in_json && rx_text_is(in_json->text, "true"))) {
        return regex;
    }
    regex->is_implied = true;
    c->result->fault = "rxcompat only checks that the pattern of this macro compiles";
    RX_PUSH(p->arena, c->result->children, regex);
    return c->result;
}

rx_expression *rx_bnf_macro(rx_bnf_parser *p, rx_text name) {
    call c = {.p = p, .start = p->at};
    p->at = rx_bnf_after_space(p, p->at + name.length, true);
    if (rx_bnf_peek(p) != '(') {
        rx_bnf_refuse(p, c.start, c.start + name.length,
                      "this is the name of a macro, and its arguments must follow",
                      "give the rule another name");
    }
    arguments all = take_list(p, true);
    for (size_t i = 0; i < all.count; i++) {
        arguments *list = all.items[i].key.length ? &c.named : &c.unnamed;
        RX_PUSH(p->arena, *list, all.items[i]);
    }
    bool has_tokens = rx_text_contains(name, "Token");
    c.result = rx_bnf_unknown(p, c.start,
                              has_tokens ? "the text of a numbered token depends on the model"
                                         : "rxcompat does not work out the texts of this macro");
    c.result->text = name;
    if (rx_text_is(name, "Regex")) {
        return regex_of(&c);
    }
    if (rx_text_ends_with(name, "Dispatch")) {
        check_dispatch(&c, has_tokens ? NUMBER : STRING);
    } else {
        check_items(&c, has_tokens ? NUMBER : STRING);
    }
    return c.result;
}
