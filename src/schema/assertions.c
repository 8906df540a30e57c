/* The keywords that an instance meets or fails without any subschema. */
#include "base/utf8.h"
#include "document/number.h"
#include "schema/inspection.h"

static rx_answer answer_of(bool holds) {
    return holds ? RX_YES : RX_NO;
}

static bool numbers_equal(const rx_value *a, const rx_value *b) {
    rx_number x;
    rx_number y;
    return rx_text_equal(rx_value_text(a), rx_value_text(b)) ||
           (rx_number_of(a, &x) && rx_number_of(b, &y) && rx_number_compare(&x, &y) == 0);
}

/* The last of that name, which may hold NUL; NULL if there is none. */
static const rx_value *member_named(const rx_value *map, rx_text name) {
    for (size_t i = rx_value_is(map, RX_VALUE_MAP) ? rx_value_count(map) : 0; i-- > 0;) {
        if (rx_text_equal(rx_value_name_at(map, i), name)) {
            return rx_value_at(map, i);
        }
    }
    return NULL;
}

bool rx_values_equal(rx_inspection *in, const rx_value *a, const rx_value *b) {
    if (!b || rx_value_kind_of(a) != rx_value_kind_of(b) ||
        rx_value_count(a) != rx_value_count(b)) {
        return false;
    }
    if (rx_value_is(a, RX_VALUE_NUMBER)) {
        return numbers_equal(a, b);
    }
    if (rx_value_count(a) == 0) {
        return rx_value_is(a, RX_VALUE_STRING) ? rx_text_equal(rx_value_text(a), rx_value_text(b))
                                               : rx_value_is_true(a) == rx_value_is_true(b);
    }
    bool equal = true;
    for (size_t i = 0; equal && i < rx_value_count(a); i++) {
        if (!rx_inspection_enter(in)) {
            return false;
        }
        /* Members mostly come in the same order. */
        const rx_value *other = rx_value_at(b, i);
        if (rx_value_is(a, RX_VALUE_MAP) && !rx_text_equal(rx_value_text(rx_value_key_at(a, i)),
                                                           rx_value_text(rx_value_key_at(b, i)))) {
            other = member_named(b, rx_value_name_at(a, i));
        }
        equal = rx_values_equal(in, rx_value_at(a, i), other);
        in->depth--;
    }
    return equal;
}

rx_answer rx_matches(rx_inspection *in, const rx_dialect *reader, rx_text pattern, rx_text value) {
    const rx_term *values = rx_pattern_values(in, reader, pattern);
    rx_presence outcome = values ? rx_holds(&in->pool, values, value) : RX_UNDECIDED;
    return outcome == RX_UNDECIDED ? RX_UNSURE : answer_of(outcome == RX_FOUND);
}

/* A number itself, or how many characters, items or members there are. */
static bool size_of(const rx_value *instance, rx_number *size) {
    size_t count = rx_value_count(instance);
    rx_text text = rx_value_text(instance);
    for (size_t offset = 0; offset < text.length; count++) {
        rx_utf8_next(text, &offset);
    }
    rx_number_of_count(count, size);
    return !rx_value_is(instance, RX_VALUE_NUMBER) || rx_number_of(instance, size);
}

static rx_answer meets_bound(const rx_schema *schema, rx_keyword keyword, const rx_value *value,
                             const rx_value *instance) {
    bool is_minimum = RX_KEYWORD_IS_ANY(keyword, RX_KW_MINIMUM, RX_KW_EXCLUSIVE_MINIMUM,
                                        RX_KW_MIN_LENGTH, RX_KW_MIN_ITEMS, RX_KW_MIN_PROPERTIES);
    bool is_exclusive =
        RX_KEYWORD_IS_ANY(keyword, RX_KW_EXCLUSIVE_MINIMUM, RX_KW_EXCLUSIVE_MAXIMUM);
    /* In draft 4 the exclusive keywords are flags. */
    if (is_exclusive && rx_value_is(value, RX_VALUE_BOOLEAN)) {
        is_exclusive = rx_value_is_true(value);
        value = rx_schema_get(schema, is_minimum ? RX_KW_MINIMUM : RX_KW_MAXIMUM);
    }
    rx_number bound;
    rx_number size;
    if (!rx_number_of(value, &bound) || !size_of(instance, &size)) {
        return value ? RX_UNSURE : RX_YES;
    }
    int order = rx_number_compare(&size, &bound);
    return answer_of(order ? (order > 0) == is_minimum : !is_exclusive);
}

static rx_answer is_multiple(const rx_value *value, const rx_value *instance) {
    rx_number step;
    rx_number number;
    bool holds = false;
    bool is_known = rx_number_of(value, &step) && rx_number_of(instance, &number) &&
                    rx_number_divides(&step, &number, &holds);
    return is_known ? answer_of(holds) : RX_UNSURE;
}

