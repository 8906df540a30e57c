/* What points to a server or a backend, and where it was seen. */
#ifndef RX_PROJECT_INIT_EVIDENCE_H
#define RX_PROJECT_INIT_EVIDENCE_H

#include "project/init/products.h"
#include "project/options.h"

typedef enum {
    RX_EVIDENCE_PACKAGE,
    RX_EVIDENCE_USE, /* an image, an import or a mark */
    RX_EVIDENCE_BACKEND,
    RX_EVIDENCE_TOOL_PARSER,
    /* Where the client of a hosted API is sent. */
    RX_EVIDENCE_NO_ADDRESS,
    RX_EVIDENCE_VENDOR_ADDRESS,
    RX_EVIDENCE_UNKNOWN_ADDRESS,
    RX_EVIDENCE_OTHER_ADDRESS,
    RX_EVIDENCE_OTHER_DEFAULT, /* for all that have none */
    RX_EVIDENCE_KIND_COUNT,
} rx_evidence_kind;

typedef struct {
    rx_evidence_kind kind;
    const rx_product *product; /* NULL for a tool parser */
    const char *value;         /* the backend or the parser, or else a version or NULL */
    const char *text;          /* what was seen */
    const char *path;
    size_t line;
    const char *list; /* of a package: the file that was read for it, which may include `path` */
    bool can_be_pin;  /* `list` is of a kind that `pins` takes, and has an exact version */
} rx_target_evidence;

typedef RX_VECTOR(rx_target_evidence) rx_evidence_list;

/* The search of one file. What is found lives in `arena`. */
typedef struct {
    rx_arena *arena, *scratch;
    rx_evidence_list *found;
    const rx_source_file *file;
    rx_text text;
} rx_evidence_scan;

/* Copies its strings, and gives it the place `offset` unless it has a path. */
void rx_add_evidence(rx_evidence_scan *scan, size_t offset, rx_target_evidence evidence);

#endif
