#include "regex/quirks/xgrammar_merge_rounds.h"

#include "base/limits.h"

enum { BEFORE, AFTER, SIDES };

static const uint32_t none = UINT32_MAX;
static const uint32_t several = UINT32_MAX - 1;

/* The edges on one side of a state. */
typedef struct {
    uint32_t neighbour;
    rx_set members;
    bool is_unique;
    uint32_t next_alike; /* the next state with the same neighbour */
} side;

typedef struct {
    side sides[SIDES];
    bool is_end, is_merged, by_start, is_confused;
    uint32_t leader, renamed;
} state;

typedef struct {
    rx_arena arena;
    state *states;
    uint32_t count;
} merge_round;

static void add_edge(merge_round *r, side *s, uint32_t neighbour, const rx_node *step) {
    s->neighbour = s->neighbour == none || s->neighbour == neighbour ? neighbour : several;
    s->is_unique |= step->kind != RX_NODE_SET;
    s->members = rx_set_union(&r->arena, s->members, step->set);
}

static void list_edges(merge_round *r, rx_places places) {
    r->states = RX_NEW_ARRAY(&r->arena, state, r->count);
    for (uint32_t i = 0; i < r->count; i++) {
        side blank = {.neighbour = none, .next_alike = none};
        r->states[i] = (state){.sides = {blank, blank}, .leader = i};
    }
    for (size_t i = 0; i < places.count; i++) {
        const rx_place *place = &places.items[i];
        uint32_t from = place->is_first ? 0 : place[-1].state;
        add_edge(r, &r->states[from].sides[AFTER], place->state, place->step);
        add_edge(r, &r->states[place->state].sides[BEFORE], from, place->step);
        r->states[place->state].is_end |= place->is_last;
    }
    for (unsigned way = 0; way < SIDES; way++) {
        uint32_t *latest = RX_NEW_ARRAY(&r->arena, uint32_t, r->count);
        for (uint32_t i = r->count; i-- > 1;) {
            side *s = &r->states[i].sides[way];
            if (s->neighbour < several && !s->is_unique) {
                s->next_alike = latest[s->neighbour] ? latest[s->neighbour] : none;
                latest[s->neighbour] = i;
            }
        }
    }
}

static uint32_t leader_of(const merge_round *r, uint32_t index) {
    while (r->states[index].leader != index) {
        index = r->states[index].leader;
    }
    return index;
}

static void merge(merge_round *r, uint32_t a, uint32_t b) {
    r->states[a].is_merged = r->states[b].is_merged = true;
    a = leader_of(r, a);
    b = leader_of(r, b);
    r->states[a > b ? a : b].leader = a < b ? a : b;
}

/* A state that is merged already starts no further merge, but can still be drawn into one. */
static void merge_alike(merge_round *r, unsigned way) {
    for (uint32_t i = 1; i < r->count; i++) {
        const state *own = &r->states[i];
        uint32_t j = own->is_merged ? none : own->sides[way].next_alike;
        for (; j != none; j = r->states[j].sides[way].next_alike) {
            state *other = &r->states[j];
            if (other->is_end == own->is_end &&
                rx_set_equal(other->sides[way].members, own->sides[way].members)) {
                other->is_confused |= way == AFTER && other->by_start;
                other->by_start |= way == BEFORE;
                r->states[i].by_start |= way == BEFORE;
                merge(r, i, j);
            }
        }
    }
}

static void merge_ends(merge_round *r) {
    uint32_t first = none;
    for (uint32_t i = 1; i < r->count; i++) {
        if (r->states[i].sides[AFTER].neighbour == none && first == none) {
            first = i;
        } else if (r->states[i].sides[AFTER].neighbour == none) {
            merge(r, first, i);
        }
    }
}

/* Merged states come first. Returns how many states are left. */
static uint32_t rename_states(merge_round *r, rx_places places) {
    uint32_t count = 1;
    for (unsigned pass = 0; pass < 2; pass++) {
        for (uint32_t i = 1; i < r->count; i++) {
            if (r->states[i].leader == i && r->states[i].is_merged == (pass == 0)) {
                r->states[i].renamed = count++;
            }
        }
    }
    for (size_t i = 0; i < places.count; i++) {
        rx_place *place = &places.items[i];
        place->is_confused |= r->states[place->state].is_confused;
        place->state = r->states[leader_of(r, place->state)].renamed;
    }
    return count;
}

/* The places inside a run of plain characters are numbered last. */
static void number_places(rx_places places) {
    uint32_t count = 1;
    for (unsigned pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < places.count; i++) {
            rx_place *place = &places.items[i];
            bool is_joint =
                !place->is_last && !(place->step->is_character && place[1].step->is_character);
            place->state = is_joint == (pass == 0) ? count++ : place->state;
        }
    }
}

void rx_merge_places(rx_places places) {
    number_places(places);
    uint32_t count = (uint32_t)places.count + 1;
    for (uint32_t before = 0, i = 0; count != before && i < RX_MAX_MERGE_ROUNDS; i++) {
        merge_round r = {.count = before = count};
        list_edges(&r, places);
        merge_alike(&r, BEFORE);
        merge_alike(&r, AFTER);
        merge_ends(&r);
        count = rename_states(&r, places);
        rx_arena_free(&r.arena);
    }
}
