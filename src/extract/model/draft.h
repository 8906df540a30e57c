/* A JSON value that is being put together from source code, as a library would emit it. Each part
 * knows the code that brings it about. One draft may stand in several places of another. */
#ifndef RX_EXTRACT_MODEL_DRAFT_H
#define RX_EXTRACT_MODEL_DRAFT_H

#include "extract/entry.h"
#include "extract/model/code_base.h"

typedef struct {
    rx_code_file *in;
    rx_span span;
} rx_code_place;

typedef struct rx_draft rx_draft;

typedef struct {
    rx_draft *key; /* NULL in a list. A finding on a keyword points at its place. */
    rx_draft *value;
} rx_draft_member;

struct rx_draft {
    /* RX_VALUE_UNKNOWN is for what cannot be worked out: a subschema, or the value of a keyword.
     * The model then counts as not fully judged. */
    rx_value_kind kind;
    rx_text text; /* of a scalar: a number as in JSON; for what is unknown, its code */
    rx_code_place place;
    RX_VECTOR(rx_draft_member) members;
    bool gains_members; /* a map that may have more members; that counts as unknown too */

    /* Of a string that may be a pattern; each may be NULL. */
    const rx_value *written; /* the literal at `place`; without it, the library writes the text */
    const rx_entry *reading; /* gives the source, validator, lost_flags and help_if_invalid */
};

/* A list or a map starts empty, and null as "null". `text` is borrowed. */
rx_draft *rx_draft_new(rx_arena *arena, rx_value_kind kind, rx_code_place place);
rx_draft *rx_draft_scalar(rx_arena *arena, rx_value_kind kind, rx_text text, rx_code_place place);
rx_draft *rx_draft_string(rx_arena *arena, const char *text, rx_code_place place);
rx_draft *rx_draft_boolean(rx_arena *arena, bool value, rx_code_place place);
rx_draft *rx_draft_integer(rx_arena *arena, int64_t value, rx_code_place place);
rx_draft *rx_draft_unknown(rx_arena *arena, rx_code_place place);
/* From JSON text of our own, which lasts; all of it stands at `place`. */
rx_draft *rx_draft_json(rx_arena *arena, const char *json, rx_code_place place);
/* Has members of its own, but shares their values. */
rx_draft *rx_draft_copy(rx_arena *arena, const rx_draft *draft);

void rx_draft_append(rx_arena *arena, rx_draft *list, rx_draft *item);
/* Appends a member whose key the map does not have yet. */
void rx_draft_add(rx_arena *arena, rx_draft *map, rx_draft *key, rx_draft *value);

/* These search the map, so use them for keywords, and not for thousands of properties. */

/* NULL if it is absent, or if `map` is NULL or no map. */
rx_draft *rx_draft_get(const rx_draft *map, const char *key);
/* A key that is there already keeps its position. */
void rx_draft_put(rx_arena *arena, rx_draft *map, rx_draft *key, rx_draft *value);
/* The same, with the key at the place of its value. */
void rx_draft_set(rx_arena *arena, rx_draft *map, const char *key, rx_draft *value);
/* Returns the value that it had, or NULL. */
rx_draft *rx_draft_remove(rx_draft *map, const char *key);

/* Whether `draft` is not NULL and is of `kind`; and whether it is that string. */
bool rx_draft_is(const rx_draft *draft, rx_value_kind kind);
bool rx_draft_is_text(const rx_draft *draft, const char *text);
/* False wherever either is unknown. */
bool rx_drafts_equal(const rx_draft *a, const rx_draft *b);

#endif
