/* The rules for bounds and multiples. Numbers are counted in steps of a power of ten, exactly. */
#include <inttypes.h>
#include <stdlib.h>

#include "adapt/rules.h"

enum { MOST_PLACES = 6, TEN = 10, FEWEST_WHOLE_NUMBERS = 20 };

/* The values first × step … last × step, divided by 10^places. */
typedef struct {
    int places;
    int64_t step, first, last;
    bool has_first, has_last;
} grid;

static int64_t floor_of(int64_t value, int64_t step) {
    return value / step - (value % step < 0);
}

/* Returns false if the bound is there and is no number that fits. */
static bool take_bound(grid *g, const rx_tree *bound, bool is_least, bool is_exclusive) {
    rx_number number;
    int64_t whole = 0;
    bool has_fraction = false;
    if (!bound || bound->kind == RX_VALUE_BOOLEAN) {
        return true;
    }
    if (!rx_number_in(bound, &number)) {
        return false;
    }
    number.exponent += number.sign ? g->places : 0;
    number.sign = is_least ? -number.sign : number.sign;
    /* One that is too far out leaves that end open, on the side that is cut off anyway. */
    if (!rx_number_truncated(&number, &whole, &has_fraction) || whole > INT64_MAX / TEN ||
        whole < INT64_MIN / TEN) {
        return number.sign > 0;
    }
    int64_t most = floor_of(whole - (has_fraction ? number.sign < 0 : is_exclusive), g->step);
    if (is_least && (!g->has_first || -most > g->first)) {
        g->first = -most;
    } else if (!is_least && (!g->has_last || most < g->last)) {
        g->last = most;
    }
    *(is_least ? &g->has_first : &g->has_last) = true;
    return true;
}

static bool is_true(const rx_tree *node) {
    return rx_tree_is(node, RX_VALUE_BOOLEAN) && !rx_tree_is_false(node);
}

static bool take_bounds(grid *g, const rx_tree *schema) {
    const rx_tree *above = rx_tree_get(schema, "exclusiveMinimum");
    const rx_tree *below = rx_tree_get(schema, "exclusiveMaximum");
    return take_bound(g, rx_tree_get(schema, "minimum"), true, is_true(above)) &&
           take_bound(g, rx_tree_get(schema, "maximum"), false, is_true(below)) &&
           take_bound(g, above, true, true) && take_bound(g, below, false, true);
}

static int64_t power_of_ten(int exponent) {
    int64_t power = 1;
    while (exponent-- > 0) {
        power *= TEN;
    }
    return power;
}

/* Of the multiples that the schema asks for, or else of `places` decimals. */
static bool find_grid(grid *g, const rx_tree *schema, int places) {
    const rx_tree *multiple = rx_tree_get(schema, "multipleOf");
    rx_number number;
    *g = (grid){.places = places, .step = 1};
    if (multiple) {
        g->places = rx_number_in(multiple, &number) && number.exponent < 0 ? -number.exponent : 0;
        if (!rx_number_in(multiple, &number) || number.sign <= 0 || g->places > MOST_PLACES ||
            !rx_number_scaled(&number, g->places, &g->step) || g->step > INT32_MAX) {
            return false;
        }
    }
    if (rx_types_of(schema) == RX_TYPE_INTEGER) {
        int64_t unit = power_of_ten(g->places);
        int64_t divisor = unit;
        for (int64_t rest = g->step; rest;) {
            int64_t next = divisor % rest;
            divisor = rest;
            rest = next;
        }
        g->step = g->step / divisor;
        g->places = 0;
    }
    return take_bounds(g, schema);
}

static rx_tree *value_at(rx_adapter *a, const grid *g, int64_t index) {
    int64_t scaled = index * g->step;
    int places = g->places;
    for (; places && scaled % TEN == 0; places--) {
        scaled /= TEN;
    }
    int64_t unit = power_of_ten(places);
    const char *text = places
                           ? rx_format(a->arena, "%s%" PRId64 ".%0*" PRId64, scaled < 0 ? "-" : "",
                                       imaxabs(scaled) / unit, places, imaxabs(scaled) % unit)
                           : rx_format(a->arena, "%" PRId64, scaled);
    return rx_new_tree(&a->maker, RX_VALUE_NUMBER, rx_text_of(text));
}

/* Whether the value that is nearest to zero survives a reader that has only doubles. */
static bool fits_a_double(const grid *g) {
    const int64_t most = INT64_C(1000000000000000) / g->step;
    return !(g->has_first && g->first > most) && !(g->has_last && g->last < -most);
}

