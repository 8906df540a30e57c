/* The tests of a step that look past the keywords of one schema object. */
#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "sdk/run.h"

static rx_text reference_of(const rx_value *schema) {
    const rx_value *reference = rx_value_get(schema, "$ref");
    return rx_value_is(reference, RX_VALUE_STRING) ? rx_value_text(reference) : rx_text_of("");
}

/* Empty unless it is "#" and a pointer; else "#" and that pointer without its percent escapes. */
static rx_text fragment_of(rx_arena *arena, const rx_value *schema) {
    rx_text uri = reference_of(schema);
    if (!rx_text_is(uri, "#") && !rx_text_starts_with(uri, "#/")) {
        return rx_text_of("");
    }
    rx_buffer decoded = {0};
    for (size_t i = 0; i < uri.length; i++) {
        char digits[3] = {0};
        char *end = digits;
        if (uri.data[i] == '%' && i + 2 < uri.length) {
            memcpy(digits, uri.data + i + 1, 2);
        }
        long byte = strtol(digits, &end, 16);
        bool is_escape = end == digits + 2;
        rx_buffer_add_byte(&decoded, (char)(is_escape ? byte : uri.data[i]));
        i += is_escape ? 2 : 0;
    }
    return rx_buffer_finish(&decoded, arena);
}

/* With `by_keywords`, each step must be one from a schema to a subschema. */
static const rx_value *follow(rx_sdk_run *run, const rx_value *schema, bool by_keywords) {
    rx_text pointer = fragment_of(run->arena, schema);
    const rx_value *at = pointer.length ? run->root : NULL;
    pointer = rx_text_slice(pointer, pointer.length > 0, pointer.length);
    bool is_schema = true;
    while (at && pointer.length) {
        rx_keyword keyword =
            rx_keyword_named(rx_text_slice(pointer, 1, rx_text_skip_to(pointer, 1, "/")));
        if (by_keywords && is_schema && (!rx_holds_schemas(keyword) || keyword == RX_KW_TYPE)) {
            return NULL;
        }
        at = rx_take_pointer_step(&run->lookup, at, &pointer);
        is_schema = !is_schema || (!rx_holds_map(keyword) && !rx_value_is(at, RX_VALUE_LIST));
    }
    return is_schema || !by_keywords ? at : NULL;
}

const rx_value *rx_sdk_target(rx_sdk_run *run, const rx_value *schema) {
    return follow(run, schema, false);
}

bool rx_sdk_stands_alone(const rx_sdk_run *run, const rx_value *schema, const char *keyword) {
    for (size_t i = 0; i < rx_value_count(schema); i++) {
        rx_text name = rx_value_name_at(schema, i);
        if (!(keyword && rx_text_is(name, keyword)) &&
            rx_keyword_kind_of(name) != RX_KEYWORD_DEFINITIONS &&
            !rx_strings_contain(&run->rules->annotations, name)) {
            return false;
        }
    }
    return true;
}

static bool allows_null(rx_sdk_run *run, const rx_value *schema, unsigned depth);

static size_t count_nullable(rx_sdk_run *run, const rx_value *branches, unsigned depth) {
    size_t count = 0;
    for (size_t i = 0; i < rx_sdk_count(branches); i++) {
        count += allows_null(run, rx_value_at(branches, i), depth + 1);
    }
    return count;
}

static bool allows_null(rx_sdk_run *run, const rx_value *schema, unsigned depth) {
    if (!rx_sdk_is_map(schema) || depth > RX_MAX_INSTANCE_DEPTH || !rx_sdk_spend(run, 1)) {
        return rx_value_is(schema, RX_VALUE_UNKNOWN) || (schema && rx_value_is_true(schema));
    }
    if (rx_value_get(schema, "$ref")) {
        return rx_sdk_stands_alone(run, schema, "$ref") &&
               allows_null(run, rx_sdk_target(run, schema), depth + 1);
    }
    const rx_value *constant = rx_value_get(schema, "const");
    const rx_value *choices = rx_value_get(schema, "enum");
    bool is_listed = !choices;
    for (size_t i = 0; i < rx_sdk_count(choices); i++) {
        is_listed = is_listed || rx_value_is(rx_value_at(choices, i), RX_VALUE_NULL);
    }
    const rx_value *all = rx_value_get(schema, "allOf");
    const rx_value *any = rx_value_get(schema, "anyOf");
    const rx_value *one = rx_value_get(schema, "oneOf");
    return is_listed && (!constant || rx_value_is(constant, RX_VALUE_NULL)) &&
           (!rx_value_get(schema, "type") || rx_sdk_has_type(schema, "null")) &&
           count_nullable(run, all, depth) == rx_sdk_count(all) &&
           (!any || count_nullable(run, any, depth) > 0) &&
           (!one || count_nullable(run, one, depth) == 1);
}

