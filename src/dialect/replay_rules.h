/* How `replay` recognises a running server and talks to it. rxcompat-server(5) has every field. */
#ifndef RX_DIALECT_REPLAY_RULES_H
#define RX_DIALECT_REPLAY_RULES_H

#include "dialect/condition.h"

/* The member of a chat request that carries one kind of constraint. Its value is the JSON text
 * `before`, the constraint, and `after`, in which "$name" stands for the name of a tool or an
 * answer. */
typedef struct {
    const char *kind, *name;
    rx_text before, after;
    enum { RX_CARRIES_NOTHING, RX_CARRIES_JSON, RX_CARRIES_TEXT } carries;
} rx_replay_field;

typedef RX_VECTOR(rx_replay_field) rx_replay_fields;

/* A profile passes this on only to those of its own name. Any string may be NULL. */
typedef struct {
    const char *owner; /* of the models that it lists; NULL if that varies */
    const char *version_path, *version_member, *backend_member;
    const char *first_version; /* a lower one is a placeholder */
    bool is_default;           /* a server that is not recognised gets its fields */
} rx_server_identity;

typedef enum { RX_PROTOCOL_CHAT, RX_PROTOCOL_MESSAGES, RX_PROTOCOL_GENERATE_CONTENT } rx_protocol;

/* How a hosted API is asked. `path` is NULL for any other server. */
typedef struct {
    rx_protocol protocol;
    const char *base;               /* for a URL that names no version of the API */
    const char *path, *stream_path; /* below that; "$model" stands for the model */
    rx_strings key_variables;       /* the first that is set counts */
    const char *key_header;         /* all that stands before the key in its line */
    rx_strings headers;
    rx_strings account_errors; /* how messages start that are about the key or the account */
} rx_hosted_api;

/* Without `fields`, the profile says nothing about replay. */
typedef struct {
    rx_server_identity identity;
    rx_hosted_api service;
    rx_strings known_as; /* what this very release may call itself in place of its version */
    rx_replay_fields fields, older_fields;
    const char *older_than; /* releases before this one take `older_fields`; may be NULL */
    rx_strings unenforced;  /* kinds whose field is accepted, and constrains nothing */
    /* How error messages start: of a refusal under any status, and of a failure to parse the
     * model's output, which they quote after the first ": ". */
    rx_strings refusals, output_errors;
} rx_replay_rules;

#endif
