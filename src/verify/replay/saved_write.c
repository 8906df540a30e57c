#include "document/json_writer.h"
#include "verify/replay/record.h"

static void add_word(rx_buffer *out, const char *key, const char *word) {
    rx_json_key(out, key);
    rx_buffer_add_string(out, word);
}

static void add_fact(rx_buffer *out, const char *key, rx_fact fact) {
    add_word(out, key, (const char *[]){"null", "false", "true"}[fact]);
}

static void add_text(rx_buffer *out, const char *key, rx_text text) {
    if (text.data) {
        rx_json_text_member(out, key, text);
    } else {
        add_word(out, key, "null");
    }
}

static void add_count(rx_buffer *out, const char *key, size_t count) {
    if (count) {
        rx_json_number_member(out, key, count);
    } else {
        add_word(out, key, "null");
    }
}

static void add_trial(rx_buffer *out, const rx_trial *trial, bool keeps_text) {
    rx_json_string_member(out, "name", rx_trial_kind_names[trial->ask]);
    rx_json_string_member(out, "outcome", rx_trial_outcome_names[trial->outcome]);
    add_fact(out, "accepted", trial->accepted);
    add_fact(out, "completed", trial->completed);
    add_fact(out, "valid", trial->valid);
    add_count(out, "status", trial->status);
    rx_json_string_member(out, "message", trial->message);
    rx_json_string_member(out, "finish_reason", trial->finish_reason);
    add_count(out, "tokens", trial->tokens);
    rx_json_string_member(out, "validator", trial->validator);
    if (trial->witness.data) {
        add_text(out, "witness", trial->witness);
        add_fact(out, "appeared", trial->appeared);
    }
    if (keeps_text) {
        add_text(out, "prompt", trial->prompt);
        add_text(out, "reasoning", trial->reasoning);
        add_text(out, "output", trial->output);
    }
}

static void add_subject(rx_buffer *out, const rx_replayed *subject, bool keeps_text) {
    rx_json_string_member(out, "id", subject->id);
    rx_json_string_member(out, "file", subject->file);
    rx_json_number_member(out, "line", subject->position.line);
    rx_json_number_member(out, "column", subject->position.column);
    rx_json_string_member(out, "pointer", subject->pointer);
    rx_json_string_member(out, "kind", rx_constraint_kind_name(subject->kind));
    if (subject->form) {
        rx_json_string_member(out, "sent_as", subject->form);
    }
    rx_json_string_member(out, "from", subject->source_name);
    add_text(out, "content", subject->content);
    rx_json_string_member(out, "skipped", subject->skipped);
    rx_json_list_member(out, "predictions");
    for (size_t i = 0; i < subject->predictions.count; i++) {
        const rx_prediction *prediction = &subject->predictions.items[i];
        rx_json_open(out, '{');
        rx_json_string_member(out, "target", prediction->target);
        rx_json_string_member(out, "backend", prediction->backend);
        rx_json_string_member(out, "verdict", rx_verdict_name(prediction->verdict));
        rx_json_boolean_member(out, "unconstrained", prediction->is_unconstrained);
        rx_json_string_member(out, "disagreement", prediction->disagreement);
        if (prediction->rule) {
            rx_json_string_member(out, "rule", prediction->rule);
        }
        rx_buffer_add_byte(out, '}');
    }
    rx_buffer_add_byte(out, ']');
    rx_json_list_member(out, "trials");
    for (size_t i = 0; i < subject->trials.count; i++) {
        rx_buffer_add_string(out, i ? ",\n  {" : "\n  {");
        add_trial(out, &subject->trials.items[i], keeps_text);
        rx_buffer_add_byte(out, '}');
    }
    rx_buffer_add_byte(out, ']');
}

static void add_settings(rx_buffer *out, const rx_record *record) {
    add_word(out, "server", "{");
    rx_json_string_member(out, "url", record->url);
    rx_json_string_member(out, "name", record->server_name);
    rx_json_string_member(out, "version", record->server_version);
    rx_json_string_member(out, "owner", record->server_owner);
    rx_buffer_add_byte(out, '}');
    rx_json_string_member(out, "model", record->model);
    rx_json_string_member(out, "revision", record->revision);
    add_word(out, "settings", "{");
    rx_json_boolean_member(out, "stream", record->streams);
    rx_json_number_member(out, "max_tokens", record->max_tokens);
    rx_json_key(out, "temperature");
    rx_buffer_format(out, record->omits_temperature ? "null" : "%.15g", record->temperature);
    rx_json_key(out, "seed");
    rx_buffer_format(out, record->omits_seed ? "null" : "%zu", record->seed);
    rx_json_key(out, "timeout");
    rx_buffer_format(out, "%g", record->seconds);
    rx_json_string_member(out, "validate", record->validate);
    rx_json_string_member(out, "extra_body", record->extra_body);
    rx_json_boolean_member(out, "keep_text", record->keeps_text);
    rx_json_boolean_member(out, "guided_fields", record->uses_older_fields);
    rx_buffer_add_byte(out, '}');
}

void rx_write_record(rx_buffer *out, const rx_record *record) {
    rx_buffer_add_byte(out, '{');
    rx_json_number_member(out, "format_version", RX_RECORD_FORMAT);
    rx_json_string_member(out, "rxcompat", PACKAGE_VERSION);
    rx_json_string_member(out, "started", record->started);
    rx_json_boolean_member(out, "whole", record->is_whole);
    add_settings(out, record);
    rx_json_list_member(out, "constraints");
    for (size_t i = 0; i < record->subjects.count; i++) {
        rx_buffer_add_string(out, i ? ",\n {" : "\n {");
        add_subject(out, &record->subjects.items[i], record->keeps_text);
        rx_buffer_add_byte(out, '}');
    }
    rx_buffer_add_string(out, "\n]}\n");
}
