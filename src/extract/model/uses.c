#include "extract/model/uses.h"

#include "extract/model/words.h"

#define FUNCTIONS "toJSONSchema", "zodToJsonSchema"
#define METHODS "model_json_schema", "json_schema", "toJSONSchema"
/* These rewrite a schema as they do a model. */
#define SCHEMA_HELPERS                                                                             \
    "response_schema", "responseSchema", "transform_schema", "transformJSONSchema",                \
        "jsonSchemaOutputFormat", "toStrictJsonSchema", "_ensure_strict_json_schema"
#define MODEL_HELPERS                                                                              \
    "response_format", "text_format", "output_format", "response_model", "output_type",            \
        "result_type", "with_structured_output", "pydantic_function_tool",                         \
        "to_strict_json_schema", "zodResponseFormat", "zodTextFormat", "zodOutputFormat"

enum { IS_DEFINED = RX_USE_HELPER << 1 };

typedef struct {
    rx_text name;
    rx_model_uses uses;
} named_uses;

static bool is_in_word(char byte) {
    return rx_next_word((rx_text){&byte, 1}, &(size_t){0}).length != 0;
}

/* The key or the function that takes the dotted name or the subscript around `at`. */
static rx_text taker_of(rx_text code, size_t at) {
    while (at && (is_in_word(code.data[at - 1]) || rx_byte_is_among(code.data[at - 1], ".["))) {
        at--;
    }
    while (at && rx_byte_is_among(code.data[at - 1], " \t\r\n=:(\"']")) {
        at--;
    }
    size_t end = at;
    while (at && is_in_word(code.data[at - 1])) {
        at--;
    }
    return rx_text_slice(code, at, end);
}

rx_model_uses rx_use_of_schema_at(rx_text code, size_t offset, bool mentions_strict) {
    rx_text taker = taker_of(code, offset);
    if (RX_TEXT_IS_ANY(taker, SCHEMA_HELPERS)) {
        return RX_USE_HELPER;
    }
    return !mentions_strict && RX_TEXT_IS_ANY(taker, "parameters", "input_schema", "inputSchema")
               ? RX_USE_LOOSE_TOOL
               : RX_USE_RAW;
}

static void add_uses(rx_arena *arena, rx_text_map *by_name, rx_text name, rx_model_uses uses) {
    named_uses *known = rx_text_map_get(by_name, name);
    if (!known) {
        known = RX_NEW(arena, named_uses);
        rx_text_map_put(arena, by_name, name, known);
    }
    known->uses |= uses;
}

typedef RX_VECTOR(named_uses) use_list;

static use_list list_uses(rx_arena *arena, rx_text code) {
    use_list found = {0};
    bool is_strict = rx_text_contains(code, "strict");
    rx_text last = rx_text_slice(code, 0, 0);
    size_t at = 0;
    for (rx_text word = rx_next_word(code, &at); word.length; word = rx_next_word(code, &at)) {
        size_t start = at - word.length;
        size_t last_start = (size_t)(last.data - code.data);
        rx_text gap = rx_text_slice(code, last_start + last.length, start);
        if (rx_text_contains(gap, "\n# ") || rx_text_ends_with(gap, " # ") ||
            rx_text_ends_with(gap, "// ")) {
            at = rx_text_skip_to(code, at, "\n");
            last = rx_text_slice(code, at, at);
            continue;
        }
        char next = rx_byte_at(code, at);
        bool is_call = next == '(';
        if (is_call && rx_text_ends_with(gap, ".") && RX_TEXT_IS_ANY(word, METHODS, "schema")) {
            RX_PUSH(arena, found, (named_uses){last, rx_use_of_schema_at(code, start, is_strict)});
        } else if (RX_TEXT_IS_ANY(last, "class", "const")) {
            RX_PUSH(arena, found, (named_uses){word, IS_DEFINED});
        } else if (RX_TEXT_IS_ANY(last, FUNCTIONS) && rx_text_starts_with(gap, "(") &&
                   !rx_text_contains(gap, ")")) {
            RX_PUSH(arena, found,
                    (named_uses){word, rx_use_of_schema_at(code, last_start, is_strict)});
        } else if (!is_call && next != '.' && next != '[') {
            rx_text taker = taker_of(code, start);
            if (RX_TEXT_IS_ANY(taker, MODEL_HELPERS, SCHEMA_HELPERS)) {
                RX_PUSH(arena, found, (named_uses){word, RX_USE_HELPER});
            }
        }
        last = word;
    }
    return found;
}

void rx_find_model_uses(rx_arena *arena, rx_text_map *by_name, rx_text code) {
    /* All the METHODS and FUNCTIONS end alike. */
    if (!rx_text_contains_any(code, RX_NAMES("chema(", MODEL_HELPERS, SCHEMA_HELPERS))) {
        return;
    }
    rx_arena scratch = {0};
    use_list found = list_uses(&scratch, code);
    for (size_t i = 0; i < found.count; i++) {
        if (found.items[i].uses != IS_DEFINED) {
            add_uses(arena, by_name, found.items[i].name, found.items[i].uses);
        }
    }
    rx_arena_free(&scratch);
}

rx_model_uses rx_uses_among(const rx_text_map *by_name, rx_text name) {
    rx_text last = {0};
    for (size_t at = 0; at < name.length;) {
        rx_text word = rx_next_word(name, &at);
        last = word.length ? word : last;
    }
    const named_uses *known = last.length ? rx_text_map_get(by_name, last) : NULL;
    return known ? known->uses : 0;
}

static void add_uses_of_file(rx_code_base *base, rx_arena *arena, rx_text_map *by_name,
                             const char *path) {
    rx_arena scratch = {0};
    rx_code_file code = rx_code_base_peek(base, &scratch, path);
    use_list found = code.file ? list_uses(&scratch, code.text) : (use_list){0};
    rx_text_map own = {0};
    for (size_t i = 0; i < found.count; i++) {
        add_uses(&scratch, &own, found.items[i].name, found.items[i].uses);
    }
    for (size_t i = 0; i < found.count; i++) {
        if (!(rx_uses_among(&own, found.items[i].name) & IS_DEFINED)) {
            add_uses(arena, by_name, found.items[i].name, found.items[i].uses);
        }
    }
    rx_arena_free(&scratch);
}

static void *find_project_uses(rx_code_base *base, rx_arena *arena) {
    rx_arena scratch = {0};
    rx_text_map *by_name = RX_NEW(arena, rx_text_map);
    rx_text_map seen = {0};
    for (const char *const *word = RX_NAMES(METHODS, FUNCTIONS, SCHEMA_HELPERS, MODEL_HELPERS);
         *word; word++) {
        rx_paths paths = rx_files_with_word(base, &scratch, rx_text_of(*word));
        for (size_t i = 0; i < paths.count; i++) {
            if (rx_text_map_put(&scratch, &seen, rx_text_of(paths.items[i]), base)) {
                add_uses_of_file(base, arena, by_name, paths.items[i]);
            }
        }
    }
    rx_arena_free(&scratch);
    return by_name;
}

rx_model_uses rx_uses_in_project(rx_code_base *base, rx_text name) {
    if (!base || !base->follows_uses || !base->list) {
        return 0;
    }
    rx_index_words(base);
    return rx_uses_among(rx_project_fact(base, "uses of models", find_project_uses), name);
}
