/* The output of `verify`: what is installed, each cross-check that needs attention, and totals. */
#include "report/verify_text.h"

#include "report/terminal.h"

enum { NAME_WIDTH = 10, MOST_MISMATCHES = 6, LONGEST_ERROR = 200 };

void rx_verify_start_name(rx_buffer *out, const char *name) {
    rx_buffer_add_string(out, "  ");
    rx_pad(out, rx_show_string(out, name), NAME_WIDTH - 1);
    rx_buffer_add_byte(out, ' ');
}

/* A backend's message may be a page long. */
void rx_verify_write_error(rx_buffer *out, const char *before, const char *error) {
    rx_buffer words = {0};
    for (const char *byte = error; *byte; byte++) {
        if (*byte != '\n' && *byte != ' ') {
            rx_buffer_add_byte(&words, *byte);
        } else if (byte[1] && byte[1] != '\n' && byte[1] != ' ') {
            rx_buffer_add_byte(&words, ' ');
        }
    }
    rx_buffer_add_string(out, before);
    rx_show_start(out, rx_buffer_text(&words), LONGEST_ERROR);
    rx_buffer_add_byte(out, '\n');
    rx_buffer_free(&words);
}

static void write_installed(rx_buffer *out, const rx_installed *backend) {
    rx_verify_start_name(out, backend->name);
    if (!backend->profile) {
        rx_verify_write_error(
            out, backend->status == RX_PROBE_MISSING ? "missing: " : "unusable: ", backend->error);
        return;
    }
    rx_show_string(out, backend->package);
    rx_buffer_add_byte(out, ' ');
    rx_show_string(out, backend->version);
    rx_buffer_add_string(out, backend->is_nearest ? ", nearest profile " : ", profile ");
    rx_show_string(out, rx_dialect_describe(backend->profile)->id);
    rx_buffer_add_byte(out, '\n');
}

void rx_show_installation(rx_buffer *out, const rx_installation *installation) {
    rx_buffer_add_string(out, "Python ");
    rx_show_string(out, installation->probe->version);
    rx_buffer_add_string(out, " at ");
    rx_show_string(out, installation->probe->executable);
    rx_buffer_add_byte(out, '\n');
    for (size_t i = 0; i < installation->backends.count; i++) {
        write_installed(out, &installation->backends.items[i]);
    }
    rx_buffer_add_byte(out, '\n');
}

static void write_mismatches(rx_report *report, const rx_cross_check *check) {
    rx_buffer *out = &report->out;
    size_t count = check->mismatches.count;
    size_t shown = report->show_all || count < MOST_MISMATCHES ? count : MOST_MISMATCHES;
    for (size_t i = 0; i < shown; i++) {
        const rx_mismatch *mismatch = &check->mismatches.items[i];
        rx_buffer_add_string(out, mismatch->backend_allows ? "    only the backend allows:  "
                                                           : "    only the model allows:    ");
        rx_show_witness(out, mismatch->sample.text);
        rx_buffer_format(out, "  [%s%s]\n", rx_origin_name(mismatch->sample.origin),
                         mismatch->is_json_text ? ", as JSON text" : "");
    }
    if (shown < count) {
        rx_buffer_format(out, "    … and %zu more\n", count - shown);
        ((rx_verify_state *)report->state)->has_hidden_lines = true;
    }
}

static const char *lead_of(rx_probe_status status) {
    switch (status) {
    case RX_PROBE_CRASHED:
        return "    the backend crashed: ";
    case RX_PROBE_TIMEOUT:
        return "    the backend timed out: ";
    default:
        return "    the backend could not be asked: ";
    }
}

void rx_verify_write_failure(rx_buffer *out, rx_probe_status status, const char *error) {
    rx_verify_write_error(out, lead_of(status), error);
}

void rx_verify_write_verdict(rx_report *report, const rx_dialect *target,
                             rx_cross_check_verdict verdict, const char *agreement) {
    static const rx_ink inks[RX_CROSS_CHECK_VERDICT_COUNT] = {RX_INK_NOTE, RX_INK_WARNING,
                                                              RX_INK_ERROR};
    const char *const words[RX_CROSS_CHECK_VERDICT_COUNT] = {agreement, "could not be verified",
                                                             "disagrees with its model"};
    rx_buffer *out = &report->out;
    rx_set_ink(out, report->color, inks[verdict]);
    rx_buffer_add_string(out, "  ");
    rx_show_string(out, rx_dialect_describe(target)->name);
    rx_buffer_format(out, " %s", words[verdict]);
    rx_set_ink(out, report->color, RX_INK_PLAIN);
    rx_buffer_add_byte(out, '\n');
}

