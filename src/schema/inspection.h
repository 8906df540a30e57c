/* What the files that check one schema on one backend share. */
#ifndef RX_SCHEMA_INSPECTION_H
#define RX_SCHEMA_INSPECTION_H

#include "base/table.h"
#include "dialect/keyword_rules.h"
#include "regex/analysis/model.h"
#include "result/finding.h"
#include "schema/graph.h"
#include "schema/text_lengths.h"
#include "schema/vocabulary.h"

typedef struct {
    rx_arena *arena; /* for instances, models and the like */
    const rx_schema_query *query;
    const rx_dialect *target;
    const rx_keyword_rules *rules;
    rx_schema_graph *graph;
    const rx_schema *schema; /* that of the query */
    /* The keywords beside `$ref` count in every draft, as for a backend that merges them. */
    bool merges_siblings;
    bool knows_formats; /* texts are held to the `sure` pattern of a format too */
    bool is_at_root;    /* the instance at hand is the whole document */
    /* How an instance is written counts too: the order of its members, and then its numbers. */
    bool heeds_order, heeds_spelling;
    bool
        may_be_merged; /* with other schemas for the instance at hand, which may change its order */

    rx_pool pool; /* once `has_pool` */
    bool has_pool;
    rx_text_map models, samples, treatments, texts;
    /* What is left for the question at hand. Once it is spent, every answer is "unsure". */
    uint64_t steps;
    unsigned depth;
    bool is_cut_off; /* a limit was met in the question at hand */

    rx_table types; /* of types.c */
    unsigned type_depth;
} rx_inspection;

/* Reads a schema as `target` does, which may be its source. `query` must outlive it. Unless that
 * has a graph, one is made in `lasting`. */
rx_inspection rx_open_inspection(rx_arena *arena, rx_arena *lasting, const rx_schema_query *query,
                                 const rx_dialect *target);
void rx_close_inspection(rx_inspection *inspection);
/* Frees its arena and its pool, with all that it has returned. It can then be used again. */
void rx_inspection_forget(rx_inspection *inspection);
/* Starts a question, with steps to spare for each of `parts` that it has to go through. */
rx_inspection *rx_inspection_begin(rx_inspection *inspection, size_t parts);
/* Counts a step; false if none is left. */
bool rx_inspection_step(rx_inspection *inspection);
/* Counts a step that recurses. If true, the caller must decrement `depth` when done. */
bool rx_inspection_enter(rx_inspection *inspection);
/* What `dialect` makes of a pattern. It lives in the pool. */
const rx_model *rx_inspect_pattern(rx_inspection *inspection, const rx_dialect *dialect,
                                   rx_context context, rx_text pattern);
/* The values that `dialect`, which may be NULL, lets through; NULL if that is not known. */
const rx_term *rx_pattern_values(rx_inspection *inspection, const rx_dialect *dialect,
                                 rx_text pattern);

/* A text of `within` and not of `without`, with one of those lengths. One that is too long to show
 * may have NULL data. Each question is answered once. */
rx_evidence rx_find_text(rx_inspection *inspection, const rx_term *within, const rx_term *without,
                         rx_width lengths, rx_repertoire repertoire, uint32_t steps);

/* The texts that match a pattern of a profile or of vocabulary.h; NULL if that is not known. */
const rx_term *rx_own_pattern(rx_inspection *inspection, const char *pattern);
/* The same for an anchored one whose texts hold no line feed, however a dialect reads `$`. */
const rx_term *rx_own_line(rx_inspection *inspection, const char *pattern);

/* Whether `keyword` is an assertion that means something in `schema`, by its draft. */
bool rx_keyword_counts(const rx_inspection *inspection, const rx_schema *schema,
                       rx_keyword keyword);
/* How many keys of `schema` the backend has to merge. Those that it does not know count too. */
size_t rx_count_merged(const rx_inspection *inspection, const rx_schema *schema);

/* Where the backend takes the `$ref` of `schema` to lead; nowhere if it cannot follow it. */
rx_link rx_backend_link(const rx_inspection *inspection, const rx_schema *schema);
/* The same for a backend that starts every reference at the root. */
rx_link rx_backend_link_to(const rx_inspection *inspection, rx_text uri);

