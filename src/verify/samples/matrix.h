/* Runs one pattern over samples, on the real libraries and on models. */
#ifndef RX_VERIFY_SAMPLES_MATRIX_H
#define RX_VERIFY_SAMPLES_MATRIX_H

#include "regex/analysis/analyze.h"
#include "verify/samples/sample.h"

typedef enum {
    RX_CELL_MATCH,
    RX_CELL_NO_MATCH,
    RX_CELL_TOKENIZER_DEPENDENT, /* counts as a match: see RX_MEMBER_WITH_LONG_TOKENS */
    RX_CELL_NOT_COMPILED,
    RX_CELL_LIMIT,
    RX_CELL_UNKNOWN, /* there is no model of the pattern */
    RX_CELL_COUNT,
} rx_cell;

typedef enum {
    RX_COLUMN_RAN,
    RX_COLUMN_IGNORES, /* a backend that takes the pattern and does not enforce it */
    RX_COLUMN_NOT_COMPILED,
    RX_COLUMN_UNKNOWN,
} rx_column_status;

typedef struct {
    const char *name;
    const char *version; /* may be NULL */
    bool is_library;     /* otherwise it is our model of a dialect */
    bool is_source;
    rx_column_status status;
    const char *reason; /* why it has no answers; else NULL */
} rx_column;

/* Rows come in this order. */
typedef enum {
    RX_ROW_DISAGREES, /* one column matches and another does not */
    RX_ROW_UNDECIDED, /* no two differ, but a column hit a limit */
    RX_ROW_AGREES,
    RX_ROW_KIND_COUNT,
} rx_row_kind;

typedef struct {
    rx_sample sample;
    rx_row_kind kind;
    const unsigned char *cells; /* an rx_cell for each column */
} rx_row;

typedef struct rx_matrix {
    RX_VECTOR(rx_column) columns;
    RX_VECTOR(rx_row) rows;
    size_t row_counts[RX_ROW_KIND_COUNT];
} rx_matrix;

typedef enum {
    RX_MATRIX_AGREES,
    RX_MATRIX_UNDECIDED, /* nothing disagrees, but an answer is missing */
    RX_MATRIX_DISAGREES, /* on a sample, or on whether the pattern compiles */
    RX_MATRIX_INVALID,   /* no column compiles it */
    RX_MATRIX_VERDICT_COUNT,
} rx_matrix_verdict;

/* The columns are the libraries, the source and then the targets. A library matches the whole text
 * in the regex context, and searches it otherwise. The matrix borrows the samples' texts. */
rx_matrix rx_matrix_of(rx_arena *arena, const rx_query *query, const rx_dialect *const *targets,
                       size_t target_count, const rx_samples *samples);
rx_matrix_verdict rx_matrix_judge(const rx_matrix *matrix);

static inline bool rx_column_has_answers(const rx_column *column) {
    return column->status <= RX_COLUMN_IGNORES;
}

static inline bool rx_cell_is_match(rx_cell cell) {
    return cell == RX_CELL_MATCH || cell == RX_CELL_TOKENIZER_DEPENDENT;
}

#endif
