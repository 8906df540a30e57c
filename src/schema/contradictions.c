/* Merges schemas as a backend with `unsatisfiable: reject-if-required` does, and finds those that
 * no value meets. What is not proved to be empty counts as having a value. */
#include "base/limits.h"
#include "base/memory.h"
#include "document/number.h"
#include "schema/inspection.h"

typedef struct {
    rx_inspection *in;
    const rx_dialect *reader; /* of patterns */
    rx_arena *arena;          /* for the lists of schemas */
    rx_contradiction last;    /* its reason lives in `arena` */
} merger;

/* Schemas for one instance. The branches of the first `chosen` lists have been chosen. */
typedef struct {
    rx_schemas schemas;
    size_t chosen; /* two for each schema: its anyOf and its oneOf */
    const rx_schema *blamed;
} conjunction;

static bool is_empty(merger *m, conjunction c);

static bool blame(merger *m, const conjunction *c, rx_keyword keyword, const char *reason) {
    static const rx_keyword merging[] = {RX_KW_ALL_OF, RX_KW_REF, RX_KW_ANY_OF, RX_KW_ONE_OF};
    const rx_value *key = rx_schema_key(c->blamed, keyword);
    for (size_t i = 0; !key && i < RX_COUNT(merging); i++) {
        key = rx_schema_key(c->blamed, merging[i]);
    }
    m->last = (rx_contradiction){c->blamed, {key, reason, .is_unsatisfiable = true}};
    return true;
}

/* Adds `schema` with all that it brings in without a choice. */
static void add(merger *m, conjunction *c, const rx_schema *schema) {
    if (!schema || !rx_inspection_enter(m->in)) {
        return;
    }
    bool has_own = m->in->merges_siblings || !rx_schema_is_only_reference(schema);
    if (has_own) {
        RX_PUSH(m->arena, c->schemas, schema);
    }
    for (size_t i = 0; has_own && i < rx_schema_count(schema, RX_KW_ALL_OF); i++) {
        add(m, c, rx_schema_at(schema, RX_KW_ALL_OF, i));
    }
    if (!m->in->merges_siblings || c->schemas.count > 1 || rx_count_merged(m->in, schema) > 1) {
        add(m, c, rx_schema_target(schema));
    }
    m->in->depth--;
}

static bool all_are_empty(merger *m, const conjunction *outer, rx_schemas parts) {
    conjunction c = {.blamed = parts.count == 1 && rx_schema_is_object(parts.items[0])
                                   ? parts.items[0]
                                   : outer->blamed};
    for (size_t i = 0; i < parts.count; i++) {
        add(m, &c, parts.items[i]);
    }
    /* The first is followed too, now that it turns out not to stand alone. */
    if (m->in->merges_siblings && parts.count > 1 && rx_count_merged(m->in, parts.items[0]) == 1) {
        add(m, &c, rx_schema_target(parts.items[0]));
    }
    return parts.count && is_empty(m, c);
}

/* The tightest of the bounds. */
static void counts_of(const conjunction *c, rx_keyword least, rx_keyword most, size_t counts[2]) {
    counts[0] = 0;
    counts[1] = SIZE_MAX;
    for (size_t i = 0; i < c->schemas.count; i++) {
        size_t low = rx_count_or(rx_schema_get(c->schemas.items[i], least), 0);
        size_t high = rx_count_or(rx_schema_get(c->schemas.items[i], most), SIZE_MAX);
        counts[0] = low > counts[0] ? low : counts[0];
        counts[1] = high < counts[1] ? high : counts[1];
    }
}

static size_t count_patterns_and_formats(const conjunction *c) {
    size_t count = 0;
    for (size_t i = 0; i < c->schemas.count; i++) {
        count += rx_schema_get(c->schemas.items[i], RX_KW_PATTERN) != NULL;
        count += rx_schema_get(c->schemas.items[i], RX_KW_FORMAT) != NULL;
    }
    return count;
}

