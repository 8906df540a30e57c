/* The source files of a project, for following names from one to another. Whoever owns it supplies
 * the I/O. A file is loaded when it is first asked for, and kept. */
#ifndef RX_EXTRACT_MODEL_CODE_BASE_H
#define RX_EXTRACT_MODEL_CODE_BASE_H

#include "base/text_map.h"
#include "document/source_file.h"

typedef struct rx_code_base rx_code_base;
typedef struct rx_project_facts rx_project_facts;
typedef RX_VECTOR(const char *) rx_paths;

typedef struct rx_code_file {
    rx_code_base *base;
    const char *path; /* absolute */
    const rx_source_file *file;
    rx_text text;    /* the program, at the offsets that it has in `file` */
    bool allows_jsx; /* for rx_js_tokenize */
    rx_arena *arena; /* lasts as long as it does */

    /* Set by the reader of its language. */
    void *parsed;
    void (*release)(void *parsed); /* may be NULL */
    const rx_span *comments;
    size_t comment_count;
} rx_code_file;

/* Set the first six, or none for a file that stands alone. Only one thread may use it at a time.
 * What a reader finds must not depend on which files were asked for before. */
struct rx_code_base {
    const char *root;        /* absolute */
    rx_project_facts *facts; /* which the bases of one project share, on any threads */
    void *context;
    /* Sets `file` and `text`, in `arena`, for the `path` of `into`. False if it cannot be read. */
    bool (*load)(void *context, rx_arena *arena, rx_code_file *into);
    /* Lists the source files under `root`, without tests. False if there are too many. */
    bool (*list)(void *context, rx_arena *arena, rx_paths *paths);
    /* The installed or pinned version of a Python package, as seen from `path`; may give NULL. */
    const char *(*python_version)(void *context, const char *path, const char *package);

    bool has_changing_files; /* the caller edits them, and wants their first texts */
    bool follows_uses;       /* some target asks how other files send a model; see uses.h */

    rx_arena arena;
    rx_text_map memo; /* for what the readers of the languages learn; see rx_memo_key */

    size_t heap_bytes; /* that the readers hold for kept files, outside `arena` */

    /* Set by rx_code_base_start_reading. */
    rx_code_file *current; /* the file being read, which wins over the one on disk; may be NULL */
    const rx_code_file *kept_current; /* what is kept for its path; may be NULL */
    bool is_current_edited;           /* that has another text */
    size_t reading_count;

    /* Private. */
    rx_text_map files;
    RX_VECTOR(rx_code_file *) loaded;
    const struct rx_word_table *words;
};

/* `code` is NULL when that ends. */
void rx_code_base_start_reading(rx_code_base *base, rx_code_file *code);
/* NULL if there is no such file. It may be any text file, such as a package.json. */
rx_code_file *rx_code_file_at(rx_code_base *base, const char *path);
/* Keeps a copy of `given` in place of the file on disk, unless that has been loaded already.
 * Returns NULL if what was loaded has another text. */
rx_code_file *rx_code_base_keep(rx_code_base *base, const rx_code_file *given);
/* Reads the file into `arena`, unless it is kept already. Its `file` is NULL on failure. */
rx_code_file rx_code_base_peek(rx_code_base *base, rx_arena *arena, const char *path);

rx_project_facts *rx_project_facts_new(void);
void rx_project_facts_free(rx_project_facts *facts);
/* What `find` makes in the arena that it is given, once for the project and `name`. It must not
 * be NULL, nor point into the base. Other threads wait meanwhile. */
void *rx_project_fact(rx_code_base *base, const char *name,
                      void *(*find)(rx_code_base *base, rx_arena *arena));

/* Empty if the project is past the limit. */
rx_paths rx_code_base_paths(rx_code_base *base);
bool rx_code_base_lists(rx_code_base *base, const char *path);

/* The directory of an absolute path, without a final slash, so empty for the root. */
rx_text rx_directory_of(rx_text path);
/* Whether the absolute `directory` is the project's root or lies within it. */
bool rx_is_in_code_base(const rx_code_base *base, rx_text directory);

/* A key of `memo`, in `arena`. Each use has a `kind` of its own. */
rx_text rx_memo_key(rx_arena *arena, const char *kind, rx_text name);

/* About the bytes that it holds. */
size_t rx_code_base_size(const rx_code_base *base);
void rx_code_base_free(rx_code_base *base);

#endif
