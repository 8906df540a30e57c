/* Since 4.5, Zod writes an intersection of objects as one object. */
#ifndef RX_EXTRACT_JAVASCRIPT_ZOD_INTERSECTION_H
#define RX_EXTRACT_JAVASCRIPT_ZOD_INTERSECTION_H

#include "extract/javascript/zod_writer.h"

/* What stands for {allOf: sides}: that itself, if they cannot be merged. */
rx_draft *rx_zod_merge_sides(rx_zod_writer *w, rx_draft *sides);

#endif
