/* Sets and assertions. Spellings are tried on the reader, the plainest first, so that nothing here
 * needs to know a dialect. */
#include <string.h>

#include "base/memory.h"
#include "syntax/parse.h"
#include "syntax/print.h"

enum { DELETE = 0x7F, LAST_BYTE = 0xFF };

typedef struct {
    rx_arena arena;
    const rx_reader *reader;
    rx_set universe; /* what the reader's texts can hold */
} speller;

static const rx_set code_units = RX_SET(0, RX_FIRST_ASTRAL);
static const rx_set scalars =
    RX_SET(0, RX_FIRST_HIGH_SURROGATE, RX_LAST_SURROGATE + 1, RX_LAST_CODE_POINT + 1);

static const rx_node *read_back(speller *s, const char *pattern) {
    const rx_node *node = rx_parse(&s->arena, s->reader, rx_text_of(pattern)).root;
    return node && node->kind == RX_NODE_GROUP ? node->children.items[0] : node;
}

static bool is_set(speller *s, const rx_node *node, rx_set set) {
    return node && node->kind == RX_NODE_SET &&
           rx_set_equal(rx_set_intersection(&s->arena, node->set, s->universe), set);
}

/* Outside a class, a spelling must also end by itself, before a hexadecimal digit. */
static bool spells(speller *s, const char *spelling, uint32_t character, bool in_class) {
    rx_set set = rx_set_of(&s->arena, character);
    if (in_class) {
        const char *format = character == '^' ? "[_%s]" : "[%s]";
        set = character == '^' ? rx_set_range(&s->arena, '^', '_') : set;
        return is_set(s, read_back(s, rx_format(&s->arena, format, spelling)), set);
    }
    const rx_node *node = read_back(s, rx_format(&s->arena, "%s0", spelling));
    return node && node->kind == RX_NODE_SEQUENCE && node->children.count == 2 &&
           is_set(s, node->children.items[0], set);
}

/* NULL if the reader has no spelling. */
static const char *spell(speller *s, uint32_t character, bool in_class) {
    static const char controls[] = "\t\n\v\f\r";
    rx_arena *arena = &s->arena;
    bool printable = character >= ' ' && character < DELETE;
    bool special = printable && strchr(in_class ? "\\[]-^&~" : "\\[](){}|?*+.^$", (int)character);
    const char *control = character && character < ' ' ? strchr(controls, (int)character) : NULL;
    const char *candidates[] = {
        printable ? rx_format(arena, special ? "\\%c" : "%c", (char)character) : NULL,
        control ? rx_format(arena, "\\%c", "tnvfr"[control - controls]) : NULL,
        character <= LAST_BYTE ? rx_format(arena, "\\x%02X", character) : NULL,
        rx_format(arena, character < RX_FIRST_ASTRAL ? "\\u%04X" : "\\U%08X", character),
        rx_format(arena, "\\u{%X}", character),
        rx_format(arena, "\\x{%X}", character),
    };
    for (size_t i = 0; i < RX_COUNT(candidates); i++) {
        if (candidates[i] && spells(s, candidates[i], character, in_class)) {
            return candidates[i];
        }
    }
    return NULL;
}

static bool add_range(speller *s, rx_buffer *out, uint32_t first, uint32_t last) {
    const char *low = spell(s, first, true);
    const char *high = last > first ? spell(s, last, true) : "";
    if (low && high) {
        rx_buffer_format(out, "%s%s%s", low, last > first + 1 ? "-" : "", high);
    }
    return low && high;
}

/* Ranges that open with a hexadecimal digit go first, where no \x can swallow them, and a caret
 * last, where it cannot negate. */
static unsigned turn_of(uint32_t first) {
    if (first == '^') {
        return 2;
    }
    return rx_hex_digit(first) >= 0 ? 0 : 1;
}

static const char *spell_class(speller *s, rx_set members, bool negated) {
    rx_buffer out = {0};
    bool spelled = true;
    for (unsigned turn = 0; turn <= 2; turn++) {
        for (size_t i = 0; spelled && i < members.count; i += 2) {
            uint32_t first = members.bounds[i];
            uint32_t last = members.bounds[i + 1] - 1;
            if (turn_of(first) == turn && first == '^' && last > first) {
                spelled = add_range(s, &out, first + 1, last) && add_range(s, &out, first, first);
            } else if (turn_of(first) == turn) {
                spelled = add_range(s, &out, first, last);
            }
        }
    }
    rx_text inside = rx_buffer_finish(&out, &s->arena);
    return spelled ? rx_format(&s->arena, "[%s%s]", negated ? "^" : "", inside.data) : NULL;
}

static const char *spell_set(speller *s, rx_set set) {
    static const char *const shorthands[] = {".",   "\\d", "\\w",      "\\s",      "\\D",
                                             "\\W", "\\S", "[\\s\\S]", "[^\\s\\S]"};
    if (rx_set_is_single(set)) {
        return spell(s, set.bounds[0], false);
    }
    for (size_t i = 0; i < RX_COUNT(shorthands); i++) {
        if (is_set(s, read_back(s, shorthands[i]), set)) {
            return shorthands[i];
        }
    }
    rx_set others = rx_set_difference(&s->arena, s->universe, set);
    bool negated = others.count < set.count;
    const char *spelling = spell_class(s, negated ? others : set, negated);
    return spelling && is_set(s, read_back(s, spelling), set) ? spelling : NULL;
}

static bool finish(speller *s, rx_buffer *out, const char *spelling) {
    if (spelling) {
        rx_buffer_add_string(out, spelling);
    }
    rx_arena_free(&s->arena);
    return spelling;
}

bool rx_print_set(rx_buffer *out, const rx_reader *reader, rx_set set) {
    speller s = {.reader = reader, .universe = reader->utf16 ? code_units : scalars};
    return finish(&s, out, spell_set(&s, rx_set_intersection(&s.arena, set, s.universe)));
}

bool rx_print_assertion(rx_buffer *out, const rx_reader *reader, const rx_node *assertion) {
    static const char *const spellings[] = {"^",
                                            "$",
                                            "\\A",
                                            "\\z",
                                            "\\Z",
                                            "\\b",
                                            "\\B",
                                            "\\<",
                                            "\\>",
                                            "\\b{start-half}",
                                            "\\b{end-half}"};
    static const char *const flags[] = {"", "m", "mR", "a", "-u", "W"};
    speller s = {.reader = reader};
    for (size_t f = 0; f < RX_COUNT(flags); f++) {
        for (size_t i = 0; i < RX_COUNT(spellings); i++) {
            const char *spelling =
                f ? rx_format(&s.arena, "(?%s:%s)", flags[f], spellings[i]) : spellings[i];
            const rx_node *node = read_back(&s, spelling);
            if (node && node->kind == RX_NODE_ASSERTION &&
                node->assertion == assertion->assertion &&
                rx_set_equal(node->set, assertion->set)) {
                return finish(&s, out, spelling);
            }
        }
    }
    return finish(&s, out, NULL);
}
