/* Adds the rewrites of whole schemas to the fix of a JSON or YAML file. None drops a constraint or
 * brings a new finding, and the file then has nothing more that a run could fix. */
#ifndef RX_PROJECT_REWRITE_SCHEMA_FIX_H
#define RX_PROJECT_REWRITE_SCHEMA_FIX_H

#include "project/fix_file.h"
#include "project/rewrite/referrers.h"
#include "report/rewrite.h"

typedef struct {
    RX_VECTOR(rx_schema_rewrite)
    rewrites; /* those that are made, and then those that are refused */
    bool has_edits;
    rx_text_map flagged; /* the patterns that still have a finding */
} rx_schema_fix;

/* Whether the outcome, of an item of `file`, has findings that a rewrite may mend. */
bool rx_needs_rewrite(const rx_project_file *file, const rx_outcome *outcome);
/* Whether `fix` has edits, and a constraint from item `first` on has such findings: a file is
 * written only once. Earlier outcomes are no longer valid. */
bool rx_needs_rewrite_later(rx_project_file *file, const rx_file_fix *fix, size_t first);

/* `fix` has the fixes of the file's patterns, and gets the rewrites too. The result lives in the
 * file's arena. Earlier outcomes are no longer valid. `referrers` is NULL if no other file can
 * refer to it. */
rx_schema_fix rx_fix_schemas(rx_project_file *file, rx_referrers *referrers, bool narrows,
                             rx_file_fix *fix);
/* Whether the rewrites have mended a pattern that the fix plan left. */
bool rx_is_mended_by_rewrite(const rx_schema_fix *fix, const rx_entry *entry);

#endif
