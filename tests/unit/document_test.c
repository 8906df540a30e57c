#include <string.h>

#include "base/buffer.h"
#include "base/limits.h"
#include "base/memory.h"
#include "document/document.h"
#include "unit/unit.h"

typedef rx_documents reader(rx_arena *, rx_text);

/* Strings appear between angle brackets, other scalars after the initial of their kind. */
static void dump(rx_buffer *out, const rx_value *value) {
    static const char *const openers[] = {"~", "b:", "n:", "<", "[", "{"};
    static const char *const closers[] = {"", "", "", ">", "]", "}"};
    rx_buffer_add_string(out, openers[rx_value_kind_of(value)]);
    rx_buffer_add(out, rx_value_is(value, RX_VALUE_NULL) ? rx_text_of("") : rx_value_text(value));
    for (size_t i = 0; i < rx_value_count(value); i++) {
        rx_buffer_add_string(out, i ? " " : "");
        if (rx_value_is(value, RX_VALUE_MAP)) {
            rx_buffer_add(out, rx_value_text(rx_value_key_at(value, i)));
            rx_buffer_add_byte(out, '=');
        }
        dump(out, rx_value_at(value, i));
    }
    rx_buffer_add_string(out, closers[rx_value_kind_of(value)]);
}

static void check_tree(reader *read, const char *text, const char *expected) {
    rx_documents documents = read(test_arena, rx_text_of(text));
    CHECK(!documents.error, "%s: %s", text, documents.error ? documents.error : "");
    rx_buffer out = {0};
    for (size_t i = 0; i < documents.roots.count; i++) {
        rx_buffer_add_string(&out, i ? " " : "");
        dump(&out, documents.roots.items[i]);
    }
    CHECK_TEXT(rx_buffer_finish(&out, test_arena), expected);
}

static void check_error(reader *read, const char *text, size_t offset, const char *cause) {
    rx_documents documents = read(test_arena, rx_text_of(text));
    const char *error = documents.error ? documents.error : "no error";
    CHECK(strstr(error, cause) && documents.error_offset == offset, "%.40s: %s at %zu", text, error,
          documents.error_offset);
}

static const char *repeated(const char *piece, size_t count) {
    rx_buffer text = {0};
    for (size_t i = 0; i < count; i++) {
        rx_buffer_add_string(&text, piece);
    }
    return rx_buffer_finish(&text, test_arena).data;
}

RX_TEST(json_is_read_into_a_tree) {
    check_tree(rx_read_json, "{\"a\": [1, -0.5e+3, true, null], \"\": {}}",
               "{a=[n:1 n:-0.5e+3 b:true ~] ={}}");
    check_tree(rx_read_json, "\"\\\"\\\\\\/\\b\\f\\n\\r\\t\"", "<\"\\/\b\f\n\r\t>");
    check_tree(rx_read_json, "\"\\u00e9\\uD83D\\ude00\"", "<é😀>");
    check_tree(rx_read_json, " \r\n", "");
}

RX_TEST(json_keeps_lone_surrogates_and_nul) {
    check_tree(rx_read_json, "\"[\\ud800-\\udbff]\"", "<[\xED\xA0\x80-\xED\xAF\xBF]>");
    rx_documents documents = rx_read_json(test_arena, rx_text_of("\"a\\u0000b\""));
    CU_ASSERT(rx_text_equal(rx_value_text(documents.roots.items[0]), (rx_text){"a\0b", 3}));
}

RX_TEST(json_may_be_written_loosely) {
    check_tree(rx_read_json, "// a\r{/* b */\"k\"/**/: [1,], // c\n}//", "{k=[n:1]}");
    check_tree(rx_read_json, "{}\n[]\n\"//\"", "{} [] <//>");
    check_tree(rx_read_json, "[NaN, -Infinity]", "[n:NaN n:-Infinity]");
}

RX_TEST(json_errors_have_a_place_and_a_cause) {
    check_error(rx_read_json, "{\"a\" 1}", 5, "expected ':'");
    check_error(rx_read_json, "[1 2]", 3, "expected ',' or ']'");
    check_error(rx_read_json, "[1,,]", 3, "expected a value");
    check_error(rx_read_json, "{a: 1}", 1, "double quotes");
    check_error(rx_read_json, "['a']", 1, "double quotes");
    check_error(rx_read_json, "[\"\\d\"]", 2, "double the backslash");
    check_error(rx_read_json, "\"\\u12\"", 1, "four hexadecimal");
    check_error(rx_read_json, "[\"a\n\"]", 1, "not closed");
    check_error(rx_read_json, "\"a\tb\"", 2, "\\u0009");
    check_error(rx_read_json, "[01]", 1, "leading zero");
    check_error(rx_read_json, "[1.]", 3, "a digit");
    check_error(rx_read_json, "[/* ]", 1, "never closed");
    check_error(rx_read_json, "{\"a\": [", 7, "the text ends");
}

