/* What the rules of adapt share. Private to this directory.
 *
 * A rule gets a schema object that a target finds fault with, and changes it in place. It returns
 * whether it did, and then has recorded that. An exact rule leaves the valid documents as they
 * are, and one that narrows makes none valid. */
#ifndef RX_ADAPT_RULES_H
#define RX_ADAPT_RULES_H

#include "adapt/adaptation.h"
#include "document/number.h"
#include "schema/inspection.h"

typedef RX_VECTOR(rx_tree *) rx_trees;

/* Keeps each text once, as a large schema has many faults and few wordings. Set the first. */
typedef struct {
    rx_arena *arena;
    rx_text_map known;
} rx_words;

/* What the attempts so far have learnt. */
typedef struct {
    rx_arena arena;
    rx_words words;
    rx_text_map left_alone; /* by the pointer of each keyword that was dropped, the reason */
    rx_text_map around;     /* the pointers of the values that hold those */
    rx_text_map faulty;     /* see adapt.c */
} rx_lessons;

/* A keyword of the input that is no longer held. */
typedef struct {
    const rx_input_part *keyword;
    const rx_input_part *schema, *root; /* of its constraint */
    const rx_dialect *source;
    const char *reason;
    bool is_removed;    /* or else it stands, in some form, and is not enforced */
    bool is_not_strict; /* as in rx_unenforced */
} rx_dropped;

/* A round goes on to the next stage only if the one before has changed nothing. The last three
 * narrow to the form that a service wants, which has to wait until all that can be merged is. */
typedef enum {
    RX_STAGE_REWRITE,
    RX_STAGE_DROP,
    RX_STAGE_TYPES,
    RX_STAGE_OBJECTS,
    RX_STAGE_SIZE
} rx_stage;

typedef struct {
    rx_arena *arena;
    const rx_adapt_options *options;
    rx_tree_maker maker;
    size_t input_values;
    rx_adaptation *result;
    RX_VECTOR(rx_dropped) dropped;
    rx_words words;
    rx_text_map told;
    /* Pointers of keywords: those that became their cases, and those whose rewrite ended in a drop.
     */
    rx_text_map spelled_out;
    rx_lessons *lessons;
    bool has_late_drops; /* after a rewrite that may have counted on what they took */

    /* Of the constraint at hand. */
    rx_tree *schema, *root;
    rx_draft_number draft;
    rx_inspection *inspection; /* by its source, on the values that were last judged */
    size_t depth;
    rx_stage stage;
    bool kept_inner_schemas;   /* the last repair did, so their faults still hold */
    const char *fault_message; /* of the fault at hand */
} rx_adapter;

/* One finding on a schema object. */
typedef struct {
    rx_tree *schema;
    rx_text keyword; /* may be empty */
    rx_text key;     /* of patternProperties, if the finding is on that pattern; else NULL data */
    const rx_rule *rule;
    const char *message;
    const char *if_left;       /* the message if the fault stays; NULL if it is the same */
    bool is_not_strict;        /* a hosted service accepts the schema, and enforces none of it */
    bool only_loses;           /* all that the target emits there is valid */
    const rx_item *item;       /* of the pattern that it is about or stands beside; may be NULL */
    const rx_dialect *service; /* the hosted one that refuses the schema for this; else NULL */
    size_t number;             /* among the faults of one schema, the lowest is repaired first */
} rx_schema_fault;

/* faults.c: the node under `root` that is tied to `value`; NULL if there is none. */
rx_tree *rx_node_for(rx_tree *root, const rx_value *value);

/* records.c */
/* A copy with a NUL after it, which is the same one for equal texts. */
rx_text rx_keep_words(rx_words *words, rx_text text);
/* The subject is the value of a keyword, or a schema. */
void rx_record(rx_adapter *a, const rx_tree *subject, rx_edit_effect relation, const char *format,
               ...) RX_PRINTF(4, 5);
/* Says that nothing holds the output to `subject` any more. `key` is the keyword that has it, or
 * empty if the schemas within it stay. */
void rx_record_drop(rx_adapter *a, const char *key, rx_tree *subject, const char *reason);
/* For a change that leaves `subject` in another form, and so some work to the application. `change`
 * may be NULL for the words of a drop. */
void rx_record_check(rx_adapter *a, const rx_tree *subject, rx_edit_effect relation,
                     const char *change, const char *reason);
/* NULL unless an earlier attempt has dropped it. */
const char *rx_why_left_alone(const rx_adapter *a, const rx_tree *subject);
/* For a fault that stays. */
void rx_record_left(rx_adapter *a, const rx_tree *subject, const rx_schema_fault *fault);
/* Gives the result its relation, and what is unenforced, each with a witness. */
void rx_finish_records(rx_adapter *a);

