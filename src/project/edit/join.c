/* Edits that touch become one. Offsets are those of the text between the two sets. */
#include <limits.h>

#include "project/edit/edit.h"

typedef struct {
    rx_edits first, second;
    size_t next_first, next_second;
    long growth; /* by the edits of `first` so far */
} joining;

/* LONG_MAX if there is none. */
static long first_start(const joining *j) {
    return j->next_first < j->first.count ? j->first.items[j->next_first].span.start + j->growth
                                          : LONG_MAX;
}

static long second_start(const joining *j) {
    return j->next_second < j->second.count ? j->second.items[j->next_second].span.start : LONG_MAX;
}

static rx_edit next_edit(rx_arena *arena, joining *j, rx_text between) {
    long end = first_start(j) < second_start(j) ? first_start(j) : second_start(j);
    size_t copied = (size_t)end;
    uint32_t start = (uint32_t)(end - j->growth);
    rx_buffer text = {0};
    while (first_start(j) <= end || second_start(j) <= end) {
        long reach = 0;
        if (first_start(j) <= end) {
            rx_edit edit = j->first.items[j->next_first];
            reach = first_start(j) + (long)edit.replacement.length;
            j->growth = reach - edit.span.end;
            j->next_first++;
        } else {
            rx_edit edit = j->second.items[j->next_second++];
            rx_buffer_add(&text, rx_text_slice(between, copied, edit.span.start));
            rx_buffer_add(&text, edit.replacement);
            reach = edit.span.end;
            copied = edit.span.end;
        }
        end = reach > end ? reach : end;
    }
    rx_buffer_add(&text, rx_text_slice(between, copied, (size_t)end));
    return (rx_edit){{start, (uint32_t)(end - j->growth)}, rx_buffer_finish(&text, arena)};
}

rx_edits rx_join_edits(rx_arena *arena, rx_edits first, rx_text between, rx_edits second) {
    joining j = {.first = first, .second = second};
    rx_edits joined = {0};
    while (j.next_first < first.count || j.next_second < second.count) {
        rx_edit edit = next_edit(arena, &j, between);
        RX_PUSH(arena, joined, edit);
    }
    return joined;
}
