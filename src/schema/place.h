/* A schema object as the walk of keyword_support.c meets it, and the results that it gives there.
 */
#ifndef RX_SCHEMA_PLACE_H
#define RX_SCHEMA_PLACE_H

#include "schema/inspection.h"
#include "schema/keyword_list.h"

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

/* The flags of `visits`. RX_WALKED has the role of the place added to it. */
enum { RX_UNREAD_SCHEMA, RX_UNREAD_GROUP, RX_WALKED };
/* What is known of a schema object, for rx_support_ignores. */
enum { RX_MET, RX_READS_PATTERN, RX_READS_KEY_PATTERNS };

void rx_mark_patterns(rx_walk *walk, const rx_schema *schema, unsigned flag);
/* For what the backend passes over: all of `schema`, or what one keyword of it leads to. */
void rx_mark_unread(rx_walk *walk, const rx_schema *schema, unsigned depth);
void rx_mark_unread_under(rx_walk *walk, const rx_schema *schema, rx_keyword keyword,
                          unsigned depth);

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
