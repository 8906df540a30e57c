/* All the findings on one entry, at the levels that comments and the configuration ask for. */
#ifndef RX_CLI_JUDGE_H
#define RX_CLI_JUDGE_H

#include "cli/run.h"

/* Completes `outcome`, whose results are valid until the next call. Returns their highest level. */
rx_severity rx_judge(rx_run *run, rx_ignore_comments *comments, rx_arena *scratch,
                     rx_outcome *outcome);
/* Starts the outcome afresh, for when other entries have been judged since. */
void rx_judge_again(rx_run *run, rx_arena *scratch, rx_outcome *outcome);

#endif
