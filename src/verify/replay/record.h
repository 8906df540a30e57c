/* What a replay plans and finds: constraints, what is predicted of each, and its trials. */
#ifndef RX_VERIFY_REPLAY_RECORD_H
#define RX_VERIFY_REPLAY_RECORD_H

#include "base/buffer.h"
#include "dialect/replay_rules.h"
#include "extract/constraint.h"
#include "result/finding.h"

typedef enum {
    RX_TRIAL_NOT_RUN, /* or cancelled */
    RX_TRIAL_OK,
    RX_TRIAL_REJECTED,     /* a status of 400 or 422, or an error that the profile calls so */
    RX_TRIAL_SERVER_FAULT, /* any other status, no connection, or an answer that makes no sense */
    RX_TRIAL_TIMEOUT,
    RX_TRIAL_INTERRUPTED, /* begun, but cut by the token limit, an error or a broken stream */
    RX_TRIAL_INVALID_JSON,
    RX_TRIAL_SCHEMA_VIOLATION,
    RX_TRIAL_BUSINESS_RULE,
    RX_TRIAL_UNCHECKED,
    RX_TRIAL_UNSUPPORTED,  /* not sent, as the server has no field for its kind */
    RX_TRIAL_DECLINED,     /* a hosted model, or its filter, would not answer */
    RX_TRIAL_RATE_LIMITED, /* by a hosted API, so it says nothing of the constraint */
    RX_TRIAL_OUTCOME_COUNT,
} rx_trial_outcome;

typedef enum {
    RX_ASK_ORDINARY,
    RX_ASK_LONG,
    RX_ASK_BROKEN_JSON,
    RX_ASK_GAINED,
    RX_ASK_LOST,
    RX_ASK_COUNT,
} rx_trial_kind;

typedef enum { RX_FACT_UNKNOWN, RX_FACT_NO, RX_FACT_YES } rx_fact;

/* In all of these, a string or the data of a text is NULL where there is none. */
typedef struct {
    rx_trial_kind ask;
    rx_text witness;
    bool is_of_part; /* the witness is of a regex or a schema within a grammar; not saved */
    rx_text prompt;
    RX_VECTOR(size_t) predicted_by; /* indexes of predictions; not saved */

    rx_trial_outcome outcome;
    rx_fact accepted, completed, valid, appeared;
    size_t status, tokens; /* 0 if not known */
    const char *message, *finish_reason, *validator;
    rx_text output, reasoning; /* only if text is kept */
} rx_trial;

typedef struct {
    const char *target, *backend;
    rx_verdict verdict;
    bool is_unconstrained;    /* the server is expected to answer without the constraint */
    const char *disagreement; /* what the server did that speaks against it */
    const char *rule;         /* why a hosted API is expected to refuse it */
    bool may_break;           /* some part is expected to let invalid output through; not saved */
} rx_prediction;

typedef struct {
    rx_constraint_kind kind;
    const char *id, *file, *pointer, *source_name;
    rx_position position;
    const char *form;    /* which of a hosted API's fields carries it */
    rx_text content;     /* a regex or a grammar as it is; the others as JSON */
    const char *skipped; /* why nothing is sent */
    RX_VECTOR(rx_prediction) predictions;
    RX_VECTOR(rx_trial) trials;

    /* Not saved. */
    const rx_dialect *source;
    const rx_dialect *regex_source; /* in a grammar, whose schemas have `source` */
    const rx_replay_field *field;   /* NULL if the server has none for its kind */
    const char *name;               /* of the tool or the answer, for a hosted API */
    rx_text sent; /* what the helper of an SDK makes of `content`; NULL data without one */
    bool is_tool;
    bool is_one_text; /* so a witness is the whole output, and not a value within it */
} rx_replayed;

typedef struct {
    const char *url, *server_name, *server_version, *server_owner, *model, *revision, *started;
    const char *validate, *extra_body;
    bool streams, keeps_text;
    bool omits_temperature, omits_seed; /* the server's own defaults apply */
    bool uses_older_fields;             /* saved as "guided_fields" */
    size_t max_tokens, seed;
    double temperature, seconds;
    bool is_whole; /* every input was read, and every trial ran */
    RX_VECTOR(rx_replayed) subjects;
} rx_record;

/* Both end with NULL. */
extern const char *const rx_trial_outcome_names[];
extern const char *const rx_trial_kind_names[];

static inline rx_fact rx_fact_of(bool holds) {
    return holds ? RX_FACT_YES : RX_FACT_NO;
}

/* Whether its outputs are JSON. */
bool rx_subject_is_json(const rx_replayed *subject);
/* A structural tag is one too. */
bool rx_subject_is_grammar(const rx_replayed *subject);
/* The owner's id, or else one made of its place. */
const char *rx_subject_name(rx_arena *arena, const rx_replayed *subject);
/* Whether it completed, and the constraint does not allow its output. */
bool rx_trial_broke_constraint(const rx_trial *trial);
/* NULL if the subject has no such trial. */
rx_trial *rx_subject_trial(const rx_replayed *subject, rx_trial_kind ask, rx_text witness);

typedef struct {
    size_t outcomes[RX_TRIAL_OUTCOME_COUNT];
    size_t trials, failures, skipped, disagreements;
} rx_record_totals;

rx_record_totals rx_record_count(const rx_record *record);

/* A record as one JSON document. rxcompat-replay(1) describes the format. */
enum { RX_RECORD_FORMAT = 1 };

void rx_write_record(rx_buffer *out, const rx_record *record);
/* Reads what a comparison needs into `arena`. Returns NULL, or the place and the fault. */
const char *rx_read_record(rx_arena *arena, const char *path, rx_record *record);

#endif
