/* The migration report in words that any format can use, and its text form. */
#ifndef RX_REPORT_MOVES_H
#define RX_REPORT_MOVES_H

#include "report/diagnostic.h"
#include "report/report.h"

/* Such as "refused on vLLM 0.11" or "served by xgrammar 0.2.9". */
const char *rx_side_text(rx_arena *arena, const rx_side *side);
/* The worst fault of each group, each followed by its witnesses. */
rx_details rx_move_details(rx_arena *arena, const rx_move *move);
/* One for each pair of an old side and a target, with the number of moves of each kind. */
rx_sentences rx_describe_move_totals(rx_report *report);
/* Whether every move so far is `same`. */
bool rx_nothing_moves(const rx_report *report);

/* The `write_move` of the formats for a terminal. Without --notes it leaves out what is the same,
 * or differs only in notes. */
void rx_show_move(rx_report *report, const rx_move *move);
/* Appends the totals, and those lines. */
void rx_report_add_moves(rx_report *report);

#endif
