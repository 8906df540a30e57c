/* Parses definitions and directives. */
#include "grammar/lark/reader.h"

static void define(rx_lark_reader *in, rx_lark_document *document, rx_lark_definition *made) {
    const rx_lark_definition *earlier = rx_text_map_get(&document->by_name, made->name);
    if (earlier && in->is_meant && earlier->is_imported && made->is_imported) {
        return;
    }
    if (earlier) {
        rx_lark_refuse(in, made->span,
                       rx_format(in->arena, "%.*s is already %s", RX_TEXT_ARGS(made->name),
                                 earlier->is_imported ? "imported" : "defined"),
                       "keep one definition, and join the alternatives with |");
    }
    rx_text_map_put(in->scratch, &document->by_name, made->name, made);
    RX_PUSH(in->scratch, document->definitions, made);
}

static rx_lark_node *unmodelled(rx_lark_reader *in, rx_span span, const char *fault) {
    rx_lark_node *node = rx_lark_new_node(in, RX_LARK_UNMODELLED, span);
    node->fault = fault;
    return node;
}

static const rx_lark_token *expect_name(rx_lark_reader *in) {
    return rx_lark_expect_kind(in, RX_LARK_WORD, "a name");
}

/* Takes `sign`, which starts something that only Lark itself has. */
static bool takes_as_meant(rx_lark_reader *in, const char *sign, const char *what,
                           const char *help) {
    if (!in->is_meant && rx_lark_sees(in, 0, sign)) {
        rx_lark_refuse(in, rx_lark_peek(in, 0)->span, rx_format(in->arena, "it has no %s", what),
                       help);
    }
    return rx_lark_takes(in, sign);
}

static rx_lark_definition *parse_name_of_definition(rx_lark_reader *in) {
    while (in->is_meant && (rx_lark_sees(in, 0, "?") || rx_lark_sees(in, 0, "!"))) {
        in->next++;
    }
    if (in->rules->splits_words && rx_text_is(rx_lark_peek(in, 0)->text, "_")) {
        rx_lark_expected(in, "a name");
    }
    const rx_lark_token *name = rx_lark_expect_kind(in, RX_LARK_WORD, "the name of a rule");
    size_t marks = rx_text_skip(name->text, 0, "?!");
    rx_lark_definition *made = RX_NEW(in->scratch, rx_lark_definition);
    made->name = rx_text_slice(name->text, marks, name->text.length);
    made->span = (rx_span){name->span.start + (uint32_t)marks, name->span.end};
    made->is_terminal = rx_lark_is_terminal_name(made->name);
    return made;
}

static rx_lark_definition *parse_definition(rx_lark_reader *in) {
    rx_lark_definition *made = parse_name_of_definition(in);
    if (!made->is_terminal && rx_lark_takes(in, "::")) {
        if (!in->rules->takes_parameters || !rx_text_is(rx_lark_peek(in, 0)->text, "_")) {
            rx_lark_refuse(in, rx_lark_span_from(in, made->span.end),
                           rx_lark_sees(in, 0, "=")      ? "Lark defines a rule with one colon"
                           : in->rules->takes_parameters ? "only _ may follow :: in a definition"
                                                         : "it has no rules with a parameter",
                           "write name: …");
        }
        rx_lark_expect_kind(in, RX_LARK_WORD, "_");
        made->is_parametric = true;
    }
    bool is_template = takes_as_meant(in, "{", "templates", "write out a rule for each use");
    if (is_template) {
        do {
            expect_name(in);
        } while (rx_lark_takes(in, ","));
        rx_lark_expect(in, "}");
    }
    if (takes_as_meant(in, ".", "priorities", "remove the dot and the number")) {
        rx_lark_expect_kind(in, RX_LARK_NUMBER, "a priority");
    }
    if (made->is_terminal && rx_lark_sees(in, 0, "[")) {
        rx_lark_refuse(in, rx_lark_peek(in, 0)->span, "a terminal takes no attributes",
                       "write its name in lower case");
    }
    if (rx_lark_takes(in, "[")) {
        rx_lark_parse_attributes(in, made);
    }
    rx_lark_expect(in, ":");
    made->body = rx_lark_parse_choice(in, false);
    if (is_template) {
        made->body = unmodelled(in, made->span, "the texts of a template are not worked out");
    }
    return made;
}

static void define_imported(rx_lark_reader *in, rx_lark_document *document,
                            const rx_lark_token *name, rx_lark_node *body) {
    rx_lark_definition *made = RX_NEW(in->scratch, rx_lark_definition);
    *made = (rx_lark_definition){.name = name->text,
                                 .span = name->span,
                                 .body = body,
                                 .is_terminal = true,
                                 .is_imported = true};
    define(in, document, made);
}

static rx_lark_node *imported(rx_lark_reader *in, bool is_common, const rx_lark_token *name) {
    const char *regex = is_common ? rx_lark_common_regex(name->text) : NULL;
    if (regex) {
        rx_lark_node *node = rx_lark_new_node(in, RX_LARK_IMPORTED, name->span);
        node->text = rx_text_of(regex);
        return node;
    }
    if (!in->is_meant) {
        rx_lark_refuse(in, name->span,
                       is_common ? "its module common has no such terminal"
                                 : "it imports only terminals of the module common",
                       "define it in this grammar");
    }
    return unmodelled(in, name->span, "it is defined in another file");
}

