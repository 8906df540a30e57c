/* What a server does with a whole request, before any of it is compiled: which fields it reads,
 * which requests it refuses, and how it constrains calls to tools. See rxcompat-server(5). */
#ifndef RX_DIALECT_REQUEST_RULES_H
#define RX_DIALECT_REQUEST_RULES_H

#include "dialect/condition.h"

/* A set of members of an enum. */
typedef uint32_t rx_members;

static inline bool rx_has_member(rx_members members, unsigned member) {
    return members >> member & 1U;
}

typedef enum {
    RX_API_CHAT,
    RX_API_RESPONSES,
    RX_API_MESSAGES,
    RX_API_COMPLETIONS,
    RX_API_NATIVE,   /* with `format` and `options`; only a server that lists its fields has it */
    RX_API_GENERATE, /* with `sampling_params`; likewise */
} rx_api;
enum { RX_API_COUNT = RX_API_GENERATE + 1 };

/* What holds a model to the schemas of the tools of a request. */
typedef enum {
    RX_CALLS_FREE,    /* nothing */
    RX_CALLS_SCHEMA,  /* one schema: that of the named tool, or of a list of calls to any */
    RX_CALLS_TAG,     /* a structural tag */
    RX_CALLS_REFUSED, /* so the request fails */
    RX_CALLS_UNKNOWN,
    RX_CALLS_GRAMMAR, /* one grammar of the schemas of all tools, strict or not */
} rx_calls;

/* From which of a request's tools a tag is made: if one is strict, always, or as if all were. */
typedef enum { RX_LEVEL_AUTO, RX_LEVEL_FUNCTION, RX_LEVEL_PARAMETER } rx_strict_level;

/* How much of a tool's schema a tag holds. */
typedef enum {
    RX_HOLDS_ALL,
    RX_HOLDS_TYPED, /* the schemas of those arguments that have one type other than string */
    RX_HOLDS_NAMES, /* no schema, but the names of the arguments */
    RX_HOLDS_NOTHING,
} rx_held;

/* The tool parsers that treat a request alike. */
typedef struct {
    const char *name;
    rx_strings parsers;
    rx_calls on_auto, on_required, on_named, on_allowed;
    rx_members refusing_apis;      /* in any other, "refused" means "free"; none for all */
    rx_members failing_apis;       /* there every request with tools fails */
    rx_members unknown_tokenizers; /* with these, nothing is known */
    rx_strict_level level;
    rx_held strict_tools, loose_tools;
    rx_members
        strict_by_default_in; /* APIs in which its tag takes a tool as strict unless it says no */
    bool forced_needs_strict; /* that does not hold for a forced call */
    const char *syntax;       /* of the arguments in a tag; NULL for JSON */
    bool auto_needs_answer;   /* under `auto`, it makes a tag only beside a constrained answer */
    bool yields_to_answers;   /* no call is constrained if the answer is */
    bool tags_answers;        /* every other constraint is put in a tag too */
    bool doubts_answers;      /* with `unknown_tokenizers`, nothing is known of them either */
    /* A schema is always that of a list of calls, in which each tool keeps its own `$defs`. */
    bool nests_schemas;
    /* Its tag is a list of all tools, whichever is named, and cannot be made if their `$defs`
     * clash. */
    bool lists_all_tools;
    bool has_loose_grammar; /* without a strict tool, an EBNF grammar of names replaces the tag */
    rx_condition drops_answer_when; /* of the fields; empty for never */
    rx_members free_apis;           /* there it constrains no call */
    rx_condition yields_when; /* of the fields: no schema is made of the tools; empty for never */
} rx_parser_kind;

/* What a server's own type for a schema holds. */
typedef struct {
    rx_strings kept; /* none if it keeps the schema as it is */
    rx_condition refused;
} rx_tool_type;

typedef struct {
    rx_tool_type schema_type, property_type;
    bool takes_any_parser;   /* it has no such option, and a name that it lacks means the default */
    bool shares_definitions; /* in a grammar, the first definition of a name holds for all tools */
    const char *default_parser; /* NULL if the server judges each tool as a plain schema */
    RX_VECTOR(rx_parser_kind) kinds;
    bool has_levels;
    bool strict_by_default;    /* in a tag, a tool is strict unless it says otherwise */
    bool tags_single_calls;    /* to forbid parallel calls raises the level to "function" */
    bool tags_keep_answers;    /* under `auto`, a tag allows a call or the constrained answer */
    bool null_is_auto;         /* as a tool_choice; otherwise it leaves calls free */
    bool fills_missing_schema; /* a named tool without one gets that of any object */
    bool wraps_named_tool; /* its schema goes into that of a list of calls, with its definitions */
    rx_members
        answer_wins_in; /* APIs in which, under `auto`, a constrained answer frees the calls */
} rx_tool_rules;

/* Whether tools pass through the server's own types to the model, and no call is constrained. */
static inline bool rx_only_shows_tools(const rx_tool_rules *rules) {
    return rules->schema_type.kept.count > 0;
}

/* Refuses a request if the condition holds of its fields. */
typedef struct {
    const char *name, *reason, *help;
    rx_condition condition;
    rx_members apis, calls; /* none for all */
    rx_strings fields;      /* for one that does not refuse: those that it leaves unread */
} rx_request_check;

typedef RX_VECTOR(rx_request_check) rx_request_checks;

typedef struct {
    /* Those that it reads, and of several constraints the last counts. Empty for all. */
    rx_strings fields[RX_API_COUNT];
    rx_request_checks checks, ignores;
    rx_word_lists removed_properties; /* for a field, those that it takes out of the schema in it */
    rx_tool_rules tools;
} rx_request_rules;

/* A switch of the server that changes what a constraint allows. */
typedef struct {
    const char *name;
    rx_strings backends; /* with any other, or with `auto`, the server does not start */
    enum { RX_OPTION_CHANGES_SPACING, RX_OPTION_CLOSES_OBJECTS } effect;
} rx_server_option;

/* NULL if the server has no such parser. */
const rx_parser_kind *rx_kind_of_parser(const rx_tool_rules *rules, const char *parser);

#endif
