/* The JSON of `verify`. Other programs depend on it, so only add to it. */
#include "formats/formats.h"
#include "report/json_frame.h"
#include "verify/probe/schema_cross_check.h"

static const char *const verdicts[RX_CROSS_CHECK_VERDICT_COUNT] = {"agree", "unverified",
                                                                   "disagree"};

typedef struct {
    rx_json_state frame; /* first, as the frame's functions take the state for it */
    rx_spool grammars;
} verify_state;

static void write_status(rx_buffer *out, rx_probe_status status, const char *error) {
    rx_json_string_member(out, "status", rx_probe_status_name(status));
    if (status != RX_PROBE_OK) {
        rx_json_string_member(out, "error", error);
    }
}

static void write_mismatch(rx_buffer *out, const rx_mismatch *mismatch) {
    rx_json_open(out, '{');
    rx_json_text_member(out, mismatch->is_json_text ? "text" : "value", mismatch->sample.text);
    rx_json_string_member(out, "origin", rx_origin_name(mismatch->sample.origin));
    rx_json_boolean_member(out, "model", !mismatch->backend_allows);
    rx_json_boolean_member(out, "backend", mismatch->backend_allows);
    rx_buffer_add_byte(out, '}');
}

/* Leaves the object open. */
static void write_cross_check(rx_buffer *out, const rx_cross_check *check, bool is_tried) {
    const char *model = check->model_refusal ? "rejected" : "ok";
    rx_json_open(out, '{');
    rx_json_string_member(out, "target", rx_dialect_describe(check->target)->id);
    rx_json_string_member(out, "verdict", verdicts[check->verdict]);
    rx_json_string_member(out, "model", check->model_is_unknown ? "unknown" : model);
    if (is_tried) {
        write_status(out, check->status, check->error);
    } else {
        rx_json_string_member(out, "status", "not-tried");
    }
    rx_json_number_member(out, "compared", check->compared);
    rx_json_number_member(out, "undecided", check->undecided);
    if (check->doubt || check->model_refusal) {
        rx_json_string_member(out, "reason", check->doubt ? check->doubt : check->model_refusal);
    }
    rx_json_list_member(out, "disagreements");
    for (size_t i = 0; i < check->mismatches.count; i++) {
        write_mismatch(out, &check->mismatches.items[i]);
    }
    rx_buffer_add_byte(out, ']');
}

static void add_pattern(rx_report *report, const rx_report_item *item) {
    const rx_outcome *outcome = item->outcome;
    rx_json_start_entry(report, outcome);
    rx_json_list_member(&report->out, "results");
    for (size_t i = 0; i < report->targets.count; i++) {
        write_cross_check(&report->out, &item->cross_checks[i], true);
        rx_buffer_add_byte(&report->out, '}');
    }
    rx_buffer_add_string(&report->out, "]}");
}

static void write_case(rx_buffer *out, const rx_case *each) {
    rx_json_open(out, '{');
    rx_json_text_member(out, "text", each->text);
    rx_json_boolean_member(out, "valid", rx_case_is_valid(each));
    rx_json_string_member(out, "origin", rx_case_origin_name(each->origin));
    if (each->pointer) {
        rx_json_number_member(out, "base", each->base);
        rx_json_string_member(out, "pointer", each->pointer);
    }
    if (each->reason) {
        rx_json_string_member(out, "reason", each->reason);
    }
    rx_buffer_add_byte(out, '}');
}

static const char *outcome_of(const rx_case *each, const rx_case_result *result) {
    static const char *const outcomes[2][RX_EMITS_YES + 1] = {
        {"refused", "unasked", "let-through"}, {"not-emitted", "unasked", "emitted"}};
    return result->proves_nothing ? "inconclusive"
                                  : outcomes[rx_case_is_valid(each)][result->observed];
}

static void write_schema_result(rx_buffer *out, const rx_schema_cross_check *cross_check,
                                const rx_schema_result *result) {
    static const char *const answers[] = {
        [RX_EMITS_NO] = "false", [RX_EMITS_UNSURE] = "null", [RX_EMITS_YES] = "true"};
    rx_json_open(out, '{');
    rx_json_string_member(out, "target", rx_dialect_describe(result->target)->id);
    rx_json_string_member(out, "verdict", verdicts[result->verdict]);
    rx_json_string_member(out, "model", result->model_accepts ? "ok" : "rejected");
    rx_json_boolean_member(out, "accepted", result->backend_accepts);
    write_status(out, result->status, result->error);
    rx_json_list_member(out, "cases");
    for (size_t i = 0; i < cross_check->cases.count; i++) {
        rx_json_open(out, '{');
        rx_json_string_member(out, "outcome",
                              outcome_of(&cross_check->cases.items[i], &result->cases[i]));
        rx_json_key(out, "model");
        rx_buffer_add_string(out, answers[result->cases[i].predicted]);
        rx_json_key(out, "backend");
        rx_buffer_format(out, "%s}", answers[result->cases[i].observed]);
    }
    rx_buffer_add_string(out, "]}");
}

