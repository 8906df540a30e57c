#include "verify/replay/answer.h"

#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/utf8.h"
#include "document/document.h"

#define BOM "\xEF\xBB\xBF"

typedef struct {
    rx_arena *arena;
    rx_exchange exchange;
    rx_buffer output, reasoning;
    const char *error; /* the first that the server reported, or that we found in its stream */
    long error_status; /* 0 unless that error has one */
    bool has_output, is_understood, is_done;
} assembly;

const rx_value *rx_read_object(rx_arena *arena, rx_text text) {
    const rx_value *root =
        rx_utf8_valid_length(text) == text.length ? rx_read_one_json(arena, text) : NULL;
    return rx_value_is(root, RX_VALUE_MAP) ? root : NULL;
}

const char *rx_string_member(rx_arena *arena, const rx_value *object, const char *key) {
    const rx_value *value = rx_value_get(object, key);
    return rx_value_is(value, RX_VALUE_STRING) ? rx_text_copy(arena, rx_value_text(value)).data
                                               : NULL;
}

const rx_value *rx_first_item(const rx_value *list) {
    return rx_value_is(list, RX_VALUE_LIST) && rx_value_count(list) ? rx_value_at(list, 0) : NULL;
}

/* Servers differ in where they put the words of an error. Without any, it is all of `body`. */
static const char *error_words(rx_arena *arena, rx_text body) {
    static const char *const keys[] = {"message", "error", "detail", "msg"};
    const rx_value *object = rx_read_object(arena, body);
    const rx_value *places[] = {rx_value_get(object, "error"), object,
                                rx_first_item(rx_value_get(object, "detail"))};
    for (size_t place = 0; place < sizeof places / sizeof *places; place++) {
        for (size_t key = 0; key < sizeof keys / sizeof *keys; key++) {
            const char *words = rx_string_member(arena, places[place], keys[key]);
            if (words && *words) {
                return words;
            }
        }
    }
    return body.length ? rx_text_copy(arena, body).data : "the server gave no reason";
}

static bool is_error(const rx_value *object) {
    const rx_value *error = rx_value_get(object, "error");
    const rx_value *type = rx_value_get(object, "object");
    return (error && !rx_value_is(error, RX_VALUE_NULL)) ||
           (type && rx_text_is(rx_value_text(type), "error"));
}

static void take_error(assembly *answer, const rx_value *object, rx_text text) {
    const rx_value *error = rx_value_get(object, "error");
    const rx_value *code = rx_value_get(rx_value_is(error, RX_VALUE_MAP) ? error : object, "code");
    /* Gateways give the number as a string. */
    char *end = NULL;
    long status =
        strtol(code ? rx_text_copy(answer->arena, rx_value_text(code)).data : "", &end, 10);
    answer->error_status = !*end && status >= 400 && status < 600 ? status : 0;
    answer->error = error_words(answer->arena, text);
}

/* Some servers send the same text under both names. */
static void add_reasoning(assembly *answer, const rx_value *message) {
    for (const char *const *key = RX_NAMES("reasoning", "reasoning_content"); *key; key++) {
        const rx_value *text = rx_value_get(message, *key);
        if (rx_value_is(text, RX_VALUE_STRING) && rx_value_text(text).length) {
            rx_buffer_add(&answer->reasoning, rx_value_text(text));
            return;
        }
    }
}

static void add_text(assembly *answer, const rx_value *text) {
    if (rx_value_is(text, RX_VALUE_STRING)) {
        answer->has_output = true;
        rx_buffer_add(&answer->output, rx_value_text(text));
    }
}

/* `part` is "message" in a whole answer and "delta" in an event. */
static void take_choice(assembly *answer, const rx_value *object, const char *part) {
    const rx_value *choice = rx_first_item(rx_value_get(object, "choices"));
    const rx_value *content = rx_value_get(rx_value_get(choice, part), "content");
    answer->is_understood |= rx_value_is(rx_value_get(choice, part), RX_VALUE_MAP);
    add_reasoning(answer, rx_value_get(choice, part));
    add_text(answer, content);
    for (size_t i = 0; rx_first_item(content) && i < rx_value_count(content); i++) {
        add_text(answer, rx_value_get(rx_value_at(content, i), "text"));
    }
    rx_arena *arena = answer->arena;
    const char *reason = rx_string_member(arena, choice, "finish_reason");
    if (reason && *reason) {
        answer->exchange.finish_reason = reason;
    }
    double tokens = 0;
    if (rx_value_number(rx_value_get(rx_value_get(object, "usage"), "completion_tokens"),
                        &tokens) &&
        tokens > 0 && tokens < UINT32_MAX) {
        answer->exchange.completion_tokens = (size_t)tokens;
    }
}

static void take_event(assembly *answer, rx_text data, bool is_named_error) {
    rx_arena scratch = {0};
    const rx_value *object = rx_read_object(&scratch, data);
    if (is_named_error || is_error(object)) {
        take_error(answer, object, data);
    } else if (object) {
        take_choice(answer, object, "delta");
    } else if (rx_text_is(data, "[DONE]")) {
        answer->is_done = true;
    } else if (data.length) {
        answer->error = "the stream has an event that is not JSON";
    }
    rx_arena_free(&scratch);
}

/* Takes the first line off `rest`. */
static rx_text next_line(rx_text *rest) {
    size_t end = 0;
    while (end < rest->length && rest->data[end] != '\n' && rest->data[end] != '\r') {
        end++;
    }
    rx_text line = rx_text_slice(*rest, 0, end);
    *rest = rx_text_slice(*rest, end, rest->length);
    size_t ending = rx_text_starts_with(*rest, "\r\n") ? 2 : rest->length > 0;
    *rest = rx_text_slice(*rest, ending, rest->length);
    return line;
}

