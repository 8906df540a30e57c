/* Which of a project's files have a word, so that only those need be parsed. The first question
 * reads all of them once. */
#ifndef RX_EXTRACT_MODEL_WORDS_H
#define RX_EXTRACT_MODEL_WORDS_H

#include "extract/model/code_base.h"

/* Those in which `word` stands as a whole name, also within a comment or a string; rarely a few
 * more. A name is made of letters, digits, `_`, `$` and whatever is not ASCII. */
rx_paths rx_files_with_word(rx_code_base *base, rx_arena *arena, rx_text word);

typedef enum {
    RX_WORD_IMPORTED = 1, /* after `import`, in its statement; the word "*" too */
    RX_WORD_ATTRIBUTE,    /* after a dot, and not called */
} rx_word_use;

/* The same for those in which it stands so. */
rx_paths rx_files_with_use(rx_code_base *base, rx_arena *arena, rx_text word, rx_word_use use);

/* Reads the files now. Threads that call it at the same time share the work. */
void rx_index_words(rx_code_base *base);
/* Takes a share of that work, and does not wait for the rest. */
void rx_help_index_words(rx_code_base *base);

/* The first name of `text` from `*at` on, which moves past it. Empty at the end. */
rx_text rx_next_word(rx_text text, size_t *at);

#endif
