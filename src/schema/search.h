/* Looks for a JSON value that meets some schemas and fails others, or proves that there is none.
 *
 * The claims on a value are taken apart, for one type at a time, into choices and atoms. A value is
 * built from the atoms alone, and a choice is made only if that value does not meet it.
 *
 * The two answers are trusted for different reasons. A value is *found* only once the validator
 * confirms it. It is *absent* only if the atoms allow none, so one that is not understood is left
 * out. Anything else, and a spent budget, is *undecided*. */
#ifndef RX_SCHEMA_SEARCH_H
#define RX_SCHEMA_SEARCH_H

#include "schema/inspection.h"

/* One schema on the way to a subschema. */
typedef struct rx_waypoint {
    const rx_schema *schema;
    const struct rx_waypoint *next; /* NULL at the end */
    rx_keyword keyword;             /* that leads to `next` */
    size_t index;                   /* in its list or map */
} rx_waypoint;

/* That a value meets `schema`, which may be NULL for any value; or one keyword of it; or, with
 * `route`, that it meets each schema on that way and has a place, the slot, for the last. */
typedef struct {
    const rx_schema *schema;
    /* The data of the keyword, which need not be that in `schema`. For `required` it may be one
     * name, and for `enum` a map, which stands for its names. */
    const rx_value *value;
    const rx_waypoint *route;
    uint32_t part;    /* from 1, in the keyword's list or map; 0 for all. For `type`, the types. */
    uint16_t keyword; /* with `is_negated` it leaves no padding, as claims are keys */
    uint16_t is_negated;
} rx_claim;

typedef RX_VECTOR(rx_claim) rx_claims;

typedef struct {
    rx_presence outcome;
    /* If it is undecided, a guess or NULL. */
    const rx_value *value;
    rx_text text;
    rx_claim doubt; /* if it is undecided: what could not be judged, or zeroed for a limit */
    /* In `text`: the slot, which is empty if there is none, and the name of its member. */
    rx_span slot, slot_name;
    rx_text pointer; /* to the slot */
} rx_solution;

typedef struct {
    /* The caller may set these between searches. */
    uint64_t steps;    /* that are left */
    size_t most_bytes; /* in a value */
    bool compares;     /* schemas that are written alike are known to be the same */

    rx_inspection in;
    rx_arena arena; /* holds the solutions */
    /* Private. */
    rx_arena scratch;
    rx_schema_query query;
    rx_text_map goals, likeness, outlines;
    RX_VECTOR(struct rx_goal *) settled;
    RX_VECTOR(uint8_t *) assumed_alike;
    unsigned depth;
} rx_solver;

/* `source` reads the patterns; for a backend, its authors' dialect does. The solver must not move.
 * It serves the schemas of other graphs too. */
void rx_open_solver(rx_solver *solver, rx_schema_graph *graph, const rx_dialect *source);
void rx_close_solver(rx_solver *solver);
rx_solution rx_solve(rx_solver *solver, rx_claims claims);
rx_answer rx_claim_holds(rx_solver *solver, rx_claim claim, const rx_value *value);

/* The rest serves the files named search_*.c. */

static inline rx_claim rx_negated_if(bool negates, rx_claim claim) {
    claim.is_negated ^= negates;
    return claim;
}

static inline rx_claim rx_claim_of(const rx_schema *schema, bool is_negated) {
    return (rx_claim){.schema = schema, .is_negated = is_negated};
}

/* False once no step is left. */
bool rx_spend(rx_solver *solver, uint64_t steps);
/* A proposal that lives in the scratch arena. It has no value if `json` is too long. */
rx_solution rx_propose(rx_solver *solver, rx_text json);
/* The same for a list or a map, whose text it frees. `whole` is as rx_add_part left it. */
rx_solution rx_propose_whole(rx_solver *solver, rx_buffer *json, rx_solution whole);
/* Appends `part`, and passes its slot and its doubt on to `whole`. `step` leads to it. */
void rx_add_part(rx_solver *solver, rx_buffer *json, rx_solution *whole, const rx_solution *part,
                 rx_text step);

/* search_claims.c */
#define RX_IS_ATOM SIZE_MAX
/* In how many ways a value of `type` can meet the claim, or RX_IS_ATOM. */
size_t rx_count_ways(rx_solver *solver, rx_claim claim, rx_types type);
/* Appends all that one of them asks for. */
void rx_add_way(rx_solver *solver, rx_arena *arena, rx_claims *claims, rx_claim claim,
                rx_types type, size_t way);
rx_answer rx_claims_hold(rx_solver *solver, rx_claims claims, const rx_value *value);

typedef struct {
    size_t min, max;
} rx_counts;

/* What the atoms with these two keywords leave. */
rx_counts rx_counts_allowed(rx_claims atoms, rx_keyword min, rx_keyword max);

/* search_likeness.c: whether one claim denies just what the other says. False proves nothing. */
bool rx_claims_clash(rx_solver *solver, rx_claim a, rx_claim b);
/* Equal for claims that clash. */
uint32_t rx_claim_outline(rx_solver *solver, rx_claim claim);

/* Each proves that no value of its type meets the atoms, or else proposes one if it can. */
rx_solution rx_build_number(rx_solver *solver, rx_claims atoms, bool is_whole);
rx_solution rx_build_string(rx_solver *solver, rx_claims atoms);
/* These two try for at least `wanted` items or members. */
rx_solution rx_build_array(rx_solver *solver, rx_claims atoms, size_t wanted);
rx_solution rx_build_object(rx_solver *solver, rx_claims atoms, size_t wanted);

#endif
