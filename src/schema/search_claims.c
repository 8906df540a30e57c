/* Takes a claim apart into smaller ones, and tries one on a value. */
#include "document/number.h"
#include "schema/search.h"

typedef struct {
    rx_arena *arena;
    rx_claims *claims;
} output;

static void add(output out, rx_claim claim) {
    RX_PUSH(out.arena, *out.claims, claim);
}

static rx_claim part_of(rx_claim claim, size_t index) {
    claim.part = (uint32_t)index + 1;
    return claim;
}

static rx_claim has_names(const rx_schema *schema, const rx_value *names, bool is_negated) {
    return (rx_claim){
        .schema = schema, .value = names, .keyword = RX_KW_REQUIRED, .is_negated = is_negated};
}

static bool is_dependency(rx_keyword keyword) {
    return RX_KEYWORD_IS_ANY(keyword, RX_KW_DEPENDENCIES, RX_KW_DEPENDENT_REQUIRED,
                             RX_KW_DEPENDENT_SCHEMAS);
}

/* Those of `schema` that can refuse a value of `type`, apart from `type` itself. */
static size_t list_keywords(rx_solver *s, const rx_schema *schema, rx_types type,
                            rx_keyword keywords[RX_KW_COUNT]) {
    size_t count = 0;
    for (size_t i = 0; i < schema->count; i++) {
        rx_keyword keyword = schema->members[i].keyword;
        if (keyword != RX_KW_TYPE && rx_keywords[keyword].types & type &&
            rx_keyword_counts(&s->in, schema, keyword) && !rx_asserts_nothing(schema, keyword)) {
            keywords[count++] = keyword;
        }
    }
    return count;
}

static bool refuses_type(rx_solver *s, const rx_schema *schema, rx_types type) {
    return rx_schema_is_false(schema) || (schema && rx_keyword_counts(&s->in, schema, RX_KW_TYPE) &&
                                          !(rx_declared_types(schema) & type));
}

/* Source code may add keywords or members that are not seen. */
static bool is_unseen(const rx_schema *schema) {
    return schema &&
           (rx_value_gains_members(schema->value) ||
            rx_value_gains_members(rx_schema_get(schema, RX_KW_PROPERTIES)) ||
            !(rx_schema_is_object(schema) || rx_value_is(schema->value, RX_VALUE_BOOLEAN)));
}

static size_t ways_of_schema(rx_solver *s, rx_claim claim, rx_types type) {
    rx_keyword keywords[RX_KW_COUNT];
    if (is_unseen(claim.schema)) {
        return RX_IS_ATOM;
    }
    if (refuses_type(s, claim.schema, type)) {
        return claim.is_negated;
    }
    if (!claim.is_negated) {
        return 1;
    }
    return claim.schema ? list_keywords(s, claim.schema, type, keywords) : 0;
}

static void add_way_of_schema(rx_solver *s, output out, rx_claim claim, rx_types type, size_t way) {
    rx_keyword keywords[RX_KW_COUNT];
    size_t count = claim.schema && !refuses_type(s, claim.schema, type)
                       ? list_keywords(s, claim.schema, type, keywords)
                       : 0;
    for (size_t i = 0; i < count; i++) {
        claim.keyword = (uint16_t)keywords[i];
        claim.value = rx_schema_get(claim.schema, keywords[i]);
        if (!claim.is_negated || i == way) {
            add(out, claim);
        }
    }
}

/* With a `part`, a route stands for its step into an item or a member. */
static size_t ways_of_route(rx_claim claim, rx_types type) {
    if (claim.part || is_unseen(claim.route->schema)) {
        return RX_IS_ATOM;
    }
    return !claim.route->next || rx_keywords[claim.route->keyword].types & type;
}

static void add_way_of_route(output out, rx_claim claim) {
    const rx_waypoint *at = claim.route;
    add(out, rx_claim_of(at->schema, false));
    if (!at->next) {
        return;
    }
    add(out, rx_is_in_place(at->keyword) ? (rx_claim){.route = at->next} : part_of(claim, 0));
    if (RX_KEYWORD_IS_ANY(at->keyword, RX_KW_THEN, RX_KW_ELSE)) {
        add(out, rx_claim_of(rx_schema_child(at->schema, RX_KW_IF), at->keyword == RX_KW_ELSE));
    } else if (is_dependency(at->keyword)) {
        add(out,
            has_names(at->schema,
                      rx_value_key_at(rx_schema_get(at->schema, at->keyword), at->index), false));
    }
}

static size_t ways_of_dependency(rx_claim claim) {
    if (claim.is_negated) {
        return rx_value_count(claim.value);
    }
    return claim.part ? 2 : 1;
}

