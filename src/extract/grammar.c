#include "extract/grammar.h"

#include <stdlib.h>

#include "base/utf8.h"
#include "document/code_value.h"
#include "document/pointer.h"
#include "extract/collect.h"
#include "extract/comments.h"
#include "extract/schema.h"
#include "grammar/reading.h"

typedef struct {
    const rx_expression *expression;
    rx_text rule;
    bool is_unused;
    size_t order;
} part;

typedef struct {
    rx_arena *arena;
    const rx_value *string;
    RX_VECTOR(part) parts;
    bool narrowing_widens; /* it has a negation, or a terminal that ends at its first match */
} listing;

static void list_parts(listing *l, const rx_expression *expression, rx_text rule, bool is_unused) {
    bool is_part =
        expression->kind == RX_EXPRESSION_REGEX || expression->kind == RX_EXPRESSION_SCHEMA;
    if (is_part && !expression->is_implied && expression->place.value == l->string) {
        RX_PUSH(l->arena, l->parts, (part){expression, rule, is_unused, l->parts.count});
    }
    l->narrowing_widens |= expression->kind == RX_EXPRESSION_NOT;
    for (size_t i = 0; i < expression->children.count; i++) {
        list_parts(l, expression->children.items[i], rule, is_unused);
    }
}

static uint32_t start_of(const part *p) {
    return p->expression->place.span.start;
}

/* Of the copies that a reader has made of one part, one in use comes first. */
static int by_place(const void *first, const void *second) {
    const part *a = first;
    const part *b = second;
    if (start_of(a) != start_of(b)) {
        return start_of(a) > start_of(b) ? 1 : -1;
    }
    return a->is_unused != b->is_unused ? a->is_unused - b->is_unused
                                        : (a->order > b->order) - (a->order < b->order);
}

static void list_all(listing *l, const rx_grammar *grammar) {
    const bool *is_used = rx_reachable_rules(l->arena, grammar);
    for (size_t i = 0; i < grammar->rules.count; i++) {
        l->narrowing_widens |= grammar->rules.items[i].is_lazy;
        list_parts(l, grammar->rules.items[i].body, grammar->rules.items[i].name, !is_used[i]);
    }
    if (grammar->ignored.texts) {
        list_parts(l, grammar->ignored.texts, rx_text_of("%ignore"), false);
    }
    if (l->parts.count) {
        qsort(l->parts.items, l->parts.count, sizeof *l->parts.items, by_place);
    }
}

/* A copy of `string` whose places are those in the file. NULL if its text is the file's. */
static const rx_value *placed_in_file(rx_reading *reading, const rx_value *string) {
    rx_arena *arena = &reading->input->values;
    rx_text file = rx_source_file_text(reading->file);
    rx_text text = rx_value_text(string);
    if (!reading->enclosing) {
        return text.data == file.data ? NULL : rx_value_with_landmarks(arena, string, file);
    }
    rx_text outer = rx_value_text(reading->enclosing);
    string = rx_value_with_landmarks(arena, string, outer);
    rx_code_string copy = {.arena = arena};
    for (size_t at = 0; at < text.length;) {
        uint32_t start = (uint32_t)at;
        uint32_t code_point = rx_utf8_next(text, &at);
        rx_span written = rx_value_locate(string, outer, (rx_span){start, (uint32_t)at});
        rx_code_string_escape(&copy, code_point,
                              rx_value_locate(reading->enclosing, file, written));
    }
    uint32_t offset = (uint32_t)rx_value_offset(string);
    return rx_code_string_finish(
        &copy, rx_value_locate(reading->enclosing, file, (rx_span){offset, offset}).start);
}

/* Its places are in `text`, that of the grammar. Flags stand at the start of the pattern. */
static const rx_value *pattern_of(rx_arena *arena, rx_text text, const rx_expression *regex) {
    rx_span span = regex->place.span;
    rx_text body = rx_text_slice(regex->text, regex->flags_length, regex->text.length);
    bool is_verbatim = rx_text_equal(body, rx_text_in(text, span));
    rx_text implied =
        is_verbatim ? rx_text_slice(regex->text, 0, regex->flags_length) : regex->text;
    rx_code_string pattern = {.arena = arena};
    for (size_t at = 0; at < implied.length;) {
        rx_code_string_escape(&pattern, rx_utf8_next(implied, &at),
                              is_verbatim ? (rx_span){span.start, span.start} : span);
    }
    if (is_verbatim) {
        rx_code_string_copy(&pattern, text, span);
    }
    return rx_code_string_finish(&pattern, span.start);
}

