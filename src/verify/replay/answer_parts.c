#include "verify/replay/answer_parts.h"

#include "base/utf8.h"
#include "document/document.h"
#include "document/value_writer.h"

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

static size_t item_count(const rx_value *list) {
    return rx_value_is(list, RX_VALUE_LIST) ? rx_value_count(list) : 0;
}

/* Empty unless it is a string. */
static rx_text text_at(const rx_value *object, const char *key) {
    const rx_value *value = rx_value_get(object, key);
    return rx_value_is(value, RX_VALUE_STRING) ? rx_value_text(value) : rx_text_of("");
}

static void add_output(rx_assembly *answer, const rx_value *text) {
    if (rx_value_is(text, RX_VALUE_STRING)) {
        answer->has_output = true;
        rx_buffer_add(&answer->output, rx_value_text(text));
    }
}

/* What a model says beside a call is no part of the output. */
static void add_text(rx_assembly *answer, const rx_value *text) {
    if (!answer->calls_tool) {
        add_output(answer, text);
    }
}

static void add_call(rx_assembly *answer, const rx_value *arguments) {
    if (answer->calls_tool && !answer->call_count++ && arguments) {
        answer->has_output = true;
        rx_json_value(&answer->output, arguments, SIZE_MAX);
    }
}

static void take_end(rx_assembly *answer, rx_text reason, const char *const *declining) {
    if (reason.length) {
        answer->exchange.finish_reason = rx_text_copy(answer->arena, reason).data;
        answer->is_declined |= answer->service && rx_text_is_among(reason, declining);
    }
}

static void take_tokens(rx_assembly *answer, const rx_value *usage, const char *key) {
    double tokens = 0;
    if (rx_value_number(rx_value_get(usage, key), &tokens) && tokens > 0 && tokens < UINT32_MAX) {
        answer->exchange.completion_tokens = (size_t)tokens;
    }
}

static void take_chat(rx_assembly *answer, const rx_value *object, bool is_event) {
    const rx_value *choice = rx_first_item(rx_value_get(object, "choices"));
    const rx_value *message = rx_value_get(choice, is_event ? "delta" : "message");
    const rx_value *content = rx_value_get(message, "content");
    answer->is_understood |= rx_value_is(message, RX_VALUE_MAP);
    answer->is_declined |= answer->service && text_at(message, "refusal").length;
    /* Some servers send the same text under both names. */
    rx_text reasoning = text_at(message, "reasoning");
    rx_buffer_add(&answer->reasoning,
                  reasoning.length ? reasoning : text_at(message, "reasoning_content"));
    add_text(answer, content);
    for (size_t i = 0; i < item_count(content); i++) {
        add_text(answer, rx_value_get(rx_value_at(content, i), "text"));
    }
    const rx_value *call = rx_first_item(rx_value_get(message, "tool_calls"));
    uint32_t index = 0;
    if (answer->calls_tool && call &&
        (!rx_value_get(call, "index") ||
         (rx_value_uint32(rx_value_get(call, "index"), &index) && !index))) {
        answer->call_count = 1;
        add_output(answer, rx_value_get(rx_value_get(call, "function"), "arguments"));
    }
    take_end(answer, text_at(choice, "finish_reason"), RX_NAMES("content_filter"));
    take_tokens(answer, rx_value_get(object, "usage"), "completion_tokens");
}

/* A block of content, or a piece of one. In a stream, a call starts with an empty input. */
static void take_block(rx_assembly *answer, const rx_value *block, bool is_event) {
    add_text(answer, rx_value_get(block, "text"));
    rx_buffer_add(&answer->reasoning, text_at(block, "thinking"));
    if (rx_text_is(text_at(block, "type"), "tool_use")) {
        add_call(answer, is_event ? NULL : rx_value_get(block, "input"));
    } else if (answer->call_count == 1) {
        add_output(answer, rx_value_get(block, "partial_json"));
    }
}

static void take_message(rx_assembly *answer, const rx_value *object, bool is_event) {
    const rx_value *content = rx_value_get(object, "content");
    const rx_value *delta = rx_value_get(object, "delta");
    answer->is_understood |= rx_value_is(content, RX_VALUE_LIST);
    answer->is_done |= rx_text_is(text_at(object, "type"), "message_stop");
    for (size_t i = 0; i < item_count(content); i++) {
        take_block(answer, rx_value_at(content, i), is_event);
    }
    take_block(answer, rx_value_get(object, "content_block"), is_event);
    take_block(answer, delta, is_event);
    take_end(answer, text_at(is_event ? delta : object, "stop_reason"), RX_NAMES("refusal"));
    take_tokens(answer, rx_value_get(object, "usage"), "output_tokens");
}

static void take_candidate(rx_assembly *answer, const rx_value *object) {
    const rx_value *candidate = rx_first_item(rx_value_get(object, "candidates"));
    const rx_value *parts = rx_value_get(rx_value_get(candidate, "content"), "parts");
    rx_text block = text_at(rx_value_get(object, "promptFeedback"), "blockReason");
    answer->is_understood |= candidate || block.length;
    answer->is_declined |= block.length > 0;
    for (size_t i = 0; i < item_count(parts); i++) {
        const rx_value *part = rx_value_at(parts, i);
        const rx_value *call = rx_value_get(part, "functionCall");
        if (call) {
            add_call(answer, rx_value_get(call, "args"));
        } else if (rx_value_is_true(rx_value_get(part, "thought"))) {
            rx_buffer_add(&answer->reasoning, text_at(part, "text"));
        } else {
            add_text(answer, rx_value_get(part, "text"));
        }
    }
    take_end(answer, block.length ? block : text_at(candidate, "finishReason"),
             RX_NAMES("SAFETY", "RECITATION", "BLOCKLIST", "PROHIBITED_CONTENT", "SPII"));
    take_tokens(answer, rx_value_get(object, "usageMetadata"), "candidatesTokenCount");
}

void rx_take_part(rx_assembly *answer, const rx_value *object, bool is_event) {
    switch (answer->service ? answer->service->protocol : RX_PROTOCOL_CHAT) {
    case RX_PROTOCOL_CHAT:
        take_chat(answer, object, is_event);
        break;
    case RX_PROTOCOL_MESSAGES:
        take_message(answer, object, is_event);
        break;
    case RX_PROTOCOL_GENERATE_CONTENT:
        take_candidate(answer, object);
        break;
    }
}
