/* Finds known packages in the lists of a project's dependencies. */
#ifndef RX_PROJECT_INIT_DEPENDENCIES_H
#define RX_PROJECT_INIT_DEPENDENCIES_H

#include "project/init/evidence.h"

bool rx_lists_dependencies(const char *path);
/* The file is such a list. Logs a notice if only a part of it can be read. */
void rx_scan_dependencies(rx_evidence_scan *scan, rx_log *log);
/* Adds each known package among the words from `start` to `end`, as after "pip install". */
void rx_scan_packages(rx_evidence_scan *scan, size_t start, size_t end);

#endif