static rx_buffer *start_constraint(rx_report *report, rx_spool *list,
                                   const rx_constraint *constraint) {
    rx_buffer *out = rx_json_start_spooled(list);
    rx_json_text_member(out, "id", rx_constraint_id(&report->arena, constraint));
    rx_json_place_members(out, rx_source_file_name(constraint->file),
                          rx_constraint_position(constraint));
    rx_json_text_member(out, "pointer", constraint->pointer);
    return out;
}

static void add_grammar(rx_report *report, const rx_report_item *item) {
    const rx_constraint *constraint = item->outcome->constraint;
    rx_buffer *out =
        start_constraint(report, &((verify_state *)report->state)->grammars, constraint);
    rx_json_string_member(out, "kind", rx_constraint_kind_name(constraint->kind));
    rx_json_list_member(out, "results");
    for (size_t i = 0; i < report->targets.count; i++) {
        const rx_cross_check *check = &item->cross_checks[i];
        write_cross_check(out, check, check->syntax != NULL);
        rx_json_string_member(out, "syntax", check->syntax);
        rx_json_list_member(out, "failed_examples");
        for (size_t j = 0; j < check->failed_examples.count; j++) {
            rx_json_open(out, '{');
            rx_json_text_member(out, "value", check->failed_examples.items[j].text);
            rx_json_string_member(out, "origin",
                                  rx_origin_name(check->failed_examples.items[j].origin));
            rx_buffer_add_byte(out, '}');
        }
        rx_buffer_add_string(out, "]}");
    }
    rx_buffer_add_string(out, "]}");
}

static void add_schema(rx_report *report, const rx_report_item *item) {
    const rx_schema_cross_check *cross_check = item->cross_check;
    const rx_constraint *constraint = item->outcome->constraint;
    if (!cross_check) {
        return;
    }
    rx_buffer *out =
        start_constraint(report, &((rx_json_state *)report->state)->constraints, constraint);
    rx_json_string_member(out, "validator", cross_check->validator);
    rx_json_strings_member(out, "left_out", cross_check->left_out.items,
                           cross_check->left_out.count);
    rx_json_list_member(out, "cases");
    for (size_t i = 0; i < cross_check->cases.count; i++) {
        write_case(out, &cross_check->cases.items[i]);
    }
    rx_buffer_add_byte(out, ']');
    rx_json_list_member(out, "results");
    for (size_t i = 0; i < cross_check->results.count; i++) {
        write_schema_result(out, cross_check, &cross_check->results.items[i]);
    }
    rx_buffer_add_string(out, "]}");
}

static void add_item(rx_report *report, const rx_report_item *item) {
    (item->outcome->entry ? add_pattern
     : item->cross_checks ? add_grammar
                          : add_schema)(report, item);
}

static void write_installed(rx_buffer *out, const rx_installed *backend, bool is_first) {
    rx_json_start_line(out, is_first);
    rx_json_string_member(out, "name", backend->name);
    write_status(out, backend->status, backend->error);
    if (backend->profile) {
        rx_json_string_member(out, "package", backend->package);
        rx_json_string_member(out, "version", backend->version);
        rx_json_string_member(out, "profile", rx_dialect_describe(backend->profile)->id);
        rx_json_boolean_member(out, "nearest", backend->is_nearest);
    }
    rx_buffer_add_byte(out, '}');
}

static void finish(rx_report *report) {
    const rx_installation *installation = report->installation;
    rx_buffer *out = &report->out;
    rx_json_end_entries(report);
    rx_json_string_member(out, "python", installation->probe->executable);
    rx_json_string_member(out, "python_version", installation->probe->version);
    rx_json_list_member(out, "backends");
    for (size_t i = 0; i < installation->backends.count; i++) {
        write_installed(out, &installation->backends.items[i], i == 0);
    }
    rx_buffer_add_string(out, "\n]");
    rx_json_spooled_list(report, "schemas", &((rx_json_state *)report->state)->constraints);
    rx_json_spooled_list(report, "grammars", &((verify_state *)report->state)->grammars);
    if (installation->no_validator) {
        rx_json_string_member(out, "no_validator", installation->no_validator);
    }
    rx_json_end_report(report);
}

const rx_report_format rx_verify_json_format = {
    .state_size = sizeof(verify_state),
    .add_item = add_item,
    .add_error = rx_json_add_error,
    .finish = finish,
};