static void read_part(rx_reading *reading, const listing *l, const rx_expression *expression) {
    rx_entry owner = {.id = rx_text_of(""), .source = reading->open->constraint.source};
    if (expression->kind == RX_EXPRESSION_SCHEMA) {
        rx_read_schema(reading, expression->schema, &owner);
    } else {
        owner.context = expression->context;
        owner.narrowing_widens = l->narrowing_widens;
        rx_add_pattern(reading, owner,
                       pattern_of(&reading->input->values, rx_value_text(l->string), expression));
    }
}

/* The pointer of a part goes on with its rule, and its number there. */
static void read_parts(rx_reading *reading, const listing *l) {
    size_t number = 0;
    for (size_t i = 0; i < l->parts.count; i++) {
        const part *p = &l->parts.items[i];
        if (i && start_of(p - 1) == start_of(p)) {
            continue;
        }
        number = i && rx_text_equal(p[-1].rule, p->rule) ? number + 1 : 0;
        size_t entered = reading->pointer.length;
        rx_add_pointer_step(&reading->pointer, p->rule);
        rx_buffer_format(&reading->pointer, "/%zu", number);
        reading->in_grammar = (rx_grammar_site){l->string, p->expression->place.span,
                                                reading->notation, p->is_unused};
        read_part(reading, l, p->expression);
        rx_reading_leave(reading, entered);
    }
    reading->in_grammar = (rx_grammar_site){0};
}

/* Where the comment on `line` starts; its length if it has none. */
static size_t find_comment(rx_text line) {
    char closer = '\0';
    for (size_t at = 0; at < line.length; at++) {
        char byte = line.data[at];
        if (closer) {
            at += byte == '\\';
            closer = (char)(byte == closer ? '\0' : closer);
        } else if (byte == '#' || (byte == '/' && rx_byte_at(line, at + 1) == '/')) {
            return at;
        } else if (rx_byte_is_among(byte, "\"/[")) {
            closer = (char)(byte == '[' ? ']' : byte);
        }
    }
    return line.length;
}

static void read_comments(rx_reading *reading, rx_text text) {
    for (size_t start = 0, end = 0; start < text.length; start = end + 1) {
        end = rx_text_skip_to(text, start, "\r\n");
        rx_span span = {(uint32_t)(start + find_comment(rx_text_slice(text, start, end))),
                        (uint32_t)end};
        if (!rx_text_contains(rx_text_in(text, span), RX_COMMENT_MARK)) {
            continue;
        }
        if (reading->enclosing) {
            span = rx_value_locate(reading->enclosing, rx_source_file_text(reading->file), span);
        }
        /* Several requests may name one grammar. */
        if (rx_text_map_put(reading->arena, &reading->grammar_comments, RX_BYTES_OF(span), NULL)) {
            rx_add_comment(reading, span);
        }
    }
}

void rx_read_grammar_parts(rx_reading *reading, const rx_value *string) {
    if (reading->second_pass) {
        return;
    }
    rx_values_checkpoint checkpoint = rx_checkpoint_values(reading);
    rx_arena scratch = {0};
    listing l = {.arena = &scratch, .string = string};
    if (rx_may_have_parts(string)) {
        rx_grammar_reading meant = rx_read_meant_grammar(&reading->input->values, string);
        if (meant.status == RX_GRAMMAR_READ) {
            list_all(&l, &meant.grammar);
        }
    }
    bool has_comments = rx_text_contains(rx_value_text(string), RX_COMMENT_MARK);
    if (l.parts.count || has_comments) {
        const rx_value *outer = reading->enclosing;
        reading->enclosing = placed_in_file(reading, string);
        read_parts(reading, &l);
        read_comments(reading, has_comments ? rx_value_text(string) : rx_text_of(""));
        reading->enclosing = outer;
    }
    rx_arena_free(&scratch);
    rx_drop_unused_values(reading, checkpoint);
}

void rx_read_grammar_string(rx_reading *reading, const rx_value *string, const rx_entry *owner) {
    rx_open_constraint open = {.constraint = {.kind = RX_CONSTRAINT_GRAMMAR, .value = string}};
    rx_open_constraint_at(reading, &open, owner);
    rx_read_grammar_parts(reading, string);
    rx_close_constraint(reading, &open);
}
