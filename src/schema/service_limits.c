#include "schema/service_limits.h"

#include "base/limits.h"
#include "document/number.h"
#include "schema/place.h"
#include "schema/well_formed.h"

typedef struct {
    rx_arena arena;
    rx_text_map depths; /* by offset, since aliases share collections */
    rx_schema_sums sums;
} tally;

static size_t characters_in(const rx_value *string) {
    rx_text text = rx_value_is(string, RX_VALUE_STRING) ? rx_value_text(string) : (rx_text){0};
    size_t count = 0;
    for (size_t i = 0; i < text.length; i++) {
        count += (text.data[i] & 0xC0) != 0x80;
    }
    return count;
}

static size_t enum_size(const rx_schema *schema) {
    const rx_value *listed = rx_schema_get(schema, RX_KW_ENUM);
    return rx_value_is(listed, RX_VALUE_LIST) ? rx_value_count(listed) : 0;
}

static size_t enum_characters(const rx_schema *schema) {
    size_t count = 0;
    for (size_t i = 0; i < enum_size(schema); i++) {
        count += characters_in(rx_value_at(rx_schema_get(schema, RX_KW_ENUM), i));
    }
    return count;
}

static void count_members(tally *t, const rx_schema *schema) {
    const rx_value *required = rx_schema_get(schema, RX_KW_REQUIRED);
    bool is_known = !rx_value_is(required, RX_VALUE_UNKNOWN);
    rx_arena scratch = {0};
    rx_text_map names = {0};
    for (size_t i = 0; rx_value_is(required, RX_VALUE_LIST) && i < rx_value_count(required); i++) {
        rx_text_map_put(&scratch, &names, rx_value_text(rx_value_at(required, i)), t);
    }
    for (size_t i = 0; i < rx_schema_count(schema, RX_KW_PROPERTIES); i++) {
        const rx_schema *member = rx_schema_at(schema, RX_KW_PROPERTIES, i);
        const rx_value *type = rx_schema_get(member, RX_KW_TYPE);
        t->sums.of[RX_LIMIT_PROPERTIES]++;
        t->sums.of[RX_LIMIT_OPTIONAL] +=
            is_known && !rx_text_map_get(&names, rx_schema_name_at(schema, RX_KW_PROPERTIES, i));
        t->sums.of[RX_LIMIT_UNIONS] +=
            rx_schema_get(member, RX_KW_ANY_OF) ||
            (rx_value_is(type, RX_VALUE_LIST) && rx_value_count(type) > 1);
    }
    rx_arena_free(&scratch);
}

static size_t count_schema(tally *t, const rx_schema *schema, unsigned level);

/* Returns the depth of the deepest. */
static size_t count_children(tally *t, const rx_schema *schema, rx_keyword keyword,
                             unsigned level) {
    bool is_definitions = rx_keywords[keyword].kind == RX_KEYWORD_DEFINITIONS;
    size_t depth = count_schema(t, rx_schema_child(schema, keyword), level);
    for (size_t i = 0; i < rx_schema_count(schema, keyword); i++) {
        size_t own = count_schema(t, rx_schema_at(schema, keyword, i), level);
        depth = own > depth ? own : depth;
        if (is_definitions || keyword == RX_KW_PROPERTIES) {
            t->sums.of[RX_LIMIT_CHARACTERS] +=
                characters_in(rx_value_key_at(rx_schema_get(schema, keyword), i));
        }
    }
    return is_definitions ? 0 : depth;
}

