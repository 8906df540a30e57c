#include "schema/search.h"

#include "base/memory.h"
#include "dialect/profile.h"
#include "document/document.h"
#include "document/value_writer.h"

enum { BYTES_PER_STEP = 4, CLAIMS_PER_STEP = 32, STEPS_PER_GOAL = 8, MOST_GROWTH = 3 };

/* What is known of one list of claims. */
typedef struct rx_goal {
    enum { UNTRIED, UNDER_WAY, SETTLED } state;
    bool is_assumed; /* to be absent, while it was under way */
    rx_solution solution;
} goal;

typedef struct {
    rx_claim claim;
    uint32_t outline;
    size_t ways; /* 1 once one is taken */
} entry;

/* The search for one goal. */
typedef struct {
    rx_solver *s;
    rx_claims claims;
    rx_types type;
    rx_arena arena;
    RX_VECTOR(entry) entries; /* all that follows from the choices so far */
    rx_solution best;
} search;

void rx_open_solver(rx_solver *s, rx_schema_graph *graph, const rx_dialect *source) {
    const rx_dialect *reader =
        source->info.is_backend ? rx_dialect_handlings(source, RX_CONTEXT_SCHEMA)->items[0].author
                                : source;
    const rx_value *root = graph->root.value;
    *s = (rx_solver){.query = {.schema = root, .root = root, .source = reader, .index = graph}};
    s->in = rx_open_inspection(&s->arena, &s->arena, &s->query, source);
    s->in.knows_formats = true;
}

void rx_close_solver(rx_solver *s) {
    rx_close_inspection(&s->in);
    rx_arena_free(&s->arena);
    rx_arena_free(&s->scratch);
}

bool rx_spend(rx_solver *s, uint64_t steps) {
    s->steps -= steps < s->steps ? steps : s->steps;
    return s->steps > 0;
}

rx_solution rx_propose(rx_solver *s, rx_text json) {
    if (json.length > s->most_bytes || !rx_spend(s, json.length / BYTES_PER_STEP)) {
        return (rx_solution){0};
    }
    json = rx_text_copy(&s->scratch, json);
    return (rx_solution){.value = rx_read_one_json(&s->scratch, json), .text = json};
}

rx_solution rx_propose_whole(rx_solver *s, rx_buffer *json, rx_solution whole) {
    rx_solution proposal = rx_propose(s, rx_buffer_text(json));
    rx_buffer_free(json);
    whole.value = proposal.value;
    whole.text = proposal.text;
    return whole;
}

static rx_span shifted(rx_span span, size_t by) {
    return span.end ? (rx_span){span.start + (uint32_t)by, span.end + (uint32_t)by} : span;
}

void rx_add_part(rx_solver *s, rx_buffer *json, rx_solution *whole, const rx_solution *part,
                 rx_text step) {
    if (part->slot.end) {
        rx_buffer pointer = {0};
        rx_add_pointer_step(&pointer, step);
        rx_buffer_add(&pointer, part->pointer);
        whole->pointer = rx_buffer_finish(&pointer, &s->scratch);
        whole->slot = shifted(part->slot, json->length);
        whole->slot_name = shifted(part->slot_name, json->length);
    }
    if (part->outcome != RX_FOUND && !whole->doubt.schema) {
        whole->doubt = part->doubt;
    }
    rx_buffer_add(json, part->value ? part->text : rx_text_of("null"));
}

