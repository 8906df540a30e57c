#include "report/terminal.h"

#include <string.h>

#include "base/memory.h"
#include "base/unicode/kinds.h"
#include "base/utf8.h"
#include "document/json_writer.h"

enum {
    PAGE_WIDTH = 80,
    LONGEST_WITNESS = 160,
    WITNESS_HEAD = 60,
    WITNESS_TAIL = 30,
    MOST_NAMED_CHARACTERS = 3,
};

#define EMPTY_WITNESS "<empty string>"

rx_ink rx_ink_of(rx_severity severity) {
    static const rx_ink inks[] = {RX_INK_GOOD, RX_INK_NOTE, RX_INK_WARNING, RX_INK_ERROR};
    return inks[severity];
}

void rx_set_ink(rx_buffer *out, bool color, rx_ink ink) {
    static const char *const codes[] = {"0", "1", "1;34", "32", "1;36", "1;33", "1;31"};
    if (color) {
        rx_buffer_format(out, "\033[%sm", codes[ink]);
    }
}

static size_t spell_out(rx_buffer *out, uint32_t code_point) {
    size_t before = out->length;
    rx_buffer_format(out, "<U+%04X>", (unsigned)code_point);
    return out->length - before;
}

size_t rx_show_next(rx_buffer *out, rx_text text, size_t *offset) {
    size_t start = *offset;
    uint32_t code_point = rx_utf8_next(text, offset);
    if (code_point == RX_REPLACEMENT_CHARACTER && *offset == start + 1) {
        rx_buffer_format(out, "<0x%02X>", (unsigned char)text.data[start]);
        return sizeof "<0xFF>" - 1;
    }
    if (code_point == '[' && rx_opens_log_command(rx_buffer_text(out))) {
        return spell_out(out, code_point);
    }
    if (code_point >= ' ' && code_point <= '~') {
        rx_buffer_add_byte(out, (char)code_point);
        return 1;
    }
    if (!rx_is_visible(code_point)) {
        return spell_out(out, code_point);
    }
    rx_buffer_add_code_point(out, code_point);
    return rx_display_width(code_point);
}

size_t rx_show_start(rx_buffer *out, rx_text text, size_t columns) {
    size_t width = 0;
    for (size_t offset = 0; offset < text.length;) {
        if (width >= columns) {
            rx_buffer_add_string(out, "…");
            return width + 1;
        }
        char byte = text.data[offset];
        if (byte >= ' ' && byte <= '~' && byte != '[') {
            rx_buffer_add_byte(out, byte);
            offset++;
            width++;
        } else {
            width += rx_show_next(out, text, &offset);
        }
    }
    return width;
}

size_t rx_show(rx_buffer *out, rx_text text) {
    return rx_show_start(out, text, SIZE_MAX);
}

size_t rx_show_string(rx_buffer *out, const char *string) {
    return rx_show(out, rx_text_of(string));
}

size_t rx_show_in_color(rx_buffer *out, bool color, rx_ink ink, const char *string) {
    rx_set_ink(out, color, ink);
    size_t width = rx_show_string(out, string);
    rx_set_ink(out, color, RX_INK_PLAIN);
    return width;
}

void rx_show_between(rx_buffer *out, const char *before, const char *string, const char *after) {
    if (string) {
        rx_buffer_add_string(out, before);
        rx_show_string(out, string);
        rx_buffer_add_string(out, after);
    }
}

size_t rx_shown_width(rx_text text) {
    rx_buffer discarded = {0};
    size_t width = rx_show(&discarded, text);
    rx_buffer_free(&discarded);
    return width;
}

void rx_show_lines(rx_buffer *out, rx_text text) {
    for (size_t offset = 0; offset < text.length;) {
        rx_text rest = rx_text_slice(text, offset, text.length);
        if (rest.data[0] == '\n' || rest.data[0] == '\t' || rx_text_starts_with(rest, "\r\n")) {
            rx_buffer_add_byte(out, text.data[offset++]);
        } else {
            rx_show_next(out, text, &offset);
        }
    }
}

