/* Estimates the bytes of the grammar that llama.cpp writes for a schema. Each rule is named after
 * the whole path to its schema, so long and deep names cost as much as keywords do. */
#include "base/limits.h"
#include "document/marks.h"
#include "schema/inspection.h"
#include "schema/vocabulary.h"

/* Fitted to the grammars of Ollama 0.24; docs/accuracy.md has how well. */
enum {
    BUILT_IN_RULES = 500,
    BUILT_IN_NAME = 7,
    PER_RULE = 6,
    PER_BRANCH = 3,
    PER_CONSTANT = 7,
    PER_MEMBER = 42,
    PER_OPTIONAL_MEMBER = 32,
    FOR_OTHER_MEMBERS = 130,
    PER_LETTER_OF_OTHER_NAMES = 22,
    PER_SEQUENCE = 20,
    PER_DIGIT = 30,
    PER_SQUARE_OF_DIGITS = 11,
};

typedef struct {
    rx_inspection *in;
    rx_marks referred;
    uint64_t bytes, for_ranges, most;
    unsigned depth;
} estimate;

/* As compact JSON, but for escapes. It stops counting past `most`. */
static uint64_t json_length(const rx_value *value, uint64_t most) {
    bool is_map = rx_value_is(value, RX_VALUE_MAP);
    if (!is_map && !rx_value_is(value, RX_VALUE_LIST)) {
        return rx_value_text(value).length + (rx_value_is(value, RX_VALUE_STRING) ? 2 : 0);
    }
    uint64_t length = 1;
    for (size_t i = 0; i < rx_value_count(value) && length < most; i++) {
        length += json_length(rx_value_at(value, i), most - length) + 1 +
                  (is_map ? rx_value_name_at(value, i).length + 3 : 0);
    }
    return length;
}

static double digits_of(double number) {
    enum { MOST_DIGITS = 19 };
    unsigned digits = 1;
    for (uint64_t next = 10;
         digits < MOST_DIGITS && (number < 0 ? -number : number) >= (double)next; next *= 10) {
        digits++;
    }
    return digits;
}

/* Each count of digits up to a largest magnitude is spelled out digit by digit. */
static double up_to(double least, double most) {
    double from = digits_of(least) - 1;
    double to = digits_of(most < 0 ? most + 1 : most - 1);
    return PER_SQUARE_OF_DIGITS * (to > from ? to * to - from * from : to);
}

static bool read_bound(const rx_schema *schema, rx_keyword closed, rx_keyword open, double *bound) {
    const rx_value *value = rx_schema_get(schema, rx_schema_get(schema, closed) ? closed : open);
    return value && rx_value_number(value, bound);
}

/* 0 if it has no bound. */
static double range_bytes(const rx_schema *schema) {
    double low = 0;
    double high = 0;
    bool has_low = read_bound(schema, RX_KW_MINIMUM, RX_KW_EXCLUSIVE_MINIMUM, &low);
    bool has_high = read_bound(schema, RX_KW_MAXIMUM, RX_KW_EXCLUSIVE_MAXIMUM, &high);
    if (has_low && has_high) {
        return low >= 0   ? up_to(low, high)
               : high < 0 ? up_to(high, low)
                          : up_to(0, low) + up_to(0, high);
    }
    double bound = has_low ? -low : high;
    return !has_low && !has_high ? 0
           : bound > 0           ? PER_DIGIT + up_to(0, bound)
                                 : PER_DIGIT * digits_of(bound);
}

static uint64_t add_rule(estimate *e, uint64_t name, uint64_t body) {
    e->bytes += name + PER_RULE + body;
    return name;
}

static uint64_t add_schema(estimate *e, const rx_schema *schema, uint64_t name);

/* These two return the bytes that they take in the rule of `schema`. */
static uint64_t add_each(estimate *e, const rx_schema *schema, rx_keyword keyword, uint64_t name) {
    uint64_t body = 0;
    for (size_t i = 0; i < rx_schema_count(schema, keyword); i++) {
        body += add_schema(e, rx_schema_at(schema, keyword, i), name + 2) + PER_BRANCH;
    }
    return body;
}

static uint64_t add_members(estimate *e, const rx_schema *schema, uint64_t name, bool is_merged) {
    const rx_schema *others =
        is_merged ? NULL : rx_schema_child(schema, RX_KW_ADDITIONAL_PROPERTIES);
    bool is_open = others && !rx_schema_is_false(others);
    uint64_t body = is_open ? FOR_OTHER_MEMBERS + 5 * name + add_schema(e, others, name + 17) : 0;
    bool follows_optional = is_open;
    for (size_t i = 0; i < rx_schema_count(schema, RX_KW_PROPERTIES) && e->bytes < e->most; i++) {
        rx_text key = rx_schema_name_at(schema, RX_KW_PROPERTIES, i);
        uint64_t own = name + 1 + key.length;
        body += add_schema(e, rx_schema_at(schema, RX_KW_PROPERTIES, i), own);
        body += PER_MEMBER + 2 * own + key.length;
        if (!is_merged && !rx_schema_requires(schema, key)) {
            body += follows_optional ? PER_OPTIONAL_MEMBER + 4 * own : 0;
            follows_optional = true;
        }
        body += is_open ? PER_LETTER_OF_OTHER_NAMES * key.length : 0;
    }
    return body;
}

static uint64_t add_reference(estimate *e, const rx_schema *schema, uint64_t name) {
    const rx_schema *target = rx_backend_link(e->in, schema).schema;
    uint64_t own = rx_value_text(rx_schema_get(schema, RX_KW_REF)).length + 1;
    if (target && rx_marks_set(&e->referred, target->value, 0)) {
        add_schema(e, target, own);
    }
    return add_rule(e, name, own);
}

