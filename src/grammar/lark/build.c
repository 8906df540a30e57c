/* Makes the rules of a grammar from a document. */
#include "grammar/lark/reader.h"

#define PARAMETER_FAULT "the texts of a rule with a parameter are not worked out"

static rx_expression *build(const rx_lark_scope *scope, const rx_lark_node *node);
static uint32_t build_document(rx_lark_reader *in, rx_lark_document *document,
                               rx_expression **ignored);

static rx_grammar_place place_of(const rx_lark_scope *scope, rx_span span) {
    return (rx_grammar_place){scope->in->value, span};
}

static rx_expression *unknown_around(const rx_lark_scope *scope, rx_expression *part, rx_span span,
                                     const char *fault) {
    rx_expression *unknown = rx_lark_unknown(scope, span, fault);
    RX_PUSH(scope->in->arena, unknown->children, part);
    return unknown;
}

static rx_expression *reject_undefined(const rx_lark_scope *scope, const rx_lark_node *node) {
    rx_arena *arena = scope->in->arena;
    rx_text name = node->text;
    if (scope->is_compiled) {
        rx_lark_check_word(scope->in, node->span);
    }
    if (rx_byte_is_among(name.data[0], "?!")) {
        return rx_lark_reject(scope, node, "it takes the mark for a part of the name",
                              "put a space after a quantifier; elsewhere, remove the mark");
    }
    return rx_lark_reject(scope, node, rx_format(arena, "%.*s is not defined", RX_TEXT_ARGS(name)),
                          rx_lark_common_regex(name)
                              ? rx_format(arena, "add %%import common.%.*s", RX_TEXT_ARGS(name))
                              : "define it, or put it in double quotes if it is text");
}

static rx_expression *build_name(const rx_lark_scope *scope, const rx_lark_node *node) {
    rx_lark_reader *in = scope->in;
    const rx_lark_definition *named = rx_text_map_get(&scope->document->by_name, node->text);
    if (!named) {
        return reject_undefined(scope, node);
    }
    /* A backend refuses an irregular terminal at its own definition, if it compiles that. */
    bool is_told_there = named->is_terminal && !in->is_meant && scope->is_compiled;
    if (scope->terminal && !named->is_regular && !is_told_there) {
        return rx_lark_reject(scope, node,
                              rx_format(in->arena, "%s cannot hold the rule %.*s", scope->terminal,
                                        RX_TEXT_ARGS(node->text)),
                              "use only strings, regexes and terminals (in upper case) there");
    }
    if (node->has_argument != named->is_parametric) {
        return rx_lark_reject(scope, node,
                              named->is_parametric ? "this rule needs an argument, as in name::0"
                                                   : "this rule has no parameter",
                              NULL);
    }
    return rx_expression_of_rule(in->arena, &in->reading->grammar, named->rule,
                                 place_of(scope, node->span));
}

static rx_expression *build_parent(const rx_lark_scope *scope, const rx_lark_node *node,
                                   rx_expression_kind kind) {
    rx_arena *arena = scope->in->arena;
    rx_expression *parent = rx_expression_new(arena, kind, place_of(scope, node->span));
    parent->children = (rx_expressions){RX_NEW_ARRAY(arena, rx_expression *, node->children.count),
                                        0, node->children.count};
    for (size_t i = 0; i < node->children.count; i++) {
        rx_expression *child = build(scope, node->children.items[i]);
        RX_PUSH(arena, parent->children, child);
    }
    return parent;
}

static rx_expression *build_within(rx_lark_scope scope, const char *terminal,
                                   const rx_lark_node *node) {
    scope.terminal = scope.terminal ? scope.terminal : terminal;
    return build(&scope, node);
}

static rx_expression *build_repeat(const rx_lark_scope *scope, const rx_lark_node *node) {
    if (node->min < 0 || node->max < node->min) {
        return rx_lark_reject(scope, node,
                              node->min < 0 ? "a count cannot be negative"
                                            : "the upper count is below the lower one",
                              NULL);
    }
    rx_expression *repeat = build_parent(scope, node, RX_EXPRESSION_REPEAT);
    repeat->min = (uint32_t)node->min;
    repeat->max = (uint32_t)node->max;
    return repeat;
}

static rx_expression *build_nested(const rx_lark_scope *scope, const rx_lark_node *node) {
    rx_lark_reader *in = scope->in;
    rx_expression *ignored = NULL;
    if (!scope->is_compiled) {
        return rx_lark_unknown(scope, node->span, "it is never used");
    }
    uint32_t start = build_document(in, node->nested, &ignored);
    rx_expression *call =
        rx_expression_of_rule(in->arena, &in->reading->grammar, start, place_of(scope, node->span));
    if (!ignored && !scope->document->ignored.count) {
        return call;
    }
    rx_expression *unknown =
        unknown_around(scope, call, node->span, "%ignore in or around %lark is not worked out");
    if (ignored) {
        RX_PUSH(in->arena, unknown->children, ignored);
    }
    return unknown;
}