/* Whether the character at `offset` could be overlooked, or taken for our own notation. */
static bool is_misleading(rx_text text, size_t offset) {
    rx_text rest = rx_text_slice(text, offset, text.length);
    if (rest.data[0] == ' ') {
        return offset == 0 || rest.length == 1 || rest.data[1] == ' ' ||
               text.data[offset - 1] == ' ';
    }
    return rx_text_starts_with(rest, "<U+") || rx_text_is(rest, EMPTY_WITNESS);
}

static const char *name_of(uint32_t code_point) {
    static const struct {
        uint32_t code_point;
        const char *name;
    } names[] = {
        {'\t', "a tab"},  {'\n', "a newline"},        {'\r', "a carriage return"},
        {' ', "a space"}, {0xA0, "a no-break space"},
    };
    for (size_t i = 0; i < RX_COUNT(names); i++) {
        if (names[i].code_point == code_point) {
            return names[i].name;
        }
    }
    return NULL;
}

typedef struct {
    rx_buffer text;
    uint32_t named[MOST_NAMED_CHARACTERS];
    size_t count;
} legend;

static void add_to_legend(legend *l, uint32_t code_point) {
    bool wanted =
        l->count < MOST_NAMED_CHARACTERS &&
        (name_of(code_point) || (code_point >= RX_FIRST_NON_ASCII && rx_is_visible(code_point)));
    for (size_t i = 0; i < l->count; i++) {
        wanted = wanted && l->named[i] != code_point;
    }
    if (!wanted) {
        return;
    }
    rx_buffer_add_string(&l->text, l->text.length ? ", " : "");
    l->named[l->count++] = code_point;
    if (name_of(code_point)) {
        rx_buffer_format(&l->text, "U+%04X is %s", (unsigned)code_point, name_of(code_point));
    } else {
        rx_buffer_format(&l->text, "with U+%04X", (unsigned)code_point);
    }
}

void rx_show_value(rx_buffer *out, rx_text text, bool may_cut, rx_buffer *explanation) {
    size_t count = rx_utf8_count(text);
    bool cut = may_cut && count > LONGEST_WITNESS;
    legend l = {0};
    if (cut) {
        rx_buffer_format(&l.text, "%zu characters", count);
    }
    rx_buffer_add_string(out, count ? "" : EMPTY_WITNESS);
    for (size_t i = 0, offset = 0; i < count; i++) {
        size_t start = offset;
        uint32_t code_point = rx_utf8_next(text, &offset);
        if (cut && i >= WITNESS_HEAD && i < count - WITNESS_TAIL) {
            rx_buffer_add_string(out, i == WITNESS_HEAD ? "…" : "");
        } else if (is_misleading(text, start)) {
            spell_out(out, code_point);
            add_to_legend(&l, code_point);
        } else {
            rx_show_next(out, text, &start);
            if (code_point != ' ') {
                add_to_legend(&l, code_point);
            }
        }
    }
    if (l.text.length && explanation) {
        rx_buffer_format(explanation, "  (%s)", l.text.data);
    }
    rx_buffer_free(&l.text);
}

void rx_show_witness(rx_buffer *out, rx_text text) {
    rx_show_value(out, text, true, out);
}

static size_t show_sample_character(rx_buffer *out, rx_text text, size_t *offset) {
    /* A cell has no legend to tell the Kelvin sign from a K. */
    bool is_kelvin = rx_text_starts_with(rx_text_slice(text, *offset, text.length), "\u212A");
    /* Left to rx_escape_log_commands, this would push the row out of line. */
    bool is_command = *offset == 0 && rx_text_starts_with(text, "::");
    return is_kelvin || is_command || is_misleading(text, *offset)
               ? spell_out(out, rx_utf8_next(text, offset))
               : rx_show_next(out, text, offset);
}

