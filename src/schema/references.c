/* Says what comes of a reference on a backend. */
#include "schema/place.h"

#define STARTS_AT_ROOT "it starts a pointer at the root, and not at the nearest schema with an id"

static bool is_on_the_way(const rx_place *place, const rx_schema *schema) {
    for (; place; place = place->caller) {
        if (rx_value_offset(place->schema->value) == rx_value_offset(schema->value)) {
            return true;
        }
    }
    return false;
}

bool rx_has_siblings(const rx_walk *walk, const rx_place *place) {
    for (;; place = place->caller) {
        if (rx_count_merged(&walk->inspection, place->schema) > 1 ||
            rx_schema_count(place->schema, RX_KW_ALL_OF) > 1) {
            return true;
        }
        if (!place->is_in_place || !place->origin->parent) {
            return false;
        }
    }
}

/* Whether merged branches alone lead from `schema` to `place`. They are written out each time. */
static bool is_merged_into_itself(const rx_place *place, const rx_schema *schema) {
    for (; place && place->schema != schema; place = place->caller) {
        if (!place->origin->parent && !place->is_merged) {
            return false;
        }
    }
    return place != NULL;
}

static bool is_in_a_property(const rx_place *place) {
    for (; place; place = place->caller) {
        if (place->origin->keyword == RX_KW_PROPERTIES) {
            return true;
        }
    }
    return false;
}

static const char *why_not_followed(const rx_walk *walk, const rx_schema *schema, bool is_pointer) {
    rx_resource *root = &walk->inspection.graph->root;
    bool is_at_root =
        is_pointer && rx_resolve(root, rx_value_text(rx_schema_get(schema, RX_KW_REF))).schema;
    if (rx_schema_target(schema)) {
        return is_pointer && !is_at_root ? STARTS_AT_ROOT
                                         : "it cannot follow a reference of this form";
    }
    return is_at_root ? "a pointer starts at the nearest schema with an id, and from there this "
                        "leads to nothing"
                      : "this leads to nothing within the schema";
}

static void check_followed(rx_walk *walk, const rx_place *place, rx_text uri, rx_link link) {
    const rx_keyword_rules *rules = walk->inspection.rules;
    const rx_value *key = rx_schema_key(place->schema, RX_KW_REF);
    const rx_schema *meant = rx_schema_target(place->schema);
    if (meant && rx_value_offset(meant->value) != rx_value_offset(link.schema->value)) {
        bool is_alike = rx_values_equal(rx_inspection_begin(&walk->inspection, 0), meant->value,
                                        link.schema->value);
        rx_note_reference(walk, place, "follows '$ref' to another schema", STARTS_AT_ROOT,
                          is_alike ? RX_SEVERITY_WARNING : RX_SEVERITY_ERROR);
        rx_mark_unread(walk, meant, place->depth);
    }
    if (rules->rejects_circular_siblings && is_on_the_way(place, link.schema) &&
        rx_has_siblings(walk, place)) {
        rx_note_refusal(walk, place, key,
                        "a circular reference cannot be merged with other keywords");
    }
    if (place->is_merged) {
        if (is_merged_into_itself(place, link.schema)) {
            rx_note_refusal(walk, place, key,
                            "it writes out the branches of an allOf, and through this reference "
                            "they never end");
        }
        return;
    }
    const char *clash = rx_why_other_rule(walk, place, uri, link.schema);
    if (clash) {
        rx_note_reference(walk, place, "may follow '$ref' to another schema", clash,
                          RX_SEVERITY_WARNING);
    }
    if (rx_misnames_recursion(walk, uri) && is_on_the_way(place, link.schema)) {
        rx_note_unparsed(walk, place, key,
                         "the name of a recursive definition can hold only letters, digits and -");
    }
}

bool rx_admit_reference(rx_walk *walk, const rx_place *place, const rx_value *reference,
                        rx_link link) {
    const rx_keyword_rules *rules = walk->inspection.rules;
    const rx_value *key = rx_schema_key(place->schema, RX_KW_REF);
    bool is_pointer = rx_text_starts_with(rx_value_text(reference), "#/");
    const char *any_object = rx_why_any_object(walk, rx_value_text(reference));
    if (any_object) {
        rx_note_reference(walk, place, "ignores '$ref'", any_object, RX_SEVERITY_ERROR);
    } else if (rules->max_reference_depth && place->references >= rules->max_reference_depth) {
        const char *reason =
            rx_format(walk->inspection.arena, "references are followed only %u deep",
                      rules->max_reference_depth);
        if (is_in_a_property(place)) {
            rx_note_reference(walk, place, "leaves out the member here, even a required one",
                              reason, RX_SEVERITY_WARNING);
        } else {
            rx_note_refusal(walk, place, key, reason);
        }
    } else if (link.schema) {
        check_followed(walk, place, rx_value_text(reference), link);
        return true;
    } else if (rules->ignores_other_references && !is_pointer) {
        rx_note_reference(walk, place, "ignores '$ref'",
                          "any value passes a reference that is no pointer within the schema",
                          RX_SEVERITY_ERROR);
    } else {
        rx_note_refusal(walk, place, key, why_not_followed(walk, place->schema, is_pointer));
    }
    return false;
}
