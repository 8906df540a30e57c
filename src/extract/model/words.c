#include "extract/model/words.h"

#include <pthread.h>

#include "base/memory.h"

enum { FILES_PER_PART = 64, FEWEST_SLOTS = 4096, POSTINGS_PER_BUCKET = 8 };

/* One word in one file. */
typedef struct {
    uint32_t hash, file;
} posting;

/* The distinct words of some files that follow one another. */
typedef struct {
    uint32_t *hashes;
    size_t count, capacity;
    size_t ends[FILES_PER_PART];
} part;

typedef struct {
    pthread_mutex_t lock; /* over the counts of parts */
    pthread_cond_t is_done;
    size_t count, taken, done;
    part *parts;
} gathering;

typedef struct rx_word_table {
    uint32_t *starts; /* by bucket, and one more */
    size_t mask;
    posting *postings; /* in a bucket, the last file comes first */
} word_table;

/* The words of the file being read. A slot of another file is free. */
typedef struct {
    part *into;
    size_t start;  /* of its hashes */
    uint32_t file; /* counting from 1 */
    posting *slots;
    size_t mask;
} word_set;

static bool is_word_byte(unsigned char byte) {
    /* `$`, the digits, the letters, `_`, and all beyond ASCII. */
    static const char kinds[] = "                                "
                                "    x           xxxxxxxxxx      "
                                " xxxxxxxxxxxxxxxxxxxxxxxxxx    x"
                                " xxxxxxxxxxxxxxxxxxxxxxxxxx     "
                                "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx"
                                "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx"
                                "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx"
                                "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx";
    return kinds[byte] != ' ';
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

/* Returns whether it is new. */
static bool put_word(word_set *set, uint32_t hash) {
    size_t at = hash & set->mask;
    for (; set->slots[at].file == set->file; at = (at + 1) & set->mask) {
        if (set->slots[at].hash == hash) {
            return false;
        }
    }
    set->slots[at] = (posting){hash, set->file};
    return true;
}

static void add_word(word_set *set, uint32_t hash) {
    part *into = set->into;
    if (!put_word(set, hash)) {
        return;
    }
    if (into->count == into->capacity) {
        into->capacity = into->capacity * 2 + FEWEST_SLOTS;
        into->hashes = rx_realloc(into->hashes, into->capacity, sizeof *into->hashes);
    }
    into->hashes[into->count++] = hash;
    if (into->count - set->start > set->mask / 2) {
        rx_free(set->slots);
        set->mask = set->mask * 2 + 1;
        set->slots = rx_calloc(set->mask + 1, sizeof *set->slots);
        for (size_t i = set->start; i < into->count; i++) {
            put_word(set, into->hashes[i]);
        }
    }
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

static void add_words(word_set *set, rx_text text) {
    size_t at = 0;
    size_t import_end = 0;
    for (rx_text word; (word = rx_next_word(text, &at)).length;) {
        if (rx_is_digit((unsigned char)*word.data)) {
            continue;
        }
        uint32_t hash = rx_text_hash(word);
        add_word(set, hash);
        if (at <= import_end) {
            add_word(set, hash + RX_WORD_IMPORTED);
        } else if ((*word.data == 'i' || *word.data == '_') &&
                   RX_TEXT_IS_ANY(word, "import", "import_module", "__import__")) {
            import_end = statement_end(text, at);
            if (rx_byte_at(text, rx_text_skip(text, at, " ")) == '*') {
                add_word(set, rx_text_hash(rx_text_of("*")) + RX_WORD_IMPORTED);
            }
        }
        if (word.data > text.data && word.data[-1] == '.' && rx_byte_at(text, at) != '(') {
            add_word(set, hash + RX_WORD_ATTRIBUTE);
        }
    }
}

static void read_part(rx_code_base *base, rx_paths paths, size_t first, part *into) {
    word_set set = {.into = into,
                    .slots = rx_calloc(FEWEST_SLOTS, sizeof *set.slots),
                    .mask = FEWEST_SLOTS - 1};
    for (size_t i = 0; i < FILES_PER_PART; i++) {
        rx_arena scratch = {0};
        rx_code_file code = first + i < paths.count
                                ? rx_code_base_peek(base, &scratch, paths.items[first + i])
                                : (rx_code_file){0};
        set.start = into->count;
        set.file++;
        if (code.file) {
            add_words(&set, code.text);
        }
        into->ends[i] = into->count;
        rx_arena_free(&scratch);
    }
    rx_free(set.slots);
}

static void *start_gathering(rx_code_base *base, rx_arena *arena) {
    gathering *all = RX_NEW(arena, gathering);
    *all = (gathering){.lock = PTHREAD_MUTEX_INITIALIZER, .is_done = PTHREAD_COND_INITIALIZER};
    all->count = (rx_code_base_paths(base).count + FILES_PER_PART - 1) / FILES_PER_PART;
    all->parts = RX_NEW_ARRAY(arena, part, all->count);
    return all;
}

static gathering *gathering_of(rx_code_base *base) {
    return rx_project_fact(base, "words of each file", start_gathering);
}

/* Sorts the words by counting. */
static void *make_table(rx_code_base *base, rx_arena *arena) {
    const gathering *all = gathering_of(base);
    size_t count = 0;
    for (size_t i = 0; i < all->count; i++) {
        count += all->parts[i].count;
    }
    word_table *table = RX_NEW(arena, word_table);
    while (table->mask < count / POSTINGS_PER_BUCKET) {
        table->mask = table->mask * 2 + 1;
    }
    uint32_t *starts = table->starts = RX_NEW_ARRAY(arena, uint32_t, table->mask + 2);
    table->postings = RX_NEW_ARRAY(arena, posting, count);
    for (size_t i = 0; i < all->count; i++) {
        for (size_t j = 0; j < all->parts[i].count; j++) {
            starts[all->parts[i].hashes[j] & table->mask]++;
        }
    }
    for (size_t i = 0; i <= table->mask; i++) {
        starts[i + 1] += starts[i];
    }
    for (uint32_t file = 0; file < all->count * FILES_PER_PART; file++) {
        const part *from = &all->parts[file / FILES_PER_PART];
        size_t within = file % FILES_PER_PART;
        for (size_t j = within ? from->ends[within - 1] : 0; j < from->ends[within]; j++) {
            uint32_t hash = from->hashes[j];
            table->postings[--starts[hash & table->mask]] = (posting){hash, file};
        }
        if (within == FILES_PER_PART - 1) {
            rx_free(from->hashes);
        }
    }
    return table;
}

/* Whoever reads the last part makes the table. */
static const word_table *read_parts(rx_code_base *base, bool waits) {
    rx_paths paths = rx_code_base_paths(base);
    gathering *all = gathering_of(base);
    pthread_mutex_lock(&all->lock);
    while (all->taken < all->count) {
        size_t next = all->taken++;
        pthread_mutex_unlock(&all->lock);
        read_part(base, paths, next * FILES_PER_PART, &all->parts[next]);
        pthread_mutex_lock(&all->lock);
        if (++all->done == all->count) {
            waits = true;
            pthread_cond_broadcast(&all->is_done);
        }
    }
    while (waits && all->done < all->count) {
        pthread_cond_wait(&all->is_done, &all->lock);
    }
    pthread_mutex_unlock(&all->lock);
    return waits ? rx_project_fact(base, "files of each word", make_table) : NULL;
}

void rx_index_words(rx_code_base *base) {
    base->words = base->words ? base->words : read_parts(base, true);
}

void rx_help_index_words(rx_code_base *base) {
    read_parts(base, false);
}

static rx_paths files_with(rx_code_base *base, rx_arena *arena, uint32_t hash) {
    rx_index_words(base);
    const word_table *table = base->words;
    rx_paths paths = rx_code_base_paths(base);
    rx_paths found = {0};
    const uint32_t *start = &table->starts[hash & table->mask];
    for (uint32_t at = start[0]; at < start[1]; at++) {
        if (table->postings[at].hash == hash) {
            RX_PUSH(arena, found, paths.items[table->postings[at].file]);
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
