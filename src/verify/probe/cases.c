/* Chooses the documents for the cross-check of a schema. */
#include "base/limits.h"
#include "document/value_writer.h"
#include "schema/example_document.h"
#include "verify/probe/invalid_documents.h"
#include "verify/probe/schema_cross_check.h"
#include "verify/probe/validate.h"

#define NO_CASE SIZE_MAX

enum { MOST_SCHEMA_EXAMPLES = 10 };

typedef struct {
    rx_arena *arena;
    rx_schema_cross_check *cross_check;
    const rx_cross_check_setup *setup;
    rx_inspection *in;
    rx_text_map texts; /* of the cases */
    /* Why jsonschema cannot judge this schema. It is then asked no more. */
    const char *failure;
} chooser;

static void leave_out(chooser *c, const char *what) {
    RX_PUSH(c->arena, c->cross_check->left_out, what);
}

static rx_validation judge(chooser *c, rx_text text) {
    rx_probe *probe = c->setup->validator;
    if (!probe || c->failure) {
        return (rx_validation){.validity = RX_OUTPUT_UNCHECKED};
    }
    rx_validation verdict =
        rx_validate_document(probe, c->arena, c->cross_check->schema, c->setup->source, text);
    if (verdict.validity == RX_OUTPUT_UNCHECKED) {
        c->failure = verdict.reason;
    } else {
        c->cross_check->validator = verdict.validator;
    }
    return verdict;
}

/* Returns its index, or that of an earlier case with the same text. */
static size_t keep(chooser *c, rx_case found) {
    size_t *index = rx_text_map_get(&c->texts, found.text);
    if (!index) {
        index = RX_NEW(c->arena, size_t);
        *index = c->cross_check->cases.count;
        rx_text_map_put(c->arena, &c->texts, found.text, index);
        RX_PUSH(c->arena, c->cross_check->cases, found);
    }
    return *index;
}

/* NULL data if it is no JSON, or too long. */
static rx_text text_of_example(chooser *c, const rx_value *example) {
    rx_buffer out = {0};
    bool written = example && rx_json_value(&out, example, RX_MAX_CASE_BYTES);
    rx_text json = rx_buffer_finish(&out, c->arena);
    const rx_value *value =
        written && json.length <= RX_MAX_CASE_BYTES ? rx_read_instance(c->arena, json) : NULL;
    return value ? rx_write_instance(c->in, value, (rx_change){0}) : (rx_text){0};
}

/* Adds the user's examples, unless jsonschema contradicts them. Returns the first that it confirms.
 */
static size_t add_users_examples(chooser *c, const rx_value *list, rx_case_origin origin) {
    size_t first = NO_CASE;
    rx_validity expected = origin == RX_CASE_ACCEPT ? RX_OUTPUT_VALID : RX_OUTPUT_INVALID;
    for (size_t i = 0; list && i < rx_value_count(list); i++) {
        const char *name =
            rx_format(c->arena, "example %zu of '%s'", i + 1, rx_case_origin_name(origin));
        rx_text text = text_of_example(c, rx_value_at(list, i));
        if (!text.data) {
            leave_out(c, rx_format(c->arena, "%s, which is no JSON of up to %d bytes", name,
                                   RX_MAX_CASE_BYTES));
            continue;
        }
        rx_validation verdict = judge(c, text);
        if (verdict.validity != expected && verdict.validity != RX_OUTPUT_UNCHECKED) {
            leave_out(c, rx_format(c->arena, "%s, which %s", name,
                                   verdict.reason ? verdict.reason : "is valid"));
            continue;
        }
        const char *reason = verdict.validity == expected ? verdict.reason : NULL;
        size_t index = keep(c, (rx_case){.origin = origin, .text = text, .reason = reason});
        first = first == NO_CASE && verdict.validity == expected ? index : first;
    }
    return first;
}

static size_t add_if_valid(chooser *c, const rx_value *example, rx_case_origin origin) {
    rx_text text = text_of_example(c, example);
    return text.data && judge(c, text).validity == RX_OUTPUT_VALID
               ? keep(c, (rx_case){.origin = origin, .text = text})
               : NO_CASE;
}

static size_t add_schemas_own(chooser *c) {
    const rx_schema *schema = c->in->schema;
    const rx_value *list = rx_schema_get(schema, RX_KW_EXAMPLES);
    size_t count = rx_value_is(list, RX_VALUE_LIST) ? rx_value_count(list) : 0;
    size_t index = NO_CASE;
    for (size_t i = 0; index == NO_CASE && i < count && i < MOST_SCHEMA_EXAMPLES; i++) {
        index = add_if_valid(c, rx_value_at(list, i), RX_CASE_SCHEMA_EXAMPLE);
    }
    return index != NO_CASE
               ? index
               : add_if_valid(c, rx_schema_get(schema, RX_KW_DEFAULT), RX_CASE_SCHEMA_EXAMPLE);
}

