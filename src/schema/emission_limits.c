/* What a backend cannot emit, although the keywords that it enforces allow it. */
#include "document/number.h"
#include "schema/inspection.h"

static bool has_fit_number(const rx_inspection *in, const rx_treatment *treatment,
                           const rx_value *instance) {
    rx_number number;
    rx_text text = rx_value_text(instance);
    const char *marks = treatment->types == RX_TYPE_INTEGER ? ".eE" : "eE";
    if (in->heeds_spelling && treatment->plain_numbers &&
        rx_text_skip_to(text, 0, marks) < text.length) {
        return false;
    }
    return !rx_number_of(instance, &number) || number.exponent >= 0 ||
           (uint32_t)-number.exponent <= rx_max_decimals(in, treatment);
}

/* With the required members first, the declared ones are gone through twice. */
static bool comes_at(const rx_inspection *in, const rx_schema *schema, const rx_value *declared,
                     size_t place, rx_text name) {
    size_t count = rx_value_count(declared);
    return rx_text_equal(name, rx_value_name_at(declared, place % count)) &&
           (in->rules->member_order == RX_ORDER_DECLARED ||
            rx_schema_requires(schema, name) == (place < count));
}

/* Whether the declared members come in their order, and before all others. */
static rx_answer is_in_order(rx_inspection *in, const rx_schema *schema,
                             const rx_treatment *treatment, const rx_value *instance) {
    const rx_value *declared = rx_enforced_value(treatment, schema, RX_KW_PROPERTIES);
    size_t rounds = in->rules->member_order == RX_ORDER_DECLARED ? 1 : 2;
    size_t next = 0;
    for (size_t i = 0; rx_value_is(declared, RX_VALUE_MAP) && i < rx_value_count(instance); i++) {
        rx_text name = rx_value_name_at(instance, i);
        size_t end = rounds * rx_value_count(declared);
        while (next < end && !comes_at(in, schema, declared, next, name)) {
            next++;
        }
        if (next++ >= end && rx_schema_named(schema, RX_KW_PROPERTIES, name)) {
            return in->may_be_merged || rx_shadows_of(in, schema, treatment, name).count ? RX_UNSURE
                                                                                         : RX_NO;
        }
    }
    return RX_YES;
}

/* Whether a backend that fails lazily does so as soon as it could start on a value of `schema`. */
static bool fails_at_start(rx_inspection *in, const rx_schema *schema) {
    if (!rx_schema_is_object(schema) || !rx_inspection_enter(in)) {
        return false;
    }
    rx_treatment treatment = rx_treatments_of(in, schema).items[0];
    bool fails = treatment.hits.count &&
                 rx_case_rejects(treatment.hits.items[treatment.hits.count - 1].step);
    fails |= rx_enforced_value(&treatment, schema, RX_KW_REF) &&
             fails_at_start(in, rx_backend_link(in, schema).schema);
    for (size_t i = 0; !fails && rx_enforced_value(&treatment, schema, RX_KW_ANY_OF) &&
                       i < rx_schema_count(schema, RX_KW_ANY_OF);
         i++) {
        fails = fails_at_start(in, rx_schema_at(schema, RX_KW_ANY_OF, i));
    }
    in->depth--;
    return fails;
}

rx_answer rx_is_within_limits(rx_inspection *in, const rx_schema *schema,
                              const rx_treatment *treatment, const rx_value *instance) {
    /* It prepares for an item even in an empty array, and for all branches at once. */
    if (in->rules->fails_lazily && (fails_at_start(in, schema) ||
                                    (rx_enforced_value(treatment, schema, RX_KW_ITEMS) &&
                                     fails_at_start(in, rx_schema_child(schema, RX_KW_ITEMS))))) {
        return RX_NO;
    }
    if (rx_has_cut_bound(in, schema, treatment)) {
        return RX_UNSURE;
    }
    if (rx_value_is(instance, RX_VALUE_NUMBER)) {
        bool is_listed = rx_enforced_value(treatment, schema, RX_KW_ENUM) ||
                         rx_enforced_value(treatment, schema, RX_KW_CONST);
        return is_listed || has_fit_number(in, treatment, instance) ? RX_YES : RX_NO;
    }
    if (rx_value_is(instance, RX_VALUE_LIST)) {
        size_t count = rx_value_count(instance);
        bool is_short = treatment->whole_tuple && count < rx_tuple_length(treatment, schema);
        return is_short || count > rx_max_items(treatment) ? RX_NO : RX_YES;
    }
    bool has_order = in->heeds_order && in->rules->member_order;
    return has_order && rx_value_is(instance, RX_VALUE_MAP)
               ? is_in_order(in, schema, treatment, instance)
               : RX_YES;
}

bool rx_is_only_empty(rx_inspection *in, const rx_schema *schema, rx_keyword keyword) {
    bool found = false;
    for (size_t i = 0; rx_schema_is_object(schema) && !found && i < in->rules->cases.count; i++) {
        const rx_keyword_case *step = &in->rules->cases.items[i];
        found = step->only_empty && rx_strings_contain(&step->under, rx_keyword_name(keyword)) &&
                rx_condition_holds(&step->condition, schema->value, NULL, NULL);
    }
    return found;
}