/* treatment.c: how the backend reads one schema object. */
typedef struct {
    const rx_keyword_case *step;
    const rx_value *key; /* that its condition found; may be NULL */
} rx_case_hit;

/* The object as read for one type, or for no type at all. */
typedef struct {
    rx_types types;
    RX_VECTOR(rx_case_hit) hits;
    bool closed;
    bool whole_tuple, plain_numbers, repeats_names; /* as one of its cases says */
} rx_treatment;

typedef RX_VECTOR(rx_treatment) rx_treatments;

/* At least one, in `arena`. `type` is NULL, or stands in for a missing one. */
rx_treatments rx_treat(const rx_inspection *inspection, rx_arena *arena, const rx_schema *schema,
                       const char *type);
/* The same without a stand-in, in the arena of the inspection. */
rx_treatments rx_treatments_of(rx_inspection *inspection, const rx_schema *schema);
rx_enforcement rx_enforcement_of(const rx_treatment *treatment, rx_keyword keyword);
/* The value of a keyword that is at least partly enforced; NULL if there is none. */
const rx_value *rx_enforced_value(const rx_treatment *treatment, const rx_schema *schema,
                                  rx_keyword keyword);
/* The profile's own words for why the keyword is not wholly enforced; may be NULL. */
const char *rx_reason_for(const rx_treatment *treatment, rx_keyword keyword);

/* The items that it describes one by one, and whether it describes any others. */
size_t rx_tuple_length(const rx_treatment *treatment, const rx_schema *schema);
bool rx_has_further_items(const rx_treatment *treatment, const rx_schema *schema);

/* The lowest of its cases. */
uint32_t rx_max_decimals(const rx_inspection *inspection, const rx_treatment *treatment);
uint32_t rx_max_items(const rx_treatment *treatment);

/* types.c */

/* The types of what the backend emits under `treatment`. */
rx_types rx_emitted_types(rx_inspection *inspection, const rx_schema *schema,
                          const rx_treatment *treatment);

/* The same under any treatment. */
rx_types rx_types_emitted_for(rx_inspection *inspection, const rx_schema *schema);

/* Going by `type`, `const` and `enum` alone. Each set holds the next. */
typedef struct {
    rx_types possible;
    rx_types certain; /* some value passes */
    rx_types open;    /* every value passes */
} rx_allowed_types;

rx_allowed_types rx_types_allowed_by(rx_inspection *inspection, const rx_schema *schema);

/* validate.c */
typedef enum { RX_NO, RX_UNSURE, RX_YES } rx_answer;

/* Whether `instance` is valid under `schema`, and under just one keyword of it. */
rx_answer rx_is_valid(rx_inspection *inspection, const rx_schema *schema, const rx_value *instance);
rx_answer rx_meets_keyword(rx_inspection *inspection, const rx_schema *schema, rx_keyword keyword,
                           const rx_value *instance);
/* Whether that keyword of `schema` is about what other subschemas leave unevaluated. */
bool rx_depends_on_evaluation(const rx_schema *schema, rx_keyword keyword);
/* Whether the backend can emit it, if need be in another order and spelling. */
rx_answer rx_is_emitted(rx_inspection *inspection, const rx_schema *schema,
                        const rx_value *instance);
rx_answer rx_is_emitted_under(rx_inspection *inspection, const rx_schema *schema,
                              const rx_treatment *treatment, const rx_value *instance);
/* emission_limits.c: what a treatment cannot emit, whatever its keywords allow. */
rx_answer rx_is_within_limits(rx_inspection *inspection, const rx_schema *schema,
                              const rx_treatment *treatment, const rx_value *instance);
/* Whether `schema`, when `keyword` leads to it, gives only an empty object or array. */
bool rx_is_only_empty(rx_inspection *inspection, const rx_schema *schema, rx_keyword keyword);
/* shadowed_members.c: the other schemas under which the backend emits a declared member. */
rx_schemas rx_shadows_of(rx_inspection *inspection, const rx_schema *schema,
                         const rx_treatment *treatment, rx_text name);