static rx_expression *build_schema(const rx_lark_scope *scope, const rx_lark_node *node) {
    rx_span span = {(uint32_t)rx_value_offset(node->json), node->span.end};
    rx_expression *schema =
        rx_expression_new(scope->in->arena, RX_EXPRESSION_SCHEMA, place_of(scope, span));
    schema->schema = node->json;
    return schema;
}

static rx_expression *build_plain(const rx_lark_scope *scope, const rx_lark_node *node) {
    rx_lark_reader *in = scope->in;
    switch (node->kind) {
    case RX_LARK_NAME:
        return build_name(scope, node);
    case RX_LARK_SEQUENCE:
        return node->children.count
                   ? build_parent(scope, node, RX_EXPRESSION_SEQUENCE)
                   : rx_expression_of_text(in->arena, node->text, place_of(scope, node->span));
    case RX_LARK_CHOICE:
        return build_parent(scope, node, RX_EXPRESSION_CHOICE);
    case RX_LARK_AND:
        return scope->terminal ? build_parent(scope, node, RX_EXPRESSION_AND)
                               : rx_lark_reject(scope, node, "& stands only in a terminal",
                                                "move this into a name in upper case");
    case RX_LARK_NOT:
        return scope->terminal ? build_parent(scope, node, RX_EXPRESSION_NOT)
                               : build_within(*scope, "a complement", node);
    case RX_LARK_REPEAT:
        return build_repeat(scope, node);
    case RX_LARK_CONDITION:
        return unknown_around(scope, build(scope, node->children.items[0]), node->span,
                              PARAMETER_FAULT);
    case RX_LARK_SUBSTRINGS:
        return rx_lark_build_substrings(scope, node);
    case RX_LARK_SCHEMA:
        return build_schema(scope, node);
    case RX_LARK_NESTED:
        return build_nested(scope, node);
    case RX_LARK_OTHER_GRAMMAR:
        return in->is_meant ? rx_lark_unknown(scope, node->span, "it is another grammar")
                            : rx_lark_reject(scope, node, "no grammar of this name comes with it",
                                             "write that grammar here, within %lark { }");
    case RX_LARK_UNMODELLED:
        return in->is_meant ? rx_lark_unknown(scope, node->span, "its texts are not worked out")
                            : rx_lark_reject(scope, node, node->fault, node->fault_help);
    default:
        return rx_lark_build_literal(scope, node);
    }
}

static rx_expression *build(const rx_lark_scope *scope, const rx_lark_node *node) {
    static const char *const nouns[] = {"%if", "%json", "a special token", "%lark",
                                        "another grammar"};
    if (scope->terminal && node->kind >= RX_LARK_CONDITION) {
        return rx_lark_reject(scope, node,
                              rx_format(scope->in->arena, "%s cannot hold %s", scope->terminal,
                                        nouns[node->kind - RX_LARK_CONDITION]),
                              "move it into a plain rule, with a name in lower case");
    }
    rx_expression *expression = build_plain(scope, node);
    if (node->fault) {
        expression->fault = node->fault;
        expression->fault_help = node->fault_help;
    }
    return expression;
}

static bool ends_itself(const rx_lark_definition *rule) {
    return rule->is_lazy || rule->marker;
}

static bool has_empty_marker(const rx_lark_definition *rule) {
    return rule->marker && rule->marker->kind == RX_LARK_TEXT && !rule->marker->text.length;
}

/* NULL if its head and its body go together. */
static const char *fault_of_head(const rx_lark_reader *in, const rx_lark_definition *rule) {
    if (rule->is_parametric &&
        (ends_itself(rule) || rule->has_temperature || rule->has_max_tokens)) {
        return "a rule with a parameter takes no attribute but capture";
    }
    if (rule->is_lazy && rule->is_stop && has_empty_marker(rule)) {
        return "lazy does not go with an empty stop";
    }
    if (rule->has_zero_limit && in->rules->skips_zero_limit) {
        return NULL;
    }
    if (rule->has_stop_capture && !rule->marker &&
        (!rule->is_lazy || in->rules->checks_attributes)) {
        return "stop_capture needs stop or suffix";
    }
    if (rule->is_parametric != rule->body->uses_parameter && !rule->is_terminal) {
        return rule->is_parametric ? "this rule never uses its parameter"
                                   : "this rule uses a parameter, but ::_ does not follow its name";
    }
    return NULL;
}

