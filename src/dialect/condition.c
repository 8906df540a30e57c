#include "dialect/condition.h"

#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "base/table.h"
#include "base/text_map.h"
#include "base/utf8.h"

/* From 2^53 on, a double no longer holds every integer. */
#define FIRST_LONG 9007199254740992.0

enum { TYPE_KEY = 1 };

/* A collection counts its members. */
static bool magnitude_of(const rx_value *value, double *magnitude) {
    if (rx_value_is(value, RX_VALUE_LIST) || rx_value_is(value, RX_VALUE_MAP)) {
        *magnitude = (double)rx_value_count(value);
        return true;
    }
    return rx_value_number(value, magnitude);
}

/* Whether `map` has a name that `list` lacks. Long ones are taken to have none. */
static bool has_unlisted_name(const rx_value *map, const rx_value *list) {
    bool found = false;
    bool is_short = rx_value_count(map) * rx_value_count(list) <= RX_MAX_INSTANCE_STEPS;
    for (size_t i = 0; is_short && !found && i < rx_value_count(map); i++) {
        found = true;
        for (size_t j = 0; found && j < rx_value_count(list); j++) {
            found = !rx_text_equal(rx_value_name_at(map, i), rx_value_text(rx_value_at(list, j)));
        }
    }
    return found;
}

static bool lists_other_name(const rx_value *list, const rx_value *map) {
    bool found = false;
    bool is_short = rx_value_count(map) * rx_value_count(list) <= RX_MAX_INSTANCE_STEPS &&
                    !rx_value_shares_members(map);
    for (size_t i = 0; is_short && !found && i < rx_value_count(list); i++) {
        const rx_value *name = rx_value_at(list, i);
        found = rx_value_is(name, RX_VALUE_STRING);
        for (size_t j = 0; found && j < rx_value_count(map); j++) {
            found = !rx_text_equal(rx_value_name_at(map, j), rx_value_text(name));
        }
    }
    return found;
}

static bool compares(const rx_test *test, const rx_value *schema, const rx_value *value) {
    const char *operand = test->operands.items[0];
    const rx_value *other = test->has_bound ? NULL : rx_value_get(schema, operand);
    double bound = test->bound;
    double magnitude = 0;
    if (!magnitude_of(value, &magnitude) || (!test->has_bound && !magnitude_of(other, &bound))) {
        return false;
    }
    if (test->kind == RX_TEST_BELOW) {
        return magnitude < bound;
    }
    return magnitude > bound ||
           (rx_value_is(value, RX_VALUE_MAP) && rx_value_is(other, RX_VALUE_LIST) &&
            has_unlisted_name(value, other)) ||
           (rx_value_is(value, RX_VALUE_LIST) && rx_value_is(other, RX_VALUE_MAP) &&
            lists_other_name(value, other));
}

static bool is_among(const rx_test *test, const rx_value *value) {
    rx_text text = rx_value_text(value);
    if (rx_value_is(value, RX_VALUE_BOOLEAN)) {
        text = rx_text_of(rx_value_is_true(value) ? "true" : "false");
    }
    return rx_strings_contain(&test->operands, text);
}

static bool repeats_a_string(const rx_value *list) {
    rx_arena scratch = {0};
    rx_text_map seen = {0};
    bool found = false;
    for (size_t i = 0; !found && rx_value_is(list, RX_VALUE_LIST) && i < rx_value_count(list);
         i++) {
        const rx_value *item = rx_value_at(list, i);
        found = rx_value_is(item, RX_VALUE_STRING) &&
                !rx_text_map_put(&scratch, &seen, rx_value_text(item), NULL);
    }
    rx_arena_free(&scratch);
    return found;
}

static bool may_name_type(const rx_value *value) {
    return rx_value_is(value, RX_VALUE_UNKNOWN) ||
           (rx_value_is(value, RX_VALUE_STRING) && rx_types_named(rx_value_text(value)));
}

/* Whether it points to a part of the schema that is not a definition at the root. */
static bool is_inner_pointer(rx_text uri) {
    bool is_defined =
        rx_text_starts_with(uri, "#/$defs/") || rx_text_starts_with(uri, "#/definitions/");
    return rx_text_starts_with(uri, "#/") &&
           (!is_defined ||
            rx_text_skip_to(uri, rx_text_skip_to(uri, 2, "/") + 1, "/") < uri.length);
}