/* assertions.c: for the keywords that hold only data. */
rx_answer rx_meets_data(rx_inspection *inspection, const rx_dialect *reader,
                        const rx_schema *schema, rx_keyword keyword, const rx_value *instance);
rx_answer rx_matches(rx_inspection *inspection, const rx_dialect *reader, rx_text pattern,
                     rx_text value);
bool rx_values_equal(rx_inspection *inspection, const rx_value *a, const rx_value *b);
/* `names` is a list, or one name. */
bool rx_has_members(const rx_value *instance, const rx_value *names);
bool rx_is_in_enum(rx_inspection *inspection, const rx_value *instance, const rx_value *list);

/* instances.c: values worth trying on a schema, the plainest first. Many are invalid. */
typedef RX_VECTOR(const rx_value *) rx_values;

rx_values rx_instances_for(rx_inspection *inspection, const rx_schema *schema,
                           const rx_treatment *treatment);
typedef bool rx_instance_test(void *context, const rx_value *instance);
/* The first of those for `types` that passes the test; NULL if none. No later one is made. */
const rx_value *rx_find_instance(rx_inspection *inspection, const rx_schema *schema, rx_types types,
                                 rx_instance_test *takes, void *context);
/* NULL if `json` is none, or too long to show. */
const rx_value *rx_instance_of(rx_inspection *inspection, const char *json);
/* The schema true or false. It is of no document, and so stays out of the graph. */
const rx_schema *rx_boolean_schema(rx_inspection *inspection, bool value);
const rx_value *rx_string_instance(rx_inspection *inspection, rx_text text);
/* NULL if no text was found, or one too long to show. */
const rx_value *rx_found_instance(rx_inspection *inspection, rx_evidence found);
/* One that the backend emits and that is valid; NULL if none was found. */
const rx_value *rx_sample_of(rx_inspection *inspection, const rx_schema *schema);
/* An object with the required members and then `name`, unless that has NULL data. `value` is JSON,
 * or NULL for a sample of a declared member. NULL if none was found. */
const rx_value *rx_object_with(rx_inspection *inspection, const rx_schema *schema, rx_text name,
                               const char *value);
/* `object` with one more member, even if it has that name already. NULL if either is NULL. */
const rx_value *rx_with_member(rx_inspection *inspection, const rx_value *object, rx_text name,
                               const char *value);
/* `count` items: samples of the tuple, and then `item`. NULL if none was found. */
const rx_value *rx_array_of(rx_inspection *inspection, const rx_schema *schema, const char *item,
                            size_t count);
/* A text that the source and the target both take for a match; NULL data if none turns up. */
rx_text rx_text_matching(rx_inspection *inspection, rx_text pattern, size_t length);
/* The texts that meet the `pattern`, if the backend enforces it; NULL if unknown. Narrows
 * `*lengths` by those that it enforces. */
const rx_term *rx_emitted_texts(rx_inspection *inspection, const rx_schema *schema,
                                const rx_treatment *treatment, rx_width *lengths);
/* NULL if it is too long to show. */
const char *rx_instance_text(rx_inspection *inspection, const rx_value *value);

/* overlap.c: whether no value can meet two branches of the `oneOf` of `schema`, with the
 * `context` that describes the same instance. With `as_backend`, only by the proofs that a backend
 * with `rejects_overlaps` finds. These three set `is_cut_off` if their "false" is not to be
 * trusted. */
bool rx_branches_are_disjoint(rx_inspection *inspection, const rx_schema *schema,
                              rx_schemas context, bool as_backend);

/* Whether types or constants leave no value at all. */
bool rx_is_contradictory(rx_inspection *inspection, const rx_schema *schema);
/* Whether one key can match two of its `patternProperties`; if so, sets both. */
bool rx_patterns_overlap(rx_inspection *inspection, const rx_schema *schema, rx_text pair[2]);

