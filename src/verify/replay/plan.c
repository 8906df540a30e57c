#include "verify/replay/plan.h"

#include <string.h>

#include "base/limits.h"
#include "check/request.h"
#include "dialect/server.h"
#include "document/code_value.h"
#include "document/value_writer.h"
#include "extract/collect.h"
#include "project/file_check.h"
#include "schema/bundle.h"
#include "verify/replay/chat.h"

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

/* If the source is a backend, outputs are validated in the dialect that its users write in. */
static const rx_dialect *validating_dialect(const rx_check_options *options,
                                            const rx_constraint *constraint) {
    rx_context context = constraint->is_lone_pattern ? constraint->context : RX_CONTEXT_SCHEMA;
    const rx_dialect *source = rx_first_choice(
        rx_source_dialect(options, constraint->source, context), options->deployment);
    return rx_dialect_describe(source)->is_backend
               ? rx_dialect_handlings(source, context)->items[0].author
               : source;
}

static rx_replayed make_subject(rx_arena *arena, const rx_check_options *options, rx_arena *scratch,
                                const rx_constraint *constraint) {
    bool is_string = constraint->is_lone_pattern ? constraint->context <= RX_CONTEXT_SCHEMA
                                                 : constraint->is_model_field;
    rx_replayed subject = {.kind = constraint->kind,
                           .file = copy(arena, rx_text_of(rx_source_file_name(constraint->file))),
                           .id = constraint->id.length ? copy(arena, constraint->id) : NULL,
                           .pointer = copy(arena, constraint->pointer),
                           .position = rx_constraint_position(constraint),
                           .source = validating_dialect(options, constraint),
                           .is_one_text = is_string || constraint->kind == RX_CONSTRAINT_CHOICE ||
                                          rx_constraint_is_grammar(constraint)};
    subject.source_name = rx_dialect_describe(subject.source)->id;
    if (rx_constraint_is_grammar(constraint)) {
        bool is_tag = constraint->kind == RX_CONSTRAINT_STRUCTURAL_TAG;
        subject.regex_source = rx_finder_default_source(
            options->finder, is_tag ? RX_CONTEXT_REGEX : RX_CONTEXT_TERMINAL);
    }
    rx_buffer content = {0};
    if (write_content(&content, scratch, constraint) && content.length <= RX_MAX_SENT_BYTES) {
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

static const rx_replay_field *field_for(const rx_replay_fields *fields, const char *form) {
    for (size_t i = 0; i < fields->count; i++) {
        if (strcmp(fields->items[i].kind, form) == 0) {
            return &fields->items[i];
        }
    }
    return NULL;
}

/* The checks see a constraint without its field, so what depends on that is added here. */
static rx_prediction first_prediction(const rx_replayed *subject, const rx_result *result) {
    const rx_hosting *hosting = result->target->hosting;
    const rx_replay_rules *rules = hosting ? &hosting->server->replay : NULL;
    rx_prediction prediction = {.target = rx_dialect_describe(result->target)->id,
                                .backend = rx_dialect_describe(result->backend)->name,
                                .verdict = RX_VERDICT_SAME,
                                .is_unconstrained = result->runs_unconstrained,
                                .may_break = result->is_unconstrained || result->is_partly_held};
    if (rules && rules->fields.count &&
        !field_for(&rules->fields, rx_constraint_kind_name(subject->kind))) {
        prediction.verdict = RX_VERDICT_REJECTED;
    } else if (rules && rx_strings_contain(&rules->unenforced,
                                           rx_text_of(rx_constraint_kind_name(subject->kind)))) {
        prediction.verdict = RX_VERDICT_WIDER;
        prediction.is_unconstrained = true;
    }
    return prediction;
}

static void add_witnesses(rx_arena *arena, rx_replayed *subject, size_t column,
                          const rx_witnesses *witnesses, rx_text pointer, bool is_of_part) {
    bool is_sent =
        !subject->skipped && subject->predictions.items[column].verdict != RX_VERDICT_REJECTED;
    for (size_t i = 0; is_sent && i < witnesses->count; i++) {
        rx_add_witness_trial(arena, subject, &witnesses->items[i], pointer, is_of_part, column);
    }
}

/* An API without a field for what is not strict has one field for both. */
static void choose_form(rx_arena *arena, const rx_result *result, const rx_constraint *constraint,
                        rx_replayed *subject) {
    const rx_replay_fields *fields = &rx_server_of(result->target)->replay.fields;
    rx_mode mode = result->backend->mode;
    if (subject->kind == RX_CONSTRAINT_SCHEMA) {
        bool is_tool = mode & RX_MODE_TOOL;
        const char *loose = is_tool ? "loose_tool" : "loose_schema";
        subject->form = mode & RX_MODE_OPENAPI ? (is_tool ? "openapi_tool" : "openapi_schema")
                        : mode & RX_MODE_LOOSE && field_for(fields, loose) ? loose
                        : is_tool                                          ? "tool"
                                                                           : "schema";
        subject->is_tool = is_tool;
        subject->name = constraint->name.length && !constraint->field.has_unknown_name
                            ? copy(arena, constraint->name)
                            : NULL;
    }
    subject->field = field_for(fields, subject->form);
}

static void note_rule(rx_arena *arena, rx_prediction *prediction, const rx_finding *finding) {
    if (!prediction->rule && prediction->verdict == RX_VERDICT_REJECTED &&
        finding->severity == RX_SEVERITY_ERROR) {
        prediction->rule = rx_format(arena, "%s%s%s", finding->message, finding->reason ? ": " : "",
                                     finding->reason ? finding->reason : "");
    }
}

/* The prediction is about what the helper sends. The answer is still held to the author's schema.
 */
static void pass_through_sdk(rx_arena *arena, const rx_sent_schema *sent, rx_replayed *subject) {
    rx_buffer json = {0};
    if (sent && sent->schema && rx_json_value(&json, sent->schema, RX_MAX_SENT_BYTES)) {
        subject->sent = rx_buffer_finish(&json, arena);
    } else if (sent) {
        subject->skipped = sent->raises ? "the helper of the SDK raises an error on it"
                                        : "what the helper of the SDK sends for it is not known";
        subject->trials.count = 0;
    }
    rx_buffer_free(&json);
}

static void predict(rx_arena *arena, rx_checker *checker, rx_item item, rx_replayed *subject) {
    rx_arena scratch = {0};
    rx_outcome outcome = rx_check(checker, &scratch, item);
    bool is_part = item.constraint->whole != NULL;
    bool is_whole = !item.entry && !is_part;
    for (size_t i = 0; i < outcome.result_count; i++) {
        const rx_result *result = &outcome.results[i];
        if (is_whole && subject->form) {
            choose_form(arena, result, item.constraint, subject);
            pass_through_sdk(arena, result->sent, subject);
        }
        if (is_whole) {
            RX_PUSH(arena, subject->predictions, first_prediction(subject, result));
        }
        /* Whether the whole is refused is the route's to say, as the pattern may go unread. */
        bool is_doubt = !is_whole && result->verdict == RX_VERDICT_REJECTED;
        rx_verdict *verdict = &subject->predictions.items[i].verdict;
        *verdict = rx_worse_verdict(*verdict, is_doubt ? RX_VERDICT_UNKNOWN : result->verdict);
        subject->predictions.items[i].may_break |=
            result->is_ignored || result->verdict == RX_VERDICT_BROKEN_JSON ||
            result->verdict == RX_VERDICT_DIFFERENT || result->verdict == RX_VERDICT_WIDER;
        if (item.entry) {
            add_witnesses(arena, subject, i, &result->witnesses, item.entry->pointer, is_part);
        }
    }
    for (size_t i = 0; i < outcome.findings.count; i++) {
        rx_finding finding = rx_outcome_finding(&scratch, &outcome, i);
        if (subject->form) {
            note_rule(arena, &subject->predictions.items[finding.column], &finding);
        }
        if ((is_whole && rx_subject_is_grammar(subject)) ||
            (finding.scope == RX_ABOUT_KEYWORD && !rx_is_routine_note(&finding))) {
            add_witnesses(arena, subject, finding.column, &finding.witnesses, finding.pointer,
                          is_part);
        }
    }
    rx_arena_free(&scratch);
}

static void take_out_of_request(rx_constraint *constraint) {
    constraint->field = (rx_request_field){0};
    constraint->body = NULL;
    constraint->tool = NULL;
    constraint->member = NULL;
}

/* A hosted API gets it alone, with what says how it is read: as a tool, strictly, or as OpenAPI. */
static void keep_only_mode(rx_constraint *constraint) {
    rx_request_field field = constraint->field;
    field.is_of_tool |= rx_constraint_is_tool(constraint);
    field.strict = constraint->tool ? constraint->tool->strict : field.strict;
    field.holder = NULL;
    bool is_foreign = !field.is_of_tool &&
                      !RX_TEXT_IS_ANY(field.name, "schema", "responseSchema", "response_schema");
    field.name = is_foreign ? (rx_text){0} : field.name;
    take_out_of_request(constraint);
    constraint->field = field;
}

/* Adds the subject, and makes `constraint` what is sent: it goes in a field that the server reads,
 * whichever the file has. The result lasts until the next is added. */
static rx_replayed *add_subject(rx_replay_plan *plan, rx_arena *arena, const rx_checker *checker,
                                rx_constraint *constraint) {
    rx_arena scratch = {0};
    RX_PUSH(arena, plan->record->subjects,
            make_subject(arena, &checker->options, &scratch, constraint));
    rx_arena_free(&scratch);
    rx_replayed *subject = &plan->record->subjects.items[plan->record->subjects.count - 1];
    if (rx_hosted_api_of(plan->server)) {
        subject->form = rx_constraint_kind_name(subject->kind);
        if (constraint->field.is_of_custom_tool) {
            subject->skipped = "a custom tool is not sent to a hosted API";
            subject->trials.count = 0;
        }
        keep_only_mode(constraint);
        return subject;
    }
    subject->field = field_for(&plan->server->rules.fields, rx_constraint_kind_name(subject->kind));
    plan->legacy_count +=
        !subject->skipped && subject->field && rx_is_legacy_field(constraint->field);
    plan->unpredicted_count += !subject->skipped && !checker->options.targets.count;
    take_out_of_request(constraint);
    return subject;
}

static const rx_value *known_lengths(rx_arena *arena, const rx_entry *entry) {
    RX_VECTOR(const rx_value *) members = {0};
    for (const char *const *name = RX_NAMES("minLength", "maxLength"); *name; name++) {
        if (rx_value_is(rx_value_get(entry->schema, *name), RX_VALUE_NUMBER)) {
            RX_PUSH(arena, members, rx_value_key(entry->schema, *name));
            RX_PUSH(arena, members, rx_value_get(entry->schema, *name));
        }
    }
    return rx_code_collection(arena, RX_VALUE_MAP, 0, members.items, members.count);
}

static bool is_first_try(rx_replay_plan *plan, rx_project *project, const rx_entry *entry) {
    rx_buffer key = {0};
    rx_buffer_format(&key, "%u %d %s\n", rx_entry_offset(entry), (int)entry->context,
                     rx_identity_of(&project->repeats, entry->file));
    rx_json_value(&key, entry->schema, SIZE_MAX);
    bool is_first = rx_text_map_put(project->arena, &plan->tried_alone, rx_buffer_text(&key), NULL);
    rx_buffer_free(&key);
    return is_first;
}

/* A schema with an unknown part cannot be sent, but each pattern that it is known to have can. */
static void add_pattern_alone(rx_replay_plan *plan, rx_project *project, rx_checker *checker,
                              rx_entry entry) {
    rx_arena scratch = {0};
    rx_span place = rx_entry_locate_value(&entry, entry.written);
    rx_constraint alone = {.kind = RX_CONSTRAINT_SCHEMA,
                           .number = SIZE_MAX - plan->record->subjects.count,
                           .id = entry.constraint->id,
                           .file = entry.file,
                           .span = place,
                           .pointer = entry.pointer,
                           .root_pointer = entry.pointer,
                           .in_code = entry.in_code,
                           .source = entry.source,
                           .value = entry.written,
                           .is_lone_pattern = true,
                           .context = entry.context,
                           .siblings = known_lengths(&scratch, &entry)};
    entry.constraint = &alone;
    entry.schema = alone.siblings;
    entry.root_schema = entry.accept = entry.reject = NULL;
    rx_replayed *subject = is_first_try(plan, project, &entry)
                               ? add_subject(plan, project->arena, checker, &alone)
                               : NULL;
    if (subject && !subject->skipped && checker->options.targets.count) {
        predict(project->arena, checker, (rx_item){&alone, NULL}, subject);
        predict(project->arena, checker, (rx_item){&alone, &entry}, subject);
    }
    rx_arena_free(&scratch);
}

/* Nor does a hosted API among the configured targets. */
static rx_dialects without_services(rx_arena *arena, rx_dialects targets, rx_dialects otherwise) {
    rx_dialects kept = {0};
    for (size_t i = 0; i < targets.count; i++) {
        const rx_server *server = rx_server_of(targets.items[i]);
        if (!server || !server->replay.service.path) {
            RX_PUSH(arena, kept, targets.items[i]);
        }
    }
    return kept.count ? kept : otherwise;
}

void rx_plan_trials(rx_replay_plan *plan, const rx_project_file *file) {
    rx_arena *arena = file->project->arena;
    rx_checker checker = rx_checker_for(file);
    /* The default targets say nothing about this server, so they are never predicted for. */
    if (file->settings.has_default_targets) {
        checker.options.targets = plan->served;
    }
    if (!rx_hosted_api_of(plan->server)) {
        checker.options.targets = without_services(arena, checker.options.targets, plan->served);
    }
    rx_constraint sent = {0};
    rx_replayed *subject = NULL; /* NULL while that of `sent` is skipped */
    for (size_t i = 0; i < file->input.items.count; i++) {
        rx_item item = file->input.items.items[i];
        if (!item.entry && !item.constraint->whole &&
            item.constraint->kind != RX_CONSTRAINT_REQUEST) {
            sent = *item.constraint;
            subject = add_subject(plan, arena, &checker, &sent);
            subject = subject->skipped ? NULL : subject;
        }
        const rx_constraint *whole = item.constraint->whole;
        if (subject && whole && whole->number == sent.number && checker.options.targets.count) {
            rx_constraint part = *item.constraint;
            part.whole = &sent;
            take_out_of_request(&part);
            predict(arena, &checker, (rx_item){&part, item.entry}, subject);
        }
        if (item.constraint->number != sent.number) {
            continue;
        }
        if (subject && checker.options.targets.count) {
            predict(arena, &checker, (rx_item){&sent, item.entry}, subject);
        } else if (!subject && item.entry && rx_constraint_has_unknown_part(&sent) &&
                   !rx_entry_is_runtime(item.entry)) {
            add_pattern_alone(plan, file->project, &checker, *item.entry);
        }
    }
    rx_checker_free(&checker);
}

void rx_log_plan(const rx_replay_plan *plan, rx_log *log) {
    if (plan->unpredicted_count) {
        rx_log_notice(
            log, "%s, so nothing is predicted unless --to or the configuration names a target",
            plan->server->name ? "the server gives no release or backend that has a profile"
                               : "no profile recognises the server");
    }
    if (plan->legacy_count && !plan->server->is_older) {
        rx_log_notice(log,
                      "constraints in a guided_* field are sent in the server's current field "
                      "instead: %zu",
                      plan->legacy_count);
    }
}
