/* Reads the files in which the answers of the real engines are recorded. */
#ifndef RX_TESTS_ANSWERS_H
#define RX_TESTS_ANSWERS_H

#include "dialect/reader.h"
#include "document/source_file.h"
#include "document/value.h"

#define ANSWERS_DIRECTORY RX_SOURCE_DIR "/corpus/answers"

typedef struct {
    const rx_source_file *file;
    const rx_value *record;
} answer;

typedef struct {
    const char *error; /* NULL, or why there are no cases */
    rx_text dialect;
    RX_VECTOR(answer) cases;
} answers;

/* A file that `extends` another holds only the cases that differ; the result has them all, and
 * lives in `arena`. */
answers read_answers(rx_arena *arena, const char *directory, const char *file_name);

/* The names in `directory` that end in `suffix`, sorted. They live in `arena`. */
rx_strings files_ending(rx_arena *arena, const char *directory, const char *suffix);

/* The text of a record's member, or the empty text. */
rx_text answer_field(const rx_value *record, const char *key);

#endif
