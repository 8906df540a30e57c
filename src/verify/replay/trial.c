#include "verify/replay/trial.h"

#include <string.h>

#include "document/document.h"
#include "document/value_writer.h"
#include "verify/probe/validate.h"
#include "verify/replay/business_rule.h"
#include "verify/replay/grammar_output.h"
#include "verify/replay/request.h"
#include "verify/replay/secrets.h"

static const char *try_engine(const rx_trial_runner *runner, const rx_dialect *source) {
    rx_text letter = rx_text_of("a");
    rx_validation tried = rx_validate_text(runner->probe, runner->arena, letter, source, letter);
    return tried.validity == RX_OUTPUT_UNCHECKED ? tried.reason : NULL;
}

const char *rx_prepare_validators(const rx_trial_runner *runner) {
    const rx_record *record = runner->record;
    const char *missing = NULL;
    for (size_t i = 0; i < record->subjects.count; i++) {
        if (!record->subjects.items[i].skipped && record->subjects.items[i].field &&
            rx_subject_is_json(&record->subjects.items[i])) {
            missing = rx_start_validator(runner->probe);
            break;
        }
    }
    const rx_dialect *tried = NULL;
    for (size_t i = 0; !missing && i < record->subjects.count; i++) {
        const rx_replayed *subject = &record->subjects.items[i];
        if (!subject->skipped && subject->field && subject->kind == RX_CONSTRAINT_REGEX &&
            subject->source != tried) {
            tried = subject->source;
            missing = try_engine(runner, tried);
        }
    }
    return missing;
}

static rx_validation validate_choice(rx_arena *scratch, rx_text choices, rx_text output) {
    const rx_value *list = rx_read_one_json(scratch, choices);
    for (size_t i = 0; list && i < rx_value_count(list); i++) {
        if (rx_text_equal(rx_value_text(rx_value_at(list, i)), output)) {
            return (rx_validation){.validity = RX_OUTPUT_VALID};
        }
    }
    return (rx_validation){.validity = RX_OUTPUT_INVALID, .reason = "it is none of the choices"};
}

static rx_validation validate(rx_probe *probe, rx_arena *scratch, const rx_replayed *subject,
                              rx_text output) {
    if (rx_subject_is_json(subject)) {
        return rx_validate_document(probe, scratch, subject->content, subject->source, output);
    }
    if (subject->kind == RX_CONSTRAINT_REGEX) {
        return rx_validate_text(probe, scratch, subject->content, subject->source, output);
    }
    return subject->kind == RX_CONSTRAINT_CHOICE
               ? validate_choice(scratch, subject->content, output)
               : rx_validate_by_grammar(scratch, subject, output);
}

/* One spelling for all JSON texts of a value. Other text stays as it is. */
static rx_text normalise(rx_arena *scratch, rx_text text) {
    const rx_value *value = rx_read_one_json(scratch, text);
    rx_buffer out = {0};
    bool written = value && rx_json_value(&out, value, SIZE_MAX);
    rx_text normal = rx_buffer_finish(&out, scratch);
    return written ? normal : text;
}

static bool holds_value(rx_text json, rx_text value) {
    for (size_t at = 0; at + value.length <= json.length; at++) {
        size_t end = at + value.length;
        if (memcmp(json.data + at, value.data, value.length) == 0 &&
            (at == 0 || strchr("{[,: \n", json.data[at - 1])) &&
            (end == json.length || strchr("}],: \n", json.data[end]))) {
            return true;
        }
    }
    return false;
}

static bool holds_text(rx_text text, rx_text part) {
    for (size_t at = 0; at + part.length <= text.length; at++) {
        if (rx_text_equal(rx_text_slice(text, at, at + part.length), part)) {
            return true;
        }
    }
    return false;
}

static bool shows_witness(rx_arena *scratch, const rx_replayed *subject, const rx_trial *trial,
                          rx_text output) {
    rx_text witness = trial->witness;
    if (trial->is_of_part) {
        return holds_text(output, witness);
    }
    if (rx_subject_is_json(subject) && trial->ask != RX_ASK_BROKEN_JSON) {
        witness = normalise(scratch, witness);
        output = normalise(scratch, output);
    }
    return subject->is_one_text ? rx_text_equal(output, witness) : holds_value(output, witness);
}

