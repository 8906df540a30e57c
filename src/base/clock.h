/* Time for deadlines and progress. */
#ifndef RX_BASE_CLOCK_H
#define RX_BASE_CLOCK_H

/* From some fixed time in the past. */
double rx_seconds_now(void);

#endif
