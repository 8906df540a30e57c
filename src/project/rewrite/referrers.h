/* The references that lead from one document of the project into another. A file is known by the
 * last part of its path or URI, so more may be found than there are. */
#ifndef RX_PROJECT_REWRITE_REFERRERS_H
#define RX_PROJECT_REWRITE_REFERRERS_H

#include "project/files.h"

typedef struct rx_referral {
    rx_text fragment; /* as written, without its "#" */
    struct rx_referred_file *from;
    const struct rx_referral *next;
} rx_referral;

/* Start with `{.project = project}`. */
typedef struct {
    rx_project *project;
    bool has_operands;
    rx_text_map read, files;
} rx_referrers;

/* Reads the documents beside `file` and those that the run is given, each only once. */
void rx_read_referrers(rx_referrers *referrers, const rx_project_file *file);
/* The first of a list, or NULL. */
const rx_referral *rx_referrals_to(const rx_referrers *referrers, rx_text name);
/* Whether a schema around the reference may want it to fail, as `not` does. */
bool rx_may_be_negated(const rx_referral *referral);
/* What a path or URI ends with, without its fragment. */
rx_text rx_document_name(rx_text uri);

#endif