static size_t add_generated(chooser *c) {
    size_t index = add_if_valid(c, rx_make_instance(c->in), RX_CASE_GENERATED);
    return index != NO_CASE
               ? index
               : add_if_valid(c, rx_sample_of(rx_inspection_begin(c->in, 0), c->in->schema),
                              RX_CASE_GENERATED);
}

static void add_witnesses(chooser *c, rx_negatives *n, const rx_keyword_support *support,
                          rx_text_map *known) {
    for (size_t i = 0; i < support->keywords.count; i++) {
        rx_keyword_result result = rx_keyword_at(&support->keywords, i);
        const rx_witnesses *witnesses = &result.finding.witnesses;
        if (result.status != RX_STATUS_IGNORED || !witnesses->count) {
            continue;
        }
        const char *text = rx_text_copy(c->arena, witnesses->items[0].text).data;
        const char *key = rx_format(c->arena, "%zu %s", rx_value_offset(result.schema), text);
        if (rx_text_map_put(c->arena, known, rx_text_of(key), NULL)) {
            RX_PUSH(c->arena, n->witnesses, ((rx_keyword_witness){result.schema, text, false}));
        }
    }
}

static void add_derived(chooser *c, rx_negatives *n, size_t base, bool only_witnesses) {
    n->found.count = 0;
    rx_derive_negatives(n, rx_read_instance(c->arena, c->cross_check->cases.items[base].text),
                        only_witnesses);
    for (size_t i = 0; i < n->found.count; i++) {
        rx_case found = n->found.items[i];
        rx_validation verdict = judge(c, found.text);
        if (verdict.validity == RX_OUTPUT_INVALID) {
            found.base = base;
            found.reason = verdict.reason;
            keep(c, found);
        }
    }
}

static size_t count_unplaced(const rx_negatives *n) {
    size_t count = 0;
    for (size_t i = 0; i < n->witnesses.count; i++) {
        count += !n->witnesses.items[i].is_placed;
    }
    return count;
}

static void add_negatives(chooser *c, size_t base, const rx_keyword_support *supports) {
    rx_negatives n = {.inspection = c->in};
    rx_text_map known = {0};
    for (size_t i = 0; i < c->setup->target_count; i++) {
        add_witnesses(c, &n, &supports[i], &known);
    }
    add_derived(c, &n, base, false);
    /* A generated example has the optional members that a given one may lack. */
    size_t fuller = count_unplaced(&n) ? add_generated(c) : NO_CASE;
    if (fuller != NO_CASE && fuller != base) {
        add_derived(c, &n, fuller, true);
    }
    if (count_unplaced(&n)) {
        leave_out(c, rx_format(c->arena, "witnesses for which no example has a place: %zu",
                               count_unplaced(&n)));
    }
    if (n.beyond_limit) {
        leave_out(c, rx_format(c->arena, "negatives past the first %d of their kind: %zu",
                               RX_MAX_NEGATIVES_OF_A_KIND, n.beyond_limit));
    }
}

void rx_choose_cases(rx_arena *arena, rx_schema_cross_check *cross_check,
                     const rx_cross_check_setup *setup, const rx_constraint *constraint,
                     const rx_schema_query *query, const rx_keyword_support *supports) {
    rx_inspection in = rx_open_inspection(arena, arena, query, setup->source);
    chooser c = {.arena = arena, .cross_check = cross_check, .setup = setup, .in = &in};
    size_t base = add_users_examples(&c, constraint->accept, RX_CASE_ACCEPT);
    add_users_examples(&c, constraint->reject, RX_CASE_REJECT);
    if (setup->validator) {
        base = base == NO_CASE ? add_schemas_own(&c) : base;
        base = base == NO_CASE ? add_generated(&c) : base;
    }
    if (base != NO_CASE) {
        add_negatives(&c, base, supports);
    }
    if (c.failure) {
        leave_out(&c,
                  rx_format(arena, "derived cases that jsonschema could not judge: %s", c.failure));
    } else if (base == NO_CASE && setup->validator) {
        leave_out(&c, "derived negatives, as no valid example was found; give one under 'accept'");
    }
    rx_close_inspection(&in);
}