/* emitted_members.c: whether an object that the backend emits for `schema` may have that member. */
bool rx_may_have_member(rx_inspection *inspection, const rx_schema *schema, rx_text name);
/* Whether what it emits for a branch of the `oneOf` meets no other. False if that is not proved. */
bool rx_emits_one_branch(rx_inspection *inspection, const rx_schema *schema);

/* implication.c: whether the values of `types` that the backend emits for the reference or the
 * branches of `schema` all meet its `keyword`. False if that is not proved. */
bool rx_branches_imply(rx_inspection *inspection, const rx_schema *schema,
                       const rx_treatment *treatment, rx_keyword keyword, rx_types types);

/* Whether all that the backend emits for `schema` meets `wanted`. False if that is not proved. */
bool rx_schema_implies(rx_inspection *inspection, const rx_schema *schema, const rx_schema *wanted);

/* ignored_impact.c: what comes of a keyword that is not, or not wholly, enforced. */
typedef struct {
    rx_severity severity; /* RX_SEVERITY_NONE if it can make no difference */
    const rx_value *witness;
} rx_impact;

rx_impact rx_ignored_impact(rx_inspection *inspection, const rx_schema *schema, rx_schemas context,
                            const rx_treatment *treatment, rx_keyword keyword);

/* digit_ranges.c: whether a bound is too long for the backend, so that its range is not known. */
bool rx_has_cut_bound(const rx_inspection *inspection, const rx_schema *schema,
                      const rx_treatment *treatment);

/* merged_members.c: whether the backend keeps only the members of the `allOf` of `schema`. */
bool rx_merges_members(const rx_inspection *inspection, const rx_schema *schema);
/* What the references of a branch lead to in the end. */
const rx_schema *rx_merged_part(const rx_inspection *inspection, const rx_schema *branch);
rx_impact rx_impact_of_merging(rx_inspection *inspection, const rx_schema *schema);
rx_answer rx_is_emitted_as_merged(rx_inspection *inspection, const rx_schema *schema,
                                  const rx_value *instance);

/* refusals.c */
typedef struct {
    const rx_value *key; /* may be NULL */
    const char *reason;
    bool is_unsatisfiable, is_malformed;
    bool is_undecided; /* a limit was met before it was known whether the backend refuses */
    bool is_unparsed;
    const rx_keyword_case *step; /* NULL unless it is a case with sources */
} rx_refusal;

typedef RX_VECTOR(rx_refusal) rx_refusals;

/* number_range.c: whether the bounds of `schemas` leave no number, or with `is_whole` no integer.
 */
bool rx_range_is_empty(rx_schemas schemas, bool is_whole, bool heeds_multiples);
/* The exclusive, whole bound of a range whose other end is less than 1 further from zero, as JSON;
 * NULL if the range is no such. */
const char *rx_whole_bound_of(rx_arena *arena, rx_schemas schemas);

/* contradictions.c: why no value meets a schema once its `allOf` and references are merged. */
typedef struct {
    const rx_schema *schema; /* the one to blame; NULL if no contradiction was found */
    rx_refusal refusal;
} rx_contradiction;

/* A reference that stands alone is not followed. The reason lives in `arena`. */
rx_contradiction rx_find_contradiction(rx_inspection *inspection, rx_arena *arena,
                                       const rx_schema *schema);

/* Whether no value is valid under both. False if that is not proved. */
bool rx_exclude_each_other(rx_inspection *inspection, const rx_schema *a, const rx_schema *b);

/* string_search.c: whether the backend may give up on the pattern or format of `schema`, for the
 * lengths that it and `context` ask for. */
bool rx_string_search_may_fail(rx_inspection *inspection, const rx_schema *schema,
                               rx_schemas context);

/* size.c: for a whole schema that is, or may be, too large. The reason is NULL if it is not. */
rx_refusal rx_refusal_for_size(rx_inspection *inspection);
/* grammar_size.c: the same for the text of its grammar. */
rx_refusal rx_refusal_for_grammar_size(rx_inspection *inspection);

/* Those that follow from the object itself, without its references and patterns. */
rx_refusals rx_refusals_of(rx_inspection *inspection, rx_arena *arena, const rx_schema *schema,
                           rx_schemas context, rx_treatments treatments);

#endif
