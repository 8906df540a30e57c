/* Finds the file of the project that the specifier of an import names. */
#ifndef RX_EXTRACT_JAVASCRIPT_IMPORTS_H
#define RX_EXTRACT_JAVASCRIPT_IMPORTS_H

#include "extract/model/code_base.h"

/* NULL for a package, and for what cannot be found. `from` is the path of the importer. */
rx_code_file *rx_js_imported_file(rx_code_base *base, const char *from, rx_text specifier);
/* By its ending. */
bool rx_js_may_be_module(rx_text path);

#endif