static bool has_no_string(merger *m, const conjunction *c) {
    size_t counts[2];
    counts_of(c, RX_KW_MIN_LENGTH, RX_KW_MAX_LENGTH, counts);
    if (counts[0] > counts[1]) {
        return blame(m, c, RX_KW_MIN_LENGTH, "no value is within these bounds");
    }
    rx_pool *pool = &m->in->pool;
    const rx_term *texts = NULL;
    size_t parts = counts[0] > 0 || counts[1] < SIZE_MAX;
    /* A pattern that no text meets by itself has a finding of its own. */
    if (parts + count_patterns_and_formats(c) < 2) {
        return false;
    }
    for (size_t i = 0; i < 2 * c->schemas.count; i++) {
        const rx_value *value =
            rx_schema_get(c->schemas.items[i / 2], i % 2 ? RX_KW_FORMAT : RX_KW_PATTERN);
        if (!rx_value_is(value, RX_VALUE_STRING)) {
            continue;
        }
        const rx_string_format *format = i % 2 ? rx_find_format(rx_value_text(value)) : NULL;
        const rx_term *own = i % 2 ? rx_own_pattern(m->in, format ? format->shape : NULL)
                                   : rx_pattern_values(m->in, m->reader, rx_value_text(value));
        if (own) {
            texts = texts ? rx_term_and(pool, texts, own) : own;
            parts++;
        }
    }
    rx_width lengths = {counts[0] < RX_UNBOUNDED ? (uint32_t)counts[0] : RX_UNBOUNDED - 1,
                        counts[1] < RX_UNBOUNDED ? (uint32_t)counts[1] : RX_UNBOUNDED};
    return parts > 1 &&
           rx_find_text(m->in, texts, pool->nothing, lengths, RX_ALL_CHARACTERS, RX_MAX_BLAME_STEPS)
                   .outcome == RX_ABSENT &&
           blame(m, c, rx_schema_get(c->blamed, RX_KW_FORMAT) ? RX_KW_FORMAT : RX_KW_PATTERN,
                 "no string has the pattern, the format and the length that are asked for here");
}

static bool has_no_array(merger *m, const conjunction *c) {
    size_t counts[2];
    size_t described = 0;
    counts_of(c, RX_KW_MIN_ITEMS, RX_KW_MAX_ITEMS, counts);
    if (counts[0] > counts[1]) {
        return blame(m, c, RX_KW_MIN_ITEMS, "no value is within these bounds");
    }
    for (size_t i = 0; i < c->schemas.count; i++) {
        described += rx_schema_count(c->schemas.items[i], RX_KW_PREFIX_ITEMS) +
                     rx_schema_count(c->schemas.items[i], RX_KW_ITEMS);
    }
    for (size_t index = 0; index < counts[0] && index <= described; index++) {
        rx_schemas parts = {0};
        for (size_t i = 0; i < c->schemas.count; i++) {
            const rx_schema *item = rx_schema_of_item(c->schemas.items[i], index);
            if (item) {
                RX_PUSH(m->arena, parts, item);
            }
        }
        if (all_are_empty(m, c, parts)) {
            return m->last.schema != c->blamed ||
                   blame(m, c, RX_KW_MIN_ITEMS, "an item is required that no value can be");
        }
    }
    return false;
}

static bool patterns_reach_declared(merger *m, const rx_schema *owner) {
    rx_treatments treatments = rx_treat(m->in, m->arena, owner, "object");
    bool reach = true;
    for (size_t i = 0; m->in->merges_siblings && i < treatments.count; i++) {
        reach &= rx_enforcement_of(&treatments.items[i], RX_KW_PATTERN_PROPERTIES) == RX_ENFORCED;
    }
    return reach;
}

