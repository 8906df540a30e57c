/* The fields that a user adds to every request. */
#include "base/limits.h"
#include "base/memory.h"
#include "base/utf8.h"
#include "document/document.h"
#include "document/value_writer.h"
#include "verify/replay/chat.h"

#define REPLACES_CONSTRAINT "it would replace the constraint under test"

static const char *refusal(rx_arena *arena, rx_text name, const char *cause) {
    return rx_format(arena, "--extra-body cannot set \"%.*s\": %s", RX_TEXT_ARGS(name), cause);
}

/* NULL if a user may set it. */
static const char *why_reserved(rx_text name, bool streams) {
    const struct {
        const char *const *names;
        const char *cause;
    } reserved[] = {
        {RX_NAMES("response_format", "structured_outputs", "structural_tag", "guided_json",
                  "guided_regex", "guided_choice", "guided_grammar", "json_schema", "grammar",
                  "regex", "ebnf"),
         REPLACES_CONSTRAINT},
        {RX_NAMES("tools", "tool_choice", "functions", "function_call", "toolConfig",
                  "tool_config"),
         "a tool call would replace the constraint under test"},
        {RX_NAMES("messages", "contents"), "give the inventory entry a prompt instead"},
        {RX_NAMES("model"), "use --model"},
        {RX_NAMES("stream"), "use --stream"},
        {RX_NAMES("stream_options"), streams ? NULL : "it needs --stream"},
        {RX_NAMES("max_tokens", "max_completion_tokens", "maxOutputTokens"), "use --max-tokens"},
        {RX_NAMES("n", "candidateCount"), "a trial has one answer"},
        {RX_NAMES("generation_config"), "write generationConfig"},
        {RX_NAMES("extra_body"), "give the object that it holds"}};
    for (size_t i = 0; i < RX_COUNT(reserved); i++) {
        if (rx_text_is_among(name, reserved[i].names)) {
            return reserved[i].cause;
        }
    }
    return NULL;
}

/* A saved run states both, so they must be values that it can hold. */
static const char *read_sampling(rx_extra_body *extra) {
    const rx_value *temperature = rx_value_get(extra->fields, "temperature");
    if (temperature &&
        (!rx_value_number(temperature, &extra->temperature) || extra->temperature < 0)) {
        return "--extra-body: \"temperature\" must be a number, 0 or above";
    }
    const rx_value *seed = rx_value_get(extra->fields, "seed");
    uint32_t number = 0;
    if (seed && !rx_value_uint32(seed, &number)) {
        return "--extra-body: \"seed\" must be a whole number from 0 to 4294967295";
    }
    extra->seed = number;
    return NULL;
}

static const char *parse(rx_arena *arena, rx_text json, const rx_value **object) {
    if (rx_utf8_valid_length(json) < json.length) {
        return "--extra-body is not UTF-8";
    }
    rx_documents read = rx_read_json(arena, json);
    if (read.error) {
        return rx_format(arena, "--extra-body is not JSON, at character %zu: %s",
                         rx_utf8_count(rx_text_slice(json, 0, read.error_offset)) + 1, read.error);
    }
    *object = read.roots.count == 1 ? read.roots.items[0] : NULL;
    return rx_value_is(*object, RX_VALUE_MAP)
               ? NULL
               : "--extra-body takes one JSON object, such as '{\"top_k\": 20}'";
}

const char *rx_read_extra_body(rx_arena *arena, const char *json, bool streams,
                               rx_extra_body *extra) {
    *extra = (rx_extra_body){0};
    const char *error = json ? parse(arena, rx_text_of(json), &extra->fields) : NULL;
    if (!json || error || !rx_value_count(extra->fields)) {
        return error;
    }
    for (size_t i = 0; i < rx_value_count(extra->fields); i++) {
        rx_text name = rx_value_text(rx_value_key_at(extra->fields, i));
        const char *cause = why_reserved(name, streams);
        if (cause) {
            return refusal(arena, name, cause);
        }
    }
    rx_buffer out = {0};
    bool is_json = rx_json_value(&out, extra->fields, RX_MAX_SENT_BYTES);
    extra->json = rx_buffer_finish(&out, arena).data;
    return is_json ? read_sampling(extra) : "--extra-body holds a number that JSON lacks";
}

/* NULL if the members of `settings` can stand beside those of `field`. */
static const char *check_settings(rx_arena *arena, const rx_replay_field *field,
                                  const rx_value *settings) {
    if (!rx_value_is(settings, RX_VALUE_MAP) || rx_byte_at(field->before, 0) != '{') {
        return refusal(arena, rx_text_of(field->name), REPLACES_CONSTRAINT);
    }
    for (size_t i = 0; i < rx_value_count(settings); i++) {
        rx_text name = rx_value_text(rx_value_key_at(settings, i));
        const char *key = rx_format(arena, "\"%.*s\":", RX_TEXT_ARGS(name));
        const char *cause =
            rx_text_contains(field->before, key) || rx_text_contains(field->after, key)
                ? REPLACES_CONSTRAINT
                : why_reserved(name, false);
        if (cause) {
            return refusal(arena, name, cause);
        }
    }
    return NULL;
}

const char *rx_check_extra_body(rx_arena *arena, const rx_extra_body *extra,
                                const rx_replay_rules *rules) {
    const char *error = NULL;
    for (size_t i = 0; !error && i < rules->fields.count; i++) {
        const rx_replay_field *field = &rules->fields.items[i];
        const rx_value *given = rx_value_get(extra->fields, field->name);
        error = given ? check_settings(arena, field, rules->service.path ? given : NULL) : NULL;
    }
    return error;
}
