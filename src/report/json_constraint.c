#include "report/json_constraint.h"

static void write_target(rx_buffer *out, const rx_dialect *requested, const rx_dialect *backend) {
    rx_json_string_member(out, "target", rx_dialect_describe(backend)->id);
    if (rx_is_auto(requested)) {
        rx_json_string_member(out, "requested", rx_dialect_describe(requested)->id);
    }
}

void rx_json_target_members(rx_buffer *out, const rx_dialect *requested, const rx_route *route) {
    write_target(out, requested, route->backend);
    if (rx_is_auto(requested)) {
        rx_json_string_member(out, "fallback_reason", route->fallback_reason);
    }
}

static void write_keyword_name(rx_buffer *out, rx_text keyword) {
    if (keyword.length) {
        rx_json_text_member(out, "keyword", keyword);
    } else {
        rx_json_string_member(out, "keyword", NULL);
    }
}

void rx_json_keyword_members(rx_buffer *out, const rx_source_file *file,
                             const rx_dialect *requested, const rx_keyword_finding *found) {
    rx_json_place_members(out, rx_source_file_name(file),
                          rx_source_file_position(file, found->span.start));
    rx_json_text_member(out, "pointer", found->pointer);
    write_keyword_name(out, found->keyword);
    write_target(out, requested, found->target);
    rx_json_string_member(
        out, "status", found->status == RX_STATUS_ENFORCED ? NULL : rx_status_name(found->status));
    rx_json_finding_members(out, &found->finding, false);
}

static void write_keywords(rx_spool *list, const rx_constraint *constraint, const rx_route *route) {
    bool has_keywords = !constraint->is_lone_pattern && !route->is_unconstrained;
    rx_json_list_member(&list->tail, "keywords");
    for (size_t i = 0; has_keywords && i < route->support.keywords.count; i++) {
        rx_arena scratch = {0};
        rx_keyword_result result = rx_keyword_at(&route->support.keywords, i);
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

static void write_constraint(rx_spool *list, rx_text id, const rx_constraint_outcome *outcome) {
    const rx_constraint *constraint = outcome->constraint;
    rx_buffer *out = rx_json_start_waiting(list);
    rx_json_text_member(out, "id", id);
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
    for (size_t i = 0; i < outcome->target_count; i++) {
        rx_json_open(out, '{');
        rx_json_target_members(out, outcome->targets[i], &outcome->routes[i]);
        rx_json_boolean_member(out, "accepted", outcome->routes[i].is_accepted);
        if (outcome->routes[i].is_unconstrained) {
            rx_json_boolean_member(out, "ignored", true);
        }
        write_keywords(list, constraint, &outcome->routes[i]);
        rx_buffer_add_byte(out, '}');
    }
    rx_buffer_add_string(out, "]}");
}

static bool is_listed(const rx_constraint_outcome *outcome) {
    for (size_t i = 0; i < outcome->target_count; i++) {
        if (rx_is_auto(outcome->targets[i])) {
            return true;
        }
    }
    return rx_constraint_is_counted(outcome->constraint);
}

void rx_json_add_constraint(rx_report *report, const rx_constraint_outcome *outcome) {
    rx_json_state *state = report->state;
    rx_arena scratch = {0};
    rx_text id = rx_constraint_id(&scratch, outcome->constraint);
    if (is_listed(outcome)) {
        write_constraint(&state->constraints, id, outcome);
    }
    for (size_t i = 0; i < outcome->findings.count; i++) {
        rx_arena passing = {0};
        rx_keyword_finding found = rx_constraint_finding(&passing, outcome, i);
        if (!found.is_repeat) {
            rx_buffer *out = rx_json_start_waiting(found.finding.severity ? &state->findings
                                                                          : &state->suppressed);
            rx_json_text_member(out, "id", id);
            rx_json_keyword_members(out, outcome->constraint->file, outcome->targets[found.column],
                                    &found);
            rx_buffer_add_byte(out, '}');
        }
        rx_arena_free(&passing);
    }
    rx_arena_free(&scratch);
}
