#include "extract/javascript/tokens.h"

#include "base/memory.h"

rx_text rx_js_word(const rx_js_tokens *tokens, uint32_t index) {
    rx_text text = rx_js_text(tokens, index);
    bool is_quoted = rx_js_at(tokens, index)->kind == RX_JS_STRING;
    return is_quoted ? rx_text_slice(text, 1, text.length - 1) : text;
}

bool rx_js_is_among(rx_text word, const char *words) {
    while (word.length && *words) {
        const char *end = words;
        while (*end && *end != ' ') {
            end++;
        }
        if (*words == *word.data && rx_text_equal(word, (rx_text){words, (size_t)(end - words)})) {
            return true;
        }
        words = end + (*end == ' ');
    }
    return false;
}

bool rx_js_is_any(const rx_js_tokens *tokens, uint32_t index, const char *words) {
    return rx_js_is_among(rx_js_text(tokens, index), words);
}

uint32_t rx_js_after(const rx_js_tokens *tokens, uint32_t index) {
    const rx_js_token *token = rx_js_at(tokens, index);
    return (token->kind == RX_JS_OPEN ? token->partner : index) + 1;
}

void rx_js_tokens_free(rx_js_tokens *tokens) {
    rx_free(tokens->items);
    rx_arena_free(&tokens->comment_arena);
    *tokens = (rx_js_tokens){0};
}
