/* The named causes of findings. Names are part of the interface: add, but never rename. */
#ifndef RX_ANALYSIS_RULE_H
#define RX_ANALYSIS_RULE_H

#include "base/text.h"

typedef struct {
    const char *name;
    const char *summary;     /* one line, without a full stop */
    const char *explanation; /* one paragraph, not wrapped */
    const char *help;        /* what to do, without a full stop */
    /* Arguments of `rxcompat check` that show the rule. */
    struct {
        const char *pattern, *context, *from, *to;
    } example;
} rx_rule;

size_t rx_rule_count(void);
const rx_rule *rx_rule_at(size_t index);
/* NULL if no rule has that name. */
const rx_rule *rx_rule_find(rx_text name);

#endif
