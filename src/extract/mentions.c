#include "extract/mentions.h"

#include <ctype.h>
#include <string.h>

#define QUOTES_AND_BLANKS "\\\"' \t\r\n"

/* A word, and the first byte after it that is no quote or blank. */
typedef struct {
    rx_text name;
    char sign;
    bool is_quoted;
    size_t end;
} word;

static bool is_name_byte(char byte) {
    return isalnum((unsigned char)byte) || byte == '_' || byte == '-' || byte == '$';
}

/* The name is empty at the end of the text. */
static word word_from(rx_text text, size_t at) {
    while (at < text.length && !is_name_byte(text.data[at])) {
        at++;
    }
    size_t start = at;
    while (at < text.length && is_name_byte(text.data[at])) {
        at++;
    }
    word found = {.name = rx_text_slice(text, start, at),
                  .is_quoted = at < text.length && text.data[at] == '"',
                  .end = at};
    while (at < text.length && strchr(QUOTES_AND_BLANKS, text.data[at])) {
        at++;
    }
    if (at < text.length) {
        found.sign = text.data[at];
    }
    return found;
}

/* As in `key:`, `"key":`, `\"key\":` and `key=`. */
static bool is_key(word w) {
    return w.sign == ':' || w.sign == '=';
}

static bool announces_constraint(rx_text key) {
    return RX_TEXT_IS_ANY(key, "pattern", "patternProperties", "regexes", "guided_regex",
                          "guided_json", "guided_choice", "guided_grammar", "guided_decoding",
                          "structured_outputs", "sampling_params", "json_schema", "response_format",
                          "structural_tag", "structural_tags", "input_schema", "inputSchema",
                          "output_schema", "outputSchema", "response_schema", "responseSchema",
                          "responseJsonSchema", "parametersJsonSchema", "jsonSchema", "args_schema",
                          "response_json_schema", "parameters_json_schema", "functionDeclarations",
                          "function_declarations", "additionalProperties", "multipleOf");
}

bool rx_mentions_constraint(rx_text text) {
    /* Many files have a "regex", but in a request it is a constraint. */
    bool has_option = false;
    bool is_request = false;
    for (word w = word_from(text, 0); w.name.length; w = word_from(text, w.end)) {
        if ((w.sign == '=' || w.sign == '(') && RX_TEXT_IS_ANY(w.name, "regex", "Regex")) {
            return true;
        }
        if (is_key(w)) {
            has_option = has_option || RX_TEXT_IS_ANY(w.name, "regex", "ebnf", "grammar");
            is_request = is_request || RX_TEXT_IS_ANY(w.name, "messages", "prompt", "extra_body",
                                                      "max_new_tokens");
            if ((has_option && is_request) || announces_constraint(w.name)) {
                return true;
            }
        }
    }
    return false;
}

static bool is_schema_keyword(rx_text key) {
    return RX_TEXT_IS_ANY(key, "$defs", "$ref", "allOf", "anyOf", "oneOf", "prefixItems",
                          "propertyNames", "uniqueItems", "minItems", "maxItems", "minLength",
                          "maxLength", "minProperties", "maxProperties", "exclusiveMinimum",
                          "exclusiveMaximum");
}

/* The inputs of a workflow, for one, have the types "string" and "number" too. */
static bool is_schema_type(word key, word value, bool is_template) {
    bool in_json = key.is_quoted && value.is_quoted;
    return RX_TEXT_IS_ANY(value.name, "string", "number")
               ? in_json
               : (in_json || !is_template) &&
                     RX_TEXT_IS_ANY(value.name, "object", "array", "integer");
}

bool rx_mentions_schema(rx_text text) {
    bool is_template = rx_text_contains(text, "{{") || rx_text_contains(text, "{%");
    for (word w = word_from(text, 0); w.name.length; w = word_from(text, w.end)) {
        if (w.sign == ':' &&
            (rx_text_is(w.name, "type") ? is_schema_type(w, word_from(text, w.end), is_template)
                                        : !is_template && is_schema_keyword(w.name))) {
            return true;
        }
    }
    return false;
}
