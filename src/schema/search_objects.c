/* Builds a map member by member. Names that no schema mentions differ only in the patterns that
 * they match, so one stands for all that match the same. */
#include <stdlib.h>

#include "document/json_writer.h"
#include "schema/search.h"

enum { MOST_EVALUATORS = 64, MOST_NEW_NAMES = 256 };

typedef struct {
    const rx_value *name; /* a string */
    rx_claims asked;      /* of its value, besides what the schemas say of that name */
    bool is_slot;         /* its name is */
    size_t order;
} member;

/* A claim on the values of the members whose names meet `names`. */
typedef struct {
    rx_claims names;
    rx_claim value;
    bool needs_new_name; /* as a slot does, whose name may be replaced */
} rule;

typedef RX_VECTOR(rule) rules;

typedef struct {
    rx_solver *s;
    rx_counts counts;
    rx_schemas declaring;  /* whose `properties` hold */
    rx_schemas mentioning; /* whose `properties` and `patternProperties` tell names apart */
    rules of_all, of_some;
    rx_claims of_names; /* that every name meets */
    RX_VECTOR(member *) members;
    rx_text_map by_name;
} builder;

static void add_claim(builder *b, rx_claims *claims, rx_claim claim) {
    RX_PUSH(&b->s->scratch, *claims, claim);
}

static void add_claims(builder *b, rx_claims *claims, rx_claims more) {
    for (size_t i = 0; i < more.count; i++) {
        add_claim(b, claims, more.items[i]);
    }
}

static rx_claim differs_from(const rx_value *name) {
    return (rx_claim){.value = name, .keyword = RX_KW_CONST, .is_negated = true};
}

static rx_claim matches(const rx_schema *schema, size_t index) {
    return (rx_claim){.schema = schema,
                      .value =
                          rx_value_key_at(rx_schema_get(schema, RX_KW_PATTERN_PROPERTIES), index),
                      .keyword = RX_KW_PATTERN};
}

static void exclude_declared(builder *b, rx_claims *names, const rx_schema *schema) {
    if (rx_schema_count(schema, RX_KW_PROPERTIES)) {
        const rx_value *declared = rx_schema_get(schema, RX_KW_PROPERTIES);
        add_claim(b, names, (rx_claim){schema, declared, NULL, 0, RX_KW_ENUM, true});
    }
}

/* A key of YAML may be a number. */
static const rx_value *as_name(builder *b, const rx_value *key) {
    const rx_value *name =
        rx_value_is(key, RX_VALUE_STRING) ? key : rx_string_instance(&b->s->in, rx_value_text(key));
    return name ? name : key;
}

/* Returns whether `schema` is new to the list. */
static bool add_once(builder *b, rx_schemas *list, const rx_schema *schema) {
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i] == schema) {
            return false;
        }
    }
    RX_PUSH(&b->s->scratch, *list, schema);
    return true;
}

/* Adds the schemas whose members count as evaluated. False if that depends on the value. */
static bool add_evaluators(builder *b, rx_schemas *found, const rx_schema *schema) {
    if (!schema || found->count > MOST_EVALUATORS || !add_once(b, found, schema)) {
        return schema && found->count <= MOST_EVALUATORS;
    }
    bool is_known = !rx_schema_is_only_reference(schema);
    for (size_t k = 0; is_known && k < schema->count; k++) {
        rx_keyword keyword = schema->members[k].keyword;
        if (keyword == RX_KW_REF) {
            is_known = add_evaluators(b, found, rx_schema_target(schema));
        } else if (keyword == RX_KW_ALL_OF) {
            for (size_t i = 0; is_known && i < rx_schema_count(schema, keyword); i++) {
                is_known = add_evaluators(b, found, rx_schema_at(schema, keyword, i));
            }
        } else {
            is_known = !rx_is_in_place(keyword) || keyword == RX_KW_NOT;
        }
    }
    return is_known;
}

