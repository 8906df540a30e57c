/* Writes a unified diff straight from the edits. As for patch(1), only LF ends a line. */
#include <limits.h>
#include <string.h>
#include <unistd.h>

#include "project/edit/edit.h"
#include "project/filesystem/path.h"

enum { CONTEXT_LINES = 3 };

typedef struct {
    rx_arena arena;
    rx_text text;
    rx_encoding encoding;
    rx_edits changes; /* of whole lines */
    /* The lines of each side before `passed`, an offset in the old text. */
    size_t passed, old_lines, new_lines;
} differ;

static size_t line_start(rx_text text, size_t at) {
    while (at && text.data[at - 1] != '\n') {
        at--;
    }
    return at;
}

static size_t line_end(rx_text text, size_t at) {
    const char *found = at < text.length ? memchr(text.data + at, '\n', text.length - at) : NULL;
    return found ? (size_t)(found - text.data) + 1 : text.length;
}

static size_t count_lines(rx_text text) {
    size_t count = 0;
    for (size_t at = 0; at < text.length; at = line_end(text, at)) {
        count++;
    }
    return count;
}

static void push_change(differ *d, rx_span span, rx_text lines) {
    if (d->changes.count) {
        rx_edit *last = &d->changes.items[d->changes.count - 1];
        if (last->span.end == span.start &&
            last->replacement.data + last->replacement.length == lines.data) {
            last->span.end = span.end;
            last->replacement.length += lines.length;
            return;
        }
    }
    if (span.start < span.end || lines.length) {
        RX_PUSH(&d->arena, d->changes, (rx_edit){span, lines});
    }
}

/* Leaves out the lines that stay: those at the end, and those that still have the same number. */
static void add_change(differ *d, rx_span span, rx_text lines) {
    while (span.start < span.end && lines.length) {
        size_t old_last = line_start(d->text, span.end - 1);
        size_t new_last = line_start(lines, lines.length - 1);
        if (!rx_text_equal(rx_text_slice(d->text, old_last, span.end),
                           rx_text_slice(lines, new_last, lines.length))) {
            break;
        }
        span.end = (uint32_t)old_last;
        lines.length = new_last;
    }
    while (span.start < span.end && lines.length) {
        rx_span old_line = {span.start, (uint32_t)line_end(d->text, span.start)};
        rx_text new_line = rx_text_slice(lines, 0, line_end(lines, 0));
        if (!rx_text_equal(rx_text_in(d->text, old_line), new_line)) {
            push_change(d, old_line, new_line);
        }
        span.start = old_line.end;
        lines = (rx_text){lines.data + new_line.length, lines.length - new_line.length};
    }
    push_change(d, span, lines);
}

static void find_changes(differ *d, rx_edits edits) {
    for (size_t i = 0; i < edits.count;) {
        size_t start = line_start(d->text, edits.items[i].span.start);
        size_t copied = start;
        size_t end = start;
        rx_buffer lines = {0};
        for (; i < edits.count && (end == start || edits.items[i].span.start < end); i++) {
            rx_buffer_add(&lines, rx_text_slice(d->text, copied, edits.items[i].span.start));
            rx_buffer_add(&lines, edits.items[i].replacement);
            copied = edits.items[i].span.end;
            end = copied < end ? end : line_end(d->text, copied);
        }
        rx_buffer_add(&lines, rx_text_slice(d->text, copied, end));
        add_change(d, (rx_span){(uint32_t)start, (uint32_t)end},
                   rx_buffer_finish(&lines, &d->arena));
    }
}

/* `count` is how many lines of this side came before, and is advanced. */
static void add_lines(const differ *d, rx_buffer *out, char sign, rx_text lines, size_t *count) {
    for (size_t at = 0; at < lines.length; at = line_end(lines, at), ++*count) {
        rx_text line = rx_text_slice(lines, at, line_end(lines, at));
        rx_buffer_add_byte(out, sign);
        for (size_t i = 0; !*count && i < d->encoding.marks; i++) {
            rx_buffer_add_string(out, RX_BYTE_ORDER_MARK);
        }
        size_t length = out->length;
        if (!rx_encode_text(out, line, d->encoding)) {
            out->length = length;
            rx_buffer_add(out, line);
        }
        if (!rx_text_ends_with(line, "\n")) {
            rx_buffer_add_string(out, "\n\\ No newline at end of file\n");
        }
    }
}

