/* A schema object as the walk of keyword_support.c meets it, and the results that it gives there.
 */
#ifndef RX_SCHEMA_PLACE_H
#define RX_SCHEMA_PLACE_H

#include "schema/inspection.h"
#include "schema/keyword_list.h"

#define RX_FAILS_LATE "fails once the output gets here"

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
    bool is_merged;   /* a branch of an `allOf` of which the backend keeps only the members */
} rx_place;

typedef struct {
    rx_inspection inspection;
    rx_arena *arena; /* of the support */
    rx_keyword_support support;
    rx_marks visits, reported;
    rx_arena *lasting;
    rx_arena scratch;        /* for the objects on the way to the one at hand */
    rx_inspection *before;   /* of a source that is a backend and takes the schema; may be NULL */
    rx_text_map faults_said; /* by their `once` */
    unsigned losses_warned;  /* a bit for each kind of lost_documents.c */
    uint64_t context_steps;  /* spent on trying lost values on the schemas around them */
    bool is_undecided;       /* a refusal could not be ruled out */
    bool has_loss_note, has_respelling_note;
    const rx_sources *sources;      /* of the rule that is being applied; may be NULL */
    const char *help;               /* likewise */
    bool lists_twice;               /* a keyword was listed as enforced before it got a finding */
    rx_contradiction contradiction; /* to be reported when the walk gets to its schema */
    /* Of named_rules.c. */
    bool knows_references;
    rx_marks looked_up;
    rx_text_map known_references, rule_holders;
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
/* For a grammar of its own that the backend cannot parse. */
void rx_note_unparsed(rx_walk *walk, const rx_place *place, const rx_value *key,
                      const char *reason);
/* For a refusal that could be neither proved nor ruled out. */
void rx_note_undecided(rx_walk *walk, const rx_place *place, const rx_value *key,
                       const char *reason);
void rx_note_refused_pattern(rx_walk *walk, const rx_place *place, const rx_value *key,
                             const char *reason);
/* The finding is that of the pattern itself. */
void rx_note_dropped_pattern(rx_walk *walk, const rx_place *place);
void rx_note_ignored(rx_walk *walk, const rx_place *place, rx_keyword keyword,
                     const rx_treatment *treatment, rx_impact impact);

/* A finding in its parts. */
typedef struct {
    rx_rule_id rule;
    rx_status status;
    rx_severity severity;
    const char *effect, *reason;
    const char *help; /* NULL for that of the rule */
    rx_witness_kind kind;
    const char *witness;   /* may be NULL */
    bool has_long_witness; /* which is left out */
    bool is_routine;
} rx_remark;

void rx_note_remark(rx_walk *walk, const rx_place *place, const rx_value *key, rx_remark remark);
/* Call it once the walk is over. */
void rx_drop_double_entries(rx_walk *walk);
/* For a reference that the backend does not follow as the specification does. */
void rx_note_reference(rx_walk *walk, const rx_place *place, const char *effect, const char *reason,
                       rx_severity severity);

/* Each looks at one reading of a schema object for what its file is named after. */
void rx_find_case_faults(rx_walk *walk, const rx_place *place, const rx_treatment *treatment);
void rx_find_shadowed_members(rx_walk *walk, const rx_place *place, const rx_treatment *treatment);
void rx_find_early_tuples(rx_walk *walk, const rx_place *place, const rx_treatment *treatment);
void rx_find_crossed_constants(rx_walk *walk, const rx_place *place, const rx_treatment *treatment);
void rx_find_name_faults(rx_walk *walk, const rx_place *place, const rx_treatment *treatment);
void rx_find_lost_documents(rx_walk *walk, const rx_place *place, const rx_treatment *treatment);
void rx_find_digit_range_faults(rx_walk *walk, const rx_place *place,
                                const rx_treatment *treatment);

/* service_limits.c: the limits on a whole schema, and those on one object. */
void rx_check_sums(rx_walk *walk, const rx_place *root);
void rx_check_object_limits(rx_walk *walk, const rx_place *place);

/* references.c: reports a reference that the backend does not follow as it should, and says whether
 * it follows it at all. */
bool rx_admit_reference(rx_walk *walk, const rx_place *place, const rx_value *reference,
                        rx_link link);
/* Whether the reference of `place` has to be merged with other assertions. */
bool rx_has_siblings(const rx_walk *walk, const rx_place *place);

/* named_rules.c: each of the first three gives NULL if all is well. Call the first before the walk;
 * it says why the schema is refused. */
const char *rx_look_up_references(rx_walk *walk);
const char *rx_why_any_object(const rx_walk *walk, rx_text uri);
const char *rx_why_other_rule(rx_walk *walk, const rx_place *place, rx_text uri,
                              const rx_schema *target);
/* Whether the grammar does not parse if that reference stands within what it leads to. */
bool rx_misnames_recursion(rx_walk *walk, rx_text uri);

/* The outermost place that describes the same instance. */
static inline const rx_place *rx_top_of(const rx_place *place) {
    while (place->is_in_place) {
        place = place->caller;
    }
    return place;
}

#endif
