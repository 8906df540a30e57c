#include "verify/replay/answer.h"

#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "verify/replay/answer_parts.h"

#define BOM "\xEF\xBB\xBF"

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

static void take_error(rx_assembly *answer, const rx_value *object, rx_text text) {
    const rx_value *error = rx_value_get(object, "error");
    const rx_value *code = rx_value_get(rx_value_is(error, RX_VALUE_MAP) ? error : object, "code");
    /* Gateways give the number as a string. */
    char *end = NULL;
    long status =
        strtol(code ? rx_text_copy(answer->arena, rx_value_text(code)).data : "", &end, 10);
    answer->error_status = !*end && status >= 400 && status < 600 ? status : 0;
    const rx_value *type = rx_value_get(error, "type");
    if (answer->service && !answer->error_status && type) {
        answer->error_status = rx_text_is(rx_value_text(type), "invalid_request_error") ? 400
                               : rx_text_is(rx_value_text(type), "rate_limit_error")    ? 429
                                                                                        : 0;
    }
    answer->error = error_words(answer->arena, text);
}

static void take_event(rx_assembly *answer, rx_text data, bool is_named_error) {
    rx_arena scratch = {0};
    const rx_value *object = rx_read_object(&scratch, data);
    if (is_named_error || is_error(object)) {
        take_error(answer, object, data);
    } else if (object) {
        rx_take_part(answer, object, true);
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
static bool take_stream(rx_assembly *answer, const rx_http_reply *reply) {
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

static void conclude(rx_assembly *answer, rx_trial_outcome end, const char *message) {
    answer->exchange.end = end;
    answer->exchange.message = message;
}

static void conclude_with_status(rx_assembly *answer, long status, const char *message) {
    answer->exchange.status = status;
    conclude(answer, status == 400 || status == 422 ? RX_TRIAL_REJECTED : RX_TRIAL_SERVER_FAULT,
             message);
}

static void conclude_broken(rx_assembly *answer, const char *message) {
    conclude(answer, answer->exchange.is_accepted ? RX_TRIAL_INTERRUPTED : RX_TRIAL_SERVER_FAULT,
             message);
}

static void check_finish(rx_assembly *answer, bool is_stream) {
    const char *reason = answer->exchange.finish_reason;
    if (answer->is_declined) {
        conclude(answer, RX_TRIAL_DECLINED, "the model, or a filter, would not answer the prompt");
    } else if (!reason && is_stream) {
        conclude_broken(answer, "the stream ended without a finish reason");
    } else if (reason && RX_TEXT_IS_ANY(rx_text_of(reason), "length", "max_tokens", "MAX_TOKENS")) {
        conclude(answer, RX_TRIAL_INTERRUPTED,
                 (answer->reasoning.length || answer->service) && !answer->output.length
                     ? "it reached the token limit while reasoning; raise --max-tokens, or turn "
                       "reasoning off with --extra-body"
                     : "it reached the token limit");
    } else if (reason &&
               !RX_TEXT_IS_ANY(rx_text_of(reason), "stop", "eos", "eos_token", "stop_sequence",
                               "tool_calls", "end_turn", "tool_use", "STOP")) {
        conclude(answer, RX_TRIAL_INTERRUPTED,
                 rx_format(answer->arena, "the server ended it with \"%s\"", reason));
    } else if (answer->calls_tool && !answer->call_count) {
        conclude(answer, RX_TRIAL_DECLINED, "the model did not call the tool");
    } else if (answer->calls_tool && !answer->output.length) {
        /* A stream has no text for a call without arguments. */
        answer->has_output = true;
        rx_buffer_add_string(&answer->output, "{}");
    }
}

static void read_body(rx_assembly *answer, const rx_http_reply *reply) {
    const rx_value *object = rx_read_object(answer->arena, reply->body);
    bool is_stream = !object && take_stream(answer, reply);
    if (is_error(object)) {
        take_error(answer, object, reply->body);
    } else if (object) {
        rx_take_part(answer, object, false);
    }
    /* An event that only names the role is sent before anything is generated. */
    answer->exchange.is_accepted = answer->output.length || answer->reasoning.length ||
                                   answer->exchange.finish_reason || answer->call_count ||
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
        conclude(answer, RX_TRIAL_SERVER_FAULT,
                 answer->service ? "the answer is not one of this API"
                                 : "the answer is not a chat completion");
    } else {
        check_finish(answer, is_stream);
    }
}

rx_exchange rx_read_answer(rx_arena *arena, const rx_http_reply *reply,
                           const rx_hosted_api *service, bool calls_tool) {
    rx_assembly answer = {.arena = arena,
                          .service = service,
                          .calls_tool = calls_tool,
                          .exchange = {.end = RX_TRIAL_OK, .status = reply->status}};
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
    rx_buffer_free(&answer.output);
    rx_buffer_free(&answer.reasoning);
    return answer.exchange;
}