static bool read_field(rx_text line, const char *label, rx_text *value) {
    if (!rx_text_starts_with(line, label)) {
        return false;
    }
    *value = rx_text_slice(line, strlen(label), line.length);
    *value = rx_text_slice(*value, rx_text_starts_with(*value, " "), value->length);
    return true;
}

/* Server-sent events. llama.cpp also has a field of its own, "error". */
static bool take_stream(assembly *answer, const rx_http_reply *reply) {
    rx_buffer data = {0};
    bool has_events = false;
    bool is_named_error = false;
    rx_text rest = reply->body;
    rest = rx_text_slice(rest, rx_text_starts_with(rest, BOM) ? strlen(BOM) : 0, rest.length);
    while (rest.length && !answer->error && !answer->is_done) {
        rx_text line = next_line(&rest);
        rx_text value = {0};
        if (read_field(line, "event:", &value)) {
            is_named_error = rx_text_is(value, "error");
        } else if (read_field(line, "data:", &value) || read_field(line, "error:", &value)) {
            has_events = true;
            is_named_error |= line.data[0] == 'e';
            rx_buffer_add_string(&data, data.length ? "\n" : "");
            rx_buffer_add(&data, value);
        }
        if (!line.length || (!rest.length && reply->end == RX_HTTP_WHOLE)) {
            take_event(answer, rx_buffer_text(&data), is_named_error);
            rx_buffer_free(&data);
            is_named_error = false;
        }
    }
    rx_buffer_free(&data);
    return has_events;
}

static void conclude(assembly *answer, rx_trial_outcome end, const char *message) {
    answer->exchange.end = end;
    answer->exchange.message = message;
}

static void conclude_with_status(assembly *answer, long status, const char *message) {
    answer->exchange.status = status;
    conclude(answer, status == 400 || status == 422 ? RX_TRIAL_REJECTED : RX_TRIAL_SERVER_FAULT,
             message);
}

static void conclude_broken(assembly *answer, const char *message) {
    conclude(answer, answer->exchange.is_accepted ? RX_TRIAL_INTERRUPTED : RX_TRIAL_SERVER_FAULT,
             message);
}

static void check_finish(assembly *answer, bool is_stream) {
    const char *reason = answer->exchange.finish_reason;
    if (!reason && is_stream) {
        conclude_broken(answer, "the stream ended without a finish reason");
    } else if (reason && strcmp(reason, "length") == 0) {
        conclude(answer, RX_TRIAL_INTERRUPTED,
                 answer->reasoning.length && !answer->output.length
                     ? "it reached the token limit while reasoning; raise --max-tokens, or turn "
                       "reasoning off with --extra-body"
                     : "it reached the token limit");
    } else if (reason && !RX_TEXT_IS_ANY(rx_text_of(reason), "stop", "eos", "eos_token",
                                         "stop_sequence", "tool_calls")) {
        conclude(answer, RX_TRIAL_INTERRUPTED,
                 rx_format(answer->arena, "the server ended it with \"%s\"", reason));
    }
}

static void read_body(assembly *answer, const rx_http_reply *reply) {
    const rx_value *object = rx_read_object(answer->arena, reply->body);
    bool is_stream = !object && take_stream(answer, reply);
    if (is_error(object)) {
        take_error(answer, object, reply->body);
    } else if (object) {
        take_choice(answer, object, "message");
    }
    /* An event that only names the role is sent before anything is generated. */
    answer->exchange.is_accepted = answer->output.length || answer->reasoning.length ||
                                   answer->exchange.finish_reason ||
                                   (!is_stream && answer->is_understood);
    if (answer->error_status && !answer->exchange.is_accepted) {
        conclude_with_status(answer, answer->error_status, answer->error);
    } else if (answer->error) {
        conclude_broken(answer, answer->error);
    } else if (reply->end == RX_HTTP_TIMEOUT && !answer->is_done) {
        conclude(answer, RX_TRIAL_TIMEOUT, reply->cause);
    } else if (reply->end != RX_HTTP_WHOLE && !answer->is_done) {
        conclude_broken(answer, reply->cause);
    } else if (!is_stream && !answer->is_understood) {
        conclude(answer, RX_TRIAL_SERVER_FAULT, "the answer is not a chat completion");
    } else {
        check_finish(answer, is_stream);
    }
}

rx_exchange rx_read_answer(rx_arena *arena, const rx_http_reply *reply) {
    assembly answer = {.arena = arena, .exchange = {.end = RX_TRIAL_OK, .status = reply->status}};
    long status = reply->status;
    if (reply->end == RX_HTTP_CANCELLED) {
        conclude(&answer, RX_TRIAL_NOT_RUN, reply->cause);
    } else if (status / 100 == 2) {
        read_body(&answer, reply);
    } else if (status / 100 == 3) {
        conclude(&answer, RX_TRIAL_SERVER_FAULT, "the server redirects it, which is not followed");
    } else if (status >= 400) {
        conclude_with_status(&answer, status, error_words(arena, reply->body));
    } else {
        conclude(&answer, reply->end == RX_HTTP_TIMEOUT ? RX_TRIAL_TIMEOUT : RX_TRIAL_SERVER_FAULT,
                 reply->cause ? reply->cause : "the server gave no final status");
    }
    if (answer.has_output) {
        answer.exchange.output = rx_buffer_finish(&answer.output, arena);
    }
    if (answer.reasoning.length) {
        answer.exchange.reasoning = rx_buffer_finish(&answer.reasoning, arena);
    }
    return answer.exchange;
}
