/* Asks the real backends, through the Python probe that is compiled into the program.
 * docs/conformance.md has the protocol. */
#ifndef RX_VERIFY_PROBE_PROBE_H
#define RX_VERIFY_PROBE_PROBE_H

#include "document/value.h"
#include "verify/probe/child.h"

/* Set the first three; the rest starts zeroed. */
typedef struct {
    rx_arena *arena;
    /* An interpreter, or the directory of a virtual environment; NULL for python3 on the PATH. */
    const char *python;
    double seconds; /* of processor time for one request */

    /* Known once it has started. */
    const char *executable, *version;
    rx_child child;
    const char *failure; /* why it did not start; it is not tried again */
} rx_probe;

typedef enum {
    RX_PROBE_OK,
    RX_PROBE_REJECTED,
    RX_PROBE_CRASHED,
    RX_PROBE_TIMEOUT,
    RX_PROBE_MISSING,
    RX_PROBE_BAD_REQUEST,
    RX_PROBE_BROKEN, /* the probe itself gave no answer */
    RX_PROBE_STATUS_COUNT,
} rx_probe_status;

typedef struct {
    rx_probe_status status;
    const char *error;      /* unless the status is RX_PROBE_OK */
    const rx_value *fields; /* may be NULL */
} rx_probe_answer;

const char *rx_probe_status_name(rx_probe_status status);

/* On failure sets `probe->failure` and returns false. */
bool rx_probe_start(rx_probe *probe);
/* A request for `engine`, as a JSON object that is still open. */
rx_buffer rx_probe_request(const char *engine);
/* Asks for the fields `package` and `version`. */
rx_probe_answer rx_probe_ask_version(rx_probe *probe, rx_arena *arena, const char *engine);
/* `request` is a JSON object that is still open; it is closed, sent and freed. The answer lives in
 * `arena`. A probe that has died is started again. */
rx_probe_answer rx_probe_ask(rx_probe *probe, rx_arena *arena, rx_buffer *request);
/* The same, but an answer without a list of `count` items in `field` is RX_PROBE_BROKEN. */
rx_probe_answer rx_probe_ask_each(rx_probe *probe, rx_arena *arena, rx_buffer *request,
                                  const char *field, size_t count);
/* A string of the answer, copied into `arena`; empty if it has none. */
const char *rx_probe_string(rx_arena *arena, const rx_value *fields, const char *name);
void rx_probe_stop(rx_probe *probe);

#endif
