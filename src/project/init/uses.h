/* Finds images, command lines, imports and client calls in the text of a file. */
#ifndef RX_PROJECT_INIT_USES_H
#define RX_PROJECT_INIT_USES_H

#include "project/init/evidence.h"

/* Whether the name is that of code, a script or a deployment. Prose is none. */
bool rx_may_show_uses(const char *path);
void rx_scan_uses(rx_evidence_scan *scan);

#endif
