#include "report/spool.h"

#include <errno.h>
#include <unistd.h>

#include "base/memory.h"

enum { LONGEST_TAIL = 1024 * 1024, CHUNK_BYTES = 64 * 1024 };

static bool open_file(rx_spool *spool) {
    spool->descriptor = rx_open_overflow_file();
    spool->has_file = spool->descriptor >= 0;
    return spool->has_file;
}

rx_buffer *rx_spool_next(rx_spool *spool) {
    rx_buffer *tail = &spool->tail;
    if (tail->length <= LONGEST_TAIL || spool->has_failed) {
        return tail;
    }
    /* The last byte stays, as a writer of JSON looks at it. */
    size_t length = tail->length - 1;
    spool->has_failed = (!spool->has_file && !open_file(spool)) ||
                        write(spool->descriptor, tail->data, length) != (ssize_t)length;
    if (!spool->has_failed) {
        char last = tail->data[length];
        spool->stored += length;
        tail->length = 0;
        rx_buffer_add_byte(tail, last);
    }
    return tail;
}

size_t rx_spool_length(const rx_spool *spool) {
    return spool->stored + spool->tail.length;
}

bool rx_spool_take(rx_spool *spool, size_t length, rx_buffer *out) {
    size_t at = spool->taken;
    size_t end = spool->taken += length;
    size_t end_in_file = end < spool->stored ? end : spool->stored;
    while (at < end_in_file) {
        char chunk[CHUNK_BYTES];
        size_t wanted = end_in_file - at < sizeof chunk ? end_in_file - at : sizeof chunk;
        ssize_t count = pread(spool->descriptor, chunk, wanted, (off_t)at);
        if (count > 0) {
            rx_buffer_add(out, (rx_text){chunk, (size_t)count});
            at += (size_t)count;
        } else if (count == 0 || errno != EINTR) {
            return false;
        }
    }
    if (at < end) {
        rx_buffer_add(out, (rx_text){spool->tail.data + (at - spool->stored), end - at});
    }
    return true;
}

void rx_spool_free(rx_spool *spool) {
    if (spool->has_file) {
        close(spool->descriptor);
    }
    rx_buffer_free(&spool->tail);
    *spool = (rx_spool){0};
}
