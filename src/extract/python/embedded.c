#include "extract/python/embedded.h"

#include "extract/code.h"
#include "extract/python/value.h"

/* The map that `token` names as a keyword argument, a key or an attribute; otherwise NULL. */
static const rx_value *map_named_by(rx_py_module *m, const rx_py_statement *statement,
                                    uint32_t token) {
    if (!(rx_py_is(m, token + 1, "=") || rx_py_is(m, token + 1, ":"))) {
        return NULL;
    }
    rx_py_range value = {token + 2, token + 2};
    while (value.end < statement->range.end && !rx_py_is(m, value.end, ",") &&
           !rx_py_is_kind(m, value.end, RX_PY_CLOSE)) {
        value.end = rx_py_next(m, value.end);
    }
    const rx_value *map =
        value.start < value.end ? rx_py_evaluate(m, statement->scope, value).value : NULL;
    return rx_value_is(map, RX_VALUE_MAP) ? map : NULL;
}

static const rx_value *fragment_at(rx_py_module *m, const rx_py_statement *statement,
                                   uint32_t token) {
    return rx_py_text(m, token).length >= strlen("schema_extra") &&
                   RX_TEXT_IS_ANY(rx_py_word(m, token), "json_schema_extra", "schema_extra")
               ? map_named_by(m, statement, token)
               : NULL;
}

void rx_py_note_other_schemas(rx_reading *reading, rx_py_module *m) {
    if (!rx_text_contains(m->source, "schema_extra") &&
        !rx_text_contains(m->source, "outputSchema")) {
        return;
    }
    for (size_t i = 0; i < m->statements.count; i++) {
        const rx_py_statement *statement = &m->statements.items[i];
        for (uint32_t at = statement->range.start; at < statement->range.end; at++) {
            const rx_value *map = fragment_at(m, statement, at);
            if (map) {
                rx_code_note_fragment(reading, rx_value_offset(map));
            } else if (rx_text_is(rx_py_word(m, at), "outputSchema") &&
                       (map = map_named_by(m, statement, at))) {
                size_t offset = rx_value_offset(map);
                rx_text_map_put(reading->arena, &reading->tool_results, RX_BYTES_OF(offset), m);
            }
        }
    }
}

static bool is_argument_of_parser(const rx_py_module *m, uint32_t token) {
    return rx_py_is(m, token - 1, "(") && rx_py_is(m, token - 2, "loads");
}

/* Strings side by side or added. Empty if more is done to them, as by % or format. */
static rx_py_range strings_at(const rx_py_module *m, uint32_t start) {
    uint32_t end = start;
    while (rx_py_is_kind(m, end, RX_PY_STRING) ||
           (rx_py_is(m, end, "+") && rx_py_is_kind(m, end + 1, RX_PY_STRING))) {
        end++;
    }
    bool is_final = rx_py_is_kind(m, end, RX_PY_CLOSE) || rx_py_is_kind(m, end, RX_PY_NEWLINE) ||
                    RX_TEXT_IS_ANY(rx_py_text(m, end), ",", ";") ||
                    (rx_py_is(m, end, ".") && rx_py_is(m, end + 1, "strip"));
    return (rx_py_range){start, is_final ? end : start};
}

void rx_py_read_embedded(rx_reading *reading, rx_py_module *m, const rx_py_statement *statement,
                         uint32_t token) {
    const rx_value *fragment = fragment_at(m, statement, token);
    if (fragment) {
        rx_code_read_schema(reading, fragment);
    }
    bool is_parsed = is_argument_of_parser(m, token);
    rx_py_range text = {token, token};
    if (is_parsed && rx_py_is_kind(m, token, RX_PY_NAME) && rx_py_is(m, token + 1, ")")) {
        text.end++;
    } else if (rx_py_is_kind(m, token, RX_PY_STRING) &&
               RX_TEXT_IS_ANY(rx_py_text(m, token - 1), "=", "(", "return")) {
        text = strings_at(m, token);
    }
    rx_text first = rx_py_text(m, token);
    if (text.start < text.end && (is_parsed || rx_text_contains(first, "{"))) {
        rx_code_read_string(reading, rx_py_evaluate(m, statement->scope, text).value, is_parsed);
    }
}
