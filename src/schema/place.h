/* A schema object as the walk of keyword_support.c meets it, and the results that it gives there.
 */
#ifndef RX_SCHEMA_PLACE_H
#define RX_SCHEMA_PLACE_H

#include "schema/inspection.h"

/* Where the walk found one schema object or several. */
typedef struct {
    /* The pointer is that of `parent` and then `keyword`. Without a parent it is that of `group`.
     */
    const struct rx_place *parent;
    rx_keyword keyword;
    rx_schema_group group;
    const rx_schema_group
        *kept; /* in the support, with its whole pointer, once a result needs it */
} rx_origin;

typedef struct rx_place {
    const rx_schema *schema;
    rx_origin *origin;
    size_t index; /* within its group */

    const struct rx_place *caller; /* the place that the walk came from, also by a reference */
    unsigned depth, references;
    bool is_in_place; /* it describes the same instance as `caller` */
    bool is_required; /* every valid document has such an instance */
    bool is_key;      /* it describes the name of a member */
    bool only_parsed; /* the backend checks it, and then drops it */
} rx_place;

typedef struct {
    rx_inspection inspection;
    rx_arena *arena; /* of the support */
    rx_keyword_support support;
    rx_marks visits, reported;
    rx_arena pattern_arena;
    rx_text_map patterns; /* what the backend has made of the latest ones */
} rx_walk;

/* Tells apart the results for one key, as a flag for rx_marks. */
unsigned rx_result_flag(const rx_keyword_result *result);

/* Each adds a result, unless there is one like it. `key` may be NULL. Words are copied. */
void rx_note_enforced(rx_walk *walk, const rx_place *place, const rx_value *key);
void rx_note_refusal(rx_walk *walk, const rx_place *place, const rx_value *key, const char *reason);
/* For a refusal that could be neither proved nor ruled out. */
void rx_note_undecided(rx_walk *walk, const rx_place *place, const rx_value *key,
                       const char *reason);
void rx_note_refused_pattern(rx_walk *walk, const rx_place *place, const rx_value *key,
                             const char *reason);
void rx_note_ignored(rx_walk *walk, const rx_place *place, rx_keyword keyword,
                     const rx_treatment *treatment, rx_impact impact);
/* For a case with a fault other than a refusal. */
void rx_note_fault(rx_walk *walk, const rx_place *place, const rx_value *key,
                   const rx_keyword_case *step);
/* For a reference that the backend does not follow as the specification does. */
void rx_note_reference(rx_walk *walk, const rx_place *place, const char *effect, const char *reason,
                       rx_severity severity);

#endif
