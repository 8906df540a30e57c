/* Reads a literal that was just spelled, so that no edit rests on the speller alone. */
#include <stdlib.h>

#include "document/document.h"
#include "extract/javascript/string.h"
#include "extract/javascript/tokens.h"
#include "extract/python/string.h"
#include "extract/python/tokens.h"
#include "project/edit/editor.h"

rx_text rx_without_last_breaks(rx_text text) {
    while (rx_text_ends_with(text, "\n")) {
        text.length--;
    }
    return text;
}

/* Our parser follows YAML 1.2. Those of 1.1, such as PyYAML, take fewer plain scalars for strings.
 */
static bool is_plain_in_old_yaml(rx_text text, bool in_flow) {
    rx_site site = {text, RX_NOTATION_YAML};
    for (size_t at = 0; at < text.length; at++) {
        if (rx_site_has(site, at, in_flow ? "\t?:,[]{}" : "\t")) {
            return false;
        }
    }
    bool may_be_number_or_date =
        rx_site_has(site, 0, "+-.0123456789") &&
        rx_site_skip(site, 0, "+-.0123456789_:abcdefABCDEFxTtZ ") == text.length;
    return !may_be_number_or_date && !rx_site_has(site, 0, ",%@`]}") &&
           !RX_TEXT_IS_ANY(text, "y", "Y", "yes", "Yes", "YES", "n", "N", "no", "No", "NO", "on",
                           "On", "ON", "off", "Off", "OFF", "=", "<<", "?");
}

/* This and the next two return NULL unless `spelled` is exactly one string. */
static const rx_value *read_scalar(rx_arena *arena, rx_notation notation, rx_text spelled) {
    bool is_json = notation == RX_NOTATION_JSON;
    rx_text text = rx_text_of(
        rx_format(arena, is_json ? "{\"k\": %.*s}" : "k: %.*s\n", RX_TEXT_ARGS(spelled)));
    rx_documents read = is_json ? rx_read_json(arena, text) : rx_read_yaml(arena, text);
    if (read.error || read.roots.count != 1 || rx_value_count(read.roots.items[0]) != 1) {
        return NULL;
    }
    return rx_value_at(read.roots.items[0], 0);
}

static const rx_value *read_python(rx_arena *arena, rx_text spelled) {
    rx_py_tokens tokens = rx_py_tokenize(arena, spelled);
    rx_py_token token = tokens.items[0];
    free(tokens.items);
    if (tokens.error || token.kind != RX_PY_STRING || token.span.end != spelled.length) {
        return NULL;
    }
    rx_code_string string = {.arena = arena};
    bool is_known = rx_py_decode_string(&string, spelled, token.span);
    const rx_value *value = rx_code_string_finish(&string, 0);
    return is_known ? value : NULL;
}

static const rx_value *read_javascript(rx_arena *arena, rx_literal_kind kind, rx_text spelled) {
    /* A literal that is left open swallows the bracket. */
    rx_text text = rx_text_of(rx_format(arena, "(%.*s)", RX_TEXT_ARGS(spelled)));
    rx_js_tokens tokens = rx_js_tokenize(text, false);
    rx_js_token token = *rx_js_at(&tokens, 2);
    rx_js_tokens_free(&tokens);
    bool is_regex = kind == RX_LITERAL_JS_REGEX;
    if (token.kind != (is_regex ? RX_JS_REGEX : RX_JS_STRING) || token.span.start != 1 ||
        token.span.end != text.length - 1) {
        return NULL;
    }
    return rx_js_decode_string(arena, text, token.span, kind != RX_LITERAL_JS);
}

bool rx_reads_as(rx_arena *arena, rx_notation notation, rx_literal_kind kind, rx_text spelled,
                 rx_text wanted) {
    if ((kind == RX_LITERAL_PLAIN || kind == RX_LITERAL_PLAIN_IN_FLOW) &&
        !is_plain_in_old_yaml(wanted, kind == RX_LITERAL_PLAIN_IN_FLOW)) {
        return false;
    }
    const rx_value *read = notation == RX_NOTATION_PYTHON ? read_python(arena, spelled)
                           : notation == RX_NOTATION_JAVASCRIPT
                               ? read_javascript(arena, kind, spelled)
                               : read_scalar(arena, notation, spelled);
    if (!rx_value_is(read, RX_VALUE_STRING)) {
        return false;
    }
    rx_text text = rx_value_text(read);
    return rx_text_equal(kind == RX_LITERAL_BLOCK ? rx_without_last_breaks(text) : text, wanted);
}