static uint64_t add_merged(estimate *e, const rx_schema *schema, uint64_t name) {
    uint64_t body = 0;
    for (size_t i = 0; i < rx_schema_count(schema, RX_KW_ALL_OF); i++) {
        const rx_schema *branch = rx_schema_at(schema, RX_KW_ALL_OF, i);
        const rx_schema *target = rx_backend_link(e->in, branch).schema;
        body += add_members(e, target ? target : branch, name, true);
    }
    return add_rule(e, name, body);
}

static uint64_t add_typed(estimate *e, const rx_schema *schema, uint64_t name) {
    rx_types types = rx_declared_types(schema);
    const rx_value *pattern = rx_schema_get(schema, RX_KW_PATTERN);
    uint64_t body = types & RX_TYPE_OBJECT ? add_members(e, schema, name, false) : 0;
    if (!body && (types & (RX_TYPE_OBJECT | RX_TYPE_STRING)) &&
        rx_schema_get(schema, RX_KW_ALL_OF)) {
        return add_merged(e, schema, name);
    }
    if (types & RX_TYPE_ARRAY) {
        const rx_schema *item = rx_schema_child(schema, RX_KW_ITEMS);
        body +=
            item ? 2 * add_schema(e, item, name + 5) : add_each(e, schema, RX_KW_ITEMS, name + 6);
        body += add_each(e, schema, RX_KW_PREFIX_ITEMS, name + 6);
    }
    if ((types & RX_TYPE_STRING) && pattern) {
        body += 3 * rx_value_text(pattern).length / 2;
    } else if (types & RX_TYPE_STRING) {
        body += rx_schema_get(schema, RX_KW_MIN_LENGTH) ||
                rx_schema_get(schema, RX_KW_MAX_LENGTH) || rx_schema_get(schema, RX_KW_FORMAT);
    }
    if (rx_schema_get(schema, RX_KW_TYPE) && (types & RX_TYPE_NUMBER) == RX_TYPE_INTEGER) {
        uint64_t range = (uint64_t)range_bytes(schema);
        e->for_ranges += range;
        body += range;
    }
    if (rx_value_is(rx_schema_get(schema, RX_KW_TYPE), RX_VALUE_LIST)) {
        return add_rule(e, name, body ? body + 2 * (PER_SEQUENCE + name) : PER_SEQUENCE);
    }
    return body ? add_rule(e, name, body + PER_SEQUENCE) : BUILT_IN_NAME;
}

/* Returns the length of the name by which other rules refer to it. */
static uint64_t add_schema(estimate *e, const rx_schema *schema, uint64_t name) {
    if (!rx_schema_is_object(schema) || e->bytes++ > e->most || e->depth == RX_MAX_SCHEMA_DEPTH) {
        return BUILT_IN_NAME;
    }
    const rx_value *constant = rx_schema_get(schema, RX_KW_CONST);
    const rx_value *listed = constant ? constant : rx_schema_get(schema, RX_KW_ENUM);
    rx_keyword branches = rx_schema_get(schema, RX_KW_ONE_OF) ? RX_KW_ONE_OF : RX_KW_ANY_OF;
    e->depth++;
    if (rx_schema_get(schema, RX_KW_REF)) {
        name = add_reference(e, schema, name);
    } else if (rx_schema_get(schema, branches)) {
        add_rule(e, name, add_each(e, schema, branches, name));
    } else if (listed) {
        add_rule(e, name,
                 json_length(listed, e->most) + PER_CONSTANT * (1 + rx_value_count(listed)));
    } else {
        name = add_typed(e, schema, name);
    }
    e->depth--;
    return name;
}

static uint64_t room_for(const rx_keyword_rules *rules, uint64_t schema_length) {
    uint64_t room = rules->grammar_room_per_byte * schema_length;
    room = room < rules->most_grammar_room ? room : rules->most_grammar_room;
    return room > rules->grammar_room ? room : rules->grammar_room;
}

rx_refusal rx_refusal_for_grammar_size(rx_inspection *inspection) {
    const rx_keyword_rules *rules = inspection->rules;
    const rx_schema *schema = inspection->schema;
    if (!rules->grammar_room || !rx_schema_is_object(schema)) {
        return (rx_refusal){0};
    }
    uint64_t most = 2 * (uint64_t)(rules->most_grammar_room + rules->grammar_room);
    estimate e = {inspection, {.arena = inspection->arena}, BUILT_IN_RULES, 0, most, 0};
    add_schema(&e, schema, 0);
    if (6 * e.bytes < 5 * (uint64_t)rules->grammar_room) {
        return (rx_refusal){0};
    }
    uint64_t length = json_length(schema->value, most);
    if (6 * e.bytes < 5 * room_for(rules, length)) {
        return (rx_refusal){0};
    }
    /* A client may write spaces, which make more room. */
    bool is_certain = 5 * e.bytes > 6 * room_for(rules, length + length / 4);
    return (rx_refusal){
        .reason = rx_format(
            inspection->arena,
            "its grammar of about %u KB %s cut off after %u KB, and %s take most of it",
            (unsigned)(e.bytes >> 10), is_certain ? "is" : "may be",
            (unsigned)(room_for(rules, length) >> 10),
            2 * e.for_ranges > e.bytes ? "the bounds of integers" : "names and constants"),
        .is_unparsed = is_certain,
        .is_undecided = !is_certain};
}
