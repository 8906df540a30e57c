#include <string.h>

#include "base/memory.h"
#include "document/encoding.h"
#include "document/source_file.h"
#include "unit/unit.h"

#define BYTES(literal) ((rx_text){literal, sizeof(literal) - 1})

RX_TEST(every_encoding_gives_the_same_text) {
    const rx_text files[] = {
        BYTES("{}\xF0\x9F\x98\x80"),
        BYTES("\xEF\xBB\xBF{}\xF0\x9F\x98\x80"),
        BYTES("\xFF\xFE{\0}\0\x3D\xD8\0\xDE"),
        BYTES("\xFE\xFF\0{\0}\xD8\x3D\xDE\0"),
        BYTES("{\0}\0\x3D\xD8\0\xDE"),
        BYTES("\0{\0}\xD8\x3D\xDE\0"),
        BYTES("\xFF\xFE\0\0{\0\0\0}\0\0\0\0\xF6\x01\0"),
    };
    for (size_t i = 0; i < RX_COUNT(files); i++) {
        const char *fault = NULL;
        CHECK_TEXT(rx_decode_file(test_arena, files[i], &(rx_encoding){0}, &fault), "{}😀");
        CHECK(!fault, "file %zu", i);
    }
}

RX_TEST(decoding_stops_at_what_is_not_text) {
    const struct {
        rx_text bytes;
        const char *fault;
    } cases[] = {
        {BYTES("ab\xE9z"), "0xE9"},
        {BYTES("ab\xED\xA0\x80"), "invalid UTF-8"},
        {BYTES("ab\0z"), "NUL"},
        {BYTES("a\0b\0\0\xD8z\0"), "invalid UTF-16"},
        {BYTES("a\0b\0z"), "invalid UTF-16"},
        {BYTES("a\0b\0\0\0"), "NUL"},
    };
    for (size_t i = 0; i < RX_COUNT(cases); i++) {
        const char *fault = NULL;
        CHECK_TEXT(rx_decode_file(test_arena, cases[i].bytes, &(rx_encoding){0}, &fault), "ab");
        CHECK(fault && strstr(fault, cases[i].fault), "case %zu", i);
    }
}

RX_TEST(positions_count_characters_and_every_line_ending) {
    /* Eleven bytes, so that the checkpoints fall on each of them in turn. */
    static const char block[] = "é|\r\nab\r|.\n";
    enum { BLOCK_BYTES = sizeof block - 1, BLOCKS = 600 };
    char *text = RX_NEW_ARRAY(test_arena, char, (size_t)BLOCK_BYTES *BLOCKS + 1);
    for (size_t i = 0; i < BLOCKS; i++) {
        memcpy(text + i * BLOCK_BYTES, block, BLOCK_BYTES);
    }
    const rx_source_file *file = rx_source_file_wrap(test_arena, "f", rx_text_of(text));
    for (size_t i = 0; i < BLOCKS; i++) {
        rx_position first = rx_source_file_position(file, i * BLOCK_BYTES + 2);
        rx_position second = rx_source_file_position(file, i * BLOCK_BYTES + 8);
        CHECK(first.line == i * 3 + 1 && first.column == 2, "block %zu", i);
        CHECK(second.line == i * 3 + 3 && second.column == 1, "block %zu", i);
    }
}

RX_TEST(a_directory_is_not_a_file) {
    const char *error = NULL;
    CU_ASSERT_PTR_NULL(rx_source_file_read(test_arena, ".", &error));
    CHECK_TEXT(rx_text_of(error), ".: a directory, not a file");
}
