/* Works out the JSON of a constant expression, whose names may lead to other files. */
#ifndef RX_EXTRACT_PYTHON_CONSTANT_H
#define RX_EXTRACT_PYTHON_CONSTANT_H

#include "extract/python/expression.h"

/* For all the models of one file. Past its limits, everything is unknown. Set the first two. */
typedef struct {
    rx_arena *arena;
    size_t most_steps;
    size_t steps, depth;
} rx_py_evaluation;

/* Knows literals, displays, dict(), members of enums, and sums and products of integers. Whatever
 * else is unknown, also within a list or a map. The number `inf` may have a sign. A compiled
 * pattern is a string whose `reading` has a validator. */
rx_draft *rx_py_constant_of(rx_py_evaluation *v, rx_py_expression e);
/* The members, or the keyword arguments, within the brackets at `opener`, also those after `**`, as
 * a map. */
rx_draft *rx_py_members_of(rx_py_evaluation *v, rx_py_expression e, uint32_t opener);

#endif
