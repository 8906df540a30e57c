#include "dialect/condition.h"

#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "base/memory.h"
#include "base/table.h"
#include "base/text_map.h"

/* From 2^53 on, a double no longer holds every integer. */
#define FIRST_LONG 9007199254740992.0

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
    char *end = NULL;
    double bound = strtod(operand, &end);
    double magnitude = 0;
    if (!magnitude_of(value, &magnitude) ||
        (*end && !magnitude_of(rx_value_get(schema, operand), &bound))) {
        return false;
    }
    if (test->kind == RX_TEST_BELOW) {
        return magnitude < bound;
    }
    const rx_value *other = *end ? rx_value_get(schema, operand) : NULL;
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
           (rx_value_is(value, RX_VALUE_STRING) &&
            RX_TEXT_IS_ANY(rx_value_text(value), "array", "boolean", "integer", "null", "number",
                           "object", "string"));
}

/* Whether it points to a part of the schema that is not a definition at the root. */
static bool is_inner_pointer(rx_text uri) {
    bool is_defined =
        rx_text_starts_with(uri, "#/$defs/") || rx_text_starts_with(uri, "#/definitions/");
    return rx_text_starts_with(uri, "#/") &&
           (!is_defined ||
            rx_text_skip_to(uri, rx_text_skip_to(uri, 2, "/") + 1, "/") < uri.length);
}

static bool has_kind(const rx_test *test, const rx_value *value) {
    static const char *const names[] = {
        [RX_VALUE_NULL] = "null",     [RX_VALUE_BOOLEAN] = "boolean", [RX_VALUE_NUMBER] = "number",
        [RX_VALUE_STRING] = "string", [RX_VALUE_LIST] = "list",       [RX_VALUE_MAP] = "map",
        [RX_VALUE_UNKNOWN] = ""};
    rx_text text = rx_value_text(value);
    double number = 0;
    bool is_whole = rx_value_number(value, &number) && rx_is_whole_number(number);
    bool is_integer = is_whole && !memchr(text.data, '.', text.length) &&
                      !memchr(text.data, 'e', text.length) && !memchr(text.data, 'E', text.length);
    return rx_strings_contain(&test->operands, rx_text_of(names[rx_value_kind_of(value)])) ||
           (rx_value_get(value, "$ref") &&
            rx_strings_contain(&test->operands, rx_text_of("reference"))) ||
           (!is_whole && rx_value_is(value, RX_VALUE_NUMBER) &&
            rx_strings_contain(&test->operands, rx_text_of("fraction"))) ||
           ((number >= FIRST_LONG || number <= -FIRST_LONG) &&
            rx_strings_contain(&test->operands, rx_text_of("long"))) ||
           (rx_strings_contain(&test->operands, rx_text_of("repeating")) &&
            repeats_a_string(value)) ||
           (rx_strings_contain(&test->operands, rx_text_of("non-type")) && !may_name_type(value)) ||
           (rx_strings_contain(&test->operands, rx_text_of("inner-pointer")) &&
            is_inner_pointer(text)) ||
           (is_whole && rx_strings_contain(&test->operands, rx_text_of("whole"))) ||
           (is_integer && rx_strings_contain(&test->operands, rx_text_of("integer")));
}

size_t rx_find_character(rx_text text, const rx_strings *classes) {
    static const char *const marks[][2] = {{"quote", "\""},
                                           {"backslash", "\\"},
                                           {"slash", "/"},
                                           {"anchor", "$^"},
                                           {"operator", "()*+.?[{|"}};
    for (size_t at = 0; classes->count && at < text.length; at++) {
        char byte = text.data[at];
        const char *class = byte & 0x80 ? "non-ascii" : byte < ' ' ? "control" : "any";
        for (size_t i = 0; byte && i < RX_COUNT(marks); i++) {
            class = strchr(marks[i][1], byte) ? marks[i][0] : class;
        }
        if (rx_strings_contain(classes, rx_text_of(class)) ||
            rx_strings_contain(classes, rx_text_of("any"))) {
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
    if (rx_strings_contain(&test->operands, rx_text_of("case-flag")) && has_case_flag(text)) {
        return true;
    }
    if (rx_strings_contain(&test->operands, rx_text_of("line-feed")) &&
        rx_text_skip_to(text, 0, "\n") < text.length) {
        return true;
    }
    return rx_find_character(text, &test->operands) < text.length;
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
        if (strcmp(keyword, "*") == 0 && rx_value_is(holder, RX_VALUE_MAP) &&
            has_any_key(test, holder, type)) {
            return keyword;
        }
        bool is_replaced = type && strcmp(keyword, "type") == 0;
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

uint64_t rx_key_bit(rx_text key) {
    uint64_t traits = (unsigned char)rx_byte_at(key, 0) | (unsigned char)rx_byte_at(key, 1) << 8 |
                      key.length << 16;
    return (uint64_t)1 << (rx_hash_add(0, traits) >> 58);
}

uint64_t rx_key_bits(const rx_value *schema) {
    uint64_t bits = rx_key_bit(rx_text_of("type"));
    for (size_t i = 0; rx_value_is(schema, RX_VALUE_MAP) && i < rx_value_count(schema); i++) {
        bits |= rx_key_bit(rx_value_name_at(schema, i));
    }
    return bits;
}

bool rx_condition_holds(const rx_condition *condition, const rx_value *schema, const char *type,
                        const rx_value **blamed) {
    return rx_condition_holds_with(condition, schema, UINT64_MAX, type, blamed);
}

bool rx_condition_holds_with(const rx_condition *condition, const rx_value *schema,
                             uint64_t key_bits, const char *type, const rx_value **blamed) {
    const char *first = NULL;
    bool holds = condition->count == 0;
    for (size_t a = 0; !holds && a < condition->count; a++) {
        rx_tests tests = condition->items[a];
        holds = true;
        for (size_t i = 0; holds && i < tests.count; i++) {
            const char *keyword = !(tests.items[i].key_bits & key_bits)
                                      ? NULL
                                      : find_keyword(&tests.items[i], schema, type);
            holds = (keyword != NULL) != tests.items[i].negated;
            first = i == 0 ? keyword : first;
        }
    }
    if (holds && blamed) {
        *blamed = first ? rx_value_key(schema, first) : NULL;
    }
    return holds;
}
