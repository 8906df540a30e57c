/* The steps of a release's `auto`. release.c also answers what route.h asks of a release. */
#ifndef RX_SERVER_RELEASE_H
#define RX_SERVER_RELEASE_H

#include "server/route.h"

/* `target` has a server. */
const rx_steps *rx_steps_of(const rx_dialect *target, rx_deployment deployment);
const rx_dialect *rx_backend_of_step(const rx_dialect *target, const rx_step *step);

#endif