/* In the order of RX_VALUE_KINDS. */
enum {
    NULL_VALUE = 1 << 0,
    BOOLEAN = 1 << 1,
    NUMBER = 1 << 2,
    WHOLE = 1 << 3,
    INTEGER = 1 << 4,
    FRACTION = 1 << 5,
    LONG = 1 << 6,
    STRING = 1 << 7,
    LIST = 1 << 8,
    MAP = 1 << 9,
    REFERENCE = 1 << 10,
    REPEATING = 1 << 11,
    NON_TYPE = 1 << 12,
    INNER_POINTER = 1 << 13,
};

static uint32_t kinds_of_number(const rx_value *value) {
    rx_text text = rx_value_text(value);
    double number = 0;
    bool is_whole = rx_value_number(value, &number) && rx_is_whole_number(number);
    bool is_integer = is_whole && rx_text_skip_to(text, 0, ".eE") == text.length;
    return (is_whole ? WHOLE : FRACTION) | (is_integer ? INTEGER : 0) |
           (number >= FIRST_LONG || number <= -FIRST_LONG ? LONG : 0);
}

static bool has_kind(const rx_test *test, const rx_value *value) {
    static const uint32_t own[] = {
        [RX_VALUE_NULL] = NULL_VALUE, [RX_VALUE_BOOLEAN] = BOOLEAN, [RX_VALUE_NUMBER] = NUMBER,
        [RX_VALUE_STRING] = STRING,   [RX_VALUE_LIST] = LIST,       [RX_VALUE_MAP] = MAP,
        [RX_VALUE_UNKNOWN] = 0};
    uint32_t kinds = test->operand_bits;
    return kinds & own[rx_value_kind_of(value)] ||
           (rx_value_is(value, RX_VALUE_NUMBER) && kinds & kinds_of_number(value)) ||
           (kinds & REFERENCE && rx_value_get(value, "$ref")) ||
           (kinds & REPEATING && repeats_a_string(value)) ||
           (kinds & NON_TYPE && !may_name_type(value)) ||
           (kinds & INNER_POINTER && is_inner_pointer(rx_value_text(value)));
}

size_t rx_find_character(rx_text text, uint32_t classes) {
    static const uint8_t marks[RX_FIRST_NON_ASCII] = {
        ['"'] = RX_QUOTES,    ['\\'] = RX_BACKSLASHES, ['/'] = RX_SLASHES,   ['$'] = RX_ANCHORS,
        ['^'] = RX_ANCHORS,   ['('] = RX_OPERATORS,    [')'] = RX_OPERATORS, ['*'] = RX_OPERATORS,
        ['+'] = RX_OPERATORS, ['.'] = RX_OPERATORS,    ['?'] = RX_OPERATORS, ['['] = RX_OPERATORS,
        ['{'] = RX_OPERATORS, ['|'] = RX_OPERATORS};
    for (size_t at = 0; classes && at < text.length; at++) {
        unsigned char byte = (unsigned char)text.data[at];
        uint32_t own = byte >= RX_FIRST_NON_ASCII ? RX_NON_ASCII
                       : byte < ' '               ? RX_CONTROLS
                                                  : marks[byte];
        if (classes & (own | RX_ANY_CHARACTER)) {
            return at;
        }
    }
    return text.length;
}

/* Whether a regex has flags without a group, such as (?i) or (?si), that ignore case. */
static bool has_case_flag(rx_text text) {
    bool in_flags = false;
    bool ignores_case = false;
    for (size_t at = 0; at < text.length; at++) {
        char byte = text.data[at];
        if (byte == ')' && ignores_case) {
            return true;
        }
        bool opens = byte == '(' && at + 1 < text.length && text.data[at + 1] == '?';
        in_flags = opens || (in_flags && byte >= 'a' && byte <= 'z');
        ignores_case = in_flags && !opens && (ignores_case || byte == 'i');
        at += opens || byte == '\\';
    }
    return false;
}

static bool has_character(const rx_test *test, rx_text text) {
    uint32_t classes = test->operand_bits;
    return (classes & RX_CASE_FLAGS && has_case_flag(text)) ||
           (classes & RX_LINE_FEEDS && rx_text_contains(text, "\n")) ||
           rx_find_character(text, classes) < text.length;
}

/* Aliases make a small file a huge tree, so only `*nested` values below the first level count. */
static bool spells_character(const rx_test *test, const rx_value *value, size_t *nested) {
    bool wants_names = test->kind == RX_TEST_NAMES;
    bool found = !wants_names && rx_value_is(value, RX_VALUE_STRING) &&
                 has_character(test, rx_value_text(value));
    for (size_t i = 0; !found && i < rx_value_count(value); i++) {
        const rx_value *part = rx_value_at(value, i);
        bool enters = rx_value_count(part) <= *nested;
        *nested -= enters ? rx_value_count(part) : 0;
        found = (wants_names && has_character(test, rx_value_name_at(value, i))) ||
                (enters && spells_character(test, part, nested));
    }
    return found;
}

