/* Checks a constraint as a whole: its request, and the keywords of its schema. */
#ifndef RX_CHECK_WHOLE_H
#define RX_CHECK_WHOLE_H

#include "check/routing.h"

/* Gives `outcome`, which has its routes, its verdicts and findings. */
void rx_check_whole(rx_arena *arena, const rx_routed *routed, rx_outcome *outcome);

#endif
