/* Runs the programs that the command line names, for the schemas that they really emit. No
 * configuration or lock may lead here. SIGPIPE must be ignored. */
#ifndef RX_VERIFY_EXPORT_EXPORTS_H
#define RX_VERIFY_EXPORT_EXPORTS_H

#include "project/options.h"

typedef struct {
    RX_VECTOR(const char *) servers; /* shell commands */
    RX_VECTOR(const char *) imports;
    const char *python; /* may be NULL */
    double seconds;     /* for each */
} rx_exports;

/* Appends an operand for each. Returns NULL, or why one has failed. All lives in `arena`. */
const char *rx_run_exports(rx_arena *arena, const rx_exports *exports, rx_operands *operands);

#endif
