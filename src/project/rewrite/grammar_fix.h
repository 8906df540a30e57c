/* Rewrites the schemas within grammars, each as if it were a file of its own. */
#ifndef RX_PROJECT_REWRITE_GRAMMAR_FIX_H
#define RX_PROJECT_REWRITE_GRAMMAR_FIX_H

#include "project/rewrite/schema_fix.h"

/* As rx_fix_schemas, and then the same for those, in a file of any kind. */
rx_schema_fix rx_fix_all_schemas(rx_project_file *file, rx_referrers *referrers, bool narrows,
                                 rx_file_fix *fix);

#endif