/* The names that `keyword`, one of the two for other members, is about. False if not known. */
static bool find_other_names(builder *b, const rx_schema *schema, rx_keyword keyword,
                             rx_claims *names) {
    rx_schemas schemas = {0};
    if (keyword == RX_KW_ADDITIONAL_PROPERTIES) {
        add_once(b, &schemas, schema);
    } else if (!add_evaluators(b, &schemas, schema)) {
        return false;
    }
    for (size_t k = 0; k < schemas.count; k++) {
        const rx_schema *own = schemas.items[k];
        add_once(b, &b->mentioning, own);
        exclude_declared(b, names, own);
        for (size_t i = 0; i < rx_schema_count(own, RX_KW_PATTERN_PROPERTIES); i++) {
            add_claim(b, names, rx_negated_if(true, matches(own, i)));
        }
        if (k && (rx_schema_get(own, RX_KW_ADDITIONAL_PROPERTIES) ||
                  (rx_schema_get(own, RX_KW_UNEVALUATED_PROPERTIES) &&
                   rx_keyword_counts(&b->s->in, own, RX_KW_UNEVALUATED_PROPERTIES)))) {
            add_claim(b, names, rx_claim_of(NULL, true));
        }
    }
    return true;
}

static member *member_named(builder *b, const rx_value *key) {
    member *found = rx_text_map_get(&b->by_name, rx_value_text(key));
    if (!found) {
        found = RX_NEW(&b->s->scratch, member);
        found->name = as_name(b, key);
        rx_text_map_put(&b->s->scratch, &b->by_name, rx_value_text(key), found);
        RX_PUSH(&b->s->scratch, b->members, found);
    }
    return found;
}

/* An atom that speaks of all members. */
static void read_rule(builder *b, rx_claim atom) {
    const rx_schema *schema = atom.schema;
    rule all = {.value = rx_claim_of(rx_schema_child(schema, atom.keyword), false)};
    switch (atom.keyword) {
    case RX_KW_PROPERTIES:
        add_once(b, &b->declaring, schema);
        add_once(b, &b->mentioning, schema);
        break;
    case RX_KW_PATTERN_PROPERTIES:
        add_once(b, &b->mentioning, schema);
        for (size_t i = 0; i < rx_schema_count(schema, atom.keyword); i++) {
            all = (rule){.value = rx_claim_of(rx_schema_at(schema, atom.keyword, i), false)};
            add_claim(b, &all.names, matches(schema, i));
            RX_PUSH(&b->s->scratch, b->of_all, all);
        }
        break;
    case RX_KW_PROPERTY_NAMES:
        add_claim(b, &b->of_names, all.value);
        break;
    case RX_KW_ADDITIONAL_PROPERTIES:
    case RX_KW_UNEVALUATED_PROPERTIES:
        if (find_other_names(b, schema, atom.keyword, &all.names)) {
            RX_PUSH(&b->s->scratch, b->of_all, all);
        }
        break;
    default:
        break;
    }
}

/* A route, or a negated atom. Most ask for some member. */
static void read_demand(builder *b, rx_claim atom) {
    const rx_waypoint *route = atom.route;
    const rx_schema *schema = route ? route->schema : atom.schema;
    rx_keyword keyword = route ? route->keyword : atom.keyword;
    size_t index = route ? route->index : atom.part - 1;
    if (keyword == RX_KW_REQUIRED) {
        add_claim(b, &b->of_names, differs_from(as_name(b, atom.value)));
    }
    if (!rx_holds_schemas(keyword) || rx_is_in_place(keyword) ||
        (rx_holds_map(keyword) && !atom.part)) {
        return;
    }
    const rx_schema *child =
        rx_holds_map(keyword)
            ? rx_schema_named(schema, keyword, rx_schema_name_at(schema, keyword, index))
            : rx_schema_child(schema, keyword);
    rule some = {.value = route ? (rx_claim){.route = route->next} : rx_claim_of(child, true),
                 .needs_new_name = route != NULL};
    if (keyword == RX_KW_PROPERTIES) {
        member *named = member_named(b, rx_value_key_at(rx_schema_get(schema, keyword), index));
        add_claim(b, &named->asked, some.value);
        return;
    }
    if (keyword == RX_KW_PATTERN_PROPERTIES) {
        add_claim(b, &some.names, matches(schema, index));
    } else if (keyword == RX_KW_PROPERTY_NAMES) {
        add_claim(b, &some.names, some.value);
        some.value = rx_claim_of(NULL, false);
    } else if (!find_other_names(b, schema, keyword, &some.names)) {
        return;
    }
    RX_PUSH(&b->s->scratch, b->of_some, some);
}

