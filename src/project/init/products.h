/* The servers, backends and hosted APIs that `init` recognises, and the signs of each. */
#ifndef RX_PROJECT_INIT_PRODUCTS_H
#define RX_PROJECT_INIT_PRODUCTS_H

#include "base/text.h"

typedef enum {
    RX_PRODUCT_HOST,    /* a server that runs one of several backends */
    RX_PRODUCT_SERVER,  /* one with its own */
    RX_PRODUCT_BACKEND, /* a library, which a host also installs */
    RX_PRODUCT_HOSTED,  /* an API, whose client can also talk to other servers */
} rx_product_kind;

/* Each list ends with NULL, or is NULL. */
typedef struct {
    const char *name; /* of its target */
    rx_product_kind kind;
    const char *versioned_package; /* whose version is the target's; may be NULL */
    const char *const *packages;   /* others, of PyPI or npm */
    const char *const *modules;    /* of Python */
    const char *const *images;
    const char *const *marks;         /* text that only its clients and command lines have */
    const char *const *backend_flags; /* whose value is a backend, or JSON with "backend" */
    /* Of a hosted API. */
    const char *const *clients;           /* what makes one, with an address among its arguments */
    const char *const *address_variables; /* which every client heeds */
    const char *const *domains;
} rx_product;

/* Ends with one that has no name. */
extern const rx_product rx_products[];

#define RX_TOOL_PARSER_FLAGS RX_NAMES("--tool-call-parser", "--tool_call_parser")

/* The one that has this package, or NULL. */
const rx_product *rx_product_of_package(rx_text package);

#endif
