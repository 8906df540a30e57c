#include "grammar/schema_texts.h"

#include "base/memory.h"
#include "document/document.h"
#include "document/value_writer.h"
#include "schema/example_document.h"

#define JSON_BLANKS " \t\r\n"

enum { BYTES_PER_PART = 4 };

static rx_set openers_of(rx_arena *arena, rx_types types) {
    static const struct {
        rx_types type;
        const char *characters;
    } openers[] = {{RX_TYPE_NULL, "n"},
                   {RX_TYPE_BOOLEAN, "tf"},
                   {RX_TYPE_STRING, "\""},
                   {RX_TYPE_ARRAY, "["},
                   {RX_TYPE_OBJECT, "{"}};
    rx_set set = {0};
    for (size_t i = 0; i < RX_COUNT(openers); i++) {
        if (types & openers[i].type) {
            set =
                rx_set_union(arena, set, rx_set_of_text(arena, rx_text_of(openers[i].characters)));
        }
    }
    return set;
}

static void describe(rx_shared_terms *shared, const rx_value *schema, rx_schema_outline *outline) {
    rx_arena *arena = &shared->pool.arena;
    rx_arena scratch = {0};
    rx_schema_query query = {.schema = schema, .root = schema};
    rx_inspection in = rx_open_inspection(&scratch, &scratch, &query, shared->target);
    rx_types types = rx_types_emitted_for(rx_inspection_begin(&in, 0), in.schema);
    outline->openers = openers_of(arena, types);
    outline->may_be_number = types & RX_TYPE_NUMBER;
    outline->may_be_fraction = types & RX_TYPE_FRACTION;
    outline->is_collection = !(types & ~(RX_TYPE_ARRAY | RX_TYPE_OBJECT));
    in.is_at_root = true;
    const rx_value *sample = rx_sample_of(rx_inspection_begin(&in, 0), in.schema);
    if (sample) {
        outline->sample = rx_text_copy(
            arena, rx_write_instance(rx_inspection_begin(&in, 0), sample, (rx_change){0}));
    }
    rx_close_inspection(&in);
    rx_arena_free(&scratch);
}

const rx_schema_outline *rx_outline_schema(rx_shared_terms *shared, const rx_value *schema) {
    rx_arena *arena = &shared->pool.arena;
    rx_buffer json = {0};
    rx_json_value(&json, schema, RX_MAX_GRAMMAR_BYTES);
    rx_schema_outline *outline = rx_text_map_get(&shared->samples, rx_buffer_text(&json));
    if (!outline) {
        outline = RX_NEW(arena, rx_schema_outline);
        outline->written = rx_text_copy(arena, rx_buffer_text(&json));
        describe(shared, schema, outline);
        rx_text_map_put(arena, &shared->samples, outline->written, outline);
    }
    rx_buffer_free(&json);
    return outline;
}

static size_t digits_end(rx_text text, size_t at, const char *marks, const char *signs) {
    if (!rx_byte_is_among(rx_byte_at(text, at), marks)) {
        return at;
    }
    size_t first = at + 1 + rx_byte_is_among(rx_byte_at(text, at + 1), signs);
    size_t end = rx_text_skip(text, first, RX_DIGITS);
    return end > first ? end : at;
}

size_t rx_json_token_end(rx_text text, size_t at) {
    char first = text.data[at];
    if (first == '"') {
        for (at++; at < text.length && text.data[at] != '"';) {
            at += text.data[at] == '\\' ? 2 : 1;
        }
        return at < text.length ? at + 1 : text.length;
    }
    if (rx_byte_is_among(first, "-" RX_DIGITS)) {
        size_t whole = rx_text_skip(text, at + 1, RX_DIGITS);
        return digits_end(text, digits_end(text, whole, ".", ""), "eE", "+-");
    }
    for (const char *const *word = RX_NAMES("true", "false", "null"); *word; word++) {
        if (rx_text_starts_with(rx_text_slice(text, at, text.length), *word)) {
            return at + strlen(*word);
        }
    }
    return rx_byte_is_among(first, JSON_BLANKS) ? rx_text_skip(text, at, JSON_BLANKS) : at + 1;
}

static size_t value_end(rx_text text, size_t at) {
    size_t depth = 0;
    do {
        depth += rx_byte_is_among(text.data[at], "{[");
        depth -= rx_byte_is_among(text.data[at], "}]");
        at = rx_json_token_end(text, at);
    } while (depth && at < text.length);
    return at;
}

static rx_answer is_document(rx_inspection *in, rx_text json, bool as_meant) {
    rx_documents documents = rx_read_strict_json(in->arena, json);
    if (documents.error) {
        return documents.is_past_limit ? RX_UNSURE : RX_NO;
    }
    rx_inspection_begin(in, json.length / BYTES_PER_PART);
    in->is_at_root = true;
    in->heeds_order = in->heeds_spelling = !as_meant;
    return (as_meant ? rx_is_valid : rx_is_emitted)(in, in->schema, documents.roots.items[0]);
}

rx_texts rx_documents_within(rx_shared_terms *shared, const rx_value *schema, rx_text text,
                             bool as_meant, bool *is_unsure) {
    rx_arena scratch = {0};
    rx_schema_query query = {.schema = schema, .root = schema, .source = shared->source};
    rx_inspection in = rx_open_inspection(&scratch, &scratch, &query, shared->target);
    rx_texts found = {0};
    for (size_t at = 0; at < text.length && shared->steps; at++) {
        if (!rx_byte_is_among(text.data[at], "{[\"tfn-" RX_DIGITS)) {
            continue;
        }
        /* Without a lexer, a number may also end early. */
        bool is_number = rx_byte_is_among(text.data[at], "-" RX_DIGITS);
        size_t end = value_end(text, at);
        do {
            rx_text json = rx_text_slice(text, at, end);
            rx_answer answer =
                rx_spend_steps(shared, json.length) ? is_document(&in, json, as_meant) : RX_NO;
            *is_unsure |= answer == RX_UNSURE;
            if (answer == RX_YES) {
                RX_PUSH(&shared->pool.arena, found, json);
            }
        } while (is_number && --end > at);
    }
    rx_close_inspection(&in);
    rx_arena_free(&scratch);
    return found;
}