RX_TEST(documents_before_an_error_are_kept) {
    CU_ASSERT_EQUAL(rx_read_json(test_arena, rx_text_of("{}\n{}\n{")).roots.count, 2);
    CU_ASSERT_EQUAL(rx_read_yaml(test_arena, rx_text_of("a: 1\n---\nb: [")).roots.count, 1);
}

RX_TEST(nesting_is_limited) {
    reader *const readers[] = {rx_read_json, rx_read_yaml};
    const char *deepest = rx_format(test_arena, "%s%s", repeated("[", RX_MAX_DOCUMENT_DEPTH),
                                    repeated("]", RX_MAX_DOCUMENT_DEPTH));
    for (size_t i = 0; i < RX_COUNT(readers); i++) {
        check_tree(readers[i], deepest, deepest);
        check_error(readers[i], rx_format(test_arena, "[%s]", deepest), RX_MAX_DOCUMENT_DEPTH,
                    "limit");
    }
}

RX_TEST(long_lists_keep_their_order) {
    static const size_t sizes[] = {255, 256, 257, 512, 1000};
    for (size_t i = 0; i < RX_COUNT(sizes); i++) {
        rx_buffer text = {0};
        rx_buffer expected = {0};
        for (size_t item = 0; item < sizes[i]; item++) {
            rx_buffer_format(&text, "%s[%zu]", item ? "," : "", item);
            rx_buffer_format(&expected, "%s[n:%zu]", item ? " " : "", item);
        }
        check_tree(rx_read_json, rx_format(test_arena, "[%s]", text.data),
                   rx_format(test_arena, "[%s]", expected.data));
        rx_buffer_free(&text);
        rx_buffer_free(&expected);
    }
}

RX_TEST(the_last_of_repeated_keys_is_found) {
    const rx_value *map = rx_read_json(test_arena, rx_text_of("{\"a\":1,\"a\":2}")).roots.items[0];
    CHECK_TEXT(rx_value_text(rx_value_get(map, "a")), "2");
    CU_ASSERT_PTR_NULL(rx_value_get(map, "b"));
    CU_ASSERT_PTR_NULL(rx_value_get(rx_value_get(map, "a"), "a"));
}

RX_TEST(yaml_scalars_follow_the_core_schema) {
    check_tree(rx_read_yaml, "[~, Null, True, no, 1, -.5, 1e3, 0x1F, .inf, 1.2.3, '1', !!str 1, e]",
               "[~ ~ b:True <no> n:1 n:-.5 n:1e3 n:0x1F n:.inf <1.2.3> <1> <1> <e>]");
    check_tree(rx_read_yaml, "a:\nb: ''\n---\n- c\n", "{a=~ b=<>} [<c>]");
    check_tree(rx_read_yaml, "# nothing\n", "");
}

RX_TEST(yaml_scalars_are_decoded_in_every_style) {
    static const char *const cases[][2] = {
        {"a\n  b\n\n  c", "a b\nc"},
        {"'''''-''\\'", "''-'\\"},
        {"'a\r\n  '", "a "},
        {"\"\\x41\\u00e9\\U0001F600\\_\\/\"", "Aé😀\xC2\xA0/"},
        {"\"a\\ \n  b\"", "a  b"},
        {"\"a \\\n  b\"", "a b"},
        {"|\n  a\n   b\n\n", "a\n b\n"},
        {"|- # comment\r\n  a\r\n  b\r\n", "a\nb"},
        {"|+\n  a\n\n", "a\n\n"},
        {"|2\n    a\n  b\n", "  a\nb\n"},
        {"|\n", ""},
        {">\n  a\n  b\n\n  c\n", "a b\nc\n"},
        {">-\n  a\n\n   b\n  c\n", "a\n\n b\nc"},
    };
    for (size_t i = 0; i < RX_COUNT(cases); i++) {
        check_tree(rx_read_yaml, rx_format(test_arena, "k: %s", cases[i][0]),
                   rx_format(test_arena, "{k=<%s>}", cases[i][1]));
    }
}

RX_TEST(yaml_aliases_and_merge_keys_are_resolved) {
    check_tree(rx_read_yaml, "[&a [1], *a, &a x, *a]", "[[n:1] [n:1] <x> <x>]");
    check_tree(rx_read_yaml, "- &a {x: 1, y: 1}\n- &b {y: 2, z: 2}\n- {<<: [*a, *b], x: 3}",
               "[{x=n:1 y=n:1} {y=n:2 z=n:2} {y=n:1 z=n:2 x=n:3}]");
    check_tree(rx_read_yaml, "'<<': 1", "{<<=n:1}");
}

