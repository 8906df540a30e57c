/* What the exports of Zod 3 and Zod 4 share while they draft one schema. */
#ifndef RX_EXTRACT_JAVASCRIPT_ZOD_WRITER_H
#define RX_EXTRACT_JAVASCRIPT_ZOD_WRITER_H

#include "extract/javascript/zod_type.h"
#include "extract/reader.h"

/* How a library has a type exported. Zeroed, it is as toJSONSchema and zodToJsonSchema do it. */
typedef struct {
    /* Zod 4. */
    bool is_input, is_draft_7;
    bool takes_input_of_transforms; /* also where it is not `is_input` */
    bool allows_unrepresentable;
    bool closes_objects; /* those that say nothing of other keys */
    /* Zod 3. */
    bool inlines_reused, drops_empty_options, takes_input_of_pipes;
    rx_text definition; /* under which the root is put; may be empty */
    /* Both. */
    bool is_strict; /* as OpenAI's helpers have it: all fields are required */
    enum {
        RX_CLOSES_NONE,
        RX_CLOSES_PROPERTIES, /* the root, and the objects that are properties of a closed one */
        RX_CLOSES_REQUIRED,   /* in Zod 4 only those that are required, and those in arrays too */
    } overrides;
    bool falls_back; /* for what is beyond that, to a converter that drops most keywords */
} rx_zod_options;

typedef struct {
    rx_js_evaluator *e;
    rx_arena *arena;
    rx_reading *reading;
    rx_zod_options options;
    size_t depth, steps;
    bool is_past_limit;
    bool is_beyond_strict;            /* OpenAI's helpers refuse a part of it */
    bool needs_input;                 /* a transform has no schema for its output */
    RX_VECTOR(rx_code_place) regexes; /* the arguments that have given the schema a pattern */
} rx_zod_writer;

typedef enum { RX_NO, RX_YES, RX_MAYBE } rx_answer;

/* After true, lower `depth` again. */
bool rx_zod_enter(rx_zod_writer *w);

/* These place all that they make at `place`. */
rx_draft *rx_zod_map(rx_zod_writer *w, rx_code_place place);
rx_draft *rx_zod_typed(rx_zod_writer *w, const char *type, rx_code_place place);
void rx_zod_set(rx_zod_writer *w, rx_draft *schema, const char *key, rx_draft *value,
                rx_code_place place);
/* {key: value} */
rx_draft *rx_zod_keyword(rx_zod_writer *w, const char *key, rx_draft *value, rx_code_place place);
/* `second` may be NULL. */
rx_draft *rx_zod_pair(rx_zod_writer *w, rx_draft *first, rx_draft *second, rx_code_place place);
/* {anyOf: [schema, {type: "null"}]} */
rx_draft *rx_zod_or_null(rx_zod_writer *w, rx_draft *schema, rx_code_place place);

/* Appends a string or a number that the list does not have yet. */
void rx_zod_add_new(rx_zod_writer *w, rx_draft *list, rx_text_map *seen, rx_draft *value);
/* "string", "number", "boolean" or "null". */
const char *rx_zod_type_name(const rx_draft *scalar);
/* These change a schema of the caller's own, unless it is unknown. */
void rx_zod_add_meta(rx_zod_writer *w, rx_draft *schema, const rx_zod *type);
void rx_zod_add_default(rx_zod_writer *w, rx_draft *schema, const rx_zod *type);

/* An object without its fields, to which rx_zod_add_field adds them. */
rx_draft *rx_zod_start_object(rx_zod_writer *w, const rx_zod *object);
/* An optional field that OpenAI's helpers refuse stays optional, so that this can be reported. */
void rx_zod_add_field(rx_zod_writer *w, rx_draft *object, rx_draft *key, rx_draft *schema,
                      rx_answer is_optional, bool is_beyond_strict);
void rx_zod_finish_object(rx_draft *object);
/* Sets `is_beyond_strict` for a type that is. */
void rx_zod_note_strictness(rx_zod_writer *w, const rx_zod *type);
/* Whether null is one of its values, by its wrappers. */
bool rx_zod_is_nullable(const rx_zod *type);

/* zod_keywords.c: the schemas of types with checks. */
rx_draft *rx_zod_string_schema(rx_zod_writer *w, const rx_zod *type);
rx_draft *rx_zod_number_schema(rx_zod_writer *w, const rx_zod *type);
void rx_zod_add_item_counts(rx_zod_writer *w, rx_draft *schema, const rx_zod *type);

#endif