/* Returns its depth, which is 0 where it is met within itself. */
static size_t count_schema(tally *t, const rx_schema *schema, unsigned level) {
    if (!rx_schema_is_object(schema) || level > RX_MAX_SCHEMA_DEPTH) {
        return 0;
    }
    size_t key[] = {rx_value_offset(schema->value)};
    size_t *known = rx_text_map_get(&t->depths, RX_BYTES_OF(key));
    if (known) {
        return *known;
    }
    known = RX_NEW(&t->arena, size_t);
    rx_text_map_put(&t->arena, &t->depths, RX_BYTES_OF(key), known);
    count_members(t, schema);
    t->sums.of[RX_LIMIT_ENUM_VALUES] += enum_size(schema);
    t->sums.of[RX_LIMIT_CHARACTERS] +=
        enum_characters(schema) + characters_in(rx_schema_get(schema, RX_KW_CONST));
    size_t depth = count_schema(t, rx_schema_target(schema), level + 1);
    for (size_t i = 0; i < schema->count; i++) {
        rx_keyword keyword = schema->members[i].keyword;
        size_t own = rx_holds_schemas(keyword) ? count_children(t, schema, keyword, level + 1) : 0;
        own += keyword == RX_KW_PROPERTIES;
        depth = own > depth ? own : depth;
    }
    return *known = depth;
}

rx_schema_sums rx_sum_schema(const rx_schema *schema) {
    tally t = {0};
    size_t depth = count_schema(&t, schema, 0);
    t.sums.of[RX_LIMIT_DEPTH] = depth;
    rx_arena_free(&t.arena);
    return t.sums;
}

const char *rx_describe_excess(rx_arena *arena, const rx_limit *limit, const char *holder,
                               size_t count) {
    static const char *const nouns[] = {
        [RX_LIMIT_PROPERTIES] = "properties",
        [RX_LIMIT_ENUM_VALUES] = "values of enums",
        [RX_LIMIT_CHARACTERS] = "characters in names, enums and constants",
        [RX_LIMIT_OPTIONAL] = "optional properties",
        [RX_LIMIT_UNIONS] = "properties with anyOf or several types",
        [RX_LIMIT_DEPTH] = "levels of objects",
        [RX_LIMIT_ENUM_CHARACTERS] = "characters",
        [RX_LIMIT_TOOLS] = "tools",
        [RX_LIMIT_STRICT_TOOLS] = "strict tools"};
    return rx_format(arena, "%s has %zu %s, and the limit is %u", holder, count, nouns[limit->of],
                     limit->max);
}

static void refuse(rx_walk *walk, const rx_place *place, rx_keyword keyword, const char *reason,
                   const rx_limit *limit) {
    walk->sources = limit->sources;
    walk->help = keyword == RX_KW_PROPERTIES ? "rename the property"
                 : keyword == RX_KW_REF      ? "write out as many levels as you need"
                                             : "make the schema smaller, or split it";
    rx_note_refusal(walk, place, keyword ? rx_schema_key(place->schema, keyword) : NULL, reason);
    walk->sources = NULL;
    walk->help = NULL;
}

void rx_check_sums(rx_walk *walk, const rx_place *root) {
    const rx_limits *limits = &walk->inspection.rules->limits;
    rx_schema_sums sums = limits->count ? rx_sum_schema(root->schema) : (rx_schema_sums){0};
    for (size_t i = 0; i < limits->count; i++) {
        const rx_limit *limit = &limits->items[i];
        if (limit->of <= RX_LIMIT_DEPTH && sums.of[limit->of] > limit->max) {
            refuse(walk, root, RX_KW_NONE,
                   rx_describe_excess(walk->inspection.arena, limit, "this schema",
                                      sums.of[limit->of]),
                   limit);
        }
    }
}

static void check_names(rx_walk *walk, const rx_place *place, const rx_limit *limit) {
    rx_arena *arena = walk->inspection.arena;
    for (size_t i = 0; i < rx_schema_count(place->schema, RX_KW_PROPERTIES); i++) {
        const rx_value *key = rx_value_key_at(rx_schema_get(place->schema, RX_KW_PROPERTIES), i);
        if (!rx_value_is(key, RX_VALUE_UNKNOWN) && !rx_name_fits(limit, rx_value_text(key))) {
            refuse(walk, place, RX_KW_PROPERTIES,
                   rx_format(arena, "the name '%.*s' is not %s", RX_TEXT_ARGS(rx_value_text(key)),
                             rx_name_rule(arena, limit)),
                   limit);
        }
    }
}

