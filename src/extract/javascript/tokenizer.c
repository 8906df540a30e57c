/* A slash starts a regex, and a < a JSX element, only where an operand may stand. That is judged
 * from the tokens before, without a grammar; a wrong guess is confined to its line or its tag. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text_map.h"
#include "base/utf8.h"
#include "extract/javascript/tokens.h"

/* How many unclosed groups a closing bracket may close on its way to its own. */
enum { MAX_UNCLOSED = 3 };

typedef enum { IN_CODE, IN_TEMPLATE, IN_TAG, IN_CHILDREN } lexer_mode;

typedef struct {
    uint32_t opener;
    lexer_mode mode;
} group;

typedef struct {
    rx_js_tokens tokens;
    size_t capacity, at;
    bool allows_jsx, passed_break;
    size_t no_regex_before; /* the end of a line on which one failed to close */
    rx_arena scratch;
    RX_VECTOR(group) groups;
    rx_text_map closing_tags; /* from a name to where it is last closed */
} lexer;

static bool at_end(const lexer *l) {
    return l->at >= l->tokens.text.length;
}

/* NUL past the end. */
static char peek(const lexer *l, size_t ahead) {
    return rx_byte_at(l->tokens.text, l->at + ahead);
}

static inline bool looking_at(const lexer *l, const char *prefix) {
    return peek(l, 0) == *prefix &&
           rx_text_starts_with(rx_text_slice(l->tokens.text, l->at, l->tokens.text.length), prefix);
}

static void advance(lexer *l, size_t bytes) {
    size_t left = l->tokens.text.length - l->at;
    l->at += bytes < left ? bytes : left;
}

static bool at_line_end(const lexer *l) {
    return at_end(l) || peek(l, 0) == '\n' || peek(l, 0) == '\r';
}

static size_t wide_space_length(const lexer *l) {
    size_t end = l->at;
    uint32_t c = rx_utf8_next(l->tokens.text, &end);
    bool is_space = c == 0xA0 || c == 0x1680 || (c >= 0x2000 && c <= 0x200A) || c == 0x2028 ||
                    c == 0x2029 || c == 0x202F || c == 0x205F || c == 0x3000 || c == 0xFEFF;
    return is_space ? end - l->at : 0;
}

/* The bytes of the white space character at the cursor, or 0. */
static inline size_t space_length(const lexer *l) {
    char byte = peek(l, 0);
    return (unsigned char)byte < RX_FIRST_NON_ASCII ? byte == ' ' || (byte >= '\t' && byte <= '\r')
                                                    : wide_space_length(l);
}

static inline bool is_name_byte(char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || rx_is_digit(byte) ||
           byte == '_' || byte == '$' || byte == '#' || (unsigned char)byte >= RX_FIRST_NON_ASCII;
}

static rx_text pass_name(lexer *l, const char *other_bytes) {
    size_t start = l->at;
    rx_text text = l->tokens.text;
    size_t end = start;
    while (end < text.length && text.data[end] >= 'a' && text.data[end] <= 'z') {
        end++;
    }
    l->at = end;
    while ((is_name_byte(peek(l, 0)) && !space_length(l)) ||
           rx_byte_is_among(peek(l, 0), other_bytes)) {
        l->at++;
    }
    return rx_text_slice(l->tokens.text, start, l->at);
}

/* Returns whether `end` was there. */
static bool pass_through(lexer *l, const char *end) {
    rx_text passed = rx_text_slice(l->tokens.text, l->at, l->tokens.text.length);
    passed.length = rx_text_find(passed, end);
    l->passed_break = l->passed_break || memchr(passed.data, '\n', passed.length) ||
                      memchr(passed.data, '\r', passed.length);
    l->at += passed.length;
    bool is_there = !at_end(l);
    advance(l, strlen(end));
    return is_there;
}