static void check_output(const rx_trial_runner *runner, rx_arena *scratch,
                         const rx_replayed *subject, rx_trial *trial, rx_text output) {
    static const rx_trial_outcome outcomes[] = {[RX_OUTPUT_VALID] = RX_TRIAL_OK,
                                                [RX_OUTPUT_NOT_JSON] = RX_TRIAL_INVALID_JSON,
                                                [RX_OUTPUT_INVALID] = RX_TRIAL_SCHEMA_VIOLATION,
                                                [RX_OUTPUT_UNCHECKED] = RX_TRIAL_UNCHECKED};
    rx_validation validation = validate(runner->probe, scratch, subject, output);
    if (validation.validity == RX_OUTPUT_INVALID && subject->form &&
        rx_text_starts_with(rx_text_of(subject->form), "openapi") &&
        rx_text_contains(subject->content, "\"nullable\":true") &&
        rx_text_contains(output, "null")) {
        validation.validity = RX_OUTPUT_UNCHECKED;
        validation.reason = "the output has a null, and the validator does not know \"nullable\"";
    }
    trial->outcome = outcomes[validation.validity];
    trial->message = trial->outcome == RX_TRIAL_OK ? NULL : validation.reason;
    trial->validator = validation.validator;
    if (trial->outcome != RX_TRIAL_UNCHECKED) {
        trial->valid = rx_fact_of(trial->outcome == RX_TRIAL_OK);
    }
    if (trial->witness.data) {
        trial->appeared = rx_fact_of(shows_witness(scratch, subject, trial, output));
    }
    if (runner->validate && trial->outcome == RX_TRIAL_OK) {
        rx_business_rule rule = {runner->validate,
                                 rx_subject_name(scratch, subject),
                                 rx_trial_kind_names[trial->ask],
                                 runner->record->seconds,
                                 runner->cancelled,
                                 runner->record->keeps_text};
        const char *failure = rx_check_business_rule(scratch, &rule, output);
        if (failure) {
            trial->outcome = RX_TRIAL_BUSINESS_RULE;
            trial->message = failure;
        }
    }
}

static void take_exchange(rx_trial *trial, const rx_exchange *exchange) {
    trial->outcome = exchange->end;
    trial->status = (size_t)exchange->status;
    trial->tokens = exchange->completion_tokens;
    trial->message = exchange->message;
    trial->finish_reason = exchange->finish_reason;
    if (exchange->end == RX_TRIAL_REJECTED) {
        trial->accepted = RX_FACT_NO;
    } else if (exchange->is_accepted) {
        trial->accepted = RX_FACT_YES;
    }
    if (exchange->end != RX_TRIAL_REJECTED && exchange->end != RX_TRIAL_SERVER_FAULT &&
        exchange->end != RX_TRIAL_RATE_LIMITED) {
        trial->completed = rx_fact_of(exchange->end == RX_TRIAL_OK);
    }
}

static bool is_predicted_by(const rx_trial *trial, size_t prediction) {
    for (size_t i = 0; i < trial->predicted_by.count; i++) {
        if (trial->predicted_by.items[i] == prediction) {
            return true;
        }
    }
    return false;
}

/* A witness that fails to show up proves nothing, as the model may just not have chosen it. */
static const char *disagreement_with(const rx_replayed *subject, size_t index,
                                     const rx_trial *trial) {
    rx_verdict verdict = subject->predictions.items[index].verdict;
    if (subject->predictions.items[index].is_unconstrained) {
        /* A model may meet a constraint that it is not held to. */
        return trial->accepted == RX_FACT_NO ? "the server rejected it" : NULL;
    }
    if (verdict == RX_VERDICT_REJECTED) {
        return trial->completed == RX_FACT_YES ? "the server accepted it" : NULL;
    }
    if (verdict == RX_VERDICT_INVALID || verdict == RX_VERDICT_UNKNOWN) {
        return NULL;
    }
    if (trial->accepted == RX_FACT_NO) {
        return "the server rejected it";
    }
    if (rx_trial_broke_constraint(trial) && verdict >= RX_VERDICT_NARROWER) {
        return "an output failed validation";
    }
    bool emits_lost = trial->ask == RX_ASK_LOST && trial->appeared == RX_FACT_YES;
    return emits_lost && subject->is_one_text && !trial->is_of_part && is_predicted_by(trial, index)
               ? "the server emitted a text that should be lost"
               : NULL;
}

/* Its patterns are never measured, so "unknown" still says that it is accepted and enforced. */
static const char *disagreement_with_documents(const rx_prediction *prediction,
                                               const rx_trial *trial) {
    if (prediction->verdict == RX_VERDICT_REJECTED) {
        return trial->accepted == RX_FACT_YES ? "the service accepted it" : NULL;
    }
    if (prediction->verdict == RX_VERDICT_INVALID) {
        return NULL;
    }
    if (trial->accepted == RX_FACT_NO) {
        return "the service rejected it, and the profile has no rule for that";
    }
    return rx_trial_broke_constraint(trial) && !prediction->may_break
               ? "an output failed validation, though the profile has it enforced"
               : NULL;
}

static const char *copy_to_record(const rx_trial_runner *runner, const char *text) {
    return text ? rx_format(runner->arena, "%s", text) : NULL;
}

