/* How a server was started, as far as that changes what becomes of a request. */
#ifndef RX_SERVER_DEPLOYMENT_H
#define RX_SERVER_DEPLOYMENT_H

#include "dialect/registry.h"
#include "dialect/sdk_rules.h"
#include "dialect/server.h"

typedef enum { RX_AUTO_AS_RELEASED, RX_AUTO_FIXED } rx_auto_policy;

/* Zeroed, it is a server's defaults. */
typedef struct {
    rx_auto_policy policy;
    rx_tokenizer tokenizer;
    const char *tool_parser; /* NULL if it is not known */
    bool has_level;
    rx_strict_level level;
    const char *options;             /* names, separated by commas; may be NULL */
    const struct rx_server *earlier; /* from which the application moves; may be NULL */
    bool has_sdk; /* or else that of its language changes a model, and none any other schema */
    rx_sdk sdk;
} rx_deployment;

/* NULL, or why a server among `targets` could not be started so. If none has a server, the names
 * must be those of some server in `registry`. The text lives in `arena`. */
const char *rx_deployment_fault(rx_arena *arena, const rx_registry *registry, rx_dialects targets,
                                rx_deployment deployment);
/* That of the deployment if `server` has it, or else its default. `server` has parsers. */
const char *rx_tool_parser_of(const rx_server *server, rx_deployment deployment);
/* The name of the option by which `backend` gets objects closed; NULL if there is none. */
const char *rx_closing_option(const rx_dialect *backend, rx_deployment deployment);

#endif
