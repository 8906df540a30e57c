/* The keywords that an instance meets or fails without any subschema. */
#include "base/utf8.h"
#include "schema/inspection.h"

static rx_answer answer_of(bool holds) {
    return holds ? RX_YES : RX_NO;
}

bool rx_values_equal(rx_inspection *in, const rx_value *a, const rx_value *b) {
    double x = 0;
    double y = 0;
    if (!b || rx_value_kind_of(a) != rx_value_kind_of(b) ||
        rx_value_count(a) != rx_value_count(b)) {
        return false;
    }
    if (rx_value_number(a, &x) && rx_value_number(b, &y)) {
        return x == y;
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
            other =
                rx_value_get(b, rx_text_copy(in->arena, rx_value_text(rx_value_key_at(a, i))).data);
        }
        equal = rx_values_equal(in, rx_value_at(a, i), other);
        in->depth--;
    }
    return equal;
}

rx_answer rx_matches(rx_inspection *in, const rx_dialect *reader, rx_text pattern, rx_text value) {
    const rx_term *values = rx_pattern_values(in, reader, pattern);
    rx_outcome outcome = values ? rx_holds(&in->pool, values, value) : RX_UNDECIDED;
    return outcome == RX_UNDECIDED ? RX_UNSURE : answer_of(outcome == RX_FOUND);
}

static double size_of(const rx_value *instance) {
    double size = (double)rx_value_count(instance);
    rx_text text = rx_value_text(instance);
    if (rx_value_number(instance, &size)) {
        return size;
    }
    size_t characters = 0;
    for (size_t offset = 0; offset < text.length; characters++) {
        rx_utf8_next(text, &offset);
    }
    return size + (double)characters;
}

static rx_answer meets_bound(const rx_value *schema, rx_text keyword, const rx_value *value,
                             const rx_value *instance) {
    bool is_minimum = rx_text_starts_with(keyword, "min") || rx_text_ends_with(keyword, "Minimum");
    bool is_exclusive = rx_text_starts_with(keyword, "exclusive");
    /* In draft 4 the exclusive keywords are flags. */
    if (is_exclusive && rx_value_is(value, RX_VALUE_BOOLEAN)) {
        is_exclusive = rx_value_is_true(value);
        value = rx_value_get(schema, is_minimum ? "minimum" : "maximum");
    }
    double bound = 0;
    if (!rx_value_number(value, &bound)) {
        return value ? RX_UNSURE : RX_YES;
    }
    double size = size_of(instance);
    return answer_of(size == bound ? !is_exclusive : (size > bound) == is_minimum);
}

static rx_answer is_multiple(const rx_value *value, const rx_value *instance) {
    /* Validators disagree where only rounding decides. */
    const double rounding = 1e-6;
    double step = 0;
    if (!rx_value_number(value, &step) || step <= 0) {
        return RX_UNSURE;
    }
    double quotient = size_of(instance) / step;
    if (rx_is_whole_number(quotient)) {
        return RX_YES;
    }
    double rest = quotient - (double)(int64_t)quotient;
    rest = rest < 0 ? -rest : rest;
    return rest < rounding || rest > 1 - rounding ? RX_UNSURE : RX_NO;
}

static bool has_members(rx_inspection *in, const rx_value *instance, const rx_value *names) {
    for (size_t i = 0; rx_value_is(names, RX_VALUE_LIST) && i < rx_value_count(names); i++) {
        if (!rx_value_get(instance,
                          rx_text_copy(in->arena, rx_value_text(rx_value_at(names, i))).data)) {
            return false;
        }
    }
    return true;
}

static bool has_dependents(rx_inspection *in, const rx_value *instance, const rx_value *map) {
    for (size_t i = 0; i < rx_value_count(instance); i++) {
        rx_text key = rx_text_copy(in->arena, rx_value_text(rx_value_key_at(instance, i)));
        if (!has_members(in, instance, rx_value_get(map, key.data))) {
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
        const rx_value *alike =
            rx_item_spelled(&in->index->resolver, list, rx_value_text(instance));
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

static rx_answer has_format(const rx_value *value, rx_text text) {
    const rx_string_format *format = rx_find_format(rx_value_text(value));
    if (!format || rx_text_is(text, format->example)) {
        return RX_YES;
    }
    bool has_length = text.length >= format->lengths.min && text.length <= format->lengths.max;
    return !has_length || rx_text_starts_with(text, RX_NO_FORMAT) ? RX_NO : RX_UNSURE;
}

static rx_answer compared(const rx_inspection *in, bool is_equal) {
    return !is_equal && in->is_cut_off ? RX_UNSURE : answer_of(is_equal);
}

static rx_answer meets_other(rx_inspection *in, rx_text keyword, const rx_value *value,
                             const rx_value *instance) {
    if (rx_text_is(keyword, "const")) {
        return compared(in, rx_values_equal(in, instance, value));
    }
    if (rx_text_is(keyword, "enum")) {
        return compared(in, rx_is_in_enum(in, instance, value));
    }
    if (rx_text_is(keyword, "uniqueItems")) {
        return answer_of(!rx_value_is_true(value) || is_unique(in, instance));
    }
    if (rx_text_is(keyword, "required")) {
        return answer_of(has_members(in, instance, value));
    }
    if (RX_TEXT_IS_ANY(keyword, "dependentRequired", "dependencies")) {
        return answer_of(has_dependents(in, instance, value));
    }
    return RX_UNSURE;
}

rx_answer rx_meets_data(rx_inspection *in, const rx_dialect *reader, const rx_value *schema,
                        rx_text keyword, const rx_value *instance) {
    const rx_value *value = rx_value_get(schema, rx_find_assertion(keyword)->name);
    if (rx_text_is(keyword, "type")) {
        return answer_of(rx_declared_types(schema) & rx_type_of(instance));
    }
    if (rx_text_is(keyword, "pattern")) {
        return rx_matches(in, reader, rx_value_text(value), rx_value_text(instance));
    }
    if (rx_text_is(keyword, "format")) {
        return has_format(value, rx_value_text(instance));
    }
    if (rx_text_is(keyword, "multipleOf")) {
        return is_multiple(value, instance);
    }
    if (rx_text_ends_with(keyword, "Contains")) {
        return RX_YES;
    }
    if (rx_text_starts_with(keyword, "m") || rx_text_starts_with(keyword, "exclusive")) {
        return meets_bound(schema, keyword, value, instance);
    }
    return meets_other(in, keyword, value, instance);
}
