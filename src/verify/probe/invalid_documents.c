#include "verify/probe/invalid_documents.h"

#include "base/limits.h"
#include "base/memory.h"
#include "document/json_writer.h"
#include "schema/example_document.h"

/* A part of the example, and the schemas that are given for it. */
typedef struct {
    const rx_value *value;
    rx_schemas schemas;
    const char *pointer;
} site;

static const char *step_to(rx_arena *arena, const char *pointer, const rx_value *whole,
                           size_t index) {
    rx_buffer out = {0};
    rx_buffer_add_string(&out, pointer);
    rx_add_member_step(&out, whole, index);
    return rx_buffer_finish(&out, arena).data;
}

static void propose(rx_negatives *n, const rx_value *example, rx_case_origin origin,
                    const char *pointer, rx_change change) {
    if (n->counts[origin]++ >= RX_MAX_NEGATIVES_OF_A_KIND) {
        n->beyond_limit++;
        return;
    }
    rx_case found = {.origin = origin,
                     .text = rx_write_instance(n->inspection, example, change),
                     .pointer = pointer};
    RX_PUSH(n->inspection->arena, n->found, found);
}

static bool is_forbidden(rx_inspection *in, const site *at, const char *json) {
    const rx_value *value = rx_instance_of(in, json);
    for (size_t i = 0; value && i < at->schemas.count; i++) {
        if (rx_is_valid(rx_inspection_begin(in, 0), at->schemas.items[i], value) == RX_NO) {
            return true;
        }
    }
    return false;
}

static bool has_keyword(rx_schemas schemas, rx_keyword keyword) {
    for (size_t i = 0; i < schemas.count; i++) {
        if (rx_schema_get(schemas.items[i], keyword)) {
            return true;
        }
    }
    return false;
}

static bool is_required(rx_schemas schemas, rx_text name) {
    for (size_t i = 0; i < schemas.count; i++) {
        if (rx_schema_requires(schemas.items[i], name)) {
            return true;
        }
    }
    return false;
}

/* The first of `choices` that the site forbids and that is, or is not, of the kind of its value. */
static const char *choose(rx_inspection *in, const site *at, bool is_alike) {
    static const char *const choices[] = {"\"unknown\"", "\"unlisted\"", "987", "-987",
                                          "true",        "false",        "[]"};
    for (size_t i = 0; i < RX_COUNT(choices); i++) {
        bool has_kind = rx_value_is(rx_instance_of(in, choices[i]), rx_value_kind_of(at->value));
        if (has_kind == is_alike && is_forbidden(in, at, choices[i])) {
            return choices[i];
        }
    }
    return NULL;
}

static void break_site(rx_negatives *n, const rx_value *example, const site *at,
                       rx_schemas in_place) {
    rx_inspection *in = n->inspection;
    const rx_value *value = at->value;
    for (size_t i = 0; rx_value_is(value, RX_VALUE_MAP) && i < rx_value_count(value); i++) {
        if (is_required(in_place, rx_value_text(rx_value_key_at(value, i)))) {
            propose(n, example, RX_CASE_MISSING_FIELD, step_to(in->arena, at->pointer, value, i),
                    (rx_change){rx_value_at(value, i), NULL});
        }
    }
    bool is_listed = has_keyword(in_place, RX_KW_ENUM) || has_keyword(in_place, RX_KW_CONST);
    const char *unknown = is_listed ? choose(in, at, true) : NULL;
    if (unknown) {
        propose(n, example, RX_CASE_UNKNOWN_VALUE, at->pointer, (rx_change){value, unknown});
    }
    const char *other = value != example || !rx_value_count(value) ? choose(in, at, false) : NULL;
    if (other) {
        propose(n, example, RX_CASE_WRONG_TYPE, at->pointer, (rx_change){value, other});
    }
}

static void place_witnesses(rx_negatives *n, const rx_value *example, const site *at) {
    rx_schemas branches = rx_schemas_in_place(n->inspection, at->schemas, NULL);
    for (size_t k = 0; k < n->witnesses.count; k++) {
        rx_keyword_witness *witness = &n->witnesses.items[k];
        for (size_t i = 0; !witness->is_placed && i < branches.count; i++) {
            witness->is_placed = branches.items[i]->value == witness->schema;
            if (witness->is_placed) {
                propose(n, example, RX_CASE_WITNESS, at->pointer,
                        (rx_change){at->value, witness->text});
            }
        }
    }
}

static bool have_same_schemas(const site *a, const site *b) {
    bool same = a->schemas.count == b->schemas.count;
    for (size_t i = 0; same && i < a->schemas.count; i++) {
        same = a->schemas.items[i] == b->schemas.items[i];
    }
    return same && rx_value_kind_of(a->value) == rx_value_kind_of(b->value);
}

void rx_derive_negatives(rx_negatives *n, const rx_value *example, bool only_witnesses) {
    rx_inspection *in = n->inspection;
    RX_VECTOR(site) sites = {0};
    RX_PUSH(in->arena, sites, ((site){.value = example, .pointer = ""}));
    RX_PUSH(in->arena, sites.items[0].schemas, in->schema);
    for (size_t next = 0; next < sites.count; next++) {
        site at = sites.items[next];
        rx_schemas in_place = rx_schemas_in_place(in, at.schemas, at.value);
        place_witnesses(n, example, &at);
        if (!only_witnesses) {
            break_site(n, example, &at, in_place);
        }
        for (size_t i = 0; i < rx_value_count(at.value); i++) {
            site part = {rx_value_at(at.value, i), rx_schemas_of_part(in, in_place, at.value, i),
                         step_to(in->arena, at.pointer, at.value, i)};
            /* One item speaks for a list. */
            if (part.schemas.count &&
                !(i && have_same_schemas(&part, &sites.items[sites.count - 1]))) {
                RX_PUSH(in->arena, sites, part);
            }
        }
    }
}
