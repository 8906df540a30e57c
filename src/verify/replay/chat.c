#include "verify/replay/chat.h"

void rx_add_plain_trials(rx_arena *arena, rx_replayed *subject, const rx_value *request) {
    rx_buffer prompt = {0};
    if (request) {
        rx_buffer_add(&prompt, rx_value_text(request));
    } else {
        rx_buffer_format(&prompt, "Give one short, realistic example%s, and nothing else.",
                         rx_subject_is_json(subject) ? " as JSON on one line" : " of a value");
    }
    RX_PUSH(arena, subject->trials,
            (rx_trial){.ask = RX_ASK_ORDINARY, .prompt = rx_buffer_finish(&prompt, arena)});
    if (request) {
        rx_buffer_add(&prompt, rx_value_text(request));
    } else {
        rx_buffer_format(&prompt, "Give one example%s.",
                         rx_subject_is_json(subject) ? " as JSON" : "");
    }
    rx_buffer_format(&prompt, "\nMake your answer as long and as detailed as you are allowed to%s.",
                     rx_subject_is_json(subject) ? ", and fill in every optional field" : "");
    RX_PUSH(arena, subject->trials,
            (rx_trial){.ask = RX_ASK_LONG, .prompt = rx_buffer_finish(&prompt, arena)});
}

/* The innermost property on the way; empty if there is none. */
static rx_text property_in(rx_text pointer) {
    static const char step[] = "/properties/";
    rx_text name = rx_text_of("");
    for (size_t at = 0; (at = rx_text_find(pointer, step)) < pointer.length;) {
        pointer = rx_text_slice(pointer, at + sizeof step - 1, pointer.length);
        name = rx_text_slice(pointer, 0, rx_text_find(pointer, "/"));
        pointer = rx_text_slice(pointer, name.length, pointer.length);
    }
    return name;
}

static rx_text witness_prompt(rx_arena *arena, const rx_replayed *subject, rx_text witness,
                              rx_text pointer, bool is_of_part) {
    rx_buffer prompt = {0};
    rx_text property = property_in(pointer);
    if (is_of_part) {
        rx_buffer_add_string(&prompt, "Give one short example. In it, write exactly:\n");
    } else if (subject->is_one_text) {
        rx_buffer_add_string(&prompt, "Repeat exactly what follows, and nothing else:\n");
    } else if (property.length) {
        rx_buffer_format(&prompt, "Answer in JSON on one line. For \"%.*s\", write exactly:\n",
                         RX_TEXT_ARGS(property));
    } else {
        rx_buffer_add_string(&prompt, "Answer in JSON on one line. In it, write exactly:\n");
    }
    rx_buffer_add(&prompt, witness);
    return rx_buffer_finish(&prompt, arena);
}

void rx_add_witness_trial(rx_arena *arena, rx_replayed *subject, const rx_witness *witness,
                          rx_text pointer, bool is_of_part, size_t prediction) {
    static const rx_trial_kind asks[] = {[RX_WITNESS_BROKEN_JSON] = RX_ASK_BROKEN_JSON,
                                         [RX_WITNESS_GAINED] = RX_ASK_GAINED,
                                         [RX_WITNESS_LOST] = RX_ASK_LOST};
    rx_trial *trial = rx_subject_trial(subject, asks[witness->kind], witness->text);
    if (!trial) {
        RX_PUSH(arena, subject->trials,
                (rx_trial){.ask = asks[witness->kind],
                           .witness = rx_text_copy(arena, witness->text),
                           .is_of_part = is_of_part,
                           .prompt =
                               witness_prompt(arena, subject, witness->text, pointer, is_of_part)});
        trial = &subject->trials.items[subject->trials.count - 1];
    }
    RX_PUSH(arena, trial->predicted_by, prediction);
}
