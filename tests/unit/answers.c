#include "unit/answers.h"

#include <dirent.h>
#include <stdlib.h>

#include "base/memory.h"
#include "document/document.h"

rx_text answer_field(const rx_value *record, const char *key) {
    const rx_value *value = rx_value_get(record, key);
    return value ? rx_value_text(value) : rx_text_of("");
}

static bool is_same_case(const rx_value *a, const rx_value *b) {
    static const char *const keys[] = {"pattern", "context", "keyword"};
    for (size_t i = 0; i < RX_COUNT(keys); i++) {
        if (!rx_text_equal(answer_field(a, keys[i]), answer_field(b, keys[i]))) {
            return false;
        }
    }
    return true;
}

/* Both lists are in the order of the corpus. */
static answers extend(answers base, answers own) {
    size_t next = 0;
    for (size_t i = 0; i < base.cases.count && next < own.cases.count; i++) {
        if (is_same_case(base.cases.items[i].record, own.cases.items[next].record)) {
            base.cases.items[i] = own.cases.items[next++];
        }
    }
    if (!base.error && next < own.cases.count) {
        return (answers){.error = "a case is not in the file that this one extends"};
    }
    base.dialect = own.dialect;
    return base;
}

answers read_answers(rx_arena *arena, const char *directory, const char *file_name) {
    answers own = {0};
    const char *path = rx_format(arena, "%s/%s", directory, file_name);
    const rx_source_file *file = rx_source_file_read(arena, path, &own.error);
    if (!file) {
        return own;
    }
    rx_documents lines = rx_read_json(arena, rx_source_file_text(file));
    if (lines.error || lines.roots.count == 0) {
        return (answers){.error = lines.error ? lines.error : "the file is empty"};
    }
    own.dialect = answer_field(lines.roots.items[0], "dialect");
    for (size_t i = 1; i < lines.roots.count; i++) {
        RX_PUSH(arena, own.cases, (answer){file, lines.roots.items[i]});
    }
    rx_text base = answer_field(lines.roots.items[0], "extends");
    if (base.length == 0) {
        return own;
    }
    const char *base_name = rx_format(arena, "%.*s.jsonl", RX_TEXT_ARGS(base));
    return extend(read_answers(arena, directory, base_name), own);
}

rx_strings files_ending(rx_arena *arena, const char *directory, const char *suffix) {
    struct dirent **entries = NULL;
    int count = scandir(directory, &entries, NULL, alphasort);
    rx_strings names = {0};
    for (int i = 0; i < count; i++) {
        const char *name = rx_format(arena, "%s", entries[i]->d_name);
        if (name[0] != '.' && rx_text_ends_with(rx_text_of(name), suffix)) {
            RX_PUSH(arena, names, name);
        }
        free(entries[i]);
    }
    free((void *)entries);
    return names;
}