static void parse_import(rx_lark_reader *in, rx_lark_document *document) {
    bool is_relative = rx_lark_takes(in, ".") || rx_lark_takes(in, "..");
    const rx_lark_token *name = expect_name(in);
    bool is_common = !is_relative && rx_text_is(name->text, "common");
    size_t dots = 0;
    for (; rx_lark_takes(in, "."); dots++) {
        name = expect_name(in);
    }
    if (rx_lark_takes(in, "(")) {
        do {
            name = expect_name(in);
            define_imported(in, document, name, imported(in, is_common && !dots, name));
        } while (rx_lark_takes(in, ","));
        rx_lark_expect(in, ")");
        return;
    }
    rx_lark_node *body = imported(in, is_common && dots == 1, name);
    define_imported(in, document, rx_lark_takes(in, "->") ? expect_name(in) : name, body);
}

static bool is_listed(rx_strings names, rx_text name) {
    for (size_t i = 0; i < names.count; i++) {
        if (rx_text_is(name, names.items[i])) {
            return true;
        }
    }
    return false;
}

static void set_option(rx_lark_reader *in, rx_lark_document *document, const rx_value *key,
                       const rx_value *value) {
    rx_text name = rx_value_text(key);
    uint32_t start = (uint32_t)rx_value_offset(key);
    rx_span span = {start, start + (uint32_t)name.length + 2};
    bool is_set = rx_value_is_true(value);
    if (!in->is_meant && !is_listed(in->rules->options, name)) {
        if (in->rules->refuses_other_options) {
            rx_lark_refuse(in, span, "it has no such option", "remove it");
        }
        return;
    }
    if (!in->is_meant && !rx_value_is(value, RX_VALUE_BOOLEAN)) {
        rx_lark_refuse(in, span, "this option is true or false", NULL);
    }
    if (is_set && is_listed(in->rules->refused_options, name)) {
        rx_lark_refuse(in, span, "it cannot turn this option on", "remove it");
    }
    if (rx_text_is(name, "allow_initial_skip")) {
        document->ignores_at_start = is_set;
    } else if (rx_text_is(name, "ignore_once")) {
        document->ignores_once = is_set;
    } else if (rx_text_is(name, "allow_invalid_utf8")) {
        document->matches_bytes = is_set;
    }
}

static void parse_options(rx_lark_reader *in, rx_lark_document *document) {
    const rx_lark_token *token = &in->tokens.items[in->next++];
    const char *own = in->rules->options_directive;
    if (!in->is_meant && (!own || !rx_text_is(token->text, own))) {
        rx_lark_refuse(
            in, (rx_span){token->span.start, token->span.start + (uint32_t)token->text.length},
            "it does not know this directive",
            own ? rx_format(in->arena, "remove it; its own options follow %s", own) : "remove it");
    }
    if (!rx_value_is(token->json, RX_VALUE_MAP)) {
        rx_lark_refuse(in, token->span, "options are a JSON object", NULL);
    }
    for (size_t i = 0; i < rx_value_count(token->json); i++) {
        set_option(in, document, rx_value_key_at(token->json, i), rx_value_at(token->json, i));
    }
}

/* %override and %extend change what another file defines, as a rule. */
static void parse_change(rx_lark_reader *in, rx_lark_document *document, bool extends) {
    rx_lark_definition *made = parse_definition(in);
    rx_lark_definition *earlier = rx_text_map_get(&document->by_name, made->name);
    if (extends) {
        made->body = unmodelled(in, made->span, "the texts of %extend are not worked out");
    }
    if (earlier) {
        *earlier = *made;
    } else {
        define(in, document, made);
    }
}

static void parse_statement(rx_lark_reader *in, rx_lark_document *document) {
    const rx_lark_token *token = rx_lark_peek(in, 0);
    if (rx_lark_takes(in, "%ignore")) {
        rx_lark_node *ignored = rx_lark_parse_choice(in, false);
        RX_PUSH(in->scratch, document->ignored, ignored);
    } else if (rx_lark_takes(in, "%import")) {
        parse_import(in, document);
    } else if (rx_lark_sees(in, 0, "%llguidance") || rx_lark_sees(in, 0, "%grammar_options")) {
        parse_options(in, document);
    } else if (takes_as_meant(in, "%declare", "%declare", "define these terminals")) {
        do {
            const rx_lark_token *name = expect_name(in);
            define_imported(in, document, name, unmodelled(in, name->span, "it is only declared"));
        } while (rx_lark_peek(in, 0)->kind == RX_LARK_WORD);
    } else if (takes_as_meant(in, "%override", "%override", "keep one definition") ||
               takes_as_meant(in, "%extend", "%extend", "keep one definition")) {
        parse_change(in, document, rx_text_is(token->text, "%extend"));
    } else if (token->kind == RX_LARK_DIRECTIVE) {
        rx_lark_refuse(in, token->span, "no statement starts with this directive",
                       token->json ? "put it in a rule, as in start: %json {…}" : NULL);
    } else {
        define(in, document, parse_definition(in));
    }
}

rx_lark_document *rx_lark_parse_document(rx_lark_reader *in, rx_span span) {
    rx_lark_document *document = RX_NEW(in->scratch, rx_lark_document);
    document->span = span;
    for (bool starts_line = true;; starts_line = false) {
        for (; rx_lark_peek(in, 0)->kind == RX_LARK_NEWLINE; in->next++) {
            starts_line = true;
        }
        if (rx_lark_peek(in, 0)->kind == RX_LARK_END || (span.end && rx_lark_sees(in, 0, "}"))) {
            return document;
        }
        if (rx_lark_sees(in, 0, ")") || rx_lark_sees(in, 0, "]") || rx_lark_sees(in, 0, "}")) {
            rx_lark_refuse(in, rx_lark_peek(in, 0)->span, "this closes nothing", NULL);
        }
        if (!starts_line && in->rules->line_breaks == RX_LARK_LINES_LOOSE) {
            rx_lark_expected(in, "the end of the line");
        }
        parse_statement(in, document);
    }
}