static void add_schemas_of_member(merger *m, rx_schemas *parts, const rx_schema *owner,
                                  rx_text name) {
    const rx_schema *declared = rx_schema_named(owner, RX_KW_PROPERTIES, name);
    bool is_claimed =
        declared || rx_value_is(rx_schema_get(owner, RX_KW_PROPERTIES), RX_VALUE_UNKNOWN);
    if (declared) {
        RX_PUSH(m->arena, *parts, declared);
    }
    for (size_t i = 0; i < rx_schema_count(owner, RX_KW_PATTERN_PROPERTIES); i++) {
        rx_text pattern = rx_schema_name_at(owner, RX_KW_PATTERN_PROPERTIES, i);
        rx_answer matches = rx_matches(m->in, m->reader, pattern, name);
        is_claimed |= matches != RX_NO;
        if (matches == RX_YES && (!declared || patterns_reach_declared(m, owner))) {
            RX_PUSH(m->arena, *parts, rx_schema_at(owner, RX_KW_PATTERN_PROPERTIES, i));
        }
    }
    const rx_schema *others =
        is_claimed ? NULL : rx_schema_child(owner, RX_KW_ADDITIONAL_PROPERTIES);
    if (others) {
        RX_PUSH(m->arena, *parts, others);
    }
}

static bool lacks_member(merger *m, const conjunction *c, rx_text name) {
    rx_schemas parts = {0};
    bool is_forbidden = false;
    for (size_t i = 0; i < c->schemas.count && rx_inspection_step(m->in); i++) {
        add_schemas_of_member(m, &parts, c->schemas.items[i], name);
    }
    for (size_t i = 0; i < parts.count; i++) {
        is_forbidden |= rx_schema_is_false(parts.items[i]);
    }
    if (!is_forbidden && !all_are_empty(m, c, parts)) {
        return false;
    }
    return (!is_forbidden && m->last.schema != c->blamed) ||
           blame(m, c, RX_KW_REQUIRED,
                 rx_format(m->arena, "'%.*s' is required, but %s", RX_TEXT_ARGS(name),
                           is_forbidden ? "is not allowed" : "no value meets all its schemas"));
}

/* Whether `least` members are more than `schema` can have. */
static bool has_too_few(merger *m, const conjunction *c, const rx_schema *schema, size_t least) {
    const rx_schema *others = rx_schema_child(schema, RX_KW_ADDITIONAL_PROPERTIES);
    return others && least > rx_schema_count(schema, RX_KW_PROPERTIES) &&
           !rx_schema_get(schema, RX_KW_PATTERN_PROPERTIES) &&
           !rx_value_is(rx_schema_get(schema, RX_KW_PROPERTIES), RX_VALUE_UNKNOWN) &&
           all_are_empty(m, c, (rx_schemas){&others, 1, 1});
}

static bool has_no_object(merger *m, const conjunction *c) {
    size_t counts[2];
    counts_of(c, RX_KW_MIN_PROPERTIES, RX_KW_MAX_PROPERTIES, counts);
    for (size_t i = 0; i < c->schemas.count; i++) {
        const rx_schema *schema = c->schemas.items[i];
        const rx_value *names = rx_schema_get(schema, RX_KW_REQUIRED);
        size_t count = rx_value_is(names, RX_VALUE_LIST) ? rx_value_count(names) : 0;
        if (counts[0] > counts[1] || count > counts[1] || has_too_few(m, c, schema, counts[0])) {
            return blame(m, c, count > counts[1] ? RX_KW_MAX_PROPERTIES : RX_KW_MIN_PROPERTIES,
                         "no value is within these bounds");
        }
        for (size_t j = 0; j < count && m->in->steps; j++) {
            const rx_value *name = rx_value_at(names, j);
            if (rx_value_is(name, RX_VALUE_STRING) && lacks_member(m, c, rx_value_text(name))) {
                return true;
            }
        }
    }
    return false;
}

static bool meets_all(merger *m, const conjunction *c, const rx_value *value) {
    bool meets = true;
    for (size_t i = 0; meets && !rx_value_is(value, RX_VALUE_UNKNOWN) && i < c->schemas.count;
         i++) {
        meets = rx_is_valid(m->in, c->schemas.items[i], value) != RX_NO;
    }
    return meets;
}

/* `schema` has `const` or `enum`. */
static bool has_no_constant(merger *m, const conjunction *c, const rx_schema *schema) {
    const rx_value *constant = rx_constant_of(schema);
    const rx_value *listed = rx_schema_get(schema, RX_KW_ENUM);
    for (size_t i = 0; i < (constant ? 1 : rx_value_count(listed)); i++) {
        if (meets_all(m, c, constant ? constant : rx_value_at(listed, i))) {
            return false;
        }
    }
    return blame(m, c, constant ? RX_KW_CONST : RX_KW_ENUM,
                 "no such value meets the other keywords");
}