static rx_text kept(const rx_trial_runner *runner, rx_text text) {
    return runner->record->keeps_text && text.data ? rx_text_copy(runner->arena, text)
                                                   : (rx_text){0};
}

static rx_exchange ask(const rx_trial_runner *runner, rx_arena *scratch, const rx_replayed *subject,
                       rx_text prompt) {
    const rx_connection *connection = &runner->connection;
    rx_request_settings settings = {runner->record, rx_hosted_api_of(&connection->server),
                                    connection->raw_model, &runner->extra};
    return rx_endpoint_complete(connection->endpoint, scratch, &connection->server.rules,
                                rx_write_request(scratch, &settings, subject, prompt));
}

/* A hosted API gives the same status for a model that lacks the feature, or for a bad setting. So a
 * refusal counts only if the same request is accepted with a schema that every API takes. */
static void confirm_refusal(rx_trial_runner *runner, rx_arena *scratch, const rx_replayed *subject,
                            rx_exchange *exchange) {
    if (runner->refused_field == subject->field &&
        strcmp(runner->refusal, exchange->message) == 0) {
        return;
    }
    bool is_openapi = rx_text_starts_with(rx_text_of(subject->form), "openapi");
    rx_replayed plain = {
        .field = subject->field,
        .is_tool = subject->is_tool,
        .content = rx_text_of(rx_format(scratch,
                                        "{\"type\":\"object\",\"properties\":{\"ok\":{\"type\":"
                                        "\"boolean\"}},\"required\":[\"ok\"]%s}",
                                        is_openapi ? "" : ",\"additionalProperties\":false"))};
    rx_exchange control = ask(runner, scratch, &plain, rx_text_of("Say ok, as JSON."));
    if (control.is_accepted) {
        runner->refused_field = subject->field;
        runner->refusal = copy_to_record(runner, exchange->message);
        return;
    }
    bool is_refused = control.end == RX_TRIAL_REJECTED;
    exchange->end = is_refused ? RX_TRIAL_SERVER_FAULT : control.end;
    exchange->message =
        rx_format(scratch, "%s (%s)", exchange->message,
                  is_refused ? "a plain schema is refused too, so this is not about the constraint"
                             : "a plain schema got no answer, so the cause is not known");
}

void rx_run_trial(rx_trial_runner *runner, rx_replayed *subject, rx_trial *trial) {
    const rx_record *record = runner->record;
    if (!subject->field) {
        const char *product = runner->connection.server.product;
        trial->outcome = RX_TRIAL_UNSUPPORTED;
        trial->message =
            rx_format(runner->arena, "not sent, as %s has no field for a %s",
                      product ? product : "the server", rx_constraint_kind_name(subject->kind));
        return;
    }
    rx_arena scratch = {0};
    rx_exchange exchange = ask(runner, &scratch, subject, trial->prompt);
    if (subject->form && exchange.end == RX_TRIAL_REJECTED) {
        confirm_refusal(runner, &scratch, subject, &exchange);
    }
    rx_text output = exchange.raw_output;
    rx_trial done = *trial;
    take_exchange(&done, &exchange);
    if (exchange.end == RX_TRIAL_OK) {
        check_output(runner, &scratch, subject, &done, output);
        done.message = rx_endpoint_hide_string(runner->connection.endpoint, &scratch, done.message);
        if (rx_trial_broke_constraint(&done) && !output.length && exchange.reasoning.data) {
            done.message = "the output is empty, as the server gave all its text as reasoning";
        }
    } else if (done.message && !record->keeps_text) {
        done.message = rx_without_echo(&scratch, done.message, trial->prompt, "[prompt]");
        done.message = rx_without_echo(&scratch, done.message, output, "[output]");
        done.message = rx_without_echo(&scratch, done.message, exchange.reasoning, "[reasoning]");
    }
    if (exchange.bars_all) {
        runner->barred = rx_format(runner->arena, "status %ld: %s; the key is read from %s",
                                   exchange.status, done.message, runner->connection.key_variable);
    }
    /* The signal may have ended a validator too, and then the failure is not the server's. */
    if (!*runner->cancelled || done.outcome == RX_TRIAL_OK) {
        done.message = copy_to_record(runner, done.message);
        done.finish_reason = copy_to_record(runner, done.finish_reason);
        done.validator = copy_to_record(runner, done.validator);
        done.output = kept(runner, exchange.output);
        done.reasoning = kept(runner, exchange.reasoning);
        *trial = done;
    }
    for (size_t i = 0; i < subject->predictions.count; i++) {
        rx_prediction *prediction = &subject->predictions.items[i];
        if (!prediction->disagreement) {
            prediction->disagreement = subject->form
                                           ? disagreement_with_documents(prediction, trial)
                                           : disagreement_with(subject, i, trial);
        }
    }
    rx_arena_free(&scratch);
}