static bool pass_comment(lexer *l) {
    uint32_t start = (uint32_t)l->at;
    if (looking_at(l, "/*")) {
        l->at += 2;
        if (!pass_through(l, "*/")) {
            l->tokens.unclosed = (rx_span){start, (uint32_t)l->at};
        }
    } else if (looking_at(l, "//") || (!l->at && looking_at(l, "#!"))) {
        while (!at_line_end(l)) {
            l->at++;
        }
    } else {
        return false;
    }
    RX_PUSH(&l->tokens.comment_arena, l->tokens.comments, (rx_span){start, (uint32_t)l->at});
    return true;
}

static void pass_spaces_and_comments(lexer *l) {
    do {
        while (space_length(l)) {
            l->passed_break = l->passed_break || at_line_end(l);
            l->at += space_length(l);
        }
    } while (pass_comment(l));
}

static uint32_t last(const lexer *l) {
    return l->tokens.count - 1;
}

/* Adds the token that runs from `start` to the cursor. */
static void add(lexer *l, rx_js_token_kind kind, size_t start, bool ends_operand) {
    rx_js_tokens *tokens = &l->tokens;
    if (tokens->count == l->capacity) {
        l->capacity = 2 * l->capacity + 256;
        tokens->items = rx_realloc(tokens->items, l->capacity, sizeof *tokens->items);
    }
    tokens->items[tokens->count] = (rx_js_token){.span = {(uint32_t)start, (uint32_t)l->at},
                                                 .partner = tokens->count,
                                                 .kind = (uint8_t)kind,
                                                 .starts_line = l->passed_break,
                                                 .ends_operand = ends_operand};
    tokens->count++;
    l->passed_break = false;
}

static group *innermost(const lexer *l) {
    return &l->groups.items[l->groups.count - 1];
}

static void open_group(lexer *l, lexer_mode mode) {
    add(l, RX_JS_OPEN, l->at++, false);
    RX_PUSH(&l->scratch, l->groups, (group){last(l), mode});
}

/* After a block, or the head of a statement such as `if (a)`, a new statement begins. */
static void close_group(lexer *l, size_t length) {
    uint32_t opener = innermost(l)->opener;
    bool is_head = rx_js_is(&l->tokens, opener, "(") &&
                   rx_js_at(&l->tokens, opener - 1)->kind == RX_JS_NAME &&
                   rx_js_is_any(&l->tokens, opener - 1, "if for while with");
    l->at += length;
    add(l, RX_JS_CLOSE, l->at - length, !is_head && !rx_js_is(&l->tokens, opener, "{"));
    l->tokens.items[opener].partner = last(l);
    l->tokens.items[last(l)].partner = opener;
    l->groups.count--;
}

static void read_closing_bracket(lexer *l, const char *opening) {
    for (size_t depth = 0; depth <= MAX_UNCLOSED && depth + 1 < l->groups.count; depth++) {
        if (rx_js_is(&l->tokens, (innermost(l) - depth)->opener, opening)) {
            while (depth--) {
                close_group(l, 0);
            }
            close_group(l, 1);
            return;
        }
        /* Only a brace ends a block, so a stray ) does no harm outside it. */
        if (rx_js_is(&l->tokens, (innermost(l) - depth)->opener, "{")) {
            break;
        }
    }
    add(l, RX_JS_OPERATOR, l->at++, true);
}

static void read_string(lexer *l) {
    size_t start = l->at;
    char quote = peek(l, 0);
    for (l->at++; !at_line_end(l) && peek(l, 0) != quote;) {
        advance(l, peek(l, 0) != '\\' ? 1 : looking_at(l, "\\\r\n") ? 3 : 2);
    }
    bool closed = peek(l, 0) == quote;
    l->at += closed;
    add(l, closed ? RX_JS_STRING : RX_JS_OPERATOR, start, true);
}

