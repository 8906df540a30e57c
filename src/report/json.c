/* --format json: every entry, one to a line. Other programs depend on it, so only add to it. */
#include "report/json_constraint.h"
#include "report/json_deployment.h"

static void write_example(rx_buffer *out, const rx_entry *entry, const rx_example *example) {
    rx_position position =
        rx_source_file_position(entry->file, rx_entry_locate_value(entry, example->written).start);
    rx_json_key(out, "example");
    rx_buffer_add_byte(out, '{');
    rx_json_string_member(out, "list", rx_example_list_name(example));
    rx_json_text_member(out, "value", rx_value_text(example->written));
    rx_json_number_member(out, "line", position.line);
    rx_json_number_member(out, "column", position.column);
    rx_buffer_add_byte(out, '}');
}

static void write_suppressed_keywords(rx_buffer *out, const rx_outcome *outcome, size_t column) {
    for (size_t i = 0; i < outcome->keyword_findings.count; i++) {
        const rx_keyword_finding *found = &outcome->keyword_findings.items[i];
        if (found->column == column && found->finding.severity == RX_SEVERITY_NONE) {
            rx_json_open(out, '{');
            rx_json_text_member(out, "keyword", found->keyword);
            rx_json_finding_members(out, &found->finding, false);
            rx_buffer_add_byte(out, '}');
        }
    }
}

static void write_findings(rx_buffer *out, const rx_outcome *outcome, const rx_analysis *result,
                           bool suppressed) {
    rx_json_list_member(out, suppressed ? "suppressed" : "findings");
    for (size_t i = 0; i < result->findings.count; i++) {
        const rx_finding *finding = &result->findings.items[i];
        if ((finding->severity == RX_SEVERITY_NONE) != suppressed) {
            continue;
        }
        rx_json_open(out, '{');
        rx_json_finding_members(out, finding, true);
        if (finding->example) {
            write_example(out, outcome->entry, finding->example);
        }
        rx_buffer_add_byte(out, '}');
    }
    if (suppressed) {
        write_suppressed_keywords(out, outcome, (size_t)(result - outcome->results));
    }
    rx_buffer_add_byte(out, ']');
}

static void write_result(rx_buffer *out, const rx_outcome *outcome, size_t column) {
    const rx_analysis *result = &outcome->results[column];
    rx_json_open(out, '{');
    rx_json_target_members(out, outcome->targets[column], &outcome->routes[column]);
    rx_json_string_member(out, "verdict", rx_verdict_name(result->verdict));
    rx_json_string_member(out, "severity", rx_severity_name(result->severity));
    if (outcome->is_ignored[column]) {
        rx_json_boolean_member(out, "ignored", true);
    }
    rx_json_witnesses_member(out, &result->witnesses);
    write_findings(out, outcome, result, false);
    write_findings(out, outcome, result, true);
    rx_buffer_add_byte(out, '}');
}

static void write_keyword_finding(rx_spool *list, const rx_outcome *outcome,
                                  const rx_keyword_finding *found) {
    rx_buffer *out = rx_json_start_waiting(list);
    rx_json_id_member(out, outcome->entry);
    rx_json_keyword_members(out, outcome->entry->file, outcome->targets[found->column], found);
    rx_buffer_add_byte(out, '}');
}

static void write_runtime_entry(rx_spool *list, const rx_outcome *outcome) {
    const rx_entry *entry = outcome->entry;
    const rx_analysis *result = &outcome->results[0];
    for (size_t i = 0; i < result->findings.count; i++) {
        rx_buffer *out = rx_json_start_waiting(list);
        rx_json_id_member(out, entry);
        rx_json_place_members(out, rx_source_file_name(entry->file), rx_entry_position(entry, 0));
        rx_json_text_member(out, "expression", entry->pattern);
        rx_json_string_member(out, "context", rx_context_name(entry->context));
        rx_json_finding_members(out, &result->findings.items[i], false);
        rx_buffer_add_byte(out, '}');
    }
}

