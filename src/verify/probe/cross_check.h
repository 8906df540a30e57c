/* Compares a model with the real backend that it describes. */
#ifndef RX_VERIFY_PROBE_CROSS_CHECK_H
#define RX_VERIFY_PROBE_CROSS_CHECK_H

#include "regex/analysis/analyze.h"
#include "verify/probe/probe.h"
#include "verify/samples/sample.h"

/* A backend, as the user has it. */
typedef struct {
    const char *name;
    rx_probe_status status;
    const char *error; /* unless the status is RX_PROBE_OK; the rest is set only if it is */
    const char *package, *version;
    const rx_dialect *profile;
    const rx_dialect *named; /* the target that stands for it, which may be behind a server */
    bool is_nearest;         /* no profile was measured on this version */
} rx_installed;

typedef struct rx_installation {
    const rx_probe *probe;
    RX_VECTOR(rx_installed) backends;
    const char *no_validator; /* why jsonschema is missing, once a schema needed it */
} rx_installation;

/* In rising order of concern. */
typedef enum {
    RX_CROSS_CHECK_AGREES,
    RX_CROSS_CHECK_UNVERIFIED, /* nothing disagrees, but an answer is missing */
    RX_CROSS_CHECK_DISAGREES,
    RX_CROSS_CHECK_VERDICT_COUNT,
} rx_cross_check_verdict;

/* A sample that only one of the two allows. */
typedef struct {
    rx_sample sample;
    bool is_json_text; /* an exact emission, not a value */
    bool backend_allows;
} rx_mismatch;

typedef struct rx_cross_check {
    const rx_dialect *target;
    rx_cross_check_verdict verdict;
    const char *model_refusal; /* why the model rejects it; NULL if it does not */
    bool model_is_unknown;     /* it cannot even say that */
    bool backend_compiles;
    rx_probe_status status; /* of the last request */
    const char *error;
    size_t compared, undecided; /* samples that both answered, and the others */
    const char *doubt;          /* why some are undecided, or there are none; else NULL */
    RX_VECTOR(rx_mismatch) mismatches;

    /* Only of a grammar. */
    const char *syntax; /* the context that the probe was given; NULL if it was not tried */
    RX_VECTOR(rx_sample) failed_examples; /* on which the backend goes against their owner */
} rx_cross_check;

/* Asks the backend whether it takes the pattern, and then for each witness of `result` and each of
 * the samples. The result lives in `arena`. */
rx_cross_check rx_cross_check_pattern(rx_arena *arena, rx_probe *probe, const rx_query *query,
                                      const rx_analysis *result, const rx_samples *samples);

#endif
