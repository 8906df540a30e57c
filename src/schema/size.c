/* Counts the steps in which a backend with a `max_size` reads a whole schema. */
#include "base/limits.h"
#include "base/memory.h"
#include "schema/inspection.h"

/* Measured on llguidance: each schema takes two steps, and one more for each of its types. */
enum { STEPS_PER_SCHEMA = 2, ALL_TYPES = 6, MOST_STEPS = 1 << 30 };

typedef struct {
    rx_inspection *in;
    rx_table steps;   /* the size of each schema with all below it, plus one */
    uint64_t least;   /* with each schema counted once, and nothing for merging */
    uint64_t merging; /* for each time that a definition is merged with other keywords */
    uint64_t properties;
    unsigned depth;
} counter;

static uint64_t size_of(counter *c, const rx_schema *schema);

static uint64_t own_steps(const rx_schema *schema) {
    const rx_value *type = rx_schema_get(schema, RX_KW_TYPE);
    const rx_value *listed = rx_schema_get(schema, RX_KW_ENUM);
    if (type) {
        return STEPS_PER_SCHEMA + (rx_value_count(type) ? rx_value_count(type) : 1) +
               (listed ? rx_value_count(listed) : 0);
    }
    for (size_t i = 0; i < schema->count; i++) {
        rx_types types = rx_keywords[schema->members[i].keyword].types;
        if (types && types != RX_TYPE_ANY) {
            return STEPS_PER_SCHEMA + ALL_TYPES;
        }
    }
    return rx_allows_anything(schema) ? 1 : STEPS_PER_SCHEMA;
}

/* The size of what `keyword` adds to a schema. Members of allOf are merged into one. */
static uint64_t size_below(counter *c, const rx_schema *schema, rx_keyword keyword) {
    bool is_merged = rx_is_in_place(keyword) && rx_count_merged(c->in, schema) > 1;
    if (keyword == RX_KW_REF) {
        uint64_t size = size_of(c, rx_schema_target(schema));
        c->merging += is_merged ? size : 0;
        return is_merged ? size : 0;
    }
    if (!rx_keywords[keyword].types || !rx_holds_schemas(keyword)) {
        return 0;
    }
    size_t count = rx_schema_count(schema, keyword);
    is_merged = rx_is_in_place(keyword) && (is_merged || (keyword == RX_KW_ALL_OF && count > 1));
    uint64_t size = size_of(c, rx_schema_child(schema, keyword));
    for (size_t i = 0; i < count; i++) {
        const rx_schema *child = rx_schema_at(schema, keyword, i);
        uint64_t referred = is_merged ? size_of(c, rx_schema_target(child)) : 0;
        uint64_t own = size_of(c, child) + referred;
        c->merging += referred;
        size = keyword != RX_KW_ALL_OF ? size + own : own > size ? own : size;
    }
    return size;
}

static uint64_t size_of(counter *c, const rx_schema *schema) {
    if (!rx_schema_is_object(schema) || c->depth == RX_MAX_SCHEMA_DEPTH) {
        return 0;
    }
    rx_key key = {(uint32_t)rx_value_offset(schema->value), 0, 0};
    uint64_t steps = rx_table_get(&c->steps, key);
    if (steps || c->least > c->in->rules->max_size) {
        return steps ? steps - 1 : 0;
    }
    rx_table_put(&c->steps, key, 1);
    steps = own_steps(schema);
    c->least += steps;
    /* A schema that only holds others leaves nothing of its own once they are merged. */
    steps = steps == STEPS_PER_SCHEMA ? 0 : steps;
    c->properties += rx_schema_count(schema, RX_KW_PROPERTIES);
    c->depth++;
    for (size_t i = 0; i < schema->count; i++) {
        steps += size_below(c, schema, schema->members[i].keyword);
    }
    c->depth--;
    steps = steps < MOST_STEPS ? steps : MOST_STEPS;
    rx_table_put(&c->steps, key, (uint32_t)steps + 1);
    return steps;
}

rx_refusal rx_refusal_for_size(rx_inspection *inspection) {
    const rx_keyword_rules *rules = inspection->rules;
    if (!rules->max_size) {
        return (rx_refusal){0};
    }
    counter c = {.in = inspection};
    size_of(&c, inspection->schema);
    rx_table_free(&c.steps);
    if (c.least > rules->max_size) {
        return (rx_refusal){
            .reason =
                rx_format(inspection->arena,
                          "it gives up on a schema after %u steps, about three for each subschema",
                          rules->max_size)};
    }
    /* What merging takes is only estimated. */
    bool is_near = c.least + c.merging > (uint64_t)rules->max_size / 5 * 4 ||
                   (rules->max_properties && c.properties > rules->max_properties);
    return (rx_refusal){
        .reason = is_near ? "it gives up on a schema that is too large, and this may be one" : NULL,
        .is_undecided = true};
}