/* What makes a definition into one terminal, or NULL. */
static const char *terminal_noun(const rx_lark_reader *in, const rx_lark_definition *rule) {
    rx_lark_node_kind kind = rule->body->kind;
    if (rule->is_terminal) {
        return rule->is_regular || !in->is_meant ? "a terminal" : NULL;
    }
    bool is_grammar =
        kind == RX_LARK_SCHEMA || kind == RX_LARK_NESTED || kind == RX_LARK_OTHER_GRAMMAR;
    if (ends_itself(rule) && !(rule->has_temperature && in->rules->dispatches_lazy_rules)) {
        return "a rule with lazy, stop or suffix";
    }
    if (rule->has_temperature && !is_grammar) {
        return "a rule with a temperature";
    }
    return rule->has_max_tokens && !is_grammar && !in->rules->limits_any_rule
               ? "a rule with max_tokens"
               : NULL;
}

/* Why the texts of a rule are not those of its body, or NULL. */
static const char *doubt_of_head(const rx_lark_reader *in, const rx_lark_definition *rule) {
    if (rule->is_parametric) {
        return PARAMETER_FAULT;
    }
    if (rule->has_max_tokens || rule->has_max_chars) {
        return "where a limit on its length cuts this rule is not worked out";
    }
    if (rule->is_stop || has_empty_marker(rule)) {
        return "the texts of a rule with stop are not worked out";
    }
    return ends_itself(rule) && rule->has_temperature && in->rules->dispatches_lazy_rules
               ? "with a temperature, it disregards lazy and suffix"
               : NULL;
}

static rx_expression *build_with_marker(const rx_lark_scope *scope) {
    const rx_lark_definition *rule = scope->definition;
    rx_arena *arena = scope->in->arena;
    rx_expression *body = build(scope, rule->body);
    if (!rule->marker || !scope->terminal) {
        return body;
    }
    rx_expression *marker = build(scope, rule->marker);
    rx_expressions parts = {0};
    RX_PUSH(arena, parts, body);
    RX_PUSH(arena, parts, marker);
    return rx_expression_of_list(arena, RX_EXPRESSION_SEQUENCE, parts, body->place);
}

/* Any text in which nothing follows the trigger. */
static rx_expression *build_search(const rx_lark_scope *scope, const rx_lark_node *trigger) {
    rx_arena *arena = scope->in->arena;
    rx_grammar_place place = place_of(scope, scope->definition->span);
    rx_expressions parts = {0};
    for (uint32_t least = 0; least < 2; least++) {
        rx_expression *any = rx_expression_new(arena, RX_EXPRESSION_SET, place);
        any->set = rx_set_scalars;
        if (least) {
            RX_PUSH(arena, parts, rx_expression_of_text(arena, trigger->text, place));
        }
        RX_PUSH(arena, parts, rx_expression_of_repeat(arena, any, least, RX_UNBOUNDED, place));
    }
    rx_expression *search = rx_expression_new(arena, RX_EXPRESSION_NOT, place);
    RX_PUSH(arena, search->children,
            rx_expression_of_list(arena, RX_EXPRESSION_SEQUENCE, parts, place));
    search->fault = "it may leave this rule anywhere, though its closing text has not come";
    search->fault_help = "write its regex for any text another way, as in /[\\s\\S]{0,}/";
    return search;
}

static void build_definition(rx_lark_scope scope) {
    rx_lark_reader *in = scope.in;
    const rx_lark_definition *rule = scope.definition;
    const char *fault = fault_of_head(in, rule);
    if (fault && scope.is_compiled) {
        rx_lark_refuse(in, rule->span, fault, NULL);
    }
    bool is_skipped = rule->has_zero_limit && in->rules->skips_zero_limit;
    bool is_trigger = (in->is_meant || rule->trigger) && rule->is_lazy &&
                      rule->body->kind == RX_LARK_SEQUENCE && rule->body->children.count == 2 &&
                      rule->body->children.items[1]->kind == RX_LARK_TOKEN;
    const char *doubt = fault                 ? fault
                        : rule->is_dispatched ? "the start searches for its trigger"
                        : is_trigger          ? "a lazy rule that ends in a token is not worked out"
                                              : doubt_of_head(in, rule);
    scope.terminal = is_trigger ? NULL : terminal_noun(in, rule);
    rx_expression *body = NULL;
    if (is_skipped || rule->is_dispatched) {
        body = rx_lark_unknown(&scope, rule->span, doubt);
    } else if (rule->trigger) {
        body = doubt ? rx_lark_unknown(&scope, rule->span, doubt)
                     : build_search(&scope, rule->trigger);
    } else {
        body = build_with_marker(&scope);
        body = doubt ? unknown_around(&scope, body, rule->span, doubt) : body;
    }
    rx_grammar_rule *made = &in->reading->grammar.rules.items[rule->rule];
    made->body = body;
    made->is_terminal = scope.terminal && !doubt;
    made->is_lazy = made->is_terminal && ends_itself(rule) && !rule->trigger;
}

