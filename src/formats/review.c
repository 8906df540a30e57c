#include "formats/review.h"

#include "project/lock/wording.h"
#include "project/lock_path.h"
#include "report/terminal.h"

static const char *one_line(rx_arena *arena, rx_text reason) {
    char *line = RX_NEW_ARRAY(arena, char, reason.length + 1);
    for (size_t i = 0; i < reason.length; i++) {
        line[i] = (char)(!reason.data[i] || reason.data[i] == '\n' ? ' ' : reason.data[i]);
    }
    return line;
}

static rx_review_row row_of(rx_arena *arena, const char *file, const rx_lock_entry *entry,
                            const rx_lock_result *result) {
    rx_text name = entry->id.length ? entry->id : entry->pointer;
    rx_review_row row = {.file = entry->origin.other_file ? entry->origin.other_file : file,
                         .position = entry->position,
                         .label = entry->kind <= RX_LOCKED_EXPRESSION ? entry->content : name,
                         .difference = rx_lock_describe_result(arena, entry, result),
                         .reason = one_line(arena, result->decision.reason),
                         .decision = result->decision.kind};
    rx_decision previous = result->previous;
    if (row.decision == RX_DECISION_UNREVIEWED && rx_decision_is_made(previous)) {
        row.previous =
            rx_format(arena, "Before it changed: %s%s%s", rx_decision_names[previous.kind],
                      previous.reason.length ? ": " : "", one_line(arena, previous.reason));
    }
    return row;
}

static void add_rows(rx_arena *arena, rx_review_rows *rows, const char *name,
                     const rx_lock_file *file) {
    for (size_t i = 0; i < file->entries.count; i++) {
        const rx_lock_entry *entry = file->entries.items[i];
        for (size_t j = 0; j < entry->results.count; j++) {
            if (rx_lock_is_difference(&entry->results.items[j])) {
                RX_PUSH(arena, *rows, row_of(arena, name, entry, &entry->results.items[j]));
            }
        }
    }
}

rx_review_rows rx_review_differences(rx_arena *arena, const rx_review *review) {
    rx_review_rows rows = {0};
    add_rows(arena, &rows, NULL, &review->fresh->order);
    for (size_t i = 0; i < review->fresh->files.count; i++) {
        const rx_lock_file *file = review->fresh->files.items[i];
        add_rows(arena, &rows, rx_lock_path_from(arena, review->directory, file->path), file);
    }
    return rows;
}

static void count_in(const rx_lock_file *file, rx_review_counts *counts) {
    for (size_t i = 0; i < file->entries.count; i++) {
        const rx_lock_entry *entry = file->entries.items[i];
        for (size_t j = 0; j < entry->results.count; j++) {
            if (rx_lock_is_difference(&entry->results.items[j])) {
                counts->differences++;
                counts->unreviewed +=
                    entry->results.items[j].decision.kind == RX_DECISION_UNREVIEWED;
            }
        }
    }
}

rx_review_counts rx_count_differences(const rx_lock *lock) {
    rx_review_counts counts = {0};
    count_in(&lock->order, &counts);
    for (size_t i = 0; i < lock->files.count; i++) {
        count_in(lock->files.items[i], &counts);
    }
    return counts;
}

const char *rx_review_tally(rx_arena *arena, rx_review_counts counts) {
    rx_buffer tally = {0};
    rx_add_count(&tally, "", counts.differences, "difference", "");
    if (counts.differences) {
        rx_buffer_format(&tally, counts.unreviewed ? ", %zu unreviewed" : ", all reviewed",
                         counts.unreviewed);
    }
    return rx_buffer_finish(&tally, arena).data;
}

static void add_fact(rx_arena *arena, rx_details *facts, const char *label, rx_text text) {
    RX_PUSH(
        arena, *facts,
        (rx_detail){label, text.length ? rx_text_copy(arena, text).data : "not recorded", NULL});
}

rx_details rx_review_list_facts(rx_arena *arena, const rx_review *review) {
    const rx_lock *lock = review->recorded;
    rx_details facts = {0};
    rx_buffer text = {0};
    rx_buffer_format(&text, "%s, %s", review->name, review->drifts.count ? "with " : "up to date");
    rx_add_count_if_any(&text, "", review->drifts.count, "change",
                        " since it was written; 'rxcompat lock --check' has details");
    add_fact(arena, &facts, "Lock", rx_buffer_finish(&text, arena));
    add_fact(arena, &facts, "Model", lock->model);
    add_fact(arena, &facts, "Revision", lock->revision);
    for (size_t i = 0; i < lock->targets.count; i++) {
        const rx_lock_target *target = &lock->targets.items[i];
        rx_buffer_format(&text, "%s%.*s", i ? ", " : "", RX_TEXT_ARGS(target->id));
        if (target->nearest.length) {
            rx_buffer_format(&text, " (%.*s)", RX_TEXT_ARGS(target->nearest));
        }
    }
    add_fact(arena, &facts, "Targets", rx_buffer_finish(&text, arena));
    add_fact(arena, &facts, "Profiles", lock->profiles);
    add_fact(arena, &facts, "Decisions",
             rx_text_of(rx_review_tally(arena, rx_count_differences(review->fresh))));
    return facts;
}