size_t rx_show_sample(rx_buffer *out, rx_text text, size_t columns) {
    if (!text.length) {
        return rx_show_string(out, EMPTY_WITNESS);
    }
    rx_buffer discarded = {0};
    size_t left = 0;
    for (size_t offset = 0; offset < text.length; discarded.length = 0) {
        left += show_sample_character(&discarded, text, &offset);
    }
    bool cut = left > columns;
    bool skipping = false;
    size_t width = 0;
    for (size_t offset = 0; offset < text.length; discarded.length = 0) {
        bool skips = cut && width >= columns / 2 && left >= columns / 2;
        if (skips && !skipping) {
            rx_buffer_add_string(out, "…");
            width++;
        }
        skipping = skips;
        size_t taken = show_sample_character(skips ? &discarded : out, text, &offset);
        left -= taken;
        width += skips ? 0 : taken;
    }
    rx_buffer_free(&discarded);
    return width;
}

void rx_escape_log_commands(rx_buffer *out) {
    if (!out->length || !strstr(out->data, "::")) {
        return;
    }
    rx_buffer safe = {0};
    bool at_start = true;
    for (size_t i = 0; i < out->length; i++) {
        char byte = out->data[i];
        if (at_start && byte == ':' && out->data[i + 1] == ':') {
            spell_out(&safe, ':');
        } else {
            rx_buffer_add_byte(&safe, byte);
        }
        at_start = byte == '\n' || (at_start && byte == ' ');
    }
    rx_buffer_free(out);
    *out = safe;
}

const char *rx_place_within(rx_arena *arena, const rx_source_file *usual,
                            const rx_source_file *file, size_t offset) {
    rx_position at = rx_source_file_position(file, offset);
    return rx_format(arena, "%s%s%zu:%zu", file == usual ? "" : rx_source_file_name(file),
                     file == usual ? "" : ":", at.line, at.column);
}

void rx_show_place(rx_buffer *out, bool color, const char *path, rx_position position) {
    rx_set_ink(out, color, RX_INK_BOLD);
    rx_show_string(out, path);
    if (position.line) {
        rx_buffer_format(out, ":%zu:%zu", position.line, position.column);
    }
    rx_buffer_add_byte(out, ':');
    rx_set_ink(out, color, RX_INK_PLAIN);
    rx_buffer_add_byte(out, ' ');
}

void rx_show_label(rx_buffer *out, bool color, rx_severity severity, const char *rule) {
    rx_set_ink(out, color, rx_ink_of(severity));
    rx_buffer_add_string(out, rx_severity_name(severity));
    if (rule) {
        rx_buffer_format(out, "[%s]", rule);
    }
    rx_set_ink(out, color, RX_INK_PLAIN);
    rx_buffer_add_string(out, ": ");
}

void rx_add_repeated(rx_buffer *out, char byte, size_t count) {
    for (size_t i = 0; i < count; i++) {
        rx_buffer_add_byte(out, byte);
    }
}

void rx_pad(rx_buffer *out, size_t used, size_t width) {
    rx_add_repeated(out, ' ', used < width ? width - used : 0);
}

void rx_add_count(rx_buffer *out, const char *before, size_t count, const char *noun,
                  const char *after) {
    rx_buffer_format(out, "%s%zu %s%s%s", before, count, noun, count == 1 ? "" : "s", after);
}

void rx_add_count_if_any(rx_buffer *out, const char *before, size_t count, const char *noun,
                         const char *after) {
    if (count) {
        rx_add_count(out, before, count, noun, after);
    }
}

void rx_add_wrapped(rx_buffer *out, const char *paragraph, size_t indent) {
    size_t column = indent;
    while (*paragraph) {
        rx_text word = {paragraph, strcspn(paragraph, " \n")};
        if (column > indent && column + 1 + rx_shown_width(word) > PAGE_WIDTH) {
            rx_buffer_add_byte(out, '\n');
            rx_add_repeated(out, ' ', indent);
            column = indent;
        } else if (column > indent) {
            rx_buffer_add_byte(out, ' ');
            column++;
        }
        column += rx_show(out, word);
        paragraph += word.length + strspn(paragraph + word.length, " \n");
    }
    rx_buffer_add_byte(out, '\n');
}
