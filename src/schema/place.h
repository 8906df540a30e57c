/* A schema object as the walk of a survey meets it, and the results that it gives there. */
#ifndef RX_SCHEMA_PLACE_H
#define RX_SCHEMA_PLACE_H

#include "schema/inspection.h"

typedef struct rx_place {
    const rx_value *schema;
    /* Its pointer is that of `parent`, then `keyword`, then `key` or `index` if that holds several.
     * Without a parent it is `start`. */
    const struct rx_place *parent;
    const rx_value *keyword, *key;
    size_t index; /* from 1; 0 for none */
    rx_text start;
    bool starts_at_root;

    const struct rx_place *caller; /* the place that the walk came from, also by a reference */
    unsigned depth, references;
    bool is_in_place; /* it describes the same instance as `caller` */
    bool is_required; /* every valid document has such an instance */
    bool is_key;      /* it describes the name of a member */
    bool only_parsed; /* the backend checks it, and then drops it */
} rx_place;

typedef struct {
    rx_inspection inspection;
    rx_arena *arena; /* of the survey */
    rx_schema_survey survey;
    rx_table visits, reported;
} rx_walk;

/* Each adds a result, unless there is one like it. `key` may be NULL. Words are copied. */
void rx_note_enforced(rx_walk *walk, const rx_place *place, const rx_value *key);
rx_keyword_result *rx_note_refusal(rx_walk *walk, const rx_place *place, const rx_value *key,
                                   const char *reason);
void rx_note_ignored(rx_walk *walk, const rx_place *place, const rx_value *key,
                     const rx_treatment *treatment, rx_harm harm);
/* For a case with a fault other than a refusal. */
void rx_note_fault(rx_walk *walk, const rx_place *place, const rx_value *key,
                   const rx_keyword_case *step);
/* For a reference that the backend does not follow, or follows only so far. */
void rx_note_reference(rx_walk *walk, const rx_place *place, const char *effect, const char *reason,
                       rx_severity severity);

#endif
