#include "api/input.h"

#include <string.h>

#include "base/limits.h"
#include "base/utf8.h"
#include "document/value_writer.h"
#include "extract/detect_schema.h"
#include "extract/dispatch/file.h"

const char *rx_error_at(rx_arena *arena, rx_position place, const char *cause) {
    return place.line ? rx_format(arena, "%zu:%zu: %s", place.line, place.column, cause)
                      : rx_format(arena, "%s", cause);
}

const char *rx_wrap_text(rx_call *call, rx_text text, const rx_source_file **file) {
    rx_arena *arena = &call->arena;
    bool is_file = call->kind != RXC_REGEX;
    if ((unsigned)call->kind > RXC_GRAMMAR) {
        return "there is no such kind of input";
    }
    while (is_file && rx_text_starts_with(text, RX_BYTE_ORDER_MARK)) {
        text = rx_text_slice(text, strlen(RX_BYTE_ORDER_MARK), text.length);
    }
    if (text.length > RX_MAX_FILE_BYTES) {
        return rx_format(arena, "larger than %d MiB, which is the limit", RX_MAX_FILE_BYTES >> 20);
    }
    text = rx_text_copy(arena, text);
    /* Named as JSON, the text never goes to libfyaml, which would leak if memory ran out. */
    const char *name = call->kind == RXC_GRAMMAR ? "<grammar>"
                       : is_file                 ? "input.json"
                                                 : "<pattern>";
    *file = rx_source_file_wrap(arena, name, text);
    size_t valid = rx_utf8_valid_length(is_file ? rx_text_of(text.data) : text);
    return valid == text.length ? NULL
                                : rx_error_at(arena, rx_source_file_position(*file, valid),
                                              text.data[valid] ? "invalid UTF-8" : "a NUL byte");
}

static void extract(const rx_call *call, rxc_input kind, const rx_source_file *file,
                    rx_input *input) {
    rx_extract(input, file,
               &(rx_extract_options){.finder = call->options.finder,
                                     .default_context = call->context->regex_context,
                                     .origin = RX_INPUT_PIPED,
                                     .has_source = call->options.source,
                                     .is_one_schema = kind == RXC_SCHEMA,
                                     .is_grammar = kind == RXC_GRAMMAR,
                                     .is_export = kind == RXC_EXPORT});
}

/* A file is searched for constraints, but a caller means the whole of what it gives. */
static void take_as_schema(const rx_call *call, const rx_source_file *file, rx_input *input) {
    if (input->errors.count || (input->items.count && !input->items.items[0].entry)) {
        return;
    }
    rx_input_free(input);
    extract(call, RXC_SCHEMA, file, input);
    bool is_no_schema = input->items.count
                            ? rx_has_type(input->items.items[0].constraint->value, "function")
                            : input->errors.count > 0;
    if (is_no_schema) {
        rx_input_free(input);
        extract(call, RXC_REQUEST, file, input);
    }
}

static const char *fault_of(rx_call *call, const rx_input *input) {
    if (input->errors.count) {
        return rx_error_at(&call->arena, input->errors.items[0].position,
                           input->errors.items[0].cause);
    }
    return input->items.count ? NULL : "there is no constraint in it";
}

const char *rx_read_input(rx_call *call, const rx_source_file *file, rx_input *input) {
    if (call->kind == RXC_REGEX) {
        rx_input_of_pattern(input, file, call->context->regex_context, rx_text_of(""));
    } else {
        extract(call, call->kind, file, input);
    }
    if (call->kind == RXC_JSON) {
        take_as_schema(call, file, input);
    }
    return fault_of(call, input);
}

const char *rx_read_one_schema(rx_call *call, const rx_source_file *file, rx_input *input) {
    extract(call, call->kind == RXC_EXPORT ? RXC_EXPORT : RXC_SCHEMA, file, input);
    const char *error = fault_of(call, input);
    for (size_t i = 0; !error && i < input->items.count; i++) {
        const rx_item *items = input->items.items;
        if (items[i].constraint != items[0].constraint || !items[i].entry != !i) {
            error = "one schema is expected";
        }
    }
    /* A request would pass for a schema that allows anything. */
    if (!error && call->kind == RXC_EXPORT) {
        rx_input plain = {0};
        extract(call, RXC_SCHEMA, rx_schema_as_file(call, "schema.json", input), &plain);
        error = fault_of(call, &plain);
        rx_input_free(&plain);
    }
    return error;
}

const rx_source_file *rx_schema_as_file(rx_call *call, const char *name, const rx_input *input) {
    rx_buffer json = {0};
    rx_json_value(&json, input->items.items[0].constraint->value, SIZE_MAX);
    return rx_source_file_wrap(&call->arena, name, rx_buffer_finish(&json, &call->arena));
}
