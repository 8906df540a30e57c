/* Works out a first configuration from the evidence in the working directory. Nothing is run. */
#ifndef RX_PROJECT_INIT_PROPOSAL_H
#define RX_PROJECT_INIT_PROPOSAL_H

#include "project/init/evidence.h"

#define RX_CONFIG_NAME ".rxcompat.yaml"

typedef struct {
    const char *name; /* as it is to be written */
    const char *id;   /* of the profile that it means today */
    bool is_pinned, has_version;
    bool is_nearest; /* no profile was measured on its version */
    rx_evidence_list evidence;
} rx_proposed_target;

/* Something that was found and cannot be written. */
typedef struct {
    rx_target_evidence evidence;
    const char *reason;
} rx_unused_evidence;

typedef struct {
    RX_VECTOR(rx_proposed_target) targets; /* none if nothing points to one */
    const char *pins;                      /* may be NULL */
    const rx_target_evidence *tool_parser; /* likewise */
    RX_VECTOR(rx_unused_evidence) unused;
} rx_proposal;

/* Fills `proposal`, which lives in the log's arena. Returns NULL, or why it cannot be made, as when
 * the directory has a configuration. */
const char *rx_propose_config(rx_log *log, rx_proposal *proposal);
/* Creates RX_CONFIG_NAME, and never replaces it. Returns NULL, or what went wrong. */
const char *rx_create_config(rx_arena *arena, rx_text text);

#endif
