#include "extract/model/words.h"

enum { BUCKETS_PER_FILE = 128, FEWEST_BUCKETS = 4096, PAGE_POSTINGS = 4096 };

/* One word in one file. */
typedef struct {
    uint32_t hash, file;
    uint32_t older; /* in its bucket, counting from 1 */
} posting;

typedef struct rx_word_table {
    uint32_t *latest; /* by bucket */
    size_t mask;
    RX_VECTOR(posting *) pages;
    uint32_t count;
} word_table;

static bool is_word_byte(unsigned char byte) {
    unsigned char lower = byte | ' ';
    return (lower >= 'a' && lower <= 'z') || byte == '_' || rx_is_digit(byte) || byte == '$' ||
           byte > '\x7f';
}

rx_text rx_next_word(rx_text text, size_t *at) {
    const unsigned char *bytes = (const unsigned char *)text.data;
    size_t start = *at;
    while (start < text.length && !is_word_byte(bytes[start])) {
        start++;
    }
    size_t end = start;
    while (end < text.length && is_word_byte(bytes[end])) {
        end++;
    }
    *at = end;
    return (rx_text){text.data + start, end - start};
}

static posting *posting_at(const word_table *table, uint32_t number) {
    return &table->pages.items[(number - 1) / PAGE_POSTINGS][(number - 1) % PAGE_POSTINGS];
}

/* The postings of the latest file come first in a bucket. */
static void add_word(rx_arena *arena, word_table *table, uint32_t hash, uint32_t file,
                     uint32_t before_file) {
    uint32_t *latest = &table->latest[hash & table->mask];
    for (uint32_t at = *latest; at > before_file; at = posting_at(table, at)->older) {
        if (posting_at(table, at)->hash == hash) {
            return;
        }
    }
    if (table->count % PAGE_POSTINGS == 0) {
        RX_PUSH(arena, table->pages, RX_NEW_ARRAY(arena, posting, PAGE_POSTINGS));
    }
    *posting_at(table, ++table->count) = (posting){hash, file, *latest};
    *latest = table->count;
}

static word_table *read_words(rx_code_base *base) {
    rx_paths paths = rx_code_base_paths(base);
    word_table *table = RX_NEW(&base->arena, word_table);
    size_t buckets = FEWEST_BUCKETS;
    while (buckets < paths.count * BUCKETS_PER_FILE) {
        buckets *= 2;
    }
    table->latest = RX_NEW_ARRAY(&base->arena, uint32_t, buckets);
    table->mask = buckets - 1;
    for (uint32_t i = 0; i < paths.count; i++) {
        rx_arena scratch = {0};
        rx_code_file code = rx_code_base_peek(base, &scratch, paths.items[i]);
        uint32_t before_file = table->count;
        size_t at = 0;
        for (rx_text word; code.file && (word = rx_next_word(code.text, &at)).length;) {
            if (!rx_is_digit((unsigned char)*word.data)) {
                add_word(&base->arena, table, rx_text_hash(word), i, before_file);
            }
        }
        rx_arena_free(&scratch);
    }
    return table;
}

rx_paths rx_files_with_word(rx_code_base *base, rx_arena *arena, rx_text word) {
    const word_table *table = base->words = base->words ? base->words : read_words(base);
    uint32_t hash = rx_text_hash(word);
    rx_paths found = {0};
    for (uint32_t at = table->latest[hash & table->mask]; at; at = posting_at(table, at)->older) {
        if (posting_at(table, at)->hash == hash) {
            RX_PUSH(arena, found, base->paths.items[posting_at(table, at)->file]);
        }
    }
    return found;
}
