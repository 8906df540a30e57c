/* The output of `lock`, as text and as JSON, and that of `decide`. */
#include "formats/review.h"
#include "project/lock/drift.h"
#include "project/lock_path.h"
#include "report/json_frame.h"
#include "report/terminal.h"

enum { LABEL_WIDTH = 19, MOST_SCHEMA_LINES = 8, MANY_UNREVIEWED = 5 };

static const char *file_of(rx_arena *arena, const rx_review *review, const rx_drift *drift) {
    if (drift->entry && drift->entry->origin.other_file) {
        return drift->entry->origin.other_file;
    }
    return drift->path.length ? rx_lock_path_from(arena, review->directory, drift->path)
                              : review->name;
}

static rx_position position_of(const rx_drift *drift) {
    return drift->entry ? drift->entry->position : (rx_position){0};
}

static void show_detail(rx_buffer *out, const char *label, rx_text text, bool is_value) {
    size_t start = out->length;
    rx_buffer_format(out, "    = %s: ", label);
    rx_pad(out, out->length - start, LABEL_WIDTH);
    if (is_value) {
        rx_show_witness(out, text);
    } else {
        rx_show(out, text);
    }
    rx_buffer_add_byte(out, '\n');
}

static void show_lines(rx_buffer *out, const char *label, rx_text lines) {
    for (size_t count = 0; lines.length; count++) {
        size_t end = rx_text_find(lines, "\n");
        rx_text line = rx_text_slice(lines, 0, end);
        while (rx_text_starts_with(line, " ")) {
            line = rx_text_slice(line, 1, line.length);
        }
        show_detail(out, label, count < MOST_SCHEMA_LINES ? line : rx_text_of("…"), true);
        lines =
            rx_text_slice(lines, count < MOST_SCHEMA_LINES ? end + 1 : lines.length, lines.length);
    }
}

/* Only the lines from the first difference to the last. */
static void show_edited_lines(rx_buffer *out, rx_text before, rx_text after) {
    size_t shorter = before.length < after.length ? before.length : after.length;
    size_t head = 0;
    size_t tail = 0;
    for (size_t i = 0; i < shorter && before.data[i] == after.data[i]; i++) {
        head = before.data[i] == '\n' ? i + 1 : head;
    }
    for (size_t i = 1; i <= shorter && shorter - i + 1 >= head &&
                       before.data[before.length - i] == after.data[after.length - i];
         i++) {
        tail = before.data[before.length - i] == '\n' ? i : tail;
    }
    show_lines(out, "before", rx_text_slice(before, head, before.length - tail));
    show_lines(out, "after", rx_text_slice(after, head, after.length - tail));
}

static void show_values(rx_buffer *out, const rx_drift *drift) {
    bool is_content = drift->kind <= RX_DRIFT_EDITED;
    if (is_content &&
        (rx_locked_is_json(drift->entry->kind) || drift->entry->kind == RX_LOCKED_ORDER)) {
        if (drift->kind == RX_DRIFT_EDITED) {
            show_edited_lines(out, drift->before, drift->after);
        }
    } else if (drift->entry || drift->target.length) {
        if (drift->before.data) {
            show_detail(out, "before", drift->before, drift->kind <= RX_DRIFT_EXAMPLES);
        }
        if (drift->after.data) {
            show_detail(out, "after", drift->after, drift->kind <= RX_DRIFT_EXAMPLES);
        }
    }
}

static void show_drifts(rx_buffer *out, bool color, const rx_review *review,
                        const rx_drifts *drifts) {
    static const char *const labels[][RX_WITNESS_KIND_COUNT] = {
        {[RX_WITNESS_BROKEN_JSON] = "broken JSON", "can emit", "cannot emit"},
        {[RX_WITNESS_BROKEN_JSON] = "broken JSON", "now allows", "now refuses"}};
    for (size_t i = 0; i < drifts->count; i++) {
        const rx_drift *drift = &drifts->items[i];
        rx_arena scratch = {0};
        rx_show_place(out, color, file_of(&scratch, review, drift), position_of(drift));
        rx_set_ink(out, color, RX_INK_WARNING);
        rx_buffer_format(out, "%s: ", rx_drift_kind_name(drift->kind));
        rx_set_ink(out, color, RX_INK_PLAIN);
        rx_show_string(out, drift->message);
        if (drift->entry && (drift->entry->id.length || drift->entry->pointer.length)) {
            rx_buffer_add_string(out, " [");
            rx_show(out, drift->entry->id);
            rx_show(out, drift->entry->pointer);
            rx_buffer_add_byte(out, ']');
        }
        rx_buffer_add_byte(out, '\n');
        show_values(out, drift);
        for (size_t j = 0; j < drift->witnesses.count; j++) {
            const rx_witness *witness = &drift->witnesses.items[j];
            show_detail(out, labels[drift->kind == RX_DRIFT_EDITED][witness->kind], witness->text,
                        true);
        }
        rx_arena_free(&scratch);
    }
}

static void show_scope(rx_buffer *out, const rx_lock *lock) {
    rx_report counts = {0};
    for (size_t i = 0; i < lock->files.count; i++) {
        const rx_lock_entries *entries = &lock->files.items[i]->entries;
        counts.file_count += entries->count > 0;
        for (size_t j = 0; j < entries->count; j++) {
            rx_locked_kind kind = entries->items[j]->kind;
            counts.entry_count += kind <= RX_LOCKED_EXPRESSION;
            counts.schema_count += kind == RX_LOCKED_SCHEMA;
            counts.other_count += kind > RX_LOCKED_SCHEMA;
        }
    }
    rx_report_add_scope(&counts);
    rx_buffer_add(out, rx_buffer_text(&counts.out));
    rx_report_free(&counts);
}

