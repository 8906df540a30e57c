/* What the JSON of every command that reads patterns shares: `entries`, one to a line, each of
 * which starts with the same members, and `errors`. */
#ifndef RX_REPORT_JSON_FRAME_H
#define RX_REPORT_JSON_FRAME_H

#include "document/json_writer.h"
#include "report/report.h"

/* The state of such a format. Entries are written as they come; these lists wait for the end. */
typedef struct {
    rx_spool findings, errors, constraints, suppressed, rewrites;
    size_t unlisted; /* entries that went to `findings` instead */
} rx_json_state;

/* Opens an object on a line of its own. */
void rx_json_start_line(rx_buffer *out, bool is_first);
/* The same in a list that is written at the end. Returns where to go on writing. */
rx_buffer *rx_json_start_spooled(rx_spool *items);
/* Leaves the object open. */
void rx_json_object_member(rx_buffer *out, const char *key);
/* "id", and perhaps "name". `entry` is NULL for the constraint as a whole. */
void rx_json_id_members(rx_buffer *out, const rx_constraint *constraint, const rx_entry *entry);
void rx_json_place_members(rx_buffer *out, const char *path, rx_position position);
/* "context", perhaps "keyword", and "from". */
void rx_json_reading_members(rx_buffer *out, rx_context context, const rx_dialect *source);
void rx_json_span_member(rx_buffer *out, rx_span span);
void rx_json_witnesses_member(rx_buffer *out, const rx_witnesses *witnesses);
/* The same with their whole documents. `outcome` and `finding` are as for rx_outcome_document, but
 * without an outcome there are none. */
void rx_json_documents_member(rx_buffer *out, const rx_outcome *outcome, const rx_finding *finding,
                              const rx_witnesses *witnesses);
/* The next item of such a list. */
void rx_json_witness(rx_buffer *out, rx_witness witness, rx_witness_document document);
/* From "rule" to "witnesses". `outcome` may be NULL. */
void rx_json_finding_members(rx_buffer *out, const rx_outcome *outcome, const rx_finding *finding,
                             bool with_span);
/* Moves the lines in `items` into a list of the report's output. */
void rx_json_spooled_list(rx_report *report, const char *key, rx_spool *items);

/* Leaves the entry's object open. */
void rx_json_start_entry(rx_report *report, const rx_outcome *outcome);
void rx_json_add_error(rx_report *report, const rx_input_error *error);
/* More members may come between these two. */
void rx_json_end_entries(rx_report *report);
void rx_json_end_report(rx_report *report);

/* Appends nothing for NULL. */
void rx_json_sources_member(rx_buffer *out, const rx_sources *sources);

#endif
