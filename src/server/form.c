#include "server/form.h"

#include "grammar/reading.h"

static bool starts_comment(rx_text rest) {
    return rx_text_starts_with(rest, "#") || rx_text_starts_with(rest, "//");
}

static rx_text from(rx_text text, size_t start) {
    return rx_text_slice(text, start, text.length);
}

/* The length of the string that `rest` starts with, without its closing quote. */
static size_t string_length(rx_text rest) {
    size_t i = 1;
    while (i < rest.length && rest.data[i] != rest.data[0] && rest.data[i] != '\n') {
        i += rest.data[i] == '\\' ? 2 : 1;
    }
    return i;
}

static bool is_plain_lark(rx_text grammar) {
    static const char *const extras[] = {"/", "~", "..", "->", "<", "%import", "%json", NULL};
    for (size_t i = 0; i < grammar.length; i++) {
        rx_text rest = from(grammar, i);
        if (starts_comment(rest)) {
            i += rx_text_find(rest, "\n");
            continue;
        }
        for (const char *const *extra = extras; *extra; extra++) {
            if (rx_text_starts_with(rest, *extra)) {
                return false;
            }
        }
        if (rest.data[0] == '"' || rest.data[0] == '\'') {
            i += string_length(rest);
            if (i + 1 < grammar.length && grammar.data[i + 1] == 'i') {
                return false; /* the flag for ignoring case */
            }
        }
    }
    return true;
}

rx_request_form rx_form_of(const rx_request *request) {
    const rx_value *tag = request->schema.schema;
    switch (request->kind) {
    case RX_CONSTRAINT_REGEX:
        return RX_FORM_REGEX;
    case RX_CONSTRAINT_SCHEMA:
    case RX_CONSTRAINT_REQUEST:
        return RX_FORM_SCHEMA;
    case RX_CONSTRAINT_CHOICE:
        return RX_FORM_CHOICE;
    case RX_CONSTRAINT_JSON_OBJECT:
        return RX_FORM_JSON_OBJECT;
    case RX_CONSTRAINT_STRUCTURAL_TAG:
        return rx_value_get(tag, "format") && !rx_value_get(tag, "structures") ? RX_FORM_TAG_FORMAT
                                                                               : RX_FORM_TAG_LIST;
    case RX_CONSTRAINT_GRAMMAR:
        break;
    }
    if (!request->text.data || rx_has_definition_sign(request->text)) {
        return RX_FORM_EBNF;
    }
    return is_plain_lark(request->text) ? RX_FORM_PLAIN_LARK : RX_FORM_LARK;
}

const char *rx_form_name(rx_request_form form) {
    static const char *const names[RX_FORM_COUNT] = {
        [RX_FORM_REGEX] = "regexes",
        [RX_FORM_SCHEMA] = "schemas",
        [RX_FORM_CHOICE] = "choices",
        [RX_FORM_JSON_OBJECT] = "json_object requests",
        [RX_FORM_EBNF] = "EBNF grammars",
        [RX_FORM_PLAIN_LARK] = "Lark grammars",
        [RX_FORM_LARK] = "Lark grammars with more than rules and strings",
        [RX_FORM_TAG_LIST] = "structural tags",
        [RX_FORM_TAG_FORMAT] = "structural tags with a `format`",
    };
    return names[form];
}