/* For the member `name`, whose value must also meet `asked` and `more`. */
static rx_solution solve_member(builder *b, const rx_value *name, rx_claims asked, rx_claim more) {
    if (rx_claims_hold(b->s, b->of_names, name) == RX_NO) {
        return (rx_solution){.outcome = RX_ABSENT};
    }
    rx_arena earlier = b->s->scratch;
    rx_claims claims = {0};
    for (size_t i = 0; i < b->declaring.count; i++) {
        const rx_schema *declared =
            rx_schema_named(b->declaring.items[i], RX_KW_PROPERTIES, rx_value_text(name));
        if (declared) {
            add_claim(b, &claims, rx_claim_of(declared, false));
        }
    }
    for (size_t i = 0; i < b->of_all.count; i++) {
        if (rx_claims_hold(b->s, b->of_all.items[i].names, name) == RX_YES) {
            add_claim(b, &claims, b->of_all.items[i].value);
        }
    }
    add_claims(b, &claims, asked);
    if (more.schema || more.route) {
        add_claim(b, &claims, more);
    }
    rx_solution value = rx_solve(b->s, claims);
    rx_arena_rewind(&b->s->scratch, earlier);
    return value;
}

/* The best name so far for one rule. If it is undecided there may be none. */
typedef struct {
    rx_presence outcome;
    const rx_value *name;
    bool is_slot;
} placement;

static void consider(placement *best, placement other) {
    if (other.outcome == RX_FOUND ||
        (other.outcome == RX_UNDECIDED && (best->outcome == RX_ABSENT || !best->name))) {
        *best = other;
    }
}

/* Decides for each of `patterns` from `next` on whether the name matches it. */
static void try_new_names(builder *b, const rule *wanted, rx_claims *names, rx_claims patterns,
                          size_t next, placement *best) {
    rx_solution name = rx_solve(b->s, *names);
    if (name.outcome == RX_ABSENT) {
        return;
    }
    if (!name.value || b->s->depth >= RX_MAX_SCHEMA_DEPTH) {
        consider(best, (placement){RX_UNDECIDED, NULL, false});
    } else if (next == patterns.count) {
        /* The name stands for the others only if it surely meets the patterns as they do. */
        rx_claims decided = {names->items + names->count - next, next, next};
        rx_presence outcome =
            rx_claims_hold(b->s, decided, name.value) == RX_YES &&
                    rx_claims_hold(b->s, *names, name.value) != RX_NO
                ? solve_member(b, name.value, (rx_claims){0}, wanted->value).outcome
                : RX_UNDECIDED;
        outcome = outcome == RX_FOUND ? name.outcome : outcome;
        consider(best, (placement){outcome, name.value, name.slot.end > 0});
    } else {
        b->s->depth++;
        for (size_t i = 0; i < 2 && best->outcome != RX_FOUND; i++) {
            add_claim(b, names, rx_negated_if(i == 0, patterns.items[next]));
            try_new_names(b, wanted, names, patterns, next + 1, best);
            names->count--;
        }
        b->s->depth--;
    }
}

static placement find_new_name(builder *b, const rule *wanted) {
    rx_claims names = {0};
    rx_claims patterns = {0};
    placement best = {RX_ABSENT, NULL, false};
    add_claim(b, &names, (rx_claim){.keyword = RX_KW_TYPE, .part = RX_TYPE_STRING});
    add_claims(b, &names, wanted->names);
    add_claims(b, &names, b->of_names);
    for (size_t k = 0; k < b->mentioning.count; k++) {
        const rx_schema *schema = b->mentioning.items[k];
        exclude_declared(b, &names, schema);
        for (size_t i = 0; i < rx_schema_count(schema, RX_KW_PATTERN_PROPERTIES); i++) {
            add_claim(b, &patterns, matches(schema, i));
        }
    }
    for (size_t i = 0; i < b->members.count; i++) {
        add_claim(b, &names, differs_from(b->members.items[i]->name));
    }
    try_new_names(b, wanted, &names, patterns, 0, &best);
    return best;
}

