/* Validates a model's output with engines other than our own: Python's jsonschema, and the real
 * engine of the source dialect. */
#ifndef RX_VERIFY_PROBE_VALIDATE_H
#define RX_VERIFY_PROBE_VALIDATE_H

#include "dialect/registry.h"
#include "verify/probe/probe.h"

typedef enum {
    RX_OUTPUT_VALID,
    RX_OUTPUT_NOT_JSON,
    RX_OUTPUT_INVALID,
    RX_OUTPUT_UNCHECKED, /* the validator is missing, refuses the constraint, or gave up */
} rx_validity;

/* Strings live in the arena given. */
typedef struct {
    rx_validity validity;
    /* Unless it is valid, why. It quotes the constraint at most, and never the output. */
    const char *reason;
    const char *validator; /* "jsonschema 4.26.0 with Node.js 20.20.0" */
} rx_validation;

/* Starts `probe` on an interpreter that has jsonschema: `probe->python`, or if that is NULL the
 * first of the usual ones. Returns NULL, or what is missing and how to install it. */
const char *rx_start_validator(rx_probe *probe);

/* `schema` is JSON text, whose patterns `source` reads. No reference is fetched from anywhere. */
rx_validation rx_validate_document(rx_probe *probe, rx_arena *arena, rx_text schema,
                                   const rx_dialect *source, rx_text output);
/* Whether all of `output` matches. It needs no jsonschema, and starts the probe if it has to. */
rx_validation rx_validate_text(rx_probe *probe, rx_arena *arena, rx_text regex,
                               const rx_dialect *source, rx_text output);

#endif
