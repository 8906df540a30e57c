/* What the readers of this directory share. */
#ifndef RX_EXTRACT_READER_H
#define RX_EXTRACT_READER_H

#include "base/buffer.h"
#include "extract/inventory.h"
#include "schema/roles.h"

/* The reading of one file. */
typedef struct rx_reading {
    const rx_inventory_client *client;
    const rx_source_file *file;
    const rx_documents *documents; /* NULL for code */
    rx_notation notation;
    bool shares_values;
    bool in_code; /* where a value of the wrong kind is the program's business, not an error */
    /* The string whose JSON is being read, and in which offsets then count; usually NULL. */
    const rx_value *enclosing;
    rx_text_map reported; /* in code, where several names may lead to one pattern */
    rx_text_map negated;  /* see negation.h */
    /* NULL, or the roles that references between the schemas of a file give them. */
    const rx_marks *outer_roles;
    const rx_value *outer_root;      /* the map of those schemas */
    size_t outer_pointer_length;     /* of the pointer to that */
    bool in_model_field;             /* so a schema is only part of that field's */
    bool is_named;                   /* the user chose this file, and no walk did */
    rx_request_field field;          /* that announces the value being read; may be zeroed */
    rx_text name;                    /* as in rx_constraint, of the value being read */
    struct rx_open_constraint *open; /* see announce.h; may be NULL */
    size_t constraint_count;
    struct rx_reading *surveyed; /* in a silent run, the reading that it prepares */
    rx_text_map announced, uses; /* in code */
    rx_text_map fragments;       /* see rx_code_note_fragment */
    rx_text_map tool_results;    /* the offsets of schemas that describe a tool's result */
    rx_text_map literal_names;   /* see rx_code_note_literal_name */
    rx_arena *arena;             /* for the maps */
    rx_buffer pointer;           /* to the value being read */
} rx_reading;

/* Each calls the client's callback, if it has one. */
void rx_tell_error(const rx_inventory_client *client, const rx_input_error *error);
void rx_tell_file(const rx_inventory_client *client, bool recognised,
                  const rx_input_error *skipped);

bool rx_is_inventory(const rx_value *root);
void rx_read_inventory(rx_reading *reading, const rx_value *root);

/* Reports the patterns of `schema`, with the id, source and examples of `owner`. */
void rx_read_schema(rx_reading *reading, const rx_value *schema, const rx_entry *owner);
/* The same for one that only its looks give away. */
void rx_read_unannounced_schema(rx_reading *reading, const rx_value *schema, const rx_entry *owner);
/* The same for the schemas `starts` within `root`, against which their references resolve. */
void rx_read_schemas(rx_reading *reading, const rx_value *root, rx_schema_starts starts,
                     const rx_entry *owner);

/* Each extends the pointer and returns what rx_reading_leave needs to undo that. */
size_t rx_reading_enter_key(rx_reading *reading, rx_text key);
size_t rx_reading_enter_index(rx_reading *reading, size_t index);
void rx_reading_leave(rx_reading *reading, size_t entered);

/* Completes `entry` with the pattern `written`, at the current pointer, and hands it over. Outside
 * a schema, it is a constraint of its own. */
void rx_reading_emit(rx_reading *reading, rx_entry entry, const rx_value *written);
void rx_reading_error(rx_reading *reading, size_t offset, const char *format, ...) RX_PRINTF(3, 4);
/* Whether `value`, which belongs to the key `name`, is of `kind`; if not, reports that. */
bool rx_reading_expect(rx_reading *reading, const char *name, const rx_value *value,
                       rx_value_kind kind);
/* Reports that `name` is no `what`, and suggests one of `known`, which ends with NULL. */
void rx_reading_unknown(rx_reading *reading, const char *what, const rx_value *name,
                        const char *const *known);
/* Whether each key of `map` is one of `known`, and is given once; if not, reports that. */
bool rx_reading_check_keys(rx_reading *reading, const rx_value *map, const char *const *known);

#endif
