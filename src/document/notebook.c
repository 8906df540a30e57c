#include "document/notebook.h"

#include <strings.h>

#include "base/buffer.h"
#include "document/document.h"
#include "document/spelling.h"

#define BLANKS " \t"
#define BREAKS "\r\n"

typedef struct {
    rx_arena *arena;
    rx_text json;
    rx_buffer code;
    rx_excerpt_pieces pieces;
} joiner;

static bool add_piece(void *user, rx_span written, rx_text decoded) {
    joiner *j = user;
    uint32_t at = (uint32_t)j->code.length;
    rx_excerpt_piece last =
        j->pieces.count ? j->pieces.items[j->pieces.count - 1] : (rx_excerpt_piece){0};
    if (last.in_whole + (at - last.in_excerpt) != written.start) {
        RX_PUSH(j->arena, j->pieces, (rx_excerpt_piece){at, written.start});
    }
    rx_buffer_add(&j->code, rx_text_equal(decoded, (rx_text){"", 1}) ? rx_text_of(" ") : decoded);
    return true;
}

/* Returns the end of the line at `at`, which a backslash may continue. */
static size_t blank_line(char *code, rx_text cell, size_t at) {
    for (bool goes_on = true; goes_on;) {
        size_t end = rx_text_skip_to(cell, at, BREAKS);
        goes_on = end > at && end < cell.length && code[end - 1] == '\\';
        memset(code + at, ' ', end - at);
        at = end + goes_on + (goes_on && code[end] == '\r' && rx_byte_at(cell, end + 1) == '\n');
    }
    return at;
}

static size_t skip_string(rx_text cell, size_t at) {
    const char triple[] = {cell.data[at], cell.data[at], cell.data[at], '\0'};
    bool is_long = rx_text_starts_with(rx_text_slice(cell, at, cell.length), triple);
    const char *closer = is_long ? triple : triple + 2;
    for (at += strlen(closer); at < cell.length; at++) {
        if (rx_text_starts_with(rx_text_slice(cell, at, cell.length), closer)) {
            return at + strlen(closer);
        }
        if (!is_long && cell.data[at] == '\n') {
            return at;
        }
        at += cell.data[at] == '\\';
    }
    return cell.length;
}

/* A magic or a shell command starts a statement, or the value of an assignment. It becomes the name
 * `_`, which keeps the statement whole. */
static void blank_line_magics(char *code, rx_text cell) {
    size_t depth = 0;
    char previous = '\n';
    for (size_t at = 0; at < cell.length;) {
        char byte = code[at];
        if (!depth && rx_byte_is_among(byte, "%!?") && rx_byte_is_among(previous, BREAKS "=")) {
            size_t end = blank_line(code, cell, at);
            code[at] = '_';
            at = end;
        } else if (byte == '#') {
            at = rx_text_skip_to(cell, at, BREAKS);
        } else if (byte == '"' || byte == '\'') {
            at = skip_string(cell, at);
        } else if (byte == '\\') {
            at = rx_text_skip(cell, at + 1, BREAKS);
        } else {
            if (byte == '?') {
                code[at] = ' '; /* asks for help on what precedes it */
            }
            depth += rx_byte_is_among(byte, "([{");
            depth -= depth && rx_byte_is_among(byte, ")]}");
            at++;
        }
        if (!rx_byte_is_among(byte, BLANKS)) {
            previous = byte;
        }
    }
}

/* Under most cell magics the rest of the cell is in another language, or goes to a file. */
static bool runs_as_python(rx_text cell) {
    size_t start = rx_text_skip(cell, 0, BLANKS BREAKS);
    rx_text word = rx_text_slice(cell, start, rx_text_skip_to(cell, start, BLANKS BREAKS));
    return !rx_text_starts_with(word, "%%") ||
           RX_TEXT_IS_ANY(word, "%%time", "%%timeit", "%%capture", "%%prun", "%%debug");
}

