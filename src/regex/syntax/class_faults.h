/* Engines that build the automaton for a class wrongly. */
#ifndef RX_REGEX_SYNTAX_CLASS_FAULTS_H
#define RX_REGEX_SYNTAX_CLASS_FAULTS_H

#include "regex/syntax/parser.h"

/* The members of one range of the class `node`, as the engine builds it. */
rx_set rx_range_as_built(rx_parser *parser, rx_node *node, rx_set range);
/* Gives a finished set the members that the engine builds. */
rx_node *rx_set_as_built(rx_parser *parser, rx_node *node);
/* What the items of `node` come to under the fault `merged-negations`. */
rx_set rx_merge_negations(rx_parser *parser, const rx_node *node);

#endif