static bool has_no_value(merger *m, const conjunction *c) {
    rx_types types = RX_TYPE_ANY;
    for (size_t i = 0; i < c->schemas.count; i++) {
        const rx_schema *schema = c->schemas.items[i];
        if (rx_schema_is_object(schema) &&
            (rx_constant_of(schema) ||
             rx_value_is(rx_schema_get(schema, RX_KW_ENUM), RX_VALUE_LIST))) {
            return has_no_constant(m, c, schema);
        }
        types &= rx_schema_is_false(schema) ? 0 : rx_declared_types(schema);
    }
    if (types & (RX_TYPE_NULL | RX_TYPE_BOOLEAN)) {
        return false;
    }
    if (!types) {
        return blame(m, c, RX_KW_NONE, "no value has all the types that are asked for here");
    }
    if (types & RX_TYPE_NUMBER &&
        !(rx_range_is_empty(c->schemas, !(types & RX_TYPE_FRACTION), true) &&
          blame(m, c,
                rx_schema_get(c->blamed, RX_KW_MINIMUM) ? RX_KW_MINIMUM : RX_KW_EXCLUSIVE_MINIMUM,
                "no value is within these bounds"))) {
        return false;
    }
    return (!(types & RX_TYPE_STRING) || has_no_string(m, c)) &&
           (!(types & RX_TYPE_ARRAY) || has_no_array(m, c)) &&
           (!(types & RX_TYPE_OBJECT) || has_no_object(m, c));
}

static bool has_no_branch(merger *m, conjunction c, const rx_schema *owner, rx_keyword keyword) {
    c.schemas.capacity = c.schemas.count;
    for (size_t i = 0; i < rx_schema_count(owner, keyword); i++) {
        conjunction narrowed = c;
        add(m, &narrowed, rx_schema_at(owner, keyword, i));
        if (!is_empty(m, narrowed)) {
            return false;
        }
    }
    return blame(m, &c, keyword, "no value meets a branch together with the other keywords");
}

static bool is_empty(merger *m, conjunction c) {
    if (!rx_inspection_enter(m->in)) {
        return false;
    }
    const rx_schema *owner = NULL;
    rx_keyword keyword = RX_KW_NONE;
    for (; !owner && c.chosen < 2 * c.schemas.count; c.chosen++) {
        keyword = c.chosen % 2 ? RX_KW_ONE_OF : RX_KW_ANY_OF;
        const rx_schema *schema = c.schemas.items[c.chosen / 2];
        owner = rx_value_is(rx_schema_get(schema, keyword), RX_VALUE_LIST) ? schema : NULL;
    }
    bool found = owner ? has_no_branch(m, c, owner, keyword) : has_no_value(m, &c);
    m->in->depth--;
    return found;
}

rx_contradiction rx_find_contradiction(rx_inspection *inspection, rx_arena *arena,
                                       const rx_schema *schema) {
    enum { PARTS = 2000 };
    rx_arena scratch = {0};
    merger m = {.in = rx_inspection_begin(inspection, PARTS),
                .reader = inspection->target,
                .arena = &scratch};
    conjunction c = {.blamed = schema};
    inspection->merges_siblings = true;
    add(&m, &c, schema);
    rx_contradiction found = is_empty(&m, c) ? m.last : (rx_contradiction){0};
    found.refusal.reason = found.schema ? rx_format(arena, "%s", found.refusal.reason) : NULL;
    inspection->merges_siblings = false;
    rx_arena_free(&scratch);
    return found;
}

bool rx_exclude_each_other(rx_inspection *inspection, const rx_schema *a, const rx_schema *b) {
    rx_arena scratch = {0};
    merger m = {.in = inspection, .reader = inspection->query->source, .arena = &scratch};
    const rx_schema *both[] = {a, b};
    bool found = all_are_empty(&m, &(conjunction){.blamed = a}, (rx_schemas){both, 2, 2});
    rx_arena_free(&scratch);
    return found;
}
