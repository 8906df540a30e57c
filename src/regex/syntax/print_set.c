/* Spells sets. The plainest spelling that the targets read rightly wins. */
#include <string.h>

#include "base/memory.h"
#include "base/unicode/kinds.h"
#include "regex/syntax/print.h"

enum { DELETE = 0x7F, LAST_BYTE = 0xFF, FEW_MARKS = 6 };

/* The order within a class. Escapes come late, where no \x has a digit after it to swallow, and a
 * caret last, where it cannot negate. */
typedef enum { LETTERS, DIGITS, MARKS, OTHERS, CARET, TURN_COUNT } turn;

static const rx_set letters = RX_SET('A', 'Z' + 1, 'a', 'z' + 1);
static const rx_set digits = RX_SET('0', '9' + 1);

static const rx_set look_alikes = RX_SET(0x1C80, 0x1C89, 0x2100, 0x2150);

static bool is_printable(uint32_t character) {
    return character >= ' ' && character < DELETE;
}

static bool spells(rx_arena *arena, const rx_print_targets *targets, const char *spelling,
                   uint32_t character, bool in_class) {
    if (!in_class) {
        return rx_all_read_set(targets, spelling, rx_set_of(arena, character));
    }
    bool is_caret = character == '^';
    return rx_all_read_set(targets, rx_format(arena, is_caret ? "[_%s]" : "[%s]", spelling),
                           rx_set_range(arena, character, is_caret ? '_' : character));
}

/* NULL if the targets share no spelling. */
static const char *spell_character(rx_arena *arena, const rx_print_targets *targets,
                                   uint32_t character, bool in_class) {
    static const char controls[] = "\t\n\v\f\r";
    char bytes[RX_UTF8_MAX_BYTES + 1] = {0};
    rx_utf8_encode(character, bytes);
    const char *itself = rx_format(arena, "%s", bytes);
    if (rx_set_contains(letters, character) || rx_set_contains(digits, character)) {
        return itself;
    }
    bool printable = is_printable(character);
    bool special = printable && strchr(in_class ? "\\[]-^" : "\\[](){}|?*+.^$", (int)character);
    bool wide = character > DELETE && !rx_is_surrogate(character);
    const char *control = character && character < ' ' ? strchr(controls, (int)character) : NULL;
    const char *candidates[] = {
        printable ? rx_format(arena, "%s%s", special ? "\\" : "", itself) : NULL,
        wide && targets->keeps_non_ascii && rx_is_visible(character) &&
                !rx_set_contains(look_alikes, character)
            ? itself
            : NULL,
        control ? rx_format(arena, "\\%c", "tnvfr"[control - controls]) : NULL,
        character <= LAST_BYTE ? rx_format(arena, "\\x%02X", character) : NULL,
        rx_format(arena, character < RX_FIRST_ASTRAL ? "\\u%04X" : "\\U%08X", character),
        rx_format(arena, "\\u{%X}", character),
        rx_format(arena, "\\x{%X}", character),
        wide ? itself : NULL,
    };
    for (size_t i = 0; i < RX_COUNT(candidates); i++) {
        if (candidates[i] && spells(arena, targets, candidates[i], character, in_class)) {
            return candidates[i];
        }
    }
    return NULL;
}

static turn turn_of(uint32_t character) {
    if (rx_set_contains(letters, character)) {
        return LETTERS;
    }
    if (rx_set_contains(digits, character)) {
        return DIGITS;
    }
    if (character == '^') {
        return CARET;
    }
    return is_printable(character) ? MARKS : OTHERS;
}

/* Where the piece that opens a run of members ends. A run such as ./0-9 reads best in pieces. */
static uint32_t piece_end(uint32_t first, uint32_t last) {
    unsigned marks = 0;
    for (uint32_t c = first; c <= last && is_printable(c); c++) {
        marks += turn_of(c) > DIGITS;
    }
    if (first != '^' && (!is_printable(first) || !is_printable(last) || marks > FEW_MARKS)) {
        return last;
    }
    uint32_t end = first;
    while (turn_of(first) <= DIGITS && end < last && turn_of(end + 1) == turn_of(first)) {
        end++;
    }
    return end;
}

const char *rx_spell_members(rx_arena *arena, const rx_print_targets *targets, rx_set members) {
    const char *turns[TURN_COUNT] = {"", "", "", "", ""};
    if (!rx_set_overlaps(targets->universe, rx_set_surrogates) &&
        rx_set_contains(members, RX_FIRST_HIGH_SURROGATE - 1) &&
        rx_set_contains(members, RX_LAST_SURROGATE + 1)) {
        members = rx_set_union(arena, members, rx_set_surrogates);
    }
    for (size_t i = 0; i < members.count; i += 2) {
        for (uint32_t first = members.bounds[i]; first < members.bounds[i + 1];) {
            uint32_t last = piece_end(first, members.bounds[i + 1] - 1);
            const char *low = spell_character(arena, targets, first, true);
            const char *high = last > first ? spell_character(arena, targets, last, true) : "";
            /* A range that ends in a bare space looks unfinished. */
            high = first + 1 < last && last == ' ' ? "\\x20" : high;
            if (!low || !high) {
                return NULL;
            }
            const char **text = &turns[turn_of(first)];
            *text = rx_format(arena, "%s%s%s%s", *text, low, last > first + 1 ? "-" : "", high);
            first = last + 1;
        }
    }
    return rx_format(arena, "%s%s%s%s%s", turns[LETTERS], turns[DIGITS], turns[MARKS],
                     turns[OTHERS], turns[CARET]);
}

static const char *spell_class(rx_arena *arena, const rx_print_targets *targets, rx_set set,
                               bool negated) {
    rx_set listed = negated ? rx_set_difference(arena, targets->universe, set) : set;
    /* The plainest spellings mostly serve, which one reading of the whole class shows. */
    rx_print_targets untried = *targets;
    untried.engines.count = 0;
    for (unsigned attempt = 0; attempt < 2; attempt++) {
        const char *members = rx_spell_members(arena, attempt ? targets : &untried, listed);
        const char *text = members ? rx_format(arena, "[%s%s]", negated ? "^" : "", members) : NULL;
        if (text && rx_all_read_set(targets, text, set)) {
            return text;
        }
    }
    return NULL;
}

bool rx_is_best_negated(rx_set set) {
    /* Only a set that was made by leaving characters out holds this unassigned one. */
    return rx_set_contains(set, RX_FIRST_HIGH_SURROGATE - 1);
}

const char *rx_spell_set(rx_arena *arena, const rx_print_targets *targets, rx_set set) {
    static const char *const shorthands[] = {".",   "\\d", "\\w",      "\\s",      "\\D",
                                             "\\W", "\\S", "[\\s\\S]", "[^\\s\\S]"};
    set = rx_set_intersection(arena, set, targets->universe);
    if (rx_set_is_single(set)) {
        return spell_character(arena, targets, set.bounds[0], false);
    }
    for (size_t i = 0; i < RX_COUNT(shorthands); i++) {
        if (rx_all_read_set(targets, shorthands[i], set)) {
            return shorthands[i];
        }
    }
    bool negated = rx_is_best_negated(set);
    const char *spelling = spell_class(arena, targets, set, negated);
    return spelling ? spelling : spell_class(arena, targets, set, !negated);
}
