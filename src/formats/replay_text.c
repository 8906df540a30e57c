#include "formats/replay.h"
#include "report/terminal.h"

enum { LONGEST_CONTENT = 70, NAME_WIDTH = 13, FACT_WIDTH = 11 };

void rx_show_record_server(rx_buffer *out, const char *label, const rx_record *record) {
    rx_show_between(out, label, record->url, "");
    const char *name = record->server_name ? record->server_name : record->server_owner;
    rx_show_between(out, ", ", name, "");
    rx_show_between(out, name ? " " : ", version ", record->server_version, "");
    rx_show_between(out, ", model ", record->model, "");
    rx_show_between(out, " at ", record->revision, "");
    rx_buffer_format(out, ", up to %zu tokens%s\n", record->max_tokens,
                     record->streams ? ", streamed" : "");
}

void rx_show_subject_heading(rx_buffer *out, bool color, const rx_replayed *subject) {
    rx_buffer_add_byte(out, '\n');
    rx_show_place(out, color, subject->file, subject->position);
    rx_buffer_add_string(out, rx_constraint_kind_name(subject->kind));
    rx_show_between(out, " ", subject->id, "");
    if (subject->content.data) {
        rx_buffer_add_string(out, ": ");
        rx_show_sample(out, subject->content, LONGEST_CONTENT);
    }
    rx_buffer_add_byte(out, '\n');
}

static void add_predictions(rx_buffer *out, bool color, const rx_replayed *subject) {
    for (size_t i = 0; i < subject->predictions.count; i++) {
        const rx_prediction *prediction = &subject->predictions.items[i];
        rx_show_between(out, "  predicted for ", prediction->target, "");
        if (rx_text_ends_with(rx_text_of(prediction->target), "/auto")) {
            rx_show_between(out, " (", prediction->backend, ")");
        }
        rx_buffer_format(out, ": %s%s", rx_verdict_name(prediction->verdict),
                         prediction->is_unconstrained ? ", and answered with no constraint" : "");
        if (prediction->disagreement) {
            rx_set_ink(out, color, RX_INK_WARNING);
            rx_buffer_format(out, "  DISAGREES: %s", prediction->disagreement);
            rx_set_ink(out, color, RX_INK_PLAIN);
        }
        rx_buffer_add_byte(out, '\n');
        if (prediction->disagreement) {
            rx_show_between(out, "    = this speaks against the rule: ", prediction->rule, "\n");
        }
    }
}

static void add_detail(rx_buffer *out, const char *label, rx_text text) {
    if (text.data) {
        rx_buffer_format(out, "    = %s: ", label);
        rx_show_value(out, text, false, NULL);
        rx_buffer_add_byte(out, '\n');
    }
}

static void add_lines(rx_buffer *out, const char *label, rx_text text) {
    if (!text.data || rx_text_find(text, "\n") == text.length) {
        add_detail(out, label, text);
        return;
    }
    rx_buffer_format(out, "    = %s:\n", label);
    for (size_t at = 0; at <= text.length;) {
        rx_text rest = rx_text_slice(text, at, text.length);
        rx_text line = rx_text_slice(rest, 0, rx_text_find(rest, "\n"));
        rx_buffer_add_string(out, line.length ? "      | " : "      |");
        rx_show(out, line);
        rx_buffer_add_byte(out, '\n');
        at += line.length + 1;
    }
}

static void add_details(rx_buffer *out, const rx_trial *trial, bool keeps_text) {
    static const char *const sightings[] = {"asked for", "asked for, and not seen",
                                            "asked for, and seen"};
    add_detail(out, sightings[trial->appeared], trial->witness);
    rx_show_between(out, "    = ", trial->message, "\n");
    if (keeps_text) {
        add_lines(out, "prompt", trial->prompt);
        add_lines(out, "reasoning", trial->reasoning);
        add_lines(out, "output", trial->output);
    }
}

