/* Which schemas of a file a reference may lead to, from there or from another file. It reads the
 * whole document by its keys alone, and in doubt finds too many. */
#ifndef RX_PROJECT_REWRITE_TARGETS_H
#define RX_PROJECT_REWRITE_TARGETS_H

#include "project/rewrite/referrers.h"
#include "project/rewrite/tree_places.h"

typedef struct {
    /* The definitions, the schemas with a name, and what a reference leads to. */
    RX_VECTOR(rx_tree *) targets;
    bool has_inner_ids; /* so a reference may mean something else in another place */
} rx_reference_targets;

/* `root` is the tree of `file`. Gives each node its parent, and a guard if narrowing it may widen a
 * schema that uses it. The result lives in `arena`. */
rx_reference_targets rx_find_reference_targets(rx_arena *arena, rx_tree *root,
                                               const rx_project_file *file,
                                               const rx_referrers *referrers);

/* Of a member of a schema: it gives the schema a name, or is a reference. */
bool rx_is_name_member(rx_tree_member member);
bool rx_is_reference_member(rx_tree_member member);
bool rx_holds_definitions(rx_text key);
/* Whether the value under `key` of a schema is an instance, and so has no keywords. */
bool rx_holds_instances(rx_text key);

#endif
