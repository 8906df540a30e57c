#include "report/fold.h"

#include "base/text_map.h"
#include "report/terminal.h"

enum { MOST_PLACES = 8 };

typedef struct {
    rx_diagnostic first;
    size_t others;
    const char *places;
} fold;

rx_text rx_message_key(rx_arena *arena, const rx_message *message) {
    const rx_finding *first = message->findings.items[0];
    rx_buffer key = {0};
    rx_buffer_format(&key, "%s %d", first->rule->name, (int)first->severity);
    rx_buffer_add(&key, first->keyword);
    for (size_t i = 0; i < message->findings.count; i++) {
        const rx_finding *finding = message->findings.items[i];
        rx_buffer_format(&key, "\n%s\n%s", finding->message,
                         finding->reason ? finding->reason : "");
    }
    return rx_buffer_finish(&key, arena);
}

static void add_place(rx_arena *arena, fold *into, const rx_finding *finding) {
    if (into->others++ < MOST_PLACES) {
        into->places = rx_format(
            arena, "%s%s%s", into->places, *into->places ? ", " : "",
            rx_place_within(arena, into->first.file, finding->file, finding->place.start));
    }
}

static rx_diagnostic finish(rx_arena *arena, const fold *from) {
    rx_diagnostic diagnostic = from->first;
    const char *places =
        from->others > MOST_PLACES
            ? rx_format(arena, "%s and %zu more", from->places, from->others - MOST_PLACES)
            : from->places;
    if (from->others) {
        RX_PUSH(arena, diagnostic.details, (rx_detail){RX_OTHER_PLACES_LABEL, places, NULL});
    }
    return diagnostic;
}

rx_diagnostics rx_fold_messages(rx_arena *arena, const rx_outcome *outcome, bool with_notes,
                                size_t *count) {
    RX_VECTOR(fold *) all = {0};
    rx_text_map by_key = {0};
    *count = 0;
    for (size_t next = 0; next < outcome->findings.count;) {
        rx_arena scratch = {0};
        size_t first = next;
        rx_messages messages = rx_gather_messages(&scratch, outcome, with_notes, &next);
        rx_messages kept = {0};
        for (size_t i = 0; i < messages.list.count; i++) {
            rx_text key = rx_message_key(&scratch, &messages.list.items[i]);
            fold *same = outcome->entry ? NULL : rx_text_map_get(&by_key, key);
            if (same) {
                add_place(arena, same, messages.list.items[i].findings.items[0]);
                continue;
            }
            /* Only the messages that are shown have to last. */
            if (!kept.list.count) {
                kept = rx_gather_messages(arena, outcome, with_notes, &(size_t){first});
            }
            same = RX_NEW(arena, fold);
            *same = (fold){rx_diagnose_message(arena, outcome, &kept.list.items[i]), 0, ""};
            rx_text_map_put(arena, &by_key, key, same);
            RX_PUSH(arena, all, same);
        }
        *count += messages.list.count;
        rx_arena_free(&scratch);
    }
    rx_diagnostics diagnostics = {0};
    for (size_t i = 0; i < all.count; i++) {
        RX_PUSH(arena, diagnostics, finish(arena, all.items[i]));
    }
    return diagnostics;
}
