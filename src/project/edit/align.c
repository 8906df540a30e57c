/* Finds what a new text keeps of an old one. */
#include "base/utf8.h"
#include "project/edit/editor.h"

/* Past this, only the common start and end are kept. It also keeps the scores within 16 bits. */
enum { MOST_CELLS = 4 * 1024 * 1024 };

typedef RX_VECTOR(rx_text) atoms;

static atoms atoms_of(rx_arena *arena, rx_text text) {
    atoms all = {0};
    for (size_t start = 0, at = 0; at < text.length; start = at) {
        if (rx_utf8_next(text, &at) == '\\' && at < text.length) {
            rx_utf8_next(text, &at);
        }
        RX_PUSH(arena, all, rx_text_slice(text, start, at));
    }
    return all;
}

void rx_add_steps(rx_arena *arena, rx_step_kind kind, rx_text text, rx_align_steps *steps) {
    for (size_t at = 0; at < text.length;) {
        RX_PUSH(arena, *steps, (rx_align_step){kind, rx_utf8_next(text, &at)});
    }
}

/* The length of the longest common subsequence of each two suffixes, row by row. */
static const uint16_t *score(rx_arena *arena, atoms a, atoms b) {
    size_t width = b.count + 1;
    uint16_t *cells = RX_NEW_ARRAY(arena, uint16_t, (a.count + 1) * width);
    for (size_t i = a.count; i--;) {
        for (size_t j = b.count; j--;) {
            uint16_t *cell = &cells[i * width + j];
            uint16_t skipping = cell[1] > cell[width] ? cell[1] : cell[width];
            *cell = rx_text_equal(a.items[i], b.items[j]) ? cell[width + 1] + 1 : skipping;
        }
    }
    return cells;
}

static void align_middle(rx_arena *arena, atoms a, atoms b, rx_align_steps *steps) {
    size_t width = b.count + 1;
    const uint16_t *cells = a.count < MOST_CELLS / width ? score(arena, a, b) : NULL;
    for (size_t i = 0, j = 0; i < a.count || j < b.count;) {
        bool has_both = cells && i < a.count && j < b.count;
        if (has_both && rx_text_equal(a.items[i], b.items[j])) {
            rx_add_steps(arena, RX_STEP_KEEP, a.items[i++], steps);
            j++;
        } else if (has_both ? cells[(i + 1) * width + j] >= cells[i * width + j + 1]
                            : i < a.count) {
            rx_add_steps(arena, RX_STEP_DROP, a.items[i++], steps);
        } else {
            rx_add_steps(arena, RX_STEP_ADD, b.items[j++], steps);
        }
    }
}

void rx_align(rx_arena *arena, rx_text old_text, rx_text new_text, rx_align_steps *steps) {
    atoms a = atoms_of(arena, old_text);
    atoms b = atoms_of(arena, new_text);
    for (; a.count && b.count && rx_text_equal(*a.items, *b.items); a.count--, b.count--) {
        rx_add_steps(arena, RX_STEP_KEEP, *a.items++, steps);
        b.items++;
    }
    size_t tail = old_text.length;
    while (a.count && b.count && rx_text_equal(a.items[a.count - 1], b.items[b.count - 1])) {
        tail -= a.items[--a.count].length;
        b.count--;
    }
    align_middle(arena, a, b, steps);
    rx_add_steps(arena, RX_STEP_KEEP, rx_text_slice(old_text, tail, old_text.length), steps);
}
