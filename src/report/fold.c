#include "report/fold.h"

#include "document/text_map.h"

enum { MOST_PLACES = 8 };

typedef struct {
    rx_digest first;
    size_t others;
    const char *places;
} fold;

static rx_text key_of(rx_arena *arena, const rx_digest *digest) {
    rx_buffer key = {0};
    rx_buffer_format(&key, "%s %d", digest->rule->name, (int)digest->severity);
    rx_buffer_add(&key, digest->message->about_keyword->keyword);
    for (size_t i = 0; i < digest->message->hits.count; i++) {
        rx_hit hit = digest->message->hits.items[i];
        rx_buffer_format(&key, "\n%s\n%s", hit.finding->message,
                         hit.finding->reason ? hit.finding->reason : "");
    }
    return rx_buffer_finish(&key, arena);
}

static void add_place(rx_arena *arena, fold *into, rx_position at) {
    if (into->others++ < MOST_PLACES) {
        into->places = rx_format(arena, "%s%s%zu:%zu", into->places, *into->places ? ", " : "",
                                 at.line, at.column);
    }
}

static rx_digest finish(rx_arena *arena, const fold *from) {
    rx_digest digest = from->first;
    const char *places =
        from->others > MOST_PLACES
            ? rx_format(arena, "%s and %zu more", from->places, from->others - MOST_PLACES)
            : from->places;
    if (from->others) {
        RX_PUSH(arena, digest.details, (rx_detail){"also at", places, NULL});
    }
    return digest;
}

rx_digests rx_digest_constraint(rx_arena *arena, const rx_constraint_outcome *outcome,
                                const rx_messages *messages, bool folds) {
    RX_VECTOR(fold *) all = {0};
    rx_text_map by_key = {0};
    for (size_t i = 0; i < messages->list.count; i++) {
        rx_digest digest = rx_digest_constraint_message(arena, outcome, &messages->list.items[i]);
        rx_text key = key_of(arena, &digest);
        fold *same = folds ? rx_text_map_get(&by_key, key) : NULL;
        if (same) {
            add_place(arena, same, digest.start);
        } else {
            same = rx_arena_copy(arena, &(fold){digest, 0, ""}, 1, sizeof *same);
            rx_text_map_put(arena, &by_key, key, same);
            RX_PUSH(arena, all, same);
        }
    }
    rx_digests digests = {0};
    for (size_t i = 0; i < all.count; i++) {
        RX_PUSH(arena, digests, finish(arena, all.items[i]));
    }
    return digests;
}
