#include "extract/dispatch/grammar_file.h"

#include <strings.h>

#include "document/code_value.h"
#include "extract/mentions.h"
#include "grammar/reading.h"

#define BLANKS " \t"
#define BREAKS "\r\n"
#define NAME_BYTES "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"

static bool has_ending(const char *path, const char *ending) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, ending) == 0;
}

bool rx_is_grammar_file(const char *path) {
    return has_ending(path, ".lark") || has_ending(path, ".gbnf") || has_ending(path, ".ebnf");
}

static rx_text from(rx_text text, size_t start) {
    return rx_text_slice(text, start, text.length);
}

/* Whether a definition with `sign` starts `text`. Any name will do if `name` is NULL. */
static bool defines(rx_text text, const char *name, const char *sign) {
    size_t start = rx_text_skip(text, 0, "?!");
    size_t end = rx_text_skip(text, start, NAME_BYTES);
    return (name ? rx_text_is(rx_text_slice(text, start, end), name) : start < end) &&
           rx_text_starts_with(from(text, rx_text_skip(text, end, BLANKS BREAKS)), sign);
}

static bool has_rule(rx_text text, const char *name, const char *sign) {
    for (size_t at = 0; at < text.length; at = rx_text_skip_to(text, at, BREAKS)) {
        at = rx_text_skip(text, at, BLANKS BREAKS);
        if (defines(from(text, at), name, sign)) {
            return true;
        }
    }
    return false;
}

static rx_text after_comments(rx_text text) {
    for (;;) {
        text = from(text, rx_text_skip(text, 0, BLANKS BREAKS));
        if (!rx_text_starts_with(text, "#") && !rx_text_starts_with(text, "//")) {
            return text;
        }
        text = from(text, rx_text_skip_to(text, 0, BREAKS));
    }
}

static bool reads_as_grammar(rx_text text) {
    rx_arena scratch = {0};
    const rx_value *string = rx_made_scalar(&scratch, RX_VALUE_STRING, text, 0);
    bool does = rx_read_meant_grammar(&scratch, string).status == RX_GRAMMAR_READ;
    rx_arena_free(&scratch);
    return does;
}

bool rx_looks_like_grammar(rx_text text) {
    rx_text first = after_comments(text);
    if (defines(first, NULL, "::=") || rx_text_starts_with(first, "%llguidance") ||
        rx_text_starts_with(first, "%import") || rx_text_starts_with(first, "%ignore")) {
        return true;
    }
    /* YAML may have the key "start" too. */
    return defines(first, NULL, ":") && has_rule(text, "start", ":") &&
           (!rx_mentions_constraint(text) || reads_as_grammar(text));
}

/* Keeps the texts of the source files that name a .lark file. */
typedef struct {
    RX_VECTOR(rx_text) parsers, senders;
} lark_users;

static void *find_lark_users(rx_code_base *base, rx_arena *arena) {
    lark_users *users = RX_NEW(arena, lark_users);
    rx_paths paths = rx_code_base_paths(base);
    for (size_t i = 0; i < paths.count; i++) {
        rx_arena scratch = {0};
        rx_code_file code = rx_code_base_peek(base, &scratch, paths.items[i]);
        rx_text text =
            code.file && rx_text_contains(code.text, ".lark") ? code.text : rx_text_of("");
        if (rx_text_contains_any(text, RX_NAMES("guided_", "structured_o", "StructuredO", "GuidedD",
                                                "guidance", "xgrammar", "outlines", "vllm",
                                                "sglang", "extra_body", "\"definition\"",
                                                "'definition'", "definition:"))) {
            RX_PUSH(arena, users->senders, rx_text_copy(arena, text));
        } else if (rx_text_contains_any(text, RX_NAMES("Lark(", "Lark.open"))) {
            RX_PUSH(arena, users->parsers, rx_text_copy(arena, text));
        }
        rx_arena_free(&scratch);
    }
    return users;
}

static bool any_names(const rx_text *texts, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++) {
        rx_text rest = texts[i];
        for (size_t at; (at = rx_text_find(rest, name)) < rest.length; rest = from(rest, at + 1)) {
            if (!at || !rx_byte_is_among(rest.data[at - 1], NAME_BYTES)) {
                return true;
            }
        }
    }
    return false;
}

static bool is_foreign_lark(const char *path, rx_text text, rx_code_base *base) {
    if (rx_text_contains_any(text, RX_NAMES("%llguidance", "%json", "%regex", "::= "))) {
        return false;
    }
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    const lark_users *users = rx_project_fact(base, "lark users", find_lark_users);
    return !any_names(users->senders.items, users->senders.count, name) &&
           (any_names(users->parsers.items, users->parsers.count, name) ||
            !has_rule(text, "start", ":") || rx_text_contains(text, "%declare"));
}

/* vLLM takes Lark wherever it takes EBNF, so people give both the one ending. */
bool rx_is_foreign_grammar(const char *path, rx_text text, rx_code_base *base) {
    if (has_ending(path, ".lark")) {
        return is_foreign_lark(path, text, base);
    }
    return has_ending(path, ".ebnf") && !has_rule(text, "root", "::=") &&
           !has_rule(text, "start", ":");
}
