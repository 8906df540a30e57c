#include "verify/replay/request.h"

#include <string.h>

#include "document/json_writer.h"
#include "document/value_writer.h"

#define GENERATION_CONFIG "generationConfig"

typedef struct {
    rx_buffer out;
    const rx_request_settings *settings;
    const rx_replayed *subject;
    rx_protocol protocol;
} writer;

static void add_json(writer *w, const char *key, const char *json) {
    rx_json_key(&w->out, key);
    rx_buffer_add_string(&w->out, json);
}

static void add_template(writer *w, rx_text json) {
    static const char name[] = "\"$name\"";
    for (size_t at; (at = rx_text_find(json, name)) < json.length;) {
        rx_buffer_add(&w->out, rx_text_slice(json, 0, at));
        rx_json_string(&w->out, w->subject->name ? w->subject->name : "answer");
        json = rx_text_slice(json, at + strlen(name), json.length);
    }
    rx_buffer_add(&w->out, json);
}

static bool is_generation_config(const writer *w, rx_text name) {
    return w->protocol == RX_PROTOCOL_GENERATE_CONTENT && rx_text_is(name, GENERATION_CONFIG);
}

/* The user's members of `object`, but for those that are merged with ours. */
static void add_extras(writer *w, const rx_value *object) {
    for (size_t i = 0; rx_value_is(object, RX_VALUE_MAP) && i < rx_value_count(object); i++) {
        rx_text name = rx_value_text(rx_value_key_at(object, i));
        if (!rx_text_is(name, w->subject->field->name) && !is_generation_config(w, name)) {
            rx_json_next(&w->out);
            rx_json_text(&w->out, name);
            rx_buffer_add_byte(&w->out, ':');
            rx_json_value(&w->out, rx_value_at(object, i), SIZE_MAX);
        }
    }
}

/* Opens the object `name`, with the settings that belong in it. */
static void open_settings(writer *w, const char *name) {
    add_json(w, name, "{");
    if (is_generation_config(w, rx_text_of(name))) {
        rx_json_number_member(&w->out, "maxOutputTokens", w->settings->record->max_tokens);
    }
    add_extras(w, rx_value_get(w->settings->extra->fields, name));
}

static void add_constraint(writer *w) {
    const rx_replay_field *field = w->subject->field;
    rx_text before = field->before;
    if (rx_text_starts_with(before, "{\"")) {
        open_settings(w, field->name);
        rx_json_next(&w->out);
        before = rx_text_slice(before, 1, before.length);
    } else {
        rx_json_key(&w->out, field->name);
    }
    add_template(w, before);
    if (field->carries == RX_CARRIES_JSON) {
        rx_buffer_add(&w->out, w->subject->sent.data ? w->subject->sent : w->subject->content);
    } else if (field->carries == RX_CARRIES_TEXT) {
        rx_json_text(&w->out, w->subject->content);
    }
    add_template(w, field->after);
}

static void add_messages(writer *w, rx_text prompt) {
    const rx_record *record = w->settings->record;
    const rx_value *extra = w->settings->extra->fields;
    bool is_chat = w->protocol == RX_PROTOCOL_CHAT;
    rx_json_string_member(&w->out, "model", w->settings->model);
    add_json(w, "messages", "[{\"role\":\"user\"");
    rx_json_text_member(&w->out, "content", prompt);
    rx_buffer_add_string(&w->out, "}]");
    /* Hosted models that reason refuse the older name. */
    rx_json_number_member(&w->out,
                          is_chat && w->settings->service ? "max_completion_tokens" : "max_tokens",
                          record->max_tokens);
    rx_json_boolean_member(&w->out, "stream", record->streams);
    if (!record->omits_temperature && !rx_value_get(extra, "temperature")) {
        add_json(w, "temperature", "0");
    }
    if (!record->omits_seed && !rx_value_get(extra, "seed")) {
        add_json(w, "seed", "0");
    }
    if (is_chat && record->streams && !rx_value_get(extra, "stream_options")) {
        add_json(w, "stream_options", "{\"include_usage\":true}");
    }
}

static void add_contents(writer *w, rx_text prompt) {
    add_json(w, "contents", "[{\"role\":\"user\",\"parts\":[{");
    rx_json_text_member(&w->out, "text", prompt);
    rx_buffer_add_string(&w->out, "}]}]");
    if (strcmp(w->subject->field->name, GENERATION_CONFIG) != 0) {
        open_settings(w, GENERATION_CONFIG);
        rx_buffer_add_byte(&w->out, '}');
    }
}

static void force_call(writer *w) {
    static const char *const choices[][2] = {
        [RX_PROTOCOL_CHAT] = {"tool_choice",
                              "{\"type\":\"function\",\"function\":{\"name\":\"$name\"}}"},
        [RX_PROTOCOL_MESSAGES] = {"tool_choice", "{\"type\":\"tool\",\"name\":\"$name\"}"},
        [RX_PROTOCOL_GENERATE_CONTENT] = {"toolConfig",
                                          "{\"functionCallingConfig\":{\"mode\":\"ANY\"}}"}};
    rx_json_key(&w->out, choices[w->protocol][0]);
    add_template(w, rx_text_of(choices[w->protocol][1]));
}

static const char *path_of(rx_arena *arena, const rx_request_settings *settings) {
    const rx_hosted_api *service = settings->service;
    if (!service) {
        return "/chat/completions";
    }
    const char *path =
        settings->record->streams && service->stream_path ? service->stream_path : service->path;
    const char *model = strstr(path, "$model");
    return model ? rx_format(arena, "%.*s%s%s", (int)(model - path), path, settings->model,
                             model + strlen("$model"))
                 : path;
}

rx_post rx_write_request(rx_arena *arena, const rx_request_settings *settings,
                         const rx_replayed *subject, rx_text prompt) {
    writer w = {.settings = settings,
                .subject = subject,
                .protocol = settings->service ? settings->service->protocol : RX_PROTOCOL_CHAT};
    rx_buffer_add_byte(&w.out, '{');
    if (w.protocol == RX_PROTOCOL_GENERATE_CONTENT) {
        add_contents(&w, prompt);
    } else {
        add_messages(&w, prompt);
    }
    add_extras(&w, settings->extra->fields);
    add_constraint(&w);
    if (subject->is_tool) {
        force_call(&w);
    }
    rx_buffer_add_byte(&w.out, '}');
    return (rx_post){path_of(arena, settings), rx_buffer_finish(&w.out, arena), subject->is_tool};
}