RX_TEST(yaml_errors_have_a_place_and_a_cause) {
    check_error(rx_read_yaml, "a: *b", 3, "no anchor");
    check_error(rx_read_yaml, "&a x\n---\n*a", 9, "no anchor");
    check_error(rx_read_yaml, "&a [*a]", 4, "its own anchor");
    check_error(rx_read_yaml, "<<: 1", 0, "takes a map");
    check_error(rx_read_yaml, "a: \"\\d\"", 4, "invalid YAML");
    check_error(rx_read_yaml, "pattern: \"\\d\"", 10, "single quotes");
    check_error(rx_read_yaml, "pattern: [a-z]+", 14, "single quotes");
    check_error(rx_read_yaml, "a:\xC2\xA0z\nb: 1", 0, "no-break space");
    check_error(rx_read_yaml, repeated("a", RX_MAX_YAML_LINE_BYTES + 1), 0, "limit");
}

static const char *error_of_chain(const char *first, const char *link, size_t links) {
    const char *text = rx_format(test_arena, "%s%s", first, repeated(link, links));
    const char *error = rx_read_yaml(test_arena, rx_text_of(text)).error;
    return error ? error : "";
}

RX_TEST(yaml_aliases_cannot_evade_the_limits) {
    const char *doubling = "- &b [*a, *a]\n- &a [*b, *b]\n";
    CHECK_TEXT(rx_text_of(error_of_chain("- &a x\n", doubling, 100)), "");
    CU_ASSERT_PTR_NOT_NULL(strstr(error_of_chain("- &a x\n", doubling, 256), "levels deep"));
    const char *wide = rx_format(test_arena, "- &a {%s}\n", repeated("k: 1, ", 1000));
    CU_ASSERT_PTR_NOT_NULL(
        strstr(error_of_chain(wide, "- <<: *a\n", RX_MAX_MERGED_MEMBERS / 1000 + 1), "merge keys"));
}

RX_TEST(a_span_is_found_through_escapes_and_folds) {
    static const struct {
        reader *read;
        const char *text;
        rx_span decoded;
        uint32_t start;
        const char *spelling;
    } cases[] = {
        {rx_read_json, "[\"^\\\\d+\"]", {1, 3}, 3, "\\\\d"},
        {rx_read_json, "[\"\\u00e9|\"]", {2, 3}, 8, "|"},
        {rx_read_json, "[\"a\\ud83d\\ude00\"]", {1, 5}, 3, "\\ud83d\\ude00"},
        {rx_read_json, "[\"\\ud800-\"]", {3, 4}, 8, "-"},
        {rx_read_json, "[\"\\n\"]", {1, 1}, 4, ""},
        {rx_read_json, "[\"\"]", {0, 0}, 2, ""},
        {rx_read_yaml, "- a\n  b|c", {3, 4}, 7, "|"},
        {rx_read_yaml, "- ab  # c", {2, 2}, 4, ""},
        {rx_read_yaml, "- 'a''|'", {1, 3}, 4, "''|"},
        {rx_read_yaml, "- \"\\x41\\\n  |\"", {1, 2}, 11, "|"},
        {rx_read_yaml, "- &x |\r\n  a\r\n   |\r\n", {3, 4}, 16, "|"},
        {rx_read_yaml, "- >-\n  a\n  |\n", {0, 0}, 7, ""},
        {rx_read_yaml, "- >-\n  a\n  |\n", {2, 3}, 11, "|"},
    };
    for (size_t i = 0; i < RX_COUNT(cases); i++) {
        rx_text text = rx_text_of(cases[i].text);
        const rx_value *scalar = rx_value_at(cases[i].read(test_arena, text).roots.items[0], 0);
        rx_span found = rx_value_locate(scalar, text, cases[i].decoded);
        CHECK(found.start == cases[i].start, "%s: starts at %u", cases[i].text, found.start);
        CHECK_TEXT(rx_text_slice(text, found.start, found.end), cases[i].spelling);
    }
}

RX_TEST(landmarks_change_no_place) {
    static const char *const cases[][3] = {
        {"- \"", "a\\\"\\u00e9 é\\\n  b  c\n\n ", "\""},
        {"- '", "a'' é\r\n  b", "'"},
        {"- ", "a b\n\n  é", ""},
        {"- |+\n", "  a b\n\n    c\r\n", "\n\n"},
        {"- >2\n", "   a\n  b c\n  d\n\n  e\n", ""},
        {"- \"", "\\n", "\""},
    };
    for (size_t i = 0; i < RX_COUNT(cases); i++) {
        rx_text text = rx_text_of(
            rx_format(test_arena, "%s%s%s", cases[i][0], repeated(cases[i][1], 130), cases[i][2]));
        const rx_value *plain = rx_value_at(rx_read_yaml(test_arena, text).roots.items[0], 0);
        const rx_value *marked = rx_value_with_landmarks(test_arena, plain, text);
        size_t differences = 0;
        for (uint32_t at = 0; at <= rx_value_text(plain).length + 1; at++) {
            for (uint32_t end = at; end <= at + 2; end++) {
                rx_span a = rx_value_locate(plain, text, (rx_span){at, end});
                rx_span b = rx_value_locate(marked, text, (rx_span){at, end});
                differences += a.start != b.start || a.end != b.end;
            }
        }
        CHECK(marked != plain && rx_value_is(marked, RX_VALUE_STRING) && !differences, "%zu", i);
    }
}
