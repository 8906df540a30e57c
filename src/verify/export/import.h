/* Gets the schemas that a Python package or a JavaScript module emits. This runs the user's code,
 * so only the command line may lead here. */
#ifndef RX_VERIFY_EXPORT_IMPORT_H
#define RX_VERIFY_EXPORT_IMPORT_H

#include "document/source_file.h"

/* `wanted` is TARGET or TARGET:NAME. `python` is an interpreter, a virtual environment, or NULL for
 * that of the project. Returns a document for extract/dispatch/exports.h, which also lists the
 * parts that failed; or NULL, and then `*error` says why. Everything lives in `arena`. */
const rx_source_file *rx_import_schemas(rx_arena *arena, const char *wanted, const char *python,
                                        double seconds, const char **error);

#endif
