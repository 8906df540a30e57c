/* Strings to try a pattern on, and where they come from. */
#ifndef RX_VERIFY_SAMPLES_SAMPLE_H
#define RX_VERIFY_SAMPLES_SAMPLE_H

#include "base/text_map.h"
#include "document/source_file.h"
#include "regex/analysis/analyze.h"

typedef enum {
    /* The user's own. */
    RX_ORIGIN_OPTION,
    RX_ORIGIN_FILE,
    RX_ORIGIN_ACCEPT,
    RX_ORIGIN_REJECT,
    /* Ours. */
    RX_ORIGIN_WITNESS,
    RX_ORIGIN_GENERATED,
    RX_ORIGIN_NEAR_MISS,
    RX_ORIGIN_CORPUS,
    RX_ORIGIN_WALK, /* through the masks of a backend */
} rx_origin;

typedef struct {
    rx_text text; /* a value, never JSON text; well-formed UTF-8 that may hold NUL */
    rx_origin origin;
} rx_sample;

/* Distinct samples, in the order in which they came. Start with `{.arena = arena}`. */
typedef struct {
    rx_arena *arena;
    RX_VECTOR(rx_sample) list;
    rx_text_map seen;
} rx_samples;

const char *rx_origin_name(rx_origin origin);

static inline bool rx_sample_is_given(const rx_sample *sample) {
    return sample->origin < RX_ORIGIN_WITNESS;
}

/* Copies `text`, unless it is there already or is not well-formed. */
void rx_samples_add(rx_samples *samples, rx_text text, rx_origin origin);
void rx_samples_add_all(rx_samples *samples, const rx_samples *more);
/* Each line that is not blank is a sample, as it stands. A file whose name says JSON or YAML holds
 * strings, or lists of them, instead. On failure returns false and fills `error`. */
bool rx_samples_add_file(rx_samples *samples, const rx_source_file *file, rx_origin origin,
                         rx_input_error *error);

/* The witnesses of a result and of each of its findings. */
typedef RX_VECTOR(rx_witness) rx_witness_list;
rx_witness_list rx_list_witnesses(rx_arena *arena, const rx_analysis *result);

/* generate.c */
/* Reads the pattern as its source does or, if that cannot, as the first dialect of `registry` that
 * can. The seed is fixed, so the samples are the same on every run and machine. */
void rx_samples_generate(rx_samples *samples, const rx_query *query, const rx_registry *registry);

#endif
