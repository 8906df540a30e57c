#include "verify/replay/plan.h"

#include "base/limits.h"
#include "check/check.h"
#include "check/request.h"
#include "cli/console.h"
#include "dialect/profile.h"
#include "document/value_writer.h"
#include "extract/announce.h"
#include "schema/bundle.h"
#include "verify/replay/chat.h"

typedef struct {
    rx_record *record;
    rx_dialects served;
    size_t number; /* of the latest subject's constraint */
    size_t legacy_count, unpredicted_count;
} planning;

static const char *copy(rx_arena *arena, rx_text text) {
    return text.length ? rx_text_copy(arena, text).data : "";
}

static bool write_content(rx_buffer *out, rx_arena *scratch, const rx_constraint *constraint) {
    const rx_value *holder = NULL;
    if (rx_constraint_is_runtime(constraint)) {
        return false;
    }
    switch (constraint->kind) {
    case RX_CONSTRAINT_REGEX:
    case RX_CONSTRAINT_GRAMMAR:
        rx_buffer_add(out, rx_value_text(constraint->value));
        return true;
    case RX_CONSTRAINT_JSON_OBJECT:
        rx_buffer_add_string(out, "{\"type\":\"object\"}");
        return true;
    case RX_CONSTRAINT_SCHEMA: {
        rx_request request = rx_request_for(scratch, constraint, &holder);
        return rx_bundle_schema(out, &request.schema, RX_MAX_SENT_BYTES);
    }
    default:
        return rx_json_value(out, constraint->value, RX_MAX_SENT_BYTES);
    }
}

/* A backend is no authority on what is valid, so the dialect of those who write for it stands in.
 */
static const rx_dialect *validating_dialect(rx_run *run, const rx_constraint *constraint) {
    rx_context context = constraint->is_lone_pattern ? constraint->context : RX_CONTEXT_SCHEMA;
    const rx_dialect *source = rx_first_choice(rx_run_source(run, constraint->source, context),
                                               rx_deployment_of(&run->settings));
    return rx_dialect_describe(source)->is_backend
               ? rx_dialect_handlings(source, context)->items[0].author
               : source;
}

static rx_subject make_subject(rx_run *run, rx_arena *scratch, const rx_constraint *constraint) {
    rx_arena *arena = run->arena;
    bool is_string = constraint->is_lone_pattern ? constraint->context <= RX_CONTEXT_SCHEMA
                                                 : constraint->is_model_field;
    rx_subject subject = {.kind = constraint->kind,
                          .file = copy(arena, rx_text_of(rx_source_file_name(constraint->file))),
                          .id = constraint->id.length ? copy(arena, constraint->id) : NULL,
                          .pointer = copy(arena, constraint->pointer),
                          .position = rx_constraint_position(constraint),
                          .source = validating_dialect(run, constraint),
                          .is_one_text = is_string || constraint->kind == RX_CONSTRAINT_CHOICE};
    subject.source_name = rx_dialect_describe(subject.source)->id;
    rx_buffer content = {0};
    if (write_content(&content, scratch, constraint)) {
        subject.content = rx_buffer_finish(&content, arena);
        rx_add_plain_trials(arena, &subject, constraint->prompt);
    } else {
        subject.skipped =
            content.length > RX_MAX_SENT_BYTES
                ? rx_format(arena, "it is larger than %d MiB", RX_MAX_SENT_BYTES >> 20)
                : "it is built at run time, or holds a value that JSON lacks";
        rx_buffer_free(&content);
    }
    return subject;
}

static void worsen(rx_prediction *prediction, rx_verdict verdict) {
    rx_verdict known = prediction->verdict;
    bool is_both = (known == RX_VERDICT_WIDER && verdict == RX_VERDICT_NARROWER) ||
                   (known == RX_VERDICT_NARROWER && verdict == RX_VERDICT_WIDER);
    prediction->verdict = is_both ? RX_VERDICT_DIFFERENT : verdict < known ? verdict : known;
}

static void add_witnesses(rx_run *run, rx_subject *subject, size_t column,
                          const rx_witnesses *witnesses, rx_text pointer) {
    static const rx_verdict verdicts[] = {[RX_WITNESS_BROKEN_JSON] = RX_VERDICT_BROKEN_JSON,
                                          [RX_WITNESS_GAINED] = RX_VERDICT_WIDER,
                                          [RX_WITNESS_LOST] = RX_VERDICT_NARROWER};
    rx_prediction *prediction = &subject->predictions.items[column];
    for (size_t i = 0; i < witnesses->count && prediction->verdict != RX_VERDICT_REJECTED; i++) {
        worsen(prediction, verdicts[witnesses->items[i].kind]);
        rx_add_witness_trial(run->arena, subject, &witnesses->items[i], pointer, column);
    }
}