static void suggest_deciding(rx_arena *scratch, rx_buffer *out, const rx_lock *lock,
                             size_t unreviewed) {
    if (unreviewed >= MANY_UNREVIEWED) {
        rx_buffer_format(out,
                         "Unreviewed: %s.\n'rxcompat decide RULE --as DECISION --reason TEXT' "
                         "decides all of one rule.\n",
                         rx_lock_unreviewed_by_rule(scratch, lock));
    }
}

void rx_show_decided(rx_buffer *out, const char *name, const rx_lock *lock, rx_decision decision,
                     const rx_decide_counts *counts) {
    rx_buffer_format(out, "Recorded '%s' for ", rx_decision_names[decision.kind]);
    rx_add_count(out, "", counts->recorded, "difference", " in ");
    rx_show_string(out, name);
    if (counts->unchanged) {
        rx_buffer_format(out, "; %zu had it already", counts->unchanged);
    }
    rx_buffer_add_string(out, ".\n");
    rx_add_count_if_any(out, "Left ", counts->left_decided, "difference",
                        " with another decision or reason (see --overwrite).\n");
    rx_add_count_if_any(out, "Left ", counts->left_with_other_rules, "difference",
                        " with other rules as well; to decide those, also name ");
    for (size_t i = 0; i < counts->other_rules.count; i++) {
        rx_show(out, counts->other_rules.items[i]);
        rx_buffer_add_string(out, i + 1 < counts->other_rules.count ? "," : ".\n");
    }
    rx_arena scratch = {0};
    const char *open = rx_lock_unreviewed_by_rule(&scratch, lock);
    rx_buffer_format(out, "Unreviewed: %s.\n", *open ? open : "none");
    rx_arena_free(&scratch);
}

void rx_show_lock_summary(rx_buffer *out, bool color, const rx_lock_summary *summary) {
    const rx_review *review = summary->review;
    rx_arena scratch = {0};
    rx_review_counts counts = rx_count_differences(review->fresh);
    bool has_drifted = summary->is_check && review->drifts.count;
    if (!summary->is_new) {
        show_drifts(out, color, review, &review->drifts);
    }
    if (summary->is_written) {
        show_drifts(out, color, review, &review->dropped);
    }
    show_drifts(out, color, review, &summary->unreviewed);
    rx_buffer_add_string(out, out->length ? "\n" : "");
    rx_buffer_add_string(out, summary->is_written ? "Wrote " : "");
    rx_show_string(out, review->name);
    if (has_drifted) {
        rx_add_count(out, " has drifted by ", review->drifts.count, "change", "");
    }
    rx_buffer_add_string(out,
                         has_drifted || summary->is_written ? ". Read " : " is up to date. Read ");
    show_scope(out, review->fresh);
    rx_buffer_format(out, ": %s.\n", rx_review_tally(&scratch, counts));
    if (has_drifted) {
        rx_buffer_add_string(out, "If the changes are meant, 'rxcompat lock' records them.\n");
    } else if (summary->unreviewed.count || (summary->is_new && counts.differences)) {
        rx_buffer_add_string(out,
                             "To review a difference, edit its 'decision' and 'reason' there.\n");
    }
    if (!has_drifted && (!summary->is_check || summary->unreviewed.count)) {
        suggest_deciding(&scratch, out, review->fresh, counts.unreviewed);
    }
    rx_escape_log_commands(out);
    rx_arena_free(&scratch);
}

static void write_if_any(rx_buffer *out, const char *key, rx_text text, bool is_there) {
    if (is_there) {
        rx_json_text_member(out, key, text);
    }
}

static void write_drifts(rx_buffer *out, const char *key, const rx_review *review,
                         const rx_drifts *drifts) {
    rx_json_list_member(out, key);
    for (size_t i = 0; i < drifts->count; i++) {
        const rx_drift *drift = &drifts->items[i];
        rx_arena scratch = {0};
        rx_json_start_line(out, !i);
        rx_json_string_member(out, "kind", rx_drift_kind_name(drift->kind));
        rx_json_string_member(out, "message", drift->message);
        rx_json_place_members(out, file_of(&scratch, review, drift), position_of(drift));
        if (drift->entry) {
            rx_json_string_member(out, "subject", rx_locked_kind_names[drift->entry->kind]);
            write_if_any(out, "id", drift->entry->id, drift->entry->id.length);
            write_if_any(out, "pointer", drift->entry->pointer, drift->entry->pointer.length);
        }
        write_if_any(out, "target", drift->target, drift->target.length);
        write_if_any(out, "before", drift->before, drift->before.data);
        write_if_any(out, "after", drift->after, drift->after.data);
        if (drift->effect) {
            rx_json_string_member(out, "effect", drift->effect);
        }
        rx_json_witnesses_member(out, &drift->witnesses);
        rx_buffer_add_byte(out, '}');
        rx_arena_free(&scratch);
    }
    rx_buffer_add_string(out, drifts->count ? "\n]" : "]");
}

void rx_show_lock_summary_as_json(rx_buffer *out, const rx_lock_summary *summary) {
    const rx_review *review = summary->review;
    rx_arena scratch = {0};
    rx_drifts unreviewed = {0};
    rx_lock_list_unreviewed(&scratch, review->fresh, RX_SEVERITY_NONE, &unreviewed);
    rx_buffer_add_string(out, "{\"format_version\": 1");
    rx_json_string_member(out, "lock", review->name);
    rx_json_boolean_member(out, "written", summary->is_written);
    write_drifts(out, "drift", review, &review->drifts);
    write_drifts(out, "dropped", review, &review->dropped);
    write_drifts(out, "unreviewed", review, &unreviewed);
    rx_buffer_add_string(out, "}\n");
    rx_arena_free(&scratch);
}