/* keywords.c: a schema's keywords, as its draft has them. */
/* RX_KW_NONE unless the key constrains. */
rx_keyword rx_constraint_named(const rx_adapter *a, rx_text key);
rx_tree *rx_keyword_of(const rx_adapter *a, const rx_tree *schema, rx_keyword keyword);
bool rx_has_keyword(const rx_adapter *a, const rx_tree *schema, const rx_keyword *keywords);
#define RX_HAS_KEYWORD(a, schema, ...)                                                             \
    rx_has_keyword(a, schema, (const rx_keyword[]){__VA_ARGS__, RX_KW_NONE})
/* Such a keyword depends on its siblings, and on the schemas that they apply in place. */
bool rx_has_unevaluated(const rx_adapter *a, const rx_tree *schema);
/* Whether `node`, which may be NULL, is the map that holds the definitions of the root. */
bool rx_is_root_definitions(const rx_adapter *a, const rx_tree *node);
size_t rx_count_constraints(const rx_adapter *a, const rx_tree *schema);
/* NULL counts as that. */
bool rx_takes_anything(const rx_adapter *a, const rx_tree *schema);
/* By `type` alone. */
rx_types rx_types_of(const rx_tree *schema);
rx_types rx_type_of_tree(const rx_tree *instance);
/* `types` is not empty, and has integers if it has fractions. */
rx_tree *rx_new_type(rx_adapter *a, rx_types types);
/* Its `enum`, or a new list of its `const`; NULL if it has neither. */
rx_tree *rx_listed_values(rx_adapter *a, const rx_tree *schema);
bool rx_number_in(const rx_tree *node, rx_number *number);
size_t rx_count_in(const rx_tree *node, size_t fallback);
/* Whether it has `additionalProperties: false`, and no pattern for other names. */
bool rx_is_closed(const rx_tree *schema);
/* As it was last judged; NULL if it has been made or changed since. */
const rx_schema *rx_judged_schema(const rx_adapter *a, const rx_tree *schema);
/* Calls `visit` on the subschemas of one keyword, or of all, and not on those within them. */
typedef void rx_visit_schema(void *context, rx_tree *schema);
void rx_visit_keyword(rx_tree_member member, rx_visit_schema *visit, void *context);
void rx_visit_inner_schemas(const rx_tree *schema, rx_visit_schema *visit, void *context);
/* NULL unless `schema` is a branch of its allOf, anyOf or oneOf. */
rx_tree *rx_schema_around(const rx_tree *schema);
bool rx_may_grow(const rx_adapter *a);
size_t rx_count_hosted_targets(const rx_adapter *a);

/* references.c */
/* Gives each reference its target, and makes all lead to the root or to its definitions, where no
 * rule moves them. Returns whether that changed the text. */
bool rx_settle_references(rx_adapter *a);
bool rx_inline_reference(rx_adapter *a, rx_tree *schema, bool may_narrow);
/* The same, where a recursion ends in any value of its type. That widens. */
bool rx_inline_loosely(rx_adapter *a, rx_tree *schema);
/* Leads the references to the whole schema to a copy of it, so that it can change alone. */
void rx_detach_root(rx_adapter *a);
/* Puts false in the place of each reference to `definition`, which is false, and removes it. */
bool rx_remove_false_definition(rx_adapter *a, const rx_tree *definition);
/* Rewrites the whole schema in the notation of the newest draft. */
bool rx_lift_draft(rx_adapter *a);

/* last_level.c: rewrites `unrolled`, which is to replace `reference`, for a hosted service. Returns
 * false, and has recorded nothing, if it is then of no use. */
bool rx_end_without_false(rx_adapter *a, const rx_tree *reference, rx_tree *unrolled);

/* conjoin.c. Each result is new, and exact. What cannot be merged is left in an allOf. */
/* Without `$ref` and `allOf` at its top. */
rx_tree *rx_flattened(rx_adapter *a, const rx_tree *schema);
/* Either may be NULL for any value. The annotations of the first win. */
rx_tree *rx_conjoin(rx_adapter *a, const rx_tree *first, const rx_tree *second);
/* Numbered and named groups, and flags, mean something else within a longer pattern. */
bool rx_can_be_nested(rx_text pattern);
/* Flat schemas without anyOf, of which none is false. Returns false if there are too many. */
bool rx_alternatives_of(rx_adapter *a, const rx_tree *schema, rx_trees *alternatives);