bool rx_sdk_allows_null(rx_sdk_run *run, const rx_value *schema) {
    return allows_null(run, schema, 0);
}

/* Through references and a lone `allOf`, it comes to a schema of just that type. */
static bool is_of_type(rx_sdk_run *run, const rx_value *schema, const char *type) {
    for (unsigned depth = 0; rx_sdk_is_map(schema) && depth < RX_MAX_INSTANCE_DEPTH; depth++) {
        const rx_value *all = rx_value_get(schema, "allOf");
        if (rx_value_get(schema, "$ref")) {
            schema = rx_sdk_stands_alone(run, schema, "$ref") ? rx_sdk_target(run, schema) : NULL;
        } else if (all) {
            bool is_lone = rx_value_count(all) == 1 && rx_sdk_stands_alone(run, schema, "allOf");
            schema = is_lone ? rx_value_at(all, 0) : NULL;
        } else {
            return rx_sdk_says(rx_value_get(schema, "type"), type);
        }
    }
    return rx_value_is(schema, RX_VALUE_UNKNOWN);
}

static bool has_branches_of_type(rx_sdk_run *run, const rx_value *schema, const char *type) {
    const rx_value *branches = rx_value_get(schema, "anyOf");
    bool holds = rx_value_is(branches, RX_VALUE_LIST);
    for (size_t i = 0; holds && i < rx_value_count(branches); i++) {
        holds = is_of_type(run, rx_value_at(branches, i), type);
    }
    return holds;
}

static bool has_annotated_null(const rx_value *branches) {
    size_t plain = 0;
    size_t annotated = 0;
    for (size_t i = 0; i < rx_sdk_count(branches); i++) {
        const rx_value *branch = rx_value_at(branches, i);
        if (rx_sdk_says(rx_value_get(branch, "type"), "null")) {
            *(rx_value_count(branch) == 1 ? &plain : &annotated) += 1;
        }
    }
    return annotated > 0 && plain == 0;
}

/* It leads to a definition by a name without escapes. */
static bool names_definition(rx_text reference) {
    size_t start = sizeof "#/$defs/" - 1;
    return rx_text_starts_with(reference, "#/$defs/") && reference.length > start &&
           rx_text_skip_to(reference, start, "/~%") == reference.length;
}

/* The constant that the object behind `branch` requires of its member `name`; may be NULL. */
static const rx_value *tag_of(rx_sdk_run *run, const rx_value *branch, rx_text name) {
    const rx_value *object = rx_value_count(branch) == 1 && names_definition(reference_of(branch))
                                 ? rx_sdk_target(run, branch)
                                 : NULL;
    const rx_value *properties = rx_value_get(object, "properties");
    const rx_value *member = properties ? rx_member_named(&run->lookup, properties, name) : NULL;
    const rx_value *tag = rx_value_get(member, "const");
    const rx_value *choices = rx_value_get(member, "enum");
    bool is_tag =
        rx_sdk_says(rx_value_get(object, "type"), "object") &&
        rx_item_spelled(&run->lookup, rx_value_get(object, "required"), name) &&
        rx_sdk_says(rx_value_get(member, "type"), "string") && rx_value_is(tag, RX_VALUE_STRING) &&
        (!choices ||
         (rx_value_count(choices) == 1 && rx_sdk_equal(run, rx_value_at(choices, 0), tag)));
    return is_tag ? tag : NULL;
}

/* The `discriminator` maps the tag of each branch to that branch, and nothing else. */
static bool is_tagged_union(rx_sdk_run *run, const rx_value *schema) {
    const rx_value *branches = rx_value_get(schema, "oneOf");
    const rx_value *name = rx_value_get(rx_value_get(schema, "discriminator"), "propertyName");
    const rx_value *mapping = rx_value_get(rx_value_get(schema, "discriminator"), "mapping");
    bool holds = rx_value_is(name, RX_VALUE_STRING) && rx_sdk_is_map(mapping) &&
                 rx_value_count(mapping) == rx_sdk_count(branches);
    rx_text_map seen = {0};
    for (size_t i = 0; holds && i < rx_sdk_count(branches); i++) {
        const rx_value *branch = rx_value_at(branches, i);
        const rx_value *tag = tag_of(run, branch, rx_value_text(name));
        holds = tag && rx_text_map_put(run->arena, &seen, rx_value_text(tag), NULL) &&
                rx_sdk_equal(run, rx_value_get(branch, "$ref"),
                             rx_member_named(&run->lookup, mapping, rx_value_text(tag)));
    }
    return holds;
}

