/* Tells the client of each whole constraint, before the patterns in it. */
#ifndef RX_EXTRACT_ANNOUNCE_H
#define RX_EXTRACT_ANNOUNCE_H

#include "extract/negation.h"

/* The constraint that is being read. The caller fills what is particular to it. */
typedef struct rx_open_constraint {
    rx_constraint constraint;
    bool is_doubtful; /* it may be other data, so it is announced only once a pattern turns up */

    /* Private. */
    bool is_announced;
    struct rx_open_constraint *outer;
    rx_buffer pointer;
} rx_open_constraint;

/* Completes `open` with the current pointer and field, and with what `owner` says, which may be
 * NULL. Patterns belong to it until it is closed. */
void rx_open(rx_reading *reading, rx_open_constraint *open, const rx_entry *owner);
void rx_close(rx_reading *reading, rx_open_constraint *open);
/* The constraint that is open, which is announced by now. */
const rx_constraint *rx_current_constraint(rx_reading *reading);
/* For one that holds no pattern. */
void rx_announce(rx_reading *reading, rx_constraint_kind kind, const rx_value *value);

/* For one that is built at run time. Under a legacy field it is announced, as that field may be
 * ignored whatever it holds; elsewhere it is only counted. */
void rx_announce_runtime(rx_reading *reading, rx_constraint_kind kind, const rx_value *value);

/* In code, a constant is read where it is written, before any field names it. This silent run of
 * `pass` finds those that only legacy fields name, which are then announced with the first. */
void rx_survey_fields(rx_reading *reading, rx_file_pass *pass);

/* The field of a keyword argument. */
rx_request_field rx_field_named(rx_text name, rx_span span);
/* The field that the scalar `key` of the document being read spells. */
rx_request_field rx_field_of(const rx_reading *reading, const rx_value *key);
/* Whether the field is one that some servers no longer read. */
bool rx_is_legacy_field(rx_request_field field);

#endif
