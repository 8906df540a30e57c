#include "extract/model/words.h"

enum { BUCKETS_PER_FILE = 128, FEWEST_BUCKETS = 4096, PAGE_POSTINGS = 4096, BITS_PER_WORD = 64 };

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
    /* A bit for each byte: `$` and the digits, the letters and `_`, and all beyond ASCII. */
    static const uint64_t bits[] = {0x03FF001000000000U, 0x07FFFFFE87FFFFFEU, UINT64_MAX,
                                    UINT64_MAX};
    return bits[byte / BITS_PER_WORD] >> byte % BITS_PER_WORD & 1U;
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

/* It ends with its line, unless a parenthesis or a backslash carries it on. */
static size_t statement_end(rx_text text, size_t at) {
    size_t end = rx_text_skip_to(text, at, "(\n");
    while (end < text.length && text.data[end] == '\n' &&
           rx_byte_is_among(text.data[end - 1 - (text.data[end - 1] == '\r')], "\\")) {
        end = rx_text_skip_to(text, end + 1, "(\n");
    }
    bool in_comment = false;
    for (bool is_open = rx_byte_at(text, end) == '('; is_open && ++end < text.length;) {
        in_comment = text.data[end] == '#' || (in_comment && text.data[end] != '\n');
        is_open = in_comment || text.data[end] != ')';
    }
    return end;
}

static void add_words(rx_arena *arena, word_table *table, rx_text text, uint32_t file) {
    uint32_t before_file = table->count;
    size_t at = 0;
    size_t import_end = 0;
    for (rx_text word; (word = rx_next_word(text, &at)).length;) {
        if (rx_is_digit((unsigned char)*word.data)) {
            continue;
        }
        uint32_t hash = rx_text_hash(word);
        add_word(arena, table, hash, file, before_file);
        if (at <= import_end) {
            add_word(arena, table, hash + RX_WORD_IMPORTED, file, before_file);
        } else if ((*word.data == 'i' || *word.data == '_') &&
                   RX_TEXT_IS_ANY(word, "import", "import_module", "__import__")) {
            import_end = statement_end(text, at);
            if (rx_byte_at(text, rx_text_skip(text, at, " ")) == '*') {
                add_word(arena, table, rx_text_hash(rx_text_of("*")) + RX_WORD_IMPORTED, file,
                         before_file);
            }
        }
        if (word.data > text.data && word.data[-1] == '.' && rx_byte_at(text, at) != '(') {
            add_word(arena, table, hash + RX_WORD_ATTRIBUTE, file, before_file);
        }
    }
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
        if (code.file) {
            add_words(&base->arena, table, code.text, i);
        }
        rx_arena_free(&scratch);
    }
    return table;
}

static rx_paths files_with(rx_code_base *base, rx_arena *arena, uint32_t hash) {
    const word_table *table = base->words = base->words ? base->words : read_words(base);
    rx_paths found = {0};
    for (uint32_t at = table->latest[hash & table->mask]; at; at = posting_at(table, at)->older) {
        if (posting_at(table, at)->hash == hash) {
            RX_PUSH(arena, found, base->paths.items[posting_at(table, at)->file]);
        }
    }
    return found;
}

rx_paths rx_files_with_word(rx_code_base *base, rx_arena *arena, rx_text word) {
    return files_with(base, arena, rx_text_hash(word));
}

rx_paths rx_files_with_use(rx_code_base *base, rx_arena *arena, rx_text word, rx_word_use use) {
    return files_with(base, arena, rx_text_hash(word) + use);
}
