#include "document/json_writer.h"
#include "formats/replay.h"
#include "report/terminal.h"
#include "verify/replay/record.h"

static const char *const kind_names[] = {"worse", "better", "changed", "added", "missing"};

static const char *outcome_of(const rx_trial *trial) {
    return trial ? rx_trial_outcome_names[trial->outcome] : NULL;
}

static void add_side(rx_buffer *out, const rx_trial *trial) {
    static const char *const sightings[] = {"", " (not seen)", " (seen)"};
    rx_buffer_format(out, "%s%s", outcome_of(trial), sightings[trial->appeared]);
}

static void add_shift(rx_buffer *out, bool color, const rx_shift *shift) {
    static const rx_ink inks[] = {RX_INK_ERROR, RX_INK_GOOD, RX_INK_WARNING, RX_INK_NOTE,
                                  RX_INK_NOTE};
    const rx_trial *trial = shift->after ? shift->after : shift->before;
    rx_set_ink(out, color, inks[shift->kind]);
    rx_buffer_format(out, "  %-9s", kind_names[shift->kind]);
    rx_set_ink(out, color, RX_INK_PLAIN);
    rx_buffer_add_string(out, rx_trial_kind_names[trial->ask]);
    if (trial->witness.data) {
        rx_buffer_add_byte(out, ' ');
        rx_show_witness(out, trial->witness);
    }
    rx_buffer_add_string(out, shift->after ? ": " : ": was ");
    if (shift->before && shift->after) {
        add_side(out, shift->before);
        rx_buffer_add_string(out, " -> ");
    }
    add_side(out, trial);
    if (shift->after && trial->message) {
        rx_show_between(out, "\n    = ", trial->message, "");
    }
    rx_buffer_add_byte(out, '\n');
}

void rx_show_record_changes(rx_buffer *out, bool color, const rx_record *before,
                            const rx_record *after, const rx_record_changes *changes) {
    rx_show_record_server(out, "Before: ", before);
    rx_show_record_server(out, "After:  ", after);
    for (size_t i = 0; i < changes->warnings.count; i++) {
        rx_show_label(out, color, RX_SEVERITY_WARNING, NULL);
        rx_show_between(out, "", changes->warnings.items[i], "\n");
    }
    for (size_t i = 0; i < changes->shifts.count; i++) {
        const rx_shift *shift = &changes->shifts.items[i];
        if (!i || shift[-1].subject != shift->subject) {
            rx_show_subject_heading(out, color, shift->subject);
            rx_buffer_add_string(out, shift->is_edited ? "  edited between the runs\n" : "");
        }
        add_shift(out, color, shift);
    }
    rx_buffer_add_string(out, "\nTrials: ");
    for (size_t i = 0; i < RX_SHIFT_COUNT; i++) {
        if (changes->counts[i] || i == RX_SHIFT_WORSE) {
            rx_buffer_format(out, "%zu %s, ", changes->counts[i], kind_names[i]);
        }
    }
    rx_buffer_format(out, "%zu unchanged.\n", changes->unchanged);
    rx_escape_log_commands(out);
}

static void write_shift(rx_buffer *out, const rx_shift *shift) {
    const rx_trial *trial = shift->after ? shift->after : shift->before;
    rx_json_open(out, '{');
    rx_json_string_member(out, "change", kind_names[shift->kind]);
    rx_json_string_member(out, "id", shift->subject->id);
    rx_json_string_member(out, "file", shift->subject->file);
    rx_json_number_member(out, "line", shift->subject->position.line);
    rx_json_string_member(out, "pointer", shift->subject->pointer);
    rx_json_boolean_member(out, "edited", shift->is_edited);
    rx_json_string_member(out, "trial", rx_trial_kind_names[trial->ask]);
    if (trial->witness.data) {
        rx_json_text_member(out, "witness", trial->witness);
    }
    rx_json_string_member(out, "before", outcome_of(shift->before));
    rx_json_string_member(out, "after", outcome_of(shift->after));
    rx_buffer_add_byte(out, '}');
}

void rx_write_record_changes(rx_buffer *out, const rx_record_changes *changes) {
    rx_buffer_add_byte(out, '{');
    rx_json_number_member(out, "format_version", RX_RECORD_FORMAT);
    rx_json_number_member(out, "unchanged", changes->unchanged);
    rx_json_strings_member(out, "warnings", changes->warnings.items, changes->warnings.count);
    rx_json_list_member(out, "changes");
    for (size_t i = 0; i < changes->shifts.count; i++) {
        write_shift(out, &changes->shifts.items[i]);
    }
    rx_buffer_add_string(out, "]}\n");
}
