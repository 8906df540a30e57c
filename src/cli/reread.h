/* Judges the current input once more, or an edited copy of it, and reports nothing. */
#ifndef RX_CLI_REREAD_H
#define RX_CLI_REREAD_H

#include "cli/run.h"

/* `level` is the highest of the outcome. All is valid only during the call. */
typedef void rx_outcome_visitor(void *user, rx_arena *scratch, const rx_outcome *outcome,
                                rx_severity level);

typedef struct {
    bool has_error;
    rx_severity worst; /* of the entries and of the ignore comments */
} rx_rereading;

/* Reads `text` as the input that holds `current`. Earlier results of `run` are no longer valid. */
rx_rereading rx_reread(rx_run *run, const rx_entry *current, rx_text text,
                       rx_outcome_visitor *visit, void *user);

typedef bool rx_entry_filter(void *user, const rx_entry *entry);

/* As rx_reread for the input as it is, but judges only the entries that are wanted. If `visit` is
 * NULL, none may be. Returns whether the input has an error. */
bool rx_look_through(rx_run *run, const rx_entry *current, rx_entry_filter *wants,
                     rx_outcome_visitor *visit, void *user);

#endif