static rx_lark_definition *find_start(rx_lark_reader *in, const rx_lark_document *document) {
    rx_lark_definition *start = rx_text_map_get(&document->by_name, rx_text_of("start"));
    rx_lark_definition *first = NULL;
    if (start && !start->is_terminal && !start->is_parametric) {
        return start;
    }
    if (start) {
        rx_lark_refuse(in, start->span, "start must be a rule without a parameter", NULL);
    }
    for (size_t i = 0; i < document->definitions.count && !first; i++) {
        first = document->definitions.items[i]->is_imported ? NULL : document->definitions.items[i];
    }
    /* Terminals that stand before the first rule are its parts. */
    for (size_t i = 0; first && first->is_terminal && i < document->definitions.count; i++) {
        first =
            document->definitions.items[i]->is_terminal ? first : document->definitions.items[i];
    }
    if (!first) {
        rx_lark_refuse(in, document->span, "the grammar has no rule", "add a rule named start");
    }
    if (!in->is_meant) {
        rx_lark_refuse(in, first->span, "no rule is named start",
                       rx_format(in->arena, "add start: %.*s", RX_TEXT_ARGS(first->name)));
    }
    return first;
}

static void add_rules(rx_lark_reader *in, rx_lark_document *document) {
    for (size_t i = 0; i < document->definitions.count; i++) {
        rx_lark_definition *definition = document->definitions.items[i];
        rx_text name = definition->name;
        if (document->span.end) {
            name = rx_text_of(rx_format(in->arena, "%%lark.%.*s", RX_TEXT_ARGS(name)));
        }
        definition->rule = rx_grammar_add_rule(in->arena, &in->reading->grammar,
                                               (rx_grammar_rule){
                                                   .name = name,
                                                   .place = {in->value, definition->span},
                                                   .is_implied = definition->is_imported,
                                               });
    }
}

/* Returns its start, and sets `*ignored` if it ignores anything. */
static uint32_t build_document(rx_lark_reader *in, rx_lark_document *document,
                               rx_expression **ignored) {
    rx_lark_definition *start = find_start(in, document);
    rx_lark_scope scope = {.in = in, .document = document};
    rx_lark_resolve(in, document, start);
    bool dispatches =
        in->rules->dispatches_lazy_rules && rx_lark_check_lazy_rules(in, document, start);
    add_rules(in, document);
    for (size_t i = 0; i < document->definitions.count; i++) {
        scope.definition = document->definitions.items[i];
        scope.is_compiled = scope.definition->is_reached || in->rules->compiles_unused;
        build_definition(scope);
    }
    if (dispatches) {
        rx_grammar_rule *rule = &in->reading->grammar.rules.items[start->rule];
        rule->body = unknown_around(&scope, rule->body, start->span,
                                    "it searches free text for the triggers of this rule, which is "
                                    "not worked out");
    }
    rx_expressions texts = {0};
    scope = (rx_lark_scope){in, document, NULL, true, "%ignore"};
    for (size_t i = 0; i < document->ignored.count; i++) {
        rx_expression *text = build(&scope, document->ignored.items[i]);
        RX_PUSH(in->arena, texts, text);
    }
    if (texts.count) {
        *ignored =
            rx_expression_of_list(in->arena, RX_EXPRESSION_CHOICE, texts, texts.items[0]->place);
    }
    return start->rule;
}

void rx_lark_build(rx_lark_reader *in, rx_lark_document *document) {
    rx_grammar *grammar = &in->reading->grammar;
    grammar->has_greedy_lexer = in->rules->has_greedy_lexer;
    grammar->compiles_unused = in->rules->compiles_unused;
    grammar->ignored = (rx_ignored_text){.is_once = document->ignores_once,
                                         .at_start = document->ignores_at_start || in->is_meant,
                                         .at_end = in->rules->ignores_at_end,
                                         .before_schemas = in->rules->ignores_before_schemas};
    grammar->start = build_document(in, document, &grammar->ignored.texts);
    /* A backend puts ignored text behind the uses of a lazy rule, and the start has none. */
    grammar->ignored.at_end =
        grammar->ignored.at_end && (in->is_meant || !grammar->rules.items[grammar->start].is_lazy);
}
