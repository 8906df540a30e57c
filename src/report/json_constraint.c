#include "report/json_constraint.h"

static void write_target(rx_buffer *out, const rx_result *result) {
    rx_json_string_member(out, "target", rx_dialect_describe(result->backend)->id);
    if (rx_is_auto(result->target)) {
        rx_json_string_member(out, "requested", rx_dialect_describe(result->target)->id);
    }
}

void rx_json_target_members(rx_buffer *out, const rx_result *result) {
    write_target(out, result);
    if (rx_is_auto(result->target)) {
        rx_json_string_member(out, "fallback_reason", result->fallback_reason);
    }
}

static void write_keyword_name(rx_buffer *out, rx_text keyword) {
    if (keyword.length) {
        rx_json_text_member(out, "keyword", keyword);
    } else {
        rx_json_string_member(out, "keyword", NULL);
    }
}

void rx_json_add_keyword_finding(rx_spool *list, const rx_outcome *outcome,
                                 const rx_finding *finding) {
    rx_buffer *out = rx_json_start_waiting(list);
    rx_json_id_member(out, outcome);
    rx_json_place_members(out, rx_source_file_name(finding->file),
                          rx_source_file_position(finding->file, finding->place.start));
    rx_json_text_member(out, "pointer", finding->pointer);
    write_keyword_name(out, finding->keyword);
    write_target(out, &outcome->results[finding->column]);
    rx_json_string_member(out, "status", finding->status ? rx_status_name(finding->status) : NULL);
    rx_json_finding_members(out, finding, false);
    rx_buffer_add_byte(out, '}');
}

static void write_keywords(rx_spool *list, const rx_constraint *constraint,
                           const rx_result *whole) {
    bool has_keywords = !constraint->is_lone_pattern && !whole->is_ignored;
    rx_json_list_member(&list->tail, "keywords");
    for (size_t i = 0; has_keywords && i < whole->keywords->count; i++) {
        rx_arena scratch = {0};
        rx_keyword_result result = rx_keyword_at(whole->keywords, i);
        rx_buffer *out = rx_spool_next(list);
        rx_json_open(out, '{');
        rx_json_text_member(out, "pointer", rx_keyword_pointer(&scratch, constraint, &result));
        write_keyword_name(out, result.key ? rx_value_text(result.key) : rx_text_of(""));
        rx_json_string_member(out, "status", rx_status_name(result.status));
        rx_buffer_add_byte(out, '}');
        rx_arena_free(&scratch);
    }
    rx_buffer_add_byte(&list->tail, ']');
}

static void write_constraint(rx_spool *list, const rx_outcome *outcome) {
    const rx_constraint *constraint = outcome->constraint;
    rx_buffer *out = rx_json_start_waiting(list);
    rx_json_id_member(out, outcome);
    rx_json_place_members(out, rx_source_file_name(constraint->file),
                          rx_constraint_position(constraint));
    rx_json_text_member(out, "pointer", constraint->pointer);
    rx_json_string_member(out, "kind", rx_constraint_kind_name(constraint->kind));
    if (constraint->field.name.length) {
        rx_json_text_member(out, "field", constraint->field.name);
    }
    if (outcome->is_partial) {
        rx_json_boolean_member(out, "partial", true);
    }
    rx_json_list_member(out, "results");
    for (size_t i = 0; i < outcome->result_count; i++) {
        rx_json_open(out, '{');
        rx_json_target_members(out, &outcome->results[i]);
        rx_json_boolean_member(out, "accepted", outcome->results[i].verdict != RX_VERDICT_REJECTED);
        if (outcome->results[i].is_ignored) {
            rx_json_boolean_member(out, "ignored", true);
        }
        write_keywords(list, constraint, &outcome->results[i]);
        rx_buffer_add_byte(out, '}');
    }
    rx_buffer_add_string(out, "]}");
}

static bool is_listed(const rx_outcome *outcome) {
    for (size_t i = 0; i < outcome->result_count; i++) {
        if (rx_is_auto(outcome->results[i].target)) {
            return true;
        }
    }
    return !outcome->constraint->is_lone_pattern;
}

void rx_json_add_constraint(rx_report *report, const rx_outcome *outcome) {
    rx_json_state *state = report->state;
    if (is_listed(outcome)) {
        write_constraint(&state->constraints, outcome);
    }
    for (size_t i = 0; i < outcome->findings.count; i++) {
        rx_arena scratch = {0};
        rx_finding finding = rx_outcome_finding(&scratch, outcome, i);
        if (!finding.is_repeat) {
            rx_json_add_keyword_finding(finding.severity ? &state->findings : &state->suppressed,
                                        outcome, &finding);
        }
        rx_arena_free(&scratch);
    }
}
