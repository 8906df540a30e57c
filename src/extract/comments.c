#include "extract/comments.h"

#include <string.h>

#include "document/marks.h"

typedef struct {
    rx_reading *reading;
    rx_marks entered;
    rx_text_map quoted; /* the offsets of marks within scalars */
} search;

/* The offset of the first mark within `span`, or its end. */
static uint32_t find_mark(rx_text text, rx_span span) {
    return span.start +
           (uint32_t)rx_text_find(rx_text_slice(text, span.start, span.end), RX_COMMENT_MARK);
}

static void add(rx_reading *reading, rx_comment comment) {
    if (find_mark(rx_source_file_text(comment.file), comment.span) < comment.span.end) {
        RX_PUSH(&reading->input->arena, reading->input->comments, comment);
    }
}

static void report(rx_reading *reading, rx_span span, bool is_member) {
    add(reading, (rx_comment){span, is_member, reading->file});
}

void rx_add_comment_of(rx_reading *reading, const rx_source_file *file, rx_span span) {
    add(reading, (rx_comment){span, false, file});
}

void rx_add_comment(rx_reading *reading, rx_span span) {
    report(reading, span, false);
}

static void visit_scalar(search *s, const rx_value *scalar, bool is_comment) {
    rx_text decoded = rx_value_text(scalar);
    if (!rx_text_contains(decoded, RX_COMMENT_MARK) || !rx_marks_set(&s->entered, scalar, 1)) {
        return;
    }
    rx_text text = rx_source_file_text(s->reading->file);
    rx_span span = rx_value_locate(scalar, text, (rx_span){0, (uint32_t)decoded.length});
    if (is_comment) {
        report(s->reading, span, true);
    }
    for (uint32_t at = find_mark(text, span); at < span.end;
         at = find_mark(text, (rx_span){at + 1, span.end})) {
        rx_text_map_put(s->entered.arena, &s->quoted, RX_BYTES_OF(at), s);
    }
}

static void visit(search *s, const rx_value *value, bool is_comment) {
    if (!rx_value_count(value)) {
        visit_scalar(s, value, is_comment);
    } else if (rx_marks_set(&s->entered, value, 0)) {
        for (size_t i = 0; i < rx_value_count(value); i++) {
            const rx_value *key =
                rx_value_is(value, RX_VALUE_MAP) ? rx_value_key_at(value, i) : NULL;
            if (key) {
                visit(s, key, false);
            }
            visit(s, rx_value_at(value, i), key && rx_text_is(rx_value_text(key), "$comment"));
        }
    }
}

/* The parsers keep no comments, but text that is in no scalar can be nothing else. */
void rx_add_document_comments(rx_reading *reading, const rx_documents *documents) {
    rx_text text = rx_source_file_text(reading->file);
    uint32_t end = (uint32_t)(documents->error ? documents->error_offset : text.length);
    uint32_t at = find_mark(text, (rx_span){0, end});
    if (at == end || !documents->roots.count) {
        return;
    }
    rx_arena scratch = {0};
    search s = {.reading = reading, .entered = {.arena = &scratch}};
    for (size_t i = 0; i < documents->roots.count; i++) {
        visit(&s, documents->roots.items[i], false);
    }
    while (at < end) {
        uint32_t next = find_mark(text, (rx_span){at + 1, end});
        if (!rx_text_map_get(&s.quoted, RX_BYTES_OF(at))) {
            report(reading, (rx_span){at, next}, false);
        }
        at = next;
    }
    rx_arena_free(&scratch);
}
