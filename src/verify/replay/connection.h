/* Settles whom a replay talks to: the server's profile, its key and its model. */
#ifndef RX_VERIFY_REPLAY_CONNECTION_H
#define RX_VERIFY_REPLAY_CONNECTION_H

#include "project/project.h"
#include "verify/replay/recognise.h"

typedef struct {
    /* The caller's; as for rx_endpoint_open. */
    const char *url;
    double seconds;
    const volatile sig_atomic_t *cancelled;

    rx_endpoint *endpoint;
    rx_live_server server;
    const char *owner;        /* of its models; may be NULL */
    const char *raw_model;    /* never shown or saved */
    const char *raw_revision; /* likewise; may be NULL */
    const char *key_variable; /* that was read, or would have been */
} rx_connection;

/* A hosted API is one that --to names, and is not contacted; any other server is asked what it is.
 * Takes every key out of the environment, so that no child process inherits one. Returns NULL, or
 * what went wrong, without secrets. All lives in the project's arena. */
const char *rx_connect(rx_connection *connection, const rx_project *project);

#endif
