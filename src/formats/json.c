/* --format json: every entry, one to a line. Other programs depend on it, so only add to it. */
#include "base/limits.h"
#include "document/value_writer.h"
#include "formats/formats.h"
#include "report/json_frame.h"

static void write_target(rx_buffer *out, const rx_result *result) {
    rx_json_string_member(out, "target", rx_dialect_describe(result->backend)->id);
    if (rx_is_auto(result->target) || (result->target->service && !result->backend->service)) {
        rx_json_string_member(out, "requested", rx_dialect_describe(result->target)->id);
    }
    if (result->target->service) {
        rx_json_string_member(out, "evidence", rx_evidence_name(result->target->info.evidence));
    }
}

static void write_route(rx_buffer *out, const rx_result *result) {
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

/* `list` is one of those at the top level. */
static void add_keyword_finding(rx_spool *list, const rx_outcome *outcome,
                                const rx_finding *finding) {
    rx_buffer *out = rx_json_start_spooled(list);
    rx_json_id_members(out, outcome->constraint, outcome->entry);
    rx_json_place_members(out, rx_source_file_name(finding->file),
                          rx_source_file_position(finding->file, finding->place.start));
    rx_json_text_member(out, "pointer", finding->pointer);
    write_keyword_name(out, finding->keyword);
    write_target(out, &outcome->results[finding->column]);
    rx_json_string_member(out, "status", finding->status ? rx_status_name(finding->status) : NULL);
    rx_json_finding_members(out, outcome, finding, false);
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

static void write_sdk(rx_buffer *out, const rx_sent_schema *sent) {
    rx_json_key(out, "sdk");
    rx_buffer_add_byte(out, '{');
    rx_json_string_member(out, "package", sent->rules->package);
    rx_json_string_member(out, "version", sent->rules->version);
    rx_json_boolean_member(out, "raises", sent->raises);
    rx_json_key(out, "sent");
    rx_buffer text = {0};
    bool is_known = sent->schema && rx_json_value(&text, sent->schema, RX_MAX_SDK_BYTES);
    rx_buffer_add(out, is_known ? rx_buffer_text(&text) : rx_text_of("null"));
    rx_buffer_free(&text);
    rx_buffer_add_byte(out, '}');
}

static void write_constraint(rx_spool *list, const rx_outcome *outcome) {
    const rx_constraint *constraint = outcome->constraint;
    rx_buffer *out = rx_json_start_spooled(list);
    rx_json_id_members(out, outcome->constraint, outcome->entry);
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
        write_route(out, &outcome->results[i]);
        rx_json_boolean_member(out, "accepted", outcome->results[i].verdict != RX_VERDICT_REJECTED);
        if (rx_constraint_is_grammar(constraint)) {
            rx_json_string_member(out, "verdict", rx_verdict_name(outcome->results[i].verdict));
        }
        if (outcome->results[i].is_ignored) {
            rx_json_boolean_member(out, "ignored", true);
        }
        if (outcome->results[i].runs_unconstrained) {
            rx_json_boolean_member(out, "runs_unconstrained", true);
        }
        if (outcome->results[i].is_partly_held) {
            rx_json_boolean_member(out, "partly_ignored", true);
        }
        if (outcome->results[i].sent) {
            write_sdk(out, outcome->results[i].sent);
        }
        write_keywords(list, constraint, &outcome->results[i]);
        rx_buffer_add_byte(out, '}');
    }
    rx_buffer_add_string(out, "]}");
}

static bool is_listed(const rx_outcome *outcome) {
    for (size_t i = 0; i < outcome->result_count; i++) {
        const rx_dialect *target = outcome->results[i].target;
        if (rx_is_auto(target) ||
            (outcome->constraint->member && rx_dialect_describe(target)->server)) {
            return true;
        }
    }
    return !outcome->constraint->is_lone_pattern;
}

static void add_constraint(rx_report *report, const rx_outcome *outcome) {
    rx_json_state *state = report->state;
    if (is_listed(outcome)) {
        write_constraint(&state->constraints, outcome);
    }
    for (size_t i = 0; i < outcome->findings.count; i++) {
        rx_arena scratch = {0};
        rx_finding finding = rx_outcome_finding(&scratch, outcome, i);
        if (!finding.is_repeat) {
            add_keyword_finding(finding.severity ? &state->findings : &state->suppressed, outcome,
                                &finding);
        }
        rx_arena_free(&scratch);
    }
}

static void write_group(rx_buffer *out, const rx_resolution *resolution, size_t index) {
    const rx_request_group *group = &resolution->groups.items[index];
    rx_arena scratch = {0};
    rx_json_open(out, '{');
    rx_json_string_member(out, "target", rx_dialect_describe(group->backend)->id);
    rx_json_string_member(out, "if_first", rx_order_outcome(&scratch, resolution, index));
    rx_json_list_member(out, "requests");
    for (size_t i = 0; i < group->requests.count; i++) {
        const rx_request_place *request = &group->requests.items[i];
        rx_json_open(out, '{');
        rx_json_text_member(out, "id", request->id);
        rx_json_place_members(out, request->path, request->position);
        rx_buffer_add_byte(out, '}');
    }
    rx_buffer_add_string(out, "]}");
    rx_arena_free(&scratch);
}

/* The members of an order-dependence finding, from its place on. */
static void write_order_finding(rx_buffer *out, const rx_finding *finding) {
    const rx_resolution *resolution = finding->resolution;
    const rx_request_place *place = rx_smallest_group(resolution)->requests.items;
    rx_json_place_members(out, place->path, place->position);
    rx_json_string_member(out, "target", rx_dialect_describe(resolution->target)->id);
    rx_json_finding_members(out, NULL, finding, false);
    rx_json_list_member(out, "groups");
    for (size_t i = 0; i < resolution->groups.count; i++) {
        write_group(out, resolution, i);
    }
    rx_buffer_add_byte(out, ']');
}

static void write_candidate(rx_buffer *out, const rx_candidate *candidate) {
    rx_json_string_member(out, "target", rx_dialect_describe(candidate->backend)->id);
    rx_json_string_member(out, "flag", candidate->flag);
    rx_json_number_member(out, "served", candidate->served);
    rx_json_number_member(out, "errors", candidate->errors);
}

static void write_ranking(rx_buffer *out, const rx_backend_ranking *ranking) {
    if (!ranking->candidates.count || !ranking->candidates.items[0].served) {
        return;
    }
    rx_json_object_member(out, "recommendation");
    write_candidate(out, ranking->candidates.items);
    rx_json_number_member(out, "requests", ranking->request_count);
    rx_json_list_member(out, "others");
    for (size_t i = 1; i < ranking->candidates.count; i++) {
        rx_json_open(out, '{');
        write_candidate(out, &ranking->candidates.items[i]);
        rx_buffer_add_byte(out, '}');
    }
    rx_buffer_add_string(out, "]}");
}

static void write_example(rx_buffer *out, const rx_entry *entry, const rx_example *example) {
    rx_position position =
        rx_source_file_position(entry->file, rx_entry_locate_value(entry, example->written).start);
    rx_json_object_member(out, "example");
    rx_json_string_member(out, "list", rx_example_list_name(example));
    rx_json_text_member(out, "value", rx_value_text(example->written));
    rx_json_number_member(out, "line", position.line);
    rx_json_number_member(out, "column", position.column);
    rx_buffer_add_byte(out, '}');
}

/* A finding about a keyword is here only if it is suppressed, and otherwise at the top level. */
static void write_findings(rx_buffer *out, const rx_outcome *outcome, rx_findings findings,
                           size_t column, bool suppressed) {
    rx_json_list_member(out, suppressed ? "suppressed" : "findings");
    for (size_t i = 0; i < findings.count; i++) {
        const rx_finding *finding = &findings.items[i];
        bool is_of_keyword = finding->scope == RX_ABOUT_KEYWORD;
        if (finding->column != column || (finding->severity == RX_SEVERITY_NONE) != suppressed ||
            (is_of_keyword && !suppressed)) {
            continue;
        }
        rx_json_open(out, '{');
        if (is_of_keyword) {
            rx_json_text_member(out, "keyword", finding->keyword);
        }
        rx_json_finding_members(out, outcome, finding, !is_of_keyword);
        if (finding->example) {
            write_example(out, outcome->entry, finding->example);
        }
        rx_buffer_add_byte(out, '}');
    }
    rx_buffer_add_byte(out, ']');
}

static void write_result(rx_buffer *out, const rx_outcome *outcome, rx_findings findings,
                         size_t column) {
    const rx_result *result = &outcome->results[column];
    rx_json_open(out, '{');
    write_route(out, result);
    rx_json_string_member(out, "verdict", rx_verdict_name(result->verdict));
    rx_json_string_member(out, "severity", rx_severity_name(result->severity));
    if (result->is_ignored) {
        rx_json_boolean_member(out, "ignored", true);
    }
    rx_json_documents_member(out, outcome, NULL, &result->witnesses);
    write_findings(out, outcome, findings, column, false);
    write_findings(out, outcome, findings, column, true);
    rx_buffer_add_byte(out, '}');
}

static void write_runtime_entry(rx_spool *list, const rx_outcome *outcome, const rx_finding *note) {
    const rx_entry *entry = outcome->entry;
    rx_buffer *out = rx_json_start_spooled(list);
    rx_json_id_members(out, outcome->constraint, outcome->entry);
    rx_json_place_members(out, rx_source_file_name(entry->file), rx_entry_position(entry, 0));
    rx_json_text_member(out, "expression", entry->pattern);
    rx_json_string_member(out, "context", rx_context_name(entry->context));
    rx_json_finding_members(out, NULL, note, false);
    rx_buffer_add_byte(out, '}');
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

static void write_entry(rx_report *report, const rx_report_item *item, rx_findings findings) {
    const rx_outcome *outcome = item->outcome;
    rx_buffer *out = &report->out;
    rx_json_start_entry(report, outcome);
    rx_json_list_member(out, "results");
    for (size_t i = 0; i < outcome->result_count; i++) {
        write_result(out, outcome, findings, i);
    }
    rx_buffer_add_byte(out, ']');
    if (report->has_fixes) {
        write_remedy(report, item->remedy);
    }
    rx_buffer_add_byte(out, '}');
    for (size_t i = 0; i < findings.count; i++) {
        if (findings.items[i].scope == RX_ABOUT_KEYWORD && findings.items[i].severity &&
            !findings.items[i].is_repeat) {
            add_keyword_finding(&((rx_json_state *)report->state)->findings, outcome,
                                &findings.items[i]);
        }
    }
}

static void add_item(rx_report *report, const rx_report_item *item) {
    rx_json_state *state = report->state;
    const rx_outcome *outcome = item->outcome;
    if (!outcome->entry) {
        add_constraint(report, outcome);
        return;
    }
    rx_arena scratch = {0};
    rx_findings findings = {0};
    for (size_t i = 0; i < outcome->findings.count; i++) {
        RX_PUSH(&scratch, findings, rx_outcome_finding(&scratch, outcome, i));
    }
    if (rx_entry_is_runtime(outcome->entry)) {
        write_runtime_entry(&state->findings, outcome, findings.items);
        state->unlisted++;
    } else {
        write_entry(report, item, findings);
    }
    rx_arena_free(&scratch);
}

static void add_finding(rx_report *report, const rx_finding *finding) {
    rx_json_state *state = report->state;
    rx_buffer *out =
        rx_json_start_spooled(finding->severity ? &state->findings : &state->suppressed);
    if (finding->scope == RX_ABOUT_RUN) {
        write_order_finding(out, finding);
    } else {
        rx_json_place_members(out, rx_source_file_name(finding->file),
                              rx_source_file_position(finding->file, finding->place.start));
        rx_json_finding_members(out, NULL, finding, false);
    }
    rx_buffer_add_byte(out, '}');
}

static void add_rewrite(rx_report *report, const rx_schema_rewrite *rewrite) {
    rx_buffer *out = rx_json_start_spooled(&((rx_json_state *)report->state)->rewrites);
    bool is_left = rewrite->kind == RX_FIX_NONE;
    rx_json_place_members(out, rx_source_file_name(rewrite->file),
                          rx_source_file_position(rewrite->file, rewrite->offset));
    rx_json_text_member(out, "pointer", rewrite->pointer);
    rx_json_string_member(out, "kind", is_left ? NULL : rx_fix_kind_name(rewrite->kind));
    rx_json_string_member(out, "message", rewrite->message);
    rx_json_string_member(out, "fix_status",
                          is_left ? "left" : status_of(report, &(rx_remedy){.is_applied = true}));
    rx_buffer_add_byte(out, '}');
}

/* What is not fully judged is among the constraints, and has a finding. */
static void add_omission(rx_report *report, const rx_omission *omission) {
    if (omission->kind == RX_OMITTED_UNSENT) {
        rx_buffer *out = rx_json_start_spooled(&report->omissions[omission->kind]);
        rx_json_id_members(out, omission->constraint, NULL);
        rx_json_place_members(out, omission->path, omission->position);
        rx_buffer_add_byte(out, '}');
    }
}

static void write_side(rx_buffer *out, const char *key, const rx_side *side) {
    rx_json_object_member(out, key);
    write_target(out, &(rx_result){.target = side->target, .backend = side->backend});
    rx_json_string_member(out, "state", rx_side_state_name(side->state));
    rx_buffer_add_byte(out, '}');
}

static void write_move(rx_report *report, const rx_move *move) {
    const char *path = rx_source_file_name(move->constraint->file);
    rx_buffer *out = rx_json_start_spooled(&report->moves);
    rx_json_id_members(out, move->constraint, NULL);
    rx_json_place_members(out, path, rx_constraint_position(move->constraint));
    rx_json_string_member(out, "change", rx_move_kind_name(move->kind));
    write_side(out, "before", &move->before);
    write_side(out, "after", &move->after);
    for (rx_fault_group group = 0; group < RX_FAULT_GROUP_COUNT; group++) {
        const rx_finding *worst = &move->faults[group].worst;
        if (move->faults[group].count) {
            rx_json_object_member(out, rx_fault_group_name(group));
            rx_json_number_member(out, "count", move->faults[group].count);
            rx_json_place_members(out, rx_source_file_name(worst->file),
                                  rx_source_file_position(worst->file, worst->place.start));
            rx_json_finding_members(out, NULL, worst, false);
            rx_buffer_add_byte(out, '}');
        }
    }
    rx_buffer_add_byte(out, '}');
}

static void finish(rx_report *report) {
    rx_json_end_entries(report);
    rx_json_state *state = report->state;
    rx_json_spooled_list(report, "constraints", &state->constraints);
    rx_json_spooled_list(report, "findings", &state->findings);
    rx_json_spooled_list(report, "suppressed", &state->suppressed);
    if (report->is_fixing) {
        rx_json_spooled_list(report, "rewrites", &state->rewrites);
    }
    if (report->move_totals.count) {
        rx_json_spooled_list(report, "migration", &report->moves);
    }
    rx_json_spooled_list(report, "unsent", &report->omissions[RX_OMITTED_UNSENT]);
    rx_json_unjudged_members(&report->out, &report->unjudged);
    write_ranking(&report->out, &report->ranking);
    rx_json_end_report(report);
}

const rx_report_format rx_json_format = {
    .state_size = sizeof(rx_json_state),
    .add_item = add_item,
    .add_rewrite = add_rewrite,
    .add_omission = add_omission,
    .add_error = rx_json_add_error,
    .write_move = write_move,
    .finish = finish,
    .add_finding = add_finding,
    .takes_suppressed = true,
};
