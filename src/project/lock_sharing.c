#include "project/lock_sharing.h"

#include "project/lock/match.h"
#include "project/lock_path.h"

static bool has_decision(const rx_lock_entry *entry) {
    bool has_one = false;
    for (size_t i = 0; !has_one && i < entry->results.count; i++) {
        has_one = rx_decision_is_made(entry->results.items[i].decision);
    }
    return has_one;
}

/* The first one with a decision wins. */
static void offer(rx_arena *arena, rx_text_map *donors, rx_text key, rx_lock_entry *recorded) {
    const rx_lock_entry *known = rx_text_map_get(donors, key);
    if (!known || (!has_decision(known) && has_decision(recorded))) {
        rx_text_map_put(arena, donors, key, recorded);
    }
}

/* What the lock has for the file that spells the pattern. `files` keeps a table for each. */
static rx_lock_entry *recorded_at_origin(rx_arena *arena, rx_text_map *files,
                                         const rx_lock_site *site, const rx_lock_entry *entry) {
    rx_text_map *patterns = rx_text_map_get(files, rx_text_of(entry->origin.path));
    if (!patterns) {
        patterns = RX_NEW(arena, rx_text_map);
        rx_text_map_put(arena, files, rx_text_of(entry->origin.path), patterns);
        const rx_lock_file *file = rx_lock_find_file(
            &site->lock, rx_lock_path_to(arena, site->directory, entry->origin.other_file));
        for (size_t i = 0; file && i < file->entries.count; i++) {
            rx_lock_entry *recorded = file->entries.items[i];
            if (recorded->kind <= RX_LOCKED_EXPRESSION) {
                offer(arena, patterns, rx_lock_pattern_key(arena, recorded), recorded);
            }
        }
    }
    return rx_text_map_get(patterns, rx_lock_pattern_key(arena, entry));
}

static bool has_true_twin(const rx_lock_entry *entry) {
    return entry->twin && !entry->is_edited;
}

void rx_find_donors(const rx_lock_site *site, const rx_lock_entries *fresh) {
    rx_arena arena = {0};
    rx_text_map donors = {0};
    rx_text_map read_at_origin = {0};
    rx_text_map files = {0};
    for (size_t i = 0; i < fresh->count; i++) {
        const rx_lock_entry *entry = fresh->items[i];
        if (entry->origin.path && has_true_twin(entry)) {
            offer(&arena, &donors, rx_lock_origin_key(&arena, entry), entry->twin);
        }
        if (entry->origin.path && !entry->origin.other_file) {
            rx_text_map_put(&arena, &read_at_origin, rx_lock_origin_key(&arena, entry), &arena);
        }
    }
    for (size_t i = 0; i < fresh->count; i++) {
        rx_lock_entry *entry = fresh->items[i];
        if (!entry->origin.path || has_true_twin(entry)) {
            continue;
        }
        rx_text key = rx_lock_origin_key(&arena, entry);
        entry->donor = rx_text_map_get(&donors, key);
        /* Where that file was read too, it has shown that the pattern is a new one. */
        if (!entry->donor && !rx_text_map_get(&read_at_origin, key)) {
            entry->donor = recorded_at_origin(&arena, &files, site, entry);
        }
    }
    rx_arena_free(&arena);
}

/* So that matching it leaves the twins of the original as they are. */
static rx_lock_entry copy_of(rx_arena *arena, const rx_lock_entry *entry) {
    rx_lock_entry copy = *entry;
    memset(&copy.results, 0, sizeof copy.results);
    for (size_t i = 0; i < entry->results.count; i++) {
        rx_lock_result result = entry->results.items[i];
        result.twin = NULL;
        RX_PUSH(arena, copy.results, result);
    }
    return copy;
}

static void inherit(rx_lock_entry *entry) {
    rx_arena scratch = {0};
    rx_lock_entry donor = copy_of(&scratch, entry->donor);
    rx_lock_entry heir = copy_of(&scratch, entry);
    heir.twin = &donor;
    heir.is_edited = false;
    rx_lock_match_results(&donor, &heir);
    for (size_t i = 0; i < heir.results.count; i++) {
        rx_lock_result *taken = &heir.results.items[i];
        if (!taken->twin || rx_decision_is_made(taken->decision)) {
            continue;
        }
        rx_lock_take_decision(&heir, taken);
        rx_lock_result *result = &entry->results.items[i];
        result->decision = taken->decision;
        result->previous =
            rx_decision_is_made(result->previous) ? result->previous : taken->previous;
        entry->donor->results.items[taken->twin - donor.results.items].is_inherited |=
            rx_decision_is_made(taken->decision) || rx_decision_is_made(taken->previous);
    }
    rx_arena_free(&scratch);
}

static rx_text difference_key(rx_arena *arena, const rx_lock_entry *entry,
                              const rx_lock_result *result) {
    const rx_text parts[] = {entry->origin.path ? rx_lock_origin_key(arena, entry) : result->origin,
                             result->finding->target,
                             result->finding->backend,
                             result->finding->keyword,
                             result->finding->value,
                             result->finding->verdict};
    size_t count = sizeof parts / sizeof *parts;
    rx_buffer key = {0};
    for (size_t i = 0; i < count + result->finding->rules.count; i++) {
        rx_text part = i < count ? parts[i] : result->finding->rules.items[i - count];
        rx_buffer_format(&key, "%zu:", part.length);
        rx_buffer_add(&key, part);
    }
    return rx_buffer_finish(&key, arena);
}

/* Notes the decisions in `made`, or with `gives`, gives those to the differences that have none. */
static void pass_decisions(rx_arena *arena, rx_text_map *made, const rx_lock_entry *entry,
                           bool gives) {
    for (size_t i = 0; i < entry->results.count; i++) {
        rx_lock_result *result = &entry->results.items[i];
        if ((!entry->origin.path && !result->origin.length) || !rx_lock_is_difference(result) ||
            rx_decision_is_made(result->decision) == gives) {
            continue;
        }
        rx_text key = difference_key(arena, entry, result);
        const rx_decision *known = rx_text_map_get(made, key);
        if (gives && known) {
            result->decision = *known;
        } else if (!gives && !known) {
            rx_text_map_put(arena, made, key, &result->decision);
        }
    }
}

void rx_share_decisions(const rx_lock_site *site, rx_lock *fresh) {
    rx_arena arena = {0};
    rx_lock_entries all = {0};
    for (size_t i = 0; i < fresh->files.count; i++) {
        rx_lock_append_entries(&arena, &all, &fresh->files.items[i]->entries);
        rx_lock_append_entries(&arena, &all, &fresh->files.items[i]->left_out);
    }
    rx_find_donors(site, &all);
    rx_text_map made = {0};
    for (size_t i = 0; i < all.count; i++) {
        if (all.items[i]->donor) {
            inherit(all.items[i]);
        }
        pass_decisions(&arena, &made, all.items[i], false);
    }
    for (size_t i = 0; made.count && i < all.count; i++) {
        pass_decisions(&arena, &made, all.items[i], true);
    }
    rx_arena_free(&arena);
}
