/* Shows a replay, and what differs between two. */
#ifndef RX_FORMATS_REPLAY_H
#define RX_FORMATS_REPLAY_H

#include "base/buffer.h"
#include "verify/replay/changes.h"

void rx_show_record(rx_buffer *out, bool color, const rx_record *record);
void rx_show_record_changes(rx_buffer *out, bool color, const rx_record *before,
                            const rx_record *after, const rx_record_changes *changes);
/* As JSON. */
void rx_write_record_changes(rx_buffer *out, const rx_record_changes *changes);

/* What they share. Each appends a line. */
void rx_show_record_server(rx_buffer *out, const char *label, const rx_record *record);
void rx_show_subject_heading(rx_buffer *out, bool color, const rx_replayed *subject);

#endif