size_t rx_count_ways(rx_solver *s, rx_claim claim, rx_types type) {
    if (claim.route) {
        return ways_of_route(claim, type);
    }
    size_t count = claim.value ? rx_value_count(claim.value) : 0;
    bool is_list = rx_value_is(claim.value, RX_VALUE_LIST);
    bool is_map = rx_value_is(claim.value, RX_VALUE_MAP);
    bool splits = claim.is_negated && !claim.part;
    switch (claim.keyword) {
    case RX_KW_NONE:
        return ways_of_schema(s, claim, type);
    case RX_KW_TYPE:
        return (claim.part & type) != 0;
    case RX_KW_REF:
        return rx_schema_target(claim.schema) ? 1 : RX_IS_ATOM;
    case RX_KW_NOT:
        return 1;
    case RX_KW_IF:
        return 2;
    case RX_KW_ALL_OF:
    case RX_KW_ANY_OF:
        count = claim.is_negated == (claim.keyword == RX_KW_ALL_OF) ? count - claim.part : 1;
        return is_list ? count : RX_IS_ATOM;
    case RX_KW_ONE_OF:
        return is_list ? count + (claim.is_negated && !count) : RX_IS_ATOM;
    case RX_KW_DEPENDENCIES:
    case RX_KW_DEPENDENT_REQUIRED:
    case RX_KW_DEPENDENT_SCHEMAS:
        return is_map ? ways_of_dependency(claim) : RX_IS_ATOM;
    case RX_KW_PROPERTIES:
    case RX_KW_PATTERN_PROPERTIES:
        return splits && is_map ? count : RX_IS_ATOM;
    case RX_KW_REQUIRED:
    case RX_KW_PREFIX_ITEMS:
    case RX_KW_ITEMS:
        return splits && is_list ? count : RX_IS_ATOM;
    default:
        return RX_IS_ATOM;
    }
}

static rx_claim branch_of(rx_claim claim, size_t index, bool is_negated) {
    return rx_claim_of(rx_subschema(claim.schema, rx_value_at(claim.value, index)), is_negated);
}

/* An `anyOf` with a `part` has only the branches after that one. */
static void add_way_of_list(output out, rx_claim claim, size_t way) {
    bool is_choice = claim.is_negated == (claim.keyword == RX_KW_ALL_OF);
    size_t first = claim.part + way;
    for (size_t i = first; i < (is_choice ? first + 1 : rx_value_count(claim.value)); i++) {
        add(out, branch_of(claim, i, claim.is_negated));
    }
}

/* A `oneOf` fails if no branch is met, or if one is and a later one too. */
static void add_way_of_one(output out, rx_claim claim, size_t way) {
    if (claim.is_negated && way) {
        add(out, branch_of(claim, way - 1, false));
        add(out, (rx_claim){claim.schema, claim.value, NULL, (uint32_t)way, RX_KW_ANY_OF, false});
        return;
    }
    if (!claim.is_negated) {
        add(out, branch_of(claim, way, false));
    }
    for (size_t i = 0; i < rx_value_count(claim.value); i++) {
        if (claim.is_negated || i != way) {
            add(out, branch_of(claim, i, true));
        }
    }
}

static void add_way_of_dependency(output out, rx_claim claim, size_t way) {
    if (!claim.is_negated && !claim.part) {
        for (size_t i = 0; i < rx_value_count(claim.value); i++) {
            add(out, part_of(claim, i));
        }
        return;
    }
    size_t index = claim.is_negated ? way : claim.part - 1;
    const rx_value *needs = rx_value_at(claim.value, index);
    bool is_present = claim.is_negated || way;
    add(out, has_names(claim.schema, rx_value_key_at(claim.value, index), !is_present));
    if (is_present) {
        add(out, rx_value_is(needs, RX_VALUE_LIST)
                     ? has_names(claim.schema, needs, claim.is_negated)
                     : branch_of(claim, index, claim.is_negated));
    }
}