static void write_cross_check(rx_report *report, const rx_cross_check *check) {
    rx_buffer *out = &report->out;
    rx_verify_write_verdict(report, check->target, check->verdict,
                            "agrees with its model, which rejects the pattern");
    if (check->model_refusal && check->backend_compiles) {
        rx_verify_write_error(out,
                              "    only the model rejects the pattern: ", check->model_refusal);
    }
    write_mismatches(report, check);
    if (check->status == RX_PROBE_REJECTED) {
        rx_verify_write_error(out, "    only the backend rejects the pattern: ", check->error);
    } else if (check->status != RX_PROBE_OK) {
        rx_verify_write_failure(out, check->status, check->error);
    }
    if (check->doubt) {
        rx_buffer_add_string(out, "    ");
        rx_add_count(out, check->undecided, "string");
        rx_verify_write_error(out, " undecided: ", check->doubt);
    }
}

static void add_pattern(rx_report *report, const rx_report_item *item) {
    const rx_outcome *outcome = item->outcome;
    rx_verify_state *state = report->state;
    if (!state->per_target) {
        state->per_target = RX_NEW_ARRAY(&report->arena, rx_verify_totals, report->targets.count);
    }
    size_t shown = 0;
    for (size_t i = 0; i < report->targets.count; i++) {
        const rx_cross_check *check = &item->cross_checks[i];
        state->per_target[i].verdicts[check->verdict]++;
        state->per_target[i].compared += check->compared;
        /* Even a crash that the model foresaw is worth knowing of. */
        if (check->verdict != RX_CROSS_CHECK_AGREES || check->status == RX_PROBE_CRASHED) {
            if (!shown++) {
                rx_report_add_pattern_line(report, outcome->entry);
            }
            write_cross_check(report, check);
        }
    }
    rx_buffer_add_string(&report->out, shown ? "\n" : "");
}

static void add_item(rx_report *report, const rx_report_item *item) {
    (item->outcome->entry ? add_pattern : rx_verify_add_schema)(report, item);
}

static void finish(rx_report *report) {
    static const char *const words[RX_CROSS_CHECK_VERDICT_COUNT] = {
        "in agreement with the model", "not verified", "in disagreement"};
    const rx_verify_state *state = report->state;
    rx_buffer *out = &report->out;
    /* Other constraints come by, but are not cross-checked. */
    report->schema_count = state->tried;
    report->other_count = 0;
    if (rx_report_is_empty(report)) {
        rx_report_add_nothing_found(report);
        return;
    }
    rx_buffer_add_string(out, "Replayed ");
    rx_report_add_scope(report);
    rx_buffer_add_string(out, ".\n");
    for (size_t i = 0; i < report->targets.count; i++) {
        const char *name = rx_dialect_describe(report->targets.items[i])->name;
        if (report->entry_count) {
            rx_verify_start_name(out, name);
            rx_buffer_add_string(out, "on ");
            rx_add_count(out, state->per_target[i].compared, "string");
            rx_report_add_tally(report, state->per_target[i].verdicts, words,
                                RX_CROSS_CHECK_VERDICT_COUNT);
        }
        if (state->tried) {
            rx_verify_start_name(out, report->entry_count ? "" : name);
            rx_buffer_add_string(out, "on ");
            rx_add_count(out, state->tried, "schema");
            rx_report_add_tally(report, state->case_totals[i].verdicts, words,
                                RX_CROSS_CHECK_VERDICT_COUNT);
            rx_verify_add_case_totals(out, &state->case_totals[i]);
        }
    }
    if (report->installation->no_validator) {
        rx_buffer_add_string(
            out, "Derived negatives were left out, and given examples taken on trust: ");
        rx_show_string(out, report->installation->no_validator);
        rx_buffer_add_string(out, ".\n");
    }
    rx_buffer_add_string(out, state->has_hidden_lines ? "--all shows every string.\n" : "");
    rx_report_add_error_count(report);
}

const rx_report_format rx_verify_text_format = {
    .state_size = sizeof(rx_verify_state),
    .add_item = add_item,
    .finish = finish,
};