/* The first value of `list` that has the type and meets the goal, or else one that may. */
static rx_solution pick(search *x, rx_claims atoms, const rx_value *list, bool is_one) {
    const rx_value *picked = NULL;
    rx_answer answer = RX_NO;
    for (size_t i = 0; answer != RX_YES && i < (is_one ? 1 : rx_value_count(list)); i++) {
        const rx_value *value = is_one ? list : rx_value_at(list, i);
        if (!rx_spend(x->s, 1) || rx_value_is(value, RX_VALUE_UNKNOWN)) {
            return (rx_solution){0};
        }
        answer = rx_type_of(value) == x->type ? rx_claims_hold(x->s, x->claims, value) : RX_NO;
        if (answer == RX_YES ||
            (answer == RX_UNSURE && !picked && rx_claims_hold(x->s, atoms, value) != RX_NO)) {
            picked = value;
        }
    }
    rx_buffer json = {0};
    if (picked && rx_json_value(&json, picked, x->s->most_bytes)) {
        return rx_propose_whole(x->s, &json, (rx_solution){0});
    }
    rx_buffer_free(&json);
    return (rx_solution){.outcome = picked ? RX_UNDECIDED : RX_ABSENT};
}

static bool is_listing(rx_claim atom) {
    return atom.keyword == RX_KW_CONST || atom.keyword == RX_KW_ENUM;
}

static bool is_excluded(rx_solver *s, rx_claims atoms, const rx_value *value) {
    for (size_t i = 0; value && i < atoms.count; i++) {
        if (is_listing(atoms.items[i]) && rx_claim_holds(s, atoms.items[i], value) == RX_NO) {
            return true;
        }
    }
    return false;
}

/* A list or a map that a constant rules out is tried again with one more part. */
static rx_solution build_collection(rx_solver *s, rx_claims atoms, bool is_map) {
    rx_solution built = (is_map ? rx_build_object : rx_build_array)(s, atoms, 0);
    for (size_t i = 0; i < MOST_GROWTH && is_excluded(s, atoms, built.value); i++) {
        size_t count = rx_value_count(built.value);
        rx_solution larger = (is_map ? rx_build_object : rx_build_array)(s, atoms, count + 1);
        if (larger.outcome == RX_ABSENT) {
            /* Only the empty one is alone of its size. */
            return count ? built : larger;
        }
        built = larger;
    }
    return built;
}

static rx_solution build(search *x, rx_claims atoms) {
    rx_solver *s = x->s;
    for (size_t i = 0; i < atoms.count; i++) {
        rx_claim atom = atoms.items[i];
        if (is_listing(atom) && !atom.is_negated && !rx_value_is(atom.value, RX_VALUE_UNKNOWN)) {
            return pick(x, atoms, atom.value, atom.keyword == RX_KW_CONST);
        }
    }
    if (x->type & (RX_TYPE_NULL | RX_TYPE_BOOLEAN)) {
        return pick(x, atoms, rx_read_one_json(&s->scratch, rx_text_of("[null,true,false]")),
                    false);
    }
    if (x->type & RX_TYPE_NUMBER) {
        return rx_build_number(s, atoms, x->type == RX_TYPE_INTEGER);
    }
    return x->type == RX_TYPE_STRING ? rx_build_string(s, atoms)
                                     : build_collection(s, atoms, x->type == RX_TYPE_OBJECT);
}

/* Copies a solution out of the scratch arena, unless as good a one is known. */
static void keep(search *x, rx_solution solution) {
    rx_arena *arena = &x->s->arena;
    if (solution.outcome == RX_FOUND || x->best.outcome == RX_ABSENT ||
        (solution.value && !x->best.value)) {
        solution.pointer =
            solution.pointer.length ? rx_text_copy(arena, solution.pointer) : rx_text_of("");
        solution.text = solution.value ? rx_text_copy(arena, solution.text) : (rx_text){0};
        solution.value = solution.value ? rx_read_one_json(arena, solution.text) : NULL;
        x->best = solution;
    }
}

static void add_claims(search *x, rx_claims claims) {
    for (size_t i = 0; i < claims.count; i++) {
        RX_PUSH(&x->arena, x->entries, (entry){.claim = claims.items[i], .ways = 1});
    }
    rx_spend(x->s, claims.count);
}

