/* One run of `verify`: the installed backends, and what has been compared with them. */
#ifndef RX_VERIFY_PROBE_SESSION_H
#define RX_VERIFY_PROBE_SESSION_H

#include "project/file_check.h"
#include "verify/probe/cross_check.h"
#include "verify/probe/schema_cross_check.h"

/* Set the first two, and start the probe; the rest starts zeroed. */
typedef struct {
    rx_project *project;
    rx_probe probe;

    rx_installation installation;
    rx_dialects backends; /* the profiles of those that are installed */
    size_t verdicts[RX_CROSS_CHECK_VERDICT_COUNT];
    size_t compared;

    /* Private. */
    rx_probe spare;      /* for jsonschema, if `probe` lacks it */
    rx_probe *validator; /* one of the two, once it is found */
} rx_verify_session;

/* The project's targets, each once. Only packages can be asked, so a server stands for its
 * backends. */
rx_dialects rx_packages_to_verify(rx_verify_session *session);
/* Looks for the package of `target`, and adds it to the installation. */
void rx_load_backend(rx_verify_session *session, const rx_dialect *target);
/* NULL unless it is a whole schema whose text is known. It is counted. */
const rx_schema_cross_check *rx_verify_schema(rx_verify_session *session, rx_arena *arena,
                                              const rx_check_options *options,
                                              const rx_constraint *constraint);
/* One for each of `backends`; NULL unless it is a grammar or a structural tag. They are counted. */
const rx_cross_check *rx_verify_grammar(rx_verify_session *session, rx_arena *arena,
                                        const rx_constraint *constraint);
void rx_verify_session_stop(rx_verify_session *session);

#endif