static bool has_null_branch(const rx_schema *schema, rx_keyword keyword) {
    for (size_t i = 0; i < rx_schema_count(schema, keyword); i++) {
        const rx_schema *branch = rx_schema_at(schema, keyword, i);
        if (rx_schema_get(branch, RX_KW_TYPE) && rx_declared_types(branch) & RX_TYPE_NULL) {
            return true;
        }
    }
    return false;
}

/* Whether the caller of `place` cannot do without it by an absent member, null or an empty array.
 */
static bool is_needed(const rx_place *place) {
    const rx_schema *parent = place->caller->schema;
    rx_keyword keyword = place->origin->keyword;
    const rx_value *type = rx_schema_get(parent, RX_KW_TYPE);
    if (rx_value_is(type, RX_VALUE_LIST) && rx_value_count(type) > 1) {
        return false;
    }
    if (keyword == RX_KW_PROPERTIES) {
        return rx_schema_requires(parent, rx_schema_name_at(parent, keyword, place->index));
    }
    if (keyword == RX_KW_ANY_OF || keyword == RX_KW_ONE_OF) {
        return !has_null_branch(parent, keyword);
    }
    return !place->origin->parent || keyword == RX_KW_ALL_OF ||
           (keyword == RX_KW_ITEMS && rx_count_or(rx_schema_get(parent, RX_KW_MIN_ITEMS), 0) > 0);
}

static bool leads_back(const rx_place *place, bool only_if_needed) {
    const rx_schema *target = rx_schema_target(place->schema);
    for (; target && place; place = place->caller) {
        if (rx_value_offset(place->schema->value) == rx_value_offset(target->value)) {
            return true;
        }
        /* A definition is no part of the schema that holds it. */
        if (rx_keywords[place->origin->keyword].kind == RX_KEYWORD_DEFINITIONS ||
            (only_if_needed && place->caller && !is_needed(place))) {
            break;
        }
    }
    return false;
}

/* Without a limit that says so, it is not known whether the service takes it. */
static void note_invalid(rx_walk *walk, const rx_place *place, const rx_value *key,
                         const char *form) {
    const rx_limits *limits = &walk->inspection.rules->limits;
    const char *reason = rx_format(walk->inspection.arena, "'%.*s' must be %s",
                                   RX_TEXT_ARGS(rx_value_text(key)), form);
    size_t at = 0;
    while (at < limits->count && limits->items[at].of != RX_LIMIT_INVALID_VALUE) {
        at++;
    }
    walk->help = "correct it, so that this is valid JSON Schema";
    if (at < limits->count) {
        walk->sources = limits->items[at].sources;
        rx_note_refusal(walk, place, key, reason);
    } else if (walk->support.is_accepted) {
        rx_note_undecided(walk, place, key, reason);
    }
    walk->sources = NULL;
    walk->help = NULL;
}

static bool may_be_schema(const rx_value *value) {
    return rx_value_is(value, RX_VALUE_MAP) || rx_value_is(value, RX_VALUE_BOOLEAN) ||
           rx_value_is(value, RX_VALUE_UNKNOWN);
}

static bool repeats_a_name(const rx_value *list) {
    rx_arena scratch = {0};
    rx_text_map seen = {0};
    bool does = false;
    for (size_t i = 0; !does && i < rx_value_count(list); i++) {
        const rx_value *name = rx_value_at(list, i);
        does = rx_value_is(name, RX_VALUE_STRING) &&
               !rx_text_map_put(&scratch, &seen, rx_value_text(name), NULL);
    }
    rx_arena_free(&scratch);
    return does;
}

/* Beyond its kind, what the metaschema asks of a value. A walk that enforces keywords refuses by
 * itself what is no schema among several. */