static void add_context(differ *d, rx_buffer *out, size_t end) {
    rx_text lines = rx_text_slice(d->text, d->passed, end);
    add_lines(d, out, ' ', lines, &d->old_lines);
    d->new_lines += count_lines(lines);
    d->passed = end;
}

static size_t lines_after(rx_text text, size_t at, size_t count) {
    for (; count; count--) {
        at = line_end(text, at);
    }
    return at;
}

static void skip_to_context(differ *d, size_t start) {
    for (size_t i = 0; i < CONTEXT_LINES && start; i++) {
        start = line_start(d->text, start - 1);
    }
    size_t skipped = count_lines(rx_text_slice(d->text, d->passed, start));
    d->old_lines += skipped;
    d->new_lines += skipped;
    d->passed = start;
}

/* Adds the changes from `first` that follow one another without a gap, and returns the next. */
static size_t add_run(differ *d, rx_buffer *out, size_t first) {
    const rx_edit *changes = d->changes.items;
    size_t next = first;
    add_context(d, out, changes[first].span.start);
    for (; next < d->changes.count && changes[next].span.start == d->passed; next++) {
        add_lines(d, out, '-', rx_text_in(d->text, changes[next].span), &d->old_lines);
        d->passed = changes[next].span.end;
    }
    for (; first < next; first++) {
        add_lines(d, out, '+', changes[first].replacement, &d->new_lines);
    }
    return next;
}

/* Returns the first change of the next hunk. */
static size_t add_hunk(differ *d, rx_buffer *out, size_t next) {
    skip_to_context(d, d->changes.items[next].span.start);
    size_t old_before = d->old_lines;
    size_t new_before = d->new_lines;
    size_t start = out->length;
    do {
        next = add_run(d, out, next);
    } while (next < d->changes.count &&
             d->changes.items[next].span.start <=
                 lines_after(d->text, d->passed, (size_t)2 * CONTEXT_LINES));
    add_context(d, out, lines_after(d->text, d->passed, CONTEXT_LINES));
    size_t old_count = d->old_lines - old_before;
    size_t new_count = d->new_lines - new_before;
    /* The heading goes in front, without a second copy of what may be a very long line. */
    rx_buffer heading = {0};
    rx_buffer_format(&heading, "@@ -%zu,%zu +%zu,%zu @@\n", old_before + (old_count > 0), old_count,
                     new_before + (new_count > 0), new_count);
    size_t length = out->length - start;
    rx_buffer_add(out, rx_buffer_text(&heading));
    memmove(out->data + start + heading.length, out->data + start, length);
    memcpy(out->data + start, heading.data, heading.length);
    rx_buffer_free(&heading);
    return next;
}

static bool needs_quotes(char byte) {
    return (unsigned char)byte < ' ' || byte == '"' || byte == '\\' || byte == '\x7F';
}

static void add_header(rx_buffer *out, const char *sign, char side, const char *path) {
    const char *quote = "";
    for (const char *at = path; *at; at++) {
        quote = needs_quotes(*at) ? "\"" : quote;
    }
    rx_buffer_format(out, "%s %s%c/", sign, quote, side);
    for (const char *at = path; *at; at++) {
        rx_buffer_format(out, needs_quotes(*at) ? "\\%03o" : "%c", (unsigned char)*at);
    }
    /* The tab tells patch where a name with spaces ends. */
    rx_buffer_format(out, "%s%s\n", quote, strchr(path, ' ') ? "\t" : "");
}

void rx_add_diff(rx_buffer *out, const rx_source_file *file, rx_edits edits) {
    differ d = {.text = rx_source_file_text(file), .encoding = rx_source_file_encoding(file)};
    if (d.encoding.width) {
        d.encoding = (rx_encoding){0};
    }
    find_changes(&d, edits);
    if (d.changes.count) {
        /* Git takes no "." among the parts of a path, nor an absolute one. */
        const char *path = rx_portable_path(&d.arena, rx_source_file_name(file));
        path += *path == '/';
        add_header(out, "---", 'a', path);
        add_header(out, "+++", 'b', path);
    }
    for (size_t next = 0; next < d.changes.count;) {
        next = add_hunk(&d, out, next);
    }
    rx_arena_free(&d.arena);
}
