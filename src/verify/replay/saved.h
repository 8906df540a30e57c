/* A record as one JSON document. rxcompat-replay(1) describes the format. */
#ifndef RX_VERIFY_REPLAY_SAVED_H
#define RX_VERIFY_REPLAY_SAVED_H

#include "base/buffer.h"
#include "verify/replay/record.h"

enum { RX_RECORD_FORMAT = 1 };

void rx_write_record(rx_buffer *out, const rx_record *record);
/* Reads what a comparison needs into `arena`. Returns NULL, or the place and the fault. */
const char *rx_read_record(rx_arena *arena, const char *path, rx_record *record);

#endif
