#include "extract/pydantic/run_time_picks.h"

#include "extract/model/words.h"
#include "extract/python/expression.h"
#include "extract/python/mentions.h"

/* With more of one word in a file, the answer is yes. */
enum { MOST_MENTIONS = 1000 };

/* `token` is the name that is called. */
static bool has_computed_argument(const rx_py_module *m, uint32_t token, int position) {
    rx_py_range given = rx_py_is(m, token + 1, "(") ? rx_py_argument(m, token + 1, "name", position)
                                                    : (rx_py_range){0, 0};
    return given.start < given.end &&
           (given.end > given.start + 1 || !rx_py_is_kind(m, given.start, RX_PY_STRING) ||
            rx_text_contains(rx_py_text(m, given.start), "{"));
}

static bool speaks_of_models(rx_text word) {
    return rx_text_contains_any(word, RX_NAMES("BaseModel", "chema", "response_format",
                                               "response_model", "output_type", "model_cl"));
}

/* Looks at the function around it, or at the file if it is in none. Most computed imports load
 * plug-ins, or defer what a package exports, so that code must speak of models too. */
static bool picks_from_import(rx_py_module *m, uint32_t token) {
    const rx_py_statement *statement = rx_py_statement_at(m, token);
    if (!statement ||
        !(rx_py_is(m, token, "module_from_spec") ? rx_py_is(m, token + 1, "(")
                                                 : has_computed_argument(m, token, 0))) {
        return false;
    }
    const rx_py_scope *scope = statement->scope;
    size_t last = scope->parent ? rx_py_body_end(m, scope) : m->statements.count;
    bool picks = false;
    bool is_of_models = false;
    for (uint32_t at = scope->parent ? rx_py_header(m, scope)->range.start : 0;
         at < m->statements.items[last - 1].range.end; at++) {
        picks |= RX_TEXT_IS_ANY(rx_py_text(m, at), "getmembers", "vars", "__dict__") ||
                 (rx_py_is(m, at, "getattr") && has_computed_argument(m, at, 1));
        is_of_models |= speaks_of_models(rx_py_text(m, at));
    }
    return picks && is_of_models;
}

/* What a class does with its own type is followed with that class. */
static bool starts_class_of_instance(const rx_py_module *m, uint32_t start) {
    if (rx_py_is(m, start, "type") && rx_py_is(m, start + 1, "(")) {
        return !(RX_TEXT_IS_ANY(rx_py_text(m, start + 2), "self", "None") &&
                 rx_py_is(m, start + 3, ")"));
    }
    uint32_t end = rx_py_is_kind(m, start, RX_PY_NAME) ? rx_py_dotted_end(m, start) : start;
    for (uint32_t at = start + (rx_py_is(m, start, "self") ? 4 : 2); at < end; at += 2) {
        if (rx_py_is(m, at, "__class__")) {
            return true;
        }
    }
    return false;
}

static bool is_given_class_of_instance(rx_py_module *m, uint32_t token) {
    return RX_TEXT_IS_ANY(rx_py_text(m, token + 1), "=", "(") &&
           starts_class_of_instance(m, token + 2);
}

static bool is_asked_of_instance(rx_py_module *m, uint32_t token) {
    uint32_t start = token;
    while (rx_py_is(m, start - 1, ".") && rx_py_is_kind(m, start - 2, RX_PY_NAME)) {
        start -= 2;
    }
    if (rx_py_is(m, start - 2, ")")) {
        start = rx_py_enclosing(m, start - 3) - 1;
    }
    return starts_class_of_instance(m, start);
}

static bool is_asked_of_base_model(rx_py_module *m, uint32_t token) {
    return rx_py_is(m, token - 2, "BaseModel");
}

typedef struct {
    const char *const *words;
    const char *const *also; /* a file without any of these is not parsed */
    bool (*picks)(rx_py_module *m, uint32_t token);
} sign;

static bool shows(rx_code_base *base, const sign *wanted, rx_text word) {
    rx_arena scratch = {0};
    rx_paths paths = rx_files_with_word(base, &scratch, word);
    bool is_shown = false;
    for (size_t i = 0; !is_shown && i < paths.count; i++) {
        rx_code_file *code =
            rx_py_is_source(paths.items[i]) ? rx_code_file_at(base, paths.items[i]) : NULL;
        rx_py_module *m =
            code && rx_text_contains_any(code->text, wanted->also) ? rx_py_module_of(code) : NULL;
        rx_py_token_list tokens = m ? rx_py_mentions_of(&scratch, m, word) : (rx_py_token_list){0};
        for (size_t j = 0; !is_shown && j < tokens.count; j++) {
            is_shown = j == MOST_MENTIONS || wanted->picks(m, tokens.items[j]);
        }
    }
    rx_arena_free(&scratch);
    return is_shown;
}

static void *find_picks(rx_code_base *base, rx_arena *arena) {
    bool *picks = RX_NEW(arena, bool);
    const sign signs[] = {
        {RX_NAMES("import_module", "__import__", "module_from_spec"),
         RX_NAMES("getattr", "getmembers", "vars", "__dict__"), picks_from_import},
        {RX_NAMES("response_format", "text_format", "response_model", "response_schema",
                  "output_type", "with_structured_output"),
         RX_NAMES("type(", "__class__"), is_given_class_of_instance},
        {RX_NAMES("model_json_schema"), RX_NAMES("type(", "__class__"), is_asked_of_instance},
        {RX_NAMES("__subclasses__"), RX_NAMES("BaseModel"), is_asked_of_base_model},
    };
    for (size_t i = 0; i < sizeof signs / sizeof *signs; i++) {
        for (const char *const *word = signs[i].words; *word && !*picks; word++) {
            *picks = shows(base, &signs[i], rx_text_of(*word));
        }
    }
    return picks;
}

bool rx_py_picks_models_at_run_time(rx_code_base *base) {
    return *(const bool *)rx_project_fact(base, "picks Python models at run time", find_picks);
}
