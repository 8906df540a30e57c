/* Writes what was found in the inputs as an inventory file. */
#ifndef RX_FORMATS_INVENTORY_H
#define RX_FORMATS_INVENTORY_H

#include "project/options.h"
#include "report/report.h"

/* Set the first two; the rest starts zeroed. */
typedef struct {
    rx_report *report; /* for its output */
    const rx_registry *registry;
    rx_spool regexes, grammars, tags;
    const rx_constraint *printed_whole;
    size_t schema_count, left_out_count;
} rx_inventory_writer;

void rx_inventory_add(rx_inventory_writer *writer, const rx_input *input);
/* Tells the log of what an inventory has no place for. */
void rx_inventory_finish(rx_inventory_writer *writer, rx_log *log);

#endif
