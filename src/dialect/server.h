/* What one release of a server does before its backends. rxcompat-server(5) has every field. */
#ifndef RX_DIALECT_SERVER_H
#define RX_DIALECT_SERVER_H

#include "dialect/condition.h"
#include "dialect/grammar_rules.h"
#include "dialect/profile.h"
#include "dialect/replay_rules.h"
#include "dialect/request_rules.h"

/* The kinds of request that a server tells apart. */
typedef enum {
    RX_FORM_REGEX,
    RX_FORM_SCHEMA,
    RX_FORM_CHOICE,
    RX_FORM_JSON_OBJECT,
    RX_FORM_EBNF,
    RX_FORM_PLAIN_LARK, /* of rules and strings alone */
    RX_FORM_LARK,
    RX_FORM_TAG_LIST,   /* a structural tag with `structures` */
    RX_FORM_TAG_FORMAT, /* one with `format` */
    RX_FORM_COUNT,
} rx_request_form;

typedef enum { RX_TOKENIZER_OTHER, RX_TOKENIZER_MISTRAL, RX_TOKENIZER_TEKKEN } rx_tokenizer;

/* Refuses a schema if the condition holds of any map within it. */
typedef struct {
    const char *name, *reason;
    rx_condition condition;
} rx_schema_check;

typedef RX_VECTOR(rx_schema_check) rx_schema_checks;

/* What a server does with the schema of every tool, whether or not it is compiled. */
typedef struct {
    rx_members apis;          /* none for all */
    rx_word_lists type_names; /* for a type, the names that are rewritten to it */
    rx_schema_checks checks;
    const char *parser; /* the dialect that must be able to read each pattern; may be NULL */
} rx_tool_schema_rules;

typedef struct {
    const char *name, *version;
    const char *option;  /* what the server's flag calls it */
    const char *failure; /* NULL, or why every request fails on it */
    rx_members refused_forms, refused_tokenizers;
    rx_members blind_tokenizers; /* of whose special tokens it is not told */
    const char *parser;          /* the dialect that must be able to read each regex; may be NULL */
    bool splits_characters;      /* it is told that a token for part of one is U+FFFD */
    bool refuses_context;        /* look-around, references, word boundaries and early anchors */
    /* Before an anchor, what counts: a plain item that may take a character, or any that must. */
    enum { RX_ANCHOR_AFTER_POSSIBLE, RX_ANCHOR_AFTER_CERTAIN } anchors_after;
    bool refuses_breaks_in_choices; /* a line break or NUL */
    bool never_forces_tags;         /* it lets the model write any text in place of a tag */
    bool loses_tag_schemas;         /* any JSON may stand in their place */
    bool fills_tag_schemas;         /* one that is missing or null is {} */
    bool refuses_token_names;       /* in a tag, which it checks without a tokenizer */
    bool reads_at_least_one;        /* beside `structures` */
    rx_syntax_guess guesses_syntax;
    bool converts_lark; /* to EBNF, line by line */
    rx_schema_checks checks;
} rx_hosted;

/* A step of `auto`. It applies to a request that meets all that it asks. */
typedef struct {
    const char *backend;
    rx_members forms, tokenizers; /* none for all */
    rx_condition condition;       /* of some map within a schema */
    bool falls_back;              /* a request that the backend refuses goes on to later steps */
} rx_auto_step;

typedef RX_VECTOR(rx_auto_step) rx_auto_steps;

/* What becomes of a request that resolves to another backend than the first request did. */
typedef enum { RX_MIXED_MISCOMPILED, RX_MIXED_REFUSED, RX_MIXED_SERVED } rx_mixing;

typedef struct rx_server {
    const char *name, *product, *flag;
    const char *version;    /* may be NULL */
    const char *title;      /* the product and the version */
    const char *field_help; /* where a constraint in an ignored field belongs; may be NULL */
    rx_strings ignored_fields, special_tokens;
    uint32_t max_depth; /* 0 for no limit */
    bool refuses_nul, refuses_nul_in_schemas;
    const char *default_backend; /* NULL if it has an `auto` */
    rx_strings checked_keywords; /* those that its checks enter; none for every map */
    rx_tool_schema_rules tool_schemas;
    bool runs_unparsed;          /* a request whose grammar does not parse is served without one */
    rx_members refused_if_empty; /* forms; a text of blanks is empty */
    rx_mixing mixing;
    rx_word_lists lists;
    RX_VECTOR(rx_hosted) backends;
    rx_auto_steps steps, fixed_steps; /* the last of each applies to all */
    rx_request_rules requests;
    RX_VECTOR(rx_server_option) options;
    rx_replay_rules replay;
    /* Of a hosted API. */
    bool answers_need_strict;       /* a named response format is enforced only if it says so */
    const rx_dialect *custom_tools; /* what compiles their formats; NULL if it has none */
} rx_server;

/* How a dialect stands behind a server. */
typedef struct rx_hosting {
    const rx_server *server;
    const rx_hosted *hosted;           /* for an `auto`, that of its first choice */
    const rx_reader *parser;           /* may be NULL */
    const rx_dialect *const *backends; /* one for each of the server's, in that order */
    bool is_auto;
    const rx_reader *tool_reader; /* of the patterns in tools; may be NULL */
} rx_hosting;

/* The server that `dialect` stands behind, or is itself; NULL for a source or a bare backend. */
static inline const rx_server *rx_server_of(const rx_dialect *dialect) {
    return dialect->hosting ? dialect->hosting->server : dialect->server;
}

/* The index of the backend `name`, or the number of backends. */
size_t rx_hosted_index(const rx_server *server, const char *name);
/* The first step that takes any request for `tokenizer`. */
const rx_auto_step *rx_first_step(const rx_auto_steps *steps, rx_tokenizer tokenizer);

#endif