void rx_add_way(rx_solver *s, rx_arena *arena, rx_claims *claims, rx_claim claim, rx_types type,
                size_t way) {
    output out = {arena, claims};
    const rx_schema *schema = claim.schema;
    if (claim.route) {
        add_way_of_route(out, claim);
        return;
    }
    switch (claim.keyword) {
    case RX_KW_NONE:
        add_way_of_schema(s, out, claim, type, way);
        break;
    case RX_KW_TYPE:
        break;
    case RX_KW_REF:
        add(out, rx_claim_of(rx_schema_target(schema), claim.is_negated));
        break;
    case RX_KW_NOT:
        add(out, rx_claim_of(rx_subschema(schema, claim.value), !claim.is_negated));
        break;
    case RX_KW_IF:
        add(out, rx_claim_of(rx_subschema(schema, claim.value), way));
        add(out,
            rx_claim_of(rx_schema_child(schema, way ? RX_KW_ELSE : RX_KW_THEN), claim.is_negated));
        break;
    case RX_KW_ALL_OF:
    case RX_KW_ANY_OF:
        add_way_of_list(out, claim, way);
        break;
    case RX_KW_ONE_OF:
        add_way_of_one(out, claim, way);
        break;
    case RX_KW_DEPENDENCIES:
    case RX_KW_DEPENDENT_REQUIRED:
    case RX_KW_DEPENDENT_SCHEMAS:
        add_way_of_dependency(out, claim, way);
        break;
    case RX_KW_REQUIRED:
        add(out, has_names(schema, rx_value_at(claim.value, way), true));
        break;
    default:
        add(out, part_of(claim, way));
    }
}

static rx_answer holds_in_some_way(rx_solver *s, rx_claim claim, const rx_value *value) {
    rx_types type = rx_type_of(value);
    size_t count = rx_count_ways(s, claim, type);
    rx_answer answer = count == RX_IS_ATOM ? RX_UNSURE : RX_NO;
    for (size_t i = 0; count != RX_IS_ATOM && i < count && answer != RX_YES; i++) {
        rx_arena earlier = s->scratch;
        rx_claims way = {0};
        rx_add_way(s, &s->scratch, &way, claim, type, i);
        rx_answer own = rx_claims_hold(s, way, value);
        answer = own > answer ? own : answer;
        rx_arena_rewind(&s->scratch, earlier);
    }
    return answer;
}

static rx_answer compared(const rx_inspection *in, bool is_met) {
    return is_met ? RX_YES : in->is_cut_off ? RX_UNSURE : RX_NO;
}

static rx_answer validate(rx_inspection *in, rx_claim claim, const rx_value *value) {
    switch (claim.keyword) {
    case RX_KW_NONE:
        if (is_unseen(claim.schema)) {
            return RX_UNSURE;
        }
        return claim.schema ? rx_is_valid(in, claim.schema, value) : RX_YES;
    case RX_KW_TYPE:
        return compared(in, claim.part & rx_type_of(value));
    case RX_KW_CONST:
        return compared(in, rx_values_equal(in, value, claim.value));
    case RX_KW_ENUM:
        return compared(
            in, rx_value_is(claim.value, RX_VALUE_MAP)
                    ? rx_member_named(&in->graph->lookup, claim.value, rx_value_text(value)) != NULL
                    : rx_is_in_enum(in, value, claim.value));
    case RX_KW_PATTERN:
        return rx_matches(in, in->query->source, rx_value_text(claim.value), rx_value_text(value));
    case RX_KW_REQUIRED:
        return compared(in, rx_has_members(value, claim.value));
    default:
        return rx_meets_keyword(in, claim.schema, claim.keyword, value);
    }
}

rx_answer rx_claim_holds(rx_solver *s, rx_claim claim, const rx_value *value) {
    if (!rx_spend(s, 1)) {
        return RX_UNSURE;
    }
    if (claim.route) {
        claim = rx_claim_of(claim.route->schema, false);
    } else if (claim.part && claim.keyword != RX_KW_TYPE) {
        return holds_in_some_way(s, claim, value);
    }
    s->in.steps = s->steps;
    s->in.is_cut_off = false;
    rx_answer answer = validate(&s->in, claim, value);
    s->steps = s->in.steps;
    return claim.is_negated ? (rx_answer)(RX_YES - answer) : answer;
}

rx_answer rx_claims_hold(rx_solver *s, rx_claims claims, const rx_value *value) {
    rx_answer answer = RX_YES;
    for (size_t i = 0; i < claims.count && answer != RX_NO; i++) {
        rx_answer own = rx_claim_holds(s, claims.items[i], value);
        answer = own < answer ? own : answer;
    }
    return answer;
}

rx_counts rx_counts_allowed(rx_claims atoms, rx_keyword min, rx_keyword max) {
    rx_counts counts = {0, SIZE_MAX};
    for (size_t i = 0; i < atoms.count; i++) {
        rx_claim atom = atoms.items[i];
        if (atom.keyword != min && atom.keyword != max) {
            continue;
        }
        /* SIZE_MAX stands for any huge count, so it is no upper bound. */
        size_t count = rx_count_or(atom.value, atom.keyword == min ? 0 : SIZE_MAX);
        size_t shift = atom.is_negated && count != SIZE_MAX;
        if ((atom.keyword == min) != atom.is_negated) {
            counts.min = count + shift > counts.min ? count + shift : counts.min;
        } else {
            counts.max = count - shift < counts.max ? count - shift : counts.max;
        }
    }
    return counts;
}