static void read_template_text(lexer *l) {
    uint32_t start = (uint32_t)l->at - 1;
    while (!at_end(l) && peek(l, 0) != '`' && !looking_at(l, "${")) {
        advance(l, peek(l, 0) == '\\' ? 2 : 1);
    }
    if (at_end(l)) {
        l->tokens.unclosed = (rx_span){start, (uint32_t)l->at};
    }
    if (peek(l, 0) == '$') {
        l->at++;
        open_group(l, IN_CODE);
    } else if (!at_end(l) && innermost(l)->opener == last(l)) {
        rx_js_token *string = &l->tokens.items[last(l)];
        string->kind = RX_JS_STRING;
        string->span.end = (uint32_t)++l->at;
        string->ends_operand = true;
        l->groups.count--;
    } else {
        close_group(l, !at_end(l));
    }
}

static bool read_regex(lexer *l) {
    size_t start = l->at;
    if (start < l->no_regex_before) {
        return false;
    }
    bool in_class = false;
    for (l->at++; !at_line_end(l) && (in_class || peek(l, 0) != '/');) {
        char byte = peek(l, 0);
        in_class = byte == '[' || (in_class && byte != ']');
        l->at++;
        l->at += byte == '\\' && !at_line_end(l);
    }
    if (at_line_end(l)) {
        l->no_regex_before = l->at;
        l->at = start;
        return false;
    }
    l->at++;
    pass_name(l, "");
    add(l, RX_JS_REGEX, start, true);
    return true;
}

static void read_name(lexer *l) {
    size_t start = l->at;
    rx_text name = pass_name(l, "");
    if (rx_js_is(&l->tokens, last(l), ".")) {
        add(l, RX_JS_PROPERTY, start, true);
        return;
    }
    add(l, RX_JS_NAME, start,
        !rx_js_is_among(name, "await case default delete do else in instanceof new of return "
                              "throw typeof void yield"));
}

static void read_number(lexer *l) {
    size_t start = l->at;
    pass_name(l, ".");
    add(l, RX_JS_NUMBER, start, true);
}

/* A > always stands alone, as it may close type arguments. */
static void read_operator(lexer *l, bool after_operand) {
    static const char *const long_ones[] = {"...", "===", "!==", "&&=", "||=", "?\?=",
                                            "=>",  "==",  "!=",  "<=",  "<<",  "++",
                                            "--",  "+=",  "&&",  "||",  "??"};
    size_t length = 1;
    bool may_be_long = rx_byte_is_among(peek(l, 1), ".=&|?><+-");
    for (size_t i = 0; may_be_long && length == 1 && i < RX_COUNT(long_ones); i++) {
        length = looking_at(l, long_ones[i]) ? strlen(long_ones[i]) : 1;
    }
    bool is_postfix =
        after_operand && !l->passed_break &&
        (looking_at(l, "++") || looking_at(l, "--") || (length == 1 && peek(l, 0) == '!'));
    l->at += looking_at(l, "?.") && !rx_is_digit(peek(l, 2));
    l->at += length;
    add(l, RX_JS_OPERATOR, l->at - length, is_postfix);
}

static void read_code(lexer *l) {
    pass_spaces_and_comments(l);
    if (at_end(l)) {
        return;
    }
    char byte = peek(l, 0);
    bool after_operand = l->tokens.items[last(l)].ends_operand;
    if (rx_is_digit(byte) || (byte == '.' && rx_is_digit(peek(l, 1)))) {
        read_number(l);
    } else if (is_name_byte(byte)) {
        read_name(l);
    } else if (byte == '"' || byte == '\'') {
        read_string(l);
    } else if (byte == '(' || byte == '[' || byte == '{' || byte == '`') {
        open_group(l, byte == '`' ? IN_TEMPLATE : IN_CODE);
    } else if (byte == ')' || byte == ']' || byte == '}') {
        read_closing_bracket(l, byte == ')' ? "(" : byte == ']' ? "[" : "{");
    } else if (byte == '<' && !after_operand && l->allows_jsx &&
               (is_name_byte(peek(l, 1)) || peek(l, 1) == '>')) {
        open_group(l, IN_TAG);
    } else if (byte != '/' || after_operand || !read_regex(l)) {
        read_operator(l, after_operand);
    }
}

