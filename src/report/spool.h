/* Output that has to wait for the end of the run. Much of it waits in a temporary file that has no
 * name, or in memory after all if that file cannot be written. */
#ifndef RX_REPORT_SPOOL_H
#define RX_REPORT_SPOOL_H

#include "base/buffer.h"

/* Zeroed, it is empty. */
typedef struct {
    rx_buffer tail; /* what came last; it is empty only if the spool is */

    /* Private. */
    size_t stored, taken;
    int descriptor;
    bool has_file, has_failed;
} rx_spool;

/* Returns its tail, to which the next item is to be appended. */
rx_buffer *rx_spool_next(rx_spool *spool);
size_t rx_spool_length(const rx_spool *spool);
/* Appends the next `length` bytes to `out`. False if they could not be read back. */
bool rx_spool_take(rx_spool *spool, size_t length, rx_buffer *out);
void rx_spool_free(rx_spool *spool);

#endif
