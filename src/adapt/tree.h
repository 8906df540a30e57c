/* A JSON value that can be changed, and that remembers which parts of the input it stands for.
 *
 * Most of a large input is never looked at. So a list or map of the input is *folded* until its
 * members are asked for: it has their count, and no nodes for them. What a walk over the whole tree
 * looks for is never within a folded node: a reference, a name, a definition, a repeated key, or a
 * subschema that may have to fail. */
#ifndef RX_ADAPT_TREE_H
#define RX_ADAPT_TREE_H

#include "base/buffer.h"
#include "document/value.h"

/* What the nodes of one input share. It must outlive them. */
typedef struct {
    rx_arena *arena;
    unsigned tie; /* the `value` of a node is valid only while its `tied_in` equals this */
} rx_tree_store;

/* One value of the input. */
typedef struct rx_input_part {
    const struct rx_input_part *parent; /* NULL for the root */
    rx_text key;                        /* NULL data in a list */
    size_t index;
    const rx_value *value;
    const rx_tree_store *store;
} rx_input_part;

typedef struct rx_input_parts {
    const rx_input_part *part;
    const struct rx_input_parts *next;
} rx_input_parts;

typedef struct rx_tree rx_tree;

typedef struct {
    rx_text key; /* NULL data in a list */
    rx_tree *value;
} rx_tree_member;

struct rx_tree {
    rx_value_kind kind;
    bool is_embedded; /* the input has it as a string of JSON */
    bool is_folded;
    uint8_t searches; /* private, as is `index` */
    struct rx_name_index *index;
    rx_text text; /* of a scalar; a number or a boolean as in JSON */
    struct {
        union {
            rx_tree_member *items; /* take them from rx_tree_members */
            const rx_input_part *folded;
        };
        size_t count, capacity;
    } members;
    const rx_input_parts *parts;
    rx_tree *target; /* of the value of a `$ref`; NULL if that leads nowhere */

    /* For the rounds of adapt.c. */
    const rx_value *value; /* as it was last judged */
    rx_tree *parent;       /* likewise */
    rx_tree *guard;        /* a schema around it or referring to it that may want it to fail */
    rx_tree *counter; /* one with `unevaluated…`, for which it matters what this one evaluates */
    unsigned tied_in, reached_in, changed_in, rewrites;
};

/* Counts the nodes that are made. Set the first. */
typedef struct {
    rx_arena *arena;
    const rx_input_parts *cause; /* what a new node stands for */
    unsigned rewrites;           /* that have led to it */
    size_t count;
} rx_tree_maker;

/* input_tree.c */
/* The tree of `part`, which has a store. NULL, and sets `*fault` to the value, if it has a number
 * that JSON lacks, or is too large. */
rx_tree *rx_tree_of(rx_tree_maker *maker, rx_input_part part, const rx_value **fault);
/* Gives a folded node its members. They are reached and tied if it is. */
void rx_unfold_tree(const rx_tree *node);
/* Makes `node`, a string of the input, the tree of the JSON in it. Returns whether it could. */
bool rx_unpack_tree(rx_tree_maker *maker, rx_tree *node);

rx_tree *rx_new_tree(rx_tree_maker *maker, rx_value_kind kind, rx_text text);
rx_tree *rx_new_map(rx_tree_maker *maker);
rx_tree *rx_new_list(rx_tree_maker *maker);
rx_tree *rx_new_string(rx_tree_maker *maker, const char *text);
rx_tree *rx_new_boolean(rx_tree_maker *maker, bool value);
rx_tree *rx_new_integer(rx_tree_maker *maker, int64_t value);
/* Shares nothing but the targets of references. */
rx_tree *rx_copy_tree(rx_tree_maker *maker, const rx_tree *node);
/* Gives `node` the content of `other`. What refers to it goes on doing so. */
void rx_replace_tree(rx_tree *node, const rx_tree *other);
/* Makes `node` stand for these too. */
void rx_add_parts(rx_arena *arena, rx_tree *node, const rx_input_parts *parts);

/* Each takes any kind of node, and all but rx_tree_find take NULL. */
static inline bool rx_tree_is(const rx_tree *node, rx_value_kind kind) {
    return node && node->kind == kind;
}
bool rx_tree_is_false(const rx_tree *node);
static inline size_t rx_tree_count(const rx_tree *node) {
    return node ? node->members.count : 0;
}
/* The first member of a map with this key, or the first such string of a list; else their count.
 * It soon takes constant time. */
size_t rx_tree_find(const rx_tree *node, rx_text name);
rx_tree *rx_tree_named(const rx_tree *map, rx_text key);
rx_tree *rx_tree_get(const rx_tree *map, const char *key);
bool rx_list_has_text(const rx_tree *list, rx_text text);

static inline rx_tree_member *rx_tree_members(const rx_tree *node) {
    if (node->is_folded) {
        rx_unfold_tree(node);
    }
    return node->members.items;
}
static inline rx_tree *rx_tree_at(const rx_tree *node, size_t index) {
    return rx_tree_members(node)[index].value;
}
/* The count of its members, or 0 while it is folded: for a walk that can pass over those. */
static inline size_t rx_unfolded_count(const rx_tree *node) {
    return node->is_folded ? 0 : node->members.count;
}

/* A key that is there keeps its position. */
void rx_tree_put(rx_arena *arena, rx_tree *map, rx_text key, rx_tree *value);
void rx_tree_set(rx_arena *arena, rx_tree *map, const char *key, rx_tree *value);
/* In a map, its key must be new. */
void rx_tree_push(rx_arena *arena, rx_tree *node, rx_tree_member member);
void rx_tree_append(rx_arena *arena, rx_tree *list, rx_tree *item);
/* Changes the key of a member of a map, or the text of a string in a list. */
void rx_tree_rename(rx_tree *node, size_t index, rx_text name);
void rx_tree_remove_at(rx_tree *node, size_t index);
/* Returns the value that it had, or NULL. */
rx_tree *rx_tree_remove(rx_tree *map, const char *key);
/* Puts another member in the place of `old`, or at the end. */
void rx_tree_exchange(rx_arena *arena, rx_tree *map, const char *old, const char *key,
                      rx_tree *value);

/* As JSON Schema compares instances. */
bool rx_trees_equal(const rx_tree *a, const rx_tree *b);
bool rx_list_has(const rx_tree *list, const rx_tree *value);

typedef enum {
    RX_TREE_COMPACT,
    RX_TREE_INDENTED,
    RX_TREE_TO_JUDGE, /* compact, with what is embedded written out */
} rx_tree_layout;

void rx_write_tree(rx_buffer *out, const rx_tree *node, rx_tree_layout layout);
/* As RFC 6901 has it. */
rx_text rx_pointer_to(rx_arena *arena, const rx_input_part *part);

#endif