static void take_way(search *x, size_t index, size_t way) {
    rx_arena earlier = x->s->scratch;
    rx_claims claims = {0};
    rx_add_way(x->s, &x->s->scratch, &claims, x->entries.items[index].claim, x->type, way);
    add_claims(x, claims);
    rx_arena_rewind(&x->s->scratch, earlier);
}

/* False if the entry cannot hold with those before it. */
static bool unfold(search *x, size_t index) {
    entry *e = &x->entries.items[index];
    e->outline = rx_claim_outline(x->s, e->claim);
    rx_spend(x->s, index / CLAIMS_PER_STEP);
    for (size_t i = 0; i < index; i++) {
        const entry *other = &x->entries.items[i];
        if (other->outline != e->outline) {
            continue;
        }
        if (rx_text_equal(RX_BYTES_OF(other->claim), RX_BYTES_OF(e->claim))) {
            return true;
        }
        if (rx_claims_clash(x->s, other->claim, e->claim)) {
            return false;
        }
    }
    size_t ways = e->ways = rx_count_ways(x->s, e->claim, x->type);
    if (ways == 1) {
        take_way(x, index, 0);
    }
    return ways > 0;
}

static bool is_open(const entry *e) {
    return e->ways > 1 && e->ways != RX_IS_ATOM;
}

/* The open choice that `value`, which may be NULL, meets least; else the count of entries. */
static size_t next_choice(search *x, const rx_value *value) {
    size_t chosen = x->entries.count;
    int lowest = RX_YES + 1;
    for (size_t i = 0; i < x->entries.count && lowest != RX_NO; i++) {
        const entry *e = &x->entries.items[i];
        int answer = !is_open(e) ? lowest : value ? (int)rx_claim_holds(x->s, e->claim, value) : 0;
        chosen = answer < lowest ? i : chosen;
        lowest = answer < lowest ? answer : lowest;
    }
    return chosen;
}

static rx_claim doubt_about(search *x, rx_claims atoms, const rx_solution *proposal) {
    for (size_t i = 0; proposal->value && !proposal->doubt.schema && i < atoms.count; i++) {
        if (!atoms.items[i].part &&
            rx_claim_holds(x->s, atoms.items[i], proposal->value) != RX_YES) {
            return atoms.items[i];
        }
    }
    return proposal->doubt;
}

/* Tries the atoms so far. Returns the choice to make next, or the count of entries for none. */
static size_t try_atoms(search *x) {
    rx_claims atoms = {0};
    bool needs_slot = false;
    bool is_slot = false;
    bool is_seen = true;
    for (size_t i = 0; i < x->entries.count; i++) {
        rx_claim claim = x->entries.items[i].claim;
        needs_slot |= claim.route != NULL;
        is_slot |= claim.route && !claim.route->next;
        if (x->entries.items[i].ways == RX_IS_ATOM) {
            RX_PUSH(&x->s->scratch, atoms, claim);
            is_seen &= claim.keyword || claim.part;
        }
    }
    rx_spend(x->s, x->entries.count / CLAIMS_PER_STEP);
    rx_solution proposal = is_seen ? build(x, atoms) : (rx_solution){0};
    if (proposal.outcome == RX_ABSENT) {
        return x->entries.count;
    }
    if (is_slot) {
        proposal.slot = (rx_span){0, (uint32_t)proposal.text.length};
    }
    if (proposal.value && (proposal.slot.end || !needs_slot) &&
        rx_claims_hold(x->s, x->claims, proposal.value) == RX_YES) {
        proposal.outcome = RX_FOUND;
        keep(x, proposal);
        return x->entries.count;
    }
    size_t choice = next_choice(x, proposal.value);
    if (choice == x->entries.count) {
        proposal.doubt = doubt_about(x, atoms, &proposal);
        keep(x, proposal);
    }
    return choice;
}

