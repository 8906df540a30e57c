#include "extract/javascript/tokens.h"

#include "base/memory.h"

rx_text rx_js_word(const rx_js_tokens *tokens, uint32_t index) {
    rx_text text = rx_js_text(tokens, index);
    bool is_quoted = rx_js_at(tokens, index)->kind == RX_JS_STRING;
    return is_quoted ? rx_text_slice(text, 1, text.length - 1) : text;
}

bool rx_js_is_among(rx_text word, const char *words) {
    const char *at = word.length && *word.data ? strchr(words, *word.data) : NULL;
    for (; at; at = strchr(at + 1, *word.data)) {
        if (at > words && at[-1] != ' ') {
            continue;
        }
        size_t same = 0;
        while (same < word.length && at[same] > ' ' && at[same] == word.data[same]) {
            same++;
        }
        if (same == word.length && at[same] <= ' ') {
            return true;
        }
    }
    return false;
}

void rx_js_tokens_free(rx_js_tokens *tokens) {
    rx_free(tokens->items);
    rx_arena_free(&tokens->comment_arena);
    *tokens = (rx_js_tokens){0};
}
