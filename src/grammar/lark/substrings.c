/* %regex, whose texts are the runs of consecutive chunks. */
#include "base/utf8.h"
#include "grammar/lark/reader.h"

#define CHARACTERS "substring_chars"
#define CHUNKS "substring_chunks"
#define WORDS "substring_words"

typedef RX_VECTOR(rx_text) chunk_list;

const char *rx_lark_substrings_shape_fault(const rx_value *json) {
    if (!rx_value_is(json, RX_VALUE_MAP)) {
        return "%regex takes a JSON object";
    }
    for (size_t i = 0; i < rx_value_count(json); i++) {
        const rx_value *value = rx_value_at(json, i);
        bool is_list = rx_text_is(rx_value_name_at(json, i), CHUNKS);
        if (!RX_TEXT_IS_ANY(rx_value_name_at(json, i), CHARACTERS, CHUNKS, WORDS)) {
            return "%regex has only the members " CHARACTERS ", " CHUNKS " and " WORDS;
        }
        bool fits = rx_value_is(value, RX_VALUE_NULL) ||
                    rx_value_is(value, is_list ? RX_VALUE_LIST : RX_VALUE_STRING);
        for (size_t k = 0; fits && k < rx_value_count(value); k++) {
            fits = rx_value_is(rx_value_at(value, k), RX_VALUE_STRING);
        }
        if (!fits) {
            return is_list ? CHUNKS " is a list of strings" : "the text of %regex is a string";
        }
    }
    return NULL;
}

static int class_of(char byte) {
    return rx_byte_is_among(byte, " \t\n\v\f\r")                               ? 1
           : rx_byte_is_among(byte, RX_LARK_LOWER RX_LARK_UPPER RX_DIGITS "_") ? 2
                                                                               : 0;
}

static chunk_list chunks_of(rx_arena *arena, const rx_value *value, bool are_words) {
    chunk_list chunks = {0};
    rx_text text = rx_value_text(value);
    for (size_t i = 0; i < rx_value_count(value); i++) {
        RX_PUSH(arena, chunks, rx_value_text(rx_value_at(value, i)));
    }
    for (size_t start = 0, end = 0; start < text.length; start = end) {
        do {
            rx_utf8_next(text, &end);
        } while (are_words && end < text.length &&
                 class_of(text.data[end]) == class_of(text.data[start]));
        RX_PUSH(arena, chunks, rx_text_slice(text, start, end));
    }
    return chunks;
}

static uint32_t add_terminal(rx_lark_reader *in, rx_expression *body) {
    rx_grammar *grammar = &in->reading->grammar;
    return rx_grammar_add_rule(in->arena, grammar,
                               (rx_grammar_rule){.name = rx_text_of("%regex"),
                                                 .place = body->place,
                                                 .body = body,
                                                 .is_terminal = true,
                                                 .is_implied = true});
}

/* A rule for the runs that start at each chunk keeps the size linear. */
static rx_expression *runs_of(rx_lark_reader *in, chunk_list chunks, rx_grammar_place place) {
    rx_arena *arena = in->arena;
    const rx_grammar *grammar = &in->reading->grammar;
    rx_expressions runs = {0};
    uint32_t rule = RX_NO_RULE;
    RX_PUSH(arena, runs, rx_expression_of_text(arena, rx_text_of(""), place));
    for (size_t i = chunks.count; i--;) {
        rx_expressions parts = {0};
        RX_PUSH(arena, parts, rx_expression_of_text(arena, chunks.items[i], place));
        if (rule != RX_NO_RULE) {
            rx_expression *rest = rx_expression_of_rule(arena, grammar, rule, place);
            RX_PUSH(arena, parts, rx_expression_of_repeat(arena, rest, 0, 1, place));
        }
        rule = add_terminal(in, rx_expression_of_list(arena, RX_EXPRESSION_SEQUENCE, parts, place));
        RX_PUSH(arena, runs, rx_expression_of_rule(arena, grammar, rule, place));
    }
    rule = add_terminal(in, rx_expression_of_list(arena, RX_EXPRESSION_CHOICE, runs, place));
    return rx_expression_of_rule(arena, grammar, rule, place);
}

rx_expression *rx_lark_build_substrings(const rx_lark_scope *scope, const rx_lark_node *node) {
    rx_lark_reader *in = scope->in;
    const rx_value *source = NULL;
    size_t count = 0;
    for (const char *const *key = RX_NAMES(CHARACTERS, CHUNKS, WORDS); *key; key++) {
        const rx_value *value = rx_value_get(node->json, *key);
        if (value && !rx_value_is(value, RX_VALUE_NULL)) {
            source = value;
            count++;
        }
    }
    if (count != 1) {
        return rx_lark_reject(scope, node, "%regex needs exactly one member",
                              "give one of " CHARACTERS ", " CHUNKS " and " WORDS);
    }
    bool are_words = source == rx_value_get(node->json, WORDS);
    rx_text text = rx_value_text(source);
    if (are_words && !in->rules->takes_substring_words) {
        return rx_lark_reject(scope, node, "it has no " WORDS,
                              "list the words and the spaces under " CHUNKS);
    }
    if (are_words && rx_utf8_count(text) < text.length) {
        return rx_lark_unknown(scope, node->span, "words beyond ASCII are not told apart");
    }
    return runs_of(in, chunks_of(in->arena, source, are_words),
                   (rx_grammar_place){in->value, node->span});
}
