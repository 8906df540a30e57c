/* Splits JavaScript, TypeScript and JSX into tokens, and pairs their brackets. Any text is
 * accepted, in linear time and without recursion. */
#ifndef RX_EXTRACT_JAVASCRIPT_TOKENS_H
#define RX_EXTRACT_JAVASCRIPT_TOKENS_H

#include "base/text.h"

typedef enum {
    RX_JS_END,
    RX_JS_NAME,
    RX_JS_PROPERTY, /* a name after a dot */
    RX_JS_NUMBER,
    RX_JS_STRING, /* quoted, or a template without substitutions */
    RX_JS_REGEX,
    RX_JS_OPERATOR, /* or anything that makes no sense; ?. is spelled as a dot */
    /* One of ( [ {, the ` of a template or the < of a JSX element. The last two hold only the
     * groups in braces that they embed. */
    RX_JS_OPEN,
    RX_JS_CLOSE, /* every RX_JS_OPEN has one, which is empty if the text lacks it */
} rx_js_token_kind;

typedef struct {
    rx_span span;
    uint32_t partner; /* the other bracket; for any other token, itself */
    /* The token after the expression that starts here: a comma, a semicolon, a closing bracket,
     * the end, or the start of the next statement. */
    uint32_t stop;
    uint8_t kind;
    bool starts_line;
    bool ends_operand; /* so a slash after it divides */
} rx_js_token;

/* The first and the last token are RX_JS_END, so every other has two neighbours. */
typedef struct {
    rx_text text;
    rx_js_token *items;
    uint32_t count;
    RX_VECTOR(rx_span) comments;
    rx_arena comment_arena;
    /* The comment, or the text of a template, that the end cuts off. Empty if there is none. */
    rx_span unclosed;
} rx_js_tokens;

/* The result borrows `text`, and is freed with rx_js_tokens_free. */
rx_js_tokens rx_js_tokenize(rx_text text, bool allows_jsx);
void rx_js_tokens_free(rx_js_tokens *tokens);

/* An index out of range, on either side, gives an RX_JS_END. */
static inline const rx_js_token *rx_js_at(const rx_js_tokens *tokens, uint32_t index) {
    return &tokens->items[index < tokens->count ? index : 0];
}

static inline rx_text rx_js_text(const rx_js_tokens *tokens, uint32_t index) {
    rx_span span = rx_js_at(tokens, index)->span;
    return (rx_text){tokens->text.data + span.start, span.end - span.start};
}

/* The same, but a string comes without its quotes, undecoded. */
rx_text rx_js_word(const rx_js_tokens *tokens, uint32_t index);

static inline bool rx_js_is(const rx_js_tokens *tokens, uint32_t index, const char *text) {
    rx_text own = rx_js_text(tokens, index);
    return own.length == strlen(text) && memcmp(own.data, text, own.length) == 0;
}

/* Whether `word`, or the token, is one of `words`, which single spaces separate. */
bool rx_js_is_among(rx_text word, const char *words);

static inline bool rx_js_is_any(const rx_js_tokens *tokens, uint32_t index, const char *words) {
    return rx_js_is_among(rx_js_text(tokens, index), words);
}

/* The token after this one, or after the whole group if this one opens it. */
static inline uint32_t rx_js_after(const rx_js_tokens *tokens, uint32_t index) {
    const rx_js_token *token = rx_js_at(tokens, index);
    return (token->kind == RX_JS_OPEN ? token->partner : index) + 1;
}

#endif
