#include "extract/dispatch/embedded_code.h"

#include <strings.h>

#include "document/notebook.h"

#define BLANKS " \t\r\n"

static bool has_ending(const char *path, const char *const *endings) {
    const char *ending = strrchr(path, '.');
    while (ending && *endings && strcasecmp(ending, *endings) != 0) {
        endings++;
    }
    return ending && *endings;
}

static bool is_component(const char *path) {
    return has_ending(path, RX_NAMES(".vue", ".svelte"));
}

rx_code_language rx_code_language_of(const char *path) {
    if (has_ending(path, RX_NAMES(".py", ".pyi", ".pyw", ".ipynb"))) {
        return RX_LANGUAGE_PYTHON;
    }
    return is_component(path) || has_ending(path, RX_NAMES(".js", ".mjs", ".cjs", ".jsx", ".ts",
                                                           ".mts", ".cts", ".tsx"))
               ? RX_LANGUAGE_JAVASCRIPT
               : RX_LANGUAGE_NONE;
}

bool rx_is_whole_notebook(const rx_source_file *file) {
    return has_ending(rx_source_file_name(file), RX_NAMES(".ipynb")) &&
           !rx_source_file_is_excerpt(file);
}

const rx_source_file *rx_program_file(rx_arena *arena, const rx_source_file *file) {
    return rx_is_whole_notebook(file) ? rx_read_notebook(arena, file).code : file;
}

typedef struct {
    rx_text text;
    size_t at;
    bool has_unclosed; /* so the search for the end of an element is not made again and again */
} markup;

typedef struct {
    rx_text name, lang, type;
    bool is_empty; /* it ends with a slash */
} tag;

static bool is_next(const markup *m, const char *wanted) {
    return rx_text_starts_with(rx_text_slice(m->text, m->at, m->text.length), wanted);
}

static rx_text take_until(markup *m, const char *bytes) {
    size_t start = m->at;
    m->at = rx_text_skip_to(m->text, start, bytes);
    return rx_text_slice(m->text, start, m->at);
}

static void advance(markup *m, size_t count) {
    m->at = m->at + count < m->text.length ? m->at + count : m->text.length;
}

/* Moves to the next `wanted`, or to the end. */
static void seek(markup *m, const char *wanted) {
    m->at += rx_text_find(rx_text_slice(m->text, m->at, m->text.length), wanted);
}

static rx_text take_value(markup *m) {
    m->at = rx_text_skip(m->text, m->at, BLANKS);
    const char quote[] = {rx_byte_at(m->text, m->at), '\0'};
    if (!rx_byte_is_among(*quote, "\"'`")) {
        return take_until(m, BLANKS ">");
    }
    advance(m, 1);
    rx_text value = take_until(m, quote);
    advance(m, 1);
    return value;
}

static void take_attributes(markup *m, tag *into) {
    while (m->at < m->text.length && !is_next(m, ">")) {
        rx_text name = take_until(m, BLANKS "=>");
        into->is_empty = rx_text_ends_with(name, "/");
        m->at = rx_text_skip(m->text, m->at, BLANKS);
        if (is_next(m, "=")) {
            advance(m, 1);
            rx_text value = take_value(m);
            into->lang = rx_text_is(name, "lang") ? value : into->lang;
            into->type = rx_text_is(name, "type") ? value : into->type;
        }
    }
    advance(m, 1);
}

/* Takes a bracket, and the name after it, which for a closing tag starts with the slash. */
static rx_text take_name(markup *m) {
    size_t start = m->at + 1;
    advance(m, is_next(m, "</") ? 2 : 1);
    take_until(m, BLANKS "<>/");
    return rx_text_slice(m->text, start, m->at);
}

static void skip_element(markup *m, rx_text name) {
    markup rest = *m;
    size_t depth = 1;
    for (seek(&rest, "<"); depth && !m->has_unclosed; seek(&rest, "<")) {
        m->has_unclosed = rest.at == rest.text.length;
        rx_text met = m->has_unclosed ? rx_text_of("") : take_name(&rest);
        depth += rx_text_equal(met, name);
        depth -=
            rx_text_starts_with(met, "/") && rx_text_equal(rx_text_slice(met, 1, met.length), name);
    }
    m->at = depth ? m->at : rest.at;
}

static bool is_program(const tag *script) {
    return (!script->lang.length ||
            RX_TEXT_IS_ANY(script->lang, "js", "jsx", "ts", "tsx", "javascript", "typescript")) &&
           (!script->type.length || rx_text_is(script->type, "module") ||
            rx_text_ends_with(script->type, "script") || rx_text_ends_with(script->type, "babel"));
}

/* Finds the next script of the component itself, and none that its markup shows or quotes. */
static bool next_script(markup *m, tag *script, rx_span *body) {
    for (take_until(m, "<{"); m->at < m->text.length; take_until(m, "<{")) {
        if (is_next(m, "{")) {
            advance(m, is_next(m, "{@html") ? strlen("{@html") : 1);
            m->at = rx_text_skip(m->text, m->at, BLANKS);
            if (rx_byte_is_among(rx_byte_at(m->text, m->at), "\"'`")) {
                take_value(m);
            }
            continue;
        }
        if (is_next(m, "<!--")) {
            seek(m, "-->");
            continue;
        }
        *script = (tag){.name = take_name(m)};
        bool is_script = rx_text_is(script->name, "script");
        if (!is_script && !RX_TEXT_IS_ANY(script->name, "template", "style", "docs", "i18n")) {
            continue;
        }
        take_attributes(m, script);
        body->start = (uint32_t)m->at;
        if (!script->is_empty && !is_script) {
            skip_element(m, script->name);
        } else if (!script->is_empty) {
            seek(m, "</script");
            body->end = (uint32_t)m->at;
            if (is_program(script)) {
                return true;
            }
        }
    }
    return false;
}

rx_text rx_code_text(rx_arena *arena, const rx_source_file *file) {
    markup m = {.text = rx_source_file_text(file)};
    if (!is_component(rx_source_file_name(file))) {
        return m.text;
    }
    char *code = RX_NEW_ARRAY(arena, char, m.text.length + 1);
    for (size_t i = 0; i < m.text.length; i++) {
        code[i] = (char)(rx_byte_is_among(m.text.data[i], "\r\n") ? m.text.data[i] : ' ');
    }
    tag script;
    for (rx_span body; next_script(&m, &script, &body);) {
        memcpy(code + body.start, m.text.data + body.start, body.end - body.start);
        /* In place of the closing tag: a script ends its last comment and statement. */
        if (body.end < m.text.length) {
            code[body.end] = '\n';
            code[body.end + 1] = ';';
        }
    }
    return (rx_text){code, m.text.length};
}

bool rx_code_allows_jsx(const rx_source_file *file) {
    const char *path = rx_source_file_name(file);
    if (!is_component(path)) {
        return !has_ending(path, RX_NAMES(".ts", ".mts", ".cts"));
    }
    markup m = {.text = rx_source_file_text(file)};
    tag script;
    for (rx_span body; next_script(&m, &script, &body);) {
        if (RX_TEXT_IS_ANY(script.lang, "ts", "typescript")) {
            return false;
        }
    }
    return true;
}
