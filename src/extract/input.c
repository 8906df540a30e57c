#include "extract/input.h"

#include "base/utf8.h"
#include "document/code_value.h"

void rx_input_of_pattern(rx_input *input, const rx_source_file *file, rx_context context,
                         rx_text id) {
    *input = (rx_input){.file = file, .is_pattern = true};
    rx_arena *arena = &input->arena;
    rx_text pattern = rx_source_file_text(file);
    size_t valid = rx_utf8_valid_length(pattern);
    if (valid < pattern.length) {
        RX_PUSH(arena, input->errors,
                (rx_input_error){rx_source_file_name(file), rx_source_file_position(file, valid),
                                 "the pattern is not valid UTF-8"});
        return;
    }
    rx_span all = {0, (uint32_t)pattern.length};
    rx_constraint *constraint = RX_NEW(arena, rx_constraint);
    *constraint = (rx_constraint){.kind = !rx_context_is_json(context) ? RX_CONSTRAINT_REGEX
                                                                       : RX_CONSTRAINT_SCHEMA,
                                  .number = 1,
                                  .id = id,
                                  .file = file,
                                  .span = all,
                                  .pointer = rx_text_of(""),
                                  .root_pointer = rx_text_of(""),
                                  .value = rx_code_scalar(arena, RX_VALUE_STRING, pattern, all),
                                  .is_lone_pattern = true,
                                  .context = context};
    rx_entry *entry = RX_NEW(arena, rx_entry);
    *entry = (rx_entry){.pattern = pattern,
                        .context = context,
                        .constraint = constraint,
                        .id = id,
                        .file = file,
                        .pointer = constraint->pointer};
    RX_PUSH(arena, input->items, (rx_item){constraint, NULL});
    RX_PUSH(arena, input->items, (rx_item){constraint, entry});
}

bool rx_input_has_constraints(const rx_input *input) {
    return input->items.count || input->unsent.count || input->runtime_count;
}

size_t rx_input_size(const rx_input *input) {
    return rx_arena_size(&input->arena) + rx_arena_size(&input->values);
}

bool rx_input_free_if_empty(rx_input *input) {
    const rx_source_file *file = input->file;
    /* The code of a notebook lives in the arena. */
    bool is_empty = file && !rx_source_file_is_excerpt(file) && !rx_input_has_constraints(input) &&
                    !input->comments.count && !input->errors.count && !input->skipped.cause;
    if (is_empty) {
        rx_input kept = {.file = file, .is_grammar = input->is_grammar};
        rx_input_free(input);
        *input = kept;
    }
    return is_empty;
}

void rx_input_free(rx_input *input) {
    rx_arena_free(&input->arena);
    rx_arena_free(&input->values);
    *input = (rx_input){0};
}