static const char *unmet_content(const rx_walk *walk, rx_keyword keyword, const rx_value *value) {
    if (keyword == RX_KW_TYPE || keyword == RX_KW_REQUIRED) {
        return repeats_a_name(value) ? "a list without repeats" : NULL;
    }
    if (!rx_holds_schemas(keyword) || keyword == RX_KW_DEPENDENCIES) {
        return NULL;
    }
    if (!rx_holds_map(keyword) && !rx_value_is(value, RX_VALUE_LIST)) {
        return may_be_schema(value) ? NULL : "a schema";
    }
    for (size_t i = 0; walk->inspection.rules->only_refuses && i < rx_value_count(value); i++) {
        if (!may_be_schema(rx_value_at(value, i))) {
            return "made of schemas alone";
        }
    }
    return rx_value_is(value, RX_VALUE_LIST) && !rx_value_count(value) && keyword != RX_KW_ITEMS
               ? "a list with a schema in it"
               : NULL;
}

/* The OpenAPI subset is a protocol buffer, where null is absence and a count may be a string. */
static bool is_protobuf_spelling(const rx_walk *walk, rx_keyword keyword, const rx_value *value) {
    rx_text name = rx_keyword_name(keyword);
    rx_text text = rx_value_text(value);
    bool is_count = rx_value_is(value, RX_VALUE_STRING) && text.length &&
                    (rx_text_starts_with(name, "min") || rx_text_starts_with(name, "max"));
    for (size_t i = 0; is_count && i < text.length; i++) {
        is_count = text.data[i] >= '0' && text.data[i] <= '9';
    }
    return walk->inspection.target->mode & RX_MODE_OPENAPI &&
           (is_count || rx_value_is(value, RX_VALUE_NULL));
}

static void check_values(rx_walk *walk, const rx_place *place) {
    const rx_schema *schema = place->schema;
    for (size_t i = 0; i < schema->count; i++) {
        rx_keyword keyword = schema->members[i].keyword;
        const rx_value *value = rx_schema_get(schema, keyword);
        if (!rx_keywords[keyword].types || is_protobuf_spelling(walk, keyword, value)) {
            continue;
        }
        const char *form = rx_unmet_form(schema, keyword);
        form = form ? form : unmet_content(walk, keyword, value);
        if (form) {
            note_invalid(walk, place, rx_schema_key(schema, keyword), form);
        }
    }
    for (const char *const *name = RX_NAMES("description", "title"); *name; name++) {
        const rx_value *value = rx_value_get(schema->value, *name);
        if (value && !rx_value_is(value, RX_VALUE_STRING) &&
            !rx_value_is(value, RX_VALUE_UNKNOWN) &&
            !is_protobuf_spelling(walk, RX_KW_TYPE, value)) {
            note_invalid(walk, place, rx_value_key(schema->value, *name), "a string");
        }
    }
}

void rx_check_object_limits(rx_walk *walk, const rx_place *place) {
    if (walk->inspection.target->service) {
        check_values(walk, place);
    }
    const rx_limits *limits = &walk->inspection.rules->limits;
    rx_arena *arena = walk->inspection.arena;
    const rx_schema *schema = place->schema;
    for (size_t i = 0; i < limits->count; i++) {
        const rx_limit *limit = &limits->items[i];
        if (limit->of == RX_LIMIT_PROPERTY_NAME ||
            (limit->of == RX_LIMIT_ROOT_PROPERTY_NAME && !place->caller)) {
            check_names(walk, place, limit);
        } else if (limit->of == RX_LIMIT_ENUM_CHARACTERS && enum_size(schema) > limit->above &&
                   enum_characters(schema) > limit->max) {
            const char *holder = rx_format(arena, "this enum of over %u values", limit->above);
            refuse(walk, place, RX_KW_ENUM,
                   rx_describe_excess(arena, limit, holder, enum_characters(schema)), limit);
        } else if (limit->of == RX_LIMIT_RECURSION && leads_back(place, false)) {
            refuse(walk, place, RX_KW_REF, "a schema cannot be recursive", limit);
        } else if (limit->of == RX_LIMIT_REQUIRED_RECURSION && leads_back(place, true)) {
            refuse(walk, place, RX_KW_REF, "a recursion must pass through an optional member",
                   limit);
        }
    }
}
