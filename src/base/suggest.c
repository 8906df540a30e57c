#include "base/suggest.h"

#include <ctype.h>

enum { LONGEST_NAME = 63 };

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static size_t edit_distance(rx_text a, rx_text b) {
    size_t row[LONGEST_NAME + 1];
    for (size_t j = 0; j <= b.length; j++) {
        row[j] = j;
    }
    for (size_t i = 0; i < a.length; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 0; j < b.length; j++) {
            bool differ = tolower((unsigned char)a.data[i]) != tolower((unsigned char)b.data[j]);
            size_t replaced = diagonal + differ;
            diagonal = row[j + 1];
            row[j + 1] = smaller(replaced, smaller(row[j], diagonal) + 1);
        }
    }
    return row[b.length];
}

void rx_suggest(rx_suggestion *suggestion, const char *known) {
    rx_text name = rx_text_of(known);
    if (name.length > LONGEST_NAME || suggestion->wanted.length > LONGEST_NAME) {
        return;
    }
    size_t distance = edit_distance(suggestion->wanted, name);
    bool close = distance <= (name.length + 2) / 3;
    if (close && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = known;
        suggestion->distance = distance;
    }
}

const char *rx_suggestion_hint(rx_arena *arena, const rx_suggestion *suggestion) {
    return suggestion->best ? rx_format(arena, "; did you mean '%s'?", suggestion->best) : "";
}

const char *rx_closest(rx_text name, const char *const *known) {
    rx_suggestion suggestion = {.wanted = name};
    for (; *known; known++) {
        rx_suggest(&suggestion, *known);
    }
    return suggestion.best;
}

const char *rx_choose(rx_arena *arena, const char *const *choices, const char *value,
                      size_t *choice) {
    rx_suggestion suggestion = {.wanted = rx_text_of(value)};
    const char *list = "";
    for (size_t i = 0; choices[i]; i++) {
        if (rx_text_is(suggestion.wanted, choices[i])) {
            *choice = i;
            return NULL;
        }
        rx_suggest(&suggestion, choices[i]);
        const char *separator = !i ? "" : choices[i + 1] ? ", " : " or ";
        list = rx_format(arena, "%s%s%s", list, separator, choices[i]);
    }
    return rx_format(arena, "takes %s, not '%s'%s", list, value,
                     rx_suggestion_hint(arena, &suggestion));
}