/* The entries from `next` on are new. */
static void explore(search *x, size_t next) {
    rx_solver *s = x->s;
    for (; next < x->entries.count && s->steps; next++) {
        if (!unfold(x, next)) {
            return;
        }
    }
    if (!s->steps || s->depth >= RX_MAX_SCHEMA_DEPTH) {
        keep(x, (rx_solution){0});
        return;
    }
    s->depth++;
    rx_arena earlier = s->scratch;
    size_t choice = try_atoms(x);
    rx_arena_rewind(&s->scratch, earlier);
    if (choice < next) {
        size_t ways = x->entries.items[choice].ways;
        x->entries.items[choice].ways = 1;
        for (size_t i = 0; i < ways && x->best.outcome != RX_FOUND; i++) {
            if (!rx_spend(s, 1)) {
                keep(x, (rx_solution){0});
                break;
            }
            take_way(x, choice, i);
            explore(x, next);
            x->entries.count = next;
        }
        x->entries.items[choice].ways = ways;
    }
    s->depth--;
}

/* A schema without a `type` allows any string, but its author had an object or a list in mind. */
static rx_types likely_type(rx_claims claims) {
    for (size_t i = 0; i < claims.count; i++) {
        const rx_schema *schema = claims.items[i].schema;
        schema = rx_schema_target(schema) ? rx_schema_target(schema) : schema;
        if (rx_schema_get(schema, RX_KW_PROPERTIES) || rx_schema_get(schema, RX_KW_ITEMS)) {
            return rx_schema_get(schema, RX_KW_PROPERTIES) ? RX_TYPE_OBJECT : RX_TYPE_ARRAY;
        }
    }
    return RX_TYPE_STRING;
}

static rx_solution solve_anew(rx_solver *s, rx_claims claims) {
    const rx_types types[] = {likely_type(claims), RX_TYPE_STRING, RX_TYPE_INTEGER,
                              RX_TYPE_BOOLEAN,     RX_TYPE_NULL,   RX_TYPE_FRACTION,
                              RX_TYPE_OBJECT,      RX_TYPE_ARRAY};
    search x = {.s = s, .claims = claims, .best = {.outcome = RX_ABSENT}};
    for (size_t i = 0; i < RX_COUNT(types) && x.best.outcome != RX_FOUND; i++) {
        if (!i || types[i] != types[0]) {
            x.type = types[i];
            x.entries.count = 0;
            add_claims(&x, claims);
            explore(&x, 0);
        }
    }
    rx_arena_free(&x.arena);
    return x.best;
}

/* The smallest value for a goal has no value for the same goal inside it, so a goal that is under
 * way counts as absent. If it turns out not to be, what was concluded from that is taken back. */
rx_solution rx_solve(rx_solver *s, rx_claims claims) {
    if (!rx_spend(s, 1 + claims.count)) {
        return (rx_solution){0};
    }
    rx_text key = {claims.count ? (const char *)claims.items : "", claims.count * sizeof(rx_claim)};
    goal *g = rx_text_map_get(&s->goals, key);
    if (!g) {
        g = RX_NEW(&s->arena, goal);
        rx_text_map_put(&s->arena, &s->goals, key, g);
        rx_spend(s, STEPS_PER_GOAL);
    }
    if (g->state != UNTRIED) {
        g->is_assumed |= g->state == UNDER_WAY;
        return g->solution;
    }
    size_t first = s->settled.count;
    *g = (goal){.state = UNDER_WAY, .solution = {.outcome = RX_ABSENT}};
    g->solution = solve_anew(s, claims);
    while (g->is_assumed && g->solution.outcome != RX_ABSENT && s->settled.count > first) {
        s->settled.items[--s->settled.count]->state = UNTRIED;
    }
    g->state = s->steps || g->solution.outcome == RX_FOUND ? SETTLED : UNTRIED;
    if (g->solution.outcome != RX_FOUND) {
        RX_PUSH(&s->arena, s->settled, g);
    }
    return g->solution;
}
