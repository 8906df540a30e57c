#include "report/fold.h"

#include "report/terminal.h"

enum { MOST_PLACES = 8 };

struct rx_fold_repeats {
    rx_text key;
    size_t count;
    const rx_source_file *files[MOST_PLACES];
    uint32_t starts[MOST_PLACES];
};

rx_text rx_message_key(rx_arena *arena, const rx_message *message) {
    const rx_finding *first = message->findings.items[0];
    rx_buffer key = {0};
    rx_buffer_add_string(&key, first->rule->name);
    rx_buffer_add_byte(&key, (char)('0' + first->severity));
    rx_buffer_add(&key, first->keyword);
    for (size_t i = 0; i < message->findings.count; i++) {
        const rx_finding *finding = message->findings.items[i];
        rx_buffer_add_byte(&key, '\n');
        rx_buffer_add_string(&key, finding->message);
        rx_buffer_add_byte(&key, '\n');
        rx_buffer_add_string(&key, finding->reason ? finding->reason : "");
    }
    return rx_buffer_finish(&key, arena);
}

static rx_text key_at(rx_arena *arena, const rx_folds *folds, const rx_fold *fold) {
    rx_arena scratch = {0};
    rx_messages messages =
        rx_gather_messages(&scratch, folds->outcome, folds->with_notes, &(size_t){fold->finding});
    rx_text key = rx_message_key(arena, &messages.list.items[fold->message]);
    rx_arena_free(&scratch);
    return key;
}

/* The earlier fold that says the same as `message`; NULL if `added` is the first. Where every field
 * has words of its own, their keys would be several times the file, so a key is kept only once its
 * hash comes again. */
static rx_fold *find_or_add(rx_arena *arena, rx_folds *folds, rx_text key, rx_fold added) {
    uint32_t slot[] = {rx_text_hash(key), 0};
    for (rx_fold *known; (known = rx_text_map_get(&folds->by_hash, RX_BYTES_OF(slot))); slot[1]++) {
        if (!known->repeats) {
            known->repeats = RX_NEW(arena, struct rx_fold_repeats);
            known->repeats->key = key_at(arena, folds, known);
        }
        if (!folds->outcome->entry && rx_text_equal(known->repeats->key, key)) {
            return known;
        }
    }
    rx_fold *kept = rx_arena_copy(arena, &added, 1, sizeof added);
    rx_text_map_put(arena, &folds->by_hash, RX_BYTES_OF(slot), kept);
    *(folds->last ? &folds->last->next : &folds->first) = kept;
    folds->last = kept;
    return NULL;
}

static void add_place(struct rx_fold_repeats *repeats, const rx_finding *finding) {
    if (repeats->count < MOST_PLACES) {
        repeats->files[repeats->count] = finding->file;
        repeats->starts[repeats->count] = finding->place.start;
    }
    repeats->count++;
}

rx_folds rx_fold_messages(rx_arena *arena, const rx_outcome *outcome, bool with_notes) {
    rx_folds folds = {.outcome = outcome, .with_notes = with_notes};
    for (size_t next = 0; next < outcome->findings.count;) {
        rx_arena scratch = {0};
        rx_fold added = {.finding = (uint32_t)next};
        rx_messages messages = rx_gather_messages(&scratch, outcome, with_notes, &next);
        for (; added.message < messages.list.count; added.message++) {
            const rx_message *message = &messages.list.items[added.message];
            rx_fold *same = find_or_add(arena, &folds, rx_message_key(&scratch, message), added);
            if (same) {
                add_place(same->repeats, message->findings.items[0]);
            }
            folds.by_severity[message->findings.items[0]->severity]++;
        }
        folds.message_count += messages.list.count;
        folds.hidden_notes += messages.hidden_notes;
        rx_arena_free(&scratch);
    }
    return folds;
}

rx_diagnostic rx_diagnose_fold(rx_arena *arena, const rx_folds *folds, const rx_fold *fold) {
    rx_messages messages =
        rx_gather_messages(arena, folds->outcome, folds->with_notes, &(size_t){fold->finding});
    rx_diagnostic diagnostic =
        rx_diagnose_message(arena, folds->outcome, &messages.list.items[fold->message]);
    const struct rx_fold_repeats *repeats = fold->repeats;
    if (!repeats || !repeats->count) {
        return diagnostic;
    }
    rx_buffer places = {0};
    for (size_t i = 0; i < repeats->count && i < MOST_PLACES; i++) {
        rx_buffer_add_string(&places, i ? ", " : "");
        rx_buffer_add_string(&places, rx_place_within(arena, diagnostic.file, repeats->files[i],
                                                      repeats->starts[i]));
    }
    if (repeats->count > MOST_PLACES) {
        rx_buffer_format(&places, " and %zu more", repeats->count - MOST_PLACES);
    }
    RX_PUSH(arena, diagnostic.details,
            (rx_detail){RX_OTHER_PLACES_LABEL, rx_buffer_finish(&places, arena).data, NULL});
    return diagnostic;
}