static void try_name(builder *b, const rule *wanted, const rx_value *name, rx_claims asked,
                     placement *best) {
    rx_answer fits = rx_claims_hold(b->s, wanted->names, name);
    if (fits != RX_NO) {
        rx_presence outcome = solve_member(b, name, asked, wanted->value).outcome;
        outcome = outcome == RX_FOUND && fits == RX_UNSURE ? RX_UNDECIDED : outcome;
        consider(best, (placement){outcome, name, false});
    }
}

/* A place among the declared names of the schemas that mention some. */
typedef struct {
    size_t schema, index;
} cursor;

/* The next that is no member yet; NULL at the end. */
static const rx_value *next_declared(builder *b, cursor *at) {
    for (; at->schema < b->mentioning.count; at->schema++, at->index = 0) {
        const rx_schema *schema = b->mentioning.items[at->schema];
        while (at->index < rx_schema_count(schema, RX_KW_PROPERTIES) && rx_spend(b->s, 1)) {
            const rx_value *key =
                rx_value_key_at(rx_schema_get(schema, RX_KW_PROPERTIES), at->index++);
            if (!rx_text_map_get(&b->by_name, rx_value_text(key))) {
                return as_name(b, key);
            }
        }
    }
    return NULL;
}

static placement find_name(builder *b, const rule *wanted) {
    bool has_room = b->members.count < b->counts.max;
    placement best = has_room ? find_new_name(b, wanted) : (placement){RX_ABSENT, NULL, false};
    if (wanted->needs_new_name) {
        return best;
    }
    for (size_t i = 0; best.outcome != RX_FOUND && i < b->members.count; i++) {
        try_name(b, wanted, b->members.items[i]->name, b->members.items[i]->asked, &best);
    }
    cursor at = {0};
    const rx_value *name = NULL;
    while (has_room && best.outcome != RX_FOUND && (name = next_declared(b, &at))) {
        try_name(b, wanted, name, (rx_claims){0}, &best);
    }
    best.outcome = best.outcome == RX_ABSENT && !b->s->steps ? RX_UNDECIDED : best.outcome;
    return best;
}

static bool has_impossible_member(builder *b, size_t first) {
    for (size_t i = first; i < b->members.count; i++) {
        const member *m = b->members.items[i];
        if (solve_member(b, m->name, m->asked, (rx_claim){0}).outcome == RX_ABSENT) {
            return true;
        }
    }
    return b->members.count > b->counts.max;
}

/* What is denied comes first: of a large object it is one member, and mostly settles the matter. */
static bool is_impossible(builder *b, rx_claims atoms) {
    if (b->counts.min > b->counts.max || has_impossible_member(b, 0)) {
        return true;
    }
    size_t first = b->members.count;
    for (size_t k = 0; k < atoms.count; k++) {
        rx_claim atom = atoms.items[k];
        bool is_list = rx_value_is(atom.value, RX_VALUE_LIST);
        bool is_required = atom.keyword == RX_KW_REQUIRED && !atom.is_negated;
        for (size_t i = 0;
             is_required && i < (is_list ? rx_value_count(atom.value) : 1) && rx_spend(b->s, 1);
             i++) {
            member_named(b, is_list ? rx_value_at(atom.value, i) : atom.value);
        }
    }
    bool impossible = has_impossible_member(b, first);
    for (size_t i = 0; !impossible && i < b->of_some.count; i++) {
        impossible = find_name(b, &b->of_some.items[i]).outcome == RX_ABSENT;
    }
    return impossible;
}

