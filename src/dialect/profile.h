/* A loaded profile: its readers, and what it does with a pattern in each context. */
#ifndef RX_DIALECT_PROFILE_H
#define RX_DIALECT_PROFILE_H

#include "dialect/context.h"
#include "dialect/handling.h"

typedef struct rx_dialect rx_dialect;
typedef RX_VECTOR(const rx_dialect *) rx_dialects;

/* Behind a server, all but `id`, `title` and `server` are the backend's, or for an `auto`, those of
 * its first choice. */
typedef struct {
    const char *name;    /* "xgrammar" */
    const char *version; /* "0.2.8"; NULL if the profile has none */
    const char *id;      /* "xgrammar@0.2.8", "vllm@0.33/xgrammar@0.2.8", or the name alone */
    const char *title;   /* "xgrammar 0.2.8", for messages */
    const char *server;  /* "vllm@0.33"; NULL without one */
    const char *description;
    const char *measured_on;
    const char *origin; /* the path of a user's profile; NULL if built in */
    rx_strings aliases;
    rx_strings pinned_by; /* each PACKAGE==VERSION that stands for this very profile */
    rx_strings backends;  /* of a server's own entry, as it pins them: NAME@VERSION */
    bool has_auto;        /* likewise */
    rx_basis evidence;
    rx_sources sources;
    bool is_backend;
    bool is_own_server; /* a backend that takes requests itself, and is no Python package */
} rx_dialect_info;

typedef enum { RX_PROFILE_SOURCE, RX_PROFILE_BACKEND, RX_PROFILE_SERVER } rx_profile_kind;

/* What a profile that rests on documents has besides. */
typedef struct {
    /* Its dialect for each way of sending a schema. They differ only in keywords and contexts, and
     * the first is the one that its name means. */
    const rx_dialect *modes[RX_MODE_COUNT];
    /* As written, for all modes. The second may be NULL. */
    const struct rx_keyword_rules *keywords, *loose_keywords;
    rx_handlings loose_contexts[RX_CONTEXT_COUNT];
} rx_service;

struct rx_dialect {
    rx_dialect_info info;
    rx_profile_kind kind;
    RX_VECTOR(rx_reader *) readers;
    rx_handlings contexts[RX_CONTEXT_COUNT];
    const struct rx_server *server;          /* of a server's own entry, which has no readers */
    const struct rx_hosting *hosting;        /* NULL unless it is behind a server, or its own */
    const struct rx_keyword_rules *keywords; /* NULL if it enforces them all */
    const struct rx_sdk_rules *sdks[2];      /* by rx_sdk; NULL where no helper is known */
    const struct rx_grammar_rules *grammars; /* NULL if nothing is known of them */
    const rx_service *service;               /* NULL unless it rests on documents */
    rx_mode mode;
};

/* `dialect` itself, unless it is that of a service. */
static inline const rx_dialect *rx_dialect_in_mode(const rx_dialect *dialect, rx_mode mode) {
    return dialect->service ? dialect->service->modes[mode] : dialect;
}

/* Never empty: a key context that the profile leaves out is handled like `schema`, and a terminal
 * like `regex`. */
static inline const rx_handlings *rx_dialect_handlings(const rx_dialect *dialect,
                                                       rx_context context) {
    rx_context like = rx_context_is_json(context) ? RX_CONTEXT_SCHEMA : RX_CONTEXT_REGEX;
    return &dialect->contexts[dialect->contexts[context].count ? context : like];
}

static inline const rx_dialect_info *rx_dialect_describe(const rx_dialect *dialect) {
    return &dialect->info;
}

#endif
