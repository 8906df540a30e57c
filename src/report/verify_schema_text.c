/* The output of `verify` for whole schemas. */
#include "report/terminal.h"
#include "report/verify_text.h"
#include "verify/probe/schema_cross_check.h"

enum { MOST_CASES = 6, LONGEST_DOCUMENT = 160 };

static bool is_remarkable(const rx_case *each, const rx_case_result *result) {
    return rx_case_fails(each, result) || (rx_case_surprises(result) && !result->proves_nothing);
}

static bool is_shown(const rx_report *report, const rx_case *each, const rx_case_result *result) {
    return is_remarkable(each, result) || (report->show_all && result->observed != RX_EMITS_UNSURE);
}

static const char *outcome_of(const rx_case *each, const rx_case_result *result) {
    if (rx_case_is_valid(each)) {
        return result->observed == RX_EMITS_YES ? "emits a valid example"
                                                : "cannot emit a valid example";
    }
    return result->observed == RX_EMITS_YES ? "lets a negative through" : "refuses a negative";
}

static const char *prediction_of(const rx_case_result *result) {
    if (result->proves_nothing) {
        return "which proves nothing";
    }
    if (result->predicted == RX_EMITS_UNSURE) {
        return "with no prediction";
    }
    return rx_case_surprises(result) ? "against the prediction" : "as predicted";
}

static void write_case(rx_report *report, const rx_case *each, const rx_case_result *result) {
    rx_buffer *out = &report->out;
    rx_buffer_format(out, "    %s, %s  [%s", outcome_of(each, result), prediction_of(result),
                     rx_case_origin_name(each->origin));
    if (each->pointer && *each->pointer) {
        rx_buffer_add_string(out, " at ");
        rx_show_string(out, each->pointer);
    }
    rx_buffer_add_string(out, "]\n      ");
    rx_show_sample(out, each->text, report->show_all ? each->text.length * 10 : LONGEST_DOCUMENT);
    rx_buffer_add_byte(out, '\n');
    if (each->reason) {
        rx_verify_write_error(out, "      ", each->reason);
    }
}

static void write_cases(rx_report *report, const rx_schema_cross_check *cross_check,
                        const rx_schema_result *result) {
    size_t count = 0;
    size_t void_count = 0;
    /* What was not predicted comes first, so that it is never what is cut. */
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < cross_check->cases.count; i++) {
            const rx_case_result *each = &result->cases[i];
            void_count += pass && each->proves_nothing;
            if ((each->observed == each->predicted) == pass &&
                is_shown(report, &cross_check->cases.items[i], each) &&
                (++count <= MOST_CASES || report->show_all)) {
                write_case(report, &cross_check->cases.items[i], each);
            }
        }
    }
    if (count > MOST_CASES && !report->show_all) {
        rx_buffer_format(&report->out, "    … and %zu more\n", count - MOST_CASES);
        ((rx_verify_state *)report->state)->has_hidden_lines = true;
    }
    if (void_count) {
        rx_buffer_add_string(&report->out, "    so nothing follows from its refusing ");
        rx_add_count(&report->out, void_count, "derived negative");
        rx_buffer_add_byte(&report->out, '\n');
    }
}

static void write_result(rx_report *report, const rx_schema_cross_check *cross_check,
                         const rx_schema_result *result) {
    rx_buffer *out = &report->out;
    rx_verify_write_verdict(report, result->target, result->verdict, "agrees with its model");
    if (result->status == RX_PROBE_REJECTED) {
        rx_verify_write_error(out,
                              result->model_accepts ? "    only the backend rejects the schema: "
                                                    : "    rejects the schema, as predicted: ",
                              result->error);
    } else if (result->status != RX_PROBE_OK) {
        rx_verify_write_failure(out, result->status, result->error);
    }
    if (result->backend_accepts && !result->model_accepts) {
        rx_buffer_add_string(out, "    only the model rejects the schema\n");
    }
    write_cases(report, cross_check, result);
}

static bool needs_attention(const rx_report *report, const rx_schema_cross_check *cross_check,
                            const rx_schema_result *result) {
    bool needs = result->verdict != RX_CROSS_CHECK_AGREES || result->status != RX_PROBE_OK;
    for (size_t i = 0; i < cross_check->cases.count; i++) {
        needs = needs || is_shown(report, &cross_check->cases.items[i], &result->cases[i]);
    }
    return needs;
}

static void add_to_totals(rx_case_totals *totals, const rx_schema_cross_check *cross_check,
                          const rx_schema_result *result) {
    totals->verdicts[result->verdict]++;
    totals->rejected += result->status == RX_PROBE_REJECTED || result->status == RX_PROBE_CRASHED;
    for (size_t i = 0; i < cross_check->cases.count; i++) {
        const rx_case *each = &cross_check->cases.items[i];
        totals->answered[rx_case_is_valid(each)] +=
            result->cases[i].observed != RX_EMITS_UNSURE && !result->cases[i].proves_nothing;
        totals->failed[rx_case_is_valid(each)] += rx_case_fails(each, &result->cases[i]);
    }
}

static void write_heading(rx_report *report, const rx_constraint *constraint) {
    rx_show_place(&report->out, report->color, rx_source_file_name(constraint->file),
                  rx_constraint_position(constraint));
    rx_buffer_add_string(&report->out, constraint->id.length ? "schema " : "schema");
    rx_show(&report->out, constraint->id);
    rx_buffer_add_byte(&report->out, '\n');
}

void rx_verify_add_schema(rx_report *report, const rx_report_item *item) {
    const rx_schema_cross_check *cross_check = item->cross_check;
    rx_verify_state *state = report->state;
    if (!cross_check) {
        return;
    }
    if (!state->case_totals) {
        state->case_totals = RX_NEW_ARRAY(&report->arena, rx_case_totals, report->targets.count);
    }
    state->tried += cross_check->results.count > 0;
    bool has_heading = cross_check->left_out.count > 0;
    for (size_t i = 0; i < cross_check->results.count; i++) {
        add_to_totals(&state->case_totals[i], cross_check, &cross_check->results.items[i]);
        has_heading =
            has_heading || needs_attention(report, cross_check, &cross_check->results.items[i]);
    }
    if (!has_heading) {
        return;
    }
    write_heading(report, item->outcome->constraint);
    for (size_t i = 0; i < cross_check->left_out.count; i++) {
        rx_verify_write_error(&report->out, "  left out: ", cross_check->left_out.items[i]);
    }
    for (size_t i = 0; i < cross_check->results.count; i++) {
        if (needs_attention(report, cross_check, &cross_check->results.items[i])) {
            write_result(report, cross_check, &cross_check->results.items[i]);
        }
    }
    rx_buffer_add_byte(&report->out, '\n');
}

void rx_verify_add_case_totals(rx_buffer *out, const rx_case_totals *totals) {
    rx_verify_start_name(out, "");
    if (totals->rejected) {
        rx_buffer_add_string(out, "rejected ");
        rx_add_count(out, totals->rejected, "schema");
        rx_buffer_add_string(out, ", ");
    }
    rx_buffer_format(out, "emitted %zu of ", totals->answered[true] - totals->failed[true]);
    rx_add_count(out, totals->answered[true], "valid example");
    rx_buffer_format(out, ", refused %zu of ", totals->answered[false] - totals->failed[false]);
    rx_add_count(out, totals->answered[false], "negative");
    rx_buffer_add_string(out, ".\n");
}
