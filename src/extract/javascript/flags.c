#include "extract/javascript/flags.h"

#include <string.h>

#include "base/buffer.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/unicode/fold.h"
#include "dialect/profile.h"
#include "regex/syntax/parse.h"

typedef struct {
    rx_arena *arena;
    rx_text pattern, flags;
    const rx_node *root; /* NULL if it does not parse */
    unsigned unicode_version;
} flagged;

/* Without u, the long s and the Kelvin sign are not cases of ASCII letters. */
static const rx_set like_ascii = RX_SET(0, 0x80, 0x17F, 0x180, 0x212A, 0x212B);

static bool has_flag(const flagged *f, char flag) {
    return f->flags.length && memchr(f->flags.data, flag, f->flags.length);
}

static bool depends_on_case(const rx_node *node, const void *argument) {
    const flagged *f = argument;
    if (node->kind != RX_NODE_SET) {
        return node->construct == RX_CONSTRUCT_BACKREFERENCE;
    }
    rx_set rest = has_flag(f, 'u') || has_flag(f, 'v')
                      ? node->set
                      : rx_set_difference(f->arena, node->set, like_ascii);
    return !rx_set_equal(node->set, rx_fold_ascii(f->arena, node->set)) ||
           !rx_set_equal(rest, rx_fold_simple(f->arena, rest, f->unicode_version));
}

static bool has_case(const flagged *f) {
    return f->root && rx_node_find_with(f->root, depends_on_case, f);
}

static bool has_anchor(const flagged *f) {
    return f->root && rx_node_find_construct(f->root, RX_CONSTRUCT_ANCHOR);
}

static bool has_dot(const flagged *f) {
    return f->root && rx_node_find_construct(f->root, RX_CONSTRUCT_DOT);
}

static bool is_unanchored(const flagged *f) {
    return f->root && (!rx_text_starts_with(f->pattern, "^") || f->root->kind == RX_NODE_CHOICE);
}

/* Such classes seldom parse without the v flag, so this looks at the text. */
static bool has_set_notation(const flagged *f) {
    bool in_class = false;
    for (size_t i = 0; i < f->pattern.length; i++) {
        rx_text rest = rx_text_slice(f->pattern, i, f->pattern.length);
        if (in_class && (*rest.data == '[' || rx_text_starts_with(rest, "--") ||
                         rx_text_starts_with(rest, "&&") || rx_text_starts_with(rest, "\\q"))) {
            return true;
        }
        in_class = *rest.data == '[' || (in_class && *rest.data != ']');
        i += *rest.data == '\\';
    }
    return false;
}

static bool has_unicode_escape(rx_text pattern) {
    for (size_t i = 0; i + 2 < pattern.length; i += 1 + (pattern.data[i] == '\\')) {
        const char *at = pattern.data + i;
        if (at[0] == '\\' && (at[1] == 'p' || at[1] == 'P' || at[1] == 'u') && at[2] == '{') {
            return true;
        }
    }
    return false;
}

static const struct {
    char flag;
    bool (*matters)(const flagged *f);
    const char *effect, *help;
} effects[] = {
    {'i', has_case, "ignores case", "write both cases, as in [a-zA-Z], and drop the i"},
    {'m', has_anchor, "lets ^ and $ match at every line",
     "drop the m, and write (?:^|\\n) and (?:\\n|$) where a line is meant"},
    {'s', has_dot, "lets . match a line break", "write [\\s\\S] for the dot, and drop the s"},
    {'v', has_set_notation, "reads nested classes and set operations",
     "list the members in a plain class, and write u for the v"},
    {'y', is_unanchored, "matches only at the start", "write ^(?:...), and drop the y"},
};

static rx_lost_flags *name_flags(rx_arena *arena, const flagged *f) {
    rx_buffer letters = {0};
    rx_buffer reason = {0};
    const char *help = NULL;
    for (size_t i = 0; i < RX_COUNT(effects); i++) {
        if (has_flag(f, effects[i].flag) && effects[i].matters(f)) {
            rx_buffer_add_byte(&letters, effects[i].flag);
            rx_buffer_format(&reason, "%s%s", help ? " and " : "", effects[i].effect);
            help = help ? help : effects[i].help;
        }
    }
    if (!help) {
        return NULL;
    }
    rx_lost_flags *lost_flags = RX_NEW(arena, rx_lost_flags);
    *lost_flags = (rx_lost_flags){
        .message = rx_format(arena, "Zod exports this pattern without its %s flag%s", letters.data,
                             letters.length > 1 ? "s" : ""),
        .reason = rx_format(arena, "only Zod %s", reason.data),
        .help = help};
    rx_buffer_free(&letters);
    rx_buffer_free(&reason);
    return lost_flags;
}

rx_lost_flags *rx_js_lost_flags(rx_arena *arena, const rx_dialect *ecma, rx_text pattern,
                                rx_text flags) {
    static const rx_lost_flags lacks_u = {
        .message = "the exported pattern does not say that this regex has no u flag",
        .reason = "without u, Zod reads \\p{...} and \\u{...} as plain letters and braces",
        .help = "add the u flag"};
    if (pattern.length > RX_MAX_PATTERN_BYTES) {
        return NULL;
    }
    rx_arena scratch = {0};
    flagged f = {.arena = &scratch, .pattern = pattern, .flags = flags};
    const rx_handlings *handlings = rx_dialect_handlings(ecma, RX_CONTEXT_SCHEMA);
    for (size_t i = 0; flags.length && !f.root && i < handlings->count; i++) {
        f.root = rx_parse(&scratch, handlings->items[i].reader, pattern).root;
        f.unicode_version = handlings->items[i].reader->unicode;
    }
    rx_lost_flags *lost_flags = name_flags(arena, &f);
    if (!lost_flags && !has_flag(&f, 'u') && !has_flag(&f, 'v') && has_unicode_escape(pattern)) {
        lost_flags = rx_arena_copy(arena, &lacks_u, 1, sizeof lacks_u);
    }
    if (lost_flags) {
        lost_flags->letters = rx_text_copy(arena, flags).data;
    }
    rx_arena_free(&scratch);
    return lost_flags;
}