/* The kind that a well-formed value of the keyword has as a rule; NULL if there is none. */
static const char *usual_kind(rx_text keyword) {
    if (RX_TEXT_IS_ANY(keyword, "items", "additionalProperties", "propertyNames")) {
        return "map";
    }
    return rx_text_is(keyword, "pattern") ? "string" : NULL;
}

static bool passes(const rx_test *test, const rx_value *schema, const char *keyword,
                   const rx_value *value) {
    /* Nothing is known of an expression in source code but that it is there, and of the kind that
     * it must be. Taking it for malformed would bring findings that the real value has not. */
    const char *usual =
        rx_value_is(value, RX_VALUE_UNKNOWN) ? usual_kind(rx_text_of(keyword)) : NULL;
    if (usual && test->kind == RX_TEST_KIND) {
        return rx_strings_contain(&test->operands, rx_text_of(usual)) != test->negated_operand;
    }
    if (usual && test->kind == RX_TEST_VALUE) {
        return test->negated_operand;
    }
    if (test->kind == RX_TEST_PRESENT || rx_value_is(value, RX_VALUE_UNKNOWN)) {
        return test->kind == RX_TEST_PRESENT;
    }
    bool found = false;
    if (test->kind == RX_TEST_KIND) {
        found = has_kind(test, value);
    } else if (test->kind >= RX_TEST_NAMES) {
        /* What `properties` holds are schemas, which are judged in their own place. */
        size_t nested = value == rx_value_get(schema, "properties") ? 0 : RX_MAX_INSTANCE_STEPS;
        found = spells_character(test, value, &nested);
    } else if (test->kind == RX_TEST_ABOVE || test->kind == RX_TEST_BELOW) {
        found = compares(test, schema, value);
    } else if (test->kind == RX_TEST_HOLDS ||
               (test->kind == RX_TEST_MEMBER && rx_value_is(value, RX_VALUE_LIST))) {
        for (size_t i = 0; !found && i < rx_value_count(value); i++) {
            found =
                (test->kind == RX_TEST_HOLDS ? has_kind : is_among)(test, rx_value_at(value, i));
        }
    } else {
        found = is_among(test, value);
    }
    return found != test->negated_operand;
}

static bool stand_in_passes(const rx_test *test, const char *type) {
    const char *text = test->kind == RX_TEST_KIND ? "string" : type;
    if (test->kind >= RX_TEST_ABOVE) {
        return false;
    }
    return test->kind == RX_TEST_PRESENT ||
           rx_strings_contain(&test->operands, rx_text_of(text)) != test->negated_operand;
}

static bool has_any_key(const rx_test *test, const rx_value *schema, const char *type) {
    bool found = test->kind == RX_TEST_PRESENT && (type || rx_value_count(schema) > 0);
    for (size_t i = 0; !found && i < rx_value_count(schema); i++) {
        found = is_among(test, rx_value_key_at(schema, i)) != test->negated_operand;
    }
    return found;
}

static const char *find_in(const rx_test *test, const rx_value *holder, const char *type) {
    for (size_t i = 0; i < test->keywords.count; i++) {
        const char *keyword = test->keywords.items[i];
        const rx_value *value = rx_value_get(holder, keyword);
        if (rx_text_is(rx_text_of("*"), keyword) && rx_value_is(holder, RX_VALUE_MAP) &&
            has_any_key(test, holder, type)) {
            return keyword;
        }
        bool is_replaced = type && rx_text_is(rx_text_of("type"), keyword);
        if (is_replaced ? stand_in_passes(test, type)
                        : value && passes(test, holder, keyword, value)) {
            return keyword;
        }
    }
    return NULL;
}

/* The keyword of `schema` by which the test holds, were it not negated; NULL if there is none. */
static const char *find_keyword(const rx_test *test, const rx_value *schema, const char *type) {
    if (!test->parent) {
        return find_in(test, schema, type);
    }
    const rx_value *holder = rx_value_get(schema, test->parent);
    bool found = find_in(test, holder, NULL) != NULL;
    for (size_t i = 0; !found && rx_value_is(holder, RX_VALUE_LIST) && i < rx_value_count(holder);
         i++) {
        found = find_in(test, rx_value_at(holder, i), NULL) != NULL;
    }
    return found ? test->parent : NULL;
}

