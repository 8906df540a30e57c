#include "document/code_value.h"

#include <string.h>

#include "document/builder.h"

/* Stored just before the text of a decoded string, as a value has no room for it. */
typedef struct {
    const rx_code_piece *pieces;
    size_t count;
    rx_literals literals;
    rx_regexp_call call;
} piece_table;

static piece_table table_of(const rx_value *string) {
    piece_table table;
    memcpy(&table, string->text - sizeof table, sizeof table);
    return table;
}

static const rx_value *store(rx_arena *arena, rx_value value) {
    return rx_arena_copy(arena, &value, 1, sizeof value);
}

/* Most strings have one literal and one piece, so neither list starts with room for more. */
#define PUSH_SPARINGLY(arena, vector, ...)                                                         \
    do {                                                                                           \
        if (!(vector).capacity) {                                                                  \
            (vector).items = rx_arena_alloc(arena, (vector).capacity = 1, sizeof *(vector).items); \
        }                                                                                          \
        RX_PUSH(arena, vector, __VA_ARGS__);                                                       \
    } while (0)

static void start_piece(rx_code_string *string, rx_span written, bool is_verbatim) {
    if (is_verbatim && string->pieces.count) {
        rx_code_piece *last = &string->pieces.items[string->pieces.count - 1];
        if (last->is_verbatim && last->written.end == written.start) {
            last->written.end = written.end;
            return;
        }
    }
    PUSH_SPARINGLY(string->arena, string->pieces,
                   (rx_code_piece){(uint32_t)string->text.length, written, is_verbatim});
}

void rx_code_string_open(rx_code_string *string, rx_literal_kind kind, rx_span written) {
    PUSH_SPARINGLY(string->arena, string->literals,
                   (rx_literal){kind, written, (uint32_t)string->text.length});
}

void rx_code_string_copy(rx_code_string *string, rx_text source, rx_span written) {
    if (written.start < written.end) {
        start_piece(string, written, true);
        rx_buffer_add(&string->text, rx_text_in(source, written));
    }
}

void rx_code_string_escape(rx_code_string *string, uint32_t code_point, rx_span written) {
    start_piece(string, written, false);
    rx_buffer_add_code_point(&string->text, code_point);
}

void rx_code_string_append(rx_code_string *string, const rx_value *other) {
    rx_code_piece whole = {0, {other->offset, other->offset + other->length}, true};
    piece_table table = other->style == RX_STYLE_PIECES
                            ? table_of(other)
                            : (piece_table){.pieces = &whole, .count = other->length > 0};
    if (!table.literals.count) {
        rx_code_string_open(string, RX_LITERAL_OTHER, whole.written);
    }
    for (size_t i = 0; i < table.literals.count; i++) {
        rx_literal literal = table.literals.items[i];
        literal.decoded_start += (uint32_t)string->text.length;
        RX_PUSH(string->arena, string->literals, literal);
    }
    for (size_t i = 0; i < table.count; i++) {
        rx_code_piece piece = table.pieces[i];
        piece.decoded_start += (uint32_t)string->text.length;
        RX_PUSH(string->arena, string->pieces, piece);
    }
    rx_buffer_add(&string->text, rx_value_text(other));
}

const rx_value *rx_code_string_finish(rx_code_string *string, size_t offset) {
    piece_table table = {string->pieces.items, string->pieces.count, string->literals,
                         string->call};
    rx_text text = rx_buffer_text(&string->text);
    char *block = rx_arena_alloc(string->arena, sizeof table + text.length + 1, 1);
    memcpy(block, &table, sizeof table);
    if (text.length) {
        memcpy(block + sizeof table, text.data, text.length);
    }
    text.data = block + sizeof table;
    rx_buffer_free(&string->text);
    return store(string->arena, rx_scalar(RX_VALUE_STRING, RX_STYLE_PIECES, offset, text));
}

const rx_value *rx_code_implied(rx_arena *arena, const char *name, rx_span written) {
    rx_code_string string = {.arena = arena};
    start_piece(&string, written, false);
    rx_buffer_add_string(&string.text, name);
    return rx_code_string_finish(&string, written.start);
}

const rx_value *rx_code_scalar(rx_arena *arena, rx_value_kind kind, rx_text source,
                               rx_span written) {
    return store(arena,
                 rx_scalar(kind, RX_STYLE_VERBATIM, written.start, rx_text_in(source, written)));
}

const rx_value *rx_made_scalar(rx_arena *arena, rx_value_kind kind, rx_text text, size_t offset) {
    return store(arena, rx_scalar(kind, RX_STYLE_VERBATIM, offset, text));
}

const rx_value *rx_code_collection(rx_arena *arena, rx_value_kind kind, size_t offset,
                                   const rx_value *const *children, size_t count) {
    rx_value_builder builder = {.arena = arena};
    rx_collection collection = rx_collection_open(&builder, kind, offset);
    for (size_t i = 0; i < count; i++) {
        rx_collection_add(&builder, &collection, *children[i]);
    }
    const rx_value *value = store(arena, rx_collection_close(&builder, &collection));
    rx_builder_finish(&builder);
    return value;
}

const rx_value *rx_code_sharing_members(rx_arena *arena, const rx_value *map) {
    rx_value copy = *map;
    copy.style = RX_STYLE_GAINS_MEMBERS;
    return store(arena, copy);
}

rx_literals rx_code_literals(const rx_value *string) {
    return table_of(string).literals;
}

rx_regexp_call rx_regexp_call_of(const rx_value *string) {
    return string->style == RX_STYLE_PIECES ? table_of(string).call : (rx_regexp_call){0};
}

/* The bytes that spell the decoded byte at `offset`. */
static rx_span locate_byte(piece_table table, uint32_t offset) {
    size_t low = 0;
    size_t high = table.count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        *(table.pieces[middle].decoded_start <= offset ? &low : &high) = middle;
    }
    rx_code_piece piece = table.pieces[low];
    uint32_t start = piece.written.start + (offset - piece.decoded_start);
    return piece.is_verbatim ? (rx_span){start, start + 1} : piece.written;
}

rx_span rx_code_locate(const rx_value *scalar, rx_span decoded) {
    uint32_t length = scalar->length;
    uint32_t start = decoded.start < length ? decoded.start : length;
    uint32_t end = decoded.end < start ? start : decoded.end < length ? decoded.end : length;
    if (scalar->style == RX_STYLE_VERBATIM || !length) {
        return (rx_span){scalar->offset + start, scalar->offset + end};
    }
    piece_table table = table_of(scalar);
    rx_span first = locate_byte(table, start < length ? start : length - 1);
    if (start == end) {
        uint32_t place = start < length ? first.start : first.end;
        return (rx_span){place, place};
    }
    /* The parts of a joined string may lie in any order. */
    rx_span last = locate_byte(table, end - 1);
    return last.end > first.start ? (rx_span){first.start, last.end} : first;
}