/* Returns false unless `source` is a string or a list of strings. */
static bool add_cell(joiner *j, const rx_value *source) {
    size_t start = j->code.length;
    size_t piece_count = j->pieces.count;
    bool is_list = rx_value_is(source, RX_VALUE_LIST);
    for (size_t i = 0; i < (is_list ? rx_value_count(source) : 1); i++) {
        const rx_value *line = is_list ? rx_value_at(source, i) : source;
        if (!rx_value_is(line, RX_VALUE_STRING)) {
            return false;
        }
        rx_visit_spelling(line, j->json, 0, add_piece, j);
    }
    /* The empty line keeps an ignore comment from reaching into the next cell. */
    rx_buffer_add_string(&j->code, "\n\n");
    rx_text cell = rx_text_slice(rx_buffer_text(&j->code), start, j->code.length);
    if (runs_as_python(cell)) {
        blank_line_magics(j->code.data + start, cell);
    } else {
        j->code.length = start;
        j->pieces.count = piece_count;
    }
    return true;
}

static bool names_other_language(const rx_value *name) {
    rx_text text = rx_value_is(name, RX_VALUE_STRING) ? rx_value_text(name) : rx_text_of("");
    for (size_t i = 0; i + strlen("python") <= text.length; i++) {
        if (strncasecmp(text.data + i, "python", strlen("python")) == 0) {
            return false;
        }
    }
    return text.length;
}

static bool is_python_cell(const rx_value *cell) {
    const rx_value *type = rx_value_get(cell, "cell_type");
    const rx_value *editor = rx_value_get(rx_value_get(cell, "metadata"), "vscode");
    return type && rx_text_is(rx_value_text(type), "code") &&
           !names_other_language(rx_value_get(editor, "languageId"));
}

static rx_notebook fault(const rx_source_file *file, size_t offset, const char *cause) {
    return (rx_notebook){
        .error = {rx_source_file_name(file), rx_source_file_position(file, offset), cause},
        .is_broken = true};
}

static rx_notebook join_cells(joiner *j, const rx_source_file *file, const rx_value *root) {
    const rx_value *cells = rx_value_get(root, "cells");
    if (!rx_value_is(cells, RX_VALUE_LIST)) {
        return fault(file, 0, "no list of 'cells', which a notebook of format 4 has");
    }
    const rx_value *metadata = rx_value_get(root, "metadata");
    const rx_value *language = rx_value_get(rx_value_get(metadata, "language_info"), "name");
    language = language ? language : rx_value_get(rx_value_get(metadata, "kernelspec"), "language");
    if (names_other_language(language)) {
        rx_notebook other = fault(file, rx_value_offset(language), "its kernel is not Python");
        other.is_broken = false;
        return other;
    }
    for (size_t i = 0; i < rx_value_count(cells); i++) {
        const rx_value *cell = rx_value_at(cells, i);
        if (is_python_cell(cell) && !add_cell(j, rx_value_get(cell, "source"))) {
            return fault(file, rx_value_offset(cell),
                         "the 'source' of a cell must be a string or a list of strings");
        }
    }
    rx_text code = j->code.length ? rx_buffer_text(&j->code) : rx_text_of("");
    return (rx_notebook){
        .code = rx_source_file_excerpt(j->arena, file, rx_text_copy(j->arena, code), j->pieces)};
}

rx_notebook rx_read_notebook(rx_arena *arena, const rx_source_file *file) {
    rx_arena scratch = {0};
    joiner j = {.arena = arena, .json = rx_source_file_text(file)};
    rx_documents read = rx_read_json(&scratch, j.json);
    rx_notebook notebook =
        read.error ? fault(file, read.error_offset, rx_format(arena, "%s", read.error))
                   : join_cells(&j, file, read.roots.count == 1 ? read.roots.items[0] : NULL);
    rx_buffer_free(&j.code);
    rx_arena_free(&scratch);
    return notebook;
}
