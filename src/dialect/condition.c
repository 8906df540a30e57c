#include "dialect/condition.h"

#include <stdlib.h>
#include <string.h>

/* A collection counts its members. */
static bool magnitude_of(const rx_value *value, double *magnitude) {
    if (rx_value_is(value, RX_VALUE_LIST) || rx_value_is(value, RX_VALUE_MAP)) {
        *magnitude = (double)rx_value_count(value);
        return true;
    }
    return rx_value_number(value, magnitude);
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
    return test->kind == RX_TEST_ABOVE ? magnitude > bound : magnitude < bound;
}

static bool is_among(const rx_test *test, const rx_value *value) {
    rx_text text = rx_value_text(value);
    if (rx_value_is(value, RX_VALUE_BOOLEAN)) {
        text = rx_text_of(rx_value_is_true(value) ? "true" : "false");
    }
    return rx_strings_contain(&test->operands, text);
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
           (is_whole && rx_strings_contain(&test->operands, rx_text_of("whole"))) ||
           (is_integer && rx_strings_contain(&test->operands, rx_text_of("integer")));
}

static bool passes(const rx_test *test, const rx_value *schema, const rx_value *value) {
    /* Nothing is known of an expression in source code but that it is there. */
    if (test->kind == RX_TEST_PRESENT || rx_value_is(value, RX_VALUE_UNKNOWN)) {
        return test->kind == RX_TEST_PRESENT;
    }
    bool found = false;
    if (test->kind == RX_TEST_KIND) {
        found = has_kind(test, value);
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

/* The keyword of `schema` by which the test holds, were it not negated; NULL if there is none. */
static const char *find_keyword(const rx_test *test, const rx_value *schema, const char *type) {
    const rx_value *holder = test->parent ? rx_value_get(schema, test->parent) : schema;
    for (size_t i = 0; i < test->keywords.count; i++) {
        const char *keyword = test->keywords.items[i];
        const rx_value *value = rx_value_get(holder, keyword);
        if (strcmp(keyword, "*") == 0 && (type || rx_value_count(schema) > 0)) {
            return keyword;
        }
        bool is_replaced = type && !test->parent && strcmp(keyword, "type") == 0;
        if (is_replaced ? stand_in_passes(test, type) : value && passes(test, holder, value)) {
            return test->parent ? test->parent : keyword;
        }
    }
    return NULL;
}

bool rx_condition_holds(const rx_condition *condition, const rx_value *schema, const char *type,
                        const rx_value **blamed) {
    const char *first = NULL;
    bool holds = condition->count == 0;
    for (size_t a = 0; !holds && a < condition->count; a++) {
        rx_tests tests = condition->items[a];
        holds = true;
        for (size_t i = 0; holds && i < tests.count; i++) {
            const char *keyword = find_keyword(&tests.items[i], schema, type);
            holds = (keyword != NULL) != tests.items[i].negated;
            first = i == 0 ? keyword : first;
        }
    }
    if (holds && blamed) {
        *blamed = first ? rx_value_key(schema, first) : NULL;
    }
    return holds;
}