static bool finds_undeclared(rx_sdk_run *run, const rx_value *schema, rx_text *name) {
    const rx_value *properties = rx_value_get(schema, "properties");
    const rx_value *required = rx_value_get(schema, "required");
    if (rx_value_is(properties, RX_VALUE_UNKNOWN) || rx_value_gains_members(properties)) {
        return false;
    }
    for (size_t i = 0; i < rx_sdk_count(required); i++) {
        *name = rx_value_text(rx_value_at(required, i));
        if (!rx_value_is(rx_value_at(required, i), RX_VALUE_UNKNOWN) &&
            (!rx_sdk_is_map(properties) || !rx_member_named(&run->lookup, properties, *name))) {
            return true;
        }
    }
    return false;
}

static bool finds_optional(rx_sdk_run *run, const rx_value *schema, rx_text *name) {
    const rx_value *properties = rx_value_get(schema, "properties");
    const rx_value *required = rx_value_get(schema, "required");
    bool is_known = rx_sdk_is_map(properties) && !rx_value_is(required, RX_VALUE_UNKNOWN);
    for (size_t i = 0; is_known && i < rx_value_count(properties); i++) {
        *name = rx_value_name_at(properties, i);
        if (!rx_item_spelled(&run->lookup, required, *name) &&
            !rx_sdk_allows_null(run, rx_value_at(properties, i))) {
            return true;
        }
    }
    return false;
}

static bool holds_collection(const rx_sdk_node *node, const rx_sdk_step *step) {
    for (size_t i = 0; i < rx_value_count(node->schema); i++) {
        const rx_value *value = rx_value_at(node->schema, i);
        if ((rx_sdk_is_map(value) || rx_value_is(value, RX_VALUE_LIST)) &&
            rx_sdk_selects(node, step, rx_value_name_at(node->schema, i))) {
            return true;
        }
    }
    return false;
}

/* Each step of the pointer is a key of a map as it stands, with no escape undone. */
static bool has_plain_path(rx_sdk_run *run, rx_text reference) {
    const rx_value *at = rx_text_starts_with(reference, "#/") ? run->root : NULL;
    for (size_t start = 2, end = 0; rx_sdk_is_map(at) && start <= reference.length;
         start = end + 1) {
        end = rx_text_skip_to(reference, start, "/");
        at = rx_member_named(&run->lookup, at, rx_text_slice(reference, start, end));
    }
    return rx_sdk_is_map(at) || rx_value_is(at, RX_VALUE_UNKNOWN);
}

bool rx_sdk_fact_holds(rx_sdk_node *node, const rx_sdk_step *step, const rx_value **blamed,
                       rx_text *name) {
    rx_sdk_run *run = node->run;
    const rx_value *schema = node->schema;
    rx_text reference = reference_of(schema);
    switch (step->fact) {
    case RX_SDK_OF_MODEL:
        return run->is_model;
    case RX_SDK_HOLDS_COLLECTION:
        return holds_collection(node, step);
    case RX_SDK_UNDECLARED_REQUIRED:
        *blamed = rx_value_key(schema, "required");
        return finds_undeclared(run, schema, name);
    case RX_SDK_OPTIONAL_NOT_NULL:
        *blamed = rx_value_key(schema, "properties");
        return finds_optional(run, schema, name);
    case RX_SDK_BRANCHES_OF_TYPE:
        return has_branches_of_type(run, schema, step->to);
    case RX_SDK_ANNOTATED_NULL:
        return has_annotated_null(rx_value_get(schema, "anyOf"));
    case RX_SDK_TAGGED_UNION:
        return is_tagged_union(run, schema);
    case RX_SDK_BROKEN_REFERENCE:
        return !rx_sdk_is_map(follow(run, schema, true)) &&
               !rx_value_is(follow(run, schema, true), RX_VALUE_UNKNOWN);
    case RX_SDK_NO_PLAIN_PATH:
        return !has_plain_path(run, reference);
    case RX_SDK_NO_DEFINITION:
        return !rx_text_is(reference, "#") && !names_definition(reference);
    case RX_SDK_INTO_BRANCH:
        return rx_text_find(reference, "/allOf/") < reference.length ||
               rx_text_starts_with(reference, "#/anyOf/");
    default:
        return true;
    }
}