static void index_closing_tags(lexer *l) {
    while (!at_end(l)) {
        pass_through(l, "</");
        if (!at_end(l)) {
            char *place = (char *)l->tokens.text.data + l->at;
            rx_text_map_put(&l->scratch, &l->closing_tags, pass_name(l, ".:-"), place);
        }
    }
    l->at = 0;
}

/* What is never closed was no element, but the <T> of a generic function or its type. */
static bool tag_is_closed_later(lexer *l) {
    size_t resume = l->at;
    l->at = l->tokens.items[innermost(l)->opener].span.end;
    const char *closed = rx_text_map_get(&l->closing_tags, pass_name(l, ".:-"));
    l->at = resume;
    return closed && closed > l->tokens.text.data + l->at;
}

static void pass_type_arguments(lexer *l) {
    size_t depth = 0;
    do {
        depth += peek(l, 0) == '<';
        depth -= peek(l, 0) == '>';
        advance(l, looking_at(l, "=>") ? 2 : 1);
    } while (depth && !at_line_end(l));
}

static void read_tag(lexer *l) {
    pass_spaces_and_comments(l);
    char byte = peek(l, 0);
    if (byte == '{') {
        open_group(l, IN_CODE);
    } else if (byte == '"' || byte == '\'') {
        l->at++;
        pass_through(l, byte == '"' ? "\"" : "'");
    } else if (byte == '<') {
        pass_type_arguments(l);
    } else if (byte == '>' && tag_is_closed_later(l)) {
        l->at++;
        innermost(l)->mode = IN_CHILDREN;
    } else if (!pass_name(l, ".:-=").length) {
        close_group(l, looking_at(l, "/>") ? 2 : byte == '>');
    }
}

static void read_children(lexer *l) {
    while (!at_end(l) && peek(l, 0) != '{' && peek(l, 0) != '<') {
        l->at++;
    }
    if (looking_at(l, "</")) {
        pass_through(l, ">");
        close_group(l, 0);
    } else if (!at_end(l)) {
        open_group(l, peek(l, 0) == '{' ? IN_CODE : IN_TAG);
    }
}

/* Whether a semicolon is implied before the token. */
static bool starts_statement(const rx_js_tokens *tokens, uint32_t index) {
    const rx_js_token *token = &tokens->items[index];
    return token->starts_line &&
           (token[-1].ends_operand || rx_js_is_any(tokens, index - 1, "} >")) &&
           (token->kind == RX_JS_NAME || rx_js_is(tokens, index, "@")) &&
           !rx_js_is_any(tokens, index, "as in instanceof satisfies");
}

static void find_stops(rx_js_tokens *tokens) {
    for (uint32_t i = tokens->count; i--;) {
        rx_js_token *token = &tokens->items[i];
        uint32_t next = rx_js_after(tokens, i);
        if (token->kind == RX_JS_END || token->kind == RX_JS_CLOSE || rx_js_is(tokens, i, ",") ||
            rx_js_is(tokens, i, ";")) {
            token->stop = i;
        } else {
            token->stop = starts_statement(tokens, next) ? next : tokens->items[next].stop;
        }
    }
}

rx_js_tokens rx_js_tokenize(rx_text text, bool allows_jsx) {
    static void (*const read[])(lexer *) = {[IN_CODE] = read_code,
                                            [IN_TEMPLATE] = read_template_text,
                                            [IN_TAG] = read_tag,
                                            [IN_CHILDREN] = read_children};
    lexer l = {.tokens.text = text, .allows_jsx = allows_jsx};
    if (allows_jsx) {
        index_closing_tags(&l);
    }
    add(&l, RX_JS_END, 0, false);
    RX_PUSH(&l.scratch, l.groups, (group){0, IN_CODE});
    while (!at_end(&l)) {
        read[innermost(&l)->mode](&l);
    }
    while (l.groups.count > 1) {
        close_group(&l, 0);
    }
    add(&l, RX_JS_END, l.at, false);
    find_stops(&l.tokens);
    rx_arena_free(&l.scratch);
    return l.tokens;
}