bool rx_has_members(const rx_value *instance, const rx_value *names) {
    if (!rx_value_is(names, RX_VALUE_LIST)) {
        return member_named(instance, rx_value_text(names));
    }
    for (size_t i = 0; i < rx_value_count(names); i++) {
        rx_text name = rx_value_text(rx_value_at(names, i));
        /* They mostly come in the same order. */
        if (!(i < rx_value_count(instance) && rx_text_equal(rx_value_name_at(instance, i), name)) &&
            !member_named(instance, name)) {
            return false;
        }
    }
    return true;
}

static bool has_listed(const rx_value *instance, const rx_value *names) {
    return !rx_value_is(names, RX_VALUE_LIST) || rx_has_members(instance, names);
}

static bool has_dependents(rx_inspection *in, const rx_value *instance, const rx_value *map) {
    for (size_t i = 0; rx_value_is(map, RX_VALUE_MAP) && i < rx_value_count(instance); i++) {
        if (!has_listed(instance,
                        rx_member_named(&in->graph->lookup, map, rx_value_name_at(instance, i)))) {
            return false;
        }
    }
    return true;
}

static bool is_among(rx_inspection *in, const rx_value *instance, const rx_value *list,
                     size_t end) {
    for (size_t i = 0; i < end && rx_inspection_step(in); i++) {
        if (rx_values_equal(in, instance, rx_value_at(list, i))) {
            return true;
        }
    }
    return false;
}

/* An enum may be long, and each of its own values is tried on it. */
bool rx_is_in_enum(rx_inspection *in, const rx_value *instance, const rx_value *list) {
    bool is_scalar = !rx_value_is(instance, RX_VALUE_LIST) && !rx_value_is(instance, RX_VALUE_MAP);
    if (is_scalar && rx_value_is(list, RX_VALUE_LIST)) {
        const rx_value *alike = rx_item_spelled(&in->graph->lookup, list, rx_value_text(instance));
        if (alike ? rx_values_equal(in, instance, alike) : rx_value_is(instance, RX_VALUE_STRING)) {
            return alike;
        }
    }
    return is_among(in, instance, list, rx_value_count(list));
}

static bool is_unique(rx_inspection *in, const rx_value *list) {
    for (size_t i = 1; i < rx_value_count(list); i++) {
        if (is_among(in, rx_value_at(list, i), list, i)) {
            return false;
        }
    }
    return true;
}

static rx_answer has_format(rx_inspection *in, const rx_value *value, rx_text text) {
    const rx_string_format *format = rx_find_format(rx_value_text(value));
    if (!format || rx_text_is(text, format->example)) {
        return RX_YES;
    }
    bool has_length = text.length >= format->lengths.min && text.length <= format->lengths.max;
    /* What follows may close the bracket of a regex. */
    if (!has_length || (rx_text_starts_with(text, RX_NO_FORMAT) && !rx_text_contains(text, ")"))) {
        return RX_NO;
    }
    const rx_term *sure = in->knows_formats ? rx_own_line(in, format->sure) : NULL;
    rx_presence is_sure = sure ? rx_holds(&in->pool, sure, text) : RX_UNDECIDED;
    if (is_sure == RX_FOUND || (is_sure == RX_ABSENT && format->is_exact)) {
        return answer_of(is_sure == RX_FOUND);
    }
    const rx_term *shape = rx_own_pattern(in, format->shape);
    return shape && rx_holds(&in->pool, shape, text) == RX_ABSENT ? RX_NO : RX_UNSURE;
}

static rx_answer compared(const rx_inspection *in, bool is_equal) {
    return !is_equal && in->is_cut_off ? RX_UNSURE : answer_of(is_equal);
}

rx_answer rx_meets_data(rx_inspection *in, const rx_dialect *reader, const rx_schema *schema,
                        rx_keyword keyword, const rx_value *instance) {
    const rx_value *value = rx_schema_get(schema, keyword);
    switch (keyword) {
    case RX_KW_TYPE:
        return answer_of(rx_declared_types(schema) & rx_type_of(instance));
    case RX_KW_PATTERN:
        return rx_matches(in, reader, rx_value_text(value), rx_value_text(instance));
    case RX_KW_FORMAT:
        return has_format(in, value, rx_value_text(instance));
    case RX_KW_MULTIPLE_OF:
        return is_multiple(value, instance);
    case RX_KW_CONST:
        return compared(in, rx_values_equal(in, instance, value));
    case RX_KW_ENUM:
        return compared(in, rx_is_in_enum(in, instance, value));
    case RX_KW_UNIQUE_ITEMS:
        return answer_of(!rx_value_is_true(value) || is_unique(in, instance));
    case RX_KW_REQUIRED:
        return answer_of(has_listed(instance, value));
    case RX_KW_DEPENDENT_REQUIRED:
    case RX_KW_DEPENDENCIES:
        return answer_of(has_dependents(in, instance, value));
    default:
        return meets_bound(schema, keyword, value, instance);
    }
}
