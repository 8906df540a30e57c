/* What a backend does with the keywords of a schema. rxcompat-keywords(5) describes every field. */
#ifndef RX_DIALECT_KEYWORD_RULES_H
#define RX_DIALECT_KEYWORD_RULES_H

#include "dialect/condition.h"

/* One way of reading a schema object. */
typedef struct {
    const char *name;
    rx_condition condition;
    rx_strings enforced;
    const char *type;    /* what it takes the object to describe; NULL for its `type` */
    const char *refusal; /* if set, the reason why the object is rejected instead */
    bool for_each_type;  /* the object is read again for each type that it allows */
    bool goes_on;        /* later cases are tried too */
} rx_keyword_case;

typedef enum { RX_ONE_OF_AS_ANY_OF, RX_ONE_OF_DISJOINT_ONLY } rx_one_of;

typedef struct rx_keyword_rules {
    rx_word_lists lists;
    RX_VECTOR(rx_keyword_case) cases;
    rx_one_of one_of;
} rx_keyword_rules;

#endif
