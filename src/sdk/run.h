/* What the files that apply the steps of an SDK share. Values never change: an edit makes a copy
 * with the offset of the original. */
#ifndef RX_SDK_RUN_H
#define RX_SDK_RUN_H

#include "sdk/sent_schema.h"

typedef RX_VECTOR(const rx_value *) rx_parts;

typedef struct {
    rx_arena *arena;
    const rx_sdk_rules *rules;
    bool is_model;
    rx_sent_schema sent;
    rx_member_index lookup;
    size_t steps; /* that are left */
    unsigned depth;
    bool is_stopped;

    /* Of the pass at hand. */
    const rx_sdk_pass *pass;
    const rx_value *root;
    bool is_cancelled;
    rx_text_map finished; /* what has become of a schema, by its address */
    rx_parts followed;    /* the references, or their targets, that are being inlined */
} rx_sdk_run;

/* One schema object on its way through a pass. */
typedef struct {
    rx_sdk_run *run;
    const rx_value *schema;
    rx_sdk_place place;
    RX_VECTOR(rx_text) kept;
} rx_sdk_node;

/* edits.c */
bool rx_sdk_is_map(const rx_value *value);
size_t rx_sdk_count(const rx_value *value); /* 0 for NULL */
/* Whether `value`, which may be NULL, is that string. */
bool rx_sdk_says(const rx_value *value, const char *text);
/* Whether the `type` of `schema` is, or lists, `type`. */
bool rx_sdk_has_type(const rx_value *schema, const char *type);
bool rx_sdk_is_false(const rx_value *value);
/* False, too, once the steps are spent. */
bool rx_sdk_equal(rx_sdk_run *run, const rx_value *a, const rx_value *b);
/* Counts steps; false if none is left. */
bool rx_sdk_spend(rx_sdk_run *run, size_t steps);
void rx_sdk_record(rx_sdk_node *node, rx_change_kind kind, const rx_value *key, const char *reason);

/* Each is at the place of `at`. The children of a map are its keys and values in turn. */
const rx_value *rx_sdk_word(rx_sdk_run *run, const char *text, const rx_value *at);
const rx_value *rx_sdk_collection(rx_sdk_run *run, rx_value_kind kind, const rx_value *at,
                                  rx_parts children);
void rx_sdk_add_member(rx_sdk_run *run, rx_parts *map, const rx_value *key, const rx_value *value);
/* NULL removes the member. A new key is at the place of `at`. */
void rx_sdk_put(rx_sdk_node *node, const char *name, const rx_value *value, const rx_value *at);
void rx_sdk_put_flag(rx_sdk_node *node, const char *name, bool flag, const rx_value *at);
/* Whether the `keywords` of `step` mean that member. */
bool rx_sdk_selects(const rx_sdk_node *node, const rx_sdk_step *step, rx_text name);
/* Puts the members of `other` in the place of `keyword`, and records those that lose. */
void rx_sdk_bring_in(rx_sdk_node *node, const char *keyword, const rx_value *other, bool overrides);
/* For the actions that need neither references nor subschemas. */
void rx_sdk_edit(rx_sdk_node *node, const rx_sdk_step *step);

/* step_conditions.c */
/* Where the `$ref` of `schema` leads as a pointer from the root; NULL if nowhere. */
const rx_value *rx_sdk_target(rx_sdk_run *run, const rx_value *schema);
/* Whether all its keys but `keyword`, which may be NULL, are annotations or definitions. */
bool rx_sdk_stands_alone(const rx_sdk_run *run, const rx_value *schema, const char *keyword);
bool rx_sdk_allows_null(rx_sdk_run *run, const rx_value *schema);
/* May set `*blamed` to a key of the schema, and `*name` to the member that it is about. */
bool rx_sdk_fact_holds(rx_sdk_node *node, const rx_sdk_step *step, const rx_value **blamed,
                       rx_text *name);

/* merge.c: makes one object of the `allOf`, if it is about objects. `visit` runs the pass on a
 * schema that a reference leads to, and gives NULL within that very schema. */
typedef const rx_value *rx_sdk_visitor(rx_sdk_run *run, const rx_value *target);
void rx_sdk_merge(rx_sdk_node *node, rx_sdk_visitor *visit);

#endif
