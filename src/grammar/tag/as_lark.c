#include "grammar/tag/as_lark.h"

#include "document/document.h"

#define BLANKS " \t\n\r\f\v"

bool rx_is_token_trigger(const rx_value *trigger) {
    rx_text text = rx_value_text(trigger);
    return rx_text_starts_with(text, "<") && rx_text_ends_with(text, ">");
}

rx_expression *rx_head_of_token_trigger(rx_tag_reader *r, const rx_value *trigger) {
    static const char help[] = "unless the model has this token, leave the > out of the trigger";
    rx_text text = rx_value_text(trigger);
    rx_expression *head = rx_expression_new(r->arena, RX_EXPRESSION_UNKNOWN, rx_tag_place(trigger));
    head->fault = "only the token starts the tag, and the same characters are free text";
    for (size_t at = 0; at < text.length; at = rx_text_skip(text, at, " \t")) {
        size_t end = rx_text_skip_to(text, at + 1, "<>" BLANKS);
        if (text.data[at] != '<' || end == at + 1 || rx_byte_at(text, end) != '>') {
            rx_refuse_tag(r, trigger,
                          "a trigger within < and > is taken for a special token, and this is no "
                          "name of one",
                          "leave the last > out of the trigger");
            return NULL;
        }
        rx_expression *token = rx_expression_new(r->arena, RX_EXPRESSION_TOKEN, head->place);
        token->text = rx_text_slice(text, at, end + 1);
        token->fault = "a trigger within < and > is taken for a special token; without it, the "
                       "request fails";
        token->fault_help = help;
        RX_PUSH(r->arena, head->children, token);
        at = end + 1;
    }
    return head;
}

/* A tag around a document that the schema plainly forbids; its data is NULL if none is known. */
static rx_text with_wrong_document(rx_arena *arena, const rx_tag_format *tag,
                                   const rx_value *schema) {
    const rx_value *type = rx_value_get(schema, "type");
    if (!rx_value_is(type, RX_VALUE_STRING) || rx_value_get(schema, "$ref")) {
        return (rx_text){0};
    }
    rx_text begin = rx_value_text(tag->value);
    rx_text end = rx_tag_word_text(tag->ends.items[0]);
    const char *document = rx_text_is(rx_value_text(type), "array") ? "{}" : "[]";
    rx_text text = rx_text_of(
        rx_format(arena, "%.*s%s%.*s", RX_TEXT_ARGS(begin), document, RX_TEXT_ARGS(end)));
    return text.length == begin.length + strlen(document) + end.length ? text : (rx_text){0};
}

rx_expression *rx_replace_lark_schema(rx_tag_reader *r, const rx_tag_format *tag) {
    const rx_value *written = tag->parts.items[0]->value;
    bool is_string = rx_value_is(written, RX_VALUE_STRING);
    const rx_value *schema =
        is_string ? rx_read_one_json(r->arena, rx_value_text(written)) : written;
    if (!rx_value_is(schema, RX_VALUE_MAP) && !rx_value_is(schema, RX_VALUE_UNKNOWN)) {
        rx_refuse_tag(r, written, "the schema of a structure must be an object",
                      "write an object; {} allows any document");
        return NULL;
    }
    bool is_lost = r->hosted->loses_tag_schemas &&
                   (rx_value_count(schema) || rx_value_is(schema, RX_VALUE_UNKNOWN));
    if (!is_lost && !is_string) {
        return NULL;
    }
    rx_expression *other =
        rx_expression_new(r->arena, RX_EXPRESSION_UNKNOWN, rx_tag_place(written));
    other->fault = is_lost ? "any JSON may stand here" : "this schema is written as a string";
    if (is_lost) {
        rx_add_tag_finding(
            r, written, "does not enforce this schema",
            (rx_finding){.rule = rx_rule_at(RX_RULE_MISREAD_GRAMMAR),
                         .severity = RX_SEVERITY_ERROR,
                         .reason = "the server wraps the schema of a structure so that it is not "
                                   "seen, and any JSON passes",
                         .help = "use xgrammar, or send a Lark grammar with %json"},
            with_wrong_document(r->arena, tag, schema));
    }
    return other;
}

bool rx_lexer_may_matter(const rx_tag_format *structures) {
    for (size_t i = 0; i < structures->parts.count; i++) {
        const rx_tag_format *tag = structures->parts.items[i];
        rx_text begin = rx_value_text(tag->value);
        rx_text end = rx_tag_word_text(tag->ends.items[0]);
        if (!end.length || rx_byte_is_among(end.data[0], RX_DIGITS ".eE")) {
            return true;
        }
        for (size_t j = 0; j < structures->parts.count; j++) {
            rx_text other = rx_value_text(structures->parts.items[j]->value);
            if (i != j && begin.length <= other.length &&
                rx_text_equal(begin, rx_text_slice(other, 0, begin.length))) {
                return true;
            }
        }
    }
    return false;
}