static bool is_small(const grid *g) {
    return g->has_first && g->has_last && g->last - g->first < RX_MAX_LISTED_VALUES &&
           fits_a_double(g);
}

/* Removes the bounds, and with `key`, the multiple too. `value` stands for them. */
static void remove_bounds(rx_adapter *a, rx_tree *schema, rx_tree *value, bool with_multiple) {
    const char *const *key =
        RX_NAMES("multipleOf", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum");
    for (key += !with_multiple; *key; key++) {
        const rx_tree *bound = rx_tree_remove(schema, *key);
        rx_add_parts(a->arena, value, bound ? bound->parts : NULL);
    }
}

static void list_values(rx_adapter *a, rx_tree *schema, rx_tree *values) {
    remove_bounds(a, schema, values, true);
    rx_tree_set(a->arena, schema, "enum", values);
    rx_simplify(a, schema);
}

static rx_tree *values_between(rx_adapter *a, const grid *g, int64_t first, int64_t last) {
    rx_tree *values = rx_new_list(&a->maker);
    for (int64_t index = first; index <= last; index++) {
        rx_tree_append(a->arena, values, value_at(a, g, index));
    }
    return values;
}

/* Numbers of two digits and then zeros, and the bound itself, beyond `from`. */
static void add_round_values(rx_adapter *a, const grid *g, rx_tree *values, int64_t from,
                             int sign) {
    enum { LARGEST = 1000000, HUNDRED = 100 };
    bool is_bounded = sign > 0 ? g->has_last : g->has_first;
    int64_t end = sign * (sign > 0 ? g->last : g->first);
    int64_t reached = from * sign;
    for (int64_t unit = TEN; unit < LARGEST; unit *= TEN) {
        for (int64_t digits = TEN; digits < HUNDRED; digits += unit < HUNDRED ? TEN / 2 : TEN) {
            if (digits * unit > reached && (!is_bounded || digits * unit < end)) {
                reached = digits * unit;
                rx_tree_append(a->arena, values, value_at(a, g, sign * reached));
            }
        }
    }
    if (is_bounded && end > reached) {
        rx_tree_append(a->arena, values, value_at(a, g, sign * end));
    }
}

static void add_default(rx_adapter *a, const rx_tree *schema, rx_tree *values) {
    const rx_schema *judged = rx_judged_schema(a, schema);
    const rx_tree *usual = rx_tree_get(schema, "default");
    bool is_valid =
        judged && rx_tree_is(usual, RX_VALUE_NUMBER) && usual->value &&
        rx_is_valid(rx_inspection_begin(a->inspection, 0), judged, usual->value) == RX_YES;
    if (is_valid && !rx_list_has(values, usual)) {
        rx_tree_append(a->arena, values, rx_copy_tree(&a->maker, usual));
    }
}

/* The values nearest to zero, and round ones further out. */
static void list_some_values(rx_adapter *a, rx_tree *schema, const grid *g,
                             const rx_tree *subject) {
    enum { SPAN = RX_MAX_LISTED_VALUES - 1 };
    int64_t first = g->has_first && g->first > -SPAN / 2 ? g->first : -SPAN / 2;
    first = g->has_last && g->last - SPAN < first ? g->last - SPAN : first;
    rx_tree *values = values_between(a, g, first, first + SPAN);
    rx_record(a, subject, RX_EDIT_NARROWS,
              "became an enum of the values from %.*s to %.*s, and beyond them only round ones",
              RX_TEXT_ARGS(rx_tree_at(values, 0)->text),
              RX_TEXT_ARGS(rx_tree_at(values, SPAN)->text));
    add_round_values(a, g, values, first + SPAN, 1);
    add_round_values(a, g, values, first, -1);
    add_default(a, schema, values);
    list_values(a, schema, values);
}

static bool is_plain_integer(const rx_tree *node) {
    return !node || rx_text_skip(node->text, 0, "-" RX_DIGITS) == node->text.length;
}

static bool write_whole_bounds(rx_adapter *a, rx_tree *schema, const rx_tree *subject) {
    if (!RX_HAS_KEYWORD(a, schema, RX_KW_EXCLUSIVE_MINIMUM, RX_KW_EXCLUSIVE_MAXIMUM) &&
        is_plain_integer(rx_tree_get(schema, "minimum")) &&
        is_plain_integer(rx_tree_get(schema, "maximum"))) {
        return false;
    }
    rx_tree *bounds = rx_copy_tree(&a->maker, schema);
    rx_tree_remove(bounds, "multipleOf");
    grid g;
    if (!find_grid(&g, bounds, 0) ||
        g.has_first != RX_HAS_KEYWORD(a, schema, RX_KW_MINIMUM, RX_KW_EXCLUSIVE_MINIMUM) ||
        g.has_last != RX_HAS_KEYWORD(a, schema, RX_KW_MAXIMUM, RX_KW_EXCLUSIVE_MAXIMUM)) {
        return false;
    }
    rx_record(a, subject, RX_EDIT_PRESERVES,
              "became the least and the greatest integer of the range");
    const char *const keys[][2] = {{"minimum", "exclusiveMinimum"},
                                   {"maximum", "exclusiveMaximum"}};
    for (size_t i = 0; i < 2; i++) {
        const rx_tree *strict = rx_tree_remove(schema, keys[i][1]);
        const rx_tree *plain = rx_tree_get(schema, keys[i][0]);
        a->maker.cause = plain ? plain->parts : strict ? strict->parts : NULL;
        if (plain || strict) {
            rx_tree *bound = rx_new_integer(&a->maker, i ? g.last : g.first);
            rx_add_parts(a->arena, bound, strict ? strict->parts : NULL);
            rx_tree_set(a->arena, schema, keys[i][0], bound);
        }
    }
    return true;
}

static void keep_integers(rx_adapter *a, rx_tree *schema, const rx_tree *subject) {
    const rx_tree *usual = rx_tree_get(schema, "default");
    rx_record(a, subject, RX_EDIT_NARROWS, "takes only integers now%s",
              usual && rx_type_of_tree(usual) == RX_TYPE_FRACTION ? ", and so not its default"
                                                                  : "");
    rx_tree_set(a->arena, schema, "type", rx_new_type(a, RX_TYPE_INTEGER));
}

/* For numbers that may have any decimals. */
static bool narrow_fractions(rx_adapter *a, rx_tree *schema, const rx_tree *subject) {
    grid g;
    if (!find_grid(&g, schema, 0)) {
        return false;
    }
    if (!g.has_first || !g.has_last || g.last - g.first > FEWEST_WHOLE_NUMBERS) {
        keep_integers(a, schema, subject);
        return true;
    }
    for (int places = MOST_PLACES; places > 0; places--) {
        if (find_grid(&g, schema, places) && is_small(&g) && g.first <= g.last) {
            rx_record(a, subject, RX_EDIT_NARROWS,
                      "became an enum of the values with up to %d decimals", places);
            rx_tree *values = values_between(a, &g, g.first, g.last);
            add_default(a, schema, values);
            list_values(a, schema, values);
            return true;
        }
    }
    return false;
}

bool rx_rewrite_number(rx_adapter *a, const rx_schema_fault *fault, bool may_narrow) {
    rx_tree *schema = fault->schema;
    const rx_tree *subject = rx_tree_named(schema, fault->keyword);
    rx_types types = rx_types_of(schema);
    grid g;
    if (!subject || types & ~(rx_types)RX_TYPE_NUMBER || rx_listed_values(a, schema) ||
        !rx_may_grow(a)) {
        return false;
    }
    a->maker.cause = subject->parts;
    if (types != RX_TYPE_INTEGER && !rx_tree_get(schema, "multipleOf")) {
        return may_narrow && narrow_fractions(a, schema, subject);
    }
    if (!find_grid(&g, schema, 0)) {
        return false;
    }
    if (!g.places && g.step == 1 && rx_tree_get(schema, "multipleOf")) {
        rx_record(a, rx_tree_remove(schema, "multipleOf"), RX_EDIT_PRESERVES,
                  "became the type integer");
        rx_tree_set(a->arena, schema, "type", rx_new_type(a, RX_TYPE_INTEGER));
    } else if (types == RX_TYPE_INTEGER && !rx_text_is(fault->keyword, "multipleOf") &&
               write_whole_bounds(a, schema, subject)) {
        return true;
    } else if (is_small(&g)) {
        rx_record(a, subject, RX_EDIT_PRESERVES, "became an enum of all its values");
        list_values(a, schema, values_between(a, &g, g.first, g.last));
    } else if (may_narrow && g.places && power_of_ten(g.places) % g.step == 0) {
        keep_integers(a, schema, rx_tree_remove(schema, "multipleOf"));
    } else if (may_narrow && fits_a_double(&g)) {
        list_some_values(a, schema, &g, subject);
    } else {
        return false;
    }
    return true;
}
