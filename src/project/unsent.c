#include "project/unsent.h"

#include "extract/dispatch/reach.h"

/* `numbers` has those of the constraints to move. */
static void leave_out(rx_input *input, const rx_text_map *numbers) {
    size_t kept = 0;
    for (size_t i = 0; i < input->items.count; i++) {
        rx_item item = input->items.items[i];
        if (rx_text_map_get(numbers, RX_BYTES_OF(item.constraint->number))) {
            RX_PUSH(&input->arena, input->unsent, item);
        } else {
            input->items.items[kept++] = item;
        }
    }
    input->items.count = kept;
}

static bool is_model(const rx_constraint *constraint) {
    return constraint->made ? !constraint->field.is_of_tool : constraint->is_model_field;
}

bool rx_has_models(const rx_input *input) {
    size_t i = 0;
    while (i < input->items.count && !is_model(input->items.items[i].constraint)) {
        i++;
    }
    return i < input->items.count;
}

void rx_leave_out_unsent(rx_input *input, rx_code_base *base, const char *path) {
    rx_arena scratch = {0};
    rx_text_map numbers = {0};
    rx_reach reach = {.base = base, .path = path, .file = input->file};
    for (size_t i = 0; i < input->items.count; i++) {
        const rx_constraint *constraint = input->items.items[i].constraint;
        if (!input->items.items[i].entry &&
            (constraint->is_unsent ||
             (base && is_model(constraint) && !rx_reaches_llm(&reach, constraint->span.start)))) {
            rx_text_map_put(&scratch, &numbers, RX_BYTES_OF(constraint->number), input);
        }
    }
    leave_out(input, &numbers);
    rx_arena_free(&scratch);
}

void rx_leave_out_as_in(rx_input *input, const rx_input *original) {
    rx_arena scratch = {0};
    rx_text_map numbers = {0};
    for (size_t i = 0; i < original->unsent.count; i++) {
        rx_text_map_put(&scratch, &numbers,
                        RX_BYTES_OF(original->unsent.items[i].constraint->number), input);
    }
    leave_out(input, &numbers);
    rx_arena_free(&scratch);
}