static void add_trial(rx_buffer *out, bool color, const rx_trial *trial) {
    static const char *const words[] = {"-", "no", "yes"};
    rx_buffer_format(out, "  %-*s%-*s%-*s%-*s", NAME_WIDTH, rx_trial_kind_names[trial->ask],
                     FACT_WIDTH, words[trial->accepted], FACT_WIDTH, words[trial->completed],
                     FACT_WIDTH, words[trial->valid]);
    rx_show_in_color(out, color, trial->outcome == RX_TRIAL_OK ? RX_INK_GOOD : RX_INK_ERROR,
                     rx_trial_outcome_names[trial->outcome]);
    if (trial->status && trial->accepted != RX_FACT_YES) {
        rx_buffer_format(out, " (status %zu)", trial->status);
    } else if (trial->finish_reason && trial->completed != RX_FACT_YES) {
        rx_show_between(out, " (", trial->finish_reason, ")");
    }
    rx_buffer_add_byte(out, '\n');
}

/* The server may have dropped the constraint if no output meets it. */
static bool looks_ignored(const rx_replayed *subject) {
    bool has_escaped = false;
    for (size_t i = 0; i < subject->trials.count; i++) {
        const rx_trial *trial = &subject->trials.items[i];
        if (trial->valid == RX_FACT_YES && trial->ask <= RX_ASK_LONG) {
            return false;
        }
        has_escaped =
            has_escaped || (trial->ask <= RX_ASK_LONG && rx_trial_broke_constraint(trial));
    }
    return has_escaped;
}

static void add_subject(rx_buffer *out, bool color, const rx_record *record,
                        const rx_replayed *subject) {
    rx_show_subject_heading(out, color, subject);
    if (subject->skipped) {
        rx_buffer_format(out, "  skipped: %s\n", subject->skipped);
        return;
    }
    rx_show_between(out, "  sent as: ", subject->form, "\n");
    add_predictions(out, color, subject);
    rx_set_ink(out, color, RX_INK_MARGIN);
    rx_buffer_format(out, "  %-*s%-*s%-*s%-*soutcome", NAME_WIDTH, "trial", FACT_WIDTH, "accepted",
                     FACT_WIDTH, "completed", FACT_WIDTH, "valid");
    rx_set_ink(out, color, RX_INK_PLAIN);
    rx_buffer_add_byte(out, '\n');
    for (size_t i = 0; i < subject->trials.count; i++) {
        const rx_trial *trial = &subject->trials.items[i];
        add_trial(out, color, trial);
        if (trial->outcome != RX_TRIAL_NOT_RUN) {
            add_details(out, trial, record->keeps_text);
        }
    }
    if (subject->field && looks_ignored(subject)) {
        rx_show_between(out, "  help: the server may ignore ", subject->field->name,
                        ", which carried the constraint\n");
    }
}

static void add_summary(rx_buffer *out, const rx_record *record) {
    rx_record_totals totals = rx_record_count(record);
    size_t not_run = totals.outcomes[RX_TRIAL_NOT_RUN];
    rx_add_count(out, "\nRan ", totals.trials - not_run, "trial", " of ");
    rx_add_count(out, "", record->subjects.count - totals.skipped, "constraint", "");
    const char *separator = ":";
    for (size_t i = RX_TRIAL_OK; i < RX_TRIAL_OUTCOME_COUNT; i++) {
        if (totals.outcomes[i]) {
            rx_buffer_format(out, "%s %zu %s", separator, totals.outcomes[i],
                             rx_trial_outcome_names[i]);
            separator = ",";
        }
    }
    rx_buffer_add_string(out, ".\n");
    rx_add_count_if_any(out, "Skipped ", totals.skipped, "constraint", ".\n");
    rx_add_count_if_any(out, "The server disagrees with ", totals.disagreements, "prediction",
                        ".\n");
    if (not_run) {
        rx_add_count(out, "The run is partial: it stopped short of ", not_run, "trial", ".\n");
    } else if (totals.outcomes[RX_TRIAL_RATE_LIMITED]) {
        rx_buffer_add_string(out, "The run is partial: the service limited its rate.\n");
    } else if (!record->is_whole) {
        rx_buffer_add_string(out, "The run is partial: some input could not be read.\n");
    }
}

static bool has_run(const rx_replayed *subject) {
    return subject->skipped || subject->trials.items[0].outcome != RX_TRIAL_NOT_RUN;
}

void rx_show_record(rx_buffer *out, bool color, const rx_record *record) {
    rx_show_record_server(out, "Server: ", record);
    for (size_t i = 0; i < record->subjects.count; i++) {
        if (has_run(&record->subjects.items[i])) {
            add_subject(out, color, record, &record->subjects.items[i]);
        }
    }
    add_summary(out, record);
    rx_escape_log_commands(out);
}
