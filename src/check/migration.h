/* Says what a move from an old backend or server changes for each constraint. Both sides are judged
 * against what the author meant, and their faults compared. No policy applies, so none is hidden.
 */
#ifndef RX_CHECK_MIGRATION_H
#define RX_CHECK_MIGRATION_H

#include "check/check.h"

typedef enum {
    RX_MOVE_WORSE,
    RX_MOVE_STILL_BROKEN,
    RX_MOVE_CHANGED,
    RX_MOVE_UNKNOWN,
    RX_MOVE_BETTER,
    RX_MOVE_SAME,
    RX_MOVE_KIND_COUNT,
} rx_move_kind;

typedef enum { RX_SIDE_SERVED, RX_SIDE_REFUSED, RX_SIDE_UNCONSTRAINED } rx_side_state;

typedef struct {
    const rx_dialect *target; /* as it was asked for */
    const rx_dialect *backend;
    rx_side_state state;
} rx_side;

typedef enum {
    RX_FAULTS_ADDED,
    RX_FAULTS_KEPT,
    RX_FAULTS_MENDED, /* its finding is of the old side */
    RX_FAULTS_OTHER,  /* differences between the sides that are no fault of either */
    RX_FAULT_GROUP_COUNT,
} rx_fault_group;

typedef struct {
    size_t count;
    rx_finding worst; /* zeroed if there are none */
    unsigned rank;    /* private */
} rx_fault_tally;

/* Of one constraint, with its patterns and parts, to one target. */
typedef struct {
    const rx_constraint *constraint;
    rx_move_kind kind;
    rx_side before, after;
    rx_fault_tally faults[RX_FAULT_GROUP_COUNT];
    bool is_in_doubt; /* some part was not judged on one of the sides */
} rx_move;

typedef RX_VECTOR(rx_move) rx_moves;

/* One pass over one input. Start it with rx_migration_for. */
typedef struct {
    rx_checker direct;    /* the targets against the old backend */
    rx_checker by_author; /* both sides against what was meant */
    rx_arena arena;       /* of the moves */
    rx_moves moves; /* one for each target, of the constraint at hand; none if it is not moving */
} rx_migration;

/* With the options and the cache of `checker`. */
rx_migration rx_migration_for(const rx_checker *checker);
/* Give it every item in order. It uses the cache as rx_check does. After the last item of a
 * constraint it returns the moves of that, which last until the next call; otherwise none. */
rx_moves rx_migration_add(rx_migration *migration, const rx_input *input, size_t index);
void rx_migration_free(rx_migration *migration);

/* Whether an `auto` takes another backend than before. */
bool rx_move_switches_backend(const rx_move *move);
const char *rx_move_kind_name(rx_move_kind kind);
const char *rx_side_state_name(rx_side_state state);
const char *rx_fault_group_name(rx_fault_group group);

#endif