/* Adds members up to the lowest count. RX_ABSENT if there are not enough names. */
static rx_presence fill(builder *b) {
    cursor at = {0};
    const rx_value *name = NULL;
    while (b->members.count < b->counts.min && (name = next_declared(b, &at))) {
        if (solve_member(b, name, (rx_claims){0}, (rx_claim){0}).outcome != RX_ABSENT) {
            member_named(b, name);
        }
    }
    for (size_t added = 0; b->members.count < b->counts.min; added++) {
        size_t count = b->members.count;
        placement found = find_new_name(b, &(rule){0});
        if (found.name && added < MOST_NEW_NAMES) {
            member_named(b, found.name);
        }
        if (b->members.count == count) {
            return found.outcome == RX_ABSENT ? RX_ABSENT : RX_UNDECIDED;
        }
    }
    return RX_FOUND;
}

static int by_order(const void *a, const void *b) {
    size_t x = (*(member *const *)a)->order;
    size_t y = (*(member *const *)b)->order;
    return (x > y) - (x < y);
}

/* Backends emit the declared members first, and in their order. */
static void sort_members(builder *b) {
    for (size_t i = 0; i < b->members.count; i++) {
        member *m = b->members.items[i];
        const rx_schema *declared = NULL;
        for (size_t k = 0; !declared && k < b->mentioning.count; k++) {
            declared =
                rx_schema_named(b->mentioning.items[k], RX_KW_PROPERTIES, rx_value_text(m->name));
        }
        size_t offset = declared ? rx_value_offset(declared->value) : RX_MAX_FILE_BYTES;
        m->order = offset * b->members.count + i;
    }
    if (b->members.count > 1) {
        qsort((void *)b->members.items, b->members.count, sizeof(member *), by_order);
    }
}

static rx_solution write_members(builder *b) {
    rx_solution whole = {0};
    rx_buffer json = {0};
    sort_members(b);
    rx_buffer_add_byte(&json, '{');
    for (size_t i = 0; i < b->members.count && json.length <= b->s->most_bytes; i++) {
        const member *m = b->members.items[i];
        rx_solution value = solve_member(b, m->name, m->asked, (rx_claim){0});
        if (m->is_slot) {
            value.slot = (rx_span){0, (uint32_t)value.text.length};
        }
        rx_buffer_add_string(&json, i ? "," : "");
        rx_span name = {(uint32_t)json.length, 0};
        rx_json_text(&json, rx_value_text(m->name));
        name.end = (uint32_t)json.length;
        rx_buffer_add_byte(&json, ':');
        rx_add_part(b->s, &json, &whole, &value, rx_value_text(m->name));
        whole.slot_name = value.slot.end && !value.pointer.length ? name : whole.slot_name;
    }
    rx_buffer_add_byte(&json, '}');
    return rx_propose_whole(b->s, &json, whole);
}

rx_solution rx_build_object(rx_solver *s, rx_claims atoms, size_t wanted) {
    builder b = {s, .counts = rx_counts_allowed(atoms, RX_KW_MIN_PROPERTIES, RX_KW_MAX_PROPERTIES)};
    b.counts.min = wanted > b.counts.min ? wanted : b.counts.min;
    for (size_t i = 0; i < atoms.count; i++) {
        rx_claim atom = atoms.items[i];
        (atom.is_negated || atom.route ? read_demand : read_rule)(&b, atom);
    }
    if (is_impossible(&b, atoms)) {
        return (rx_solution){.outcome = RX_ABSENT};
    }
    /* Here names are chosen and not all are tried, so a failure proves nothing. */
    for (size_t i = 0; i < b.of_some.count; i++) {
        placement found = find_name(&b, &b.of_some.items[i]);
        if (found.name) {
            member *m = member_named(&b, found.name);
            m->is_slot |= found.is_slot;
            add_claim(&b, &m->asked, b.of_some.items[i].value);
        }
    }
    rx_presence filled = fill(&b);
    return filled == RX_FOUND && b.members.count <= RX_MAX_DOCUMENT_MEMBERS
               ? write_members(&b)
               : (rx_solution){.outcome = filled == RX_ABSENT ? RX_ABSENT : RX_UNDECIDED};
}
