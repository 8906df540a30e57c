#include "extract/python/flags.h"

#include <ctype.h>
#include <string.h>

#include "base/memory.h"
#include "base/utf8.h"

enum { IGNORECASE = 1, MULTILINE = 2, DOTALL = 4, VERBOSE = 8, ASCII = 16, OTHER = 32 };

static const struct {
    unsigned flag;
    const char *letter, *name, *effect, *help;
} known[] = {
    {VERBOSE, "X", "VERBOSE", "spaces and comments in the pattern become text to match",
     "take the spaces and comments out; adjacent string literals can keep the layout"},
    {IGNORECASE, "I", "IGNORECASE", "letters match only in the case that is written",
     "write both cases out, as in [a-zA-Z]"},
    {DOTALL, "S", "DOTALL", "a dot no longer stands for a newline", "write [\\s\\S] for the dot"},
    {MULTILINE, "M", "MULTILINE", "^ and $ match only at the ends of the whole text",
     "write the newlines out"},
    {ASCII, "A", "ASCII", "\\d, \\w, \\s and \\b are not held to ASCII",
     "write the characters out, as in [0-9]"},
};

static unsigned flags_of_token(const rx_py_module *m, uint32_t token) {
    for (size_t i = 0; i < RX_COUNT(known); i++) {
        if (rx_py_is(m, token, known[i].letter) || rx_py_is(m, token, known[i].name)) {
            return known[i].flag;
        }
    }
    bool is_harmless = RX_TEXT_IS_ANY(rx_py_text(m, token), "|", "+", ".", "(", ")", "0", "U",
                                      "UNICODE", "NOFLAG", "DEBUG");
    return is_harmless || rx_py_is(m, token + 1, ".") ? 0 : OTHER;
}

static unsigned flags_touching_escape(unsigned char letter) {
    if (letter && strchr("dDwWsSbB", letter)) {
        return ASCII;
    }
    bool is_caseless = (letter && strchr("AZfnrtv", letter)) || ispunct(letter) || letter == ' ';
    return is_caseless ? 0 : IGNORECASE;
}

static unsigned flags_touching_byte(unsigned char byte) {
    if (isalpha(byte) || byte >= RX_FIRST_NON_ASCII) {
        return IGNORECASE;
    }
    if (isspace(byte) || byte == '#') {
        return VERBOSE;
    }
    return byte == '.' ? DOTALL : byte == '^' || byte == '$' ? MULTILINE : 0;
}

/* The flags that may bear on `pattern`. It errs towards too many. */
static unsigned flags_touching(rx_text pattern) {
    const unsigned char *bytes = (const unsigned char *)pattern.data;
    unsigned flags = OTHER;
    bool after_bracket = false;
    for (size_t i = 0; i < pattern.length; i++) {
        bool has_next = i + 1 < pattern.length;
        if (bytes[i] == '\\' && has_next) {
            flags |= flags_touching_escape(bytes[++i]);
        } else if (bytes[i] == '[') {
            after_bracket = true;
            i += has_next && bytes[i + 1] == '^';
        } else if (bytes[i] == '-' && after_bracket && has_next && bytes[i + 1] >= 'A') {
            flags |= IGNORECASE; /* a range may span letters without naming one */
        } else {
            flags |= flags_touching_byte(bytes[i]);
        }
    }
    return flags;
}

static const rx_lost_flags *name_flags(rx_arena *arena, rx_text pattern, unsigned flags) {
    flags &= flags ? flags_touching(pattern) : 0;
    if (!flags) {
        return NULL;
    }
    rx_lost_flags *lost_flags = RX_NEW(arena, rx_lost_flags);
    *lost_flags = (rx_lost_flags){.message = "the flags of re.compile never reach the backend",
                                  .reason = "only the text of the pattern is sent",
                                  .letters = flags & OTHER ? "?" : ""};
    const char *names = NULL;
    for (size_t i = 0; i < RX_COUNT(known) && !(flags & OTHER); i++) {
        if (flags & known[i].flag) {
            if (!names) {
                lost_flags->reason =
                    rx_format(arena, "without re.%s, %s", known[i].name, known[i].effect);
                lost_flags->help = known[i].help;
            }
            lost_flags->letters = rx_format(arena, "%s%s", lost_flags->letters, known[i].letter);
            names = rx_format(arena, "%s%sre.%s", names ? names : "", names ? " | " : "",
                              known[i].name);
            lost_flags->message = rx_format(arena, "%s never reaches the backend", names);
        }
    }
    return lost_flags;
}

const rx_lost_flags *rx_py_lost_flags(const rx_py_module *m, rx_py_result pattern) {
    unsigned flags = 0;
    for (uint32_t at = pattern.flags.start; at < pattern.flags.end; at++) {
        flags |= flags_of_token(m, at);
    }
    return flags ? name_flags(m->arena, rx_value_text(pattern.value), flags) : NULL;
}

const rx_lost_flags *rx_py_lost_flag_letters(rx_arena *arena, rx_text pattern, rx_text letters) {
    unsigned flags = rx_text_contains(letters, "?") ? OTHER : 0;
    for (size_t i = 0; i < RX_COUNT(known); i++) {
        flags |= rx_text_contains(letters, known[i].letter) ? known[i].flag : 0;
    }
    return name_flags(arena, pattern, flags);
}
