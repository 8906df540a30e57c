/* Adds the constraints and patterns that a reader finds to the input, each once. */
#ifndef RX_EXTRACT_COLLECT_H
#define RX_EXTRACT_COLLECT_H

#include "extract/reader.h"

/* The constraint that is being read. The caller fills what is particular to it. */
typedef struct rx_open_constraint {
    rx_constraint constraint;
    bool is_doubtful; /* it may be other data, so it is added only once a pattern turns up */

    /* Private. */
    const rx_constraint *kept;
    bool is_left_out; /* it is listed where a request or a tool uses it */
    bool is_listed;
    size_t pointer_length;
    struct rx_open_constraint *outer;
} rx_open_constraint;

/* Completes `open` with the current pointer and field, and with what `owner` says, which may be
 * NULL. Patterns belong to it until it is closed. */
void rx_open_constraint_at(rx_reading *reading, rx_open_constraint *open, const rx_entry *owner);
void rx_close_constraint(rx_reading *reading, rx_open_constraint *open);
/* For one that holds no pattern. */
void rx_add_constraint(rx_reading *reading, rx_constraint constraint);
/* For one that is built at run time. Under a legacy field it is added, as that field may be
 * ignored whatever it holds; elsewhere it is only counted. */
void rx_add_runtime_constraint(rx_reading *reading, rx_constraint_kind kind, const rx_value *value);
/* Counts a constraint, or a part of one, as built at run time, once for each place. */
void rx_count_runtime_value(rx_reading *reading, const rx_value *value);
/* Says that the expression at `offset` is judged as a model, so that it is not counted so. */
void rx_note_judged_value(rx_reading *reading, uint32_t offset);
/* Completes `entry` with the pattern `written`, at the current pointer, and adds it. Outside a
 * schema, it is a constraint of its own. */
void rx_add_pattern(rx_reading *reading, rx_entry entry, const rx_value *written);

/* Says that a model has this string, which is then not listed as the pattern of a lone field. */
void rx_note_part_of_model(rx_reading *reading, const rx_value *written);

/* Says that the string at `offset` in the file also stands under `not` or the like. */
void rx_note_negated(rx_reading *reading, size_t offset);
/* Call at the end: an alias or a constant may bring a pattern there from anywhere in the file. */
void rx_mark_negated_patterns(rx_reading *reading);

/* In code, a constant is read where it is written, before any field names it. This first pass
 * finds those that only legacy fields name, which are then added with the first of them, and those
 * that a request or a tool uses, which are added only there, unless a tool has unseen uses too.
 * Returns false if that has shown that there is nothing to find but models. */
bool rx_find_uses(rx_reading *reading, void (*read)(rx_reading *));

/* The field of a keyword argument. */
rx_request_field rx_field_named(rx_text name, rx_span span);
/* The field that the scalar `key` of the document being read spells. */
rx_request_field rx_field_of(const rx_reading *reading, const rx_value *key);
/* The `holder` of a field that stands in a map of this name. */
const char *rx_field_holder(rx_text parent);
/* Whether the field is one that some servers no longer read. */
bool rx_is_legacy_field(rx_request_field field);

#endif