static void write_fix(rx_buffer *out, const rx_fix *fix) {
    rx_json_key(out, "fix");
    if (fix->kind == RX_FIX_NONE) {
        rx_json_string(out, NULL);
        return;
    }
    rx_buffer_add_byte(out, '{');
    rx_json_string_member(out, "kind", rx_fix_kind_name(fix->kind));
    rx_json_text_member(out, "pattern", fix->pattern);
    rx_json_string_member(out, "summary", fix->summary);
    rx_json_witnesses_member(out, &(rx_witnesses){{fix->given_up}, fix->kind == RX_FIX_NARROWS});
    rx_json_boolean_member(out, "folds_lengths", fix->folds_lengths);
    rx_buffer_add_byte(out, '}');
}

static const char *status_of(const rx_report *report, const rx_remedy *remedy) {
    if (remedy->is_applied) {
        return report->is_dry_run ? "would-apply" : "applied";
    }
    return rx_remedy_is_usable(remedy) ? "needs-narrow" : "left";
}

static void write_remedy(rx_report *report, const rx_remedy *remedy) {
    rx_buffer *out = &report->out;
    write_fix(out, remedy ? &remedy->fix : &(rx_fix){0});
    rx_json_string_member(out, "fix_obstacle", remedy ? rx_remedy_obstacle(remedy) : NULL);
    if (report->is_fixing) {
        rx_json_string_member(out, "fix_status", remedy ? status_of(report, remedy) : "not-needed");
    }
}

static void add_outcome(rx_report *report, const rx_outcome *outcome) {
    rx_json_state *state = report->state;
    rx_buffer *out = &report->out;
    const rx_entry *entry = outcome->entry;
    if (rx_entry_is_runtime(entry)) {
        write_runtime_entry(&state->findings, outcome);
        state->unlisted++;
        return;
    }
    rx_json_start_entry(report, outcome);
    rx_json_list_member(out, "results");
    for (size_t i = 0; i < outcome->target_count; i++) {
        write_result(out, outcome, i);
    }
    rx_buffer_add_byte(out, ']');
    if (report->has_fixes) {
        write_remedy(report, outcome->remedy);
    }
    rx_buffer_add_byte(out, '}');
    for (size_t i = 0; i < outcome->keyword_findings.count; i++) {
        const rx_keyword_finding *found = &outcome->keyword_findings.items[i];
        if (found->finding.severity != RX_SEVERITY_NONE) {
            write_keyword_finding(&state->findings, outcome, found);
        }
    }
}

static void add_file_finding(rx_report *report, const rx_file_finding *found) {
    rx_json_state *state = report->state;
    rx_buffer *out =
        rx_json_start_waiting(found->finding.severity ? &state->findings : &state->suppressed);
    if (found->order) {
        rx_json_order_members(out, found->order, &found->finding);
    } else {
        rx_json_place_members(out, rx_source_file_name(found->file),
                              rx_source_file_position(found->file, found->span.start));
        rx_json_finding_members(out, &found->finding, false);
    }
    rx_buffer_add_byte(out, '}');
}

static void finish(rx_report *report) {
    rx_json_end_entries(report);
    rx_json_state *state = report->state;
    rx_json_spooled_list(report, "constraints", &state->constraints);
    rx_json_spooled_list(report, "findings", &state->findings);
    rx_json_spooled_list(report, "suppressed", &state->suppressed);
    rx_json_unjudged_members(&report->out, &report->unjudged);
    rx_json_advice_member(&report->out, &report->advice);
    rx_json_end_report(report);
}

const rx_report_format rx_json_format = {
    .state_size = sizeof(rx_json_state),
    .add_outcome = add_outcome,
    .add_error = rx_json_add_error,
    .finish = finish,
    .add_file_finding = add_file_finding,
    .add_constraint = rx_json_add_constraint,
};