/* simplify.c: takes out what cannot matter, and makes it false if it plainly is. */
void rx_simplify(rx_adapter *a, rx_tree *schema);

/* members.c: what a flat schema asks of the member `name`. NULL if that is not known. */
rx_tree *rx_schema_of_member(rx_adapter *a, const rx_tree *schema, rx_text name);
/* Merges `properties` and its kin from `second` into `first`. False, with no change, if it cannot.
 */
bool rx_merge_members(rx_adapter *a, rx_tree *first, const rx_tree *second);

/* subtract.c: appends schemas whose values all meet `kept` and not `removed`. Returns whether they
 * have all such values. */
bool rx_subtract(rx_adapter *a, const rx_tree *kept, const rx_tree *removed, rx_trees *pieces);

/* The rules. With `may_narrow` they narrow where they have no exact form. */
/* combinators.c */
/* A copy of only the keywords that constrain. */
rx_tree *rx_constraints_of(rx_adapter *a, const rx_tree *schema);
/* Puts the keywords of `other` where the first constraint stands. Annotations stay. */
void rx_replace_constraints(rx_adapter *a, rx_tree *schema, const rx_tree *other);
bool rx_merge_in_place(rx_adapter *a, rx_tree *schema);
bool rx_push_into_branches(rx_adapter *a, rx_tree *schema);
bool rx_rewrite_one_of(rx_adapter *a, rx_tree *schema, bool may_narrow);
bool rx_spell_out(rx_adapter *a, rx_tree *schema, rx_keyword keyword, bool may_narrow);
/* types.c */
/* Those that its keywords speak of. */
rx_types rx_evident_types(const rx_adapter *a, const rx_tree *schema);
/* Makes it an anyOf with a branch for each of its types, and records nothing. */
void rx_split_by_type(rx_adapter *a, rx_tree *schema);
bool rx_filter_listed_values(rx_adapter *a, rx_tree *schema);
bool rx_rewrite_types(rx_adapter *a, rx_tree *schema, bool may_narrow);
/* strings.c. The checker is the one that found the fault. */
bool rx_rewrite_string(rx_adapter *a, rx_checker *checker, const rx_schema_fault *fault,
                       bool may_narrow);
bool rx_rewrite_pattern(rx_adapter *a, rx_checker *checker, const rx_schema_fault *fault,
                        bool may_narrow);
/* counts.c. The tree lives in `arena`; NULL if the source refuses the pattern. */
const rx_node *rx_parse_as_source(rx_adapter *a, rx_arena *arena, rx_text pattern);
/* A pattern for some of the values of `pattern`, all of these lengths; NULL data if none is found.
 */
rx_text rx_pattern_within(rx_adapter *a, rx_text pattern, rx_width lengths);
/* formats.c: a pattern whose texts all have the format; a later choice has fewer. NULL if there is
 * none. */
const char *rx_pattern_for_format(rx_text format, size_t choice, bool *is_exact);
/* numbers.c */
bool rx_rewrite_number(rx_adapter *a, const rx_schema_fault *fault, bool may_narrow);
/* arrays.c */
bool rx_rewrite_array(rx_adapter *a, const rx_schema_fault *fault, bool may_narrow);
/* objects.c */
/* These three record nothing. The first fails if the schema of a member is not known, and the
 * second returns whether the name is new. */
bool rx_close_object(rx_adapter *a, rx_tree *schema);
bool rx_require_member(rx_adapter *a, rx_tree *schema, rx_text name);
/* The schema of an object with just these members. */
rx_tree *rx_new_record(rx_adapter *a, rx_tree *members);
bool rx_rewrite_object(rx_adapter *a, const rx_schema_fault *fault, bool may_narrow);
/* For the member of `holder` that can have no value. */
bool rx_remove_false_member(rx_adapter *a, rx_tree *holder, bool may_narrow);
/* drop.c: widens. Returns false if there is nothing that it could take out. */
bool rx_drop(rx_adapter *a, const rx_schema_fault *fault);
/* For the schema at hand once it is false: keeps only the annotations and the type of `before`. */
void rx_drop_whole(rx_adapter *a, const rx_tree *before);
/* Drops what an earlier attempt had to, before any rule can count on it. Returns whether it did. */
bool rx_drop_left_alone(rx_adapter *a, rx_trees within);

/* repair.c: tries the rules on one fault, in order. Returns the schema that it changed, or NULL. */
rx_tree *rx_repair(rx_adapter *a, rx_checker *checker, const rx_schema_fault *fault);

#endif
