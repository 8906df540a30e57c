/* llama.cpp makes a rule of each schema that is referred to, and names it after the reference.
 * Older builds also look all references up in advance, in the raw JSON. */
#include <ctype.h>

#include "schema/place.h"

static bool is_remote(rx_text uri) {
    return rx_text_starts_with(uri, "https://") && rx_text_find(uri, "#") + 1 >= uri.length;
}

/* Nothing beside a reference is looked into. Returns the first reference that fails. */
static const rx_value *look_up(rx_walk *walk, const rx_value *value) {
    const rx_value *reference = rx_value_get(value, "$ref");
    if (!rx_value_count(value) || !rx_marks_set(&walk->looked_up, value, 0)) {
        return NULL;
    }
    if (reference && !rx_value_is(reference, RX_VALUE_UNKNOWN)) {
        rx_text uri =
            rx_value_is(reference, RX_VALUE_STRING) ? rx_value_text(reference) : rx_text_of("");
        if (is_remote(uri)) {
            return NULL;
        }
        rx_text_map_put(walk->lasting, &walk->known_references, uri, walk);
        return rx_backend_link_to(&walk->inspection, uri).schema ? NULL : reference;
    }
    const rx_value *failure = NULL;
    for (size_t i = 0; !reference && i < rx_value_count(value); i++) {
        const rx_value *own = look_up(walk, rx_value_at(value, i));
        failure = failure ? failure : own;
    }
    return failure;
}

const char *rx_look_up_references(rx_walk *walk) {
    rx_inspection *in = &walk->inspection;
    /* A schema within a larger document is sent with the definitions that it needs. */
    walk->knows_references = in->rules->looks_up_first && in->query->root == in->query->schema;
    walk->looked_up.arena = walk->lasting;
    const rx_value *failure = walk->knows_references ? look_up(walk, in->query->schema) : NULL;
    if (!failure) {
        return NULL;
    }
    return rx_value_is(failure, RX_VALUE_STRING)
               ? rx_format(walk->lasting,
                           "it looks up every reference, even one that it does not "
                           "need, and cannot follow '%.*s'",
                           RX_TEXT_ARGS(rx_value_text(failure)))
               : "it takes every member named '$ref' for a reference";
}

const char *rx_why_any_object(const rx_walk *walk, rx_text uri) {
    if (walk->inspection.rules->looks_up_first && is_remote(uri)) {
        return "it fetches nothing, and takes any object in its place";
    }
    return walk->knows_references && !rx_text_map_get(&walk->known_references, uri)
               ? "it sees no reference below the keys beside another one, such as the definitions "
                 "of a root that is a reference, and takes any object in its place"
               : NULL;
}

static rx_text rule_name(rx_arena *arena, rx_text text) {
    rx_buffer name = {0};
    bool is_in_gap = false;
    for (size_t i = 0; i < text.length; i++) {
        unsigned char byte = (unsigned char)text.data[i];
        bool is_kept = byte == '-' || (byte < RX_FIRST_NON_ASCII && isalnum(byte));
        if (is_kept || !is_in_gap) {
            rx_buffer_add_byte(&name, (char)(is_kept ? byte : '-'));
        }
        is_in_gap = !is_kept;
    }
    return rx_buffer_finish(&name, arena);
}

static rx_text last_step(rx_text uri) {
    size_t start = uri.length;
    while (start && uri.data[start - 1] != '/') {
        start--;
    }
    return rx_text_slice(uri, start, uri.length);
}

/* The members of the root have rules of their own names, from the time that they are read. */
static const rx_schema *earlier_member(const rx_walk *walk, const rx_place *place, rx_text name) {
    const rx_schema *member = rx_schema_named(walk->inspection.schema, RX_KW_PROPERTIES, name);
    while (place->caller && place->caller->caller) {
        place = place->caller;
    }
    return member && place->caller &&
                   rx_value_offset(member->value) < rx_value_offset(place->schema->value)
               ? member
               : NULL;
}

const char *rx_why_other_rule(rx_walk *walk, const rx_place *place, rx_text uri,
                              const rx_schema *target) {
    rx_inspection *in = rx_inspection_begin(&walk->inspection, 0);
    if (!in->rules->rule_names) {
        return NULL;
    }
    bool is_short = in->rules->rule_names == RX_RULE_NAMES_LAST_STEP;
    rx_text name = is_short ? last_step(uri) : rule_name(in->arena, uri);
    if (is_short && !rx_text_equal(name, rule_name(in->arena, name))) {
        return NULL;
    }
    const rx_schema *holder = rx_text_map_get(&walk->rule_holders, name);
    if (!holder) {
        holder = is_short ? earlier_member(walk, place, name) : NULL;
        rx_text_map_put(walk->lasting, &walk->rule_holders, name,
                        (void *)(holder ? holder : target));
    }
    holder = holder ? rx_merged_part(in, holder) : NULL;
    target = rx_merged_part(in, target);
    bool is_built_in = is_short && rx_strings_contain(&in->rules->built_in_rules, name);
    return is_built_in || (holder && holder != target &&
                           !rx_values_equal(in, holder->value, target->value))
               ? rx_format(in->arena,
                           "it knows a schema by %s, and another may have that name first",
                           is_short ? "the last step of the reference"
                                    : "the ASCII letters and digits of the reference")
               : NULL;
}

bool rx_misnames_recursion(rx_walk *walk, rx_text uri) {
    rx_text name = last_step(uri);
    return walk->inspection.rules->rule_names == RX_RULE_NAMES_LAST_STEP &&
           !rx_text_equal(name, rule_name(walk->inspection.arena, name));
}
