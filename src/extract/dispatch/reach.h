/* Whether a model in source code reaches an LLM, by all the files of its project. When in doubt, it
 * does. */
#ifndef RX_EXTRACT_DISPATCH_REACH_H
#define RX_EXTRACT_DISPATCH_REACH_H

#include "extract/model/code_base.h"

/* For the questions about one file. Set the first three. */
typedef struct {
    rx_code_base *base;
    const char *path; /* absolute */
    const rx_source_file *file;

    bool is_started;
    rx_code_file *kept; /* NULL if all of its models count */
} rx_reach;

/* `offset` is the place of a model, or of the pattern of a field. */
bool rx_reaches_llm(rx_reach *reach, size_t offset);

#endif