static void add_keyword(rx_run *run, rx_subject *subject, const rx_keyword_finding *found) {
    rx_prediction *prediction = &subject->predictions.items[found->column];
    if (found->status == RX_STATUS_IGNORED) {
        worsen(prediction, RX_VERDICT_WIDER);
    } else if (found->finding.rule == rx_rule_at(RX_RULE_UNPROVED)) {
        worsen(prediction, RX_VERDICT_UNKNOWN);
    }
    add_witnesses(run, subject, found->column, &found->finding.witnesses, found->pointer);
}

static void predict(rx_run *run, rx_arena *scratch, const rx_constraint *constraint,
                    rx_subject *subject) {
    /* It is sent in a field that the server reads, whichever the file has. */
    rx_constraint sent = *constraint;
    sent.field = (rx_request_field){0};
    rx_constraint_outcome outcome = rx_judge_constraint(run, &run->bench, scratch, &sent);
    bool is_known = rx_subject_is_checkable(subject) && !outcome.is_partial;
    for (size_t i = 0; i < outcome.target_count; i++) {
        const rx_route *route = &outcome.routes[i];
        RX_PUSH(run->arena, subject->predictions,
                (rx_prediction){.target = rx_dialect_describe(outcome.targets[i])->id,
                                .backend = rx_dialect_describe(route->backend)->name,
                                .verdict = !route->is_accepted ? RX_VERDICT_REJECTED
                                           : is_known          ? RX_VERDICT_SAME
                                                               : RX_VERDICT_UNKNOWN});
    }
    for (size_t i = 0; i < outcome.findings.count; i++) {
        rx_keyword_finding found = rx_constraint_finding(scratch, &outcome, i);
        add_keyword(run, subject, &found);
    }
}

/* The default targets say nothing about this server, so they are never predicted for. */
static bool choose_targets(rx_run *run, planning *p) {
    rx_settings settings = run->settings;
    if (settings.has_default_targets && p->served.count) {
        settings.targets = p->served;
        settings.has_default_targets = false;
        rx_run_use_settings(run, &settings);
    }
    p->unpredicted_count += settings.has_default_targets;
    return !settings.has_default_targets;
}

static rx_constraint_outcome take_constraint(rx_run *run, rx_arena *scratch,
                                             const rx_constraint *constraint) {
    planning *p = run->user;
    if (!constraint->whole) {
        rx_subject subject = make_subject(run, scratch, constraint);
        if (!subject.skipped && choose_targets(run, p)) {
            predict(run, scratch, constraint, &subject);
        }
        RX_PUSH(run->arena, p->record->subjects, subject);
        p->number = constraint->number;
        p->legacy_count += !subject.skipped && rx_is_legacy_field(constraint->field);
    }
    return (rx_constraint_outcome){.constraint = constraint};
}

static void take_entry(rx_run *run, rx_arena *scratch, rx_outcome *outcome) {
    planning *p = run->user;
    if (outcome->entry->constraint->number != p->number) {
        return;
    }
    rx_subject *subject = &p->record->subjects.items[p->record->subjects.count - 1];
    if (!subject->predictions.count) {
        return;
    }
    rx_judge(run, &run->bench, scratch, outcome);
    for (size_t i = 0; i < outcome->target_count; i++) {
        const rx_analysis *result = &outcome->results[i];
        /* Whether the whole is refused is the route's to say, as the pattern may go unread. */
        worsen(&subject->predictions.items[i],
               result->verdict == RX_VERDICT_REJECTED ? RX_VERDICT_UNKNOWN : result->verdict);
        add_witnesses(run, subject, i, &result->witnesses, outcome->entry->pointer);
    }
    for (size_t i = 0; i < outcome->keyword_findings.count; i++) {
        add_keyword(run, subject, &outcome->keyword_findings.items[i]);
    }
}

static void end_input(rx_run *run) {
    ((planning *)run->user)->number = 0;
}

static void say_nothing(rx_report *report) {
    (void)report;
}

static void say_nothing_of(rx_report *report, const rx_outcome *outcome) {
    (void)report;
    (void)outcome;
}

void rx_plan_trials(rx_run *run, rx_dialects served, rx_record *record) {
    static const rx_report_format silent = {.add_outcome = say_nothing_of, .finish = say_nothing};
    planning p = {.record = record, .served = served};
    run->user = &p;
    run->examine_constraint = take_constraint;
    run->end_input = end_input;
    run->lists_runtime_entries = true;
    run->reads_files_once = true;
    rx_run_inputs(run, &silent, take_entry);
    run->user = NULL;
    if (p.unpredicted_count) {
        rx_print_notice("the server gives no version of vLLM, so nothing is predicted unless --to "
                        "or the configuration names its backend");
    }
    if (p.legacy_count && !record->uses_guided_fields) {
        rx_print_notice(rx_format(run->arena,
                                  "constraints in a guided_* field, which vLLM ignores from 0.12, "
                                  "are sent in the current field instead: %zu",
                                  p.legacy_count));
    }
}
