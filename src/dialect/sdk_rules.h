/* What the helper of a vendor's SDK does to a schema before it is sent. rxcompat-sdks(5) describes
 * every field. */
#ifndef RX_DIALECT_SDK_RULES_H
#define RX_DIALECT_SDK_RULES_H

#include "dialect/condition.h"

/* The first two are the languages that a profile has rules for. */
typedef enum { RX_SDK_PYTHON, RX_SDK_TYPESCRIPT, RX_SDK_NONE } rx_sdk;

typedef enum {
    RX_SDK_NOTHING,
    RX_SDK_RAISE,
    RX_SDK_DOUBT,
    RX_SDK_CANCEL,
    RX_SDK_AGAIN,
    RX_SDK_ENTER,
    RX_SDK_KEEP,
    RX_SDK_DROP,
    RX_SDK_DESCRIBE,
    RX_SDK_DROP_NULLS,
    RX_SDK_RENAME,
    RX_SDK_SET,
    RX_SDK_ADD_EMPTY,
    RX_SDK_WRAP,
    RX_SDK_UNWRAP,
    RX_SDK_CLOSE,
    RX_SDK_REQUIRE_ALL,
    RX_SDK_LIST_NAMES,
    RX_SDK_LIFT,
    RX_SDK_DROP_FALSE,
    RX_SDK_NULLABLE_PAIR,
    RX_SDK_NULLABLE_BRANCHES,
    RX_SDK_SPLIT_TYPES,
    RX_SDK_INLINE,
    RX_SDK_EXPAND,
    RX_SDK_MERGE,
} rx_sdk_action;

/* What a condition cannot say. */
typedef enum {
    RX_SDK_ALWAYS,
    RX_SDK_OF_MODEL,
    RX_SDK_HOLDS_COLLECTION,
    RX_SDK_UNDECLARED_REQUIRED,
    RX_SDK_OPTIONAL_NOT_NULL,
    RX_SDK_BRANCHES_OF_TYPE,
    RX_SDK_ANNOTATED_NULL,
    RX_SDK_TAGGED_UNION,
    RX_SDK_BROKEN_REFERENCE,
    RX_SDK_NO_PLAIN_PATH,
    RX_SDK_NO_DEFINITION,
    RX_SDK_INTO_BRANCH,
} rx_sdk_fact;

/* How a schema was come to. */
typedef enum { RX_SDK_AT_ROOT, RX_SDK_AT_PART, RX_SDK_AT_TARGET } rx_sdk_place;

typedef struct {
    rx_condition condition, exception; /* the second holds only if it has an alternative */
    uint32_t places;                   /* a bit for each rx_sdk_place; 0 for all */
    rx_sdk_fact fact;
    bool follows; /* it applies only if the last step without this flag did */

    rx_sdk_action action;
    rx_strings keywords, spared; /* "*" is each that is neither kept nor spared */
    const char *to, *reason, *help;
    enum { RX_OTHERS_RAISE, RX_OTHERS_SKIPPED, RX_OTHERS_SPREAD } others;
    bool overrides; /* what is brought into a schema wins over what it has */
    bool is_last;
} rx_sdk_step;

typedef RX_VECTOR(rx_sdk_step) rx_sdk_pass;

typedef struct rx_sdk_rules {
    const char *package, *version, *helper;
    const char *title; /* "openai 3.77.0 for Python" */
    bool changes_tools;
    bool writes_openapi;    /* what it changes goes into the field for the OpenAPI subset */
    rx_strings annotations; /* the keys that say nothing when schemas are merged */
    RX_VECTOR(rx_sdk_pass) passes;
} rx_sdk_rules;

#endif