/* `type` has a bit of its own, as every schema counts as having it. */
static uint64_t key_bit(rx_text key) {
    uint64_t traits = (unsigned char)rx_byte_at(key, 0) | (unsigned char)rx_byte_at(key, 1) << 8 |
                      (unsigned char)rx_byte_at(key, 3) << 16 | key.length << 24;
    uint32_t hash = rx_hash_finish(rx_hash_add(rx_hash_add(0, traits), 0));
    return rx_text_is(key, "type") ? TYPE_KEY : (uint64_t)2 << hash % 63;
}

static uint8_t type_bit(rx_text name) {
    rx_types types = rx_types_named(name);
    return (uint8_t)(types == RX_TYPE_NUMBER ? RX_TYPE_FRACTION : types);
}

void rx_prepare_test(rx_test *test) {
    for (size_t i = 0; i < test->keywords.count; i++) {
        rx_text key = rx_text_of(test->parent ? test->parent : test->keywords.items[i]);
        test->key_bits |= rx_text_is(key, "*") ? UINT64_MAX : key_bit(key);
    }
    if (test->kind == RX_TEST_ABOVE || test->kind == RX_TEST_BELOW) {
        char *end = NULL;
        test->bound = strtod(test->operands.items[0], &end);
        test->has_bound = !*end;
    }
    test->is_of_type = test->key_bits == TYPE_KEY && !test->parent && test->kind < RX_TEST_ABOVE;
    for (size_t i = 0; test->is_of_type && i < RX_TYPE_NAME_COUNT; i++) {
        test->type_bits |= (uint8_t)(stand_in_passes(test, rx_type_names[i]) << i);
    }
}

rx_condition_needs rx_needs_of(const rx_condition *condition) {
    const rx_condition_needs none = {UINT64_MAX, UINT8_MAX};
    rx_condition_needs needs = {0};
    for (size_t a = 0; a < condition->count; a++) {
        rx_condition_needs own = none;
        for (size_t i = condition->items[a].count; i-- > 0;) {
            const rx_test *test = &condition->items[a].items[i];
            if (test->is_of_type) {
                own.type_bits &= test->negated ? (uint8_t)~test->type_bits : test->type_bits;
            } else if (!test->negated) {
                own.key_bits = test->key_bits;
            }
        }
        needs.key_bits |= own.key_bits;
        needs.type_bits |= own.type_bits;
    }
    return condition->count ? needs : none;
}

rx_tested_schema rx_tested_schema_of(const rx_value *schema) {
    rx_tested_schema tested = {.schema = schema, .key_bits = TYPE_KEY};
    for (size_t i = 0; rx_value_is(schema, RX_VALUE_MAP) && i < rx_value_count(schema); i++) {
        uint64_t bit = key_bit(rx_value_name_at(schema, i));
        const rx_value *value = rx_value_at(schema, i);
        tested.key_bits |= bit;
        if (bit == TYPE_KEY) {
            tested.type_bit =
                rx_value_is(value, RX_VALUE_STRING) ? type_bit(rx_value_text(value)) : 0;
        }
    }
    return tested;
}

rx_tested_schema rx_tested_as(rx_tested_schema tested, const char *type) {
    tested.type = type;
    tested.type_bit = type_bit(rx_text_of(type));
    return tested;
}

static const char *find_quickly(const rx_test *test, const rx_tested_schema *tested) {
    if (test->is_of_type && tested->type_bit) {
        return test->type_bits & tested->type_bit ? "type" : NULL;
    }
    return test->key_bits & tested->key_bits ? find_keyword(test, tested->schema, tested->type)
                                             : NULL;
}

bool rx_condition_holds_for(const rx_condition *condition, const rx_tested_schema *tested,
                            const rx_value **blamed) {
    const char *first = NULL;
    bool holds = condition->count == 0;
    for (size_t a = 0; !holds && a < condition->count; a++) {
        rx_tests tests = condition->items[a];
        holds = true;
        for (size_t i = 0; holds && i < tests.count; i++) {
            const char *keyword = find_quickly(&tests.items[i], tested);
            holds = (keyword != NULL) != tests.items[i].negated;
            first = i == 0 ? keyword : first;
        }
    }
    if (holds && blamed) {
        *blamed = first ? rx_value_key(tested->schema, first) : NULL;
    }
    return holds;
}

bool rx_condition_holds(const rx_condition *condition, const rx_value *schema, const char *type,
                        const rx_value **blamed) {
    return rx_condition_holds_for(condition, &(rx_tested_schema){schema, type, UINT64_MAX, 0},
                                  blamed);
}
