/* What a lock file holds; rxcompat-lock(5) has its format. All of it lives in one arena. A text
 * that is absent is empty. */
#ifndef RX_PROJECT_LOCK_LOCK_H
#define RX_PROJECT_LOCK_LOCK_H

#include "base/text_map.h"
#include "document/source_file.h"
#include "regex/analysis/analyze.h"

typedef RX_VECTOR(rx_text) rx_texts;

typedef enum {
    RX_DECISION_UNREVIEWED,
    RX_DECISION_PRESERVES,
    RX_DECISION_NARROWS,
    RX_DECISION_MOVED,
} rx_decision_kind;

typedef struct {
    rx_decision_kind kind;
    rx_text reason;
} rx_decision;

/* What one target does with an entry, or with a keyword. Equal ones are shared. */
typedef struct {
    rx_text target;
    rx_text backend;        /* what an `auto` resolves to */
    rx_text keyword, value; /* a long value is cut down to a hash */
    rx_text verdict;
    rx_severity level;
    rx_texts rules; /* sorted; a space and what it is about may follow a name */
    rx_witnesses witnesses;
} rx_lock_finding;

/* The findings so far. Start with `{.arena = arena}`. */
typedef struct {
    rx_arena *arena;
    rx_text_map known;
} rx_lock_findings;

/* A finding at one place. */
typedef struct rx_lock_result {
    const rx_lock_finding *finding;
    rx_text at; /* the pointer of a keyword */
    rx_decision decision;
    rx_decision previous; /* made before the difference changed */

    /* Not in the file. */
    struct rx_lock_result *twin; /* see match.h */
    rx_text origin;          /* of a keyword in a model that was just read: its offset and file */
    bool is_inherited;       /* its decision has gone to an entry of another model */
    const rx_value *written; /* the map that it was read from; may be NULL */
} rx_lock_result;

typedef enum {
    RX_LOCKED_PATTERN,
    RX_LOCKED_EXPRESSION, /* the code that builds a pattern */
    RX_LOCKED_REQUEST,    /* the field that carries a lone pattern, or a request without any */
    RX_LOCKED_SCHEMA,
    RX_LOCKED_CHOICE,
    RX_LOCKED_JSON_OBJECT,
    RX_LOCKED_GRAMMAR,
    RX_LOCKED_STRUCTURAL_TAG,
    RX_LOCKED_ORDER, /* the backends to which an `auto` sends the requests; it has no file */
} rx_locked_kind;

/* Where source code spells the pattern of a field, which several models may have. */
typedef struct {
    const char *path; /* absolute; NULL for any other entry */
    uint32_t offset;
    const char *other_file; /* NULL, or the name of that file if it is not the model's */
    bool is_inline;         /* it stands within the definition of this very model */
    rx_text code;           /* what follows the field's keyword, such as the name of a constant */
} rx_lock_origin;

typedef struct rx_lock_entry {
    rx_locked_kind kind;
    rx_text content; /* JSON text if rx_locked_is_json */
    rx_text id, pointer, context, from;
    rx_text name;            /* of the tool or the response format that it belongs to */
    rx_texts beside;         /* of a pattern in code: its flags, and the keywords that go with it */
    rx_texts accept, reject; /* for a schema, JSON text */
    RX_VECTOR(rx_lock_result) results;

    /* Not in the file. */
    struct rx_lock_entry *twin; /* see match.h */
    bool is_edited;             /* its twin has other content, or other things beside it */
    bool is_doubtful;           /* its twin may be of another tool */
    bool is_of_tool;            /* so another name is another thing; only of what was just read */
    rx_text former_pointer;     /* private to match.c */
    const rx_value *written;    /* as in a result */
    size_t number;              /* breaks ties in sorting */
    rx_position position;
    rx_query query;        /* of a pattern that was just read */
    rx_lock_origin origin; /* likewise */
    bool is_of_model;      /* it was just worked out from source code */
    bool is_left_out; /* of a model that reaches no LLM: just read without results, or recorded and
                         kept */
    struct rx_lock_entry *donor; /* see lock_sharing.h */
} rx_lock_entry;

typedef RX_VECTOR(rx_lock_entry *) rx_lock_entries;

typedef struct {
    rx_text path; /* from the directory of the lock */
    rx_lock_entries entries;
    /* Only of what was just read: the entries of the models that reach no LLM, and once it is
     * reconciled, what the lock records of those. */
    rx_lock_entries left_out, kept;
    const rx_value *written; /* as in a result; reconciling passes it on */
    bool is_skipped;         /* by this run's walk, so its entries stay as they are */
} rx_lock_file;

typedef struct {
    rx_text id, server, backend;
    rx_text nearest; /* says which version was asked for, if it has no profile of its own */
} rx_lock_target;

/* How the lock was made, for later runs that do not say. Paths start at its directory. */
typedef struct {
    rx_texts paths, to, resolved, dialect_dirs, exclude;
    rx_text from, context, auto_policy, tokenizer, pins, config;
    rx_text tool_parser, strict_level, server_options, sdk;
    bool all_models;
} rx_lock_options;

typedef struct {
    rx_text profiles; /* the release of rxcompat that they came with */
    rx_text model, revision;
    rx_lock_options options;
    RX_VECTOR(rx_lock_target) targets;
    RX_VECTOR(rx_lock_file *) files;
    rx_lock_file order;
    const rx_value *written; /* as in a result */
} rx_lock;

/* In the order of their enums, ending with NULL. */
extern const char *const rx_decision_names[];
extern const char *const rx_locked_kind_names[];

static inline bool rx_locked_is_json(rx_locked_kind kind) {
    return kind >= RX_LOCKED_SCHEMA && kind <= RX_LOCKED_STRUCTURAL_TAG;
}

/* The one of `findings` that equals `finding`, which is copied there with its texts if it is new.
 */
const rx_lock_finding *rx_lock_keep_finding(rx_lock_findings *findings,
                                            const rx_lock_finding *finding);
/* Whether it calls for a decision. */
bool rx_lock_is_difference(const rx_lock_result *result);
/* Whether a person has written anything. */
bool rx_decision_is_made(rx_decision decision);

/* By bytes. */
int rx_lock_compare_texts(rx_text a, rx_text b);
/* Adds `text`, without copying it, to a sorted list that may have it already. */
void rx_texts_insert(rx_arena *arena, rx_texts *texts, rx_text text);
bool rx_texts_have(const rx_texts *texts, rx_text text);
bool rx_texts_equal(const rx_texts *a, const rx_texts *b);

void rx_lock_append_entries(rx_arena *arena, rx_lock_entries *entries, const rx_lock_entries *more);

/* Puts everything into the order of the file. Do it before matching. */
void rx_lock_sort(rx_lock *lock);
void rx_lock_sort_entries(rx_lock_entries *entries);
/* In a sorted lock; NULL if there is none. */
rx_lock_file *rx_lock_find_file(const rx_lock *lock, rx_text path);
const rx_lock_target *rx_lock_find_target(const rx_lock *lock, rx_text id);

#endif
