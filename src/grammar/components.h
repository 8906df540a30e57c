/* Finds the rules that lead to one another, without recursion, as a chain of rules can be long. */
#ifndef RX_GRAMMAR_COMPONENTS_H
#define RX_GRAMMAR_COMPONENTS_H

#include "grammar/grammar.h"

typedef RX_VECTOR(uint32_t) rx_indexes;

/* The strongly connected components of a graph. Each array has an item for each node. */
typedef struct {
    uint32_t *component; /* equal for nodes that lead to one another */
    uint32_t *order;     /* the nodes, each after those of other components that it leads to */
    bool *is_recursive;  /* it leads to itself */
} rx_components;

/* `edges[i]` lists the nodes that node i leads to. The result lives in `arena`. */
rx_components rx_find_components(rx_arena *arena, const rx_indexes *edges, size_t count);
/* For the graph of all references between rules. */
rx_components rx_rule_components(rx_arena *arena, const rx_grammar *grammar);

#endif
